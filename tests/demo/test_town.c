#include "src/cli/demo/town.h"
#include "tests/demo/helpers.h"

static Town *town_of(const WeftApp *app) {
    return weft_app_find_module(app, "town");
}

static void watch(WeftApp *app) {
    push_motion(300, 200, 0, 0);
    play(app, 2);
}

static void zoom_in_at_dusk(WeftApp *app) {
    tap_key(SDL_SCANCODE_N);
    push_wheel(430, 250, 1);
    play(app, 2);
}

static void zoom_out(WeftApp *app) {
    tap_key(SDL_SCANCODE_MINUS);
    play(app, 1);
}

static const Script scripts[] = {watch, zoom_in_at_dusk, zoom_out};

START_TEST(the_town_is_the_same_on_every_blitter) {
    assert_same_on_every_blitter(&demo_town, scripts[_i]);
}
END_TEST

START_TEST(zooming_keeps_the_point_under_the_mouse) {
    WeftApp *app = open_demo(&demo_town);
    const WeftVector mouse = {500, 100};
    const WeftVector before = weft_camera_to_world(town_of(app)->camera, mouse);
    push_wheel(500, 100, 99);
    play(app, FRAMES_PER_SECOND);
    ck_assert_float_eq(town_of(app)->camera.zoom, 4);
    ck_assert_float_lt(demo_distance(weft_camera_to_world(town_of(app)->camera, mouse), before), 1);
    weft_app_destroy(app);
}
END_TEST

START_TEST(the_ground_follows_a_drag) {
    WeftApp *app = open_demo(&demo_town);
    const WeftVector held = weft_camera_to_world(town_of(app)->camera, (WeftVector){200, 100});
    drag(app, (WeftPoint){200, 100}, (WeftPoint){260, 75});
    const WeftVector now = weft_camera_to_screen(town_of(app)->camera, held);
    ck_assert_float_eq(now.x, 260);
    ck_assert_float_eq(now.y, 75);
    weft_app_destroy(app);
}
END_TEST

START_TEST(a_click_repaints_a_vehicle) {
    WeftApp *app = open_demo(&demo_town);
    Town *town = town_of(app);
    const Mover *vehicle = &town->movers[0];
    const int team = vehicle->team;
    Town later = *town;
    for (int i = 0; i < STEPS_PER_SECOND / FRAMES_PER_SECOND; i++) {
        later.clock++;
        town_move_traffic(&later);
    }
    town->camera.position = town_to_world(later.movers[0].position, 2);
    push_button(SDL_MOUSEBUTTONDOWN, SCREEN_WIDTH / 2, SCREEN_HEIGHT / 2);
    play(app, 1);
    ck_assert_int_eq(vehicle->team, team + 1);
    weft_app_destroy(app);
}
END_TEST

static char tile_under(const Town *town, const Mover *mover) {
    const WeftPoint tile = {(int)(mover->position.x / TILE), (int)(mover->position.y / TILE)};
    if (!weft_rect_contains((WeftRect){0, 0, PLAN_SIDE, PLAN_SIDE}, tile)) return '~';
    return town->map.plan[tile.y][tile.x];
}

static void assert_all_in_their_element(const Town *town) {
    for (int i = 0; i < MOVERS; i++) {
        const char tile = tile_under(town, &town->movers[i]);
        const bool right = i < VEHICLES + WALKERS ? tile == '#' || tile == '=' : tile == '~';
        ck_assert_msg(right, "mover %d is on '%c' at step %d", i, tile, town->clock);
    }
}

START_TEST(traffic_keeps_moving_and_keeps_to_roads_and_water) {
    WeftApp *app = open_demo(&demo_town);
    Town *town = town_of(app);
    float travelled[VEHICLES] = {0};
    for (int second = 0; second < 40; second++) {
        const Town before = *town;
        for (int i = 0; i < STEPS_PER_SECOND; i++, town->clock++) town_move_traffic(town);
        assert_all_in_their_element(town);
        for (int i = 0; i < VEHICLES; i++) {
            travelled[i] += demo_distance(before.movers[i].position, town->movers[i].position);
        }
    }
    for (int i = 0; i < VEHICLES; i++) ck_assert_float_gt(travelled[i], 10 * TILE);
    weft_app_destroy(app);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_town_is_the_same_on_every_blitter, 0, SDL_arraysize(scripts));
    tcase_add_test(tests, zooming_keeps_the_point_under_the_mouse);
    tcase_add_test(tests, the_ground_follows_a_drag);
    tcase_add_test(tests, a_click_repaints_a_vehicle);
    tcase_add_test(tests, traffic_keeps_moving_and_keeps_to_roads_and_water);
}
