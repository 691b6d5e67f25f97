#include "src/screen/wayland/scale.h"

#include <weft/sdl.h>

#include <stdlib.h>

/* With this, sdl2-compat measures windows in pixels, not in the desktop's units. It is the default
 * there, and is read as SDL's video starts. */
#define SCALE_TO_DISPLAY_HINT "SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY"

enum {
    DOTS_PER_SCALE = 96,
    FIRST_COMPAT_PATCH = 50
};

/* At a lower priority, sdl2-compat would replace the hint as it starts. */
void weft_wayland_choose_units(const SdlFunctions *sdl) {
    if (sdl->WasInit(SDL_INIT_VIDEO) || getenv(SCALE_TO_DISPLAY_HINT)) return;
    if (!sdl->GetHintBoolean(WEFT_HINT_HIGH_DENSITY, SDL_FALSE)) return;
    sdl->SetHintWithPriority(SCALE_TO_DISPLAY_HINT, "0", SDL_HINT_OVERRIDE);
}

static bool measures_in_pixels(const SdlFunctions *sdl) {
    SDL_version version;
    sdl->GetVersion(&version);
    return version.patch >= FIRST_COMPAT_PATCH &&
           sdl->GetHintBoolean(SCALE_TO_DISPLAY_HINT, SDL_FALSE);
}

/* The whole scale that all displays have, or 0. sdl2-compat gives it as dots to an inch. */
static int scale_of_displays(const SdlFunctions *sdl) {
    float dots = 0;
    if (sdl->GetDisplayDPI(0, &dots, NULL, NULL) != 0) return 0;
    for (int i = 1; i < sdl->GetNumVideoDisplays(); i++) {
        float other = 0;
        if (sdl->GetDisplayDPI(i, &other, NULL, NULL) != 0 || other != dots) return 0;
    }
    const int scale = (int)dots / DOTS_PER_SCALE;
    return (float)(scale * DOTS_PER_SCALE) == dots ? scale : 0;
}

/* SDL stretches a fullscreen mode over the display. */
int weft_wayland_scale(const WeftScreen *screen) {
    const SdlFunctions *sdl = screen->sdl;
    const WeftPixels *pixels = &screen->pixels;
    const Uint32 flags = sdl->GetWindowFlags(screen->window);
    if ((flags & SDL_WINDOW_FULLSCREEN_DESKTOP) == SDL_WINDOW_FULLSCREEN) return 0;
    WeftPoint units = {0};
    if (measures_in_pixels(sdl)) {
        const int scale = scale_of_displays(sdl);
        if (scale > 0) units = (WeftPoint){pixels->width / scale, pixels->height / scale};
    } else {
        sdl->GetWindowSize(screen->window, &units.x, &units.y);
    }
    const int scale = units.x > 0 ? pixels->width / units.x : 0;
    return units.x * scale == pixels->width && units.y * scale == pixels->height ? scale : 0;
}
