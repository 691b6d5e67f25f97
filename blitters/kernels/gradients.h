/* The kernel that colours a list of spans by a gradient: first each pixel's position, then the
 * colour there. Colours are mixed from the stops themselves, so there is no table to build. */
#ifndef WEFT_BLITTERS_KERNELS_GRADIENTS_H
#define WEFT_BLITTERS_KERNELS_GRADIENTS_H

#include "blitters/kernels/outlet.h"

ALWAYS_INLINE Vec signs_of(Vec a) {
    return vec_shift_signed(a, 31);
}

/* The length of (u, v) times a constant, by rotating it toward an axis (CORDIC). */
ALWAYS_INLINE Vec radial_position(Vec u, Vec v) {
    Vec x = vec_max(vec_absolute(u), vec_absolute(v));
    Vec y = vec_min(vec_absolute(u), vec_absolute(v));
#pragma GCC unroll 8
    for (int i = 1; i <= RADIAL_ROTATIONS; i++) {
        const Vec rise = vec_shift_right(x, i);
        x = vec_add(x, vec_shift_right(y, i));
        y = vec_absolute(vec_subtract(y, rise));
    }
    return x;
}

/* The angle of (x, y), where 0 <= y <= x: a long division, then a polynomial for the arctangent.
 * The divisor is one short, so each subtraction also leaves a bit of the quotient below the rest.
 */
ALWAYS_INLINE Vec angle_in_octant(Vec x, Vec y) {
    const uint32_t low_bits = (1U << SLOPE_BITS) - 1;
    const Vec divisor = vec_or(x, vec_splat(low_bits));
    Vec rest = masked(y, ~low_bits);
#pragma GCC unroll 16
    for (int i = 0; i < SLOPE_BITS; i++) {
        rest = vec_add(rest, rest);
        rest = vec_min_unsigned(rest, vec_subtract(rest, divisor));
    }
    /* Only the low words count from here on; the constants clear the high ones. */
    const Vec slope = vec_or(vec_shift_left(rest, 16 - SLOPE_BITS), vec_splat(64));
    const Vec square = vec_times_high(slope, slope);
    Vec factor = vec_subtract(vec_splat(3011), vec_times_high(square, vec_splat(827)));
    factor = vec_subtract(vec_splat(10382), vec_times_high(square, factor));
    return vec_times_high(slope, factor);
}

/* Inverting the low bits of an angle reflects it within that many bits of a turn. */
ALWAYS_INLINE Vec reflected(Vec angle, Vec where_negative, int bits) {
    return vec_xor(angle, masked(signs_of(where_negative), (1U << bits) - 1));
}

ALWAYS_INLINE Vec conic_position(Vec u, Vec v) {
    const Vec across = vec_absolute(u);
    const Vec down = vec_absolute(v);
    Vec angle = angle_in_octant(vec_max(across, down), vec_min(across, down));
    angle = reflected(angle, vec_subtract(across, down), OFFSET_BITS - 2);
    return reflected(reflected(angle, u, OFFSET_BITS - 1), v, OFFSET_BITS);
}

ALWAYS_INLINE void find_positions(PaintKind kind, const Paint *paint, SpanList *list) {
    const PaintAxis across = paint->u;
    const PaintAxis down = paint->v;
    const Vec u_lanes = vec_times(vec_splat((uint32_t)across.per_column), lane_numbers());
    const Vec v_lanes = vec_times(vec_splat((uint32_t)down.per_column), lane_numbers());
    const Vec u_step = vec_splat((uint32_t)across.per_column * LANES);
    const Vec v_step = vec_splat((uint32_t)down.per_column * LANES);
    const ListedSpan *end = list->spans + list->count;
    for (const ListedSpan *at = list->spans; at < end; at++) {
        const ListedSpan span = *at;
        Vec u = vec_add(vec_splat((uint32_t)weft_axis_at(&across, span.x, span.y)), u_lanes);
        Vec v = vec_add(vec_splat((uint32_t)weft_axis_at(&down, span.x, span.y)), v_lanes);
        for (int i = 0; i < span.count; i += LANES) {
            Vec position = u;
            if (kind == PAINT_RADIAL) position = radial_position(u, v);
            if (kind == PAINT_CONIC) position = conic_position(u, v);
            vec_store(list->pixels + span.start + i, position);
            u = vec_add(u, u_step);
            v = vec_add(v, v_step);
        }
    }
}

