/* The present pass and its mapping, against a frame turned and sampled one pixel at a time. */
#include "tests/present/screens.h"
#include "tests/support/allocations.h"

#include <limits.h>
#include <math.h>

static bool same_rect(WeftRect a, WeftRect b) {
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

static WeftPresenter *make_presenter(const char *blitter) {
    WeftPresenter *presenter = weft_presenter_create(&(WeftPresenterOptions){.blitter = blitter});
    assert_made(presenter);
    return presenter;
}

static const struct {
    WeftPoint frame, screen;
    WeftView view;
    WeftRect picture;
} layouts[] = {
    {{320, 180}, {1920, 1080}, {0}, {0, 0, 1920, 1080}},
    {{320, 180}, {1366, 768}, {0}, {43, 24, 1280, 720}},
    {{320, 180}, {1366, 768}, {.scaling = WEFT_SCALING_FIT}, {0, 0, 1365, 768}},
    {{320, 180}, {160, 160}, {0}, {0, 35, 160, 90}},
    {{320, 200}, {640, 480}, {.pixel_aspect = 1.2F}, {0, 0, 640, 480}},
    {{320, 200}, {1920, 1080}, {.pixel_aspect = 1.2F}, {320, 60, 1280, 960}},
    {{320, 200}, {1920, 1080}, {WEFT_SCALING_FIT, .pixel_aspect = 1.2F}, {240, 0, 1440, 1080}},
    {{160, 200}, {1000, 700}, {.pixel_aspect = 0.5F}, {20, 50, 960, 600}},
    {{320, 240}, {480, 800}, {.quarter_turns = -1}, {0, 80, 480, 640}},
    {{320, 200}, {480, 640}, {.pixel_aspect = 1.2F, .quarter_turns = 5}, {0, 0, 480, 640}},
    {{WEFT_MAX_SIDE, 1}, {5, 5}, {0}, {0, 2, 5, 1}},
    {{1, 1}, {WEFT_MAX_SIDE, WEFT_MAX_SIDE}, {.pixel_aspect = 16}, {7680, 0, 1024, WEFT_MAX_SIDE}},
};

START_TEST(a_frame_lies_centred_at_the_largest_scale_that_fits) {
    const WeftPixels frame = {.width = layouts[_i].frame.x, .height = layouts[_i].frame.y};
    const WeftPixels screen = {.width = layouts[_i].screen.x, .height = layouts[_i].screen.y};
    WeftMapping mapping;
    assert_ok(weft_view_map(&layouts[_i].view, &screen, &frame, &mapping));
    const WeftRect got = mapping.picture;
    ck_assert_msg(same_rect(got, layouts[_i].picture), "%dx%d at (%d, %d)", got.width, got.height,
                  got.x, got.y);
}

START_TEST(turns_go_clockwise) {
    static const char *const turned[] = {"abcdef", "daebfc", "fedcba", "cfbead"};
    uint32_t source[] = {'a', 'b', 'c', 'd', 'e', 'f'};
    uint32_t shown[6];
    const int width = _i % 2 ? 2 : 3;
    const WeftPixels frame = {.data = source, .width = 3, .height = 2, .pitch = 12};
    const WeftPixels screen = {
        .data = shown, .width = width, .height = 6 / width, .pitch = width * 4};
    WeftPresenter *presenter = make_presenter(NULL);
    assert_ok(weft_present(presenter, &screen, &frame, &(WeftView){.quarter_turns = _i}, NULL));
    for (int i = 0; i < 6; i++) assert_pixel(shown[i], WEFT_BLACK | (uint32_t)turned[_i][i]);
    weft_presenter_destroy(presenter);
}

/* The frame's pixel under a screen pixel's centre, turned back a quarter at a time. */
static WeftPoint source_of(const WeftMapping *mapping, int x, int y) {
    const WeftRect picture = mapping->picture;
    WeftPoint size = {mapping->width, mapping->height};
    if (mapping->quarter_turns % 2) size = (WeftPoint){size.y, size.x};
    WeftPoint at = {(int)floor((x - picture.x + 0.5) * size.x / picture.width + 1e-9),
                    (int)floor((y - picture.y + 0.5) * size.y / picture.height + 1e-9)};
    for (int i = 0; i < mapping->quarter_turns; i++) {
        at = (WeftPoint){at.y, size.x - 1 - at.x};
        size = (WeftPoint){size.y, size.x};
    }
    return at;
}

static bool holds(WeftRect rect, WeftPoint point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

typedef struct Scene {
    Screen frame, screen;
    WeftView view;
    WeftMapping mapping;
    WeftRect part;
} Scene;

static Scene random_scene(Random *random, const Kind *kind, int least_side, int most_side) {
    const int most = random_int(random, 0, 3) ? most_side / 3 : most_side * 2;
    const WeftRect all = {0, 0, random_int(random, 1, most), random_int(random, 1, most)};
    const int width = random_int(random, least_side, most_side);
    const int height = random_int(random, least_side, most_side);
    Scene scene = {0};
    scene.frame = random_screen(random, &kinds[random_int(random, 0, 1)], all.width, all.height);
    scene.screen = random_screen(random, kind, width, height);
    scene.view.scaling = (WeftScaling)random_int(random, 0, 1);
    scene.view.pixel_aspect = random_int(random, 0, 1) ? 0 : random_float(random, 0.4F, 2.5F);
    scene.view.quarter_turns = random_int(random, -4, 7);
    scene.view.border = random_bits(random);
    scene.part = random_rect_in(random, all);
    assert_ok(
        weft_view_map(&scene.view, &scene.screen.pixels, &scene.frame.pixels, &scene.mapping));
    return scene;
}

static void free_scene(const Scene *scene) {
    free(scene->frame.block);
    free(scene->screen.block);
}

START_TEST(the_mapping_names_the_pixels_that_are_shown) {
    Random random = {11};
    for (int round = 0; round < 200; round++) {
        const Scene scene = random_scene(&random, &kinds[0], 1, 60);
        const WeftRect shown = weft_mapping_to_screen(&scene.mapping, scene.part);
        for (int i = 0; i < 70 * 70; i++) {
            const WeftPoint at = {i % 70 - 5, i / 70 - 5};
            const WeftPoint expected = source_of(&scene.mapping, at.x, at.y);
            const WeftPoint actual = weft_mapping_to_frame(&scene.mapping, at);
            if (actual.x == expected.x && actual.y == expected.y &&
                holds(shown, at) == holds(scene.part, expected)) {
                continue;
            }
            ck_abort_msg("round %d is wrong at (%d, %d)", round, at.x, at.y);
        }
        free_scene(&scene);
    }
}

START_TEST(far_positions_and_empty_mappings_map_outside) {
    const WeftMapping mapping = {WEFT_MAX_SIDE, WEFT_MAX_SIDE, {3, 3, 1, 1}, 2};
    const WeftPoint far = weft_mapping_to_frame(&mapping, (WeftPoint){INT_MIN, INT_MAX});
    ck_assert(far.x >= WEFT_MAX_SIDE && far.y < 0);
    ck_assert(same_rect(weft_mapping_to_screen(&mapping, (WeftRect){-9, -9, INT_MAX, INT_MAX}),
                        mapping.picture));
    ck_assert_int_eq(weft_mapping_to_frame(&(WeftMapping){0}, (WeftPoint){0, 0}).x, -1);
    ck_assert_int_eq(weft_mapping_to_screen(NULL, (WeftRect){0, 0, 1, 1}).width, 0);
}

static Screen expected_screen(const Scene *scene) {
    const WeftPixels *frame = &scene->frame.pixels;
    const Screen expected = copy_screen(&scene->screen);
    WeftPixels large = make_pixels(expected.pixels.width, expected.pixels.height, frame->format);
    for (int i = 0; i < large.width * large.height; i++) {
        const WeftPoint at = source_of(&scene->mapping, i % large.width, i / large.width);
        ((uint32_t *)large.data)[i] = holds((WeftRect){0, 0, frame->width, frame->height}, at)
                                          ? pixel_at(frame, at.x, at.y)
                                          : scene->view.border | WEFT_BLACK;
    }
    assert_ok(weft_pixels_convert(&expected.pixels, &large));
    free_pixels(&large);
    return expected;
}

static Screen presented(WeftPresenter *presenter, const Scene *scene, const WeftRect *part) {
    const Screen screen = copy_screen(&scene->screen);
    assert_ok(weft_present(presenter, &screen.pixels, &scene->frame.pixels, &scene->view, part));
    return screen;
}

/* Every blitter must give `whole`, and for the scene's part, that much of it and nothing else. */
static void check_scene(const Scene *scene, const Screen *whole) {
    const Screen patched = copy_screen(&scene->screen);
    copy_rect(&patched, whole, weft_mapping_to_screen(&scene->mapping, scene->part));
    for (int i = 0; test_blitter(i); i++) {
        const char *name = test_blitter(i)->name;
        WeftPresenter *presenter = make_presenter(name);
        const Screen part = presented(presenter, scene, &scene->part);
        const Screen all = presented(presenter, scene, NULL);
        ck_assert_msg(same_screens(&all, whole), "%s shows the frame wrongly", name);
        ck_assert_msg(same_screens(&part, &patched), "%s shows a part wrongly", name);
        free(part.block);
        free(all.block);
        weft_presenter_destroy(presenter);
    }
    free(patched.block);
}

START_TEST(every_blitter_shows_the_sampled_frame_in_every_format) {
    Random random = {(uint64_t)_i + 20};
    for (int round = 0; round < 30; round++) {
        const Scene scene = random_scene(&random, &kinds[_i], 1, 140);
        const Screen expected = expected_screen(&scene);
        check_scene(&scene, &expected);
        free(expected.block);
        free_scene(&scene);
    }
}

START_TEST(the_dither_is_fixed_to_the_screen) {
    Random random = {60};
    WeftPresenter *simple = make_presenter("simple");
    for (int round = 0; round < 40; round++) {
        Scene scene = random_scene(&random, &kinds[round % KIND_COUNT], 1, 140);
        scene.view.dither = true;
        const Screen whole = presented(simple, &scene, NULL);
        check_scene(&scene, &whole);
        free(whole.block);
        free_scene(&scene);
    }
    weft_presenter_destroy(simple);
}

START_TEST(a_dithered_square_averages_to_its_colour) {
    WeftPresenter *presenter = make_presenter(NULL);
    uint16_t shown[8 * 8];
    const WeftPixels screen = {shown, 8, 8, 16, .format = WEFT_FORMAT_RGB565};
    for (uint32_t blue = 0; blue < 256; blue++) {
        const WeftPixels frame = {.data = &blue, .width = 1, .height = 1, .pitch = 4};
        assert_ok(weft_present(presenter, &screen, &frame, &(WeftView){.dither = true}, NULL));
        double mean = 0;
        for (int i = 0; i < 8 * 8; i++) mean += shown[i] * 255.0 / 31 / 64;
        /* Rounding alone would be off by up to 4. */
        ck_assert_double_eq_tol(mean, blue, 1.5);
    }
    weft_presenter_destroy(presenter);
}

START_TEST(an_indexed_screen_follows_its_palette) {
    WeftPalette palette = {.count = 2, .colors = {WEFT_BLACK, WEFT_WHITE}};
    uint32_t light = 0xe0e0e0;
    uint8_t index = 9;
    const WeftPixels frame = {.data = &light, .width = 1, .height = 1, .pitch = 4};
    const WeftPixels screen = {&index, 1, 1, 1, WEFT_FORMAT_INDEX8, .palette = &palette};
    WeftPresenter *presenter = make_presenter(NULL);
    assert_ok(weft_present(presenter, &screen, &frame, NULL, NULL));
    ck_assert_int_eq(index, 1);
    palette.colors[0] = 0xffdddddd;
    assert_ok(weft_present(presenter, &screen, &frame, NULL, NULL));
    ck_assert_int_eq(index, 0);
    weft_presenter_destroy(presenter);
}

static void assert_refused(WeftStatus status, const char *cause) {
    ck_assert_int_ne(status, WEFT_OK);
    assert_error_has(cause);
}

START_TEST(bad_arguments_are_refused_with_their_cause) {
    ck_assert_ptr_null(weft_presenter_create(&(WeftPresenterOptions){.blitter = "mmx"}));
    assert_error_has("mmx");
    ck_assert_ptr_null(weft_presenter_create(&(WeftPresenterOptions){.threads = -1}));
    assert_error_has("threads");

    WeftPresenter *presenter = make_presenter(NULL);
    WeftPixels good = make_pixels(2, 2, WEFT_FORMAT_XRGB8888);
    const WeftPixels narrow = {.data = good.data, .width = 2, .height = 2, .pitch = 7};
    const WeftPixels packed = {good.data, 2, 2, 8, .format = WEFT_FORMAT_RGB565};
    assert_refused(weft_present(NULL, &good, &good, NULL, NULL), "presenter");
    assert_refused(weft_present(presenter, NULL, &good, NULL, NULL), "screen");
    assert_refused(weft_present(presenter, &good, NULL, NULL, NULL), "frame");
    assert_refused(weft_present(presenter, &narrow, &good, NULL, NULL), "pitch");
    assert_refused(weft_present(presenter, &good, &packed, NULL, NULL), "XRGB8888");
    assert_refused(weft_view_map(NULL, &good, &good, NULL), "mapping");
    WeftMapping mapping;
    assert_refused(weft_view_map(NULL, &good, &(WeftPixels){0}, &mapping), "0x0");
    assert_refused(weft_view_map(&(WeftView){.scaling = 2}, &good, &good, &mapping), "scaling");
    const float aspects[] = {NAN, INFINITY, -1, 17, 0.01F};
    for (int i = 0; i < 5; i++) {
        const WeftView view = {.pixel_aspect = aspects[i]};
        assert_refused(weft_present(presenter, &good, &good, &view, NULL), "aspect");
    }
    free_pixels(&good);
    weft_presenter_destroy(presenter);
}

static WeftStatus present_indexed(const void *scene_address) {
    const Scene *scene = scene_address;
    WeftPresenter *presenter = weft_presenter_create(NULL);
    if (!presenter) return weft_error_status();
    const WeftStatus status =
        weft_present(presenter, &scene->screen.pixels, &scene->frame.pixels, NULL, NULL);
    weft_presenter_destroy(presenter);
    return status;
}

START_TEST(running_out_of_memory_is_an_error) {
    Random random = {1};
    const Scene scene = random_scene(&random, &kinds[WEFT_FORMAT_INDEX8], 1, 20);
    fail_each_allocation(present_indexed, &scene);
    free_scene(&scene);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_frame_lies_centred_at_the_largest_scale_that_fits, 0,
                        sizeof layouts / sizeof *layouts);
    tcase_add_loop_test(tests, turns_go_clockwise, 0, 4);
    tcase_add_test(tests, the_mapping_names_the_pixels_that_are_shown);
    tcase_add_test(tests, far_positions_and_empty_mappings_map_outside);
    tcase_add_loop_test(tests, every_blitter_shows_the_sampled_frame_in_every_format, 0,
                        KIND_COUNT);
    tcase_add_test(tests, the_dither_is_fixed_to_the_screen);
    tcase_add_test(tests, a_dithered_square_averages_to_its_colour);
    tcase_add_test(tests, an_indexed_screen_follows_its_palette);
    tcase_add_test(tests, bad_arguments_are_refused_with_their_cause);
    tcase_add_test(tests, running_out_of_memory_is_an_error);
}
