/* What frames allocate, what happens when they cannot, and how work grows with their size. */
#include "tests/support/allocations.h"
#include "tests/support/letters.h"
#include "tests/support/meter.h"
#include "tests/support/rig.h"

enum {
    SIDE = 48
};

static const WeftArea area = {1, 2, 30, 20};

/* A small picture that depends on the key, with a transparent and a translucent pixel. */
static WeftStatus decode(void *user, uint32_t key, WeftImage *image) {
    if (user) ++*(size_t *)user;
    *image = (WeftImage){.width = 8, .height = 8, .rgba = weft_allocate(64, 4)};
    if (!image->rgba) return weft_error_status();
    key |= WEFT_BLACK;
    for (size_t i = 0; i < 63; i++) memcpy(image->rgba + i * 4, &key, 4);
    image->rgba[7] = 128;
    return WEFT_OK;
}

static WeftSprite *lazy_sprite(WeftSpriteCache *cache, uint32_t key, size_t *decodes) {
    return weft_sprite_from_decoder(cache, &(WeftDecoder){decode, decodes, key, 8, 8});
}

static void veil(const WeftDrawPixelInfo *region, void *user) {
    (void)user;
    (void)weft_region_fill(region, (WeftRect){0, 0, 9, 9}, 0x80000000, NULL);
}

static void draw_sprite_every_way(WeftCanvas *canvas, WeftSprite *sprite, float x) {
    weft_draw_sprite(canvas, sprite, x, 3);
    WeftInstance instance = weft_instance(sprite, x, 9);
    instance.flip = WEFT_FLIP_DIAGONAL;
    weft_draw_instance(canvas, &instance);
    instance.scale = (WeftVector){2, 2};
    weft_draw_instance(canvas, &instance);
    instance.angle = 1;
    weft_draw_instance(canvas, &instance);
    weft_draw_nine_slice(canvas, &(WeftNineSlice){sprite, {1, 1, 1, 1}, .tiled = true}, area);
    weft_draw_triangles(canvas, sprite, (const WeftVertex[]){{.x = x}, {.x = 30}, {.y = 30}}, 3);
}

enum {
    SPRITES = 5
};

/* A bit of everything. Any of it may be NULL, if it could not be made. */
typedef struct Scene {
    uint32_t pixels[SIDE * SIDE];
    uint16_t lent[8 * 8];
    WeftSpriteCache *cache;
    WeftCanvas *canvas, *layer;
    WeftRemap *remap;
    WeftSprite *sprites[SPRITES];
} Scene;

typedef struct Setting {
    WeftFormat format;
    WeftCanvasOptions options;
} Setting;

static const Setting settings[] = {
    {WEFT_FORMAT_XRGB8888, {.threads = 1}},
    {WEFT_FORMAT_RGB565, {.threads = 2, .track_damage = true}},
    {WEFT_FORMAT_XRGB8888, {.blitter = "palette-remap", .threads = 1}},
};

/* False at the first thing that cannot be made. */
static bool make_scene(Scene *scene, const Setting *setting) {
    *scene = (Scene){.cache = weft_cache_create(NULL)};
    WeftSpriteCache *cache = scene->cache;
    const WeftPixels target = {scene->pixels, SIDE, SIDE, SIDE * 4, .format = setting->format};
    const WeftPixels lent = {scene->lent, 8, 8, 16, .format = WEFT_FORMAT_RGB565};
    WeftSprite **sprites = scene->sprites;
    return cache && (scene->canvas = weft_canvas_create(&target, &setting->options)) &&
           (scene->layer = weft_canvas_create_offscreen(cache, 8, 8, NULL)) &&
           (scene->remap = weft_remap_create()) && (sprites[0] = lazy_sprite(cache, 1, NULL)) &&
           (sprites[1] = weft_sprite_from_rect(sprites[0], (WeftRect){2, 2, 6, 5})) &&
           (sprites[2] = weft_sprite_borrow(cache, &lent)) &&
           (sprites[3] = weft_sprite_borrow(cache, &target)) &&
           (sprites[4] = weft_canvas_sprite(scene->layer));
}

static void free_scene(Scene *scene) {
    weft_cache_destroy(scene->cache);
    weft_canvas_destroy(scene->layer);
    weft_canvas_destroy(scene->canvas);
    weft_remap_destroy(scene->remap);
}

