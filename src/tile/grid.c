#include "src/tile/grid.h"

#include "src/base/error.h"

#include <stdlib.h>

WeftStatus weft_tile_grid_check(const char *call, const WeftTileGrid *grid) {
    if (!grid) return weft_fail_null(call, "grid");
    if ((unsigned)grid->orientation > WEFT_ORIENTATION_HEXAGONAL) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: %d is no orientation", call, grid->orientation);
    }
    const int least = grid->orientation >= WEFT_ORIENTATION_STAGGERED ? 2 : 1;
    if (weft_min(grid->cell_width, grid->cell_height) < least ||
        weft_max(grid->cell_width, grid->cell_height) > WEFT_MAX_SIDE) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: a cell is %dx%d, not %d to %d pixels a side",
                         call, grid->cell_width, grid->cell_height, least, WEFT_MAX_SIDE);
    }
    const int longest = grid->stagger_columns ? grid->cell_width : grid->cell_height;
    if (grid->orientation == WEFT_ORIENTATION_HEXAGONAL &&
        (grid->hexagon_side < 0 || grid->hexagon_side > longest)) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: a hexagon's side is %d, not from 0 to %d", call,
                         grid->hexagon_side, longest);
    }
    return WEFT_OK;
}

/* A straight side and two pointed ends of equal length. */
static int symmetric_size(int size, int side) {
    return (size - side) / 2 * 2 + side;
}

/* How far staggered rows or columns of that size lie apart, in whole pixels. */
static int staggered_pitch(int size, int side) {
    return (size - side) / 2 + side;
}

Lattice weft_lattice(const WeftTileGrid *grid) {
    Lattice lattice = {
        .grid = *grid,
        .row_step = grid->cell_height * (grid->orientation == WEFT_ORIENTATION_ISOMETRIC ? 1 : 2),
        .cell_step = grid->cell_width * 2,
    };
    if (grid->orientation < WEFT_ORIENTATION_STAGGERED) return lattice;

    const int side = grid->orientation == WEFT_ORIENTATION_HEXAGONAL ? grid->hexagon_side : 0;
    const int width = lattice.grid.cell_width =
        symmetric_size(grid->cell_width, grid->stagger_columns ? side : 0);
    const int height = lattice.grid.cell_height =
        symmetric_size(grid->cell_height, grid->stagger_columns ? 0 : side);
    lattice.staggered_columns = grid->stagger_columns;
    lattice.staggered_rows = !grid->stagger_columns;
    lattice.row_step = grid->stagger_columns ? height : 2 * staggered_pitch(height, side);
    lattice.cell_step = grid->stagger_columns ? 4 * staggered_pitch(width, side) : 2 * width;
    return lattice;
}

/* 1 if that staggered row or column is a shifted one, otherwise 0. */
static int shift_of(const Lattice *lattice, int64_t index) {
    return (index % 2 != 0) != lattice->grid.stagger_even;
}

static int64_t row_of(const Lattice *lattice, WeftPoint cell) {
    if (lattice->grid.orientation == WEFT_ORIENTATION_ISOMETRIC) return (int64_t)cell.x + cell.y;
    if (lattice->staggered_columns) return 2 * (int64_t)cell.y + shift_of(lattice, cell.x);
    return cell.y;
}

/* A cell's left edge from the grid's origin, in half cell steps. */
static int64_t column_of(const Lattice *lattice, WeftPoint cell) {
    if (lattice->grid.orientation == WEFT_ORIENTATION_ISOMETRIC) return (int64_t)cell.x - cell.y;
    if (lattice->staggered_columns) return cell.x;
    return 2 * (int64_t)cell.x + (lattice->staggered_rows ? shift_of(lattice, cell.y) : 0);
}

/* In half pixels from the grid's origin. */
static int64_t left_of(const Lattice *lattice, WeftPoint cell) {
    return column_of(lattice, cell) * (lattice->cell_step / 2);
}

static Position corner_of(const Lattice *lattice, WeftPoint cell) {
    const int64_t top = row_of(lattice, cell) * lattice->row_step;
    return (Position){lattice->grid.origin.x + (double)left_of(lattice, cell) / 2,
                      lattice->grid.origin.y + (double)top / 2};
}

/* Narrows a range to those i for which low <= start + i * step < high. */
static Range narrow(Range range, int64_t start, int step, int64_t low, int64_t high) {
    const int64_t first = -weft_floor_divide(start - low, step);
    const int64_t end = -weft_floor_divide(start - high, step);
    range.first = weft_clamp(first, range.first, range.end);
    range.end = weft_clamp(end, range.first, range.end);
    return range;
}

Range weft_lattice_rows(const Lattice *lattice, Box cells, Box corners) {
    Range rows = {cells.top, cells.bottom};
    if (lattice->grid.orientation == WEFT_ORIENTATION_ISOMETRIC) {
        rows = (Range){rows.first + cells.left, rows.end + cells.right - 1};
    } else if (lattice->staggered_columns) {
        rows = (Range){rows.first * 2, rows.end * 2};
    }
    return narrow(rows, 2 * (int64_t)lattice->grid.origin.y, lattice->row_step,
                  2 * (int64_t)corners.top, 2 * (int64_t)corners.bottom);
}

