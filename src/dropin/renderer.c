/* Making and destroying renderers, and what they say of themselves. */
#include "src/dropin/renderer.h"

#include "src/dropin/environment.h"
#include "src/dropin/recorder.h"

#include <stdlib.h>

HandlePool renderer_pool = {.size = sizeof(SDL_Renderer)};

static const char window_key[] = "weft.renderer";

/* Many programs give up without SDL_RENDERER_ACCELERATED. The formats are those that SDL's OpenGL
 * renderer lists; every other one works too. */
static const SDL_RendererInfo driver_info = {
    .name = "weft",
    .flags = SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC | SDL_RENDERER_TARGETTEXTURE,
    .num_texture_formats = 8,
    .texture_formats = {SDL_PIXELFORMAT_ARGB8888, SDL_PIXELFORMAT_ABGR8888, SDL_PIXELFORMAT_RGB888,
                        SDL_PIXELFORMAT_BGR888, SDL_PIXELFORMAT_YV12, SDL_PIXELFORMAT_IYUV,
                        SDL_PIXELFORMAT_NV12, SDL_PIXELFORMAT_NV21},
    .max_texture_width = WEFT_MAX_SIDE,
    .max_texture_height = WEFT_MAX_SIDE,
};

/* Such a program may draw with the context that SDL's renderer makes, or beside it. Many others ask
 * for an OpenGL window and never use it. */
static bool program_uses_opengl_on(SDL_Window *window) {
    const RealSdl *sdl = real_sdl();
    return (sdl->GetWindowFlags(window) & SDL_WINDOW_OPENGL) &&
           (program_links_opengl() || sdl->GL_GetCurrentWindow() == window);
}

static Backend *create_backend(Screen *screen) {
    BackendOptions options = {.screen = screen_host(screen),
                              .canvas = {.track_damage = true},
                              .shared_screen = !screen_window(screen)};
    if (environment_number(THREADS_VARIABLE, WEFT_MAX_THREADS, &options.canvas.threads) !=
        WEFT_OK) {
        return NULL;
    }
    /* A screen that has no pixels to give fails here, and not in the first frame. */
    WeftPixels pixels;
    WeftRect clip;
    if (options.screen.lock(screen, &pixels, &clip) != WEFT_OK) return NULL;
    return recorder_wrap(weft_backend_create(&options), !options.shared_screen);
}

/* Takes the screen, which is NULL if it could not be made. */
static SDL_Renderer *create_on_screen(Screen *screen, Uint32 flags) {
    Backend *backend = screen ? create_backend(screen) : NULL;
    SDL_Renderer *renderer = backend ? handle_acquire(&renderer_pool) : NULL;
    if (!renderer) {
        fail_in_weft();
        if (backend) backend->destroy(backend);
        screen_destroy(screen);
        return NULL;
    }
    renderer->backend = backend;
    renderer->screen = screen;
    renderer->flags = (flags & (SDL_RENDERER_SOFTWARE | SDL_RENDERER_PRESENTVSYNC)) |
                      (flags & SDL_RENDERER_SOFTWARE ? 0 : SDL_RENDERER_ACCELERATED) |
                      SDL_RENDERER_TARGETTEXTURE;
    renderer->window_view = view_of_whole(screen_bounds(screen));
    renderer->units_per_pixel = (WeftVector){1, 1};
    renderer->placement_is_stale = true;
    renderer_follow_screen(renderer);
    return renderer;
}

/* Programs keep a driver's index in their settings, so each of SDL's stays valid, and is Weft. */
int SDL_GetNumRenderDrivers(void) {
    return real_sdl()->GetNumRenderDrivers();
}

int SDL_GetRenderDriverInfo(int index, SDL_RendererInfo *info) {
    const int count = SDL_GetNumRenderDrivers();
    if (index < 0 || index >= count) {
        return real_sdl()->SetError("index must be in the range of 0 - %d", count - 1);
    }
    if (!info) return fail_parameter("info");
    *info = driver_info;
    return 0;
}

static int check_creation(SDL_Window *window, int index) {
    const int count = SDL_GetNumRenderDrivers();
    if (!window || real_sdl()->GetWindowID(window) == 0) return fail_parameter("window");
    if (renderer_of_window(window)) {
        return real_sdl()->SetError("Renderer already associated with window");
    }
    if (index < count) return 0;
    return real_sdl()->SetError("index must be -1 or in the range of 0 - %d", count - 1);
}

