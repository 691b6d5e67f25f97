/* The module that shows what a frame costs, and switches blitters to compare them. */
#include "src/sdl/app.h"
#include "src/sdl/caption.h"

#include <stdio.h>
#include <string.h>

typedef struct Statistics {
    WeftStatisticsOptions options;
    WeftFont *font;
    uint64_t offscreen_commands; /* the cache's count in the last frame */
} Statistics;

/* The first built-in blitter after the canvas's, going round, that the canvas accepts. */
static void switch_blitter(WeftApp *app) {
    int count = 0;
    int current = -1;
    for (; weft_blitter_at(count); count++) {
        if (weft_blitter_at(count) == weft_canvas_blitter(app->canvas)) current = count;
    }
    for (int i = 1; i <= count; i++) {
        const WeftBlitter *blitter = weft_blitter_at((current + i) % count);
        const bool wanted = app->wants_indices || strcmp(blitter->name, "palette-remap") != 0;
        if (wanted && weft_blitter_supported(blitter) &&
            weft_canvas_set_blitter(app->canvas, blitter) == WEFT_OK) {
            return;
        }
    }
}

static bool handle_event(WeftApp *app, const SDL_Event *event, void *user) {
    WeftStatisticsOptions *options = &((Statistics *)user)->options;
    if (event->type != SDL_KEYDOWN || event->key.repeat) return false;
    const SDL_Scancode key = event->key.keysym.scancode;
    if (key == options->key) options->hidden = !options->hidden;
    if (key == options->blitter_key) switch_blitter(app);
    return key == options->key || key == options->blitter_key;
}

/* This frame's, before the overlay adds its own, and those made offscreen since the last frame. */
static size_t count_draws(const WeftApp *app, Statistics *statistics) {
    const uint64_t before = statistics->offscreen_commands;
    statistics->offscreen_commands = weft_cache_offscreen_commands(app->cache);
    return weft_canvas_commands(app->canvas) + (size_t)(statistics->offscreen_commands - before);
}

static void render(WeftApp *app, WeftCanvas *canvas, void *user) {
    Statistics *statistics = user;
    const size_t draws = count_draws(app, statistics);
    if (statistics->options.hidden) return;
    const WeftTime time = weft_app_time(app);
    char times[48] = "";
    if (app->window) {
        (void)snprintf(times, sizeof times, "\n%.2f ms  %.0f fps",
                       (double)time.render_seconds * 1000, (double)time.frames_per_second);
    }
    char text[128];
    (void)snprintf(text, sizeof text, "%.32s%s\n%zu draws", weft_canvas_blitter(canvas)->name,
                   times, draws);
    weft_caption_draw(canvas, statistics->font, CORNER_TOP_RIGHT, text);
}

static WeftStatus set_up(WeftApp *app, void *user) {
    Statistics *statistics = user;
    statistics->offscreen_commands = weft_cache_offscreen_commands(app->cache);
    statistics->font = weft_font_builtin(app->cache);
    return statistics->font ? WEFT_OK : weft_error_status();
}

static void destroy(WeftApp *app, void *user) {
    (void)app;
    Statistics *statistics = user;
    weft_font_destroy(statistics->font);
    weft_free(statistics);
}

WeftStatus weft_app_add_statistics(WeftApp *app, const WeftStatisticsOptions *options) {
    if (!app) return weft_app_fail_null(__func__);
    Statistics *statistics = weft_allocate(1, sizeof *statistics);
    if (!statistics) return weft_error_status();
    if (options) statistics->options = *options;
    if (!statistics->options.key) statistics->options.key = SDL_SCANCODE_F1;
    if (!statistics->options.blitter_key) statistics->options.blitter_key = SDL_SCANCODE_F2;
    const WeftModule module = {.name = "statistics",
                               .priority = CAPTION_PRIORITY,
                               .user = statistics,
                               .setup = set_up,
                               .event = handle_event,
                               .render = render,
                               .destroy = destroy};
    const WeftStatus status = weft_app_add_module(app, &module);
    if (status != WEFT_OK) weft_free(statistics);
    return status;
}
