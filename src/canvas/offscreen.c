#include "src/canvas/offscreen.h"

#include "src/sprite/sprite.h"

WeftStatus weft_offscreen_adopt(WeftSprite *sprite, const char *call) {
    if (!sprite) return weft_fail_null(call, "sprite");
    if (sprite->borrowed) return weft_sprite_check_own(sprite, call);
    const WeftStatus status = weft_sprite_make_changeable(sprite, true);
    if (status != WEFT_OK) return status;
    if (weft_sprite_pixels(sprite)->as.image.tags) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: the sprite has indices", call);
    }
    sprite->kind = SOURCE_CANVAS;
    sprite->holders++;
    return WEFT_OK;
}

WeftPixels weft_offscreen_pixels(const WeftSprite *sprite) {
    const bool opaque = sprite->alpha == WEFT_ALPHA_NONE;
    return (WeftPixels){weft_form_data(weft_sprite_pixels(sprite)), sprite->width, sprite->height,
                        sprite->width * 4,
                        .format = opaque ? WEFT_FORMAT_XRGB8888 : WEFT_FORMAT_ARGB8888};
}

WeftStatus weft_offscreen_open(WeftCanvas *canvas) {
    WeftSprite *sprite = canvas->sprite;
    if (sprite->version != canvas->sprite_version) weft_renderer_forget_picture(&canvas->renderer);
    Form *dense = weft_sprite_open(sprite, weft_sprite_box(sprite), true);
    if (!dense) return weft_error_status();
    Image *image = &dense->as.image;
    image->opaque = image->crisp = sprite->alpha == WEFT_ALPHA_NONE;
    image->straight = sprite->alpha == WEFT_ALPHA_STRAIGHT;
    /* A copy holds the same picture, so its address is no reason to draw everything again. */
    canvas->target.data = weft_form_data(dense);
    return WEFT_OK;
}

void weft_offscreen_close(WeftCanvas *canvas, bool ended) {
    WeftSprite *sprite = canvas->sprite;
    const WeftRect all = {0, 0, sprite->width, sprite->height};
    const WeftDamage changes = ended ? canvas->renderer.changes : (WeftDamage){&all, 1};
    Box bounds = {sprite->width, sprite->height, 0, 0};
    for (int i = 0; i < changes.count; i++) {
        weft_sprite_mark_changed(sprite, weft_box_from_rect(changes.rects[i]));
        bounds = weft_box_unite(bounds, weft_box_from_rect(changes.rects[i]));
    }
    if (changes.count > 0) weft_sprite_commit(sprite, bounds);
    canvas->sprite_version = sprite->version;
}
