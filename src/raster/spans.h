/* Fills crisp shapes that have one span in each row, whole or as rings. */
#ifndef WEFT_RASTER_SPANS_H
#define WEFT_RASTER_SPANS_H

#include "blitters/shape.h"

/* In all of these spans[0] is of the clip's top row, and there is one for each of its rows. */
void weft_spans_fill(const Filler *filler, Box clip, const Span *spans);

/* Fills what is in `outer` and not in `inner`. */
void weft_spans_fill_ring(const Filler *filler, Box clip, const Span *outer, const Span *inner);

/* Fills the pixels that have a side on one outside the spans: a clean line, one pixel wide. It
 * reads one more span before the first and after the last. */
void weft_spans_fill_rim(const Filler *filler, Box clip, const Span *spans);

#endif
