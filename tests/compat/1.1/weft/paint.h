/* Gradients and patterns. A paint is canvas state: weft_save keeps it, and weft_begin clears it.
 *
 * It colours shapes, strokes, paths, rectangles, labels and the letters of text. The colour given
 * to such a draw multiplies the paint, so WEFT_WHITE shows it as it is. A paint is placed by the
 * transform in force when it is set, and stays there when the transform changes. */
#ifndef WEFT_PAINT_H
#define WEFT_PAINT_H

#include <weft/canvas.h>

WEFT_BEGIN_DECLARATIONS

/* The most stops in a gradient. */
#define WEFT_MAX_STOPS 4096

/* What lies past the ends of a gradient, or the edges of a pattern. */
typedef enum WeftExtend {
    WEFT_EXTEND_PAD, /* the nearest colour */
    WEFT_EXTEND_REPEAT,
    WEFT_EXTEND_MIRROR,
} WeftExtend;

/* A colour at a place from 0 to 1 along a gradient. */
typedef struct WeftStop {
    float offset;
    WeftColor color;
} WeftStop;

/* The colours of a gradient, which mix premultiplied. Calls copy it and its stops. */
typedef struct WeftGradient {
    const WeftStop *stops; /* in order; two at one offset make a sharp change */
    size_t count;          /* from 1 to WEFT_MAX_STOPS */
    WeftExtend extend;
    bool dither;          /* hides the bands of a slow gradient */
    uint32_t reserved[4]; /* zeros */
} WeftGradient;

/* Offset 0 lies at `from`, and 1 at `to`. A gradient with no length has its last colour. */
WEFT_API void weft_set_linear_gradient(WeftCanvas *canvas, const WeftGradient *gradient,
                                       WeftVector from, WeftVector to);

/* Offset 0 lies at the centre, and 1 on the circle. */
WEFT_API void weft_set_radial_gradient(WeftCanvas *canvas, const WeftGradient *gradient,
                                       WeftVector center, float radius);

/* The offsets make one clockwise turn around the centre, starting at `angle`. */
WEFT_API void weft_set_conic_gradient(WeftCanvas *canvas, const WeftGradient *gradient,
                                      WeftVector center, float angle);

/* A sprite as it is at this call, sampled with the filter in force. `transform` takes its pixels,
 * from their top-left corner, to draw coordinates. */
WEFT_API void weft_set_pattern(WeftCanvas *canvas, WeftSprite *sprite, WeftTransform transform,
                               WeftExtend extend);

/* Goes back to plain colours. */
WEFT_API void weft_reset_paint(WeftCanvas *canvas);

WEFT_END_DECLARATIONS

#endif
