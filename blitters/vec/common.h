/* The primitives that GCC's and clang's vector types give on every instruction set. The includer
 * defines LANES. portable.h says what each one does. */
#ifndef WEFT_BLITTERS_VEC_COMMON_H
#define WEFT_BLITTERS_VEC_COMMON_H

#include "src/base/number.h"

typedef uint32_t Vec __attribute__((vector_size(4 * LANES)));
typedef int32_t SignedVec __attribute__((vector_size(4 * LANES)));
typedef uint16_t WordVec __attribute__((vector_size(4 * LANES)));
typedef uint16_t HalfVec __attribute__((vector_size(2 * LANES)));
typedef Vec UnalignedVec __attribute__((aligned(1), may_alias));

ALWAYS_INLINE Vec vec_load(const void *address) {
    return *(const UnalignedVec *)address;
}

/* Left to themselves, compilers load a vector again for each instruction that uses it. */
ALWAYS_INLINE Vec vec_load_once(const void *address) {
    return *(const volatile UnalignedVec *)address;
}

ALWAYS_INLINE void vec_copy(uint8_t *to, const uint8_t *from, int count) {
    typedef uint32_t Eight __attribute__((vector_size(32), aligned(1), may_alias));
    if (count < LANES) *(Eight *)to = *(const Eight *)from;
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i + LANES <= count; i += LANES) {
        *(UnalignedVec *)(to + i * 4) = vec_load(from + i * 4);
    }
}

ALWAYS_INLINE void vec_store(void *address, Vec vector) {
    *(UnalignedVec *)address = vector;
}

ALWAYS_INLINE void vec_store_words(void *address, Vec vector) {
    const HalfVec words = __builtin_convertvector(vector, HalfVec);
    memcpy(address, &words, sizeof words);
}

ALWAYS_INLINE Vec vec_splat(uint32_t value) {
    return (Vec){0} + value;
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

ALWAYS_INLINE Vec vec_add(Vec a, Vec b) {
    return a + b;
}

ALWAYS_INLINE Vec vec_subtract(Vec a, Vec b) {
    return a - b;
}

ALWAYS_INLINE Vec vec_times(Vec a, Vec b) {
    return a * b;
}

ALWAYS_INLINE Vec vec_shift_left(Vec a, int bits) {
    return a << bits;
}

ALWAYS_INLINE Vec vec_shift_right(Vec a, int bits) {
    return a >> bits;
}

ALWAYS_INLINE Vec vec_shift_signed(Vec a, int bits) {
    return (Vec)((SignedVec)a >> bits);
}

ALWAYS_INLINE Vec vec_high_bytes(Vec a) {
    return (Vec)((WordVec)a >> 8);
}

ALWAYS_INLINE Vec vec_add_words(Vec a, Vec b) {
    return (Vec)((WordVec)a + (WordVec)b);
}

ALWAYS_INLINE Vec vec_times_words(Vec a, Vec b) {
    return (Vec)((WordVec)a * (WordVec)b);
}

#endif
