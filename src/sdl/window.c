/* A canvas shown in an SDL window. The canvas draws into a frame of the window's own, which is then
 * presented; or, where that would be a plain copy, straight into the screen's pixels. */
#include "src/sdl/window.h"

#include "src/screen/rects.h"
#include "src/sdl/display.h"
#include "src/sdl/surface.h"

struct WeftWindow {
    SDL_Window *sdl;
    bool owns_sdl;
    WeftWindowOptions options; /* only the sizes and the view, as its pointers may be gone */
    WeftCanvas *canvas;
    WeftPresenter *presenter;

    WeftScreen *screen;
    WeftPixels frame; /* with no data while the canvas draws straight into the screen */
    WeftMapping mapping;
    float density;

    bool filtered;
    bool in_frame;
    bool stale; /* the screen is new, uncovered or laid out anew: all of it must be shown */
};

static WeftStatus fail_null(const char *call, const char *what) {
    return weft_fail(WEFT_ERROR_ARGUMENT, "%s: the %s is NULL", call, what);
}

static bool same_size(const WeftPixels *a, const WeftPixels *b) {
    return a->width == b->width && a->height == b->height;
}

/* sdl2-compat keeps one SDL_Surface for a window's whole life, so only the event tells of new
 * pixels. */
static int watch_event(void *user, SDL_Event *event) {
    WeftWindow *window = user;
    if (event->type == SDL_WINDOWEVENT && event->window.windowID == SDL_GetWindowID(window->sdl)) {
        window->stale |= event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED ||
                         event->window.event == SDL_WINDOWEVENT_EXPOSED;
    }
    return 0;
}

static WeftStatus fetch_screen(WeftWindow *window) {
    WeftScreen *screen = window->screen;
    const WeftStatus status = screen->kind->fetch(screen);
    window->stale |= screen->replaced;
    screen->replaced = false;
    return status;
}

static WeftStatus give_pixels(WeftPixels *frame) {
    frame->pitch = frame->width * 4;
    frame->data = weft_allocate((size_t)frame->height, (size_t)frame->pitch);
    return frame->data ? WEFT_OK : weft_error_status();
}

/* If the screen is resized under a frame that draws straight into it, that one frame is finished
 * at its own size, in pixels of its own. */
static WeftStatus lock_target(void *user, WeftPixels *pixels, WeftRect *clip) {
    (void)clip;
    WeftWindow *window = user;
    WeftStatus status = window->frame.data ? WEFT_OK : fetch_screen(window);
    if (status == WEFT_OK && !window->frame.data &&
        !same_size(&window->frame, &window->screen->pixels)) {
        status = give_pixels(&window->frame);
    }
    *pixels = window->frame.data ? window->frame : window->screen->pixels;
    return status;
}

static WeftView view_in_force(const WeftWindow *window) {
    WeftView view = window->options.view;
    if (!window->options.width) view.pixel_aspect = 1;
    return view;
}

/* Gives the frame the size that the options and the screen call for, and pixels if it needs any. */
static WeftStatus fit_frame(WeftWindow *window) {
    const WeftWindowOptions *options = &window->options;
    const WeftPixels *screen = &window->screen->pixels;
    WeftPixels frame = {.width = options->width, .height = options->height};
    bool direct = false;
    if (!options->width) {
        const bool sideways = options->view.quarter_turns % 2 != 0;
        frame.width = sideways ? screen->height : screen->width;
        frame.height = sideways ? screen->width : screen->height;
        direct = !window->filtered && screen->format == WEFT_FORMAT_XRGB8888 &&
                 options->view.quarter_turns % 4 == 0;
    }
    if (!direct) {
        if (window->frame.data && same_size(&frame, &window->frame)) return WEFT_OK;
        if (give_pixels(&frame) != WEFT_OK) return weft_error_status();
    }
    weft_free(window->frame.data);
    window->frame = frame;
    return WEFT_OK;
}

static WeftStatus map_frame(WeftWindow *window) {
    const WeftView view = view_in_force(window);
    return weft_view_map(&view, &window->screen->pixels, &window->frame, &window->mapping);
}

