#include "src/render/damage.h"

#include "src/base/hash.h"

enum {
    SQUARE_BITS = 5,
    SQUARE_SIDE = 1 << SQUARE_BITS,
    ANY_MARK = MARK_REDRAW | MARK_CHANGED,
    FEW_CHANGES = 4, /* at most one command in this many */
};

/* What a frame's commands do to a square. */
typedef enum Use {
    USE_TOUCHED = 1,
    USE_OVERWRITTEN = 2,
} Use;

static size_t square_count(const Damage *damage) {
    return (size_t)damage->columns * (size_t)damage->rows;
}

/* The squares under a box that is not empty. */
static Box squares_under(Box box) {
    return (Box){box.left >> SQUARE_BITS, box.top >> SQUARE_BITS,
                 ((box.right - 1) >> SQUARE_BITS) + 1, ((box.bottom - 1) >> SQUARE_BITS) + 1};
}

static Box pixels_of(const Damage *damage, Box squares) {
    return weft_box_intersect(damage->whole,
                              (Box){squares.left * SQUARE_SIDE, squares.top * SQUARE_SIDE,
                                    squares.right * SQUARE_SIDE, squares.bottom * SQUARE_SIDE});
}

static ptrdiff_t square_at(const Damage *damage, int column, int row) {
    return (ptrdiff_t)row * damage->columns + column;
}

WeftStatus weft_damage_begin(Damage *damage, int width, int height) {
    if (width != damage->whole.right || height != damage->whole.bottom) {
        const Box squares = squares_under((Box){0, 0, width, height});
        const size_t count = (size_t)squares.right * (size_t)squares.bottom;
        void *block = weft_allocate(count, 2 * sizeof(uint64_t) + sizeof(WeftRect) + 2);
        if (!block) return WEFT_ERROR_MEMORY;
        weft_free(damage->block);
        damage->whole = (Box){0, 0, width, height};
        damage->columns = squares.right;
        damage->rows = squares.bottom;
        damage->block = damage->shown.hashes = block;
        damage->shown.count = 0;
        damage->drawn.hashes = damage->shown.hashes + count;
        damage->rects = (void *)(damage->drawn.hashes + count);
        damage->marks = memset(damage->rects + count, MARK_REDRAW, count);
        damage->uses = damage->marks + count;
    }
    damage->drawn.count = 0;
    damage->drawn.hashed = damage->scrolled = false;
    damage->pass = 0;
    return WEFT_OK;
}

void weft_damage_mark(Damage *damage, Box box, Mark mark) {
    box = weft_box_intersect(box, damage->whole);
    if (weft_box_is_empty(box)) return;
    const Box squares = squares_under(box);
    for (int row = squares.top; row < squares.bottom; row++) {
        for (int column = squares.left; column < squares.right; column++) {
            damage->marks[square_at(damage, column, row)] |= (uint8_t)mark;
        }
    }
}

static int count_marked(const Damage *damage, Box box, unsigned marks) {
    const Box squares = squares_under(box);
    int count = 0;
    for (int row = squares.top; row < squares.bottom; row++) {
        for (int column = squares.left; column < squares.right; column++) {
            count += (damage->marks[square_at(damage, column, row)] & marks) != 0;
        }
    }
    return count;
}

bool weft_damage_is_marked(const Damage *damage, Box box, unsigned marks) {
    return count_marked(damage, box, marks) > 0;
}

bool weft_damage_is_total(const Damage *damage) {
    return count_marked(damage, damage->whole, MARK_REDRAW) == damage->columns * damage->rows;
}

/* `left` is on the target, and `right` counts from the square's edge. */
ALWAYS_INLINE void add_part(uint64_t *square, uint64_t hash, int left, int right) {
    const uint32_t columns = (uint32_t)((left & (SQUARE_SIDE - 1)) << 8 | right);
    *square = ((*square << 29 | *square >> 35) ^ (hash + columns)) * 0x9e3779b97f4a7c15U;
}

/* Adds a trace, moved by `shift`, to the hashes of the squares that `box` touches. Each square
 * takes only its own part of the box, so a clip that changes elsewhere does not damage it. */
