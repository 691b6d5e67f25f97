/* What the tests of the three demos share. */
#ifndef WEFT_TESTS_DEMO_HELPERS_H
#define WEFT_TESTS_DEMO_HELPERS_H

#include "src/cli/demo/demo.h"
#include "tests/sdl/helpers.h"

/* A frame lasts a quarter of a second, so that much is played and little is drawn. */
enum {
    FRAMES_PER_SECOND = 4
};

static inline WeftApp *open_demo_on(const Demo *demo, WeftCanvasOptions canvas) {
    WeftApp *app = demo_open(demo, (WeftAppOptions){.window.canvas = canvas,
                                                    .frame_rate = FRAMES_PER_SECOND,
                                                    .headless = true});
    assert_made(app);
    return app;
}

static inline WeftApp *open_demo(const Demo *demo) {
    return open_demo_on(demo, (WeftCanvasOptions){0});
}

static inline void play(WeftApp *app, int frames) {
    for (int i = 0; i < frames; i++) assert_ok(weft_app_run_frame(app));
}

static inline void push_button(Uint32 type, int x, int y) {
    push((SDL_Event){.button = {.type = type, .button = SDL_BUTTON_LEFT, .x = x, .y = y}});
}

static inline void push_wheel(int x, int y, int notches) {
    push_motion(x, y, 0, 0);
    push((SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = notches}});
}

static inline void drag(WeftApp *app, WeftPoint from, WeftPoint to) {
    push_button(SDL_MOUSEBUTTONDOWN, from.x, from.y);
    play(app, 1);
    push_motion(to.x, to.y, to.x - from.x, to.y - from.y);
    play(app, 1);
    push_button(SDL_MOUSEBUTTONUP, to.x, to.y);
    play(app, 1);
}

static inline void copy_region(const WeftDrawPixelInfo *region, void *user) {
    const WeftPixels source = {.data = region->pixels,
                               .width = region->width,
                               .height = region->height,
                               .pitch = region->pitch,
                               .format = region->format};
    assert_ok(weft_pixels_convert(user, &source));
}

/* A copy of the last frame, for free_pixels. */
static inline WeftPixels capture(const WeftApp *app) {
    WeftPixels pixels = make_pixels(SCREEN_WIDTH, SCREEN_HEIGHT, WEFT_FORMAT_XRGB8888);
    WeftCanvas *canvas = weft_app_canvas(app);
    assert_ok(weft_begin(canvas));
    weft_draw_custom(canvas, copy_region, &pixels);
    assert_ok(weft_end(canvas));
    return pixels;
}

typedef void (*Script)(WeftApp *app);

/* The last frame of a script, drawn by a blitter. The fastest one draws the frames before it. */
static inline WeftPixels last_frame(const Demo *demo, Script script, const WeftBlitter *blitter,
                                    int threads) {
    WeftApp *app = open_demo_on(demo, (WeftCanvasOptions){.threads = threads});
    script(app);
    assert_ok(weft_canvas_set_blitter(weft_app_canvas(app), blitter));
    play(app, 1);
    const WeftPixels pixels = capture(app);
    weft_app_destroy(app);
    return pixels;
}

static inline void assert_same_on_every_blitter(const Demo *demo, Script script) {
    WeftPixels expected = last_frame(demo, script, test_blitter(0), 1);
    for (int i = 1; test_blitter(i); i++) {
        WeftPixels actual = last_frame(demo, script, test_blitter(i), 1 + i % 3);
        assert_same_pixels(&actual, &expected, test_blitter(i)->name);
        free_pixels(&actual);
    }
    free_pixels(&expected);
}

#endif
