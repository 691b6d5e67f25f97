/* The arithmetic between samples and the figures of a report. */
#include "bench/means.h"
#include "bench/report.h"
#include "tests/support/test.h"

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
    assert_near(bench_speedup(&scene, &all[0], RIVAL_FASTEST_PEER).value, 2);
    assert_near(bench_speedup(&scene, &all[0], RIVAL_SDL2_OR_PIXMAN).value, 5);
    assert_near(bench_speedup(&scene, &all[0], RIVAL_CAIRO).value, 0);
    assert_near(bench_speedup(&scene, &all[1], RIVAL_BLEND2D).value, 2);
    assert_near(bench_speedup(&scene, &all[1], RIVAL_ONE_THREAD).value, 1.6);

    all[3].outcome = OUTCOME_WRONG;
    assert_near(bench_speedup(&scene, &all[0], RIVAL_BLEND2D).value, 2.5);
    all[3].outcome = OUTCOME_OUT_OF_TIME;
    assert_near(bench_speedup(&scene, &all[0], RIVAL_BLEND2D).value, 0);
}
END_TEST

START_TEST(a_cost_is_set_against_the_same_blitter_and_threads) {
    Result all[] = {timed(ROLE_BLITTER, "sse2", 1, 6), timed(ROLE_BASELINE, "avx2", 1, 1),
                    timed(ROLE_BASELINE, "sse2", 2, 2), timed(ROLE_BASELINE, "sse2", 1, 4)};
    assert_near(bench_cost(&(SceneResults){.results = all, .count = COUNT_OF(all)}, &all[0]).value,
                1.5);
}
END_TEST

START_TEST(the_mean_is_geometric_over_the_scenes_that_have_the_rival) {
    Result fast[] = {timed(ROLE_BLITTER, "avx2", 1, 1), timed(ROLE_PEER, "blend2d", 1, 8)};
    Result slow[] = {timed(ROLE_BLITTER, "avx2", 1, 2), timed(ROLE_PEER, "blend2d", 1, 1)};
    SceneResults scenes[] = {{.name = "fast", .results = fast, .count = 2},
                             {.name = "slow", .results = slow, .count = 2},
                             {.name = "alone", .results = slow, .count = 1}};
    Means means = bench_means(&(Report){scenes, COUNT_OF(scenes)});
    ck_assert_int_eq(means.count, 1);
    const Standing standing = means.groups[0].members[0].against[RIVAL_BLEND2D];
    ck_assert_int_eq(standing.scenes, 2);
    assert_near(standing.mean.value, 2);
    assert_near(standing.lowest, 0.5);
    ck_assert_str_eq(standing.lowest_scene, "slow");
    bench_means_free(&means);
}
END_TEST

static double mean_of(const Group *group, const char *blitter, Rival rival) {
    for (int i = 0; i < group->count; i++) {
        const Member *member = &group->members[i];
        if (strcmp(member->blitter, blitter) == 0) return member->against[rival].mean.value;
    }
    return -1;
}

/* avx512 is twice as fast as avx2, and its poor scene must not make it seem the slower. */
START_TEST(blitters_in_one_group_have_their_means_over_the_same_scenes) {
    Result good[] = {timed(ROLE_BLITTER, "avx512", 1, 1), timed(ROLE_BLITTER, "avx2", 1, 2),
                     timed(ROLE_PEER, "blend2d", 1, 4)};
    Result poor[] = {timed(ROLE_BLITTER, "avx512", 1, 16), timed(ROLE_PEER, "blend2d", 1, 1)};
    SceneResults scenes[] = {{.name = "good", .typical = true, .results = good, .count = 3},
                             {.name = "poor", .results = poor, .count = 2}};
    good[1].entry = _i == 0 ? ENTRY_EXTRA : ENTRY_REGULAR;
    Means means = bench_means(&(Report){scenes, COUNT_OF(scenes)});
    const Group *shared = &means.groups[means.count - 1];
    assert_near(mean_of(shared, "avx512", RIVAL_FASTEST_PEER), 4);
    assert_near(mean_of(shared, "avx2", RIVAL_FASTEST_PEER), 2);
    if (good[1].entry == ENTRY_EXTRA) {
        assert_near(mean_of(&means.groups[0], "avx512", RIVAL_FASTEST_PEER), 0.5);
        assert_near(mean_of(&means.groups[0], "avx2", RIVAL_FASTEST_PEER), -1);
    }
    bench_means_free(&means);
}
END_TEST

