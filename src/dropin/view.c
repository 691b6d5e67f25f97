/* Views, and SDL's calls that set and get them. */
#include "src/dropin/renderer.h"

#include <math.h>
#include <strings.h>

static const WeftVector unscaled = {1, 1};

static ViewRect scale_rect(WeftRect rect, WeftVector scale) {
    return (ViewRect){(double)rect.x * scale.x, (double)rect.y * scale.y,
                      (double)rect.width * scale.x, (double)rect.height * scale.y};
}

static WeftRect unscale_rect(ViewRect rect, WeftVector scale) {
    return (WeftRect){to_int(floor(rect.x / scale.x)), to_int(floor(rect.y / scale.y)),
                      to_int(floor(rect.width / scale.x)), to_int(floor(rect.height / scale.y))};
}

View view_of_whole(WeftRect bounds) {
    return (View){.viewport = scale_rect(bounds, unscaled), .scale = unscaled};
}

static bool overscans(void) {
    const char *mode = real_sdl()->GetHint(SDL_HINT_RENDER_LOGICAL_SIZE_MODE);
    return mode && (mode[0] == '1' || strcasecmp(mode, "overscan") == 0);
}

/* Centres the logical picture, as large as fits; with overscan, as small as covers the target. */
static void fit_logical_size(View *view, WeftRect bounds, bool integer_scale) {
    const float width = (float)view->logical_width;
    const float height = (float)view->logical_height;
    const float excess = width / height - (float)bounds.width / (float)bounds.height;
    const bool same_shape = fabsf(excess) < 0.0001f;
    const bool by_width = integer_scale ? excess > 0 : same_shape || (excess > 0) != overscans();
    float scale = by_width ? (float)bounds.width / width : (float)bounds.height / height;
    if (integer_scale) scale = fmaxf(floorf(scale), 1);

    WeftRect picture = {0, 0, to_int(floorf(width * scale)), to_int(floorf(height * scale))};
    if (!integer_scale && by_width) picture.width = bounds.width;
    if (!integer_scale && (same_shape || !by_width)) picture.height = bounds.height;
    picture.x = (bounds.width - picture.width) / 2;
    picture.y = (bounds.height - picture.height) / 2;
    view->viewport = scale_rect(picture, unscaled);
    view->scale = (WeftVector){scale, scale};
}

void view_resize(View *view, WeftRect bounds, bool integer_scale) {
    if (view->logical_width) {
        fit_logical_size(view, bounds, integer_scale);
    } else {
        view->viewport = scale_rect(bounds, unscaled);
    }
}

WeftRect view_viewport_pixels(const View *view) {
    return unscale_rect(view->viewport, unscaled);
}

Placement view_placement(const View *view) {
    const WeftRect viewport = view_viewport_pixels(view);
    WeftRect clip = viewport;
    if (view->clips) {
        clip = unscale_rect(view->clip, unscaled);
        clip.x += viewport.x;
        clip.y += viewport.y;
    }
    const WeftRect any_target = {0, 0, WEFT_MAX_SIDE, WEFT_MAX_SIDE};
    return (Placement){.origin = {(float)viewport.x, (float)viewport.y},
                       .scale = view->scale,
                       .whole = {0, 0, (float)(view->viewport.width / view->scale.x),
                                 (float)(view->viewport.height / view->scale.y)},
                       .clip =
                           weft_rect_intersect(weft_rect_intersect(clip, viewport), any_target)};
}

void renderer_update_placement(SDL_Renderer *renderer) {
    renderer->placement_is_stale = false;
    if (atomic_exchange(&renderer->was_resized, false)) renderer_follow_screen(renderer);
    renderer->placement = view_placement(renderer_view(renderer));
    renderer->backend->set_clip(renderer->backend, renderer->placement.clip);
}

static View *view_to_change(SDL_Renderer *renderer) {
    renderer->placement_is_stale = true;
    return renderer_view(renderer);
}

int SDL_RenderSetLogicalSize(SDL_Renderer *renderer, int w, int h) {
    if (!is_renderer(renderer)) return real_sdl()->RenderSetLogicalSize(renderer, w, h);
    View *view = view_to_change(renderer);
    const bool on = w != 0 && h != 0;
    view->logical_width = on ? w : 0;
    view->logical_height = on ? h : 0;
    view->scale = unscaled;
    view_resize(view, renderer_bounds(renderer), renderer->integer_scale);
    return 0;
}

void SDL_RenderGetLogicalSize(SDL_Renderer *renderer, int *w, int *h) {
    if (!is_renderer(renderer)) {
        real_sdl()->RenderGetLogicalSize(renderer, w, h);
        return;
    }
    store_int(w, renderer_view(renderer)->logical_width);
    store_int(h, renderer_view(renderer)->logical_height);
}

