/* Giving a true-colour sprite indices, so that it can be remapped. */
#include "src/base/error.h"
#include "src/sprite/dense.h"
#include "src/sprite/form.h"
#include "src/sprite/sprite.h"

/* The sprite's pixels, with every tag 0. */
static Form *tagged_copy(WeftSprite *sprite) {
    Form *from = weft_sprite_pin(sprite, &weft_encoder_dense, (Pose){0}, NULL);
    if (!from) return NULL;
    Form *form = weft_dense_create(sprite->cache, sprite->width, sprite->height, true);
    if (form) {
        const Sampling all =
            weft_sampling_unscaled(weft_sprite_box(sprite), WEFT_FLIP_NONE, WEFT_ZOOM_NORMAL);
        weft_dense_sample(form, &from->as.image, NULL, &all);
    }
    weft_form_unpin(from);
    return form;
}

static uint32_t brightness(uint32_t pixel) {
    return (uint32_t)weft_max(weft_max((uint8_t)pixel, (uint8_t)(pixel >> 8)),
                              (uint8_t)(pixel >> 16));
}

static uint8_t mask_index(const WeftImage *mask, size_t at) {
    const bool hidden = mask->rgba ? mask->rgba[at * 4 + 3] == 0
                                   : mask->palette.colors[mask->indices[at]] >> 24 == 0;
    if (hidden) return 0;
    return mask->indices ? mask->indices[at] : mask->rgba[at * 4];
}

WeftStatus weft_sprite_set_mask(WeftSprite *sprite, const WeftImage *mask) {
    WeftStatus status = weft_sprite_check_own(sprite, __func__);
    if (status == WEFT_OK) status = weft_image_check(mask, __func__);
    if (status != WEFT_OK) return status;
    if (mask->width != sprite->width || mask->height != sprite->height) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: the sprite is %dx%d, but the mask %dx%d",
                         __func__, sprite->width, sprite->height, mask->width, mask->height);
    }
    Form *form = tagged_copy(sprite);
    if (!form) return weft_error_status();
    const Dense dense = weft_dense_of(form);
    for (size_t i = 0; i < (size_t)mask->width * (size_t)mask->height; i++) {
        const uint8_t index = mask_index(mask, i);
        if (index != 0 && dense.pixels[i] != 0) {
            dense.tags[i] = weft_tag(index, brightness(dense.pixels[i]));
        }
    }
    return weft_sprite_become(sprite, weft_dense_finish(form));
}

static void match_pixels(Form *form, const Matcher *matcher, WeftMatch match) {
    const Dense dense = weft_dense_of(form);
    for (size_t i = 0; i < (size_t)form->width * (size_t)form->height; i++) {
        const uint32_t alpha = dense.pixels[i] >> 24;
        if (alpha == 0) continue;
        const uint8_t index = weft_matcher_nearest(matcher, weft_unpremultiply(dense.pixels[i]));
        const uint32_t pixel = weft_scale_pixel(matcher->colors[index], alpha);
        if (match == WEFT_MATCH_EXACT && pixel != dense.pixels[i]) continue;
        dense.pixels[i] = pixel;
        dense.tags[i] = weft_tag(index, alpha);
    }
}

WeftStatus weft_sprite_match_palette(WeftSprite *sprite, const WeftPalette *palette,
                                     WeftMatch match) {
    WeftStatus status = weft_sprite_check_own(sprite, __func__);
    if (status == WEFT_OK) status = weft_palette_check(palette, __func__);
    if (status != WEFT_OK) return status;
    if (match != WEFT_MATCH_EXACT && match != WEFT_MATCH_NEAREST) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: %d is not a way to match", __func__, (int)match);
    }
    Matching *matching = NULL;
    const Matcher *matcher = weft_matching_for(&matching, palette);
    Form *form = matcher ? tagged_copy(sprite) : NULL;
    if (form) match_pixels(form, matcher, match);
    weft_free(matching);
    return weft_sprite_become(sprite, form ? weft_dense_finish(form) : NULL);
}
