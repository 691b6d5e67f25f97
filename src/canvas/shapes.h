/* What the draw calls of lines and of round shapes share. */
#ifndef WEFT_CANVAS_SHAPES_H
#define WEFT_CANVAS_SHAPES_H

#include "src/canvas/record.h"
#include "src/raster/figure.h"

#include <weft/shapes.h>

/* As weft_record_start, and NULL too under a transform that draws nothing. */
const Geometry *weft_shape_start(WeftCanvas *canvas, const char *call);

/* Whether lines are crisp and so narrow that they are drawn one pixel wide. */
bool weft_lines_are_thin(const Geometry *geometry);

/* A figure whose memory is the frame's. */
void weft_start_figure(WeftCanvas *canvas, Figure *figure, FigureStyle style);

/* The same for a stroke of that geometry. */
Stroke weft_start_stroke(WeftCanvas *canvas, Figure *figure, const Geometry *geometry);

/* The figure's shape, or NULL if it misses the clip or has failed, which is reported as `call`. */
const Shape *weft_finish_figure(WeftCanvas *canvas, const char *call, const Figure *figure,
                                WeftFillRule rule);

/* Finishes a figure, and records its shape. */
void weft_record_figure(WeftCanvas *canvas, const char *call, const Figure *figure,
                        WeftFillRule rule, WeftColor color);

/* False, with the failure stuck to the canvas, if there is no such rule. */
bool weft_check_fill_rule(WeftCanvas *canvas, const char *call, WeftFillRule rule);

static inline FigureStyle weft_fill_style(const Geometry *geometry) {
    return geometry->antialias ? FIGURE_SMOOTH : FIGURE_CRISP;
}

#endif
