/* Keeping the sprite that a camera follows still. */
#ifndef WEFT_CANVAS_CAMERA_H
#define WEFT_CANVAS_CAMERA_H

#include "blitters/warp_setup.h"

#include <weft/canvas.h>

/* A snapping camera moves the world by whole pixels, so the point that it looks at lands up to half
 * a pixel from the focus, by an amount that changes as it moves. Zero is no such camera. */
typedef struct Followed {
    bool is_set;
    bool whole_zoom;
    Position focus;    /* in the viewport's pixels */
    Position residual; /* from there to where the point lands */
} Followed;

/* If a sprite is drawn at the followed point or has its middle there, takes the residual out of its
 * quad. `position` is where it is drawn, on the target. */
void weft_camera_steady(const WeftCanvas *canvas, Position position, Quad *quad);

#endif
