/* On the Linux console the drop-in starts SDL's evdev driver, and makes up for what that lacks: it
 * has no focus, no OpenGL windows and no modes, and does not show a window's surface. */
#include "src/dropin/real_sdl.h"
#include "src/dropin/windows.h"
#include "src/screen/rects.h"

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

/* A window that wants a mode keeps its size, and is scaled. One that wants the desktop's size gets
 * it from its screen, which is opened at once; a failure is reported when something is drawn. */
SDL_Window *SDL_CreateWindow(const char *title, int x, int y, int w, int h, Uint32 flags) {
    const RealSdl *sdl = real_sdl();
    if (!sdl->GetCurrentVideoDriver() && SDL_Init(SDL_INIT_VIDEO) != 0) return NULL;
    if (!on_console()) return sdl->CreateWindow(title, x, y, w, h, flags);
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

static void copy_rect(const WeftPixels *to, const SDL_Surface *from, WeftRect rect) {
    const Uint8 *source = from->pixels;
    Uint8 *target = to->data;
    source += (ptrdiff_t)rect.y * from->pitch + (ptrdiff_t)rect.x * from->format->BytesPerPixel;
    target += (ptrdiff_t)rect.y * to->pitch + (ptrdiff_t)rect.x * 4;
    real_sdl()->ConvertPixels(rect.width, rect.height, from->format->format, source, from->pitch,
                              SDL_PIXELFORMAT_RGB888, target, to->pitch);
}

/* Shows rectangles of the window's surface, or all of it for NULL. */
static int show_surface(SDL_Window *window, const SDL_Rect *rects, int count) {
    const SDL_Surface *surface = real_sdl()->for_screens.GetWindowSurface(window);
    if (!surface) return -1;
    WeftScreen *screen = window_open_screen(window);
    if (!screen || screen->kind->fetch(screen) != WEFT_OK) return fail_in_weft();
    const WeftRect all = {0, 0, SDL_min(surface->w, screen->pixels.width),
                          SDL_min(surface->h, screen->pixels.height)};
    RectList damage = {0};
    if (!rects || screen->replaced) weft_rect_list_add(&damage, all);
    screen->replaced = false;
    for (int i = 0; rects && i < count; i++) {
        const WeftRect rect = {rects[i].x, rects[i].y, rects[i].w, rects[i].h};
        weft_rect_list_add(&damage, weft_rect_intersect(rect, all));
    }
    for (int i = 0; i < damage.count; i++) copy_rect(&screen->pixels, surface, damage.rects[i]);
    const WeftStatus status = screen->kind->show(screen, weft_rect_list_damage(&damage));
    return status == WEFT_OK ? 0 : fail_in_weft();
}

/* With no device to show it on, SDL's evdev driver is as its dummy one. */
static bool shows_surface_of(SDL_Window *window) {
    if (!on_console()) return false;
    const WeftScreen *screen = window_open_screen(window);
    return !screen || screen->kind != &weft_surface_screen;
}

int SDL_UpdateWindowSurface(SDL_Window *window) {
    const int result = real_sdl()->UpdateWindowSurface(window);
    return result == 0 && shows_surface_of(window) ? show_surface(window, NULL, 0) : result;
}

int SDL_UpdateWindowSurfaceRects(SDL_Window *window, const SDL_Rect *rects, int numrects) {
    const int result = real_sdl()->for_screens.UpdateWindowSurfaceRects(window, rects, numrects);
    return result == 0 && shows_surface_of(window) ? show_surface(window, rects, numrects) : result;
}
