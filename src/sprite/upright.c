#include "src/sprite/upright.h"

#include "blitters/warp_setup.h"
#include "src/sprite/dense.h"
#include "src/sprite/sprite.h"

enum {
    LARGEST_ZOOMED = 1 << 20, /* pixels: past this, stretching is worth the memory that it saves */
    NO_ZOOM = WEFT_ZOOM_OUT_8X + 1,
};

bool weft_sprite_reads_target(const WeftSprite *sprite, const WeftPixels *target) {
    return sprite->kind == SOURCE_BORROWED &&
           weft_pixels_overlap(weft_borrowed_pixels(sprite), target);
}

Form *weft_sprite_texture(const DrawSetup *setup, WeftSprite *sprite, WeftZoom level) {
    static const Encoder copier = {.encoding = ENCODING_COPY};
    const bool copies = weft_sprite_reads_target(sprite, setup->target);
    return weft_sprite_form(sprite, copies ? &copier : &weft_encoder_dense,
                            (Pose){(int8_t)level, 0}, setup->pins);
}

/* The zoom at which the flipped crop has the size of the box, or NO_ZOOM. */
static int matching_zoom(const Upright *upright) {
    const WeftSprite *sprite = upright->sprite;
    const Box size = weft_box_flip(upright->crop, 0, 0, upright->flip & WEFT_FLIP_DIAGONAL);
    const int most = upright->level == 0 && !sprite->live ? -WEFT_ZOOM_IN_4X : 0;
    for (int shift = 0; shift <= most; shift++) {
        if (weft_box_width(upright->box) != weft_box_width(size) << shift ||
            weft_box_height(upright->box) != weft_box_height(size) << shift) {
            continue;
        }
        const bool fits = (int64_t)sprite->width * sprite->height << 2 * shift <= LARGEST_ZOOMED &&
                          weft_max(sprite->width, sprite->height) << shift <= WEFT_MAX_SIDE;
        return shift == 0 || fits ? upright->level - shift : NO_ZOOM;
    }
    return NO_ZOOM;
}

static void set_box(Op *op, Box box, Box clip) {
    box = weft_box_intersect(box, clip);
    op->box = weft_small_box(weft_box_is_empty(box) ? (Box){0} : box);
}

static Form *pose_op(const Upright *upright, const DrawSetup *setup, int zoom, Op *op) {
    WeftSprite *sprite = upright->sprite;
    Form *form = sprite->live
                     ? weft_sprite_texture(setup, sprite, upright->level)
                     : weft_sprite_form(sprite, weft_encoder_tinted(setup->encoder, setup->tint),
                                        (Pose){(int8_t)zoom, (uint8_t)upright->flip}, setup->pins);
    if (!form) return NULL;
    const int shift = upright->level - zoom;
    const Box crop = upright->crop;
    const Box part = weft_box_flip(
        (Box){crop.left << shift, crop.top << shift, crop.right << shift, crop.bottom << shift},
        weft_zoomed_side(sprite->width, zoom), weft_zoomed_side(sprite->height, zoom),
        upright->flip);
    op->kind = form->kind;
    op->subject = form->subject;
    op->x = upright->box.left - part.left;
    op->y = upright->box.top - part.top;
    Box box = upright->box;
    if (part.right == form->width) box.right = op->x + form->reach;
    set_box(op, box, setup->clip);
    return form;
}

Form *weft_upright_op(const Upright *upright, const DrawSetup *setup, Op *op, Warp *warp) {
    *op = (Op){.color = setup->tint, .index = WEFT_NO_INDEX, .effects = setup->effects};
    const int zoom = matching_zoom(upright);
    if (zoom != NO_ZOOM && !setup->effects->shade && !(upright->sprite->live && upright->flip)) {
        return pose_op(upright, setup, zoom, op);
    }
    Form *form = weft_sprite_texture(setup, upright->sprite, upright->level);
    if (!form) return NULL;
    *warp = (Warp){.image = &form->as.image, .crop = upright->crop};
    const Box bounds = weft_warp_box(warp, upright->flip, upright->box, setup->clip);
    op->kind = OP_WARP;
    op->subject.warp = warp;
    op->x = bounds.left;
    op->y = bounds.top;
    set_box(op, bounds, setup->clip);
    return form;
}
