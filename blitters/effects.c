#include "blitters/effects.h"

#include "src/base/error.h"
#include "src/base/real.h"

const Effects weft_effects_over = {.blend = BLEND_ALPHA, .plain = true};
const Effects weft_effects_replace = {.blend = BLEND_NONE, .hash = 1};

WeftStyle weft_style(void) {
    return (WeftStyle){.tint = WEFT_WHITE, .crop = {0, 0, WEFT_MAX_SIDE, WEFT_MAX_SIDE}};
}

WeftStatus weft_style_check(const WeftStyle *style, const char *call) {
    if ((unsigned)style->blend > WEFT_BLEND_SHADOW) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: %d is not a blend mode", call,
                         (int)style->blend);
    }
    if (!style->shader) return WEFT_OK;
    if (!style->shader->shade) return weft_fail_null(call, "the shader's function");
    if (style->shader->parameters_size > 0 && !style->shader_parameters) {
        return weft_fail_null(call, "the pointer to the shader's parameters");
    }
    return WEFT_OK;
}

void weft_effects_set_blending(Effects *effects, Blending blending) {
    effects->blend = blending.blend;
    effects->straight = blending.straight;
    effects->equations = blending.equations;
    effects->plain =
        blending.blend == BLEND_ALPHA && !blending.straight && weft_effects_only_blend(effects);
}

Effects weft_effects_from_style(const WeftStyle *style) {
    Effects effects = {
        .flash = style->flash,
        .greyscale = weft_unit(style->greyscale, 255),
        .remap = style->remap && style->remap->count > 0 ? style->remap : NULL,
        .shade = style->shader ? style->shader->shade : NULL,
        .parameters = style->shader_parameters,
        .blend_table = style->blend_table,
        .under_table = style->under_table,
    };
    weft_effects_set_blending(&effects, (Blending){.blend = (Blend)style->blend});
    return effects;
}
