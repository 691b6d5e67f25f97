/* Arithmetic on vectors of pixels: products, mixes and the colour effects. Like every kernel
 * header, it is included after an instruction set's primitives. */
#ifndef WEFT_BLITTERS_KERNELS_COLOR_H
#define WEFT_BLITTERS_KERNELS_COLOR_H

#include "blitters/kernels.h"

enum {
    VEC_BYTES = 4 * LANES
};

/* 0, 1, 2 and so on. */
ALWAYS_INLINE Vec lane_numbers(void) {
    static const uint32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return vec_load(numbers);
}

ALWAYS_INLINE uint32_t first_lane(Vec vector) {
    uint32_t lanes[LANES];
    vec_store(lanes, vector);
    return lanes[0];
}

ALWAYS_INLINE Vec masked(Vec a, uint32_t mask) {
    return vec_and(a, vec_splat(mask));
}

ALWAYS_INLINE Vec clamped(Vec a, Vec high) {
    return vec_min(vec_max(a, vec_splat(0)), high);
}

/* The low word of each lane in both. */
ALWAYS_INLINE Vec both_words(Vec a) {
    return vec_or(a, vec_shift_left(a, 16));
}

/* Pixels with a word for each channel, which leaves room to multiply. */
typedef struct Wide {
    Vec blue_red, green_alpha;
} Wide;

ALWAYS_INLINE Wide widen(Vec pixels) {
    return (Wide){masked(pixels, 0x00ff00ffU), vec_high_bytes(pixels)};
}

ALWAYS_INLINE Vec narrow(Wide wide) {
    return vec_join_bytes(wide.blue_red, wide.green_alpha);
}

/* `multiply` is mul() of each channel by its factor, and `modulated` takes the factors from other
 * pixels. `uncovered` is what `cover` leaves showing of `pixels`. */
#ifdef VEC_MULTIPLIES_BYTES
ALWAYS_INLINE Vec multiply(Vec pixels, Wide factors) {
    return vec_multiply_bytes(pixels, narrow(factors));
}

ALWAYS_INLINE Vec modulated(Vec pixels, Vec factors) {
    return vec_multiply_bytes(pixels, factors);
}

ALWAYS_INLINE Vec uncovered(Vec pixels, Vec cover) {
    return vec_multiply_bytes(pixels, vec_xor(vec_alpha_bytes(cover), vec_splat(UINT32_MAX)));
}
#else
ALWAYS_INLINE Vec multiply(Vec pixels, Wide factors) {
    const Wide wide = widen(pixels);
    return narrow((Wide){vec_divide_words(vec_times_words(wide.blue_red, factors.blue_red)),
                         vec_divide_words(vec_times_words(wide.green_alpha, factors.green_alpha))});
}

ALWAYS_INLINE Vec modulated(Vec pixels, Vec factors) {
    return multiply(pixels, widen(factors));
}

/* The alpha is inverted last: GCC would otherwise use an instruction that waits on the loop's
 * previous round. */
ALWAYS_INLINE Vec uncovered(Vec pixels, Vec cover) {
    const Vec rest = vec_xor(vec_alpha_words(cover), vec_splat(0x00ff00ffU));
    return multiply(pixels, (Wide){rest, rest});
}
#endif

/* As `multiply`, with one factor for all channels, given in both words. */
ALWAYS_INLINE Vec scale(Vec pixels, Vec factor) {
    return multiply(pixels, (Wide){factor, factor});
}

/* Factors that are used long enough to repay preparing them. */
#ifdef VEC_ROUNDS_PRODUCTS
/* About 32768 / 255 times the factor. These corrections make the product exact for every byte. */
ALWAYS_INLINE uint32_t prepared_word(uint32_t factor) {
    static const int8_t corrections[256] = {
        [11] = -1, [19] = -1, [23] = -1,  [29] = -1, [41] = -1, [43] = -1, [47] = -1, [59] = -1,
        [61] = -1, [67] = -1, [103] = -1, [152] = 1, [188] = 1, [194] = 1, [196] = 1, [208] = 1,
        [212] = 1, [214] = 1, [226] = 1,  [232] = 1, [236] = 1, [244] = 1, [255] = -1};
    return (uint32_t)((int)(factor * 257 + 1) / 2 + corrections[factor]);
}

