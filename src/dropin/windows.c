/* A screen must close while its window and SDL's video still exist, so the drop-in stands in front
 * of the calls that end those. */
#include "src/dropin/windows.h"

#include "src/dropin/real_sdl.h"

#include <stdatomic.h>
#include <string.h>

static const char window_key[] = "weft.window.screen";

/* SDL does not list its windows, but it counts their ids up from 1. */
static _Atomic Uint32 highest_id;

bool on_wayland(void) {
    const char *driver = real_sdl()->GetCurrentVideoDriver();
    return driver && strcmp(driver, weft_wayland_screen.driver) == 0;
}

/* Many programs ask for an OpenGL window and never use it. Where Wayland has no OpenGL, they get a
 * plain one. */
SDL_Window *window_create(WindowRequest request) {
    const RealSdl *sdl = real_sdl();
    if (request.flags & (SDL_WINDOW_OPENGL | SDL_WINDOW_VULKAN | SDL_WINDOW_METAL)) {
        SDL_Window *window = sdl->CreateWindow(request.title, request.x, request.y, request.width,
                                               request.height, request.flags);
        if (window || !on_wayland() || !(request.flags & SDL_WINDOW_OPENGL)) return window;
        request.flags &= ~(Uint32)SDL_WINDOW_OPENGL;
    }
    return weft_screen_create_window(&sdl->for_screens, &request);
}

WeftScreen *window_find_screen(SDL_Window *window) {
    return window && highest_id ? real_sdl()->GetWindowData(window, window_key) : NULL;
}

WeftScreen *window_open_screen(SDL_Window *window) {
    const RealSdl *sdl = real_sdl();
    WeftScreen *screen = window_find_screen(window);
    if (screen) return screen;
    screen = weft_screen_open(&sdl->for_screens, window);
    if (!screen) return NULL;
    sdl->SetWindowData(window, window_key, screen);
    const Uint32 id = sdl->GetWindowID(window);
    if (id > highest_id) highest_id = id;
    return screen;
}

SDL_Window *window_on_console(void) {
    if (!highest_id || !weft_screen_is_console(&real_sdl()->for_screens)) return NULL;
    for (Uint32 id = highest_id; id > 0; id--) {
        SDL_Window *window = real_sdl()->GetWindowFromID(id);
        if (window_find_screen(window)) return window;
    }
    return NULL;
}

void window_close_screen(SDL_Window *window) {
    WeftScreen *screen = window_find_screen(window);
    if (screen) real_sdl()->SetWindowData(window, window_key, NULL);
    weft_screen_close(screen);
}

static void close_window(SDL_Window *window) {
    window_free_surface(window);
    window_close_screen(window);
}

static void for_each_window(void (*action)(SDL_Window *window)) {
    if (!highest_id || !real_sdl()->GetCurrentVideoDriver()) return;
    for (Uint32 id = 1; id <= highest_id; id++) action(real_sdl()->GetWindowFromID(id));
}

void SDL_DestroyWindow(SDL_Window *window) {
    close_window(window);
    real_sdl()->DestroyWindow(window);
}

void SDL_VideoQuit(void) {
    for_each_window(close_window);
    real_sdl()->VideoQuit();
}

/* If video was started twice it goes on, and the screens open again as they are used. */
void SDL_QuitSubSystem(Uint32 flags) {
    if (flags & SDL_INIT_VIDEO) for_each_window(window_close_screen);
    real_sdl()->QuitSubSystem(flags);
}

void SDL_Quit(void) {
    for_each_window(close_window);
    real_sdl()->Quit();
}
