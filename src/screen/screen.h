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

    bool unpaced; /* the caller sets this if `show` should not keep to the display's rate */
} WeftScreen;

/* The arguments of SDL_CreateWindow. */
typedef struct WindowRequest {
    const char *title;
    int x, y, width, height;
    Uint32 flags;
} WindowRequest;

struct ScreenKind {
    const char *name;   /* as WEFT_SCREEN gives it */
    const char *driver; /* the video driver of SDL that it works with; NULL for any */
    size_t size;        /* of its struct, which `open` is given zeroed but for the first fields */

    /* Optional. Whether the machine seems to have such a screen, before SDL's video starts; if so,
     * `driver` is started. Without this, the kind is used where SDL itself chooses its driver. */
    bool (*detect)(void);

    /* Optional. Stands in for SDL_CreateWindow. */
    SDL_Window *(*create_window)(const SdlFunctions *sdl, const WindowRequest *request);

    WeftStatus (*open)(WeftScreen *screen);

    /* Brings `pixels` up to date with the window's size. Call it before each use of them. */
    WeftStatus (*fetch)(WeftScreen *screen);

    /* Optional. The size that `fetch` would give now, if that is not the size of SDL's surface. It
     * may be called from an event watch. */
    WeftRect (*measure)(const WeftScreen *screen);

    /* Optional. Waits as `show` would, for a caller that would rather do so before it draws. */
    WeftStatus (*wait)(WeftScreen *screen);

    /* Shows rectangles that lie within the pixels. Call it once a frame, even with none. */
    WeftStatus (*show)(WeftScreen *screen, WeftDamage damage);

    /* Optional. It is also called after an `open` that failed. */
    void (*close)(WeftScreen *screen);
};

extern const ScreenKind weft_wayland_screen; /* on Linux */
extern const ScreenKind weft_surface_screen;
extern const ScreenKind weft_drm_screen, weft_fbdev_screen; /* on Linux */

/* Starts SDL's video as SDL_InitSubSystem does, prepared for SDL to choose Wayland. */
int weft_wayland_start_video(const SdlFunctions *sdl);

bool weft_screen_is_console(const SdlFunctions *sdl);

/* Starts SDL's video with the driver for the kind of screen that is named or detected, unless it
 * runs already or SDL_VIDEODRIVER names one. SDL_QuitSubSystem ends it. */
WeftStatus weft_screen_start_video(const SdlFunctions *sdl);

/* Makes a window that suits the kind of screen it will get. NULL with SDL's error set. */
SDL_Window *weft_screen_create_window(const SdlFunctions *sdl, const WindowRequest *request);

/* Opens the named kind, or else the first that works with SDL's driver. NULL with the error set. */
WeftScreen *weft_screen_open(const SdlFunctions *sdl, SDL_Window *window);

/* Call it before the window is destroyed. It takes NULL. */
void weft_screen_close(WeftScreen *screen);

#endif
