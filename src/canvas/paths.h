/* Paths as shapes, for what needs their coverage without drawing it. */
#ifndef WEFT_CANVAS_PATHS_H
#define WEFT_CANVAS_PATHS_H

#include "blitters/shape.h"

#include <weft/path.h>

/* What weft_fill_path would cover, in weft_record_bytes; it may be scanned only within the clip in
 * force. NULL if that is nothing, or on a failure, which names `call` and sticks to the canvas. */
const Shape *weft_path_shape(WeftCanvas *canvas, const char *call, const WeftPath *path,
                             WeftFillRule rule);

#endif
