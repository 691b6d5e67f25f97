#define _POSIX_C_SOURCE 200809L
#include "bench/recordings/sdl_backend.h"

#include "bench/support.h"
#include "src/base/memory.h"

#include <SDL.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* SDL's software renderer overflows, or allocates without bound, on coordinates far past this. */
static const float reach = 2 * WEFT_MAX_SIDE;

enum {
    GL_RENDERER_NAME = 0x1f01
};

typedef struct Texture {
    BackendTexture shape;
    SDL_Texture *sdl;
    Brush brush; /* as last set */
} Texture;

typedef struct Sdl {
    Backend calls;
    SDL_Renderer *renderer;
    SDL_Surface *surface; /* the software renderer's screen */

    SDL_Window *window; /* these are OpenGL's */
    SDL_Texture *screen;
    void (*finish)(void);
    bool has_video;

    WeftRect clip;
    WeftRect bounds; /* of the target */
    SDL_Vertex *vertices;
    size_t vertex_capacity;
    char refusal[128]; /* the first */
} Sdl;

static Sdl *sdl_of(Backend *backend) {
    return (Sdl *)backend;
}

static Texture *texture_of(BackendTexture *texture) {
    return (Texture *)texture;
}

static WeftStatus fail_in_sdl(void) {
    return weft_fail(WEFT_ERROR_SYSTEM, "%s", SDL_GetError());
}

static WeftStatus status_of(int result) {
    return result == 0 ? WEFT_OK : fail_in_sdl();
}

static void note(Sdl *sdl, int result) {
    if (result == 0 || *sdl->refusal) return;
    (void)snprintf(sdl->refusal, sizeof sdl->refusal, "%s", SDL_GetError());
}

static SDL_Rect sdl_rect(WeftRect rect) {
    return (SDL_Rect){rect.x, rect.y, rect.width, rect.height};
}

static SDL_Color sdl_color(WeftColor color) {
    return (SDL_Color){(Uint8)(color >> 16), (Uint8)(color >> 8), (Uint8)color,
                       (Uint8)(color >> 24)};
}

static BackendTexture *create_texture(Backend *backend, const BackendTexture *shape) {
    SDL_Texture *made =
        SDL_CreateTexture(sdl_of(backend)->renderer,
                          shape->opaque ? SDL_PIXELFORMAT_RGB888 : SDL_PIXELFORMAT_ARGB8888,
                          shape->target ? SDL_TEXTUREACCESS_TARGET : SDL_TEXTUREACCESS_STATIC,
                          shape->width, shape->height);
    if (!made) {
        fail_in_sdl();
        return NULL;
    }
    SDL_SetTextureScaleMode(made, SDL_ScaleModeNearest);
    Texture *texture = bench_allocate(1, sizeof *texture);
    *texture =
        (Texture){*shape, made, {NULL, WEFT_WHITE, SDL_BLENDMODE_INVALID, WEFT_FILTER_POINT}};
    return &texture->shape;
}

static WeftStatus update_texture(Backend *backend, BackendTexture *texture, WeftPoint at,
                                 const WeftPixels *pixels) {
    (void)backend;
    const SDL_Rect rect = {at.x, at.y, pixels->width, pixels->height};
    return status_of(
        SDL_UpdateTexture(texture_of(texture)->sdl, &rect, pixels->data, pixels->pitch));
}

static void destroy_texture(Backend *backend, BackendTexture *texture) {
    (void)backend;
    SDL_DestroyTexture(texture_of(texture)->sdl);
    free(texture);
}

static WeftStatus set_target(Backend *backend, BackendTexture *texture) {
    Sdl *sdl = sdl_of(backend);
    const int result =
        SDL_SetRenderTarget(sdl->renderer, texture ? texture_of(texture)->sdl : sdl->screen);
    SDL_GetRendererOutputSize(sdl->renderer, &sdl->bounds.width, &sdl->bounds.height);
    return status_of(result);
}

