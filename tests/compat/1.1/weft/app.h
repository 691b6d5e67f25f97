/* An optional application loop: a window, timing, input, and modules that hook into each frame.
 * Your game is a module too. Link with libweft-sdl2, and use one app at a time, on the main thread.
 * Given a NULL app, a call that only reads gives zero. */
#ifndef WEFT_APP_H
#define WEFT_APP_H

#include <weft/sdl.h>

WEFT_BEGIN_DECLARATIONS

/* A window, a sprite cache, a clock, the input state and a list of modules. */
typedef struct WeftApp WeftApp;

/* A `frame_rate` at which the app never sleeps. */
#define WEFT_UNPACED (-1)

/* For weft_app_create. */
typedef struct WeftAppOptions {
    WeftWindowOptions window; /* its `canvas` has the blitter, palette and damage tracking */
    WeftCacheOptions cache;
    int frame_rate; /* frames a second, kept by sleeping; 0 means 60, WEFT_UNPACED never sleeps */
    int step_rate;  /* calls of `fixed_update` a second; 0 means 60 */
    int frames;     /* quit after this many; 0 means no limit */

    /* No window, display, devices or sleep, and every frame lasts exactly 1 / frame_rate (1 / 60
     * if unpaced), so each run draws the same. SDL_PushEvent still gives input. */
    bool headless;
} WeftAppOptions;

/* A part of a program. Any hook may be NULL. Each frame calls them in the order below, each one on
 * all modules, from the lowest priority to the highest and then in the order added. */
typedef struct WeftModule {
    const char *name; /* must outlive the app; NULL, or one that no other module has */
    int priority;
    void *user;

    /* Called as the module is added. If it returns a failure, the module is dropped. */
    WeftStatus (*setup)(WeftApp *app, void *user);

    /* Goes from the highest priority to the lowest, as what is drawn on top comes first. Return
     * true to keep the event from the other modules, and a press from the input state. */
    bool (*event)(WeftApp *app, const SDL_Event *event, void *user);

    /* Runs `step_rate` times a second: in one frame, any number of times or none. */
    void (*fixed_update)(WeftApp *app, float step, void *user);
    void (*update)(WeftApp *app, float delta, void *user);

    /* Before the canvas's frame begins: the time for offscreen canvases and palettes. */
    void (*before_render)(WeftApp *app, void *user);

    /* Within the frame. Each module starts from the default state. */
    void (*render)(WeftApp *app, WeftCanvas *canvas, void *user);

    /* After the frame is drawn and shown. */
    void (*after_render)(WeftApp *app, void *user);

    /* From the highest priority to the lowest, while the canvas and the cache still exist. Called
     * once for each module that was added. */
    void (*destroy)(WeftApp *app, void *user);
} WeftModule;

/* Opens the window, as weft_window_create does. NULL options are the defaults. */
WEFT_API WeftApp *weft_app_create(const WeftAppOptions *options);
WEFT_API void weft_app_destroy(WeftApp *app);

/* Adds a copy of a module. One that is added during a frame joins from the next. */
WEFT_API WeftStatus weft_app_add_module(WeftApp *app, const WeftModule *module);

/* The `user` of the module of that name, or NULL. */
WEFT_API void *weft_app_find_module(const WeftApp *app, const char *name);

/* Runs frames until the app quits, the window is closed or a frame fails. The canvas then holds
 * the last frame, for weft_canvas_save_png. */
WEFT_API WeftStatus weft_app_run(WeftApp *app);

/* Runs one frame, for a loop of your own: `while (weft_app_running(app))`. */
WEFT_API WeftStatus weft_app_run_frame(WeftApp *app);
WEFT_API bool weft_app_running(const WeftApp *app);

/* Makes this frame the last. */
WEFT_API void weft_app_quit(WeftApp *app);

/* For a hook that cannot go on: makes this thread's last error the frame's failure, unless it has
 * one. The frame runs to its end, and weft_app_run or weft_app_run_frame returns that failure. */
WEFT_API void weft_app_keep_error(WeftApp *app);

