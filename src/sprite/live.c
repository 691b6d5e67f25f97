/* Sprites whose pixels are drawn as they lie: a user's own, and an offscreen canvas's. */
#include "src/base/error.h"
#include "src/sprite/dense.h"
#include "src/sprite/sprite.h"

/* Whether kernels can read the pixels where they are. */
static bool can_view(const WeftPixels *pixels) {
    const int64_t reach = (int64_t)pixels->pitch * pixels->height;
    return (pixels->format == WEFT_FORMAT_ARGB8888 || pixels->format == WEFT_FORMAT_XRGB8888) &&
           reach < INT32_MAX && reach > -INT32_MAX;
}

static Form *view(WeftSpriteCache *cache, const WeftPixels *pixels) {
    Form *form = weft_form_create(cache, OP_IMAGE, 0);
    if (!form) return NULL;
    const bool opaque = pixels->format == WEFT_FORMAT_XRGB8888;
    form->width = form->reach = pixels->width;
    form->height = pixels->height;
    form->as.image = (Image){.pixels = pixels->data,
                             .pitch = pixels->pitch,
                             .width = pixels->width,
                             .height = pixels->height,
                             .alpha_bits = opaque ? ALPHA_BITS : 0,
                             .opaque = opaque};
    return form;
}

WeftSprite *weft_sprite_borrow(WeftSpriteCache *cache, const WeftPixels *pixels) {
    const WeftStatus status =
        cache ? weft_pixels_check(pixels, __func__) : weft_fail_null(__func__, "cache");
    WeftSprite *sprite =
        status == WEFT_OK ? weft_sprite_create(cache, SOURCE_BORROWED, sizeof(KeptPixels)) : NULL;
    if (!sprite) return NULL;
    weft_pixels_keep(sprite->stored, pixels);
    sprite->live = sprite->borrowed = true;
    sprite->width = pixels->width;
    sprite->height = pixels->height;
    return can_view(pixels) ? weft_sprite_finish(sprite, view(cache, pixels)) : sprite;
}

WeftSprite *weft_sprite_create_target(WeftSpriteCache *cache, int width, int height) {
    WeftSprite *sprite = weft_sprite_create(cache, SOURCE_CANVAS, 0);
    if (!sprite) return NULL;
    sprite->live = true;
    sprite = weft_sprite_finish(sprite, weft_dense_create(cache, width, height, false));
    if (sprite) sprite->holders++;
    return sprite;
}

/* A target's earlier pixels serve no draw, but spare it from allocating new ones in each frame. */
static bool is_current_or_spare(const Form *form) {
    return form->permanent || form->serves == 0;
}

static Form *pin_spare(WeftSprite *sprite) {
    Form *spare = sprite->forms;
    while (spare && (spare->serves != 0 || spare->pins > 0)) spare = spare->sibling;
    if (spare) {
        weft_form_pin(spare);
        return spare;
    }
    spare = weft_dense_create(sprite->cache, sprite->width, sprite->height, false);
    if (spare) weft_form_attach(spare, sprite);
    return spare;
}

WeftStatus weft_sprite_open(WeftSprite *sprite, WeftPixels *pixels) {
    weft_sprite_drop_forms(sprite, is_current_or_spare);
    Form *current = sprite->forms;
    while (!current->permanent) current = current->sibling;
    if (current->pins > 0) {
        Form *next = pin_spare(sprite);
        if (!next) return weft_error_status();
        memcpy(weft_form_data(next), weft_form_data(current), current->data_bytes);
        next->serves = current->serves;
        next->permanent = true;
        current->serves = 0;
        current->permanent = false;
        weft_form_unpin(next);
        current = next;
    }
    current->hash = 0;
    *pixels = (WeftPixels){weft_form_data(current), sprite->width, sprite->height,
                           current->as.image.pitch, .format = WEFT_FORMAT_ARGB8888};
    return WEFT_OK;
}
