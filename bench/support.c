#define _POSIX_C_SOURCE 200809L

#include "bench/support.h"

#include <SDL_stdinc.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    CACHE_LINE = 64
};

void *bench_allocate(int count, size_t size) {
    const size_t bytes = ((size_t)count * size / CACHE_LINE + 1) * CACHE_LINE;
    void *block = aligned_alloc(CACHE_LINE, bytes);
    if (!block) {
        (void)fprintf(stderr, "weft: no memory for %zu bytes\n", bytes);
        exit(EXIT_FAILURE);
    }
    return memset(block, 0, bytes);
}

void *bench_grow(void *array, int count, size_t size) {
    /* The capacity is the next power of two. */
    if (array && (count & (count - 1)) != 0) return array;
    void *larger = bench_allocate(count > 0 ? 2 * count : 1, size);
    if (array) memcpy(larger, array, (size_t)count * size);
    free(array);
    return larger;
}

char *bench_copy_text(const char *text, size_t length) {
    char *copy = memcpy(bench_allocate(1, length + 1), text, length);
    char *valid = SDL_iconv_string("UTF-8", "UTF-8", copy, length + 1);
    (void)snprintf(copy, length + 1, "%s", valid ? valid : "");
    SDL_free(valid);
    for (char *at = copy; *at; at++) {
        if (iscntrl((unsigned char)*at)) *at = '?';
    }
    return copy;
}

double bench_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

int bench_roll(Dice *dice, int low, int high) {
    dice->state += 0x9e3779b9U;
    return low + (int)(bench_hash(dice->state) % (uint32_t)(high - low + 1));
}

float bench_roll_float(Dice *dice, float low, float high) {
    return low + (high - low) * (float)bench_roll(dice, 0, 65535) / 65535;
}

WeftColor bench_roll_color(Dice *dice) {
    const float hue = bench_roll_float(dice, 0, 2 * WEFT_PI);
    return weft_color_hsv(hue, bench_roll_float(dice, 0.4F, 0.8F), 0.95F);
}
