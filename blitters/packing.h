/* How the channels of a direct-colour format lie in its pixels. */
#ifndef WEFT_BLITTERS_PACKING_H
#define WEFT_BLITTERS_PACKING_H

#include "src/base/box.h"

#include <weft/pixels.h>

typedef struct Channel {
    int shift;
    uint32_t max;    /* 0 if the format lacks the channel */
    uint32_t widen;  /* 255 / max in 16.16 */
    uint32_t narrow; /* max / 255 in 16.16 */
} Channel;

typedef struct Packing {
    int bytes;
    Channel channels[4]; /* blue, green, red, alpha */
    uint32_t spare_bits; /* of no channel: they are written as ones */
    uint32_t alpha_bits; /* ALPHA_BITS if there is no alpha, otherwise 0 */
    bool whole_bytes;    /* every channel has 8 bits, so none needs scaling */
    bool deep;           /* a channel has more than 8 bits, so a dither would only add noise */
} Packing;

/* A channel is packed as (value * narrow + threshold) >> 16. This threshold rounds to nearest. */
enum {
    THRESHOLD_NEAREST = 0x8000
};

/* Fails, naming `call`, unless the pixels are wholly described. */
WeftStatus weft_pixels_check(const WeftPixels *pixels, const char *call);

/* Fails, naming `call`, unless the palette is there and has 1 to 256 colours. */
WeftStatus weft_palette_check(const WeftPalette *palette, const char *call);

/* The same, and gives an entry's colour, made opaque, unless the palette is too short for it. */
WeftStatus weft_palette_entry(const WeftPalette *palette, uint8_t index, const char *call,
                              WeftColor *color);

/* These take checked pixels. */
int weft_pixels_bytes(const WeftPixels *pixels);
Packing weft_pixels_packing(const WeftPixels *pixels);

static inline uint8_t *weft_pixels_at(const WeftPixels *pixels, int bytes, int x, int y) {
    return (uint8_t *)pixels->data + (ptrdiff_t)y * pixels->pitch + (ptrdiff_t)x * bytes;
}

/* A box of checked pixels, which lies within them. */
WeftPixels weft_pixels_part(const WeftPixels *pixels, Box box);

/* Whether two sets of checked pixels may share a byte. */
bool weft_pixels_overlap(const WeftPixels *a, const WeftPixels *b);

/* A description of pixels that points to its own palette and layout, so it must not be moved. */
typedef struct KeptPixels {
    WeftPixels pixels;
    WeftPalette palette;
    WeftLayout layout;
} KeptPixels;

void weft_pixels_keep(KeptPixels *kept, const WeftPixels *pixels);

/* The thresholds of four pixels from (x, y) on. */
const uint32_t *weft_thresholds(bool dither, int x, int y);

#endif
