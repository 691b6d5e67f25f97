/* The screen of each of the program's windows. */
#ifndef WEFT_DROPIN_WINDOWS_H
#define WEFT_DROPIN_WINDOWS_H

#include "src/screen/screen.h"

bool on_wayland(void);

/* Makes a window as SDL_CreateWindow does, but to suit its screen. */
SDL_Window *window_create(WindowRequest request);

/* The window's screen, or NULL if it has none open. */
WeftScreen *window_find_screen(SDL_Window *window);

/* The same, but opened if need be; NULL with Weft's error set. The program's next call that ends
 * the window or SDL's video closes it, so do not keep it. */
WeftScreen *window_open_screen(SDL_Window *window);

/* The window that the Linux console shows, or NULL. */
SDL_Window *window_on_console(void);

void window_close_screen(SDL_Window *window);

/* Frees the surface that the drop-in made for the window, if any. */
void window_free_surface(SDL_Window *window);

#endif
