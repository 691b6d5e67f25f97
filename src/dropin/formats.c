#include "src/dropin/formats.h"

#include "src/dropin/real_sdl.h"

static const struct {
    Uint32 sdl;
    WeftFormat weft;
} named_formats[] = {
    {SDL_PIXELFORMAT_RGB888, WEFT_FORMAT_XRGB8888},
    {SDL_PIXELFORMAT_ARGB8888, WEFT_FORMAT_ARGB8888},
    {SDL_PIXELFORMAT_RGBA32, WEFT_FORMAT_RGBA32},
    {SDL_PIXELFORMAT_RGB24, WEFT_FORMAT_RGB24},
    {SDL_PIXELFORMAT_BGR24, WEFT_FORMAT_BGR24},
    {SDL_PIXELFORMAT_RGB565, WEFT_FORMAT_RGB565},
    {SDL_PIXELFORMAT_INDEX8, WEFT_FORMAT_INDEX8},
};

bool format_describe(Uint32 sdl_format, PixelFormat *format) {
    *format = (PixelFormat){WEFT_FORMAT_CUSTOM, {.bytes = (int)SDL_BYTESPERPIXEL(sdl_format)}};
    for (size_t i = 0; i < SDL_arraysize(named_formats); i++) {
        if (named_formats[i].sdl != sdl_format) continue;
        format->format = named_formats[i].weft;
        return true;
    }
    WeftLayout *layout = &format->layout;
    int bits = 0;
    return layout->bytes >= 1 && layout->bytes <= 4 &&
           real_sdl()->PixelFormatEnumToMasks(sdl_format, &bits, &layout->red, &layout->green,
                                              &layout->blue, &layout->alpha) &&
           layout->red != 0;
}
