#include "tests/support/formulas.h"

#include <math.h>
#include <stdlib.h>

int channel_at(uint32_t pixel, int channel) {
    return (int)(pixel >> 8 * channel & 255);
}

uint32_t join_channels(const int channels[4]) {
    uint32_t pixel = 0;
    for (int c = 0; c < 4; c++) {
        if (channels[c] > 0) pixel |= (uint32_t)(channels[c] < 255 ? channels[c] : 255) << 8 * c;
    }
    return pixel;
}

int formula_mul(int a, int b) {
    return (int)lround(a * b / 255.0);
}

uint32_t formula_premultiply(WeftColor color) {
    int result[4] = {0, 0, 0, channel_at(color, 3)};
    for (int c = 0; c < 3; c++) result[c] = formula_mul(channel_at(color, c), result[3]);
    return join_channels(result);
}

static int mix(int from, int to, int amount) {
    return formula_mul(from, 255 - amount) + formula_mul(to, amount);
}

uint32_t formula_recolor(uint32_t pixel, const WeftStyle *style) {
    const int alpha = channel_at(pixel, 3);
    const int grey = (int)lround(
        (77 * channel_at(pixel, 2) + 150 * channel_at(pixel, 1) + 29 * channel_at(pixel, 0)) /
        256.0);
    int result[4] = {0, 0, 0, alpha};
    for (int c = 0; c < 3; c++) {
        const int greyed = mix(channel_at(pixel, c), grey, (int)lround(style->greyscale * 255.0));
        result[c] = mix(greyed, formula_mul(channel_at(style->flash, c), alpha),
                        channel_at(style->flash, 3));
    }
    const uint32_t tint = formula_premultiply(style->tint);
    for (int c = 0; c < 4; c++) result[c] = formula_mul(result[c], channel_at(tint, c));
    return join_channels(result);
}

uint32_t formula_blend(WeftBlendMode mode, uint32_t source, uint32_t target) {
    const int sa = channel_at(source, 3);
    const int da = channel_at(target, 3);
    int result[4];
    for (int c = 0; c < 4; c++) {
        const int s = channel_at(source, c);
        const int d = channel_at(target, c);
        const int rest = formula_mul(d, 255 - sa);
        const int results[] = {
            [WEFT_BLEND_ALPHA] = s + rest,
            [WEFT_BLEND_NONE] = s,
            [WEFT_BLEND_ADD] = s + d,
            [WEFT_BLEND_MULTIPLY] = formula_mul(s, d) + formula_mul(s, 255 - da) + rest,
            [WEFT_BLEND_SUBTRACT] = d - s,
            [WEFT_BLEND_XOR] = d ^ s,
            [WEFT_BLEND_ERASE] = rest,
            [WEFT_BLEND_KEEP_INSIDE] = formula_mul(d, sa),
            [WEFT_BLEND_SHADOW] = rest,
        };
        result[c] = results[mode];
    }
    if (mode == WEFT_BLEND_SUBTRACT || mode == WEFT_BLEND_XOR || mode == WEFT_BLEND_SHADOW) {
        result[3] = da;
    }
    return join_channels(result);
}

int pixel_distance(uint32_t a, uint32_t b) {
    int largest = 0;
    for (int c = 0; c < 4; c++) {
        const int distance = abs(channel_at(a, c) - channel_at(b, c));
        if (distance > largest) largest = distance;
    }
    return largest;
}
