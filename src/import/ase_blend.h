/* Aseprite's blend modes, on colours with straight alpha, rounded as its exports are. */
#ifndef WEFT_IMPORT_ASE_BLEND_H
#define WEFT_IMPORT_ASE_BLEND_H

#include <stdint.h>

/* By their numbers in a file. */
typedef enum AseBlend {
    ASE_NORMAL,
    ASE_MULTIPLY,
    ASE_SCREEN,
    ASE_OVERLAY,
    ASE_DARKEN,
    ASE_LIGHTEN,
    ASE_COLOR_DODGE,
    ASE_COLOR_BURN,
    ASE_HARD_LIGHT,
    ASE_SOFT_LIGHT,
    ASE_DIFFERENCE,
    ASE_EXCLUSION,
    ASE_HUE,
    ASE_SATURATION,
    ASE_COLOR,
    ASE_LUMINOSITY,
    ASE_ADDITION,
    ASE_SUBTRACT,
    ASE_DIVIDE,
    ASE_BLEND_COUNT
} AseBlend;

/* Laid out as a WeftImage's pixels are. */
typedef struct AsePixel {
    uint8_t rgb[3];
    uint8_t alpha;
} AsePixel;

/* a * b / 255, rounded. `a` may be negative. */
static inline int ase_scale(int a, int b) {
    const int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

AsePixel weft_ase_blend(AsePixel below, AsePixel above, AseBlend mode, int opacity);

const char *weft_ase_blend_name(AseBlend mode);

#endif
