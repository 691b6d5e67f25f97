/* Shapes that scan themselves band by band, and the pen that paints what they find. */
#ifndef WEFT_BLITTERS_SHAPE_H
#define WEFT_BLITTERS_SHAPE_H

#include "blitters/source.h"

enum {
    BAND_ROWS = 32,
    WINDING_BITS = 16,
    WINDING_ONE = 1 << WINDING_BITS,
    /* A negative winding is inverted, not negated. With this a half still rounds up. */
    COVERAGE_ROUNDING = WINDING_ONE / 2 + 255,
    CELL_GROUP = 8,
    CELL_COLUMNS = 64 * CELL_GROUP,
    CELL_PADDING = 16, /* past the end of a row: the widest vector */
};

/* A box's pixels as changes in winding: a pixel's is the sum, modulo 2^32, of its row's deltas up
 * to its own. The first two deltas of a row's padding may hold anything, and the rest are 0. */
typedef struct Cells {
    Box box;
    uint32_t *deltas;          /* of the box's first pixel */
    size_t stride;             /* in deltas */
    uint64_t marks[BAND_ROWS]; /* bit i: group i of the row may have a delta that is not 0 */
    bool even_odd;
} Cells;

/* Writes the coverage of a row of cells, from 0 to 255, and zeroes its deltas. */
void weft_cells_take_row(const Cells *cells, int row, uint8_t *coverage);

/* A colour, with its effects and blend mode, aimed at a target. */
typedef struct Pen Pen;

/* Paints one extent in each row of a box, counted from its left edge and within it. */
void weft_pen_fill_rows(const Pen *pen, Box box, const Extent *rows);

/* Paints the cells by their coverage, and zeroes their deltas. */
void weft_pen_sweep(const Pen *pen, const Cells *cells);

/* The first member of whatever describes a shape. */
typedef struct Shape Shape;
struct Shape {
    /* Paints the part of the shape that lies in `clip`, each pixel at most once and none outside.
     * It runs on any thread, cannot fail, and gives a pixel the same coverage under every clip.
     * The clip is at most BAND_ROWS high. `scratch` is aligned to 64, and is zeros before and
     * after. */
    void (*scan)(const Shape *shape, Box clip, const Pen *pen, void *scratch);

    /* A hash of all that decides the coverage, measured from the top-left corner of `bounds`: the
     * same for the same shape moved by whole pixels. Only damage tracking calls it. */
    uint64_t (*hash)(const Shape *shape);

    Box bounds; /* of what it paints, within FAR_AWAY; shaders measure from its corner */
    size_t scratch_bytes;
};

#endif