/* All of `cells` that are in a row. */
static CellRun whole_run(const Lattice *lattice, int row, Box cells) {
    if (lattice->grid.orientation == WEFT_ORIENTATION_ISOMETRIC) {
        const int left = weft_max(cells.left, row - cells.bottom + 1);
        const int right = weft_min(cells.right, row - cells.top + 1);
        return (CellRun){.first = {left, row - left}, .step = {1, -1}, .count = right - left};
    }
    if (lattice->staggered_columns) {
        const int y = (int)weft_floor_divide(row, 2);
        const int left = cells.left + (shift_of(lattice, cells.left) != row - 2 * y);
        return (CellRun){.first = {left, y}, .step = {2, 0}, .count = (cells.right - left + 1) / 2};
    }
    return (CellRun){.first = {cells.left, row}, .step = {1, 0}, .count = cells.right - cells.left};
}

CellRun weft_lattice_run(const Lattice *lattice, int row, Box cells, Box corners) {
    CellRun run = whole_run(lattice, row, cells);
    const int64_t left = 2 * (int64_t)lattice->grid.origin.x + left_of(lattice, run.first);
    const Range part = narrow((Range){0, run.count}, left, lattice->cell_step,
                              2 * (int64_t)corners.left, 2 * (int64_t)corners.right);
    run.first.x += run.step.x * (int)part.first;
    run.first.y += run.step.y * (int)part.first;
    run.count = (int)(part.end - part.first);
    run.corner = corner_of(lattice, run.first);
    return run;
}

WeftArea weft_tile_grid_area(const WeftTileGrid *grid, WeftPoint cell) {
    if (weft_tile_grid_check(__func__, grid) != WEFT_OK) return (WeftArea){0};
    const Lattice lattice = weft_lattice(grid);
    const Position corner = corner_of(&lattice, cell);
    return (WeftArea){(float)corner.x, (float)corner.y, (float)lattice.grid.cell_width,
                      (float)lattice.grid.cell_height};
}

int weft_tile_grid_row(const WeftTileGrid *grid, WeftPoint cell) {
    if (weft_tile_grid_check(__func__, grid) != WEFT_OK) return 0;
    const Lattice lattice = weft_lattice(grid);
    return weft_within_reach(row_of(&lattice, cell));
}

/* Points are looked up in 256ths of a pixel. */
static const int64_t fine = 256;

static int64_t to_fine(float coordinate, int origin) {
    const double near = weft_is_finite(coordinate) ? (double)coordinate - origin : -FAR_AWAY;
    if (near <= -FAR_AWAY) return -FAR_AWAY * fine;
    return near >= FAR_AWAY ? FAR_AWAY * fine : weft_floor(near * (double)fine);
}

/* Of staggered rows that lie `pitch` apart. Staggered columns are the same with x and y swapped. */
static WeftPoint staggered_cell(const Lattice *lattice, int64_t x, int64_t y, WeftPoint size,
                                int pitch) {
    const int64_t width = size.x * fine;
    int64_t row = weft_floor_divide(y, pitch * fine);
    const int64_t along = x - shift_of(lattice, row) * width / 2;
    const int64_t from_middle = llabs(along - weft_floor_divide(along, width) * width - width / 2);
    /* The corners beside a cell's pointed top belong to the row above. */
    if ((y - row * pitch * fine) * (size.x / 2) < from_middle * (size.y - pitch)) row--;
    return (WeftPoint){(int)weft_floor_divide(x - shift_of(lattice, row) * width / 2, width),
                       (int)row};
}

WeftPoint weft_tile_grid_cell_at(const WeftTileGrid *grid, WeftVector point) {
    if (weft_tile_grid_check(__func__, grid) != WEFT_OK) return (WeftPoint){0};
    const Lattice lattice = weft_lattice(grid);
    const int width = lattice.grid.cell_width;
    const int height = lattice.grid.cell_height;
    const int64_t x = to_fine(point.x, grid->origin.x);
    const int64_t y = to_fine(point.y, grid->origin.y);
    if (lattice.staggered_rows) {
        return staggered_cell(&lattice, x, y, (WeftPoint){width, height}, lattice.row_step / 2);
    }
    if (lattice.staggered_columns) {
        const WeftPoint swapped =
            staggered_cell(&lattice, y, x, (WeftPoint){height, width}, lattice.cell_step / 4);
        return (WeftPoint){swapped.y, swapped.x};
    }
    if (grid->orientation == WEFT_ORIENTATION_ISOMETRIC) {
        const int64_t across = (x - width * fine / 2) * height;
        return (WeftPoint){(int)weft_floor_divide(y * width + across, fine * width * height),
                           (int)weft_floor_divide(y * width - across, fine * width * height)};
    }
    return (WeftPoint){(int)weft_floor_divide(x, width * fine),
                       (int)weft_floor_divide(y, height * fine)};
}
