#include "src/sprite/form.h"

#include "src/base/error.h"
#include "src/base/hash.h"
#include "src/sprite/dense.h"
#include "src/sprite/sprite.h"

static void attach_dense(Form *form, WeftSprite *sprite) {
    form->serves = sprite->live ? UINT8_MAX : weft_encodings_served(&form->as.image);
    form->serves &= (uint8_t)~weft_encoding_bit(form->data_bytes > 0 ? ENCODINGS : ENCODING_COPY);
    weft_form_attach(form, sprite);
}

void weft_sprite_adopt(WeftSprite *sprite, Form *dense, bool permanent) {
    weft_form_set_permanent(dense, permanent);
    attach_dense(dense, sprite);
}

/* A palette that cycles would otherwise leave a stencil behind at each step. */
static void drop_stencils(const WeftSprite *sprite, uint64_t kept_variant) {
    for (Form *form = sprite->forms, *next = NULL; form; form = next) {
        next = form->sibling;
        if (form->kind == OP_STENCIL && form->variant != kept_variant) weft_form_drop(form);
    }
}

static Form *encode(WeftSprite *sprite, Form *dense, const Encoder *encoder) {
    if (encoder->encoding == ENCODING_STENCIL) drop_stencils(sprite, encoder->variant);
    Form *form = weft_encode(dense, encoder);
    if (!form) return NULL;
    form->serves = weft_encoding_bit(encoder->encoding);
    form->variant = encoder->variant;
    form->pose = dense->pose;
    weft_form_attach(form, sprite);
    return form;
}

/* Pins the form if the sprite has it. Borrowed pixels may have changed since it was last pinned. */
static Form *pin_if_ready(WeftSprite *sprite, const Encoder *encoder, Pose pose) {
    Form *form = weft_form_find(sprite, encoder, pose);
    if (form && form->borrowed && form->pins == 0 && !form->permanent) {
        if (sprite->kind != SOURCE_BORROWED || pose.zoom != 0 || pose.flip != 0) {
            weft_form_drop(form);
            return NULL;
        }
        weft_dense_read(form, weft_borrowed_pixels(sprite), (Box){0, 0, form->width, form->height});
    }
    if (form) weft_form_pin(form);
    return form;
}

static Form *make_dense(WeftSprite *sprite, Pose pose, Pins *pins);

static Form *pin_dense(WeftSprite *sprite, Pose pose, Pins *pins) {
    Form *form = pin_if_ready(sprite, &weft_encoder_dense, pose);
    return form ? form : make_dense(sprite, pose, pins);
}

Form *weft_sprite_pin_step(WeftSprite *sprite, WeftZoom level, Pins *pins) {
    Form *form = pin_dense(sprite, (Pose){(int8_t)level, 0}, pins);
    if (!form || !pins || form->pinned_by == pins || form->permanent) return form;
    weft_form_pin(form);
    sprite->cache->step_bytes += form->data_bytes;
    if (weft_pins_add(pins, form) == WEFT_OK) return form;
    weft_form_unpin_step(form);
    return NULL;
}

static Form *cut_from_atlas(const WeftSprite *sprite, Pins *pins) {
    Form *atlas = weft_sprite_pin_step(sprite->source.cut.atlas, WEFT_ZOOM_NORMAL, pins);
    if (!atlas) return NULL;
    Form *form = weft_dense_cut(sprite->cache, &atlas->as.image, &sprite->source.cut,
                                (WeftPoint){sprite->width, sprite->height});
    weft_form_unpin_step(atlas);
    return form;
}

static Form *make_pose(WeftSprite *sprite, Pose pose, Pins *pins) {
    Form *from = pin_dense(sprite, (Pose){(int8_t)(pose.flip ? pose.zoom : 0), 0}, pins);
    if (!from) return NULL;
    const Box all = {0, 0, from->width, from->height};
    const Cut whole = {.box = weft_small_box(all), .flip = pose.flip};
    const Box size = weft_box_flip(all, from->width, from->height, pose.flip);
    Form *form = pose.flip ? weft_dense_cut(sprite->cache, &from->as.image, &whole,
                                            (WeftPoint){size.right, size.bottom})
                           : weft_dense_zoom(sprite->cache, &from->as.image, (WeftZoom)pose.zoom);
    weft_form_unpin_step(from);
    return form;
}

