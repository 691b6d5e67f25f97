/* Drawing at once through a WeftDrawPixelInfo. Inside, its first pixel is (0, 0). */
#include "blitters/target.h"
#include "src/base/error.h"
#include "src/sprite/dense.h"
#include "src/sprite/sprite.h"
#include "src/sprite/upright.h"

/* A region, checked. */
typedef struct View {
    WeftPixels pixels;
    Box box; /* all of it; may be empty */
    WeftPoint origin;
    Blitter blitter;
} View;

static WeftPixels pixels_of(const WeftDrawPixelInfo *region) {
    return (WeftPixels){region->pixels, region->width,   region->height, region->pitch,
                        region->format, region->palette, region->layout};
}

static bool open_view(const WeftDrawPixelInfo *region, const char *call, View *view) {
    if (!region) {
        weft_fail_null(call, "region");
        return false;
    }
    *view = (View){.pixels = pixels_of(region)};
    if (region->width == 0 || region->height == 0) return true;
    if (weft_pixels_check(&view->pixels, call) != WEFT_OK) return false;
    if (region->zoom < WEFT_ZOOM_IN_4X || region->zoom > WEFT_ZOOM_OUT_8X) {
        weft_fail(WEFT_ERROR_ARGUMENT, "%s: %d is not a zoom level", call, (int)region->zoom);
        return false;
    }
    view->box = (Box){0, 0, region->width, region->height};
    view->origin = (WeftPoint){weft_within_reach(region->left), weft_within_reach(region->top)};
    return weft_blitter_resolve(region->blitter, call, &view->blitter) == WEFT_OK;
}

static Box box_in(const WeftDrawPixelInfo *region, WeftRect rect) {
    return weft_box_relative(rect, region->left, region->top);
}

WeftStatus weft_region_init(WeftDrawPixelInfo *region, const WeftPixels *pixels) {
    if (!region) return weft_fail_null(__func__, "region");
    *region = (WeftDrawPixelInfo){0};
    const WeftBlitter *blitter = weft_blitter_find(NULL);
    if (!blitter || weft_pixels_check(pixels, __func__) != WEFT_OK) return weft_error_status();
    *region = (WeftDrawPixelInfo){.pixels = pixels->data,
                                  .format = pixels->format,
                                  .width = pixels->width,
                                  .height = pixels->height,
                                  .pitch = pixels->pitch,
                                  .palette = pixels->palette,
                                  .layout = pixels->layout,
                                  .blitter = blitter};
    return WEFT_OK;
}

bool weft_region_narrow(const WeftDrawPixelInfo *parent, WeftRect rect, WeftDrawPixelInfo *child) {
    if (!child) {
        weft_fail_null(__func__, "child");
        return false;
    }
    View view;
    const bool usable = open_view(parent, __func__, &view);
    WeftDrawPixelInfo narrowed = usable ? *parent : (WeftDrawPixelInfo){0};
    const Box box = usable ? weft_box_intersect(box_in(parent, rect), view.box) : (Box){0};
    narrowed.width = narrowed.height = 0;
    if (!weft_box_is_empty(box)) {
        const WeftPixels part = weft_pixels_part(&view.pixels, box);
        narrowed.pixels = part.data;
        narrowed.format = part.format;
        narrowed.left = (int)((int64_t)narrowed.left + box.left - rect.x);
        narrowed.top = (int)((int64_t)narrowed.top + box.top - rect.y);
        narrowed.width = weft_box_width(box);
        narrowed.height = weft_box_height(box);
    }
    *child = narrowed;
    return narrowed.width > 0;
}

int weft_zoom_apply(WeftZoom zoom, int value) {
    const int64_t level = weft_clamp(zoom, WEFT_ZOOM_IN_4X, WEFT_ZOOM_OUT_8X);
    if (level >= 0) return (int)weft_floor_divide(value, 1 << level);
    return (int)weft_clamp((int64_t)value * (1 << -level), INT32_MIN, INT32_MAX);
}

