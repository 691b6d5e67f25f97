/* How a window's pixels relate to the units of its Wayland surface. */
#ifndef WEFT_SCREEN_WAYLAND_SCALE_H
#define WEFT_SCREEN_WAYLAND_SCALE_H

#include "src/screen/screen.h"

/* With high density, has sdl2-compat measure windows in the desktop's units as SDL2 does, unless it
 * is too late or the user says otherwise. */
void weft_wayland_choose_units(const SdlFunctions *sdl);

/* The screen's pixels to a unit, or 0 unless that is known to be a whole number. */
int weft_wayland_scale(const WeftScreen *screen);

#endif
