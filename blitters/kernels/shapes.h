/* The kernels that fill shapes: crisp ones by the span of each row, and the rest from windings. */
#ifndef WEFT_BLITTERS_KERNELS_SHAPES_H
#define WEFT_BLITTERS_KERNELS_SHAPES_H

#include "blitters/kernels/rows.h"

ALWAYS_INLINE void put_spans(Pipeline pipeline, const Blit *blit, const Span *rows) {
    const Blit area = *blit;
    const Blender blender = fill_blender(blit);
    const Row row = {.solid = true, .bits = vec_splat(area.color)};
    for (ptrdiff_t y = 0; y < area.height; y++) {
        const ptrdiff_t left = rows[y].left;
        const int count = rows[y].right - rows[y].left;
        if (count > 0) {
            put_row(pipeline, &blender, area.target + y * area.pitch + left * 4, &row, count);
        }
    }
}

static void fill_spans(const Blit *blit, const Span *rows) {
    if (blit->effects->blend != BLEND_ALPHA || blit->effects->straight) {
        put_spans(PIPELINE_ANY, blit, rows);
    } else if (blit->color >= ALPHA_BITS) {
        put_spans(PIPELINE_STORE, blit, rows);
    } else {
        put_spans(PIPELINE_OVER, blit, rows);
    }
}

/* Adds to each lane the one `distance` before it, if there is one. */
ALWAYS_INLINE Vec add_earlier(Vec sums, uint32_t distance) {
    if (distance >= LANES) return sums;
    const Vec from = vec_subtract(lane_numbers(), vec_splat(distance));
    const Vec exists = vec_shift_signed(vec_subtract(vec_splat(distance - 1), lane_numbers()), 31);
    return vec_add(sums, vec_and(vec_permute(sums, from), exists));
}

ALWAYS_INLINE Vec running_sums(Vec deltas) {
    return add_earlier(add_earlier(add_earlier(add_earlier(deltas, 1), 2), 4), 8);
}

/* A sweep's constants. */
typedef struct Sweep {
    Blender blender;
    Vec color;
    int width;
    bool even_odd, opaque;
} Sweep;

/* As weft_windings_take_row gives it. */
ALWAYS_INLINE Vec coverage_of(const Sweep *sweep, Vec windings) {
    const int spare_bits = 31 - WINDING_BITS;
    if (sweep->even_odd) {
        windings = vec_shift_signed(vec_shift_left(windings, spare_bits), spare_bits);
    }
    const Vec amounts =
        vec_min(vec_xor(windings, vec_shift_signed(windings, 31)), vec_splat(WINDING_ONE));
    const Vec scaled = vec_subtract(vec_shift_left(amounts, 8), amounts);
    return vec_shift_right(vec_add(scaled, vec_splat(COVERAGE_ROUNDING)), WINDING_BITS);
}

ALWAYS_INLINE void put_covered(Pipeline pipeline, const Sweep *sweep, uint8_t *target, Vec coverage,
                               Lanes lanes) {
    const Vec under = load_lanes(target, lanes);
    store_lanes(target, covered(pipeline, &sweep->blender, sweep->color, coverage, under), lanes);
}

/* Fills the whole vectors from `x` up to `end`, which share one winding, unless that covers them
 * in part. Returns where it stopped. */
ALWAYS_INLINE int sweep_gap(Pipeline pipeline, const Sweep *sweep, uint8_t *row, uint32_t winding,
                            int x, int end) {
    if (winding % WINDING_ONE != 0) return x;
    if ((sweep->even_odd ? winding & WINDING_ONE : winding) == 0) return end;
    if (sweep->opaque) {
        for (; x + LANES <= end; x += LANES) vec_store(row + (ptrdiff_t)x * 4, sweep->color);
    }
    for (; x + LANES <= end; x += LANES) {
        put(pipeline, &sweep->blender, row + (ptrdiff_t)x * 4, sweep->color, ALL_LANES);
    }
    return x;
}

/* Only the vectors that hold a marked group are summed. Each starts where the last one ended, or
 * at its group if nothing is filled between them. */
ALWAYS_INLINE void sweep_row(Pipeline pipeline, const Sweep *sweep, uint8_t *row, uint32_t *deltas,
                             uint64_t marks) {
    const int width = sweep->width;
    Vec winding = vec_splat(0); /* of the pixel before `x`, in every lane */
    marks |= UINT64_C(1) << 63;
    for (int x = weft_lowest_bit(marks) * WINDING_GROUP; x < width;) {
        const Vec windings = vec_add(winding, running_sums(vec_load(deltas + x)));
        const Vec coverage = coverage_of(sweep, windings);
        uint8_t *target = row + (ptrdiff_t)x * 4;
        vec_store(deltas + x, vec_splat(0));
        if (x + LANES >= width) {
            put_covered(pipeline, sweep, target, coverage, some_lanes(width - x));
            break;
        }
        put_covered(pipeline, sweep, target, coverage, ALL_LANES);
        winding = vec_permute(windings, vec_splat(LANES - 1));
        x += LANES;
        const int group = (int)((unsigned)x / WINDING_GROUP);
        const int next = (group + weft_lowest_bit(marks >> group)) * WINDING_GROUP;
        if (next >= x + LANES) {
            x = sweep_gap(pipeline, sweep, row, first_lane(winding), x, weft_min(next, width));
        }
    }
    deltas[width] = deltas[width + 1] = 0;
}

ALWAYS_INLINE void sweep_rows(Pipeline pipeline, const Blit *blit, const Windings *windings) {
    const Blit area = *blit;
    const Sweep sweep = {fill_blender(blit), vec_splat(area.color), area.width, windings->even_odd,
                         .opaque = pipeline == PIPELINE_OVER && area.color >= ALPHA_BITS};
    for (int y = 0; y < area.height; y++) {
        sweep_row(pipeline, &sweep, area.target + y * area.pitch,
                  windings->deltas + (size_t)y * windings->stride, windings->marks[y]);
    }
}

static void sweep(const Blit *blit, const Windings *windings) {
    if (blit->effects->blend == BLEND_ALPHA && !blit->effects->straight) {
        sweep_rows(PIPELINE_OVER, blit, windings);
    } else {
        sweep_rows(PIPELINE_ANY, blit, windings);
    }
}

static void draw_covered(const Blit *blit, const uint32_t *pixels, const uint8_t *coverage) {
    const Blit area = *blit;
    const Blender blender = fill_blender(blit);
    for (int x = 0; x < area.width; x += LANES) {
        const Lanes lanes = some_lanes(weft_min(area.width - x, LANES));
        uint8_t shares[LANES] = {0};
        memcpy(shares, coverage + x, (size_t)lanes.count);
        uint8_t *target = area.target + (ptrdiff_t)x * 4;
        store_lanes(target,
                    covered(PIPELINE_ANY, &blender, load_lanes(pixels + x, lanes),
                            vec_load_bytes(shares), load_lanes(target, lanes)),
                    lanes);
    }
}

#endif
