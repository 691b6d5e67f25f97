/* The sprite that a camera follows, and the world around it. */
#include "tests/support/test.h"

enum {
    SIDE = 64,
    TILE = 11
};

static WeftSpriteCache *cache;
static WeftSprite *sprite;
static WeftPixels pixels;
static WeftCanvas *canvas;

static void set_up(void) {
    WeftColor colors[TILE * TILE];
    Random random = {1};
    for (int i = 0; i < TILE * TILE; i++) colors[i] = random_bits(&random) | 0xff000000;
    cache = weft_cache_create(NULL);
    sprite = make_sprite(cache, colors, TILE, TILE);
    pixels = make_pixels(SIDE, SIDE, WEFT_FORMAT_ARGB8888);
    canvas = weft_canvas_create(&pixels, NULL);
}

static void tear_down(void) {
    weft_canvas_destroy(canvas);
    free_pixels(&pixels);
    weft_sprite_destroy(sprite);
    weft_cache_destroy(cache);
}

static const float zooms[] = {0.3F, 0.8F, 1.3F, 1.5F, 2, 2.7F};

static void begin(WeftVector position, float zoom) {
    WeftCamera camera = weft_camera(SIDE, SIDE);
    camera.position = position;
    camera.zoom = zoom;
    weft_begin(canvas);
    weft_clear(canvas, 0);
    weft_set_viewport(canvas, (WeftRect){-3, 2, SIDE + 3, SIDE});
    weft_set_camera(canvas, camera);
}

typedef enum Way {
    WAY_CORNER,
    WAY_ANCHOR,
    WAY_FILTERED,
    WAY_MIRRORED,
    WAY_TURNED,
    WAY_MIDDLE,
    WAYS
} Way;

static void draw_hero(Way way, WeftVector at) {
    WeftInstance instance = weft_instance(sprite, at.x, at.y);
    if (way == WAY_FILTERED) weft_set_filter(canvas, WEFT_FILTER_BILINEAR);
    if (way == WAY_TURNED) instance.angle = 0.4F;
    if (way == WAY_MIDDLE) instance = weft_instance(sprite, at.x - 5.5F, at.y - 5.5F);
    if (way == WAY_MIRRORED) {
        weft_translate(canvas, at.x, at.y);
        weft_scale(canvas, -1, 1);
        instance.x = instance.y = 0;
    }
    weft_draw_instance(canvas, &instance);
}

START_TEST(the_followed_sprite_keeps_its_pixels) {
    const Way way = (Way)(_i % WAYS);
    const float zoom = zooms[_i / WAYS];
    if (way == WAY_ANCHOR) weft_sprite_set_anchor(sprite, (WeftPoint){4, 10});
    WeftPixels first = make_pixels(SIDE, SIDE, WEFT_FORMAT_ARGB8888);
    Random random = {2};
    for (int step = 0; step < 60; step++) {
        const float far = step < 40 ? 50 : 3000;
        WeftVector at = {random_float(&random, -far, far), random_float(&random, -far, far)};
        if (step % 2) at = (WeftVector){(float)(int)at.x, (float)(int)at.y};
        begin(at, zoom);
        draw_hero(way, at);
        assert_ok(weft_end(canvas));
        if (step == 0) memcpy(first.data, pixels.data, (size_t)SIDE * SIDE * 4);
        assert_same_pixels(&pixels, &first, "the hero");
    }
    ck_assert_uint_ne(pixel_at(&first, way == WAY_MIRRORED ? 28 : 29, way == WAY_ANCHOR ? 33 : 34),
                      0);
    free_pixels(&first);
}

/* The camera stands on one tile's corner, or on its middle. */
START_TEST(a_tile_at_the_followed_point_opens_no_gap) {
    for (int step = 0; step < 40; step++) {
        const float place = (float)step * TILE / 2;
        begin((WeftVector){place, place}, zooms[_i]);
        for (int i = 0; i < 25 * 25; i++) {
            const WeftPoint cell = {step / 2 + i % 25 - 12, step / 2 + i / 25 - 12};
            weft_draw_sprite(canvas, sprite, (float)cell.x * TILE, (float)cell.y * TILE);
        }
        assert_ok(weft_end(canvas));
        int covered = 0;
        for (int i = 2 * SIDE; i < SIDE * SIDE; i++) {
            covered += pixel_at(&pixels, i % SIDE, i / SIDE) != 0;
        }
        ck_assert_int_eq(covered, (intmax_t)SIDE * (SIDE - 2));
    }
}

void add_tests(TCase *tests) {
    const int count = sizeof zooms / sizeof *zooms;
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, the_followed_sprite_keeps_its_pixels, 0, count * WAYS);
    tcase_add_loop_test(tests, a_tile_at_the_followed_point_opens_no_gap, 0, count);
}
