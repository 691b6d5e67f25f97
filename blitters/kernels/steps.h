/* The loops for the commonest draws, each compiled for just its own effects. A step is the part of
 * an op that lies in the clip, worked out for one of those loops. */
#ifndef WEFT_BLITTERS_KERNELS_STEPS_H
#define WEFT_BLITTERS_KERNELS_STEPS_H

#include "blitters/kernels/rows.h"
#include "blitters/kernels/runs.h"
#include "blitters/op.h"

typedef enum StepKind {
    STEP_RUNS,
    STEP_CUT_RUNS,
    STEP_STYLED_RUNS,
    STEP_OPAQUE_IMAGE, /* a small one */
    STEP_NARROW_IMAGE, /* no wider than a vector */
    STEP_STYLED_IMAGE, /* a small one, with a tint or added */
    STEP_LONG_RUNS,
    STEP_FILL, /* a narrow one, with source-over */
    STEP_OTHER,
} StepKind;

/* A part of an image, and where it goes. */
typedef struct ImagePart {
    const uint8_t *pixels;
    ptrdiff_t offset; /* into the pixels drawn on */
    int pitch, width, height;
} ImagePart;

typedef struct Step {
    StepKind kind;
    const Op *op;
    RunSlice slice;  /* of runs */
    ImagePart image; /* of an image; a fill has no pixels or pitch */
} Step;

enum {
    NARROWEST_COPY = 8,
    WIDEST_COPY = 64
};

/* Each loop below is compiled twice: with `sets_alpha` for an XRGB target, and without it for one
 * whose top bytes come out right by blending alone. */
#define FOR_TARGET(target, loop, ...)                                                              \
    ((target)->alpha_bits                                                                          \
         ? loop(true, (TargetRows){(target)->pixels, (target)->pitch}, __VA_ARGS__)                \
         : loop(false, (TargetRows){(target)->pixels, (target)->pitch}, __VA_ARGS__))

/* A blender with no effect but those that the caller adds as constants. */
ALWAYS_INLINE Blender plain_blender(bool sets_alpha, Blend mode) {
    return (Blender){.alpha_bits = vec_splat(sets_alpha ? ALPHA_BITS : 0),
                     .tint = widen(vec_splat(0)),
                     .specialized = true,
                     .sets_alpha = sets_alpha,
                     .blend = mode};
}

ALWAYS_INLINE Blender tinted_blender(bool sets_alpha, Blend mode, uint32_t tint) {
    Blender blender = plain_blender(sets_alpha, mode);
    blender.tint = prepared_color(tint);
    blender.kept = prepared_factor(~tint >> 24);
    blender.tinted = true;
    return blender;
}

ALWAYS_INLINE Blender remap_blender(bool sets_alpha, const WeftRemap *remap, bool ramp, bool flat) {
    Blender blender = plain_blender(sets_alpha, BLEND_ALPHA);
    blender.remaps = true;
    blender.remap = recolorer(remap, ramp, flat);
    return blender;
}

ALWAYS_INLINE bool changes_any(const WeftRemap *remap, IndexRange range) {
    return range.first < remap->first + remap->count && range.end > remap->first;
}

ALWAYS_INLINE void put_remapped(bool sets_alpha, bool ramp, TargetRows rows, const RunSlice *slice,
                                const WeftRemap *remap) {
    const Blender flat = remap_blender(sets_alpha, remap, ramp, true);
    const Blender shaded = remap_blender(sets_alpha, remap, ramp, false);
    const Runs *runs = slice->runs;
    if (remap->opaque && !changes_any(remap, runs->shaded_copies)) {
        put_list(PIPELINE_KEYED, false, &flat, rows, slice, copies_of(slice));
    } else {
        put_list(PIPELINE_OVER, false, &shaded, rows, slice, copies_of(slice));
    }
    if (changes_any(remap, runs->shaded_blends)) {
        put_list(PIPELINE_OVER, false, &shaded, rows, slice, blends_of(slice));
    } else {
        put_list(PIPELINE_OVER, false, &flat, rows, slice, blends_of(slice));
    }
}

