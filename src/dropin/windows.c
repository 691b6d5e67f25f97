/* A screen must close while its window and SDL's video still exist, so the drop-in stands in front
 * of the calls that end those. */
#include "src/dropin/windows.h"

#include "src/dropin/real_sdl.h"

#include <stdatomic.h>

static const char window_key[] = "weft.window.screen";

/* SDL does not list its windows, but it counts their ids up from 1. */
static _Atomic Uint32 highest_id;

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

static void close_all_screens(void) {
    if (!highest_id || !real_sdl()->GetCurrentVideoDriver()) return;
    for (Uint32 id = 1; id <= highest_id; id++) {
        window_close_screen(real_sdl()->GetWindowFromID(id));
    }
}

void SDL_DestroyWindow(SDL_Window *window) {
    window_close_screen(window);
    real_sdl()->DestroyWindow(window);
}

void SDL_VideoQuit(void) {
    close_all_screens();
    real_sdl()->VideoQuit();
}

/* If video was started twice it goes on, and the screens open again as they are used. */
void SDL_QuitSubSystem(Uint32 flags) {
    if (flags & SDL_INIT_VIDEO) close_all_screens();
    real_sdl()->QuitSubSystem(flags);
}

void SDL_Quit(void) {
    close_all_screens();
    real_sdl()->Quit();
}
