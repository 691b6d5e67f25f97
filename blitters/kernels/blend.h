/* The formula of each way to blend, on vectors. */
#ifndef WEFT_BLITTERS_KERNELS_BLEND_H
#define WEFT_BLITTERS_KERNELS_BLEND_H

#include "blitters/kernels/color.h"

/* A pixel's alpha in all four of its bytes. */
ALWAYS_INLINE Vec alpha_bytes(Vec pixels) {
    const Vec words = vec_alpha_words(pixels);
    return vec_join_bytes(words, words);
}

ALWAYS_INLINE Vec factor_of(const FactorMasks *masks, Vec source, Vec target) {
    const Vec own = vec_or(masked(source, masks->source), masked(target, masks->target));
    const Vec alphas = vec_or(masked(alpha_bytes(source), masks->source_alpha),
                              masked(alpha_bytes(target), masks->target_alpha));
    return vec_xor(vec_or(own, alphas), vec_splat(masks->inverted));
}

ALWAYS_INLINE Vec solve(const Equations *equations, Vec source, Vec target) {
    const Vec s = modulated(source, factor_of(&equations->source, source, target));
    const Vec t = modulated(target, factor_of(&equations->target, source, target));
    const Vec excess = vec_subtract_bytes(s, t);
    const Vec first =
        vec_or(vec_or(masked(s, equations->first.source), masked(excess, equations->first.excess)),
               masked(vec_subtract_bytes(t, s), equations->first.shortfall));
    return vec_subtract_bytes(vec_add_bytes(first, masked(t, equations->plus_target)),
                              masked(excess, equations->less_excess));
}

ALWAYS_INLINE Vec blend(Blend mode, const Equations *equations, Vec source, Vec target) {
    switch (mode) {
    case BLEND_ALPHA: return over(source, target);
    case BLEND_NONE: return source;
    case BLEND_ADD: return vec_add_bytes(source, target);
    case BLEND_MULTIPLY:
        return vec_add_bytes(modulated(source, target),
                             vec_add_bytes(uncovered(source, target), uncovered(target, source)));
    case BLEND_SUBTRACT: return vec_subtract_bytes(target, masked(source, ~ALPHA_BITS));
    case BLEND_XOR: return vec_xor(target, masked(source, ~ALPHA_BITS));
    case BLEND_ERASE: return uncovered(target, source);
    case BLEND_KEEP_INSIDE: return scale(target, vec_alpha_words(source));
    case BLEND_SHADOW: return with_alpha_of(uncovered(target, source), target);
    case BLEND_ADD_COLOR: return vec_add_bytes(target, masked(source, ~ALPHA_BITS));
    case BLEND_MODULATE: return modulated(target, vec_or(source, vec_splat(ALPHA_BITS)));
    case BLEND_MODULATE_OVER:
        return vec_add_bytes(modulated(source, target), uncovered(target, source));
    case BLEND_EQUATIONS: return solve(equations, source, target);
    }
    return target;
}

/* Each channel, moved toward `to` by a share of the distance. `share` is in both words. */
ALWAYS_INLINE Vec moved_toward(Vec from, Vec to, Vec share) {
    return vec_subtract_bytes(vec_add_bytes(from, scale(vec_subtract_bytes(to, from), share)),
                              scale(vec_subtract_bytes(from, to), share));
}

#endif
