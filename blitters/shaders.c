/* The shaders that ship with Weft. */
#include "src/base/hash.h"
#include "src/base/pixel.h"
#include "src/base/real.h"

#include <weft/effects.h>

/* How much of the range of the noise lies in a dissolve's edge, in 256ths. */
enum {
    EDGE_SHARE = 24
};

static void dissolve(const WeftShaderSpan *span) {
    const WeftDissolve *parameters = span->parameters;
    const int grain = weft_max(parameters->grain, 1);
    const uint32_t gone = weft_unit(parameters->amount, 256);
    const uint32_t edge_end = gone + (gone < EDGE_SHARE ? gone : EDGE_SHARE);
    const uint32_t edge = weft_premultiply(parameters->edge);
    for (int i = 0; i < span->count; i++) {
        const uint32_t noise = weft_hash_pair(0, span->u[i] / grain, span->v[i] / grain) & 255;
        const uint32_t pixel = span->pixels[i];
        if (noise < gone) {
            span->pixels[i] = 0;
        } else if (noise < edge_end) {
            const uint32_t glow = weft_scale_pixel(edge, pixel >> 24);
            span->pixels[i] = glow + weft_scale_pixel(pixel, 255 - (edge >> 24));
        }
    }
}

static void scanlines(const WeftShaderSpan *span) {
    const WeftScanlines *parameters = span->parameters;
    const int period = parameters->period > 0 ? parameters->period : 2;
    if ((span->y + 1) % period != 0) return;
    const uint32_t left = 255 - weft_unit(parameters->strength, 255);
    for (int i = 0; i < span->count; i++) {
        const uint32_t pixel = span->pixels[i];
        span->pixels[i] = (pixel & ALPHA_BITS) | weft_scale_pixel(pixel & ~ALPHA_BITS, left);
    }
}

static void posterize(const WeftShaderSpan *span) {
    static const uint32_t thresholds[2][2] = {{32, 160}, {224, 96}};
    const WeftPosterize *parameters = span->parameters;
    const uint32_t steps =
        parameters->levels ? (uint32_t)weft_clamp(parameters->levels, 2, 256) - 1 : 3;
    for (int i = 0; i < span->count; i++) {
        const WeftColor color = weft_unpremultiply(span->pixels[i]);
        const uint32_t threshold = thresholds[span->y & 1][(span->x + i) & 1];
        WeftColor result = color & ALPHA_BITS;
        for (int shift = 0; shift < 24; shift += 8) {
            const uint32_t level = ((color >> shift & 255) * steps + threshold) / 255;
            result |= level * 255 / steps << shift;
        }
        span->pixels[i] = weft_premultiply(result);
    }
}

const WeftShader *weft_shader_dissolve(void) {
    static const WeftShader shader = {"dissolve", dissolve, sizeof(WeftDissolve)};
    return &shader;
}

const WeftShader *weft_shader_scanlines(void) {
    static const WeftShader shader = {"scanlines", scanlines, sizeof(WeftScanlines)};
    return &shader;
}

const WeftShader *weft_shader_posterize(void) {
    static const WeftShader shader = {"posterize", posterize, sizeof(WeftPosterize)};
    return &shader;
}
