/* Putting one vector of source pixels on the target: the step that every kernel's loop repeats. */
#ifndef WEFT_BLITTERS_KERNEL_BRUSH_H
#define WEFT_BLITTERS_KERNEL_BRUSH_H

#include "blitters/kernel_remap.h"

/* How much a loop has to do. It is always a constant argument, so each loop is compiled once for
 * each path that it is called with. */
typedef enum Path {
    PATH_STORE, /* opaque pixels, or the blend mode none */
    PATH_KEYED, /* pixels that are opaque or transparent */
    PATH_OVER,
    PATH_TINT, /* a tint, then source-over */
    PATH_ANY,  /* whatever the paint says */
} Path;

/* A blit's constants. As a local that never escapes, it stays in registers. */
typedef struct Brush {
    Vec alpha_bits;
    Wide tint;
    bool tinted, dense;
    bool settled; /* blending leaves the target's ignored bits right, with no help */
    WeftBlendMode blend;
    WeftColor flash;
    uint32_t greyscale;
    bool remaps; /* false if the source has no tags */
    Recolorer remap;
} Brush;

ALWAYS_INLINE Brush sprite_brush(const Blit *blit, const Tag *tags) {
    const Paint *paint = blit->paint;
    Brush brush = {.alpha_bits = vec_splat(blit->alpha_bits),
                   .tint = widen(vec_splat(blit->color)),
                   .tinted = blit->color != WEFT_WHITE,
                   .dense = weft_paint_is_dense(paint),
                   .blend = paint->blend,
                   .flash = paint->flash,
                   .greyscale = paint->greyscale,
                   .remaps = tags && paint->remap};
    if (brush.remaps) brush.remap = recolorer(paint->remap, is_ramp(paint->remap), false);
    return brush;
}

/* A fill's colour has had its effects already. */
ALWAYS_INLINE Brush fill_brush(const Blit *blit) {
    return (Brush){.alpha_bits = vec_splat(blit->alpha_bits),
                   .dense = weft_paint_is_dense(blit->paint),
                   .blend = blit->paint->blend};
}

/* The least path that draws translucent pixels of a sprite. */
ALWAYS_INLINE Path sprite_path(const Blit *blit) {
    if (!blit->paint->plain) return PATH_ANY;
    return blit->color == WEFT_WHITE ? PATH_OVER : PATH_TINT;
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

ALWAYS_INLINE Vec recolored(Path path, const Brush *brush, Vec source) {
    if (path == PATH_ANY && brush->greyscale) source = greyed(source, brush->greyscale);
    if (path == PATH_ANY && brush->flash >> 24) source = flashed(source, brush->flash);
    if (path == PATH_ANY && brush->tinted && brush->settled && brush->blend == WEFT_BLEND_SHADOW) {
        return multiply_alpha(source, brush->tint);
    }
    const bool tinted = path == PATH_TINT || (path == PATH_ANY && brush->tinted);
    return tinted ? multiply(source, brush->tint) : source;
}

/* What the target becomes. A pixel that nothing is drawn on keeps even its ignored top byte. */
ALWAYS_INLINE Vec blended(Path path, const Brush *brush, Vec source, Vec target) {
    if (path == PATH_KEYED) return vec_if_zero(source, target, source);
    const Vec result = path == PATH_ANY
                           ? blend(brush->blend, source, vec_or(target, brush->alpha_bits))
                           : over(source, target);
    if (brush->settled) return result;
    const Vec drawn = vec_or(result, brush->alpha_bits);
    return path == PATH_ANY && brush->dense ? drawn : vec_if_zero(source, target, drawn);
}

ALWAYS_INLINE void put(Path path, const Brush *brush, uint8_t *target, Vec source, Lanes lanes) {
    if (path == PATH_STORE) {
        store_lanes(target, vec_or(source, brush->alpha_bits), lanes);
    } else if (path == PATH_KEYED && lanes.whole) {
        vec_store_visible(target, source);
    } else {
        const Vec pixels = recolored(path, brush, source);
        store_lanes(target, blended(path, brush, pixels, load_lanes(target, lanes)), lanes);
    }
}

#endif
