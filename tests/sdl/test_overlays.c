#include "src/sdl/caption.h"
#include "tests/sdl/helpers.h"

static const WeftRect top_right = {80, 0, 80, 45};
static const WeftRect bottom_left = {0, 45, 80, 45};

/* Drawn far in front, to show that overlays still lie over it. */
static void draw_blue(WeftApp *app, WeftCanvas *canvas, void *user) {
    (void)app, (void)user;
    weft_clear(canvas, RED);
    weft_set_depth(canvas, 1000000);
    weft_fill_rect(canvas, weft_visible_area(canvas), BLUE);
}

/* A blue canvas of 160x90 in a window of that size. */
static WeftApp *make_blue_app(const WeftPalette *palette) {
    WeftApp *app = make_app((WeftAppOptions){
        .window = {.width = 160,
                   .height = 90,
                   .window_width = 160,
                   .window_height = 90,
                   .canvas = {.blitter = "simple", .palette = palette, .track_damage = true}},
        .frame_rate = WEFT_UNPACED});
    assert_ok(weft_app_add_module(app, &(WeftModule){.priority = 1000, .render = draw_blue}));
    return app;
}

static int count_shown(const WeftApp *app, WeftRect rect, WeftColor color) {
    int count = 0;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            count += shown_at(weft_app_window(app), x, y) == color;
        }
    }
    return count;
}

static void tap_and_run(WeftApp *app, SDL_Scancode key) {
    tap_key(key);
    assert_ok(weft_app_run_frame(app));
}

START_TEST(the_cursor_has_its_anchor_at_the_mouse_and_leaves_no_trail) {
    WeftApp *app = make_blue_app(NULL);
    const WeftRect all = {0, 0, 160, 90};
    WeftSprite *cursor = make_sprite(weft_app_cache(app), (WeftColor[]){GREEN, WEFT_WHITE}, 2, 1);
    assert_ok(weft_sprite_set_anchor(cursor, (WeftPoint){1, 0}));
    weft_app_set_cursor(app, cursor);
    for (int x = 1; x < 160; x += 7) {
        push_motion(x, x / 2, 0, 0);
        assert_ok(weft_app_run_frame(app));
        assert_pixel(shown_at(weft_app_window(app), x, x / 2), WEFT_WHITE);
        ck_assert_int_eq(count_shown(app, all, BLUE), 160 * 90 - 2);
    }
    ck_assert_int_eq(SDL_ShowCursor(SDL_QUERY), SDL_DISABLE);
    weft_app_set_cursor(app, NULL);
    assert_ok(weft_app_run_frame(app));
    ck_assert_int_eq(count_shown(app, all, BLUE), 160L * 90);
    ck_assert_int_eq(SDL_ShowCursor(SDL_QUERY), SDL_ENABLE);
    weft_app_destroy(app);
}

START_TEST(a_key_shows_and_hides_the_statistics) {
    WeftApp *app = make_blue_app(NULL);
    assert_ok(weft_app_add_statistics(app, &(WeftStatisticsOptions){.hidden = true}));
    assert_ok(weft_app_run_frame(app));
    ck_assert_int_eq(count_shown(app, top_right, WEFT_WHITE), 0);
    tap_and_run(app, SDL_SCANCODE_F1);
    ck_assert_int_gt(count_shown(app, top_right, WEFT_WHITE), 100);
    ck_assert_int_eq(count_shown(app, bottom_left, BLUE), 80L * 45);
    ck_assert(!weft_app_key(app, SDL_SCANCODE_F1).pressed);
    tap_and_run(app, SDL_SCANCODE_F1);
    ck_assert_int_eq(count_shown(app, top_right, BLUE), 80L * 45);
    weft_app_destroy(app);
}

START_TEST(a_key_goes_round_the_blitters_and_takes_in_indices_only_with_a_palette) {
    const WeftPalette palette = {2, {RED, BLUE}};
    WeftApp *app = make_blue_app(_i ? &palette : NULL);
    assert_ok(weft_app_add_statistics(app, NULL));
    int expected = _i;
    for (int i = 0; test_blitter(i); i++) expected++;
    int presses = 0;
    do {
        tap_and_run(app, SDL_SCANCODE_F2);
        ck_assert_int_eq(count_shown(app, bottom_left, BLUE), 80L * 45);
    } while (++presses < 100 && weft_canvas_blitter(weft_app_canvas(app)) != test_blitter(0));
    ck_assert_int_eq(presses, expected);
    weft_app_destroy(app);
}

static WeftBytes run_headless_with_statistics(void) {
    WeftApp *app = make_app((WeftAppOptions){.headless = true, .frames = 3});
    assert_ok(weft_app_add_module(app, &(WeftModule){.render = draw_blue}));
    assert_ok(weft_app_add_statistics(app, NULL));
    assert_ok(weft_app_run(app));
    const Path path = scratch_path("statistics.png");
    assert_ok(weft_canvas_save_png(weft_app_canvas(app), path.text));
    weft_app_destroy(app);
    WeftBytes bytes;
    assert_ok(weft_read_file(path.text, 1 << 24, &bytes));
    return bytes;
}

