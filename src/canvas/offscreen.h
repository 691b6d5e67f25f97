/* What is particular to a canvas that draws on a sprite. */
#ifndef WEFT_CANVAS_OFFSCREEN_H
#define WEFT_CANVAS_OFFSCREEN_H

#include "src/canvas/canvas.h"

/* Checks that a canvas may draw on the sprite, and holds it for one. Errors name `call`. */
WeftStatus weft_offscreen_adopt(WeftSprite *sprite, const char *call);

/* The sprite's pixels as they are now. */
WeftPixels weft_offscreen_pixels(const WeftSprite *sprite);

/* Before and after an offscreen canvas draws: gets pixels that no recorded draw shows, and tells
 * the sprite what changed. The frame has `ended`, or was flushed. */
WeftStatus weft_offscreen_open(WeftCanvas *canvas);
void weft_offscreen_close(WeftCanvas *canvas, bool ended);

#endif
