/* Upright boxes with elliptical corners, filled or hollow: rectangles, circles and all between.
 * They are scanned from their equations, with no segments. */
#ifndef WEFT_RASTER_ROUND_BOX_H
#define WEFT_RASTER_ROUND_BOX_H

#include "blitters/shape.h"
#include "src/base/edge.h"

/* A smooth one has FINE_BITS and lies within FINE_REACH. A crisp one is in half pixels, has its
 * edges on whole ones, and lies within FIXED_REACH. */
typedef struct RoundBox {
    Box edges;
    FixedPoint radii; /* at most half the box's sides */
} RoundBox;

typedef struct RoundBoxShape {
    Shape shape;
    RoundBox outer;
    FixedPoint border; /* in the same units; 0 fills it */
    bool smooth;
} RoundBoxShape;

/* Sets `shape` from the other members. */
void weft_round_box_finish(RoundBoxShape *box);

#endif
