/* Points, rectangles and affine transforms. Y points down, a pixel's centre is at +0.5, rectangles
 * are half-open, and angles are radians, clockwise on screen. Results are the same on every
 * machine: nothing here depends on libm's sine or on fused multiply-add. */
#ifndef WEFT_GEOMETRY_H
#define WEFT_GEOMETRY_H

#include <weft/base.h>

WEFT_BEGIN_DECLARATIONS

/* Half a turn, in radians. */
#define WEFT_PI 3.14159265358979323846f

/* A position in whole pixels. */
typedef struct WeftPoint {
    int x, y;
} WeftPoint;

/* A rectangle of whole pixels. It is empty unless both sides are positive. */
typedef struct WeftRect {
    int x, y, width, height;
} WeftRect;

/* A position or a direction. */
typedef struct WeftVector {
    float x, y;
} WeftVector;

/* A rectangle in the coordinates that a transform acts on. */
typedef struct WeftArea {
    float x, y, width, height;
} WeftArea;

/* Takes (x, y) to (a x + c y + tx, b x + d y + ty). */
typedef struct WeftTransform {
    float a, b, c, d, tx, ty;
} WeftTransform;

/* Mirrorings, to be combined with |. The diagonal one swaps x and y, and acts first. */
typedef unsigned WeftFlip;
enum {
    WEFT_FLIP_NONE = 0,
    WEFT_FLIP_HORIZONTAL = 1,
    WEFT_FLIP_VERTICAL = 2,
    WEFT_FLIP_DIAGONAL = 4,
};

/* The pixels in both rectangles; all zero if there are none. */
WEFT_API WeftRect weft_rect_intersect(WeftRect a, WeftRect b);

/* Whether the rectangle has that pixel. */
WEFT_API bool weft_rect_contains(WeftRect rect, WeftPoint point);

/* The same position and the same rectangle, in floats. */
WEFT_API WeftVector weft_vector_from_point(WeftPoint point);
WEFT_API WeftArea weft_area_from_rect(WeftRect rect);

/* Where a sprite drawn at that position lands: each coordinate snapped by ceil(x - 0.5), within
 * 2^29 of zero. One that is not finite gives 0. */
WEFT_API WeftPoint weft_point_from_vector(WeftVector vector);

/* a + b, a - b, and a vector times a number. */
WEFT_API WeftVector weft_vector_add(WeftVector a, WeftVector b);
WEFT_API WeftVector weft_vector_subtract(WeftVector a, WeftVector b);
WEFT_API WeftVector weft_vector_scale(WeftVector vector, float factor);

/* `from` at 0, `to` at 1. */
WEFT_API WeftVector weft_vector_lerp(WeftVector from, WeftVector to, float amount);

/* The dot product, and the length. */
WEFT_API float weft_vector_dot(WeftVector a, WeftVector b);
WEFT_API float weft_vector_length(WeftVector vector);

/* The same direction with length 1; zero stays zero. */
WEFT_API WeftVector weft_vector_normalize(WeftVector vector);

/* (cos, sin) of the angle. Multiples of WEFT_PI / 2 give exactly 0 and 1. */
WEFT_API WeftVector weft_vector_from_angle(float angle);

/* The angle of a direction, from -WEFT_PI to WEFT_PI; 0 for one that is zero or not finite. */
WEFT_API float weft_vector_angle(WeftVector vector);

/* The transforms that do one thing, about the origin. */
WEFT_API WeftTransform weft_transform_identity(void);
WEFT_API WeftTransform weft_transform_translation(float x, float y);
WEFT_API WeftTransform weft_transform_scaling(float x, float y);
WEFT_API WeftTransform weft_transform_rotation(float angle);

/* The transform that applies `inner`, then `outer`. */
WEFT_API WeftTransform weft_transform_multiply(WeftTransform outer, WeftTransform inner);

/* The same transform, acting about `pivot` instead of the origin. */
WEFT_API WeftTransform weft_transform_about(WeftTransform transform, WeftVector pivot);

/* Finds the inverse; false if the transform is singular or not finite. */
WEFT_API bool weft_transform_invert(WeftTransform transform, WeftTransform *inverse);

/* Where the transform takes a point. */
WEFT_API WeftVector weft_transform_apply(WeftTransform transform, WeftVector point);

WEFT_END_DECLARATIONS

#endif
