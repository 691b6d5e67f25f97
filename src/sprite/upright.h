/* Turning a sprite that lies square on the target into ops: what weft_blit and a canvas share. */
#ifndef WEFT_SPRITE_UPRIGHT_H
#define WEFT_SPRITE_UPRIGHT_H

#include "src/sprite/form.h"

/* Texels of a sprite, and where the first of their pixels lands. */
typedef struct Upright {
    WeftSprite *sprite;
    Sampling sampling;
    WeftPoint corner;
    Enlargement repeats; /* with any, the sampling is of the whole sprite, enlarged by these */
} Upright;

/* A box of the sampling's texels in the sprite's own, or the other way round. */
static inline Box weft_upright_to_sprite(const Upright *upright, Box box) {
    const Enlargement by = upright->repeats;
    if (!by.across) return box;
    return (Box){box.left / by.across, box.top / by.down, (box.right - 1) / by.across + 1,
                 (box.bottom - 1) / by.down + 1};
}

static inline Box weft_upright_from_sprite(const Upright *upright, Box box) {
    const int across = weft_max(upright->repeats.across, 1);
    const int down = weft_max(upright->repeats.down, 1);
    return (Box){box.left * across, box.top * down, box.right * across, box.bottom * down};
}

/* The pixels of the sprite that the draw reads; they may reach past its far edges. */
static inline Box weft_upright_reads(const Upright *upright) {
    return weft_upright_to_sprite(upright, weft_sampling_reads(&upright->sampling));
}

static inline Box weft_upright_box(const Upright *upright) {
    return weft_box_move((Box){0, 0, upright->sampling.width, upright->sampling.height},
                         upright->corner.x, upright->corner.y);
}

/* What a sprite is drawn with, and on. */
typedef struct DrawSetup {
    const Encoder *encoder;
    const Effects *effects;
    uint32_t tint; /* as in Blit */
    Box clip;
    const WeftPixels *target;
    Pins *pins;           /* as for weft_sprite_pin */
    Admission *admission; /* prepared, if weft_upright_may_keep; or NULL to keep no part */
} DrawSetup;

/* An op that draws a sprite. */
typedef struct SpriteOp {
    Op op;      /* its box may be empty */
    Form *form; /* pinned as by weft_sprite_pin */
    bool posed; /* the form is the whole draw, and not the sprite's dense pixels or a part */

    /* The op's subject, if it is not the form's. */
    size_t own_bytes;
    union {
        Image image;
        Warp warp;
    } own;
} SpriteOp;

/* Whether the sprite borrows the very pixels that it is drawn into. */
bool weft_sprite_reads_target(const WeftSprite *sprite, const WeftPixels *target);

/* The dense form of a level, to read a box of the sprite from: a copy, if the sprite reads the
 * target. */
Form *weft_sprite_texture(const DrawSetup *setup, WeftSprite *sprite, WeftZoom level, Box reads);

/* The part of a zoom level that shows a crop of the sprite. */
static inline Box weft_crop_at_level(Box crop, WeftZoom level) {
    return (Box){crop.left >> level, crop.top >> level, ((crop.right - 1) >> level) + 1,
                 ((crop.bottom - 1) >> level) + 1};
}

/* Whether the draw needs an Admission: it is no pose, and a part would give its pixels. */
bool weft_upright_may_keep(const Upright *upright, const DrawSetup *setup);

/* The reference draws every pixel from the sprite's own. */
static inline bool weft_blitter_keeps_parts(const Blitter *blitter) {
    return blitter->kernels != &weft_kernels_simple;
}

/* A large draw is made in strips of this many rows. Each is kept as a part of its own, so making
 * them is spread over frames, and those that are never seen are never made. */
int weft_upright_strip_rows(const Upright *upright, const DrawSetup *setup);

/* The strip from row `top` of the draw on. */
Upright weft_upright_strip(const Upright *upright, int top, int rows);

/* Works out the op of a strip that meets the clip. */
WeftStatus weft_upright_op(const Upright *upright, const DrawSetup *setup, SpriteOp *result);

/* Writes the op that draws a form with its corner at a point, within a clip; its box may be empty.
 * Member by member: GCC builds a whole Op on the stack, and stalls as it copies that. */
static inline void weft_set_form_op(Op *op, const Form *form, WeftPoint corner, Box clip,
                                    uint32_t tint, const Effects *effects) {
    const Box box = weft_box_intersect(
        (Box){corner.x, corner.y, corner.x + form->reach, corner.y + form->height}, clip);
    op->box = weft_small_box(weft_box_is_empty(box) ? (Box){0} : box);
    op->x = corner.x;
    op->y = corner.y;
    op->color = tint;
    op->index = WEFT_NO_INDEX;
    op->kind = form->kind;
    op->padding = (uint8_t)weft_max(box.right - corner.x - form->width, 0);
    op->effects = effects;
    op->subject = form->subject;
}

#endif
