/* An app's life, its list of modules, and what they can ask of it. */
#include "src/sdl/app.h"

#include "src/sdl/display.h"
#include "src/sdl/surface.h"
#include "src/sdl/window.h"

#include <string.h>

enum {
    MAX_RATE = 1000
};

WeftStatus weft_app_fail_null(const char *call) {
    return weft_fail(WEFT_ERROR_ARGUMENT, "%s: the app is NULL", call);
}

static WeftStatus check_range(const char *name, int value, int low, int high) {
    if (value >= low && value <= high) return WEFT_OK;
    return weft_fail(WEFT_ERROR_ARGUMENT, "weft_app_create: `%s` is %d, outside %d to %d", name,
                     value, low, high);
}

static WeftStatus check_options(const WeftAppOptions *options) {
    if (check_range("frame_rate", options->frame_rate, WEFT_UNPACED, MAX_RATE) != WEFT_OK ||
        check_range("step_rate", options->step_rate, 0, MAX_RATE) != WEFT_OK ||
        check_range("frames", options->frames, 0, SDL_MAX_SINT32) != WEFT_OK) {
        return weft_error_status();
    }
    return weft_display_check_options(&options->window);
}

/* The canvas has the size that it would have in a window. */
static WeftPixels headless_target(const WeftWindowOptions *options) {
    if (options->width) return (WeftPixels){.width = options->width, .height = options->height};
    const int width = options->window_width ? options->window_width : DEFAULT_WINDOW_WIDTH;
    const int height = options->window_height ? options->window_height : DEFAULT_WINDOW_HEIGHT;
    const bool sideways = options->view.quarter_turns % 2 != 0;
    return (WeftPixels){.width = sideways ? height : width, .height = sideways ? width : height};
}

static WeftStatus open_headless(WeftApp *app, const WeftAppOptions *options) {
    WeftPixels target = headless_target(&options->window);
    target.pitch = target.width * 4;
    target.data = weft_allocate((size_t)target.height, (size_t)target.pitch);
    if (!target.data) return weft_error_status();
    if (SDL_InitSubSystem(SDL_INIT_EVENTS) != 0) {
        weft_free(target.data);
        return weft_fail_in_sdl("start SDL's events");
    }
    app->headless_pixels = target.data;
    app->clock = weft_clock_make_steady(options->frame_rate, options->step_rate);
    app->canvas = weft_canvas_create(&target, &options->window.canvas);
    return app->canvas ? WEFT_OK : weft_error_status();
}

static WeftStatus open_window(WeftApp *app, const WeftAppOptions *options) {
    app->window = weft_window_create(&options->window);
    if (!app->window) return weft_error_status();
    /* A rate that the program names is kept, whatever the display's. */
    if (options->frame_rate != 0) weft_window_stop_pacing(app->window);
    app->canvas = weft_window_canvas(app->window);
    app->clock =
        weft_clock_make(SDL_GetPerformanceFrequency(), options->frame_rate, options->step_rate);
    weft_input_open(&app->input, app->window);
    return WEFT_OK;
}

WeftApp *weft_app_create(const WeftAppOptions *options) {
    const WeftAppOptions chosen = options ? *options : (WeftAppOptions){0};
    if (check_options(&chosen) != WEFT_OK) return NULL;
    WeftApp *app = weft_allocate(1, sizeof *app);
    if (!app) return NULL;
    app->frame_limit = (uint64_t)chosen.frames;
    app->cache = weft_cache_create(&chosen.cache);
    if (!app->cache || (chosen.headless ? open_headless : open_window)(app, &chosen) != WEFT_OK) {
        weft_app_destroy(app);
        return NULL;
    }
    app->wants_indices = chosen.window.canvas.palette ||
                         strcmp(weft_canvas_blitter(app->canvas)->name, "palette-remap") == 0;
    return app;
}

