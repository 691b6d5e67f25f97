/* Paints and clip masks as kernels see them. docs/pixels.md has the formulas. */
#ifndef WEFT_BLITTERS_PAINT_H
#define WEFT_BLITTERS_PAINT_H

#include "blitters/blit.h"
#include "blitters/image.h"
#include "blitters/shape.h"

#include <weft/paint.h>

enum {
    OFFSET_BITS = 16, /* of an offset along a gradient, and of a conic one's angle */
    RADIAL_ROTATIONS = 5,
    SLOPE_BITS = 9, /* of the quotient that a conic gradient's angle comes from */
    WIDEST_LANES = 16,
};

typedef enum PaintKind {
    PAINT_LINEAR,
    PAINT_RADIAL,
    PAINT_CONIC,
    PAINT_PATTERN,
} PaintKind;

/* One of a paint's two coordinates, in fixed point. */
typedef struct PaintAxis {
    int64_t origin; /* at the centre of the target's pixel (0, 0) */
    int64_t per_column, per_row;
} PaintAxis;

static inline int64_t weft_axis_at(const PaintAxis *axis, int x, int y) {
    return axis->origin + axis->per_column * x + axis->per_row * y;
}

/* At least two. Each array has WIDEST_LANES readable entries past the last. */
typedef struct Stops {
    int count;
    const uint32_t *offsets; /* each larger than the one before */
    const uint32_t *scales;  /* INT32_MAX over the distance to the next offset */
    const uint32_t *colors;  /* premultiplied */
} Stops;

/* A gradient's coordinates stay within 2^29 on any target. So do a pattern's size, and the change
 * in its coordinates over WIDEST_LANES pixels. */
typedef struct Paint {
    PaintKind kind;
    WeftExtend extend;
    PaintAxis u, v;
    int fraction_bits; /* of a gradient's length or turn, from 1 to 29; or of a texel, from 8 */
    bool opaque;

    Stops stops;
    bool dither;

    const Image *image;
    bool bilinear; /* the coordinates are then half a texel early */

    uint64_t hash; /* of all but the axes' origins; set only for damage tracking */
} Paint;

enum {
    LIST_PIXELS = 3 * WINDING_COLUMNS,
    LIST_SPANS = 128,
    ROW_SPANS = 64, /* the most that a row of windings gives */
};

/* A span of the target, and where its pixels are in a list. */
typedef struct ListedSpan {
    int x, y, count;
    int start;
    bool whole; /* it is covered throughout, and has no entries in the list's coverage */
} ListedSpan;

/* Spans that go through the stages of a painted draw together, so that each stage is set up once
 * for many rows. Each span is padded to whole vectors. */
typedef struct SpanList {
    _Alignas(64) uint32_t pixels[LIST_PIXELS + WIDEST_LANES];
    uint32_t coverage[LIST_PIXELS]; /* in the top byte, so that drawing a sprite here sets it */
    ListedSpan spans[LIST_SPANS];
    int count;
    int used;  /* of the pixels */
    int lanes; /* of the kernels' vectors */
} SpanList;

static inline int weft_list_padded(const SpanList *list, int count) {
    return (count + list->lanes - 1) & -list->lanes;
}

/* There is room for it, and it is not empty. */
static inline void weft_list_span(SpanList *list, int x, int y, int count, bool whole) {
    list->spans[list->count++] = (ListedSpan){x, y, count, list->used, whole};
    list->used += weft_list_padded(list, count);
}

/* A clip mask is kept in cells of this size. */
enum {
    CELL_COLUMNS = 16,
    CELL_ROWS = SCAN_ROWS,
    CELL_PIXELS = CELL_COLUMNS * CELL_ROWS,
};

typedef struct Target Target;

/* The kernels of paints and clip masks. */
typedef struct Painters {
    /* Lists what a row of windings covers, and zeroes its deltas. The list has room for ROW_SPANS,
     * and for the row with a vector to spare. `marks` has a bit for each group that is marked in
     * the row. */
    void (*list_row)(const Windings *windings, int row, uint64_t marks, SpanList *list);

    /* Draws the paint on the list's spans with source-over and no effects. With no target, it sets
     * the list's pixels to the paint's instead, premultiplied. */
    void (*paint)(const Paint *paint, SpanList *list, const Target *target);

    /* Blends the list's pixels, which have had their effects, through its coverage. */
    void (*blend)(const Target *target, const Effects *effects, SpanList *list);

    /* Fills with the blit's colour through rows of coverage, as weft_filler_mask does. */
    void (*fill_covered)(const Blit *blit, const uint8_t *coverage, size_t pitch);

    /* Copies a part of the target that lies in one cell, to rows of CELL_COLUMNS. */
    void (*save_cell)(const Blit *blit, uint32_t *saved);

    /* Keeps only as much of each change since then as the coverage says, and zeroes `saved`. The
     * coverage has the same pitch, and a vector's worth readable past its end. */
    void (*clip_cell)(const Blit *blit, uint32_t *saved, const uint8_t *coverage);
} Painters;

extern const Painters weft_painters_simple;

#endif
