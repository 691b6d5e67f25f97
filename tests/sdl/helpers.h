/* What the tests of libweft-sdl2 share. */
#ifndef WEFT_TESTS_SDL_HELPERS_H
#define WEFT_TESTS_SDL_HELPERS_H

#include "tests/support/test.h"

#include <weft/app.h>

#define RED 0xffff0000u
#define GREEN 0xff00ff00u
#define BLUE 0xff0000ffu

/* SDL would otherwise talk to the desktop's D-Bus, whatever the driver. */
static inline void use_driver(const char *name) {
    SDL_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    SDL_setenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:", 1);
    SDL_setenv("SDL_VIDEODRIVER", name, 1);
}

/* A pixel of a surface of 8 bits or more, as stored. */
static inline uint32_t stored_at(const SDL_Surface *surface, int x, int y) {
    const size_t bytes = surface->format->BytesPerPixel;
    const uint8_t *row = (const uint8_t *)surface->pixels + (ptrdiff_t)y * surface->pitch;
    uint32_t value = 0;
    memcpy(&value, row + (size_t)x * bytes, bytes);
    return value;
}

/* The same as SDL reads it. */
static inline WeftColor color_at(const SDL_Surface *surface, int x, int y) {
    SDL_Color color;
    SDL_GetRGBA(stored_at(surface, x, y), surface->format, &color.r, &color.g, &color.b, &color.a);
    return (uint32_t)color.a << 24 | (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
}

static inline WeftColor shown_at(const WeftWindow *window, int x, int y) {
    return color_at(SDL_GetWindowSurface(weft_window_sdl(window)), x, y);
}

static inline void push(SDL_Event event) {
    ck_assert_int_eq(SDL_PushEvent(&event), 1);
}

static inline void push_key(Uint32 type, SDL_Scancode key) {
    push((SDL_Event){.key = {.type = type, .keysym.scancode = key}});
}

static inline void tap_key(SDL_Scancode key) {
    push_key(SDL_KEYDOWN, key);
    push_key(SDL_KEYUP, key);
}

static inline void push_motion(int x, int y, int by_x, int by_y) {
    push((SDL_Event){
        .motion = {.type = SDL_MOUSEMOTION, .x = x, .y = y, .xrel = by_x, .yrel = by_y}});
}

static inline WeftApp *make_app(WeftAppOptions options) {
    use_driver("dummy");
    WeftApp *app = weft_app_create(&options);
    assert_made(app);
    return app;
}

static inline WeftApp *make_headless_app(void) {
    return make_app((WeftAppOptions){.window = {.width = 16, .height = 8}, .headless = true});
}

#endif
