/* Paints several rows at once: as spans, or as cells of changes in winding. */
#ifndef WEFT_RASTER_SWEEP_H
#define WEFT_RASTER_SWEEP_H

#include "blitters/shape.h"

/* Half-open; empty unless left < right. */
typedef struct Span {
    int left, right;
} Span;

/* Paints spans[i] on row top + i. */
void weft_pen_fill_rows(const Pen *pen, int top, int count, const Span *spans);

enum {
    WINDING_BITS = 16,
    WINDING_ONE = 1 << WINDING_BITS,
    CELL_GROUP = 16,
    CELL_COLUMNS = 64 * CELL_GROUP,
};

/* A pixel's winding is the sum, modulo 2^32, of its row's deltas up to its own. */
typedef struct Cells {
    Box box;
    uint32_t *deltas;          /* of the box's first pixel */
    size_t stride;             /* in deltas: a multiple of CELL_GROUP */
    uint64_t marks[BAND_ROWS]; /* bit i: group i of the row may have a delta that is not 0 */
    bool even_odd;
} Cells;

static inline uint8_t weft_winding_coverage(uint32_t winding, bool even_odd) {
    if (even_odd) winding = ((winding + WINDING_ONE) & (2 * WINDING_ONE - 1)) - WINDING_ONE;
    const uint32_t amount = winding >> 31 ? 0 - winding : winding;
    return amount >= WINDING_ONE ? 255
                                 : (uint8_t)((amount * 255 + WINDING_ONE / 2) >> WINDING_BITS);
}

/* Paints the box, and zeroes the marked groups, those past its right edge too. */
void weft_pen_cells(const Pen *pen, const Cells *cells);

#endif
