/* The effects of a draw, checked and in the form that kernels use. */
#ifndef WEFT_BLITTERS_PAINT_H
#define WEFT_BLITTERS_PAINT_H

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
typedef struct Paint {
    WeftBlendMode blend;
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
} Paint;

/* Paints that only blend. */
extern const Paint weft_paint_over;
extern const Paint weft_paint_replace;

/* Fails, naming `call`, if a style's blend mode or shader cannot be used. */
WeftStatus weft_style_check(const WeftStyle *style, const char *call);

/* The paint of a checked style. It points to the style's tables and parameters. */
Paint weft_paint_from_style(const WeftStyle *style);

/* Whether a paint changes the target under transparent pixels, so that runs cannot draw it. */
static inline bool weft_paint_is_dense(const Paint *paint) {
    return paint->blend == WEFT_BLEND_NONE || paint->blend == WEFT_BLEND_KEEP_INSIDE;
}

/* Whether a paint does nothing but blend. */
static inline bool weft_paint_only_blends(const Paint *paint) {
    return !paint->remap && !paint->shade && paint->flash >> 24 == 0 && paint->greyscale == 0 &&
           !paint->blend_table && !paint->under_table;
}

/* A premultiplied pixel after greyscale, flash and a premultiplied tint. */
uint32_t weft_paint_recolor(const Paint *paint, uint32_t pixel, uint32_t tint);

#endif
