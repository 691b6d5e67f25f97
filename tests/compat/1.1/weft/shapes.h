/* Lines and shapes on a canvas. weft_fill_* paints the inside, and weft_draw_* a line or an outline
 * as wide as weft_set_line_width says. Edges are crisp unless weft_set_antialias is on. One call
 * paints each pixel once. A coordinate that is not finite, or a size that is not positive, draws
 * nothing. */
#ifndef WEFT_SHAPES_H
#define WEFT_SHAPES_H

#include <weft/canvas.h>

WEFT_BEGIN_DECLARATIONS

/* What is inside a polygon that crosses itself. */
typedef enum WeftFillRule {
    WEFT_FILL_NON_ZERO, /* all that it winds around */
    WEFT_FILL_EVEN_ODD, /* what it winds around an odd number of times */
} WeftFillRule;

/* How a line or a dash ends. */
typedef enum WeftLineCap {
    WEFT_CAP_BUTT,   /* flat, at its point */
    WEFT_CAP_ROUND,  /* with a half circle */
    WEFT_CAP_SQUARE, /* flat, half a width past its point */
} WeftLineCap;

/* How a line turns a corner. */
typedef enum WeftLineJoin {
    WEFT_JOIN_MITRE, /* with a point, or a bevel if that would pass the mitre limit */
    WEFT_JOIN_ROUND,
    WEFT_JOIN_BEVEL,
} WeftLineJoin;

/* The most lengths in a dash pattern, and the most dashes in one draw. */
#define WEFT_MAX_DASH_LENGTHS 64
#define WEFT_MAX_DASHES 1000000

/* These are state, which weft_save keeps. At first caps are butt, and joins are mitred. */
WEFT_API void weft_set_line_cap(WeftCanvas *canvas, WeftLineCap cap);
WEFT_API void weft_set_line_join(WeftCanvas *canvas, WeftLineJoin join);

/* The longest mitre, in line widths: at least 1, and kept to 1000. 4 at first. */
WEFT_API void weft_set_mitre_limit(WeftCanvas *canvas, float limit);

/* Copies the lengths of dashes and of the gaps after them, in turn and in draw coordinates. An odd
 * number of lengths is used twice over, and a count of 0 gives solid lines, as at first. Each
 * contour starts `offset` into the pattern. A negative length, or a sum of 0, fails the frame. */
WEFT_API void weft_set_dashes(WeftCanvas *canvas, const float *lengths, size_t count, float offset);

/* A square as wide as a line, centred on the point. */
WEFT_API void weft_draw_point(WeftCanvas *canvas, WeftVector point, WeftColor color);

/* Lines are centred on their points. A crisp one that is thinner than 1.5 pixels runs from the
 * pixel that holds one point to the pixel that holds the next, both included. */
WEFT_API void weft_draw_line(WeftCanvas *canvas, WeftVector from, WeftVector to, WeftColor color);
WEFT_API void weft_draw_polyline(WeftCanvas *canvas, const WeftVector *points, size_t count,
                                 WeftColor color);

/* The last point joins the first. The outline is a closed polyline, centred on the edges. */
WEFT_API void weft_fill_polygon(WeftCanvas *canvas, const WeftVector *points, size_t count,
                                WeftFillRule rule, WeftColor color);
WEFT_API void weft_draw_polygon(WeftCanvas *canvas, const WeftVector *points, size_t count,
                                WeftColor color);

/* The polygon of three points. */
WEFT_API void weft_fill_triangle(WeftCanvas *canvas, WeftVector a, WeftVector b, WeftVector c,
                                 WeftColor color);
WEFT_API void weft_draw_triangle(WeftCanvas *canvas, WeftVector a, WeftVector b, WeftVector c,
                                 WeftColor color);

/* The border of what weft_fill_rect fills. Like the outlines below, it lies inside the shape. */
WEFT_API void weft_draw_rect(WeftCanvas *canvas, WeftArea area, WeftColor color);

/* The corners' radius is kept from 0 to half the shorter side. */
WEFT_API void weft_fill_rounded_rect(WeftCanvas *canvas, WeftArea area, float radius,
                                     WeftColor color);
WEFT_API void weft_draw_rounded_rect(WeftCanvas *canvas, WeftArea area, float radius,
                                     WeftColor color);

/* A crisp circle is a whole number of pixels across, and looks the same wherever it lies. */
WEFT_API void weft_fill_circle(WeftCanvas *canvas, WeftVector center, float radius,
                               WeftColor color);
WEFT_API void weft_draw_circle(WeftCanvas *canvas, WeftVector center, float radius,
                               WeftColor color);

/* The outline's hole is the ellipse whose radii are smaller by the line width. */
WEFT_API void weft_fill_ellipse(WeftCanvas *canvas, WeftVector center, WeftVector radii,
                                WeftColor color);
WEFT_API void weft_draw_ellipse(WeftCanvas *canvas, WeftVector center, WeftVector radii,
                                WeftColor color);

WEFT_END_DECLARATIONS

#endif
