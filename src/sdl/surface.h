/* SDL surfaces in Weft's terms. */
#ifndef WEFT_SDL_SURFACE_H
#define WEFT_SDL_SURFACE_H

#include <weft/sdl.h>

/* What a WeftPixels that describes a surface points to. */
typedef struct SurfaceFormat {
    WeftLayout layout;
    WeftPalette palette;
} SurfaceFormat;

/* Describes a surface that is locked, or needs no lock. `pixels` points into `format`. */
WeftStatus weft_surface_describe(const SDL_Surface *surface, SurfaceFormat *format,
                                 WeftPixels *pixels);

/* Fails with SDL's last message as the cause of being unable to do `what`. */
WeftStatus weft_fail_in_sdl(const char *what);

#endif
