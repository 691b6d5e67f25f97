/* Makes a finished figure into a shape that bands can scan. */
#ifndef WEFT_RASTER_FIGURE_SHAPE_H
#define WEFT_RASTER_FIGURE_SHAPE_H

#include "blitters/shape.h"
#include "src/raster/figure.h"

/* A box that holds every pixel that the figure covers. */
Box weft_figure_bounds(const Figure *figure);

/* The shape, in bytes from the figure's supply, or NULL if that failed. `bounds` are the figure's
 * own, and it will be scanned only within `clip`, which meets them. */
const Shape *weft_figure_shape(const Figure *figure, Box bounds, Box clip, bool even_odd);

#endif
