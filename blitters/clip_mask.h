/* The coverage of a clip that is not a box, in a grid of cells that starts at the target's corner.
 * Only the cells that an edge crosses hold any bytes. */
#ifndef WEFT_BLITTERS_CLIP_MASK_H
#define WEFT_BLITTERS_CLIP_MASK_H

#include "blitters/paint.h"

/* Pixels outside the mask's bounds do not count, and may hold anything. */
typedef struct Cell {
    Box edge; /* on the target: holds all the pixels whose coverage is not 255 */
    uint8_t coverage[CELL_PIXELS + WIDEST_LANES]; /* rows of CELL_COLUMNS, and padding */
} Cell;

/* The cells that are 255 and 0 throughout. The first has no edge, and its bytes are not set. */
extern const Cell weft_whole_cell, weft_empty_cell;

typedef struct ClipMask {
    Box bounds; /* not empty; nothing is drawn outside them */
    Box grid;   /* the cells under the bounds */
    const Cell *const *cells;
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
    return (ptrdiff_t)(y & (CELL_ROWS - 1)) * CELL_COLUMNS + (x & (CELL_COLUMNS - 1));
}

static inline const Cell *weft_mask_cell(const ClipMask *mask, int column, int row) {
    const Box grid = mask->grid;
    return mask->cells[(row - grid.top) * weft_box_width(grid) + (column - grid.left)];
}

/* The part of a box that lies in the edge of a cell. */
static inline Box weft_edge_part(const ClipMask *mask, Box box, int column, int row) {
    return weft_box_intersect(weft_cell_part(box, column, row),
                              weft_mask_cell(mask, column, row)->edge);
}

/* How many cells' edges a box within the mask's bounds meets; past `most`, it stops counting. */
int weft_mask_edges_in(const ClipMask *mask, Box box, int most);

#endif
