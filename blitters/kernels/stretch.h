/* The kernel for upright stretches. It works out the taps of the columns once, samples each row of
 * the source across once, keeps the last two, and mixes those down. */
#ifndef WEFT_BLITTERS_KERNELS_STRETCH_H
#define WEFT_BLITTERS_KERNELS_STRETCH_H

#include "blitters/kernels/rows.h"
#include "blitters/kernels/warp.h"

#include <stdlib.h>

enum {
    /* How many columns are drawn at a time, so that the buffers stay in the first-level cache. */
    PICKED_COLUMNS = 2048,
    MIXED_COLUMNS = 1024,
    LEAST_WINDOW_LANES = 8, /* narrower vectors gather faster than they permute */
};

/* How a vector's texels are loaded; a constant. A window is one or two vectors of the source's row
 * that hold them all. */
typedef enum Reach {
    REACH_GATHER,
    REACH_ONE_VECTOR,
    REACH_TWO_VECTORS,
} Reach;

/* For each vector of columns, the texels that it samples: the left ones, if it mixes two. */
typedef struct ColumnTaps {
    _Alignas(VEC_BYTES)
        int32_t places[PICKED_COLUMNS / LANES]
                      [LANES]; /* in bytes for a gather, otherwise in lanes of the window */
    Vec weights[MIXED_COLUMNS / LANES];
    int32_t windows[PICKED_COLUMNS / LANES]; /* where each starts, in bytes */
    int vectors;
    Reach reach;
} ColumnTaps;

ALWAYS_INLINE Reach reach_of(const Warp *warp) {
    if (LANES < LEAST_WINDOW_LANES) return REACH_GATHER;
    const int64_t step = (int32_t)warp->u.per_column;
    const int64_t repeats = weft_max(warp->repeats.across, 1);
    const int64_t spread =
        (((step < 0 ? -step : step) * (LANES - 1) >> warp->fraction_bits) + repeats) / repeats + 1;
    const int columns = weft_box_width(warp->crop) - warp->bilinear;
    if (spread <= LANES && columns >= LANES) return REACH_ONE_VECTOR;
    return spread <= 2 * (int64_t)LANES && columns >= 2 * LANES ? REACH_TWO_VECTORS : REACH_GATHER;
}

/* Turns coordinates among the repeats of `texels` into coordinates among those, in 256ths. Only a
 * texel's last repeat is mixed with the next texel. The quotient is exact for up to 16 repeats. */
ALWAYS_INLINE Vec without_repeats(Vec coordinates, int fraction_bits, int texels,
                                  uint32_t repeats) {
    const Vec fine = clamped(vec_shift_signed(coordinates, fraction_bits - 8),
                             vec_splat(((uint32_t)texels * repeats - 1) << 8));
    const Vec reciprocal = vec_splat(((1U << 18) + repeats - 1) / repeats);
    const Vec texel = vec_shift_right(vec_times(vec_shift_right(fine, 8), reciprocal), 18);
    const Vec skipped = vec_times(vec_add(texel, vec_splat(1)), vec_splat((repeats - 1) << 8));
    return vec_max(vec_shift_left(texel, 8), vec_subtract(fine, skipped));
}

/* Lanes past the last column repeat it, since the coordinate may wrap out there. */
NEVER_INLINE void find_column_taps(const Warp *warp, int first, int count, ColumnTaps *taps) {
    const Linear *u = &warp->u;
    const int last = weft_box_width(warp->crop) - 1;
    taps->reach = reach_of(warp);
    taps->vectors = (count + LANES - 1) / LANES;
    const int last_window = last + 1 - warp->bilinear - (int)taps->reach * LANES;
    for (int i = 0; i < taps->vectors; i++) {
        const int x = first + i * LANES;
        const int last_lane = weft_min(count - i * LANES, LANES) - 1;
        const Vec lanes = vec_min(lane_numbers(), vec_splat((uint32_t)last_lane));
        Vec coordinates =
            vec_add(vec_splat(weft_linear_at(u, x, 0)), vec_times(vec_splat(u->per_column), lanes));
        int bits = warp->fraction_bits;
        if (warp->repeats.across) {
            coordinates = without_repeats(coordinates, bits, last + 1, warp->repeats.across);
            bits = 8;
        }
        const Vec texels = warp->bilinear ? tap_along(coordinates, bits, last, &taps->weights[i])
                                          : tap_along(coordinates, bits, last, NULL);
        if (taps->reach == REACH_GATHER) {
            vec_store(taps->places[i], vec_shift_left(texels, 2));
            continue;
        }
        vec_store(taps->places[i], texels);
        const int window =
            weft_min(taps->places[i][(int32_t)u->per_column < 0 ? last_lane : 0], last_window);
        vec_store(taps->places[i], vec_subtract(texels, vec_splat((uint32_t)window)));
        taps->windows[i] = window * 4;
    }
}

