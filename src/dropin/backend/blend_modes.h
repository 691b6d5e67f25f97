/* SDL's blend modes as Weft's equations. */
#ifndef WEFT_DROPIN_BLEND_MODES_H
#define WEFT_DROPIN_BLEND_MODES_H

#include <weft/weft.h>

#include <SDL_blendmode.h>
#include <SDL_stdinc.h>

typedef struct BlendEquations {
    WeftBlendEquation color, alpha;
} BlendEquations;

/* False unless the mode is one of SDL's five, or a valid result of SDL_ComposeCustomBlendMode. */
bool weft_blend_mode_equations(SDL_BlendMode mode, BlendEquations *equations);

#endif