enum {
    DITHER_BITS = 6 /* that a channel keeps below a level until it is dithered */
};

/* The two stops around each lane's offset. */
typedef struct StopPair {
    Vec offset, scale;
    Wide from, rise; /* the second in signed words */
} StopPair;

ALWAYS_INLINE Vec rise_of(Vec from, Vec to) {
    return vec_add_words(vec_add(to, vec_splat(0x10001U)), vec_xor(from, vec_splat(UINT32_MAX)));
}

ALWAYS_INLINE StopPair stop_pair(bool dither, Vec offset, Vec scale, Vec first, Vec second) {
    const int bits = dither ? DITHER_BITS : 0;
    const Wide from = {vec_shift_left(widen(first).blue_red, bits),
                       vec_shift_left(widen(first).green_alpha, bits)};
    return (StopPair){offset,
                      scale,
                      from,
                      {rise_of(from.blue_red, vec_shift_left(widen(second).blue_red, bits)),
                       rise_of(from.green_alpha, vec_shift_left(widen(second).green_alpha, bits))}};
}

ALWAYS_INLINE StopPair one_pair(bool dither, const Stops *stops, uint32_t index) {
    return stop_pair(dither, vec_splat(stops->offsets[index]), vec_splat(stops->scales[index]),
                     vec_splat(stops->colors[index]), vec_splat(stops->colors[index + 1]));
}

/* For up to LANES pairs, which `table` holds one to a lane. `inner` has the offsets between them.
 */
ALWAYS_INLINE StopPair permuted_pairs(const StopPair *table, const uint32_t *inner, int pairs,
                                      Vec offsets) {
    Vec index = vec_splat((uint32_t)pairs - 1);
#pragma GCC unroll 2
    for (int i = 0; i < pairs - 1; i++) {
        index = vec_add(index, signs_of(vec_subtract(offsets, vec_splat(inner[i]))));
    }
    return (StopPair){
        vec_permute(table->offset, index),
        vec_permute(table->scale, index),
        {vec_permute(table->from.blue_red, index), vec_permute(table->from.green_alpha, index)},
        {vec_permute(table->rise.blue_red, index), vec_permute(table->rise.green_alpha, index)}};
}

/* For any number. Neighbours mostly share a pair, so `recent` is tried before a binary search. */
ALWAYS_INLINE StopPair searched_pairs(bool dither, const Stops *stops, uint32_t *recent,
                                      Vec offsets) {
    const Vec outside = vec_or(vec_subtract(offsets, vec_splat(stops->offsets[*recent])),
                               vec_subtract(vec_splat(stops->offsets[*recent + 1] - 1), offsets));
    if (!vec_any(signs_of(outside))) return one_pair(dither, stops, *recent);
    const uint8_t *starts = (const uint8_t *)stops->offsets;
    Vec at = vec_splat(0); /* in bytes */
    for (uint32_t left = (uint32_t)stops->count - 1; left > 1; left -= left / 2) {
        const Vec probe = vec_add(at, vec_splat(left / 2 * 4));
        at = vec_if_zero(signs_of(vec_subtract(offsets, vec_gather(starts, probe))), probe, at);
    }
    *recent = first_lane(vec_permute(at, vec_splat(LANES - 1))) / 4;
    Vec from;
    Vec to;
    vec_gather_pairs((const uint8_t *)stops->colors, at, &from, &to);
    return stop_pair(dither, vec_gather(starts, at), vec_gather((const uint8_t *)stops->scales, at),
                     from, to);
}

ALWAYS_INLINE Wide mixed_stops(const StopPair *pair, Vec offsets) {
    const Vec product = vec_times(vec_subtract(offsets, pair->offset), pair->scale);
    const Vec share = vec_or(vec_shift_right(product, 16), masked(product, 0xffff0000U));
    return (Wide){
        vec_add_words(pair->from.blue_red, vec_times_rounded(pair->rise.blue_red, share)),
        vec_add_words(pair->from.green_alpha, vec_times_rounded(pair->rise.green_alpha, share))};
}

