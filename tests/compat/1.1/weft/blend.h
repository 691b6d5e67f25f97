/* Blending by factors and operations, as SDL_ComposeCustomBlendMode and OpenGL describe it. */
#ifndef WEFT_BLEND_H
#define WEFT_BLEND_H

#include <weft/canvas.h>

WEFT_BEGIN_DECLARATIONS

/* What a channel is multiplied by. For alpha, a COLOR factor is that pixel's alpha. */
typedef enum WeftBlendFactor {
    WEFT_FACTOR_ZERO,
    WEFT_FACTOR_ONE,
    WEFT_FACTOR_SOURCE_COLOR,
    WEFT_FACTOR_ONE_MINUS_SOURCE_COLOR,
    WEFT_FACTOR_SOURCE_ALPHA,
    WEFT_FACTOR_ONE_MINUS_SOURCE_ALPHA,
    WEFT_FACTOR_TARGET_COLOR,
    WEFT_FACTOR_ONE_MINUS_TARGET_COLOR,
    WEFT_FACTOR_TARGET_ALPHA,
    WEFT_FACTOR_ONE_MINUS_TARGET_ALPHA,
} WeftBlendFactor;

/* How the two products are combined. */
typedef enum WeftBlendOperation {
    WEFT_OPERATION_ADD,
    WEFT_OPERATION_SUBTRACT,         /* source - target */
    WEFT_OPERATION_REVERSE_SUBTRACT, /* target - source */
    WEFT_OPERATION_MINIMUM,          /* these two ignore the factors */
    WEFT_OPERATION_MAXIMUM,
} WeftBlendOperation;

/* result = operation(source * `source` factor, target * `target` factor) */
typedef struct WeftBlendEquation {
    WeftBlendFactor source, target;
    WeftBlendOperation operation;
} WeftBlendEquation;

/* Replaces the blend mode until weft_set_blend, with one equation for red, green and blue and one
 * for alpha. Their source has straight alpha, and vertex colours are interpolated straight. The
 * target's channels are taken as they are stored. */
WEFT_API void weft_set_blend_equations(WeftCanvas *canvas, WeftBlendEquation color,
                                       WeftBlendEquation alpha);

WEFT_END_DECLARATIONS

#endif
