/* The draw call of shaded and textured triangles. */
#include "src/canvas/areas.h"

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
    if (!vertices || canvas->state.transform_kind == TRANSFORM_SINGULAR) return;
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
