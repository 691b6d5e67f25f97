/* The pictures of recorded frames and of the built-in scenes. */
#include "bench/contest.h"
#include "bench/scenes/catalog.h"
#include "tests/support/test.h"

#include <stdlib.h>

static const char *const recorded[] = {"town", "battle", "smoke", "bullets", "crowd", "retro"};
static const Renderer *const peers[] = {&bench_blend2d, &bench_pixman, &bench_sdl2, &bench_cairo,
                                        &bench_libyuv};

/* Draws frame 0 over a pattern, in which any pixel that is left undrawn shows. */
static void replay(const Scene *scene, WeftSprite **sprites, const WeftPixels *target,
                   const WeftCanvasOptions *options) {
    bench_picture_reset(target);
    WeftCanvas *canvas = weft_canvas_create(target, options);
    assert_made(canvas);
    assert_ok(weft_begin(canvas));
    weft_clear(canvas, scene->clear);
    for (const Draw *draw = scene->draws; draw < scene->draws + scene->draw_count; draw++) {
        weft_draw_sprite(canvas, sprites[draw->art], (float)draw->x, (float)draw->y);
    }
    assert_ok(weft_end(canvas));
    weft_canvas_destroy(canvas);
}

static WeftSprite **make_sprites(WeftSpriteCache *cache, const Scene *scene) {
    WeftSprite **sprites = bench_allocate(scene->art_count, sizeof(WeftSprite *));
    for (int i = 0; i < scene->art_count; i++) {
        sprites[i] =
            make_sprite(cache, scene->art[i].colors, scene->art[i].width, scene->art[i].height);
    }
    return sprites;
}

static Art load_expected(const char *name) {
    WeftImage image;
    assert_ok(weft_image_load(data_path("scenes/%s.expected.png", name).text, &image));
    const Art art = bench_art_cut(&image, (WeftRect){0, 0, image.width, image.height});
    weft_image_free(&image);
    return art;
}

START_TEST(a_recorded_frame_equals_its_picture_on_every_blitter_and_thread_count) {
    static const int threads[] = {1, 2, 7};
    Scene scene = {0};
    assert_ok(bench_scene_read(&scene, data_path("scenes/%s.json", recorded[_i]).text));
    Art art = load_expected(recorded[_i]);
    const WeftPixels expected = {
        .data = art.colors, .width = art.width, .height = art.height, .pitch = art.width * 4};
    WeftPixels target = make_pixels(scene.width, scene.height, WEFT_FORMAT_XRGB8888);
    WeftSpriteCache *cache = weft_cache_create(NULL);
    WeftSprite **sprites = make_sprites(cache, &scene);

    for (int b = 0; test_blitter(b); b++) {
        for (int t = 0; t < COUNT_OF(threads); t++) {
            const char *name = test_blitter(b)->name;
            replay(&scene, sprites, &target,
                   &(WeftCanvasOptions){.blitter = name, .threads = threads[t]});
            /* The first comparison is the quick one, and the second names the pixel. */
            if (memcmp(target.data, art.colors, (size_t)target.pitch * (size_t)target.height) !=
                0) {
                assert_same_pixels(&target, &expected, name);
            }
        }
    }
    free(sprites);
    weft_cache_destroy(cache);
    free_pixels(&target);
    bench_art_free(&art);
    bench_scene_free(&scene);
}
END_TEST

START_TEST(run_data_is_no_larger_than_raw_pixels) {
    Scene scene = {0};
    assert_ok(bench_scene_read(&scene, data_path("scenes/%s.json", recorded[_i]).text));
    WeftSpriteCache *cache = weft_cache_create(NULL);
    WeftSprite **sprites = make_sprites(cache, &scene);
    size_t raw = 0;
    for (int i = 0; i < scene.art_count; i++) {
        assert_ok(weft_sprite_encode(sprites[i], NULL));
        raw += (size_t)scene.art[i].width * (size_t)scene.art[i].height * 4;
    }
    ck_assert_uint_gt(weft_cache_stats(cache).encoded_bytes, 0);
    ck_assert_uint_le(weft_cache_stats(cache).encoded_bytes, raw);
    free(sprites);
    weft_cache_destroy(cache);
    bench_scene_free(&scene);
}
END_TEST

