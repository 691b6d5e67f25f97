#include "src/dropin/backend/sink.h"

#include "src/dropin/backend/blend_modes.h"

#include <math.h>
#include <string.h>

/* An SDL program need not paint every pixel in each frame. */
bool weft_sink_equip(Sink *sink, WeftCanvas *canvas) {
    sink->canvas = canvas;
    return canvas && weft_canvas_set_partial_frames(canvas, true) == WEFT_OK;
}

Sink *weft_sink_create(WeftSprite *sprite, const WeftCanvasOptions *options) {
    Sink *sink = weft_allocate(1, sizeof *sink);
    if (!sink || weft_sink_equip(sink, weft_canvas_create_on_sprite(sprite, options))) return sink;
    weft_sink_destroy(sink);
    return NULL;
}

void weft_sink_destroy(Sink *sink) {
    if (sink) weft_canvas_destroy(sink->canvas);
    weft_free(sink);
}

/* A clip can only be narrowed, so the state is saved before each. This is the state then. */
static void save_first_state(Sink *sink) {
    weft_save(sink->canvas);
    sink->clip = (WeftRect){0, 0, WEFT_MAX_SIDE, WEFT_MAX_SIDE};
    sink->blend = SDL_BLENDMODE_INVALID;
    sink->tint = WEFT_WHITE;
    sink->filter = WEFT_FILTER_POINT;
}

WeftStatus weft_sink_begin(Sink *sink) {
    const WeftStatus status = weft_begin(sink->canvas);
    if (status == WEFT_OK) save_first_state(sink);
    return status;
}

void weft_sink_clip(Sink *sink, WeftRect clip) {
    if (memcmp(&clip, &sink->clip, sizeof clip) == 0) return;
    weft_restore(sink->canvas);
    save_first_state(sink);
    weft_clip(sink->canvas, weft_area_from_rect(clip));
    sink->clip = clip;
}

static void set_blend(Sink *sink, SDL_BlendMode blend) {
    BlendEquations equations;
    if (weft_blend_mode_equations(blend, &equations)) {
        weft_set_blend_equations(sink->canvas, equations.color, equations.alpha);
    }
    sink->blend = blend;
}

static inline void set_look(Sink *sink, SDL_BlendMode blend, WeftColor tint, WeftFilter filter) {
    if (blend != sink->blend) set_blend(sink, blend);
    if (tint != sink->tint) weft_set_tint(sink->canvas, tint);
    if (filter != sink->filter) weft_set_filter(sink->canvas, filter);
    sink->tint = tint;
    sink->filter = filter;
}

void weft_sink_fill(Sink *sink, const Brush *brush, const WeftArea *areas, size_t count) {
    set_look(sink, brush->blend, WEFT_WHITE, sink->filter);
    for (size_t i = 0; i < count; i++) weft_fill_rect(sink->canvas, areas[i], brush->color);
}

/* A filtered copy depends on the fraction of its position. On whole pixels, Weft can keep the
 * scaled result and use it again wherever the copy moves to. */
static WeftArea on_whole_pixels(WeftArea area) {
    const float left = ceilf(area.x - 0.5f);
    const float top = ceilf(area.y - 0.5f);
    return (WeftArea){left, top, ceilf(area.x + area.width - 0.5f) - left,
                      ceilf(area.y + area.height - 0.5f) - top};
}

/* A side is the difference of two rounded edges, so it is seldom exact. */
static bool is_whole_multiple(float side, int source_side) {
    const float times = fabsf(side) / (float)source_side;
    return fabsf(times - floorf(times + 0.5f)) * (float)source_side < 1.0f / 64;
}

/* Other copies keep their fraction, with which programs move them smoothly. */
static bool scales_by_fraction(const Copy *copy) {
    return !is_whole_multiple(copy->area.width, copy->source.width) ||
           !is_whole_multiple(copy->area.height, copy->source.height);
}

static WeftTransform turn_of(const Copy *copy) {
    const WeftVector unit = weft_vector_from_angle(copy->degrees / 180 * WEFT_PI);
    const WeftTransform turn = {unit.x, unit.y * copy->aspect, -unit.y / copy->aspect, unit.x, 0,
                                0};
    return weft_transform_about(turn, copy->center);
}

void weft_sink_copy(Sink *sink, const Brush *brush, WeftSprite *sprite, const Copy *copy) {
    set_look(sink, brush->blend, brush->color, brush->filter);
    if (copy->degrees == 0) {
        const bool snaps = brush->filter == WEFT_FILTER_BILINEAR && scales_by_fraction(copy);
        weft_draw_stretched(sink->canvas, sprite, copy->source,
                            snaps ? on_whole_pixels(copy->area) : copy->area);
        return;
    }
    weft_set_transform(sink->canvas, turn_of(copy));
    weft_draw_stretched(sink->canvas, sprite, copy->source, copy->area);
    weft_set_transform(sink->canvas, weft_transform_identity());
}

void weft_sink_mesh(Sink *sink, const Brush *brush, WeftSprite *sprite, const Mesh *mesh) {
    set_look(sink, brush->blend, brush->color, brush->filter);
    weft_draw_mesh(sink->canvas, sprite, mesh->vertices, mesh->vertex_count, mesh->indices,
                   mesh->index_count);
}