static void set_clip(Backend *backend, WeftRect clip) {
    Sdl *sdl = sdl_of(backend);
    const SDL_Rect rect = sdl_rect(clip);
    const bool whole = clip.width == sdl->bounds.width && clip.height == sdl->bounds.height;
    sdl->clip = clip;
    note(sdl, SDL_RenderSetClipRect(sdl->renderer, whole ? NULL : &rect));
}

static void set_draw_color(const Sdl *sdl, WeftColor color) {
    const SDL_Color parts = sdl_color(color);
    SDL_SetRenderDrawColor(sdl->renderer, parts.r, parts.g, parts.b, parts.a);
}

/* False if nothing can be drawn: SDL takes an empty clip for none. */
static bool set_brush(Sdl *sdl, const Brush *brush) {
    Texture *texture = texture_of(brush->texture);
    if (sdl->clip.width == 0 || sdl->clip.height == 0) return false;
    if (!texture) {
        set_draw_color(sdl, brush->color);
        note(sdl, SDL_SetRenderDrawBlendMode(sdl->renderer, brush->blend));
        return true;
    }
    if (brush->color != texture->brush.color) {
        const SDL_Color tint = sdl_color(brush->color);
        SDL_SetTextureColorMod(texture->sdl, tint.r, tint.g, tint.b);
        SDL_SetTextureAlphaMod(texture->sdl, tint.a);
    }
    if (brush->blend != texture->brush.blend) {
        note(sdl, SDL_SetTextureBlendMode(texture->sdl, brush->blend));
    }
    if (brush->filter != texture->brush.filter) {
        SDL_SetTextureScaleMode(texture->sdl, brush->filter == WEFT_FILTER_POINT
                                                  ? SDL_ScaleModeNearest
                                                  : SDL_ScaleModeLinear);
    }
    texture->brush = *brush;
    return true;
}

static void clear(Backend *backend, WeftColor color) {
    Sdl *sdl = sdl_of(backend);
    set_draw_color(sdl, color);
    note(sdl, SDL_RenderClear(sdl->renderer));
}

static float within_reach(float value) {
    return fminf(fmaxf(value, -reach), reach);
}

static bool is_in_reach(float x, float y) {
    return fabsf(x) <= reach && fabsf(y) <= reach;
}

static SDL_FRect fill_rect(WeftArea area) {
    if (is_in_reach(area.x, area.y) && is_in_reach(area.width, area.height)) {
        return (SDL_FRect){area.x, area.y, area.width, area.height};
    }
    const SDL_FPoint corner = {within_reach(area.x), within_reach(area.y)};
    return (SDL_FRect){corner.x, corner.y, within_reach(area.x + area.width) - corner.x,
                       within_reach(area.y + area.height) - corner.y};
}

static void fill(Backend *backend, const Brush *brush, const WeftArea *areas, size_t count) {
    Sdl *sdl = sdl_of(backend);
    if (!set_brush(sdl, brush)) return;
    SDL_FRect batch[256];
    int size = 0;
    for (size_t i = 0; i < count; i++) {
        batch[size++] = fill_rect(areas[i]);
        if (size < COUNT_OF(batch) && i + 1 < count) continue;
        note(sdl, SDL_RenderFillRectsF(sdl->renderer, batch, size));
        size = 0;
    }
}

/* SDL turns a copy before its scale applies, so an aspect is given to it as a scale. */
static void copy_turned(Sdl *sdl, SDL_Texture *texture, const Copy *copy, SDL_FRect to) {
    const float aspect = copy->degrees != 0 ? copy->aspect : 1;
    if (!is_in_reach(aspect, 1 / aspect) || !isfinite(copy->degrees)) return;
    const SDL_Rect from = sdl_rect(copy->source);
    const SDL_FPoint center =
        copy->degrees != 0 ? (SDL_FPoint){copy->center.x - to.x, (copy->center.y - to.y) / aspect}
                           : (SDL_FPoint){0};
    if (!is_in_reach(center.x, center.y)) return;
    const SDL_RendererFlip flip = (copy->area.width < 0 ? SDL_FLIP_HORIZONTAL : 0) |
                                  (copy->area.height < 0 ? SDL_FLIP_VERTICAL : 0);
    to = (SDL_FRect){to.x, to.y / aspect, to.w, to.h / aspect};
    if (aspect != 1) SDL_RenderSetScale(sdl->renderer, 1, aspect);
    note(sdl, SDL_RenderCopyExF(sdl->renderer, texture, &from, &to, copy->degrees, &center, flip));
    if (aspect != 1) SDL_RenderSetScale(sdl->renderer, 1, 1);
}