/* The sprite as the region's zoom and the style's crop and flip show it; false if none is seen. */
static bool place(const WeftDrawPixelInfo *region, WeftPoint at, const WeftStyle *style,
                  Upright *upright) {
    const WeftSprite *sprite = upright->sprite;
    const WeftZoom zoom = region->zoom;
    const WeftZoom level = zoom > 0 ? zoom : WEFT_ZOOM_NORMAL;
    const WeftFlip flip = style->flip & ALL_FLIPS;
    Box crop = weft_box_intersect(weft_box_from_rect(style->crop), weft_sprite_box(sprite));
    if (weft_box_is_empty(crop)) return false;
    crop = weft_crop_at_level(crop, level);
    const Box part = weft_box_flip(crop, weft_zoomed_side(sprite->width, level),
                                   weft_zoomed_side(sprite->height, level), flip);
    const int shift = level - zoom;
    Box box = weft_box_move(
        (Box){part.left << shift, part.top << shift, part.right << shift, part.bottom << shift},
        weft_within_reach((int64_t)at.x - region->left - weft_zoom_apply(zoom, sprite->anchor.x)),
        weft_within_reach((int64_t)at.y - region->top - weft_zoom_apply(zoom, sprite->anchor.y)));
    const Box clip = {0, 0, region->width, region->height};
    if (!weft_boxes_meet(box, clip)) return false;
    upright->sampling = weft_sampling_fitted(crop, flip, level, &box, clip);
    upright->corner = (WeftPoint){box.left, box.top};
    return true;
}

/* A region has no frames, so a number of blits stands for one. */
static WeftStatus prepare_admission(WeftSpriteCache *cache, const View *view) {
    enum {
        BLITS_A_FRAME = 256
    };
    const bool had_one = cache->admission.sightings != NULL;
    if (weft_admission_prepare(&cache->admission) != WEFT_OK) return WEFT_ERROR_MEMORY;
    if (!had_one) cache->stats.bytes += SIGHTINGS * sizeof(Sighting);
    if (cache->blits++ % BLITS_A_FRAME == 0) {
        weft_admission_begin(&cache->admission, (int64_t)view->box.right * view->box.bottom);
    }
    return WEFT_OK;
}

static const Matcher *matcher_in(WeftSpriteCache *cache, const WeftPalette *palette) {
    const bool had_one = cache->matching != NULL;
    const Matcher *matcher = weft_matching_for(&cache->matching, palette);
    if (matcher && !had_one) cache->stats.bytes += sizeof(Matching);
    return matcher;
}

static Effects effects_in(const View *view, const WeftStyle *style) {
    Effects effects = weft_effects_from_style(style);
    effects.origin = view->origin;
    return effects;
}

static WeftStatus draw_upright(const View *view, const Upright *upright, const WeftStyle *style) {
    Target target = weft_target(&view->pixels, &view->blitter);
    if (target.kind == TARGET_INDEXED) {
        target.matcher = matcher_in(upright->sprite->cache, view->pixels.palette);
        if (!target.matcher) return weft_error_status();
    }
    const Effects effects = effects_in(view, style);
    const Encoder encoder = weft_encoder_for(&view->blitter, target.matcher, &effects);
    DrawSetup setup = {&encoder, &effects, weft_premultiply(style->tint), view->box,
                       .target = &view->pixels};
    if (weft_upright_may_keep(upright, &setup) && weft_blitter_keeps_parts(&view->blitter)) {
        if (prepare_admission(upright->sprite->cache, view) != WEFT_OK) return WEFT_ERROR_MEMORY;
        setup.admission = &upright->sprite->cache->admission;
    }
    SpriteOp made;
    const WeftStatus status = weft_upright_op(upright, &setup, &made);
    if (status != WEFT_OK) return status;
    if (!weft_box_is_empty(weft_op_box(&made.op))) weft_target_draw(&target, &made.op);
    weft_form_unpin(made.form);
    return WEFT_OK;
}

WeftStatus weft_blit(const WeftDrawPixelInfo *region, WeftSprite *sprite, int x, int y,
                     const WeftStyle *style) {
    const WeftStyle chosen = style ? *style : weft_style();
    View view;
    if (!open_view(region, __func__, &view) || weft_style_check(&chosen, __func__) != WEFT_OK) {
        return weft_error_status();
    }
    if (!sprite) return weft_fail_null(__func__, "sprite");
    if (weft_box_is_empty(view.box)) return WEFT_OK;
    Upright upright = {.sprite = sprite};
    if (!place(region, (WeftPoint){x, y}, &chosen, &upright)) return WEFT_OK;
    return draw_upright(&view, &upright, &chosen);
}

