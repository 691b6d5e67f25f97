/* What a path is made of. */
#ifndef WEFT_PATH_PATH_H
#define WEFT_PATH_PATH_H

#include "src/raster/contours.h"

#include <weft/path.h>

/* Quadratic curves and arcs are stored as cubics. */
struct WeftPath {
    uint8_t *verbs;
    size_t verb_count, verb_capacity;
    WeftVector *points;
    size_t point_count, point_capacity;
    WeftVector start;   /* of the last contour */
    Extent extent;      /* of all the points, if there are any */
    uint64_t hash;      /* of the verbs and points */
    WeftStatus failure; /* the first */
    bool borrows;       /* its arrays are another's, and large enough */
};

static inline Contours weft_path_contours(const WeftPath *path) {
    return (Contours){path->verbs, path->verb_count, path->points};
}

/* Fails, naming `call`, if there is no path or it has failed. */
WeftStatus weft_path_check(const WeftPath *path, const char *call);

/* The same, and also if one of the numbers that were summed is not finite, which sticks. */
WeftStatus weft_path_accept(WeftPath *path, const char *call, double sum);

/* Adds a verb and its points to a path that has not failed. Before a line or a curve it starts a
 * contour, if none is open. */
WeftStatus weft_path_append(WeftPath *path, const char *call, Verb verb, const WeftVector *points);

static inline bool weft_path_is_open(const WeftPath *path) {
    return path->verb_count > 0 && path->verbs[path->verb_count - 1] != VERB_CLOSE;
}

/* `otherwise` if the path is empty. */
static inline WeftVector weft_path_current(const WeftPath *path, WeftVector otherwise) {
    if (path->verb_count == 0) return otherwise;
    return weft_path_is_open(path) ? path->points[path->point_count - 1] : path->start;
}

/* A box with round corners, whose radii are from 0 to half its sides. */
typedef struct RoundedBox {
    WeftVector low, high, radii;
    bool ellipse;
} RoundedBox;

enum {
    /* The most that weft_path_append_box adds. */
    BOX_VERBS = 14,
    BOX_POINTS = 29,
};

/* Clockwise, from the left end of its top side; an ellipse, as in SVG, from its right. */
WeftStatus weft_path_append_box(WeftPath *path, const char *call, RoundedBox box);

#endif