static void copy(Backend *backend, const Brush *brush, const Copy *placement) {
    Sdl *sdl = sdl_of(backend);
    const WeftArea area = placement->area;
    const SDL_FRect to = {area.x + fminf(area.width, 0), area.y + fminf(area.height, 0),
                          fabsf(area.width), fabsf(area.height)};
    if (!is_in_reach(to.x, to.y) || !is_in_reach(to.w, to.h) || !set_brush(sdl, brush)) return;
    SDL_Texture *texture = texture_of(brush->texture)->sdl;
    if (placement->degrees != 0 || area.width < 0 || area.height < 0) {
        copy_turned(sdl, texture, placement, to);
        return;
    }
    const SDL_Rect from = sdl_rect(placement->source);
    note(sdl, SDL_RenderCopyF(sdl->renderer, texture, &from, &to));
}

static float share_of(float position, int side) {
    return position > 0 ? SDL_min(position / (float)side, 1) : 0;
}

static void mesh(Backend *backend, const Brush *brush, const Mesh *triangles) {
    Sdl *sdl = sdl_of(backend);
    const Texture *texture = texture_of(brush->texture);
    const BackendTexture shape =
        texture ? texture->shape : (BackendTexture){.width = 1, .height = 1};
    SDL_Vertex *vertices = weft_reserve(sdl->vertices, &sdl->vertex_capacity,
                                        triangles->vertex_count, sizeof *vertices);
    if (!vertices) {
        note(sdl, SDL_OutOfMemory());
        return;
    }
    sdl->vertices = vertices;
    for (size_t i = 0; i < triangles->vertex_count; i++) {
        const WeftVertex *vertex = &triangles->vertices[i];
        if (!is_in_reach(vertex->x, vertex->y)) return;
        vertices[i] =
            (SDL_Vertex){{vertex->x, vertex->y},
                         sdl_color(vertex->color),
                         {share_of(vertex->u, shape.width), share_of(vertex->v, shape.height)}};
    }
    if (!set_brush(sdl, brush)) return;
    note(sdl, SDL_RenderGeometry(sdl->renderer, texture ? texture->sdl : NULL, vertices,
                                 (int)triangles->vertex_count, (const int *)triangles->indices,
                                 (int)triangles->index_count));
}

static WeftStatus read_target(Backend *backend, WeftPoint at, const WeftPixels *pixels) {
    const SDL_Rect rect = {at.x, at.y, pixels->width, pixels->height};
    return status_of(SDL_RenderReadPixels(sdl_of(backend)->renderer, &rect,
                                          SDL_PIXELFORMAT_ARGB8888, pixels->data, pixels->pitch));
}

/* SDL draws every frame whole. */
static void reset_screen(Backend *backend, int width, int height) {
    (void)backend;
    (void)width;
    (void)height;
}

static WeftStatus present(Backend *backend, WeftDamage *changes) {
    Sdl *sdl = sdl_of(backend);
    *changes = (WeftDamage){0};
    note(sdl, SDL_RenderFlush(sdl->renderer));
    if (sdl->finish) sdl->finish();
    return *sdl->refusal ? weft_fail(WEFT_ERROR_SYSTEM, "%s", sdl->refusal) : WEFT_OK;
}

static void destroy(Backend *backend) {
    Sdl *sdl = sdl_of(backend);
    if (sdl->renderer) SDL_DestroyRenderer(sdl->renderer);
    if (sdl->window) SDL_DestroyWindow(sdl->window);
    if (sdl->has_video) SDL_QuitSubSystem(SDL_INIT_VIDEO);
    SDL_FreeSurface(sdl->surface);
    weft_free(sdl->vertices);
    free(sdl);
}

