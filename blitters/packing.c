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

static Keeps keeps_of(const WeftLayout *layout) {
    if (layout->red != layout->green) return KEEPS_COLOR;
    return layout->alpha ? KEEPS_ALPHA : KEEPS_GREY;
}

Packing weft_pixels_packing(const WeftPixels *pixels) {
    const WeftLayout *layout = weft_pixels_layout(pixels);
    const bool one_bit = weft_format_is_mono(pixels->format);
    const uint32_t used = layout->red | layout->green | layout->blue | layout->alpha;
    Packing packing = {
        .bytes = layout->bytes,
        .keeps = keeps_of(layout),
        .swapped = pixels->format == WEFT_FORMAT_RGB565_SWAPPED,
        .channels = {channel_of(layout->blue), channel_of(layout->green), channel_of(layout->red),
                     channel_of(layout->alpha)},
        .spare_bits = one_bit ? 0 : ~used,
        .alpha_bits = layout->alpha ? 0 : ALPHA_BITS,
        .whole_bytes = true,
        .one_bit = one_bit,
    };
    for (int i = 0; i < 4; i++) {
        const uint32_t max = packing.channels[i].max;
        if (max != 0 && max != 255) packing.whole_bytes = false;
        if (max > 255) packing.deep = true;
    }
    return packing;
}

/* A 4x4 ordered dither, with each row twice. Its thresholds are `2 * step` apart. */
#define LEVEL(step, rank) (THRESHOLD_NEAREST + (2 * (rank)-15) * (step))
#define FOUR(step, a, b, c, d) LEVEL(step, a), LEVEL(step, b), LEVEL(step, c), LEVEL(step, d)
#define ROW(...)                                                                                   \
    { FOUR(__VA_ARGS__), FOUR(__VA_ARGS__) }
#define ORDERED(step)                                                                              \
    {                                                                                              \
        ROW(step, 0, 8, 2, 10), ROW(step, 12, 4, 14, 6), ROW(step, 3, 11, 1, 9),                   \
            ROW(step, 15, 7, 13, 5)                                                                \
    }

const uint32_t *weft_thresholds(const Packing *packing, bool dither, int x, int y) {
    /* This keeps an eighth clear of both ends. A colour that the format holds is then never
     * dithered, and survives being unpacked and packed again. */
    static const uint32_t narrow[4][8] = ORDERED(0x640);
    /* One bit unpacks with no rounding, so it needs no such margin. */
    static const uint32_t even[4][8] = ORDERED(0x800);
    static const uint32_t nearest[4] = {THRESHOLD_NEAREST, THRESHOLD_NEAREST, THRESHOLD_NEAREST,
                                        THRESHOLD_NEAREST};
    if (!dither || packing->deep) return nearest;
    return &(packing->one_bit ? even : narrow)[y & 3][x & 3];
}
