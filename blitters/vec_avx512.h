/* The primitives on AVX-512 F, BW and VL. */
#ifndef WEFT_BLITTERS_VEC_AVX512_H
#define WEFT_BLITTERS_VEC_AVX512_H

#define LANES 16
#include "blitters/vec_common.h"

ALWAYS_INLINE __mmask16 first_lanes(int count) {
    return (__mmask16)((1U << count) - 1);
}

ALWAYS_INLINE __mmask16 nonzero_lanes(Vec a) {
    return _mm512_test_epi32_mask((__m512i)a, (__m512i)a);
}

ALWAYS_INLINE Vec vec_load_part(const void *address, int count) {
    return (Vec)_mm512_maskz_loadu_epi32(first_lanes(count), address);
}

ALWAYS_INLINE void vec_store_part(void *address, Vec vector, int count) {
    _mm512_mask_storeu_epi32(address, first_lanes(count), (__m512i)vector);
}

ALWAYS_INLINE Vec vec_load_bytes(const uint8_t *bytes) {
    return (Vec)_mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)bytes));
}

ALWAYS_INLINE Vec vec_load_words(const void *address) {
    return (Vec)_mm512_cvtepu16_epi32(_mm256_loadu_si256(address));
}

/* Unoptimised, GCC's gathers are macros that pass their own mask with the wrong sign. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"

ALWAYS_INLINE Vec vec_gather(const uint8_t *base, Vec offsets) {
    return (Vec)_mm512_i32gather_epi32((__m512i)offsets, base, 1);
}

ALWAYS_INLINE void vec_gather_pairs(const uint8_t *base, Vec offsets, Vec *first, Vec *second) {
    const __m512i low = _mm512_i32gather_epi64(_mm512_castsi512_si256((__m512i)offsets), base, 1);
    const __m512i high =
        _mm512_i32gather_epi64(_mm512_extracti64x4_epi64((__m512i)offsets, 1), base, 1);
    const Vec even = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30};
    *first = (Vec)_mm512_permutex2var_epi32(low, (__m512i)even, high);
    *second = (Vec)_mm512_permutex2var_epi32(low, (__m512i)(even + 1), high);
}

#pragma GCC diagnostic pop

ALWAYS_INLINE Vec vec_permute(Vec table, Vec indices) {
    return (Vec)_mm512_permutexvar_epi32((__m512i)indices, (__m512i)table);
}

ALWAYS_INLINE Vec vec_min(Vec a, Vec b) {
    return (Vec)_mm512_min_epi32((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE Vec vec_max(Vec a, Vec b) {
    return (Vec)_mm512_max_epi32((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE Vec vec_if_zero(Vec test, Vec zero, Vec other) {
    return (Vec)_mm512_mask_mov_epi32((__m512i)zero, nonzero_lanes(test), (__m512i)other);
}

ALWAYS_INLINE void vec_store_visible(void *address, Vec vector) {
    _mm512_mask_storeu_epi32(address, nonzero_lanes(vector), (__m512i)vector);
}

ALWAYS_INLINE Vec vec_join_bytes(Vec low, Vec high) {
    const Vec order =
        (Vec){0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3} * 0x04000400U + 0x02000000U;
    return (Vec)_mm512_mask_shuffle_epi8((__m512i)low, 0xaaaaaaaaaaaaaaaaU, (__m512i)high,
                                         (__m512i)order);
}

ALWAYS_INLINE Vec vec_alpha_words(Vec a) {
    const Vec order =
        (Vec){0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3} * 0x00040004U + 0x80038003U;
    return (Vec)_mm512_shuffle_epi8((__m512i)a, (__m512i)order);
}

ALWAYS_INLINE Vec vec_divide_words(Vec a) {
    return (Vec)_mm512_mulhi_epu16((__m512i)(a + 0x00800080U), _mm512_set1_epi16(257));
}

ALWAYS_INLINE Vec vec_add_bytes(Vec a, Vec b) {
    return (Vec)_mm512_adds_epu8((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE Vec vec_subtract_bytes(Vec a, Vec b) {
    return (Vec)_mm512_subs_epu8((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE Vec vec_times_high(Vec a, Vec b) {
    return (Vec)_mm512_mulhi_epu16((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE void vec_zip(Vec a, Vec b, Vec *first, Vec *second) {
    const Vec order = {0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23};
    *first = (Vec)_mm512_permutex2var_epi32((__m512i)a, (__m512i)order, (__m512i)b);
    *second = (Vec)_mm512_permutex2var_epi32((__m512i)a, (__m512i)(order + 8), (__m512i)b);
}

#endif
