/* The kernels that fill shapes: crisp ones by the span of each row, and the rest from windings. */
#ifndef WEFT_BLITTERS_KERNELS_SHAPES_H
#define WEFT_BLITTERS_KERNELS_SHAPES_H

#include "blitters/kernels/rows.h"

ALWAYS_INLINE void put_spans(Pipeline pipeline, const Blit *blit, const Span *rows) {
    const Blit area = *blit;
    const Blender blender = fill_blender(blit);
    const Row row = {.solid = true, .bits = vec_splat(area.color)};
    for (ptrdiff_t y = 0; y < area.height; y++) {
        const ptrdiff_t left = rows[y].left;
        const int count = rows[y].right - rows[y].left;
        if (count > 0) {
            put_row(pipeline, &blender, area.target + y * area.pitch + left * 4, &row, count);
        }
    }
}

static void fill_spans(const Blit *blit, const Span *rows) {
    if (blit->effects->blend != BLEND_ALPHA || blit->effects->straight) {
        put_spans(PIPELINE_ANY, blit, rows);
    } else if (blit->color >= ALPHA_BITS) {
        put_spans(PIPELINE_STORE, blit, rows);
    } else if (blit->color != 0) {
        put_spans(PIPELINE_FILL, blit, rows);
    }
}

/* A sweep's constants. */
typedef struct Sweep {
    Blender blender;
    Vec color;
    int width;
    bool even_odd, opaque;
} Sweep;

/* As weft_windings_take_row gives it. */
ALWAYS_INLINE Vec coverage_of(const Sweep *sweep, Vec windings) {
    const int spare_bits = 31 - WINDING_BITS;
    if (sweep->even_odd) {
        windings = vec_shift_signed(vec_shift_left(windings, spare_bits), spare_bits);
    }
    const Vec amounts =
        vec_min(vec_xor(windings, vec_shift_signed(windings, 31)), vec_splat(WINDING_ONE));
    const Vec scaled = vec_subtract(vec_shift_left(amounts, 8), amounts);
    return vec_shift_right(vec_add(scaled, vec_splat(COVERAGE_ROUNDING)), WINDING_BITS);
}

ALWAYS_INLINE void put_covered(Pipeline pipeline, const Sweep *sweep, uint8_t *target, Vec coverage,
                               Lanes lanes) {
    const Vec under = load_lanes(target, lanes);
    store_lanes(target, covered(pipeline, &sweep->blender, sweep->color, coverage, under), lanes);
}

/* A sweep's place in each row of its box. Each set has a bit for each row. */
typedef struct Front {
    uint32_t windings[SCAN_ROWS]; /* of the last pixel that was summed */
    int ends[SCAN_ROWS];          /* of what has been summed */
    uint32_t inside;              /* the rows whose winding covers */
    uint32_t partly;              /* of those, the ones where it has a fraction */
    uint32_t skipped;             /* those that are inside, and have been passed over since */
} Front;

/* The rows that may have a delta in the vector at `x`. */
ALWAYS_INLINE uint32_t marked_rows(const Windings *windings, int x) {
    return windings->marks[(unsigned)x / WINDING_GROUP] |
           windings->marks[(unsigned)(x + LANES - 1) / WINDING_GROUP];
}

/* One vector in each row. */
typedef struct Column {
    uint8_t *target; /* of the box's first pixel, as `deltas` is */
    ptrdiff_t pitch;
    uint32_t *deltas;
    size_t stride;
    int x;
    Lanes lanes;
} Column;

/* A vector that has been summed, and not yet blended. */
typedef struct Summed {
    uint8_t *target;
    Vec coverage;
} Summed;

ALWAYS_INLINE Summed sum_vector(const Sweep *sweep, Column column, int y, Front *front) {
    uint32_t *deltas = column.deltas + (size_t)y * column.stride + column.x;
    const Vec sums =
        vec_add(vec_splat(front->windings[y]), vec_running_sums(vec_load_once(deltas)));
    vec_store(deltas, vec_splat(0));
    if (column.lanes.whole) {
        const uint32_t winding = first_lane(vec_permute(sums, vec_splat(LANES - 1)));
        const uint32_t counted = sweep->even_odd ? 2 * WINDING_ONE - 1 : UINT32_MAX;
        front->windings[y] = winding;
        front->ends[y] = column.x + LANES;
        front->inside |= (uint32_t)((winding & counted) != 0) << y;
        front->partly |= (uint32_t)(winding % WINDING_ONE != 0) << y;
    }
    return (Summed){column.target + y * column.pitch + (ptrdiff_t)column.x * 4,
                    coverage_of(sweep, sums)};
}

