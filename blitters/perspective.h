/* Texture coordinates that follow a plane seen at a slant. A row is cut into pieces, whose length
 * is a power of two and divides their first column. The coordinates are divided out at the ends of
 * each piece, and change evenly along it. A small quad would need many short pieces, and needs few
 * bits, so it is divided at each pixel instead, in words. */
#ifndef WEFT_BLITTERS_PERSPECTIVE_H
#define WEFT_BLITTERS_PERSPECTIVE_H

#include "src/base/number.h"

enum {
    NEARNESS_BITS = 44,  /* `w` is 1 << NEARNESS_BITS at the outline's nearest corner */
    DIVISOR_SHIFT = 18,  /* the bits that are dropped before dividing */
    QUOTIENT_BITS = 52,  /* a coordinate's 32, and 20 more below them */
    MOST_PIECE_BITS = 8, /* no more than the bits of a quotient above QUOTIENT_BITS */
    SECTION_BITS = 6,    /* pieces may change their length at columns that are this aligned */
    WORD_STEPS = 5,      /* of a division in words: enough for a divisor from 0.3 to 1 */
};

/* As a Linear, in 64 bits. */
typedef struct WideLinear {
    uint64_t origin, per_column, per_row;
} WideLinear;

static inline int64_t weft_wide_at(const WideLinear *linear, int x, int y) {
    return (int64_t)(linear->origin + linear->per_column * (uint64_t)x +
                     linear->per_row * (uint64_t)y);
}

/* A texture coordinate along a piece, or by the quotient of a division in words. */
typedef struct Ramp {
    uint32_t start, step;
} Ramp;

/* The coordinates are 2^32 * u / w and 2^32 * v / w, modulo 2^32. */
typedef struct Perspective {
    WideLinear u, v, w;
    int least_piece_bits; /* short enough anywhere in the outline */
    bool repeats;         /* a coordinate is then a fraction of the crop, which has no edge */

    /* If so, the three functions have 32 bits, and `w` holds 1 less the divisor. The coordinates
     * are `of_words` at the two words of weft_divide_words. */
    bool in_words;
    Ramp of_words[2];
} Perspective;

/* The coordinates at a pixel, as quotients. */
typedef struct Knot {
    uint64_t u, v;
} Knot;

/* From the values of the three functions there. */
static inline Knot weft_knot_from(int64_t u, int64_t v, int64_t w) {
    const int64_t divisor = w >> DIVISOR_SHIFT;
    const uint64_t reciprocal =
        (UINT64_C(1) << QUOTIENT_BITS) / (uint64_t)(divisor < 1 ? 1 : divisor);
    return (Knot){(uint64_t)(u >> DIVISOR_SHIFT) * reciprocal,
                  (uint64_t)(v >> DIVISOR_SHIFT) * reciprocal};
}

/* The longest pieces that stay within a quarter of a pixel of the true mapping, where `w` is at
 * least `nearness`. They are no shorter than 1 << `bits`. */
static inline int weft_piece_bits_for(const Perspective *perspective, int64_t nearness, int bits,
                                      int most) {
    const uint64_t step = perspective->w.per_column;
    const int64_t change = (int64_t)(step >> 63 ? 0 - step : step);
    while (bits < most && change <= nearness >> 2 * (bits + 1)) bits++;
    return bits;
}

/* The piece that holds a pixel is 1 << this long. */
static inline int weft_piece_bits(const Perspective *perspective, int x, int y) {
    if (perspective->least_piece_bits >= SECTION_BITS - 1) return perspective->least_piece_bits;
    const int start = x & -(1 << SECTION_BITS);
    const bool falls = perspective->w.per_column >> 63;
    const int64_t least = weft_wide_at(&perspective->w, start + (falls << SECTION_BITS), y);
    return weft_piece_bits_for(perspective, least, perspective->least_piece_bits, SECTION_BITS);
}

static inline Ramp weft_ramp(uint64_t from, uint64_t to, int bits) {
    const int below = QUOTIENT_BITS - 32;
    return (Ramp){(uint32_t)(from >> below), (uint32_t)((to - from) >> (below + bits))};
}

/* Each word over 1 - e, as the product of 1 + e, 1 + e^2, 1 + e^4 and so on. All are fractions. */
static inline uint32_t weft_divide_words(uint32_t words, uint32_t e) {
    for (int i = 0; i < WORD_STEPS; i++, e = e * e >> 16) {
        words += (words & 0xffff) * e >> 16 | ((words >> 16) * e & 0xffff0000U);
    }
    return words;
}

/* The texture coordinates of one pixel. */
void weft_perspective_at(const Perspective *perspective, int x, int y, uint32_t uv[2]);

#endif
