/* Clipping to any shape, and drawing several things as one. */
#ifndef WEFT_CLIP_H
#define WEFT_CLIP_H

#include <weft/path.h>

WEFT_BEGIN_DECLARATIONS

/* The most path and sprite clips that may be in force at once, and the most groups that may be
 * open. One more fails the frame with WEFT_ERROR_LIMIT. */
#define WEFT_MAX_NESTING 32

/* Narrows the clip to what weft_fill_path would cover, until weft_restore. The edge is smooth if
 * weft_set_antialias is on. */
WEFT_API void weft_clip_path(WeftCanvas *canvas, const WeftPath *path, WeftFillRule rule);

/* Narrows the clip to the alpha of a sprite, placed and filtered as weft_draw_sprite would. */
WEFT_API void weft_clip_sprite(WeftCanvas *canvas, WeftSprite *sprite, float x, float y);

/* The draws up to weft_end_group are made on a transparent picture, which is then drawn with this
 * opacity and blend mode, at the depth and under the clip in force here. Depths inside order only
 * the group's own draws. A blur, area shader, custom draw, scroll or flush inside fails the
 * frame. */
WEFT_API void weft_begin_group(WeftCanvas *canvas, float opacity, WeftBlendMode blend);

/* Ends the innermost group, and returns to the state that it began with. */
WEFT_API void weft_end_group(WeftCanvas *canvas);

WEFT_END_DECLARATIONS

#endif
