/* The lerp for instruction sets that have a rounding multiplication of signed words.
 * The includer defines vec_times_rounded: (a * b + 0x4000) >> 15. */
#ifndef WEFT_BLITTERS_VEC_ROUNDED_LERP_H
#define WEFT_BLITTERS_VEC_ROUNDED_LERP_H

/* Kernels may then prefer vec_times_rounded to other products. */
#define VEC_ROUNDS_PRODUCTS

/* Negated, since a word holds -32768 but not 32768. */
ALWAYS_INLINE Vec vec_lerp_weights(Vec shares) {
    return (Vec)(-((WordVec)shares << 7));
}

ALWAYS_INLINE Vec vec_lerp_words(Vec from, Vec to, Vec weights) {
    const Vec fall = (Vec)((WordVec)from - (WordVec)to);
    return (Vec)((WordVec)from + (WordVec)vec_times_rounded(fall, weights));
}

#endif
