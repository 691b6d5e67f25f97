/* What an app may ask of its window, beyond the public calls. */
#ifndef WEFT_SDL_WINDOW_H
#define WEFT_SDL_WINDOW_H

#include <weft/sdl.h>

/* Waits until the display is ready for a frame, so that weft_window_end need not. That reports any
 * failure. */
void weft_window_wait(WeftWindow *window);

/* Lets frames be shown faster than the display refreshes. */
void weft_window_stop_pacing(WeftWindow *window);

#endif
