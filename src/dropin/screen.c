#include "src/dropin/screen.h"

#include "src/dropin/formats.h"
#include "src/dropin/real_sdl.h"

#include <stdatomic.h>
#include <string.h>

enum {
    UPDATE_BATCH = 256
};

static const char window_key[] = "weft.screen";

struct Screen {
    SDL_Window *window; /* NULL for a surface of the program's */
    Uint32 window_id;
    SDL_Surface *surface; /* a window's is valid only just after it is fetched */

    WeftPixels pixels; /* the surface's, as last fetched */
    Uint32 sdl_format;
    PixelFormat format;
    WeftPalette palette;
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

static WeftStatus describe(Screen *screen) {
    const SDL_Surface *surface = screen->surface;
    const Uint32 format = surface->format->format;
    if (format != screen->sdl_format && !format_describe(format, &screen->format)) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "cannot draw on a surface of %s",
                         real_sdl()->GetPixelFormatName(format));
    }
    screen->sdl_format = format;
    screen->pixels = format_pixels(&screen->format, surface->pixels,
                                   (WeftRect){0, 0, surface->w, surface->h}, surface->pitch);
    /* Nothing shows through a window. */
    if (screen->window && format == SDL_PIXELFORMAT_ARGB8888) {
        screen->pixels.format = WEFT_FORMAT_XRGB8888;
    }
    const SDL_Palette *palette = surface->format->palette;
    if (!palette) return WEFT_OK;
    screen->palette.count = SDL_min(palette->ncolors, WEFT_PALETTE_SIZE);
    for (int i = 0; i < screen->palette.count; i++) {
        screen->palette.colors[i] = color_from_sdl(palette->colors[i]) | WEFT_BLACK;
    }
    screen->pixels.palette = &screen->palette;
    return WEFT_OK;
}

/* SDL replaces a window's surface whenever its size is set, so it is fetched before each use. */
static WeftStatus fetch_window_surface(Screen *screen) {
    if (!screen_window(screen)) return weft_fail(WEFT_ERROR_STATE, "the window has been destroyed");
    screen->surface = real_sdl()->GetWindowSurface(screen->window);
    if (!screen->surface) {
        return weft_fail(WEFT_ERROR_SYSTEM, "cannot get the window's surface: %s",
                         real_sdl()->GetError());
    }
    const WeftPixels old = screen->pixels;
    const WeftStatus status = describe(screen);
    const WeftPixels *now = &screen->pixels;
    /* A new surface can have the address and the size of the old, so each is marked when seen. */
    if (!screen->surface->userdata || now->data != old.data || now->width != old.width ||
        now->height != old.height) {
        screen->replaced = true;
    }
    if (!screen->surface->userdata) screen->surface->userdata = screen;
    return status;
}

static WeftStatus lock(void *user, WeftPixels *pixels, WeftRect *clip) {
    (void)clip;
    Screen *screen = user;
    const WeftStatus status = screen->window ? fetch_window_surface(screen) : describe(screen);
    if (status == WEFT_OK && screen->filter) {
        return filter_frame(screen->filter, &screen->pixels, pixels);
    }
    *pixels = screen->pixels;
    return status;
}

WeftHost screen_host(Screen *screen) {
    return (WeftHost){.lock = lock, .user = screen};
}

/* Otherwise SDL shows a surface through OpenGL. Wayland and KMSDRM have no other way. At this
 * priority the hint yields to the program's and the user's. */
static void avoid_opengl(void) {
    const char *driver = real_sdl()->GetCurrentVideoDriver();
    if (strcmp(driver, "x11") == 0 || strcmp(driver, "offscreen") == 0) {
        real_sdl()->SetHintWithPriority(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0", SDL_HINT_DEFAULT);
    }
}

Screen *screen_create_on_window(SDL_Window *window) {
    Screen *screen = weft_allocate(1, sizeof *screen);
    if (!screen) return NULL;
    screen->window = window;
    screen->window_id = real_sdl()->GetWindowID(window);
    real_sdl()->SetWindowData(window, window_key, screen);
    avoid_opengl();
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
    }
    if (screen) filter_destroy(screen->filter);
    weft_free(screen);
}

Uint32 screen_format(const Screen *screen) {
    return screen->sdl_format;
}

WeftRect screen_bounds(const Screen *screen) {
    WeftRect bounds = {0, 0, screen->pixels.width, screen->pixels.height};
    if (screen_window(screen)) {
        real_sdl()->get_surface_size(screen->window, &bounds.width, &bounds.height);
    }
    return bounds;
}

/* sdl2-compat keeps one SDL_Surface for a window's whole life, so only the event tells of new
 * pixels. */
void screen_notice(Screen *screen, const SDL_WindowEvent *event) {
    if (event->event == SDL_WINDOWEVENT_SIZE_CHANGED) screen->replaced = true;
    if (event->event == SDL_WINDOWEVENT_EXPOSED) screen->exposed = true;
}

bool screen_was_replaced(Screen *screen, WeftRect *bounds) {
    if (screen->window && fetch_window_surface(screen) != WEFT_OK) return false;
    *bounds = (WeftRect){0, 0, screen->pixels.width, screen->pixels.height};
    return atomic_exchange(&screen->replaced, false);
}

WeftStatus screen_show(Screen *screen, Picture picture, WeftDamage changes) {
    const RealSdl *sdl = real_sdl();
    if (!screen_window(screen)) return WEFT_OK;
    const WeftRect all = {0, 0, screen->pixels.width, screen->pixels.height};
    /* With window events off, nothing would tell of a part that was uncovered. */
    if (atomic_exchange(&screen->exposed, false) ||
        sdl->EventState(SDL_WINDOWEVENT, SDL_QUERY) == SDL_IGNORE) {
        changes = (WeftDamage){&all, 1};
    }
    const WeftStatus status =
        screen->filter ? filter_show(screen->filter, &screen->pixels, picture, &changes) : WEFT_OK;
    SDL_Rect batch[UPDATE_BATCH];
    int count = 0;
    for (int i = 0; i < changes.count; i++) {
        const WeftRect rect = changes.rects[i];
        batch[count++] = (SDL_Rect){rect.x, rect.y, rect.width, rect.height};
        if (count == UPDATE_BATCH || i == changes.count - 1) {
            sdl->UpdateWindowSurfaceRects(screen->window, batch, count);
            count = 0;
        }
    }
    return status;
}
