#include "src/sprite/version.h"

#include "blitters/pixels.h"
#include "src/base/hash.h"
#include "src/sprite/sprite.h"

uint64_t weft_sprite_current_version(const WeftSprite *sprite) {
    if (!sprite->borrowed) return sprite->version;
    while (sprite->kind == SOURCE_CUT) sprite = sprite->source.cut.atlas;
    const WeftPixels *pixels = weft_borrowed_pixels(sprite);
    const size_t row_bytes = (size_t)weft_pixels_row_bytes(pixels);
    uint64_t hash = 0;
    for (ptrdiff_t y = 0; y < pixels->height; y++) {
        hash = weft_hash_bytes(hash, (const uint8_t *)pixels->data + y * pixels->pitch, row_bytes);
    }
    return hash;
}