ALWAYS_INLINE void add_trace(uint64_t *hashes, int columns, const Trace *trace, Box box,
                             WeftPoint shift) {
    const uint64_t hash = trace->uniform
                              ? trace->hash
                              : weft_hash_pair(trace->hash, trace->x + shift.x, trace->y + shift.y);
    for (int top = box.top & -SQUARE_SIDE; top < box.bottom; top += SQUARE_SIDE) {
        uint64_t *row = hashes + (ptrdiff_t)(top >> SQUARE_BITS) * columns;
        const int rows = weft_max(box.top - top, 0) << 8 | weft_min(box.bottom - top, SQUARE_SIDE);
        const uint64_t of_row = hash + ((uint32_t)rows << 16);
        int left = box.left;
        for (int end = (left | (SQUARE_SIDE - 1)) + 1; end < box.right; end += SQUARE_SIDE) {
            add_part(&row[left >> SQUARE_BITS], of_row, left, SQUARE_SIDE);
            left = end;
        }
        add_part(&row[left >> SQUARE_BITS], of_row, left, box.right - (left & -SQUARE_SIDE));
    }
}

/* The squares that moved pixels fill get the hashes of the last frame, moved likewise. */
static void scroll(Damage *damage, Box box, WeftPoint shift) {
    const Box filled = weft_box_intersect(box, weft_box_move(box, shift.x, shift.y));
    const bool known = !weft_damage_is_marked(damage, box, ANY_MARK);
    const Box squares = squares_under(box);
    Box kept = {FAR_AWAY, FAR_AWAY, 0, 0};
    for (int row = squares.top; row < squares.bottom; row++) {
        for (int column = squares.left; column < squares.right; column++) {
            const Box square = pixels_of(damage, (Box){column, row, column + 1, row + 1});
            const bool keeps = known && weft_box_covers(filled, square);
            if (keeps) kept = weft_box_unite(kept, square);
            damage->marks[square_at(damage, column, row)] |= keeps ? MARK_CHANGED : MARK_REDRAW;
            damage->shown.hashes[square_at(damage, column, row)] = 0;
        }
    }
    for (size_t i = 0; i < damage->shown.count; i++) {
        const Trace *trace = &damage->shown.traces[i];
        const Box moved =
            weft_box_intersect(kept, weft_box_move(weft_large_box(trace->box), shift.x, shift.y));
        if (weft_box_is_empty(moved)) continue;
        add_trace(damage->shown.hashes, damage->columns, trace, moved, shift);
    }
}

/* A barrier is run whole or not at all, and needs all that it reads to be drawn afresh. */
static bool spread_over_barriers(Damage *damage, const DrawList *list) {
    bool spread = false;
    for (size_t i = 0; i < list->count; i++) {
        const Op *op = &list->commands[i].op;
        const Barrier *barrier = weft_command_barrier(&list->commands[i]);
        if (!barrier || weft_barrier_is_leading_scroll(barrier)) continue;
        const Box squares = squares_under(weft_op_box(op));
        const int marked = count_marked(damage, weft_op_box(op), MARK_REDRAW);
        if (marked == 0 || marked == weft_box_width(squares) * weft_box_height(squares)) continue;
        weft_damage_mark(damage, weft_op_box(op), MARK_REDRAW);
        spread = true;
    }
    return spread;
}

static void hash_trace(const Damage *damage, uint64_t *hashes, Trace trace, uint64_t salt) {
    trace.hash += salt;
    add_trace(hashes, damage->columns, &trace, weft_large_box(trace.box), (WeftPoint){0});
}

static void wipe(const Damage *damage, Picture *picture) {
    memset(picture->hashes, 0, square_count(damage) * sizeof *picture->hashes);
    picture->hashed = false;
}

static void hash_all(const Damage *damage, Picture *picture) {
    if (picture->hashed) return;
    wipe(damage, picture);
    for (size_t i = 0; i < picture->count; i++) {
        hash_trace(damage, picture->hashes, picture->traces[i], 0);
    }
    picture->hashed = true;
}

