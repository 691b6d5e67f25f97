/* Working out which texel each pixel of a warp samples. The warp comes in with its image, crop and
 * filter. Each call returns the warp's bounds on the target, whose corner is its op's position. */
#ifndef WEFT_BLITTERS_WARP_SETUP_H
#define WEFT_BLITTERS_WARP_SETUP_H

#include "blitters/warp.h"

/* Point-samples the flipped crop over exactly a box. Whole-number scales are exact, for which the
 * crop and the box may be cut toward `clip`, which meets the box. */
Box weft_warp_box(Warp *warp, WeftFlip flip, Box box, Box clip);

/* Where a rectangle's top-left, top-right, bottom-right and bottom-left corners land. */
typedef struct Quad {
    Position corners[4];
} Quad;

static inline bool weft_quad_is_upright(const Quad *quad) {
    const Position *at = quad->corners;
    return at[0].y == at[1].y && at[0].x == at[3].x;
}

/* Upright, or with x and y swapped. */
static inline bool weft_quad_is_square_on(const Quad *quad) {
    const Position *at = quad->corners;
    return weft_quad_is_upright(quad) || (at[0].x == at[1].x && at[0].y == at[3].y);
}

/* The corners of its bounding box. */
static inline void weft_quad_extremes(const Quad *quad, Position *low, Position *high) {
    *low = *high = quad->corners[0];
    for (int i = 1; i < 4; i++) {
        const Position at = quad->corners[i];
        *low = (Position){at.x < low->x ? at.x : low->x, at.y < low->y ? at.y : low->y};
        *high = (Position){at.x > high->x ? at.x : high->x, at.y > high->y ? at.y : high->y};
    }
}

/* The snapped bounding box; empty if a corner is not finite. */
Box weft_quad_bounds(const Quad *quad);

/* Lays the crop over a parallelogram. A shape's corners sample the centres of its corner texels.
 * The bounds are empty if it has no area, or reaches past FIXED_REACH. */
Box weft_warp_quad(Warp *warp, const Quad *quad);

typedef struct Corner {
    Position position;
    float u, v;     /* in texels; finite */
    uint32_t color; /* premultiplied, unless the shading is straight */
} Corner;

/* A texture coordinate as triangles use it: in 256ths of a texel, and within FIXED_REACH. */
int64_t weft_fine_texel(float coordinate);

/* Likewise over a triangle, whose colours go into `shading` unless that is NULL. */
Box weft_warp_triangle(Warp *warp, const Corner corners[3], Shading *shading);

/* The outline that weft_warp_triangle would give, and its bounds. */
Box weft_polygon_triangle(Polygon *polygon, const Corner corners[3]);

/* A hash of all that decides a warp's pixels, but for its image's content. */
uint64_t weft_warp_hash(const Warp *warp);

#endif
