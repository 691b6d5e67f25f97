/* SDL surfaces as pixels, and the screen that leaves showing them to SDL. */
#include "src/screen/surface.h"

#include <string.h>

enum {
    UPDATE_BATCH = 256
};

WeftFormat weft_format_from_sdl(Uint32 sdl_format) {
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

WeftStatus weft_surface_describe(const SdlFunctions *sdl, const SDL_Surface *surface,
                                 SurfaceFormat *format, WeftPixels *pixels) {
    const SDL_PixelFormat *source = surface->format;
    if (source->BitsPerPixel < 8) {
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "cannot draw on a surface of %s: a target needs 8 bits a pixel or more",
                         sdl->GetPixelFormatName(source->format));
    }
    *pixels = (WeftPixels){.data = surface->pixels,
                           .width = surface->w,
                           .height = surface->h,
                           .pitch = surface->pitch,
                           .format = weft_format_from_sdl(source->format)};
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

/* Otherwise SDL shows a surface through OpenGL. Other drivers, such as KMSDRM, have no other way.
 * At this priority the hint yields to the program's and the user's. */
static WeftStatus open_surface(WeftScreen *screen) {
    static const char *const drivers[] = {"x11", "windows", "offscreen"};
    const char *driver = screen->sdl->GetCurrentVideoDriver();
    for (size_t i = 0; driver && i < SDL_arraysize(drivers); i++) {
        if (strcmp(driver, drivers[i]) != 0) continue;
        screen->sdl->SetHintWithPriority(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0", SDL_HINT_DEFAULT);
    }
    return WEFT_OK;
}

/* SDL replaces the surface whenever the window's size is set. */
WeftStatus weft_surface_screen_fetch(WeftScreen *screen) {
    SDL_Surface *surface = screen->sdl->GetWindowSurface(screen->window);
    if (!surface) {
        return weft_fail(WEFT_ERROR_SYSTEM, "cannot get the window's surface: %s",
                         screen->sdl->GetError());
    }
    const WeftPixels old = screen->pixels;
    WeftPixels *now = &screen->pixels;
    const WeftStatus status =
        weft_surface_describe(screen->sdl, surface, &((SurfaceScreen *)screen)->format, now);
    screen->sdl_format = surface->format->format;
    /* Nothing shows through a window. */
    if (now->format == WEFT_FORMAT_ARGB8888) now->format = WEFT_FORMAT_XRGB8888;
    /* A new surface can have the address and the size of the old, so each is marked when seen. */
    screen->replaced |= !surface->userdata || now->data != old.data || now->width != old.width ||
                        now->height != old.height;
    if (!surface->userdata) surface->userdata = surface;
    return status;
}

static WeftStatus show_surface(WeftScreen *screen, WeftDamage damage) {
    for (int first = 0; first < damage.count; first += UPDATE_BATCH) {
        SDL_Rect batch[UPDATE_BATCH];
        const int count = SDL_min(damage.count - first, UPDATE_BATCH);
        for (int i = 0; i < count; i++) {
            const WeftRect rect = damage.rects[first + i];
            batch[i] = (SDL_Rect){rect.x, rect.y, rect.width, rect.height};
        }
        if (screen->sdl->UpdateWindowSurfaceRects(screen->window, batch, count) != 0) {
            return weft_fail(WEFT_ERROR_SYSTEM, "cannot update the window: %s",
                             screen->sdl->GetError());
        }
    }
    return WEFT_OK;
}

const ScreenKind weft_surface_screen = {.name = "surface",
                                        .size = sizeof(SurfaceScreen),
                                        .open = open_surface,
                                        .fetch = weft_surface_screen_fetch,
                                        .show = show_surface};
