/* Recolouring vectors of pixels by their tags. */
#ifndef WEFT_BLITTERS_KERNELS_REMAP_H
#define WEFT_BLITTERS_KERNELS_REMAP_H

#include "blitters/kernels/color.h"

/* Most remaps change one short ramp, and a permute of that costs far less than a look-up. */
ALWAYS_INLINE bool is_ramp(const WeftRemap *remap) {
    return remap->count <= 2 * LANES;
}

/* A remap, as a local that stays in registers. */
typedef struct Recolorer {
    bool ramp; /* where this is a constant, only one case is compiled */
    bool flat; /* a constant: every pixel that it changes is opaque, and at full brightness */
    uint32_t first;
    Vec low, high; /* if it is a ramp */
    const uint32_t *colors;
} Recolorer;

ALWAYS_INLINE Recolorer recolorer(const WeftRemap *remap, bool ramp, bool flat) {
    const uint32_t *from = remap->colors + remap->first;
    return (Recolorer){
        ramp, flat, (uint32_t)remap->first, vec_load(from), vec_load(from + LANES), remap->colors};
}

/* The entries for some tags, and REMAP_KEEP for those without an index. */
ALWAYS_INLINE Vec remap_entries(const Recolorer *remap, Vec tags) {
    const Vec keep = vec_splat(REMAP_KEEP);
    if (!remap->ramp) return vec_if_zero(tags, keep, vec_look_up(remap->colors, tags));
    /* With the shade known, one test rules out both other indices and a tag of 0. */
    const Vec at = remap->flat ? vec_subtract(tags, vec_splat(weft_tag(remap->first, 255)))
                               : vec_subtract(masked(tags, 255), vec_splat(remap->first));
    const Vec entries = vec_if_zero(masked(at, ~(2U * LANES - 1)),
                                    vec_permute_pair(remap->low, remap->high, at), keep);
    return remap->flat ? entries : vec_if_zero(tags, keep, entries);
}

ALWAYS_INLINE Vec remapped(const Recolorer *remap, Vec pixels, Vec tags) {
    const Vec entries = remap_entries(remap, tags);
    const Vec shade = vec_high_bytes(tags);
    const Wide factors = {both_words(shade),
                          vec_or(shade, vec_high_bytes(masked(pixels, ALPHA_BITS)))};
    return vec_if_equal(entries, vec_splat(REMAP_KEEP), pixels,
                        remap->flat ? entries : multiply(entries, factors));
}

#endif
