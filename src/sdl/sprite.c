/* SDL surfaces as sprites. SDL's own conversions would lose the indices, and misread the 10-bit and
 * low-bit-first formats, so the pixels are unpacked here. */
#include "src/sdl/surface.h"

/* The stored value of a pixel: an index, or all its channels. */
static uint32_t value_at(const SDL_Surface *surface, int x, int y) {
    const SDL_PixelFormat *format = surface->format;
    const uint8_t *row = (const uint8_t *)surface->pixels + (ptrdiff_t)y * surface->pitch;
    const int bits = format->BitsPerPixel;
    if (bits < 8) {
        const int offset = x * bits % 8;
        const bool low_first = SDL_PIXELORDER(format->format) == SDL_BITMAPORDER_4321;
        const uint32_t byte = row[x * bits / 8];
        return byte >> (low_first ? offset : 8 - bits - offset) & ((1u << bits) - 1);
    }
    const int bytes = format->BytesPerPixel;
    uint32_t value = 0;
    for (int i = 0; i < bytes; i++) {
        const int place = SDL_BYTEORDER == SDL_LIL_ENDIAN ? i : bytes - 1 - i;
        value |= (uint32_t)row[x * bytes + i] << 8 * place;
    }
    return value;
}

/* A channel scaled to 8 bits and rounded; 255 if the format lacks it. */
static uint8_t channel(uint32_t value, uint32_t mask, int shift) {
    if (!mask) return 255;
    const uint32_t level = (value & mask) >> shift;
    const uint32_t top = mask >> shift;
    return (uint8_t)(top == 255 ? level : (level * 255 + top / 2) / top);
}

static WeftStatus unpack_colors(SDL_Surface *surface, WeftImage *image) {
    image->rgba = weft_allocate((size_t)image->width * (size_t)image->height, 4);
    if (!image->rgba) return weft_error_status();
    const SDL_PixelFormat *format = surface->format;
    const uint32_t color_mask = format->Rmask | format->Gmask | format->Bmask;
    Uint32 key = 0;
    const bool keyed = SDL_HasColorKey(surface) && SDL_GetColorKey(surface, &key) == 0;
    uint8_t *out = image->rgba;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++, out += 4) {
            const uint32_t value = value_at(surface, x, y);
            if (keyed && ((value ^ key) & color_mask) == 0) continue;
            out[0] = channel(value, format->Rmask, format->Rshift);
            out[1] = channel(value, format->Gmask, format->Gshift);
            out[2] = channel(value, format->Bmask, format->Bshift);
            out[3] = channel(value, format->Amask, format->Ashift);
        }
    }
    return WEFT_OK;
}

/* As in SDL, a palette whose alphas are all 0 has none. Entries that it lacks are black. */
static void unpack_palette(SDL_Surface *surface, WeftPalette *palette) {
    const SDL_Palette *source = surface->format->palette;
    palette->count = source ? SDL_min(source->ncolors, WEFT_PALETTE_SIZE) : 0;
    bool has_alpha = false;
    for (int i = 0; i < palette->count; i++) has_alpha |= source->colors[i].a != 0;
    for (int i = 0; i < WEFT_PALETTE_SIZE; i++) {
        const SDL_Color color = i < palette->count ? source->colors[i] : (SDL_Color){.a = 255};
        const uint32_t alpha = has_alpha ? color.a : 255;
        palette->colors[i] = alpha << 24 | (weft_color_rgb(color.r, color.g, color.b) & 0xffffff);
    }
    Uint32 key = 0;
    if (SDL_HasColorKey(surface) && SDL_GetColorKey(surface, &key) == 0 &&
        key < WEFT_PALETTE_SIZE) {
        palette->colors[key] &= 0xffffff;
    }
}

static WeftStatus unpack_indices(SDL_Surface *surface, WeftImage *image) {
    image->indices = weft_allocate((size_t)image->width, (size_t)image->height);
    if (!image->indices) return weft_error_status();
    unpack_palette(surface, &image->palette);
    uint8_t *out = image->indices;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++, out++) {
            *out = (uint8_t)value_at(surface, x, y);
            image->palette.count = SDL_max(image->palette.count, *out + 1);
        }
    }
    return WEFT_OK;
}

static WeftStatus unpack_locked(SDL_Surface *surface, WeftImage *image) {
    if (surface->w < 1 || surface->h < 1 || !surface->pixels) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "a surface of %dx%d has no pixels", surface->w,
                         surface->h);
    }
    if (surface->w > WEFT_MAX_SIDE || surface->h > WEFT_MAX_SIDE) {
        return weft_fail(WEFT_ERROR_LIMIT,
                         "a surface of %dx%d is over the limit of %d pixels a side", surface->w,
                         surface->h, WEFT_MAX_SIDE);
    }
    image->width = surface->w;
    image->height = surface->h;
    const bool indexed = SDL_ISPIXELFORMAT_INDEXED(surface->format->format);
    return indexed ? unpack_indices(surface, image) : unpack_colors(surface, image);
}

static WeftStatus unpack(SDL_Surface *surface, WeftImage *image) {
    if (SDL_LockSurface(surface) != 0) return weft_fail_in_sdl("lock the surface");
    const WeftStatus status = unpack_locked(surface, image);
    SDL_UnlockSurface(surface);
    return status;
}

WeftSprite *weft_sdl_sprite_from_surface(WeftSpriteCache *cache, SDL_Surface *surface) {
    if (!cache || !surface) {
        weft_fail(WEFT_ERROR_ARGUMENT, "%s: the %s is NULL", __func__, cache ? "surface" : "cache");
        return NULL;
    }
    WeftImage image = {0};
    if (unpack(surface, &image) != WEFT_OK) return NULL;
    WeftSprite *sprite = weft_sprite_from_image(cache, &image);
    weft_image_free(&image);
    return sprite;
}
