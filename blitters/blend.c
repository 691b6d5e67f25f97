#include "blitters/blend.h"

#include "src/base/pixel.h"

WeftStatus weft_equation_check(WeftBlendEquation equation, const char *call) {
    const WeftBlendFactor factors[] = {equation.source, equation.target};
    for (int i = 0; i < 2; i++) {
        if ((unsigned)factors[i] <= WEFT_FACTOR_ONE_MINUS_TARGET_ALPHA) continue;
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: %d is not a blend factor", call,
                         (int)factors[i]);
    }
    if ((unsigned)equation.operation <= WEFT_OPERATION_MAXIMUM) return WEFT_OK;
    return weft_fail(WEFT_ERROR_ARGUMENT, "%s: %d is not a blend operation", call,
                     (int)equation.operation);
}

/* Two sums that have a kernel of their own. */
typedef struct Fused {
    WeftBlendFactor color[2], alpha[2]; /* of the source, then of the target */
    Blend blend;
    bool straight;
} Fused;

#define ZERO WEFT_FACTOR_ZERO
#define ONE WEFT_FACTOR_ONE
#define REST WEFT_FACTOR_ONE_MINUS_SOURCE_ALPHA

/* To multiply a straight colour by its alpha is to premultiply it. */
static const Fused fused[] = {
    {{WEFT_FACTOR_SOURCE_ALPHA, REST}, {ONE, REST}, BLEND_ALPHA, false},
    {{WEFT_FACTOR_SOURCE_ALPHA, ONE}, {ZERO, ONE}, BLEND_ADD_COLOR, false},
    {{ONE, ZERO}, {ONE, ZERO}, BLEND_NONE, true},
    {{ONE, REST}, {ONE, REST}, BLEND_ALPHA, true},
    {{ZERO, WEFT_FACTOR_SOURCE_COLOR}, {ZERO, ONE}, BLEND_MODULATE, true},
    {{WEFT_FACTOR_TARGET_COLOR, ZERO}, {ZERO, ONE}, BLEND_MODULATE, true},
    {{WEFT_FACTOR_TARGET_COLOR, REST}, {ZERO, ONE}, BLEND_MODULATE_OVER, true},
    {{WEFT_FACTOR_TARGET_COLOR, REST}, {WEFT_FACTOR_TARGET_ALPHA, REST}, BLEND_MODULATE_OVER, true},
};

static bool is_sum(WeftBlendEquation equation, const WeftBlendFactor factors[2]) {
    return equation.operation == WEFT_OPERATION_ADD && equation.source == factors[0] &&
           equation.target == factors[1];
}

Blending weft_blending_for(WeftBlendEquation color, WeftBlendEquation alpha) {
    for (const Fused *at = fused; at < fused + sizeof fused / sizeof *fused; at++) {
        if (is_sum(color, at->color) && is_sum(alpha, at->alpha)) {
            return (Blending){at->blend, at->straight, NULL};
        }
    }
    return (Blending){BLEND_EQUATIONS, true, NULL};
}

/* Factors come in pairs, of which the second is one minus the first. */
static void add_factor(FactorMasks *masks, WeftBlendFactor factor, uint32_t channels) {
    uint32_t *const values[] = {NULL, &masks->source, &masks->source_alpha, &masks->target,
                                &masks->target_alpha};
    if (values[factor / 2]) *values[factor / 2] |= channels;
    if (factor % 2) masks->inverted |= channels;
}

static void add_equation(Equations *to, WeftBlendEquation equation, uint32_t channels) {
    const WeftBlendOperation operation = equation.operation;
    const bool compares = operation >= WEFT_OPERATION_MINIMUM;
    add_factor(&to->source, compares ? ONE : equation.source, channels);
    add_factor(&to->target, compares ? ONE : equation.target, channels);
    uint32_t *const terms[][2] = {
        [WEFT_OPERATION_ADD] = {&to->first.source, &to->plus_target},
        [WEFT_OPERATION_SUBTRACT] = {&to->first.excess, NULL},
        [WEFT_OPERATION_REVERSE_SUBTRACT] = {&to->first.shortfall, NULL},
        [WEFT_OPERATION_MINIMUM] = {&to->first.source, &to->less_excess},
        [WEFT_OPERATION_MAXIMUM] = {&to->first.excess, &to->plus_target},
    };
    for (int i = 0; i < 2 && terms[operation][i]; i++) *terms[operation][i] |= channels;
}

Equations weft_equations(WeftBlendEquation color, WeftBlendEquation alpha) {
    Equations equations = {.color = color, .alpha = alpha};
    add_equation(&equations, color, ~ALPHA_BITS);
    add_equation(&equations, alpha, ALPHA_BITS);
    return equations;
}
