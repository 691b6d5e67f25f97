#include "blitters/nested.h"
#include "src/canvas/canvas.h"

const Geometry *weft_record_start(WeftCanvas *canvas, const char *call) {
    return weft_canvas_records(canvas, call) ? &canvas->state.geometry : NULL;
}

void *weft_record_bytes(WeftCanvas *canvas, size_t size) {
    void *bytes = weft_arena_take(&canvas->list.arena, size);
    if (!bytes) weft_canvas_keep_error(canvas);
    return bytes;
}

void weft_record_culled(WeftCanvas *canvas) {
    canvas->stats.culled++;
}

/* Sets the op of something with these bounds, which meet the clip. It has no colour or subject yet.
 */
ALWAYS_INLINE void place_op(Op *op, const State *state, Box bounds, OpKind kind) {
    op->box = weft_small_box(weft_box_intersect(bounds, state->geometry.clip));
    op->x = bounds.left;
    op->y = bounds.top;
    op->color = 0;
    op->index = state->index;
    op->kind = (uint8_t)kind;
    op->padding = 0;
    op->effects = state->effects;
    op->subject.any = NULL;
}

ALWAYS_INLINE Op op_within(const State *state, Box bounds, OpKind kind) {
    Op op;
    place_op(&op, state, bounds, kind);
    return op;
}

/* Under a paint, the colour is a tint, and the effects wait for the paint's pixels. */
ALWAYS_INLINE uint32_t fill_color(const WeftCanvas *canvas, WeftColor color) {
    if (canvas->state.paint) return weft_state_tint(&canvas->state, color);
    return weft_filled_color(canvas->renderer.blitter.kernels, canvas->state.effects, color,
                             canvas->state.tint);
}

/* The op is built in place: a copy would wait for the small stores that made it. */
ALWAYS_INLINE void record_colored(WeftCanvas *canvas, Box box, uint32_t color) {
    DrawList *list = &canvas->list;
    if (!weft_list_make_room(list)) {
        weft_canvas_keep_error(canvas);
        return;
    }
    Command *command = &list->commands[list->count++];
    place_op(&command->op, &canvas->state, box, OP_FILL);
    command->op.color = color;
    command->hash = canvas->renderer.tracks_damage ? weft_command_hash(&command->op, 0) : 0;
}

void weft_record_colored(WeftCanvas *canvas, Box box, uint32_t color) {
    record_colored(canvas, box, color);
}

void weft_record_fill(WeftCanvas *canvas, Box box, WeftColor color) {
    if (!weft_record_meets_clip(canvas, box) || !weft_state_effects(canvas)) return;
    const size_t first = canvas->list.count;
    record_colored(canvas, box, fill_color(canvas, color));
    if (canvas->state.paint) weft_paint_commands(canvas, first);
}

void weft_record_shape(WeftCanvas *canvas, const Shape *shape, WeftColor color) {
    if (!weft_record_meets_clip(canvas, shape->bounds) || !weft_state_effects(canvas)) return;
    Op op = op_within(&canvas->state, shape->bounds, OP_SHAPE);
    op.color = fill_color(canvas, color);
    op.subject.shape = shape;
    DrawList *list = &canvas->list;
    if (shape->scratch_bytes > list->scratch_bytes) {
        list->scratch_bytes = shape->scratch_bytes;
    }
    const size_t first = list->count;
    weft_record_op(canvas, &op, 0);
    if (canvas->state.paint) weft_paint_commands(canvas, first);
}

void weft_record_polygon(WeftCanvas *canvas, const Polygon *polygon, Box bounds, uint32_t color) {
    if (!weft_record_meets_clip(canvas, bounds)) return;
    Polygon *copy = weft_record_bytes(canvas, sizeof *copy);
    if (!copy) return;
    *copy = *polygon;
    Op op = op_within(&canvas->state, bounds, OP_POLYGON);
    op.color = color;
    op.subject.polygon = copy;
    weft_record_op(canvas, &op, 0);
}

void weft_record_warp(WeftCanvas *canvas, const Warp *warp, Box bounds, uint32_t tint,
                      uint64_t content) {
    if (!weft_record_meets_clip(canvas, bounds) || !weft_state_effects(canvas)) return;
    Warp *copy = weft_record_bytes(canvas, sizeof *copy);
    if (!copy) return;
    *copy = *warp;
    Op op = op_within(&canvas->state, bounds, OP_WARP);
    op.color = tint;
    op.subject.warp = copy;
    weft_record_op(canvas, &op, content);
}

void weft_record_barrier(WeftCanvas *canvas, const Barrier *barrier, Box box, uint64_t content) {
    Barrier *copy = weft_record_bytes(canvas, sizeof *copy);
    if (!copy) return;
    *copy = *barrier;
    canvas->list.barriers++;
    const Op op = {.box = weft_small_box(box),
                   .kind = OP_BARRIER,
                   .effects = &weft_effects_over,
                   .subject.barrier = copy};
    weft_record_op(canvas, &op, content);
}

Wrapped *weft_command_wrap(WeftCanvas *canvas, Command *command, OpKind kind) {
    Wrapped *wrapped = weft_record_bytes(canvas, sizeof *wrapped);
    if (!wrapped) return NULL;
    *wrapped = (Wrapped){.subject = command->op.subject, .kind = command->op.kind};
    command->op.kind = (uint8_t)kind;
    command->op.subject.wrapped = wrapped;
    return wrapped;
}

void weft_record_fence(WeftCanvas *canvas) {
    weft_canvas_accept(canvas, weft_list_set_depth(&canvas->list, canvas->state.depth, true));
}
