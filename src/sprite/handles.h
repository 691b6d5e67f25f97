/* The memory of WeftSprites. They lie side by side in blocks: between their pixels, each draw of
 * thousands of different ones would wait for a page of its own. */
#ifndef WEFT_SPRITE_HANDLES_H
#define WEFT_SPRITE_HANDLES_H

#include "src/sprite/cache.h"

/* A zeroed sprite that holds the cache, or NULL with the error set. */
WeftSprite *weft_handle_create(WeftSpriteCache *cache);

/* Frees the sprite's block with its last sprite, and lets go of the cache. */
void weft_handle_destroy(WeftSprite *sprite);

#endif
