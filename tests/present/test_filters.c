/* The filters of the present pass. */
#include "tests/present/screens.h"
#include "tests/support/rig.h"

#include <math.h>

static WeftPresenter *presenter_with(const WeftScreenFilter *filter, const WeftBlitter *blitter) {
    WeftPresenter *presenter =
        weft_presenter_create(&(WeftPresenterOptions){blitter ? blitter->name : NULL, 1});
    assert_made(presenter);
    assert_ok(weft_presenter_set_filter(presenter, filter));
    return presenter;
}

static const WeftView fit = {.scaling = WEFT_SCALING_FIT, .border = 0x102030};

static WeftPixels shown(const WeftPixels *frame, const WeftScreenFilter *filter, int width,
                        int height) {
    const WeftPixels screen = make_pixels(width, height, WEFT_FORMAT_XRGB8888);
    WeftPresenter *presenter = presenter_with(filter, NULL);
    assert_ok(weft_present(presenter, &screen, frame, &fit, NULL));
    weft_presenter_destroy(presenter);
    return screen;
}

static WeftPixels plain_frame(int width, int height, uint32_t color) {
    const WeftPixels frame = make_pixels(width, height, WEFT_FORMAT_XRGB8888);
    for (int i = 0; i < width * height; i++) set_pixel(&frame, i % width, i / width, color);
    return frame;
}

static int blue_at(const WeftPixels *pixels, int x, int y) {
    return (int)(pixel_at(pixels, x, y) & 255);
}

typedef struct Trial {
    Screen frame, screen;
    WeftView view;
    WeftScreenFilter filter;
} Trial;

static float some(Random *random) {
    return random_int(random, 0, 2) ? fminf(random_float(random, 0, 1.3F), 1) : 0;
}

static Trial random_trial(Random *random) {
    Trial trial = {.view.dither = true};
    const int most = random_int(random, 0, 3) ? 40 : 150;
    const int sides[] = {random_int(random, 1, most), random_int(random, 1, most),
                         random_int(random, 1, 150), random_int(random, 1, 120)};
    trial.frame = random_screen(random, &kinds[random_int(random, 0, 1)], sides[0], sides[1]);
    const int kind = random_int(random, 0, 1) ? 0 : random_int(random, 0, KIND_COUNT - 1);
    trial.screen = random_screen(random, &kinds[kind], sides[2], sides[3]);
    trial.view.scaling = (WeftScaling)random_int(random, 0, 1);
    trial.view.quarter_turns = random_int(random, 0, 3);
    trial.view.pixel_aspect = random_int(random, 0, 2) ? 0 : random_float(random, 0.3F, 3);
    trial.view.border = random_color(random);
    trial.filter.scanlines = some(random);
    trial.filter.mask = some(random);
    trial.filter.glow = some(random);
    trial.filter.curvature = some(random);
    trial.filter.lines =
        random_int(random, 0, 3) ? 0 : (int)(random_bits(random) >> random_int(random, 1, 31));
    return trial;
}

static void free_trial(const Trial *trial) {
    free(trial->frame.block);
    free(trial->screen.block);
}

START_TEST(every_blitter_gives_the_bytes_of_simple) {
    Random random = {1};
    for (int round = 0; round < 300; round++) {
        const Trial trial = random_trial(&random);
        const Screen before = copy_screen(&trial.screen);
        for (int i = 0; test_blitter(i); i++) {
            const Screen screen = i ? copy_screen(&before) : trial.screen;
            WeftPresenter *presenter = presenter_with(&trial.filter, test_blitter(i));
            assert_ok(
                weft_present(presenter, &screen.pixels, &trial.frame.pixels, &trial.view, NULL));
            ck_assert_msg(same_screens(&screen, &trial.screen), "%s, round %d",
                          test_blitter(i)->name, round);
            weft_presenter_destroy(presenter);
            if (i) free(screen.block);
        }
        free(before.block);
        free_trial(&trial);
    }
}

