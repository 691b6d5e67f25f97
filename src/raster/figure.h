/* A figure is what lines and arcs become before they are scanned: segments in fixed point, in any
 * order, that together close. */
#ifndef WEFT_RASTER_FIGURE_H
#define WEFT_RASTER_FIGURE_H

#include "src/base/box.h"
#include "src/base/edge.h"
#include "src/raster/contours.h"

enum {
    FINE_BITS = 14,
    FINE_ONE = 1 << FINE_BITS,
    FINE_REACH = 1 << 15, /* in pixels, as FIXED_REACH */
};

typedef enum FigureStyle {
    FIGURE_CRISP,  /* the pixels whose centres are inside; points have FIXED_BITS */
    FIGURE_RIM,    /* of those, the ones beside a pixel that is not; for convex figures */
    FIGURE_SMOOTH, /* by area; points have FINE_BITS */
    FIGURE_THIN,   /* each segment is a one-pixel line, and need not close; points are pixels */
} FigureStyle;

typedef struct Segment {
    FixedPoint from, to;
} Segment;

/* Gives bytes that are never freed singly, or NULL with the failure reported. */
typedef struct Supply {
    void *(*take)(void *user, size_t size);
    void *user;
} Supply;

enum {
    FIGURE_OWN_SEGMENTS = 256,
    FIGURE_MAX_SEGMENTS = 1 << 25,
};

typedef struct Figure {
    FigureStyle style;
    Supply supply;
    double arc_tolerance; /* how far an arc may lie from its chords, in pixels */
    bool failed;          /* there is nothing to draw: a point was not finite, or memory ran out */
    const char *excess;   /* or, if not NULL, it has this, which is past a limit */
    bool in_pieces;       /* rows between its top and bottom may be empty */
    Segment *segments;
    size_t count, capacity;
    Segment own[FIGURE_OWN_SEGMENTS]; /* where `segments` points until it needs more */
} Figure;

/* The image of the unit circle: `axes` stretches it, and `center` places it. */
typedef struct Oval {
    Position center;
    WeftTransform axes; /* with no translation */
} Oval;

static inline Position weft_oval_point(const Oval *oval, WeftVector unit) {
    const Position offset = weft_map_point(&oval->axes, unit.x, unit.y);
    return (Position){oval->center.x + offset.x, oval->center.y + offset.y};
}

/* The axes of an upright ellipse under a transform. */
static inline WeftTransform weft_oval_axes(const WeftTransform *transform, WeftVector radii) {
    return (WeftTransform){.a = transform->a * radii.x,
                           .b = transform->b * radii.x,
                           .c = transform->c * radii.y,
                           .d = transform->d * radii.y};
}

/* The most that a transform lengthens anything; a little more than that if it shears. */
double weft_stretch(const WeftTransform *transform);

/* Rounds to the nearest a coordinate within FINE_REACH. */
static inline int32_t weft_to_fine(double coordinate) {
    return (int32_t)weft_floor(coordinate * FINE_ONE + 0.5);
}

void weft_figure_start(Figure *figure, FigureStyle style, Supply supply);

/* Positions are in the target's pixels, at any distance: what lies far outside the largest target
 * is flattened against a fixed box. */
void weft_figure_line(Figure *figure, Position from, Position to);

/* The shorter arc between two unit vectors that are at most a quarter turn apart. */
void weft_figure_arc(Figure *figure, const Oval *oval, WeftVector from, WeftVector to);

/* Each segment of a contour that has no curves, as it is. */
void weft_figure_polyline(Figure *figure, const WeftTransform *transform, Contour line);

/* The edges of a fill: every contour is closed. Curves are kept within 1/8 pixel. */
void weft_figure_fill(Figure *figure, const WeftTransform *transform, Contours contours);

/* Moves a figure by whole pixels. It is within reach before and after. */
void weft_figure_move(Figure *figure, WeftPoint by);

/* Whether all that is within `margin` of an extent lies beyond one side of the largest target. */
bool weft_is_unseen(Extent extent, double margin);

/* The bits below the pixel in a figure's points. */
static inline int weft_figure_bits(FigureStyle style) {
    if (style == FIGURE_THIN) return 0;
    return style == FIGURE_SMOOTH ? FINE_BITS : FIXED_BITS;
}

#endif
