/* A screen takes the pixels of an SDL window to the display. SDL still owns the window and its
 * events. libweft-sdl2 and the drop-in each hold a copy of this folder. */
#ifndef WEFT_SCREEN_SCREEN_H
#define WEFT_SCREEN_SCREEN_H

#include "src/screen/sdl_functions.h"

#include <weft/weft.h>

#define SCREEN_VARIABLE "WEFT_SCREEN"

/* The video driver of SDL that reads the Linux console's input, and shows nothing. */
#define CONSOLE_DRIVER "evdev"

typedef struct ScreenKind ScreenKind;

/* Each kind's own struct starts with this. */
typedef struct WeftScreen {
    const ScreenKind *kind;
    const SdlFunctions *sdl;
    SDL_Window *window;

    /* What `fetch` found. The pixels keep their contents from frame to frame. */
    WeftPixels pixels;
    Uint32 sdl_format;
    bool replaced; /* they are new, and all must be drawn; the caller clears this */
} WeftScreen;

struct ScreenKind {
    const char *name;   /* as WEFT_SCREEN gives it */
    const char *driver; /* the video driver of SDL that it works with; NULL for any */
    size_t size;        /* of its struct, which `open` is given zeroed but for the first fields */

    /* Optional. Whether the machine seems to have such a screen, before SDL's video starts; if so,
     * `driver` is started. Without this, the kind is used where SDL itself chooses its driver. */
    bool (*detect)(void);

    WeftStatus (*open)(WeftScreen *screen);

    /* Brings `pixels` up to date with the window's size. Call it before each use of them. */
    WeftStatus (*fetch)(WeftScreen *screen);

    /* Optional. The size that `fetch` would give now, if that is not the size of SDL's surface. It
     * may be called from an event watch. */
    WeftRect (*measure)(const WeftScreen *screen);

    /* Shows rectangles that lie within the pixels. Call it once a frame, even with none. */
    WeftStatus (*show)(WeftScreen *screen, WeftDamage damage);

    /* Optional. It is also called after an `open` that failed. */
    void (*close)(WeftScreen *screen);
};

extern const ScreenKind weft_surface_screen;
extern const ScreenKind weft_drm_screen, weft_fbdev_screen; /* on Linux */

bool weft_screen_is_console(const SdlFunctions *sdl);

/* Starts SDL's video with the driver for the kind of screen that is named or detected, unless it
 * runs already or SDL_VIDEODRIVER names one. SDL_QuitSubSystem ends it. */
WeftStatus weft_screen_start_video(const SdlFunctions *sdl);

/* Opens the named kind, or else the first that works with SDL's driver. NULL with the error set. */
WeftScreen *weft_screen_open(const SdlFunctions *sdl, SDL_Window *window);

/* Call it before the window is destroyed. It takes NULL. */
void weft_screen_close(WeftScreen *screen);

#endif
