/* The filters of the blur and the present pass, as filters.h describes them. */
#ifndef WEFT_BLITTERS_KERNELS_FILTERS_H
#define WEFT_BLITTERS_KERNELS_FILTERS_H

#include "blitters/kernels/blender.h"

/* Keeps an array of vectors in registers. */
#define UNROLLED PRAGMA(GCC unroll 16)

/* Zipping the upper half of a square's rows with the lower half, once for each bit of a lane's
 * number, swaps rows and columns. */
ALWAYS_INLINE void transpose_square(const uint8_t *from, ptrdiff_t pitch, uint8_t *to,
                                    ptrdiff_t to_pitch) {
    Vec rows[LANES];
    Vec zipped[LANES];
    UNROLLED for (int i = 0; i < LANES; i++) rows[i] = vec_load(from + i * pitch);
    UNROLLED for (int bit = 1; bit < LANES; bit *= 2) {
        UNROLLED for (int i = 0; i < LANES; i += 2) {
            vec_zip(rows[i / 2], rows[(i + LANES) / 2], &zipped[i], &zipped[i + 1]);
        }
        UNROLLED for (int i = 0; i < LANES; i++) rows[i] = zipped[i];
    }
    UNROLLED for (int i = 0; i < LANES; i++) vec_store(to + i * to_pitch, rows[i]);
}

/* The last square of a row or column overlaps the one before. */
static void transpose(const Rows *rows, uint8_t *to, ptrdiff_t to_pitch) {
    const Rows from = *rows;
    if (from.width < LANES || from.height < LANES) {
        for (ptrdiff_t i = 0; i < (ptrdiff_t)from.width * from.height; i++) {
            const ptrdiff_t x = i % from.width;
            const ptrdiff_t y = i / from.width;
            memcpy(to + x * to_pitch + y * 4, from.first + y * from.pitch + x * 4, 4);
        }
        return;
    }
    for (int left = 0; left < from.width; left += LANES) {
        const ptrdiff_t x = weft_min(left, from.width - LANES);
        for (int top = 0; top < from.height; top += LANES) {
            const ptrdiff_t y = weft_min(top, from.height - LANES);
            transpose_square(from.first + y * from.pitch + x * 4, from.pitch,
                             to + x * to_pitch + y * 4, to_pitch);
        }
    }
}

ALWAYS_INLINE Vec splat_words(uint32_t word) {
    return vec_splat(word * 0x10001U);
}

/* No word may carry or borrow. */
ALWAYS_INLINE Wide wide_add(Wide a, Wide b) {
    return (Wide){vec_add(a.blue_red, b.blue_red), vec_add(a.green_alpha, b.green_alpha)};
}

ALWAYS_INLINE Wide wide_subtract(Wide a, Wide b) {
    return (Wide){vec_subtract(a.blue_red, b.blue_red), vec_subtract(a.green_alpha, b.green_alpha)};
}

/* The pixels whose channels are the words shifted right by at most 8 bits. */
ALWAYS_INLINE Vec narrow_shifted(Wide wide, int bits) {
    return vec_or(masked(vec_shift_right(wide.blue_red, bits), 0x00ff00ffU),
                  masked(vec_shift_left(wide.green_alpha, 8 - bits), 0xff00ff00U));
}

ALWAYS_INLINE Vec box_mean(const BoxFilter *box, Vec inside, Vec ends) {
    const Vec sum = vec_add(vec_times_words(inside, splat_words(box->inner)),
                            vec_times_words(ends, splat_words(box->outer)));
    return vec_times_high(vec_add(sum, splat_words(box->total / 2)), splat_words(box->reciprocal));
}

static void smooth(const BoxFilter *filter, Slice *strip, int count) {
    const BoxFilter box = *filter;
    const int last = 2 * box.radius + 2;
    for (int byte = 0; byte < SLICE_BYTES; byte += VEC_BYTES) {
        Wide before = widen(vec_load(strip[0].bytes + byte));
        Wide inside = widen(vec_splat(0));
        for (int i = 1; i < last; i++) {
            inside = wide_add(inside, widen(vec_load(strip[i].bytes + byte)));
        }
        for (Slice *slice = strip; slice < strip + count; slice++) {
            const Wide after = widen(vec_load(slice[last].bytes + byte));
            const Wide ends = wide_add(before, after);
            const Wide mean = {box_mean(&box, inside.blue_red, ends.blue_red),
                               box_mean(&box, inside.green_alpha, ends.green_alpha)};
            before = widen(vec_load(slice[1].bytes + byte));
            inside = wide_subtract(wide_add(inside, after), before);
            vec_store(slice->bytes + byte, narrow_shifted(mean, RECIPROCAL_BITS - 16));
        }
    }
}

ALWAYS_INLINE void average_lanes(int bits, const uint8_t *from, ptrdiff_t pitch, uint8_t *to,
                                 Lanes lanes) {
    const Vec half = splat_words(1U << bits >> 1);
    Wide sum = {half, half};
    for (int y = 0; y < 1 << bits; y += 2, from += 2 * pitch) {
        sum = wide_add(
            sum, wide_add(widen(load_lanes(from, lanes)), widen(load_lanes(from + pitch, lanes))));
    }
    store_lanes(to, narrow_shifted(sum, bits), lanes);
}

