/* Recording a sprite over any quad of the target. */
#include "src/canvas/areas.h"

#include "src/sprite/dense.h"
#include "src/sprite/sprite.h"
#include "src/sprite/upright.h"

static DrawSetup setup_of(WeftCanvas *canvas, uint32_t tint) {
    const State *state = &canvas->state;
    return (DrawSetup){&state->encoder,      state->effects,  tint,
                       state->geometry.clip, &canvas->target, &canvas->pins};
}

typedef struct Snapshot {
    Form *copy;
    Box box;
    KeptPixels from;
} Snapshot;

static void take_snapshot(const void *context) {
    const Snapshot *snapshot = context;
    weft_dense_read(snapshot->copy, &snapshot->from.pixels, snapshot->box);
}

/* Checks a form that was just pinned. If it is a copy of the target's own pixels, has the crop
 * copied again at this place in the order. */
static bool ready_form(WeftCanvas *canvas, const WeftSprite *sprite, Form *form, Box crop) {
    if (!form) {
        weft_canvas_keep_error(canvas);
        return false;
    }
    if (!sprite->borrowed || !weft_sprite_reads_target(sprite, &canvas->target)) return true;
    Snapshot *snapshot = weft_record_bytes(canvas, sizeof *snapshot);
    if (!snapshot) return false;
    snapshot->copy = form;
    snapshot->box = crop;
    weft_pixels_keep(&snapshot->from, weft_borrowed_pixels(sprite));
    const Barrier barrier = {BARRIER_SNAPSHOT, .as.snapshot = {take_snapshot, snapshot}};
    weft_record_barrier(canvas, &barrier, canvas->renderer.clip, weft_record_fresh_hash(canvas));
    return true;
}

Form *weft_record_texture(WeftCanvas *canvas, WeftSprite *sprite, WeftZoom level, Box crop) {
    const DrawSetup setup = setup_of(canvas, WEFT_WHITE);
    Form *form = weft_sprite_texture(&setup, sprite, level);
    return ready_form(canvas, sprite, form, crop) ? form : NULL;
}

static void record_upright(WeftCanvas *canvas, const Upright *upright, uint32_t tint) {
    const DrawSetup setup = setup_of(canvas, tint);
    Op op;
    Warp warp;
    Form *form = weft_upright_op(upright, &setup, &op, &warp);
    if (!ready_form(canvas, upright->sprite, form, upright->crop)) return;
    if (weft_box_is_empty(weft_op_box(&op))) return;
    const uint64_t content = weft_record_form_hash(canvas, form);
    if (op.kind == OP_WARP) {
        weft_record_warp(canvas, &warp, (Box){op.x, op.y, op.box.right, op.box.bottom}, tint,
                         content);
    } else {
        weft_record_op(canvas, &op, content);
    }
}

/* The flip that a quad which is square on the target gives its picture. */
static WeftFlip flip_of(const Quad *quad) {
    const Position from = quad->corners[0];
    const Position to = quad->corners[2];
    return (weft_quad_is_upright(quad) ? 0U : WEFT_FLIP_DIAGONAL) |
           (to.x < from.x ? WEFT_FLIP_HORIZONTAL : 0U) | (to.y < from.y ? WEFT_FLIP_VERTICAL : 0U);
}

/* Whether each texel lands on exactly one pixel, so that there is nothing to filter. */
static bool is_one_to_one(const Quad *quad, Box bounds, Box crop) {
    Position low;
    Position high;
    weft_quad_extremes(quad, &low, &high);
    const Box size = weft_box_flip(crop, 0, 0, flip_of(quad) & WEFT_FLIP_DIAGONAL);
    return low.x == bounds.left && low.y == bounds.top &&
           high.x == bounds.left + weft_box_width(size) &&
           high.y == bounds.top + weft_box_height(size);
}

/* Whether a side of the quad has less than 1 / sqrt(2) pixels for each texel of a level. */
static bool is_shrunk(Position from, Position to, int texels, int level) {
    const WeftVector side = {(float)(to.x - from.x), (float)(to.y - from.y)};
    return (double)weft_vector_dot(side, side) * (2 << 2 * level) < texels * texels;
}

static WeftZoom nearest_level(const Quad *quad, Box crop) {
    const Position *at = quad->corners;
    int level = 0;
    while (level < WEFT_ZOOM_OUT_8X && is_shrunk(at[0], at[1], weft_box_width(crop), level) &&
           is_shrunk(at[0], at[3], weft_box_height(crop), level)) {
        level++;
    }
    return (WeftZoom)level;
}

void weft_record_sprite(WeftCanvas *canvas, WeftSprite *sprite, Box crop, const Quad *quad,
                        uint32_t tint) {
    const Box bounds = weft_quad_bounds(quad);
    if (!weft_record_meets_clip(canvas, bounds)) return;
    const WeftFilter filter = canvas->state.filter;
    const bool levels =
        filter == WEFT_FILTER_LEVELS && !weft_sprite_reads_target(sprite, &canvas->target);
    const WeftZoom level = levels ? nearest_level(quad, crop) : WEFT_ZOOM_NORMAL;
    crop = weft_crop_at_level(crop, level);
    if (weft_quad_is_square_on(quad) &&
        (filter != WEFT_FILTER_BILINEAR || is_one_to_one(quad, bounds, crop))) {
        record_upright(canvas, &(Upright){sprite, level, crop, flip_of(quad), bounds}, tint);
        return;
    }
    Form *form = weft_record_texture(canvas, sprite, level, crop);
    if (!form) return;
    Warp warp = {
        .image = &form->as.image, .crop = crop, .bilinear = filter == WEFT_FILTER_BILINEAR};
    const Box outline = weft_warp_quad(&warp, quad);
    weft_record_warp(canvas, &warp, outline, tint, weft_record_form_hash(canvas, form));
}
