/* What the files of libweft-sdl2 share about SDL and its surfaces. */
#ifndef WEFT_SDL_SURFACE_H
#define WEFT_SDL_SURFACE_H

#include "src/screen/surface.h"

#include <weft/sdl.h>

extern const SdlFunctions weft_linked_sdl;

/* Fails with SDL's last message as the cause of being unable to do `what`. */
WeftStatus weft_fail_in_sdl(const char *what);

#endif
