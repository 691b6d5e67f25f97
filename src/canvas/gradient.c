/* The draw call of four-corner gradients. */
#include "src/canvas/areas.h"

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
