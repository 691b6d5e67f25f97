/* Which crops and scaled copies the cache keeps, and when it makes them. */
#include "tests/support/rig.h"

static Rig rig;
static WeftSprite *atlas;

static void set_up(void) {
    rig = make_rig(640, 480, NULL);
    atlas = scattered_sprite(rig.cache, &(Random){1}, 512, 512);
}

static void tear_down(void) {
    free_rig(&rig);
}

static WeftCacheStats draw_frame(WeftRect source, WeftArea area, WeftFilter filter) {
    begin_clear(rig.canvas);
    weft_set_filter(rig.canvas, filter);
    weft_draw_stretched(rig.canvas, atlas, source, area);
    assert_ok(weft_end(rig.canvas));
    return weft_cache_stats(rig.cache);
}

START_TEST(a_steady_crop_is_encoded_alone) {
    const WeftArea areas[] = {{5, 5, 32, 32}, {37, 5, -32, 32}, {5, 5, 64, 64}, {5.5F, 5, 45, 45}};
    const size_t before = weft_cache_stats(rig.cache).bytes;
    WeftCacheStats stats = {0};
    for (int frame = 0; frame < 10; frame++) {
        stats = draw_frame((WeftRect){100, 200, 32, 32}, areas[_i],
                           _i == 3 ? WEFT_FILTER_BILINEAR : WEFT_FILTER_POINT);
    }
    ck_assert_uint_eq(stats.misses, 1);
    ck_assert_uint_gt(stats.encoded_bytes, 0);
    ck_assert_uint_lt(stats.bytes - before, (size_t)64 * 64 * 8);
}

START_TEST(a_blitted_crop_never_encodes_its_atlas) {
    const WeftDrawPixelInfo region = region_on(&rig.pixels, NULL);
    WeftStyle style = weft_style();
    style.flip = WEFT_FLIP_HORIZONTAL;
    style.crop = (WeftRect){480, 0, 32, 32};
    for (int i = 0; i < 1000; i++) assert_ok(weft_blit(&region, atlas, 0, 0, &style));
    ck_assert_uint_gt(weft_cache_stats(rig.cache).encoded_bytes, 0);
    ck_assert_uint_lt(weft_cache_stats(rig.cache).encoded_bytes, (size_t)32 * 32 * 8);
}

START_TEST(a_draw_that_differs_in_every_frame_keeps_nothing) {
    const size_t before = weft_cache_stats(rig.cache).bytes;
    for (int frame = 0; frame < 300; frame++) {
        const int width = 1 + frame % 100;
        (void)draw_frame((WeftRect){0, 0, _i ? 50 : width, 8}, (WeftArea){0, 0, (float)width, 8},
                         WEFT_FILTER_POINT);
    }
    ck_assert_uint_eq(weft_cache_stats(rig.cache).misses, 0);
    ck_assert_uint_eq(weft_cache_stats(rig.cache).bytes, before);
}

START_TEST(a_large_copy_is_made_over_several_frames_and_only_where_it_is_seen) {
    enum {
        WIDE = 2000,
        SEEN_BYTES = WIDE * 480 * 4
    };
    size_t last = 0;
    int growths = 0;
    for (int frame = 0; frame < 12; frame++) {
        const size_t bytes = draw_frame((WeftRect){0, 0, 512, 512}, (WeftArea){0, -900, WIDE, 3000},
                                        WEFT_FILTER_BILINEAR)
                                 .encoded_bytes;
        ck_assert_uint_lt(bytes - last, SEEN_BYTES / 3);
        growths += bytes > last;
        last = bytes;
    }
    ck_assert_int_ge(growths, 4);
    ck_assert_uint_lt(last, 2 * (size_t)SEEN_BYTES);
}

START_TEST(a_changing_sprite_is_encoded_only_once_it_rests) {
    uint32_t pixel = 0;
    const WeftPixels one = {&pixel, 1, 1, 4, .format = WEFT_FORMAT_ARGB8888};
    const WeftRect source = {0, 0, 100, 100};
    const WeftArea area = {0, 0, 100, 100};
    for (int frame = 0; frame < 30; frame++) {
        pixel = WEFT_BLACK + (uint32_t)frame;
        assert_ok(weft_sprite_update(atlas, (WeftPoint){50, 50}, &one, WEFT_ALPHA_STRAIGHT));
        ck_assert_uint_eq(draw_frame(source, area, WEFT_FILTER_POINT).encoded_bytes, 0);
        assert_pixel(pixel_at(&rig.pixels, 50, 50), pixel);
    }
    for (int frame = 0; frame < 10; frame++) {
        pixel++; /* a change elsewhere does not count */
        assert_ok(weft_sprite_update(atlas, (WeftPoint){300, 300}, &one, WEFT_ALPHA_STRAIGHT));
        (void)draw_frame(source, area, WEFT_FILTER_POINT);
    }
    ck_assert_uint_gt(weft_cache_stats(rig.cache).encoded_bytes, 0);
    ck_assert_uint_eq(weft_cache_stats(rig.cache).misses, 1);
}

START_TEST(making_a_part_causes_no_damage) {
    weft_canvas_destroy(rig.canvas);
    rig.canvas = weft_canvas_create(&rig.pixels, &(WeftCanvasOptions){.track_damage = true});
    const WeftArea areas[] = {{5, 5, 37, 29}, {5, 5, 600, 470}};
    for (int frame = 0; frame < 6; frame++) {
        (void)draw_frame((WeftRect){7, 9, 37, 29}, areas[_i], WEFT_FILTER_BILINEAR);
        ck_assert_int_eq(weft_canvas_damage(rig.canvas).count > 0, frame == 0);
    }
    ck_assert_uint_gt(weft_cache_stats(rig.cache).encoded_bytes, 0);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_steady_crop_is_encoded_alone, 0, 4);
    tcase_add_test(tests, a_blitted_crop_never_encodes_its_atlas);
    tcase_add_loop_test(tests, a_draw_that_differs_in_every_frame_keeps_nothing, 0, 2);
    tcase_add_test(tests, a_large_copy_is_made_over_several_frames_and_only_where_it_is_seen);
    tcase_add_test(tests, a_changing_sprite_is_encoded_only_once_it_rests);
    tcase_add_loop_test(tests, making_a_part_causes_no_damage, 0, 2);
}
