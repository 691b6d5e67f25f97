/* The ways to blend that kernels know: the public modes, and what equations reduce to. */
#ifndef WEFT_BLITTERS_BLEND_H
#define WEFT_BLITTERS_BLEND_H

#include <weft/blend.h>

typedef enum Blend {
    BLEND_ALPHA = WEFT_BLEND_ALPHA,
    BLEND_NONE = WEFT_BLEND_NONE,
    BLEND_ADD = WEFT_BLEND_ADD,
    BLEND_MULTIPLY = WEFT_BLEND_MULTIPLY,
    BLEND_SUBTRACT = WEFT_BLEND_SUBTRACT,
    BLEND_XOR = WEFT_BLEND_XOR,
    BLEND_ERASE = WEFT_BLEND_ERASE,
    BLEND_KEEP_INSIDE = WEFT_BLEND_KEEP_INSIDE,
    BLEND_SHADOW = WEFT_BLEND_SHADOW,

    /* These three keep the target's alpha. They are SDL's ADD, MOD and MUL. */
    BLEND_ADD_COLOR,
    BLEND_MODULATE,
    BLEND_MODULATE_OVER,
    BLEND_EQUATIONS,
} Blend;

/* A factor for all four channels, as masks of the bytes that take each value. */
typedef struct FactorMasks {
    uint32_t source, source_alpha, target, target_alpha;
    uint32_t inverted;
} FactorMasks;

/* Any two equations. The masks let one sequence of instructions serve them all. With the products
 * s and t, and differences that stop at 0, a channel is
 * (s, s - t or t - s, as `first` picks) + (t if `plus_target`) - (s - t if `less_excess`). */
typedef struct Equations {
    WeftBlendEquation color, alpha;
    FactorMasks source, target;
    struct {
        uint32_t source, excess, shortfall;
    } first;
    uint32_t plus_target, less_excess;
} Equations;

/* How a source meets the target. */
typedef struct Blending {
    Blend blend;
    bool straight;              /* the source, its tint and its colours are not premultiplied */
    const Equations *equations; /* for BLEND_EQUATIONS */
} Blending;

/* Fails, naming `call`, unless the factors and the operation exist. */
WeftStatus weft_equation_check(WeftBlendEquation equation, const char *call);

/* The blending for checked equations. If that is BLEND_EQUATIONS, the caller sets `equations`. */
Blending weft_blending_for(WeftBlendEquation color, WeftBlendEquation alpha);
Equations weft_equations(WeftBlendEquation color, WeftBlendEquation alpha);

/* Whether scaling the source by a coverage mixes the result with the target, as coverage must. */
static inline bool weft_blend_is_linear(Blend blend) {
    return blend == BLEND_ALPHA || blend == BLEND_MULTIPLY || blend == BLEND_ERASE ||
           blend == BLEND_SHADOW;
}

#endif