/* Another presenter shows the part, so that nothing is left in its memory from the whole frame. */
START_TEST(a_part_writes_its_own_rectangle_which_holds_all_that_it_changes) {
    Random random = {2};
    for (int round = 0; round < 600; round++) {
        const Trial trial = random_trial(&random);
        const WeftPixels *frame = &trial.frame.pixels;
        WeftPresenter *whole = presenter_with(&trial.filter, NULL);
        WeftPresenter *partial = presenter_with(&trial.filter, NULL);
        const Screen untouched = copy_screen(&trial.screen);
        const Screen expected = copy_screen(&trial.screen);
        assert_ok(weft_present(whole, &trial.screen.pixels, frame, &trial.view, NULL));
        const Screen after = copy_screen(&trial.screen);

        const WeftRect part =
            random_rect_in(&random, (WeftRect){0, 0, frame->width, frame->height});
        const Screen other = random_screen(&random, &kinds[0], frame->width, frame->height);
        copy_rect(&trial.frame, &other, part);
        assert_ok(weft_present(partial, &untouched.pixels, frame, &trial.view, &part));
        assert_ok(weft_present(partial, &trial.screen.pixels, frame, &trial.view, &part));
        assert_ok(weft_present(whole, &after.pixels, frame, &trial.view, NULL));
        ck_assert_msg(same_screens(&trial.screen, &after), "round %d", round);

        WeftMapping mapping;
        assert_ok(weft_view_map(&trial.view, &after.pixels, frame, &mapping));
        copy_rect(&expected, &after, weft_presenter_to_screen(partial, &mapping, part));
        ck_assert_msg(same_screens(&untouched, &expected), "round %d", round);
        weft_presenter_destroy(whole);
        weft_presenter_destroy(partial);
        free(untouched.block);
        free(expected.block);
        free(after.block);
        free(other.block);
        free_trial(&trial);
    }
}

/* The square itself is 192 pixels of the screen, and its glow and taps add 4 texels on each side.
 */
START_TEST(a_small_change_redraws_little_of_a_curved_screen) {
    const WeftMapping mapping = {320, 180, {0, 0, 1920, 1080}, 0};
    WeftPresenter *presenter = presenter_with(weft_screen_filter_find("curved"), NULL);
    const WeftRect rect = weft_presenter_to_screen(presenter, &mapping, (WeftRect){32, 32, 32, 32});
    ck_assert_int_lt(rect.width, 264);
    ck_assert_int_lt(rect.height, 264);
    weft_presenter_destroy(presenter);
}

START_TEST(sharp_changes_nothing_at_a_whole_scale_and_mixes_by_area_between) {
    WeftPixels frame = make_pixels(30, 20, WEFT_FORMAT_XRGB8888);
    scatter_pixels(&frame, &(Random){3});
    WeftPixels plain = shown(&frame, NULL, 30 * _i, 20 * _i);
    WeftPixels sharp = shown(&frame, weft_screen_filter_find("sharp"), 30 * _i, 20 * _i);
    assert_same_pixels(&sharp, &plain, "sharp");
    free_pixels(&sharp);

    set_pixel(&frame, 0, 0, 200);
    set_pixel(&frame, 1, 0, 100);
    sharp = shown(&frame, weft_screen_filter_find("sharp"), 30 * _i + 15, 20 * _i + 10);
    ck_assert_int_eq(blue_at(&sharp, _i - 1, 0), 200);
    ck_assert_int_eq(blue_at(&sharp, _i, 0), 150);
    ck_assert_int_eq(blue_at(&sharp, _i + 1, 0), 100);
    free_pixels(&sharp);
    free_pixels(&plain);
    free_pixels(&frame);
}

START_TEST(scanlines_follow_the_frame_s_rows_unless_those_are_too_thin) {
    static const struct {
        int scale, lines, period;
    } cases[] = {{2, 0, 2}, {3, 0, 3}, {6, 0, 6}, {1, 0, 3}, {1, 12, 5}};
    const int scale = cases[_i].scale;
    const int period = cases[_i].period;
    WeftPixels frame = plain_frame(10, 60, 0x646464);
    WeftPixels screen = shown(&frame, &(WeftScreenFilter){.scanlines = 1, .lines = cases[_i].lines},
                              10 * scale, 60 * scale);
    for (int y = 0; y < screen.height; y++) {
        const int blue = blue_at(&screen, 3, y);
        ck_assert_msg(y % period == period - 1 ? blue <= 1 : blue > 30, "row %d is %d", y, blue);
    }
    free_pixels(&screen);
    free_pixels(&frame);
}

START_TEST(the_mask_lights_red_green_and_blue_in_turn) {
    WeftPixels frame = plain_frame(10, 10, 0x808080);
    WeftPixels screen = shown(&frame, &(WeftScreenFilter){.mask = 1}, 40, 40);
    const uint32_t stripes[] = {0xffaa2b2b, 0xff2baa2b, 0xff2b2baa};
    for (int x = 0; x < 40; x++) assert_pixel(pixel_at(&screen, x, x), stripes[x % 3]);
    free_pixels(&screen);
    free_pixels(&frame);
}

