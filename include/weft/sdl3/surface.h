/* The surface calls of <weft/sdl3.h>, which includes this. Names that it does not declare are
 * private. The code is both C and C++, so it has no designated initialisers. */

/* A surface, and what its WeftPixels point to. */
typedef struct WeftSdl3Surface {
    SDL_Surface *sdl;
    WeftPalette palette;
    WeftLayout layout;
} WeftSdl3Surface;

static inline WeftStatus weft_sdl3_fail(const char *what) {
    return weft_fail(WEFT_ERROR_SYSTEM, "cannot %s: %s", what, SDL_GetError());
}

static inline WeftStatus weft_sdl3_fail_missing(const char *call, const char *argument) {
    weft_fail_missing(call, argument);
    return WEFT_ERROR_ARGUMENT;
}

static inline WeftFormat weft_sdl3_format(SDL_PixelFormat format) {
    if (format == SDL_PIXELFORMAT_XRGB8888) return WEFT_FORMAT_XRGB8888;
    if (format == SDL_PIXELFORMAT_ARGB8888) return WEFT_FORMAT_ARGB8888;
    if (format == SDL_PIXELFORMAT_RGBA32) return WEFT_FORMAT_RGBA32;
    if (format == SDL_PIXELFORMAT_RGB24) return WEFT_FORMAT_RGB24;
    if (format == SDL_PIXELFORMAT_BGR24) return WEFT_FORMAT_BGR24;
    if (format == SDL_PIXELFORMAT_RGB565) return WEFT_FORMAT_RGB565;
    return format == SDL_PIXELFORMAT_INDEX8 ? WEFT_FORMAT_INDEX8 : WEFT_FORMAT_CUSTOM;
}

/* Entries that the surface lacks are black. As in SDL, a palette whose alphas are all 0 has none.
 */
static inline void weft_sdl3_read_palette(SDL_Surface *surface, WeftPalette *palette) {
    const SDL_Palette *source = SDL_GetSurfacePalette(surface);
    palette->count = source ? SDL_min(source->ncolors, WEFT_PALETTE_SIZE) : 0;
    bool has_alpha = false;
    for (int i = 0; i < palette->count; i++) has_alpha |= source->colors[i].a != 0;
    for (int i = 0; i < WEFT_PALETTE_SIZE; i++) palette->colors[i] = WEFT_BLACK;
    for (int i = 0; i < palette->count; i++) {
        const SDL_Color color = source->colors[i];
        const uint32_t alpha = has_alpha ? color.a : 255;
        palette->colors[i] = alpha << 24 | (weft_color_rgb(color.r, color.g, color.b) & 0xffffff);
    }
}

static inline WeftStatus weft_sdl3_describe(WeftSdl3Surface *surface, WeftPixels *pixels) {
    const SDL_PixelFormat format = surface->sdl->format;
    const SDL_PixelFormatDetails *details = SDL_GetPixelFormatDetails(format);
    const Uint32 bits = SDL_BITSPERPIXEL(format); /* 0 for YUV */
    if (!details || bits < 8 || bits > 32) {
        return weft_fail(
            WEFT_ERROR_ARGUMENT,
            "cannot draw on a surface of %s: a target is indexed or RGB, of 8 to 32 bits",
            SDL_GetPixelFormatName(format));
    }
    SDL_zerop(pixels);
    pixels->data = surface->sdl->pixels;
    pixels->width = surface->sdl->w;
    pixels->height = surface->sdl->h;
    pixels->pitch = surface->sdl->pitch;
    pixels->format = weft_sdl3_format(format);
    if (pixels->format == WEFT_FORMAT_INDEX8 && SDL_GetSurfacePalette(surface->sdl)) {
        weft_sdl3_read_palette(surface->sdl, &surface->palette);
        for (int i = 0; i < WEFT_PALETTE_SIZE; i++) surface->palette.colors[i] |= WEFT_BLACK;
        pixels->palette = &surface->palette;
    } else if (pixels->format == WEFT_FORMAT_CUSTOM) {
        const WeftLayout layout = {details->bytes_per_pixel, details->Rmask, details->Gmask,
                                   details->Bmask, details->Amask};
        surface->layout = layout;
        pixels->layout = &surface->layout;
    }
    return WEFT_OK;
}

static inline WeftStatus weft_sdl3_lock(void *user, WeftPixels *pixels, WeftRect *clip) {
    WeftSdl3Surface *surface = (WeftSdl3Surface *)user;
    SDL_Rect rect;
    if (!SDL_GetSurfaceClipRect(surface->sdl, &rect) || !SDL_LockSurface(surface->sdl)) {
        return weft_sdl3_fail("lock the surface");
    }
    const WeftRect narrowed = {rect.x, rect.y, rect.w, rect.h};
    *clip = narrowed;
    const WeftStatus status = weft_sdl3_describe(surface, pixels);
    if (status != WEFT_OK) SDL_UnlockSurface(surface->sdl);
    return status;
}

