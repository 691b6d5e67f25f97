/* Getting at a canvas's pixels through its host. */
#include "src/canvas/canvas.h"

void weft_canvas_unlock(const WeftCanvas *canvas) {
    if (canvas->host.unlock) canvas->host.unlock(canvas->host.user);
}

static WeftStatus lock(const WeftCanvas *canvas, const char *call, WeftPixels *pixels, Box *clip) {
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

void weft_canvas_forget_picture(WeftCanvas *canvas) {
    weft_damage_mark(&canvas->damage, canvas->damage.whole, MARK_REDRAW);
    canvas->plane.stale = true;
}

static bool same_shape(const WeftPixels *a, const WeftPixels *b) {
    return a->width == b->width && a->height == b->height && a->format == b->format;
}

static bool same_palette(const WeftPalette *a, const WeftPalette *b) {
    return a->count == b->count &&
           memcmp(a->colors, b->colors, (size_t)a->count * sizeof *a->colors) == 0;
}

WeftStatus weft_canvas_survey(WeftCanvas *canvas, const char *call) {
    WeftPixels pixels;
    Box clip;
    const WeftStatus status = lock(canvas, call, &pixels, &clip);
    if (status != WEFT_OK) return status;
    const WeftPalette *palette =
        pixels.format == WEFT_FORMAT_INDEX8 ? pixels.palette : &canvas->palette;
    if (!same_shape(&pixels, &canvas->target) || pixels.data != canvas->target.data ||
        pixels.pitch != canvas->target.pitch || memcmp(&clip, &canvas->clip, sizeof clip) != 0 ||
        !same_palette(palette, &canvas->frame_palette)) {
        weft_canvas_forget_picture(canvas);
        canvas->frame_palette = *palette;
    }
    canvas->target = pixels;
    canvas->clip = clip;
    return WEFT_OK;
}

WeftStatus weft_canvas_open(WeftCanvas *canvas, const char *call, Surface *surface) {
    *surface = (Surface){0};
    WeftStatus status = lock(canvas, call, &surface->pixels, &surface->clip);
    if (status != WEFT_OK) return status;
    if (!same_shape(&surface->pixels, &canvas->target)) {
        weft_canvas_unlock(canvas);
        return weft_fail(WEFT_ERROR_STATE, "%s: the target changed its size or format in the frame",
                         call);
    }
    if (surface->pixels.data != canvas->target.data) weft_canvas_forget_picture(canvas);
    canvas->target = surface->pixels;
    surface->clip = canvas->clip;
    surface->target = weft_target(&surface->pixels, &canvas->blitter);
    surface->settled = weft_target_is_settled(&surface->target);
    surface->target.dither = canvas->dither;
    surface->target.matcher = canvas->matcher;
    if (canvas->matcher && surface->target.kind != TARGET_INDEXED) {
        status =
            weft_plane_interpose(&canvas->plane, surface, &canvas->blitter, &canvas->frame_palette);
        if (status != WEFT_OK) weft_canvas_unlock(canvas);
    }
    return status;
}

void weft_canvas_ready_plane(WeftCanvas *canvas, const Surface *surface, const Op *first) {
    if (!surface->colors) return;
    const bool overwritten =
        first && weft_op_overwrites(first) && weft_box_covers(weft_op_box(first), surface->clip);
    if (canvas->plane.stale && !overwritten) {
        weft_plane_take(surface);
        /* Otherwise the bands would decide which undrawn pixels turn into palette colours. */
        weft_plane_show(surface, surface->clip);
    }
    canvas->plane.stale = false;
}

/* Shows all of the plane in its new colours, between frames. */
static WeftStatus show_again(WeftCanvas *canvas, const char *call) {
    WeftStatus status = weft_canvas_survey(canvas, call);
    if (status != WEFT_OK) return status;
    weft_canvas_unlock(canvas);
    canvas->matcher = weft_matching_for(&canvas->matching, &canvas->frame_palette);
    Surface surface;
    status = canvas->matcher ? weft_canvas_open(canvas, call, &surface) : WEFT_ERROR_MEMORY;
    if (status != WEFT_OK) return status;
    weft_canvas_ready_plane(canvas, &surface, NULL);
    weft_plane_show(&surface, surface.clip);
    weft_canvas_unlock(canvas);
    canvas->plane.needs_showing = false;
    canvas->everything = weft_box_to_rect(canvas->clip);
    canvas->changes = (WeftDamage){&canvas->everything, canvas->everything.width > 0};
    return WEFT_OK;
}

WeftStatus weft_canvas_show_palette(WeftCanvas *canvas, const WeftPalette *palette) {
    if (!canvas) return weft_fail_null(__func__, "canvas");
    const bool recording = canvas->phase == PHASE_RECORDING;
    WeftStatus status = recording ? WEFT_OK : weft_canvas_check(canvas, PHASE_IDLE, __func__);
    if (status == WEFT_OK && palette) status = weft_palette_check(palette, __func__);
    if (status != WEFT_OK) return status;
    if (!canvas->blitter.indexed || canvas->target.format == WEFT_FORMAT_INDEX8) {
        return weft_fail(WEFT_ERROR_STATE,
                         "%s: it needs the blitter palette-remap on a direct-colour target",
                         __func__);
    }
    IndexPlane *plane = &canvas->plane;
    plane->recolored = palette != NULL;
    for (int i = 0; palette && i < WEFT_PALETTE_SIZE; i++) {
        plane->colors[i] = i < palette->count ? palette->colors[i] | ALPHA_BITS : WEFT_BLACK;
    }
    plane->needs_showing = true;
    weft_damage_mark(&canvas->damage, canvas->damage.whole, MARK_CHANGED);
    return recording ? WEFT_OK : show_again(canvas, __func__);
}

static WeftStatus lock_to_read(const WeftCanvas *canvas, const char *call, WeftPixels *pixels) {
    if (!canvas) return weft_fail_null(call, "canvas");
    if (canvas->phase == PHASE_DRAWING) return weft_canvas_check(canvas, PHASE_IDLE, call);
    Box clip;
    return lock(canvas, call, pixels, &clip);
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