START_TEST(the_glow_of_a_dot_falls_off_over_three_pixels) {
    WeftPixels frame = plain_frame(11, 11, 0);
    set_pixel(&frame, 5, 5, 128);
    WeftPixels screen = shown(&frame, &(WeftScreenFilter){.glow = 1}, 11, 11);
    const int expected[] = {0, 0, 2, 4, 6, 128 + 8, 6, 4, 2, 0, 0};
    for (int i = 0; i < 11; i++) {
        ck_assert_int_eq(blue_at(&screen, i, 5), expected[i]);
        ck_assert_int_eq(blue_at(&screen, 5, i), expected[i]);
    }
    free_pixels(&screen);
    free_pixels(&frame);
}

START_TEST(on_a_curved_screen_the_mouse_is_over_the_pixel_that_shows) {
    WeftPixels frame = make_pixels(24, 16, WEFT_FORMAT_XRGB8888);
    for (int i = 0; i < 24 * 16; i++) {
        set_pixel(&frame, i % 24, i / 24, (uint32_t)(i % 24 * 10 << 8 | i / 24 * 10));
    }
    WeftPixels screen = make_pixels(240, 240, WEFT_FORMAT_XRGB8888);
    WeftPresenter *presenter = presenter_with(&(WeftScreenFilter){.curvature = 1}, NULL);
    const WeftView view = {.quarter_turns = _i, .border = 0xff0000};
    WeftMapping mapping;
    assert_ok(weft_view_map(&view, &screen, &frame, &mapping));
    assert_ok(weft_present(presenter, &screen, &frame, &view, NULL));
    int inside = 0;
    for (int i = 0; i < 240 * 240; i++) {
        const uint32_t color = pixel_at(&screen, i % 240, i / 240) & 0xffffff;
        const WeftPoint at =
            weft_presenter_to_frame(presenter, &mapping, (WeftPoint){i % 240, i / 240});
        if (!weft_rect_contains((WeftRect){0, 0, 24, 16}, at)) {
            if (color >> 16 < 127) ck_abort_msg("pixel %d is not the border", i);
        } else if (color >> 16 == 0) {
            inside++;
            if (abs((int)(color >> 8) - at.x * 10) > 5 || abs((int)(color & 255) - at.y * 10) > 5) {
                ck_abort_msg("pixel %d is %06x over (%d, %d)", i, color, at.x, at.y);
            }
        }
    }
    ck_assert(inside > 240 * 160 * 8 / 10 && inside < 240 * 160 * 9 / 10);
    weft_presenter_destroy(presenter);
    free_pixels(&screen);
    free_pixels(&frame);
}

START_TEST(a_bad_filter_is_refused_with_its_cause) {
    WeftPresenter *presenter = presenter_with(NULL, NULL);
    assert_fails(weft_presenter_set_filter(presenter, &(WeftScreenFilter){.glow = 2}),
                 WEFT_ERROR_ARGUMENT, "`glow` is 2");
    assert_fails(weft_presenter_set_filter(presenter, &(WeftScreenFilter){.mask = NAN}),
                 WEFT_ERROR_ARGUMENT, "`mask`");
    assert_fails(weft_presenter_set_filter(presenter, &(WeftScreenFilter){.lines = -1}),
                 WEFT_ERROR_ARGUMENT, "`lines`");
    assert_fails(weft_presenter_set_filter(NULL, NULL), WEFT_ERROR_ARGUMENT, "presenter");
    assert_not_made(weft_screen_filter_find("tv"), WEFT_ERROR_ARGUMENT, "choose from sharp");
    weft_presenter_destroy(presenter);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_blitter_gives_the_bytes_of_simple);
    tcase_add_test(tests, a_part_writes_its_own_rectangle_which_holds_all_that_it_changes);
    tcase_add_test(tests, a_small_change_redraws_little_of_a_curved_screen);
    tcase_add_loop_test(tests, sharp_changes_nothing_at_a_whole_scale_and_mixes_by_area_between, 1,
                        6);
    tcase_add_loop_test(tests, scanlines_follow_the_frame_s_rows_unless_those_are_too_thin, 0, 5);
    tcase_add_test(tests, the_mask_lights_red_green_and_blue_in_turn);
    tcase_add_test(tests, the_glow_of_a_dot_falls_off_over_three_pixels);
    tcase_add_loop_test(tests, on_a_curved_screen_the_mouse_is_over_the_pixel_that_shows, 0, 4);
    tcase_add_test(tests, a_bad_filter_is_refused_with_its_cause);
}
