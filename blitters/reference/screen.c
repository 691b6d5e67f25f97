/* The screen filters of the `simple` blitter, one channel at a time. */
#include "blitters/screen.h"

#include <stdlib.h>

enum {
    COLORS = 3
};

static int channel(uint32_t pixel, int c) {
    return (int)(pixel >> 8 * c & 255);
}

static int lerp(int from, int to, int weight) {
    return (from * (256 - weight) + to * weight + 128) / 256;
}

static void soften(const uint32_t *from, ptrdiff_t step, uint32_t amount, uint32_t *to, int count) {
    for (int x = 0; x < count; x++) {
        to[x] = 0;
        for (int c = 0; c < COLORS; c++) {
            int sum = 8;
            for (int i = -GLOW_REACH; i <= GLOW_REACH; i++) {
                sum += channel(from[x + i * step], c) * (GLOW_REACH + 1 - abs(i));
            }
            to[x] |= ((uint32_t)sum / 16 * amount + 127) / 255 << 8 * c;
        }
    }
}

static void mix_columns(const ColumnMix *mix, const uint32_t *from, uint32_t *to) {
    for (int x = 0; x < mix->count; x++) {
        const uint32_t *pair = from + mix->columns[x];
        to[x] = 0;
        for (int c = 0; c < COLORS; c++) {
            to[x] |= (uint32_t)lerp(channel(pair[0], c), channel(pair[1], c), (int)mix->weights[x])
                     << 8 * c;
        }
    }
}

static int mixed(const RowMix *mix, int x, int c) {
    if (!mix->upper) return 0;
    return lerp(channel(mix->upper[x], c), channel(mix->lower[x], c), (int)mix->weight);
}

static int lit(int color, int gain, int glow) {
    return weft_min(color * gain / GAIN_ONE + glow, 255);
}

static void show_flat(const FlatRow *row, uint8_t *to) {
    for (int x = 0; x < row->count; x++, to += 4) {
        for (int c = 0; c < COLORS; c++) {
            const int gain = row->gains
                                 ? channel(row->gains[x], c) * channel(row->gain, c) / GAIN_ONE
                                 : GAIN_ONE;
            to[c] = (uint8_t)lit(mixed(&row->picture, x, c), gain, mixed(&row->glow, x, c));
        }
        to[3] = 255;
    }
}

/* Where a pixel of a curved screen looks, along one axis. */
typedef struct Tap {
    uint32_t place;
    int texel; /* counted from -1 */
    int soft, sharp;
    int coverage;
} Tap;

static Tap tap_at(const CurvedAxis *axis, int32_t offset, int32_t bulge) {
    const int64_t place = weft_curved_place(offset, bulge);
    const int64_t inside = place < PLACE_ONE / 2 ? place : PLACE_ONE - place;
    Tap tap = {.place = (uint32_t)weft_clamp(place, 0, PLACE_ONE)};
    const int fine = (int)((tap.place * axis->texels + PLACE_ONE / 2) / 256);
    tap.texel = fine / 256;
    tap.soft = fine % 256;
    const int64_t from_middle = weft_floor_divide((tap.soft - 128) * (int64_t)axis->sharpness, 256);
    tap.sharp = (int)weft_clamp(from_middle + 128, 0, 256);
    tap.coverage = (int)weft_clamp(weft_floor_divide(inside * axis->pixels, 256) + 128, 0, 256);
    return tap;
}

static int sample(const uint32_t *texels, int stride, int across, int down, int c) {
    return lerp(lerp(channel(texels[0], c), channel(texels[1], c), across),
                lerp(channel(texels[stride], c), channel(texels[stride + 1], c), across), down);
}

static void show_curved(const CurvedRow *row, uint8_t *to) {
    for (int i = 0; i < row->count; i++, to += 4) {
        const Tap x = tap_at(&row->across, row->offsets[i], row->bulge);
        const Tap y = tap_at(&row->down, row->offset, row->bulges[i]);
        const int at = y.texel * row->stride + x.texel;
        const int beam = (int)weft_beam_gain(&row->beam, row->sideways ? x.place : y.place);
        for (int c = 0; c < COLORS; c++) {
            const int mask = channel(row->sideways ? row->gain : row->gains[i], c);
            const int color = sample(row->picture + at, row->stride, x.sharp, y.sharp, c);
            const int glow = row->glow ? sample(row->glow + at, row->stride, x.soft, y.soft, c) : 0;
            to[c] = (uint8_t)lerp(channel(row->border, c), lit(color, mask * beam / GAIN_ONE, glow),
                                  weft_min(x.coverage, y.coverage));
        }
        to[3] = 255;
    }
}

const ScreenKernels weft_screen_simple = {
    .soften = soften,
    .mix_columns = mix_columns,
    .show_flat = show_flat,
    .show_curved = show_curved,
};
