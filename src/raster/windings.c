#include "src/raster/windings.h"

#include <stdlib.h>

static void add_crisp(Windings *windings, Segment segment) {
    const Box box = windings->box;
    const Edge edge = weft_edge(segment.from, segment.to);
    const int32_t change = segment.from.y < segment.to.y ? WINDING_ONE : -WINDING_ONE;
    const int bottom = weft_min(edge.bottom, box.bottom);
    for (int y = weft_max(edge.top, box.top); y < bottom; y++) {
        weft_winding_row_step(weft_winding_row(windings, y), weft_edge_column(&edge, y) - box.left,
                              change);
    }
}

static void add_thin(Windings *windings, Segment segment) {
    const Box box = windings->box;
    const ThinLine line = weft_thin_line(segment);
    const int bottom = weft_min(line.bottom, box.bottom);
    for (int y = weft_max(line.top, box.top); y < bottom; y++) {
        const WindingRow row = weft_winding_row(windings, y);
        const Span run = weft_thin_line_run(&line, y);
        weft_winding_row_step(row, run.left - box.left, WINDING_ONE);
        weft_winding_row_step(row, run.right - box.left, -WINDING_ONE);
    }
}

/* The part of a smooth edge that lies in one row, from left to right, with FINE_BITS. */
typedef struct Crossing {
    int32_t left, right; /* from the box's left edge */
    int32_t height;
    uint64_t slope; /* 32.32: height for each unit across */
    int32_t sign;
} Crossing;

/* How much of its height lies left of `x`, which is within it. */
ALWAYS_INLINE int32_t height_before(const Crossing *crossing, int32_t x) {
    const uint32_t height = (uint32_t)((uint64_t)(x - crossing->left) * crossing->slope >> 32);
    return height < (uint32_t)crossing->height ? (int32_t)height : crossing->height;
}

/* Any crossing, at the cost of the part of it that is in the box. */
ALWAYS_INLINE void add_cut(WindingRow row, const Crossing *crossing) {
    if (crossing->right < 0) {
        weft_winding_row_step(row, 0, weft_fine_winding(crossing->height) * crossing->sign);
        return;
    }
    const int first = weft_max(crossing->left, 0) >> FINE_BITS;
    if (first >= row.width) return;
    int32_t enter = weft_max(crossing->left, 0) & (FINE_ONE - 1);
    int32_t passed = crossing->left < 0 ? height_before(crossing, 0) : 0;
    row.deltas[0] += (uint32_t)(weft_fine_winding(passed) * crossing->sign);

    const int end = crossing->right >> FINE_BITS;
    const int last = weft_min(end, row.width);
    for (int column = first; column < last; column++) {
        const int32_t height = height_before(crossing, (column + 1) * FINE_ONE) - passed;
        weft_winding_row_piece(row, column, height, weft_area_left(height, enter, FINE_ONE),
                               crossing->sign);
        passed += height;
        enter = 0;
    }
    const int32_t rest = crossing->height - passed;
    weft_winding_row_piece(row, last, rest,
                           weft_area_left(rest, enter, crossing->right & (FINE_ONE - 1)),
                           crossing->sign);
    weft_winding_row_mark(row, first, last + 1);
}

/* The next two are for a crossing that lies in the box, and do not mark. This has no branch, for
 * one that touches at most two columns. */
ALWAYS_INLINE void add_narrow(uint32_t *deltas, const Crossing *crossing) {
    const int32_t enter = crossing->left & (FINE_ONE - 1);
    const int32_t border = (crossing->left | (FINE_ONE - 1)) + 1;
    const int32_t beyond = crossing->right - border;
    const int32_t second = (crossing->height - height_before(crossing, border)) & ~(beyond >> 31);
    const int32_t first = crossing->height - second;
    const int32_t first_left = weft_area_left(first, enter, FINE_ONE + weft_min(beyond, 0));
    const int32_t second_left = weft_area_left(second, 0, beyond);
    deltas += crossing->left >> FINE_BITS;
    deltas[0] += (uint32_t)((weft_fine_winding(first) - first_left) * crossing->sign);
    deltas[1] +=
        (uint32_t)((first_left + weft_fine_winding(second) - second_left) * crossing->sign);
    deltas[2] += (uint32_t)(second_left * crossing->sign);
}

ALWAYS_INLINE void add_wide(uint32_t *deltas, const Crossing *crossing) {
    int32_t enter = crossing->left & (FINE_ONE - 1);
    int32_t passed = 0;
    int32_t carried = 0; /* the area that the last column left to this one */
    deltas += crossing->left >> FINE_BITS;
    for (int32_t x = (crossing->left | (FINE_ONE - 1)) + 1; x <= crossing->right; x += FINE_ONE) {
        const int32_t height = height_before(crossing, x) - passed;
        const int32_t area = weft_area_left(height, enter, FINE_ONE);
        *deltas++ += (uint32_t)((carried + weft_fine_winding(height) - area) * crossing->sign);
        carried = area;
        passed += height;
        enter = 0;
    }
    const int32_t rest = crossing->height - passed;
    const int32_t area = weft_area_left(rest, enter, crossing->right & (FINE_ONE - 1));
    deltas[0] += (uint32_t)((carried + weft_fine_winding(rest) - area) * crossing->sign);
    deltas[1] += (uint32_t)(area * crossing->sign);
}

/* The rows of a smooth edge that lie in the box, with FINE_BITS. */
typedef struct RowRange {
    int32_t top, bottom;
} RowRange;

static int32_t row_end(int32_t y, RowRange rows) {
    return weft_min((y | (FINE_ONE - 1)) + 1, rows.bottom);
}

