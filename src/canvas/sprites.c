/* The draw calls of single sprites. */
#include "src/canvas/areas.h"

/* Whether a whole sprite that is neither scaled nor turned is just one of its forms, moved. */
ALWAYS_INLINE bool draws_simply(const State *state, const WeftSprite *sprite) {
    return state->transform_kind == TRANSFORM_TRANSLATION &&
           !weft_filter_is_bilinear(state->filter) && !state->effects->shade && !sprite->live;
}

/* Whether a number is from 0 up to 2 * SNAP_REACH, by one comparison of its bits. */
ALWAYS_INLINE bool is_near(double biased) {
    static const double limit = 2.0 * SNAP_REACH;
    uint64_t bits[2];
    memcpy(&bits[0], &biased, sizeof biased);
    memcpy(&bits[1], &limit, sizeof limit);
    return bits[0] < bits[1];
}

/* Finds where the sprite's corner lands, unless that is far from any target. */
ALWAYS_INLINE bool place_simply(const State *state, const WeftSprite *sprite, WeftVector at,
                                WeftPoint *corner) {
    const Position biased = {state->bias.x - at.x, state->bias.y - at.y};
    if (!is_near(biased.x) || !is_near(biased.y)) return false;
    *corner = (WeftPoint){SNAP_REACH - (int)biased.x - sprite->anchor.x,
                          SNAP_REACH - (int)biased.y - sprite->anchor.y};
    return true;
}

ALWAYS_INLINE Box box_of(const WeftCanvas *canvas, const Form *form, WeftPoint corner) {
    return weft_box_intersect(
        (Box){corner.x, corner.y, corner.x + form->reach, corner.y + form->height},
        canvas->state.geometry.clip);
}

/* There is room for the command, and the form has its hash if that is needed. */
ALWAYS_INLINE void record_form(WeftCanvas *canvas, const Form *form, WeftPoint corner, Box box,
                               uint32_t tint) {
    const State *state = &canvas->state;
    Command *command = &canvas->list.commands[canvas->list.count++];
    command->op = (Op){weft_small_box(box), corner.x, corner.y,       tint,         WEFT_NO_INDEX,
                       form->kind,          0,        state->effects, form->subject};
    if (canvas->renderer.tracks_damage) command->hash = weft_command_hash(&command->op, form->hash);
}

/* The form that has served just such a draw before, or NULL. */
ALWAYS_INLINE Form *known_form(const State *state, const WeftSprite *sprite, WeftFlip flip,
                               uint32_t tint) {
    const uint64_t key = weft_encoder_tinted(&state->encoder, tint)->key + flip;
    Form *form = sprite->forms;
    while (form && form->draw_key != key) form = form->sibling;
    return form;
}

/* The fast path for a sprite that draws simply, and was drawn the same way before. Otherwise it
 * returns false, with nothing done. It calls no function, unless `pinning` allows that. */
ALWAYS_INLINE bool record_again(WeftCanvas *canvas, const WeftSprite *sprite, WeftVector at,
                                WeftFlip flip, uint32_t tint, bool pinning) {
    DrawList *list = &canvas->list;
    Form *form = known_form(&canvas->state, sprite, flip, tint);
    WeftPoint corner;
    if (!form || list->count == list->capacity ||
        (canvas->renderer.tracks_damage && form->hash == 0) ||
        !place_simply(&canvas->state, sprite, at, &corner)) {
        return false;
    }
    const Box box = box_of(canvas, form, corner);
    if (weft_box_is_empty(box)) {
        canvas->stats.culled++;
        return true;
    }
    Pins *pins = &canvas->pins;
    if (form->pinned_by != pins && !(pinning && weft_pins_try(pins, form))) return false;
    sprite->cache->stats.hits++;
    record_form(canvas, form, corner, box, tint);
    return true;
}

/* Records a sprite that draws simply, and caches the lookup, so that later draws skip it. */
static void record_simply(WeftCanvas *canvas, WeftSprite *sprite, WeftVector at, WeftFlip flip,
                          uint32_t tint) {
    if (record_again(canvas, sprite, at, flip, tint, true)) return;
    const State *state = &canvas->state;
    WeftPoint corner = {FAR_AWAY, FAR_AWAY};
    (void)place_simply(state, sprite, at, &corner);
    const Box size = weft_box_flip((Box){0, 0, sprite->width, sprite->height}, sprite->width,
                                   sprite->height, flip & WEFT_FLIP_DIAGONAL);
    if (!weft_record_meets_clip(canvas, weft_box_move(size, corner.x, corner.y))) return;

    const Encoder *encoder = weft_encoder_tinted(&state->encoder, tint);
    Form *form = weft_sprite_form(sprite, encoder, (Pose){0, (uint8_t)flip}, &canvas->pins);
    if (!form || !weft_list_make_room(&canvas->list)) {
        weft_canvas_keep_error(canvas);
        return;
    }
    form->draw_key = encoder->key + flip;
    if (canvas->renderer.tracks_damage) (void)weft_form_hash(form);
    const Box box = box_of(canvas, form, corner);
    if (weft_record_meets_clip(canvas, box)) record_form(canvas, form, corner, box, tint);
}

/* The instance's linear part after the canvas's, with no translation. */
static WeftTransform linear_part(const State *state, const WeftInstance *instance) {
    const WeftVector turn =
        instance->angle == 0 ? (WeftVector){1, 0} : weft_vector_from_angle(instance->angle);
    const WeftVector scale = instance->scale;
    const WeftTransform own = {
        turn.x * scale.x, turn.y * scale.x, -turn.y * scale.y, turn.x * scale.y, 0, 0};
    if (state->transform_kind == TRANSFORM_TRANSLATION) return own;
    WeftTransform outer = state->transform;
    outer.tx = outer.ty = 0;
    return weft_transform_multiply(outer, own);
}

