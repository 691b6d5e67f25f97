/* What a blitter draws from. All pixels here are premultiplied 0xAARRGGBB. */
#ifndef WEFT_BLITTERS_SOURCE_H
#define WEFT_BLITTERS_SOURCE_H

#include "src/base/box.h"
#include "src/base/edge.h"

/* A pixel's palette index in the low byte, and in the high byte how brightly it shows the colour
 * that the index is remapped to. 0 means that it has no index. */
typedef uint16_t Tag;

static inline Tag weft_tag(uint32_t index, uint32_t shade) {
    return (Tag)(shade << 8 | index);
}

/* Plain rows of pixels. No pixel lies 2 GiB or more from the first. */
typedef struct Image {
    const uint8_t *pixels;
    const Tag *tags; /* `width` to a row, with a vector's worth readable past the last; or NULL */
    int pitch;
    int width, height;
    uint32_t alpha_bits; /* to be set in each pixel as it is read: for borrowed XRGB */
    bool opaque;         /* every pixel is known to have alpha 255 */
    bool crisp;          /* every pixel is known to have alpha 0 or 255 */
} Image;

static inline const uint8_t *weft_image_at(const Image *image, int x, int y) {
    return image->pixels + (ptrdiff_t)y * image->pitch + (ptrdiff_t)x * 4;
}

static inline uint32_t weft_image_pixel(const Image *image, int x, int y) {
    uint32_t pixel = 0;
    memcpy(&pixel, weft_image_at(image, x, y), sizeof pixel);
    return pixel | image->alpha_bits;
}

static inline Tag weft_image_tag(const Image *image, int x, int y) {
    return image->tags ? image->tags[(ptrdiff_t)y * image->width + x] : 0;
}

/* A run is exactly one vector of pixels, padded with zeros, which blend to no change. A loop over
 * runs therefore has no branch on rows or lengths. */
typedef struct RunPlace {
    uint16_t x, y;
} RunPlace;

/* The first run of a row in each list. Runs are numbered through both lists. */
typedef struct RunRow {
    uint32_t copy;  /* of the runs with no translucent pixel */
    uint32_t blend; /* of the others */
} RunRow;

/* A bit for each pixel of a sprite: for each 32 rows, a word for each column, with the top row in
 * its lowest bit. A vector's worth is readable past the last. Culling works on these. */
typedef struct Silhouette {
    const uint32_t *visible, *opaque; /* NULL if no pixel is opaque */
    int width;
    uint32_t opaque_pixels;
} Silhouette;

typedef struct IndexRange {
    int16_t first, end;
} IndexRange;

typedef struct Runs {
    const RunRow *rows; /* one for each row, and one for the end */
    const RunPlace *places;
    const uint32_t *pixels;
    const Tag *tags; /* beside the pixels, or NULL */
    int reach;       /* the width, with the padding that hangs over the right edge */

    /* In each list, the indices of the pixels that are translucent, or not at full brightness. */
    IndexRange shaded_copies, shaded_blends;
    Silhouette silhouette;
} Runs;

/* A run of any length, for wide sprites: it is drawn in vectors aligned to the target. */
typedef struct Span {
    uint32_t start; /* in `pixels` */
    uint16_t x, y, length;
    bool opaque;
} Span;

typedef struct Spans {
    const uint32_t *rows; /* the first span of each row, and the end */
    const Span *spans;
    const uint32_t *pixels;
    const Tag *tags; /* as in Image */
} Spans;

/* A fixed-point value that changes evenly across the target. It wraps, so a pixel gets the same
 * value however it is reached. */
typedef struct Plane {
    uint32_t origin; /* at the centre of pixel (0, 0) */
    uint32_t per_column, per_row;
} Plane;

static inline uint32_t weft_plane_at(const Plane *plane, int x, int y) {
    return plane->origin + plane->per_column * (uint32_t)x + plane->per_row * (uint32_t)y;
}

/* A colour that multiplies a warp's pixels: blue, green, red and alpha, premultiplied, in 16.16. */
typedef struct Shading {
    Plane channels[4];
} Shading;

/* An image under an affine transform, within a convex outline. Positions count from the op's. */
typedef struct Warp {
    const Image *image;
    const Shading *shading; /* or NULL */
    Box crop;               /* samples are clamped to this part of the image */
    Plane u, v;             /* from the crop's corner */
    FixedPoint corners[4];  /* a triangle has its last one twice */
    bool outlined;          /* false if it fills the op's box, whatever the corners */
    uint8_t fraction_bits;
    bool bilinear;
    bool is_shape; /* the image is only colours: shaders measure from the op's corner */
} Warp;

/* The pixels of one row that lie in an outline; empty unless left < right. Kernels count them from
 * the blit's first column. */
typedef struct Extent {
    int left, right;
} Extent;

/* A crisp sprite matched to a palette. A hidden pixel has index 0 and keeps 255 of the target. */
typedef struct Stencil {
    const uint8_t *indices, *keeps;
    int width;
} Stencil;

#endif
