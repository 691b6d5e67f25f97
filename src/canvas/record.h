/* How draw calls put their work into a canvas's frame. */
#ifndef WEFT_CANVAS_RECORD_H
#define WEFT_CANVAS_RECORD_H

#include "blitters/shape.h"
#include "src/raster/stroke.h"

#include <weft/canvas.h>

/* The state that decides where a draw lands. */
typedef struct Geometry {
    WeftTransform transform; /* from draw coordinates to the target's pixels; may be singular */
    Box clip;                /* within the target; may be empty */
    float line_width;        /* finite, and not negative */
    bool antialias;
    LineStyle line_style;
} Geometry;

/* Starts the draw call named `call`. NULL means that there is no canvas or no frame, which has been
 * reported: the call just returns. */
const Geometry *weft_record_start(WeftCanvas *canvas, const char *call);

/* Bytes that last until the frame is drawn, or NULL with the failure stuck to the canvas. */
void *weft_record_bytes(WeftCanvas *canvas, size_t size);

/* Counts a draw that was dropped because it lies outside the clip. */
void weft_record_culled(WeftCanvas *canvas);

/* Records the fill of a box of the target, under the clip, depth and effects in force. */
void weft_record_fill(WeftCanvas *canvas, Box box, WeftColor color);

/* The same for a shape, which lives in weft_record_bytes. */
void weft_record_shape(WeftCanvas *canvas, const Shape *shape, WeftColor color);

#endif