typedef struct Filling {
    WeftRect rect;
    WeftColor color;
    int index;
    const WeftStyle *style;
} Filling;

static WeftStatus fill(const WeftDrawPixelInfo *region, const Filling *filling, const char *call) {
    const WeftStyle style = filling->style ? *filling->style : weft_style();
    View view;
    if (!open_view(region, call, &view) || weft_style_check(&style, call) != WEFT_OK) {
        return weft_error_status();
    }
    const Box whole = box_in(region, filling->rect);
    const Box box = weft_box_intersect(whole, view.box);
    if (weft_box_is_empty(box)) return WEFT_OK;
    Target target = weft_target(&view.pixels, &view.blitter);
    Matcher matcher;
    if (target.kind == TARGET_INDEXED) {
        weft_matcher_init(&matcher, view.pixels.palette, NULL);
        target.matcher = &matcher;
    }
    const Effects effects = effects_in(&view, &style);
    const Op op = {.box = weft_small_box(box),
                   .x = whole.left,
                   .y = whole.top,
                   .color = weft_filled_color(target.kernels, &effects, filling->color,
                                              weft_premultiply(style.tint)),
                   .index = (int16_t)filling->index,
                   .kind = OP_FILL,
                   .effects = &effects};
    weft_target_draw(&target, &op);
    return WEFT_OK;
}

WeftStatus weft_region_fill(const WeftDrawPixelInfo *region, WeftRect rect, WeftColor color,
                            const WeftStyle *style) {
    return fill(region, &(Filling){rect, color, WEFT_NO_INDEX, style}, __func__);
}

WeftStatus weft_region_fill_index(const WeftDrawPixelInfo *region, WeftRect rect, uint8_t index,
                                  const WeftStyle *style) {
    if (!region) return weft_fail_null(__func__, "region");
    WeftColor color = 0;
    const WeftStatus status = weft_palette_entry(region->palette, index, __func__, &color);
    return status == WEFT_OK ? fill(region, &(Filling){rect, color, index, style}, __func__)
                             : status;
}

static bool same_format(const WeftPixels *a, const WeftPixels *b) {
    if (weft_format_base(a->format) != weft_format_base(b->format)) return false;
    return a->format != WEFT_FORMAT_CUSTOM || memcmp(a->layout, b->layout, sizeof *a->layout) == 0;
}

WeftStatus weft_region_copy(const WeftDrawPixelInfo *region, int x, int y,
                            const WeftDrawPixelInfo *source, WeftRect rect) {
    View to;
    View from;
    if (!open_view(region, __func__, &to) || !open_view(source, __func__, &from)) {
        return weft_error_status();
    }
    if (weft_box_is_empty(to.box) || weft_box_is_empty(from.box)) return WEFT_OK;
    if (!same_format(&to.pixels, &from.pixels)) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: the two regions differ in format", __func__);
    }
    const int across =
        weft_within_reach(((int64_t)x - region->left) - ((int64_t)rect.x - source->left));
    const int down =
        weft_within_reach(((int64_t)y - region->top) - ((int64_t)rect.y - source->top));
    const Box box = weft_box_intersect(
        weft_box_move(weft_box_intersect(box_in(source, rect), from.box), across, down), to.box);
    if (!weft_box_is_empty(box)) {
        weft_pixels_move(&to.pixels, box, &from.pixels, (WeftPoint){across, down});
    }
    return WEFT_OK;
}

WeftSprite *weft_region_capture(const WeftDrawPixelInfo *region, WeftRect rect,
                                WeftSpriteCache *cache) {
    View view;
    if (!open_view(region, __func__, &view)) return NULL;
    const Box box = weft_box_intersect(box_in(region, rect), view.box);
    if (weft_box_is_empty(box)) {
        weft_fail(WEFT_ERROR_ARGUMENT, "%s: no part of the rectangle lies in the region", __func__);
        return NULL;
    }
    const WeftPixels part = weft_pixels_part(&view.pixels, box);
    return weft_sprite_from_pixels(cache, &part);
}
