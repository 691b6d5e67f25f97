#include "src/render/occlusion.h"

enum {
    SQUARE_BITS = 4,
    SQUARE_SIDE = 1 << SQUARE_BITS,
    MAX_SQUARES = 4096,                         /* more than any band has */
    LEAST_AREA = 2 * SQUARE_SIDE * SQUARE_SIDE, /* of a part that is worth cutting */
};

/* The squares of the target that a clip meets. */
typedef struct Occlusion {
    Box clip, squares;
    /* For each, the number of the last op that overwrites it. A smaller number is harmless. */
    uint16_t last[MAX_SQUARES];
} Occlusion;

static Box squares_under(Box box) {
    return (Box){box.left >> SQUARE_BITS, box.top >> SQUARE_BITS,
                 (box.right + SQUARE_SIDE - 1) >> SQUARE_BITS,
                 (box.bottom + SQUARE_SIDE - 1) >> SQUARE_BITS};
}

/* Of a square, only the part in the clip need be in the box. */
static Box squares_within(const Occlusion *occlusion, Box box) {
    const Box clip = occlusion->clip;
    const Box all = occlusion->squares;
    return (Box){box.left <= clip.left ? all.left : (box.left + SQUARE_SIDE - 1) >> SQUARE_BITS,
                 box.top <= clip.top ? all.top : (box.top + SQUARE_SIDE - 1) >> SQUARE_BITS,
                 box.right >= clip.right ? all.right : box.right >> SQUARE_BITS,
                 box.bottom >= clip.bottom ? all.bottom : box.bottom >> SQUARE_BITS};
}

static int square_at(const Occlusion *occlusion, int column, int row) {
    const Box all = occlusion->squares;
    return (row - all.top) * weft_box_width(all) + column - all.left;
}

static void note_op(Occlusion *occlusion, const Op *op, size_t number) {
    const Box opaque = weft_op_opaque_box(op);
    if (!weft_boxes_meet(opaque, occlusion->clip)) return;
    const Box squares = squares_within(occlusion, opaque);
    for (int row = squares.top; row < squares.bottom; row++) {
        for (int column = squares.left; column < squares.right; column++) {
            occlusion->last[square_at(occlusion, column, row)] =
                number < UINT16_MAX ? (uint16_t)number : UINT16_MAX;
        }
    }
}

static bool is_hidden(const Occlusion *occlusion, size_t number, int column, int row) {
    return occlusion->last[square_at(occlusion, column, row)] > number;
}

/* Whether the same squares are hidden in a row as in the first. */
static bool is_like_first_row(const Occlusion *occlusion, size_t number, Box squares, int row) {
    bool differs = false;
    for (int column = squares.left; column < squares.right; column++) {
        differs |= is_hidden(occlusion, number, column, row) !=
                   is_hidden(occlusion, number, column, squares.top);
    }
    return !differs;
}

/* The part of an op that lies in the clip. */
typedef struct Part {
    const Op *op;
    size_t number;
    Box box;
} Part;

/* Draws each run that shows, of squares whose rows are alike. One hidden square does not end a run.
 */
static void draw_runs(const Target *target, const Occlusion *occlusion, Part part, Box squares) {
    for (int first = squares.left; first < squares.right; first++) {
        if (is_hidden(occlusion, part.number, first, squares.top)) continue;
        int end = first + 1;
        for (int next = end; next < squares.right && next <= end + 1; next++) {
            if (!is_hidden(occlusion, part.number, next, squares.top)) end = next + 1;
        }
        const Box run = {first * SQUARE_SIDE, squares.top * SQUARE_SIDE, end * SQUARE_SIDE,
                         squares.bottom * SQUARE_SIDE};
        weft_op_draw(target, part.op, weft_box_intersect(part.box, run));
        first = end;
    }
}

static void draw_part(const Target *target, const Occlusion *occlusion, Part part) {
    for (Box rest = squares_under(part.box); rest.top < rest.bottom;) {
        int end = rest.top + 1;
        while (end < rest.bottom && is_like_first_row(occlusion, part.number, rest, end)) end++;
        draw_runs(target, occlusion, part, (Box){rest.left, rest.top, rest.right, end});
        rest.top = end;
    }
}

static bool is_worth_cutting(Part part) {
    return (part.op->kind == OP_PAINTED || part.op->kind == OP_FILL) &&
           !weft_box_is_empty(part.box) &&
           weft_box_width(part.box) * weft_box_height(part.box) >= LEAST_AREA;
}

void weft_ops_draw_unoccluded(const Target *target, const Op *const *ops, size_t count, Box clip,
                              bool overwrite) {
    Occlusion occlusion;
    occlusion.clip = clip;
    occlusion.squares = squares_under(clip);
    const int squares = weft_box_width(occlusion.squares) * weft_box_height(occlusion.squares);
    size_t done = 0;
    if (squares <= MAX_SQUARES) {
        memset(occlusion.last, 0, (size_t)squares * sizeof *occlusion.last);
        for (size_t i = 1; i < count; i++) note_op(&occlusion, ops[i], i);
        for (size_t i = 0; i < count; i++) {
            const Part part = {ops[i], i, weft_box_intersect(weft_op_box(ops[i]), clip)};
            if (!is_worth_cutting(part)) continue;
            if (i > done) weft_ops_draw(target, ops + done, i - done, clip, overwrite);
            draw_part(target, &occlusion, part);
            done = i + 1;
        }
    }
    weft_ops_draw(target, ops + done, count - done, clip, overwrite);
}
