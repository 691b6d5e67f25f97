/* Telling whether a sprite's pixels have changed, for what is made from them outside the cache. */
#ifndef WEFT_SPRITE_VERSION_H
#define WEFT_SPRITE_VERSION_H

#include <weft/sprite.h>

/* Borrowed pixels change without notice, so for them this reads and hashes every one. */
uint64_t weft_sprite_current_version(const WeftSprite *sprite);

#endif