/* What the app owns. The window is NULL when headless. Outside `render`, the canvas is between
 * frames, so its blitter and shown palette can be changed. */
WEFT_API WeftCanvas *weft_app_canvas(const WeftApp *app);
WEFT_API WeftSpriteCache *weft_app_cache(const WeftApp *app);
WEFT_API WeftWindow *weft_app_window(const WeftApp *app);

/* The app's clock. */
typedef struct WeftTime {
    uint64_t frame; /* how many came before this one */
    double seconds; /* the sum of all deltas, this frame's included */
    float delta;    /* seconds since the last frame; a stall counts as a quarter of a second */
    float between;  /* 0 to 1: how far from the last fixed step to the next, to interpolate by */

    /* Measured, also when headless, over about the last half second. */
    float frames_per_second;
    float render_seconds; /* recording, drawing and showing a frame */
} WeftTime;

/* The clock as of this frame. */
WEFT_API WeftTime weft_app_time(const WeftApp *app);

/* A key or a button. `pressed` and `released` mean since the last frame, or in `fixed_update` since
 * the last step, so either hook sees each press once. A short tap sets both. */
typedef struct WeftButton {
    bool down, pressed, released;
} WeftButton;

/* The key in that place on the keyboard. Auto-repeat is no press. */
WEFT_API WeftButton weft_app_key(const WeftApp *app, SDL_Scancode key);

/* Where the mouse is, and what it has done. */
typedef struct WeftMouse {
    WeftPoint position; /* in the canvas's pixels */
    WeftPoint motion;   /* likewise; this and `wheel` count over the same time as `pressed` */
    WeftPoint wheel;    /* in notches, positive to scroll right and up */
    bool inside;        /* whether it is over the canvas */
    WeftButton left, middle, right;
} WeftMouse;

/* The mouse as of this frame. */
WEFT_API WeftMouse weft_app_mouse(const WeftApp *app);

/* The most game controllers in use at once. */
#define WEFT_MAX_CONTROLLERS 4

/* A game controller's sticks and triggers. */
typedef struct WeftController {
    bool connected;
    WeftVector left_stick, right_stick; /* at most 1 long, y down; zero in a round dead zone */
    float left_trigger, right_trigger;  /* 0 to 1 */
} WeftController;

/* A game controller takes the lowest free number, from 0, and keeps it until it is unplugged. */
WEFT_API WeftController weft_app_controller(const WeftApp *app, int number);
WEFT_API WeftButton weft_app_controller_button(const WeftApp *app, int number,
                                               SDL_GameControllerButton button);

/* Draws a sprite over everything with its anchor at the mouse, in place of the system's cursor.
 * NULL brings that back. The sprite must live as long as it is the cursor. */
WEFT_API void weft_app_set_cursor(WeftApp *app, WeftSprite *sprite);

/* For weft_app_add_statistics. */
typedef struct WeftStatisticsOptions {
    bool hidden;              /* at first */
    SDL_Scancode key;         /* shows and hides the overlay; 0 means F1 */
    SDL_Scancode blitter_key; /* switches to the next blitter; 0 means F2 */
} WeftStatisticsOptions;

/* Adds the module "statistics": the blitter, frame time, frame rate and number of draws, at the top
 * right. Headless, it leaves the times out. `palette-remap` is among the blitters that it switches
 * to only if the app began with it or was given a palette. NULL options are the defaults. */
WEFT_API WeftStatus weft_app_add_statistics(WeftApp *app, const WeftStatisticsOptions *options);

/* For weft_app_add_screenshot. */
typedef struct WeftScreenshotOptions {
    SDL_Scancode key;   /* 0 means F12 */
    const char *prefix; /* copied; NULL means "screenshot" */
} WeftScreenshotOptions;

/* Adds the module "screenshot": a key saves the canvas as PREFIX-001.png, or the next that does not
 * exist, and the name or the failure shows briefly on screen. NULL options are the defaults. */
WEFT_API WeftStatus weft_app_add_screenshot(WeftApp *app, const WeftScreenshotOptions *options);

WEFT_END_DECLARATIONS

#endif
