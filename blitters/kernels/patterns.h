/* The kernel that colours a list of spans by a sprite that is padded, repeated or mirrored. */
#ifndef WEFT_BLITTERS_KERNELS_PATTERNS_H
#define WEFT_BLITTERS_KERNELS_PATTERNS_H

#include "blitters/kernels/outlet.h"

/* One coordinate of a pattern as it goes along a span. */
typedef struct PatternWalk {
    WeftExtend extend;
    int bits;
    int size;       /* in texels */
    int64_t period; /* unless it is padded; `at`, `step` and `lanes` are then below it */
    int64_t at;     /* of the next vector's first lane */
    int64_t step;   /* from one vector to the next */
    Vec lanes;      /* from `at` */
} PatternWalk;

ALWAYS_INLINE int64_t within_period(const PatternWalk *walk, int64_t value) {
    if (walk->extend == WEFT_EXTEND_PAD) return value;
    const int64_t rest = value % walk->period;
    return rest < 0 ? rest + walk->period : rest;
}

/* The same for the sum of two values that are within it. */
ALWAYS_INLINE int64_t walked(const PatternWalk *walk, int64_t from, int64_t step) {
    const bool wraps = walk->extend != WEFT_EXTEND_PAD && from + step >= walk->period;
    return wraps ? from + step - walk->period : from + step;
}

ALWAYS_INLINE PatternWalk pattern_walk(const Paint *paint, const PaintAxis *axis, int size) {
    PatternWalk walk = {.extend = paint->extend, .bits = paint->fraction_bits, .size = size};
    walk.period = (int64_t)size << (walk.bits + (walk.extend == WEFT_EXTEND_MIRROR));
    const int64_t per_column = within_period(&walk, axis->per_column);
    uint32_t lanes[LANES];
    for (int i = 0; i < LANES; i++) {
        lanes[i] = (uint32_t)walk.step;
        walk.step = walked(&walk, walk.step, per_column);
    }
    walk.lanes = vec_load(lanes);
    return walk;
}

/* The coordinates of the next vector. Padded ones may lie outside the sprite. */
ALWAYS_INLINE Vec next_coordinates(PatternWalk *walk) {
    const int64_t at = walk->at;
    walk->at = walked(walk, at, walk->step);
    if (walk->extend == WEFT_EXTEND_PAD) {
        return vec_add(vec_splat((uint32_t)weft_clamp(at, -(1 << 30), 1 << 30)), walk->lanes);
    }
    const Vec past = vec_add(vec_splat((uint32_t)(at - walk->period)), walk->lanes);
    return vec_add(past, masked(vec_shift_signed(past, 31), (uint32_t)walk->period));
}

/* The texels that the whole parts of coordinates stand for, or those of the next ones up. */
ALWAYS_INLINE Vec pattern_texels(const PatternWalk *walk, Vec coordinates, bool next) {
    const uint32_t size = (uint32_t)walk->size;
    Vec whole = vec_shift_signed(coordinates, walk->bits);
    if (next) whole = vec_add(whole, vec_splat(1));
    if (walk->extend == WEFT_EXTEND_REPEAT) {
        return next ? vec_if_equal(whole, vec_splat(size), vec_splat(0), whole) : whole;
    }
    if (walk->extend == WEFT_EXTEND_MIRROR) {
        whole = vec_min(whole, vec_subtract(vec_splat(2 * size - 1), whole));
    }
    return clamped(whole, vec_splat(size - 1));
}

ALWAYS_INLINE Vec pattern_weights(const PatternWalk *walk, Vec coordinates) {
    return vec_lerp_weights(both_words(masked(vec_shift_right(coordinates, walk->bits - 8), 255)));
}

ALWAYS_INLINE Vec sample_pattern(bool bilinear, const Image *image, PatternWalk *across,
                                 PatternWalk *down) {
    const Vec u = next_coordinates(across);
    const Vec v = next_coordinates(down);
    const Vec pitch = vec_splat((uint32_t)image->pitch);
    const Vec left = vec_shift_left(pattern_texels(across, u, false), 2);
    const Vec upper = vec_times(pattern_texels(down, v, false), pitch);
    if (!bilinear) return vec_gather(image->pixels, vec_add(upper, left));
    const Vec right = vec_shift_left(pattern_texels(across, u, true), 2);
    const Vec rows[] = {upper, vec_times(pattern_texels(down, v, true), pitch)};
    const bool adjacent = !vec_any(vec_xor(right, vec_add(left, vec_splat(4))));
    Wide mixed[2];
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        Vec first;
        Vec second;
        if (adjacent) {
            vec_gather_pairs(image->pixels, vec_add(rows[i], left), &first, &second);
        } else {
            first = vec_gather(image->pixels, vec_add(rows[i], left));
            second = vec_gather(image->pixels, vec_add(rows[i], right));
        }
        mixed[i] = lerp(widen(first), widen(second), pattern_weights(across, u));
    }
    return narrow(lerp(mixed[0], mixed[1], pattern_weights(down, v)));
}

