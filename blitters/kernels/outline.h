/* The kernel that finds where a polygon crosses rows, a vector of rows at a time. */
#ifndef WEFT_BLITTERS_KERNELS_OUTLINE_H
#define WEFT_BLITTERS_KERNELS_OUTLINE_H

#include "blitters/kernels/color.h"

/* weft_edge_column of the rows from `y` on. Its 64 bits are summed in three parts. */
ALWAYS_INLINE Vec edge_columns(const Edge *edge, int y) {
    const uint64_t step = (uint64_t)edge->step;
    const uint64_t start =
        (uint64_t)edge->x + step * (uint64_t)(int64_t)(y - edge->top) + INT32_MAX;
    Vec sum = vec_splat(0);
    for (int shift = 0; shift <= 32; shift += 16) {
        const uint32_t mask = shift < 32 ? 0xffff : UINT32_MAX;
        const Vec part =
            vec_add(vec_splat((uint32_t)(start >> shift) & mask),
                    vec_times(vec_splat((uint32_t)(step >> shift) & mask), lane_numbers()));
        sum = vec_add(part, vec_shift_right(sum, 16));
    }
    return sum;
}

static void find_spans(const Polygon *polygon, Box part, Span *rows) {
    Edge edges[4];
    for (int i = 0; i < 4; i++) {
        edges[i] = weft_edge(polygon->corners[i], polygon->corners[(i + 1) % 4]);
    }
    const Vec width = vec_splat((uint32_t)weft_box_width(part));
    for (int y = part.top; y < part.bottom; y += LANES, rows += LANES) {
        const Vec numbers = vec_add(vec_splat((uint32_t)y), lane_numbers());
        Vec left = width;
        Vec right = vec_splat(0);
        for (int i = 0; i < 4; i++) {
            const Vec x = clamped(
                vec_subtract(edge_columns(&edges[i], y), vec_splat((uint32_t)part.left)), width);
            const Vec outside = vec_shift_signed(
                vec_or(vec_subtract(numbers, vec_splat((uint32_t)edges[i].top)),
                       vec_subtract(vec_splat((uint32_t)edges[i].bottom - 1), numbers)),
                31);
            left = vec_min(left, vec_if_zero(outside, x, left));
            right = vec_max(right, vec_if_zero(outside, x, right));
        }
        Vec zipped[2];
        vec_zip(left, right, &zipped[0], &zipped[1]);
        vec_store(rows, zipped[0]);
        vec_store(rows + LANES / 2, zipped[1]);
    }
}

#endif
