/* The primitives on AVX-512 F, BW and VL. */
#ifndef WEFT_BLITTERS_VEC_AVX512_H
#define WEFT_BLITTERS_VEC_AVX512_H

#define LANES 16
#include "blitters/vec/gather_avx.h"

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

/* These touch only the lanes where `a` is below `b` as unsigned numbers, and load the rest as zero.
 * They cost as little as whole vectors do. Other instruction sets leave them out. */
#define VEC_MASKS_LANES

ALWAYS_INLINE Vec vec_load_below(const void *address, Vec a, Vec b) {
    return (Vec)_mm512_maskz_loadu_epi32(_mm512_cmplt_epu32_mask((__m512i)a, (__m512i)b), address);
}

ALWAYS_INLINE void vec_store_below(void *address, Vec vector, Vec a, Vec b) {
    _mm512_mask_storeu_epi32(address, _mm512_cmplt_epu32_mask((__m512i)a, (__m512i)b),
                             (__m512i)vector);
}

ALWAYS_INLINE Vec vec_load_bytes(const uint8_t *bytes) {
    return (Vec)_mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)bytes));
}

ALWAYS_INLINE Vec vec_load_words(const void *address) {
    return (Vec)_mm512_cvtepu16_epi32(_mm256_loadu_si256(address));
}

ALWAYS_INLINE __m512i from_halves(__m256i low, __m256i high) {
    return _mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
}

ALWAYS_INLINE Vec vec_gather_at(const uint8_t *base, const int32_t *offsets) {
    return (Vec)from_halves(gather_eight(base, offsets), gather_eight(base, offsets + 8));
}

ALWAYS_INLINE __m512i gather_eight_pairs(const uint8_t *base, const int32_t *at) {
    return from_halves(gather_four_pairs(base, at, at + 2),
                       gather_four_pairs(base, at + 4, at + 6));
}

ALWAYS_INLINE void vec_gather_pairs_at(const uint8_t *base, const int32_t *offsets, Vec *first,
                                       Vec *second) {
    const __m512i low = gather_eight_pairs(base, offsets);
    const __m512i high = gather_eight_pairs(base, offsets + 8);
    const Vec even = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30};
    *first = (Vec)_mm512_permutex2var_epi32(low, (__m512i)even, high);
    *second = (Vec)_mm512_permutex2var_epi32(low, (__m512i)(even + 1), high);
}

ALWAYS_INLINE Vec vec_permute_pair(Vec low, Vec high, Vec indices) {
    return (Vec)_mm512_permutex2var_epi32((__m512i)low, (__m512i)indices, (__m512i)high);
}

/* `set` where the indices have the bit, and `clear` elsewhere. */
ALWAYS_INLINE Vec by_bit(Vec indices, int bit, Vec clear, Vec set) {
    const __mmask16 mask = _mm512_test_epi32_mask((__m512i)indices, _mm512_set1_epi32(bit));
    return (Vec)_mm512_mask_blend_epi32(mask, (__m512i)clear, (__m512i)set);
}

ALWAYS_INLINE Vec look_up_64(const uint32_t *table, Vec indices) {
    return by_bit(indices, 32, vec_permute_pair(vec_load(table), vec_load(table + 16), indices),
                  vec_permute_pair(vec_load(table + 32), vec_load(table + 48), indices));
}

ALWAYS_INLINE Vec vec_look_up(const uint32_t *table, Vec indices) {
    return by_bit(
        indices, 128,
        by_bit(indices, 64, look_up_64(table, indices), look_up_64(table + 64, indices)),
        by_bit(indices, 64, look_up_64(table + 128, indices), look_up_64(table + 192, indices)));
}

ALWAYS_INLINE Vec vec_if_equal(Vec a, Vec b, Vec equal, Vec other) {
    const __mmask16 mask = _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b);
    return (Vec)_mm512_mask_blend_epi32(mask, (__m512i)other, (__m512i)equal);
}

ALWAYS_INLINE Vec vec_permute(Vec table, Vec indices) {
    return (Vec)_mm512_permutexvar_epi32((__m512i)indices, (__m512i)table);
}

ALWAYS_INLINE Vec vec_running_sums(Vec a) {
    const Vec fours = {0, 0, 0, 0, 3, 3, 3, 3, 0, 0, 0, 0, 11, 11, 11, 11};
    a += (Vec)_mm512_bslli_epi128((__m512i)a, 4);
    a += (Vec)_mm512_bslli_epi128((__m512i)a, 8);
    a += (Vec)_mm512_maskz_permutexvar_epi32(0xf0f0, (__m512i)fours, (__m512i)a);
    return a + (Vec)_mm512_maskz_permutexvar_epi32(0xff00, _mm512_set1_epi32(7), (__m512i)a);
}

ALWAYS_INLINE Vec vec_min(Vec a, Vec b) {
    return (Vec)_mm512_min_epi32((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE Vec vec_max(Vec a, Vec b) {
    return (Vec)_mm512_max_epi32((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE Vec vec_absolute(Vec a) {
    return (Vec)_mm512_abs_epi32((__m512i)a);
}

ALWAYS_INLINE Vec vec_min_unsigned(Vec a, Vec b) {
    return (Vec)_mm512_min_epu32((__m512i)a, (__m512i)b);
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

ALWAYS_INLINE bool vec_any(Vec a) {
    return nonzero_lanes(a) != 0;
}

ALWAYS_INLINE Vec vec_times_rounded(Vec a, Vec b) {
    return (Vec)_mm512_mulhrs_epi16((__m512i)a, (__m512i)b);
}

#include "blitters/vec/rounded_lerp.h"

#endif
