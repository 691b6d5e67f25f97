/* The table that every built-in blitter fills in. Kernels cannot fail, and check nothing. */
#ifndef WEFT_BLITTERS_KERNELS_H
#define WEFT_BLITTERS_KERNELS_H

#include "blitters/blit.h"
#include "blitters/filters.h"
#include "blitters/instruction_sets.h"
#include "blitters/packing.h"
#include "blitters/paint.h"
#include "blitters/runs.h"
#include "blitters/screen.h"
#include "blitters/shading.h"
#include "blitters/shape.h"
#include "blitters/warp.h"
#include "src/base/pixel.h"

typedef struct Op Op;
typedef struct Target Target;

/* How many pointers past the end of a batch's list are read, though never followed. */
enum {
    BATCH_LOOKAHEAD = 32
};

typedef struct Kernels {
    int run_length; /* in pixels; 0 if the blitter draws images only */

    /* A colour after greyscale, flash and a tint, both as in Blit: what a fill draws. */
    uint32_t (*recolor)(const Effects *effects, uint32_t color, uint32_t tint);

    void (*fill)(const Blit *blit);
    void (*fill_spans)(const Blit *blit, const Span *rows);
    void (*sweep)(const Blit *blit, const Windings *windings); /* zeroes the deltas */
    void (*draw_image)(const Blit *blit, const Image *image);
    /* One row of pixels that have had their effects, each through its coverage from 0 to 255. */
    void (*draw_covered)(const Blit *blit, const uint32_t *pixels, const uint8_t *coverage);

    void (*draw_runs)(const Blit *blit, const Runs *runs);
    void (*draw_long_runs)(const Blit *blit, const LongRuns *runs);

    /* The spans of a polygon, in a part of it that is at most SCAN_ROWS high.
     * All SCAN_ROWS of `rows` may be written. */
    void (*find_spans)(const Polygon *polygon, Box part, Span *rows);
    void (*draw_warp)(const Blit *blit, const Warp *warp, const Span *rows);

    /* Draws an upright warp that has no shading or remap, row by row; or NULL. With the bilinear
     * filter, its crop is at least two texels wide. */
    void (*draw_stretch)(const Blit *blit, const Warp *warp);

    /* As weft_ops_draw, faster than one by one; or NULL. */
    void (*draw_batch)(const Target *target, const Op *const *ops, size_t count, Box clip,
                       bool overwrite);

    /* Drops what later ops hide, as kernels/cull.h describes; or NULL. */
    size_t (*cull)(const Op *const *ops, size_t count, Box clip, uint32_t *covered, Op *kept);

    /* A row to and from another format. `thresholds` has one for each pixel, repeating after 4. */
    void (*unpack)(const Packing *packing, const uint8_t *packed, uint8_t *pixels, int count);
    void (*pack)(const Packing *packing, const uint8_t *pixels, uint8_t *packed, int count,
                 const uint32_t *thresholds);
    void (*expand)(const uint32_t *colors, const uint8_t *indices, uint8_t *pixels, int count);

    const Filters *filters;
    const ScreenKernels *screen;
    const ShadingKernels *shading;
    const Painters *painters;
} Kernels;

/* The colour that a fill or a shape draws, from its straight one and a tint as in Blit. */
static inline uint32_t weft_filled_color(const Kernels *kernels, const Effects *effects,
                                         WeftColor color, uint32_t tint) {
    const uint32_t pixel = weft_source_color(effects->straight, color);
    return effects->plain && tint == WEFT_WHITE ? pixel : kernels->recolor(effects, pixel, tint);
}

extern const Kernels weft_kernels_simple;
extern const Kernels weft_kernels_optimized;
extern const Kernels weft_kernels_sse2;
extern const Kernels weft_kernels_sse4;
extern const Kernels weft_kernels_avx2;
extern const Kernels weft_kernels_avx512;
extern const Kernels weft_kernels_neon;
extern const Kernels weft_kernels_wasm_simd;

#endif
