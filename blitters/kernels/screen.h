/* The filters of the present pass, as screen.h describes them. */
#ifndef WEFT_BLITTERS_KERNELS_SCREEN_H
#define WEFT_BLITTERS_KERNELS_SCREEN_H

#include "blitters/kernels/filters.h"

/* Narrower vectors gather faster than they permute. */
#define PERMUTES_WINDOWS (LANES >= 8)

enum {
    PLANNED_VECTORS = 192 / LANES
};

static void soften(const uint32_t *from, ptrdiff_t step, uint32_t amount, uint32_t *to, int count) {
    for (int x = 0; x < count; x += LANES) {
        Wide nearer = widen(vec_load(from + x));
        Wide sum = wide_add(nearer, (Wide){splat_words(8), splat_words(8)});
        UNROLLED for (ptrdiff_t i = 1; i <= GLOW_REACH; i++) {
            nearer = wide_add(nearer, wide_add(widen(vec_load(from + x - i * step)),
                                               widen(vec_load(from + x + i * step))));
            sum = wide_add(sum, nearer);
        }
        vec_store(to + x, scale(narrow_shifted(sum, 4), splat_words(amount)));
    }
}

ALWAYS_INLINE Vec weights_of(Vec shares) {
    return vec_lerp_weights(both_words(shares));
}

/* The pixels at some indices mixed with those after them. If `first` is not negative, all the
 * indices lie in the vector that starts there. */
ALWAYS_INLINE Wide mix_pairs(const uint32_t *pixels, Vec indices, int first, Vec weights) {
    Vec left;
    Vec right;
    if (PERMUTES_WINDOWS && first >= 0) {
        const Vec lanes = vec_subtract(indices, vec_splat((uint32_t)first));
        left = vec_permute(vec_load(pixels + first), lanes);
        right = vec_permute(vec_load(pixels + first + 1), lanes);
    } else {
        vec_gather_pairs((const uint8_t *)pixels, vec_shift_left(indices, 2), &left, &right);
    }
    return lerp(widen(left), widen(right), weights);
}

static void mix_columns(const ColumnMix *given, const uint32_t *from, uint32_t *to) {
    const ColumnMix mix = *given;
    for (int x = 0; x < mix.count; x += LANES) {
        vec_store(to + x, narrow(mix_pairs(from, vec_load(mix.columns + x),
                                           mix.enlarges ? mix.columns[x] : -1,
                                           weights_of(vec_load(mix.weights + x)))));
    }
}

/* The product of two gains, of which the second is given doubled. */
ALWAYS_INLINE Wide both_gains(Wide gains, Wide doubled) {
    return (Wide){vec_high_bytes(vec_times_words(gains.blue_red, doubled.blue_red)),
                  vec_high_bytes(vec_times_words(gains.green_alpha, doubled.green_alpha))};
}

/* floor(n / 128) is floor(n / 256) + floor((n + 128) / 256), and each of those fits in a byte. */
ALWAYS_INLINE Vec gained(Wide colors, Wide gains) {
    const Wide product = {vec_times_words(colors.blue_red, gains.blue_red),
                          vec_times_words(colors.green_alpha, gains.green_alpha)};
    const Wide raised = wide_add(product, (Wide){splat_words(128), splat_words(128)});
    return vec_add_bytes(narrow_shifted(product, 8), narrow_shifted(raised, 8));
}

/* Most rows of an enlarged picture show just one of the frame's. */
ALWAYS_INLINE Wide mixed_down(const RowMix *mix, int x) {
    if (mix->weight % 256 == 0) return widen(vec_load((mix->weight ? mix->lower : mix->upper) + x));
    return lerp(widen(vec_load(mix->upper + x)), widen(vec_load(mix->lower + x)),
                weights_of(vec_splat(mix->weight)));
}

ALWAYS_INLINE void store_opaque(uint8_t *to, int x, int count, Vec pixels) {
    store_lanes(to + (ptrdiff_t)x * 4, vec_or(pixels, vec_splat(ALPHA_BITS)),
                count - x >= LANES ? ALL_LANES : some_lanes(count - x));
}

