/* Getting a sprite in the form that a draw needs. */
#ifndef WEFT_SPRITE_FORM_H
#define WEFT_SPRITE_FORM_H

#include "blitters/blitter.h"
#include "src/sprite/cache.h"

typedef struct Encoder {
    Encoding encoding;
    uint64_t variant; /* tells apart encoders whose forms differ */
    uint64_t key;     /* the two above in one word, which is not 0 and leaves room to add a flip */
    int run_length;
    const Matcher *matcher;    /* for a stencil */
    const WeftBlitter *plugin; /* for a plug-in's own */
} Encoder;

extern const Encoder weft_encoder_dense;

/* The encoder whose forms draw a set of effects fastest. `matcher` is NULL unless the target is
 * indices. */
Encoder weft_encoder_for(const Blitter *blitter, const Matcher *matcher, const Effects *effects);

/* The same for a draw with a tint, which a stencil cannot take. */
static inline const Encoder *weft_encoder_tinted(const Encoder *encoder, uint32_t tint) {
    return tint != WEFT_WHITE && encoder->encoding == ENCODING_STENCIL ? &weft_encoder_dense
                                                                       : encoder;
}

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

/* Makes a pinned dense form the sprite's plain one. */
void weft_sprite_adopt(WeftSprite *sprite, Form *dense, bool permanent);

/* A hash of a form that is not borrowed, equal for equal pixels. */
uint64_t weft_form_hash(Form *form);

#endif
