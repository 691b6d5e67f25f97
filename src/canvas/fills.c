/* The draw calls of clears and filled rectangles. */
#include "src/canvas/areas.h"

#include <weft/shapes.h>

#include <math.h>

static void clear(WeftCanvas *canvas, WeftColor color, int16_t index) {
    const Box clip = canvas->state.geometry.clip;
    weft_record_fence(canvas);
    if (!weft_record_meets_clip(canvas, clip)) return;
    const Op op = {.box = weft_small_box(clip),
                   .color = weft_premultiply(color),
                   .index = index,
                   .kind = OP_FILL,
                   .effects = &weft_effects_replace};
    weft_record_op(canvas, &op, 0);
    weft_record_fence(canvas);
}

void weft_clear(WeftCanvas *canvas, WeftColor color) {
    if (weft_canvas_records(canvas, __func__)) clear(canvas, color, WEFT_NO_INDEX);
}

static bool start_with_index(WeftCanvas *canvas, uint8_t index, const char *call,
                             WeftColor *color) {
    return weft_canvas_records(canvas, call) &&
           weft_canvas_accept(canvas,
                              weft_palette_entry(&canvas->renderer.palette, index, call, color));
}

void weft_clear_index(WeftCanvas *canvas, uint8_t index) {
    WeftColor color = 0;
    if (start_with_index(canvas, index, __func__, &color)) clear(canvas, color, index);
}

static bool lies_between_pixels(Position corner) {
    return corner.x == weft_snap(corner.x) && corner.y == weft_snap(corner.y);
}

NEVER_INLINE void fill_any_rect(WeftCanvas *canvas, Edges edges, WeftColor color) {
    const Geometry *geometry = &canvas->state.geometry;
    const Quad quad = weft_map_edges(&geometry->transform, edges);
    const Box bounds = weft_quad_bounds(&quad);
    const bool crisp = !geometry->antialias ||
                       (!weft_box_is_empty(bounds) && lies_between_pixels(quad.corners[0]) &&
                        lies_between_pixels(quad.corners[2]));
    if (crisp && weft_quad_is_square_on(&quad)) {
        weft_record_fill(canvas, bounds, color);
        return;
    }
    const WeftVector corners[] = {{edges.left, edges.top},
                                  {edges.right, edges.top},
                                  {edges.right, edges.bottom},
                                  {edges.left, edges.bottom}};
    weft_fill_polygon(canvas, corners, 4, WEFT_FILL_NON_ZERO, color);
}

/* As weft_snap, for an edge within FAR_AWAY. */
ALWAYS_INLINE int snap_near(double edge) {
    return (int)-weft_floor(0.5 - edge);
}

/* Most rectangles are crisp, near the target, and only moved by the transform. */
ALWAYS_INLINE void fill_rect(WeftCanvas *canvas, WeftArea area, WeftColor color) {
    const Geometry *geometry = &canvas->state.geometry;
    if (!weft_area_shows(&canvas->state, area)) return;
    const Edges edges = weft_edges_of(area);
    const Position by = {geometry->transform.tx, geometry->transform.ty};
    const Position low = {edges.left + by.x, edges.top + by.y};
    const Position high = {edges.right + by.x, edges.bottom + by.y};
    const double reach = fabs(low.x) + fabs(low.y) + fabs(high.x) + fabs(high.y);
    if (canvas->state.transform_kind == TRANSFORM_TRANSLATION && !geometry->antialias &&
        weft_is_finite(reach) && reach < FAR_AWAY) {
        const Box box = {snap_near(low.x), snap_near(low.y), snap_near(high.x), snap_near(high.y)};
        weft_record_fill(canvas, box, color);
    } else {
        fill_any_rect(canvas, edges, color);
    }
}

void weft_fill_rect(WeftCanvas *canvas, WeftArea area, WeftColor color) {
    if (weft_canvas_records(canvas, __func__)) fill_rect(canvas, area, color);
}

void weft_fill_rect_index(WeftCanvas *canvas, WeftArea area, uint8_t index) {
    WeftColor color = 0;
    if (!start_with_index(canvas, index, __func__, &color)) return;
    canvas->state.index = index;
    fill_rect(canvas, area, color);
    canvas->state.index = WEFT_NO_INDEX;
}
