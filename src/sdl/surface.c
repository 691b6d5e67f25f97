/* SDL surfaces as targets. */
#include "src/sdl/surface.h"

typedef struct SurfaceHost {
    SDL_Surface *surface;
    SurfaceFormat format;
} SurfaceHost;

#define LINK(name) .name = SDL_##name,
const SdlFunctions weft_linked_sdl = {SCREEN_SDL_FUNCTIONS(LINK)};
#undef LINK

WeftStatus weft_fail_in_sdl(const char *what) {
    return weft_fail(WEFT_ERROR_SYSTEM, "cannot %s: %s", what, SDL_GetError());
}

static WeftStatus lock_surface(void *user, WeftPixels *pixels, WeftRect *clip) {
    SurfaceHost *host = user;
    if (SDL_LockSurface(host->surface) != 0) return weft_fail_in_sdl("lock the surface");
    const SDL_Rect rect = host->surface->clip_rect;
    *clip = (WeftRect){rect.x, rect.y, rect.w, rect.h};
    const WeftStatus status =
        weft_surface_describe(&weft_linked_sdl, host->surface, &host->format, pixels);
    if (status != WEFT_OK) SDL_UnlockSurface(host->surface);
    return status;
}

static void unlock_surface(void *user) {
    const SurfaceHost *host = user;
    SDL_UnlockSurface(host->surface);
}

/* Until a canvas takes the host, its `user` is the caller's to free. */
static WeftStatus make_host(const char *call, SDL_Surface *surface, WeftHost *host) {
    *host = (WeftHost){.lock = lock_surface, .unlock = unlock_surface, .release = weft_free};
    if (!surface) return weft_fail(WEFT_ERROR_ARGUMENT, "%s: the surface is NULL", call);
    SurfaceHost *user = weft_allocate(1, sizeof *user);
    if (!user) return weft_error_status();
    user->surface = surface;
    host->user = user;
    return WEFT_OK;
}

WeftCanvas *weft_sdl_canvas_create(SDL_Surface *surface, const WeftCanvasOptions *options) {
    WeftHost host;
    if (make_host(__func__, surface, &host) != WEFT_OK) return NULL;
    WeftCanvas *canvas = weft_canvas_create_hosted(&host, options);
    if (!canvas) weft_free(host.user);
    return canvas;
}

WeftStatus weft_sdl_canvas_set_surface(WeftCanvas *canvas, SDL_Surface *surface) {
    WeftHost host;
    WeftStatus status = make_host(__func__, surface, &host);
    if (status == WEFT_OK) status = weft_canvas_set_host(canvas, &host);
    if (status != WEFT_OK) weft_free(host.user);
    return status;
}
