/* Putting one vector of source pixels on the target: the step that every kernel's loop repeats. */
#ifndef WEFT_BLITTERS_KERNELS_BLENDER_H
#define WEFT_BLITTERS_KERNELS_BLENDER_H

#include "blitters/kernels/blend.h"
#include "blitters/kernels/remap.h"

/* How much a loop has to do. It is always a constant argument, so each loop is compiled once for
 * each pipeline that it is called with. */
typedef enum Pipeline {
    PIPELINE_STORE,      /* opaque pixels, or the blend mode none */
    PIPELINE_TINT_STORE, /* opaque pixels under an opaque tint */
    PIPELINE_FADE,       /* opaque pixels under a translucent one */
    PIPELINE_KEYED,      /* pixels that are opaque or transparent */
    PIPELINE_FILL,       /* the blender's colour, which is not zero, with source-over */
    PIPELINE_OVER,
    PIPELINE_TINT, /* a tint, then source-over */
    PIPELINE_ANY,  /* whatever the effects say */
} Pipeline;

/* A blit's constants. As a local that never escapes, it stays in registers. */
typedef struct Blender {
    Vec alpha_bits;
    Wide tint; /* prepared */
    Vec kept;  /* in PIPELINE_FILL and PIPELINE_FADE, the prepared factor of the target */
    bool tinted, dense;
    bool specialized; /* the effects are constants of the loop, which runs in the batch kernel */
    bool sets_alpha;  /* a constant: the target may have `alpha_bits` that are not set yet */
    Blend blend;
    bool straight;
    const Equations *equations;
    WeftColor flash;
    uint32_t greyscale;
    bool remaps; /* false if the source has no tags */
    Recolorer remap;
} Blender;

ALWAYS_INLINE Blender sprite_blender(const Blit *blit, const Tag *tags) {
    const Effects *effects = blit->effects;
    Blender blender = {.alpha_bits = vec_splat(blit->alpha_bits),
                       .tint = prepared_color(blit->color),
                       .tinted = blit->color != WEFT_WHITE,
                       .dense = weft_effects_are_dense(effects),
                       .sets_alpha = true,
                       .blend = effects->blend,
                       .straight = effects->straight,
                       .equations = effects->equations,
                       .flash = effects->flash,
                       .greyscale = effects->greyscale,
                       .remaps = tags && effects->remap};
    if (blender.remaps) blender.remap = recolorer(effects->remap, is_ramp(effects->remap), false);
    return blender;
}

/* A fill's colour has had its effects already. */
ALWAYS_INLINE Blender fill_blender(const Blit *blit) {
    return (Blender){.alpha_bits = vec_splat(blit->alpha_bits),
                     .kept = prepared_factor(~blit->color >> 24),
                     .dense = weft_effects_are_dense(blit->effects),
                     .sets_alpha = true,
                     .blend = blit->effects->blend,
                     .equations = blit->effects->equations};
}

/* The same blender with a constant way to blend, for effects that do nothing else but tint. */
ALWAYS_INLINE Blender fused(Blender blender, Blend mode) {
    blender.blend = mode;
    blender.dense = blender.straight = mode != BLEND_ADD_COLOR;
    blender.flash = blender.greyscale = 0;
    blender.remaps = false;
    return blender;
}

/* Pixels that are `straight` or not, as the blender wants them. */
ALWAYS_INLINE Vec converted(const Blender *blender, Vec pixels, bool straight) {
    if (straight == blender->straight) return pixels;
    return straight ? premultiplied(pixels) : unpremultiplied(pixels);
}

/* The shortest pipeline that draws translucent pixels of a sprite. */
ALWAYS_INLINE Pipeline sprite_pipeline(const Blit *blit) {
    if (!blit->effects->plain) return PIPELINE_ANY;
    return blit->color == WEFT_WHITE ? PIPELINE_OVER : PIPELINE_TINT;
}

/* How many lanes of a vector count. `whole` is a constant that picks the cheaper instructions. */
typedef struct Lanes {
    bool whole;
    int count;
} Lanes;

#define ALL_LANES ((Lanes){true, LANES})

ALWAYS_INLINE Lanes some_lanes(int count) {
    return (Lanes){false, count};
}

ALWAYS_INLINE Vec load_lanes(const void *address, Lanes lanes) {
    return lanes.whole ? vec_load_once(address) : vec_load_part(address, lanes.count);
}

ALWAYS_INLINE void store_lanes(void *address, Vec vector, Lanes lanes) {
    if (lanes.whole) {
        vec_store(address, vector);
    } else {
        vec_store_part(address, vector, lanes.count);
    }
}