START_TEST(headless_statistics_draw_the_same_each_run) {
    const WeftBytes first = run_headless_with_statistics();
    const WeftBytes second = run_headless_with_statistics();
    ck_assert(first.size == second.size && memcmp(first.data, second.data, first.size) == 0);
    weft_free(first.data);
    weft_free(second.data);
}

/* Two draws, and five more on an offscreen canvas. */
static void draw_seven(WeftApp *app, WeftCanvas *canvas, void *user) {
    (void)user;
    WeftCanvas *offscreen = weft_canvas_create_offscreen(weft_app_cache(app), 8, 8, NULL);
    assert_ok(weft_begin(offscreen));
    for (int i = 0; i < 5; i++) weft_fill_rect(offscreen, (WeftArea){(float)i, 0, 1, 1}, RED);
    assert_ok(weft_end(offscreen));
    weft_clear(canvas, BLUE);
    assert_ok(weft_flush(canvas));
    weft_draw_sprite(canvas, weft_canvas_sprite(offscreen), 0, 0);
    weft_canvas_destroy(offscreen);
}

static WeftPixels picture_of(WeftApp *app) {
    WeftPixels pixels = make_pixels(160, 90, WEFT_FORMAT_XRGB8888);
    const WeftRect all = {0, 0, 160, 90};
    assert_ok(weft_sprite_read(weft_canvas_capture(weft_app_canvas(app), all, weft_app_cache(app)),
                               &pixels));
    return pixels;
}

START_TEST(the_statistics_count_offscreen_draws_and_not_their_own) {
    WeftApp *app = make_app((WeftAppOptions){.headless = true, .window.canvas.blitter = "simple"});
    assert_ok(weft_app_add_module(app, &(WeftModule){.render = draw_seven}));
    assert_ok(weft_app_add_statistics(app, &(WeftStatisticsOptions){.hidden = true}));
    for (int i = 0; i < 2; i++) assert_ok(weft_app_run_frame(app));
    tap_and_run(app, SDL_SCANCODE_F1);
    for (int i = 0; i < _i; i++) assert_ok(weft_app_run_frame(app));
    WeftPixels shown = picture_of(app);

    WeftCanvas *canvas = weft_app_canvas(app);
    WeftFont *font = weft_font_builtin(weft_app_cache(app));
    assert_ok(weft_begin(canvas));
    draw_seven(app, canvas, NULL);
    weft_caption_draw(canvas, font, CORNER_TOP_RIGHT, "simple\n7 draws");
    assert_ok(weft_end(canvas));
    WeftPixels expected = picture_of(app);
    assert_same_pixels(&shown, &expected, "the overlay");
    free_pixels(&shown);
    free_pixels(&expected);
    weft_font_destroy(font);
    weft_app_destroy(app);
}

START_TEST(screenshots_overwrite_nothing_and_leave_out_their_message) {
    WeftApp *app = make_blue_app(NULL);
    const Path taken = write_scratch("100%s-001.png", "mine", 4);
    const Path prefix = scratch_path("100%s");
    assert_ok(weft_app_add_screenshot(app, &(WeftScreenshotOptions){.prefix = prefix.text}));
    tap_and_run(app, SDL_SCANCODE_F12);
    assert_ok(weft_app_run_frame(app));
    ck_assert_int_gt(count_shown(app, bottom_left, WEFT_WHITE), 50);
    tap_and_run(app, SDL_SCANCODE_F12);
    weft_app_destroy(app);

    WeftBytes bytes;
    assert_ok(weft_read_file(taken.text, 4, &bytes));
    weft_free(bytes.data);
    const Path third = scratch_path("100%s-003.png");
    WeftImage image;
    assert_ok(weft_image_load(third.text, &image));
    ck_assert(image.width == 160 && image.height == 90);
    ck_assert_mem_eq(image.rgba + (size_t)160 * 89 * 4, "\0\0\xff\xff", 4);
    weft_image_free(&image);
}

START_TEST(a_screenshot_that_fails_says_so_and_the_app_goes_on) {
    WeftApp *app = make_blue_app(NULL);
    const Path prefix = scratch_path("no-folder/shot");
    assert_ok(weft_app_add_screenshot(app, &(WeftScreenshotOptions){SDL_SCANCODE_P, prefix.text}));
    tap_and_run(app, SDL_SCANCODE_P);
    assert_error_has("no-folder/shot-001.png");
    assert_ok(weft_app_run_frame(app));
    ck_assert_int_gt(count_shown(app, bottom_left, WEFT_WHITE), 50);
    weft_app_destroy(app);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_cursor_has_its_anchor_at_the_mouse_and_leaves_no_trail);
    tcase_add_loop_test(tests, the_statistics_count_offscreen_draws_and_not_their_own, 0, 2);
    tcase_add_test(tests, a_key_shows_and_hides_the_statistics);
    tcase_add_loop_test(
        tests, a_key_goes_round_the_blitters_and_takes_in_indices_only_with_a_palette, 0, 2);
    tcase_add_test(tests, headless_statistics_draw_the_same_each_run);
    tcase_add_test(tests, screenshots_overwrite_nothing_and_leave_out_their_message);
    tcase_add_test(tests, a_screenshot_that_fails_says_so_and_the_app_goes_on);
}
