#define _POSIX_C_SOURCE 200809L
#include "tests/sdl/helpers.h"

#include <math.h>
#include <stdlib.h>

/* A canvas that is 10 times smaller than its window, but for 20 columns of letterbox each side. */
static const WeftWindowOptions boxed = {.width = 16,
                                        .height = 8,
                                        .window_width = 200,
                                        .window_height = 80,
                                        .view.border = GREEN,
                                        .canvas.track_damage = true};

static const WeftWindowOptions following = {
    .window_width = 200, .window_height = 80, .canvas.track_damage = true};

static WeftWindow *make_window(WeftWindowOptions options) {
    use_driver("dummy");
    WeftWindow *window = weft_window_create(&options);
    assert_made(window);
    return window;
}

/* Blue, with one red pixel. */
static void draw_dot(WeftWindow *window, int x, int y) {
    WeftCanvas *canvas = weft_window_canvas(window);
    assert_ok(weft_window_begin(window));
    weft_clear(canvas, BLUE);
    weft_fill_rect(canvas, (WeftArea){(float)x, (float)y, 1, 1}, RED);
    assert_ok(weft_window_end(window));
}

static void assert_size(const WeftWindow *window, int width, int height) {
    const SDL_Surface *surface = SDL_GetWindowSurface(weft_window_sdl(window));
    ck_assert_int_eq(surface->w, width);
    ck_assert_int_eq(surface->h, height);
}

/* The whole window: red in `dot`, blue in the rest of `picture`, and the border's green outside. */
static void assert_shows(const WeftWindow *window, WeftRect picture, WeftRect dot) {
    const SDL_Surface *surface = SDL_GetWindowSurface(weft_window_sdl(window));
    for (int y = 0; y < surface->h; y++) {
        for (int x = 0; x < surface->w; x++) {
            WeftColor expected = weft_rect_contains(picture, (WeftPoint){x, y}) ? BLUE : GREEN;
            if (weft_rect_contains(dot, (WeftPoint){x, y})) expected = RED;
            if (color_at(surface, x, y) == expected) continue;
            ck_abort_msg("(%d, %d) is %08x, not %08x", x, y, color_at(surface, x, y), expected);
        }
    }
}

static void assert_maps(const WeftWindow *window, WeftPoint position, WeftPoint expected) {
    const WeftPoint pixel = weft_window_to_canvas(window, position);
    ck_assert_int_eq(pixel.x, expected.x);
    ck_assert_int_eq(pixel.y, expected.y);
}

static void scribble(const WeftWindow *window, int x, int y) {
    SDL_FillRect(SDL_GetWindowSurface(weft_window_sdl(window)), &(SDL_Rect){x, y, 1, 1}, 0xffffff);
}

START_TEST(a_canvas_is_scaled_letterboxed_and_mapped_back) {
    WeftWindow *window = make_window(boxed);
    draw_dot(window, 3, 2);
    assert_shows(window, (WeftRect){20, 0, 160, 80}, (WeftRect){50, 20, 10, 10});
    assert_maps(window, (WeftPoint){50, 29}, (WeftPoint){3, 2});
    assert_maps(window, (WeftPoint){19, 0}, (WeftPoint){-1, 0});
    assert_maps(window, (WeftPoint){180, 79}, (WeftPoint){16, 7});
    weft_window_destroy(window);
}

START_TEST(a_window_resized_by_the_program_is_redrawn_whole) {
    WeftWindow *window = make_window(boxed);
    draw_dot(window, 3, 2);
    SDL_SetWindowSize(weft_window_sdl(window), 70, 100);
    draw_dot(window, 3, 2);
    assert_shows(window, (WeftRect){3, 34, 64, 32}, (WeftRect){15, 42, 4, 4});
    weft_window_destroy(window);
}

START_TEST(a_following_canvas_takes_the_new_size_and_is_redrawn_whole) {
    WeftWindow *window = make_window(following);
    draw_dot(window, 3, 2);
    SDL_SetWindowSize(weft_window_sdl(window), 301, 93);
    draw_dot(window, 3, 2);
    ck_assert_int_eq(weft_canvas_width(weft_window_canvas(window)), 301);
    assert_shows(window, (WeftRect){0, 0, 301, 93}, (WeftRect){3, 2, 1, 1});
    weft_window_destroy(window);
}

START_TEST(a_new_surface_of_the_old_size_is_redrawn_whole) {
    WeftWindow *window = make_window(_i ? boxed : following);
    draw_dot(window, 0, 0);
    SDL_SetWindowSize(weft_window_sdl(window), 50, 50);
    SDL_SetWindowSize(weft_window_sdl(window), 200, 80);
    draw_dot(window, 0, 0);
    assert_pixel(shown_at(window, 170, 70), BLUE);
    weft_window_destroy(window);
}

