/* The sprites of textures that were just destroyed. Many programs show their own framebuffer by
 * making a new texture of it in each frame. Given the last one's sprite, that costs no fresh
 * memory, and Weft redraws only the pixels that differ. */
#ifndef WEFT_DROPIN_SPARES_H
#define WEFT_DROPIN_SPARES_H

#include "src/dropin/backend/backend.h"

enum {
    SPARE_CAPACITY = 4
};

typedef struct Spare {
    WeftSprite *sprite;
    BackendTexture shape;
    bool busy; /* an open frame draws it */
    bool old;  /* it has seen a present */
} Spare;

typedef struct Spares {
    Spare list[SPARE_CAPACITY]; /* the oldest first */
    int count;
} Spares;

/* Keeps the sprite if it is worth keeping and there is room, and otherwise destroys it. */
void weft_spares_give(Spares *spares, WeftSprite *sprite, const BackendTexture *shape, bool busy);

/* A sprite of that shape, with its old pixels, which no open frame draws; or NULL. */
WeftSprite *weft_spares_take(Spares *spares, const BackendTexture *shape);

/* After a present: destroys those that a whole frame had no use for. */
void weft_spares_age(Spares *spares);

#endif
