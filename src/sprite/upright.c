#include "src/sprite/upright.h"

#include "src/sprite/changes.h"
#include "src/sprite/dense.h"
#include "src/sprite/parts.h"
#include "src/sprite/sprite.h"

enum {
    LARGEST_ZOOMED = 1 << 20, /* pixels: past this, stretching is worth the memory that it saves */
    NO_ZOOM = WEFT_ZOOM_OUT_8X + 1,
    STRIP_PIXELS = 1 << 18,
    SMALL_PIXELS = 1 << 14,

    /* In how many frames in a row a draw must come before its part is made. */
    FRAMES_IF_UNCHANGED = 2,
    FRAMES_AFTER_A_CHANGE = 8,
};

bool weft_sprite_reads_target(const WeftSprite *sprite, const WeftPixels *target) {
    return sprite->kind == SOURCE_BORROWED &&
           weft_pixels_overlap(weft_borrowed_pixels(sprite), target);
}

Form *weft_sprite_texture(const DrawSetup *setup, WeftSprite *sprite, WeftZoom level, Box reads) {
    static const Encoder copier = {.encoding = ENCODING_COPY};
    const Encoder *encoder =
        weft_sprite_reads_target(sprite, setup->target) ? &copier : &weft_encoder_dense;
    const Pose pose = {(int8_t)level, 0};
    const Form *found = sprite->live ? weft_form_find(sprite, encoder, pose) : NULL;
    const bool first = !found || found->pins == 0;
    Form *form = weft_sprite_form(sprite, encoder, pose, setup->pins);
    if (form && sprite->live) weft_sprite_note_read(form, reads, first);
    return form;
}

/* The zoom of the pose that is the whole draw, or NO_ZOOM. */
static int matching_zoom(const Upright *upright, const DrawSetup *setup) {
    const WeftSprite *sprite = upright->sprite;
    const Sampling *sampling = &upright->sampling;
    const int level = sampling->level;
    const Box crop = weft_large_box(sampling->crop);
    if (sprite->live || setup->effects->shade || sampling->kind > SAMPLING_FITTED ||
        !weft_box_covers(crop, weft_crop_at_level(weft_sprite_box(sprite), (WeftZoom)level))) {
        return NO_ZOOM;
    }
    if (sampling->kind == SAMPLING_UNSCALED) return level;
    const Box size = weft_box_flip(crop, 0, 0, sampling->flip & WEFT_FLIP_DIAGONAL);
    for (int shift = 1; level == 0 && shift <= -WEFT_ZOOM_IN_4X; shift++) {
        if (sampling->width == weft_box_width(size) << shift &&
            sampling->height == weft_box_height(size) << shift) {
            return sampling->width * sampling->height <= LARGEST_ZOOMED ? -shift : NO_ZOOM;
        }
    }
    return NO_ZOOM;
}

int weft_upright_strip_rows(const Upright *upright, const DrawSetup *setup) {
    const Sampling *sampling = &upright->sampling;
    const bool whole = sampling->width * sampling->height <= STRIP_PIXELS ||
                       upright->sprite->borrowed || matching_zoom(upright, setup) != NO_ZOOM;
    return whole ? sampling->height : STRIP_PIXELS / sampling->width;
}

Upright weft_upright_strip(const Upright *upright, int top, int rows) {
    rows = weft_min(rows, upright->sampling.height - top);
    if (rows == upright->sampling.height) return *upright;
    return (Upright){upright->sprite,
                     weft_sampling_rows(&upright->sampling, top, rows),
                     {upright->corner.x, upright->corner.y + top},
                     upright->repeats};
}

static bool is_plain_crop(const Sampling *sampling) {
    return sampling->kind == SAMPLING_UNSCALED && sampling->flip == 0;
}

/* Shaders and filtered remaps need the texels themselves. */
bool weft_upright_may_keep(const Upright *upright, const DrawSetup *setup) {
    return matching_zoom(upright, setup) == NO_ZOOM && !upright->sprite->borrowed &&
           !upright->repeats.across && !setup->effects->shade &&
           !(setup->effects->remap && weft_sampling_mixes(&upright->sampling));
}

/* Whether a part would be drawn any faster than the dense pixels. */
static bool is_worth_keeping(const Sampling *sampling, const Image *image, const Encoder *encoder) {
    const bool stays_dense = encoder->encoding == ENCODING_DENSE ||
                             (encoder->encoding == ENCODING_RUNS && image->opaque);
    if (!stays_dense) return true;
    const bool small = sampling->width * sampling->height <= SMALL_PIXELS;
    /* The rows of a small crop lie far apart in an atlas, and a part is quicker to record. */
    if (is_plain_crop(sampling)) return small;
    /* Repeating pixels takes less than reading a large copy of them. */
    const bool repeats = !weft_sampling_mixes(sampling) && !(sampling->flip & WEFT_FLIP_DIAGONAL) &&
                         sampling->across.step < 1U << sampling->fraction_bits;
    return small || !repeats;
}