int SDL_RenderSetIntegerScale(SDL_Renderer *renderer, SDL_bool enable) {
    if (!is_renderer(renderer)) return real_sdl()->RenderSetIntegerScale(renderer, enable);
    renderer->integer_scale = enable;
    View *view = view_to_change(renderer);
    if (view->logical_width) fit_logical_size(view, renderer_bounds(renderer), enable);
    return 0;
}

SDL_bool SDL_RenderGetIntegerScale(SDL_Renderer *renderer) {
    if (!is_renderer(renderer)) return real_sdl()->RenderGetIntegerScale(renderer);
    return renderer->integer_scale ? SDL_TRUE : SDL_FALSE;
}

static void store_rect(SDL_Rect *to, WeftRect rect) {
    if (to) *to = (SDL_Rect){rect.x, rect.y, rect.width, rect.height};
}

int SDL_RenderSetViewport(SDL_Renderer *renderer, const SDL_Rect *rect) {
    if (!is_renderer(renderer)) return real_sdl()->RenderSetViewport(renderer, rect);
    View *view = view_to_change(renderer);
    view->viewport = rect ? scale_rect(rect_from_sdl(rect), view->scale)
                          : scale_rect(renderer_bounds(renderer), unscaled);
    return 0;
}

void SDL_RenderGetViewport(SDL_Renderer *renderer, SDL_Rect *rect) {
    if (!is_renderer(renderer)) {
        real_sdl()->RenderGetViewport(renderer, rect);
        return;
    }
    const View *view = renderer_view(renderer);
    store_rect(rect, unscale_rect(view->viewport, view->scale));
}

/* An empty rectangle hides every draw, but one with a negative side turns the clip off. */
int SDL_RenderSetClipRect(SDL_Renderer *renderer, const SDL_Rect *rect) {
    if (!is_renderer(renderer)) return real_sdl()->RenderSetClipRect(renderer, rect);
    View *view = view_to_change(renderer);
    view->clips = rect && rect->w >= 0 && rect->h >= 0;
    view->clip = view->clips ? scale_rect(rect_from_sdl(rect), view->scale) : (ViewRect){0};
    return 0;
}

void SDL_RenderGetClipRect(SDL_Renderer *renderer, SDL_Rect *rect) {
    if (!is_renderer(renderer)) {
        real_sdl()->RenderGetClipRect(renderer, rect);
        return;
    }
    const View *view = renderer_view(renderer);
    store_rect(rect, unscale_rect(view->clip, view->scale));
}

SDL_bool SDL_RenderIsClipEnabled(SDL_Renderer *renderer) {
    if (!is_renderer(renderer)) return real_sdl()->RenderIsClipEnabled(renderer);
    return renderer_view(renderer)->clips ? SDL_TRUE : SDL_FALSE;
}

int SDL_RenderSetScale(SDL_Renderer *renderer, float scaleX, float scaleY) {
    if (!is_renderer(renderer)) return real_sdl()->RenderSetScale(renderer, scaleX, scaleY);
    view_to_change(renderer)->scale = (WeftVector){scaleX, scaleY};
    return 0;
}

static void store_float(float *to, double value) {
    if (to) *to = (float)value;
}

void SDL_RenderGetScale(SDL_Renderer *renderer, float *scaleX, float *scaleY) {
    if (!is_renderer(renderer)) {
        real_sdl()->RenderGetScale(renderer, scaleX, scaleY);
        return;
    }
    store_float(scaleX, renderer_view(renderer)->scale.x);
    store_float(scaleY, renderer_view(renderer)->scale.y);
}

void SDL_RenderWindowToLogical(SDL_Renderer *renderer, int windowX, int windowY, float *logicalX,
                               float *logicalY) {
    if (!is_renderer(renderer)) {
        real_sdl()->RenderWindowToLogical(renderer, windowX, windowY, logicalX, logicalY);
        return;
    }
    const View *view = renderer_view(renderer);
    const WeftVector units = renderer->units_per_pixel;
    store_float(logicalX, ((float)windowX / units.x - view->viewport.x) / view->scale.x);
    store_float(logicalY, ((float)windowY / units.y - view->viewport.y) / view->scale.y);
}

void SDL_RenderLogicalToWindow(SDL_Renderer *renderer, float logicalX, float logicalY, int *windowX,
                               int *windowY) {
    if (!is_renderer(renderer)) {
        real_sdl()->RenderLogicalToWindow(renderer, logicalX, logicalY, windowX, windowY);
        return;
    }
    const View *view = renderer_view(renderer);
    const WeftVector units = renderer->units_per_pixel;
    store_int(windowX, to_int((float)(logicalX * view->scale.x + view->viewport.x) * units.x));
    store_int(windowY, to_int((float)(logicalY * view->scale.y + view->viewport.y) * units.y));
}
