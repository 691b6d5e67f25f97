/* Makes a finished figure into a shape that bands can scan. */
#ifndef WEFT_RASTER_FIGURE_SHAPE_H
#define WEFT_RASTER_FIGURE_SHAPE_H

#include "blitters/shape.h"
#include "src/raster/figure.h"

/* The shape of a figure that has segments, in bytes from its supply, or NULL if that failed. */
const Shape *weft_figure_shape(const Figure *figure, bool even_odd);

#endif
