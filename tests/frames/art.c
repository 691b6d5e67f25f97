/* The frames' sprites, computed from whole numbers. */
#include "tests/frames/frames.h"

#include <stdlib.h>

enum {
    MOST_PIXELS = 120 * 80
};

typedef WeftColor (*Pattern)(int x, int y);

static uint32_t scramble(int x, int y) {
    const uint32_t bits = (uint32_t)(x + 1) * 0x9e3779b1U ^ (uint32_t)(y + 1) * 0x85ebca6bU;
    return (bits ^ bits >> 15) * 0x2c1b3c6dU;
}

/* Ramps with a little noise, so that a flip or a wrong neighbour shows. */
static WeftColor opaque(int x, int y) {
    return weft_color_rgb(40 + x * 7 % 200, 30 + y * 9 % 210, (x / 4 + y / 4) % 2 ? 220 : 60) ^
           (scramble(x, y) >> 8 & 0x0f0f0fU);
}

static WeftColor with_alpha(int x, int y, int alpha) {
    if (alpha <= 0) return 0;
    return (opaque(x, y) & 0xffffffU) | (uint32_t)(alpha > 255 ? 255 : alpha) << 24;
}

static WeftColor ball(int x, int y) {
    return with_alpha(x, y, 4 * (170 - (x - 14) * (x - 14) - (y - 13) * (y - 13)));
}

static WeftColor noise(int x, int y) {
    const int alphas[] = {0, 255, (int)(scramble(y, x) >> 24)};
    return with_alpha(x + 9, y + 5, alphas[(scramble(x / 2, y) >> 20) % 3]);
}

static WeftColor atlas(int x, int y) {
    const int distance = abs(x % 16 - 8) + abs(y % 16 - 7);
    const int alphas[] = {255, distance < 8 ? 255 : 0, 400 - 45 * distance, x < 64 ? 140 : 0};
    return with_alpha(x, y, alphas[y / 16 % 4]);
}

static WeftColor diamond(int x, int y) {
    return abs(2 * x - 31) + 2 * abs(2 * y - 15) <= 32 ? opaque(x, y) : 0;
}

static WeftColor hexagon(int x, int y) {
    return abs(2 * x - 23) + 2 * abs(2 * y - 23) <= 48 ? opaque(x + 7, y) : 0;
}

static void paint(uint8_t *rgba, Pattern pattern, int width, int height) {
    for (int i = 0; i < width * height; i++) {
        const WeftColor color = pattern(i % width, i / width);
        *rgba++ = (uint8_t)(color >> 16);
        *rgba++ = (uint8_t)(color >> 8);
        *rgba++ = (uint8_t)color;
        *rgba++ = (uint8_t)(color >> 24);
    }
}

void paint_atlas(uint8_t *rgba, int width, int height) {
    paint(rgba, atlas, width, height);
}

static WeftSprite *sprite_of(WeftSpriteCache *cache, Pattern pattern, int width, int height) {
    uint8_t rgba[MOST_PIXELS * 4];
    paint(rgba, pattern, width, height);
    return weft_sprite_from_rgba(cache, rgba, width, height, width * 4);
}

static WeftSprite *indexed_sprite(WeftSpriteCache *cache, const WeftPalette *palette) {
    uint8_t indices[22][20];
    for (int y = 0; y < 22; y++) {
        for (int x = 0; x < 20; x++) indices[y][x] = (uint8_t)((x / 3 + y / 2 * 3) % 8 * 29);
    }
    const WeftPixels pixels = {indices, 20, 22, 20, WEFT_FORMAT_INDEX8, .palette = palette};
    return weft_sprite_from_indices(cache, &pixels, 0);
}

/* A sprite that cannot be made is NULL, which fails the frame that draws it. */
Art make_art(WeftSpriteCache *cache) {
    Art art = {.palette = weft_palette_default()};
    art.small[0] = art.ball = sprite_of(cache, ball, 29, 27);
    art.small[1] = art.brick = sprite_of(cache, opaque, 16, 16);
    art.small[2] = art.noise = sprite_of(cache, noise, 23, 19);
    art.small[3] = art.indexed = indexed_sprite(cache, &art.palette);
    art.atlas = sprite_of(cache, atlas, 96, 64);
    art.picture = sprite_of(cache, opaque, 120, 80);
    art.diamond = sprite_of(cache, diamond, 32, 16);
    art.hexagon = sprite_of(cache, hexagon, 24, 24);
    art.small[4] = weft_sprite_from_rect(art.atlas, (WeftRect){13, 10, 21, 30});
    art.small[5] = weft_sprite_from_packed(
        art.atlas, &(WeftPackedFrame){{48, 12, 17, 22}, WEFT_FLIP_DIAGONAL, {3, 2}, 27, 24});
    (void)weft_sprite_set_anchor(art.ball, (WeftPoint){3, 2});
    return art;
}
