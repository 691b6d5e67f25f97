/* How much of a scene a plug-in is credited with. */
#include "bench/renderers/renderer.h"
#include "bench/share.h"
#include "tests/support/test.h"

#include <stdlib.h>

enum {
    ENCODED_BYTES = 10
};

static bool paint(const WeftBlit *blit, uint32_t color) {
    for (int y = 0; y < blit->target.height; y++) {
        for (int x = 0; x < blit->target.width; x++) bench_picture_row(&blit->target, y)[x] = color;
    }
    return true;
}

static bool fill(const WeftBlit *blit) {
    return paint(blit, blit->color);
}

/* It takes only sprites of one colour that are two pixels wide. */
static size_t encode(const WeftPixels *sprite, void *encoded) {
    if (encoded) memcpy(encoded, sprite->data, sizeof(uint32_t));
    return sprite->width == 2 ? ENCODED_BYTES : 0;
}

static bool draw(const WeftBlit *blit, const void *encoded) {
    return paint(blit, *(const uint32_t *)encoded);
}

static bool decline(const WeftBlit *blit, const void *encoded) {
    (void)blit;
    (void)encoded;
    return false;
}

static const struct {
    WeftBlitter plugin;
    Share share;
} cases[] = {
    {{WEFT_BLITTER_VERSION, .name = "empty"}, {0, 0, 0}},
    {{WEFT_BLITTER_VERSION, "clears", .fill = fill}, {0, 0, 0}},
    {{WEFT_BLITTER_VERSION, "declines", encode, decline, fill}, {0, ENCODED_BYTES, 16}},
    {{WEFT_BLITTER_VERSION, "narrow", encode, draw, fill}, {0.25, ENCODED_BYTES, 16}},
};

/* The scene has a sprite of 2x2 pixels and one of 6x2, side by side. */
START_TEST(a_plugin_is_credited_with_its_own_pixels_and_bytes) {
    Scene scene = {.width = 20, .height = 10, .clear = WEFT_BLACK};
    for (int width = 2; width <= 6; width += 4) {
        const Art art = bench_art_create(width, 2);
        for (int i = 0; i < width * 2; i++) art.colors[i] = WEFT_WHITE;
        bench_scene_add_draw(&scene, (Draw){bench_scene_add_art(&scene, art), width, 3, 1});
    }
    WeftPixels whole;
    Share share;
    assert_ok(bench_weft_picture(&scene, weft_blitter_find("simple"), &whole));
    assert_ok(bench_find_share(&scene, &cases[_i].plugin, &whole, &share));
    ck_assert_double_eq(share.pixels, cases[_i].share.pixels);
    ck_assert_uint_eq(share.encoded_bytes, cases[_i].share.encoded_bytes);
    ck_assert_uint_eq(share.rgba_bytes, cases[_i].share.rgba_bytes);
    free(whole.data);
    bench_scene_free(&scene);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_plugin_is_credited_with_its_own_pixels_and_bytes, 0,
                        COUNT_OF(cases));
}
