/* Where draws go: choosing the target, reading it, and presenting the screen. */
#define _POSIX_C_SOURCE 200809L
#include "src/dropin/renderer.h"

#include <errno.h>
#include <time.h>

enum {
    NANOSECONDS = 1000000000,
    DEFAULT_REFRESH_RATE = 60
};

WeftRect renderer_bounds(const SDL_Renderer *renderer) {
    return renderer->target ? renderer->target->bounds : screen_bounds(renderer->screen);
}

void renderer_follow_screen(SDL_Renderer *renderer) {
    WeftRect bounds;
    if (screen_was_replaced(renderer->screen, &bounds)) {
        renderer->backend->reset_screen(renderer->backend, bounds.width, bounds.height);
    }
}

int SDL_GetRendererOutputSize(SDL_Renderer *renderer, int *w, int *h) {
    if (!is_renderer(renderer)) return real_sdl()->GetRendererOutputSize(renderer, w, h);
    const WeftRect bounds = renderer_bounds(renderer);
    store_int(w, bounds.width);
    store_int(h, bounds.height);
    return 0;
}

SDL_bool SDL_RenderTargetSupported(SDL_Renderer *renderer) {
    return is_renderer(renderer) ? SDL_TRUE : real_sdl()->RenderTargetSupported(renderer);
}

int SDL_SetRenderTarget(SDL_Renderer *renderer, SDL_Texture *texture) {
    if (!is_renderer(renderer)) return real_sdl()->SetRenderTarget(renderer, texture);
    if (texture && !renderer_owns(renderer, texture)) return -1;
    if (texture && texture->access != SDL_TEXTUREACCESS_TARGET) {
        return real_sdl()->SetError("Texture not created with SDL_TEXTUREACCESS_TARGET");
    }
    if (texture == renderer->target) return 0;
    Backend *backend = renderer->backend;
    if (backend->set_target(backend, texture ? texture->brush.texture : NULL) != WEFT_OK) {
        return fail_in_weft();
    }
    renderer->target = texture;
    renderer->placement_is_stale = true;
    if (!texture) return 0;
    renderer->target_view = view_of_whole(texture->bounds);
    renderer->target_view.logical_width = texture->bounds.width;
    renderer->target_view.logical_height = texture->bounds.height;
    return 0;
}

SDL_Texture *SDL_GetRenderTarget(SDL_Renderer *renderer) {
    return is_renderer(renderer) ? renderer->target : real_sdl()->GetRenderTarget(renderer);
}

static Uint32 target_format(const SDL_Renderer *renderer) {
    if (renderer->target) return renderer->target->sdl_format;
    return screen_format(renderer->screen);
}

static int read_converted(Backend *backend, WeftRect part, Uint32 format, void *to, int pitch) {
    WeftPixels pixels = {NULL, part.width, part.height, part.width * 4,
                         .format = WEFT_FORMAT_ARGB8888};
    pixels.data = weft_allocate((size_t)pixels.height, (size_t)pixels.pitch);
    const bool read =
        pixels.data && backend->read(backend, (WeftPoint){part.x, part.y}, &pixels) == WEFT_OK;
    const int result =
        read ? real_sdl()->ConvertPixels(part.width, part.height, SDL_PIXELFORMAT_ARGB8888,
                                         pixels.data, pixels.pitch, format, to, pitch)
             : fail_in_weft();
    weft_free(pixels.data);
    return result;
}

