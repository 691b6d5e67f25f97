#include "src/dropin/backend/spares.h"

#include <string.h>

/* In pixels. A smaller sprite is cheap to make, and a larger one is no window's picture. */
enum {
    SMALLEST = 128 * 128,
    LARGEST = 3840 * 2160
};

void weft_spares_give(Spares *spares, WeftSprite *sprite, const BackendTexture *shape, bool busy) {
    const int pixels = shape->width * shape->height;
    if (sprite && !shape->target && pixels >= SMALLEST && pixels <= LARGEST &&
        spares->count < SPARE_CAPACITY) {
        spares->list[spares->count++] = (Spare){.sprite = sprite, .shape = *shape, .busy = busy};
    } else {
        weft_sprite_destroy(sprite);
    }
}

static WeftSprite *remove_spare(Spares *spares, int index) {
    Spare *spare = &spares->list[index];
    WeftSprite *sprite = spare->sprite;
    spares->count--;
    memmove(spare, spare + 1, (size_t)(spares->count - index) * sizeof *spare);
    return sprite;
}

WeftSprite *weft_spares_take(Spares *spares, const BackendTexture *shape) {
    for (int i = 0; i < spares->count; i++) {
        const Spare *spare = &spares->list[i];
        if (!spare->busy && spare->shape.width == shape->width &&
            spare->shape.height == shape->height && spare->shape.opaque == shape->opaque) {
            return remove_spare(spares, i);
        }
    }
    return NULL;
}

void weft_spares_age(Spares *spares) {
    for (int i = spares->count - 1; i >= 0; i--) {
        Spare *spare = &spares->list[i];
        if (spare->old) {
            weft_sprite_destroy(remove_spare(spares, i));
        } else {
            *spare = (Spare){.sprite = spare->sprite, .shape = spare->shape, .old = true};
        }
    }
}
