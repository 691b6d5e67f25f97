/* The pixels of BMP files. stb_image refuses or misreads too many valid ones. */
#include "src/image/bmp.h"

#include "src/base/number.h"
#include "src/base/pixel.h"

#include <string.h>

enum {
    LINEAR_ONE = 1 << 13, /* at 64 bits, a channel is linear light in signed fixed point */

    /* What the second byte of a run of no pixels means; higher values count literal pixels. */
    END_OF_ROW = 0,
    END_OF_PICTURE = 1,
    SKIP = 2,
};

static uint8_t *row_of(const Bmp *bmp, uint8_t *rgba, int y) {
    return rgba + (size_t)(bmp->top_down ? y : bmp->height - 1 - y) * (size_t)bmp->width * 4;
}

/* Pixel `x` of a row of indices or of 24-bit colours. */
static WeftColor read_color(const Bmp *bmp, const uint8_t *row, int x) {
    if (bmp->bits == 24) return ALPHA_BITS | weft_read_little(row + (size_t)x * 3, 3);
    const int bit = x * bmp->bits;
    return bmp->palette[row[bit / 8] >> (8 - bmp->bits - bit % 8) & ((1 << bmp->bits) - 1)];
}

/* A masked field of at most 8 bits has its bits repeated, and a wider one is rounded. */
static uint8_t read_field(uint32_t pixel, uint32_t mask) {
    const int shift = weft_lowest_bit(mask);
    const uint32_t most = mask >> shift;
    uint32_t value = pixel >> shift & most;
    if (most > 255) return (uint8_t)(((uint64_t)value * 255 + most / 2) / most);
    int bits = weft_highest_bit(most) + 1;
    for (; bits < 8; bits *= 2) value |= value << bits;
    return (uint8_t)(value >> (bits - 8));
}

static void read_masked_row(const Bmp *bmp, const uint8_t *row, uint8_t *rgba) {
    static const uint32_t bgra[4] = {0xff0000, 0xff00, 0xff, ALPHA_BITS};
    const size_t step = (size_t)bmp->bits / 8;
    if (step == 4 && memcmp(bmp->masks, bgra, sizeof bgra) == 0) {
        for (size_t i = 0; i < (size_t)bmp->width * 4; i += 4) {
            weft_write_rgba(rgba + i, weft_read_little(row + i, 4));
        }
        return;
    }
    for (int x = 0; x < bmp->width; x++, row += step) {
        const uint32_t pixel = step == 2 ? weft_read_little(row, 2) : weft_read_little(row, 4);
        for (int i = 0; i < 4; i++) {
            const uint8_t missing = i == 3 ? 255 : 0;
            *rgba++ = bmp->masks[i] ? read_field(pixel, bmp->masks[i]) : missing;
        }
    }
}

static double power(double base, int exponent) {
    double result = 1;
    for (int i = 0; i < exponent; i++) result *= base;
    return result;
}

/* Whether linear light reaches an sRGB level. The exponent 2.4 is 12/5, which needs no libm. */
static bool reaches(double linear, double level) {
    if (level <= 0.04045) return linear * 12.92 >= level;
    return power(linear, 5) >= power((level + 0.055) / 1.055, 12);
}

static uint8_t encode_srgb(int linear) {
    int code = 0;
    for (int bit = 128; bit > 0; bit /= 2) {
        if (reaches((double)linear / LINEAR_ONE, (code + bit - 0.5) / 255)) code += bit;
    }
    return (uint8_t)code;
}

static void read_linear_rows(const Bmp *bmp, const uint8_t *data, uint8_t *rgba) {
    uint8_t srgb[LINEAR_ONE + 1];
    for (int i = 0; i <= LINEAR_ONE; i++) srgb[i] = encode_srgb(i);
    for (int y = 0; y < bmp->height; y++) {
        uint8_t *row = row_of(bmp, rgba, y);
        for (int i = 0; i < bmp->width * 4; i++, data += 2) {
            const int64_t value = weft_clamp((int16_t)weft_read_little(data, 2), 0, LINEAR_ONE);
            if (i % 4 == 3) {
                row[i] = (uint8_t)((value * 255 + LINEAR_ONE / 2) / LINEAR_ONE);
            } else {
                row[i % 4 == 1 ? i : i ^ 2] = srgb[value]; /* stored blue first */
            }
        }
    }
}

static void drop_unused_alpha(WeftImage *image) {
    const size_t size = (size_t)image->width * (size_t)image->height * 4;
    for (size_t i = 3; i < size; i += 4) {
        if (image->rgba[i] != 0) return;
    }
    for (size_t i = 3; i < size; i += 4) image->rgba[i] = 255;
}