/* Returns false for effects that have no loop of their own. */
ALWAYS_INLINE bool put_styled_runs(bool sets_alpha, TargetRows rows, const RunSlice *slice,
                                   const Op *op) {
    const Effects *effects = op->effects;
    const bool tinted = op->color != WEFT_WHITE;
    if (effects->greyscale || effects->flash) return false;
    if (effects->remap && slice->runs->tags) {
        if (effects->blend != BLEND_ALPHA || tinted) return false;
        if (is_ramp(effects->remap)) {
            put_remapped(sets_alpha, true, rows, slice, effects->remap);
        } else {
            put_remapped(sets_alpha, false, rows, slice, effects->remap);
        }
    } else if (effects->blend == BLEND_ALPHA) {
        const Blender blender = tinted_blender(sets_alpha, BLEND_ALPHA, op->color);
        put_slice(PIPELINE_TINT, false, &blender, rows, slice);
    } else if (effects->blend == BLEND_SHADOW) {
        const Blender blender = tinted_blender(sets_alpha, BLEND_SHADOW, op->color);
        put_slice(PIPELINE_ANY, false, &blender, rows, slice);
    } else if (effects->blend == BLEND_ADD && tinted) {
        const Blender blender = tinted_blender(sets_alpha, BLEND_ADD, op->color);
        put_slice(PIPELINE_ANY, false, &blender, rows, slice);
    } else if (effects->blend == BLEND_ADD) {
        const Blender blender = plain_blender(sets_alpha, BLEND_ADD);
        put_slice(PIPELINE_ANY, false, &blender, rows, slice);
    } else if (effects->blend == BLEND_ADD_COLOR) {
        const Blender blender = tinted_blender(sets_alpha, BLEND_ADD_COLOR, op->color);
        put_slice(PIPELINE_ANY, false, &blender, rows, slice);
    } else {
        return false;
    }
    return true;
}

/* Copies each row in steps of a constant width, the last of which overlaps the one before. */
ALWAYS_INLINE void copy_image(TargetRows rows, ImagePart image, int width, int step) {
    const ptrdiff_t last = (ptrdiff_t)(width - step) * 4;
    for (ptrdiff_t y = 0; y < image.height; y++) {
        const uint8_t *from = image.pixels + y * image.pitch;
        uint8_t *to = rows.pixels + (image.offset + y * rows.pitch);
        for (ptrdiff_t at = 0; at < last; at += (ptrdiff_t)step * 4) {
            vec_copy(to + at, from + at, step);
        }
        vec_copy(to + last, from + last, step);
    }
}

ALWAYS_INLINE void put_narrow_image(Pipeline pipeline, Blender blender, TargetRows rows,
                                    ImagePart image) {
    const Lanes lanes = some_lanes(image.width);
    for (ptrdiff_t y = 0; y < image.height; y++) {
        put(pipeline, &blender, rows.pixels + (image.offset + y * rows.pitch),
            load_lanes(image.pixels + y * image.pitch, lanes), lanes);
    }
}

/* Column by column, so that the inner loop has no branch on the width. */
ALWAYS_INLINE void put_small_image(Pipeline pipeline, Blender blender, TargetRows rows,
                                   ImagePart image) {
    for (; image.width >= LANES; image.width -= LANES) {
        for (ptrdiff_t y = 0; y < image.height; y++) {
            put(pipeline, &blender, rows.pixels + (image.offset + y * rows.pitch),
                vec_load_once(image.pixels + y * image.pitch), ALL_LANES);
        }
        image.pixels += VEC_BYTES;
        image.offset += VEC_BYTES;
    }
    if (image.width > 0) put_narrow_image(pipeline, blender, rows, image);
}

ALWAYS_INLINE bool has_styled_image_loop(const Effects *effects) {
    return (effects->blend == BLEND_ALPHA || effects->blend == BLEND_ADD) &&
           weft_effects_only_blend(effects) && !effects->straight;
}

ALWAYS_INLINE const Step *put_styled_images(bool sets_alpha, TargetRows rows, const Step *step) {
    for (; step->kind == STEP_STYLED_IMAGE; step++) {
        const Op *op = step->op;
        const Blender over = tinted_blender(sets_alpha, BLEND_ALPHA, op->color);
        if (op->effects->blend == BLEND_ADD && op->color == WEFT_WHITE) {
            put_small_image(PIPELINE_ANY, plain_blender(sets_alpha, BLEND_ADD), rows, step->image);
        } else if (op->effects->blend == BLEND_ADD) {
            put_small_image(PIPELINE_ANY, tinted_blender(sets_alpha, BLEND_ADD, op->color), rows,
                            step->image);
        } else if (!op->subject.image->opaque) {
            put_small_image(PIPELINE_TINT, over, rows, step->image);
        } else if (op->color >= ALPHA_BITS) {
            put_small_image(PIPELINE_TINT_STORE, over, rows, step->image);
        } else {
            put_small_image(PIPELINE_FADE, over, rows, step->image);
        }
    }
    return step;
}

ALWAYS_INLINE void put_cut_runs(bool sets_alpha, TargetRows rows, const RunSlice *slice) {
    const Blender blender = plain_blender(sets_alpha, BLEND_ALPHA);
    put_slice(PIPELINE_OVER, true, &blender, rows, slice);
}

/* These draw steps for as long as they are of one kind, and return the next. */
ALWAYS_INLINE const Step *put_plain_runs(bool sets_alpha, TargetRows rows, const Step *step) {
    const Blender blender = plain_blender(sets_alpha, BLEND_ALPHA);
    for (; step->kind == STEP_RUNS; step++) {
        put_slice(PIPELINE_OVER, false, &blender, rows, &step->slice);
    }
    return step;
}

