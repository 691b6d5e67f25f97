/* A sprite's life, whatever its source. */
#include "src/sprite/sprite.h"

#include "src/base/error.h"
#include "src/sprite/changes.h"
#include "src/sprite/dense.h"
#include "src/sprite/form.h"
#include "src/sprite/handles.h"

WeftSprite *weft_sprite_allocate(WeftSpriteCache *cache, SourceKind kind, size_t stored_bytes) {
    WeftSprite *sprite = weft_handle_create(cache);
    void *stored = sprite && stored_bytes > 0 ? weft_reallocate(NULL, stored_bytes, 1) : NULL;
    if (!sprite || (stored_bytes > 0 && !stored) || weft_cache_list(cache, sprite) != WEFT_OK) {
        weft_free(stored);
        if (sprite) weft_handle_destroy(sprite);
        return NULL;
    }
    sprite->holders = 1;
    sprite->kind = kind;
    sprite->version = ++cache->versions;
    if (stored) sprite->source.stored = (Stored){stored, stored_bytes};
    cache->fixed_bytes += stored_bytes;
    cache->stats.bytes += stored_bytes;
    weft_cache_trim(cache);
    return sprite;
}

WeftSprite *weft_sprite_finish(WeftSprite *sprite, Form *dense) {
    if (sprite && dense) {
        sprite->width = dense->width;
        sprite->height = dense->height;
        weft_sprite_adopt(sprite, dense, sprite->kind == SOURCE_KEPT || sprite->live);
    }
    if (!dense) {
        weft_sprite_destroy(sprite);
        return NULL;
    }
    weft_form_unpin(dense);
    return sprite;
}

void weft_sprite_drop_forms(WeftSprite *sprite, Box changed, bool (*spared)(const Form *form)) {
    sprite->version = ++sprite->cache->versions;
    sprite->content_hash = 0;
    for (Form *form = sprite->forms, *next = NULL; form; form = next) {
        next = form->sibling;
        if (!spared || !spared(form)) weft_form_drop(form);
    }
    for (Form *part = sprite->parts, *next = NULL; part; part = next) {
        next = part->sibling;
        if (weft_boxes_meet(weft_sampling_reads(&part->sampling), changed)) weft_form_drop(part);
    }
    for (WeftSprite *cut = sprite->cuts; cut; cut = cut->source.cut.next) {
        if (!weft_boxes_meet(weft_large_box(cut->source.cut.box), changed)) continue;
        weft_sprite_drop_forms(cut, weft_sprite_box(cut), NULL);
    }
}

void weft_sprite_forget_source(WeftSprite *sprite) {
    if (sprite->kind == SOURCE_FILE || sprite->kind == SOURCE_BYTES ||
        sprite->kind == SOURCE_BORROWED) {
        weft_free(sprite->source.stored.bytes);
        sprite->cache->stats.bytes -= sprite->source.stored.size;
        sprite->cache->fixed_bytes -= sprite->source.stored.size;
    }
    weft_changes_free(sprite);
    if (sprite->kind == SOURCE_CUT) {
        const Cut *cut = &sprite->source.cut;
        *(cut->previous ? &cut->previous->source.cut.next : &cut->atlas->cuts) = cut->next;
        if (cut->next) cut->next->source.cut.previous = cut->previous;
        weft_sprite_release(cut->atlas);
    }
    sprite->kind = SOURCE_KEPT;
    sprite->source.changes = NULL;
}

void weft_sprite_release(WeftSprite *sprite) {
    if (--sprite->holders > 0) return;
    weft_sprite_drop_forms(sprite, weft_sprite_box(sprite), NULL);
    weft_sprite_forget_source(sprite);
    weft_handle_destroy(sprite);
}

void weft_sprite_destroy(WeftSprite *sprite) {
    if (!sprite || !sprite->listed) return;
    weft_cache_unlist(sprite->cache, sprite);
    weft_sprite_release(sprite);
}

int weft_sprite_width(const WeftSprite *sprite) {
    return sprite ? sprite->width : 0;
}

int weft_sprite_height(const WeftSprite *sprite) {
    return sprite ? sprite->height : 0;
}

WeftPoint weft_sprite_anchor(const WeftSprite *sprite) {
    return sprite ? sprite->anchor : (WeftPoint){0};
}

WeftStatus weft_sprite_set_anchor(WeftSprite *sprite, WeftPoint anchor) {
    if (!sprite) return weft_fail_null(__func__, "sprite");
    const Box reach = {-WEFT_MAX_ANCHOR, -WEFT_MAX_ANCHOR, WEFT_MAX_ANCHOR, WEFT_MAX_ANCHOR};
    if (!weft_box_covers(reach, (Box){anchor.x, anchor.y, anchor.x, anchor.y})) {
        return weft_fail(WEFT_ERROR_LIMIT, "%s: (%d, %d) is more than %d pixels from the corner",
                         __func__, anchor.x, anchor.y, WEFT_MAX_ANCHOR);
    }
    sprite->anchor = anchor;
    return WEFT_OK;
}

WeftStatus weft_sprite_read(WeftSprite *sprite, const WeftPixels *target) {
    if (!sprite) return weft_fail_null(__func__, "sprite");
    if (weft_pixels_check(target, __func__) != WEFT_OK) return weft_error_status();
    if (target->width != sprite->width || target->height != sprite->height) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: the sprite is %dx%d, but the target %dx%d",
                         __func__, sprite->width, sprite->height, target->width, target->height);
    }
    WeftDrawPixelInfo region;
    WeftStyle style = weft_style();
    style.blend = WEFT_BLEND_NONE;
    if (weft_region_init(&region, target) != WEFT_OK) return weft_error_status();
    return weft_blit(&region, sprite, sprite->anchor.x, sprite->anchor.y, &style);
}

WeftStatus weft_sprite_check_own(const WeftSprite *sprite, const char *call) {
    if (!sprite) return weft_fail_null(call, "sprite");
    const WeftSprite *root = sprite;
    while (root->kind == SOURCE_CUT) root = root->source.cut.atlas;
    if (!sprite->borrowed && root->kind != SOURCE_CANVAS) return WEFT_OK;
    return weft_fail(WEFT_ERROR_STATE, "%s: the sprite shows %s", call,
                     sprite->borrowed ? "borrowed pixels" : "an offscreen canvas");
}

WeftStatus weft_sprite_become(WeftSprite *sprite, Form *dense) {
    if (!dense) return weft_error_status();
    weft_sprite_drop_forms(sprite, weft_sprite_box(sprite), NULL);
    weft_sprite_forget_source(sprite);
    sprite->live = false;
    sprite->alpha = WEFT_ALPHA_PREMULTIPLIED;
    (void)weft_sprite_finish(sprite, dense);
    return WEFT_OK;
}

WeftStatus weft_sprite_replace(WeftSprite *sprite, const WeftImage *image) {
    WeftStatus status = weft_sprite_check_own(sprite, __func__);
    if (status == WEFT_OK) status = weft_image_check(image, __func__);
    if (status != WEFT_OK) return status;
    if (sprite->cuts && (image->width != sprite->width || image->height != sprite->height)) {
        return weft_fail(WEFT_ERROR_STATE,
                         "%s: other sprites are cut from this one, so it must stay %dx%d", __func__,
                         sprite->width, sprite->height);
    }
    return weft_sprite_become(sprite, weft_dense_from_image(sprite->cache, image));
}
