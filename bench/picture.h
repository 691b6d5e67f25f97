/* Targets, and how far one picture is from another. */
#ifndef WEFT_BENCH_PICTURE_H
#define WEFT_BENCH_PICTURE_H

#include "bench/support.h"

/* In levels out of 255, over the red, green and blue of every pixel. */
typedef struct Difference {
    int worst;
    double mean;
} Difference;

/* XRGB8888 pixels with rows aligned to cache lines. Their data is for free(). */
WeftPixels bench_picture_create(int width, int height);

/* Covers the picture with a chequered pattern, in which any pixel that is left undrawn shows. */
void bench_picture_reset(const WeftPixels *picture);

/* The pictures have one size. */
Difference bench_picture_compare(const WeftPixels *a, const WeftPixels *b);

static inline uint32_t *bench_picture_row(const WeftPixels *picture, int y) {
    return (uint32_t *)picture->data + (ptrdiff_t)y * picture->pitch / 4;
}

static inline bool bench_is_within(Difference difference, Difference tolerance) {
    return difference.worst <= tolerance.worst && difference.mean <= tolerance.mean;
}

#endif
