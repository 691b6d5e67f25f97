/* The primitives on NEON. */
#ifndef WEFT_BLITTERS_VEC_NEON_H
#define WEFT_BLITTERS_VEC_NEON_H

#include "blitters/vec/four_lanes.h"

/* The bytes of `table` that those of `order` name, or zero for a number past 15. */
ALWAYS_INLINE Vec shuffle_bytes(Vec table, Vec order) {
    const uint8x16_t bytes = (uint8x16_t)table;
    const uint8x16_t places = (uint8x16_t)order;
#ifdef __aarch64__
    return (Vec)vqtbl1q_u8(bytes, places);
#else
    const uint8x8x2_t halves = {{vget_low_u8(bytes), vget_high_u8(bytes)}};
    return (Vec)vcombine_u8(vtbl2_u8(halves, vget_low_u8(places)),
                            vtbl2_u8(halves, vget_high_u8(places)));
#endif
}

ALWAYS_INLINE Vec vec_load_bytes(const uint8_t *bytes) {
    return (Vec)vmovl_u16(vget_low_u16(vmovl_u8(vcreate_u8(load_lane(bytes)))));
}

ALWAYS_INLINE Vec vec_load_words(const void *address) {
    return (Vec)vmovl_u16(vreinterpret_u16_u8(vld1_u8(address)));
}

ALWAYS_INLINE Vec vec_permute(Vec table, Vec indices) {
    return shuffle_bytes(table, (indices & 3) * 0x04040404U + 0x03020100U);
}

ALWAYS_INLINE Vec vec_min(Vec a, Vec b) {
    return (Vec)vminq_s32((int32x4_t)a, (int32x4_t)b);
}

ALWAYS_INLINE Vec vec_max(Vec a, Vec b) {
    return (Vec)vmaxq_s32((int32x4_t)a, (int32x4_t)b);
}

ALWAYS_INLINE Vec vec_absolute(Vec a) {
    return (Vec)vabsq_s32((int32x4_t)a);
}

ALWAYS_INLINE Vec vec_min_unsigned(Vec a, Vec b) {
    return (Vec)vminq_u32((uint32x4_t)a, (uint32x4_t)b);
}

ALWAYS_INLINE Vec vec_alpha_words(Vec a) {
    return shuffle_bytes(a, (Vec){0x80038003U, 0x80078007U, 0x800b800bU, 0x800f800fU});
}

/* Small Arm cores run instructions in order, so loops blend two vectors side by side. */
#define VEC_BLENDS_PAIRS

/* Products of bytes that widen and narrow in one instruction each. Other instruction sets leave
 * these two out, and multiply words. */
#define VEC_MULTIPLIES_BYTES

/* mul() of each byte by the other's. */
ALWAYS_INLINE Vec vec_multiply_bytes(Vec a, Vec b) {
    const uint16x8_t low = vmull_u8(vget_low_u8((uint8x16_t)a), vget_low_u8((uint8x16_t)b));
    const uint16x8_t high = vmull_u8(vget_high_u8((uint8x16_t)a), vget_high_u8((uint8x16_t)b));
    return (Vec)vcombine_u8(vraddhn_u16(low, vrshrq_n_u16(low, 8)),
                            vraddhn_u16(high, vrshrq_n_u16(high, 8)));
}

/* A pixel's alpha in all four of its bytes. */
ALWAYS_INLINE Vec vec_alpha_bytes(Vec a) {
    return shuffle_bytes(a, (Vec){0x03030303U, 0x07070707U, 0x0b0b0b0bU, 0x0f0f0f0fU});
}

ALWAYS_INLINE Vec vec_times_high(Vec a, Vec b) {
    const uint32x4_t low = vmull_u16(vget_low_u16((uint16x8_t)a), vget_low_u16((uint16x8_t)b));
    const uint32x4_t high = vmull_u16(vget_high_u16((uint16x8_t)a), vget_high_u16((uint16x8_t)b));
    return (Vec)vuzpq_u16((uint16x8_t)low, (uint16x8_t)high).val[1];
}

/* Both shifts round, which adds the two halves of the portable formula. */
ALWAYS_INLINE Vec vec_divide_words(Vec a) {
    return (Vec)vrshrq_n_u16(vrsraq_n_u16((uint16x8_t)a, (uint16x8_t)a, 8), 8);
}

ALWAYS_INLINE Vec vec_add_bytes(Vec a, Vec b) {
    return (Vec)vqaddq_u8((uint8x16_t)a, (uint8x16_t)b);
}

ALWAYS_INLINE Vec vec_subtract_bytes(Vec a, Vec b) {
    return (Vec)vqsubq_u8((uint8x16_t)a, (uint8x16_t)b);
}

ALWAYS_INLINE bool vec_any(Vec a) {
    return (((PairVec)a)[0] | ((PairVec)a)[1]) != 0;
}

ALWAYS_INLINE Vec vec_times_rounded(Vec a, Vec b) {
    return (Vec)vqrdmulhq_s16((int16x8_t)a, (int16x8_t)b);
}

#include "blitters/vec/rounded_lerp.h"

#endif
