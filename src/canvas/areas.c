/* Recording a sprite over any quad of the target. */
#include "src/canvas/areas.h"

#include "blitters/projection.h"
#include "src/canvas/upright.h"

WeftFlip weft_quad_flip(const Quad *quad) {
    const Position from = quad->corners[0];
    const Position to = quad->corners[2];
    return (weft_quad_is_upright(quad) ? 0U : WEFT_FLIP_DIAGONAL) |
           (to.x < from.x ? WEFT_FLIP_HORIZONTAL : 0U) | (to.y < from.y ? WEFT_FLIP_VERTICAL : 0U);
}

/* Whether each texel lands on exactly one pixel, so that there is nothing to filter. */
static bool is_one_to_one(const Quad *quad, Box bounds, Box crop) {
    Position low;
    Position high;
    weft_quad_extremes(quad, &low, &high);
    const Box size = weft_box_flip(crop, 0, 0, weft_quad_flip(quad) & WEFT_FLIP_DIAGONAL);
    return low.x == bounds.left && low.y == bounds.top &&
           high.x == bounds.left + weft_box_width(size) &&
           high.y == bounds.top + weft_box_height(size);
}

/* Whether a side of the quad has less than 1 / sqrt(2) pixels for each texel of a level. */
static bool is_shrunk(Position from, Position to, int texels, int level) {
    const WeftVector side = {(float)(to.x - from.x), (float)(to.y - from.y)};
    return (double)weft_vector_dot(side, side) * (2 << 2 * level) < texels * texels;
}

static WeftZoom nearest_level(const Quad *quad, Box crop) {
    const Position *at = quad->corners;
    int level = 0;
    while (level < WEFT_ZOOM_OUT_8X && is_shrunk(at[0], at[1], weft_box_width(crop), level) &&
           is_shrunk(at[0], at[3], weft_box_height(crop), level)) {
        level++;
    }
    return (WeftZoom)level;
}

Box weft_record_rim(WeftCanvas *canvas, Warp *warp, const Quad *quad, Box bounds) {
    if (!canvas->state.smooth_sprites || !warp->outlined) return bounds;
    Rim *rim = weft_record_bytes(canvas, sizeof *rim);
    return rim ? weft_warp_smooth(warp, quad, bounds, rim) : bounds;
}

void weft_record_sprite(WeftCanvas *canvas, WeftSprite *sprite, Box crop, const Quad *quad,
                        uint32_t tint) {
    const Box bounds = weft_quad_bounds(quad);
    const bool has_rim = canvas->state.smooth_sprites && !weft_quad_is_square_on(quad);
    if (!weft_record_meets_clip(canvas, weft_box_grow(bounds, has_rim))) return;
    const WeftFilter filter = canvas->state.filter;
    const bool levels =
        weft_filter_has_levels(filter) && !weft_sprite_reads_target(sprite, &canvas->target);
    const WeftZoom level = levels ? nearest_level(quad, crop) : WEFT_ZOOM_NORMAL;
    crop = weft_crop_at_level(crop, level);
    const bool bilinear = weft_filter_is_bilinear(filter);
    if (weft_quad_is_square_on(quad) && (!bilinear || is_one_to_one(quad, bounds, crop))) {
        weft_record_fitted(canvas, sprite, &(Fitting){crop, weft_quad_flip(quad), level, bounds},
                           tint);
        return;
    }
    Warp warp = {.crop = crop, .bilinear = bilinear};
    const Box outline = weft_record_rim(canvas, &warp, quad, weft_warp_quad(&warp, quad));
    if (!weft_record_meets_clip(canvas, outline)) return;
    if (!warp.outlined) {
        weft_record_upright_warp(canvas, sprite, &warp, level, outline, tint);
        return;
    }
    Form *form = weft_record_texture(canvas, sprite, level, crop);
    if (!form) return;
    warp.image = &form->as.image;
    weft_record_warp(canvas, &warp, outline, tint, weft_record_form_hash(canvas, form));
}
