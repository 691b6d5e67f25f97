/* What an app is made of. */
#ifndef WEFT_SDL_APP_H
#define WEFT_SDL_APP_H

#include "src/sdl/clock.h"
#include "src/sdl/input.h"

struct WeftApp {
    WeftSpriteCache *cache;
    WeftCanvas *canvas;
    WeftWindow *window;    /* which owns the canvas; NULL when headless */
    void *headless_pixels; /* not NULL once a headless app has started SDL's events */
    bool wants_indices;    /* whether it was made for `palette-remap` */

    /* The first `joined` are in order of priority. The others were added since the frame began. */
    WeftModule *modules;
    int module_count, joined;

    Clock clock;
    Meter meter;
    uint64_t last_frame_end; /* on SDL's performance counter */
    uint64_t frame_limit;

    Input input;
    WeftSprite *cursor;

    WeftStatus failure; /* the first that a hook has kept since the last frame ended */
    char failure_message[1024];

    bool in_hook; /* hooks may not run frames */
    bool quitting, closing;
};

/* Reports a NULL app. */
WeftStatus weft_app_fail_null(const char *call);

/* Puts the modules that were added since the last call in their places. */
void weft_app_join_modules(WeftApp *app);

#endif
