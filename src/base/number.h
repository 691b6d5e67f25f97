/* Arithmetic that gives the same result on every machine, whatever flags compile it.
 *
 * The rule for geometry: multiply floats only by widening both to double. That product is exact, so
 * a fused multiply-add cannot change the sum that it goes into. Everything after that is integers.
 */
#ifndef WEFT_BASE_NUMBER_H
#define WEFT_BASE_NUMBER_H

#include <weft/geometry.h>

#include <string.h>

#ifdef __GNUC__
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE static __attribute__((noinline))
#else
#define ALWAYS_INLINE static inline
#define NEVER_INLINE static
#endif

/* Prefetches from an address that may lie outside the object that `base` points into. */
ALWAYS_INLINE void weft_prefetch(const void *base, size_t offset) {
#ifdef __GNUC__
    __builtin_prefetch(
        (const void *)((uintptr_t)base + offset)); // NOLINT(performance-no-int-to-ptr)
#else
    (void)base;
    (void)offset;
#endif
}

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

/* By its bits, since -ffast-math deletes isfinite. */
static inline bool weft_is_finite(double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return (bits >> 52 & 0x7ff) != 0x7ff;
}

/* Rounds down a value that fits. Unlike floor(), it is never a call. */
static inline int64_t weft_floor(double value) {
    const int64_t truncated = (int64_t)value;
    return truncated - (value < (double)truncated);
}

/* A quotient of floats, rounded once. The volatile keeps -ffast-math from using a reciprocal. */
static inline float weft_quotient(float dividend, float divisor) {
    const volatile double wide = divisor;
    return (float)(dividend / wide);
}

/* Far beyond any target, yet safe to add to and subtract from. */
enum {
    FAR_AWAY = 1 << 29
};

/* The first pixel whose centre is at or past a finite edge, ceil(edge - 0.5), within FAR_AWAY. */
static inline int weft_snap(double edge) {
    if (edge <= -FAR_AWAY) return -FAR_AWAY;
    if (edge >= FAR_AWAY) return FAR_AWAY;
    return (int)-weft_floor(0.5 - edge);
}

/* 0 to 1 as 0 to `scale`, clamped; NaN is 0. */
static inline uint32_t weft_unit(float amount, uint32_t scale) {
    if (!weft_is_finite(amount)) return amount > 1 ? scale : 0;
    if (amount <= 0) return 0;
    return amount >= 1 ? scale : (uint32_t)((double)amount * scale + 0.5);
}

/* A transformed point, before it is rounded. */
typedef struct Position {
    double x, y;
} Position;

static inline Position weft_map_point(const WeftTransform *transform, float x, float y) {
    return (Position){(double)transform->a * x + (double)transform->c * y + transform->tx,
                      (double)transform->b * x + (double)transform->d * y + transform->ty};
}

static inline bool weft_position_is_finite(Position position) {
    return weft_is_finite(position.x) && weft_is_finite(position.y);
}

static inline double weft_determinant(const WeftTransform *transform) {
    return (double)transform->a * transform->d - (double)transform->b * transform->c;
}

#endif
