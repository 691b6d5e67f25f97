#include "src/sprite/encoder.h"

#include "blitters/encode.h"
#include "src/base/memory.h"
#include "src/sprite/dense.h"

#define ENCODER(encoding, variant) encoding, variant, (variant) << 8 | ((encoding) + 1U) << 3

const Encoder weft_encoder_dense = {ENCODER(ENCODING_DENSE, 0U), .run_length = 0};

Encoder weft_encoder_for(const Blitter *blitter, const Matcher *matcher, const Effects *effects) {
    const int length = blitter->kernels->run_length;
    const WeftBlitter *face = blitter->face;
    if (length == 0 || weft_effects_are_dense(effects) || (matcher && !effects->plain)) {
        return weft_encoder_dense;
    }
    if (matcher) return (Encoder){ENCODER(ENCODING_STENCIL, matcher->hash | 1), .matcher = matcher};
    if (face->encode && face->draw && weft_effects_only_blend(effects) &&
        weft_effects_have_public_blend(effects)) {
        return (Encoder){ENCODER(ENCODING_PLUGIN, (uint64_t)(uintptr_t)face), length,
                         .plugin = face};
    }
    return (Encoder){ENCODER(ENCODING_RUNS, (uint64_t)length), .run_length = length};
}

uint8_t weft_encodings_served(const Image *image) {
    uint8_t bits = weft_encoding_bit(ENCODING_DENSE) | weft_encoding_bit(ENCODING_COPY);
    if (!weft_needs_runs(image)) bits |= weft_encoding_bit(ENCODING_RUNS);
    if (!image->crisp) bits |= weft_encoding_bit(ENCODING_STENCIL);
    return bits;
}

static Form *encode_runs(WeftSpriteCache *cache, const Image *image, int length) {
    if (!weft_needs_runs(image)) {
        const Cut whole = {.box = weft_small_box((Box){0, 0, image->width, image->height})};
        return weft_dense_cut(cache, image, &whole, (WeftPoint){image->width, image->height});
    }
    if (weft_prefers_long_runs(image)) {
        const LongRunPlan plan = weft_plan_long_runs(image);
        Form *form = weft_form_create(cache, OP_LONG_RUNS, plan.bytes);
        if (form) {
            form->subject.long_runs = weft_write_long_runs(image, &plan, weft_form_data(form));
        }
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

Form *weft_encode(Form *dense, const Encoder *encoder) {
    Form *form = NULL;
    if (encoder->encoding == ENCODING_STENCIL) {
        form = encode_stencil(dense->cache, &dense->as.image, encoder->matcher);
    } else if (encoder->encoding == ENCODING_PLUGIN) {
        form = encode_for_plugin(dense, encoder);
    } else {
        form = encode_runs(dense->cache, &dense->as.image, encoder->run_length);
    }
    if (!form) return NULL;
    form->width = dense->width;
    form->height = dense->height;
    form->reach = form->kind == OP_RUNS ? form->subject.runs->reach : dense->width;
    return form;
}
