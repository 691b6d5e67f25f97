#include "src/base/error.h"
#include "src/base/pixel.h"
#include "src/base/real.h"

#include <math.h>
#include <stdlib.h>

WeftColor weft_color_rgb(int red, int green, int blue) {
    return ALPHA_BITS | (uint32_t)(weft_clamp(red, 0, 255) << 16 | weft_clamp(green, 0, 255) << 8 |
                                   weft_clamp(blue, 0, 255));
}

/* The hue circle is six ramps of this many steps. */
enum {
    RAMP = 4096
};

/* The channel that is fullest at `peak`, from 0 to 255. */
static int hue_channel(int hue, int peak, uint32_t saturation, uint32_t value) {
    const int distance = abs((hue - peak + 9 * RAMP) % (6 * RAMP) - 3 * RAMP);
    const int64_t lack = weft_clamp(distance - RAMP, 0, RAMP) * saturation;
    const int64_t whole = (int64_t)RAMP * RAMP;
    return (int)(((whole - lack) * value * 255 + whole * RAMP / 2) / (whole * RAMP));
}

WeftColor weft_color_hsv(float hue, float saturation, float value) {
    const double turn = 2.0 * WEFT_PI;
    const int step = weft_is_finite(hue) ? weft_snap(fmod(hue, turn) / (turn / (6 * RAMP))) : 0;
    const uint32_t s = weft_unit(saturation, RAMP);
    const uint32_t v = weft_unit(value, RAMP);
    const int around = (step + 6 * RAMP) % (6 * RAMP);
    return weft_color_rgb(hue_channel(around, 0, s, v), hue_channel(around, 2 * RAMP, s, v),
                          hue_channel(around, 4 * RAMP, s, v));
}

WeftColor weft_color_fade(WeftColor color, float opacity) {
    return weft_unit(opacity, color >> 24) << 24 | (color & ~ALPHA_BITS);
}

WeftColor weft_color_lerp(WeftColor from, WeftColor to, float amount) {
    const uint32_t weight = weft_unit(amount, 65536);
    WeftColor color = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const uint32_t sum =
            (from >> shift & 255) * (65536 - weight) + (to >> shift & 255) * weight;
        color |= (sum + 32768) >> 16 << shift;
    }
    return color;
}

WeftColor weft_color_multiply(WeftColor a, WeftColor b) {
    return weft_mul_pixels(a, b);
}

WeftStatus weft_color_parse(const char *text, WeftColor *color) {
    if (!text || !color) return weft_fail_null(__func__, text ? "color" : "text");
    const char *digits = text + (*text == '#');
    const size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[count] != '\0' || (count != 3 && count != 6 && count != 8)) {
        return weft_fail(WEFT_ERROR_DATA,
                         "\"%.40s\" is not a colour: write #rgb, #rrggbb or #aarrggbb", text);
    }
    uint32_t value = (uint32_t)strtoul(digits, NULL, 16);
    if (count == 3) value = ((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf)) * 17;
    *color = count == 8 ? value : value | ALPHA_BITS;
    return WEFT_OK;
}
