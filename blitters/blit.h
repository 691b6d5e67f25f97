/* The arguments that every drawing kernel takes. */
#ifndef WEFT_BLITTERS_BLIT_H
#define WEFT_BLITTERS_BLIT_H

#include "blitters/effects.h"

/* A clipped rectangle of 32-bit pixels, never empty. Nothing outside it is read or written. */
typedef struct Blit {
    uint8_t *target; /* its first pixel */
    ptrdiff_t pitch;
    int skip_left, skip_top; /* the source's position that lands there */
    int width, height;
    uint32_t alpha_bits;    /* ALPHA_BITS on an XRGB target, otherwise 0 */
    uint32_t color;         /* a fill's final colour, or a sprite's tint: see weft_source_color */
    const Effects *effects; /* kernels ignore its shader and tables */
} Blit;

#endif
