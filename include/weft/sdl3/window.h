/* The window calls of <weft/sdl3.h>, which includes this. Names that it does not declare are
 * private. The canvas draws into a frame of the window's own, which is then presented. */

struct WeftSdl3Window {
    SDL_Window *sdl;
    SDL_EventFilter watch; /* kept, as each file of a program has its own copy of the function */
    bool follows;          /* the frame has the screen's size */
    WeftView view;
    WeftCanvas *canvas;
    WeftPresenter *presenter;
    WeftPixels frame;
    WeftPixels screen; /* the window's surface, as last fetched */
    WeftSdl3Surface surface;
    WeftMapping mapping;
    bool in_frame;
    bool stale; /* the screen is new, uncovered or laid out anew: all of it must be shown */
};

static inline bool SDLCALL weft_sdl3_watch(void *user, SDL_Event *event) {
    WeftSdl3Window *window = (WeftSdl3Window *)user;
    const bool lost = event->type == SDL_EVENT_WINDOW_EXPOSED ||
                      event->type == SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED;
    if (lost && event->window.windowID == SDL_GetWindowID(window->sdl)) window->stale = true;
    return true;
}

/* SDL replaces the surface whenever the size changes, so it is fetched before each use. */
static inline WeftStatus weft_sdl3_fetch_screen(WeftSdl3Window *window) {
    WeftPixels *screen = &window->screen;
    const WeftPixels old = *screen;
    window->surface.sdl = SDL_GetWindowSurface(window->sdl);
    if (!window->surface.sdl) return weft_sdl3_fail("get the window's surface");
    if (weft_sdl3_describe(&window->surface, screen) != WEFT_OK) return weft_error_status();
    /* Nothing shows through a window. */
    if (screen->format == WEFT_FORMAT_ARGB8888) screen->format = WEFT_FORMAT_XRGB8888;
    window->stale |=
        screen->data != old.data || screen->width != old.width || screen->height != old.height;
    return WEFT_OK;
}

/* Gives the frame new pixels, and moves the canvas there if it exists yet. */
static inline WeftStatus weft_sdl3_resize_frame(WeftSdl3Window *window, int width, int height) {
    if (width > WEFT_MAX_SIDE || height > WEFT_MAX_SIDE) {
        return weft_fail(WEFT_ERROR_LIMIT,
                         "a canvas of %dx%d is over the limit of %d pixels a side", width, height,
                         WEFT_MAX_SIDE);
    }
    if (width < 1 || height < 1) {
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "a canvas of %dx%d: the sides must both be positive, or both 0", width,
                         height);
    }
    void *data = weft_allocate((size_t)width * (size_t)height, 4);
    const WeftPixels frame = {data, width, height, width * 4, WEFT_FORMAT_XRGB8888, NULL, NULL};
    if (!data || (window->canvas && weft_canvas_set_target(window->canvas, &frame) != WEFT_OK)) {
        weft_free(data);
        return weft_error_status();
    }
    weft_free(window->frame.data);
    window->frame = frame;
    window->stale = true;
    return WEFT_OK;
}

static inline WeftStatus weft_sdl3_lay_out(WeftSdl3Window *window) {
    if (weft_sdl3_fetch_screen(window) != WEFT_OK) return weft_error_status();
    const bool sideways = window->view.quarter_turns % 2 != 0;
    const int width = sideways ? window->screen.height : window->screen.width;
    const int height = sideways ? window->screen.width : window->screen.height;
    if (window->follows && (width != window->frame.width || height != window->frame.height) &&
        weft_sdl3_resize_frame(window, width, height) != WEFT_OK) {
        return weft_error_status();
    }
    return weft_view_map(&window->view, &window->screen, &window->frame, &window->mapping);
}

