/* Reading a canvas's picture. */
#include "src/canvas/canvas.h"

static WeftStatus lock_to_read(const WeftCanvas *canvas, const char *call, WeftPixels *pixels) {
    if (!canvas) return weft_fail_null(call, "canvas");
    if (canvas->phase == PHASE_DRAWING) return weft_canvas_check(canvas, PHASE_IDLE, call);
    Box clip;
    return weft_canvas_lock(canvas, call, pixels, &clip);
}

WeftStatus weft_canvas_save_png(WeftCanvas *canvas, const char *path) {
    WeftPixels pixels;
    WeftStatus status = lock_to_read(canvas, __func__, &pixels);
    if (status != WEFT_OK) return status;
    status = weft_pixels_save_png(&pixels, path);
    weft_canvas_unlock(canvas);
    return status;
}

WeftSprite *weft_canvas_capture(WeftCanvas *canvas, WeftRect rect, WeftSpriteCache *cache) {
    WeftPixels pixels;
    if (lock_to_read(canvas, __func__, &pixels) != WEFT_OK) return NULL;
    WeftDrawPixelInfo region;
    WeftSprite *sprite = weft_region_init(&region, &pixels) == WEFT_OK
                             ? weft_region_capture(&region, rect, cache)
                             : NULL;
    weft_canvas_unlock(canvas);
    return sprite;
}
