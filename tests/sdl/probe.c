/* An app for test_x11.sh to drive: `probe` has a canvas of 160x90, and `probe follow` one that
 * follows the window. It is blue in a green letterbox, with a red square in the bottom-right corner
 * and a white one as the cursor, and it prints the input that it gets. */
#include <weft/app.h>

#include <stdio.h>

static void update(WeftApp *app, float delta, void *user) {
    (void)delta, (void)user;
    const WeftMouse mouse = weft_app_mouse(app);
    const WeftButton space = weft_app_key(app, SDL_SCANCODE_SPACE);
    if (mouse.left.pressed) printf("click %d %d\n", mouse.position.x, mouse.position.y);
    if (mouse.wheel.y) printf("wheel %d\n", mouse.wheel.y);
    if (space.pressed) puts("pressed");
    if (space.released) puts("released");
    (void)fflush(stdout);
    if (weft_app_key(app, SDL_SCANCODE_R).pressed) {
        SDL_SetWindowSize(weft_window_sdl(weft_app_window(app)), 480, 300);
    }
    if (weft_app_key(app, SDL_SCANCODE_ESCAPE).pressed) weft_app_quit(app);
}

static void render(WeftApp *app, WeftCanvas *canvas, void *user) {
    (void)app, (void)user;
    const WeftArea all = weft_visible_area(canvas);
    weft_clear(canvas, 0xff0000ff);
    weft_fill_rect(canvas, (WeftArea){all.width - 10, all.height - 10, 10, 10}, 0xffff0000);
}

static WeftStatus run(WeftApp *app) {
    uint8_t white[4][4][4];
    SDL_memset(white, 255, sizeof white);
    WeftSprite *cursor = weft_sprite_from_rgba(weft_app_cache(app), white, 4, 4, 16);
    const WeftModule module = {.update = update, .render = render};
    if (!cursor || weft_app_add_module(app, &module) != WEFT_OK) return weft_error_status();
    weft_app_set_cursor(app, cursor);
    return weft_app_run(app);
}

int main(int argc, char **argv) {
    const bool follow = argc > 1 && SDL_strcmp(argv[1], "follow") == 0;
    WeftApp *app = weft_app_create(&(WeftAppOptions){.window = {.width = follow ? 0 : 160,
                                                                .height = follow ? 0 : 90,
                                                                .view.border = 0xff00ff00,
                                                                .canvas.track_damage = true}});
    const bool ran = app && run(app) == WEFT_OK;
    if (!ran) puts(weft_error());
    weft_app_destroy(app);
    return ran ? 0 : 1;
}
