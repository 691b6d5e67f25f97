/* Sprites by their sources. */
#ifndef WEFT_SPRITE_SPRITE_H
#define WEFT_SPRITE_SPRITE_H

#include "src/sprite/cache.h"

/* A listed sprite that stores that many bytes, and has no form yet. */
WeftSprite *weft_sprite_allocate(WeftSpriteCache *cache, SourceKind kind, size_t stored_bytes);

/* Lets go of one of the sprite's holders. */
void weft_sprite_release(WeftSprite *sprite);

/* Makes a new sprite of a dense form, and unpins that. Either may have failed, and be NULL. */
WeftSprite *weft_sprite_finish(WeftSprite *sprite, Form *dense);

/* Reads a file, a decoder or borrowed pixels into a dense form, pinned once and of no sprite. */
Form *weft_sprite_decode(const WeftSprite *sprite);

static inline Box weft_sprite_box(const WeftSprite *sprite) {
    return (Box){0, 0, sprite->width, sprite->height};
}

/* Gives the sprite a new version, and drops what was made from a box of its pixels: the parts and
 * the forms of cuts that meet it, and its poses but for those that `spared` accepts. */
void weft_sprite_drop_forms(WeftSprite *sprite, Box changed, bool (*spared)(const Form *form));

/* Makes the sprite SOURCE_KEPT. */
void weft_sprite_forget_source(WeftSprite *sprite);

/* Makes a dense form all that the sprite has, and unpins it. It may have failed, and be NULL. */
WeftStatus weft_sprite_become(WeftSprite *sprite, Form *dense);

/* Fails, naming `call`, unless there is a sprite whose pixels are the cache's to change. */
WeftStatus weft_sprite_check_own(const WeftSprite *sprite, const char *call);

static inline const WeftPixels *weft_borrowed_pixels(const WeftSprite *sprite) {
    const KeptPixels *kept = sprite->source.stored.bytes;
    return &kept->pixels;
}

#endif
