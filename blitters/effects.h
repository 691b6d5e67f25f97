/* The effects of a draw, checked and in the form that kernels use. */
#ifndef WEFT_BLITTERS_EFFECTS_H
#define WEFT_BLITTERS_EFFECTS_H

#include "blitters/blend.h"
#include "src/base/pixel.h"

#include <weft/region.h>

enum {
    REMAP_KEEP = 1,    /* as a colour: blue without alpha, which premultiplying never gives */
    REMAP_PADDING = 32 /* two of the widest vectors, so that a window may start at any entry */
};

struct WeftRemap {
    uint32_t colors[WEFT_PALETTE_SIZE + REMAP_PADDING]; /* premultiplied, or REMAP_KEEP */
    int16_t indices[WEFT_PALETTE_SIZE];                 /* preferred on an 8-bit plane, or -1 */
    int first, count; /* the range that holds every entry that is not kept */
    bool opaque;      /* every entry that is not kept is */
    uint64_t hash;    /* of the content */
};

/* The tint is not here: it changes from sprite to sprite, and travels with each op. */
typedef struct Effects {
    Blend blend; /* with `straight` and `equations`, as in Blending */
    bool straight;
    const Equations *equations;
    WeftColor flash;
    uint32_t greyscale; /* 0 to 255 */
    bool plain;         /* source-over, and none of the rest */
    const WeftRemap *remap;
    void (*shade)(const WeftShaderSpan *span);
    const void *parameters;
    WeftPoint origin; /* where the shader is told that the target's first pixel lies */
    const WeftBlendTable *blend_table;
    const WeftUnderTable *under_table;
    uint64_t hash; /* of all of it by content; set only for damage tracking */
} Effects;

/* Effects that only blend. */
extern const Effects weft_effects_over;
extern const Effects weft_effects_replace;

/* Fails, naming `call`, if a style's blend mode or shader cannot be used. */
WeftStatus weft_style_check(const WeftStyle *style, const char *call);

/* The effects of a checked style. They point to the style's tables and parameters. */
Effects weft_effects_from_style(const WeftStyle *style);

/* Replaces the way that effects blend. */
void weft_effects_set_blending(Effects *effects, Blending blending);

/* A straight colour as a source or a tint: premultiplied, unless the blending is straight. */
static inline uint32_t weft_source_color(bool straight, WeftColor color) {
    return straight ? color : weft_premultiply(color);
}

/* Whether a plug-in can be told how the effects blend. */
static inline bool weft_effects_have_public_blend(const Effects *effects) {
    return !effects->straight && effects->blend <= BLEND_SHADOW;
}

/* Whether effects change the target under transparent pixels, so that runs cannot draw them. */
static inline bool weft_effects_are_dense(const Effects *effects) {
    return effects->straight || effects->blend == BLEND_NONE || effects->blend == BLEND_KEEP_INSIDE;
}

/* Whether effects do nothing but blend. */
static inline bool weft_effects_only_blend(const Effects *effects) {
    return !effects->remap && !effects->shade && effects->flash >> 24 == 0 &&
           effects->greyscale == 0 && !effects->blend_table && !effects->under_table;
}

#endif