ALWAYS_INLINE Vec recolored(Pipeline pipeline, const Blender *blender, Vec source) {
    if (pipeline == PIPELINE_ANY && blender->greyscale) source = greyed(source, blender->greyscale);
    if (pipeline == PIPELINE_ANY && blender->flash >> 24) {
        source = flashed(source, blender->flash, blender->straight);
    }
    if (pipeline == PIPELINE_ANY && blender->tinted && blender->specialized &&
        blender->blend == BLEND_SHADOW) {
        return multiply_alpha(source, blender->tint);
    }
    const bool tinted = pipeline == PIPELINE_TINT || (pipeline == PIPELINE_ANY && blender->tinted);
    return tinted ? multiply_prepared(source, blender->tint) : source;
}

static uint32_t recolor(const Effects *effects, uint32_t color, uint32_t tint) {
    const Blender blender = sprite_blender(&(Blit){.color = tint, .effects = effects}, NULL);
    return first_lane(recolored(PIPELINE_ANY, &blender, vec_splat(color)));
}

/* What the target becomes. A pixel that nothing is drawn on keeps even its ignored top byte. */
ALWAYS_INLINE Vec blended(Pipeline pipeline, const Blender *blender, Vec source, Vec target) {
    if (pipeline == PIPELINE_KEYED) return vec_if_zero(source, target, source);
    if (pipeline == PIPELINE_FILL) {
        return vec_add_bytes(vec_or(source, blender->alpha_bits),
                             scale_prepared(target, blender->kept));
    }
    const Vec result = pipeline == PIPELINE_ANY ? blend(blender->blend, blender->equations, source,
                                                        vec_or(target, blender->alpha_bits))
                                                : over(source, target);
    if (!blender->sets_alpha) return result;
    const Vec drawn = vec_or(result, blender->alpha_bits);
    return pipeline == PIPELINE_ANY && blender->dense ? drawn : vec_if_zero(source, target, drawn);
}

/* The same through a coverage from 0 to 255, for a source that has had its effects. */
ALWAYS_INLINE Vec covered(Pipeline pipeline, const Blender *blender, Vec source, Vec coverage,
                          Vec target) {
    const Vec share = both_words(coverage);
    const Vec scaled = scale(source, share);
    if (pipeline != PIPELINE_ANY) return blended(pipeline, blender, scaled, target);
    const bool linear = weft_blend_is_linear(blender->blend);
    Vec drawn = blended(pipeline, blender, linear ? scaled : source, target);
    if (!linear) drawn = vec_or(moved_toward(target, drawn, share), blender->alpha_bits);
    return vec_if_zero(blender->dense ? coverage : scaled, target, drawn);
}

ALWAYS_INLINE void put(Pipeline pipeline, const Blender *blender, uint8_t *target, Vec source,
                       Lanes lanes) {
    if (pipeline == PIPELINE_STORE) {
        store_lanes(target, vec_or(source, blender->alpha_bits), lanes);
    } else if (pipeline == PIPELINE_TINT_STORE) {
        store_lanes(target, multiply_prepared(source, blender->tint), lanes);
    } else if (pipeline == PIPELINE_FADE) {
        const Vec under = scale_prepared(load_lanes(target, lanes), blender->kept);
        const Vec sum = vec_add_bytes(multiply_prepared(source, blender->tint), under);
        store_lanes(target, blender->sets_alpha ? vec_or(sum, blender->alpha_bits) : sum, lanes);
    } else if (pipeline == PIPELINE_KEYED && lanes.whole) {
        vec_store_visible(target, source);
    } else {
        const Vec pixels = recolored(pipeline, blender, source);
        store_lanes(target, blended(pipeline, blender, pixels, load_lanes(target, lanes)), lanes);
    }
}

/* Whether a loop should take its whole vectors through put_pair. */
ALWAYS_INLINE bool puts_pairs(Pipeline pipeline, const Blender *blender) {
#ifdef VEC_BLENDS_PAIRS
    return pipeline == PIPELINE_OVER || pipeline == PIPELINE_TINT ||
           (pipeline == PIPELINE_ANY && blender->specialized);
#else
    (void)pipeline;
    (void)blender;
    return false;
#endif
}

/* The targets do not overlap. Loading both first lets the compiler interleave the arithmetic. */
ALWAYS_INLINE void put_pair(Pipeline pipeline, const Blender *blender, uint8_t *const targets[2],
                            Vec first, Vec second) {
    const Vec under[] = {vec_load(targets[0]), vec_load(targets[1])};
    first = blended(pipeline, blender, recolored(pipeline, blender, first), under[0]);
    second = blended(pipeline, blender, recolored(pipeline, blender, second), under[1]);
    vec_store(targets[0], first);
    vec_store(targets[1], second);
}

#endif
