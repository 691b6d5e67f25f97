/* An image that is scaled, turned or shaded as it is drawn. */
#ifndef WEFT_BLITTERS_WARP_H
#define WEFT_BLITTERS_WARP_H

#include "blitters/image.h"
#include "blitters/perspective.h"
#include "src/base/edge.h"

#include <weft/region.h>

/* A fixed-point value that changes evenly across the target. It wraps, so a pixel gets the same
 * value however it is reached. */
typedef struct Linear {
    uint32_t origin; /* at the centre of pixel (0, 0) */
    uint32_t per_column, per_row;
} Linear;

static inline uint32_t weft_linear_at(const Linear *linear, int x, int y) {
    return linear->origin + linear->per_column * (uint32_t)x + linear->per_row * (uint32_t)y;
}

/* A colour that multiplies a warp's pixels: blue, green, red and alpha, in 16.16. */
typedef struct Shading {
    Linear channels[4];
    bool straight; /* they are interpolated before they are premultiplied */
} Shading;

/* A convex outline. A triangle has its last corner twice. */
typedef struct Polygon {
    FixedPoint corners[4];
} Polygon;

/* Where a point-sampled warp takes its colours from instead: see refilter.h. The values after the
 * last are the zoom levels out, in order. */
typedef enum Refilter {
    REFILTER_NONE,
    REFILTER_BILINEAR,
} Refilter;

static inline WeftZoom weft_refilter_level(Refilter refilter) {
    return (WeftZoom)weft_max((int)refilter - REFILTER_BILINEAR, 0);
}

enum {
    RIM_BITS = 16
};

/* Smooth edges: for each side, half a pixel more than the distance inside it, in 16.16. */
typedef struct Rim {
    Linear sides[4];
} Rim;

/* How many times each texel of an image is repeated; both 0 if it is not enlarged. */
typedef struct Enlargement {
    uint8_t across, down;
} Enlargement;

/* An image under a transform, within a convex outline. Positions count from the op's. */
typedef struct Warp {
    const Image *image;
    const Shading *shading;         /* or NULL */
    const Perspective *perspective; /* replaces `u` and `v`; or NULL */
    const Rim *rim; /* or NULL; with it, the outline is half a pixel larger on each side */
    Box crop;       /* samples are clamped to this part of the image */
    Linear u, v;    /* from the crop's corner */
    Polygon outline;
    bool outlined; /* false if it fills the op's box, whatever the outline */
    uint8_t fraction_bits;
    bool bilinear;
    bool is_shape;       /* the image is only colours: shaders measure from the op's corner */
    uint8_t refilter;    /* a Refilter; with one, the crop is the whole image */
    Enlargement repeats; /* only in a bilinear stretch, whose `u` and `v` then count the repeats */
    const Image *colors; /* with a refilter, the image at its level */
} Warp;

/* The texel of the image that lies under a pixel's centre. */
WeftPoint weft_warp_texel(const Warp *warp, int x, int y);

/* The tag of the texel that a pixel shows; 0 if it mixes several. */
static inline Tag weft_warp_tag(const Warp *warp, int x, int y) {
    if (warp->bilinear || !warp->image->tags) return 0;
    const WeftPoint texel = weft_warp_texel(warp, x, y);
    return weft_image_tag(warp->image, texel.x, texel.y);
}

/* Whether the warp fills its box, with columns that sample columns and rows that sample rows. */
static inline bool weft_warp_is_upright(const Warp *warp) {
    return !warp->outlined && !warp->perspective && warp->u.per_row == 0 && warp->v.per_column == 0;
}

/* Whether each pixel shows the texel after that of its neighbour, and all lie within the crop. */
bool weft_warp_is_unscaled(const Warp *warp, Box part);

#endif
