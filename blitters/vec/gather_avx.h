/* Gathers of eight lanes, for `avx2` and `avx512`. They are made of plain loads, since the gather
 * instructions are slower on AMD's CPUs, and far slower on Intel's under some microcode. */
#ifndef WEFT_BLITTERS_VEC_GATHER_AVX_H
#define WEFT_BLITTERS_VEC_GATHER_AVX_H

#include "blitters/vec/common.h"

typedef struct Offsets {
    int32_t of[LANES];
} Offsets;

/* Through memory, which costs less than taking each lane out of the register. */
ALWAYS_INLINE void spill(Vec vector, Offsets *offsets) {
    vec_store(offsets, vector);
    __asm__("" : "+m"(*offsets));
}

/* The includer defines these two. */
ALWAYS_INLINE Vec vec_gather_at(const uint8_t *base, const int32_t *offsets);
ALWAYS_INLINE void vec_gather_pairs_at(const uint8_t *base, const int32_t *offsets, Vec *first,
                                       Vec *second);

ALWAYS_INLINE Vec vec_gather(const uint8_t *base, Vec offsets) {
    Offsets at;
    spill(offsets, &at);
    return vec_gather_at(base, at.of);
}

ALWAYS_INLINE void vec_gather_pairs(const uint8_t *base, Vec offsets, Vec *first, Vec *second) {
    Offsets at;
    spill(offsets, &at);
    vec_gather_pairs_at(base, at.of, first, second);
}

ALWAYS_INLINE __m256i broadcast_lane(const uint8_t *address) {
    int32_t lane = 0;
    memcpy(&lane, address, sizeof lane);
    return _mm256_set1_epi32(lane);
}

ALWAYS_INLINE __m256i broadcast_pair(const uint8_t *address) {
    int64_t pair = 0;
    memcpy(&pair, address, sizeof pair);
    return _mm256_set1_epi64x(pair);
}

/* Two or four lanes, repeated to fill the vector. */
ALWAYS_INLINE __m256i gather_two(const uint8_t *base, const int32_t *at) {
    return _mm256_blend_epi32(broadcast_lane(base + at[0]), broadcast_lane(base + at[1]), 0xaa);
}

ALWAYS_INLINE __m256i gather_four(const uint8_t *base, const int32_t *at) {
    return _mm256_blend_epi32(gather_two(base, at), gather_two(base, at + 2), 0xcc);
}

ALWAYS_INLINE __m256i gather_eight(const uint8_t *base, const int32_t *at) {
    return _mm256_blend_epi32(gather_four(base, at), gather_four(base, at + 4), 0xf0);
}

/* The pairs of lanes at two offsets from `low`, then at two from `high`. */
ALWAYS_INLINE __m256i gather_four_pairs(const uint8_t *base, const int32_t *low,
                                        const int32_t *high) {
    return _mm256_blend_epi32(
        _mm256_blend_epi32(broadcast_pair(base + low[0]), broadcast_pair(base + low[1]), 0xcc),
        _mm256_blend_epi32(broadcast_pair(base + high[0]), broadcast_pair(base + high[1]), 0xcc),
        0xf0);
}

#endif
