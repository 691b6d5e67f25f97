#include "blitters/packing.h"

#include "src/base/pixel.h"

static Channel channel_of(uint32_t mask) {
    if (mask == 0) return (Channel){0};
    Channel channel = {.max = mask};
    for (; (channel.max & 1) == 0; channel.max >>= 1) channel.shift++;
    channel.widen = (255 * 65536 + channel.max / 2) / channel.max;
    channel.narrow = (channel.max * 65536 + 127) / 255;
    return channel;
}

Packing weft_pixels_packing(const WeftPixels *pixels) {
    const WeftLayout *layout = weft_pixels_layout(pixels);
    Packing packing = {
        .bytes = layout->bytes,
        .channels = {channel_of(layout->blue), channel_of(layout->green), channel_of(layout->red),
                     channel_of(layout->alpha)},
        .spare_bits = ~(layout->red | layout->green | layout->blue | layout->alpha),
        .alpha_bits = layout->alpha ? 0 : ALPHA_BITS,
        .whole_bytes = true,
    };
    for (int i = 0; i < 4; i++) {
        const uint32_t max = packing.channels[i].max;
        if (max != 0 && max != 255) packing.whole_bytes = false;
        if (max > 255) packing.deep = true;
    }
    return packing;
}

/* A 4x4 ordered dither that keeps an eighth clear of both ends. A colour that the format holds is
 * then never dithered, and survives being unpacked and packed again. */
#define LEVEL(rank) (THRESHOLD_NEAREST + (2 * (rank)-15) * 0x640)
#define TWICE(a, b, c, d)                                                                          \
    { LEVEL(a), LEVEL(b), LEVEL(c), LEVEL(d), LEVEL(a), LEVEL(b), LEVEL(c), LEVEL(d) }

const uint32_t *weft_thresholds(bool dither, int x, int y) {
    static const uint32_t ordered[4][8] = {TWICE(0, 8, 2, 10), TWICE(12, 4, 14, 6),
                                           TWICE(3, 11, 1, 9), TWICE(15, 7, 13, 5)};
    static const uint32_t nearest[4] = {THRESHOLD_NEAREST, THRESHOLD_NEAREST, THRESHOLD_NEAREST,
                                        THRESHOLD_NEAREST};
    return dither ? &ordered[y & 3][x & 3] : nearest;
}
