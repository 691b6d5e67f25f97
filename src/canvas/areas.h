/* Where areas in draw coordinates land on the target, and drawing a sprite over one. */
#ifndef WEFT_CANVAS_AREAS_H
#define WEFT_CANVAS_AREAS_H

#include "blitters/warp_setup.h"
#include "src/canvas/canvas.h"

/* An area by its edges, which neighbours share exactly. A mirrored one has them swapped. */
typedef struct Edges {
    float left, top, right, bottom;
} Edges;

static inline Edges weft_edges_of(WeftArea area) {
    return (Edges){area.x, area.y, area.x + area.width, area.y + area.height};
}

static inline Quad weft_map_edges(const WeftTransform *transform, Edges edges) {
    return (Quad){{weft_map_point(transform, edges.left, edges.top),
                   weft_map_point(transform, edges.right, edges.top),
                   weft_map_point(transform, edges.right, edges.bottom),
                   weft_map_point(transform, edges.left, edges.bottom)}};
}

/* Whether an area has an inside, under the transform in force. */
static inline bool weft_area_shows(const State *state, WeftArea area) {
    return state->transform_kind != TRANSFORM_SINGULAR &&
           weft_is_finite((double)area.x + area.y + area.width + area.height) && area.width > 0 &&
           area.height > 0;
}

/* The snapped bounding box of an area on the target; empty unless it shows. */
static inline Box weft_area_bounds(const State *state, WeftArea area) {
    if (!weft_area_shows(state, area)) return (Box){0};
    const Quad quad = weft_map_edges(&state->geometry.transform, weft_edges_of(area));
    return weft_quad_bounds(&quad);
}

/* Starts a call that draws a sprite. False means that it just returns. */
static inline bool weft_record_start_sprite(WeftCanvas *canvas, const WeftSprite *sprite,
                                            const char *call) {
    if (!weft_canvas_records(canvas, call)) return false;
    if (!sprite) return weft_canvas_accept(canvas, weft_fail_null(call, "sprite"));
    return canvas->state.transform_kind != TRANSFORM_SINGULAR && weft_state_effects(canvas);
}

typedef struct PlacedSprite {
    WeftSprite *sprite;
    WeftVector at;
} PlacedSprite;

/* As weft_draw_sprite for each, on a canvas that is recording. */
void weft_record_sprites(WeftCanvas *canvas, const PlacedSprite *sprites, size_t count);

/* The flip that a quad which is square on the target gives its picture. */
WeftFlip weft_quad_flip(const Quad *quad);

/* Gives a warp whose outline is `quad` smooth edges, if the state asks for them. Returns its
 * bounds. */
Box weft_record_rim(WeftCanvas *canvas, Warp *warp, const Quad *quad, Box bounds);

/* Records a crop of a sprite, which lies in it and is not empty, over a quad of the target. */
void weft_record_sprite(WeftCanvas *canvas, WeftSprite *sprite, Box crop, const Quad *quad,
                        uint32_t tint);

#endif
