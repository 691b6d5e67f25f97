/* Having SDL2 make a Wayland window without EGL. */
#ifndef WEFT_SCREEN_WAYLAND_WINDOW_H
#define WEFT_SCREEN_WAYLAND_WINDOW_H

#include "src/screen/screen.h"

/* The window has the flag SDL_WINDOW_VULKAN, though no Vulkan is loaded. Where that cannot be done,
 * it is made as asked. NULL with SDL's error set. */
SDL_Window *weft_wayland_create_window(const SdlFunctions *sdl, const WindowRequest *request);

#endif
