/* Getting at a canvas's pixels through its host. */
#include "src/canvas/canvas.h"

void weft_canvas_unlock(const WeftCanvas *canvas) {
    if (canvas->host.unlock) canvas->host.unlock(canvas->host.user);
}

WeftStatus weft_canvas_lock(const WeftCanvas *canvas, const char *call, WeftPixels *pixels,
                            Box *clip) {
    WeftRect rect = {0, 0, WEFT_MAX_SIDE, WEFT_MAX_SIDE};
    *pixels = (WeftPixels){0};
    WeftStatus status = canvas->host.lock(canvas->host.user, pixels, &rect);
    if (status != WEFT_OK) {
        return status == weft_error_status()
                   ? status
                   : weft_fail(status, "%s: the target cannot be locked", call);
    }
    status = weft_pixels_check(pixels, call);
    if (status != WEFT_OK) weft_canvas_unlock(canvas);
    *clip =
        weft_box_intersect(weft_box_from_rect(rect), (Box){0, 0, pixels->width, pixels->height});
    if (weft_box_is_empty(*clip)) *clip = (Box){0};
    return status;
}

static bool same_shape(const WeftPixels *a, const WeftPixels *b) {
    return a->width == b->width && a->height == b->height && a->format == b->format;
}

static void take_target(WeftCanvas *canvas, const WeftPixels *pixels) {
    const WeftPixels *old = &canvas->target;
    if (!same_shape(pixels, old) || pixels->data != old->data || pixels->pitch != old->pitch) {
        weft_renderer_forget_picture(&canvas->renderer);
    }
    canvas->target = *pixels;
}

WeftStatus weft_canvas_lock_anew(WeftCanvas *canvas, const char *call) {
    WeftPixels pixels;
    Box clip = {0};
    const WeftStatus status = weft_canvas_lock(canvas, call, &pixels, &clip);
    if (status != WEFT_OK) return status;
    take_target(canvas, &pixels);
    weft_renderer_aim(&canvas->renderer, clip,
                      pixels.format == WEFT_FORMAT_INDEX8 ? pixels.palette : &canvas->palette);
    return WEFT_OK;
}

WeftStatus weft_canvas_lock_again(WeftCanvas *canvas, const char *call) {
    WeftPixels pixels;
    Box clip;
    const WeftStatus status = weft_canvas_lock(canvas, call, &pixels, &clip);
    if (status != WEFT_OK) return status;
    if (!same_shape(&pixels, &canvas->target)) {
        weft_canvas_unlock(canvas);
        return weft_fail(WEFT_ERROR_STATE, "%s: the target changed its size or format in the frame",
                         call);
    }
    take_target(canvas, &pixels);
    return WEFT_OK;
}
