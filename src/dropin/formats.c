#include "src/dropin/formats.h"

#include "src/dropin/real_sdl.h"
#include "src/screen/surface.h"

bool format_describe(Uint32 sdl_format, PixelFormat *format) {
    *format = (PixelFormat){weft_format_from_sdl(sdl_format),
                            {.bytes = (int)SDL_BYTESPERPIXEL(sdl_format)}};
    if (format->format != WEFT_FORMAT_CUSTOM) return true;
    WeftLayout *layout = &format->layout;
    int bits = 0;
    return layout->bytes >= 1 && layout->bytes <= 4 &&
           real_sdl()->PixelFormatEnumToMasks(sdl_format, &bits, &layout->red, &layout->green,
                                              &layout->blue, &layout->alpha) &&
           layout->red != 0;
}
