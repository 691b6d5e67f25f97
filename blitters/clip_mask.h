/* The coverage of a clip that is not a box, in a grid of cells that starts at the target's corner.
 * Only the cells that an edge crosses hold any bytes. */
#ifndef WEFT_BLITTERS_CLIP_MASK_H
#define WEFT_BLITTERS_CLIP_MASK_H

#include "blitters/paint.h"

/* Rows of CELL_COLUMNS, with a vector's worth readable past them. NULL stands for all 0, and
 * weft_whole_cell for all 255. Pixels outside the mask's bounds do not count, and hold anything. */
typedef const uint8_t *Cell;

extern const uint8_t weft_whole_cell[1];

typedef struct ClipMask {
    Box bounds; /* not empty; nothing is drawn outside them */
    Box grid;   /* the cells under the bounds */
    const Cell *cells;
    const Span *insides; /* in each row of cells, the pixels of the longest run of whole ones */
    uint64_t hash;       /* for damage tracking: of the coverage, from the corner of the bounds */
} ClipMask;

/* The cells under a box of the target that is not empty. */
static inline Box weft_cells_under(Box box) {
    return (Box){box.left / CELL_COLUMNS, box.top / CELL_ROWS, (box.right - 1) / CELL_COLUMNS + 1,
                 (box.bottom - 1) / CELL_ROWS + 1};
}

/* The part of a box that lies in a row of cells, and in one cell. */
static inline Box weft_cell_strip(Box box, int row) {
    return weft_box_intersect(box,
                              (Box){box.left, row * CELL_ROWS, box.right, (row + 1) * CELL_ROWS});
}

static inline Box weft_cell_part(Box box, int column, int row) {
    return weft_box_intersect(box, (Box){column * CELL_COLUMNS, row * CELL_ROWS,
                                         (column + 1) * CELL_COLUMNS, (row + 1) * CELL_ROWS});
}

/* Where a pixel of the target is in its cell. */
static inline ptrdiff_t weft_place_in_cell(int x, int y) {
    return (ptrdiff_t)((unsigned)y % CELL_ROWS * CELL_COLUMNS + (unsigned)x % CELL_COLUMNS);
}

static inline Cell weft_mask_cell(const ClipMask *mask, int column, int row) {
    const Box grid = mask->grid;
    return mask->cells[(row - grid.top) * weft_box_width(grid) + (column - grid.left)];
}

/* Whether the mask is known to be 255 throughout a box within its bounds. */
static inline bool weft_mask_holds(const ClipMask *mask, Box box) {
    const int last = (int)((unsigned)(box.bottom - 1) / CELL_ROWS);
    for (int row = (int)((unsigned)box.top / CELL_ROWS); row <= last; row++) {
        const Span inside = mask->insides[row - mask->grid.top];
        if (box.left < inside.left || box.right > inside.right) return false;
    }
    return true;
}

#endif
