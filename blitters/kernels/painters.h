/* The coverage and blend stages of painted draws, the kernels of clip masks, and their table. */
#ifndef WEFT_BLITTERS_KERNELS_PAINTERS_H
#define WEFT_BLITTERS_KERNELS_PAINTERS_H

#include "blitters/kernels/gradients.h"
#include "blitters/kernels/patterns.h"
#include "blitters/kernels/shapes.h"

/* The fewest pixels of one winding that are worth ending a span for. */
enum {
    EMPTY_GAP = 16,
    FILLED_GAP = 32
};

static void list_row(const Windings *windings, int row, uint64_t marks, SpanList *list) {
    const Box box = windings->box;
    const Sweep sweep = {.width = weft_box_width(box), .even_odd = windings->even_odd};
    marks |= UINT64_C(1) << (WINDING_GROUPS - 1);
    const int y = box.top + row;
    uint32_t *deltas = windings->deltas + (size_t)row * windings->stride;
    Vec winding = vec_splat(0); /* of the pixel before `x`, in every lane */
    int start = 0;              /* of the span whose coverage is being written */
    for (int x = 0; x < sweep.width;) {
        const int group = (int)((unsigned)x / WINDING_GROUP);
        const int next = (group + weft_lowest_bit(marks >> group)) * WINDING_GROUP;
        const uint32_t level = next - x >= EMPTY_GAP ? first_lane(winding) : 1;
        const bool filled = (sweep.even_odd ? level & WINDING_ONE : level) != 0;
        if (level % WINDING_ONE == 0 && (!filled || next - x >= FILLED_GAP)) {
            const int end = weft_min(filled ? x + ((next - x) & -LANES) : next, sweep.width);
            if (x > start) weft_list_span(list, box.left + start, y, x - start, false);
            if (filled) weft_list_span(list, box.left + x, y, end - x, true);
            x = start = end;
            continue;
        }
        const Vec sums = vec_add(winding, vec_running_sums(vec_load(deltas + x)));
        vec_store(deltas + x, vec_splat(0));
        vec_store(list->coverage + list->used + (x - start),
                  vec_shift_left(coverage_of(&sweep, sums), 24));
        winding = vec_permute(sums, vec_splat(LANES - 1));
        x += LANES;
    }
    if (start < sweep.width) weft_list_span(list, box.left + start, y, sweep.width - start, false);
    deltas[sweep.width] = deltas[sweep.width + 1] = 0;
}

static void paint_spans(const Paint *paint, SpanList *list, const Target *target) {
    if (paint->kind == PAINT_PATTERN) {
        paint_pattern(paint, list, target);
    } else {
        paint_gradient(paint, list, target);
    }
}

ALWAYS_INLINE void blend_spans(Pipeline pipeline, const Target *target, const Effects *effects,
                               SpanList *list) {
    Outlet outlet = outlet_to(target, effects, false);
    for (int n = 0; n < list->count; n++) {
        const ListedSpan span = list->spans[n];
        const Emit how = open_span(&outlet, list, span);
        for (int i = 0; i < span.count; i += LANES) {
            emit_some(pipeline, how, &outlet, i, vec_load(list->pixels + span.start + i),
                      span.count - i);
        }
    }
}

static void blend_list(const Target *target, const Effects *effects, SpanList *list) {
    if (effects->blend == BLEND_ALPHA && !effects->straight) {
        blend_spans(PIPELINE_OVER, target, effects, list);
    } else {
        blend_spans(PIPELINE_ANY, target, effects, list);
    }
}

ALWAYS_INLINE void fill_covered_rows(Pipeline pipeline, const Blit *blit, const uint8_t *coverage,
                                     size_t pitch) {
    const Blit area = *blit;
    const Sweep sweep = {fill_blender(blit), .color = vec_splat(area.color)};
    for (ptrdiff_t y = 0; y < area.height; y++, coverage += pitch) {
        uint8_t *target = area.target + y * area.pitch;
        int x = 0;
        for (; x + LANES <= area.width; x += LANES, target += VEC_BYTES) {
            put_covered(pipeline, &sweep, target, vec_load_bytes(coverage + x), ALL_LANES);
        }
        if (x == area.width) continue;
        put_covered(pipeline, &sweep, target, vec_load_bytes(coverage + x),
                    some_lanes(area.width - x));
    }
}

static void fill_covered(const Blit *blit, const uint8_t *coverage, size_t pitch) {
    if (blit->effects->blend == BLEND_ALPHA && !blit->effects->straight) {
        fill_covered_rows(PIPELINE_OVER, blit, coverage, pitch);
    } else {
        fill_covered_rows(PIPELINE_ANY, blit, coverage, pitch);
    }
}

static void save_cell(const Blit *blit, uint32_t *saved) {
    const Blit area = *blit;
    for (ptrdiff_t x = 0; x < area.width; x += LANES) {
        const Lanes lanes = some_lanes(weft_min(area.width - (int)x, LANES));
        for (ptrdiff_t y = 0; y < area.height; y++) {
            vec_store(saved + y * CELL_COLUMNS + x,
                      load_lanes(area.target + y * area.pitch + x * 4, lanes));
        }
    }
}

static void clip_cell(const Blit *blit, uint32_t *saved, const uint8_t *coverage) {
    const Blit area = *blit;
    for (ptrdiff_t x = 0; x < area.width; x += LANES) {
        const Lanes lanes = some_lanes(weft_min(area.width - (int)x, LANES));
        for (ptrdiff_t y = 0; y < area.height; y++) {
            uint8_t *target = area.target + y * area.pitch + x * 4;
            const Vec before = vec_load(saved + y * CELL_COLUMNS + x);
            const Vec after = load_lanes(target, lanes);
            const Vec share = vec_load_bytes(coverage + y * CELL_COLUMNS + x);
            const Vec mixed =
                vec_or(moved_toward(before, after, both_words(share)), vec_splat(area.alpha_bits));
            vec_store(saved + y * CELL_COLUMNS + x, vec_splat(0));
            store_lanes(target,
                        vec_if_zero(share, before, vec_if_equal(before, after, before, mixed)),
                        lanes);
        }
    }
}

static const Painters painters = {list_row,     paint_spans, blend_list,
                                  fill_covered, save_cell,   clip_cell};

#endif
