/* Where a renderer's frames go: a window's screen, or a surface of the program's. */
#ifndef WEFT_DROPIN_SCREEN_H
#define WEFT_DROPIN_SCREEN_H

#include "src/dropin/filter.h"

#include <SDL.h>

typedef struct Screen Screen;

/* These return NULL with Weft's error set. A window may be destroyed before its screen. */
Screen *screen_create_on_window(SDL_Window *window);
Screen *screen_create_on_surface(SDL_Surface *surface);
void screen_destroy(Screen *screen);

/* The screen's pixels, for a canvas. */
WeftHost screen_host(Screen *screen);

/* The window, or NULL if there is none or it has been destroyed. */
SDL_Window *screen_window(const Screen *screen);

/* The format of the pixels, as SDL names it. */
Uint32 screen_format(const Screen *screen);

/* The size that the next frame will have. This and the next may be called from an event watch. */
WeftRect screen_bounds(const Screen *screen);

/* Takes note of an event of the screen's window. */
void screen_notice(Screen *screen, const SDL_WindowEvent *event);

/* Whether the pixels were replaced since the last call; if so, `bounds` gets their size. */
bool screen_was_replaced(Screen *screen, WeftRect *bounds);

/* Whether showing a frame may wait for the display. */
void screen_set_paced(Screen *screen, bool paced);

/* Sends what changed to the display, through the filter if there is one. */
WeftStatus screen_show(Screen *screen, Picture picture, WeftDamage changes);

#endif
