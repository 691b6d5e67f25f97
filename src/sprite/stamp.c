#include "src/sprite/stamp.h"

#include "blitters/warp.h"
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

Form *weft_press_texture(const Press *press, WeftSprite *sprite, WeftZoom level) {
    static const Encoder copier = {.encoding = ENCODING_COPY};
    const bool copies = weft_sprite_reads_target(sprite, press->target);
    return weft_sprite_form(sprite, copies ? &copier : &weft_encoder_dense,
                            (Pose){(int8_t)level, 0}, press->pins);
}

/* The zoom at which the flipped crop has the size of the box, or NO_ZOOM. */
static int matching_zoom(const Stamp *stamp) {
    const WeftSprite *sprite = stamp->sprite;
    const Box size = weft_box_flip(stamp->crop, 0, 0, stamp->flip & WEFT_FLIP_DIAGONAL);
    const int most = stamp->level == 0 && !sprite->live ? -WEFT_ZOOM_IN_4X : 0;
    for (int shift = 0; shift <= most; shift++) {
        if (weft_box_width(stamp->box) != weft_box_width(size) << shift ||
            weft_box_height(stamp->box) != weft_box_height(size) << shift) {
            continue;
        }
        const bool fits = (int64_t)sprite->width * sprite->height << 2 * shift <= LARGEST_ZOOMED &&
                          weft_max(sprite->width, sprite->height) << shift <= WEFT_MAX_SIDE;
        return shift == 0 || fits ? stamp->level - shift : NO_ZOOM;
    }
    return NO_ZOOM;
}

static void set_box(Op *op, Box box, Box clip) {
    box = weft_box_intersect(box, clip);
    op->box = weft_small_box(weft_box_is_empty(box) ? (Box){0} : box);
}

static Form *pose_op(const Stamp *stamp, const Press *press, int zoom, Op *op) {
    WeftSprite *sprite = stamp->sprite;
    Form *form = sprite->live
                     ? weft_press_texture(press, sprite, stamp->level)
                     : weft_sprite_form(sprite, weft_encoder_tinted(press->encoder, press->tint),
                                        (Pose){(int8_t)zoom, (uint8_t)stamp->flip}, press->pins);
    if (!form) return NULL;
    const int shift = stamp->level - zoom;
    const Box crop = stamp->crop;
    const Box part = weft_box_flip(
        (Box){crop.left << shift, crop.top << shift, crop.right << shift, crop.bottom << shift},
        weft_zoomed_side(sprite->width, zoom), weft_zoomed_side(sprite->height, zoom), stamp->flip);
    op->kind = form->kind;
    op->subject = weft_form_subject(form);
    op->x = stamp->box.left - part.left;
    op->y = stamp->box.top - part.top;
    Box box = stamp->box;
    if (part.right == form->width) box.right = op->x + form->reach;
    set_box(op, box, press->clip);
    return form;
}

Form *weft_stamp_op(const Stamp *stamp, const Press *press, Op *op, Warp *warp) {
    *op = (Op){.color = press->tint, .index = WEFT_NO_INDEX, .paint = press->paint};
    const int zoom = matching_zoom(stamp);
    if (zoom != NO_ZOOM && !press->paint->shade && !(stamp->sprite->live && stamp->flip)) {
        return pose_op(stamp, press, zoom, op);
    }
    Form *form = weft_press_texture(press, stamp->sprite, stamp->level);
    if (!form) return NULL;
    *warp = (Warp){.image = &form->as.image, .crop = stamp->crop};
    const Box bounds = weft_warp_box(warp, stamp->flip, stamp->box, press->clip);
    op->kind = OP_WARP;
    op->subject.warp = warp;
    op->x = bounds.left;
    op->y = bounds.top;
    set_box(op, bounds, press->clip);
    return form;
}
