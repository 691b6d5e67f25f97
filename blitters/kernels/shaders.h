/* The built-in shaders on vectors. */
#ifndef WEFT_BLITTERS_KERNELS_SHADERS_H
#define WEFT_BLITTERS_KERNELS_SHADERS_H

#include "blitters/kernels/filters.h"

/* The lanes of a span's next vector. Not being a constant, `whole` costs a branch. */
ALWAYS_INLINE Lanes lanes_left(int count) {
    return count >= LANES ? ALL_LANES : some_lanes(count);
}

/* The high 32 bits of each product. */
ALWAYS_INLINE Vec times_high_lanes(Vec a, uint32_t b) {
    const Vec low = masked(a, 0xffff);
    const Vec high = vec_shift_right(a, 16);
    const Vec first =
        vec_add(vec_times(high, vec_splat(b & 0xffff)), vec_times_high(low, vec_splat(b & 0xffff)));
    const Vec second = vec_add(vec_times(low, vec_splat(b >> 16)), masked(first, 0xffff));
    return vec_add(vec_times(high, vec_splat(b >> 16)),
                   vec_add(vec_shift_right(first, 16), vec_shift_right(second, 16)));
}

/* Signed lanes over a divisor, rounded toward zero. `reciprocal` is UINT32_MAX over it. */
ALWAYS_INLINE Vec divided(Vec a, uint32_t divisor, uint32_t reciprocal) {
    if (divisor == 1) return a;
    const Vec sign = vec_shift_signed(a, 31);
    const Vec size = vec_subtract(vec_xor(a, sign), sign);
    const Vec next = vec_add(times_high_lanes(size, reciprocal), vec_splat(1));
    const Vec rest = vec_subtract(size, vec_times(next, vec_splat(divisor)));
    return vec_subtract(vec_xor(vec_add(next, vec_shift_signed(rest, 31)), sign), sign);
}

/* The low byte of weft_hash_pair(0, a, b), whose 64-bit products are made from halves. */
ALWAYS_INLINE Vec noise_at(Vec a, Vec b) {
    const uint64_t offset = 0x632be59bd9b4e019U;
    const uint64_t factors[] = {0x9e3779b97f4a7c15U, 0xd6e8feb86659fd93U};
    /* The halves of two numbers, of which the offset is odd, add up without overflow. */
    const Vec half = vec_subtract(b, vec_shift_right(b, 1));
    const Vec carry = vec_shift_right(vec_add(half, vec_splat((uint32_t)offset >> 1)), 31);
    Vec halves[] = {vec_add(b, vec_splat((uint32_t)offset)),
                    vec_add(vec_add(a, carry), vec_splat((uint32_t)(offset >> 32)))};
    UNROLLED for (int i = 0; i < 2; i++) {
        const uint32_t factor = (uint32_t)factors[i];
        halves[1] = vec_add(vec_add(vec_times(halves[1], vec_splat(factor)),
                                    vec_times(halves[0], vec_splat((uint32_t)(factors[i] >> 32)))),
                            times_high_lanes(halves[0], factor));
        halves[0] = vec_times(halves[0], vec_splat(factor));
        if (i == 0) halves[0] = vec_xor(halves[0], halves[1]);
    }
    const Vec shifted = vec_or(vec_shift_right(halves[0], 29), vec_shift_left(halves[1], 3));
    return masked(vec_xor(halves[0], shifted), 255);
}

ALWAYS_INLINE Vec if_below(Vec a, uint32_t limit, Vec below, Vec above) {
    return vec_if_zero(masked(vec_subtract(a, vec_splat(limit)), 1U << 31), above, below);
}

