/* The loops for the commonest draws on a settled target, each compiled for just its own effects. A
 * stroke is the part of an op in one tile, worked out for one of them. */
#ifndef WEFT_BLITTERS_KERNEL_STROKES_H
#define WEFT_BLITTERS_KERNEL_STROKES_H

#include "blitters/kernel_rows.h"
#include "blitters/kernel_runs.h"
#include "blitters/op.h"

typedef enum StrokeKind {
    STROKE_RUNS,
    STROKE_CUT_RUNS,
    STROKE_STYLED_RUNS,
    STROKE_TILE,  /* a small opaque image */
    STROKE_SPECK, /* an image no wider than a vector */
    STROKE_STYLED_SPECK,
    STROKE_SPANS,
    STROKE_OTHER,
} StrokeKind;

/* A part of an image, and where it goes. */
typedef struct Patch {
    const uint8_t *pixels;
    ptrdiff_t offset; /* into the pixels drawn on */
    int pitch, width, height;
} Patch;

typedef struct Stroke {
    StrokeKind kind;
    const Op *op;
    RunSlice slice; /* of runs */
    Patch patch;    /* of an image */
} Stroke;

enum {
    NARROWEST_TILE = 8,
    WIDEST_TILE = 64
};

/* A brush for a settled target, with no effect but those that the caller adds as constants. */
ALWAYS_INLINE Brush settled_brush(WeftBlendMode mode) {
    return (Brush){
        .alpha_bits = vec_splat(0), .tint = widen(vec_splat(0)), .settled = true, .blend = mode};
}

ALWAYS_INLINE Brush tinted_brush(WeftBlendMode mode, uint32_t tint) {
    Brush brush = settled_brush(mode);
    brush.tint = widen(vec_splat(tint));
    brush.tinted = true;
    return brush;
}

NEVER_INLINE void draw_cut_runs(Ground ground, const RunSlice *slice) {
    const Brush brush = settled_brush(WEFT_BLEND_ALPHA);
    put_slice(PATH_OVER, true, &brush, ground, slice);
}

ALWAYS_INLINE Brush remap_brush(const WeftRemap *remap, bool ramp, bool flat) {
    Brush brush = settled_brush(WEFT_BLEND_ALPHA);
    brush.remaps = true;
    brush.remap = recolorer(remap, ramp, flat);
    return brush;
}

ALWAYS_INLINE bool changes_any(const WeftRemap *remap, IndexRange range) {
    return range.first < remap->first + remap->count && range.end > remap->first;
}

ALWAYS_INLINE void put_remapped(bool ramp, Ground ground, const RunSlice *slice,
                                const WeftRemap *remap) {
    const Brush flat = remap_brush(remap, ramp, true);
    const Brush shaded = remap_brush(remap, ramp, false);
    const Runs *runs = slice->runs;
    if (remap->opaque && !changes_any(remap, runs->shaded_copies)) {
        put_list(PATH_KEYED, false, &flat, ground, slice, copies_of(slice));
    } else {
        put_list(PATH_OVER, false, &shaded, ground, slice, copies_of(slice));
    }
    if (changes_any(remap, runs->shaded_blends)) {
        put_list(PATH_OVER, false, &shaded, ground, slice, blends_of(slice));
    } else {
        put_list(PATH_OVER, false, &flat, ground, slice, blends_of(slice));
    }
}

/* Returns false for effects that have no loop of their own. */
NEVER_INLINE bool draw_styled_runs(Ground ground, const RunSlice *slice, const Op *op) {
    const Paint *paint = op->paint;
    const bool tinted = op->color != WEFT_WHITE;
    if (paint->greyscale || paint->flash) return false;
    if (paint->remap && slice->runs->tags) {
        if (paint->blend != WEFT_BLEND_ALPHA || tinted) return false;
        if (is_ramp(paint->remap)) {
            put_remapped(true, ground, slice, paint->remap);
        } else {
            put_remapped(false, ground, slice, paint->remap);
        }
    } else if (paint->blend == WEFT_BLEND_ALPHA) {
        const Brush brush = tinted_brush(WEFT_BLEND_ALPHA, op->color);
        put_slice(PATH_TINT, false, &brush, ground, slice);
    } else if (paint->blend == WEFT_BLEND_SHADOW) {
        const Brush brush = tinted_brush(WEFT_BLEND_SHADOW, op->color);
        put_slice(PATH_ANY, false, &brush, ground, slice);
    } else if (paint->blend == WEFT_BLEND_ADD && tinted) {
        const Brush brush = tinted_brush(WEFT_BLEND_ADD, op->color);
        put_slice(PATH_ANY, false, &brush, ground, slice);
    } else if (paint->blend == WEFT_BLEND_ADD) {
        const Brush brush = settled_brush(WEFT_BLEND_ADD);
        put_slice(PATH_ANY, false, &brush, ground, slice);
    } else {
        return false;
    }
    return true;
}