/* The row at the top of a range, which marks all of the range's rows. */
static WindingRow rows_together(Windings *windings, RowRange rows) {
    WindingRow row = weft_winding_row(windings, rows.top >> FINE_BITS);
    row.bit = (2U << (((rows.bottom - 1) >> FINE_BITS) - windings->box.top)) - row.bit;
    return row;
}

ALWAYS_INLINE void add_upright(Windings *windings, int32_t x, RowRange rows, int32_t sign) {
    WindingRow row = rows_together(windings, rows);
    const size_t stride = windings->stride;
    const int column = weft_max(x, 0) >> FINE_BITS;
    const int32_t enter = weft_max(x, 0) & (FINE_ONE - 1);
    if (column >= row.width) return;
    weft_winding_row_mark(row, column, column + 1);
    for (int32_t y = rows.top; y < rows.bottom; y = row_end(y, rows)) {
        const int32_t height = row_end(y, rows) - y;
        weft_winding_row_piece(row, column, height, weft_area_left(height, enter, enter), sign);
        row.deltas += stride;
    }
}

/* A smooth edge that is not upright. */
typedef struct Slant {
    FixedPoint from; /* its upper end, from the box's left edge */
    int64_t step;    /* 32.32: across for each unit down */
    uint64_t slope;
    int32_t sign;
    RowRange rows;
} Slant;

ALWAYS_INLINE int32_t slant_x(const Slant *slant, int32_t y) {
    return slant->from.x + (int32_t)(slant->step * (y - slant->from.y) >> 32);
}

/* How a slant's crossings are added; a constant. */
typedef enum Adding {
    ADD_NARROW,
    ADD_WIDE,
    ADD_CUT,
} Adding;

ALWAYS_INLINE void add_crossings(Adding how, bool marks, Windings *windings, const Slant *slant) {
    const RowRange rows = slant->rows;
    const size_t stride = windings->stride;
    WindingRow row = weft_winding_row(windings, rows.top >> FINE_BITS);
    int32_t x = slant_x(slant, rows.top);
    for (int32_t y = rows.top; y < rows.bottom; y = row_end(y, rows)) {
        const int32_t next_x = slant_x(slant, row_end(y, rows));
        const Crossing crossing = {weft_min(x, next_x), weft_max(x, next_x), row_end(y, rows) - y,
                                   slant->slope, slant->sign};
        if (how == ADD_NARROW) add_narrow(row.deltas, &crossing);
        if (how == ADD_WIDE) add_wide(row.deltas, &crossing);
        if (how == ADD_CUT) add_cut(row, &crossing);
        if (marks) {
            weft_winding_row_mark(row, crossing.left >> FINE_BITS,
                                  (crossing.right >> FINE_BITS) + 1);
        }
        weft_winding_row_next(&row, stride);
        x = next_x;
    }
}

/* Each of these loops is a function of its own, so that it has all the registers. */
NEVER_INLINE void add_cut_slant(Windings *windings, const Slant *slant) {
    add_crossings(ADD_CUT, false, windings, slant);
}

NEVER_INLINE void add_long_slant(Windings *windings, const Slant *slant, bool steep) {
    if (steep) {
        add_crossings(ADD_NARROW, true, windings, slant);
    } else {
        add_crossings(ADD_WIDE, true, windings, slant);
    }
}

/* `from` is the upper end. */
ALWAYS_INLINE void add_smooth(Windings *windings, FixedPoint from, FixedPoint to, int32_t sign) {
    const Box box = windings->box;
    const RowRange rows = {weft_max(from.y, box.top * FINE_ONE),
                           weft_min(to.y, box.bottom * FINE_ONE)};
    if (rows.top >= rows.bottom) return;
    from.x -= box.left * FINE_ONE;
    to.x -= box.left * FINE_ONE;
    const int32_t left = weft_min(from.x, to.x);
    const int32_t right = weft_max(from.x, to.x);
    const int32_t width = weft_box_width(box) * FINE_ONE;
    /* Beside the box, a slant is as good as an upright edge. */
    if (from.x == to.x || right < 0 || left >= width) {
        add_upright(windings, from.x, rows, sign);
        return;
    }
    const int32_t across = abs(to.x - from.x);
    const int32_t down = to.y - from.y;
    const Slant slant = {from, (to.x - from.x) * (INT64_C(1) << 32) / down,
                         ((uint64_t)down << 32) / (uint64_t)across, sign, rows};
    if (left < 0 || right >= width) {
        const Slant copy = slant;
        add_cut_slant(windings, &copy);
    } else if (across > 2 * WINDING_GROUP * FINE_ONE - 2 * FINE_ONE) {
        const Slant copy = slant;
        add_long_slant(windings, &copy, across < down);
    } else {
        /* A short edge marks the box around it, which has at most three groups. */
        const uint32_t bits = rows_together(windings, rows).bit;
        const unsigned first = (unsigned)left / (WINDING_GROUP * FINE_ONE);
        const unsigned last = (unsigned)(right + FINE_ONE) / (WINDING_GROUP * FINE_ONE);
        windings->marks[first] |= bits;
        windings->marks[(first + last) / 2] |= bits;
        windings->marks[last] |= bits;
        if (across < down) {
            add_crossings(ADD_NARROW, false, windings, &slant);
        } else {
            add_crossings(ADD_WIDE, false, windings, &slant);
        }
    }
}

void weft_windings_add(Windings *windings, FigureStyle style, const Segment *segments,
                       size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Segment segment = segments[i];
        if (style == FIGURE_THIN) {
            add_thin(windings, segment);
        } else if (style != FIGURE_SMOOTH) {
            add_crisp(windings, segment);
        } else if (segment.from.y < segment.to.y) {
            add_smooth(windings, segment.from, segment.to, 1);
        } else {
            add_smooth(windings, segment.to, segment.from, -1);
        }
    }
}
