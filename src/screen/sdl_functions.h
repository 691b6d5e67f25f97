/* The functions of SDL that screens call. They come in a table, since libweft-sdl2 links SDL and
 * the drop-in looks it up in the running program. All of them are in SDL 2.0.18. */
#ifndef WEFT_SCREEN_SDL_FUNCTIONS_H
#define WEFT_SCREEN_SDL_FUNCTIONS_H

#include <SDL.h>
#include <SDL_vulkan.h>

/* SDL_syswm.h declares this too, but brings in all of X11's names. */
struct SDL_SysWMinfo;
extern DECLSPEC SDL_bool SDLCALL SDL_GetWindowWMInfo(SDL_Window *window,
                                                     struct SDL_SysWMinfo *info);

// clang-format off
#define SCREEN_SDL_FUNCTIONS(X) \
    X(GetCurrentVideoDriver) X(GetError) X(GetHint) X(GetPixelFormatName) X(GetWindowSurface) \
    X(InitSubSystem) X(SetHintWithPriority) X(UpdateWindowSurfaceRects) X(WasInit) X(setenv) \
    CONSOLE_SDL_FUNCTIONS(X) WAYLAND_SDL_FUNCTIONS(X)

#define WAYLAND_SDL_FUNCTIONS(X) \
    X(CreateWindow) X(GetVersion) X(GetWindowWMInfo) X(Vulkan_GetDrawableSize) \
    X(Vulkan_LoadLibrary) X(Vulkan_UnloadLibrary) X(GetDisplayDPI) X(GetNumVideoDisplays)

#define CONSOLE_SDL_FUNCTIONS(X) \
    X(AddEventWatch) X(DelEventWatch) X(Delay) X(FlushEvent) X(GetHintBoolean) X(GetMouseState) \
    X(GetRelativeMouseMode) X(GetTicks) X(GetWindowFlags) X(GetWindowID) X(GetWindowSize) \
    X(PeepEvents) X(PumpEvents) X(PushEvent) X(SetWindowFullscreen) X(SetWindowSize) \
    X(ShowCursor) X(WarpMouseInWindow)
// clang-format on

typedef struct SdlFunctions {
#define DECLARE(name) __typeof__(SDL_##name) *(name);
    SCREEN_SDL_FUNCTIONS(DECLARE)
#undef DECLARE
} SdlFunctions;

#endif
