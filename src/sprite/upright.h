/* Turning a sprite that lies square on the target into an op: what weft_blit and a canvas share. */
#ifndef WEFT_SPRITE_UPRIGHT_H
#define WEFT_SPRITE_UPRIGHT_H

#include "src/sprite/form.h"

/* A crop of a sprite, flipped, and point-sampled over exactly a box. */
typedef struct Upright {
    WeftSprite *sprite;
    WeftZoom level; /* that the crop is of: normal, or zoomed out */
    Box crop;
    WeftFlip flip;
    Box box;
} Upright;

/* What a sprite is drawn with, and on. */
typedef struct DrawSetup {
    const Encoder *encoder;
    const Effects *effects;
    uint32_t tint; /* premultiplied */
    Box clip;
    const WeftPixels *target;
    Pins *pins; /* as for weft_sprite_pin */
} DrawSetup;

/* Whether the sprite borrows the very pixels that it is drawn into. */
bool weft_sprite_reads_target(const WeftSprite *sprite, const WeftPixels *target);

/* The dense form of a level to sample from: a copy, if the sprite reads the target. */
Form *weft_sprite_texture(const DrawSetup *setup, WeftSprite *sprite, WeftZoom level);

/* The part of a zoom level that shows a crop of the sprite. */
static inline Box weft_crop_at_level(Box crop, WeftZoom level) {
    return (Box){crop.left >> level, crop.top >> level, ((crop.right - 1) >> level) + 1,
                 ((crop.bottom - 1) >> level) + 1};
}

/* Works out the op of a upright that meets the clip, and returns the form that it draws, or NULL
 * with the error set. The op may point to `warp`, and its box may be empty. */
Form *weft_upright_op(const Upright *upright, const DrawSetup *setup, Op *op, Warp *warp);

#endif
