/* Beginning and ending a frame, and what changes the picture between two. */
#include "src/base/clock.h"
#include "src/canvas/offscreen.h"

#include <stdio.h>

void weft_canvas_keep_error(WeftCanvas *canvas) {
    if (!canvas || canvas->failure != WEFT_OK) return;
    canvas->failure = weft_error_status();
    (void)snprintf(canvas->message, sizeof canvas->message, "%s", weft_error());
}

static WeftStatus first_failure(const WeftCanvas *canvas) {
    return canvas->failure == WEFT_OK ? WEFT_OK : weft_fail(canvas->failure, "%s", canvas->message);
}

WeftStatus weft_begin(WeftCanvas *canvas) {
    WeftStatus status = weft_canvas_check(canvas, PHASE_IDLE, __func__);
    if (status == WEFT_OK) status = weft_canvas_lock_anew(canvas, __func__);
    if (status != WEFT_OK) return status;
    weft_canvas_unlock(canvas);
    status = weft_renderer_begin(&canvas->renderer, &canvas->target);
    if (status == WEFT_OK) status = weft_list_set_depth(&canvas->list, 0, false);
    if (status != WEFT_OK) return status;
    canvas->phase = PHASE_RECORDING;
    canvas->failure = WEFT_OK;
    canvas->stats = (WeftFrameStats){0};
    canvas->leading_scrolls = 0;
    canvas->frames++;
    canvas->begun_at = weft_seconds();
    weft_admission_begin(&canvas->admission, (int64_t)canvas->target.width * canvas->target.height);
    weft_state_reset(canvas);
    return WEFT_OK;
}

static WeftStatus render(WeftCanvas *canvas, const char *call, bool last) {
    WeftStatus status = canvas->sprite ? weft_offscreen_open(canvas) : WEFT_OK;
    if (status == WEFT_OK) status = weft_canvas_lock_again(canvas, call);
    if (status != WEFT_OK) return status;
    status = weft_render(&canvas->renderer, &canvas->list, &canvas->target, last, &canvas->stats);
    weft_canvas_unlock(canvas);
    return status;
}

static void draw_recorded(WeftCanvas *canvas, const char *call, bool last) {
    const double start = weft_seconds();
    weft_finish_clipping(canvas);
    canvas->phase = PHASE_DRAWING;
    canvas->stats.commands += canvas->list.count;
    weft_canvas_accept(canvas, render(canvas, call, last));
    if (last) weft_renderer_end(&canvas->renderer, canvas->failure != WEFT_OK);
    if (canvas->sprite) weft_offscreen_close(canvas, last);
    weft_list_clear(&canvas->list);
    if (last) weft_nesting_end_frame(&canvas->nesting);
    weft_pins_clear(&canvas->pins);
    canvas->phase = last ? PHASE_IDLE : PHASE_RECORDING;
    canvas->stats.record_seconds = start - canvas->begun_at - canvas->stats.draw_seconds;
    canvas->stats.draw_seconds += weft_seconds() - start;
}

WeftStatus weft_flush(WeftCanvas *canvas) {
    const WeftStatus status = weft_canvas_check(canvas, PHASE_RECORDING, __func__);
    if (status != WEFT_OK) return status;
    if (!weft_canvas_accept(canvas, weft_check_no_group(canvas, __func__))) {
        return first_failure(canvas);
    }
    if (canvas->list.count > 0 || canvas->renderer.plane.needs_showing) {
        draw_recorded(canvas, __func__, false);
        weft_record_fence(canvas);
    }
    return first_failure(canvas);
}

WeftStatus weft_end(WeftCanvas *canvas) {
    const WeftStatus status = weft_canvas_check(canvas, PHASE_RECORDING, __func__);
    if (status != WEFT_OK) return status;
    weft_end_open_groups(canvas);
    draw_recorded(canvas, __func__, true);
    canvas->last_stats = canvas->stats;
    if (canvas->sprite) canvas->sprite->cache->offscreen_commands += canvas->stats.commands;
    return first_failure(canvas);
}

WeftFrameStats weft_canvas_stats(const WeftCanvas *canvas) {
    return canvas ? canvas->last_stats : (WeftFrameStats){0};
}

size_t weft_canvas_commands(const WeftCanvas *canvas) {
    if (!canvas || canvas->phase != PHASE_RECORDING) return 0;
    return canvas->stats.commands + canvas->list.count;
}

WeftDamage weft_canvas_damage(const WeftCanvas *canvas) {
    return canvas ? canvas->renderer.changes : (WeftDamage){0};
}

void weft_canvas_invalidate(WeftCanvas *canvas, WeftRect rect) {
    if (!canvas || canvas->phase == PHASE_DRAWING) {
        (void)weft_canvas_check(canvas, PHASE_IDLE, __func__);
        return;
    }
    weft_damage_mark(&canvas->renderer.damage, weft_box_from_rect(rect), MARK_REDRAW);
}

WeftStatus weft_canvas_show_palette(WeftCanvas *canvas, const WeftPalette *palette) {
    if (!canvas) return weft_fail_null(__func__, "canvas");
    const bool recording = canvas->phase == PHASE_RECORDING;
    WeftStatus status = recording ? WEFT_OK : weft_canvas_check(canvas, PHASE_IDLE, __func__);
    if (status == WEFT_OK && palette) status = weft_palette_check(palette, __func__);
    if (status != WEFT_OK) return status;
    if (!canvas->renderer.blitter.indexed || canvas->target.format == WEFT_FORMAT_INDEX8) {
        return weft_fail(WEFT_ERROR_STATE,
                         "%s: it needs the blitter palette-remap on a direct-colour target",
                         __func__);
    }
    weft_renderer_recolor(&canvas->renderer, palette);
    if (recording) return WEFT_OK;
    if (canvas->sprite) status = weft_offscreen_open(canvas);
    if (status == WEFT_OK) status = weft_canvas_lock_anew(canvas, __func__);
    if (status != WEFT_OK) return status;
    status = weft_renderer_show(&canvas->renderer, &canvas->target);
    weft_canvas_unlock(canvas);
    if (canvas->sprite) weft_offscreen_close(canvas, false);
    return status;
}