NEVER_INLINE const Step *draw_opaque_images(TargetRows rows, const Step *step) {
    for (; step->kind == STEP_OPAQUE_IMAGE; step++) {
        /* For the two commonest widths, a constant leaves only the loop over rows. */
        const ImagePart image = step->image;
        if (image.width == 2 * NARROWEST_COPY) {
            copy_image(rows, image, 2 * NARROWEST_COPY, 2 * NARROWEST_COPY);
        } else if (image.width == NARROWEST_COPY) {
            copy_image(rows, image, NARROWEST_COPY, NARROWEST_COPY);
        } else if (image.width > 2 * NARROWEST_COPY) {
            copy_image(rows, image, image.width, 2 * NARROWEST_COPY);
        } else {
            copy_image(rows, image, image.width, NARROWEST_COPY);
        }
    }
    return step;
}

ALWAYS_INLINE const Step *put_narrow_images(bool sets_alpha, TargetRows rows, const Step *step) {
    const Blender blender = plain_blender(sets_alpha, BLEND_ALPHA);
    for (; step->kind == STEP_NARROW_IMAGE; step++) {
        put_narrow_image(PIPELINE_OVER, blender, rows, step->image);
    }
    return step;
}

ALWAYS_INLINE void put_fill(Pipeline pipeline, const Blender *blender, TargetRows rows,
                            const Step *step) {
    const Blit blit = {.target = rows.pixels + step->image.offset,
                       .pitch = rows.pitch,
                       .width = step->image.width,
                       .height = step->image.height};
    put_rows(pipeline, blender, &blit, (Row){.solid = true, .bits = vec_splat(step->op->color)}, 0,
             0);
}

NEVER_INLINE const Step *draw_fills(const Target *target, const Step *step) {
    const TargetRows rows = {target->pixels, target->pitch};
    Blender blender = plain_blender(true, BLEND_ALPHA);
    blender.alpha_bits = vec_splat(target->alpha_bits);
    for (; step->kind == STEP_FILL; step++) {
        if (step->op->color >= ALPHA_BITS) {
            put_fill(PIPELINE_STORE, &blender, rows, step);
        } else {
            blender.kept = prepared_factor(~step->op->color >> 24);
            put_fill(PIPELINE_FILL, &blender, rows, step);
        }
    }
    return step;
}

/* Each loop is a function of its own, so that it has all the registers. */
NEVER_INLINE const Step *draw_plain_runs(const Target *target, const Step *step) {
    return FOR_TARGET(target, put_plain_runs, step);
}

NEVER_INLINE const Step *draw_narrow_images(const Target *target, const Step *step) {
    return FOR_TARGET(target, put_narrow_images, step);
}

NEVER_INLINE void draw_cut_runs(const Target *target, const Step *step) {
    FOR_TARGET(target, put_cut_runs, &step->slice);
}

NEVER_INLINE bool draw_styled_runs(const Target *target, const Step *step) {
    return FOR_TARGET(target, put_styled_runs, &step->slice, step->op);
}

NEVER_INLINE const Step *draw_styled_images(const Target *target, const Step *step) {
    return FOR_TARGET(target, put_styled_images, step);
}

/* Returns false on XRGB, where the general loop does just the same. */
NEVER_INLINE bool draw_plain_long_runs(const Target *target, const Op *op, Box box) {
    if (target->alpha_bits) return false;
    const Blender blender = plain_blender(false, BLEND_ALPHA);
    const Blit blit = weft_blit_of(target, op, box);
    put_long_runs(PIPELINE_OVER, &blender, &blit, op->subject.long_runs);
    return true;
}

/* Draws one step or more, and returns the next. The loops draw on `blended`, which is the target
 * with `alpha_bits` only if they have to set those. */
static const Step *draw_steps(const Target *target, const Target *blended, const Step *step,
                              Box clip) {
    const Op *op = step->op;
    bool drawn = true;
    switch (step->kind) {
    case STEP_RUNS: return draw_plain_runs(blended, step);
    case STEP_OPAQUE_IMAGE:
        return draw_opaque_images((TargetRows){target->pixels, target->pitch}, step);
    case STEP_NARROW_IMAGE: return draw_narrow_images(blended, step);
    case STEP_FILL: return draw_fills(blended, step);
    case STEP_STYLED_IMAGE: return draw_styled_images(blended, step);
    case STEP_CUT_RUNS: draw_cut_runs(blended, step); break;
    case STEP_STYLED_RUNS: drawn = draw_styled_runs(blended, step); break;
    case STEP_LONG_RUNS:
        drawn = draw_plain_long_runs(blended, op, weft_box_intersect(weft_op_box(op), clip));
        break;
    case STEP_OTHER: drawn = false; break;
    }
    if (!drawn) weft_op_draw(target, op, weft_box_intersect(weft_op_box(op), clip));
    return step + 1;
}

#endif
