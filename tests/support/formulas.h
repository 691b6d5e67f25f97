/* The formulas of docs/pixels.md in floating point, sharing nothing with the library. */
#ifndef WEFT_TESTS_FORMULAS_H
#define WEFT_TESTS_FORMULAS_H

#include <weft/region.h>

/* Channel 0 is blue and channel 3 alpha. Joining clamps each to 0..255. */
int channel_at(uint32_t pixel, int channel);
uint32_t join_channels(const int channels[4]);

int formula_mul(int a, int b);
uint32_t formula_premultiply(WeftColor color);

/* A premultiplied pixel after a style's greyscale, flash and tint. */
uint32_t formula_recolor(uint32_t pixel, const WeftStyle *style);

/* What an ARGB8888 pixel becomes under a premultiplied one. */
uint32_t formula_blend(WeftBlendMode mode, uint32_t source, uint32_t target);

/* The largest difference in any channel. */
int pixel_distance(uint32_t a, uint32_t b);

#endif
