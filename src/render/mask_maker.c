#include "src/render/mask_maker.h"

#include "blitters/coverage.h"

/* What the spans of a row of cells have done to one cell. Most cells lie inside long spans, or
 * outside all, and those get no bytes written. */
typedef struct CellNotes {
    uint32_t whole_rows; /* bit y: that row is 255 throughout, though its bytes do not say so */
    bool written;
} CellNotes;

/* One row of cells, in the scratch. */
typedef struct CellRow {
    Box bounds, grid; /* the mask's */
    uint8_t (*bytes)[CELL_PIXELS];
    CellNotes *notes;
} CellRow;

static size_t row_bytes(Box bounds) {
    const size_t columns = (size_t)weft_box_width(weft_cells_under(bounds));
    return weft_align_size(columns * (CELL_PIXELS + sizeof(CellNotes)), LINE_BYTES);
}

size_t weft_mask_scratch_bytes(const Op *op) {
    return row_bytes(weft_op_box(op)) +
           (op->kind == OP_SHAPE ? op->subject.shape->scratch_bytes : 0);
}

/* Takes the part of a span from `x` up to `end`, which lies in one cell. */
static void write_part(const CellRow *row, const SpanList *list, const ListedSpan *span, int x,
                       int end) {
    const int column = x / CELL_COLUMNS - row->grid.left;
    uint8_t *bytes = row->bytes[column] + weft_place_in_cell(x, span->y);
    row->notes[column].written = true;
    if (span->whole) {
        memset(bytes, 255, (size_t)(end - x));
        return;
    }
    const uint32_t *coverage = list->coverage + span->start + (x - span->x);
    for (int i = 0; i < end - x; i++) bytes[i] = (uint8_t)(coverage[i] >> 24);
}

static void take_spans(void *context, SpanList *list) {
    const CellRow *row = context;
    for (const ListedSpan *span = list->spans; span < list->spans + list->count; span++) {
        const int right = span->x + span->count;
        const uint32_t bit = 1U << span->y % CELL_ROWS;
        for (int x = span->x; x < right;) {
            const int whole_cells =
                span->whole && x % CELL_COLUMNS == 0 ? (right - x) / CELL_COLUMNS : 0;
            CellNotes *notes = row->notes + (x / CELL_COLUMNS - row->grid.left);
            for (int i = 0; i < whole_cells; i++) notes[i].whole_rows |= bit;
            const int end = whole_cells > 0 ? x + whole_cells * CELL_COLUMNS
                                            : weft_min((x | (CELL_COLUMNS - 1)) + 1, right);
            if (whole_cells == 0) write_part(row, list, span, x, end);
            x = end;
        }
    }
}

/* The cell that these bytes come to. `part` is the part of it that counts. */
static Cell classified(const uint8_t *bytes, Box part) {
    uint8_t all[CELL_COLUMNS];
    uint8_t any[CELL_COLUMNS] = {0};
    memset(all, 255, sizeof all);
    for (int y = part.top; y < part.bottom; y++) {
        const uint8_t *line = bytes + weft_place_in_cell(0, y);
        for (int x = 0; x < CELL_COLUMNS; x++) {
            all[x] &= line[x];
            any[x] |= line[x];
        }
    }
    int in_all = 255;
    int in_any = 0;
    for (int x = part.left; x < part.right; x++) {
        in_all &= all[x % CELL_COLUMNS];
        in_any |= any[x % CELL_COLUMNS];
    }
    if (in_all == 255) return weft_whole_cell;
    return in_any ? bytes : NULL;
}

/* The op's own cell, which may point into the scratch. */
static Cell own_cell(uint8_t *bytes, CellNotes notes, Box part) {
    const uint32_t rows = UINT32_MAX >> (CELL_ROWS - weft_box_height(part)) << part.top % CELL_ROWS;
    if (notes.whole_rows == rows) return weft_whole_cell;
    if (notes.whole_rows == 0 && !notes.written) return NULL;
    for (uint32_t left = notes.whole_rows; left != 0; left &= left - 1) {
        memset(bytes + weft_place_in_cell(0, weft_lowest_bit(left)), 255, CELL_COLUMNS);
    }
    return classified(bytes, part);
}

/* Sets `cell` to the product of two, or returns false. Only `own` is in the scratch. */
static bool keep_product(Cell own, Cell outer, Arena *arena, Cell *cell) {
    *cell = own == weft_whole_cell ? outer : NULL;
    if (!own || !outer || own == weft_whole_cell) return true;
    uint8_t *bytes = weft_arena_take(arena, CELL_PIXELS + WIDEST_LANES);
    if (!bytes) return false;
    *cell = memcpy(bytes, own, CELL_PIXELS);
    memset(bytes + CELL_PIXELS, 0, WIDEST_LANES);
    for (int i = 0; outer != weft_whole_cell && i < CELL_PIXELS; i++) {
        bytes[i] = (uint8_t)((own[i] * outer[i] + 127) / 255);
    }
    return true;
}

/* Takes a row of cells out of the scratch, and leaves zeros there even if it fails. */
static bool keep_row(const CellRow *row, int number, const ClipMask *outer, Arena *arena,
                     Cell *cells) {
    bool kept = true;
    for (int i = 0; i < weft_box_width(row->grid); i++) {
        const int column = row->grid.left + i;
        const CellNotes notes = row->notes[i];
        const Cell own =
            own_cell(row->bytes[i], notes, weft_cell_part(row->bounds, column, number));
        kept = kept &&
               keep_product(own, outer ? weft_mask_cell(outer, column, number) : weft_whole_cell,
                            arena, &cells[i]);
        if (notes.written || own == row->bytes[i]) memset(row->bytes[i], 0, CELL_PIXELS);
    }
    memset(row->notes, 0, (size_t)weft_box_width(row->grid) * sizeof *row->notes);
    return kept;
}

static Span longest_inside(const Cell *cells, Box grid) {
    Span longest = {0, 0};
    for (int column = grid.left, start = column; column < grid.right; column++) {
        if (cells[column - grid.left] != weft_whole_cell) {
            start = column + 1;
        } else if (column + 1 - start > longest.right - longest.left) {
            longest = (Span){start, column + 1};
        }
    }
    return (Span){longest.left * CELL_COLUMNS, longest.right * CELL_COLUMNS};
}

ClipMask *weft_mask_make(const Op *op, const ClipMask *outer, const Kernels *kernels, Arena *arena,
                         uint8_t *scratch) {
    const Box bounds = weft_op_box(op);
    const Box grid = weft_cells_under(bounds);
    const size_t columns = (size_t)weft_box_width(grid);
    const size_t rows = (size_t)weft_box_height(grid);
    ClipMask *mask = weft_arena_take(arena, sizeof *mask);
    Cell *cells = weft_arena_take(arena, columns * rows * sizeof *cells);
    Span *insides = weft_arena_take(arena, rows * sizeof *insides);
    if (!mask || !cells || !insides) return NULL;
    *mask = (ClipMask){bounds, grid, cells, insides, 0};

    CellRow row = {bounds, grid, (void *)scratch, (void *)(scratch + columns * CELL_PIXELS)};
    const Target target = {.kernels = kernels, .scratch = scratch + row_bytes(bounds)};
    for (int number = grid.top; number < grid.bottom; number++, cells += columns) {
        weft_op_cover(&target, op, weft_cell_strip(bounds, number), take_spans, &row);
        if (!keep_row(&row, number, outer, arena, cells)) return NULL;
        *insides++ = longest_inside(cells, grid);
    }
    return mask;
}
