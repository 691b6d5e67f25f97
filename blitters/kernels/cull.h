/* The kernel that drops what later ops hide. It walks a band's ops from front to back, with a bit
 * for each pixel that is covered so far: a word for each column, with the top row lowest. */
#ifndef WEFT_BLITTERS_KERNELS_CULL_H
#define WEFT_BLITTERS_KERNELS_CULL_H

#include "blitters/kernels/blender.h"
#include "blitters/op.h"

/* Where the rows of an op in the clip are in the words of its silhouette. */
typedef struct BitWindow {
    ptrdiff_t upper, lower; /* the two rows of words that hold them */
    int skipped;            /* bits of the upper ones */
    int top;                /* the bit of the clip that the first lands on */
} BitWindow;

ALWAYS_INLINE Vec window_bits(const uint32_t *words, const BitWindow *window, int x) {
    const Vec upper = vec_shift_right(vec_load(words + window->upper + x), window->skipped);
    const Vec lower = vec_shift_left(vec_shift_left(vec_load(words + window->lower + x), 1),
                                     31 - window->skipped);
    return vec_shift_left(vec_or(upper, lower), window->top);
}

ALWAYS_INLINE Vec without(Vec bits, Vec taken) {
    return vec_xor(bits, vec_and(bits, taken));
}

/* `rows` in the first `count` lanes, which may be more than all. */
ALWAYS_INLINE Vec in_first_lanes(uint32_t rows, int count) {
    return masked(vec_shift_signed(vec_subtract(lane_numbers(), vec_splat((uint32_t)count)), 31),
                  rows);
}

/* These two return, in any lanes, the rows in which the op shows. They cover what it hides. */
ALWAYS_INLINE Vec cull_silhouette(const Op *op, const Silhouette *silhouette, Box box, int top,
                                  uint32_t rows, uint32_t *hidden) {
    const Box part = weft_box_move(box, -op->x, -op->y);
    const BitWindow window = {
        (ptrdiff_t)(part.top / SILHOUETTE_ROWS) * silhouette->width + part.left,
        (ptrdiff_t)((part.bottom - 1) / SILHOUETTE_ROWS) * silhouette->width + part.left,
        part.top % SILHOUETTE_ROWS, top};
    const int width = weft_min(part.right, silhouette->width) - part.left;
    Vec shown = vec_splat(0);
    for (int x = 0; x < width; x += LANES) {
        const Vec inside = in_first_lanes(rows, width - x);
        const Vec before = vec_load_once(hidden + x);
        const Vec open = without(inside, before);
        shown = vec_or(shown, vec_and(open, window_bits(silhouette->visible, &window, x)));
        vec_store(hidden + x,
                  vec_or(before, vec_and(inside, window_bits(silhouette->opaque, &window, x))));
    }
    return shown;
}

ALWAYS_INLINE Vec cull_box(const Op *op, Box box, uint32_t rows, uint32_t *hidden) {
    const int width = weft_box_width(box);
    const bool hides = weft_op_overwrites(op, box);
    Vec shown = vec_splat(0);
    for (int x = 0; x < width; x += LANES) {
        const Vec inside = in_first_lanes(rows, width - x);
        shown = vec_or(shown, without(inside, vec_load(hidden + x)));
        if (hides) vec_store(hidden + x, vec_or(inside, vec_load(hidden + x)));
    }
    return shown;
}

ALWAYS_INLINE uint32_t in_any_lane(Vec bits) {
    uint32_t lanes[LANES];
    vec_store(lanes, bits);
    uint32_t any = 0;
    for (int i = 0; i < LANES; i++) any |= lanes[i];
    return any;
}

/* The clip is at most SILHOUETTE_ROWS high. `hidden` starts as zeros, and has a vector to spare.
 * The ops that show are copied to `kept`, last first and cut to the rows that do; returns how many.
 */
static size_t cull(const Op *const *ops, size_t count, Box clip, uint32_t *hidden, Op *kept) {
    Op *next = kept;
    for (size_t i = count; i-- > 0;) {
        weft_prefetch(ops[i < 8 ? 0 : i - 8], 0);
        const Op *op = ops[i];
        const Box box = weft_box_intersect(weft_op_box(op), clip);
        if (weft_box_is_empty(box)) continue;
        const int top = box.top - clip.top;
        const uint32_t rows = UINT32_MAX >> (SILHOUETTE_ROWS - weft_box_height(box)) << top;
        uint32_t *columns = hidden + (box.left - clip.left);
        const Silhouette *silhouette = weft_op_silhouette(op);
        const uint32_t shown =
            in_any_lane(silhouette ? cull_silhouette(op, silhouette, box, top, rows, columns)
                                   : cull_box(op, box, rows, columns));
        *next = *op;
        next->box.top = (int16_t)(clip.top + weft_lowest_bit(shown | 0x80000000U));
        next->box.bottom = (int16_t)(clip.top + weft_highest_bit(shown | 1) + 1);
        next += shown != 0;
    }
    return (size_t)(next - kept);
}

#endif
