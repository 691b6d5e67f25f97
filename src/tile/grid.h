/* Every kind of grid as rows of evenly spaced cells, so that one loop draws them all. */
#ifndef WEFT_TILE_GRID_H
#define WEFT_TILE_GRID_H

#include "src/base/box.h"
#include "src/base/real.h"

#include <weft/tiles.h>

/* Fails, naming `call`, unless the grid is valid. The rest take only valid ones. */
WeftStatus weft_tile_grid_check(const char *call, const WeftTileGrid *grid);

/* A grid with its spacing worked out. Steps are in half pixels, which make those of diamonds whole.
 */
typedef struct Lattice {
    WeftTileGrid grid; /* with its cell size rounded */
    bool staggered_rows, staggered_columns;
    int row_step;  /* from the top of one row to that of the next */
    int cell_step; /* from one cell of a row to the next */
} Lattice;

Lattice weft_lattice(const WeftTileGrid *grid);

/* Half-open. */
typedef struct Range {
    int64_t first, end;
} Range;

/* The rows that have any of `cells`, and their top edge in `corners`. */
Range weft_lattice_rows(const Lattice *lattice, Box cells, Box corners);

typedef struct CellRun {
    WeftPoint first, step; /* in cells */
    int count;
    Position corner; /* top left, of the first */
} CellRun;

/* Those of `cells` in one of these rows that have their left edge in `corners`, left to right. */
CellRun weft_lattice_run(const Lattice *lattice, int row, Box cells, Box corners);

#endif