static void record_transformed(WeftCanvas *canvas, const WeftInstance *instance, Box crop,
                               uint32_t tint) {
    WeftSprite *sprite = instance->sprite;
    const WeftTransform linear = linear_part(&canvas->state, instance);
    if (weft_determinant(&linear) == 0) return;
    const WeftTransform *outer = &canvas->state.geometry.transform;
    const WeftVector pivot = instance->pivot;
    Position fixed = weft_map_point(outer, instance->x, instance->y);
    fixed.x += (double)outer->a * pivot.x + (double)outer->c * pivot.y;
    fixed.y += (double)outer->b * pivot.x + (double)outer->d * pivot.y;

    const WeftFlip flip = instance->flip;
    const Box part = weft_box_move(weft_box_flip(crop, sprite->width, sprite->height, flip),
                                   -sprite->anchor.x, -sprite->anchor.y);
    const bool across = flip & WEFT_FLIP_HORIZONTAL;
    const bool down = flip & WEFT_FLIP_VERTICAL;
    Quad quad = weft_map_edges(&linear, (Edges){(float)(across ? part.right : part.left) - pivot.x,
                                                (float)(down ? part.bottom : part.top) - pivot.y,
                                                (float)(across ? part.left : part.right) - pivot.x,
                                                (float)(down ? part.top : part.bottom) - pivot.y});
    Position *at = quad.corners;
    if (flip & WEFT_FLIP_DIAGONAL) quad = (Quad){{at[0], at[3], at[2], at[1]}};
    for (int i = 0; i < 4; i++) at[i] = (Position){at[i].x + fixed.x, at[i].y + fixed.y};
    if (canvas->state.followed.is_set) {
        weft_camera_steady(canvas, weft_map_point(outer, instance->x, instance->y), &quad);
    }
    weft_record_sprite(canvas, sprite, crop, &quad, tint);
}

WeftInstance weft_instance(WeftSprite *sprite, float x, float y) {
    return (WeftInstance){sprite,
                          x,
                          y,
                          .scale = {1, 1},
                          .tint = WEFT_WHITE,
                          .crop = {0, 0, WEFT_MAX_SIDE, WEFT_MAX_SIDE}};
}

NEVER_INLINE void draw_sprite(WeftCanvas *canvas, WeftSprite *sprite, float x, float y) {
    if (!weft_record_start_sprite(canvas, sprite, "weft_draw_sprite")) return;
    const WeftVector at = {x, y};
    const uint32_t tint = canvas->state.tint;
    if (draws_simply(&canvas->state, sprite)) {
        record_simply(canvas, sprite, at, WEFT_FLIP_NONE, tint);
        return;
    }
    const WeftInstance instance = weft_instance(sprite, x, y);
    record_transformed(canvas, &instance, (Box){0, 0, sprite->width, sprite->height}, tint);
}

void weft_draw_sprite(WeftCanvas *canvas, WeftSprite *sprite, float x, float y) {
    if (canvas && sprite && canvas->phase == PHASE_RECORDING && canvas->state.effects &&
        draws_simply(&canvas->state, sprite) &&
        record_again(canvas, sprite, (WeftVector){x, y}, WEFT_FLIP_NONE, canvas->state.tint,
                     false)) {
        return;
    }
    draw_sprite(canvas, sprite, x, y);
}

void weft_record_sprites(WeftCanvas *canvas, const PlacedSprite *sprites, size_t count) {
    const State *state = &canvas->state;
    for (const PlacedSprite *next = sprites; next < sprites + count; next++) {
        if (!state->effects || !draws_simply(state, next->sprite) ||
            !record_again(canvas, next->sprite, next->at, WEFT_FLIP_NONE, state->tint, false)) {
            draw_sprite(canvas, next->sprite, next->at.x, next->at.y);
        }
    }
}

static void draw_instance(WeftCanvas *canvas, const WeftInstance *instance, const char *call) {
    WeftSprite *sprite = instance->sprite;
    if (!weft_record_start_sprite(canvas, sprite, call)) return;
    const State *state = &canvas->state;
    const uint32_t tint = weft_state_tint(state, instance->tint);
    const Box whole = {0, 0, sprite->width, sprite->height};
    const Box crop = weft_box_from_rect(instance->crop);
    if (instance->angle == 0 && instance->scale.x == 1 && instance->scale.y == 1 &&
        weft_box_covers(crop, whole) && draws_simply(state, sprite)) {
        const WeftVector at = {instance->x, instance->y};
        const WeftFlip flip = instance->flip & ALL_FLIPS;
        record_simply(canvas, sprite, at, flip, tint);
    } else if (!weft_box_is_empty(weft_box_intersect(crop, whole))) {
        record_transformed(canvas, instance, weft_box_intersect(crop, whole), tint);
    }
}

static void draw_instances(WeftCanvas *canvas, const WeftInstance *instances, size_t count,
                           const char *call) {
    if (!weft_canvas_records(canvas, call)) return;
    if (!instances && count > 0) {
        weft_canvas_accept(canvas, weft_fail_null(call, "the pointer to the instances"));
        return;
    }
    for (size_t i = 0; i < count; i++) draw_instance(canvas, &instances[i], call);
}

void weft_draw_instance(WeftCanvas *canvas, const WeftInstance *instance) {
    draw_instances(canvas, instance, 1, __func__);
}

void weft_draw_instances(WeftCanvas *canvas, const WeftInstance *instances, size_t count) {
    draw_instances(canvas, instances, count, __func__);
}
