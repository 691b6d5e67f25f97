/* The kernels behind the blur and the present pass. They treat a pixel's four bytes alike, and
 * touch nothing but the pixels that they are told of, which may have any alignment. */
#ifndef WEFT_BLITTERS_FILTERS_H
#define WEFT_BLITTERS_FILTERS_H

#include <weft/base.h>

enum {
    SLICE_PIXELS = 16,
    SLICE_BYTES = 4 * SLICE_PIXELS,
    RECIPROCAL_BITS = 22,
    MOST_SAMPLE_BITS = 4
};

/* A strip is an array of slices: sixteen columns of an image, or sixteen rows turned into columns.
 * A filter that runs along it needs no sums across the lanes of a vector. */
typedef struct Slice {
    uint8_t bytes[SLICE_BYTES];
} Slice;

/* Rows of pixels to read. */
typedef struct Rows {
    const uint8_t *first;
    ptrdiff_t pitch;
    int width, height;
} Rows;

/* A box filter whose width need not be whole: 2 * radius + 1 pixels weigh `inner`, and one more on
 * each side weighs `outer`. It gives (weighted sum + total / 2) * reciprocal >> RECIPROCAL_BITS. */
typedef struct BoxFilter {
    int radius;
    uint32_t inner, outer;
    uint32_t total;      /* of the weights: 65 to 255 */
    uint32_t reciprocal; /* of the total */
} BoxFilter;

/* How to make a row from the pixels of another. */
typedef struct ColumnMap {
    const int32_t *columns; /* the source of each pixel; they only rise or only fall */
    int count;
    int source_width;
    bool enlarges;       /* neighbouring columns differ by 1 at most */
    uint32_t alpha_bits; /* to set in each pixel */
} ColumnMap;

typedef struct Filters {
    /* Writes each column as a row. */
    void (*transpose)(const Rows *rows, uint8_t *to, ptrdiff_t to_pitch);

    /* Makes `count` slices in place, each from the 2 * radius + 3 that start at it. */
    void (*smooth)(const BoxFilter *box, Slice *strip, int count);

    /* The rounded mean of 1 << bits rows. `to` may be the first of them. */
    void (*average)(const Rows *rows, int bits, uint8_t *to);

    /* Pixel x is a mix of two samples, at (2 * (start + x) + 1) / (2 << bits) samples from the
     * first. `bits` is at least 1. It may read a slice past the last sample that it needs. */
    void (*enlarge)(const uint8_t *samples, int bits, int start, uint8_t *to, int count);

    /* A mix of two rows, (first * (256 - weight) + second * weight + 128) >> 8, with bits set. */
    void (*mix_rows)(const Rows *rows, uint32_t weight, uint32_t alpha_bits, uint8_t *to);

    /* `count` pixels, with bits set, from slices that are `step` slices apart. Each has two
     * more after it. */
    void (*join)(const Slice *slices, ptrdiff_t step, uint32_t alpha_bits, uint8_t *to, int count);

    /* Writes the row twice over; the two places may be the same. */
    void (*stretch)(const ColumnMap *stretch, const uint8_t *from, uint8_t *to, uint8_t *copy);
} Filters;

extern const Filters weft_filters_simple;

#endif
