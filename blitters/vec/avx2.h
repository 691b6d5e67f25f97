/* The primitives on AVX2. */
#ifndef WEFT_BLITTERS_VEC_AVX2_H
#define WEFT_BLITTERS_VEC_AVX2_H

#define LANES 8
#include "blitters/vec/gather_avx.h"

ALWAYS_INLINE __m256i first_lanes(int count) {
    return (__m256i)((SignedVec){0, 1, 2, 3, 4, 5, 6, 7} < count);
}

ALWAYS_INLINE Vec vec_load_part(const void *address, int count) {
    return (Vec)_mm256_maskload_epi32(address, first_lanes(count));
}

/* Two stores that overlap, since AMD's masked store takes many times as long. */
ALWAYS_INLINE void vec_store_part(void *address, Vec vector, int count) {
    uint8_t *end = (uint8_t *)address + (ptrdiff_t)count * 4;
    const int size = count >= 4 ? 4 : 2;
    const SignedVec last_lanes = (SignedVec){0, 1, 2, 3} + (count - size);
    const __m128i first = _mm256_castsi256_si128((__m256i)vector);
    const __m128i last =
        _mm256_castsi256_si128(_mm256_permutevar8x32_epi32((__m256i)vector, (__m256i)last_lanes));
    if (count >= 4) {
        memcpy(address, &first, 16);
        memcpy(end - 16, &last, 16);
    } else if (count >= 2) {
        memcpy(address, &first, 8);
        memcpy(end - 8, &last, 8);
    } else {
        memcpy(address, &first, 4);
    }
}

ALWAYS_INLINE Vec vec_load_bytes(const uint8_t *bytes) {
    return (Vec)_mm256_cvtepu8_epi32(_mm_loadu_si64(bytes));
}

ALWAYS_INLINE Vec vec_load_words(const void *address) {
    return (Vec)_mm256_cvtepu16_epi32(_mm_loadu_si128(address));
}

ALWAYS_INLINE Vec vec_gather_at(const uint8_t *base, const int32_t *offsets) {
    return (Vec)gather_eight(base, offsets);
}

ALWAYS_INLINE void vec_gather_pairs_at(const uint8_t *base, const int32_t *offsets, Vec *first,
                                       Vec *second) {
    /* In the order 0 1 4 5 2 3 6 7, which the shuffles below undo. */
    const __m256 low = (__m256)gather_four_pairs(base, offsets, offsets + 4);
    const __m256 high = (__m256)gather_four_pairs(base, offsets + 2, offsets + 6);
    *first = (Vec)_mm256_shuffle_ps(low, high, 0x88);
    *second = (Vec)_mm256_shuffle_ps(low, high, 0xdd);
}

ALWAYS_INLINE Vec vec_permute(Vec table, Vec indices) {
    return (Vec)_mm256_permutevar8x32_epi32((__m256i)table, (__m256i)indices);
}

ALWAYS_INLINE Vec vec_running_sums(Vec a) {
    a += (Vec)_mm256_slli_si256((__m256i)a, 4);
    a += (Vec)_mm256_slli_si256((__m256i)a, 8);
    const __m256i lasts = _mm256_shuffle_epi32((__m256i)a, 0xff);
    return a + (Vec)_mm256_permute2x128_si256(lasts, lasts, 0x08);
}

ALWAYS_INLINE Vec vec_min(Vec a, Vec b) {
    return (Vec)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

ALWAYS_INLINE Vec vec_max(Vec a, Vec b) {
    return (Vec)_mm256_max_epi32((__m256i)a, (__m256i)b);
}

ALWAYS_INLINE Vec vec_absolute(Vec a) {
    return (Vec)_mm256_abs_epi32((__m256i)a);
}

ALWAYS_INLINE Vec vec_min_unsigned(Vec a, Vec b) {
    return (Vec)_mm256_min_epu32((__m256i)a, (__m256i)b);
}

ALWAYS_INLINE Vec vec_if_zero(Vec test, Vec zero, Vec other) {
    return (Vec)_mm256_blendv_epi8((__m256i)other, (__m256i)zero, (__m256i)(test == 0));
}

ALWAYS_INLINE void vec_store_visible(void *address, Vec vector) {
    vec_store(address, vector | (vec_load(address) & (Vec)(vector == 0)));
}

ALWAYS_INLINE Vec vec_alpha_words(Vec a) {
    const Vec order = (Vec){0, 1, 2, 3, 0, 1, 2, 3} * 0x00040004U + 0x80038003U;
    return (Vec)_mm256_shuffle_epi8((__m256i)a, (__m256i)order);
}

ALWAYS_INLINE Vec vec_divide_words(Vec a) {
    return (Vec)_mm256_mulhi_epu16((__m256i)(a + 0x00800080U), _mm256_set1_epi16(257));
}

ALWAYS_INLINE Vec vec_add_bytes(Vec a, Vec b) {
    return (Vec)_mm256_adds_epu8((__m256i)a, (__m256i)b);
}

ALWAYS_INLINE Vec vec_subtract_bytes(Vec a, Vec b) {
    return (Vec)_mm256_subs_epu8((__m256i)a, (__m256i)b);
}

ALWAYS_INLINE Vec vec_times_high(Vec a, Vec b) {
    return (Vec)_mm256_mulhi_epu16((__m256i)a, (__m256i)b);
}

ALWAYS_INLINE void vec_zip(Vec a, Vec b, Vec *first, Vec *second) {
    const __m256i low = _mm256_unpacklo_epi32((__m256i)a, (__m256i)b);
    const __m256i high = _mm256_unpackhi_epi32((__m256i)a, (__m256i)b);
    *first = (Vec)_mm256_permute2x128_si256(low, high, 0x20);
    *second = (Vec)_mm256_permute2x128_si256(low, high, 0x31);
}

ALWAYS_INLINE bool vec_any(Vec a) {
    return !_mm256_testz_si256((__m256i)a, (__m256i)a);
}

ALWAYS_INLINE Vec vec_times_rounded(Vec a, Vec b) {
    return (Vec)_mm256_mulhrs_epi16((__m256i)a, (__m256i)b);
}

#include "blitters/vec/rounded_lerp.h"

#endif
