/* The modes are those of the W3C's compositing standard, with addition, subtract and divide. */
#include "src/import/ase_blend.h"

#include <math.h>
#include <stdlib.h>

/* A fused multiply-add would round some colours differently. In ISO C, GCC never makes one. */
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#endif

const char *weft_ase_blend_name(AseBlend mode) {
    static const char *const names[ASE_BLEND_COUNT] = {
        "normal",         "multiply",    "screen",     "overlay",        "darken",
        "lighten",        "color_dodge", "color_burn", "hard_light",     "soft_light",
        "difference",     "exclusion",   "hsl_hue",    "hsl_saturation", "hsl_color",
        "hsl_luminosity", "addition",    "subtract",   "divide"};
    return names[mode];
}

static int screen(int a, int b) {
    return a + b - ase_scale(a, b);
}

static int hard_light(int base, int light) {
    return light < 128 ? ase_scale(base, 2 * light) : screen(base, 2 * light - 255);
}

/* part / whole, from 0 to 255. Nothing over nothing is 0. */
static int ratio(int part, int whole) {
    if (part == 0) return 0;
    return part < whole ? (part * 255 + whole / 2) / whole : 255;
}

static int soft_light(int below, int above) {
    const double base = below / 255.0;
    const double strength = 2 * (above / 255.0) - 1;
    const double lit = base > 0.25 ? sqrt(base) : ((16 * base - 12) * base + 4) * base;
    const double change = strength > 0 ? strength * (lit - base) : strength * base * (1 - base);
    return (int)lround((base + change) * 255);
}

static int mix_channel(int below, int above, AseBlend mode) {
    switch (mode) {
    case ASE_MULTIPLY: return ase_scale(below, above);
    case ASE_SCREEN: return screen(below, above);
    case ASE_OVERLAY: return hard_light(above, below);
    case ASE_DARKEN: return below < above ? below : above;
    case ASE_LIGHTEN: return below > above ? below : above;
    case ASE_COLOR_DODGE: return ratio(below, 255 - above);
    case ASE_COLOR_BURN: return 255 - ratio(255 - below, above);
    case ASE_HARD_LIGHT: return hard_light(below, above);
    case ASE_SOFT_LIGHT: return soft_light(below, above);
    case ASE_DIFFERENCE: return abs(below - above);
    case ASE_EXCLUSION: return screen(below, above) - ase_scale(below, above);
    case ASE_ADDITION: return below + above < 255 ? below + above : 255;
    case ASE_SUBTRACT: return below > above ? below - above : 0;
    case ASE_DIVIDE: return ratio(below, above);
    default: return above;
    }
}

/* Channels from 0 to 1. */
typedef struct Shade {
    double rgb[3];
} Shade;

static Shade shade_of(AsePixel pixel) {
    return (Shade){{pixel.rgb[0] / 255.0, pixel.rgb[1] / 255.0, pixel.rgb[2] / 255.0}};
}

static double lowest(Shade shade) {
    return fmin(shade.rgb[0], fmin(shade.rgb[1], shade.rgb[2]));
}

static double highest(Shade shade) {
    return fmax(shade.rgb[0], fmax(shade.rgb[1], shade.rgb[2]));
}

static double luminosity(Shade shade) {
    return 0.3 * shade.rgb[0] + 0.59 * shade.rgb[1] + 0.11 * shade.rgb[2];
}

static Shade with_saturation_of(Shade shade, Shade model) {
    const double low = lowest(shade);
    const double spread = highest(shade) - low;
    const double wanted = highest(model) - lowest(model);
    for (int i = 0; i < 3; i++) {
        shade.rgb[i] = spread > 0 ? (shade.rgb[i] - low) * wanted / spread : 0;
    }
    return shade;
}

/* Channels that leave their range are all drawn towards grey until they fit. */
static Shade with_luminosity_of(Shade shade, Shade model) {
    const double shift = luminosity(model) - luminosity(shade);
    for (int i = 0; i < 3; i++) shade.rgb[i] += shift;
    const double grey = luminosity(shade);
    const double low = lowest(shade);
    const double high = highest(shade);
    for (double *value = shade.rgb; value < shade.rgb + 3; value++) {
        if (low < 0 && grey > low) *value = grey + (*value - grey) * grey / (grey - low);
        if (high > 1 && high > grey) *value = grey + (*value - grey) * (1 - grey) / (high - grey);
    }
    return shade;
}

static Shade mix_shades(Shade below, Shade above, AseBlend mode) {
    switch (mode) {
    case ASE_HUE: return with_luminosity_of(with_saturation_of(above, below), below);
    case ASE_SATURATION: return with_luminosity_of(with_saturation_of(below, above), below);
    case ASE_COLOR: return with_luminosity_of(above, below);
    default: return with_luminosity_of(below, above);
    }
}

/* The mode's colour, with the alpha of `above`. */
static AsePixel mix(AsePixel below, AsePixel above, AseBlend mode) {
    AsePixel mixed = above;
    if (mode >= ASE_HUE && mode <= ASE_LUMINOSITY) {
        const Shade shade = mix_shades(shade_of(below), shade_of(above), mode);
        for (int i = 0; i < 3; i++) mixed.rgb[i] = (uint8_t)(int)(255 * shade.rgb[i]);
        return mixed;
    }
    for (int i = 0; i < 3; i++) {
        mixed.rgb[i] = (uint8_t)mix_channel(below.rgb[i], above.rgb[i], mode);
    }
    return mixed;
}

/* `below` is not transparent. */
static AsePixel lay_over(AsePixel below, AsePixel above) {
    AsePixel result = {.alpha = (uint8_t)screen(below.alpha, above.alpha)};
    for (int i = 0; i < 3; i++) {
        const int step = (above.rgb[i] - below.rgb[i]) * above.alpha / result.alpha;
        result.rgb[i] = (uint8_t)(below.rgb[i] + step);
    }
    return result;
}

static AsePixel move_towards(AsePixel from, AsePixel to, int amount) {
    for (int i = 0; i < 3; i++) {
        from.rgb[i] = (uint8_t)(from.rgb[i] + ase_scale(to.rgb[i] - from.rgb[i], amount));
    }
    return from;
}

/* A mode fades into the normal one where what lies below is translucent. Aseprite does that in two
 * steps: by the alpha below, and then by the product of both alphas. */
AsePixel weft_ase_blend(AsePixel below, AsePixel above, AseBlend mode, int opacity) {
    above.alpha = (uint8_t)ase_scale(above.alpha, opacity);
    if (above.alpha == 0) return below;
    if (below.alpha == 0 || (mode == ASE_NORMAL && above.alpha == 255)) return above;
    const AsePixel normal = lay_over(below, above);
    if (mode == ASE_NORMAL) return normal;
    const AsePixel mixed = lay_over(below, mix(below, above, mode));
    return move_towards(move_towards(normal, mixed, below.alpha), mixed,
                        ase_scale(below.alpha, above.alpha));
}
