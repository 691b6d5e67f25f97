/* The draw calls that split a frame into passes: blurs, custom draws and scrolls. */
#include "src/canvas/areas.h"

/* In pixels: where WEFT_BLUR_AUTO starts to downsample. */
#define AUTO_RADIUS 8

static WeftStatus check_blur(float radius, WeftBlurQuality quality, const char *call) {
    if ((unsigned)quality > WEFT_BLUR_DOWNSAMPLED) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: %d is not a quality", call, (int)quality);
    }
    if (!weft_is_finite(radius) || radius <= WEFT_MAX_BLUR_RADIUS) return WEFT_OK;
    return weft_fail(WEFT_ERROR_LIMIT, "%s: the radius is over the limit of %d pixels", call,
                     WEFT_MAX_BLUR_RADIUS);
}

void weft_blur(WeftCanvas *canvas, WeftArea area, float radius, WeftBlurQuality quality) {
    if (!weft_canvas_records(canvas, __func__) ||
        !weft_canvas_accept(canvas, check_blur(radius, quality, __func__))) {
        return;
    }
    const State *state = &canvas->state;
    Blur blur = {.area = weft_box_intersect(weft_area_bounds(state, area),
                                            weft_box_intersect(weft_box_from_rect(state->viewport),
                                                               canvas->renderer.clip)),
                 .radius = weft_is_finite(radius) ? weft_snap((double)radius * FIXED_ONE) : 0};
    if (blur.radius <= 0 || !weft_record_meets_clip(canvas, blur.area)) return;
    blur.box = weft_box_intersect(blur.area, state->geometry.clip);
    blur.downsampled =
        quality == WEFT_BLUR_DOWNSAMPLED || (quality == WEFT_BLUR_AUTO && radius >= AUTO_RADIUS);
    const uint64_t content =
        weft_hash_bytes(weft_hash_pair(BARRIER_BLUR, blur.radius, blur.downsampled),
                        (Box[]){blur.area, blur.box}, 2 * sizeof(Box));
    weft_record_barrier(canvas, &(Barrier){BARRIER_BLUR, .as.blur = blur}, blur.area, content);
}

void weft_draw_custom(WeftCanvas *canvas, WeftCustomDraw draw, void *user) {
    if (!weft_canvas_records(canvas, __func__)) return;
    const Box clip = canvas->state.geometry.clip;
    if (!draw) {
        weft_canvas_accept(canvas, weft_fail_null(__func__, "the function"));
    } else if (weft_record_meets_clip(canvas, clip)) {
        weft_record_barrier(canvas, &(Barrier){BARRIER_CUSTOM, .as.custom = {draw, user}}, clip,
                            weft_record_fresh_hash(canvas));
    }
}

void weft_scroll(WeftCanvas *canvas, WeftRect rect, int x, int y) {
    if (!weft_canvas_records(canvas, __func__)) return;
    weft_record_fence(canvas);
    const Box box = weft_box_intersect(weft_box_from_rect(rect), canvas->renderer.clip);
    if (weft_box_is_empty(box) || (x == 0 && y == 0)) return;
    const WeftPoint shift = {(int)weft_clamp(x, -WEFT_MAX_SIDE, WEFT_MAX_SIDE),
                             (int)weft_clamp(y, -WEFT_MAX_SIDE, WEFT_MAX_SIDE)};
    const bool leading = canvas->stats.commands + canvas->list.count == canvas->leading_scrolls;
    canvas->leading_scrolls += leading;
    /* The dither's pattern stays where it is, so moved pixels are not what would be drawn. */
    if (canvas->renderer.dither) weft_damage_mark(&canvas->renderer.damage, box, MARK_REDRAW);
    weft_record_barrier(canvas, &(Barrier){BARRIER_SCROLL, .as.scroll = {shift, leading}}, box,
                        weft_record_fresh_hash(canvas));
    weft_record_fence(canvas);
}