static inline void weft_sdl3_unlock(void *user) {
    SDL_UnlockSurface(((WeftSdl3Surface *)user)->sdl);
}

/* On a failure, `user` is NULL. Until a canvas takes the host, it is the caller's to free. */
static inline WeftHost weft_sdl3_host(const char *call, SDL_Surface *sdl) {
    WeftHost host = {weft_sdl3_lock, weft_sdl3_unlock, weft_free, NULL};
    if (!sdl) {
        weft_fail_missing(call, "surface");
        return host;
    }
    host.user = weft_allocate(1, sizeof(WeftSdl3Surface));
    if (host.user) ((WeftSdl3Surface *)host.user)->sdl = sdl;
    return host;
}

static inline WeftCanvas *weft_sdl3_canvas_create(SDL_Surface *surface,
                                                  const WeftCanvasOptions *options) {
    const WeftHost host = weft_sdl3_host(__func__, surface);
    WeftCanvas *canvas = host.user ? weft_canvas_create_hosted(&host, options) : NULL;
    if (!canvas) weft_free(host.user);
    return canvas;
}

static inline WeftStatus weft_sdl3_canvas_set_surface(WeftCanvas *canvas, SDL_Surface *surface) {
    const WeftHost host = weft_sdl3_host(__func__, surface);
    const WeftStatus status = host.user ? weft_canvas_set_host(canvas, &host) : weft_error_status();
    if (status != WEFT_OK) weft_free(host.user);
    return status;
}

static inline uint8_t weft_sdl3_index_at(const SDL_Surface *surface, int x, int y) {
    const uint8_t *row = (const uint8_t *)surface->pixels + (ptrdiff_t)y * surface->pitch;
    const int bits = (int)SDL_BITSPERPIXEL(surface->format);
    const int offset = x * bits % 8;
    const bool low_first = SDL_PIXELORDER(surface->format) == SDL_BITMAPORDER_4321;
    return (uint8_t)(row[x * bits / 8] >> (low_first ? offset : 8 - bits - offset) &
                     ((1 << bits) - 1));
}

static inline WeftStatus weft_sdl3_read_indices(SDL_Surface *surface, WeftImage *image) {
    image->indices = (uint8_t *)weft_allocate((size_t)image->width, (size_t)image->height);
    if (!image->indices) return weft_error_status();
    weft_sdl3_read_palette(surface, &image->palette);
    Uint32 key = 0;
    if (SDL_SurfaceHasColorKey(surface) && SDL_GetSurfaceColorKey(surface, &key) &&
        key < WEFT_PALETTE_SIZE) {
        image->palette.colors[key] &= 0xffffff;
    }
    if (!SDL_LockSurface(surface)) return weft_sdl3_fail("lock the surface");
    uint8_t *index = image->indices;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++, index++) {
            *index = weft_sdl3_index_at(surface, x, y);
            image->palette.count = SDL_max(image->palette.count, *index + 1);
        }
    }
    SDL_UnlockSurface(surface);
    return WEFT_OK;
}

static inline WeftSprite *weft_sdl3_indexed_sprite(WeftSpriteCache *cache, SDL_Surface *surface) {
    WeftImage image;
    SDL_zero(image);
    image.width = surface->w;
    image.height = surface->h;
    const bool read = weft_sdl3_read_indices(surface, &image) == WEFT_OK;
    WeftSprite *sprite = read ? weft_sprite_from_image(cache, &image) : NULL;
    weft_image_free(&image);
    return sprite;
}

static inline WeftSprite *weft_sdl3_sprite_from_surface(WeftSpriteCache *cache,
                                                        SDL_Surface *surface) {
    if (!cache || !surface) {
        weft_fail_missing(__func__, cache ? "surface" : "cache");
        return NULL;
    }
    if (surface->w > WEFT_MAX_SIDE || surface->h > WEFT_MAX_SIDE) {
        weft_fail(WEFT_ERROR_LIMIT, "a surface of %dx%d is over the limit of %d pixels a side",
                  surface->w, surface->h, WEFT_MAX_SIDE);
        return NULL;
    }
    if (surface->w < 1 || surface->h < 1 || (!surface->pixels && !SDL_MUSTLOCK(surface))) {
        weft_fail(WEFT_ERROR_ARGUMENT, "a surface of %dx%d has no pixels", surface->w, surface->h);
        return NULL;
    }
    if (SDL_ISPIXELFORMAT_INDEXED(surface->format)) return weft_sdl3_indexed_sprite(cache, surface);

    /* The conversion turns a colour key into alpha. */
    SDL_Surface *rgba = SDL_ConvertSurface(surface, SDL_PIXELFORMAT_RGBA32);
    WeftSprite *sprite = NULL;
    if (rgba && SDL_LockSurface(rgba)) {
        sprite = weft_sprite_from_rgba(cache, rgba->pixels, rgba->w, rgba->h, rgba->pitch);
        SDL_UnlockSurface(rgba);
    } else {
        weft_sdl3_fail("convert the surface");
    }
    SDL_DestroySurface(rgba);
    return sprite;
}
