/* Primitives that only AVX-512 has instructions for, made from the others. */
#ifndef WEFT_BLITTERS_VEC_DERIVED_H
#define WEFT_BLITTERS_VEC_DERIVED_H

/* Words from their low and their high bytes, which are given as words below 256. */
ALWAYS_INLINE Vec vec_join_bytes(Vec low, Vec high) {
    return low | high << 8;
}

/* `equal` where `a` is `b`, and `other` elsewhere. */
ALWAYS_INLINE Vec vec_if_equal(Vec a, Vec b, Vec equal, Vec other) {
    return vec_if_zero(vec_xor(a, b), equal, other);
}

/* As vec_permute, from a table of two vectors. */
ALWAYS_INLINE Vec vec_permute_pair(Vec low, Vec high, Vec indices) {
    return vec_if_zero(vec_and(indices, vec_splat(LANES)), vec_permute(low, indices),
                       vec_permute(high, indices));
}

/* The entries of a table of 256 that the lanes' low bytes name. */
ALWAYS_INLINE Vec vec_look_up(const uint32_t *table, Vec indices) {
    return vec_gather((const uint8_t *)table, vec_shift_left(vec_and(indices, vec_splat(255)), 2));
}

#endif
