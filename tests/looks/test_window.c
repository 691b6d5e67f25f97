/* A window under a screen filter. */
#include "tests/sdl/helpers.h"

static void draw_dot(WeftWindow *window, int x) {
    WeftCanvas *canvas = weft_window_canvas(window);
    assert_ok(weft_window_begin(window));
    weft_clear(canvas, 0xff404040);
    weft_fill_rect(canvas, (WeftArea){(float)x, 31, 1, 1}, WEFT_WHITE);
    assert_ok(weft_window_end(window));
}

/* In the second round the canvas follows the window, and draws straight into it if it can. */
static WeftWindow *make_window(int round, bool track_damage) {
    use_driver("dummy");
    WeftWindow *window =
        weft_window_create(&(WeftWindowOptions){.width = round ? 0 : 96,
                                                .height = round ? 0 : 64,
                                                .window_width = 288,
                                                .window_height = 192,
                                                .canvas.track_damage = track_damage});
    assert_made(window);
    return window;
}

START_TEST(a_filter_follows_the_damage_and_can_be_turned_off) {
    WeftWindow *windows[] = {make_window(_i, true), make_window(_i, false)};
    for (int frame = 0; frame < 6; frame++) {
        const bool filtered = frame >= 1 && frame < 4;
        for (int i = 0; i < 2; i++) {
            if (frame == 1 || frame == 4) {
                assert_ok(weft_window_set_filter(
                    windows[i], filtered ? weft_screen_filter_find("curved") : NULL));
            }
            draw_dot(windows[i], 28 + frame);
        }
        ck_assert_uint_eq(shown_at(windows[0], 0, 0), filtered ? WEFT_BLACK : 0xff404040);
        ck_assert_int_eq(weft_window_to_canvas(windows[0], (WeftPoint){0, 0}).x < 0, filtered);
        const SDL_Surface *tracked = SDL_GetWindowSurface(weft_window_sdl(windows[0]));
        const SDL_Surface *whole = SDL_GetWindowSurface(weft_window_sdl(windows[1]));
        ck_assert(memcmp(tracked->pixels, whole->pixels, (size_t)whole->pitch * (size_t)whole->h) ==
                  0);
    }
    weft_window_destroy(windows[0]);
    weft_window_destroy(windows[1]);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_filter_follows_the_damage_and_can_be_turned_off, 0, 2);
}
