/* The kernel for a band's whole list of ops. A frame of small sprites spends as much on getting to
 * each as on its pixels, so a group of ops is first turned into strokes. There the cache misses of
 * many ops overlap, and then little stands between the end of one loop and the start of the next.
 */
#ifndef WEFT_BLITTERS_KERNEL_BATCH_H
#define WEFT_BLITTERS_KERNEL_BATCH_H

#include "blitters/kernel_strokes.h"

enum {
    GROUP = BATCH_LOOKAHEAD,
    SUBJECT_BYTES = 192, /* as much of a warp or a shape as is worth prefetching */

    /* In the cache, the rows and places of runs lie about this far past their Runs. */
    INDEX_START = 256,
    INDEX_END = 640
};

/* Among thousands of different sprites, planning would otherwise wait for memory twice an op. */
ALWAYS_INLINE void prefetch_subject(const Op *op) {
    if (op->kind == OP_RUNS) {
        weft_prefetch(op->subject.runs, 0);
        for (size_t at = INDEX_START; at < INDEX_END; at += 128) {
            weft_prefetch(op->subject.runs, at);
        }
    } else if (op->kind != OP_IMAGE) {
        for (size_t at = 0; at < SUBJECT_BYTES; at += 64) weft_prefetch(op->subject.warp, at);
    }
}

/* In these two, `part` is in the subject's pixels, and lands `offset` bytes into the target. */
ALWAYS_INLINE StrokeKind plan_runs(const Op *op, Box part, ptrdiff_t offset, ptrdiff_t pitch,
                                   Stroke *stroke) {
    const Runs *runs = op->subject.runs;
    const RunSlice slice = slice_of(runs, part, offset, pitch);
    stroke->slice = slice;
    weft_prefetch(runs->places + slice.first.copy, 0);
    weft_prefetch(runs->places + slice.first.blend, 0);
    stroke[-1].slice.next_copies = runs->pixels + (size_t)slice.first.copy * LANES;
    stroke[-1].slice.next_blends = runs->pixels + (size_t)slice.first.blend * LANES;
    if (weft_op_is_plain(op)) return is_cut(&slice) ? STROKE_CUT_RUNS : STROKE_RUNS;
    return is_cut(&slice) ? STROKE_OTHER : STROKE_STYLED_RUNS;
}

ALWAYS_INLINE StrokeKind plan_image(const Op *op, Box part, ptrdiff_t offset, Stroke *stroke) {
    const Image *image = op->subject.image;
    const int width = weft_box_width(part);
    stroke->patch = (Patch){weft_image_at(image, part.left, part.top), offset, image->pitch, width,
                            weft_box_height(part)};
    if (image->alpha_bits) return STROKE_OTHER;
    if (!weft_op_is_plain(op)) return width <= LANES ? STROKE_STYLED_SPECK : STROKE_OTHER;
    if (image->opaque && width >= NARROWEST_TILE && width <= WIDEST_TILE) return STROKE_TILE;
    return width <= LANES ? STROKE_SPECK : STROKE_OTHER;
}

/* Works out the stroke of the part of an op that lies in `box`. */
ALWAYS_INLINE StrokeKind plan_stroke(const Painter *painter, const Op *op, Box box,
                                     Stroke *stroke) {
    const ptrdiff_t offset =
        (box.top - painter->top) * painter->pitch + (ptrdiff_t)(box.left - painter->left) * 4;
    const Box part = weft_box_move(box, -op->x, -op->y);
    stroke->op = op;
    if (op->kind == OP_RUNS) return plan_runs(op, part, offset, painter->pitch, stroke);
    if (op->kind == OP_IMAGE) return plan_image(op, part, offset, stroke);
    return op->kind == OP_SPANS && weft_op_is_plain(op) ? STROKE_SPANS : STROKE_OTHER;
}

NEVER_INLINE size_t plan_strokes(const Painter *shared, const Op *const *ops, size_t count,
                                 Box tile, Stroke *strokes) {
    const Painter painter = *shared;
    Stroke *next = strokes;
    for (size_t i = 0; i < count; i++) prefetch_subject(ops[i]);
    for (size_t i = 0; i < count; i++) {
        weft_prefetch(ops[i + BATCH_LOOKAHEAD], 0);
        const Box box = weft_box_intersect(weft_op_box(ops[i]), tile);
        if (weft_box_is_empty(box)) continue;
        next->kind = plan_stroke(&painter, ops[i], box, next);
        next++;
    }
    return (size_t)(next - strokes);
}

static void draw_batch(const Painter *painter, const Op *const *ops, size_t count, Box tile) {
    Stroke padded[GROUP + 2]; /* one before, to be told of the first, and one after, to stop at */
    Stroke *strokes = padded + 1;
    for (size_t first = 0; first < count; first += GROUP) {
        const size_t left = count - first;
        Stroke *end = strokes + plan_strokes(painter, ops + first, left < GROUP ? left : GROUP,
                                             tile, strokes);
        end->kind = STROKE_OTHER;
        for (const Stroke *stroke = strokes; stroke < end;) {
            stroke = draw_strokes(painter, stroke, tile);
        }
    }
}

#endif
