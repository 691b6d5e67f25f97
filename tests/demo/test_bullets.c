#include "src/cli/demo/bullets.h"
#include "tests/demo/helpers.h"

static Shooter *game_of(const WeftApp *app) {
    return weft_app_find_module(app, "bullets");
}

static void fight_the_boss(WeftApp *app) {
    play(app, 8 * FRAMES_PER_SECOND);
    tap_key(SDL_SCANCODE_B);
    play(app, 1);
    ck_assert_ptr_nonnull(shooter_boss(game_of(app)));
    ck_assert_int_gt(game_of(app)->bullets.count, 200);
}

START_TEST(a_fight_is_the_same_on_every_blitter) {
    assert_same_on_every_blitter(&demo_bullets, fight_the_boss);
}
END_TEST

START_TEST(the_game_plays_itself_until_a_key_is_pressed) {
    WeftApp *app = open_demo(&demo_bullets);
    const Shooter *game = game_of(app);
    play(app, 5 * FRAMES_PER_SECOND);
    ck_assert_int_gt(game->score, 0);

    push_key(SDL_KEYDOWN, SDL_SCANCODE_UP);
    play(app, 1);
    ck_assert_int_eq(game->score, 0);
    ck_assert_int_eq(game->shots.count, 0);
    ck_assert_float_eq_tol(game->player.position.y, 180 - 15 * 3.2F, 0.01F);
    play(app, FRAMES_PER_SECOND);
    ck_assert_float_eq(game->player.position.y, 16);
    weft_app_destroy(app);
}
END_TEST

START_TEST(the_storm_draws_fifty_thousand_bullets) {
    WeftApp *app = open_demo(&demo_bullets);
    tap_key(SDL_SCANCODE_B);
    play(app, 2 * FRAMES_PER_SECOND);
    ck_assert_int_eq(game_of(app)->storm.count, 50000);
    ck_assert_uint_gt(weft_canvas_stats(weft_app_canvas(app)).commands, 50000);
    weft_app_destroy(app);
}
END_TEST

/* Whether a still shot at that offset from the boss's centre hits it. */
static bool shot_hits_boss(Shooter *game, float x, float y) {
    shooter_restart(game);
    shooter_spawn(&game->enemies, (Actor){.position = {400, 180}, .art = ART_BOSS, .health = 9});
    shooter_spawn(&game->shots, (Actor){.position = {400 + x, 180 + y}});
    shooter_step(game, (Controls){0});
    return shooter_boss(game)->health < 9;
}

START_TEST(a_shot_hits_pixels_and_not_boxes) {
    WeftApp *app = open_demo(&demo_bullets);
    ck_assert(shot_hits_boss(game_of(app), -60, 0));
    ck_assert(!shot_hits_boss(game_of(app), -80, 0)); /* between the claws */
    ck_assert(!shot_hits_boss(game_of(app), -70, 90));
    weft_app_destroy(app);
}
END_TEST

/* Whether a petal, 13 pixels by 7, hurts the ship from 5 pixels above its centre. */
static bool petal_hurts(Shooter *game, float angle) {
    shooter_restart(game);
    const Player before = game->player;
    const WeftVector above = {before.position.x, before.position.y - 5};
    shooter_spawn(&game->bullets, (Actor){.position = above, .angle = angle, .art = ART_PETAL});
    shooter_step(game, (Controls){0});
    return game->player.hearts < before.hearts;
}

START_TEST(a_bullet_hits_as_it_is_turned) {
    WeftApp *app = open_demo(&demo_bullets);
    ck_assert(!petal_hurts(game_of(app), 0));
    ck_assert(petal_hurts(game_of(app), WEFT_PI / 2));
    weft_app_destroy(app);
}
END_TEST

START_TEST(a_bomb_turns_bullets_into_gems) {
    WeftApp *app = open_demo(&demo_bullets);
    Shooter *game = game_of(app);
    shooter_spawn(&game->bullets, (Actor){.position = {300, 100}, .art = ART_ORB});
    shooter_step(game, (Controls){.bomb = true});
    for (int i = 0; i < 30; i++) shooter_step(game, (Controls){0});
    ck_assert_int_eq(game->player.bombs, 2);
    ck_assert_int_eq(game->bullets.count, 0);
    ck_assert_int_eq(game->gems.count, 1);
    weft_app_destroy(app);
}
END_TEST

START_TEST(a_beaten_boss_scores_and_comes_back) {
    WeftApp *app = open_demo(&demo_bullets);
    Shooter *game = game_of(app);
    shooter_spawn(&game->enemies, (Actor){.position = {400, 180}, .art = ART_BOSS});
    game->stage_time = 1000;
    play(app, 3 * FRAMES_PER_SECOND);
    ck_assert_ptr_null(shooter_boss(game));
    ck_assert_int_gt(game->score, 40000);
    play(app, FRAMES_PER_SECOND);
    ck_assert_ptr_nonnull(shooter_boss(game));
    weft_app_destroy(app);
}
END_TEST

START_TEST(a_lost_game_starts_again_and_keeps_the_best_score) {
    WeftApp *app = open_demo(&demo_bullets);
    Shooter *game = game_of(app);
    game->score = 1234;
    game->player.hearts = 1;
    shooter_spawn(&game->bullets, (Actor){.position = game->player.position, .art = ART_ORB});
    play(app, 1);
    ck_assert_int_eq(game->player.hearts, 0);
    play(app, 4 * FRAMES_PER_SECOND);
    ck_assert_int_eq(game->player.hearts, 4);
    ck_assert_int_eq(game->score, 0);
    ck_assert_int_ge(game->best, 1234);
    weft_app_destroy(app);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_fight_is_the_same_on_every_blitter);
    tcase_add_test(tests, the_game_plays_itself_until_a_key_is_pressed);
    tcase_add_test(tests, the_storm_draws_fifty_thousand_bullets);
    tcase_add_test(tests, a_shot_hits_pixels_and_not_boxes);
    tcase_add_test(tests, a_bullet_hits_as_it_is_turned);
    tcase_add_test(tests, a_bomb_turns_bullets_into_gems);
    tcase_add_test(tests, a_beaten_boss_scores_and_comes_back);
    tcase_add_test(tests, a_lost_game_starts_again_and_keeps_the_best_score);
}
