/* The vector primitives in plain C. With derived.h, this file is also their specification:
 * each instruction set's headers define the same functions with the same results. */
#ifndef WEFT_BLITTERS_VEC_PORTABLE_H
#define WEFT_BLITTERS_VEC_PORTABLE_H

#include "src/base/number.h"

#define LANES 2

/* Pixels or 32-bit numbers. Some primitives see each lane as two 16-bit words, or four bytes. */
typedef uint64_t Vec;

ALWAYS_INLINE uint32_t lane(Vec vector, int i) {
    return (uint32_t)(vector >> 32 * i);
}

ALWAYS_INLINE Vec from_lanes(uint32_t first, uint32_t second) {
    return first | (Vec)second << 32;
}

/* The vector of an expression in which `i` is the lane's number. */
#define RETURN_EACH_LANE(value)                                                                    \
    int i = 0;                                                                                     \
    const uint32_t first = (value);                                                                \
    i = 1;                                                                                         \
    return from_lanes(first, (value))

/* Memory may have any alignment. */
ALWAYS_INLINE Vec vec_load(const void *address) {
    Vec vector = 0;
    memcpy(&vector, address, sizeof vector);
    return vector;
}

/* The same, for a vector that is used more than once. */
ALWAYS_INLINE Vec vec_load_once(const void *address) {
    return vec_load(address);
}

/* Copies 8 or 16 pixels; the count is a constant. */
ALWAYS_INLINE void vec_copy(uint8_t *to, const uint8_t *from, int count) {
    memcpy(to, from, (size_t)count * 4);
}

ALWAYS_INLINE void vec_store(void *address, Vec vector) {
    memcpy(address, &vector, sizeof vector);
}

ALWAYS_INLINE uint32_t load_lane(const void *address) {
    uint32_t value = 0;
    memcpy(&value, address, sizeof value);
    return value;
}

/* The first `count` lanes, 1 to LANES, with the rest zero. No other byte is touched. */
ALWAYS_INLINE Vec vec_load_part(const void *address, int count) {
    return count == LANES ? vec_load(address) : load_lane(address);
}

ALWAYS_INLINE void vec_store_part(void *address, Vec vector, int count) {
    const uint32_t first = lane(vector, 0);
    if (count == LANES) {
        vec_store(address, vector);
    } else {
        memcpy(address, &first, sizeof first);
    }
}

/* A byte or a word for each lane. */
ALWAYS_INLINE Vec vec_load_bytes(const uint8_t *bytes) {
    return from_lanes(bytes[0], bytes[1]);
}

ALWAYS_INLINE Vec vec_load_words(const void *address) {
    return from_lanes(load_lane(address) & 0xffff, load_lane(address) >> 16);
}

ALWAYS_INLINE void vec_store_words(void *address, Vec vector) {
    vec_store_part(address, (vector & 0xffff) | vector >> 32 << 16, 1);
}

/* The lanes at signed byte offsets from `base`. */
ALWAYS_INLINE Vec vec_gather(const uint8_t *base, Vec offsets) {
    RETURN_EACH_LANE(load_lane(base + (int32_t)lane(offsets, i)));
}

/* The same, and the lanes that follow them in memory. */
ALWAYS_INLINE void vec_gather_pairs(const uint8_t *base, Vec offsets, Vec *first, Vec *second) {
    *first = vec_gather(base, offsets);
    *second = vec_gather(base + 4, offsets);
}

/* The same two, with the offsets in memory. */
ALWAYS_INLINE Vec vec_gather_at(const uint8_t *base, const int32_t *offsets) {
    RETURN_EACH_LANE(load_lane(base + offsets[i]));
}

ALWAYS_INLINE void vec_gather_pairs_at(const uint8_t *base, const int32_t *offsets, Vec *first,
                                       Vec *second) {
    *first = vec_gather_at(base, offsets);
    *second = vec_gather_at(base + 4, offsets);
}

/* The lanes of `table` that `indices` name, modulo LANES. */
ALWAYS_INLINE Vec vec_permute(Vec table, Vec indices) {
    RETURN_EACH_LANE(lane(table, (int)(lane(indices, i) % LANES)));
}

/* The sum of each lane and all those before it. */
ALWAYS_INLINE Vec vec_running_sums(Vec a) {
    return a + (a << 32);
}

ALWAYS_INLINE Vec vec_splat(uint32_t value) {
    return from_lanes(value, value);
}

ALWAYS_INLINE Vec vec_and(Vec a, Vec b) {
    return a & b;
}

ALWAYS_INLINE Vec vec_or(Vec a, Vec b) {
    return a | b;
}

ALWAYS_INLINE Vec vec_xor(Vec a, Vec b) {
    return a ^ b;
}

/* These three wrap. */
ALWAYS_INLINE Vec vec_add(Vec a, Vec b) {
    RETURN_EACH_LANE(lane(a, i) + lane(b, i));
}

ALWAYS_INLINE Vec vec_subtract(Vec a, Vec b) {
    RETURN_EACH_LANE(lane(a, i) - lane(b, i));
}

ALWAYS_INLINE Vec vec_times(Vec a, Vec b) {
    RETURN_EACH_LANE(lane(a, i) * lane(b, i));
}

ALWAYS_INLINE Vec vec_shift_left(Vec a, int bits) {
    return a << bits & vec_splat(UINT32_MAX << bits);
}

ALWAYS_INLINE Vec vec_shift_right(Vec a, int bits) {
    return a >> bits & vec_splat(UINT32_MAX >> bits);
}