ALWAYS_INLINE void sample_spans(bool bilinear, const Paint *paint, SpanList *list,
                                const Target *target) {
    const Image image = *paint->image;
    PatternWalk across = pattern_walk(paint, &paint->u, image.width);
    PatternWalk down = pattern_walk(paint, &paint->v, image.height);
    Outlet outlet = outlet_to(target, &weft_effects_over, paint->opaque);
    for (int n = 0; n < list->count; n++) {
        const ListedSpan span = list->spans[n];
        const Emit how = open_span(&outlet, list, span);
        across.at = within_period(&across, weft_axis_at(&paint->u, span.x, span.y));
        down.at = within_period(&down, weft_axis_at(&paint->v, span.x, span.y));
        for (int i = 0; i < span.count; i += LANES) {
            const Vec pixels = vec_or(sample_pattern(bilinear, &image, &across, &down),
                                      vec_splat(image.alpha_bits));
            emit_some(PIPELINE_OVER, how, &outlet, i,
                      image.straight ? premultiplied(pixels) : pixels, span.count - i);
        }
    }
}

ALWAYS_INLINE int repeated_texel(const Paint *paint, const PaintAxis *axis, ListedSpan span,
                                 int size) {
    const int rest = (int)(weft_axis_at(axis, span.x, span.y) >> paint->fraction_bits) % size;
    return rest < 0 ? rest + size : rest;
}

/* Whether a row of pixels shows a row of texels as they are, one to one and over and over. */
ALWAYS_INLINE bool repeats_rows(const Paint *paint) {
    const Image *image = paint->image;
    return paint->extend == WEFT_EXTEND_REPEAT && paint->v.per_column == 0 &&
           paint->u.per_column == INT64_C(1) << paint->fraction_bits && image->width >= LANES &&
           !image->straight && !image->alpha_bits;
}

/* A place in a row of texels that repeats. */
typedef struct RepeatedRow {
    const uint8_t *texels;
    int width, x;
} RepeatedRow;

/* A vector of texels, after which the place moves on by `count`. */
ALWAYS_INLINE Vec next_texels(RepeatedRow *row, int count) {
    const int x = row->x;
    const int last = row->width - LANES;
    row->x = x + count < row->width ? x + count : x + count - row->width;
    if (x <= last) return vec_load(row->texels + (ptrdiff_t)x * 4);
    return vec_permute_pair(vec_load(row->texels + (ptrdiff_t)last * 4), vec_load(row->texels),
                            vec_add(lane_numbers(), vec_splat((uint32_t)(x - last))));
}

ALWAYS_INLINE void repeat_span(Emit how, const Outlet *outlet, RepeatedRow row, int count) {
    int i = unaligned_head(how, outlet, count);
    if (i > 0) emit(PIPELINE_OVER, how, outlet, 0, next_texels(&row, i), some_lanes(i));
    for (; i + LANES <= count; i += LANES) {
        emit(PIPELINE_OVER, how, outlet, i, next_texels(&row, LANES), ALL_LANES);
    }
    if (i < count) emit(PIPELINE_OVER, how, outlet, i, next_texels(&row, 0), some_lanes(count - i));
}

NEVER_INLINE void repeat_rows(const Paint *paint, SpanList *list, const Target *target) {
    const Image image = *paint->image;
    Outlet outlet = outlet_to(target, &weft_effects_over, paint->opaque);
    for (int n = 0; n < list->count; n++) {
        const ListedSpan span = list->spans[n];
        const RepeatedRow row = {
            weft_image_at(&image, 0, repeated_texel(paint, &paint->v, span, image.height)),
            image.width, repeated_texel(paint, &paint->u, span, image.width)};
        switch (open_span(&outlet, list, span)) {
        case EMIT_STORE: repeat_span(EMIT_STORE, &outlet, row, span.count); break;
        case EMIT_BLEND: repeat_span(EMIT_BLEND, &outlet, row, span.count); break;
        case EMIT_COVERED: repeat_span(EMIT_COVERED, &outlet, row, span.count); break;
        }
    }
}

NEVER_INLINE void paint_pattern(const Paint *paint, SpanList *list, const Target *target) {
    if (paint->bilinear) {
        sample_spans(true, paint, list, target);
    } else if (repeats_rows(paint)) {
        repeat_rows(paint, list, target);
    } else {
        sample_spans(false, paint, list, target);
    }
}

#endif
