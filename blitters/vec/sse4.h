/* The primitives on SSE4.1. */
#ifndef WEFT_BLITTERS_VEC_SSE4_H
#define WEFT_BLITTERS_VEC_SSE4_H

#include "blitters/vec/sse.h"

ALWAYS_INLINE Vec vec_load_bytes(const uint8_t *bytes) {
    return (Vec)_mm_cvtepu8_epi32((__m128i)(Vec){load_lane(bytes)});
}

ALWAYS_INLINE Vec vec_permute(Vec table, Vec indices) {
    return (Vec)_mm_shuffle_epi8((__m128i)table,
                                 (__m128i)((indices & 3) * 0x04040404U + 0x03020100U));
}

ALWAYS_INLINE Vec vec_min(Vec a, Vec b) {
    return (Vec)_mm_min_epi32((__m128i)a, (__m128i)b);
}

ALWAYS_INLINE Vec vec_max(Vec a, Vec b) {
    return (Vec)_mm_max_epi32((__m128i)a, (__m128i)b);
}

ALWAYS_INLINE Vec vec_absolute(Vec a) {
    return (Vec)_mm_abs_epi32((__m128i)a);
}

ALWAYS_INLINE Vec vec_min_unsigned(Vec a, Vec b) {
    return (Vec)_mm_min_epu32((__m128i)a, (__m128i)b);
}

ALWAYS_INLINE Vec vec_alpha_words(Vec a) {
    const Vec order = {0x80038003U, 0x80078007U, 0x800b800bU, 0x800f800fU};
    return (Vec)_mm_shuffle_epi8((__m128i)a, (__m128i)order);
}

ALWAYS_INLINE bool vec_any(Vec a) {
    return !_mm_testz_si128((__m128i)a, (__m128i)a);
}

ALWAYS_INLINE Vec vec_times_rounded(Vec a, Vec b) {
    return (Vec)_mm_mulhrs_epi16((__m128i)a, (__m128i)b);
}

#include "blitters/vec/rounded_lerp.h"

#endif
