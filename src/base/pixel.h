/* Arithmetic on one 0xAARRGGBB pixel. */
#ifndef WEFT_BASE_PIXEL_H
#define WEFT_BASE_PIXEL_H

#include <weft/color.h>

#define ALPHA_BITS 0xff000000U

/* round(a * b / 255), exactly, for a and b up to 255. */
static inline uint32_t weft_mul(uint32_t a, uint32_t b) {
    return (a * b + 128) * 257 >> 16;
}

/* weft_mul of all four channels by one factor, two channels at a time. */
static inline uint32_t weft_scale_pixel(uint32_t pixel, uint32_t factor) {
    const uint32_t even = (pixel & 0x00ff00ffU) * factor + 0x00800080U;
    const uint32_t odd = (pixel >> 8 & 0x00ff00ffU) * factor + 0x00800080U;
    return ((even + (even >> 8 & 0x00ff00ffU)) >> 8 & 0x00ff00ffU) |
           ((odd + (odd >> 8 & 0x00ff00ffU)) & 0xff00ff00U);
}

/* weft_mul of each channel by its counterpart. */
static inline uint32_t weft_mul_pixels(uint32_t a, uint32_t b) {
    uint32_t product = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        product |= weft_mul(a >> shift & 255, b >> shift & 255) << shift;
    }
    return product;
}

static inline uint32_t weft_premultiply(WeftColor color) {
    return weft_scale_pixel(color | ALPHA_BITS, color >> 24);
}

/* The nearest straight colour; premultiplying it gives the pixel again. */
static inline WeftColor weft_unpremultiply(uint32_t pixel) {
    const uint32_t alpha = pixel >> 24;
    if (alpha == 0) return 0;
    if (alpha == 255) return pixel;
    WeftColor color = pixel & ALPHA_BITS;
    for (int shift = 0; shift < 24; shift += 8) {
        const uint32_t channel = ((pixel >> shift & 255) * 255 + alpha / 2) / alpha;
        color |= (channel < 255 ? channel : 255) << shift;
    }
    return color;
}

/* The colour of the bytes R, G, B, A, and back. */
static inline WeftColor weft_read_rgba(const uint8_t *bytes) {
    return (uint32_t)bytes[3] << 24 | (uint32_t)bytes[0] << 16 | (uint32_t)bytes[1] << 8 | bytes[2];
}

static inline void weft_write_rgba(uint8_t *bytes, WeftColor color) {
    bytes[0] = (uint8_t)(color >> 16);
    bytes[1] = (uint8_t)(color >> 8);
    bytes[2] = (uint8_t)color;
    bytes[3] = (uint8_t)(color >> 24);
}

#endif
