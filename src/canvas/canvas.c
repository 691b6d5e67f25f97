/* A canvas's life, and what it is set to between frames. */
#include "src/canvas/canvas.h"

#include "src/canvas/offscreen.h"
#include "src/sprite/sprite.h"

WeftStatus weft_canvas_check(const WeftCanvas *canvas, Phase phase, const char *call) {
    static const char *const faults[] = {
        [PHASE_IDLE] = "no frame is open: call weft_begin first",
        [PHASE_RECORDING] = "a frame is open: call weft_end first",
        [PHASE_DRAWING] = "the canvas cannot be used from its own custom draw",
    };
    if (!canvas) return weft_fail_null(call, "canvas");
    if (canvas->phase == phase) return WEFT_OK;
    weft_fail(WEFT_ERROR_STATE, "%s: %s", call, faults[canvas->phase]);
    return WEFT_ERROR_STATE;
}

static WeftStatus configure(WeftCanvas *canvas, const WeftCanvasOptions *options,
                            const char *call) {
    const WeftBlitter *face =
        options->plugin ? options->plugin : weft_blitter_find(options->blitter);
    if (!face || weft_blitter_resolve(face, call, &canvas->renderer.blitter) != WEFT_OK ||
        (options->palette && weft_palette_check(options->palette, call) != WEFT_OK)) {
        return weft_error_status();
    }
    canvas->palette = options->palette ? *options->palette : weft_palette_default();
    canvas->renderer.dither = options->dither;
    canvas->renderer.tracks_damage = options->track_damage;
    canvas->renderer.workers = weft_workers_create(options->threads, call);
    return canvas->renderer.workers ? WEFT_OK : weft_error_status();
}

/* A canvas with no target yet. */
static WeftCanvas *create(const WeftCanvasOptions *options, const char *call) {
    WeftCanvas *canvas = weft_allocate(1, sizeof *canvas);
    if (!canvas ||
        configure(canvas, options ? options : &(WeftCanvasOptions){0}, call) == WEFT_OK) {
        return canvas;
    }
    weft_canvas_destroy(canvas);
    return NULL;
}

static WeftCanvas *unless_failed(WeftCanvas *canvas, WeftStatus status) {
    if (status == WEFT_OK) return canvas;
    weft_canvas_destroy(canvas);
    return NULL;
}

static WeftStatus move_to_host(WeftCanvas *canvas, const WeftHost *host, const char *call) {
    if (!host) return weft_fail_null(call, "host");
    if (!host->lock) return weft_fail_null(call, "the host's lock function");
    const WeftHost old = canvas->host;
    canvas->host = *host;
    const WeftStatus status = weft_canvas_lock_anew(canvas, call);
    if (status != WEFT_OK) {
        canvas->host = old;
        return status;
    }
    weft_canvas_unlock(canvas);
    weft_renderer_forget_picture(&canvas->renderer);
    if (old.release) old.release(old.user);
    return WEFT_OK;
}

static WeftStatus lock_own_target(void *user, WeftPixels *pixels, WeftRect *clip) {
    (void)clip;
    const KeptPixels *kept = user;
    *pixels = kept->pixels;
    return WEFT_OK;
}

static WeftStatus move_to_pixels(WeftCanvas *canvas, const WeftPixels *target, const char *call) {
    const WeftStatus status = weft_pixels_check(target, call);
    if (status != WEFT_OK) return status;
    weft_pixels_keep(&canvas->own_target, target);
    return move_to_host(canvas, &(WeftHost){.lock = lock_own_target, .user = &canvas->own_target},
                        call);
}

WeftCanvas *weft_canvas_create(const WeftPixels *target, const WeftCanvasOptions *options) {
    WeftCanvas *canvas = create(options, __func__);
    return canvas ? unless_failed(canvas, move_to_pixels(canvas, target, __func__)) : NULL;
}

WeftCanvas *weft_canvas_create_hosted(const WeftHost *host, const WeftCanvasOptions *options) {
    WeftCanvas *canvas = create(options, __func__);
    return canvas ? unless_failed(canvas, move_to_host(canvas, host, __func__)) : NULL;
}

static WeftStatus lock_sprite(void *user, WeftPixels *pixels, WeftRect *clip) {
    (void)clip;
    *pixels = weft_offscreen_pixels(user);
    return WEFT_OK;
}

