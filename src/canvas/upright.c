#include "src/canvas/upright.h"

#include "src/sprite/dense.h"
#include "src/sprite/parts.h"
#include "src/sprite/sprite.h"

/* A draw that reads more squares than this of a changing sprite is damaged square by square. */
enum {
    FEW_SQUARES = 4
};

static DrawSetup setup_of(WeftCanvas *canvas, uint32_t tint) {
    const State *state = &canvas->state;
    return (DrawSetup){&state->encoder, state->effects, tint, state->geometry.clip,
                       &canvas->target, &canvas->pins,  NULL};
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
    Form *form = weft_sprite_texture(&setup, sprite, level, crop);
    return ready_form(canvas, sprite, form, crop) ? form : NULL;
}

/* The pixels of a draw that read some squares of a changing sprite. */
static Box readers_of(const Upright *upright, Box squares) {
    const Box texels = {squares.left * VERSION_SQUARE, squares.top * VERSION_SQUARE,
                        squares.right * VERSION_SQUARE, squares.bottom * VERSION_SQUARE};
    return weft_sampling_readers(&upright->sampling, weft_upright_from_sprite(upright, texels));
}

/* Lists the pixels that come from each square of a changing sprite, with its version. */
static void record_patches(WeftCanvas *canvas, const Upright *upright, Box squares, Box box) {
    DrawList *list = &canvas->list;
    const size_t count = (size_t)weft_box_width(squares) * (size_t)weft_box_height(squares);
    Patch *next =
        weft_reserve(list->patches, &list->patch_capacity, list->patch_count + count, sizeof *next);
    if (!next) {
        weft_canvas_keep_error(canvas);
        return;
    }
    list->patches = next;
    next += list->patch_count;
    const Changes *changes = weft_sprite_changes(upright->sprite);
    const uint64_t salt = weft_hash(changes->identity, (uint32_t)canvas->state.depth);
    Span columns[WEFT_MAX_SIDE / VERSION_SQUARE];
    for (int i = squares.left; i < squares.right; i++) {
        const Box pixels = readers_of(upright, (Box){i, 0, i + 1, 0});
        columns[i] = (Span){pixels.left, pixels.right};
    }
    for (int row = squares.top; row < squares.bottom; row++) {
        const Box rows = readers_of(upright, (Box){0, row, 0, row + 1});
        const uint64_t *versions = changes->versions + (ptrdiff_t)row * changes->columns;
        for (int i = squares.left; i < squares.right; i++) {
            const Box pixels = {columns[i].left, rows.top, columns[i].right, rows.bottom};
            const Box seen = weft_box_intersect(
                weft_box_move(pixels, upright->corner.x, upright->corner.y), box);
            if (weft_box_is_empty(seen)) continue;
            *next++ = (Patch){weft_small_box(seen), weft_hash(salt, versions[i])};
        }
    }
    list->patch_count = (size_t)(next - list->patches);
}

/* The hash of what a draw shows, which is the same whether or not it has a part. */
static uint64_t content_of(WeftCanvas *canvas, const Upright *upright, Box box) {
    WeftSprite *sprite = upright->sprite;
    const Sampling *sampling = &upright->sampling;
    if (sprite->borrowed) return weft_record_fresh_hash(canvas);
    weft_canvas_accept(canvas, weft_sprite_hash(sprite, &canvas->pins));
    const uint64_t hash = sprite->content_hash + weft_sampling_hash(sampling);
    if (!weft_sprite_changes(sprite)) return hash;
    const Box reads = weft_upright_reads(upright);
    const Box squares = weft_version_squares(reads);
    if (sampling->level != 0 || weft_sampling_refilter(sampling) ||
        sampling->flip & WEFT_FLIP_DIAGONAL ||
        weft_box_width(squares) * weft_box_height(squares) <= FEW_SQUARES) {
        return weft_hash(hash, weft_sprite_version_in(sprite, reads));
    }
    record_patches(canvas, upright, squares, box);
    return hash;
}

static void record_strip(WeftCanvas *canvas, const Upright *strip, const DrawSetup *setup) {
    SpriteOp made;
    if (!weft_canvas_accept(canvas, weft_upright_op(strip, setup, &made)) ||
        !ready_form(canvas, strip->sprite, made.form, weft_large_box(strip->sampling.crop)) ||
        weft_box_is_empty(weft_op_box(&made.op))) {
        return;
    }
    if (made.own_bytes > 0) {
        void *copy = weft_record_bytes(canvas, made.own_bytes);
        if (!copy) return;
        made.op.subject.any = memcpy(copy, &made.own, made.own_bytes);
    }
    uint64_t content = 0;
    if (canvas->renderer.tracks_damage) {
        content = made.posed ? weft_form_hash(made.form)
                             : content_of(canvas, strip,
                                          weft_box_intersect(weft_upright_box(strip), setup->clip));
    }
    weft_record_hashed(canvas, &made.op, content);
}

