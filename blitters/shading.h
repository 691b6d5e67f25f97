/* The kernels on the path of a draw that has a shader. */
#ifndef WEFT_BLITTERS_SHADING_H
#define WEFT_BLITTERS_SHADING_H

#include "blitters/blit.h"
#include "blitters/warp.h"

enum {
    SHADED_COLUMNS = 512, /* the most that are fetched at once */
    IMAGE_COLUMNS = 2048, /* likewise, by shade_image */
    SHADED_PADDING = 16,  /* the widest vector */

    /* How much of the range of the noise lies in a dissolve's edge, in 256ths. */
    DISSOLVE_EDGE = 24,
};

typedef void Shade(const WeftShaderSpan *span);

typedef struct ShadingKernels {
    /* The built-in shaders. */
    Shade *dissolve, *scanlines, *posterize;

    /* These two may write SHADED_PADDING more than `count`. The first gives weft_warp_texel along a
     * row of a warp that has no perspective, or the positions themselves if that is NULL. */
    void (*find_texels)(const Warp *warp, WeftPoint at, int count, int32_t *u, int32_t *v);
    void (*find_coverage)(const Rim *rim, WeftPoint at, int count, uint8_t *coverage);

    /* Tints and shades at most IMAGE_COLUMNS of an image that is not straight, and draws them with
     * source-over; or NULL. The shader is told that the first lands at `at`. */
    void (*shade_image)(const Blit *blit, const Image *image, Shade *shade, WeftPoint at);
} ShadingKernels;

extern const ShadingKernels weft_shading_simple;

/* A blitter's own version of a built-in shader; any other shader as it is. */
Shade *weft_shade_for(const ShadingKernels *kernels, Shade *shade);

/* 2^24 over each alpha, rounded up; 0 for 0. */
extern const uint32_t weft_alpha_reciprocals[256];

/* The parameters of the built-in shaders, as integers. */
typedef struct Dissolving {
    int grain;
    uint32_t gone, edge_end; /* noise below the first is removed, and below the second is edge */
    uint32_t edge;           /* premultiplied */
} Dissolving;

Dissolving weft_dissolving(const WeftDissolve *parameters);

/* What a row's colours are multiplied by, from 0 to 255. */
uint32_t weft_scanline_factor(const WeftScanlines *parameters, int y);

/* One less than the levels. */
uint32_t weft_posterize_steps(const WeftPosterize *parameters);

static inline uint32_t weft_posterize_threshold(int x, int y) {
    static const uint32_t thresholds[2][2] = {{32, 160}, {224, 96}};
    return thresholds[y & 1][x & 1];
}

#endif
