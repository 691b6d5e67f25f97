/* The primitives that 128-bit instruction sets all lack, made from single lanes. */
#ifndef WEFT_BLITTERS_VEC_FOUR_LANES_H
#define WEFT_BLITTERS_VEC_FOUR_LANES_H

#define LANES 4
#include "blitters/vec/common.h"

typedef uint64_t PairVec __attribute__((vector_size(16)));

ALWAYS_INLINE uint32_t load_lane(const uint8_t *address) {
    uint32_t lane = 0;
    memcpy(&lane, address, sizeof lane);
    return lane;
}

ALWAYS_INLINE uint64_t load_pair(const uint8_t *address) {
    uint64_t pair = 0;
    memcpy(&pair, address, sizeof pair);
    return pair;
}

ALWAYS_INLINE Vec vec_load_part(const void *address, int count) {
    const uint8_t *bytes = address;
    if (count == 1) return (Vec){load_lane(bytes)};
    if (count == 4) return vec_load(bytes);
    return (Vec)(PairVec){load_pair(bytes), count == 3 ? load_lane(bytes + 8) : 0};
}

ALWAYS_INLINE void vec_store_part(void *address, Vec vector, int count) {
    uint8_t *bytes = address;
    const uint64_t pair = ((PairVec)vector)[0];
    const uint32_t third = vector[2];
    if (count == 1) {
        memcpy(bytes, &pair, 4);
    } else if (count == 4) {
        vec_store(bytes, vector);
    } else {
        memcpy(bytes, &pair, 8);
        if (count == 3) memcpy(bytes + 8, &third, 4);
    }
}

ALWAYS_INLINE Vec vec_gather_at(const uint8_t *base, const int32_t *at) {
    return (Vec){load_lane(base + at[0]), load_lane(base + at[1]), load_lane(base + at[2]),
                 load_lane(base + at[3])};
}

ALWAYS_INLINE void vec_gather_pairs_at(const uint8_t *base, const int32_t *at, Vec *first,
                                       Vec *second) {
    const Vec low = (Vec)(PairVec){load_pair(base + at[0]), load_pair(base + at[1])};
    const Vec high = (Vec)(PairVec){load_pair(base + at[2]), load_pair(base + at[3])};
    *first = (Vec){low[0], low[2], high[0], high[2]};
    *second = (Vec){low[1], low[3], high[1], high[3]};
}

ALWAYS_INLINE Vec vec_gather(const uint8_t *base, Vec offsets) {
    const SignedVec at = (SignedVec)offsets;
    return vec_gather_at(base, (const int32_t[]){at[0], at[1], at[2], at[3]});
}

ALWAYS_INLINE void vec_gather_pairs(const uint8_t *base, Vec offsets, Vec *first, Vec *second) {
    const SignedVec at = (SignedVec)offsets;
    vec_gather_pairs_at(base, (const int32_t[]){at[0], at[1], at[2], at[3]}, first, second);
}

ALWAYS_INLINE Vec vec_running_sums(Vec a) {
    const Vec pairs = a + (Vec)((PairVec)a << 32);
    return pairs +
           ((Vec){pairs[1], pairs[1], pairs[1], pairs[1]} & (Vec){0, 0, UINT32_MAX, UINT32_MAX});
}

ALWAYS_INLINE Vec vec_if_zero(Vec test, Vec zero, Vec other) {
    const Vec mask = (Vec)(test == 0);
    return (zero & mask) | (other & ~mask);
}

ALWAYS_INLINE void vec_store_visible(void *address, Vec vector) {
    vec_store(address, vector | (vec_load(address) & (Vec)(vector == 0)));
}

ALWAYS_INLINE void vec_zip(Vec a, Vec b, Vec *first, Vec *second) {
    *first = (Vec){a[0], b[0], a[1], b[1]};
    *second = (Vec){a[2], b[2], a[3], b[3]};
}

#endif