static Scene build_small(int index) {
    const Recipe *recipe = bench_recipe_at(index);
    Scene scene = {
        .name = bench_copy_text(recipe->name, strlen(recipe->name)), .width = 322, .height = 183};
    assert_ok(bench_scene_build(&scene, recipe));
    bench_scene_find_hidden(&scene);
    return scene;
}

START_TEST(every_contestant_draws_a_built_in_scene_within_its_tolerance) {
    Scene scene = build_small(_i);
    Lineup lineup = {.blitters = {weft_blitter_find(NULL)},
                     .blitter_count = 1,
                     .palette_remap = true,
                     .peer_count = COUNT_OF(peers),
                     .threads = {1},
                     .thread_count = 1};
    memcpy(lineup.peers, peers, sizeof peers);
    SceneResults results = {0};
    double paused = 0;
    assert_ok(bench_contest(&scene, &lineup, (Rules){.rounds = 1}, &results, &paused));
    for (int i = 0; i < results.count; i++) {
        const Result *result = &results.results[i];
        ck_assert_msg(result->outcome != OUTCOME_WRONG, "%s %s draws %s off by up to %d, mean %g",
                      result->name, result->setup, scene.name, result->difference.worst,
                      result->difference.mean);
    }
    if (!scene.lacks) {
        ck_assert_int_eq(results.results[0].outcome, OUTCOME_MEASURED);
        ck_assert_int_eq(bench_cost(&results, &results.results[0]).value > 0,
                         scene.baseline != BASELINE_NONE);
    }
    free(results.results);
    bench_scene_free(&scene);
}
END_TEST

typedef struct Drawer {
    const Renderer *renderer;
    Job job;
    void *state;
} Drawer;

static Drawer open_drawer(const Renderer *renderer, const Scene *scene) {
    Drawer drawer = {renderer,
                     {scene, bench_picture_create(scene->width, scene->height), .threads = 1,
                      .blitter = weft_blitter_find(NULL)},
                     bench_allocate(1, renderer->state_size)};
    assert_ok(renderer->open(drawer.state, &drawer.job));
    return drawer;
}

static void draw_frame(const Drawer *drawer, int number) {
    assert_ok(drawer->renderer->draw(drawer->state, &drawer->job, number));
}

static void close_drawer(const Drawer *drawer) {
    drawer->renderer->close(drawer->state, &drawer->job);
    free(drawer->state);
    free(drawer->job.target.data);
}

static void assert_no_peer_passes(const Scene *scene, Difference difference) {
    for (int i = 0; i < COUNT_OF(peers); i++) {
        Job job = {.scene = scene->prepared ? scene->prepared : scene, .threads = 1};
        for (; peers[i]->draw && job.setup < MAX_SETUPS; job.setup++) {
            if (!peers[i]->can_draw(&job)) continue;
            ck_assert_msg(!bench_is_within(difference, peers[i]->tolerance(&job)),
                          "%s could pass %s with the wrong frame", peers[i]->name, scene->name);
        }
    }
}

/* So no renderer can reuse a frame, and no tolerance is so wide that the wrong frame passes. */
START_TEST(each_frame_differs_from_the_last_by_more_than_any_tolerance) {
    Scene scene = build_small(_i);
    if (!scene.lacks) {
        const Drawer drawer = open_drawer(&bench_weft, &scene);
        const WeftPixels last = bench_picture_create(scene.width, scene.height);
        for (int number = 0; number <= DRIFT; number++) {
            draw_frame(&drawer, number);
            const Difference change = bench_picture_compare(&drawer.job.target, &last);
            ck_assert_msg(change.worst > 0, "frame %d of %s is like the last", number, scene.name);
            if (number == 1 && !bench_is_only_for_weft(&scene)) {
                assert_no_peer_passes(&scene, change);
            }
            assert_ok(weft_pixels_convert(&last, &drawer.job.target));
        }
        free(last.data);
        close_drawer(&drawer);
    }
    bench_scene_free(&scene);
}
END_TEST

static int recipe_named(const char *name) {
    int index = 0;
    while (strcmp(bench_recipe_at(index)->name, name) != 0) index++;
    return index;
}

