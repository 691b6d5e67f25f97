/* Rectangles by their edges: the form in which clipping is simple. */
#ifndef WEFT_BASE_BOX_H
#define WEFT_BASE_BOX_H

#include "src/base/number.h"

#include <weft/geometry.h>

/* Half-open, in pixels. */
typedef struct Box {
    int left, top, right, bottom;
} Box;

static inline int weft_box_width(Box box) {
    return box.right - box.left;
}

static inline int weft_box_height(Box box) {
    return box.bottom - box.top;
}

static inline bool weft_box_is_empty(Box box) {
    return box.left >= box.right || box.top >= box.bottom;
}

static inline Box weft_box_intersect(Box a, Box b) {
    return (Box){weft_max(a.left, b.left), weft_max(a.top, b.top), weft_min(a.right, b.right),
                 weft_min(a.bottom, b.bottom)};
}

static inline bool weft_boxes_meet(Box a, Box b) {
    return !weft_box_is_empty(weft_box_intersect(a, b));
}

/* The bounding box of two that are not empty. */
static inline Box weft_box_unite(Box a, Box b) {
    return (Box){weft_min(a.left, b.left), weft_min(a.top, b.top), weft_max(a.right, b.right),
                 weft_max(a.bottom, b.bottom)};
}

static inline bool weft_box_covers(Box outer, Box inner) {
    return outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right &&
           outer.bottom >= inner.bottom;
}

static inline Box weft_box_move(Box box, int x, int y) {
    return (Box){box.left + x, box.top + y, box.right + x, box.bottom + y};
}

static inline Box weft_box_grow(Box box, int pixels) {
    return (Box){box.left - pixels, box.top - pixels, box.right + pixels, box.bottom + pixels};
}

/* Where a box within a picture of that size lies once the picture is flipped in place. */
static inline Box weft_box_flip(Box box, int width, int height, WeftFlip flip) {
    const bool swaps = flip & WEFT_FLIP_DIAGONAL;
    const int right = swaps ? height : width;
    const int bottom = swaps ? width : height;
    if (swaps) box = (Box){box.top, box.left, box.bottom, box.right};
    if (flip & WEFT_FLIP_HORIZONTAL) {
        box = (Box){right - box.right, box.top, right - box.left, box.bottom};
    }
    if (flip & WEFT_FLIP_VERTICAL) {
        box = (Box){box.left, bottom - box.bottom, box.right, bottom - box.top};
    }
    return box;
}

/* The pixel of a picture of that size that lands at `point` when it is flipped in place. */
static inline WeftPoint weft_unflip(WeftPoint point, int width, int height, WeftFlip flip) {
    const bool swaps = flip & WEFT_FLIP_DIAGONAL;
    if (flip & WEFT_FLIP_HORIZONTAL) point.x = (swaps ? height : width) - 1 - point.x;
    if (flip & WEFT_FLIP_VERTICAL) point.y = (swaps ? width : height) - 1 - point.y;
    return swaps ? (WeftPoint){point.y, point.x} : point;
}

enum {
    ALL_FLIPS = WEFT_FLIP_HORIZONTAL | WEFT_FLIP_VERTICAL | WEFT_FLIP_DIAGONAL
};

static inline int weft_within_reach(int64_t coordinate) {
    return (int)weft_clamp(coordinate, -FAR_AWAY, FAR_AWAY);
}

/* A user's rectangle, less (x, y) and cut to FAR_AWAY, so that no sum of coordinates overflows. */
static inline Box weft_box_relative(WeftRect rect, int x, int y) {
    const int64_t left = (int64_t)rect.x - x;
    const int64_t top = (int64_t)rect.y - y;
    return (Box){weft_within_reach(left), weft_within_reach(top),
                 weft_within_reach(left + rect.width), weft_within_reach(top + rect.height)};
}

static inline Box weft_box_from_rect(WeftRect rect) {
    return weft_box_relative(rect, 0, 0);
}

/* All zero for an empty box. */
static inline WeftRect weft_box_to_rect(Box box) {
    if (weft_box_is_empty(box)) return (WeftRect){0};
    return (WeftRect){box.left, box.top, box.right - box.left, box.bottom - box.top};
}

#endif
