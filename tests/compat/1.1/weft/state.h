/* The state that a canvas's draws obey. weft_begin resets it. */
#ifndef WEFT_STATE_H
#define WEFT_STATE_H

#include <weft/canvas.h>

WEFT_BEGIN_DECLARATIONS

/* Saves all the state, to any nesting, and returns to what was saved last. */
WEFT_API void weft_save(WeftCanvas *canvas);
WEFT_API void weft_restore(WeftCanvas *canvas);

/* These add to the transform; the one added last acts on a draw first. Under a transform that is
 * singular or not finite, nothing is drawn. */
WEFT_API void weft_translate(WeftCanvas *canvas, float x, float y);
WEFT_API void weft_scale(WeftCanvas *canvas, float x, float y);
WEFT_API void weft_rotate(WeftCanvas *canvas, float angle);
WEFT_API void weft_concatenate(WeftCanvas *canvas, WeftTransform transform);

/* The whole transform, from draw coordinates to the viewport's pixels. */
WEFT_API void weft_set_transform(WeftCanvas *canvas, WeftTransform transform);
WEFT_API WeftTransform weft_get_transform(const WeftCanvas *canvas);

/* Narrows the clip to an area, or to its bounding box if the transform turns it. */
WEFT_API void weft_clip(WeftCanvas *canvas, WeftArea area);

/* Narrows the clip to a rectangle of the target's pixels, puts the origin at its corner, and resets
 * the transform: for split screens and minimaps. */
WEFT_API void weft_set_viewport(WeftCanvas *canvas, WeftRect viewport);
WEFT_API WeftRect weft_get_viewport(const WeftCanvas *canvas);

/* The bounding box of the clip in draw coordinates: what lies outside it need not be drawn. */
WEFT_API WeftArea weft_visible_area(const WeftCanvas *canvas);

/* Larger is in front, and equal depths draw in call order. 0 at first. Depth never crosses a clear,
 * flush or scroll. */
WEFT_API void weft_set_depth(WeftCanvas *canvas, int32_t depth);
WEFT_API int32_t weft_get_depth(const WeftCanvas *canvas);

/* Multiplies each channel of what is drawn; its alpha is the opacity. White at first. */
WEFT_API void weft_set_tint(WeftCanvas *canvas, WeftColor tint);
WEFT_API WeftColor weft_get_tint(const WeftCanvas *canvas);

/* Multiplies the tint by another. */
WEFT_API void weft_multiply_tint(WeftCanvas *canvas, WeftColor tint);

/* Sets the tint's alpha alone, from 0 to 1. */
WEFT_API void weft_set_opacity(WeftCanvas *canvas, float opacity);

/* Moves colours toward `flash`, as far as its alpha says: white for a hit, black for a silhouette.
 */
WEFT_API void weft_set_flash(WeftCanvas *canvas, WeftColor flash);

/* Moves colours toward their grey, from 0 to 1. */
WEFT_API void weft_set_greyscale(WeftCanvas *canvas, float amount);

/* How draws combine with the target. WEFT_BLEND_ALPHA at first. */
WEFT_API void weft_set_blend(WeftCanvas *canvas, WeftBlendMode blend);

/* How scaled and turned sprites are sampled. WEFT_FILTER_POINT at first. */
WEFT_API void weft_set_filter(WeftCanvas *canvas, WeftFilter filter);

/* These copy what they are given, and NULL turns them off. The two tables act only with
 * `palette-remap`, where they replace the blend mode. */
WEFT_API void weft_set_remap(WeftCanvas *canvas, const WeftRemap *remap);
WEFT_API void weft_set_shader(WeftCanvas *canvas, const WeftShader *shader, const void *parameters);
WEFT_API void weft_set_blend_table(WeftCanvas *canvas, const WeftBlendTable *table);
WEFT_API void weft_set_under_table(WeftCanvas *canvas, const WeftUnderTable *table);

/* Whether shapes have smooth edges, by exact area coverage. Off at first. */
WEFT_API void weft_set_antialias(WeftCanvas *canvas, bool antialias);

/* Whether sprites that are turned or in perspective have a smooth outline. Off at first. Two that
 * share a side then show a faint seam, so leave it off for turned tiles and panels. */
WEFT_API void weft_set_smooth_sprites(WeftCanvas *canvas, bool smooth);

/* The width of lines and outlines, in draw coordinates. 1 at first. */
WEFT_API void weft_set_line_width(WeftCanvas *canvas, float width);

WEFT_END_DECLARATIONS

#endif