/* The rectangle is in the target's pixels. What lies outside the viewport is not written. */
int SDL_RenderReadPixels(SDL_Renderer *renderer, const SDL_Rect *rect, Uint32 format, void *pixels,
                         int pitch) {
    if (!is_renderer(renderer)) {
        return real_sdl()->RenderReadPixels(renderer, rect, format, pixels, pitch);
    }
    if (!pixels) return fail_parameter("pixels");
    if (!format) format = target_format(renderer);
    renderer_follow_screen(renderer);
    const WeftRect viewport = view_viewport_pixels(renderer_view(renderer));
    const WeftRect wanted = rect ? rect_from_sdl(rect) : viewport;
    const WeftRect part =
        weft_rect_intersect(weft_rect_intersect(wanted, viewport), renderer_bounds(renderer));
    if (part.width == 0) return 0;
    const int64_t bytes = SDL_BYTESPERPIXEL(format);
    if (!pitch || (part.height > 1 && llabs(pitch) < part.width * bytes)) {
        return fail_parameter("pitch");
    }
    uint8_t *first = (uint8_t *)pixels + ((int64_t)part.y - wanted.y) * pitch +
                     ((int64_t)part.x - wanted.x) * bytes;
    if (format != SDL_PIXELFORMAT_ARGB8888 || part.height == 1) {
        return read_converted(renderer->backend, part, format, first, pitch);
    }
    const WeftPixels direct = {first, part.width, part.height, pitch,
                               .format = WEFT_FORMAT_ARGB8888};
    const WeftPoint at = {part.x, part.y};
    return renderer->backend->read(renderer->backend, at, &direct) == WEFT_OK ? 0 : fail_in_weft();
}

/* Nothing else can see a window's pixels before they are read or presented, and a surface's are
 * always up to date. */
int SDL_RenderFlush(SDL_Renderer *renderer) {
    if (!renderer) return fail_parameter("renderer");
    return is_renderer(renderer) ? 0 : real_sdl()->RenderFlush(renderer);
}

static int64_t refresh_period(const SDL_Renderer *renderer) {
    const RealSdl *sdl = real_sdl();
    SDL_Window *window = screen_window(renderer->screen);
    SDL_DisplayMode mode = {0};
    if (window) sdl->GetCurrentDisplayMode(sdl->GetWindowDisplayIndex(window), &mode);
    return NANOSECONDS / (mode.refresh_rate > 0 ? mode.refresh_rate : DEFAULT_REFRESH_RATE);
}

/* Frames keep to the display's rate. One that is late does not wait, and is not made up for. */
static void wait_for_refresh(SDL_Renderer *renderer) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    const int64_t now = (int64_t)time.tv_sec * NANOSECONDS + time.tv_nsec;
    const int64_t due = SDL_max(renderer->next_refresh, now);
    time = (struct timespec){(time_t)(due / NANOSECONDS), (long)(due % NANOSECONDS)};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &time, NULL) == EINTR) continue;
    renderer->next_refresh = due + refresh_period(renderer);
}

/* The program may have set another viewport since its logical size, so that is fitted again. */
static Picture picture_of(const SDL_Renderer *renderer) {
    View view = renderer->window_view;
    if (!view.logical_width) return (Picture){0};
    view_resize(&view, screen_bounds(renderer->screen), renderer->integer_scale);
    return (Picture){view.logical_width, view.logical_height, view_viewport_pixels(&view)};
}

void SDL_RenderPresent(SDL_Renderer *renderer) {
    if (!is_renderer(renderer)) {
        real_sdl()->RenderPresent(renderer);
        return;
    }
    renderer_follow_screen(renderer);
    WeftDamage changes;
    if (renderer->backend->present(renderer->backend, &changes) != WEFT_OK) fail_in_weft();
    screen_set_paced(renderer->screen, renderer->flags & SDL_RENDERER_PRESENTVSYNC);
    if (screen_show(renderer->screen, picture_of(renderer), changes) != WEFT_OK) fail_in_weft();
    if (renderer->flags & SDL_RENDERER_PRESENTVSYNC) wait_for_refresh(renderer);
}

int SDL_RenderSetVSync(SDL_Renderer *renderer, int vsync) {
    if (!is_renderer(renderer)) return real_sdl()->RenderSetVSync(renderer, vsync);
    if (vsync != 0 && vsync != 1) return fail_unsupported();
    renderer->flags &= ~(Uint32)SDL_RENDERER_PRESENTVSYNC;
    if (vsync) renderer->flags |= SDL_RENDERER_PRESENTVSYNC;
    return 0;
}
