/* The state that decides where and in what order draws land. */
#include "src/canvas/areas.h"

#include <weft/state.h>

static void set_transform(State *state, WeftTransform transform) {
    state->transform = transform;
    transform.tx += (float)state->viewport.x;
    transform.ty += (float)state->viewport.y;
    state->geometry.transform = transform;
    state->bias = weft_snapping_bias(&transform);
    const double determinant = weft_determinant(&transform);
    if (!weft_is_finite(determinant + transform.tx + transform.ty) || determinant == 0) {
        state->transform_kind = TRANSFORM_SINGULAR;
    } else {
        const bool shifts =
            transform.a == 1 && transform.b == 0 && transform.c == 0 && transform.d == 1;
        state->transform_kind = shifts ? TRANSFORM_TRANSLATION : TRANSFORM_GENERAL;
    }
}

void weft_state_reset(WeftCanvas *canvas) {
    canvas->state = (State){.geometry = {.clip = canvas->renderer.clip, .line_width = 1},
                            .viewport = {0, 0, canvas->target.width, canvas->target.height},
                            .index = WEFT_NO_INDEX,
                            .style = weft_style(),
                            .tint = WEFT_WHITE};
    set_transform(&canvas->state, weft_transform_identity());
    canvas->saved_count = 0;
    weft_arena_reset(&canvas->copies.arena);
    canvas->copies = (Copies){.arena = canvas->copies.arena};
}

/* A save that fails for want of memory leaves its restore to undo the one before, or to fail. The
 * frame has failed by then. */
void weft_save(WeftCanvas *canvas) {
    if (!weft_canvas_records(canvas, __func__)) return;
    State *saved = weft_reserve(canvas->saved, &canvas->saved_capacity, canvas->saved_count + 1,
                                sizeof *saved);
    if (!saved) {
        weft_canvas_keep_error(canvas);
        return;
    }
    canvas->saved = saved;
    /* Made now, the effects serves every draw from here on, and not only those up to the restore.
     */
    (void)weft_state_effects(canvas);
    saved[canvas->saved_count++] = canvas->state;
}

static void set_depth(WeftCanvas *canvas, int32_t depth) {
    if (depth == canvas->state.depth) return;
    canvas->state.depth = depth;
    weft_canvas_accept(canvas, weft_list_set_depth(&canvas->list, depth, false));
}

void weft_restore(WeftCanvas *canvas) {
    if (!weft_canvas_records(canvas, __func__)) return;
    if (canvas->saved_count == canvas->nesting.outer_saves) {
        weft_canvas_accept(
            canvas, weft_fail(WEFT_ERROR_STATE, "%s: there is no weft_save to undo", __func__));
        return;
    }
    const State *saved = &canvas->saved[--canvas->saved_count];
    set_depth(canvas, saved->depth);
    if (saved->mask != canvas->state.mask) weft_clip_commands(canvas);
    canvas->state = *saved;
}

static void concatenate(WeftCanvas *canvas, WeftTransform transform, const char *call) {
    if (!weft_canvas_records(canvas, call)) return;
    set_transform(&canvas->state, weft_transform_multiply(canvas->state.transform, transform));
}

void weft_translate(WeftCanvas *canvas, float x, float y) {
    concatenate(canvas, weft_transform_translation(x, y), __func__);
}

void weft_scale(WeftCanvas *canvas, float x, float y) {
    concatenate(canvas, weft_transform_scaling(x, y), __func__);
}

void weft_rotate(WeftCanvas *canvas, float angle) {
    concatenate(canvas, weft_transform_rotation(angle), __func__);
}

void weft_concatenate(WeftCanvas *canvas, WeftTransform transform) {
    concatenate(canvas, transform, __func__);
}

void weft_set_transform(WeftCanvas *canvas, WeftTransform transform) {
    if (!weft_canvas_records(canvas, __func__)) return;
    canvas->state.followed.is_set = false;
    set_transform(&canvas->state, transform);
}

/* Outside a frame, the getters give what a frame starts with. */
static const State *state_of(const WeftCanvas *canvas) {
    return canvas && canvas->phase == PHASE_RECORDING ? &canvas->state : NULL;
}

WeftTransform weft_get_transform(const WeftCanvas *canvas) {
    return state_of(canvas) ? canvas->state.transform : weft_transform_identity();
}

static void narrow_clip(State *state, Box box) {
    box = weft_box_intersect(state->geometry.clip, box);
    state->geometry.clip = weft_box_is_empty(box) ? (Box){0} : box;
}

void weft_clip(WeftCanvas *canvas, WeftArea area) {
    if (weft_canvas_records(canvas, __func__)) {
        narrow_clip(&canvas->state, weft_area_bounds(&canvas->state, area));
    }
}

void weft_set_viewport(WeftCanvas *canvas, WeftRect viewport) {
    if (!weft_canvas_records(canvas, __func__)) return;
    narrow_clip(&canvas->state, weft_box_from_rect(viewport));
    canvas->state.viewport = viewport;
    set_transform(&canvas->state, weft_transform_identity());
}

WeftRect weft_get_viewport(const WeftCanvas *canvas) {
    if (state_of(canvas)) return canvas->state.viewport;
    return (WeftRect){0, 0, weft_canvas_width(canvas), weft_canvas_height(canvas)};
}

WeftArea weft_visible_area(const WeftCanvas *canvas) {
    if (!state_of(canvas)) {
        return (WeftArea){0, 0, (float)weft_canvas_width(canvas),
                          (float)weft_canvas_height(canvas)};
    }
    const Geometry *geometry = &canvas->state.geometry;
    const Box clip = geometry->clip;
    WeftTransform inverse;
    if (weft_box_is_empty(clip) || !weft_transform_invert(geometry->transform, &inverse)) {
        return (WeftArea){0};
    }
    const Quad quad = weft_map_edges(&inverse, (Edges){(float)clip.left, (float)clip.top,
                                                       (float)clip.right, (float)clip.bottom});
    Position low;
    Position high;
    weft_quad_extremes(&quad, &low, &high);
    return (WeftArea){(float)low.x, (float)low.y, (float)(high.x - low.x), (float)(high.y - low.y)};
}

void weft_set_depth(WeftCanvas *canvas, int32_t depth) {
    if (weft_canvas_records(canvas, __func__)) set_depth(canvas, depth);
}

int32_t weft_get_depth(const WeftCanvas *canvas) {
    return state_of(canvas) ? canvas->state.depth : 0;
}

WeftColor weft_get_tint(const WeftCanvas *canvas) {
    return state_of(canvas) ? canvas->state.style.tint : WEFT_WHITE;
}

void weft_set_filter(WeftCanvas *canvas, WeftFilter filter) {
    if (!weft_canvas_records(canvas, __func__)) return;
    if ((unsigned)filter > WEFT_FILTER_BILINEAR_LEVELS) {
        weft_canvas_accept(canvas, weft_fail(WEFT_ERROR_ARGUMENT, "%s: %d is not a filter",
                                             __func__, (int)filter));
        return;
    }
    canvas->state.filter = filter;
}

void weft_set_antialias(WeftCanvas *canvas, bool antialias) {
    if (weft_canvas_records(canvas, __func__)) canvas->state.geometry.antialias = antialias;
}

void weft_set_smooth_sprites(WeftCanvas *canvas, bool smooth) {
    if (weft_canvas_records(canvas, __func__)) canvas->state.smooth_sprites = smooth;
}

void weft_set_line_width(WeftCanvas *canvas, float width) {
    if (!weft_canvas_records(canvas, __func__)) return;
    canvas->state.geometry.line_width = weft_is_finite(width) && width > 0 ? width : 0;
}
