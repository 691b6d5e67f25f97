/* The primitives that `sse2` and `sse4` share. */
#ifndef WEFT_BLITTERS_VEC_SSE_H
#define WEFT_BLITTERS_VEC_SSE_H

#include "blitters/vec/four_lanes.h"

ALWAYS_INLINE Vec vec_load_words(const void *address) {
    return (Vec)_mm_unpacklo_epi16((__m128i)(PairVec){load_pair(address)}, _mm_setzero_si128());
}

ALWAYS_INLINE Vec vec_divide_words(Vec a) {
    return (Vec)_mm_mulhi_epu16((__m128i)(a + 0x00800080U), _mm_set1_epi16(257));
}

ALWAYS_INLINE Vec vec_add_bytes(Vec a, Vec b) {
    return (Vec)_mm_adds_epu8((__m128i)a, (__m128i)b);
}

ALWAYS_INLINE Vec vec_subtract_bytes(Vec a, Vec b) {
    return (Vec)_mm_subs_epu8((__m128i)a, (__m128i)b);
}

ALWAYS_INLINE Vec vec_times_high(Vec a, Vec b) {
    return (Vec)_mm_mulhi_epu16((__m128i)a, (__m128i)b);
}

#endif
