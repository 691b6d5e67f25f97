/* Programs that draw on a window's surface themselves. On the console SDL would not show it, and on
 * Wayland it would make and show it with OpenGL. So the window's screen shows it. */
#include "src/dropin/real_sdl.h"
#include "src/dropin/windows.h"
#include "src/screen/rects.h"

static const char window_key[] = "weft.window.surface";

/* The surface that the drop-in made, or NULL. */
static SDL_Surface *find_surface(SDL_Window *window) {
    const RealSdl *sdl = real_sdl();
    return window && sdl->GetCurrentVideoDriver() ? sdl->GetWindowData(window, window_key) : NULL;
}

void window_free_surface(SDL_Window *window) {
    SDL_Surface *surface = find_surface(window);
    if (!surface) return;
    real_sdl()->SetWindowData(window, window_key, NULL);
    surface->flags &= ~(Uint32)SDL_DONTFREE;
    real_sdl()->FreeSurface(surface);
}

/* Every window that SDL makes on Wayland by itself is for OpenGL. */
static WeftScreen *wayland_screen_of(SDL_Window *window) {
    const RealSdl *sdl = real_sdl();
    if (!window || !on_wayland() || sdl->GetWindowFlags(window) & SDL_WINDOW_OPENGL) return NULL;
    WeftScreen *screen = window_open_screen(window);
    return screen && screen->kind == &weft_wayland_screen ? screen : NULL;
}

/* As with SDL's own, the surface lasts until this is called at another size. */
SDL_Surface *SDL_GetWindowSurface(SDL_Window *window) {
    const RealSdl *sdl = real_sdl();
    const WeftScreen *screen = wayland_screen_of(window);
    if (!screen) return sdl->for_screens.GetWindowSurface(window);
    WeftRect size = {0};
    sdl->get_surface_size(window, &size.width, &size.height);
    SDL_Surface *surface = find_surface(window);
    if (surface && surface->w == size.width && surface->h == size.height) return surface;
    window_free_surface(window);
    surface = sdl->CreateRGBSurfaceWithFormat(0, size.width, size.height, 32, screen->sdl_format);
    if (surface) surface->flags |= SDL_DONTFREE;
    sdl->SetWindowData(window, window_key, surface);
    return surface;
}

static void copy_rect(const WeftPixels *to, const SDL_Surface *from, WeftRect rect) {
    const Uint8 *source = from->pixels;
    Uint8 *target = to->data;
    source += (ptrdiff_t)rect.y * from->pitch + (ptrdiff_t)rect.x * from->format->BytesPerPixel;
    target += (ptrdiff_t)rect.y * to->pitch + (ptrdiff_t)rect.x * 4;
    real_sdl()->ConvertPixels(rect.width, rect.height, from->format->format, source, from->pitch,
                              SDL_PIXELFORMAT_RGB888, target, to->pitch);
}

/* Before 2.28, a surface does not have its window's density. */
static int show_stretched(WeftScreen *screen, SDL_Surface *surface) {
    const RealSdl *sdl = real_sdl();
    const WeftPixels *pixels = &screen->pixels;
    SDL_Surface *target = sdl->CreateRGBSurfaceWithFormatFrom(
        pixels->data, pixels->width, pixels->height, 32, pixels->pitch, screen->sdl_format);
    const int result = target ? sdl->SoftStretch(surface, NULL, target, NULL) : -1;
    sdl->FreeSurface(target);
    if (result != 0) return result;
    const WeftRect all = {0, 0, pixels->width, pixels->height};
    return screen->kind->show(screen, (WeftDamage){&all, 1}) == WEFT_OK ? 0 : fail_in_weft();
}

/* Shows rectangles of the window's surface, or all of it for NULL. */
static int show_surface(SDL_Window *window, const SDL_Rect *rects, int count) {
    SDL_Surface *own = find_surface(window);
    const SDL_Surface *surface = own ? own : real_sdl()->for_screens.GetWindowSurface(window);
    if (!surface) return -1;
    WeftScreen *screen = window_open_screen(window);
    if (!screen || screen->kind->fetch(screen) != WEFT_OK) return fail_in_weft();
    screen->unpaced = true;
    if (own && (own->w != screen->pixels.width || own->h != screen->pixels.height)) {
        return show_stretched(screen, own);
    }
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
    if (!weft_screen_is_console(&real_sdl()->for_screens)) return false;
    const WeftScreen *screen = window_open_screen(window);
    return !screen || screen->kind != &weft_surface_screen;
}

int SDL_UpdateWindowSurface(SDL_Window *window) {
    if (find_surface(window)) return show_surface(window, NULL, 0);
    const int result = real_sdl()->UpdateWindowSurface(window);
    return result == 0 && shows_surface_of(window) ? show_surface(window, NULL, 0) : result;
}

int SDL_UpdateWindowSurfaceRects(SDL_Window *window, const SDL_Rect *rects, int numrects) {
    if (find_surface(window)) return show_surface(window, rects, numrects);
    const int result = real_sdl()->for_screens.UpdateWindowSurfaceRects(window, rects, numrects);
    return result == 0 && shows_surface_of(window) ? show_surface(window, rects, numrects) : result;
}
