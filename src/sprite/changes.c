#include "src/sprite/changes.h"

#include "src/sprite/dense.h"
#include "src/sprite/form.h"
#include "src/sprite/sprite.h"

static size_t changes_bytes(const WeftSprite *sprite) {
    const Box squares = weft_version_squares(weft_sprite_box(sprite));
    return sizeof(Changes) + (size_t)squares.right * (size_t)squares.bottom * sizeof(uint64_t);
}

void weft_changes_free(WeftSprite *sprite) {
    if (!weft_sprite_changes(sprite)) return;
    sprite->cache->stats.bytes -= changes_bytes(sprite);
    sprite->cache->fixed_bytes -= changes_bytes(sprite);
    weft_free(sprite->source.changes);
}

static WeftStatus start_tracking(WeftSprite *sprite) {
    Changes *changes = weft_allocate(1, changes_bytes(sprite));
    if (!changes) return WEFT_ERROR_MEMORY;
    sprite->cache->stats.bytes += changes_bytes(sprite);
    sprite->cache->fixed_bytes += changes_bytes(sprite);
    changes->identity = weft_hash((uintptr_t)sprite->cache, ++sprite->cache->versions) | 1;
    changes->columns = weft_version_squares(weft_sprite_box(sprite)).right;
    /* Draws that are recorded already may read any of it. */
    changes->reads[changes->read_count++] = weft_small_box(weft_sprite_box(sprite));
    sprite->source.changes = changes;
    sprite->content_hash = changes->identity;
    return WEFT_OK;
}

uint64_t weft_sprite_version_in(const WeftSprite *sprite, Box box) {
    const Changes *changes = weft_sprite_changes(sprite);
    if (!changes) return sprite->version;
    const Box squares = weft_version_squares(weft_box_intersect(box, weft_sprite_box(sprite)));
    uint64_t latest = 0;
    for (ptrdiff_t row = squares.top; row < squares.bottom; row++) {
        const uint64_t *versions = changes->versions + row * changes->columns;
        for (int i = squares.left; i < squares.right; i++) {
            if (versions[i] > latest) latest = versions[i];
        }
    }
    return latest;
}

void weft_sprite_note_read(const Form *dense, Box box, bool first) {
    dense->sprite->drawn = true;
    Changes *changes = weft_sprite_changes(dense->sprite);
    if (!changes || !dense->permanent) return;
    if (first) {
        changes->reads[0] = weft_small_box(box);
        changes->read_count = 1;
    }
    const Box last = weft_large_box(changes->reads[changes->read_count - 1]);
    if (weft_box_covers(last, box)) return;
    if (changes->read_count == MOST_READS) {
        changes->reads[MOST_READS - 1] = weft_small_box(weft_box_unite(last, box));
    } else {
        changes->reads[changes->read_count++] = weft_small_box(box);
    }
}

/* Makes the sprite's dense form, wherever that comes from, its permanent one. */
static WeftStatus keep_pixels(WeftSprite *sprite) {
    Form *dense = weft_sprite_pin_step(sprite, WEFT_ZOOM_NORMAL, NULL);
    if (!dense) return weft_error_status();
    weft_form_set_permanent(dense, true);
    dense->serves = UINT8_MAX;
    /* A sprite with forms may be in a frame, and its poses must not be found again. */
    sprite->drawn =
        sprite->drawn || dense->pins > 1 || dense->sibling || dense->link != &sprite->forms;
    for (Form *form = sprite->forms, *next = NULL; form; form = next) {
        next = form->sibling;
        if (form != dense) weft_form_drop(form);
    }
    dense->draw_key = 0;
    weft_sprite_forget_source(sprite);
    sprite->live = true;
    weft_form_unpin_step(dense);
    return WEFT_OK;
}

WeftStatus weft_sprite_make_changeable(WeftSprite *sprite, bool tracked) {
    if (!sprite->live || sprite->kind == SOURCE_CUT) {
        const WeftStatus status = keep_pixels(sprite);
        if (status != WEFT_OK) return status;
    }
    const bool starts = !sprite->source.changes && (tracked || sprite->drawn);
    return starts ? start_tracking(sprite) : WEFT_OK;
}

Form *weft_sprite_pixels(const WeftSprite *sprite) {
    Form *form = sprite->forms;
    while (!form->permanent) form = form->sibling;
    return form;
}

static bool is_read(const WeftSprite *sprite, const Form *dense, Box box) {
    const Changes *changes = sprite->source.changes;
    if (dense->pins == 0 || !changes) return dense->pins > 0;
    for (int i = 0; i < changes->read_count; i++) {
        if (weft_boxes_meet(weft_large_box(changes->reads[i]), box)) return true;
    }
    return false;
}

/* A sprite's earlier pixels serve no draw, but spare it from allocating new ones in each frame. */
static bool is_current_or_spare(const Form *form) {
    return form->permanent || form->serves == 0;
}

static Form *pin_spare(WeftSprite *sprite, const Form *like) {
    Form *spare = sprite->forms;
    while (spare && (spare->serves != 0 || spare->pins > 0)) spare = spare->sibling;
    if (spare) {
        weft_form_pin(spare);
        return spare;
    }
    spare = weft_dense_allocate(sprite->cache, like->width, like->height, like->as.image.tags);
    if (spare) weft_form_attach(spare, sprite);
    return spare;
}

Form *weft_sprite_open(WeftSprite *sprite, Box box, bool keeps_old) {
    Form *old = weft_sprite_pixels(sprite);
    if (!is_read(sprite, old, box)) return old;
    Form *next = pin_spare(sprite, old);
    if (!next) return NULL;
    if (keeps_old || old->as.image.tags || !weft_box_covers(box, weft_sprite_box(sprite))) {
        memcpy(weft_form_data(next), weft_form_data(old), old->data_bytes);
    }
    next->as.image.straight = old->as.image.straight;
    next->as.image.opaque = old->as.image.opaque;
    next->as.image.crisp = old->as.image.crisp;
    next->serves = old->serves;
    old->serves = 0;
    weft_form_set_permanent(next, true);
    weft_form_set_permanent(old, false);
    weft_form_unpin_step(next);
    return next;
}

/* The version is the one that the commit will give. */
void weft_sprite_mark_changed(WeftSprite *sprite, Box box) {
    Changes *changes = sprite->source.changes;
    const Box squares = weft_version_squares(box);
    for (ptrdiff_t row = squares.top; changes && row < squares.bottom; row++) {
        for (int i = squares.left; i < squares.right; i++) {
            changes->versions[row * changes->columns + i] = sprite->cache->versions + 1;
        }
    }
}

void weft_sprite_commit(WeftSprite *sprite, Box bounds) {
    weft_sprite_drop_forms(sprite, bounds, is_current_or_spare);
    weft_sprite_pixels(sprite)->hash = 0;
    if (sprite->source.changes) sprite->content_hash = sprite->source.changes->identity;
}
