#include "src/sprite/form.h"

#include "blitters/encode.h"
#include "blitters/indexed.h"
#include "src/base/error.h"
#include "src/base/hash.h"
#include "src/base/memory.h"
#include "src/sprite/dense.h"
#include "src/sprite/sprite.h"

#define ENCODER(encoding, variant) encoding, variant, (variant) << 8 | ((encoding) + 1U) << 3

const Encoder weft_encoder_dense = {ENCODER(ENCODING_DENSE, 0U), .run_length = 0};

Encoder weft_encoder_for(const Blitter *blitter, const Matcher *matcher, const Effects *effects) {
    const int length = blitter->kernels->run_length;
    const WeftBlitter *face = blitter->face;
    if (length == 0 || weft_effects_are_dense(effects) || (matcher && !effects->plain)) {
        return weft_encoder_dense;
    }
    if (matcher) return (Encoder){ENCODER(ENCODING_STENCIL, matcher->hash | 1), .matcher = matcher};
    if (face->encode && face->draw && weft_effects_only_blend(effects)) {
        return (Encoder){ENCODER(ENCODING_PLUGIN, (uint64_t)(uintptr_t)face), length,
                         .plugin = face};
    }
    return (Encoder){ENCODER(ENCODING_RUNS, (uint64_t)length), .run_length = length};
}

static uint8_t bit_of(Encoding encoding) {
    return (uint8_t)(1 << encoding);
}

static void attach_dense(Form *form, WeftSprite *sprite) {
    const Image *image = &form->as.image;
    form->serves = bit_of(ENCODING_DENSE);
    if (form->data_bytes > 0) form->serves |= bit_of(ENCODING_COPY);
    if (sprite->live || !weft_needs_runs(image)) form->serves |= bit_of(ENCODING_RUNS);
    if (sprite->live || !image->crisp) form->serves |= bit_of(ENCODING_STENCIL);
    if (sprite->live) form->serves |= bit_of(ENCODING_PLUGIN);
    weft_form_attach(form, sprite);
}

void weft_sprite_adopt(WeftSprite *sprite, Form *dense, bool permanent) {
    dense->permanent = permanent;
    attach_dense(dense, sprite);
}

static Form *encode_runs(WeftSpriteCache *cache, const Image *image, int length) {
    if (!weft_needs_runs(image)) {
        const Cut whole = {.box = {0, 0, image->width, image->height}};
        return weft_dense_cut(cache, image, &whole, (WeftPoint){image->width, image->height});
    }
    if (weft_prefers_long_runs(image)) {
        const LongRunPlan plan = weft_plan_long_runs(image);
        Form *form = weft_form_create(cache, OP_LONG_RUNS, plan.bytes);
        if (form)
            form->subject.long_runs = weft_write_long_runs(image, &plan, weft_form_data(form));
        return form;
    }
    const RunPlan plan = weft_plan_runs(image, length);
    Form *form = weft_form_create(cache, OP_RUNS, plan.bytes);
    if (form) form->subject.runs = weft_write_runs(image, &plan, weft_form_data(form));
    return form;
}

static Form *encode_stencil(WeftSpriteCache *cache, const Image *image, const Matcher *matcher) {
    Form *form =
        weft_form_create(cache, OP_STENCIL, (size_t)image->width * (size_t)image->height * 2);
    if (!form) return NULL;
    form->as.stencil = weft_write_stencil(image, matcher, weft_form_data(form));
    form->subject.stencil = &form->as.stencil;
    return form;
}

/* The pixels are kept before the plug-in's encoding, for the draws that it declines. */
static Form *encode_for_plugin(Form *dense, const Encoder *encoder) {
    const Image *image = &dense->as.image;
    WeftPixels pixels = {.data = weft_form_data(dense),
                         .width = image->width,
                         .height = image->height,
                         .pitch = image->pitch,
                         .format = WEFT_FORMAT_ARGB8888};
    const size_t size = encoder->plugin->encode(&pixels, NULL);
    if (size == 0 || size > PTRDIFF_MAX / 2) {
        return encode_runs(dense->cache, image, encoder->run_length);
    }

    const size_t pixel_bytes = (size_t)image->pitch * (size_t)image->height;
    const size_t start = weft_align_size(pixel_bytes, LINE_BYTES);
    Form *form = weft_form_create(dense->cache, OP_PLUGIN, start + size);
    if (!form) return NULL;
    uint8_t *data = memset(weft_form_data(form), 0, start + size);
    pixels.data = memcpy(data, image->pixels, pixel_bytes);
    (void)encoder->plugin->encode(&pixels, data + start);
    form->as.image = *image;
    form->as.image.pixels = data;
    form->as.image.tags = NULL;
    form->plugin = (PluginSprite){data + start, &form->as.image};
    form->subject.plugin = &form->plugin;
    return form;
}

