/* The state that decides how lines end, turn and break into dashes. */
#include "src/canvas/canvas.h"

void weft_set_line_cap(WeftCanvas *canvas, WeftLineCap cap) {
    if (!weft_canvas_records(canvas, __func__)) return;
    if ((unsigned)cap > WEFT_CAP_SQUARE) {
        weft_canvas_accept(
            canvas, weft_fail(WEFT_ERROR_ARGUMENT, "%s: %d is not a cap", __func__, (int)cap));
        return;
    }
    canvas->state.geometry.line_style.cap = cap;
}

void weft_set_line_join(WeftCanvas *canvas, WeftLineJoin join) {
    if (!weft_canvas_records(canvas, __func__)) return;
    if ((unsigned)join > WEFT_JOIN_BEVEL) {
        weft_canvas_accept(
            canvas, weft_fail(WEFT_ERROR_ARGUMENT, "%s: %d is not a join", __func__, (int)join));
        return;
    }
    canvas->state.geometry.line_style.join = join;
}

void weft_set_mitre_limit(WeftCanvas *canvas, float limit) {
    if (!weft_canvas_records(canvas, __func__)) return;
    if (!weft_is_finite(limit) || limit < 1) {
        weft_canvas_accept(canvas,
                           weft_fail(WEFT_ERROR_ARGUMENT,
                                     "%s: the limit is %g, and must be finite and at least 1",
                                     __func__, (double)limit));
        return;
    }
    canvas->state.geometry.line_style.mitre_limit = (float)weft_lesser(limit, MAX_MITRE_LIMIT);
}

static WeftStatus check_dashes(const char *call, const float *lengths, size_t count, float offset) {
    if (!lengths) return weft_fail_null(call, "lengths");
    if (count > WEFT_MAX_DASH_LENGTHS) {
        return weft_fail(WEFT_ERROR_LIMIT, "%s: a pattern has at most %d lengths", call,
                         WEFT_MAX_DASH_LENGTHS);
    }
    if (!weft_is_finite(offset)) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: the offset is not finite", call);
    }
    bool advances = false;
    for (size_t i = 0; i < count; i++) {
        if (!weft_is_finite(lengths[i]) || lengths[i] < 0) {
            return weft_fail(WEFT_ERROR_ARGUMENT, "%s: lengths[%d] is negative or not finite", call,
                             (int)i);
        }
        advances |= lengths[i] > 0;
    }
    if (advances) return WEFT_OK;
    return weft_fail(WEFT_ERROR_ARGUMENT, "%s: all lengths are 0, so the pattern would never end",
                     call);
}

void weft_set_dashes(WeftCanvas *canvas, const float *lengths, size_t count, float offset) {
    if (!weft_canvas_records(canvas, __func__)) return;
    canvas->state.geometry.line_style.dashes = NULL;
    if (count == 0 || !weft_canvas_accept(canvas, check_dashes(__func__, lengths, count, offset))) {
        return;
    }
    const size_t even = count % 2 ? 2 * count : count;
    Dashes *dashes = weft_arena_take(&canvas->copies.arena, sizeof *dashes + even * sizeof(float));
    if (!dashes) {
        weft_canvas_keep_error(canvas);
        return;
    }
    *dashes = (Dashes){.offset = offset, .count = (int)even};
    for (size_t i = 0; i < even; i++) {
        dashes->lengths[i] = lengths[i % count];
        dashes->period += dashes->lengths[i];
    }
    dashes->hash =
        weft_hash_bytes(weft_hash_bytes(0, &offset, sizeof offset), lengths, count * sizeof(float));
    canvas->state.geometry.line_style.dashes = dashes;
}