ALWAYS_INLINE Vec texels_at(Reach reach, const ColumnTaps *taps, const uint8_t *row, int i) {
    if (reach == REACH_GATHER) return vec_gather_at(row, taps->places[i]);
    const uint8_t *window = row + taps->windows[i];
    if (reach == REACH_ONE_VECTOR) return vec_permute(vec_load(window), vec_load(taps->places[i]));
    return vec_permute_pair(vec_load(window), vec_load(window + VEC_BYTES),
                            vec_load(taps->places[i]));
}

/* A row to write, with bits to set in each pixel. */
typedef struct OutputRow {
    uint8_t *pixels;
    int count;
    uint32_t alpha_bits;
} OutputRow;

ALWAYS_INLINE void write_lanes(OutputRow to, int i, Vec pixels, bool whole) {
    store_lanes(to.pixels + (ptrdiff_t)i * VEC_BYTES, vec_or(pixels, vec_splat(to.alpha_bits)),
                whole ? ALL_LANES : some_lanes(to.count - i * LANES));
}

ALWAYS_INLINE void pick_with(Reach reach, const ColumnTaps *taps, const uint8_t *row,
                             OutputRow to) {
    const int whole = to.count / LANES;
    for (int i = 0; i < whole; i++) write_lanes(to, i, texels_at(reach, taps, row, i), true);
    if (whole < taps->vectors) write_lanes(to, whole, texels_at(reach, taps, row, whole), false);
}

NEVER_INLINE void pick_across(const ColumnTaps *taps, const uint8_t *row, OutputRow to) {
    if (LANES < LEAST_WINDOW_LANES || taps->reach == REACH_GATHER) {
        pick_with(REACH_GATHER, taps, row, to);
    } else if (taps->reach == REACH_ONE_VECTOR) {
        pick_with(REACH_ONE_VECTOR, taps, row, to);
    } else {
        pick_with(REACH_TWO_VECTORS, taps, row, to);
    }
}

NEVER_INLINE void repeat_row(const uint8_t *from, OutputRow to) {
    memcpy(to.pixels, from, (size_t)to.count * 4);
}

ALWAYS_INLINE void mix_with(Reach reach, const ColumnTaps *taps, const uint8_t *row,
                            ptrdiff_t pitch, Wide *to) {
    for (int i = 0, end = taps->vectors; i < end; i++) {
        Vec left;
        Vec right;
        if (reach == REACH_GATHER) {
            weft_prefetch(row + taps->places[i][0], (size_t)pitch);
            vec_gather_pairs_at(row, taps->places[i], &left, &right);
        } else {
            weft_prefetch(row + taps->windows[i], (size_t)pitch);
            left = texels_at(reach, taps, row, i);
            right = texels_at(reach, taps, row + 4, i);
        }
        to[i] = lerp(widen(left), widen(right), taps->weights[i]);
    }
}

NEVER_INLINE void mix_across(const ColumnTaps *taps, const uint8_t *row, ptrdiff_t pitch,
                             Wide *to) {
    if (LANES < LEAST_WINDOW_LANES || taps->reach == REACH_GATHER) {
        mix_with(REACH_GATHER, taps, row, pitch, to);
    } else if (taps->reach == REACH_ONE_VECTOR) {
        mix_with(REACH_ONE_VECTOR, taps, row, pitch, to);
    } else {
        mix_with(REACH_TWO_VECTORS, taps, row, pitch, to);
    }
}

ALWAYS_INLINE void mix_rows_down(bool equal, const Wide *upper, const Wide *lower, Vec weights,
                                 OutputRow to) {
    const int whole = to.count / LANES;
    for (int i = 0; i < whole; i++) {
        write_lanes(to, i, narrow(equal ? upper[i] : lerp(upper[i], lower[i], weights)), true);
    }
    if (whole * LANES < to.count) {
        write_lanes(to, whole, narrow(lerp(upper[whole], lower[whole], weights)), false);
    }
}

NEVER_INLINE void mix_down(const Wide *upper, const Wide *lower, uint32_t share, OutputRow to) {
    const Vec weights = vec_lerp_weights(vec_splat(share * 0x10001U));
    if (upper == lower) {
        mix_rows_down(true, upper, lower, weights, to);
    } else {
        mix_rows_down(false, upper, lower, weights, to);
    }
}

