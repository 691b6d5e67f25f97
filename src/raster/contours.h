/* Lines and cubic curves in draw coordinates, as a path stores them. */
#ifndef WEFT_RASTER_CONTOURS_H
#define WEFT_RASTER_CONTOURS_H

#include "src/base/real.h"

#include <math.h>

typedef enum Verb {
    VERB_MOVE,  /* takes one point */
    VERB_LINE,  /* takes one point */
    VERB_CUBIC, /* takes three */
    VERB_CLOSE, /* takes none; only a move follows it */
} Verb;

/* The first verb is a move, and all points are finite. */
typedef struct Contours {
    const uint8_t *verbs;
    size_t verb_count;
    const WeftVector *points;
} Contours;

/* Points joined in order. */
typedef struct Contour {
    const WeftVector *points;
    size_t count;
    bool closed;
    const uint8_t *verbs; /* the lines and curves after the first point; NULL if all are lines */
} Contour;

/* Takes the next contour that is more than a move. False if there is none. */
static inline bool weft_contours_next(Contours *rest, Contour *contour) {
    while (rest->verb_count > 0) {
        size_t verbs = 1;
        size_t points = 1;
        for (; verbs < rest->verb_count; verbs++) {
            const uint8_t verb = rest->verbs[verbs];
            if (verb == VERB_MOVE || verb == VERB_CLOSE) break;
            points += verb == VERB_CUBIC ? 3 : 1;
        }
        const bool closed = verbs < rest->verb_count && rest->verbs[verbs] == VERB_CLOSE;
        *contour = (Contour){rest->points, points, closed, points > verbs ? rest->verbs + 1 : NULL};
        verbs += closed;
        *rest = (Contours){rest->verbs + verbs, rest->verb_count - verbs, rest->points + points};
        if (verbs > 1) return true;
    }
    return false;
}

static inline bool weft_contour_curves_at(const Contour *contour, size_t verb) {
    return contour->verbs && contour->verbs[verb] == VERB_CUBIC;
}

typedef struct Cubic {
    Position points[4];
} Cubic;

static inline Position weft_position_of(WeftVector point) {
    return (Position){point.x, point.y};
}

static inline WeftVector weft_vector_of(Position position) {
    return (WeftVector){(float)position.x, (float)position.y};
}

static inline Cubic weft_cubic_of(const WeftVector *points) {
    return (Cubic){{weft_position_of(points[0]), weft_position_of(points[1]),
                    weft_position_of(points[2]), weft_position_of(points[3])}};
}

static inline Position weft_midpoint(Position a, Position b) {
    return (Position){(a.x + b.x) / 2, (a.y + b.y) / 2};
}

/* Halving takes no product, so it rounds alike on every machine, and from either end. */
static inline void weft_cubic_halve(const Cubic *cubic, Cubic halves[2]) {
    const Position *p = cubic->points;
    const Position start = weft_midpoint(p[0], p[1]);
    const Position between = weft_midpoint(p[1], p[2]);
    const Position end = weft_midpoint(p[2], p[3]);
    const Position before = weft_midpoint(start, between);
    const Position after = weft_midpoint(between, end);
    const Position middle = weft_midpoint(before, after);
    halves[0] = (Cubic){{p[0], start, before, middle}};
    halves[1] = (Cubic){{middle, after, end, p[3]}};
}

static inline double weft_lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double weft_greater(double a, double b) {
    return a > b ? a : b;
}

/* From the length of (x, y) to 12% more. */
static inline double weft_rough_length(double x, double y) {
    return weft_greater(fabs(x), fabs(y)) + weft_lesser(fabs(x), fabs(y)) / 2;
}

/* The larger second difference of a cubic's points. The curve lies within 3/4 of that from its
 * chord, and halving quarters it. */
static inline double weft_cubic_bend(const Cubic *cubic) {
    const Position *p = cubic->points;
    return weft_greater(
        weft_rough_length(p[0].x + p[2].x - 2 * p[1].x, p[0].y + p[2].y - 2 * p[1].y),
        weft_rough_length(p[1].x + p[3].x - 2 * p[2].x, p[1].y + p[3].y - 2 * p[2].y));
}

/* A closed box. */
typedef struct Extent {
    Position low, high;
} Extent;

static inline Extent weft_extent_with(Extent extent, Position point) {
    return (Extent){{weft_lesser(extent.low.x, point.x), weft_lesser(extent.low.y, point.y)},
                    {weft_greater(extent.high.x, point.x), weft_greater(extent.high.y, point.y)}};
}

/* Of its four points, and so of more than the curve. */
static inline Extent weft_cubic_extent(const Cubic *cubic) {
    Extent extent = {cubic->points[0], cubic->points[0]};
    for (int i = 1; i < 4; i++) extent = weft_extent_with(extent, cubic->points[i]);
    return extent;
}

/* A product of doubles, rounded before anything is added to it: the volatile forbids fusing. */
static inline double weft_product(double a, double b) {
    const volatile double product = a * b;
    return product;
}

#endif
