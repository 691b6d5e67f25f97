/* SDL's pixel formats and rectangles in Weft's terms. */
#ifndef WEFT_DROPIN_FORMATS_H
#define WEFT_DROPIN_FORMATS_H

#include <weft/weft.h>

#include <SDL.h>

typedef struct PixelFormat {
    WeftFormat format;
    WeftLayout layout;
} PixelFormat;

/* False unless the format is INDEX8 or has direct colour. */
bool format_describe(Uint32 sdl_format, PixelFormat *format);

/* Pixels that point to `format`, and have no palette. */
static inline WeftPixels format_pixels(const PixelFormat *format, void *data, WeftRect size,
                                       int pitch) {
    return (WeftPixels){data,           size.width, size.height,    pitch,
                        format->format, NULL,       &format->layout};
}

static inline WeftRect rect_from_sdl(const SDL_Rect *rect) {
    return (WeftRect){rect->x, rect->y, rect->w, rect->h};
}

/* For bounds whose corner is at the origin. */
static inline bool lies_within(WeftRect rect, WeftRect bounds) {
    return rect.x >= 0 && rect.y >= 0 && rect.width >= 0 && rect.height >= 0 &&
           rect.width <= bounds.width - rect.x && rect.height <= bounds.height - rect.y;
}

static inline SDL_FRect frect_from_rect(const SDL_Rect *rect) {
    return (SDL_FRect){(float)rect->x, (float)rect->y, (float)rect->w, (float)rect->h};
}

static inline WeftColor color_from_sdl(SDL_Color color) {
    return (WeftColor)color.a << 24 | (WeftColor)color.r << 16 | (WeftColor)color.g << 8 | color.b;
}

/* Stores a channel of a colour, unless `to` is NULL. */
static inline void store_channel(Uint8 *to, WeftColor color, int shift) {
    if (to) *to = (Uint8)(color >> shift);
}

static inline void store_int(int *to, int value) {
    if (to) *to = value;
}

/* Rounds toward zero, within 2^29 of it so that sums do not overflow. Not a number gives 0. */
static inline int to_int(double value) {
    const int limit = 1 << 29;
    if (value > -limit && value < limit) return (int)value;
    return limit * ((value > 0) - (value < 0));
}

#endif
