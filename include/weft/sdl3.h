/* Weft on SDL3: surfaces as targets and as sprites, and a canvas in a window. It is all in headers:
 * link with libweft and SDL3. Each call does what its namesake in <weft/sdl.h> does for SDL2. */
#ifndef WEFT_SDL3_H
#define WEFT_SDL3_H

#include <weft/weft.h>

#include <SDL3/SDL.h>

WEFT_BEGIN_DECLARATIONS

/* A canvas on a surface of 8 to 32 bits a pixel, whose alpha, if any, is premultiplied. Each frame
 * obeys the surface's clip rectangle and palette, and locks it while it draws. The surface must
 * outlive the canvas's use of it. */
static inline WeftCanvas *weft_sdl3_canvas_create(SDL_Surface *surface,
                                                  const WeftCanvasOptions *options);

/* Between frames, moves a canvas to another surface; the old one may be gone already. */
static inline WeftStatus weft_sdl3_canvas_set_surface(WeftCanvas *canvas, SDL_Surface *surface);

/* A sprite from a copy of any surface. Its alpha is straight, its colour key is transparent, and
 * an indexed surface keeps its indices. Its modulation, blend mode and clip are ignored. */
static inline WeftSprite *weft_sdl3_sprite_from_surface(WeftSpriteCache *cache,
                                                        SDL_Surface *surface);

/* A canvas shown in an SDL window. It belongs to the main thread. */
typedef struct WeftSdl3Window WeftSdl3Window;

/* What a window shows, and how. */
typedef struct WeftSdl3WindowOptions {
    int width, height; /* of the canvas; with both 0 it follows the window's size in pixels */
    WeftView view;     /* a canvas that follows the window obeys only its turns and dither */
    WeftCanvasOptions canvas;
} WeftSdl3WindowOptions;

/* Uses a window of yours, which must outlive this and have no SDL_Renderer. NULL options are the
 * defaults. */
static inline WeftSdl3Window *weft_sdl3_window_attach(SDL_Window *sdl_window,
                                                      const WeftSdl3WindowOptions *options);

/* Destroys the canvas, and leaves the SDL window to you. */
static inline void weft_sdl3_window_destroy(WeftSdl3Window *window);

/* The canvas, the same one for the window's whole life; NULL for NULL. */
static inline WeftCanvas *weft_sdl3_window_canvas(const WeftSdl3Window *window);

/* Use these in place of weft_begin and weft_end, after handling the events. The first follows a
 * resize, and the second shows what changed. The window needs no events passed on to it. */
static inline WeftStatus weft_sdl3_window_begin(WeftSdl3Window *window);
static inline WeftStatus weft_sdl3_window_end(WeftSdl3Window *window);

/* Changes how the canvas is laid on the window, from the next frame. */
static inline WeftStatus weft_sdl3_window_set_view(WeftSdl3Window *window, const WeftView *view);

/* Sets the filter that the canvas is shown through, as weft_presenter_set_filter does. */
static inline WeftStatus weft_sdl3_window_set_filter(WeftSdl3Window *window,
                                                     const WeftScreenFilter *filter);

/* The canvas's pixel under a position from an SDL mouse event; in the letterbox, one outside it. */
static inline WeftPoint weft_sdl3_window_to_canvas(const WeftSdl3Window *window,
                                                   WeftVector position);

#include <weft/sdl3/surface.h>
#include <weft/sdl3/window.h>

WEFT_END_DECLARATIONS

#endif
