/* <weft/sdl3.h>, on SDL3's dummy driver. Surfaces are read back by SDL itself. */
#include "tests/support/allocations.h"
#include "tests/support/test.h"

#include <weft/sdl3.h>

#define RED 0xffff0000u
#define GREEN 0xff00ff00u
#define BLUE 0xff0000ffu

static const SDL_PixelFormat direct_formats[] = {
    SDL_PIXELFORMAT_XRGB8888, SDL_PIXELFORMAT_ARGB8888, SDL_PIXELFORMAT_RGBA32,
    SDL_PIXELFORMAT_RGB24,    SDL_PIXELFORMAT_BGR24,    SDL_PIXELFORMAT_RGB565,
    SDL_PIXELFORMAT_BGRX8888, SDL_PIXELFORMAT_ARGB4444, SDL_PIXELFORMAT_RGB332};

static WeftColor color_at(SDL_Surface *surface, int x, int y) {
    SDL_Color color;
    ck_assert(SDL_ReadSurfacePixel(surface, x, y, &color.r, &color.g, &color.b, &color.a));
    return (uint32_t)color.a << 24 | (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
}

static void clear(WeftCanvas *canvas, WeftColor color) {
    assert_ok(weft_begin(canvas));
    weft_clear(canvas, color);
    assert_ok(weft_end(canvas));
}

/* Makes a sprite of two pixels from the surface, which it destroys. */
static void assert_sprite(SDL_Surface *surface, WeftColor first, WeftColor second) {
    WeftSpriteCache *cache = weft_cache_create(NULL);
    WeftSprite *sprite = weft_sdl3_sprite_from_surface(cache, surface);
    assert_made(sprite);
    SDL_DestroySurface(surface);
    WeftPixels pixels = make_pixels(2, 1, WEFT_FORMAT_ARGB8888);
    assert_ok(weft_sprite_read(sprite, &pixels));
    assert_pixel(pixel_at(&pixels, 0, 0), first);
    assert_pixel(pixel_at(&pixels, 1, 0), second);
    free_pixels(&pixels);
    weft_cache_destroy(cache);
}

static SDL_Surface *make_indexed(SDL_PixelFormat format) {
    SDL_Surface *surface = SDL_CreateSurface(2, 1, format);
    SDL_Palette *palette = SDL_CreatePalette(2);
    const SDL_Color colors[] = {{255, 0, 0, 0}, {0, 0, 255, 0}};
    ck_assert(SDL_SetPaletteColors(palette, colors, 0, 2));
    ck_assert(SDL_SetSurfacePalette(surface, palette));
    SDL_DestroyPalette(palette);
    return surface;
}

START_TEST(a_canvas_obeys_the_format_and_clip_of_its_surface) {
    SDL_Surface *surface = SDL_CreateSurface(5, 3, direct_formats[_i]);
    WeftCanvas *canvas = weft_sdl3_canvas_create(surface, NULL);
    assert_made(canvas);
    clear(canvas, BLUE);
    SDL_SetSurfaceClipRect(surface, &(SDL_Rect){3, 1, 1, 1});
    clear(canvas, RED);
    for (int i = 0; i < 15; i++) assert_pixel(color_at(surface, i % 5, i / 5), i == 8 ? RED : BLUE);
    weft_canvas_destroy(canvas);
    SDL_DestroySurface(surface);
}

START_TEST(a_canvas_moves_to_an_indexed_surface) {
    SDL_Surface *first = SDL_CreateSurface(5, 3, SDL_PIXELFORMAT_XRGB8888);
    WeftCanvas *canvas = weft_sdl3_canvas_create(first, NULL);
    SDL_DestroySurface(first);
    SDL_Surface *second = make_indexed(SDL_PIXELFORMAT_INDEX8);
    assert_ok(weft_sdl3_canvas_set_surface(canvas, second));
    clear(canvas, 0xff1010e0);
    ck_assert_int_eq(((const uint8_t *)second->pixels)[1], 1);
    weft_canvas_destroy(canvas);
    SDL_DestroySurface(second);
}

START_TEST(a_format_that_cannot_be_a_target_is_named) {
    const SDL_PixelFormat formats[] = {SDL_PIXELFORMAT_INDEX4MSB, SDL_PIXELFORMAT_RGBA64,
                                       SDL_PIXELFORMAT_YUY2, SDL_PIXELFORMAT_NV12};
    SDL_Surface *surface = SDL_CreateSurface(4, 4, formats[_i]);
    ck_assert_ptr_null(weft_sdl3_canvas_create(surface, NULL));
    assert_error_has(SDL_GetPixelFormatName(formats[_i]));
    SDL_DestroySurface(surface);
}

START_TEST(a_colour_key_is_transparent_and_modulation_is_ignored) {
    SDL_Surface *surface = SDL_CreateSurface(2, 1, direct_formats[_i / 2]);
    SDL_WriteSurfacePixel(surface, 0, 0, 255, 0, 0, 255);
    SDL_WriteSurfacePixel(surface, 1, 0, 0, 255, 0, 255);
    SDL_SetSurfaceColorKey(surface, true, SDL_MapSurfaceRGB(surface, 0, 255, 0));
    SDL_SetSurfaceColorMod(surface, 9, 9, 9);
    SDL_SetSurfaceAlphaMod(surface, 9);
    SDL_SetSurfaceClipRect(surface, &(SDL_Rect){1, 0, 1, 1});
    SDL_SetSurfaceRLE(surface, _i % 2);
    assert_sprite(surface, RED, 0);
}

START_TEST(the_alpha_of_a_sprite_is_straight) {
    const SDL_PixelFormat formats[] = {SDL_PIXELFORMAT_ARGB8888, SDL_PIXELFORMAT_RGBA128_FLOAT};
    SDL_Surface *surface = SDL_CreateSurface(2, 1, formats[_i]);
    SDL_WriteSurfacePixel(surface, 0, 0, 255, 0, 0, 128);
    SDL_WriteSurfacePixel(surface, 1, 0, 0, 0, 255, 255);
    assert_sprite(surface, 0x80800000, BLUE);
}

START_TEST(indices_of_every_size_and_order_are_read) {
    const struct {
        SDL_PixelFormat format;
        uint8_t bytes[2]; /* index 1, then index 0 */
    } cases[] = {{SDL_PIXELFORMAT_INDEX8, {1, 0}},    {SDL_PIXELFORMAT_INDEX4MSB, {0x10}},
                 {SDL_PIXELFORMAT_INDEX4LSB, {0x01}}, {SDL_PIXELFORMAT_INDEX2MSB, {0x40}},
                 {SDL_PIXELFORMAT_INDEX1MSB, {0x80}}, {SDL_PIXELFORMAT_INDEX1LSB, {0x01}}};
    const bool keyed = _i % 2;
    SDL_Surface *surface = make_indexed(cases[_i / 2].format);
    memcpy(surface->pixels, cases[_i / 2].bytes, 2);
    SDL_SetSurfaceColorKey(surface, keyed, 0);
    assert_sprite(surface, BLUE, keyed ? 0 : RED);
}

static SDL_Window *open_window(int width, int height) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "dummy", SDL_HINT_OVERRIDE);
    ck_assert_msg(SDL_Init(SDL_INIT_VIDEO), "%s", SDL_GetError());
    return SDL_CreateWindow("", width, height, SDL_WINDOW_RESIZABLE);
}