static Sdl *create(void) {
    Sdl *sdl = bench_allocate(1, sizeof *sdl);
    sdl->calls = (Backend){
        create_texture, update_texture, destroy_texture, set_target,   set_clip, clear,  fill,
        copy,           mesh,           read_target,     reset_screen, present,  destroy};
    return sdl;
}

static Backend *give_up(Sdl *sdl) {
    fail_in_sdl();
    destroy(&sdl->calls);
    return NULL;
}

Backend *bench_software_backend(const WeftPixels *screen) {
    Sdl *sdl = create();
    sdl->surface = SDL_CreateRGBSurfaceWithFormatFrom(screen->data, screen->width, screen->height,
                                                      32, screen->pitch, SDL_PIXELFORMAT_RGB888);
    sdl->renderer = sdl->surface ? SDL_CreateSoftwareRenderer(sdl->surface) : NULL;
    return sdl->renderer ? &sdl->calls : give_up(sdl);
}

static SDL_Renderer *create_opengl_renderer(SDL_Window *window) {
    for (int i = 0; i < SDL_GetNumRenderDrivers(); i++) {
        SDL_RendererInfo info;
        if (SDL_GetRenderDriverInfo(i, &info) == 0 && strcmp(info.name, "opengl") == 0) {
            return SDL_CreateRenderer(window, i, SDL_RENDERER_TARGETTEXTURE);
        }
    }
    SDL_SetError("this SDL has no OpenGL renderer");
    return NULL;
}

/* Without the details that follow a bracket or a slash. */
static const char *driver_name(void) {
    static char name[32];
    const char *(*get_string)(unsigned) = SDL_GL_GetProcAddress("glGetString");
    const char *full = get_string ? get_string(GL_RENDERER_NAME) : NULL;
    size_t length = full ? strcspn(full, "(/") : 0;
    while (length > 0 && full[length - 1] == ' ') length--;
    if (length == 0) return "opengl";
    char *printable = bench_copy_text(full, SDL_min(length, sizeof name - 1));
    (void)snprintf(name, sizeof name, "%s", printable);
    free(printable);
    return name;
}

/* When video stops, sdl2-compat destroys every renderer, the software ones too. */
static void keep_video_on_sdl2_compat(void) {
    SDL_version version;
    SDL_GetVersion(&version);
    if (version.patch >= 50 && !SDL_WasInit(SDL_INIT_VIDEO)) SDL_InitSubSystem(SDL_INIT_VIDEO);
}

Backend *bench_opengl_backend(int width, int height, int threads, Driver *driver) {
    /* With none of its own, llvmpipe draws on the calling thread. */
    char workers[16];
    (void)snprintf(workers, sizeof workers, "%d", threads > 1 ? threads : 0);
    setenv("LP_NUM_THREADS", workers, 1);
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1"); /* as for a program that names no driver */
#ifdef __linux__
    /* Otherwise SDL would try to take over the console. */
    if (!getenv("DISPLAY") && !getenv("WAYLAND_DISPLAY")) {
        SDL_SetHintWithPriority("SDL_VIDEODRIVER", "offscreen", SDL_HINT_DEFAULT);
    }
#endif

    keep_video_on_sdl2_compat();
    Sdl *sdl = create();
    sdl->has_video = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    if (sdl->has_video) {
        sdl->window = SDL_CreateWindow("weft", 0, 0, 64, 64, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    }
    if (sdl->window) sdl->renderer = create_opengl_renderer(sdl->window);
    if (sdl->renderer) {
        sdl->screen = SDL_CreateTexture(sdl->renderer, SDL_PIXELFORMAT_RGB888,
                                        SDL_TEXTUREACCESS_TARGET, width, height);
    }
    if (sdl->screen) sdl->finish = SDL_GL_GetProcAddress("glFinish");
    if (!sdl->finish) return give_up(sdl);
    driver->name = driver_name();
    driver->threads = strcmp(driver->name, "llvmpipe") == 0 ? threads : 1;
    return &sdl->calls;
}
