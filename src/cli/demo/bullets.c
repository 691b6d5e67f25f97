/* `weft demo bullets`: the module, the controls, and the pilot that flies until a key is pressed.
 */
#include "src/cli/demo/bullets.h"

#include "assets/bullets_tables.inc"

#include <math.h>

static const uint8_t png[] = {
#include "bullets_png.inc"
};

/* Lines up with the nearest enemy ahead, and edges away from where near bullets are about to be. */
static Controls autopilot(const Shooter *game) {
    const WeftVector ship = game->player.position;
    WeftVector goal = {120, SCREEN_HEIGHT / 2.0F};
    float nearest = SCREEN_WIDTH;
    for (int i = 0; i < game->enemies.count; i++) {
        const WeftVector enemy = game->enemies.items[i].position;
        if (enemy.x > ship.x + 100 && enemy.x < nearest) {
            nearest = enemy.x;
            goal.y = enemy.y;
        }
    }
    WeftVector urge = weft_vector_scale(weft_vector_subtract(goal, ship), 0.012F);
    for (int i = 0; i < game->bullets.count; i++) {
        const Actor *bullet = &game->bullets.items[i];
        const WeftVector soon =
            weft_vector_add(bullet->position, weft_vector_scale(bullet->velocity, 4));
        const float fear = fmaxf(1 - demo_distance(ship, soon) / 22, 0);
        const WeftVector away = weft_vector_normalize(weft_vector_subtract(ship, soon));
        urge = weft_vector_add(urge, weft_vector_scale(away, 3 * fear * fear));
    }
    if (weft_vector_length(urge) > 1) urge = weft_vector_normalize(urge);
    return (Controls){.direction = urge, .fire = true};
}

static Controls read_controls(const WeftApp *app) {
    const WeftButton fire = weft_app_key(app, SDL_SCANCODE_SPACE);
    const bool slow =
        weft_app_key(app, SDL_SCANCODE_LSHIFT).down || weft_app_key(app, SDL_SCANCODE_RSHIFT).down;
    return (Controls){.direction = weft_vector_scale(demo_direction(app), slow ? 0.45F : 1),
                      .fire = fire.down || fire.pressed ||
                              weft_app_controller_button(app, 0, SDL_CONTROLLER_BUTTON_A).down,
                      .bomb = weft_app_key(app, SDL_SCANCODE_X).pressed ||
                              weft_app_controller_button(app, 0, SDL_CONTROLLER_BUTTON_B).pressed};
}

static void step(WeftApp *app, float seconds, void *user) {
    (void)seconds;
    Shooter *game = user;
    const Controls controls = read_controls(app);
    const bool touched =
        controls.fire || controls.bomb || weft_vector_length(controls.direction) > 0;
    if (touched && !game->piloted) {
        game->piloted = true;
        shooter_restart(game);
        game->best = 0;
    }
    if (weft_app_key(app, SDL_SCANCODE_B).pressed) game->storming = !game->storming;
    shooter_step(game, game->piloted ? controls : autopilot(game));
}

static void render(WeftApp *app, WeftCanvas *canvas, void *user) {
    (void)app;
    shooter_draw(user, canvas);
}

static void destroy(WeftApp *app, void *user) {
    (void)app;
    const Shooter *game = user;
    weft_free(game->shots.items);
    weft_free(game->enemies.items);
    weft_free(game->bullets.items);
    weft_free(game->storm.items);
    weft_free(game->gems.items);
    weft_free(game->explosions.items);
    weft_free(game->sparks.items);
}

static bool reserve(Actors *actors, int capacity) {
    actors->items = weft_allocate((size_t)capacity, sizeof *actors->items);
    actors->capacity = capacity;
    return actors->items != NULL;
}

static WeftStatus set_up(WeftApp *app, void *user) {
    Shooter *game = user;
    game->art = demo_art(app);
    if (!reserve(&game->shots, 256) || !reserve(&game->enemies, 64) ||
        !reserve(&game->bullets, 4096) || !reserve(&game->storm, STORM_BULLETS) ||
        !reserve(&game->gems, 1024) || !reserve(&game->explosions, 128) ||
        !reserve(&game->sparks, 2048)) {
        destroy(app, game);
        return weft_error_status();
    }
    shooter_restart(game);
    return WEFT_OK;
}

const Demo demo_bullets = {
    .title = "Weft: bullets",
    .keys = "Arrows: fly   Shift: slowly   Space: fire   X: bomb   B: 50,000 bullets",
    .png = png,
    .png_size = sizeof png,
    .frames = bullets_frames,
    .frame_count = ART_FRAMES,
    .state_size = sizeof(Shooter),
    .module = {.name = "bullets",
               .setup = set_up,
               .fixed_update = step,
               .render = render,
               .destroy = destroy}};