/* A dither threshold in both words, and a row of them that a vector may start anywhere in. */
#define LEVEL(rank) (((rank)*4 + 2) * 0x10001U)
#define FOUR_LEVELS(a, b, c, d) LEVEL(a), LEVEL(b), LEVEL(c), LEVEL(d)
#define LEVEL_ROW(...)                                                                             \
    {                                                                                              \
        FOUR_LEVELS(__VA_ARGS__), FOUR_LEVELS(__VA_ARGS__), FOUR_LEVELS(__VA_ARGS__),              \
            FOUR_LEVELS(__VA_ARGS__), FOUR_LEVELS(__VA_ARGS__)                                     \
    }

ALWAYS_INLINE Vec dithered(Wide colors, int x, int y) {
    static const uint32_t levels[4][WIDEST_LANES + 4] = {
        LEVEL_ROW(0, 8, 2, 10), LEVEL_ROW(12, 4, 14, 6), LEVEL_ROW(3, 11, 1, 9),
        LEVEL_ROW(15, 7, 13, 5)};
    const Vec thresholds = vec_load(&levels[y & 3][x & 3]);
    return vec_or(
        masked(vec_shift_right(vec_add(colors.blue_red, thresholds), DITHER_BITS), 0x00ff00ffU),
        masked(vec_shift_left(vec_add(colors.green_alpha, thresholds), 8 - DITHER_BITS),
               0xff00ff00U));
}

ALWAYS_INLINE Vec offsets_at(WeftExtend extend, int bits, Vec positions) {
    if (extend == WEFT_EXTEND_REPEAT) {
        return vec_shift_right(vec_shift_left(positions, 32 - bits), 32 - OFFSET_BITS);
    }
    if (extend == WEFT_EXTEND_MIRROR) {
        const Vec twice = vec_shift_left(positions, 31 - bits);
        return vec_shift_right(vec_xor(twice, signs_of(twice)), 31 - OFFSET_BITS);
    }
    return vec_shift_left(clamped(positions, vec_splat(2U << bits)), OFFSET_BITS - bits);
}

static void extend_positions(const Paint *paint, SpanList *list) {
    const WeftExtend extend = paint->extend;
    const int bits = paint->fraction_bits;
    const uint32_t *end = list->pixels + list->used;
    for (uint32_t *at = list->pixels; at < end; at += LANES) {
        vec_store(at, offsets_at(extend, bits, vec_load(at)));
    }
}

/* Where offsets come from, before they are kept between the first and the last stop. */
typedef struct OffsetSource {
    bool listed; /* the list's pixels; otherwise the paint's first coordinate */
    int shift;
} OffsetSource;

/* A padded gradient that is longer than a few pixels needs no more than a shift. */
static OffsetSource find_offsets(const Paint *paint, SpanList *list) {
    const int shift = paint->fraction_bits - OFFSET_BITS;
    const bool shifts =
        paint->kind == PAINT_CONIC || (paint->extend == WEFT_EXTEND_PAD && shift >= 0);
    if (paint->kind == PAINT_LINEAR && shifts) return (OffsetSource){false, shift};
    switch (paint->kind) {
    case PAINT_RADIAL: find_positions(PAINT_RADIAL, paint, list); break;
    case PAINT_CONIC: find_positions(PAINT_CONIC, paint, list); break;
    default: find_positions(PAINT_LINEAR, paint, list); break;
    }
    if (!shifts) extend_positions(paint, list);
    return (OffsetSource){true, shifts ? shift : 0};
}

/* A loop's constant: its number of pairs, or one of these. */
enum {
    PAIRS_IN_LANES = 0,
    PAIRS_IN_MEMORY = -1
};

/* A gradient's constants, and its place in a span. */
typedef struct Colorer {
    int pairs;
    bool dither;
    OffsetSource source;
    Stops stops;
    uint32_t inner[LANES]; /* a copy of the offsets after the first, which stores cannot alias */
    Vec first, last;
    StopPair table;
    uint32_t per_column, recent;

    ListedSpan span;
    const uint32_t *listed;
    Vec positions;
} Colorer;

/* The vector that starts `x` pixels into the span, after which the place moves on by `count`. */
ALWAYS_INLINE Vec next_colors(int known_pairs, Colorer *colorer, int x, int count) {
    const Vec positions =
        colorer->source.listed ? vec_load(colorer->listed + x) : colorer->positions;
    colorer->positions = vec_add(positions, vec_splat(colorer->per_column * (uint32_t)count));
    const Vec offsets = vec_min(
        vec_max(vec_shift_signed(positions, colorer->source.shift), colorer->first), colorer->last);
    StopPair pair = colorer->table;
    if (known_pairs == PAIRS_IN_MEMORY) {
        pair = searched_pairs(colorer->dither, &colorer->stops, &colorer->recent, offsets);
    } else if (known_pairs != 1) {
        pair = permuted_pairs(&colorer->table, colorer->inner, colorer->pairs, offsets);
    }
    const Wide colors = mixed_stops(&pair, offsets);
    return colorer->dither ? dithered(colors, colorer->span.x + x, colorer->span.y)
                           : narrow(colors);
}

