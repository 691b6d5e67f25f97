/* `weft demo town`: the module, the camera and the mouse. */
#include "src/cli/demo/town.h"

#include "assets/town_tables.inc"

#include <math.h>

static const uint8_t png[] = {
#include "town_png.inc"
};

static const float zooms[] = {0.5F, 1, 2, 3, 4};

static void pan(Town *town, WeftVector screen_distance) {
    const float side = PLAN_SIDE * TILE;
    WeftCamera *camera = &town->camera;
    const WeftVector to =
        weft_vector_add(camera->position, weft_vector_scale(screen_distance, 1 / camera->zoom));
    camera->position = (WeftVector){SDL_clamp(to.x, -side, side), SDL_clamp(to.y, 0, side)};
}

static void choose_zoom(Town *town, int levels, WeftVector center) {
    if (levels == 0) return;
    town->zoom_level = SDL_clamp(town->zoom_level + levels, 0, (int)SDL_arraysize(zooms) - 1);
    town->zoom_center = center;
}

/* Eases toward the chosen zoom, with the point at its centre staying where it is. */
static void ease_zoom(Town *town) {
    const float goal = zooms[town->zoom_level];
    if (town->camera.zoom == goal) return;
    float zoom = town->camera.zoom + (goal - town->camera.zoom) / 4;
    if (fabsf(goal - zoom) < 0.004F) zoom = goal;
    town->camera = weft_camera_zoom_at(town->camera, zoom, town->zoom_center);
}

static void repaint_what_is_clicked(Town *town) {
    const WeftPoint point = {(int)floorf(town->pointer.x), (int)floorf(town->pointer.y)};
    for (int i = 0; i < MOVERS; i++) {
        Mover *mover = &town->movers[i];
        const WeftPoint at = weft_point_from_vector(town_to_world(mover->position, mover->z));
        const WeftPlacement placement = {
            .sprite = weft_sheet_sprite(town->art->sheet, mover->art), .x = at.x, .y = at.y};
        if (weft_sprite_contains(placement, point)) mover->team = (mover->team + 1) % TEAMS;
    }
}

static int presses(const WeftApp *app, SDL_Scancode key, SDL_Scancode on_keypad) {
    return weft_app_key(app, key).pressed + weft_app_key(app, on_keypad).pressed;
}

static void update(WeftApp *app, float delta, void *user) {
    Town *town = user;
    const WeftMouse mouse = weft_app_mouse(app);
    pan(town, weft_vector_scale(demo_direction(app), 300 * delta));
    if (mouse.left.down && !mouse.left.pressed) {
        pan(town, weft_vector_scale(weft_vector_from_point(mouse.motion), -1));
    }
    choose_zoom(town, mouse.wheel.y, weft_vector_from_point(mouse.position));
    choose_zoom(town,
                presses(app, SDL_SCANCODE_EQUALS, SDL_SCANCODE_KP_PLUS) -
                    presses(app, SDL_SCANCODE_MINUS, SDL_SCANCODE_KP_MINUS),
                town->camera.focus);
    town->pointing = mouse.inside;
    town->pointer = weft_camera_to_world(town->camera, weft_vector_from_point(mouse.position));
    if (mouse.left.pressed) repaint_what_is_clicked(town);
    if (weft_app_key(app, SDL_SCANCODE_N).pressed) town->night = !town->night;
}

static void step(WeftApp *app, float seconds, void *user) {
    (void)app;
    Town *town = user;
    town->clock++;
    town->darkness = SDL_clamp(town->darkness + (town->night ? seconds : -seconds), 0, 1);
    ease_zoom(town);
    town_move_traffic(town);
}

static void render(WeftApp *app, WeftCanvas *canvas, void *user) {
    (void)app;
    town_mix_colors(user);
    town_draw(user, canvas);
}

static void destroy(WeftApp *app, void *user) {
    const Town *town = user;
    weft_app_set_cursor(app, NULL);

    for (int team = 0; team < TEAMS; team++) weft_remap_destroy(town->team_colors[team]);
}

static WeftStatus set_up(WeftApp *app, void *user) {
    Town *town = user;
    for (int team = 0; team < TEAMS; team++) {
        town->team_colors[team] = weft_remap_create();
        if (!town->team_colors[team]) {
            destroy(app, town);
            return weft_error_status();
        }
    }
    town->art = demo_art(app);
    town->map = (TownMap){town_plan, town_props, SDL_arraysize(town_props)};
    town->camera = weft_camera(SCREEN_WIDTH, SCREEN_HEIGHT);
    town->camera.position = (WeftVector){34, 372};
    town->zoom_level = 1;
    town_start_traffic(town);
    weft_app_set_cursor(app, weft_sheet_sprite(town->art->sheet, ART_CURSOR));
    return WEFT_OK;
}

const Demo demo_town = {
    .title = "Weft: town",
    .keys = "Drag or arrows: pan   Wheel or + -: zoom   Click a vehicle: repaint   N: night",
    .png = png,
    .png_size = sizeof png,
    .frames = town_frames,
    .frame_count = ART_FRAMES,
    .state_size = sizeof(Town),
    .module = {.name = "town",
               .setup = set_up,
               .fixed_update = step,
               .update = update,
               .render = render,
               .destroy = destroy}};
