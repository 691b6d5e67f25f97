/* Where a straight edge crosses each row. Everything with crisp slanted edges goes through this, so
 * two shapes that share an edge leave no gap or overlap, whatever their kinds. */
#ifndef WEFT_BASE_EDGE_H
#define WEFT_BASE_EDGE_H

#include "src/base/real.h"

enum {
    FIXED_BITS = 8,
    FIXED_ONE = 1 << FIXED_BITS,
    FIXED_REACH = 1 << 21, /* in pixels: how far from the origin a FixedPoint may lie */
};

/* In 256ths of a pixel. */
typedef struct FixedPoint {
    int32_t x, y;
} FixedPoint;

static inline bool weft_within_fixed_reach(Position position) {
    return weft_position_is_finite(position) && position.x > -FIXED_REACH &&
           position.x < FIXED_REACH && position.y > -FIXED_REACH && position.y < FIXED_REACH;
}

/* Rounds up, so that an edge snaps to the same pixel before and after. */
static inline FixedPoint weft_to_fixed(Position position) {
    return (FixedPoint){(int32_t)-weft_floor(position.x * -FIXED_ONE),
                        (int32_t)-weft_floor(position.y * -FIXED_ONE)};
}

/* ceil(edge - 0.5), as weft_snap. */
static inline int weft_snap_fixed(int32_t edge) {
    return (edge + FIXED_ONE / 2 - 1) >> FIXED_BITS;
}

typedef struct Edge {
    int64_t x, step; /* 32.32 pixels: at the centre of row `top`, and from row to row */
    int top, bottom; /* the rows whose centres it crosses; there may be none */
} Edge;

/* The same edge whichever end comes first. */
static inline Edge weft_edge(FixedPoint a, FixedPoint b) {
    const FixedPoint from = a.y < b.y ? a : b;
    const FixedPoint to = a.y < b.y ? b : a;
    Edge edge = {.top = weft_snap_fixed(from.y), .bottom = weft_snap_fixed(to.y)};
    if (edge.top == edge.bottom) return edge;
    const int64_t to_centre = (int64_t)edge.top * FIXED_ONE + FIXED_ONE / 2 - from.y;
    edge.step = weft_floor_divide(((int64_t)to.x - from.x) * (1LL << 32), (int64_t)to.y - from.y);
    edge.x = from.x * (1LL << (32 - FIXED_BITS)) + (edge.step * to_centre >> FIXED_BITS);
    return edge;
}

/* The first pixel of row `y` whose centre is on or right of the edge. */
static inline int weft_edge_column(const Edge *edge, int y) {
    return (int)((edge->x + edge->step * (y - edge->top) + INT32_MAX) >> 32);
}

#endif