START_TEST(a_resize_within_a_frame_is_no_failure) {
    WeftWindow *window = make_window(_i ? boxed : following);
    assert_ok(weft_window_begin(window));
    weft_clear(weft_window_canvas(window), BLUE);
    SDL_SetWindowSize(weft_window_sdl(window), 32, 16);
    assert_ok(weft_window_end(window));
    draw_dot(window, 0, 0);
    assert_shows(window, (WeftRect){0, 0, 32, 16}, (WeftRect){0, 0, 1 + _i, 1 + _i});
    weft_window_destroy(window);
}

START_TEST(only_damage_is_presented_until_the_window_is_uncovered) {
    WeftWindowOptions options = boxed;
    options.width = options.height = 400;
    options.window_width = options.window_height = 800;
    WeftWindow *window = make_window(options);
    draw_dot(window, 3, 2);
    scribble(window, 790, 790);
    draw_dot(window, 5, 2);
    assert_pixel(shown_at(window, 6, 4), BLUE);
    assert_pixel(shown_at(window, 10, 4), RED);
    assert_pixel(shown_at(window, 790, 790), WEFT_WHITE);
    push((SDL_Event){.window = {.type = SDL_WINDOWEVENT,
                                .windowID = SDL_GetWindowID(weft_window_sdl(window)),
                                .event = SDL_WINDOWEVENT_EXPOSED}});
    draw_dot(window, 5, 2);
    assert_shows(window, (WeftRect){0, 0, 800, 800}, (WeftRect){10, 4, 2, 2});
    weft_window_destroy(window);
}

START_TEST(a_following_canvas_draws_straight_into_the_surface) {
    WeftWindow *window = make_window(following);
    assert_ok(weft_window_begin(window));
    weft_clear(weft_window_canvas(window), RED);
    assert_ok(weft_flush(weft_window_canvas(window)));
    assert_pixel(shown_at(window, 199, 79), RED);
    assert_ok(weft_window_end(window));
    weft_window_destroy(window);
}

START_TEST(a_turned_view_swaps_a_following_canvas_and_back) {
    WeftWindow *window = make_window(following);
    draw_dot(window, 3, 2);
    assert_ok(weft_window_set_view(window, &(WeftView){.quarter_turns = 1, .pixel_aspect = 2}));
    draw_dot(window, 3, 2);
    ck_assert_int_eq(weft_canvas_width(weft_window_canvas(window)), 80);
    assert_shows(window, (WeftRect){0, 0, 200, 80}, (WeftRect){197, 3, 1, 1});
    assert_maps(window, (WeftPoint){197, 3}, (WeftPoint){3, 2});
    assert_ok(weft_window_set_view(window, NULL));
    draw_dot(window, 3, 2);
    assert_shows(window, (WeftRect){0, 0, 200, 80}, (WeftRect){3, 2, 1, 1});
    weft_window_destroy(window);
}

START_TEST(a_palette_shown_between_frames_reaches_the_window) {
    WeftWindowOptions options = _i ? boxed : following;
    options.canvas.blitter = "palette-remap";
    options.canvas.palette = &(WeftPalette){2, {BLUE, RED}};
    WeftWindow *window = make_window(options);
    draw_dot(window, 0, 0);
    assert_pixel(shown_at(window, 170, 70), BLUE);
    const WeftPalette shown = {2, {WEFT_WHITE, RED}};
    assert_ok(weft_canvas_show_palette(weft_window_canvas(window), &shown));
    draw_dot(window, 0, 0);
    assert_pixel(shown_at(window, 170, 70), WEFT_WHITE);
    weft_window_destroy(window);
}

/* The dummy driver's desktop is 1024x768. */
START_TEST(a_first_size_is_a_whole_multiple_that_suits_the_desktop) {
    static const struct {
        WeftWindowOptions options;
        int width, height;
    } cases[] = {
        {{.width = 0}, 960, 540},
        {{.width = 160, .height = 90}, 800, 450},
        {{.width = 320, .height = 200, .view.pixel_aspect = 1.2F}, 640, 480},
        {{.width = 320, .height = 180, .view.quarter_turns = -1}, 360, 640},
        {{.width = 1000, .height = 700}, 1000, 700},
        {{.width = 2048, .height = 1024}, 1024, 512},
    };
    WeftWindow *window = make_window(cases[_i].options);
    assert_size(window, cases[_i].width, cases[_i].height);
    weft_window_destroy(window);
}

START_TEST(fullscreen_covers_the_desktop_and_returns) {
    WeftWindow *window = make_window(boxed);
    ck_assert(!weft_window_fullscreen(window));
    assert_ok(weft_window_set_fullscreen(window, true));
    ck_assert(weft_window_fullscreen(window));
    draw_dot(window, 0, 0);
    assert_shows(window, (WeftRect){0, 128, 1024, 512}, (WeftRect){0, 128, 64, 64});
    assert_ok(weft_window_set_fullscreen(window, false));
    ck_assert(!weft_window_fullscreen(window));
    weft_window_destroy(window);
}