/* Some columns of a stretch, and what is kept from one of their rows to the next. */
typedef struct Stretcher {
    ColumnTaps taps;
    Wide mixed[2][MIXED_COLUMNS / LANES];
    int held[2]; /* the source's row in each; with the point filter, [0] is the last picked */
    const uint8_t *picked; /* where that one was written */
    const Warp *warp;
} Stretcher;

ALWAYS_INLINE const uint8_t *source_row(const Warp *warp, int y) {
    return weft_image_at(warp->image, warp->crop.left, warp->crop.top + y);
}

/* Which buffer holds a row of the source, mixed across. It spares the buffer `kept`, unless that
 * is negative. */
ALWAYS_INLINE int mix_row(Stretcher *stretcher, int y, int kept) {
    const Warp *warp = stretcher->warp;
    int *held = stretcher->held;
    if (held[0] == y || held[1] == y) return held[1] == y;
    const int near = kept >= 0 ? kept : abs(held[1] - y) < abs(held[0] - y);
    mix_across(&stretcher->taps, source_row(warp, y), warp->image->pitch, stretcher->mixed[!near]);
    held[!near] = y;
    return !near;
}

/* The source's row that a row samples, in 256ths. */
ALWAYS_INLINE int fine_row(const Warp *warp, int y) {
    const int repeats = warp->repeats.down;
    const int64_t last = weft_box_height(warp->crop) * weft_max(repeats, 1) - 1;
    const int fine = (int)weft_clamp(
        (int32_t)weft_linear_at(&warp->v, 0, y) >> (warp->fraction_bits - 8), 0, last << 8);
    if (!repeats) return fine;
    const int row = (fine >> 8) / repeats;
    return weft_max(row << 8, fine - ((row + 1) * (repeats - 1) << 8));
}

ALWAYS_INLINE void stretch_one_row(Stretcher *stretcher, int y, OutputRow to) {
    const Warp *warp = stretcher->warp;
    const int fine = fine_row(warp, y);
    const int top = fine >> 8;
    if (warp->bilinear) {
        const uint32_t share = (uint32_t)fine & 255;
        const int upper = mix_row(stretcher, top, -1);
        const int lower = share ? mix_row(stretcher, top + 1, upper) : upper;
        mix_down(stretcher->mixed[upper], stretcher->mixed[lower], share, to);
    } else if (stretcher->held[0] != top) {
        pick_across(&stretcher->taps, source_row(warp, top), to);
        stretcher->held[0] = top;
        stretcher->picked = to.pixels;
    } else if (stretcher->picked != to.pixels) {
        repeat_row(stretcher->picked, to);
        stretcher->picked = to.pixels;
    }
}

/* Samples as many rows as fit in a buffer, and draws those as an image. */
ALWAYS_INLINE void blend_stretched(Stretcher *stretcher, const Blit *blit) {
    Vec buffer[PICKED_COLUMNS / LANES];
    Image sampled = *stretcher->warp->image;
    sampled.pixels = (const uint8_t *)buffer;
    sampled.tags = NULL;
    sampled.pitch = stretcher->taps.vectors * VEC_BYTES;
    const int rows = weft_max(MIXED_COLUMNS / LANES / stretcher->taps.vectors, 1);
    Blit part = *blit;
    part.skip_left = part.skip_top = 0;
    for (int top = 0; top < blit->height; top += rows) {
        part.target = blit->target + top * blit->pitch;
        part.height = weft_min(rows, blit->height - top);
        for (int y = 0; y < part.height; y++) {
            uint8_t *row = (uint8_t *)buffer + (ptrdiff_t)y * sampled.pitch;
            stretch_one_row(stretcher, blit->skip_top + top + y,
                            (OutputRow){row, stretcher->taps.vectors * LANES, 0});
        }
        draw_image(&part, &sampled);
    }
}

static void draw_stretch(const Blit *blit, const Warp *warp) {
    Stretcher stretcher;
    stretcher.warp = warp;
    const bool copies = only_copies(blit, warp->image);
    const int columns = warp->bilinear ? MIXED_COLUMNS : PICKED_COLUMNS;
    for (int x = 0; x < blit->width; x += columns) {
        Blit part = *blit;
        part.target += (ptrdiff_t)x * 4;
        part.width = weft_min(blit->width - x, columns);
        find_column_taps(warp, blit->skip_left + x, part.width, &stretcher.taps);
        stretcher.held[0] = stretcher.held[1] = -1;
        if (!copies) blend_stretched(&stretcher, &part);
        for (int y = 0; copies && y < part.height; y++) {
            stretch_one_row(&stretcher, part.skip_top + y,
                            (OutputRow){part.target + y * part.pitch, part.width,
                                        part.alpha_bits | warp->image->alpha_bits});
        }
    }
}

#endif
