/* Weft on SDL2: surfaces as targets and as sprites, and a window that needs no GPU. Link with
 * libweft-sdl2. For a ready-made loop, see <weft/app.h>. */
#ifndef WEFT_SDL_H
#define WEFT_SDL_H

#include <weft/weft.h>

#include <SDL.h>

#if !SDL_VERSION_ATLEAST(2, 0, 18)
#error "Weft needs SDL 2.0.18 or later"
#endif

WEFT_BEGIN_DECLARATIONS

/* A canvas on a surface of 8 bits a pixel or more, whose alpha, if any, is premultiplied. Each
 * frame obeys the surface's clip rectangle and palette, and locks it while it draws. The surface
 * must outlive the canvas's use of it. */
WEFT_API WeftCanvas *weft_sdl_canvas_create(SDL_Surface *surface, const WeftCanvasOptions *options);

/* Between frames, moves a canvas to another surface; the old one may be gone already. */
WEFT_API WeftStatus weft_sdl_canvas_set_surface(WeftCanvas *canvas, SDL_Surface *surface);

/* A sprite from a copy of any surface. Its alpha is straight, its colour key is transparent, and
 * an indexed surface keeps its indices. Its modulation, blend mode and clip are ignored. */
WEFT_API WeftSprite *weft_sdl_sprite_from_surface(WeftSpriteCache *cache, SDL_Surface *surface);

/* A canvas shown in an SDL window. It belongs to the thread that handles SDL's events. */
typedef struct WeftWindow WeftWindow;

/* For weft_window_create and weft_window_attach. */
typedef struct WeftWindowOptions {
    const char *title; /* UTF-8; NULL means "Weft" */
    int width, height; /* of the canvas; with both 0 it follows the window */

    /* At first. With both 0, the largest whole multiple of the canvas that sits well on the
     * desktop, or 960x540 for a canvas that follows the window. */
    int window_width, window_height;

    bool fullscreen;
    bool fixed_size; /* the user cannot resize the window */
    WeftView view;   /* a canvas that follows the window obeys only its turns and dither */
    WeftCanvasOptions canvas;
} WeftWindowOptions;

/* A hint for SDL_SetHint, and a variable. With "1", the windows opened afterwards use every pixel
 * of a high-density display. Their sizes stay in the desktop's units. */
#define WEFT_HINT_HIGH_DENSITY "WEFT_HIGH_DENSITY"

/* Opens a window, starting SDL's video if need be. With no display it fails, unless SDL_VIDEODRIVER
 * names a driver that needs none. NULL options are the defaults. */
WEFT_API WeftWindow *weft_window_create(const WeftWindowOptions *options);

/* Uses a window of yours, which must outlive this and have no SDL_Renderer. Of the options, only
 * the canvas's size, `view` and `canvas` apply. */
WEFT_API WeftWindow *weft_window_attach(SDL_Window *sdl_window, const WeftWindowOptions *options);

/* Destroys the canvas, and the SDL window unless it was attached. */
WEFT_API void weft_window_destroy(WeftWindow *window);

/* The canvas and the SDL window, the same ones for the window's whole life; NULL for NULL. */
WEFT_API WeftCanvas *weft_window_canvas(const WeftWindow *window);
WEFT_API SDL_Window *weft_window_sdl(const WeftWindow *window);

/* Use these in place of weft_begin and weft_end, after handling the events. The first follows a
 * resize, and the second shows what changed, for which it may wait for the display. The window
 * needs no events passed on to it. */
WEFT_API WeftStatus weft_window_begin(WeftWindow *window);
WEFT_API WeftStatus weft_window_end(WeftWindow *window);

/* Changes how the canvas is laid on the window, from the next frame. */
WEFT_API WeftStatus weft_window_set_view(WeftWindow *window, const WeftView *view);

/* Sets the filter that the canvas is shown through, as weft_presenter_set_filter does. */
WEFT_API WeftStatus weft_window_set_filter(WeftWindow *window, const WeftScreenFilter *filter);

/* Whether the window covers the desktop. The display's mode never changes. */
WEFT_API WeftStatus weft_window_set_fullscreen(WeftWindow *window, bool fullscreen);
WEFT_API bool weft_window_fullscreen(const WeftWindow *window);

/* The window's pixels to one of the desktop's units, as of the last weft_window_begin: what to
 * scale an interface by, on a canvas that follows the window. It is 1 for NULL. */
WEFT_API float weft_window_density(const WeftWindow *window);

/* The canvas's pixel under a position from an SDL mouse event; in the letterbox, one outside it. */
WEFT_API WeftPoint weft_window_to_canvas(const WeftWindow *window, WeftPoint position);

WEFT_END_DECLARATIONS

#endif