static inline WeftStatus weft_sdl3_equip(WeftSdl3Window *window,
                                         const WeftSdl3WindowOptions *options) {
    /* Where a driver has a surface of its own, SDL then loads no GPU library. At this priority the
     * hint yields to the program's and the user's. */
    SDL_SetHintWithPriority(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0", SDL_HINT_DEFAULT);
    window->watch = weft_sdl3_watch;
    if (!SDL_AddEventWatch(window->watch, window)) return weft_sdl3_fail("watch the events");
    window->follows = options->width == 0 && options->height == 0;
    WeftStatus status = weft_sdl3_window_set_view(window, &options->view);
    if (status == WEFT_OK && !window->follows) {
        status = weft_sdl3_resize_frame(window, options->width, options->height);
    }
    if (status != WEFT_OK || weft_sdl3_lay_out(window) != WEFT_OK) return weft_error_status();
    window->canvas = weft_canvas_create(&window->frame, &options->canvas);
    if (!window->canvas) return weft_error_status();
    const WeftPresenterOptions threads = {NULL, options->canvas.threads};
    window->presenter = weft_presenter_create(&threads);
    return window->presenter ? WEFT_OK : weft_error_status();
}

static inline WeftSdl3Window *weft_sdl3_window_attach(SDL_Window *sdl_window,
                                                      const WeftSdl3WindowOptions *options) {
    if (!sdl_window) {
        weft_fail_missing(__func__, "sdl_window");
        return NULL;
    }
    WeftSdl3WindowOptions defaults;
    SDL_zero(defaults);
    WeftSdl3Window *window = (WeftSdl3Window *)weft_allocate(1, sizeof *window);
    if (!window) return NULL;
    window->sdl = sdl_window;
    if (weft_sdl3_equip(window, options ? options : &defaults) == WEFT_OK) return window;
    weft_sdl3_window_destroy(window);
    return NULL;
}

static inline void weft_sdl3_window_destroy(WeftSdl3Window *window) {
    if (!window) return;
    SDL_RemoveEventWatch(window->watch, window);
    weft_presenter_destroy(window->presenter);
    weft_canvas_destroy(window->canvas);
    weft_free(window->frame.data);
    weft_free(window);
}

static inline WeftCanvas *weft_sdl3_window_canvas(const WeftSdl3Window *window) {
    return window ? window->canvas : NULL;
}

static inline WeftStatus weft_sdl3_window_begin(WeftSdl3Window *window) {
    if (!window) return weft_sdl3_fail_missing(__func__, "window");
    if (window->in_frame) {
        return weft_fail(WEFT_ERROR_STATE, "%s: the last frame has not ended", __func__);
    }
    window->in_frame =
        weft_sdl3_lay_out(window) == WEFT_OK && weft_begin(window->canvas) == WEFT_OK;
    return window->in_frame ? WEFT_OK : weft_error_status();
}

static inline WeftStatus weft_sdl3_show_all(WeftSdl3Window *window) {
    const WeftPixels *screen = &window->screen;
    if (weft_view_map(&window->view, screen, &window->frame, &window->mapping) != WEFT_OK ||
        weft_present(window->presenter, screen, &window->frame, &window->view, NULL) != WEFT_OK) {
        return weft_error_status();
    }
    return SDL_UpdateWindowSurface(window->sdl) ? WEFT_OK : weft_sdl3_fail("update the window");
}

static inline WeftStatus weft_sdl3_show_damage(WeftSdl3Window *window) {
    const WeftDamage damage = weft_canvas_damage(window->canvas);
    const WeftRect screen = {0, 0, window->screen.width, window->screen.height};
    SDL_Rect updates[64]; /* the last one takes in any others */
    int count = 0;
    for (int i = 0; i < damage.count; i++) {
        const WeftStatus status = weft_present(window->presenter, &window->screen, &window->frame,
                                               &window->view, &damage.rects[i]);
        if (status != WEFT_OK) return status;
        const WeftRect shown = weft_rect_intersect(
            weft_presenter_to_screen(window->presenter, &window->mapping, damage.rects[i]), screen);
        const SDL_Rect update = {shown.x, shown.y, shown.width, shown.height};
        if (count == (int)SDL_arraysize(updates)) {
            SDL_GetRectUnion(&updates[count - 1], &update, &updates[count - 1]);
        } else if (!SDL_RectEmpty(&update)) {
            updates[count++] = update;
        }
    }
    if (count == 0 || SDL_UpdateWindowSurfaceRects(window->sdl, updates, count)) return WEFT_OK;
    return weft_sdl3_fail("update the window");
}

static inline WeftStatus weft_sdl3_window_end(WeftSdl3Window *window) {
    if (!window) return weft_sdl3_fail_missing(__func__, "window");
    if (!window->in_frame) return weft_fail(WEFT_ERROR_STATE, "%s: no frame has begun", __func__);
    window->in_frame = false;
    const WeftStatus drawn = weft_end(window->canvas);
    WeftStatus shown = weft_sdl3_fetch_screen(window);
    if (shown == WEFT_OK) {
        shown = window->stale ? weft_sdl3_show_all(window) : weft_sdl3_show_damage(window);
    }
    window->stale = shown != WEFT_OK;
    return shown == WEFT_OK ? drawn : shown;
}

static inline WeftStatus weft_sdl3_window_set_view(WeftSdl3Window *window, const WeftView *view) {
    if (!window) return weft_sdl3_fail_missing(__func__, "window");
    const WeftPixels any = {NULL, 1, 1, 0, WEFT_FORMAT_XRGB8888, NULL, NULL};
    WeftMapping unused;
    if (weft_view_map(view, &any, &any, &unused) != WEFT_OK) return weft_error_status();
    SDL_zero(window->view);
    if (view) window->view = *view;
    if (window->follows) window->view.pixel_aspect = 1;
    window->stale = true;
    return WEFT_OK;
}

static inline WeftStatus weft_sdl3_window_set_filter(WeftSdl3Window *window,
                                                     const WeftScreenFilter *filter) {
    if (!window) return weft_sdl3_fail_missing(__func__, "window");
    window->stale = true;
    return weft_presenter_set_filter(window->presenter, filter);
}

static inline WeftPoint weft_sdl3_window_to_canvas(const WeftSdl3Window *window,
                                                   WeftVector position) {
    /* SDL reports the mouse in the window's units, which a dense display divides into pixels. */
    const float density = window ? SDL_GetWindowPixelDensity(window->sdl) : 1;
    const WeftVector scaled = {SDL_floorf(position.x * density), SDL_floorf(position.y * density)};
    const WeftPoint pixel = weft_point_from_vector(scaled);
    return window ? weft_presenter_to_frame(window->presenter, &window->mapping, pixel) : pixel;
}
