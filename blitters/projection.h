/* Working out the perspective and the smooth edges of a warp. Unlike the rest of the geometry, this
 * needs products of doubles, so it rounds each step through weft_rounded. */
#ifndef WEFT_BLITTERS_PROJECTION_H
#define WEFT_BLITTERS_PROJECTION_H

#include "blitters/warp_setup.h"

/* The result of one operation, which no compiler may then fuse or reorder with the next. */
static inline double weft_rounded(double value) {
    const volatile double kept = value;
    return kept;
}

static inline double weft_ratio(double dividend, double divisor) {
    return weft_rounded(dividend / weft_rounded(divisor));
}

/* a * b + c, rounded twice. */
static inline double weft_product_plus(double a, double b, double c) {
    return weft_rounded(weft_rounded(a * b) + c);
}

/* A function of the target's coordinates. */
typedef struct Slope {
    Position from;
    double value, per_x, per_y;
} Slope;

/* A point of the target shows (u / w, v / w) of a texture, whose sides count as 1. */
typedef struct Projection {
    Slope u, v, w;
    double least_w; /* at a corner; the most is 1 */
    bool repeats;
} Projection;

/* Finds the projection that lays one quad on another. False unless both are convex, and the second
 * lies within FIXED_REACH. */
bool weft_project(const Quad *texture, const Quad *quad, bool repeats, Projection *projection);

/* Whether a pixel at `at` covers at least `share` of the texture's area. */
bool weft_projection_covers(const Projection *projection, Position at, double share);

/* Sets the warp's outline to a convex quad within FIXED_REACH, and returns its bounds. */
Box weft_warp_outline(Warp *warp, const Quad *quad);

/* Gives a warp with a crop and a filter its perspective, which goes in `perspective`, counted from
 * the corner of `bounds`. False if the numbers are too large. */
bool weft_warp_project(Warp *warp, const Projection *projection, Box bounds,
                       Perspective *perspective);

/* Gives smooth edges, which go in `rim`, to a warp that has a quad for its outline and no
 * perspective yet. Returns its new bounds. One that is too large or too thin stays as it is. */
Box weft_warp_smooth(Warp *warp, const Quad *quad, Box bounds, Rim *rim);

#endif
