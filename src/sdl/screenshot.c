/* The module that saves the canvas when a key is pressed. */
#include "src/sdl/app.h"
#include "src/sdl/caption.h"

#include <stdio.h>
#include <string.h>

enum {
    MESSAGE_SECONDS = 2,
    MESSAGE_CAPACITY = 512,
    SUFFIX_CAPACITY = sizeof "-4294967295.png"
};

typedef struct Screenshot {
    SDL_Scancode key;
    WeftFont *font;
    bool wanted;
    unsigned number; /* of the last file tried */
    char message[MESSAGE_CAPACITY];
    double message_end; /* in the app's seconds */
    size_t prefix_length;
    char path[]; /* the prefix, with room for a suffix */
} Screenshot;

/* SDL takes UTF-8 paths on every platform, which fopen does not. */
static bool exists(const char *path) {
    SDL_RWops *file = SDL_RWFromFile(path, "rb");
    if (file) SDL_RWclose(file);
    return file != NULL;
}

static bool handle_event(WeftApp *app, const SDL_Event *event, void *user) {
    (void)app;
    Screenshot *shot = user;
    const bool ours = event->type == SDL_KEYDOWN && event->key.keysym.scancode == shot->key;
    shot->wanted |= ours && !event->key.repeat;
    return ours;
}

/* The message about the last picture stays out of the next. */
static void render(WeftApp *app, WeftCanvas *canvas, void *user) {
    const Screenshot *shot = user;
    if (shot->wanted || weft_app_time(app).seconds >= shot->message_end) return;
    weft_caption_draw(canvas, shot->font, CORNER_BOTTOM_LEFT, shot->message);
}

static void save_if_wanted(WeftApp *app, void *user) {
    Screenshot *shot = user;
    if (!shot->wanted) return;
    shot->wanted = false;
    do {
        (void)snprintf(shot->path + shot->prefix_length, SUFFIX_CAPACITY, "-%03u.png",
                       ++shot->number);
    } while (exists(shot->path));
    const bool saved = weft_canvas_save_png(app->canvas, shot->path) == WEFT_OK;
    (void)snprintf(shot->message, sizeof shot->message, "%s %.480s",
                   saved ? "Saved" : "Not saved:", saved ? shot->path : weft_error());
    shot->message_end = weft_app_time(app).seconds + MESSAGE_SECONDS;
}

static WeftStatus set_up(WeftApp *app, void *user) {
    Screenshot *shot = user;
    shot->font = weft_font_builtin(app->cache);
    return shot->font ? WEFT_OK : weft_error_status();
}

static void destroy(WeftApp *app, void *user) {
    (void)app;
    Screenshot *shot = user;
    weft_font_destroy(shot->font);
    weft_free(shot);
}

WeftStatus weft_app_add_screenshot(WeftApp *app, const WeftScreenshotOptions *options) {
    if (!app) return weft_app_fail_null(__func__);
    const char *prefix = options && options->prefix ? options->prefix : "screenshot";
    const size_t length = strlen(prefix);
    Screenshot *shot = weft_allocate(1, sizeof *shot + length + SUFFIX_CAPACITY);
    if (!shot) return weft_error_status();
    shot->key = options && options->key ? options->key : SDL_SCANCODE_F12;
    shot->prefix_length = length;
    memcpy(shot->path, prefix, length + 1);
    const WeftModule module = {.name = "screenshot",
                               .priority = CAPTION_PRIORITY,
                               .user = shot,
                               .setup = set_up,
                               .event = handle_event,
                               .render = render,
                               .after_render = save_if_wanted,
                               .destroy = destroy};
    const WeftStatus status = weft_app_add_module(app, &module);
    if (status != WEFT_OK) weft_free(shot);
    return status;
}
