/* Choosing a kind of screen, and SDL's video driver for it. */
#define _POSIX_C_SOURCE 200809L
#include "src/screen/screen.h"

#include <weft/sdl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DRIVER_VARIABLE "SDL_VIDEODRIVER"

/* In order of preference. The last works with any driver. */
static const ScreenKind *const kinds[] = {
#ifdef __linux__
    &weft_drm_screen,
    &weft_fbdev_screen,
    &weft_wayland_screen,
#endif
    &weft_surface_screen,
};

enum {
    KIND_COUNT = SDL_arraysize(kinds)
};

/* Gives the kind that WEFT_SCREEN names, or NULL if it is unset or empty. */
static WeftStatus find_named_kind(const ScreenKind **kind) {
    const char *name = getenv(SCREEN_VARIABLE);
    *kind = NULL;
    if (!name || !*name) return WEFT_OK;
    char names[64] = "";
    for (int i = 0; i < KIND_COUNT; i++) {
        if (strcmp(name, kinds[i]->name) == 0) *kind = kinds[i];
        const size_t used = strlen(names);
        (void)snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "", kinds[i]->name);
    }
    if (*kind) return WEFT_OK;
    return weft_fail(WEFT_ERROR_ARGUMENT, "%s is \"%s\"; choose from %s", SCREEN_VARIABLE, name,
                     names);
}

static const ScreenKind *detect_kind(const SdlFunctions *sdl) {
#ifdef __linux__
    /* SDL prefers Xwayland, which hides the display's density. */
    if (getenv("WAYLAND_DISPLAY") && sdl->GetHintBoolean(WEFT_HINT_HIGH_DENSITY, SDL_FALSE)) {
        return &weft_wayland_screen;
    }
#else
    (void)sdl;
#endif
    for (int i = 0; i < KIND_COUNT; i++) {
        if (kinds[i]->detect && kinds[i]->detect()) return kinds[i];
    }
    return &weft_surface_screen;
}

/* A variable, since SDL before 2.24 cannot take a hint back. Child processes must not inherit it.
 */
static bool start_driver(const SdlFunctions *sdl, const char *driver) {
    if (!driver) return weft_wayland_start_video(sdl) == 0;
    sdl->setenv(DRIVER_VARIABLE, driver, 1);
    const bool started = weft_wayland_start_video(sdl) == 0;
    sdl->setenv(DRIVER_VARIABLE, "", 1);
#ifndef _WIN32
    unsetenv(DRIVER_VARIABLE);
#endif
    return started;
}

bool weft_screen_is_console(const SdlFunctions *sdl) {
    const char *driver = sdl->GetCurrentVideoDriver();
    return driver && strcmp(driver, CONSOLE_DRIVER) == 0;
}

/* An SDL that lacks the driver for a detected kind is left to choose. */
WeftStatus weft_screen_start_video(const SdlFunctions *sdl) {
    const ScreenKind *named = NULL;
    if (find_named_kind(&named) != WEFT_OK) return weft_error_status();
    const char *chosen = sdl->GetHint(DRIVER_VARIABLE);
    const bool settled = sdl->WasInit(SDL_INIT_VIDEO) || (chosen && *chosen);
    const char *driver = settled ? NULL : (named ? named : detect_kind(sdl))->driver;
    if (!start_driver(sdl, driver) && !(driver && !named && start_driver(sdl, NULL))) {
        return weft_fail(WEFT_ERROR_SYSTEM, "cannot open a window, since there is no display: %s",
                         sdl->GetError());
    }
    /* A console may have no udev daemon, without which SDL would see no controller plugged in. */
    if (weft_screen_is_console(sdl)) {
        sdl->SetHintWithPriority("SDL_JOYSTICK_DISABLE_UDEV", "1", SDL_HINT_DEFAULT);
    }
    return WEFT_OK;
}

static WeftScreen *open_kind(const ScreenKind *kind, const SdlFunctions *sdl, SDL_Window *window) {
    WeftScreen *screen = weft_allocate(1, kind->size);
    if (!screen) return NULL;
    *screen = (WeftScreen){.kind = kind, .sdl = sdl, .window = window};
    if (kind->open(screen) == WEFT_OK) return screen;
    weft_screen_close(screen);
    return NULL;
}

static bool works_with(const ScreenKind *kind, const char *driver) {
    return !kind->driver || (driver && strcmp(kind->driver, driver) == 0);
}

WeftScreen *weft_screen_open(const SdlFunctions *sdl, SDL_Window *window) {
    const ScreenKind *kind = NULL;
    if (find_named_kind(&kind) != WEFT_OK) return NULL;
    const char *driver = sdl->GetCurrentVideoDriver();
    if (kind && !works_with(kind, driver)) {
        weft_fail(WEFT_ERROR_STATE, "%s=%s needs SDL's video driver \"%s\", not \"%s\"",
                  SCREEN_VARIABLE, kind->name, kind->driver, driver ? driver : "");
        return NULL;
    }
    for (int i = 0; !kind && i < KIND_COUNT; i++) {
        if (works_with(kinds[i], driver) && (!kinds[i]->detect || kinds[i]->detect())) {
            kind = kinds[i];
        }
    }
    return open_kind(kind ? kind : &weft_surface_screen, sdl, window);
}

SDL_Window *weft_screen_create_window(const SdlFunctions *sdl, const WindowRequest *request) {
    const ScreenKind *named = NULL;
    (void)find_named_kind(&named); /* opening the screen reports a wrong name */
    for (int i = 0; i < KIND_COUNT; i++) {
        const ScreenKind *kind = kinds[i];
        if (kind->create_window && (!named || kind == named) &&
            works_with(kind, sdl->GetCurrentVideoDriver())) {
            return kind->create_window(sdl, request);
        }
    }
    return sdl->CreateWindow(request->title, request->x, request->y, request->width,
                             request->height, request->flags);
}

void weft_screen_close(WeftScreen *screen) {
    if (screen && screen->kind->close) screen->kind->close(screen);
    weft_free(screen);
}
