/* Colours. */
#ifndef WEFT_COLOR_H
#define WEFT_COLOR_H

#include <weft/base.h>

WEFT_BEGIN_DECLARATIONS

/* 0xAARRGGBB with straight alpha: 0x80ff0000 is half-transparent red. */
typedef uint32_t WeftColor;

/* Opaque white and black. */
#define WEFT_WHITE 0xffffffffu
#define WEFT_BLACK 0xff000000u

/* An opaque colour. Channels are clamped to 0..255. */
WEFT_API WeftColor weft_color_rgb(int red, int green, int blue);

/* An opaque colour from a hue in radians (0 is red), and a saturation and value in 0..1. */
WEFT_API WeftColor weft_color_hsv(float hue, float saturation, float value);

/* The colour with its alpha multiplied by `opacity`, clamped to 0..1. */
WEFT_API WeftColor weft_color_fade(WeftColor color, float opacity);

/* `from` at 0 and below, `to` at 1 and above, in all four channels. */
WEFT_API WeftColor weft_color_lerp(WeftColor from, WeftColor to, float amount);

/* The product in all four channels: one colour as a tint of the other would draw it. */
WEFT_API WeftColor weft_color_multiply(WeftColor a, WeftColor b);

/* Reads "#rgb", "#rrggbb" or "#aarrggbb"; the "#" is optional. */
WEFT_API WeftStatus weft_color_parse(const char *text, WeftColor *color);

WEFT_END_DECLARATIONS

#endif