SDL_Renderer *SDL_CreateRenderer(SDL_Window *window, int index, Uint32 flags) {
    const RealSdl *sdl = real_sdl();
    if (check_creation(window, index) != 0) return NULL;
    if (program_uses_opengl_on(window)) {
        sdl->Log("weft: this window keeps SDL's renderer, since the program also uses OpenGL");
        return sdl->CreateRenderer(window, index, flags);
    }
    const bool vsync =
        sdl->GetHintBoolean(SDL_HINT_RENDER_VSYNC, (flags & SDL_RENDERER_PRESENTVSYNC) != 0);
    flags = (flags & SDL_RENDERER_SOFTWARE) | (vsync ? SDL_RENDERER_PRESENTVSYNC : 0);
    SDL_Renderer *renderer = create_on_screen(screen_create_on_window(window), flags);
    if (!renderer) return NULL;
    renderer->window = window;
    renderer->window_id = sdl->GetWindowID(window);
    sdl->SetWindowData(window, window_key, renderer);
    events_attach(renderer);
    sdl->LogInfo(SDL_LOG_CATEGORY_RENDER, "Created renderer: %s", driver_info.name);
    return renderer;
}

SDL_Renderer *SDL_CreateSoftwareRenderer(SDL_Surface *surface) {
    if (surface) return create_on_screen(screen_create_on_surface(surface), SDL_RENDERER_SOFTWARE);
    fail_parameter("surface");
    return NULL;
}

int SDL_CreateWindowAndRenderer(int width, int height, Uint32 window_flags, SDL_Window **window,
                                SDL_Renderer **renderer) {
    if (!window || !renderer) return fail_parameter(window ? "renderer" : "window");
    *window = SDL_CreateWindow(NULL, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, width,
                               height, window_flags);
    *renderer = *window ? SDL_CreateRenderer(*window, -1, 0) : NULL;
    return *renderer ? 0 : -1;
}

void SDL_DestroyRenderer(SDL_Renderer *renderer) {
    if (!is_renderer(renderer)) {
        real_sdl()->DestroyRenderer(renderer);
        return;
    }
    if (renderer->window) events_detach(renderer);
    if (screen_window(renderer->screen)) {
        real_sdl()->SetWindowData(renderer->window, window_key, NULL);
    }
    while (renderer->textures) SDL_DestroyTexture(renderer->textures);
    renderer->backend->destroy(renderer->backend);
    screen_destroy(renderer->screen);
    weft_free(renderer->vertices.data);
    weft_free(renderer->indices.data);
    weft_free(renderer->pixels.data);
    handle_release(&renderer_pool, &renderer->handle);
}

SDL_Renderer *renderer_of_window(SDL_Window *window) {
    return window ? real_sdl()->GetWindowData(window, window_key) : NULL;
}

SDL_Renderer *SDL_GetRenderer(SDL_Window *window) {
    SDL_Renderer *renderer = renderer_of_window(window);
    return renderer ? renderer : real_sdl()->GetRenderer(window);
}

SDL_Window *SDL_RenderGetWindow(SDL_Renderer *renderer) {
    return is_renderer(renderer) ? renderer->window : real_sdl()->RenderGetWindow(renderer);
}

int SDL_GetRendererInfo(SDL_Renderer *renderer, SDL_RendererInfo *info) {
    if (!is_renderer(renderer)) return real_sdl()->GetRendererInfo(renderer, info);
    if (!info) return fail_parameter("info");
    *info = driver_info;
    info->flags = renderer->flags;
    return 0;
}

void *SDL_RenderGetMetalLayer(SDL_Renderer *renderer) {
    return is_renderer(renderer) ? NULL : real_sdl()->RenderGetMetalLayer(renderer);
}

void *SDL_RenderGetMetalCommandEncoder(SDL_Renderer *renderer) {
    return is_renderer(renderer) ? NULL : real_sdl()->RenderGetMetalCommandEncoder(renderer);
}

void *scratch_reserve(Scratch *scratch, size_t count, size_t size) {
    if (count <= scratch->size / size) return scratch->data;
    weft_free(scratch->data);
    scratch->data = weft_reallocate(NULL, count, size);
    scratch->size = scratch->data ? count * size : 0;
    if (!scratch->data) fail_in_weft();
    return scratch->data;
}
