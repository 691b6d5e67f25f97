/* Arithmetic on integers. */
#ifndef WEFT_BASE_NUMBER_H
#define WEFT_BASE_NUMBER_H

#include "src/base/compiler.h"

#include <weft/base.h>

#include <string.h>

static inline int weft_min(int a, int b) {
    return a < b ? a : b;
}

static inline int weft_max(int a, int b) {
    return a > b ? a : b;
}

static inline int64_t weft_clamp(int64_t value, int64_t low, int64_t high) {
    const int64_t raised = value < low ? low : value;
    return raised > high ? high : raised;
}

/* The number of the highest and of the lowest bit that is set; one must be. */
static inline int weft_highest_bit(uint32_t bits) {
#ifdef __GNUC__
    return 31 - __builtin_clz(bits);
#else
    int number = 0;
    while (bits >>= 1) number++;
    return number;
#endif
}

static inline int weft_lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return __builtin_ctzll(bits);
#else
    int number = 0;
    while (!(bits >> number & 1)) number++;
    return number;
#endif
}

/* Rounds toward minus infinity; the divisor is positive. */
static inline int64_t weft_floor_divide(int64_t dividend, int64_t divisor) {
    return dividend / divisor - (dividend % divisor < 0);
}

/* Far beyond any target, yet safe to add to and subtract from. */
enum {
    FAR_AWAY = 1 << 29
};

#endif
