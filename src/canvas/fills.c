/* The draw calls of clears, rectangles, gradients and shaded triangles. */
#include "src/canvas/areas.h"

#include <weft/shapes.h>

static void clear(WeftCanvas *canvas, WeftColor color, int16_t index) {
    const Box clip = canvas->state.geometry.clip;
    weft_record_fence(canvas);
    if (!weft_record_meets_clip(canvas, clip)) return;
    const Op op = {.box = weft_small_box(clip),
                   .color = weft_premultiply(color),
                   .index = index,
                   .kind = OP_FILL,
                   .paint = &weft_paint_replace};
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
                              weft_palette_entry(&canvas->frame_palette, index, call, color));
}

void weft_clear_index(WeftCanvas *canvas, uint8_t index) {
    WeftColor color = 0;
    if (start_with_index(canvas, index, __func__, &color)) clear(canvas, color, index);
}

static bool lies_between_pixels(Position corner) {
    return corner.x == weft_snap(corner.x) && corner.y == weft_snap(corner.y);
}

static void fill_rect(WeftCanvas *canvas, WeftArea area, WeftColor color) {
    const Geometry *geometry = &canvas->state.geometry;
    if (!weft_area_shows(&canvas->state, area)) return;
    const Edges edges = weft_edges_of(area);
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

/* A gradient is an image of four pixels under the bilinear filter. */
typedef struct Gradient {
    Image image;
    uint32_t pixels[4];
} Gradient;

void weft_fill_gradient(WeftCanvas *canvas, WeftArea area, WeftCorners colors) {
    if (!weft_canvas_records(canvas, __func__) || !weft_area_shows(&canvas->state, area)) return;
    Gradient *gradient = weft_record_bytes(canvas, sizeof *gradient);
    if (!gradient) return;
    const bool opaque = (colors.top_left & colors.top_right & colors.bottom_left &
                         colors.bottom_right) >= ALPHA_BITS;
    *gradient =
        (Gradient){{.pixels = (const uint8_t *)gradient->pixels,
                    .pitch = 8,
                    .width = 2,
                    .height = 2,
                    .opaque = opaque},
                   {weft_premultiply(colors.top_left), weft_premultiply(colors.top_right),
                    weft_premultiply(colors.bottom_left), weft_premultiply(colors.bottom_right)}};
    const Quad quad = weft_map_edges(&canvas->state.geometry.transform, weft_edges_of(area));
    Warp warp = {
        .image = &gradient->image, .crop = {0, 0, 2, 2}, .bilinear = true, .is_shape = true};
    const Box bounds = weft_warp_quad(&warp, &quad);
    weft_record_warp(canvas, &warp, bounds, canvas->state.tint,
                     weft_hash_bytes(0, gradient->pixels, sizeof gradient->pixels));
}

static void record_triangle(WeftCanvas *canvas, Warp warp, const WeftVertex *vertices,
                            uint64_t content) {
    Corner corners[3];
    for (int i = 0; i < 3; i++) {
        const WeftVertex *vertex = &vertices[i];
        const WeftVector texel =
            warp.is_shape ? (WeftVector){0} : (WeftVector){vertex->u, vertex->v};
        if (!weft_is_finite((double)texel.x + texel.y)) return;
        corners[i] =
            (Corner){weft_map_point(&canvas->state.geometry.transform, vertex->x, vertex->y),
                     texel.x, texel.y, weft_premultiply(vertex->color)};
    }
    Shading *shading = weft_record_bytes(canvas, sizeof *shading);
    if (!shading) return;
    const Box bounds = weft_warp_triangle(&warp, corners, shading);
    weft_record_warp(canvas, &warp, bounds, canvas->state.tint, content);
}

void weft_draw_triangles(WeftCanvas *canvas, WeftSprite *sprite, const WeftVertex *vertices,
                         size_t count) {
    static const uint8_t white[] = {255, 255, 255, 255};
    static const Image blank = {.pixels = white, .pitch = 4, .width = 1, .height = 1};
    if (!weft_canvas_records(canvas, __func__) || count < 3) return;
    if (!vertices) weft_canvas_accept(canvas, weft_fail_null(__func__, "vertices"));
    if (!vertices || canvas->state.motion == MOTION_NONE) return;
    Warp warp = {.image = &blank, .crop = {0, 0, 1, 1}, .is_shape = true};
    uint64_t content = 0;
    if (sprite) {
        const Box whole = {0, 0, sprite->width, sprite->height};
        Form *form = weft_record_texture(canvas, sprite, WEFT_ZOOM_NORMAL, whole);
        if (!form) return;
        warp = (Warp){.image = &form->as.image,
                      .crop = whole,
                      .bilinear = canvas->state.filter == WEFT_FILTER_BILINEAR};
        content = weft_record_form_hash(canvas, form);
    }
    for (size_t i = 0; i + 3 <= count; i += 3) record_triangle(canvas, warp, vertices + i, content);
}
