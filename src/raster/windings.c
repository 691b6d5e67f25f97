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
ALWAYS_INLINE void add_wide(WindingRow row, const Crossing *crossing) {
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

/* The same with no branch, for one that starts in the box and touches at most two columns. */
ALWAYS_INLINE void add_narrow(WindingRow row, const Crossing *crossing) {
    const int column = crossing->left >> FINE_BITS;
    const int32_t enter = crossing->left & (FINE_ONE - 1);
    const int32_t border = (column + 1) * FINE_ONE;
    const int32_t beyond = crossing->right - border;
    const int32_t second = (crossing->height - height_before(crossing, border)) & ~(beyond >> 31);
    const int32_t first = crossing->height - second;
    weft_winding_row_piece(row, column, first,
                           weft_area_left(first, enter, FINE_ONE + weft_min(beyond, 0)),
                           crossing->sign);
    weft_winding_row_piece(row, column + 1, second, weft_area_left(second, 0, beyond),
                           crossing->sign);
    weft_winding_row_mark(row, column, column + 2);
}

/* The rows of a smooth edge that lie in the box, with FINE_BITS. */
typedef struct RowRange {
    int32_t top, bottom;
} RowRange;

static int32_t row_end(int32_t y, RowRange rows) {
    return weft_min((y | (FINE_ONE - 1)) + 1, rows.bottom);
}

ALWAYS_INLINE void add_upright(Windings *windings, int32_t x, RowRange rows, int32_t sign) {
    WindingRow row = weft_winding_row(windings, rows.top >> FINE_BITS);
    const size_t stride = windings->stride;
    const int column = weft_max(x, 0) >> FINE_BITS;
    const int32_t enter = weft_max(x, 0) & (FINE_ONE - 1);
    if (column >= row.width) return;
    for (int32_t y = rows.top; y < rows.bottom; y = row_end(y, rows)) {
        const int32_t height = row_end(y, rows) - y;
        weft_winding_row_piece(row, column, height, weft_area_left(height, enter, enter), sign);
        weft_winding_row_mark(row, column, column + 1);
        weft_winding_row_next(&row, stride);
    }
}

/* `from` is the upper end. */
ALWAYS_INLINE void add_smooth(Windings *windings, FixedPoint from, FixedPoint to, int32_t sign) {
    const Box box = windings->box;
    const RowRange rows = {weft_max(from.y, box.top * FINE_ONE),
                           weft_min(to.y, box.bottom * FINE_ONE)};
    if (rows.top >= rows.bottom) return;
    const int32_t origin = from.x - box.left * FINE_ONE;
    const int32_t across = abs(to.x - from.x);
    /* Beside the box, a slant is as good as an upright edge. */
    if (across == 0 || origin + across < 0 || origin - across > weft_box_width(box) * FINE_ONE) {
        add_upright(windings, origin, rows, sign);
        return;
    }

    const int64_t step = (to.x - from.x) * (INT64_C(1) << 32) / (to.y - from.y);
    Crossing crossing = {.slope = ((uint64_t)(to.y - from.y) << 32) / (uint64_t)across,
                         .sign = sign};
    WindingRow row = weft_winding_row(windings, rows.top >> FINE_BITS);
    const size_t stride = windings->stride;
    const uint32_t narrow_limit = across < to.y - from.y ? (uint32_t)row.width * FINE_ONE : 0;
    int32_t x = origin + (int32_t)(step * (rows.top - from.y) >> 32);
    for (int32_t y = rows.top; y < rows.bottom; y = row_end(y, rows)) {
        const int32_t next_x = origin + (int32_t)(step * (row_end(y, rows) - from.y) >> 32);
        crossing.left = weft_min(x, next_x);
        crossing.right = weft_max(x, next_x);
        crossing.height = row_end(y, rows) - y;
        if ((uint32_t)crossing.left < narrow_limit) {
            add_narrow(row, &crossing);
        } else {
            add_wide(row, &crossing);
        }
        weft_winding_row_next(&row, stride);
        x = next_x;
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