static WeftStatus decode_plain(const Bmp *bmp, const uint8_t *data, size_t size, WeftImage *image) {
    const size_t row_bytes = ((size_t)bmp->width * (size_t)bmp->bits + 7) / 8;
    const size_t pitch = (row_bytes + 3) / 4 * 4;
    /* The last row may lack its padding. */
    if (size < (uint64_t)pitch * (uint64_t)(bmp->height - 1) + row_bytes) {
        return weft_fail_truncated();
    }
    if (!weft_allocate_rgba(image, bmp->width, bmp->height)) return WEFT_ERROR_MEMORY;
    if (bmp->bits == 64) {
        read_linear_rows(bmp, data, image->rgba);
        return WEFT_OK;
    }
    for (int y = 0; y < bmp->height; y++) {
        const uint8_t *row = data + (size_t)y * pitch;
        uint8_t *rgba = row_of(bmp, image->rgba, y);
        if (bmp->bits == 16 || bmp->bits == 32) {
            read_masked_row(bmp, row, rgba);
            continue;
        }
        for (int x = 0; x < bmp->width; x++, rgba += 4) {
            weft_write_rgba(rgba, read_color(bmp, row, x));
        }
    }
    if (bmp->alpha_is_optional) drop_unused_alpha(image);
    return WEFT_OK;
}

/* A place in a run-length stream, and in the picture. */
typedef struct Runs {
    const Bmp *bmp;
    const uint8_t *next;
    size_t left;
    int x, y;
    uint8_t *rgba; /* NULL while the stream is only checked */
} Runs;

/* NULL if the stream has fewer bytes. */
static const uint8_t *take(Runs *runs, size_t count) {
    if (count > runs->left) return NULL;
    runs->left -= count;
    runs->next += count;
    return runs->next - count;
}

/* Repeats the first `period` pixels of `source`. What passes the end of the row is dropped, since
 * some programs encode the row's padding too. */
static void put_run(Runs *runs, const uint8_t *source, int count, int period) {
    const Bmp *bmp = runs->bmp;
    count = weft_min(count, bmp->width - runs->x);
    for (int i = 0; runs->rgba && i < count; i++) {
        weft_write_rgba(row_of(bmp, runs->rgba, runs->y) + (size_t)(runs->x + i) * 4,
                        read_color(bmp, source, i % period));
    }
    runs->x += count;
}

/* False if the stream ends within the step. */
static bool take_step(Runs *runs) {
    const Bmp *bmp = runs->bmp;
    const uint8_t *count = take(runs, 1);
    const uint8_t *value = count ? take(runs, *count > 0 && bmp->bits == 24 ? 3 : 1) : NULL;
    if (!value) return false;
    if (*count > 0) {
        put_run(runs, value, *count, bmp->bits == 4 ? 2 : 1);
    } else if (*value == END_OF_ROW || *value == END_OF_PICTURE) {
        runs->x = 0;
        runs->y = *value == END_OF_ROW ? runs->y + 1 : bmp->height;
    } else if (*value == SKIP) {
        const uint8_t *distance = take(runs, 2);
        if (!distance) return false;
        runs->x = weft_min(runs->x + distance[0], bmp->width);
        runs->y += distance[1];
    } else {
        const uint8_t *literal = take(runs, (size_t)(*value * bmp->bits + 15) / 16 * 2);
        if (!literal) return false;
        put_run(runs, literal, *value, *value);
    }
    return true;
}

static bool follow_runs(Runs runs) {
    const Bmp *bmp = runs.bmp;
    while (runs.y < bmp->height - (runs.x == bmp->width)) {
        if (!take_step(&runs)) return false;
    }
    return true;
}

/* Skipped pixels have the palette's first colour, as in SDL, where games make that one the key. */
static WeftStatus decode_runs(const Bmp *bmp, const uint8_t *data, size_t size, WeftImage *image) {
    Runs runs = {.bmp = bmp, .next = data, .left = size};
    if (!follow_runs(runs)) return weft_fail_truncated();
    if (!weft_allocate_rgba(image, bmp->width, bmp->height)) return WEFT_ERROR_MEMORY;
    for (size_t i = 0; i < (size_t)bmp->width * (size_t)bmp->height; i++) {
        weft_write_rgba(image->rgba + i * 4, bmp->bits == 24 ? WEFT_BLACK : bmp->palette[0]);
    }
    runs.rgba = image->rgba;
    follow_runs(runs);
    return WEFT_OK;
}

WeftStatus weft_decode_bmp(uint8_t *bytes, size_t size, WeftImage *image) {
    Bmp bmp;
    const WeftStatus status = weft_bmp_read_header(bytes, size, &bmp);
    if (status != WEFT_OK) return status;
    bytes += bmp.pixels;
    size -= bmp.pixels;
    if (bmp.coding == BMP_PLAIN) return decode_plain(&bmp, bytes, size, image);
    if (bmp.coding == BMP_RUNS) return decode_runs(&bmp, bytes, size, image);
    if (weft_is_png(bytes, size)) return weft_decode_png(bytes, size, image);
    if (weft_is_jpeg(bytes, size)) return weft_decode_jpeg(bytes, size, image);
    return weft_fail(WEFT_ERROR_DATA, "the BMP should hold a PNG or JPEG file, and does not");
}
