/* Sprites that show a user's own pixels where they lie. */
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
        status == WEFT_OK ? weft_sprite_allocate(cache, SOURCE_BORROWED, sizeof(KeptPixels)) : NULL;
    if (!sprite) return NULL;
    weft_pixels_keep(sprite->source.stored.bytes, pixels);
    sprite->live = sprite->borrowed = true;
    sprite->width = pixels->width;
    sprite->height = pixels->height;
    return can_view(pixels) ? weft_sprite_finish(sprite, view(cache, pixels)) : sprite;
}
