/* An image that is scaled, turned or shaded as it is drawn. */
#ifndef WEFT_BLITTERS_WARP_H
#define WEFT_BLITTERS_WARP_H

#include "blitters/image.h"
#include "src/base/edge.h"

/* A fixed-point value that changes evenly across the target. It wraps, so a pixel gets the same
 * value however it is reached. */
typedef struct Linear {
    uint32_t origin; /* at the centre of pixel (0, 0) */
    uint32_t per_column, per_row;
} Linear;

static inline uint32_t weft_linear_at(const Linear *linear, int x, int y) {
    return linear->origin + linear->per_column * (uint32_t)x + linear->per_row * (uint32_t)y;
}

/* A colour that multiplies a warp's pixels: blue, green, red and alpha, premultiplied, in 16.16. */
typedef struct Shading {
    Linear channels[4];
} Shading;

/* An image under an affine transform, within a convex outline. Positions count from the op's. */
typedef struct Warp {
    const Image *image;
    const Shading *shading; /* or NULL */
    Box crop;               /* samples are clamped to this part of the image */
    Linear u, v;            /* from the crop's corner */
    FixedPoint corners[4];  /* a triangle has its last one twice */
    bool outlined;          /* false if it fills the op's box, whatever the corners */
    uint8_t fraction_bits;
    bool bilinear;
    bool is_shape; /* the image is only colours: shaders measure from the op's corner */
} Warp;

#endif
