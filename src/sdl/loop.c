/* One frame of an app. A hook may add modules, which moves the array: no pointer into it is kept
 * across a call. */
#include "src/sdl/app.h"
#include "src/sdl/window.h"

static void wait_for_frame(WeftApp *app) {
    if (!app->window) {
        weft_clock_advance(&app->clock, 0);
        return;
    }
    weft_window_wait(app->window);
    const uint32_t milliseconds = weft_clock_advance(&app->clock, SDL_GetPerformanceCounter());
    if (milliseconds > 0) SDL_Delay(milliseconds);
}

static bool offer_event(WeftApp *app, const SDL_Event *event) {
    for (int i = app->joined - 1; i >= 0; i--) {
        const WeftModule *module = &app->modules[i];
        if (module->event && module->event(app, event, module->user)) return true;
    }
    return false;
}

static void handle_events(WeftApp *app) {
    weft_input_forget(&app->input, INTERVAL_FRAME);
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        const bool taken = offer_event(app, &event);
        weft_input_handle(&app->input, &event, taken);
        if (event.type == SDL_QUIT && !taken) app->quitting = true;
    }
}

static void take_steps(WeftApp *app) {
    const float step = 1 / (float)app->clock.step_rate;
    app->input.interval = INTERVAL_STEP;
    while (weft_clock_take_step(&app->clock)) {
        for (int i = 0; i < app->joined; i++) {
            const WeftModule *module = &app->modules[i];
            if (module->fixed_update) module->fixed_update(app, step, module->user);
        }
        weft_input_forget(&app->input, INTERVAL_STEP);
    }
    app->input.interval = INTERVAL_FRAME;
}

static void update(WeftApp *app) {
    const float delta = weft_clock_time(&app->clock).delta;
    for (int i = 0; i < app->joined; i++) {
        const WeftModule *module = &app->modules[i];
        if (module->update) module->update(app, delta, module->user);
    }
}

/* The cursor is a draw like any other, so damage tracking repaints where it was. The sprite cannot
 * show in the letterbox, where the system's cursor stands in. */
static void draw_cursor(WeftApp *app) {
    const WeftMouse mouse = weft_app_mouse(app);
    if (app->window) SDL_ShowCursor(mouse.inside ? SDL_DISABLE : SDL_ENABLE);
    if (!mouse.inside) return;
    weft_set_depth(app->canvas, INT32_MAX);
    weft_draw_sprite(app->canvas, app->cursor, (float)mouse.position.x, (float)mouse.position.y);
}

static WeftStatus render(WeftApp *app) {
    for (int i = 0; i < app->joined; i++) {
        const WeftModule *module = &app->modules[i];
        if (module->before_render) module->before_render(app, module->user);
    }
    const WeftStatus status =
        app->window ? weft_window_begin(app->window) : weft_begin(app->canvas);
    if (status != WEFT_OK) return status;
    for (int i = 0; i < app->joined; i++) {
        const WeftModule *module = &app->modules[i];
        if (!module->render) continue;
        weft_save(app->canvas);
        module->render(app, app->canvas, module->user);
        weft_restore(app->canvas);
    }
    if (app->cursor) draw_cursor(app);
    return app->window ? weft_window_end(app->window) : weft_end(app->canvas);
}

static void measure(WeftApp *app, uint64_t render_start) {
    const uint64_t now = SDL_GetPerformanceCounter();
    const double frequency = (double)SDL_GetPerformanceFrequency();
    if (app->last_frame_end) {
        weft_meter_add(&app->meter, (double)(now - app->last_frame_end) / frequency,
                       (double)(now - render_start) / frequency);
    }
    app->last_frame_end = now;
}

static void finish_frame(WeftApp *app) {
    for (int i = 0; i < app->joined; i++) {
        const WeftModule *module = &app->modules[i];
        if (module->after_render) module->after_render(app, module->user);
    }
}

WeftStatus weft_app_run_frame(WeftApp *app) {
    if (!app) return weft_app_fail_null(__func__);
    if (app->in_hook) return weft_fail(WEFT_ERROR_STATE, "a module's hook cannot run a frame");
    app->in_hook = true;
    weft_app_join_modules(app);
    wait_for_frame(app);
    handle_events(app);
    take_steps(app);
    update(app);
    const uint64_t render_start = SDL_GetPerformanceCounter();
    WeftStatus status = render(app);
    measure(app, render_start);
    if (status == WEFT_OK) finish_frame(app);
    if (app->failure != WEFT_OK) status = weft_fail(app->failure, "%s", app->failure_message);
    app->failure = WEFT_OK;
    if (app->clock.frames == app->frame_limit) app->quitting = true;
    app->in_hook = false;
    return status;
}

WeftStatus weft_app_run(WeftApp *app) {
    WeftStatus status = app ? WEFT_OK : weft_app_fail_null(__func__);
    while (status == WEFT_OK && weft_app_running(app)) status = weft_app_run_frame(app);
    return status;
}

bool weft_app_running(const WeftApp *app) {
    return app && !app->quitting;
}

void weft_app_quit(WeftApp *app) {
    if (app) app->quitting = true;
}

void weft_app_keep_error(WeftApp *app) {
    if (!app || app->failure != WEFT_OK) return;
    app->failure = weft_error_status();
    SDL_utf8strlcpy(app->failure_message, weft_error(), sizeof app->failure_message);
}