static const char *const twinned[] = {"crops",          "crops-tint",  "crops-flip",   "crops-zoom",
                                      "crops-changing", "quads",       "quads-filled", "zoom-point",
                                      "zoom-bilinear",  "over-budget", "scroll"};

/* A run checks only frame 0. */
START_TEST(a_twin_draws_the_same_picture_in_later_frames) {
    Scene scene = build_small(recipe_named(twinned[_i]));
    Scene twin;
    ck_assert(bench_scene_twin(&scene, &twin));
    const Drawer own = open_drawer(&bench_weft, &scene);
    const Drawer other = open_drawer(&bench_weft, &twin);
    for (int number = 0; number < 140; number += 7) {
        draw_frame(&own, number);
        draw_frame(&other, number);
        ck_assert_int_eq(bench_picture_compare(&own.job.target, &other.job.target).worst, 0);
    }
    close_drawer(&own);
    close_drawer(&other);
    bench_scene_free(&scene);
}
END_TEST

static const struct {
    const char *name;
    bool hides_clear;
} grounds[] = {
    {"background", true}, {"city", true}, {"damage-few", true}, {"fog", false}, {"horde", false}};

/* The scenes are also drawn wider than they were made, so that their drift shows the clear. */
START_TEST(a_peer_clears_what_shows_and_nothing_under_opaque_art) {
    Scene scene = build_small(recipe_named(grounds[_i].name));
    ck_assert_int_eq(bench_frame(&scene, 3).clear_count, !grounds[_i].hides_clear);
    for (int extra = 0; extra <= 1; extra++) {
        scene.width += extra * DRIFT;
        scene.height += extra * DRIFT;
        bench_scene_find_hidden(&scene);
        const Drawer peer = open_drawer(&bench_sdl2, &scene);
        const Drawer blank = open_drawer(&bench_sdl2, &scene);
        for (int number = 0; number < DRIFT; number++) {
            bench_picture_reset(&peer.job.target);
            draw_frame(&peer, number);
            draw_frame(&blank, number);
            ck_assert_int_eq(bench_picture_compare(&peer.job.target, &blank.job.target).worst, 0);
        }
        close_drawer(&peer);
        close_drawer(&blank);
    }
    bench_scene_free(&scene);
}
END_TEST

START_TEST(the_art_of_over_budget_is_four_times_the_budget_and_gets_evicted) {
    Scene scene = build_small(recipe_named("over-budget"));
    size_t bytes = 0;
    for (int i = 0; i < scene.art_count; i++) {
        bytes += (size_t)scene.art[i].width * (size_t)scene.art[i].height * sizeof(WeftColor);
    }
    ck_assert_uint_eq(bytes, 4 * scene.budget);
    const Drawer drawer = open_drawer(&bench_weft, &scene);
    for (int number = 0; number < scene.period; number++) draw_frame(&drawer, number);
    ck_assert_uint_gt(bench_weft_cache_stats(drawer.state).evictions, 0);
    close_drawer(&drawer);
    bench_scene_free(&scene);
}
END_TEST

void add_tests(TCase *tests) {
    if (have_test_data("recorded frames")) {
        tcase_add_loop_test(tests,
                            a_recorded_frame_equals_its_picture_on_every_blitter_and_thread_count,
                            0, COUNT_OF(recorded));
        tcase_add_loop_test(tests, run_data_is_no_larger_than_raw_pixels, 0, 3);
    }
    tcase_add_loop_test(tests, a_twin_draws_the_same_picture_in_later_frames, 0, COUNT_OF(twinned));
    tcase_add_loop_test(tests, a_peer_clears_what_shows_and_nothing_under_opaque_art, 0,
                        COUNT_OF(grounds));
    tcase_add_test(tests, the_art_of_over_budget_is_four_times_the_budget_and_gets_evicted);
    int recipes = 0;
    while (bench_recipe_at(recipes)) recipes++;
    tcase_add_loop_test(tests, every_contestant_draws_a_built_in_scene_within_its_tolerance, 0,
                        recipes);
    tcase_add_loop_test(tests, each_frame_differs_from_the_last_by_more_than_any_tolerance, 0,
                        recipes);
}
