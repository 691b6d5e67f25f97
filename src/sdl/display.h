/* Starting SDL's video, and opening a window on it. */
#ifndef WEFT_SDL_DISPLAY_H
#define WEFT_SDL_DISPLAY_H

#include <weft/sdl.h>

/* Of a window whose canvas follows it, unless the options say otherwise. */
enum {
    DEFAULT_WINDOW_WIDTH = 960,
    DEFAULT_WINDOW_HEIGHT = 540
};

/* Whether the sizes and the view are ones that a window can have. */
WeftStatus weft_display_check_options(const WeftWindowOptions *options);

/* A window as checked options describe it, or NULL with the error set. */
SDL_Window *weft_display_open(const WeftWindowOptions *options);
void weft_display_close(SDL_Window *window);

#endif