static bool same_trace(const Trace *a, const Trace *b) {
    return a->hash == b->hash && a->x == b->x && a->y == b->y &&
           memcmp(&a->box, &b->box, sizeof a->box) == 0;
}

/* Most frames have the last one's commands, a few of them changed. Then only those are hashed, with
 * their places in the order. Returns false if this frame is not of that kind. */
static bool hash_differences(Damage *damage) {
    Picture *shown = &damage->shown;
    Picture *drawn = &damage->drawn;
    if (damage->scrolled || shown->count != drawn->count) return false;
    const size_t most = drawn->count / FEW_CHANGES;
    size_t changes = 0;
    for (size_t i = 0; i < drawn->count && changes <= most; i++) {
        changes += !same_trace(&shown->traces[i], &drawn->traces[i]);
    }
    if (changes > most) return false;
    wipe(damage, shown);
    wipe(damage, drawn);
    for (size_t i = 0; changes > 0; i++) {
        if (same_trace(&shown->traces[i], &drawn->traces[i])) continue;
        hash_trace(damage, shown->hashes, shown->traces[i], weft_hash(0, i));
        hash_trace(damage, drawn->hashes, drawn->traces[i], weft_hash(0, i));
        changes--;
    }
    return true;
}

static WeftStatus take_traces(Damage *damage, const DrawList *list) {
    Picture *drawn = &damage->drawn;
    Trace *next = weft_reserve(drawn->traces, &drawn->capacity,
                               drawn->count + list->count + list->patch_count, sizeof *next);
    if (!next) return WEFT_ERROR_MEMORY;
    drawn->traces = next;
    next += drawn->count;
    for (size_t i = 0; i < list->count; i++) {
        const Op *op = &list->commands[i].op;
        const Barrier *barrier = weft_command_barrier(&list->commands[i]);
        if (weft_barrier_is_leading_scroll(barrier)) {
            hash_all(damage, &damage->shown);
            scroll(damage, weft_op_box(op), barrier->as.scroll.shift);
            damage->scrolled = true;
            continue;
        }
        SmallBox box = op->box;
        box.right = (int16_t)weft_max(box.right - op->padding, box.left);
        if (box.right == box.left) continue;
        *next++ = (Trace){box, op->x, op->y, list->commands[i].hash ^ damage->pass << 32,
                          weft_op_is_uniform(op)};
        if (barrier) damage->pass += damage->rounds;
    }
    for (size_t i = 0; i < list->patch_count; i++) {
        *next++ = (Trace){list->patches[i].box, .hash = list->patches[i].hash, .uniform = true};
    }
    damage->pass += damage->rounds;
    drawn->count = (size_t)(next - drawn->traces);
    return WEFT_OK;
}

static void note_squares(const Damage *damage, Box squares, Use use) {
    for (int row = squares.top; row < squares.bottom; row++) {
        uint8_t *at = damage->uses + square_at(damage, 0, row);
        for (int column = squares.left; column < squares.right; column++) {
            at[column] |= (uint8_t)use;
        }
    }
}

/* The squares that lie wholly in a box, as far as they are in the clip. */
static Box squares_within(Box box, Box clip) {
    const int inward = SQUARE_SIDE - 1;
    return (Box){(box.left + (box.left > clip.left ? inward : 0)) >> SQUARE_BITS,
                 (box.top + (box.top > clip.top ? inward : 0)) >> SQUARE_BITS,
                 (box.right + (box.right < clip.right ? 0 : inward)) >> SQUARE_BITS,
                 (box.bottom + (box.bottom < clip.bottom ? 0 : inward)) >> SQUARE_BITS};
}

/* Finds how a list uses each square. After a barrier it is too late to overwrite one, since the
 * barrier may have read the last frame's pixels there. */
