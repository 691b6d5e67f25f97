/* The shaders that ship with Weft. A draw runs its own blitter's version of each. */
#include "blitters/blitter.h"
#include "src/base/real.h"

#define OVER_1(alpha) ((alpha) ? ((1U << 24) + (alpha)-1) / ((alpha) + !(alpha)) : 0)
#define OVER_4(a) OVER_1(a), OVER_1((a) + 1), OVER_1((a) + 2), OVER_1((a) + 3)
#define OVER_16(a) OVER_4(a), OVER_4((a) + 4), OVER_4((a) + 8), OVER_4((a) + 12)
#define OVER_64(a) OVER_16(a), OVER_16((a) + 16), OVER_16((a) + 32), OVER_16((a) + 48)

const uint32_t weft_alpha_reciprocals[256] = {OVER_64(0U), OVER_64(64U), OVER_64(128U),
                                              OVER_64(192U)};

Dissolving weft_dissolving(const WeftDissolve *parameters) {
    const uint32_t gone = weft_unit(parameters->amount, 256);
    return (Dissolving){weft_max(parameters->grain, 1), gone,
                        gone + (gone < DISSOLVE_EDGE ? gone : DISSOLVE_EDGE),
                        weft_premultiply(parameters->edge)};
}

uint32_t weft_scanline_factor(const WeftScanlines *parameters, int y) {
    const int period = parameters->period > 0 ? parameters->period : 2;
    return (y + 1) % period == 0 ? 255 - weft_unit(parameters->strength, 255) : 255;
}

uint32_t weft_posterize_steps(const WeftPosterize *parameters) {
    return parameters->levels ? (uint32_t)weft_clamp(parameters->levels, 2, 256) - 1 : 3;
}

static void dissolve(const WeftShaderSpan *span) {
    weft_fastest_kernels()->shading->dissolve(span);
}

static void scanlines(const WeftShaderSpan *span) {
    weft_fastest_kernels()->shading->scanlines(span);
}

static void posterize(const WeftShaderSpan *span) {
    weft_fastest_kernels()->shading->posterize(span);
}

Shade *weft_shade_for(const ShadingKernels *kernels, Shade *shade) {
    if (shade == dissolve) return kernels->dissolve;
    if (shade == scanlines) return kernels->scanlines;
    return shade == posterize ? kernels->posterize : shade;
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