static Form *make_dense(WeftSprite *sprite, Pose pose, Pins *pins) {
    Form *form = NULL;
    if (pose.zoom != 0 || pose.flip != 0) {
        form = make_pose(sprite, pose, pins);
    } else {
        form =
            sprite->kind == SOURCE_CUT ? cut_from_atlas(sprite, pins) : weft_sprite_decode(sprite);
    }
    if (!form) return NULL;
    form->pose = pose;
    attach_dense(form, sprite);
    return form;
}

static Form *make_form(WeftSprite *sprite, const Encoder *encoder, Pose pose, Pins *pins) {
    if (encoder->encoding == ENCODING_COPY) return make_dense(sprite, pose, pins);
    Form *found = pin_if_ready(sprite, &weft_encoder_dense, pose);
    Form *dense = found ? found : make_dense(sprite, pose, pins);
    if (!dense || dense->serves & weft_encoding_bit(encoder->encoding)) return dense;
    Form *form = encode(sprite, dense, encoder);
    /* Pixels that were only a step on the way, and are cheap to make again, are not kept. */
    const bool cheap = pose.zoom != 0 || pose.flip != 0 || sprite->kind == SOURCE_CUT;
    if (!found && cheap) weft_form_drop(dense);
    weft_form_unpin_step(dense);
    return form;
}

Form *weft_sprite_pin(WeftSprite *sprite, const Encoder *encoder, Pose pose, Pins *pins) {
    WeftSpriteCache *cache = sprite->cache;
    Form *form = pin_if_ready(sprite, encoder, pose);
    if (form) {
        cache->stats.hits++;
    } else {
        weft_cache_note_miss(sprite);
        form = make_form(sprite, encoder, pose, pins);
        weft_cache_trim(cache);
    }
    if (form) form->undrawn = false;
    return form && pins && weft_pins_add(pins, form) != WEFT_OK ? NULL : form;
}

/* How many bytes at the start of its data are pointers. */
static size_t pointer_bytes(const Form *form) {
    if (form->kind == OP_RUNS) return sizeof(Runs);
    return form->kind == OP_LONG_RUNS ? sizeof(LongRuns) : 0;
}

uint64_t weft_form_hash(Form *form) {
    if (form->hash == 0) {
        const bool straight = form->kind == OP_IMAGE && form->as.image.straight;
        const uint64_t shape =
            weft_hash_pair(form->kind * 2U + straight, form->width, form->height);
        const size_t skipped = pointer_bytes(form);
        const uint8_t *data = weft_form_data(form);
        form->hash = weft_hash_bytes(shape, data + skipped, form->data_bytes - skipped) | 1;
    }
    return form->hash;
}

WeftStatus weft_sprite_hash(WeftSprite *sprite, Pins *pins) {
    if (sprite->content_hash != 0) return WEFT_OK;
    Form *dense = weft_sprite_pin_step(sprite, WEFT_ZOOM_NORMAL, pins);
    if (!dense) return weft_error_status();
    sprite->content_hash = weft_form_hash(dense);
    weft_form_unpin_step(dense);
    return WEFT_OK;
}

WeftStatus weft_sprite_encode(WeftSprite *sprite, const WeftBlitter *blitter) {
    if (!sprite) return weft_fail_null(__func__, "sprite");
    if (!blitter) blitter = weft_blitter_find(NULL);
    Blitter resolved;
    if (!blitter || weft_blitter_resolve(blitter, __func__, &resolved) != WEFT_OK) {
        return weft_error_status();
    }
    /* A stencil depends on a canvas's palette, so `palette-remap` only has the sprite decoded. */
    const Encoder encoder = resolved.indexed
                                ? weft_encoder_dense
                                : weft_encoder_for(&resolved, NULL, &weft_effects_over);
    Form *form = weft_sprite_pin(sprite, &encoder, (Pose){0}, NULL);
    if (!form) return weft_error_status();
    weft_form_unpin(form);
    return WEFT_OK;
}
