/* The pixels of one sprite, and the forms in which renderers take them. */
#ifndef WEFT_BENCH_ART_H
#define WEFT_BENCH_ART_H

#include "bench/support.h"

typedef struct Art {
    int width, height;
    WeftColor *colors;
    uint8_t *indices; /* into bench_palette(), or NULL */
} Art;

/* The opacity of WEFT_BLEND_SHADOW draws, as a black. */
#define SHADOW_COLOR 0x80000000U

/* The opacity of faded draws, out of 255. */
#define FADED_ALPHA 160U

typedef enum ArtForm {
    ART_RGBA,          /* the bytes R, G, B, A; straight alpha */
    ART_STRAIGHT,      /* 0xAARRGGBB */
    ART_PREMULTIPLIED, /* likewise */
    ART_SHADOW,        /* likewise: the shape in SHADOW_COLOR */
    ART_ALPHA,         /* a byte a pixel */
    ART_INDICES,       /* likewise */
} ArtForm;

/* Transparent art. */
Art bench_art_create(int width, int height);
void bench_art_free(Art *art);

/* A copy of a rectangle that lies within the image. */
Art bench_art_cut(const WeftImage *image, WeftRect rect);

/* Copies a rectangle of `from` to a place in `to`; it lies within both. */
void bench_art_copy(const Art *to, WeftPoint place, const Art *from, WeftRect rect);

/* A copy of a rectangle that lies within the art. */
Art bench_art_part(const Art *art, WeftRect rect);

/* The art's own memory as pixels, for a renderer to read or to draw into. */
WeftPixels bench_art_pixels(const Art *art, WeftFormat format);

/* Turns premultiplied pixels that were drawn into the art into its colours. */
void bench_art_unpremultiply(const Art *art);

bool bench_art_is_opaque(const Art *art);

/* Writes the art into rows that are `pitch` bytes apart. */
void bench_art_export(const Art *art, ArtForm form, void *rows, int pitch);

/* The art as Weft takes it. The image borrows the indices, and its `rgba` is for free(). */
WeftImage bench_art_image(const Art *art, const WeftPalette *palette);

uint32_t bench_premultiply(WeftColor color);

/* The smallest rectangle within `rect` that holds all its visible pixels; it may be empty. */
WeftRect bench_art_bounds(const Art *art, WeftRect rect);

/* Frees the art and returns it without its transparent margins, as a sprite packer would. The
 * sides stay even if they were. */
Art bench_art_trim(Art art);

/* A copy with left and right swapped. */
Art bench_art_mirror(const Art *art);

/* A copy as Weft scales it. The sides must come out whole. Transparent if Weft has no memory. */
Art bench_art_scale(const Art *art, float scale, WeftFilter filter);

/* Where the palette of indexed art has what. Entry 0 is transparent. */
enum {
    RAMP_LENGTH = 16,
    FIRST_SHADE = 0, /* a ramp of black, from transparent to nearly opaque */
    FIRST_TEAM = 16, /* a ramp of TEAM_COLOR, from dark to bright */
    FIRST_CUBE = 32, /* six levels of each channel */
};

#define TEAM_COLOR 0xffff00ffU

WeftPalette bench_palette(void);

/* Gives the art indices, and their colours. Crisp art keeps no translucent pixel. */
void bench_art_index(Art *art, bool crisp);

#endif
