/* Drawing at once, through a clipped region of pixels: for an engine with its own frame logic. */
#ifndef WEFT_REGION_H
#define WEFT_REGION_H

#include <weft/sprite.h>

WEFT_BEGIN_DECLARATIONS

/* The sizes at which sprites are encoded. Zooming in repeats pixels. Zooming out averages them,
 * except in sprites with indices, where it picks one. */
typedef enum WeftZoom {
    WEFT_ZOOM_IN_4X = -2,
    WEFT_ZOOM_IN_2X,
    WEFT_ZOOM_NORMAL,
    WEFT_ZOOM_OUT_2X,
    WEFT_ZOOM_OUT_4X,
    WEFT_ZOOM_OUT_8X,
} WeftZoom;

/* A window onto pixels. Nothing outside it is read or written. All coordinates are in pixels. */
typedef struct WeftDrawPixelInfo {
    void *pixels; /* the top-left pixel */
    WeftFormat format;
    int left, top; /* the coordinates of that pixel */
    int width, height;
    int pitch;                  /* bytes */
    WeftZoom zoom;              /* scales sprites about their anchors */
    const WeftPalette *palette; /* as in WeftPixels */
    const WeftLayout *layout;   /* as in WeftPixels */
    const WeftBlitter *blitter; /* NULL means the fastest */
} WeftDrawPixelInfo;

/* How to draw. Start from weft_style(): here every value, zero too, means what it says. */
typedef struct WeftStyle {
    WeftBlendMode blend;
    WeftColor tint;  /* multiplies each channel; its alpha is the opacity */
    WeftColor flash; /* a colour to move toward, as far as its alpha says */
    float greyscale; /* 0 to 1 */
    const WeftRemap *remap;
    const WeftShader *shader;
    const void *shader_parameters;
    const WeftBlendTable *blend_table; /* only on INDEX8 pixels */
    const WeftUnderTable *under_table; /* likewise */
    WeftFlip flip;                     /* mirrors a sprite in place */
    WeftRect crop; /* the part of a sprite to draw, before flips; the image does not move */
} WeftStyle;

/* The style that changes nothing. A NULL style means this one. */
WEFT_API WeftStyle weft_style(void);

/* Makes a region of all the pixels, with the default blitter. */
WEFT_API WeftStatus weft_region_init(WeftDrawPixelInfo *region, const WeftPixels *pixels);

/* Makes the region of a rectangle of `parent`, clipped to it, in which (0, 0) is the rectangle's
 * corner. Returns false, with an empty child, when nothing is left. */
WEFT_API bool weft_region_narrow(const WeftDrawPixelInfo *parent, WeftRect rect,
                                 WeftDrawPixelInfo *child);

/* A length or coordinate in sprite pixels as it is at a zoom level, rounded down. */
WEFT_API int weft_zoom_apply(WeftZoom zoom, int value);

/* Draws a sprite with its anchor at (x, y). */
WEFT_API WeftStatus weft_blit(const WeftDrawPixelInfo *region, WeftSprite *sprite, int x, int y,
                              const WeftStyle *style);

/* Fills a rectangle with a colour. */
WEFT_API WeftStatus weft_region_fill(const WeftDrawPixelInfo *region, WeftRect rect,
                                     WeftColor color, const WeftStyle *style);

/* Fills a rectangle with an entry of the region's palette. */
WEFT_API WeftStatus weft_region_fill_index(const WeftDrawPixelInfo *region, WeftRect rect,
                                           uint8_t index, const WeftStyle *style);

/* Copies a rectangle of `source` to (x, y) of `region`, clipped to both. They must have the same
 * format, and may overlap. */
WEFT_API WeftStatus weft_region_copy(const WeftDrawPixelInfo *region, int x, int y,
                                     const WeftDrawPixelInfo *source, WeftRect rect);

/* Makes a sprite from a copy of the part of a rectangle that lies in the region. */
WEFT_API WeftSprite *weft_region_capture(const WeftDrawPixelInfo *region, WeftRect rect,
                                         WeftSpriteCache *cache);

WEFT_END_DECLARATIONS

#endif
