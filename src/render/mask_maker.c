#include "src/render/mask_maker.h"

#include "blitters/coverage.h"

/* What the spans of a row of cells have done to one cell. Most cells lie inside long spans, or
 * outside all, and those get no bytes written. */
typedef struct CellNotes {
    /* Bit y: from this cell on, row y starts or stops being 255 though its bytes are not written.
     */
    uint32_t toggled_rows;
    bool written;
} CellNotes;

/* One row of cells, in the scratch. */
typedef struct CellRow {
    Box bounds, grid; /* the mask's */
    uint8_t (*bytes)[CELL_PIXELS];
    CellNotes *notes; /* and one past the last cell */
} CellRow;

static size_t row_bytes(Box bounds) {
    const size_t columns = (size_t)weft_box_width(weft_cells_under(bounds));
    return weft_align_size(columns * CELL_PIXELS + (columns + 1) * sizeof(CellNotes), LINE_BYTES);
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
        for (int x = span->x, end = 0; x < right; x = end) {
            end = right & -CELL_COLUMNS;
            if (span->whole && x % CELL_COLUMNS == 0 && x < end) {
                const uint32_t bit = 1U << span->y % CELL_ROWS;
                row->notes[x / CELL_COLUMNS - row->grid.left].toggled_rows ^= bit;
                row->notes[end / CELL_COLUMNS - row->grid.left].toggled_rows ^= bit;
            } else {
                end = weft_min((x | (CELL_COLUMNS - 1)) + 1, right);
                write_part(row, list, span, x, end);
            }
        }
    }
}

/* A row of a cell. */
typedef union Line {
    uint8_t bytes[CELL_COLUMNS];
    uint64_t words[2];
} Line;

/* The edge of a cell's bytes, within the `part` that counts. Also says whether any is not 0. */
static Box find_edge(const uint8_t *bytes, Box part, bool *shows) {
    Line counted = {{0}};
    memset(counted.bytes + part.left % CELL_COLUMNS, 255, (size_t)weft_box_width(part));
    Line lacking = {{0}};
    uint64_t any = 0;
    Box edge = {part.right, part.bottom, part.left, part.top};
    for (int y = part.top; y < part.bottom; y++) {
        Line line;
        memcpy(&line, bytes + weft_place_in_cell(0, y), sizeof line);
        const uint64_t first = ~line.words[0] & counted.words[0];
        const uint64_t second = ~line.words[1] & counted.words[1];
        any |= (line.words[0] & counted.words[0]) | (line.words[1] & counted.words[1]);
        if ((first | second) == 0) continue;
        lacking.words[0] |= first;
        lacking.words[1] |= second;
        edge.top = weft_min(edge.top, y);
        edge.bottom = y + 1;
    }
    for (int x = part.left; x < part.right; x++) {
        if (lacking.bytes[x % CELL_COLUMNS] == 0) continue;
        edge.left = weft_min(edge.left, x);
        edge.right = x + 1;
    }
    *shows = any != 0;
    return edge;
}

/* The product of a cell's bytes and the outer cell, or NULL if memory runs out. */
static const Cell *keep_cell(const uint8_t *bytes, Box part, const Cell *outer, Arena *arena) {
    bool shows = false;
    const Box edge = find_edge(bytes, part, &shows);
    if (weft_box_is_empty(edge)) return outer;
    if (!shows || outer == &weft_empty_cell) return &weft_empty_cell;
    Cell *cell = weft_arena_take(arena, sizeof *cell);
    if (!cell) return NULL;
    cell->edge = edge;
    memcpy(cell->coverage, bytes, CELL_PIXELS);
    memset(cell->coverage + CELL_PIXELS, 0, WIDEST_LANES);
    if (outer == &weft_whole_cell) return cell;
    cell->edge = weft_box_unite(edge, outer->edge);
    for (int i = 0; i < CELL_PIXELS; i++) {
        cell->coverage[i] = (uint8_t)weft_mul(bytes[i], outer->coverage[i]);
    }
    return cell;
}

/* Takes a row of cells out of the scratch, and leaves zeros there even if it fails. */
static bool keep_row(const CellRow *row, int number, const ClipMask *outer, Arena *arena,
                     const Cell **cells) {
    const Box strip = weft_cell_strip(row->bounds, number);
    const uint32_t all_rows = UINT32_MAX >> (CELL_ROWS - weft_box_height(strip))
                                                << strip.top % CELL_ROWS;
    const int count = weft_box_width(row->grid);
    uint32_t whole_rows = 0;
    bool kept = true;
    for (int i = 0; i < count; i++) {
        const int column = row->grid.left + i;
        whole_rows ^= row->notes[i].toggled_rows;
        cells[i] = outer ? weft_mask_cell(outer, column, number) : &weft_whole_cell;
        if (whole_rows == all_rows) continue;
        if (whole_rows == 0 && !row->notes[i].written) {
            cells[i] = &weft_empty_cell;
            continue;
        }
        for (uint32_t left = whole_rows; left != 0; left &= left - 1) {
            memset(row->bytes[i] + weft_place_in_cell(0, weft_lowest_bit(left)), 255, CELL_COLUMNS);
        }
        cells[i] = keep_cell(row->bytes[i], weft_cell_part(strip, column, number), cells[i], arena);
        kept = kept && cells[i];
        memset(row->bytes[i], 0, CELL_PIXELS);
    }
    memset(row->notes, 0, (size_t)(count + 1) * sizeof *row->notes);
    return kept;
}

static Span longest_inside(const Cell *const *cells, Box grid) {
    Span longest = {0, 0};
    for (int column = grid.left, start = column; column < grid.right; column++) {
        if (cells[column - grid.left] != &weft_whole_cell) {
            start = column + 1;
        } else if (column + 1 - start > longest.right - longest.left) {
            longest = (Span){start, column + 1};
        }
    }
    return (Span){longest.left * CELL_COLUMNS, longest.right * CELL_COLUMNS};
}

ClipMask *weft_mask_make(const Op *op, const ClipMask *outer, const Kernels *kernels, Arena *arena,
                         void *scratch) {
    const Box bounds = weft_op_box(op);
    const Box grid = weft_cells_under(bounds);
    const size_t columns = (size_t)weft_box_width(grid);
    const size_t rows = (size_t)weft_box_height(grid);
    ClipMask *mask = weft_arena_take(arena, sizeof *mask);
    const Cell **cells = weft_arena_take(arena, columns * rows * sizeof(Cell *));
    Span *insides = weft_arena_take(arena, rows * sizeof *insides);
    if (!mask || !cells || !insides) return NULL;
    *mask = (ClipMask){bounds, grid, cells, insides, 0};

    CellRow row = {bounds, grid, scratch, (void *)((uint8_t *)scratch + columns * CELL_PIXELS)};
    const Target target = {.kernels = kernels, .scratch = (uint8_t *)scratch + row_bytes(bounds)};
    for (int number = grid.top; number < grid.bottom; number++, cells += columns) {
        weft_op_cover(&target, op, weft_cell_strip(bounds, number), take_spans, &row);
        if (!keep_row(&row, number, outer, arena, cells)) return NULL;
        *insides++ = longest_inside(cells, grid);
    }
    return mask;
}
