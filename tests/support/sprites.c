#include "tests/support/test.h"

#include <stdlib.h>

WeftSprite *make_sprite(WeftSpriteCache *cache, const WeftColor *colors, int width, int height) {
    const size_t count = (size_t)width * (size_t)height;
    uint8_t *bytes = malloc(count * 4);
    ck_assert_ptr_nonnull(bytes);
    for (size_t i = 0; i < count; i++) {
        const WeftColor color = colors[i];
        const uint8_t rgba[] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color,
                                (uint8_t)(color >> 24)};
        memcpy(bytes + i * 4, rgba, 4);
    }
    WeftSprite *sprite = weft_sprite_from_rgba(cache, bytes, width, height, width * 4);
    free(bytes);
    assert_made(sprite);
    return sprite;
}

const WeftBlitter *test_blitter(int index) {
    for (int i = 0; weft_blitter_at(i); i++) {
        const WeftBlitter *blitter = weft_blitter_at(i);
        const bool usable =
            weft_blitter_supported(blitter) && strcmp(blitter->name, "palette-remap") != 0;
        if (usable && index-- == 0) return blitter;
    }
    return NULL;
}