START_TEST(a_plugin_has_means_only_over_the_scenes_that_it_drew_in) {
    Result drawn[] = {timed(ROLE_BLITTER, "mine", 1, 8), timed(ROLE_BLITTER, "avx2", 1, 2),
                      timed(ROLE_PEER, "pixman", 1, 4)};
    Result declined[] = {timed(ROLE_BLITTER, "mine", 1, 1), timed(ROLE_BLITTER, "avx2", 1, 1),
                         timed(ROLE_PEER, "pixman", 1, 50)};
    drawn[0].entry = declined[0].entry = ENTRY_PLUGIN;
    drawn[0].share.pixels = 0.01;
    SceneResults scenes[] = {{.name = "drawn", .results = drawn, .count = 3},
                             {.name = "declined", .results = declined, .count = 3}};
    Means means = bench_means(&(Report){scenes, COUNT_OF(scenes)});
    ck_assert_int_eq(means.count, 2);
    assert_near(mean_of(&means.groups[0], "avx2", RIVAL_FASTEST_PEER), 10);
    assert_near(mean_of(&means.groups[0], "mine", RIVAL_FASTEST_PEER), -1);
    assert_near(mean_of(&means.groups[1], "avx2", RIVAL_FASTEST_PEER), 2);
    assert_near(mean_of(&means.groups[1], "mine", RIVAL_FASTEST_PEER), 0.5);
    assert_near(mean_of(&means.groups[1], "mine", RIVAL_BUILT_IN), 0.25);
    bench_means_free(&means);
}
END_TEST

START_TEST(a_peer_held_to_a_blitters_instructions_meets_only_that_blitter) {
    Result all[] = {timed(ROLE_BLITTER, "avx2", 1, 1), timed(ROLE_BLITTER, "sse2", 1, 2),
                    timed(ROLE_PEER, "blend2d", 1, 3), timed(ROLE_PEER, "blend2d", 1, 10)};
    all[3].held_to = "sse2";
    const SceneResults scene = {.results = all, .count = COUNT_OF(all)};
    assert_near(bench_speedup(&scene, &all[1], RIVAL_BLEND2D).value, 1.5);
    assert_near(bench_speedup(&scene, &all[1], RIVAL_BLEND2D_HELD).value, 5);
    assert_near(bench_speedup(&scene, &all[0], RIVAL_BLEND2D_HELD).value, 0);
}
END_TEST

static const struct {
    double spread;
    int samples;
    bool noisy;
} runs[] = {
    {0.05, 20, false}, {0.3, 100, false}, {0.3, 5, true}, {3.16, 10000, true}, {0, 2, true}};

START_TEST(a_ratio_is_noisy_if_either_time_has_few_samples_or_a_wide_spread) {
    for (int side = 0; side < 2; side++) {
        Result all[] = {timed(ROLE_BLITTER, "avx2", 1, 1), timed(ROLE_PEER, "pixman", 1, 3)};
        all[1 - side].samples = 100;
        all[side].samples = runs[_i].samples;
        all[side].spread = runs[_i].spread;
        const SceneResults scene = {.results = all, .count = COUNT_OF(all)};
        const Ratio ratio = bench_speedup(&scene, &all[0], RIVAL_FASTEST_PEER);
        ck_assert_int_eq(ratio.error > NOISY_ERROR, runs[_i].noisy);
    }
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
    tcase_add_loop_test(tests, blitters_in_one_group_have_their_means_over_the_same_scenes, 0, 2);
    tcase_add_test(tests, a_plugin_has_means_only_over_the_scenes_that_it_drew_in);
    tcase_add_test(tests, a_peer_held_to_a_blitters_instructions_meets_only_that_blitter);
    tcase_add_loop_test(tests, a_ratio_is_noisy_if_either_time_has_few_samples_or_a_wide_spread, 0,
                        COUNT_OF(runs));
    tcase_add_test(tests, a_result_of_version_1_gives_times_for_the_same_scene_size_and_threads);
}
