/* Arithmetic on floats that gives the same result on every machine, whatever flags compile it.
 *
 * The rule for geometry: multiply floats only by widening both to double. That product is exact, so
 * a fused multiply-add cannot change the sum that it goes into. Everything after that is integers.
 */
#ifndef WEFT_BASE_REAL_H
#define WEFT_BASE_REAL_H

#include "src/base/number.h"

#include <weft/geometry.h>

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
