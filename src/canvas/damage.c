#include "src/canvas/damage.h"

#include "src/base/hash.h"

enum {
    ANY_MARK = MARK_REDRAW | MARK_CHANGED
};

static size_t cell_count(const Damage *damage) {
    return (size_t)damage->columns * (size_t)damage->rows;
}

/* The cells under a box that is not empty. */
static Box cells_under(Box box) {
    return (Box){box.left >> CELL_BITS, box.top >> CELL_BITS, ((box.right - 1) >> CELL_BITS) + 1,
                 ((box.bottom - 1) >> CELL_BITS) + 1};
}

static Box pixels_of(const Damage *damage, Box cells) {
    return weft_box_intersect(damage->whole,
                              (Box){cells.left * CELL_SIDE, cells.top * CELL_SIDE,
                                    cells.right * CELL_SIDE, cells.bottom * CELL_SIDE});
}

static ptrdiff_t cell_at(const Damage *damage, int column, int row) {
    return (ptrdiff_t)row * damage->columns + column;
}

WeftStatus weft_damage_begin(Damage *damage, int width, int height) {
    if (width != damage->whole.right || height != damage->whole.bottom) {
        const Box cells = cells_under((Box){0, 0, width, height});
        const size_t count = (size_t)cells.right * (size_t)cells.bottom;
        void *block = weft_allocate(count, 2 * sizeof(uint64_t) + sizeof(WeftRect) + 1);
        if (!block) return WEFT_ERROR_MEMORY;
        weft_free(damage->block);
        damage->whole = (Box){0, 0, width, height};
        damage->columns = cells.right;
        damage->rows = cells.bottom;
        damage->block = damage->shown = block;
        damage->drawn = damage->shown + count;
        damage->rects = (void *)(damage->drawn + count);
        damage->marks = memset(damage->rects + count, MARK_REDRAW, count);
    }
    memset(damage->drawn, 0, cell_count(damage) * sizeof *damage->drawn);
    damage->drawn_traces.count = 0;
    damage->pass = 0;
    return WEFT_OK;
}

void weft_damage_mark(Damage *damage, Box box, Mark mark) {
    box = weft_box_intersect(box, damage->whole);
    if (weft_box_is_empty(box)) return;
    const Box cells = cells_under(box);
    for (int row = cells.top; row < cells.bottom; row++) {
        for (int column = cells.left; column < cells.right; column++) {
            damage->marks[cell_at(damage, column, row)] |= (uint8_t)mark;
        }
    }
}

static int count_marked(const Damage *damage, Box box, unsigned marks) {
    const Box cells = cells_under(box);
    int count = 0;
    for (int row = cells.top; row < cells.bottom; row++) {
        for (int column = cells.left; column < cells.right; column++) {
            count += (damage->marks[cell_at(damage, column, row)] & marks) != 0;
        }
    }
    return count;
}

bool weft_damage_is_marked(const Damage *damage, Box box, unsigned marks) {
    return count_marked(damage, box, marks) > 0;
}

/* Adds a trace, moved by `shift`, to the hashes of the cells that `box` touches. Each cell takes
 * only its own part of the box, so a clip that changes elsewhere does not damage it. */
ALWAYS_INLINE void add_trace(uint64_t *hashes, int columns, const Trace *trace, Box box,
                             WeftPoint shift) {
    const uint64_t hash = trace->uniform
                              ? trace->hash
                              : weft_hash_pair(trace->hash, trace->x + shift.x, trace->y + shift.y);
    for (int top = box.top & -CELL_SIDE; top < box.bottom; top += CELL_SIDE) {
        uint64_t *row = hashes + (ptrdiff_t)(top >> CELL_BITS) * columns;
        const int rows = weft_max(box.top - top, 0) << 8 | weft_min(box.bottom - top, CELL_SIDE);
        for (int left = box.left & -CELL_SIDE; left < box.right; left += CELL_SIDE) {
            const int part = rows << 16 | weft_max(box.left - left, 0) << 8 |
                             weft_min(box.right - left, CELL_SIDE);
            uint64_t *cell = &row[left >> CELL_BITS];
            *cell = ((*cell << 29 | *cell >> 35) ^ (hash + (uint32_t)part)) * 0x9e3779b97f4a7c15U;
        }
    }
}

/* The cells that moved pixels fill get the hashes of the last frame, moved likewise. */
static void scroll(Damage *damage, Box box, WeftPoint shift) {
    const Box filled = weft_box_intersect(box, weft_box_move(box, shift.x, shift.y));
    const bool known = !weft_damage_is_marked(damage, box, ANY_MARK);
    const Box cells = cells_under(box);
    Box kept = {FAR_AWAY, FAR_AWAY, 0, 0};
    for (int row = cells.top; row < cells.bottom; row++) {
        for (int column = cells.left; column < cells.right; column++) {
            const Box cell = pixels_of(damage, (Box){column, row, column + 1, row + 1});
            const bool keeps = known && weft_box_covers(filled, cell);
            if (keeps) kept = weft_box_unite(kept, cell);
            damage->marks[cell_at(damage, column, row)] |= keeps ? MARK_CHANGED : MARK_REDRAW;
            damage->shown[cell_at(damage, column, row)] = 0;
        }
    }
    for (size_t i = 0; i < damage->shown_traces.count; i++) {
        const Trace *trace = &damage->shown_traces.items[i];
        const Box moved =
            weft_box_intersect(kept, weft_box_move(weft_large_box(trace->box), shift.x, shift.y));
        if (!weft_box_is_empty(moved))
            add_trace(damage->shown, damage->columns, trace, moved, shift);
    }
}

