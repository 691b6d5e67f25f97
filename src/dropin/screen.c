#include "src/dropin/screen.h"

#include "src/dropin/real_sdl.h"
#include "src/dropin/windows.h"
#include "src/screen/surface.h"

#include <stdatomic.h>

static const char window_key[] = "weft.screen";

struct Screen {
    SDL_Window *window; /* NULL for a surface of the program's */
    Uint32 window_id;
    SDL_Surface *surface; /* or NULL for a window */

    WeftPixels pixels; /* as last fetched */
    Uint32 sdl_format;
    SurfaceFormat format;
    Filter *filter; /* or NULL */

    atomic_bool replaced, exposed;
};

SDL_Window *screen_window(const Screen *screen) {
    const RealSdl *sdl = real_sdl();
    /* A later window can have the same address, and after SDL_Quit the same id. */
    const bool alive = screen->window && sdl->GetCurrentVideoDriver() &&
                       sdl->GetWindowFromID(screen->window_id) == screen->window &&
                       sdl->GetWindowData(screen->window, window_key) == screen;
    return alive ? screen->window : NULL;
}

static WeftStatus fetch_surface(Screen *screen) {
    screen->sdl_format = screen->surface->format->format;
    return weft_surface_describe(&real_sdl()->for_screens, screen->surface, &screen->format,
                                 &screen->pixels);
}

static WeftStatus fetch_window(Screen *screen) {
    if (!screen_window(screen)) return weft_fail(WEFT_ERROR_STATE, "the window has been destroyed");
    WeftScreen *shown = window_open_screen(screen->window);
    if (!shown || shown->kind->fetch(shown) != WEFT_OK) return weft_error_status();
    screen->pixels = shown->pixels;
    screen->sdl_format = shown->sdl_format;
    if (shown->replaced) screen->replaced = true;
    shown->replaced = false;
    return WEFT_OK;
}

static WeftStatus lock(void *user, WeftPixels *pixels, WeftRect *clip) {
    (void)clip;
    Screen *screen = user;
    const WeftStatus status = screen->window ? fetch_window(screen) : fetch_surface(screen);
    if (status == WEFT_OK && screen->filter) {
        return filter_frame(screen->filter, &screen->pixels, pixels);
    }
    *pixels = screen->pixels;
    return status;
}

WeftHost screen_host(Screen *screen) {
    return (WeftHost){.lock = lock, .user = screen};
}

Screen *screen_create_on_window(SDL_Window *window) {
    Screen *screen = weft_allocate(1, sizeof *screen);
    if (!screen) return NULL;
    screen->window = window;
    screen->window_id = real_sdl()->GetWindowID(window);
    real_sdl()->SetWindowData(window, window_key, screen);
    screen->replaced = true;
    if (filter_create(&screen->filter) == WEFT_OK) return screen;
    screen_destroy(screen);
    return NULL;
}

Screen *screen_create_on_surface(SDL_Surface *surface) {
    Screen *screen = weft_allocate(1, sizeof *screen);
    if (!screen) return NULL;
    screen->surface = surface;
    screen->replaced = true;
    return screen;
}

void screen_destroy(Screen *screen) {
    if (screen && screen_window(screen)) {
        real_sdl()->SetWindowData(screen->window, window_key, NULL);
        window_close_screen(screen->window);
    }
    if (screen) filter_destroy(screen->filter);
    weft_free(screen);
}

Uint32 screen_format(const Screen *screen) {
    return screen->sdl_format;
}

WeftRect screen_bounds(const Screen *screen) {
    WeftRect bounds = {0, 0, screen->pixels.width, screen->pixels.height};
    if (!screen_window(screen)) return bounds;
    const WeftScreen *shown = window_find_screen(screen->window);
    if (shown && shown->kind->measure) return shown->kind->measure(shown);
    real_sdl()->get_surface_size(screen->window, &bounds.width, &bounds.height);
    return bounds;
}

/* sdl2-compat keeps one SDL_Surface for a window's whole life, so only the event tells of new
 * pixels. */
void screen_notice(Screen *screen, const SDL_WindowEvent *event) {
    if (event->event == SDL_WINDOWEVENT_SIZE_CHANGED) screen->replaced = true;
    if (event->event == SDL_WINDOWEVENT_EXPOSED) screen->exposed = true;
}

bool screen_was_replaced(Screen *screen, WeftRect *bounds) {
    if (screen->window && fetch_window(screen) != WEFT_OK) return false;
    *bounds = (WeftRect){0, 0, screen->pixels.width, screen->pixels.height};
    return atomic_exchange(&screen->replaced, false);
}

void screen_set_paced(Screen *screen, bool paced) {
    WeftScreen *shown = window_find_screen(screen_window(screen));
    if (shown) shown->unpaced = !paced;
}

WeftStatus screen_show(Screen *screen, Picture picture, WeftDamage changes) {
    const RealSdl *sdl = real_sdl();
    WeftScreen *shown = window_find_screen(screen_window(screen));
    if (!shown) return WEFT_OK;
    const WeftRect all = {0, 0, screen->pixels.width, screen->pixels.height};
    /* With window events off, nothing would tell of a part that was uncovered. */
    if (atomic_exchange(&screen->exposed, false) ||
        sdl->EventState(SDL_WINDOWEVENT, SDL_QUERY) == SDL_IGNORE) {
        changes = (WeftDamage){&all, 1};
    }
    const WeftStatus status =
        screen->filter ? filter_show(screen->filter, &screen->pixels, picture, &changes) : WEFT_OK;
    return shown->kind->show(shown, changes) == WEFT_OK ? status : weft_error_status();
}