ALWAYS_INLINE Vec times_prepared(Vec words, Vec factors) {
    return vec_times_rounded(words, factors);
}
#else
ALWAYS_INLINE uint32_t prepared_word(uint32_t factor) {
    return factor;
}

ALWAYS_INLINE Vec times_prepared(Vec words, Vec factors) {
    return vec_divide_words(vec_times_words(words, factors));
}
#endif

ALWAYS_INLINE Vec prepared_factor(uint32_t factor) {
    return vec_splat(prepared_word(factor) * 0x10001U);
}

ALWAYS_INLINE Wide prepared_color(uint32_t color) {
    return (Wide){vec_splat(prepared_word(color & 255) | prepared_word(color >> 16 & 255) << 16),
                  vec_splat(prepared_word(color >> 8 & 255) | prepared_word(color >> 24) << 16)};
}

/* These give the same as `multiply` and `scale`. */
ALWAYS_INLINE Vec multiply_prepared(Vec pixels, Wide factors) {
    const Wide wide = widen(pixels);
    return narrow((Wide){times_prepared(wide.blue_red, factors.blue_red),
                         times_prepared(wide.green_alpha, factors.green_alpha)});
}

ALWAYS_INLINE Vec scale_prepared(Vec pixels, Vec factor) {
    return multiply_prepared(pixels, (Wide){factor, factor});
}

/* As `multiply_prepared`, where only the alpha of the result matters. */
ALWAYS_INLINE Vec multiply_alpha(Vec pixels, Wide factors) {
    return vec_shift_left(times_prepared(vec_high_bytes(pixels), factors.green_alpha), 8);
}

ALWAYS_INLINE Vec over(Vec source, Vec target) {
    return vec_add_bytes(source, uncovered(target, source));
}

ALWAYS_INLINE Vec with_alpha_of(Vec colors, Vec alphas) {
    return vec_or(masked(colors, ~ALPHA_BITS), masked(alphas, ALPHA_BITS));
}

ALWAYS_INLINE Vec premultiplied(Vec pixels) {
    return scale(vec_or(pixels, vec_splat(ALPHA_BITS)), vec_alpha_words(pixels));
}

ALWAYS_INLINE bool is_opaque(Vec pixels) {
    return !vec_any(vec_xor(masked(pixels, ALPHA_BITS), vec_splat(ALPHA_BITS)));
}

NEVER_INLINE void unpremultiply_lanes(uint32_t lanes[LANES]) {
    for (int i = 0; i < LANES; i++) lanes[i] = weft_unpremultiply(lanes[i]);
}

ALWAYS_INLINE Vec unpremultiplied(Vec pixels) {
    if (is_opaque(pixels)) return pixels;
    uint32_t lanes[LANES];
    vec_store(lanes, pixels);
    unpremultiply_lanes(lanes);
    return vec_load(lanes);
}

/* `weights` are from vec_lerp_weights. */
ALWAYS_INLINE Wide lerp(Wide from, Wide to, Vec weights) {
    return (Wide){vec_lerp_words(from.blue_red, to.blue_red, weights),
                  vec_lerp_words(from.green_alpha, to.green_alpha, weights)};
}

ALWAYS_INLINE Vec mix(Vec from, Vec to, uint32_t amount) {
    return vec_add_bytes(scale(from, vec_splat((255 - amount) * 0x10001U)),
                         scale(to, vec_splat(amount * 0x10001U)));
}

/* From 0 to 255 in each lane. */
ALWAYS_INLINE Vec grey_of(Vec pixels) {
    const Wide wide = widen(pixels);
    const Vec terms = vec_add(vec_times_words(wide.blue_red, vec_splat(77U << 16 | 29)),
                              vec_times_words(wide.green_alpha, vec_splat(150)));
    const Vec sum = vec_add(vec_add(terms, vec_shift_right(terms, 16)), vec_splat(128));
    return masked(vec_high_bytes(sum), 255);
}

ALWAYS_INLINE Vec greyed(Vec pixels, uint32_t amount) {
    const Vec grey = grey_of(pixels);
    return mix(pixels, with_alpha_of(narrow((Wide){both_words(grey), grey}), pixels), amount);
}

ALWAYS_INLINE Vec flashed(Vec pixels, WeftColor flash, bool straight) {
    const Vec color = with_alpha_of(vec_splat(flash), pixels);
    return mix(pixels, straight ? color : premultiplied(color), flash >> 24);
}

#endif