static void show_flat(const FlatRow *given, uint8_t *to) {
    const FlatRow row = *given;
    if (!row.gains) {
        for (int x = 0; x < row.count; x += LANES) {
            store_opaque(to, x, row.count, narrow(mixed_down(&row.picture, x)));
        }
        return;
    }
    const Wide gain = widen(vec_splat(row.gain));
    const Wide doubled = wide_add(gain, gain);
    for (int x = 0; x < row.count; x += LANES) {
        Vec pixels = gained(mixed_down(&row.picture, x),
                            both_gains(widen(vec_load(row.gains + x)), doubled));
        if (row.glow.upper) pixels = vec_add_bytes(pixels, narrow(mixed_down(&row.glow, x)));
        store_opaque(to, x, row.count, pixels);
    }
}

/* Where a vector of a curved screen's pixels looks, along one axis. */
typedef struct CurvedTaps {
    Vec place, texel;
    Vec soft, sharp; /* weights for lerp */
    Vec coverage;    /* less 128, and not clamped */
} CurvedTaps;

ALWAYS_INLINE CurvedTaps curved_taps(bool edged, const CurvedAxis *axis, Vec offsets, Vec bulges) {
    const Vec middle = vec_splat(PLACE_ONE / 2);
    const Vec bent = vec_add(offsets, vec_shift_signed(vec_times(offsets, bulges), PLACE_BITS));
    const Vec place =
        edged ? clamped(vec_add(middle, bent), vec_splat(PLACE_ONE)) : vec_add(middle, bent);
    const Vec inside = vec_min(vec_add(middle, bent), vec_subtract(middle, bent));
    const Vec fine = vec_add(vec_times(place, vec_splat(axis->texels)), middle);
    const Vec soft = masked(vec_shift_right(fine, 8), 255);
    const Vec steep = vec_times(vec_subtract(soft, vec_splat(128)), vec_splat(axis->sharpness));
    const Vec sharp = clamped(vec_add(vec_shift_signed(steep, 8), vec_splat(128)), vec_splat(256));
    return (CurvedTaps){place, vec_shift_right(fine, PLACE_BITS), weights_of(soft),
                        weights_of(sharp),
                        vec_shift_signed(vec_times(inside, vec_splat(axis->pixels)), 8)};
}

/* weft_beam_gain, doubled and in both words. */
ALWAYS_INLINE Wide beam_gains(const Beam *beam, Vec place) {
    const Vec phase = vec_add(vec_times(place, vec_splat(beam->lines)), vec_splat(beam->phase));
    const Vec along = vec_subtract(masked(vec_shift_right(phase, 7), 511), vec_splat(256));
    const Vec distance = vec_max(along, vec_subtract(vec_splat(0), along));
    const Vec rest = vec_subtract(vec_splat(768), vec_add(distance, distance));
    const Vec darkness = vec_shift_right(vec_times(vec_times(distance, distance), rest), 16);
    const Vec gain = vec_subtract(
        vec_splat(beam->peak), vec_high_bytes(vec_times_words(darkness, vec_splat(beam->depth))));
    const Vec doubled = both_words(vec_add(gain, gain));
    return (Wide){doubled, doubled};
}

ALWAYS_INLINE Wide sample_curved(const uint32_t *texels, int stride, Vec indices, int first,
                                 const Vec weights[2]) {
    return lerp(mix_pairs(texels, indices, first, weights[0]),
                mix_pairs(texels + stride, indices, first, weights[0]), weights[1]);
}

/* All that a vector of a curved screen needs but the texels. */
typedef struct CurvedPlan {
    Vec indices;
    Vec sharp[2], soft[2]; /* across and down */
    Wide gains;
    Vec coverage;
} CurvedPlan;

