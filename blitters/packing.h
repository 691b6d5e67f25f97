/* How the channels of a direct-colour format lie in its pixels. */
#ifndef WEFT_BLITTERS_PACKING_H
#define WEFT_BLITTERS_PACKING_H

#include "blitters/pixels.h"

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

/* Of checked direct-colour pixels. */
Packing weft_pixels_packing(const WeftPixels *pixels);

/* The thresholds of four pixels from (x, y) on. */
const uint32_t *weft_thresholds(bool dither, int x, int y);

#endif
