/* The filters of the `simple` blitter, one byte at a time. */
#include "blitters/filters.h"

#include <string.h>

static void transpose(const Rows *rows, uint8_t *to, ptrdiff_t to_pitch) {
    for (ptrdiff_t y = 0; y < rows->height; y++) {
        for (ptrdiff_t x = 0; x < rows->width; x++) {
            memcpy(to + x * to_pitch + y * 4, rows->first + y * rows->pitch + x * 4, 4);
        }
    }
}

static void smooth(const BoxFilter *box, Slice *strip, int count) {
    const int last = 2 * box->radius + 2;
    for (int byte = 0; byte < SLICE_BYTES; byte++) {
        uint32_t inside = 0;
        for (int i = 1; i < last; i++) inside += strip[i].bytes[byte];
        for (int i = 0; i < count; i++) {
            const uint32_t ends = (uint32_t)strip[i].bytes[byte] + strip[i + last].bytes[byte];
            const uint32_t sum = inside * box->inner + ends * box->outer + box->total / 2;
            strip[i].bytes[byte] = (uint8_t)(sum * box->reciprocal >> RECIPROCAL_BITS);
            inside = inside + strip[i + last].bytes[byte] - strip[i + 1].bytes[byte];
        }
    }
}

static void average(const Rows *rows, int bits, uint8_t *to) {
    for (int byte = 0; byte < rows->width * 4; byte++) {
        int sum = rows->height / 2;
        for (int y = 0; y < rows->height; y++) sum += rows->first[y * rows->pitch + byte];
        to[byte] = (uint8_t)(sum >> bits);
    }
}

static void mix_pixels(const uint8_t *first, const uint8_t *second, int weight, uint8_t *to) {
    for (int c = 0; c < 4; c++) {
        to[c] = (uint8_t)((first[c] * (256 - weight) + second[c] * weight + 128) / 256);
    }
}

static void enlarge(const uint8_t *samples, int bits, int start, uint8_t *to, int count) {
    for (int x = 0; x < count; x++, to += 4) {
        const int position = (2 * (start + x) + 1) * 256 / (2 << bits);
        const uint8_t *sample = samples + (ptrdiff_t)(position / 256) * 4;
        mix_pixels(sample, sample + 4, position % 256, to);
    }
}

static void mix_rows(const Rows *rows, uint32_t weight, uint32_t alpha_bits, uint8_t *to) {
    for (ptrdiff_t x = 0; x < rows->width; x++, to += 4) {
        mix_pixels(rows->first + x * 4, rows->first + rows->pitch + x * 4, (int)weight, to);
        if (alpha_bits) to[3] = 255;
    }
}

static void copy_pixel(const uint8_t *from, uint32_t alpha_bits, uint8_t *to) {
    memcpy(to, from, 4);
    if (alpha_bits) to[3] = 255;
}

static void join(const Slice *slices, ptrdiff_t step, uint32_t alpha_bits, uint8_t *to, int count) {
    for (ptrdiff_t x = 0; x < count; x++) {
        copy_pixel(slices[x / SLICE_PIXELS * step].bytes + x % SLICE_PIXELS * 4, alpha_bits,
                   to + x * 4);
    }
}

static void stretch_row(const ColumnMap *stretch, const uint8_t *from, uint8_t *to, uint8_t *copy) {
    for (ptrdiff_t x = 0; x < stretch->count; x++) {
        copy_pixel(from + (ptrdiff_t)stretch->columns[x] * 4, stretch->alpha_bits, to + x * 4);
        copy_pixel(from + (ptrdiff_t)stretch->columns[x] * 4, stretch->alpha_bits, copy + x * 4);
    }
}

const Filters weft_filters_simple = {
    .transpose = transpose,
    .smooth = smooth,
    .average = average,
    .enlarge = enlarge,
    .mix_rows = mix_rows,
    .join = join,
    .stretch = stretch_row,
};