static WeftStatus draw_scene(Scene *scene, int frame) {
    static const WeftBlendTable table;
    WeftCanvas *canvas = scene->canvas;
    WeftStatus status = weft_begin(scene->layer);
    if (status != WEFT_OK) return status;
    weft_draw_sprite(scene->layer, scene->sprites[4], 1, 0);
    weft_fill_rect(scene->layer, (WeftArea){0, 0, 1, 8}, WEFT_WHITE);
    status = weft_end(scene->layer);
    if (status == WEFT_OK) status = weft_begin(canvas);
    if (status != WEFT_OK) return status;
    weft_scroll(canvas, (WeftRect){0, 0, SIDE, SIDE}, 1, 0);
    weft_clear(canvas, WEFT_BLACK);
    for (int i = 0; i < SPRITES; i++) {
        weft_set_depth(canvas, -i);
        draw_sprite_every_way(canvas, scene->sprites[i], (float)(frame % 9));
    }
    (void)weft_flush(canvas);
    weft_save(canvas);
    weft_remap_set_color(scene->remap, 1, (WeftColor)frame);
    weft_set_remap(canvas, scene->remap);
    weft_set_blend_table(canvas, &table);
    weft_set_shader(canvas, weft_shader_dissolve(), &(WeftDissolve){.amount = 0.5F});
    weft_fill_gradient(canvas, area, (WeftCorners){.top_left = WEFT_WHITE});
    weft_restore(canvas);
    weft_blur(canvas, area, 3, WEFT_BLUR_AUTO);
    weft_draw_custom(canvas, veil, NULL);
    return weft_end(canvas);
}

static WeftStatus draw_one_scene(const void *setting) {
    Scene scene;
    const WeftStatus status =
        make_scene(&scene, setting) ? draw_scene(&scene, 0) : weft_error_status();
    free_scene(&scene);
    return status;
}

START_TEST(each_failed_allocation_in_a_frame_is_reported) {
    fail_each_allocation(draw_one_scene, &settings[_i]);
}

START_TEST(the_frame_after_a_failed_allocation_is_right) {
    static Scene expected;
    static Scene scene;
    Meter meter;
    start_meter(&meter);
    ck_assert(make_scene(&expected, &settings[_i]));
    const size_t before = meter.requests;
    assert_ok(draw_scene(&expected, 0));
    const size_t requests = meter.requests - before;
    /* The offscreen canvas has filled up after this many frames. */
    for (int frame = 0; frame < 8; frame++) assert_ok(draw_scene(&expected, 0));
    for (size_t doomed = 1; doomed <= requests; doomed++) {
        ck_assert(make_scene(&scene, &settings[_i]));
        meter.doomed = meter.requests + doomed;
        ck_assert_int_eq(draw_scene(&scene, 0), WEFT_ERROR_MEMORY);
        for (int frame = 0; frame < 8; frame++) assert_ok(draw_scene(&scene, 0));
        ck_assert_msg(memcmp(scene.pixels, expected.pixels, sizeof scene.pixels) == 0,
                      "allocation %zu", doomed);
        free_scene(&scene);
    }
    free_scene(&expected);
    stop_meter(&meter);
}

static WeftStatus edit_and_blit(WeftSpriteCache *cache, const char *path) {
    const WeftPalette palette = weft_palette_default();
    uint8_t bytes[4 * 6] = {0};
    WeftDrawPixelInfo region =
        region_on(&(WeftPixels){bytes, 6, 1, 6, WEFT_FORMAT_INDEX8, &palette, NULL}, NULL);
    const WeftImage image = {6, 1, .rgba = bytes};
    WeftSprite *sprite = weft_sprite_load(cache, path);
    WeftSprite *captured =
        sprite ? weft_region_capture(&region, (WeftRect){0, 0, 6, 1}, cache) : NULL;
    if (!captured) return weft_error_status();
    region.zoom = WEFT_ZOOM_OUT_2X;
    WeftStatus status = weft_blit(&region, sprite, 0, 0, NULL);
    if (status == WEFT_OK) status = weft_sprite_encode(sprite, NULL);
    if (status == WEFT_OK) status = weft_sprite_match_palette(sprite, &palette, WEFT_MATCH_EXACT);
    if (status == WEFT_OK) status = weft_sprite_set_mask(captured, &image);
    return status == WEFT_OK ? weft_sprite_replace(sprite, &image) : status;
}

static WeftStatus use_sprites(const void *path) {
    WeftSpriteCache *cache = weft_cache_create(&(WeftCacheOptions){.budget = 1});
    const WeftStatus status = cache ? edit_and_blit(cache, path) : weft_error_status();
    weft_cache_destroy(cache);
    return status;
}

START_TEST(each_failed_allocation_for_a_sprite_is_reported) {
    fail_each_allocation(use_sprites, spell_file("sprite.png", "ab.cde/").text);
}

START_TEST(a_steady_frame_allocates_nothing) {
    static Scene scene;
    Meter meter;
    start_meter(&meter);
    ck_assert(make_scene(&scene, &settings[_i]));
    for (int frame = 0; frame < 3; frame++) assert_ok(draw_scene(&scene, frame));
    const size_t requests = meter.requests;
    for (int frame = 3; frame < 30; frame++) assert_ok(draw_scene(&scene, frame));
    ck_assert_uint_eq(meter.requests, requests);
    free_scene(&scene);
    stop_meter(&meter);
}