START_TEST(an_attached_window_stays_its_owners) {
    use_driver("dummy");
    ck_assert_int_eq(SDL_Init(SDL_INIT_VIDEO), 0);
    SDL_Window *own = SDL_CreateWindow("mine", 0, 0, 32, 16, 0);
    WeftWindow *window = weft_window_attach(own, &boxed);
    assert_made(window);
    draw_dot(window, 1, 1);
    assert_shows(window, (WeftRect){0, 0, 32, 16}, (WeftRect){2, 2, 2, 2});
    weft_window_destroy(window);
    SDL_SetWindowSize(own, 40, 40);
    ck_assert_str_eq(SDL_GetWindowTitle(own), "mine");
    SDL_Quit();
}

START_TEST(a_failed_draw_is_reported_and_the_rest_is_shown) {
    WeftWindow *window = make_window(boxed);
    ck_assert_int_eq(weft_window_end(window), WEFT_ERROR_STATE);
    assert_ok(weft_window_begin(window));
    ck_assert_int_eq(weft_window_begin(window), WEFT_ERROR_STATE);
    weft_clear(weft_window_canvas(window), BLUE);
    weft_draw_sprite(weft_window_canvas(window), NULL, 0, 0);
    ck_assert_int_eq(weft_window_end(window), WEFT_ERROR_ARGUMENT);
    assert_error_has("sprite");
    assert_pixel(shown_at(window, 100, 40), BLUE);
    weft_window_destroy(window);
}

START_TEST(bad_options_are_named_and_leave_sdl_stopped) {
    static const struct {
        WeftWindowOptions options;
        const char *message;
    } cases[] = {
        {{.width = 320}, "canvas of 320x0"},
        {{.window_width = -1, .window_height = 5}, "window of -1x5"},
        {{.width = 20000, .height = 5}, "limit"},
        {{.view.pixel_aspect = NAN}, "aspect"},
        {{.canvas.blitter = "crayon"}, "crayon"},
    };
    use_driver("dummy");
    ck_assert_ptr_null(weft_window_create(&cases[_i].options));
    assert_error_has(cases[_i].message);
    ck_assert_uint_eq(SDL_WasInit(SDL_INIT_VIDEO), 0);
}

START_TEST(a_null_window_is_an_error_or_nothing) {
    ck_assert_ptr_null(weft_window_attach(NULL, NULL));
    ck_assert_int_eq(weft_window_begin(NULL), WEFT_ERROR_ARGUMENT);
    ck_assert_int_eq(weft_window_end(NULL), WEFT_ERROR_ARGUMENT);
    ck_assert_int_eq(weft_window_set_view(NULL, NULL), WEFT_ERROR_ARGUMENT);
    ck_assert_int_eq(weft_window_set_fullscreen(NULL, true), WEFT_ERROR_ARGUMENT);
    ck_assert(!weft_window_canvas(NULL) && !weft_window_sdl(NULL) && !weft_window_fullscreen(NULL));
    weft_window_destroy(NULL);
}

/* With the variable gone, the running driver looks like the one that SDL falls back on. */
START_TEST(a_driver_that_shows_nothing_must_be_asked_for) {
    use_driver("offscreen");
    ck_assert_int_eq(SDL_Init(SDL_INIT_VIDEO), 0);
    weft_window_destroy(make_window(boxed));
    unsetenv("SDL_VIDEODRIVER");
    ck_assert_ptr_null(weft_window_create(NULL));
    ck_assert_int_eq(weft_error_status(), WEFT_ERROR_SYSTEM);
    assert_error_has("no display");
    SDL_Quit();
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_canvas_is_scaled_letterboxed_and_mapped_back);
    tcase_add_test(tests, a_window_resized_by_the_program_is_redrawn_whole);
    tcase_add_test(tests, a_following_canvas_takes_the_new_size_and_is_redrawn_whole);
    tcase_add_loop_test(tests, a_new_surface_of_the_old_size_is_redrawn_whole, 0, 2);
    tcase_add_loop_test(tests, a_resize_within_a_frame_is_no_failure, 0, 2);
    tcase_add_test(tests, only_damage_is_presented_until_the_window_is_uncovered);
    tcase_add_test(tests, a_following_canvas_draws_straight_into_the_surface);
    tcase_add_test(tests, a_turned_view_swaps_a_following_canvas_and_back);
    tcase_add_loop_test(tests, a_palette_shown_between_frames_reaches_the_window, 0, 2);
    tcase_add_loop_test(tests, a_first_size_is_a_whole_multiple_that_suits_the_desktop, 0, 6);
    tcase_add_test(tests, fullscreen_covers_the_desktop_and_returns);
    tcase_add_test(tests, an_attached_window_stays_its_owners);
    tcase_add_test(tests, a_failed_draw_is_reported_and_the_rest_is_shown);
    tcase_add_loop_test(tests, bad_options_are_named_and_leave_sdl_stopped, 0, 5);
    tcase_add_test(tests, a_null_window_is_an_error_or_nothing);
    tcase_add_test(tests, a_driver_that_shows_nothing_must_be_asked_for);
}
