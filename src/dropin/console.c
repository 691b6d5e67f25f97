/* On the Linux console the drop-in starts SDL's evdev driver, and makes up for what that lacks: it
 * has no focus, no OpenGL windows and no modes. */
#include "src/dropin/real_sdl.h"
#include "src/dropin/windows.h"

#include <stdlib.h>

static bool on_console(void) {
    return real_sdl()->GetVersion && weft_screen_is_console(&real_sdl()->for_screens);
}

/* A program of SDL 1.2, which has no SDL_GetVersion, comes here too. */
static bool chooses_driver(void) {
    const char *named = getenv(SCREEN_VARIABLE);
    return real_sdl()->GetVersion && (!program_links_opengl() || (named && *named));
}

static int start(int (*real_start)(Uint32 flags), Uint32 flags) {
    if (!(flags & SDL_INIT_VIDEO) || !chooses_driver()) return real_start(flags);
    if (weft_screen_start_video(&real_sdl()->for_screens) != WEFT_OK) return fail_in_weft();
    const int result = real_start(flags & ~SDL_INIT_VIDEO);
    if (result != 0) real_sdl()->QuitSubSystem(SDL_INIT_VIDEO);
    return result;
}

int SDL_Init(Uint32 flags) {
    return start(real_sdl()->Init, flags);
}

int SDL_InitSubSystem(Uint32 flags) {
    return start(real_sdl()->for_screens.InitSubSystem, flags);
}

static int restart_video(Uint32 flags) {
    (void)flags;
    return real_sdl()->VideoInit(NULL);
}

static Uint32 nothing_runs(Uint32 flags) {
    (void)flags;
    return 0;
}

/* SDL_VideoInit, which in SDL 1.2 also has flags. Unlike SDL_InitSubSystem, it ends any video that
 * runs, and is not counted. */
DECLSPEC int video_init(const char *driver_name, Uint32 old_flags) __asm__("SDL_VideoInit");
int video_init(const char *driver_name, Uint32 old_flags) {
    if (!real_sdl()->GetVersion) return real_sdl()->old_video_init(driver_name, old_flags);
    if (real_sdl()->GetCurrentVideoDriver()) SDL_VideoQuit();
    if (driver_name || !chooses_driver()) return real_sdl()->VideoInit(driver_name);
    SdlFunctions uncounted = real_sdl()->for_screens;
    uncounted.InitSubSystem = restart_video;
    uncounted.WasInit = nothing_runs;
    return weft_screen_start_video(&uncounted) == WEFT_OK ? 0 : fail_in_weft();
}

/* A window that wants a mode keeps its size, and is scaled. One that wants the desktop's size gets
 * it from its screen, which is opened at once; a failure is reported when something is drawn. */
SDL_Window *SDL_CreateWindow(const char *title, int x, int y, int w, int h, Uint32 flags) {
    const RealSdl *sdl = real_sdl();
    if (!sdl->GetCurrentVideoDriver() && SDL_Init(SDL_INIT_VIDEO) != 0) return NULL;
    if (!on_console()) return window_create((WindowRequest){title, x, y, w, h, flags});
    const bool fills = (flags & SDL_WINDOW_FULLSCREEN_DESKTOP) == SDL_WINDOW_FULLSCREEN_DESKTOP;
    flags &= ~(Uint32)(SDL_WINDOW_OPENGL | (fills ? 0 : SDL_WINDOW_FULLSCREEN));
    SDL_Window *window = sdl->CreateWindow(title, x, y, w, h, flags);
    if (window && fills) window_open_screen(window);
    return window;
}

Uint32 SDL_GetWindowFlags(SDL_Window *window) {
    const Uint32 flags = real_sdl()->GetWindowFlags(window);
    const bool has_focus = window && window == window_on_console();
    return has_focus ? flags | SDL_WINDOW_INPUT_FOCUS | SDL_WINDOW_MOUSE_FOCUS : flags;
}

SDL_Window *SDL_GetKeyboardFocus(void) {
    SDL_Window *window = window_on_console();
    return window ? window : real_sdl()->GetKeyboardFocus();
}

SDL_Window *SDL_GetMouseFocus(void) {
    SDL_Window *window = window_on_console();
    return window ? window : real_sdl()->GetMouseFocus();
}
