/* What can happen to a pixel on its way to the target. The order is remap, sample, greyscale,
 * flash, tint, shader, coverage, blend; docs/pixels.md gives each formula. */
#ifndef WEFT_EFFECTS_H
#define WEFT_EFFECTS_H

#include <weft/palette.h>

WEFT_BEGIN_DECLARATIONS

/* How what is drawn combines with the target. */
typedef enum WeftBlendMode {
    WEFT_BLEND_ALPHA,       /* source over target */
    WEFT_BLEND_NONE,        /* replaces the target, with transparent pixels too */
    WEFT_BLEND_ADD,         /* light and glow */
    WEFT_BLEND_MULTIPLY,    /* stains and light maps */
    WEFT_BLEND_SUBTRACT,    /* takes the source's colour from the target's */
    WEFT_BLEND_XOR,         /* flips colour bits; a second draw undoes the first */
    WEFT_BLEND_ERASE,       /* removes the target where the source is opaque */
    WEFT_BLEND_KEEP_INSIDE, /* removes the target where the source is transparent */
    WEFT_BLEND_SHADOW,      /* darkens the target under the source's shape, by its opacity */
} WeftBlendMode;

/* How a scaled or turned sprite is sampled. */
typedef enum WeftFilter {
    WEFT_FILTER_POINT,    /* the nearest pixel */
    WEFT_FILTER_BILINEAR, /* a mix of the four nearest, never from outside the sprite or crop */
    WEFT_FILTER_LEVELS,   /* as POINT, but from the nearest zoom level when shrinking */
    WEFT_FILTER_BILINEAR_LEVELS, /* as BILINEAR, from the nearest zoom level */
} WeftFilter;

/* A table that recolours sprites by their indices as they are drawn. Draws copy it, and any number
 * of threads may draw with one at once. */
typedef struct WeftRemap WeftRemap;

/* A table that leaves every index as it is. The calls that change one ignore a NULL. */
WEFT_API WeftRemap *weft_remap_create(void);
WEFT_API void weft_remap_destroy(WeftRemap *remap);

/* Draws the pixels of index `from` in a colour. Alpha 0 hides them. */
WEFT_API void weft_remap_set_color(WeftRemap *remap, uint8_t from, WeftColor color);

/* Draws them as entry `to` of a palette; on an 8-bit plane with that palette, as that very index.
 */
WEFT_API void weft_remap_set_index(WeftRemap *remap, uint8_t from, const WeftPalette *palette,
                                   uint8_t to);

/* Draws each index in the colour that a palette has for it, and leaves those past its count. */
WEFT_API void weft_remap_set_palette(WeftRemap *remap, const WeftPalette *palette);

/* Leaves the pixels of an index as they are again. */
WEFT_API void weft_remap_reset(WeftRemap *remap, uint8_t from);

/* For `palette-remap`: the index to write, by the index drawn and the one that lies under it. */
typedef struct WeftBlendTable {
    uint8_t result[WEFT_PALETTE_SIZE][WEFT_PALETTE_SIZE]; /* [drawn][under] */
} WeftBlendTable;

/* For `palette-remap`: the index to write, by the one that lies under the shape drawn. */
typedef struct WeftUnderTable {
    uint8_t result[WEFT_PALETTE_SIZE];
} WeftUnderTable;

/* Part of one row, for a shader to recolour in place. */
typedef struct WeftShaderSpan {
    uint32_t *pixels; /* premultiplied 0xAARRGGBB */
    int count;
    int x, y;             /* of the first pixel: on a canvas's target, or in a region */
    const int32_t *u, *v; /* of each pixel, in the sprite or from a shape's top-left corner */
    const void *parameters;
} WeftShaderSpan;

/* `shade` runs on any thread, and spans are cut anywhere: a pixel's result must depend only on
 * that pixel, its coordinates and the parameters. */
typedef struct WeftShader {
    const char *name;
    void (*shade)(const WeftShaderSpan *span);

    /* How many bytes a draw copies. With 0 the pointer is passed as it is, and damage tracking
     * counts a draw that has one as changed in every frame. */
    size_t parameters_size;
} WeftShader;

/* "dissolve" removes a sprite in random grains that move with it. */
typedef struct WeftDissolve {
    float amount;   /* 0 keeps all, 1 removes all */
    int grain;      /* the side of a grain in sprite pixels; 0 means 1 */
    WeftColor edge; /* laid over the grains that are next to go */
} WeftDissolve;
WEFT_API const WeftShader *weft_shader_dissolve(void);

/* "scanlines" darkens the last of every few target rows. */
typedef struct WeftScanlines {
    float strength; /* 0 changes nothing, 1 is black */
    int period;     /* in rows; 0 means 2 */
} WeftScanlines;
WEFT_API const WeftShader *weft_shader_scanlines(void);

/* "posterize" leaves each channel a few levels, with an ordered dither between them. */
typedef struct WeftPosterize {
    int levels; /* 2 to 256; 0 means 4 */
} WeftPosterize;
WEFT_API const WeftShader *weft_shader_posterize(void);

WEFT_END_DECLARATIONS

#endif