static WeftStatus lay_out(WeftWindow *window) {
    if (fetch_screen(window) != WEFT_OK || fit_frame(window) != WEFT_OK) return weft_error_status();
    const WeftScreen *screen = window->screen;
    int units = 0;
    SDL_GetWindowSize(window->sdl, &units, NULL);
    window->density = (float)screen->pixels.width / (float)SDL_max(units, 1);
    return map_frame(window);
}

static WeftStatus equip(WeftWindow *window, const WeftCanvasOptions *options) {
    window->screen = weft_screen_open(&weft_linked_sdl, window->sdl);
    if (!window->screen || lay_out(window) != WEFT_OK) return weft_error_status();
    const WeftHost host = {.lock = lock_target, .user = window};
    window->canvas = weft_canvas_create_hosted(&host, options);
    if (!window->canvas) return weft_error_status();
    window->presenter = weft_presenter_create(&(WeftPresenterOptions){.threads = options->threads});
    return window->presenter ? WEFT_OK : weft_error_status();
}

WeftWindow *weft_window_attach(SDL_Window *sdl_window, const WeftWindowOptions *options) {
    const WeftWindowOptions chosen = options ? *options : (WeftWindowOptions){0};
    if (!sdl_window) {
        fail_null(__func__, "SDL window");
        return NULL;
    }
    if (weft_display_check_options(&chosen) != WEFT_OK) return NULL;
    WeftWindow *window = weft_allocate(1, sizeof *window);
    if (!window) return NULL;
    window->sdl = sdl_window;
    window->options = chosen;
    SDL_AddEventWatch(watch_event, window);
    if (equip(window, &chosen.canvas) == WEFT_OK) return window;
    weft_window_destroy(window);
    return NULL;
}

WeftWindow *weft_window_create(const WeftWindowOptions *options) {
    const WeftWindowOptions chosen = options ? *options : (WeftWindowOptions){0};
    if (weft_display_check_options(&chosen) != WEFT_OK) return NULL;
    SDL_Window *sdl_window = weft_display_open(&chosen);
    if (!sdl_window) return NULL;
    WeftWindow *window = weft_window_attach(sdl_window, &chosen);
    if (!window) {
        weft_display_close(sdl_window);
        return NULL;
    }
    window->owns_sdl = true;
    return window;
}

void weft_window_destroy(WeftWindow *window) {
    if (!window) return;
    SDL_DelEventWatch(watch_event, window);
    weft_presenter_destroy(window->presenter);
    weft_canvas_destroy(window->canvas);
    weft_free(window->frame.data);
    weft_screen_close(window->screen);
    if (window->owns_sdl) weft_display_close(window->sdl);
    weft_free(window);
}

WeftCanvas *weft_window_canvas(const WeftWindow *window) {
    return window ? window->canvas : NULL;
}

SDL_Window *weft_window_sdl(const WeftWindow *window) {
    return window ? window->sdl : NULL;
}

WeftStatus weft_window_begin(WeftWindow *window) {
    if (!window) return fail_null(__func__, "window");
    if (window->in_frame) {
        return weft_fail(WEFT_ERROR_STATE, "%s: the last frame has not ended", __func__);
    }
    const void *old_pixels = window->frame.data;
    if (lay_out(window) != WEFT_OK || weft_begin(window->canvas) != WEFT_OK) {
        return weft_error_status();
    }
    window->in_frame = true;
    window->stale |= window->frame.data != old_pixels;
    if (window->stale && !window->options.width) {
        weft_canvas_invalidate(window->canvas,
                               (WeftRect){0, 0, window->frame.width, window->frame.height});
    }
    return WEFT_OK;
}

/* Brings a part of the frame, or all of the screen if NULL, up to date in the screen's pixels. */
static WeftStatus present(WeftWindow *window, const WeftRect *part) {
    if (!window->frame.data) return WEFT_OK;
    const WeftView view = view_in_force(window);
    return weft_present(window->presenter, &window->screen->pixels, &window->frame, &view, part);
}

