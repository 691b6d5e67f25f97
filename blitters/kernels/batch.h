/* The kernel for a band's whole list of ops. With small sprites, finding each one's data costs as
 * much as drawing it. So a group of ops is first turned into steps, which lets their cache misses
 * overlap, and then the steps' loops run back to back. */
#ifndef WEFT_BLITTERS_KERNELS_BATCH_H
#define WEFT_BLITTERS_KERNELS_BATCH_H

#include "blitters/kernels/steps.h"

enum {
    GROUP = BATCH_LOOKAHEAD,
    PREFETCH_STRIDE = 128 /* CPUs fetch cache lines in pairs */
};

/* Among thousands of different sprites, planning would otherwise wait for memory twice an op. */
ALWAYS_INLINE void prefetch_subject(const Op *op) {
    const size_t bytes = weft_op_traits(op)->subject_bytes;
    for (size_t at = 0; at < bytes; at += PREFETCH_STRIDE) weft_prefetch(op->subject.any, at);
}

/* In these two, `part` is in the subject's pixels, and lands `offset` bytes into the target. */
ALWAYS_INLINE StepKind plan_runs(const Op *op, Box part, ptrdiff_t offset, ptrdiff_t pitch,
                                 Step *step) {
    const Runs *runs = op->subject.runs;
    const RunSlice slice = slice_of(runs, part, offset, pitch);
    step->slice = slice;
    weft_prefetch(runs->places + slice.first.copy, 0);
    weft_prefetch(runs->places + slice.first.blend, 0);
    step[-1].slice.next_copies = runs->pixels + (size_t)slice.first.copy * LANES;
    step[-1].slice.next_blends = runs->pixels + (size_t)slice.first.blend * LANES;
    if (weft_op_is_plain(op)) return is_cut(&slice) ? STEP_CUT_RUNS : STEP_RUNS;
    return is_cut(&slice) ? STEP_OTHER : STEP_STYLED_RUNS;
}

ALWAYS_INLINE StepKind plan_image(const Op *op, Box part, ptrdiff_t offset, Step *step) {
    const Image *image = op->subject.image;
    const int width = weft_box_width(part);
    step->image = (ImagePart){weft_image_at(image, part.left, part.top), offset, image->pitch,
                              width, weft_box_height(part)};
    if (image->alpha_bits || image->straight) return STEP_OTHER;
    if (!weft_op_is_plain(op)) {
        const bool has_loop = width <= WIDEST_COPY && has_styled_image_loop(op->effects);
        return has_loop ? STEP_STYLED_IMAGE : STEP_OTHER;
    }
    if (image->opaque && width >= NARROWEST_COPY && width <= WIDEST_COPY) return STEP_OPAQUE_IMAGE;
    return width <= LANES ? STEP_NARROW_IMAGE : STEP_OTHER;
}

ALWAYS_INLINE StepKind plan_fill(const Op *op, Box part, ptrdiff_t offset, Step *step) {
    const int width = weft_box_width(part);
    step->image = (ImagePart){.offset = offset, .width = width, .height = weft_box_height(part)};
    const bool plain = op->effects == &weft_effects_over && op->color != 0;
    return plain && width <= WIDEST_COPY ? STEP_FILL : STEP_OTHER;
}

/* Works out the step of the part of an op that lies in `box`. */
ALWAYS_INLINE StepKind plan_step(const Target *target, const Op *op, Box box, Step *step) {
    const ptrdiff_t offset =
        (box.top - target->top) * target->pitch + (ptrdiff_t)(box.left - target->left) * 4;
    const Box part = weft_box_move(box, -op->x, -op->y);
    step->op = op;
    if (op->kind == OP_RUNS) return plan_runs(op, part, offset, target->pitch, step);
    if (op->kind == OP_IMAGE) return plan_image(op, part, offset, step);
    if (op->kind == OP_FILL && !(target->plugin && target->plugin->fill)) {
        return plan_fill(op, part, offset, step);
    }
    return op->kind == OP_LONG_RUNS && weft_op_is_plain(op) ? STEP_LONG_RUNS : STEP_OTHER;
}

NEVER_INLINE size_t plan_steps(const Target *shared, const Op *const *ops, size_t count, Box clip,
                               Step *steps) {
    const Target target = *shared;
    Step *next = steps;
    for (size_t i = 0; i < count; i++) prefetch_subject(ops[i]);
    for (size_t i = 0; i < count; i++) {
        weft_prefetch(ops[i + BATCH_LOOKAHEAD], 0);
        const Box box = weft_box_intersect(weft_op_box(ops[i]), clip);
        if (weft_box_is_empty(box)) continue;
        next->kind = plan_step(&target, ops[i], box, next);
        next++;
    }
    return (size_t)(next - steps);
}

static void draw_batch(const Target *target, const Op *const *ops, size_t count, Box clip,
                       bool overwrite) {
    /* Once every pixel has been overwritten, every top byte is 255, and blending keeps it so. */
    Target blended = *target;
    if (overwrite) blended.alpha_bits = 0;

    /* A dummy first step receives the first prefetch address, and a dummy last one ends the loops.
     */
    Step padded[GROUP + 2];
    Step *steps = padded + 1;
    for (size_t first = 0; first < count; first += GROUP) {
        const size_t left = count - first;
        Step *end =
            steps + plan_steps(target, ops + first, left < GROUP ? left : GROUP, clip, steps);
        end->kind = STEP_OTHER;
        for (const Step *step = steps; step < end;) {
            step = draw_steps(target, &blended, step, clip);
        }
    }
}

#endif
