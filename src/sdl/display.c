#include "src/sdl/display.h"

#include "src/sdl/surface.h"

static WeftStatus check_size(const char *what, int width, int height) {
    if (width == 0 && height == 0) return WEFT_OK;
    if (width < 1 || height < 1) {
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "a %s of %dx%d: the sides must both be positive, or both 0", what, width,
                         height);
    }
    if (width > WEFT_MAX_SIDE || height > WEFT_MAX_SIDE) {
        return weft_fail(WEFT_ERROR_LIMIT, "a %s of %dx%d is over the limit of %d pixels a side",
                         what, width, height, WEFT_MAX_SIDE);
    }
    return WEFT_OK;
}

WeftStatus weft_display_check_options(const WeftWindowOptions *options) {
    if (check_size("canvas", options->width, options->height) != WEFT_OK ||
        check_size("window", options->window_width, options->window_height) != WEFT_OK) {
        return weft_error_status();
    }
    const WeftPixels any = {.width = 1, .height = 1};
    WeftMapping mapping;
    return weft_view_map(&options->view, &any, &any, &mapping);
}

static bool driver_is(const char *name) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return driver && SDL_strcmp(driver, name) == 0;
}

/* Left to choose, SDL falls back on a driver that shows nothing. */
static WeftStatus start_video(void) {
    if (weft_screen_start_video(&weft_linked_sdl) != WEFT_OK) return weft_error_status();
    const char *chosen = SDL_GetHint("SDL_VIDEODRIVER");
    if ((chosen && *chosen) || !(driver_is("offscreen") || driver_is("dummy"))) return WEFT_OK;
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return weft_fail(WEFT_ERROR_SYSTEM, "cannot open a window, since there is no display");
}

/* The picture of the canvas at the largest whole scale on a screen of that size. */
static WeftRect picture_within(const WeftWindowOptions *options, int width, int height) {
    WeftView view = options->view;
    view.scaling = WEFT_SCALING_WHOLE;
    const WeftPixels screen = {.width = width, .height = height};
    const WeftPixels frame = {.width = options->width, .height = options->height};
    WeftMapping mapping;
    if (weft_view_map(&view, &screen, &frame, &mapping) == WEFT_OK) return mapping.picture;
    return (WeftRect){.width = frame.width, .height = frame.height};
}

/* Leaves a margin on the desktop, unless the canvas would have to shrink for it. */
static WeftRect first_size(const WeftWindowOptions *options) {
    if (options->window_width) {
        return (WeftRect){.width = options->window_width, .height = options->window_height};
    }
    SDL_Rect desktop = {.w = DEFAULT_WINDOW_WIDTH, .h = DEFAULT_WINDOW_HEIGHT};
    if (!options->width) return (WeftRect){.width = desktop.w, .height = desktop.h};
    SDL_GetDisplayUsableBounds(0, &desktop);
    const WeftRect modest = picture_within(options, desktop.w * 7 / 8, desktop.h * 7 / 8);
    const bool sideways = options->view.quarter_turns % 2 != 0;
    const bool shrunk = (sideways ? modest.height : modest.width) < options->width;
    return shrunk ? picture_within(options, desktop.w, desktop.h) : modest;
}

SDL_Window *weft_display_open(const WeftWindowOptions *options) {
    if (start_video() != WEFT_OK) return NULL;
    const WeftRect size = first_size(options);
    Uint32 flags = options->fixed_size ? 0 : SDL_WINDOW_RESIZABLE;
    /* A console has no desktop. A window fills it, unless its size is all that sets the canvas's.
     */
    const bool keeps_size = options->fixed_size && !options->width;
    if (options->fullscreen || (weft_screen_is_console(&weft_linked_sdl) && !keeps_size)) {
        flags |= SDL_WINDOW_FULLSCREEN_DESKTOP;
    }
    if (SDL_GetHintBoolean(WEFT_HINT_HIGH_DENSITY, SDL_FALSE)) flags |= SDL_WINDOW_ALLOW_HIGHDPI;
    const WindowRequest request = {.title = options->title ? options->title : "Weft",
                                   .x = SDL_WINDOWPOS_CENTERED,
                                   .y = SDL_WINDOWPOS_CENTERED,
                                   .width = size.width,
                                   .height = size.height,
                                   .flags = flags};
    SDL_Window *window = weft_screen_create_window(&weft_linked_sdl, &request);
    if (!window) {
        weft_fail_in_sdl("open a window");
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
    }
    return window;
}

void weft_display_close(SDL_Window *window) {
    SDL_DestroyWindow(window);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}
