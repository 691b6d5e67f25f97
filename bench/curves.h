/* Paths, in terms that belong to no renderer. */
#ifndef WEFT_BENCH_CURVES_H
#define WEFT_BENCH_CURVES_H

#include "bench/support.h"

typedef struct Curve {
    WeftVector points[4];
} Curve;

/* Cubic curves. One that does not start where the last one ended starts a contour. They are filled
 * by the non-zero rule, or stroked with round joins; solid strokes have round caps, and dashes butt
 * ones. */
typedef struct Curves {
    Curve *items; /* for free() */
    int count;
} Curves;

enum {
    DASH_LENGTH = 12,
    GAP_LENGTH = 6
};

void bench_curves_add(Curves *curves, Curve curve);

static inline bool bench_curve_starts_contour(const Curves *curves, int index) {
    if (index == 0) return true;
    const WeftVector end = curves->items[index - 1].points[3];
    const WeftVector start = curves->items[index].points[0];
    return start.x != end.x || start.y != end.y;
}

/* The dashes of one contour as contours of their own, for a peer that cannot cut them itself. */
Curves bench_curves_dashed(const Curves *curves);

#endif
