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

/* What a format keeps of a pixel. With one channel, all of its channels lie on the same bits. */
typedef enum Keeps {
    KEEPS_COLOR,
    KEEPS_GREY,
    KEEPS_ALPHA,
} Keeps;

typedef struct Packing {
    int bytes;           /* of a pixel; a 1-bit one is packed into a byte of its own */
    Keeps keeps;         /* the colour, unless it has one byte */
    bool swapped;        /* it has two bytes, with the high one first */
    Channel channels[4]; /* blue, green, red, alpha */
    uint32_t spare_bits; /* of no channel: they are written as ones */
    uint32_t alpha_bits; /* ALPHA_BITS if there is no alpha, otherwise 0 */
    bool whole_bytes;    /* every channel has 8 bits, so none needs scaling */
    bool deep;           /* a channel has more than 8 bits, so a dither would only add noise */
    bool one_bit;
} Packing;

/* A channel is packed as (value * narrow + threshold) >> 16. This threshold rounds to nearest. */
enum {
    THRESHOLD_NEAREST = 0x8000
};

/* Of checked direct-colour pixels. */
Packing weft_pixels_packing(const WeftPixels *pixels);

/* Whether packing and unpacking can change what a later draw leaves in a pixel. */
static inline bool weft_packing_rounds(const Packing *packing) {
    return !packing->whole_bytes || packing->keeps == KEEPS_GREY;
}

/* The thresholds of four pixels from (x, y) on. */
const uint32_t *weft_thresholds(const Packing *packing, bool dither, int x, int y);

#endif