void weft_app_destroy(WeftApp *app) {
    if (!app) return;
    app->in_hook = app->closing = true;
    weft_app_join_modules(app);
    while (app->module_count > 0) {
        const WeftModule *module = &app->modules[--app->module_count];
        if (module->destroy) module->destroy(app, module->user);
    }
    weft_app_set_cursor(app, NULL);
    weft_input_close(&app->input);
    if (app->headless_pixels) {
        weft_canvas_destroy(app->canvas);
        weft_free(app->headless_pixels);
        SDL_QuitSubSystem(SDL_INIT_EVENTS);
    }
    weft_window_destroy(app->window);
    weft_cache_destroy(app->cache);
    weft_free(app->modules);
    weft_free(app);
}

static const WeftModule *find_module(const WeftApp *app, const char *name) {
    for (int i = 0; name && i < app->module_count; i++) {
        const WeftModule *module = &app->modules[i];
        if (module->name && strcmp(module->name, name) == 0) return module;
    }
    return NULL;
}

void *weft_app_find_module(const WeftApp *app, const char *name) {
    const WeftModule *module = app ? find_module(app, name) : NULL;
    return module ? module->user : NULL;
}

/* The hook may add modules of its own, which stay even if this one is dropped. */
static WeftStatus set_up_last_module(WeftApp *app) {
    const int place = app->module_count - 1;
    const WeftModule module = app->modules[place];
    const bool was_in_hook = app->in_hook;
    app->in_hook = true;
    const WeftStatus status = module.setup ? module.setup(app, module.user) : WEFT_OK;
    app->in_hook = was_in_hook;
    if (status != WEFT_OK) {
        app->module_count--;
        for (int i = place; i < app->module_count; i++) app->modules[i] = app->modules[i + 1];
    }
    return status;
}

WeftStatus weft_app_add_module(WeftApp *app, const WeftModule *module) {
    if (!app) return weft_app_fail_null(__func__);
    if (!module) return weft_fail(WEFT_ERROR_ARGUMENT, "%s: the module is NULL", __func__);
    if (app->closing) return weft_fail(WEFT_ERROR_STATE, "%s: the app is closing", __func__);
    if (find_module(app, module->name)) {
        return weft_fail(WEFT_ERROR_STATE, "the app already has a module named \"%s\"",
                         module->name);
    }
    WeftModule *modules =
        weft_reallocate(app->modules, (size_t)app->module_count + 1, sizeof *modules);
    if (!modules) return weft_error_status();
    app->modules = modules;
    modules[app->module_count++] = *module;
    return set_up_last_module(app);
}

void weft_app_join_modules(WeftApp *app) {
    for (; app->joined < app->module_count; app->joined++) {
        const WeftModule module = app->modules[app->joined];
        int place = app->joined;
        for (; place > 0 && app->modules[place - 1].priority > module.priority; place--) {
            app->modules[place] = app->modules[place - 1];
        }
        app->modules[place] = module;
    }
}

WeftCanvas *weft_app_canvas(const WeftApp *app) {
    return app ? app->canvas : NULL;
}

WeftSpriteCache *weft_app_cache(const WeftApp *app) {
    return app ? app->cache : NULL;
}

WeftWindow *weft_app_window(const WeftApp *app) {
    return app ? app->window : NULL;
}

WeftTime weft_app_time(const WeftApp *app) {
    if (!app) return (WeftTime){0};
    WeftTime time = weft_clock_time(&app->clock);
    time.frames_per_second = app->meter.frames_per_second;
    time.render_seconds = app->meter.render_seconds;
    return time;
}

WeftButton weft_app_key(const WeftApp *app, SDL_Scancode key) {
    return app ? weft_input_key(&app->input, key) : (WeftButton){0};
}

WeftMouse weft_app_mouse(const WeftApp *app) {
    return app ? weft_input_mouse(&app->input, app->canvas) : (WeftMouse){0};
}

WeftController weft_app_controller(const WeftApp *app, int number) {
    return app ? weft_input_controller(&app->input, number) : (WeftController){0};
}

WeftButton weft_app_controller_button(const WeftApp *app, int number,
                                      SDL_GameControllerButton button) {
    return app ? weft_input_controller_button(&app->input, number, button) : (WeftButton){0};
}

void weft_app_set_cursor(WeftApp *app, WeftSprite *sprite) {
    if (!app) return;
    if (app->window && app->cursor && !sprite) SDL_ShowCursor(SDL_ENABLE);
    app->cursor = sprite;
}
