/* Shapes that find their own coverage, and the filler that colours it. */
#ifndef WEFT_BLITTERS_SHAPE_H
#define WEFT_BLITTERS_SHAPE_H

#include "src/base/box.h"

/* The pixels of one row that lie in an outline; empty unless left < right. Kernels count them from
 * the blit's first column. */
typedef struct Span {
    int left, right;
} Span;

enum {
    SCAN_ROWS = 32, /* the most that a shape or an outline is scanned at once */
    WINDING_BITS = 16,
    WINDING_ONE = 1 << WINDING_BITS,
    /* A negative winding is inverted, not negated. With this a half still rounds up. */
    COVERAGE_ROUNDING = WINDING_ONE / 2 + 255,
    WINDING_GROUP = 8,
    WINDING_GROUPS = 64,
    WINDING_COLUMNS = WINDING_GROUPS * WINDING_GROUP,
    WINDING_PADDING = 16, /* past the end of a row: the widest vector */
};

/* A box's pixels as changes in winding: a pixel's is the sum, modulo 2^32, of its row's deltas up
 * to its own. The first two deltas of a row's padding may hold anything, and the rest are 0. */
typedef struct Windings {
    Box box;
    uint32_t *deltas; /* of the box's first pixel */
    size_t stride;    /* in deltas */
    /* For each group of columns, a bit for each row that may have a delta there that is not 0. */
    uint32_t marks[WINDING_GROUPS];
    bool even_odd;
} Windings;

/* Writes the coverage of a row of windings, from 0 to 255, and zeroes its deltas. */
void weft_windings_take_row(const Windings *windings, int row, uint8_t *coverage);

/* A colour, with its effects and blend mode, aimed at a target; or a list of what is covered. */
typedef struct Filler Filler;

/* Fills one span in each row of a box, counted from its left edge and within it. */
void weft_filler_spans(const Filler *filler, Box box, const Span *rows);

/* Fills the windings by their coverage, and zeroes their deltas. */
void weft_filler_sweep(const Filler *filler, const Windings *windings);

/* Fills a box of at most WINDING_COLUMNS by rows of coverage, each with 16 bytes readable past it.
 */
void weft_filler_mask(const Filler *filler, Box box, const uint8_t *coverage, size_t pitch);

/* The first member of whatever describes a shape. */
typedef struct Shape Shape;
struct Shape {
    /* Fills the part of the shape that lies in `clip`, each pixel at most once and none outside.
     * It runs on any thread, cannot fail, and gives a pixel the same coverage under every clip.
     * The clip is at most SCAN_ROWS high. `scratch` is aligned to 64, and is zeros before and
     * after. */
    void (*scan)(const Shape *shape, Box clip, const Filler *filler, void *scratch);

    /* A hash of all that decides the coverage, measured from the top-left corner of `bounds`: the
     * same for the same shape moved by whole pixels. Only damage tracking calls it. */
    uint64_t (*hash)(const Shape *shape);

    Box bounds; /* of what it fills, within FAR_AWAY; shaders measure from its corner */
    size_t scratch_bytes;
    Box solid; /* pixels that it covers wholly; it may be empty */
};

#endif
