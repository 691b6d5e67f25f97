/* A renderer follows its window's size, and turns the positions in mouse and touch events into
 * logical coordinates. It does so in an event watch, as SDL's own renderers do; where a watch
 * cannot change events, as they leave the queue. */
#include "src/dropin/renderer.h"

#include <math.h>

static void measure_density(SDL_Renderer *renderer, WeftRect pixels) {
    int width = 0;
    int height = 0;
    real_sdl()->GetWindowSize(renderer->window, &width, &height);
    renderer->units_per_pixel =
        (WeftVector){(float)width / (float)pixels.width, (float)height / (float)pixels.height};
}

static void follow_window(SDL_Renderer *renderer, const SDL_WindowEvent *event) {
    screen_notice(renderer->screen, event);
    if (event->event != SDL_WINDOWEVENT_SIZE_CHANGED &&
        event->event != SDL_WINDOWEVENT_DISPLAY_CHANGED) {
        return;
    }
    const WeftRect bounds = screen_bounds(renderer->screen);
    measure_density(renderer, bounds);
    view_resize(&renderer->window_view, bounds, renderer->integer_scale);
    renderer->was_resized = true;
    renderer->placement_is_stale = true;
}

static void map_position(const SDL_Renderer *renderer, Sint32 *x, Sint32 *y) {
    const View *view = &renderer->window_view;
    const WeftVector units = renderer->units_per_pixel;
    *x =
        to_int(((float)*x - (float)to_int(view->viewport.x * units.x)) / (view->scale.x * units.x));
    *y =
        to_int(((float)*y - (float)to_int(view->viewport.y * units.y)) / (view->scale.y * units.y));
}

/* Slow motion adds up over several events. */
static void map_distance(Sint32 *distance, float scale, float *remainder) {
    if (*distance == 0) return;
    const float exact = *remainder + (float)*distance / scale;
    *distance = to_int(exact);
    *remainder = isfinite(exact) ? exact - truncf(exact) : 0;
}

/* A touch runs from 0 to 1 across the window before, and across the viewport after. */
static float map_touch(float position, double start, double length, int pixels) {
    const float from = (float)start / (float)pixels;
    const float share = (float)length / (float)pixels;
    return fminf(fmaxf((position - from) / share, 0), 1);
}

static bool is_touch(const SDL_Event *event) {
    return event->type == SDL_FINGERDOWN || event->type == SDL_FINGERUP ||
           event->type == SDL_FINGERMOTION;
}

/* The id of the window in which a mouse or touch event took place; 0 for other events. */
static Uint32 window_pointed_at(const SDL_Event *event) {
    switch (event->type) {
    case SDL_MOUSEMOTION: return event->motion.windowID;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: return event->button.windowID;
    case SDL_MOUSEWHEEL: return event->wheel.windowID;
    default: return is_touch(event) ? event->tfinger.windowID : 0;
    }
}

static void map_event(const SDL_Renderer *renderer, SDL_Event *event, WeftVector *remainder) {
    const View *view = &renderer->window_view;
    if (is_touch(event)) {
        const WeftRect bounds = screen_bounds(renderer->screen);
        SDL_TouchFingerEvent *touch = &event->tfinger;
        touch->x = map_touch(touch->x, view->viewport.x, view->viewport.width, bounds.width);
        touch->y = map_touch(touch->y, view->viewport.y, view->viewport.height, bounds.height);
        return;
    }
    if (!view->logical_width) return;
    if (event->type == SDL_MOUSEMOTION) {
        map_position(renderer, &event->motion.x, &event->motion.y);
        if (!renderer->scales_motion) return;
        const WeftVector units = renderer->units_per_pixel;
        map_distance(&event->motion.xrel, view->scale.x * units.x, &remainder->x);
        map_distance(&event->motion.yrel, view->scale.y * units.y, &remainder->y);
    } else if (event->type == SDL_MOUSEWHEEL) {
#if SDL_VERSION_ATLEAST(2, 26, 0)
        map_position(renderer, &event->wheel.mouseX, &event->wheel.mouseY);
#endif
    } else {
        map_position(renderer, &event->button.x, &event->button.y);
    }
}

static int watch(void *user, SDL_Event *event) {
    SDL_Renderer *renderer = user;
    if (event->type == SDL_WINDOWEVENT) {
        if (event->window.windowID == renderer->window_id && screen_window(renderer->screen)) {
            follow_window(renderer, &event->window);
        }
    } else if (real_sdl()->watches_change_events) {
        /* A touch need not name its window. */
        const Uint32 id = window_pointed_at(event);
        if (id == renderer->window_id || (id == 0 && is_touch(event))) {
            map_event(renderer, event, &renderer->motion_remainder);
        }
    }
    return 0;
}

void events_attach(SDL_Renderer *renderer) {
    renderer->scales_motion = real_sdl()->GetHintBoolean(SDL_HINT_MOUSE_RELATIVE_SCALING, SDL_TRUE);
    measure_density(renderer, screen_bounds(renderer->screen));
    real_sdl()->AddEventWatch(watch, renderer);
}

void events_detach(SDL_Renderer *renderer) {
    real_sdl()->DelEventWatch(watch, renderer);
}

/* Returns `count`, which is what SDL returned. An event that stays queued is mapped again later. */
static int map_dequeued(SDL_Event *events, int count, bool removed) {
    const RealSdl *sdl = real_sdl();
    if (sdl->watches_change_events || !events) return count;
    for (int i = 0; i < count; i++) {
        const Uint32 id = window_pointed_at(&events[i]);
        SDL_Renderer *renderer = id ? renderer_of_window(sdl->GetWindowFromID(id)) : NULL;
        if (!renderer) continue;
        WeftVector remainder = renderer->motion_remainder;
        map_event(renderer, &events[i], &remainder);
        if (removed) renderer->motion_remainder = remainder;
    }
    return count;
}

int SDL_PollEvent(SDL_Event *event) {
    return map_dequeued(event, real_sdl()->PollEvent(event), true);
}

int SDL_WaitEvent(SDL_Event *event) {
    return map_dequeued(event, real_sdl()->WaitEvent(event), true);
}

int SDL_WaitEventTimeout(SDL_Event *event, int timeout) {
    return map_dequeued(event, real_sdl()->WaitEventTimeout(event, timeout), true);
}

int SDL_PeepEvents(SDL_Event *events, int numevents, SDL_eventaction action, Uint32 minType,
                   Uint32 maxType) {
    const int count = real_sdl()->PeepEvents(events, numevents, action, minType, maxType);
    return action == SDL_ADDEVENT ? count : map_dequeued(events, count, action == SDL_GETEVENT);
}