/* A palette that cycles would otherwise leave a stencil behind at each step. */
static void drop_stencils(const WeftSprite *sprite, uint64_t kept_variant) {
    for (Form *form = sprite->forms, *next = NULL; form; form = next) {
        next = form->sibling;
        if (form->kind == OP_STENCIL && form->variant != kept_variant) weft_form_drop(form);
    }
}

static Form *encode(WeftSprite *sprite, Form *dense, const Encoder *encoder) {
    Form *form = NULL;
    if (encoder->encoding == ENCODING_STENCIL) {
        drop_stencils(sprite, encoder->variant);
        form = encode_stencil(sprite->cache, &dense->as.image, encoder->matcher);
    } else if (encoder->encoding == ENCODING_PLUGIN) {
        form = encode_for_plugin(dense, encoder);
    } else {
        form = encode_runs(sprite->cache, &dense->as.image, encoder->run_length);
    }
    if (!form) return NULL;
    form->serves = bit_of(encoder->encoding);
    form->variant = encoder->variant;
    form->pose = dense->pose;
    form->width = dense->width;
    form->height = dense->height;
    form->reach = form->kind == OP_RUNS ? form->subject.runs->reach : dense->width;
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

/* The frame keeps the atlas, so that even a small budget decodes it only once for all its cuts. */
static Form *cut_from_atlas(const WeftSprite *sprite, Pins *pins) {
    Form *atlas = pin_dense(sprite->source.cut.atlas, (Pose){0}, pins);
    if (!atlas) return NULL;
    const bool keep = pins && atlas->pinned_by != pins;
    if (keep && weft_pins_add(pins, atlas) != WEFT_OK) return NULL;
    Form *form = weft_dense_cut(sprite->cache, &atlas->as.image, &sprite->source.cut,
                                (WeftPoint){sprite->width, sprite->height});
    if (!keep) weft_form_unpin(atlas);
    return form;
}

static Form *make_pose(WeftSprite *sprite, Pose pose, Pins *pins) {
    Form *from = pin_dense(sprite, (Pose){(int8_t)(pose.flip ? pose.zoom : 0), 0}, pins);
    if (!from) return NULL;
    const Cut whole = {.box = {0, 0, from->width, from->height}, .flip = pose.flip};
    const Box size = weft_box_flip(whole.box, from->width, from->height, pose.flip);
    Form *form = pose.flip ? weft_dense_cut(sprite->cache, &from->as.image, &whole,
                                            (WeftPoint){size.right, size.bottom})
                           : weft_dense_zoom(sprite->cache, &from->as.image, (WeftZoom)pose.zoom);
    weft_form_unpin(from);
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
    if (!dense || dense->serves & bit_of(encoder->encoding)) return dense;
    Form *form = encode(sprite, dense, encoder);
    /* Pixels that were only a step on the way, and are cheap to make again, are not kept. */
    const bool cheap = pose.zoom != 0 || pose.flip != 0 || sprite->kind == SOURCE_CUT;
    if (!found && cheap) weft_form_drop(dense);
    weft_form_unpin(dense);
    return form;
}

Form *weft_sprite_pin(WeftSprite *sprite, const Encoder *encoder, Pose pose, Pins *pins) {
    WeftSpriteCache *cache = sprite->cache;
    Form *form = pin_if_ready(sprite, encoder, pose);
    if (form) {
        cache->stats.hits++;
    } else {
        cache->stats.misses++;
        form = make_form(sprite, encoder, pose, pins);
        weft_cache_trim(cache);
    }
    return form && pins && weft_pins_add(pins, form) != WEFT_OK ? NULL : form;
}

uint64_t weft_form_hash(Form *form) {
    if (form->hash == 0) {
        /* An encoding of runs starts with pointers. */
        const size_t header = form->kind == OP_RUNS        ? sizeof(Runs)
                              : form->kind == OP_LONG_RUNS ? sizeof(LongRuns)
                                                           : 0;
        const uint64_t shape = weft_hash_pair(form->kind, form->width, form->height);
        form->hash = weft_hash_bytes(shape, (const uint8_t *)weft_form_data(form) + header,
                                     form->data_bytes - header) |
                     1;
    }
    return form->hash;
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