/* Copies each row in steps of a constant width, the last of which overlaps the one before. */
ALWAYS_INLINE void copy_patch(Ground ground, Patch patch, int width, int step) {
    const ptrdiff_t last = (ptrdiff_t)(width - step) * 4;
    for (ptrdiff_t y = 0; y < patch.height; y++) {
        const uint8_t *from = patch.pixels + y * patch.pitch;
        uint8_t *to = ground.pixels + (patch.offset + y * ground.pitch);
        for (ptrdiff_t at = 0; at < last; at += (ptrdiff_t)step * 4) {
            vec_copy(to + at, from + at, step);
        }
        vec_copy(to + last, from + last, step);
    }
}

ALWAYS_INLINE void put_speck(Path path, Brush brush, Ground ground, Patch patch) {
    const Lanes lanes = some_lanes(patch.width);
    for (ptrdiff_t y = 0; y < patch.height; y++) {
        put(path, &brush, ground.pixels + (patch.offset + y * ground.pitch),
            load_lanes(patch.pixels + y * patch.pitch, lanes), lanes);
    }
}

/* Returns false for effects that have no loop of their own. */
NEVER_INLINE bool draw_styled_speck(Ground ground, const Patch *patch, const Op *op) {
    const WeftBlendMode mode = op->paint->blend;
    if (!weft_paint_only_blends(op->paint)) return false;
    if (mode != WEFT_BLEND_ALPHA && mode != WEFT_BLEND_ADD) return false;
    if (mode == WEFT_BLEND_ADD) {
        put_speck(PATH_ANY, tinted_brush(WEFT_BLEND_ADD, op->color), ground, *patch);
    } else {
        put_speck(PATH_TINT, tinted_brush(WEFT_BLEND_ALPHA, op->color), ground, *patch);
    }
    return true;
}

/* These three draw strokes for as long as they are of one kind, and return the next. */
NEVER_INLINE const Stroke *draw_plain_runs(Ground ground, const Stroke *stroke) {
    const Brush brush = settled_brush(WEFT_BLEND_ALPHA);
    for (; stroke->kind == STROKE_RUNS; stroke++) {
        put_slice(PATH_OVER, false, &brush, ground, &stroke->slice);
    }
    return stroke;
}

NEVER_INLINE const Stroke *draw_tiles(Ground ground, const Stroke *stroke) {
    for (; stroke->kind == STROKE_TILE; stroke++) {
        /* For the two commonest widths, a constant leaves only the loop over rows. */
        const Patch patch = stroke->patch;
        if (patch.width == 2 * NARROWEST_TILE) {
            copy_patch(ground, patch, 2 * NARROWEST_TILE, 2 * NARROWEST_TILE);
        } else if (patch.width == NARROWEST_TILE) {
            copy_patch(ground, patch, NARROWEST_TILE, NARROWEST_TILE);
        } else if (patch.width > 2 * NARROWEST_TILE) {
            copy_patch(ground, patch, patch.width, 2 * NARROWEST_TILE);
        } else {
            copy_patch(ground, patch, patch.width, NARROWEST_TILE);
        }
    }
    return stroke;
}

NEVER_INLINE const Stroke *draw_specks(Ground ground, const Stroke *stroke) {
    for (; stroke->kind == STROKE_SPECK; stroke++) {
        put_speck(PATH_OVER, settled_brush(WEFT_BLEND_ALPHA), ground, stroke->patch);
    }
    return stroke;
}

NEVER_INLINE void draw_plain_spans(const Painter *painter, const Op *op, Box box) {
    const Brush brush = settled_brush(WEFT_BLEND_ALPHA);
    const Blit blit = weft_blit_of(painter, op, box);
    put_spans(PATH_OVER, &brush, &blit, op->subject.spans);
}

/* Draws one stroke or more, and returns the next. */
static const Stroke *draw_strokes(const Painter *painter, const Stroke *stroke, Box tile) {
    const Ground ground = {painter->pixels, painter->pitch};
    const Op *op = stroke->op;
    bool drawn = true;
    switch (stroke->kind) {
    case STROKE_RUNS: return draw_plain_runs(ground, stroke);
    case STROKE_TILE: return draw_tiles(ground, stroke);
    case STROKE_SPECK: return draw_specks(ground, stroke);
    case STROKE_CUT_RUNS: draw_cut_runs(ground, &stroke->slice); break;
    case STROKE_STYLED_RUNS: drawn = draw_styled_runs(ground, &stroke->slice, op); break;
    case STROKE_STYLED_SPECK: drawn = draw_styled_speck(ground, &stroke->patch, op); break;
    case STROKE_SPANS:
        draw_plain_spans(painter, op, weft_box_intersect(weft_op_box(op), tile));
        break;
    case STROKE_OTHER: drawn = false; break;
    }
    if (!drawn) weft_op_draw(painter, op, weft_box_intersect(weft_op_box(op), tile));
    return stroke + 1;
}

#endif