static const Barrier *leading_scroll(const Op *op) {
    const Barrier *barrier = op->kind == OP_BARRIER ? op->subject.barrier : NULL;
    return barrier && barrier->kind == BARRIER_SCROLL && barrier->as.scroll.leading ? barrier
                                                                                    : NULL;
}

/* A barrier is run whole or not at all, and needs all that it reads to be drawn afresh. */
static bool spread_over_barriers(Damage *damage, const Commands *commands) {
    bool spread = false;
    for (size_t i = 0; i < commands->count; i++) {
        const Op *op = &commands->items[i].op;
        if (op->kind != OP_BARRIER || leading_scroll(op)) continue;
        const Box cells = cells_under(weft_op_box(op));
        const int marked = count_marked(damage, weft_op_box(op), MARK_REDRAW);
        if (marked == 0 || marked == weft_box_width(cells) * weft_box_height(cells)) continue;
        weft_damage_mark(damage, weft_op_box(op), MARK_REDRAW);
        spread = true;
    }
    return spread;
}

WeftStatus weft_damage_compare(Damage *damage, const Commands *commands, bool last) {
    Traces *traces = &damage->drawn_traces;
    Trace *items = weft_reserve(traces->items, &traces->capacity, traces->count + commands->count,
                                sizeof *items);
    if (!items) return WEFT_ERROR_MEMORY;
    traces->items = items;
    for (size_t i = 0; i < commands->count; i++) {
        const Op *op = &commands->items[i].op;
        if (leading_scroll(op)) {
            scroll(damage, weft_op_box(op), op->subject.barrier->as.scroll.shift);
            continue;
        }
        Trace *trace = &items[traces->count++];
        *trace = (Trace){op->box, op->x, op->y, commands->items[i].hash ^ damage->pass << 32,
                         op->kind == OP_FILL && !op->paint->shade};
        add_trace(damage->drawn, damage->columns, trace, weft_op_box(op), (WeftPoint){0});
        damage->pass += damage->rounds && op->kind == OP_BARRIER;
    }
    damage->pass += damage->rounds;
    for (size_t cell = 0; cell < cell_count(damage); cell++) {
        if (!last || damage->drawn[cell] != damage->shown[cell]) damage->marks[cell] |= MARK_REDRAW;
    }
    bool spreading = commands->barriers > 0;
    while (spreading) spreading = spread_over_barriers(damage, commands);
    return WEFT_OK;
}

bool weft_damage_next_run(const Damage *damage, int row, int *column, unsigned marks, Box *run) {
    const uint8_t *cells = damage->marks + cell_at(damage, 0, row);
    while (*column < damage->columns && !(cells[*column] & marks)) ++*column;
    const int first = *column;
    while (*column < damage->columns && cells[*column] & marks) ++*column;
    *run = pixels_of(damage, (Box){first, row, *column, row + 1});
    return *column > first;
}

/* Adds a run to the list, or to the bottom of a rectangle in it from `first` on. Returns where. */
static int add_rect(WeftRect *rects, int first, int count, WeftRect run) {
    for (int i = first; i < count; i++) {
        if (rects[i].x != run.x || rects[i].width != run.width ||
            rects[i].y + rects[i].height != run.y)
            continue;
        rects[i].height += run.height;
        return i;
    }
    rects[count] = run;
    return count;
}

int weft_damage_end(Damage *damage, Box clip) {
    int count = 0;
    for (int row = 0, first = 0; row < damage->rows; row++) {
        int first_touched = count;
        Box run;
        for (int column = 0; weft_damage_next_run(damage, row, &column, ANY_MARK, &run);) {
            const WeftRect rect = weft_box_to_rect(weft_box_intersect(run, clip));
            if (rect.width == 0) continue;
            const int place = add_rect(damage->rects, first, count, rect);
            first_touched = weft_min(first_touched, place);
            count += place == count;
        }
        first = first_touched;
    }
    memset(damage->marks, 0, cell_count(damage));
    uint64_t *hashes = damage->shown;
    damage->shown = damage->drawn;
    damage->drawn = hashes;
    const Traces traces = damage->shown_traces;
    damage->shown_traces = damage->drawn_traces;
    damage->drawn_traces = traces;
    return count;
}

void weft_damage_free(Damage *damage) {
    weft_free(damage->block);
    weft_free(damage->shown_traces.items);
    weft_free(damage->drawn_traces.items);
}