/* Blue, with the pixel at (x, 0) red. */
static void show(WeftSdl3Window *window, float x) {
    assert_ok(weft_sdl3_window_begin(window));
    weft_clear(weft_sdl3_window_canvas(window), BLUE);
    weft_fill_rect(weft_sdl3_window_canvas(window), (WeftArea){x, 0, 1, 1}, RED);
    assert_ok(weft_sdl3_window_end(window));
}

static WeftColor shown_at(SDL_Window *sdl, int x, int y) {
    return color_at(SDL_GetWindowSurface(sdl), x, y);
}

START_TEST(a_fixed_canvas_is_scaled_boxed_and_turned) {
    SDL_Window *sdl = open_window(40, 16);
    WeftSdl3Window *window = weft_sdl3_window_attach(
        sdl, &(WeftSdl3WindowOptions){.width = 8, .height = 4, .view.border = GREEN});
    assert_made(window);
    show(window, 1);
    assert_pixel(shown_at(sdl, 3, 0), GREEN);
    assert_pixel(shown_at(sdl, 7, 0), BLUE);
    assert_pixel(shown_at(sdl, 11, 3), RED);
    ck_assert_int_eq(weft_sdl3_window_to_canvas(window, (WeftVector){11.9F, 0}).x, 1);
    ck_assert_int_eq(weft_sdl3_window_to_canvas(window, (WeftVector){12, 0}).x, 2);
    ck_assert_int_eq(weft_sdl3_window_to_canvas(window, (WeftVector){3.9F, 0}).x, -1);

    assert_ok(weft_sdl3_window_set_view(window, &(WeftView){.quarter_turns = 2}));
    show(window, 1);
    assert_pixel(shown_at(sdl, 28, 12), RED);
    assert_pixel(shown_at(sdl, 3, 0), WEFT_BLACK);

    assert_ok(weft_sdl3_window_set_filter(window, weft_screen_filter_find("scanlines")));
    show(window, 1);
    ck_assert_uint_ne(shown_at(sdl, 10, 4), shown_at(sdl, 10, 5));
    weft_sdl3_window_destroy(window);
    SDL_Quit();
}