NEVER_INLINE void record_strips(WeftCanvas *canvas, const Upright *upright, uint32_t tint) {
    DrawSetup setup = setup_of(canvas, tint);
    if (weft_blitter_keeps_parts(&canvas->renderer.blitter) &&
        weft_upright_may_keep(upright, &setup)) {
        if (!weft_canvas_accept(canvas, weft_admission_prepare(&canvas->admission))) return;
        setup.admission = &canvas->admission;
    }
    const int rows = weft_upright_strip_rows(upright, &setup);
    const int first = weft_max(setup.clip.top - upright->corner.y, 0) / rows * rows;
    const int end = weft_min(setup.clip.bottom - upright->corner.y, upright->sampling.height);
    for (int top = first; top < end; top += rows) {
        const Upright strip = weft_upright_strip(upright, top, rows);
        record_strip(canvas, &strip, &setup);
    }
}

/* Whether the draw is the whole of a zoom level at that level's own size. */
ALWAYS_INLINE bool is_pose(const Upright *upright) {
    const Sampling *sampling = &upright->sampling;
    return !upright->sprite->live && sampling->kind == SAMPLING_UNSCALED &&
           weft_box_covers(
               weft_large_box(sampling->crop),
               weft_crop_at_level(weft_sprite_box(upright->sprite), (WeftZoom)sampling->level));
}

/* The fast path, for a draw whose pose or part is there. Otherwise it returns false, with nothing
 * done. */
ALWAYS_INLINE bool record_kept(WeftCanvas *canvas, const Upright *upright, uint32_t tint) {
    const State *state = &canvas->state;
    const WeftSprite *sprite = upright->sprite;
    const Sampling *sampling = &upright->sampling;
    const bool tracks = canvas->renderer.tracks_damage;
    if (canvas->list.count == canvas->list.capacity || state->effects->shade ||
        state->effects->remap) {
        return false;
    }
    const Encoder *encoder = weft_encoder_tinted(&state->encoder, tint);
    Form *form = NULL;
    uint64_t content = 0;
    if (is_pose(upright)) {
        form = weft_form_find(sprite, encoder, (Pose){(int8_t)sampling->level, sampling->flip});
        if (!form || (tracks && form->hash == 0)) return false;
        content = form->hash;
    } else {
        if (tracks && (sprite->content_hash == 0 || weft_sprite_changes(sprite))) return false;
        const uint64_t hash = weft_sampling_hash(sampling);
        form = weft_part_find(sprite, sampling, hash, encoder);
        content = sprite->content_hash + hash;
    }
    if (!form || (form->pinned_by != &canvas->pins && !weft_pins_try(&canvas->pins, form))) {
        return false;
    }
    sprite->cache->stats.hits++;
    Command *command = &canvas->list.commands[canvas->list.count++];
    weft_set_form_op(&command->op, form, upright->corner, state->geometry.clip, tint,
                     state->effects);
    if (tracks) command->hash = weft_command_hash(&command->op, content);
    return true;
}

NEVER_INLINE void record_any_fitting(WeftCanvas *canvas, WeftSprite *sprite, Fitting fitting,
                                     uint32_t tint) {
    Upright upright = {.sprite = sprite};
    upright.sampling = weft_sampling_fitted(fitting.crop, fitting.flip, fitting.level, &fitting.box,
                                            canvas->state.geometry.clip);
    upright.corner = (WeftPoint){fitting.box.left, fitting.box.top};
    if (!record_kept(canvas, &upright, tint)) record_strips(canvas, &upright, tint);
}

void weft_record_fitted(WeftCanvas *canvas, WeftSprite *sprite, const Fitting *fitting,
                        uint32_t tint) {
    const Box box = fitting->box;
    const Upright upright = {sprite,
                             weft_sampling_unscaled(fitting->crop, fitting->flip, fitting->level),
                             .corner = {box.left, box.top}};
    const bool unscaled = weft_box_width(box) == upright.sampling.width &&
                          weft_box_height(box) == upright.sampling.height;
    if (!unscaled || !record_kept(canvas, &upright, tint)) {
        record_any_fitting(canvas, sprite, *fitting, tint);
    }
}

/* Whether the draw is of an enlarged sprite, and the stretch kernel can read the original. */
static bool reads_original(const WeftCanvas *canvas, const Upright *upright) {
    const WeftSprite *sprite = upright->sprite;
    const Sampling *sampling = &upright->sampling;
    const Effects *effects = canvas->state.effects;
    return sprite->kind == SOURCE_CUT && sprite->source.cut.repeats.across && !sprite->borrowed &&
           sprite->source.cut.atlas->width > 1 && sampling->kind == SAMPLING_BILINEAR &&
           sampling->level == 0 && sampling->flip == 0 &&
           weft_box_covers(weft_large_box(sampling->crop), weft_sprite_box(sprite)) &&
           !effects->shade && !effects->remap && !canvas->renderer.matcher &&
           canvas->renderer.blitter.kernels->draw_stretch;
}

void weft_record_upright_warp(WeftCanvas *canvas, WeftSprite *sprite, const Warp *warp,
                              WeftZoom level, Box bounds, uint32_t tint) {
    Upright upright = {sprite,
                       weft_sampling_of_warp(warp, level, &bounds, canvas->state.geometry.clip),
                       .corner = {0}};
    upright.corner = (WeftPoint){bounds.left, bounds.top};
    if (reads_original(canvas, &upright)) {
        upright.repeats = sprite->source.cut.repeats;
        upright.sprite = sprite->source.cut.atlas;
    } else if (record_kept(canvas, &upright, tint)) {
        return;
    }
    record_strips(canvas, &upright, tint);
}
