#include "tests/support/rig.h"

#include "tests/support/formulas.h"
#include "tests/support/letters.h"

Rig make_rig(int width, int height, const WeftCanvasOptions *options) {
    Rig rig = {weft_cache_create(NULL), make_pixels(width, height, WEFT_FORMAT_ARGB8888), NULL};
    assert_made(rig.cache);
    rig.canvas =
        weft_canvas_create(&rig.pixels, options ? options : &(WeftCanvasOptions){.threads = 1});
    assert_made(rig.canvas);
    return rig;
}

void free_rig(Rig *rig) {
    weft_canvas_destroy(rig->canvas);
    weft_cache_destroy(rig->cache);
    free_pixels(&rig->pixels);
}

void begin_clear(WeftCanvas *canvas) {
    assert_ok(weft_begin(canvas));
    weft_clear(canvas, 0);
}

WeftDrawPixelInfo region_on(const WeftPixels *pixels, const WeftBlitter *blitter) {
    return (WeftDrawPixelInfo){.pixels = pixels->data,
                               .format = pixels->format,
                               .width = pixels->width,
                               .height = pixels->height,
                               .pitch = pixels->pitch,
                               .palette = pixels->palette,
                               .layout = pixels->layout,
                               .blitter = blitter};
}

void set_pixel(const WeftPixels *pixels, int x, int y, uint32_t pixel) {
    memcpy((uint8_t *)pixels->data + (ptrdiff_t)y * pixels->pitch + (ptrdiff_t)x * 4, &pixel, 4);
}

void scatter_pixels(const WeftPixels *pixels, Random *random) {
    for (int y = 0; y < pixels->height; y++) {
        for (int x = 0; x < pixels->width; x++) {
            set_pixel(pixels, x, y, formula_premultiply(random_color(random)));
        }
    }
}

WeftSprite *scattered_sprite(WeftSpriteCache *cache, Random *random, int width, int height) {
    WeftPixels pixels = make_pixels(width, height, WEFT_FORMAT_ARGB8888);
    scatter_pixels(&pixels, random);
    WeftSprite *sprite = weft_sprite_from_pixels(cache, &pixels);
    free_pixels(&pixels);
    assert_made(sprite);
    return sprite;
}

WeftSprite *indexed_sprite(WeftSpriteCache *cache, const uint8_t *indices, WeftPoint size,
                           const WeftPalette *palette, int transparent) {
    const WeftPixels pixels = {(void *)indices,    size.x,  size.y, size.x,
                               WEFT_FORMAT_INDEX8, palette, NULL};
    WeftSprite *sprite = weft_sprite_from_indices(cache, &pixels, transparent);
    assert_made(sprite);
    return sprite;
}

void assert_sprite_spells(WeftSprite *sprite, const char *expected) {
    assert_made(sprite);
    WeftPixels pixels =
        make_pixels(weft_sprite_width(sprite), weft_sprite_height(sprite), WEFT_FORMAT_ARGB8888);
    assert_ok(weft_sprite_read(sprite, &pixels));
    assert_spells(&pixels, expected);
    free_pixels(&pixels);
}

void assert_rect_is(WeftRect actual, WeftRect expected) {
    ck_assert_msg(memcmp(&actual, &expected, sizeof actual) == 0,
                  "%dx%d at (%d, %d) is not %dx%d at (%d, %d)", actual.width, actual.height,
                  actual.x, actual.y, expected.width, expected.height, expected.x, expected.y);
}