static void dissolve(const WeftShaderSpan *given) {
    /* With so few lanes, the CPU's own 64-bit products are faster. */
    if (LANES < 8) {
        weft_shading_simple.dissolve(given);
        return;
    }
    const WeftShaderSpan span = *given;
    const Dissolving how = weft_dissolving(span.parameters);
    const uint32_t grain = (uint32_t)how.grain;
    const uint32_t reciprocal = UINT32_MAX / grain;
    for (int x = 0; x < span.count; x += LANES) {
        const Lanes lanes = lanes_left(span.count - x);
        const Vec pixels = load_lanes(span.pixels + x, lanes);
        if (!vec_any(pixels)) continue;
        const Vec noise = noise_at(divided(load_lanes(span.u + x, lanes), grain, reciprocal),
                                   divided(load_lanes(span.v + x, lanes), grain, reciprocal));
        const Vec edge = vec_splat(how.edge);
        const Vec glowing = vec_add(scale(edge, vec_alpha_words(pixels)), uncovered(pixels, edge));
        const Vec kept = if_below(noise, how.edge_end, glowing, pixels);
        store_lanes(span.pixels + x, if_below(noise, how.gone, vec_splat(0), kept), lanes);
    }
}

static void scanlines(const WeftShaderSpan *given) {
    const WeftShaderSpan span = *given;
    const uint32_t factor = weft_scanline_factor(span.parameters, span.y);
    const Wide factors = widen(vec_splat(ALPHA_BITS | factor * 0x010101U));
    for (int x = 0; factor != 255 && x < span.count; x += LANES) {
        const Lanes lanes = lanes_left(span.count - x);
        store_lanes(span.pixels + x, multiply(load_lanes(span.pixels + x, lanes), factors), lanes);
    }
}

/* As unpremultiplied, with no lane taken on its own. */
ALWAYS_INLINE Vec straightened(Vec pixels) {
    const Vec alpha = vec_shift_right(pixels, 24);
    const Vec reciprocal = vec_look_up(weft_alpha_reciprocals, alpha);
    Vec result = masked(pixels, ALPHA_BITS);
    UNROLLED for (int shift = 0; shift < 24; shift += 8) {
        const Vec channel = vec_min(masked(vec_shift_right(pixels, shift), 255), alpha);
        const Vec scaled =
            vec_add(vec_times_words(channel, vec_splat(255)), vec_shift_right(alpha, 1));
        result = vec_or(result,
                        vec_shift_left(vec_shift_right(vec_times(scaled, reciprocal), 24), shift));
    }
    return result;
}

/* A posterizing's constants, in both words. */
typedef struct Levels {
    Vec steps, thresholds;
    Vec whole, fraction; /* of 255 / steps, in 16.16 and rounded up */
} Levels;

ALWAYS_INLINE Vec leveled(const Levels *levels, Vec words) {
    const Vec raised = vec_add(vec_times_words(words, levels->steps), levels->thresholds);
    const Vec level = /* floor(raised / 255) */
        masked(vec_shift_right(vec_times_high(raised, vec_splat(0x80818081U)), 7), 0x00ff00ffU);
    return vec_add(vec_times_words(level, levels->whole), vec_times_high(level, levels->fraction));
}

static void posterize(const WeftShaderSpan *given) {
    const WeftShaderSpan span = *given;
    const uint32_t steps = weft_posterize_steps(span.parameters);
    const uint32_t ratio = ((255U << 16) + steps - 1) / steps;
    const Vec thresholds =
        vec_if_zero(masked(lane_numbers(), 1), vec_splat(weft_posterize_threshold(span.x, span.y)),
                    vec_splat(weft_posterize_threshold(span.x ^ 1, span.y)));
    const Levels levels = {splat_words(steps), both_words(thresholds), splat_words(ratio >> 16),
                           splat_words(ratio & 0xffff)};
    for (int x = 0; x < span.count; x += LANES) {
        const Lanes lanes = lanes_left(span.count - x);
        const Vec pixels = load_lanes(span.pixels + x, lanes);
        const bool opaque = is_opaque(pixels);
        const Wide wide = widen(opaque ? pixels : straightened(pixels));
        const Vec colors = with_alpha_of(
            narrow((Wide){leveled(&levels, wide.blue_red), leveled(&levels, wide.green_alpha)}),
            pixels);
        store_lanes(span.pixels + x, opaque ? colors : premultiplied(colors), lanes);
    }
}

#endif
