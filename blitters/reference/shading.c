/* The built-in shaders of the `simple` blitter, and the rest of its shading, a pixel at a time. */
#include "blitters/reference/shading.h"

#include "blitters/shading.h"
#include "src/base/hash.h"

static void dissolve(const WeftShaderSpan *span) {
    const Dissolving how = weft_dissolving(span->parameters);
    for (int i = 0; i < span->count; i++) {
        const uint32_t noise =
            weft_hash_pair(0, span->u[i] / how.grain, span->v[i] / how.grain) & 255;
        const uint32_t pixel = span->pixels[i];
        if (noise < how.gone) {
            span->pixels[i] = 0;
        } else if (noise < how.edge_end) {
            const uint32_t glow = weft_scale_pixel(how.edge, pixel >> 24);
            span->pixels[i] = glow + weft_scale_pixel(pixel, 255 - (how.edge >> 24));
        }
    }
}

static void scanlines(const WeftShaderSpan *span) {
    const uint32_t factor = weft_scanline_factor(span->parameters, span->y);
    for (int i = 0; i < span->count; i++) {
        const uint32_t pixel = span->pixels[i];
        span->pixels[i] = (pixel & ALPHA_BITS) | weft_scale_pixel(pixel & ~ALPHA_BITS, factor);
    }
}

static void posterize(const WeftShaderSpan *span) {
    const uint32_t steps = weft_posterize_steps(span->parameters);
    for (int i = 0; i < span->count; i++) {
        const WeftColor color = weft_unpremultiply(span->pixels[i]);
        const uint32_t threshold = weft_posterize_threshold(span->x + i, span->y);
        WeftColor result = color & ALPHA_BITS;
        for (int shift = 0; shift < 24; shift += 8) {
            const uint32_t level = ((color >> shift & 255) * steps + threshold) / 255;
            result |= level * 255 / steps << shift;
        }
        span->pixels[i] = weft_premultiply(result);
    }
}

static void find_texels(const Warp *warp, WeftPoint at, int count, int32_t *u, int32_t *v) {
    for (int i = 0; i < count; i++, at.x++) {
        const WeftPoint texel = warp ? weft_warp_texel(warp, at.x, at.y) : at;
        u[i] = texel.x;
        v[i] = texel.y;
    }
}

int weft_simple_coverage(const Rim *rim, int x, int y) {
    int64_t shares[2] = {-(1 << RIM_BITS), -(1 << RIM_BITS)};
    for (int i = 0; i < 4; i++) {
        shares[i % 2] += weft_min((int32_t)weft_linear_at(&rim->sides[i], x, y), 1 << RIM_BITS);
    }
    const int64_t product =
        weft_clamp(shares[0] / 256, 0, 255) * weft_clamp(shares[1] / 256, 0, 255);
    return (int)((product + 127) / 255);
}

static void find_coverage(const Rim *rim, WeftPoint at, int count, uint8_t *coverage) {
    for (int i = 0; i < count; i++) {
        coverage[i] = (uint8_t)weft_simple_coverage(rim, at.x + i, at.y);
    }
}

const ShadingKernels weft_shading_simple = {
    .dissolve = dissolve,
    .scanlines = scanlines,
    .posterize = posterize,
    .find_texels = find_texels,
    .find_coverage = find_coverage,
};
