/* Getting a sprite in the form that a draw needs. */
#ifndef WEFT_SPRITE_FORM_H
#define WEFT_SPRITE_FORM_H

#include "src/sprite/encoder.h"

static inline Form *weft_form_find(const WeftSprite *sprite, const Encoder *encoder, Pose pose) {
    Form *form = sprite->forms;
    while (form && !(form->pose.zoom == pose.zoom && form->pose.flip == pose.flip &&
                     form->serves >> encoder->encoding & 1 &&
                     (form->variant == encoder->variant || form->variant == 0))) {
        form = form->sibling;
    }
    return form;
}

/* Finds or makes a form, or returns NULL with the error set. It is pinned in `pins`; if that is
 * NULL, the caller unpins it. */
Form *weft_sprite_pin(WeftSprite *sprite, const Encoder *encoder, Pose pose, Pins *pins);

/* The same, quicker for a form that the frame has drawn before. */
static inline Form *weft_sprite_form(WeftSprite *sprite, const Encoder *encoder, Pose pose,
                                     Pins *pins) {
    Form *form = weft_form_find(sprite, encoder, pose);
    if (!form || !pins || form->pinned_by != pins) {
        return weft_sprite_pin(sprite, encoder, pose, pins);
    }
    sprite->cache->stats.hits++;
    return form;
}

/* The dense form of a level, to make another from, for weft_form_unpin_step. A frame's `pins` keep
 * it too, so that even a small budget decodes an atlas only once a frame. */
Form *weft_sprite_pin_step(WeftSprite *sprite, WeftZoom level, Pins *pins);

/* Sets the `content_hash` of a sprite that is not borrowed, unless it has one. */
WeftStatus weft_sprite_hash(WeftSprite *sprite, Pins *pins);

/* Makes a pinned dense form the sprite's plain one. */
void weft_sprite_adopt(WeftSprite *sprite, Form *dense, bool permanent);

/* A hash of a form that is not borrowed, equal for equal pixels. */
uint64_t weft_form_hash(Form *form);

#endif
