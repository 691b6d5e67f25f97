/* Adds edges to windings. What an edge adds to a pixel's winding derives from absolute coordinates
 * alone, and what lies left of the box is summed into its first column: so the box never shows. */
#ifndef WEFT_RASTER_WINDINGS_H
#define WEFT_RASTER_WINDINGS_H

#include "blitters/shape.h"
#include "src/raster/figure.h"

enum {
    WINDINGS_MAX_WIDTH = WINDING_COLUMNS - WINDING_PADDING,
    WINDINGS_BYTES = SCAN_ROWS * WINDING_COLUMNS * (int)sizeof(uint32_t),
};

/* `deltas` has WINDINGS_BYTES of zeros. */
static inline void weft_windings_start(Windings *windings, Box box, uint32_t *deltas,
                                       bool even_odd) {
    windings->box = box;
    windings->deltas = deltas;
    windings->stride =
        (size_t)(weft_box_width(box) + 2 * WINDING_PADDING - 1) / WINDING_PADDING * WINDING_PADDING;
    windings->even_odd = even_odd;
    memset(windings->marks, 0, sizeof windings->marks);
}

/* The part of `clip` that one round of windings takes, from column `left`. */
static inline Box weft_windings_box(Box clip, int left) {
    return (Box){left, clip.top, weft_min(left + WINDINGS_MAX_WIDTH, clip.right), clip.bottom};
}

/* One row of windings. Columns count from the box's left edge. */
typedef struct WindingRow {
    uint32_t *deltas;
    uint32_t *marks;
    uint32_t bit; /* of this row in the marks */
    int width;
} WindingRow;

static inline WindingRow weft_winding_row(Windings *windings, int y) {
    const size_t row = (size_t)(y - windings->box.top);
    return (WindingRow){windings->deltas + row * windings->stride, windings->marks, 1U << row,
                        windings->box.right - windings->box.left};
}

static inline void weft_winding_row_next(WindingRow *row, size_t stride) {
    row->deltas += stride;
    row->bit <<= 1;
}

/* Marks the columns from `first` to `last`, both included. */
static inline void weft_winding_row_mark(WindingRow row, int first, int last) {
    const unsigned low = (unsigned)first / WINDING_GROUP;
    const unsigned high = (unsigned)last / WINDING_GROUP;
    row.marks[low] |= row.bit;
    row.marks[high] |= row.bit;
    for (unsigned group = low + 1; group < high; group++) row.marks[group] |= row.bit;
}

/* Changes the winding from the left edge of a column on. */
static inline void weft_winding_row_step(WindingRow row, int column, int32_t change) {
    const unsigned kept = (unsigned)weft_min(weft_max(column, 0), row.width);
    row.deltas[kept] += (uint32_t)change;
    row.marks[kept / WINDING_GROUP] |= row.bit;
}

/* A height with FINE_BITS, as the winding that it adds to all that lies on its right. */
static inline int32_t weft_fine_winding(int32_t height) {
    return height * (WINDING_ONE / FINE_ONE);
}

/* How much of that winding is missing in the pixel that a straight piece runs through, from `enter`
 * to `leave`, which count from the pixel's left edge. */
static inline int32_t weft_area_left(int32_t height, int32_t enter, int32_t leave) {
    return height * (enter + leave) >> (2 * FINE_BITS + 1 - WINDING_BITS);
}

/* Adds a piece of an edge that lies within one pixel; `sign` is 1 or -1. It does not mark. */
static inline void weft_winding_row_piece(WindingRow row, int column, int32_t height,
                                          int32_t area_left, int32_t sign) {
    row.deltas[column] += (uint32_t)((weft_fine_winding(height) - area_left) * sign);
    row.deltas[column + 1] += (uint32_t)(area_left * sign);
}

/* A segment of FIGURE_THIN, as a run of pixels in each of its rows. */
typedef struct ThinLine {
    int64_t x, step; /* 32.32: where row `top` starts, and from row to row */
    int top, bottom;
    int left, right;
    bool steep; /* one pixel in each row; otherwise one in each column */
} ThinLine;

/* The same line whichever end comes first. */
static inline ThinLine weft_thin_line(Segment segment) {
    const FixedPoint from = segment.from.y < segment.to.y ? segment.from : segment.to;
    const FixedPoint to = segment.from.y < segment.to.y ? segment.to : segment.from;
    const int64_t one = INT64_C(1) << 32;
    ThinLine line = {.top = from.y, .bottom = to.y + 1};
    line.left = weft_min(from.x, to.x);
    line.right = weft_max(from.x, to.x) + 1;
    line.steep = line.right - line.left <= line.bottom - line.top;
    if (from.y == to.y) {
        line.x = line.left * one;
        line.step = (line.right - line.left) * one;
        return line;
    }
    line.step = weft_floor_divide((to.x - from.x) * one, to.y - from.y);
    /* Short of a half by a hair, so that a tie falls the same way whether or not `step` is exact.
     */
    line.x = from.x * one + (line.steep ? one / 2 - 1 : one - line.step / 2 - 2);
    return line;
}

static inline Span weft_thin_line_run(const ThinLine *line, int y) {
    const int64_t x = line->x + line->step * (y - line->top);
    const int enter = (int)(x >> 32);
    const int leave = line->steep ? enter + 1 : (int)((x + line->step) >> 32);
    return (Span){weft_max(weft_min(enter, leave), line->left),
                  weft_min(weft_max(enter, leave), line->right)};
}

/* Adds the parts of a figure's segments that lie in the box's rows. */
void weft_windings_add(Windings *windings, FigureStyle style, const Segment *segments,
                       size_t count);

#endif
