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

/* Whether the next two cost as little as whole vectors do. If not, kernels branch instead. */
#define VEC_MASKS_LANES false

/* Copies the lanes where `a` is below `b` as unsigned numbers. No other byte is touched. */
ALWAYS_INLINE void copy_below(uint8_t *to, const uint8_t *from, Vec a, Vec b) {
    uint32_t numbers[2][LANES];
    vec_store(numbers[0], a);
    vec_store(numbers[1], b);
    for (ptrdiff_t i = 0; i < LANES; i++) {
        if (numbers[0][i] < numbers[1][i]) memcpy(to + i * 4, from + i * 4, 4);
    }
}

/* Those lanes, with the rest zero. */
ALWAYS_INLINE Vec vec_load_below(const void *address, Vec a, Vec b) {
    uint8_t bytes[4 * LANES] = {0};
    copy_below(bytes, address, a, b);
    return vec_load(bytes);
}

ALWAYS_INLINE void vec_store_below(void *address, Vec vector, Vec a, Vec b) {
    uint8_t bytes[4 * LANES];
    vec_store(bytes, vector);
    copy_below(address, bytes, a, b);
}

#endif