/* Whether to make the draw's part now. */
static bool is_admitted(const Upright *upright, const DrawSetup *setup, const Encoder *encoder,
                        uint64_t hash) {
    WeftSprite *sprite = upright->sprite;
    const Sampling *sampling = &upright->sampling;
    const int pixels = sampling->width * sampling->height;
    const Form *dense =
        weft_form_find(sprite, &weft_encoder_dense, (Pose){(int8_t)sampling->level, 0});
    /* Pixels that had to be evicted would be decoded again for each direct draw. A plug-in is
     * offered every crop. */
    const bool urgent =
        dense ? encoder->plugin && !sprite->live && sampling->kind == SAMPLING_UNSCALED
              : sprite->cache->stats.evictions > 0 && !sprite->live;
    if (urgent) return true;
    if (dense && !is_worth_keeping(sampling, &dense->as.image, encoder)) return false;
    const uint64_t version = weft_sprite_version_in(sprite, weft_sampling_reads(sampling));
    const uint64_t key =
        weft_hash(hash + encoder->key, weft_hash_pair(version, (int32_t)sprite->id, 0));
    const int frames = weft_sprite_changes(sprite) ? FRAMES_AFTER_A_CHANGE : FRAMES_IF_UNCHANGED;
    if (!weft_admission_note(setup->admission, key, frames) ||
        !weft_cache_has_room(sprite->cache, (size_t)pixels * 4)) {
        return false;
    }
    weft_admission_spend(setup->admission, pixels);
    return true;
}

/* Finds or makes the draw's part, and leaves `*part` NULL if it is to have none. */
static WeftStatus pin_part(const Upright *upright, const DrawSetup *setup, Form **part) {
    const Encoder *encoder = weft_encoder_tinted(setup->encoder, setup->tint);
    const uint64_t hash = weft_sampling_hash(&upright->sampling);
    *part = weft_part_find(upright->sprite, &upright->sampling, hash, encoder);
    if (*part) {
        upright->sprite->cache->stats.hits++;
        if (setup->pins && (*part)->pinned_by == setup->pins) return WEFT_OK;
        weft_form_pin(*part);
        (*part)->undrawn = false;
    } else if (is_admitted(upright, setup, encoder, hash)) {
        *part = weft_part_make(upright->sprite, &upright->sampling, encoder, setup->pins);
        if (!*part) return weft_error_status();
    }
    return *part && setup->pins ? weft_pins_add(setup->pins, *part) : WEFT_OK;
}

/* Only a canvas refilters, so there are pins to hold the second form. */
static WeftStatus pin_colors(const Upright *upright, const DrawSetup *setup, Warp *warp) {
    const Form *form = weft_sprite_texture(setup, upright->sprite,
                                           weft_refilter_level(warp->refilter), warp->crop);
    if (!form) return weft_error_status();
    warp->colors = &form->as.image;
    return WEFT_OK;
}

static WeftStatus direct_op(const Upright *upright, const DrawSetup *setup, SpriteOp *result) {
    const Sampling *sampling = &upright->sampling;
    result->form = weft_sprite_texture(setup, upright->sprite, (WeftZoom)sampling->level,
                                       weft_upright_reads(upright));
    if (!result->form) return weft_error_status();
    const Image *image = &result->form->as.image;
    result->op =
        (Op){.box = weft_small_box(weft_box_intersect(weft_upright_box(upright), setup->clip)),
             .x = upright->corner.x,
             .y = upright->corner.y,
             .color = setup->tint,
             .index = WEFT_NO_INDEX,
             .kind = OP_IMAGE,
             .effects = setup->effects,
             .subject.any = &result->own};
    if (is_plain_crop(sampling) && !setup->effects->shade) {
        result->own.image = weft_image_from(image, sampling->crop.left, sampling->crop.top);
        result->own_bytes = sizeof(Image);
    } else {
        result->op.kind = OP_WARP;
        result->own.warp = weft_sampling_warp(sampling, image);
        result->own.warp.crop = weft_upright_to_sprite(upright, result->own.warp.crop);
        result->own.warp.repeats = upright->repeats;
        result->own_bytes = sizeof(Warp);
        if (result->own.warp.refilter) return pin_colors(upright, setup, &result->own.warp);
    }
    return WEFT_OK;
}

WeftStatus weft_upright_op(const Upright *upright, const DrawSetup *setup, SpriteOp *result) {
    const int zoom = matching_zoom(upright, setup);
    result->posed = zoom != NO_ZOOM;
    result->form = NULL;
    result->own_bytes = 0;
    if (result->posed) {
        result->form =
            weft_sprite_form(upright->sprite, weft_encoder_tinted(setup->encoder, setup->tint),
                             (Pose){(int8_t)zoom, upright->sampling.flip}, setup->pins);
        if (!result->form) return weft_error_status();
    } else if (setup->admission) {
        const WeftStatus status = pin_part(upright, setup, &result->form);
        if (status != WEFT_OK) return status;
    }
    if (!result->form) return direct_op(upright, setup, result);
    weft_set_form_op(&result->op, result->form, upright->corner, setup->clip, setup->tint,
                     setup->effects);
    return WEFT_OK;
}