/* Each vector is blended a turn after it is summed, since the two together take too long for a CPU
 * to overlap. */
ALWAYS_INLINE void sum_column(Pipeline pipeline, const Sweep *sweep, Column column, uint32_t rows,
                              Front *front) {
    front->inside &= ~rows;
    front->partly = 0;
    if (!rows) return;
    Summed last = sum_vector(sweep, column, weft_lowest_bit(rows), front);
    while (rows &= rows - 1) {
        const Summed next = sum_vector(sweep, column, weft_lowest_bit(rows), front);
        put_covered(pipeline, sweep, last.target, last.coverage, column.lanes);
        last = next;
    }
    put_covered(pipeline, sweep, last.target, last.coverage, column.lanes);
}

/* Fills some rows from where they were last summed up to `end`. */
ALWAYS_INLINE void fill_gaps(Pipeline pipeline, const Sweep *sweep, Column column, uint32_t rows,
                             const Front *front, int end) {
    const Row solid = {.solid = true, .bits = sweep->color};
    for (; rows; rows &= rows - 1) {
        const int y = weft_lowest_bit(rows);
        uint8_t *target = column.target + y * column.pitch + (ptrdiff_t)front->ends[y] * 4;
        if (sweep->opaque) {
            put_row(PIPELINE_STORE, &sweep->blender, target, &solid, end - front->ends[y]);
        } else {
            put_row(pipeline == PIPELINE_OVER ? PIPELINE_FILL : pipeline, &sweep->blender, target,
                    &solid, end - front->ends[y]);
        }
    }
}

ALWAYS_INLINE void sweep_column(Pipeline pipeline, const Sweep *sweep, Column column,
                                uint32_t marked, Front *front) {
    const uint32_t summed = marked | front->partly;
    fill_gaps(pipeline, sweep, column, front->skipped & summed, front, column.x);
    front->skipped = front->inside & ~summed;
    sum_column(pipeline, sweep, column, summed, front);
}

/* Goes down each column of vectors in turn, and sums only those that are marked. Going along each
 * row would mispredict a branch at each edge. */
ALWAYS_INLINE void sweep_columns(Pipeline pipeline, const Blit *blit, const Windings *windings) {
    const Blit area = *blit;
    const Sweep sweep = {fill_blender(blit), vec_splat(area.color), area.width, windings->even_odd,
                         .opaque = pipeline == PIPELINE_OVER && area.color >= ALPHA_BITS};
    Column column = {area.target, area.pitch, windings->deltas, windings->stride, 0, ALL_LANES};
    Front front;
    memset(front.windings, 0, sizeof front.windings);
    front.inside = front.partly = front.skipped = 0;
    for (; column.x + LANES < area.width; column.x += LANES) {
        sweep_column(pipeline, &sweep, column, marked_rows(windings, column.x), &front);
    }
    column.lanes = some_lanes(area.width - column.x);
    sweep_column(pipeline, &sweep, column, marked_rows(windings, column.x), &front);
    fill_gaps(pipeline, &sweep, column, front.skipped, &front, area.width);
    uint32_t *padding = windings->deltas + area.width;
    for (int y = 0; y < area.height; y++, padding += column.stride) padding[0] = padding[1] = 0;
}

static void sweep(const Blit *blit, const Windings *windings) {
    if (blit->effects->blend == BLEND_ALPHA && !blit->effects->straight && blit->color != 0) {
        sweep_columns(PIPELINE_OVER, blit, windings);
    } else {
        sweep_columns(PIPELINE_ANY, blit, windings);
    }
}

static void draw_covered(const Blit *blit, const uint32_t *pixels, const uint8_t *coverage) {
    const Blit area = *blit;
    const Blender blender = fill_blender(blit);
    for (int x = 0; x < area.width; x += LANES) {
        const Lanes lanes = some_lanes(weft_min(area.width - x, LANES));
        uint8_t shares[LANES] = {0};
        memcpy(shares, coverage + x, (size_t)lanes.count);
        uint8_t *target = area.target + (ptrdiff_t)x * 4;
        store_lanes(target,
                    covered(PIPELINE_ANY, &blender, load_lanes(pixels + x, lanes),
                            vec_load_bytes(shares), load_lanes(target, lanes)),
                    lanes);
    }
}

#endif
