/* Finding what an op covers, as lists of spans: to paint them, or to make a clip mask of them. */
#ifndef WEFT_BLITTERS_COVERAGE_H
#define WEFT_BLITTERS_COVERAGE_H

#include "blitters/op.h"

/* Is given each list in turn, and may overwrite its pixels. */
typedef void TakeSpans(void *context, SpanList *list);

typedef struct SpanSink SpanSink;

/* Lists the pixels of `box` that a fill or shape covers, or the alpha of what any other op draws
 * there. Each is listed at most once. Only the kernels and scratch of `target` are used. */
void weft_op_cover(const Target *target, const Op *op, Box box, TakeSpans *take, void *context);

/* As weft_filler_spans, weft_filler_sweep and weft_filler_mask. */
void weft_sink_spans(SpanSink *sink, Box box, const Span *rows);
void weft_sink_sweep(SpanSink *sink, const Windings *windings);
void weft_sink_mask(SpanSink *sink, Box box, const uint8_t *coverage, size_t pitch);

/* Scans a part of a shape that is at most SCAN_ROWS high into a sink. */
void weft_sink_shape(SpanSink *sink, const Shape *shape, Box box, void *scratch);

#endif