ALWAYS_INLINE void color_span(int known_pairs, Emit how, Colorer *colorer, const Outlet *outlet) {
    const int count = colorer->span.count;
    int i = unaligned_head(how, outlet, count);
    if (i > 0) {
        emit(PIPELINE_OVER, how, outlet, 0, next_colors(known_pairs, colorer, 0, i), some_lanes(i));
    }
    for (; i + LANES <= count; i += LANES) {
        emit(PIPELINE_OVER, how, outlet, i, next_colors(known_pairs, colorer, i, LANES), ALL_LANES);
    }
    if (i == count) return;
    emit(PIPELINE_OVER, how, outlet, i, next_colors(known_pairs, colorer, i, 0),
         some_lanes(count - i));
}

ALWAYS_INLINE void color_spans(int known_pairs, const Paint *paint, OffsetSource source,
                               SpanList *list, const Target *target) {
    const Stops stops = paint->stops;
    const PaintAxis axis = paint->u;
    const int pairs = known_pairs > 0 ? known_pairs : stops.count - 1;
    Colorer colorer = {pairs,
                       paint->dither,
                       source,
                       stops,
                       .first = vec_splat(stops.offsets[0]),
                       .last = vec_splat(stops.offsets[pairs]),
                       .per_column = (uint32_t)axis.per_column};
    memcpy(colorer.inner, stops.offsets + 1, sizeof colorer.inner);
    colorer.table = known_pairs == 1
                        ? one_pair(paint->dither, &stops, 0)
                        : stop_pair(paint->dither, vec_load(stops.offsets), vec_load(stops.scales),
                                    vec_load(stops.colors), vec_load(stops.colors + 1));
    const Vec lanes = vec_times(vec_splat(colorer.per_column), lane_numbers());
    /* All the vectors of a span are then the same. The dither repeats after four pixels. */
    const bool vertical = !source.listed && axis.per_column == 0 && (LANES >= 4 || !paint->dither);
    Outlet outlet = outlet_to(target, &weft_effects_over, paint->opaque);
    for (int n = 0; n < list->count; n++) {
        const ListedSpan span = list->spans[n];
        colorer.span = span;
        colorer.listed = list->pixels + span.start;
        colorer.positions =
            vec_add(vec_splat((uint32_t)weft_axis_at(&axis, span.x, span.y)), lanes);
        const Emit how = open_span(&outlet, list, span);
        if (vertical) {
            const Vec colors = next_colors(known_pairs, &colorer, 0, 0);
            for (int i = 0; i < span.count; i += LANES) {
                emit_some(PIPELINE_OVER, how, &outlet, i, colors, span.count - i);
            }
        } else if (known_pairs <= 0) {
            for (int i = 0; i < span.count; i += LANES) {
                emit_some(PIPELINE_OVER, how, &outlet, i,
                          next_colors(known_pairs, &colorer, i, LANES), span.count - i);
            }
        } else if (how == EMIT_STORE) {
            color_span(known_pairs, EMIT_STORE, &colorer, &outlet);
        } else if (how == EMIT_BLEND) {
            color_span(known_pairs, EMIT_BLEND, &colorer, &outlet);
        } else {
            color_span(known_pairs, EMIT_COVERED, &colorer, &outlet);
        }
    }
}

NEVER_INLINE void paint_gradient(const Paint *paint, SpanList *list, const Target *target) {
    const OffsetSource source = find_offsets(paint, list);
    const int pairs = paint->stops.count - 1;
    if (pairs == 1) {
        color_spans(1, paint, source, list, target);
    } else if (pairs > LANES) {
        color_spans(PAIRS_IN_MEMORY, paint, source, list, target);
    } else if (pairs == 2) {
        color_spans(2, paint, source, list, target);
    } else if (pairs == 3) {
        color_spans(3, paint, source, list, target);
    } else {
        color_spans(PAIRS_IN_LANES, paint, source, list, target);
    }
}

#endif
