#include "src/dropin/backend/blend_modes.h"

static const WeftBlendFactor factors[] = {
    [SDL_BLENDFACTOR_ZERO] = WEFT_FACTOR_ZERO,
    [SDL_BLENDFACTOR_ONE] = WEFT_FACTOR_ONE,
    [SDL_BLENDFACTOR_SRC_COLOR] = WEFT_FACTOR_SOURCE_COLOR,
    [SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR] = WEFT_FACTOR_ONE_MINUS_SOURCE_COLOR,
    [SDL_BLENDFACTOR_SRC_ALPHA] = WEFT_FACTOR_SOURCE_ALPHA,
    [SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA] = WEFT_FACTOR_ONE_MINUS_SOURCE_ALPHA,
    [SDL_BLENDFACTOR_DST_COLOR] = WEFT_FACTOR_TARGET_COLOR,
    [SDL_BLENDFACTOR_ONE_MINUS_DST_COLOR] = WEFT_FACTOR_ONE_MINUS_TARGET_COLOR,
    [SDL_BLENDFACTOR_DST_ALPHA] = WEFT_FACTOR_TARGET_ALPHA,
    [SDL_BLENDFACTOR_ONE_MINUS_DST_ALPHA] = WEFT_FACTOR_ONE_MINUS_TARGET_ALPHA,
};

static const WeftBlendOperation operations[] = {
    [SDL_BLENDOPERATION_ADD] = WEFT_OPERATION_ADD,
    [SDL_BLENDOPERATION_SUBTRACT] = WEFT_OPERATION_SUBTRACT,
    [SDL_BLENDOPERATION_REV_SUBTRACT] = WEFT_OPERATION_REVERSE_SUBTRACT,
    [SDL_BLENDOPERATION_MINIMUM] = WEFT_OPERATION_MINIMUM,
    [SDL_BLENDOPERATION_MAXIMUM] = WEFT_OPERATION_MAXIMUM,
};

/* Half of a composed mode. From the lowest, its four-bit fields are the operation, the source's
 * factor and the target's factor, each counted from 1. */
static bool unpack(uint32_t bits, WeftBlendEquation *equation) {
    const uint32_t operation = bits & 15;
    const uint32_t source = (bits >> 4) & 15;
    const uint32_t target = bits >> 8;
    if (operation == 0 || operation >= SDL_arraysize(operations) || source == 0 ||
        source >= SDL_arraysize(factors) || target == 0 || target >= SDL_arraysize(factors)) {
        return false;
    }
    *equation = (WeftBlendEquation){factors[source], factors[target], operations[operation]};
    return true;
}

static WeftBlendEquation sum(WeftBlendFactor source, WeftBlendFactor target) {
    return (WeftBlendEquation){source, target, WEFT_OPERATION_ADD};
}

bool weft_blend_mode_equations(SDL_BlendMode mode, BlendEquations *equations) {
    equations->alpha = sum(WEFT_FACTOR_ZERO, WEFT_FACTOR_ONE);
    switch (mode) {
    case SDL_BLENDMODE_NONE:
        equations->color = equations->alpha = sum(WEFT_FACTOR_ONE, WEFT_FACTOR_ZERO);
        return true;
    case SDL_BLENDMODE_BLEND:
        equations->color = sum(WEFT_FACTOR_SOURCE_ALPHA, WEFT_FACTOR_ONE_MINUS_SOURCE_ALPHA);
        equations->alpha = sum(WEFT_FACTOR_ONE, WEFT_FACTOR_ONE_MINUS_SOURCE_ALPHA);
        return true;
    case SDL_BLENDMODE_ADD:
        equations->color = sum(WEFT_FACTOR_SOURCE_ALPHA, WEFT_FACTOR_ONE);
        return true;
    case SDL_BLENDMODE_MOD:
        equations->color = sum(WEFT_FACTOR_ZERO, WEFT_FACTOR_SOURCE_COLOR);
        return true;
    case SDL_BLENDMODE_MUL:
        equations->color = sum(WEFT_FACTOR_TARGET_COLOR, WEFT_FACTOR_ONE_MINUS_SOURCE_ALPHA);
        return true;
    default:
        return unpack((uint32_t)mode & 0xffff, &equations->color) &&
               unpack((uint32_t)mode >> 16, &equations->alpha);
    }
}