START_TEST(a_canvas_follows_its_window) {
    SDL_Window *sdl = open_window(40, 16);
    WeftSdl3Window *window =
        weft_sdl3_window_attach(sdl, &(WeftSdl3WindowOptions){.canvas.track_damage = _i});
    show(window, 30);
    SDL_SetWindowSize(sdl, 70, 50);
    show(window, 30);
    ck_assert_int_eq(weft_canvas_width(weft_sdl3_window_canvas(window)), 70);
    assert_pixel(shown_at(sdl, 30, 0), RED);
    assert_pixel(shown_at(sdl, 69, 49), BLUE);

    /* A resize within a frame shows in the next one. */
    assert_ok(weft_sdl3_window_begin(window));
    weft_clear(weft_sdl3_window_canvas(window), GREEN);
    SDL_SetWindowSize(sdl, 9, 7);
    assert_ok(weft_sdl3_window_end(window));
    show(window, 8);
    assert_pixel(shown_at(sdl, 8, 0), RED);
    weft_sdl3_window_destroy(window);
    SDL_Quit();
}

START_TEST(only_damage_is_shown_until_the_window_is_uncovered) {
    SDL_Window *sdl = open_window(256, 64);
    WeftSdl3Window *window =
        weft_sdl3_window_attach(sdl, &(WeftSdl3WindowOptions){.canvas.track_damage = true});
    show(window, 1);
    SDL_WriteSurfacePixel(SDL_GetWindowSurface(sdl), 200, 50, 0, 255, 0, 255);
    show(window, 2);
    assert_pixel(shown_at(sdl, 1, 0), BLUE);
    assert_pixel(shown_at(sdl, 2, 0), RED);
    assert_pixel(shown_at(sdl, 200, 50), GREEN);
    SDL_PushEvent(&(SDL_Event){
        .window = {.type = SDL_EVENT_WINDOW_EXPOSED, .windowID = SDL_GetWindowID(sdl)}});
    show(window, 2);
    assert_pixel(shown_at(sdl, 200, 50), BLUE);
    weft_sdl3_window_destroy(window);
    SDL_Quit();
}

START_TEST(mistakes_are_named) {
    SDL_Window *sdl = open_window(8, 8);
    ck_assert_ptr_null(weft_sdl3_canvas_create(NULL, NULL));
    assert_error_has("weft_sdl3_canvas_create: surface is NULL");
    ck_assert_ptr_null(weft_sdl3_sprite_from_surface(NULL, NULL));
    assert_error_has("cache is NULL");
    ck_assert_ptr_null(weft_sdl3_window_attach(NULL, NULL));
    assert_error_has("sdl_window is NULL");
    ck_assert_ptr_null(weft_sdl3_window_attach(sdl, &(WeftSdl3WindowOptions){.width = 4}));
    assert_error_has("4x0");
    ck_assert_ptr_null(
        weft_sdl3_window_attach(sdl, &(WeftSdl3WindowOptions){.width = 1 << 30, .height = 1}));
    ck_assert_int_eq(weft_error_status(), WEFT_ERROR_LIMIT);
    ck_assert_int_eq(weft_sdl3_window_begin(NULL), WEFT_ERROR_ARGUMENT);

    WeftSdl3Window *window = weft_sdl3_window_attach(sdl, NULL);
    ck_assert_int_eq(weft_sdl3_window_set_view(window, &(WeftView){.pixel_aspect = -1}),
                     WEFT_ERROR_ARGUMENT);
    ck_assert_int_eq(weft_sdl3_window_end(window), WEFT_ERROR_STATE);
    assert_ok(weft_sdl3_window_begin(window));
    ck_assert_int_eq(weft_sdl3_window_begin(window), WEFT_ERROR_STATE);
    weft_sdl3_window_destroy(window);
    SDL_Quit();
}

static WeftStatus attach_and_show(const void *user) {
    SDL_Window *const *sdl = user;
    WeftSdl3Window *window = weft_sdl3_window_attach(*sdl, NULL);
    WeftStatus status = window ? weft_sdl3_window_begin(window) : weft_error_status();
    if (status == WEFT_OK) status = weft_sdl3_window_end(window);
    weft_sdl3_window_destroy(window);
    return status;
}

START_TEST(a_window_survives_each_failed_allocation) {
    SDL_Window *sdl = open_window(8, 8);
    fail_each_allocation(attach_and_show, &sdl);
    SDL_Quit();
}

void add_tests(TCase *tests) {
    const int formats = SDL_arraysize(direct_formats);
    tcase_add_loop_test(tests, a_canvas_obeys_the_format_and_clip_of_its_surface, 0, formats);
    tcase_add_test(tests, a_canvas_moves_to_an_indexed_surface);
    tcase_add_loop_test(tests, a_format_that_cannot_be_a_target_is_named, 0, 4);
    tcase_add_loop_test(tests, a_colour_key_is_transparent_and_modulation_is_ignored, 0,
                        2 * formats);
    tcase_add_loop_test(tests, the_alpha_of_a_sprite_is_straight, 0, 2);
    tcase_add_loop_test(tests, indices_of_every_size_and_order_are_read, 0, 12);
    tcase_add_test(tests, a_fixed_canvas_is_scaled_boxed_and_turned);
    tcase_add_loop_test(tests, a_canvas_follows_its_window, 0, 2);
    tcase_add_test(tests, only_damage_is_shown_until_the_window_is_uncovered);
    tcase_add_test(tests, mistakes_are_named);
    tcase_add_test(tests, a_window_survives_each_failed_allocation);
}
