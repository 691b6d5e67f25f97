/* The primitives on WebAssembly's 128-bit vectors. */
#ifndef WEFT_BLITTERS_VEC_WASM_SIMD_H
#define WEFT_BLITTERS_VEC_WASM_SIMD_H

#include "blitters/vec/four_lanes.h"

ALWAYS_INLINE Vec vec_load_bytes(const uint8_t *bytes) {
    const v128_t words = wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(bytes));
    return (Vec)wasm_u32x4_extend_low_u16x8(words);
}

ALWAYS_INLINE Vec vec_load_words(const void *address) {
    return (Vec)wasm_u32x4_load16x4(address);
}

ALWAYS_INLINE Vec vec_permute(Vec table, Vec indices) {
    return (Vec)wasm_i8x16_swizzle((v128_t)table,
                                   (v128_t)((indices & 3) * 0x04040404U + 0x03020100U));
}

ALWAYS_INLINE Vec vec_min(Vec a, Vec b) {
    return (Vec)wasm_i32x4_min((v128_t)a, (v128_t)b);
}

ALWAYS_INLINE Vec vec_max(Vec a, Vec b) {
    return (Vec)wasm_i32x4_max((v128_t)a, (v128_t)b);
}

ALWAYS_INLINE Vec vec_absolute(Vec a) {
    return (Vec)wasm_i32x4_abs((v128_t)a);
}

ALWAYS_INLINE Vec vec_min_unsigned(Vec a, Vec b) {
    return (Vec)wasm_u32x4_min((v128_t)a, (v128_t)b);
}

ALWAYS_INLINE Vec vec_alpha_words(Vec a) {
    const Vec order = {0x80038003U, 0x80078007U, 0x800b800bU, 0x800f800fU};
    return (Vec)wasm_i8x16_swizzle((v128_t)a, (v128_t)order);
}

ALWAYS_INLINE Vec vec_times_high(Vec a, Vec b) {
    const v128_t low = wasm_u32x4_extmul_low_u16x8((v128_t)a, (v128_t)b);
    const v128_t high = wasm_u32x4_extmul_high_u16x8((v128_t)a, (v128_t)b);
    return (Vec)wasm_i16x8_shuffle(low, high, 1, 3, 5, 7, 9, 11, 13, 15);
}

ALWAYS_INLINE Vec vec_divide_words(Vec a) {
    const Vec rounded = a + 0x00800080U;
    return vec_high_bytes(rounded + vec_high_bytes(rounded));
}

ALWAYS_INLINE Vec vec_add_bytes(Vec a, Vec b) {
    return (Vec)wasm_u8x16_add_sat((v128_t)a, (v128_t)b);
}

ALWAYS_INLINE Vec vec_subtract_bytes(Vec a, Vec b) {
    return (Vec)wasm_u8x16_sub_sat((v128_t)a, (v128_t)b);
}

ALWAYS_INLINE bool vec_any(Vec a) {
    return wasm_v128_any_true((v128_t)a);
}

ALWAYS_INLINE Vec vec_times_rounded(Vec a, Vec b) {
    return (Vec)wasm_i16x8_q15mulr_sat((v128_t)a, (v128_t)b);
}

#include "blitters/vec/rounded_lerp.h"

#endif
