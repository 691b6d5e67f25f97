/* SDL surfaces as targets. */
#include "src/sdl/surface.h"

typedef struct SurfaceHost {
    SDL_Surface *surface;
    SurfaceFormat format;
} SurfaceHost;

WeftStatus weft_fail_in_sdl(const char *what) {
    return weft_fail(WEFT_ERROR_SYSTEM, "cannot %s: %s", what, SDL_GetError());
}

static WeftFormat format_of(Uint32 sdl_format) {
    switch (sdl_format) {
    case SDL_PIXELFORMAT_RGB888: return WEFT_FORMAT_XRGB8888;
    case SDL_PIXELFORMAT_ARGB8888: return WEFT_FORMAT_ARGB8888;
    case SDL_PIXELFORMAT_RGBA32: return WEFT_FORMAT_RGBA32;
    case SDL_PIXELFORMAT_RGB24: return WEFT_FORMAT_RGB24;
    case SDL_PIXELFORMAT_BGR24: return WEFT_FORMAT_BGR24;
    case SDL_PIXELFORMAT_RGB565: return WEFT_FORMAT_RGB565;
    case SDL_PIXELFORMAT_INDEX8: return WEFT_FORMAT_INDEX8;
    default: return WEFT_FORMAT_CUSTOM;
    }
}

/* A target's entries are opaque: programs often leave an SDL_Color's alpha at 0. */
static void copy_palette(WeftPalette *palette, const SDL_Palette *source) {
    palette->count = SDL_min(source->ncolors, WEFT_PALETTE_SIZE);
    for (int i = 0; i < palette->count; i++) {
        const SDL_Color color = source->colors[i];
        palette->colors[i] = weft_color_rgb(color.r, color.g, color.b);
    }
}

WeftStatus weft_surface_describe(const SDL_Surface *surface, SurfaceFormat *format,
                                 WeftPixels *pixels) {
    const SDL_PixelFormat *source = surface->format;
    if (source->BitsPerPixel < 8) {
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "cannot draw on a surface of %s: a target needs 8 bits a pixel or more",
                         SDL_GetPixelFormatName(source->format));
    }
    *pixels = (WeftPixels){.data = surface->pixels,
                           .width = surface->w,
                           .height = surface->h,
                           .pitch = surface->pitch,
                           .format = format_of(source->format)};
    if (pixels->format == WEFT_FORMAT_INDEX8 && source->palette) {
        copy_palette(&format->palette, source->palette);
        pixels->palette = &format->palette;
    } else if (pixels->format == WEFT_FORMAT_CUSTOM) {
        format->layout = (WeftLayout){source->BytesPerPixel, source->Rmask, source->Gmask,
                                      source->Bmask, source->Amask};
        pixels->layout = &format->layout;
    }
    return WEFT_OK;
}

static WeftStatus lock_surface(void *user, WeftPixels *pixels, WeftRect *clip) {
    SurfaceHost *host = user;
    if (SDL_LockSurface(host->surface) != 0) return weft_fail_in_sdl("lock the surface");
    const SDL_Rect rect = host->surface->clip_rect;
    *clip = (WeftRect){rect.x, rect.y, rect.w, rect.h};
    const WeftStatus status = weft_surface_describe(host->surface, &host->format, pixels);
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
