/* The arithmetic between samples and the figures of a report. */
#include "bench/report.h"
#include "tests/support/test.h"

#include <stdlib.h>

#define assert_near(actual, expected) ck_assert_double_eq_tol(actual, expected, 1e-9)

static Result timed(Role role, const char *name, int threads, double seconds) {
    return (Result){
        .role = role, .name = name, .setup = "", .threads = threads, .seconds = seconds};
}

START_TEST(the_time_is_the_median_and_the_spread_ignores_an_outlier) {
    double samples[] = {5, 900, 3, 4, 1};
    Result result = {0};
    bench_digest(&result, samples, COUNT_OF(samples));
    assert_near(result.seconds, 4);
    assert_near(result.spread, 0.5);
}
END_TEST

START_TEST(a_blitter_meets_the_fastest_setup_with_no_more_threads) {
    Result all[] = {timed(ROLE_BLITTER, "avx2", 1, 2),   timed(ROLE_BLITTER, "avx2", 2, 1.25),
                    timed(ROLE_PEER, "blend2d", 1, 5),   timed(ROLE_PEER, "blend2d", 1, 4),
                    timed(ROLE_PEER, "blend2d", 2, 2.5), timed(ROLE_PEER, "sdl2", 1, 12),
                    timed(ROLE_PEER, "pixman", 1, 10)};
    const SceneResults scene = {.results = all, .count = COUNT_OF(all)};
    assert_near(bench_speedup(&scene, &all[0], RIVAL_FASTEST_PEER), 2);
    assert_near(bench_speedup(&scene, &all[0], RIVAL_SDL2_OR_PIXMAN), 5);
    assert_near(bench_speedup(&scene, &all[0], RIVAL_CAIRO), 0);
    assert_near(bench_speedup(&scene, &all[1], RIVAL_BLEND2D), 2);
    assert_near(bench_speedup(&scene, &all[1], RIVAL_ONE_THREAD), 1.6);

    all[3].outcome = OUTCOME_WRONG;
    assert_near(bench_speedup(&scene, &all[0], RIVAL_BLEND2D), 2.5);
    all[3].outcome = OUTCOME_OUT_OF_TIME;
    assert_near(bench_speedup(&scene, &all[0], RIVAL_BLEND2D), 0);
}
END_TEST

START_TEST(a_cost_is_set_against_the_same_blitter_and_threads) {
    Result all[] = {timed(ROLE_BLITTER, "sse2", 1, 6), timed(ROLE_BASELINE, "avx2", 1, 1),
                    timed(ROLE_BASELINE, "sse2", 2, 2), timed(ROLE_BASELINE, "sse2", 1, 4)};
    assert_near(bench_cost(&(SceneResults){.results = all, .count = COUNT_OF(all)}, &all[0]), 1.5);
}
END_TEST

START_TEST(the_mean_is_geometric_over_the_scenes_that_have_the_rival) {
    Result fast[] = {timed(ROLE_BLITTER, "avx2", 1, 1), timed(ROLE_PEER, "blend2d", 1, 8)};
    Result slow[] = {timed(ROLE_BLITTER, "avx2", 1, 2), timed(ROLE_PEER, "blend2d", 1, 1)};
    SceneResults scenes[] = {{.name = "fast", .results = fast, .count = 2},
                             {.name = "slow", .results = slow, .count = 2},
                             {.name = "alone", .results = slow, .count = 1}};
    int count = 0;
    Summary *summaries = bench_summarize(&(Report){scenes, COUNT_OF(scenes)}, &count);
    ck_assert_int_eq(count, 1);
    const Standing standing = summaries[0].against[RIVAL_BLEND2D];
    ck_assert_int_eq(standing.scenes, 2);
    assert_near(standing.geometric_mean, 2);
    assert_near(standing.lowest, 0.5);
    ck_assert_str_eq(standing.lowest_scene, "slow");
    free(summaries);
}
END_TEST

START_TEST(a_result_of_version_1_gives_times_for_the_same_scene_size_and_threads) {
    cJSON *old = bench_read_report("tests/bench/samples/result-v1.json");
    assert_made(old);
    Result all[] = {timed(ROLE_BLITTER, "simple", 1, 1), timed(ROLE_BLITTER, "simple", 7, 1)};
    SceneResults scene = {.name = "scene-v1", .width = 5, .height = 3, .results = all, .count = 2};
    bench_recall(&scene, old);
    assert_near(all[0].old_seconds, 0);
    scene.width = 4;
    bench_recall(&scene, old);
    ck_assert_double_eq_tol(all[0].old_seconds * 1e3, 0.00082426, 1e-15);
    assert_near(all[1].old_seconds, 0);
    cJSON_Delete(old);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_time_is_the_median_and_the_spread_ignores_an_outlier);
    tcase_add_test(tests, a_blitter_meets_the_fastest_setup_with_no_more_threads);
    tcase_add_test(tests, a_cost_is_set_against_the_same_blitter_and_threads);
    tcase_add_test(tests, the_mean_is_geometric_over_the_scenes_that_have_the_rival);
    tcase_add_test(tests, a_result_of_version_1_gives_times_for_the_same_scene_size_and_threads);
}
