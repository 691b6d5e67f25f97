/* Drawing only what changed. With `track_damage` in its options, a canvas compares each frame's
 * commands with the last frame's, in squares of 32 pixels, and draws only those that differ. Draw
 * the whole frame as usual: it must paint every pixel, as one that starts with a clear does. */
#ifndef WEFT_DAMAGE_H
#define WEFT_DAMAGE_H

#include <weft/canvas.h>

WEFT_BEGIN_DECLARATIONS

/* The parts of a target that a frame changed. */
typedef struct WeftDamage {
    const WeftRect *rects; /* in the target's pixels; they do not overlap */
    int count;
} WeftDamage;

/* What the last frame changed, valid until the next weft_begin. Without tracking, everything. */
WEFT_API WeftDamage weft_canvas_damage(const WeftCanvas *canvas);

/* Between frames, lets a tracked frame leave pixels unpainted, or blend over the last frame. It
 * then gives the same pixels as without tracking, and skips only squares that one draw overwrites.
 */
WEFT_API WeftStatus weft_canvas_set_partial_frames(WeftCanvas *canvas, bool partial);

/* Has a rectangle of the target drawn again by the next weft_end, as when you wrote to it. */
WEFT_API void weft_canvas_invalidate(WeftCanvas *canvas, WeftRect rect);

/* Moves the pixels within a rectangle of the target by (x, y); what is exposed keeps its old ones.
 * With tracking, call it first in the frame and draw everything in its new place: only the exposed
 * strips, and what did not move along, are drawn again. */
WEFT_API void weft_scroll(WeftCanvas *canvas, WeftRect rect, int x, int y);

WEFT_END_DECLARATIONS

#endif
