/* The primitives on SSE2. */
#ifndef WEFT_BLITTERS_VEC_SSE2_H
#define WEFT_BLITTERS_VEC_SSE2_H

#include "blitters/vec/sse.h"

ALWAYS_INLINE Vec vec_load_bytes(const uint8_t *bytes) {
    const __m128i zero = _mm_setzero_si128();
    return (Vec)_mm_unpacklo_epi16(_mm_unpacklo_epi8((__m128i)(Vec){load_lane(bytes)}, zero), zero);
}

ALWAYS_INLINE Vec vec_permute(Vec table, Vec indices) {
    return vec_gather((const uint8_t *)&table, (indices & 3) << 2);
}

ALWAYS_INLINE Vec vec_min(Vec a, Vec b) {
    return a ^ ((a ^ b) & (Vec)((SignedVec)a > (SignedVec)b));
}

ALWAYS_INLINE Vec vec_max(Vec a, Vec b) {
    return b ^ ((a ^ b) & (Vec)((SignedVec)a > (SignedVec)b));
}

ALWAYS_INLINE Vec vec_absolute(Vec a) {
    const Vec signs = vec_shift_signed(a, 31);
    return (a ^ signs) - signs;
}

ALWAYS_INLINE Vec vec_min_unsigned(Vec a, Vec b) {
    return a ^ ((a ^ b) & (Vec)(a > b));
}

ALWAYS_INLINE Vec vec_alpha_words(Vec a) {
    const Vec alpha = a >> 24;
    return alpha | alpha << 16;
}

ALWAYS_INLINE Vec vec_times_rounded(Vec a, Vec b) {
    const WordVec high = (WordVec)_mm_mulhi_epi16((__m128i)a, (__m128i)b);
    const WordVec low = (WordVec)a * (WordVec)b >> 14;
    return (Vec)(high + high + (WordVec)_mm_avg_epu16((__m128i)low, _mm_setzero_si128()));
}

ALWAYS_INLINE Vec vec_lerp_weights(Vec shares) {
    return shares;
}

/* The terms may wrap, but their sum fits in a word. */
ALWAYS_INLINE Vec vec_lerp_words(Vec from, Vec to, Vec weights) {
    const WordVec rise = (WordVec)to - (WordVec)from;
    return (Vec)((((WordVec)from << 8) + 128 + rise * (WordVec)weights) >> 8);
}

ALWAYS_INLINE bool vec_any(Vec a) {
    return _mm_movemask_epi8((__m128i)(a == 0)) != 0xffff;
}

#endif