/* These three take lanes as signed. */
ALWAYS_INLINE Vec vec_shift_signed(Vec a, int bits) {
    RETURN_EACH_LANE((uint32_t)((int32_t)lane(a, i) >> bits));
}

ALWAYS_INLINE Vec vec_min(Vec a, Vec b) {
    RETURN_EACH_LANE((int32_t)lane(a, i) < (int32_t)lane(b, i) ? lane(a, i) : lane(b, i));
}

ALWAYS_INLINE Vec vec_max(Vec a, Vec b) {
    RETURN_EACH_LANE((int32_t)lane(a, i) > (int32_t)lane(b, i) ? lane(a, i) : lane(b, i));
}

/* Of signed lanes other than INT32_MIN. */
ALWAYS_INLINE Vec vec_absolute(Vec a) {
    RETURN_EACH_LANE(lane(a, i) >> 31 ? 0 - lane(a, i) : lane(a, i));
}

ALWAYS_INLINE Vec vec_min_unsigned(Vec a, Vec b) {
    RETURN_EACH_LANE(lane(a, i) < lane(b, i) ? lane(a, i) : lane(b, i));
}

/* `zero` where `test` is 0, and `other` elsewhere. */
ALWAYS_INLINE Vec vec_if_zero(Vec test, Vec zero, Vec other) {
    RETURN_EACH_LANE(lane(test, i) == 0 ? lane(zero, i) : lane(other, i));
}

/* Stores the lanes that are not zero. The others may be written with their own value. */
ALWAYS_INLINE void vec_store_visible(void *address, Vec vector) {
    vec_store(address, vec_if_zero(vector, vec_load(address), vector));
}

/* The high byte of each word. */
ALWAYS_INLINE Vec vec_high_bytes(Vec a) {
    return a >> 8 & vec_splat(0x00ff00ffU);
}

/* A pixel's alpha in both of its words. */
ALWAYS_INLINE Vec vec_alpha_words(Vec a) {
    return (a >> 24 & vec_splat(255)) * 0x10001U;
}

/* The sums of words, which wrap. */
ALWAYS_INLINE Vec vec_add_words(Vec a, Vec b) {
    const Vec tops = vec_splat(0x80008000U);
    return ((a & ~tops) + (b & ~tops)) ^ ((a ^ b) & tops);
}

ALWAYS_INLINE uint32_t rounded_product(uint32_t a, uint32_t b) {
    return (uint32_t)((int16_t)a * (int16_t)b + 0x4000) >> 15 & 0xffff;
}

/* (a * b + 0x4000) >> 15, for signed words that are not both -32768. */
ALWAYS_INLINE Vec vec_times_rounded(Vec a, Vec b) {
    RETURN_EACH_LANE(rounded_product(lane(a, i), lane(b, i)) |
                     rounded_product(lane(a, i) >> 16, lane(b, i) >> 16) << 16);
}

/* The products of words; each must fit in a word. */
ALWAYS_INLINE Vec vec_times_words(Vec a, Vec b) {
    RETURN_EACH_LANE((lane(a, i) & 0xffff) * (lane(b, i) & 0xffff) |
                     (lane(a, i) & 0xffff0000U) * (lane(b, i) >> 16));
}

/* The weights for vec_lerp_words, from words that are 0 to 256. */
ALWAYS_INLINE Vec vec_lerp_weights(Vec shares) {
    return shares;
}

/* (from * (256 - share) + to * share + 128) >> 8, for words up to 255. */
ALWAYS_INLINE Vec vec_lerp_words(Vec from, Vec to, Vec weights) {
    const Vec rest = vec_splat(0x01000100U) - weights;
    return vec_high_bytes(vec_times_words(from, rest) + vec_times_words(to, weights) +
                          vec_splat(0x00800080U));
}

/* Whether any lane is not zero. */
ALWAYS_INLINE bool vec_any(Vec a) {
    return a != 0;
}

/* round(word / 255), for words up to 255 * 255. */
ALWAYS_INLINE Vec vec_divide_words(Vec a) {
    const Vec rounded = a + vec_splat(0x00800080U);
    return vec_high_bytes(rounded + vec_high_bytes(rounded));
}

/* Bytes, stopping at 255 and at 0. */
ALWAYS_INLINE Vec vec_add_bytes(Vec a, Vec b) {
    const Vec tops = vec_splat(0x80808080U);
    const Vec low = (a & ~tops) + (b & ~tops);
    const Vec carries = ((a & b) | ((a | b) & low)) & tops;
    return (low ^ ((a ^ b) & tops)) | ((carries << 1) - (carries >> 7));
}

ALWAYS_INLINE Vec vec_subtract_bytes(Vec a, Vec b) {
    return ~vec_add_bytes(~a, b);
}

/* The high word of each product of words. */
ALWAYS_INLINE Vec vec_times_high(Vec a, Vec b) {
    RETURN_EACH_LANE((lane(a, i) & 0xffff) * (lane(b, i) & 0xffff) >> 16 |
                     ((lane(a, i) >> 16) * (lane(b, i) >> 16) & 0xffff0000U));
}

/* The lanes of `a` and `b` in turn, as two vectors. */
ALWAYS_INLINE void vec_zip(Vec a, Vec b, Vec *first, Vec *second) {
    *first = from_lanes(lane(a, 0), lane(b, 0));
    *second = from_lanes(lane(a, 1), lane(b, 1));
}

#endif
