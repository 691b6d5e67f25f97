/* An app for wayland.sh to drive. Its canvas follows the window, and is blue with a red square of
 * 10 pixels at the top. It prints its size, its clicks, and every tenth frame's number.
 *
 *   Space    the square walks 20 pixels to the right, one a frame
 *   C        the background turns green or blue in every frame, or stops doing so at blue
 *   H        hides the window for 20 frames
 *   B        hides and shows it between two frames
 *   M, F     minimises it; enters or leaves fullscreen
 *
 * `walker dense` asks for high density, and `walker unpaced` for no frame rate. `walker loop` has
 * no app, and draws 30 frames as fast as its window lets it. */
#include <weft/app.h>

#include <stdio.h>

typedef struct Walker {
    int x, goal;
    int hidden_frames;
    bool cycling;
    WeftPoint size;
} Walker;

static bool pressed(const WeftApp *app, SDL_Scancode key) {
    return weft_app_key(app, key).pressed;
}

static void update(WeftApp *app, float delta, void *user) {
    (void)delta;
    Walker *walker = user;
    WeftWindow *window = weft_app_window(app);
    SDL_Window *sdl = weft_window_sdl(window);
    const WeftMouse mouse = weft_app_mouse(app);
    if (mouse.left.pressed) printf("click %d %d\n", mouse.position.x, mouse.position.y);
    if (weft_app_time(app).frame % 10 == 0) printf("frame %d\n", (int)weft_app_time(app).frame);
    if (pressed(app, SDL_SCANCODE_SPACE)) walker->goal += 20;
    if (walker->x < walker->goal) walker->x++;
    if (pressed(app, SDL_SCANCODE_C)) walker->cycling = !walker->cycling;
    if (pressed(app, SDL_SCANCODE_H)) walker->hidden_frames = 20;
    if (pressed(app, SDL_SCANCODE_B)) walker->hidden_frames = 1;
    if (walker->hidden_frames > 0) {
        SDL_HideWindow(sdl);
        if (--walker->hidden_frames == 0) {
            SDL_ShowWindow(sdl);
            puts("shown");
        }
    }
    if (pressed(app, SDL_SCANCODE_M)) SDL_MinimizeWindow(sdl);
    if (pressed(app, SDL_SCANCODE_F)) {
        weft_window_set_fullscreen(window, !weft_window_fullscreen(window));
    }
    if (pressed(app, SDL_SCANCODE_ESCAPE)) weft_app_quit(app);
}

static void render(WeftApp *app, WeftCanvas *canvas, void *user) {
    Walker *walker = user;
    const WeftPoint size = {weft_canvas_width(canvas), weft_canvas_height(canvas)};
    if (size.x != walker->size.x || size.y != walker->size.y) {
        printf("%dx%d at %g\n", size.x, size.y, (double)weft_window_density(weft_app_window(app)));
        walker->size = size;
    }
    weft_clear(canvas, walker->cycling && weft_app_time(app).frame % 2 ? 0xff00ff00 : 0xff0000ff);
    weft_fill_rect(canvas, (WeftArea){(float)walker->x, 0, 10, 10}, 0xffff0000);
}

static int loop(void) {
    WeftWindow *window = weft_window_create(&(WeftWindowOptions){.width = 64, .height = 64});
    WeftStatus status = window ? WEFT_OK : weft_error_status();
    for (uint32_t i = 0; status == WEFT_OK && i < 30; i++) {
        SDL_PumpEvents();
        status = weft_window_begin(window);
        weft_clear(weft_window_canvas(window), WEFT_BLACK | i);
        if (status == WEFT_OK) status = weft_window_end(window);
    }
    weft_window_destroy(window);
    return status != WEFT_OK;
}

int main(int argc, char **argv) {
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    const char *mode = argc > 1 ? argv[1] : "";
    if (SDL_strcmp(mode, "loop") == 0) return loop();
    if (SDL_strcmp(mode, "dense") == 0) SDL_SetHint(WEFT_HINT_HIGH_DENSITY, "1");
    WeftApp *app = weft_app_create(
        &(WeftAppOptions){.window = {.window_width = 320,
                                     .window_height = 200,
                                     .canvas = {.track_damage = true, .threads = 1}},
                          .frame_rate = SDL_strcmp(mode, "unpaced") == 0 ? WEFT_UNPACED : 0});
    Walker walker = {0};
    const WeftModule module = {.user = &walker, .update = update, .render = render};
    const bool ran =
        app && weft_app_add_module(app, &module) == WEFT_OK && weft_app_run(app) == WEFT_OK;
    if (!ran) puts(weft_error());
    weft_app_destroy(app);
    return ran ? 0 : 1;
}