ALWAYS_INLINE void average_sized(int bits, Rows rows, uint8_t *to) {
    ptrdiff_t x = 0;
    for (; x + LANES <= rows.width; x += LANES) {
        average_lanes(bits, rows.first + x * 4, rows.pitch, to + x * 4, ALL_LANES);
    }
    if (x == rows.width) return;
    average_lanes(bits, rows.first + x * 4, rows.pitch, to + x * 4,
                  some_lanes(rows.width - (int)x));
}

static void average(const Rows *rows, int bits, uint8_t *to) {
    switch (bits) {
    case 1: average_sized(1, *rows, to); break;
    case 2: average_sized(2, *rows, to); break;
    case 3: average_sized(3, *rows, to); break;
    default: average_sized(MOST_SAMPLE_BITS, *rows, to); break;
    }
}

ALWAYS_INLINE Vec enlarged(const uint8_t *samples, int bits, int x) {
    const uint8_t *window = samples + (ptrdiff_t)(x >> bits) * 4;
    const Vec pixel = vec_add(lane_numbers(), vec_splat((uint32_t)x & ((1U << bits) - 1)));
    const Vec position = vec_add(vec_shift_left(pixel, 8 - bits), vec_splat(128U >> bits));
    const Vec sample = vec_shift_right(position, 8);
    return narrow(lerp(widen(vec_permute(vec_load(window), sample)),
                       widen(vec_permute(vec_load(window + 4), sample)),
                       vec_lerp_weights(both_words(masked(position, 255)))));
}

static void enlarge(const uint8_t *samples, int bits, int start, uint8_t *to, int count) {
    int x = 0;
    for (; x + LANES <= count; x += LANES, to += VEC_BYTES) {
        vec_store(to, enlarged(samples, bits, start + x));
    }
    if (x < count) vec_store_part(to, enlarged(samples, bits, start + x), count - x);
}

ALWAYS_INLINE void mix_lanes(const uint8_t *first, ptrdiff_t pitch, Vec weight, Vec alpha_bits,
                             uint8_t *to, Lanes lanes) {
    const Wide mixed =
        lerp(widen(load_lanes(first, lanes)), widen(load_lanes(first + pitch, lanes)), weight);
    store_lanes(to, vec_or(narrow(mixed), alpha_bits), lanes);
}

static void mix_rows(const Rows *rows, uint32_t weight, uint32_t alpha_bits, uint8_t *to) {
    const Rows from = *rows;
    const Vec weights = vec_lerp_weights(splat_words(weight));
    const Vec bits = vec_splat(alpha_bits);
    ptrdiff_t x = 0;
    for (; x + LANES <= from.width; x += LANES) {
        mix_lanes(from.first + x * 4, from.pitch, weights, bits, to + x * 4, ALL_LANES);
    }
    if (x == from.width) return;
    mix_lanes(from.first + x * 4, from.pitch, weights, bits, to + x * 4,
              some_lanes(from.width - (int)x));
}

static void join(const Slice *slices, ptrdiff_t step, uint32_t alpha_bits, uint8_t *to, int count) {
    for (size_t x = 0; x < (size_t)count; x += LANES) {
        const uint8_t *from =
            slices[(ptrdiff_t)(x / SLICE_PIXELS) * step].bytes + x % SLICE_PIXELS * 4;
        weft_prefetch(from, 2 * sizeof(Slice)); /* the CPU cannot follow this many strips */
        const Vec pixels = vec_or(vec_load(from), vec_splat(alpha_bits));
        const int left = count - (int)x;
        store_lanes(to + x * 4, pixels, left >= LANES ? ALL_LANES : some_lanes(left));
    }
}

/* A vector of an enlarged row comes from one vector of the source, which saves a gather. Returns
 * how many pixels it made. */
ALWAYS_INLINE ptrdiff_t stretch_near(ColumnMap stretch, const uint8_t *from, uint8_t *to,
                                     uint8_t *copy) {
    const bool falling = stretch.columns[0] > stretch.columns[stretch.count - 1];
    const int32_t *least = stretch.columns + (falling ? LANES - 1 : 0);
    ptrdiff_t x = 0;
    for (; x <= stretch.count - LANES; x += LANES) {
        const uint32_t first = (uint32_t)weft_min(least[x], stretch.source_width - LANES);
        const Vec order = vec_subtract(vec_load(stretch.columns + x), vec_splat(first));
        const Vec pixels = vec_or(vec_permute(vec_load(from + (size_t)first * 4), order),
                                  vec_splat(stretch.alpha_bits));
        vec_store(to + x * 4, pixels);
        vec_store(copy + x * 4, pixels);
    }
    return x;
}

static void stretch_row(const ColumnMap *given, const uint8_t *from, uint8_t *to, uint8_t *copy) {
    const ColumnMap stretch = *given;
    const bool is_near = stretch.enlarges && stretch.source_width >= LANES;
    for (ptrdiff_t x = is_near ? stretch_near(stretch, from, to, copy) : 0; x < stretch.count;
         x += LANES) {
        const int lanes = weft_min(stretch.count - (int)x, LANES);
        const Vec offsets = vec_shift_left(vec_load_part(stretch.columns + x, lanes), 2);
        const Vec pixels = vec_or(vec_gather(from, offsets), vec_splat(stretch.alpha_bits));
        vec_store_part(to + x * 4, pixels, lanes);
        vec_store_part(copy + x * 4, pixels, lanes);
    }
}

static const Filters filters = {
    .transpose = transpose,
    .smooth = smooth,
    .average = average,
    .enlarge = enlarge,
    .mix_rows = mix_rows,
    .join = join,
    .stretch = stretch_row,
};

#endif