static WeftRect screen_bounds(const WeftWindow *window) {
    return (WeftRect){0, 0, window->screen->pixels.width, window->screen->pixels.height};
}

static WeftStatus show_all(WeftWindow *window) {
    if (map_frame(window) != WEFT_OK || present(window, NULL) != WEFT_OK) {
        return weft_error_status();
    }
    const WeftRect all = screen_bounds(window);
    window->stale = false;
    return window->screen->kind->show(window->screen, (WeftDamage){&all, 1});
}

static WeftStatus show_damage(WeftWindow *window) {
    const WeftDamage damage = weft_canvas_damage(window->canvas);
    RectList updates = {0};
    for (int i = 0; i < damage.count; i++) {
        if (present(window, &damage.rects[i]) != WEFT_OK) return weft_error_status();
        const WeftRect shown =
            weft_presenter_to_screen(window->presenter, &window->mapping, damage.rects[i]);
        weft_rect_list_add(&updates, weft_rect_intersect(shown, screen_bounds(window)));
    }
    return window->screen->kind->show(window->screen, weft_rect_list_damage(&updates));
}

WeftStatus weft_window_end(WeftWindow *window) {
    if (!window) return fail_null(__func__, "window");
    if (!window->in_frame) return weft_fail(WEFT_ERROR_STATE, "%s: no frame has begun", __func__);
    window->in_frame = false;
    const WeftStatus drawn = weft_end(window->canvas);
    WeftStatus shown = fetch_screen(window);
    if (shown == WEFT_OK) shown = window->stale ? show_all(window) : show_damage(window);
    if (shown == WEFT_OK) return drawn;
    window->stale = true;
    return shown;
}

WeftStatus weft_window_set_view(WeftWindow *window, const WeftView *view) {
    if (!window) return fail_null(__func__, "window");
    WeftWindowOptions options = window->options;
    options.view = view ? *view : (WeftView){0};
    if (weft_display_check_options(&options) != WEFT_OK) return weft_error_status();
    window->options = options;
    window->stale = true;
    return WEFT_OK;
}

WeftStatus weft_window_set_filter(WeftWindow *window, const WeftScreenFilter *filter) {
    if (!window) return fail_null(__func__, "window");
    if (weft_presenter_set_filter(window->presenter, filter) != WEFT_OK) return weft_error_status();
    window->filtered = filter != NULL;
    window->stale = true;
    return WEFT_OK;
}

WeftStatus weft_window_set_fullscreen(WeftWindow *window, bool fullscreen) {
    if (!window) return fail_null(__func__, "window");
    if (SDL_SetWindowFullscreen(window->sdl, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) != 0) {
        return weft_fail_in_sdl(fullscreen ? "enter fullscreen" : "leave fullscreen");
    }
    return WEFT_OK;
}

bool weft_window_fullscreen(const WeftWindow *window) {
    return window && (SDL_GetWindowFlags(window->sdl) & SDL_WINDOW_FULLSCREEN) != 0;
}

void weft_window_wait(WeftWindow *window) {
    if (window->screen->kind->wait) (void)window->screen->kind->wait(window->screen);
}

void weft_window_stop_pacing(WeftWindow *window) {
    window->screen->unpaced = true;
}

float weft_window_density(const WeftWindow *window) {
    return window ? window->density : 1;
}

/* SDL reports the mouse in the window's units, which a dense display divides into pixels. */
static int to_pixels(int position, int pixels, int units) {
    const double scaled = SDL_floor((double)position * pixels / SDL_max(units, 1));
    return (int)SDL_clamp(scaled, SDL_MIN_SINT32, SDL_MAX_SINT32);
}

WeftPoint weft_window_to_canvas(const WeftWindow *window, WeftPoint position) {
    if (!window) return position;
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window->sdl, &width, &height);
    const WeftPoint pixel = {to_pixels(position.x, window->screen->pixels.width, width),
                             to_pixels(position.y, window->screen->pixels.height, height)};
    return weft_presenter_to_frame(window->presenter, &window->mapping, pixel);
}
