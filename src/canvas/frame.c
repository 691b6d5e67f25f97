/* Beginning and ending a frame. */
#include "src/base/clock.h"
#include "src/canvas/canvas.h"

#include <stdio.h>

void weft_canvas_keep_error(WeftCanvas *canvas) {
    if (!canvas || canvas->failure != WEFT_OK) return;
    canvas->failure = weft_error_status();
    (void)snprintf(canvas->message, sizeof canvas->message, "%s", weft_error());
}

static WeftStatus first_failure(const WeftCanvas *canvas) {
    return canvas->failure == WEFT_OK ? WEFT_OK : weft_fail(canvas->failure, "%s", canvas->message);
}

static WeftStatus prepare(WeftCanvas *canvas) {
    canvas->matcher = NULL;
    if (canvas->blitter.indexed || canvas->target.format == WEFT_FORMAT_INDEX8) {
        canvas->matcher = weft_matching_for(&canvas->matching, &canvas->frame_palette);
        if (!canvas->matcher) return WEFT_ERROR_MEMORY;
    }
    if (canvas->tracks_damage && weft_damage_begin(&canvas->damage, canvas->target.width,
                                                   canvas->target.height) != WEFT_OK) {
        return WEFT_ERROR_MEMORY;
    }
    return weft_commands_set_depth(&canvas->commands, 0, false);
}

WeftStatus weft_begin(WeftCanvas *canvas) {
    WeftStatus status = weft_canvas_check(canvas, PHASE_IDLE, __func__);
    if (status == WEFT_OK) status = weft_canvas_survey(canvas, __func__);
    if (status != WEFT_OK) return status;
    weft_canvas_unlock(canvas);
    canvas->changes = (WeftDamage){0};
    status = prepare(canvas);
    if (status != WEFT_OK) return status;
    canvas->phase = PHASE_RECORDING;
    canvas->failure = WEFT_OK;
    canvas->stats = (WeftFrameStats){0};
    canvas->leading_scrolls = 0;
    canvas->frames++;
    canvas->begun_at = weft_seconds();
    weft_state_reset(canvas);
    return WEFT_OK;
}

static void draw_recorded(WeftCanvas *canvas, const char *call, bool last) {
    const double start = weft_seconds();
    canvas->phase = PHASE_DRAWING;
    canvas->stats.commands += canvas->commands.count;
    weft_canvas_replay(canvas, call, last);
    canvas->phase = last ? PHASE_IDLE : PHASE_RECORDING;
    canvas->stats.record_seconds = start - canvas->begun_at - canvas->stats.draw_seconds;
    canvas->stats.draw_seconds += weft_seconds() - start;
}

WeftStatus weft_flush(WeftCanvas *canvas) {
    const WeftStatus status = weft_canvas_check(canvas, PHASE_RECORDING, __func__);
    if (status != WEFT_OK) return status;
    if (canvas->commands.count > 0 || canvas->plane.needs_showing) {
        draw_recorded(canvas, __func__, false);
        weft_record_fence(canvas);
    }
    return first_failure(canvas);
}

WeftStatus weft_end(WeftCanvas *canvas) {
    const WeftStatus status = weft_canvas_check(canvas, PHASE_RECORDING, __func__);
    if (status != WEFT_OK) return status;
    draw_recorded(canvas, __func__, true);
    canvas->last_stats = canvas->stats;
    canvas->everything = weft_box_to_rect(canvas->clip);
    canvas->changes = (WeftDamage){&canvas->everything, canvas->everything.width > 0};
    if (canvas->tracks_damage) {
        canvas->changes =
            (WeftDamage){canvas->damage.rects, weft_damage_end(&canvas->damage, canvas->clip)};
        /* After a failure the pixels may not be what the commands say. */
        if (canvas->failure != WEFT_OK) {
            weft_damage_mark(&canvas->damage, canvas->clip, MARK_REDRAW);
        }
    }
    return first_failure(canvas);
}

WeftFrameStats weft_canvas_stats(const WeftCanvas *canvas) {
    return canvas ? canvas->last_stats : (WeftFrameStats){0};
}

WeftDamage weft_canvas_damage(const WeftCanvas *canvas) {
    return canvas ? canvas->changes : (WeftDamage){0};
}

void weft_canvas_invalidate(WeftCanvas *canvas, WeftRect rect) {
    if (!canvas || canvas->phase == PHASE_DRAWING) {
        (void)weft_canvas_check(canvas, PHASE_IDLE, __func__);
        return;
    }
    weft_damage_mark(&canvas->damage, weft_box_from_rect(rect), MARK_REDRAW);
}
