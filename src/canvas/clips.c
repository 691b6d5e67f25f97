/* Clipping to paths and sprites. The mask is made at the call, and a command is wrapped only if it
 * may reach outside it. */
#include "src/canvas/areas.h"
#include "src/canvas/paths.h"
#include "src/canvas/upright.h"

#include <weft/clip.h>

static void clip_barrier(WeftCanvas *canvas, Op *op, const ClipMask *mask) {
    Barrier barrier = *op->subject.barrier;
    if (barrier.kind == BARRIER_SCROLL || barrier.kind == BARRIER_SNAPSHOT) return;
    Box box = barrier.kind == BARRIER_BLUR ? barrier.as.blur.box : weft_op_box(op);
    if (barrier.kind == BARRIER_SHADER) box = barrier.as.shading.box;
    const size_t bytes = weft_barrier_saved_bytes(mask, box);
    Barrier *copy = weft_record_bytes(canvas, sizeof *copy + bytes);
    if (!copy) return;
    barrier.clip = (BarrierClip){mask, box, (uint8_t *)(copy + 1)};
    *copy = barrier;
    op->subject.barrier = copy;
}

static void clip_command(WeftCanvas *canvas, Command *command, const ClipMask *mask) {
    Op *op = &command->op;
    if (op->kind == OP_BARRIER) {
        clip_barrier(canvas, op, mask);
    } else {
        Wrapped *wrapped = weft_command_wrap(canvas, command, OP_CLIPPED);
        if (!wrapped) return;
        wrapped->by.mask = mask;
        canvas->nesting.clips = true;
    }
    if (!canvas->renderer.tracks_damage) return;
    command->hash = weft_hash_pair(weft_hash(command->hash, mask->hash), mask->bounds.left - op->x,
                                   mask->bounds.top - op->y);
}

void weft_clip_commands(WeftCanvas *canvas) {
    const ClipMask *mask = canvas->state.mask;
    DrawList *list = &canvas->list;
    for (size_t i = canvas->nesting.unclipped; mask && i < list->count; i++) {
        const Op *op = &list->commands[i].op;
        /* A barrier's box is all that it reads, which may lie outside the mask's bounds. */
        if (op->kind == OP_BARRIER || weft_mask_edges_in(mask, weft_op_box(op), 0) > 0) {
            clip_command(canvas, &list->commands[i], mask);
        }
    }
    canvas->nesting.unclipped = list->count;
}

void weft_finish_clipping(WeftCanvas *canvas) {
    weft_clip_commands(canvas);
    if (canvas->nesting.clips) canvas->list.scratch_bytes += CLIP_SCRATCH_BYTES;
    canvas->nesting.clips = false;
    canvas->nesting.unclipped = 0;
}

/* Narrows the clip to what a shape or a warp with these bounds covers. `content` is the hash of the
 * warp's image. After a failure, nothing is drawn under the clip. */
static void narrow_to(WeftCanvas *canvas, Op op, Box bounds, uint64_t content) {
    State *state = &canvas->state;
    const Box box = weft_box_intersect(bounds, state->geometry.clip);
    state->geometry.clip = (Box){0};
    if (weft_box_is_empty(box)) return;
    op.box = weft_small_box(box);
    op.x = bounds.left;
    op.y = bounds.top;
    const ClipMask *mask = weft_masks_take(&canvas->nesting.masks, &op, content, state->mask,
                                           canvas->renderer.blitter.kernels);
    if (!mask) {
        weft_canvas_keep_error(canvas);
        return;
    }
    weft_clip_commands(canvas);
    state->mask = mask;
    state->geometry.clip = box;
    weft_state_rechoose_encoder(canvas);
}

/* Whether one more clip may be made. */
static bool count_clip(WeftCanvas *canvas, const char *call) {
    if (canvas->state.clip_count < WEFT_MAX_NESTING) {
        canvas->state.clip_count++;
        return true;
    }
    canvas->state.geometry.clip = (Box){0};
    return weft_canvas_accept(canvas, weft_fail(WEFT_ERROR_LIMIT,
                                                "%s: more than %d clips would be in force", call,
                                                WEFT_MAX_NESTING));
}

void weft_clip_path(WeftCanvas *canvas, const WeftPath *path, WeftFillRule rule) {
    if (!weft_canvas_records(canvas, __func__) || !count_clip(canvas, __func__)) return;
    const Shape *shape = weft_path_shape(canvas, __func__, path, rule);
    narrow_to(canvas, (Op){.kind = OP_SHAPE, .subject.shape = shape},
              shape ? shape->bounds : (Box){0}, 0);
}

/* Sets all of a warp but its image, and returns its bounds. */
static Box place_sprite(const State *state, const WeftSprite *sprite, WeftVector at, Warp *warp) {
    const WeftArea area = {at.x - (float)sprite->anchor.x, at.y - (float)sprite->anchor.y,
                           (float)sprite->width, (float)sprite->height};
    const Box bounds = weft_area_bounds(state, area);
    if (!weft_boxes_meet(bounds, state->geometry.clip)) return (Box){0};
    const Quad quad = weft_map_edges(&state->geometry.transform, weft_edges_of(area));
    *warp = (Warp){.crop = {0, 0, sprite->width, sprite->height},
                   .bilinear = weft_filter_is_bilinear(state->filter)};
    if (warp->bilinear || !weft_quad_is_square_on(&quad)) return weft_warp_quad(warp, &quad);
    return weft_warp_box(warp, weft_quad_flip(&quad), bounds, state->geometry.clip);
}

void weft_clip_sprite(WeftCanvas *canvas, WeftSprite *sprite, float x, float y) {
    if (!weft_canvas_records(canvas, __func__) || !count_clip(canvas, __func__)) return;
    Warp warp;
    const Box bounds = weft_record_start_sprite(canvas, sprite, __func__)
                           ? place_sprite(&canvas->state, sprite, (WeftVector){x, y}, &warp)
                           : (Box){0};
    Form *form = weft_box_is_empty(bounds)
                     ? NULL
                     : weft_record_texture(canvas, sprite, WEFT_ZOOM_NORMAL, warp.crop);
    if (!form) {
        canvas->state.geometry.clip = (Box){0};
        return;
    }
    warp.image = &form->as.image;
    /* Pixels are hashed only for damage tracking, so without it the mask is made anew. */
    const uint64_t content = canvas->renderer.tracks_damage ? weft_record_form_hash(canvas, form)
                                                            : weft_record_fresh_hash(canvas);
    narrow_to(canvas, (Op){.kind = OP_WARP, .subject.warp = &warp}, bounds, content);
}
