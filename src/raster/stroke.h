/* Widens a polyline into a figure, to be filled by the non-zero rule. */
#ifndef WEFT_RASTER_STROKE_H
#define WEFT_RASTER_STROKE_H

#include "src/raster/figure.h"

typedef enum StrokeJoin {
    STROKE_MITRE, /* bevelled where the mitre would be more than four widths long */
    STROKE_ROUND,
} StrokeJoin;

typedef struct Stroke {
    WeftTransform transform;
    float radius; /* half the width, before the transform */
    StrokeJoin join;
    double nudge; /* moves it right and down, in pixels */
} Stroke;

/* The ends are flat. */
void weft_figure_stroke(Figure *figure, const Stroke *stroke, Polyline line);

#endif