static WeftStatus move_to_sprite(WeftCanvas *canvas, WeftSprite *sprite, const char *call) {
    const WeftStatus status = weft_offscreen_adopt(sprite, call);
    if (status != WEFT_OK) return status;
    canvas->sprite = sprite;
    return move_to_host(canvas, &(WeftHost){.lock = lock_sprite, .user = sprite}, call);
}

WeftCanvas *weft_canvas_create_offscreen(WeftSpriteCache *cache, int width, int height,
                                         const WeftCanvasOptions *options) {
    WeftStatus status =
        cache ? weft_check_size(__func__, width, height) : weft_fail_null(__func__, "cache");
    WeftCanvas *canvas = status == WEFT_OK ? create(options, __func__) : NULL;
    if (!canvas) return NULL;
    WeftSprite *sprite = weft_sprite_create(cache, width, height, WEFT_ALPHA_PREMULTIPLIED);
    status = sprite ? move_to_sprite(canvas, sprite, __func__) : WEFT_ERROR_MEMORY;
    canvas->owns_sprite = true;
    if (!canvas->sprite) weft_sprite_destroy(sprite);
    return unless_failed(canvas, status);
}

WeftCanvas *weft_canvas_create_on_sprite(WeftSprite *sprite, const WeftCanvasOptions *options) {
    WeftCanvas *canvas = create(options, __func__);
    return canvas ? unless_failed(canvas, move_to_sprite(canvas, sprite, __func__)) : NULL;
}

WeftSprite *weft_canvas_sprite(const WeftCanvas *canvas) {
    return canvas ? canvas->sprite : NULL;
}

void weft_canvas_destroy(WeftCanvas *canvas) {
    if (!canvas) return;
    weft_renderer_free(&canvas->renderer);
    weft_nesting_free(&canvas->nesting);
    weft_pins_free(&canvas->pins);
    weft_list_free(&canvas->list);
    if (canvas->host.release) canvas->host.release(canvas->host.user);
    if (canvas->sprite) {
        if (canvas->owns_sprite) weft_sprite_destroy(canvas->sprite);
        weft_sprite_release(canvas->sprite);
    }
    weft_arena_free(&canvas->copies.arena);
    weft_free(canvas->admission.sightings);
    weft_free(canvas->texts.store);
    weft_path_cache_free(&canvas->paths);
    weft_free(canvas->saved);
    weft_canvas_destroy(canvas->text_canvas);
    weft_font_destroy(canvas->label_font);
    weft_free(canvas->shaders);
    weft_free(canvas);
}

static WeftStatus check_movable(const WeftCanvas *canvas, const char *call) {
    const WeftStatus status = weft_canvas_check(canvas, PHASE_IDLE, call);
    if (status != WEFT_OK || !canvas->sprite) return status;
    return weft_fail(WEFT_ERROR_STATE, "%s: an offscreen canvas keeps its own pixels", call);
}

WeftStatus weft_canvas_set_target(WeftCanvas *canvas, const WeftPixels *target) {
    const WeftStatus status = check_movable(canvas, __func__);
    return status == WEFT_OK ? move_to_pixels(canvas, target, __func__) : status;
}

WeftStatus weft_canvas_set_host(WeftCanvas *canvas, const WeftHost *host) {
    const WeftStatus status = check_movable(canvas, __func__);
    return status == WEFT_OK ? move_to_host(canvas, host, __func__) : status;
}

WeftStatus weft_canvas_set_blitter(WeftCanvas *canvas, const WeftBlitter *blitter) {
    WeftStatus status = weft_canvas_check(canvas, PHASE_IDLE, __func__);
    if (status == WEFT_OK) {
        status = weft_blitter_resolve(blitter, __func__, &canvas->renderer.blitter);
    }
    if (status == WEFT_OK) weft_renderer_forget_picture(&canvas->renderer);
    return status;
}

WeftStatus weft_canvas_set_partial_frames(WeftCanvas *canvas, bool partial) {
    const WeftStatus status = weft_canvas_check(canvas, PHASE_IDLE, __func__);
    if (status == WEFT_OK) canvas->renderer.damage.partial = partial;
    return status;
}

const WeftBlitter *weft_canvas_blitter(const WeftCanvas *canvas) {
    return canvas ? canvas->renderer.blitter.face : NULL;
}

int weft_canvas_width(const WeftCanvas *canvas) {
    return canvas ? canvas->target.width : 0;
}

int weft_canvas_height(const WeftCanvas *canvas) {
    return canvas ? canvas->target.height : 0;
}
