/* SDL surfaces in Weft's terms. */
#ifndef WEFT_SCREEN_SURFACE_H
#define WEFT_SCREEN_SURFACE_H

#include "src/screen/screen.h"

/* What a WeftPixels that describes a surface points to. */
typedef struct SurfaceFormat {
    WeftLayout layout;
    WeftPalette palette;
} SurfaceFormat;

/* WEFT_FORMAT_CUSTOM for a format that Weft has no name for. */
WeftFormat weft_format_from_sdl(Uint32 sdl_format);

/* Describes a surface that is locked, or needs no lock. `pixels` points into `format`. */
WeftStatus weft_surface_describe(const SdlFunctions *sdl, const SDL_Surface *surface,
                                 SurfaceFormat *format, WeftPixels *pixels);

/* A screen whose pixels are SDL's surface of the window. Another kind may start with this struct,
 * and use this `fetch`. */
typedef struct SurfaceScreen {
    WeftScreen base;
    SurfaceFormat format;
} SurfaceScreen;

WeftStatus weft_surface_screen_fetch(WeftScreen *screen);

#endif
