/* Turning dense pixels into the form that a blitter draws fastest. */
#ifndef WEFT_SPRITE_ENCODER_H
#define WEFT_SPRITE_ENCODER_H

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

static inline uint8_t weft_encoding_bit(Encoding encoding) {
    return (uint8_t)(1 << encoding);
}

/* A bit for each Encoding that would leave the image as it is. */
uint8_t weft_encodings_served(const Image *image);

/* A new form, pinned once and of no sprite, from premultiplied dense pixels; or NULL. */
Form *weft_encode(Form *dense, const Encoder *encoder);

#endif