START_TEST(a_million_draws_all_land_in_memory_that_grows_in_proportion) {
    Meter meter;
    start_meter(&meter);
    Rig rig = make_rig(100, 100, NULL);
    WeftSprite *speck = make_sprite(rig.cache, &(WeftColor){0x01ffffff}, 1, 1);
    begin_clear(rig.canvas);
    weft_set_blend(rig.canvas, WEFT_BLEND_ADD);
    for (int i = 0; i < 1000000; i++) {
        if (i % 10 == 0) weft_set_depth(rig.canvas, i * 37 % 1001);
        const int row = i / 100 % 100;
        weft_draw_sprite(rig.canvas, speck, (float)(i % 100), (float)row);
    }
    assert_ok(weft_end(rig.canvas));
    ck_assert_uint_eq(weft_canvas_stats(rig.canvas).commands, 1000001);
    for (int i = 0; i < 100 * 100; i++) {
        assert_pixel(pixel_at(&rig.pixels, i % 100, i / 100), 100 * 0x01010101);
    }
    ck_assert_uint_lt(meter.peak, 200000000);
    ck_assert_uint_lt(meter.requests, 100);
    free_rig(&rig);
    stop_meter(&meter);
}

/* A sprite's id is its key, and its colour as R, G, B bytes. */
static void draw_keys(const Rig *rig, const WeftSpriteCache *cache, uint32_t first, int count) {
    if (weft_begin(rig->canvas) != WEFT_OK) ck_abort_msg("%s", weft_error());
    for (int x = 0; x < count; x++) {
        weft_draw_sprite(rig->canvas, weft_cache_find(cache, first + (uint32_t)x), (float)x, 0);
    }
    if (weft_end(rig->canvas) != WEFT_OK) ck_abort_msg("%s", weft_error());
    assert_pixel(pixel_at(&rig->pixels, 0, 0),
                 weft_color_rgb((uint8_t)first, (uint8_t)(first >> 8), (uint8_t)(first >> 16)));
}

static void add_keys(WeftSpriteCache *cache, uint32_t first, uint32_t end, size_t *decodes) {
    for (uint32_t key = first; key < end; key++) {
        if (weft_sprite_set_id(lazy_sprite(cache, key, decodes), key) != WEFT_OK) {
            ck_abort_msg("%s", weft_error());
        }
    }
}

START_TEST(a_hundred_thousand_sprites_pass_through_16_megabytes) {
    const size_t budget = 16 << 20;
    Meter meter;
    start_meter(&meter);
    Rig rig = make_rig(100, 8, NULL);
    WeftSpriteCache *cache = weft_cache_create(&(WeftCacheOptions){.budget = budget});
    size_t decodes = 0;
    add_keys(cache, 0, 100000, &decodes);
    for (uint32_t first = 0; first < 100000; first += 100) {
        for (int again = 0; again < 2; again++) draw_keys(&rig, cache, first, 100);
        ck_assert_uint_le(weft_cache_stats(cache).bytes, budget);
    }
    ck_assert_uint_eq(decodes, 100000);
    ck_assert_uint_lt(meter.peak, budget + 500000);
    weft_cache_destroy(cache);
    free_rig(&rig);
    stop_meter(&meter);
}

START_TEST(memory_stays_flat_over_ten_thousand_frames) {
    Meter meter;
    start_meter(&meter);
    Rig rig = make_rig(8, 8, &(WeftCanvasOptions){.threads = 1, .track_damage = true});
    WeftSpriteCache *cache = weft_cache_create(&(WeftCacheOptions){.budget = 30000});
    add_keys(cache, 0, 50, NULL);
    size_t early_peak = 0;
    for (uint32_t frame = 0; frame < 10000; frame++) {
        weft_sprite_destroy(weft_cache_find(cache, frame));
        add_keys(cache, frame + 50, frame + 51, NULL);
        draw_keys(&rig, cache, frame + 1 + frame * 7 % 45, 5);
        if (frame == 1000) early_peak = meter.peak;
    }
    ck_assert_uint_gt(weft_cache_stats(cache).evictions, 10000);
    ck_assert_uint_eq(meter.peak, early_peak);
    weft_cache_destroy(cache);
    free_rig(&rig);
    stop_meter(&meter);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_failed_allocation_in_a_frame_is_reported, 0,
                        LENGTH_OF(settings));
    tcase_add_loop_test(tests, the_frame_after_a_failed_allocation_is_right, 0,
                        LENGTH_OF(settings));
    tcase_add_test(tests, each_failed_allocation_for_a_sprite_is_reported);
    tcase_add_loop_test(tests, a_steady_frame_allocates_nothing, 0, LENGTH_OF(settings));
    tcase_add_test(tests, a_million_draws_all_land_in_memory_that_grows_in_proportion);
    tcase_add_test(tests, a_hundred_thousand_sprites_pass_through_16_megabytes);
    tcase_add_test(tests, memory_stays_flat_over_ten_thousand_frames);
}