static void find_uses(const Damage *damage, const DrawList *list, Box clip) {
    memset(damage->uses, 0, square_count(damage));
    bool past_barrier = false;
    for (size_t i = 0; i < list->count; i++) {
        const Command *at = &list->commands[i];
        const Barrier *barrier = weft_command_barrier(at);
        if (weft_barrier_is_leading_scroll(barrier)) continue;
        past_barrier = past_barrier || barrier;
        note_squares(damage, squares_under(weft_op_box(&at->op)), USE_TOUCHED);
        const Box opaque = past_barrier ? (Box){0} : weft_op_opaque_box(&at->op);
        if (weft_box_is_empty(opaque)) continue;
        note_squares(damage, squares_within(opaque, clip), USE_OVERWRITTEN);
        if (weft_box_covers(opaque, clip)) return;
    }
}

/* Whether a square must be drawn, given whether its commands `differ` from the last frame's. */
static bool needs_drawing(const Damage *damage, size_t square, bool differ) {
    if (!damage->partial || damage->uses[square] & USE_OVERWRITTEN) return differ;
    return damage->uses[square] & USE_TOUCHED;
}

WeftStatus weft_damage_compare(Damage *damage, const DrawList *list, Box clip, bool last) {
    if (take_traces(damage, list) != WEFT_OK) return WEFT_ERROR_MEMORY;
    if (!last) {
        weft_damage_mark(damage, damage->whole, MARK_REDRAW);
        return WEFT_OK;
    }
    if (!hash_differences(damage)) {
        hash_all(damage, &damage->shown);
        hash_all(damage, &damage->drawn);
    }
    if (damage->partial) find_uses(damage, list, clip);
    const uint64_t *shown = damage->shown.hashes;
    const uint64_t *drawn = damage->drawn.hashes;
    uint8_t *marks = damage->marks;
    for (size_t square = square_count(damage); square-- > 0;) {
        marks[square] |=
            needs_drawing(damage, square, drawn[square] != shown[square]) ? MARK_REDRAW : 0;
    }
    bool spreading = list->barriers > 0;
    while (spreading) spreading = spread_over_barriers(damage, list);
    return WEFT_OK;
}

/* The next run of squares with one of the marks in a row of them, from `*column` on; or false. */
static bool next_run(const Damage *damage, int row, int *column, unsigned marks, Box *run) {
    const uint8_t *squares = damage->marks + square_at(damage, 0, row);
    while (*column < damage->columns && !(squares[*column] & marks)) ++*column;
    const int first = *column;
    while (*column < damage->columns && squares[*column] & marks) ++*column;
    *run = pixels_of(damage, (Box){first, row, *column, row + 1});
    return *column > first;
}

size_t weft_damage_most_parts(const Damage *damage, Box box) {
    return (size_t)weft_box_height(squares_under(box)) * (size_t)((damage->columns + 1) / 2);
}

int weft_damage_list_parts(const Damage *damage, Box box, Box *parts) {
    const Box squares = squares_under(box);
    int count = 0;
    for (int row = squares.top; row < squares.bottom; row++) {
        Box run;
        for (int column = 0; next_run(damage, row, &column, MARK_REDRAW, &run);) {
            run = weft_box_intersect(run, box);
            if (!weft_box_is_empty(run)) parts[count++] = run;
        }
    }
    return count;
}

/* Adds a run to the list, or to the bottom of a rectangle in it from `first` on. Returns where. */
static int add_rect(WeftRect *rects, int first, int count, WeftRect run) {
    for (int i = first; i < count; i++) {
        const bool above = rects[i].y + rects[i].height == run.y;
        if (!above || rects[i].x != run.x || rects[i].width != run.width) continue;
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
        for (int column = 0; next_run(damage, row, &column, ANY_MARK, &run);) {
            const WeftRect rect = weft_box_to_rect(weft_box_intersect(run, clip));
            if (rect.width == 0) continue;
            const int place = add_rect(damage->rects, first, count, rect);
            first_touched = weft_min(first_touched, place);
            count += place == count;
        }
        first = first_touched;
    }
    memset(damage->marks, 0, square_count(damage));
    const Picture spare = damage->shown;
    damage->shown = damage->drawn;
    damage->drawn = spare;
    return count;
}

void weft_damage_free(Damage *damage) {
    weft_free(damage->block);
    weft_free(damage->shown.traces);
    weft_free(damage->drawn.traces);
}