ALWAYS_INLINE void plan_curved(bool edged, const CurvedRow *row, int i, CurvedPlan *plan) {
    const CurvedTaps x = curved_taps(edged, &row->across, vec_load(row->offsets + i),
                                     vec_splat((uint32_t)row->bulge));
    const CurvedTaps y =
        curved_taps(edged, &row->down, vec_splat((uint32_t)row->offset), vec_load(row->bulges + i));
    const Wide mask = widen(row->sideways ? vec_splat(row->gain) : vec_load(row->gains + i));
    plan->indices = vec_add(vec_times(y.texel, vec_splat((uint32_t)row->stride)), x.texel);
    plan->sharp[0] = x.sharp;
    plan->sharp[1] = y.sharp;
    plan->soft[0] = x.soft;
    plan->soft[1] = y.soft;
    plan->gains = both_gains(mask, beam_gains(&row->beam, row->sideways ? x.place : y.place));
    if (!edged) return;
    const Vec coverage = vec_add(vec_min(x.coverage, y.coverage), vec_splat(128));
    plan->coverage = weights_of(clamped(coverage, vec_splat(256)));
}

ALWAYS_INLINE Vec lit_pixels(const CurvedRow *row, const CurvedPlan *plan, int first) {
    const Vec pixels = gained(
        sample_curved(row->picture, row->stride, plan->indices, first, plan->sharp), plan->gains);
    if (!row->glow) return pixels;
    return vec_add_bytes(
        pixels, narrow(sample_curved(row->glow, row->stride, plan->indices, first, plan->soft)));
}

/* Most vectors of an enlarged picture look at a few texels of one pair of rows. */
ALWAYS_INLINE Vec curved_pixels(bool edged, const CurvedRow *row, const CurvedPlan *plan) {
    int32_t first = 0;
    memcpy(&first, &plan->indices, sizeof first);
    const bool is_near =
        PERMUTES_WINDOWS && first >= 0 &&
        !vec_any(masked(vec_subtract(plan->indices, vec_splat((uint32_t)first)), 0U - LANES));
    const Vec pixels = is_near ? lit_pixels(row, plan, first) : lit_pixels(row, plan, -1);
    if (!edged) return pixels;
    return narrow(lerp(widen(vec_splat(row->border)), widen(pixels), plan->coverage));
}

/* Planning many vectors first keeps the chains of instructions short enough to overlap. `edged` is
 * a constant: some of the pixels may show the border. */
ALWAYS_INLINE void show_columns(bool edged, const CurvedRow *row, Span columns, uint8_t *to) {
    CurvedPlan plans[PLANNED_VECTORS];
    const int vectors = (columns.right - columns.left + LANES - 1) / LANES;
    for (int i = 0; i < vectors; i++) plan_curved(edged, row, columns.left + i * LANES, &plans[i]);
    for (int i = 0; i < vectors; i++) {
        store_opaque(to, columns.left + i * LANES, columns.right,
                     curved_pixels(edged, row, &plans[i]));
    }
}

ALWAYS_INLINE bool is_covered(const CurvedAxis *axis, int32_t offset, int32_t bulge) {
    const int32_t place = weft_curved_place(offset, bulge);
    return weft_min(place, PLACE_ONE - place) * (int32_t)axis->pixels >= PLACE_ONE / 2;
}

/* If this holds for two columns, it does for all between them. */
ALWAYS_INLINE bool is_inside(const CurvedRow *row, int x) {
    return is_covered(&row->across, row->offsets[x], row->bulge) &&
           is_covered(&row->down, row->offset, row->bulges[x]);
}

static void show_curved(const CurvedRow *given, uint8_t *to) {
    const CurvedRow row = *given;
    for (int x = 0; x < row.count; x += PLANNED_VECTORS * LANES) {
        const Span columns = {x, weft_min(x + PLANNED_VECTORS * LANES, row.count)};
        if (is_inside(&row, columns.left) && is_inside(&row, columns.right - 1)) {
            show_columns(false, &row, columns, to);
        } else {
            show_columns(true, &row, columns, to);
        }
    }
}

static const ScreenKernels screen_kernels = {
    .soften = soften,
    .mix_columns = mix_columns,
    .show_flat = show_flat,
    .show_curved = show_curved,
};

#endif
