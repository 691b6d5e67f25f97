#include "src/base/box.h"
#include "src/base/real.h"

#include <math.h>

WeftRect weft_rect_intersect(WeftRect a, WeftRect b) {
    const int x = weft_max(a.x, b.x);
    const int y = weft_max(a.y, b.y);
    const int64_t width = weft_clamp((int64_t)a.x + a.width, x, (int64_t)b.x + b.width) - x;
    const int64_t height = weft_clamp((int64_t)a.y + a.height, y, (int64_t)b.y + b.height) - y;
    return width > 0 && height > 0 ? (WeftRect){x, y, (int)width, (int)height} : (WeftRect){0};
}

bool weft_rect_contains(WeftRect rect, WeftPoint point) {
    return weft_rect_intersect(rect, (WeftRect){point.x, point.y, 1, 1}).width > 0;
}

WeftVector weft_vector_from_point(WeftPoint point) {
    return (WeftVector){(float)point.x, (float)point.y};
}

WeftArea weft_area_from_rect(WeftRect rect) {
    return (WeftArea){(float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height};
}

WeftPoint weft_point_from_vector(WeftVector vector) {
    return (WeftPoint){weft_is_finite(vector.x) ? weft_snap(vector.x) : 0,
                       weft_is_finite(vector.y) ? weft_snap(vector.y) : 0};
}

static float sum_of_products(float a, float b, float c, float d) {
    return (float)((double)a * b + (double)c * d);
}

WeftVector weft_vector_add(WeftVector a, WeftVector b) {
    return (WeftVector){a.x + b.x, a.y + b.y};
}

WeftVector weft_vector_subtract(WeftVector a, WeftVector b) {
    return (WeftVector){a.x - b.x, a.y - b.y};
}

WeftVector weft_vector_scale(WeftVector vector, float factor) {
    return (WeftVector){vector.x * factor, vector.y * factor};
}

WeftVector weft_vector_lerp(WeftVector from, WeftVector to, float amount) {
    const float rest = 1 - amount;
    return (WeftVector){sum_of_products(from.x, rest, to.x, amount),
                        sum_of_products(from.y, rest, to.y, amount)};
}

float weft_vector_dot(WeftVector a, WeftVector b) {
    return sum_of_products(a.x, b.x, a.y, b.y);
}

static double length_of(WeftVector vector) {
    return sqrt((double)vector.x * vector.x + (double)vector.y * vector.y);
}

float weft_vector_length(WeftVector vector) {
    return (float)length_of(vector);
}

WeftVector weft_vector_normalize(WeftVector vector) {
    const double length = length_of(vector);
    if (length == 0) return vector;
    return (WeftVector){(float)(vector.x / length), (float)(vector.y / length)};
}

enum {
    UNIT_BITS = 30,
    UNIT = 1 << UNIT_BITS,
    HALF_PI = 1686629713 /* in units */
};

/* 1 - square / (k (k + 1)) * (1 - ...) for k = first, first + 2, ...: the Taylor series of the
 * cosine from 1, and of the sine over its angle from 2. All in 2.30 fixed point. */
ALWAYS_INLINE int64_t series(int64_t square, int first) {
    int64_t sum = UNIT;
    for (int k = first + 8; k >= first; k -= 2) {
        sum = UNIT - ((square * (UNIT / (k * (k + 1))) >> UNIT_BITS) * sum >> UNIT_BITS);
    }
    return sum;
}

WeftVector weft_vector_from_angle(float angle) {
    if (!weft_is_finite(angle)) return (WeftVector){angle, angle};
    /* A float this large no longer tells one direction from another. */
    if (fabsf(angle) > 1e9F) return (WeftVector){1, 0};

    const int64_t quarters = (int64_t)(angle * (0.63661977236758134308 * UNIT));
    const int64_t nearest = (quarters + UNIT / 2) >> UNIT_BITS;
    int64_t rest = quarters - nearest * UNIT;
    /* Within a float's rounding of a quarter turn, a quarter turn was meant. */
    const int64_t rounding = (quarters < 0 ? -quarters : quarters) >> 23;
    if (rest >= -rounding && rest <= rounding) rest = 0;

    const int64_t radians = rest * HALF_PI >> UNIT_BITS;
    const int64_t square = radians * radians >> UNIT_BITS;
    const float cosine = (float)series(square, 1) / (float)UNIT;
    const float sine = (float)(radians * series(square, 2) >> UNIT_BITS) / (float)UNIT;
    const float turned[] = {cosine, 0 - sine, 0 - cosine, sine};
    return (WeftVector){turned[nearest & 3], turned[(nearest + 3) & 3]};
}

/* Euler's series, for a slope from 0 to 1. Each term is at most half the last. In 2.30. */
static int64_t arctangent(int64_t slope) {
    const int64_t square = slope * slope >> UNIT_BITS;
    const int64_t ratio = square * UNIT / (UNIT + square);
    int64_t sum = UNIT;
    for (int k = 2 * UNIT_BITS; k > 0; k -= 2) {
        sum = UNIT + (ratio * sum >> UNIT_BITS) * k / (k + 1);
    }
    return slope * sum / (UNIT + square);
}

float weft_vector_angle(WeftVector vector) {
    const float run = fabsf(vector.x);
    const float rise = fabsf(vector.y);
    if (!weft_is_finite(run) || !weft_is_finite(rise) || (run == 0 && rise == 0)) return 0;
    int64_t angle = rise <= run ? arctangent(weft_unit(weft_quotient(rise, run), UNIT))
                                : HALF_PI - arctangent(weft_unit(weft_quotient(run, rise), UNIT));
    if (vector.x < 0) angle = 2 * (int64_t)HALF_PI - angle;
    return (float)(vector.y < 0 ? -angle : angle) / (float)UNIT;
}

WeftTransform weft_transform_identity(void) {
    return (WeftTransform){.a = 1, .d = 1};
}

WeftTransform weft_transform_translation(float x, float y) {
    return (WeftTransform){.a = 1, .d = 1, .tx = x, .ty = y};
}

WeftTransform weft_transform_scaling(float x, float y) {
    return (WeftTransform){.a = x, .d = y};
}

WeftTransform weft_transform_rotation(float angle) {
    const WeftVector turn = weft_vector_from_angle(angle);
    return (WeftTransform){.a = turn.x, .b = turn.y, .c = -turn.y, .d = turn.x};
}

WeftTransform weft_transform_multiply(WeftTransform outer, WeftTransform inner) {
    const Position origin = weft_map_point(&outer, inner.tx, inner.ty);
    return (WeftTransform){.a = sum_of_products(outer.a, inner.a, outer.c, inner.b),
                           .b = sum_of_products(outer.b, inner.a, outer.d, inner.b),
                           .c = sum_of_products(outer.a, inner.c, outer.c, inner.d),
                           .d = sum_of_products(outer.b, inner.c, outer.d, inner.d),
                           .tx = (float)origin.x,
                           .ty = (float)origin.y};
}

WeftTransform weft_transform_about(WeftTransform transform, WeftVector pivot) {
    const Position origin = weft_map_point(&transform, -pivot.x, -pivot.y);
    transform.tx = (float)(origin.x + pivot.x);
    transform.ty = (float)(origin.y + pivot.y);
    return transform;
}

bool weft_transform_invert(WeftTransform transform, WeftTransform *inverse) {
    const WeftTransform *t = &transform;
    const double determinant = weft_determinant(t);
    if (!inverse || !weft_is_finite(determinant) || determinant == 0) return false;
    const WeftTransform result = {
        .a = (float)(t->d / determinant),
        .b = (float)(-t->b / determinant),
        .c = (float)(-t->c / determinant),
        .d = (float)(t->a / determinant),
        .tx = (float)(((double)t->c * t->ty - (double)t->d * t->tx) / determinant),
        .ty = (float)(((double)t->b * t->tx - (double)t->a * t->ty) / determinant),
    };
    if (!weft_position_is_finite(weft_map_point(&result, 1, 1))) return false;
    *inverse = result;
    return true;
}

WeftVector weft_transform_apply(WeftTransform transform, WeftVector point) {
    const Position position = weft_map_point(&transform, point.x, point.y);
    return (WeftVector){(float)position.x, (float)position.y};
}
