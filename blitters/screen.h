/* The kernels of the present pass's filters. docs/pixels.md gives their formulas. A gain is four
 * bytes that multiply a pixel's channels, in 128ths. */
#ifndef WEFT_BLITTERS_SCREEN_H
#define WEFT_BLITTERS_SCREEN_H

#include "src/base/number.h"

enum {
    GLOW_REACH = 3,      /* in the frame's pixels */
    SCREEN_PADDING = 16, /* the widest vector: see each kernel for what is read past its end */
    PLACE_BITS = 16,     /* a place runs from 0 to 1 << PLACE_BITS across the picture */
    PLACE_ONE = 1 << PLACE_BITS,
    GAIN_ONE = 128,
};

/* How to make a row by mixing neighbouring pixels of another. The tables are padded. */
typedef struct ColumnMix {
    const int32_t *columns;  /* the left one of two; they never fall */
    const uint32_t *weights; /* of the right one, from 0 to 256 */
    int count;
    bool enlarges; /* neighbouring columns differ by 1 at most */
} ColumnMix;

/* Two padded rows, and the weight of the second from 0 to 256. */
typedef struct RowMix {
    const uint32_t *upper, *lower;
    uint32_t weight;
} RowMix;

/* One row of a flat screen. */
typedef struct FlatRow {
    RowMix picture, glow;  /* the glow's rows are NULL if there is none */
    const uint32_t *gains; /* of each column, padded; or NULL for no gain and no glow */
    uint32_t gain;         /* of the row */
    int count;
} FlatRow;

/* A scanline's gain: `peak` in its middle, falling by `depth` at its edges. */
typedef struct Beam {
    uint32_t lines; /* across the picture */
    uint32_t phase; /* added to a place times `lines` */
    uint32_t peak, depth;
} Beam;

static inline uint32_t weft_beam_gain(const Beam *beam, uint32_t place) {
    const uint32_t along = (place * beam->lines + beam->phase) % PLACE_ONE / 128;
    const uint32_t distance = along < 256 ? 256 - along : along - 256;
    const uint32_t darkness = distance * distance * (768 - 2 * distance) / 65536;
    return beam->peak - darkness * beam->depth / 256;
}

/* One axis of a curved screen. */
typedef struct CurvedAxis {
    uint32_t texels, pixels; /* of the frame and of the picture */
    uint32_t sharpness;      /* pixels for each texel in 256ths, but at least 256 */
} CurvedAxis;

/* One row of a curved screen. A pixel's place on each axis is its offset from the middle, stretched
 * by its bulge on the other axis. */
typedef struct CurvedRow {
    const uint32_t *picture, *glow; /* from texel (-1, -1) on, with padded rows; glow may be NULL */
    int stride;
    const int32_t *offsets, *bulges; /* of each column, padded with the last */
    const uint32_t *gains;           /* likewise */
    int32_t offset, bulge;           /* of the row */
    uint32_t gain;
    CurvedAxis across, down;
    Beam beam;
    bool sideways; /* scanlines run down the screen */
    uint32_t border;
    int count;
} CurvedRow;

static inline int32_t weft_curved_place(int32_t offset, int32_t bulge) {
    return PLACE_ONE / 2 + offset + (offset * bulge >> PLACE_BITS);
}

typedef struct ScreenKernels {
    /* The mean of the pixels up to GLOW_REACH `step`s to each side, weighted 1 2 3 4 3 2 1, and
     * then multiplied by `amount` / 255. Both rows are padded. */
    void (*soften)(const uint32_t *from, ptrdiff_t step, uint32_t amount, uint32_t *to, int count);

    /* Both rows are padded. */
    void (*mix_columns)(const ColumnMix *mix, const uint32_t *from, uint32_t *to);

    /* These write opaque pixels of any alignment, and none past the count. */
    void (*show_flat)(const FlatRow *row, uint8_t *to);
    void (*show_curved)(const CurvedRow *row, uint8_t *to);
} ScreenKernels;

extern const ScreenKernels weft_screen_simple;

#endif
