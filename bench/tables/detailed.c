/* The table of --detail: every setup of every renderer, and the means against every rival. */
#include "bench/tables/cells.h"

#include <stdio.h>

enum {
    RENDERER_COLUMNS = 26,
    RIVAL_COLUMNS = 18,
    BLITTER_COLUMNS = 13,
    SCENE_COLUMNS = 21,
};

static Cell rate_cell(double rate) {
    if (rate >= 1e6) return bench_cell("%.2fM", rate / 1e6);
    if (rate >= 1e3) return bench_cell("%.1fk", rate / 1e3);
    return rate > 0 ? bench_cell("%.0f", rate) : bench_cell("-");
}

static void print_head(const Layout *layout) {
    bench_print_setting(layout);
    printf("\n%-*sthreads ms/frame sprites/s spread samples vs peer %s\n", RENDERER_COLUMNS - 2,
           "scene, and renderer", layout->compared ? "vs old" : "  cost");
}

static void print_figures(Layout *layout, const SceneResults *scene, const Result *result) {
    const Ratio speedup = result->role == ROLE_YARDSTICK
                              ? (Ratio){0}
                              : bench_speedup(scene, result, RIVAL_FASTEST_PEER);
    const Ratio last =
        layout->compared ? bench_speedup(scene, result, RIVAL_OLD) : bench_cost(scene, result);
    const bool best = result == bench_rival(scene, result, RIVAL_FASTEST_PEER);
    printf(" %8.3f %9s %6s %7d %7s", result->seconds * 1e3,
           rate_cell(scene->draws / result->seconds).text,
           result->samples > 2 ? bench_percent_cell(result->spread).text : "-", result->samples,
           best ? "best" : bench_ratio_cell(layout, speedup).text);
    if (last.value > 0) printf(" %6s", bench_ratio_cell(layout, last).text);
    putchar('\n');
}

static void print_share(const Share *share) {
    printf("    drew %s of the pixels", bench_percent_cell(share->pixels).text);
    if (share->rgba_bytes > 0) {
        printf("; encoded size %.2fx RGBA",
               (double)share->encoded_bytes / (double)share->rgba_bytes);
    }
    putchar('\n');
}

static void print_result(Layout *layout, const SceneResults *scene, const Result *result) {
    const SetupName setup = bench_setup_name(result);
    const char *variant = result->role == ROLE_BASELINE ? scene->baseline->name : setup.text;
    bench_print_name(bench_cell("  %s %s", result->name, variant).text, RENDERER_COLUMNS + 2);
    printf("%2d", result->threads);
    if (result->outcome != OUTCOME_MEASURED) {
        bench_print_outcome(result);
        return;
    }
    print_figures(layout, scene, result);
    if (scene->frames > 0) {
        printf("    worst frame: %s ms; in the first pass, %s ms\n",
               bench_time_cell(result->worst_seconds).text,
               bench_time_cell(result->cold_seconds).text);
    }
    if (result->entry == ENTRY_PLUGIN) print_share(&result->share);
    if (result->misses > 0) printf("    cache misses a frame: %.2g\n", result->misses);
}

static void print_notes(const Layout *layout, const SceneResults *scene) {
    const Loading *loading = &scene->loading;
    if (scene->baseline && !layout->compared) {
        printf("  cost: the time over that of %s\n", scene->baseline->description);
    }
    bench_print_gathered(scene);
    if (loading->decode_seconds == 0) return;
    printf("  loading: decode %.2f ms, encode %.2f ms (%.2fx)", loading->decode_seconds * 1e3,
           loading->encode_seconds * 1e3, loading->encode_seconds / loading->decode_seconds);
    if (scene->results[0].entry != ENTRY_PLUGIN) {
        printf("; encoded size %.2fx RGBA",
               (double)scene->cache.encoded_bytes / (double)scene->rgba_bytes);
    }
    putchar('\n');
}

static void print_scene(Layout *layout, const SceneResults *scene) {
    putchar('\n');
    bench_print_last_name(scene->name, 80);
    if (scene->skipped) printf("  not measured: %s\n", scene->skipped);
    for (const Result *result = scene->results; result < scene->results + scene->count; result++) {
        const bool absent =
            result->role != ROLE_BLITTER && scene->frames == 0 &&
            (result->outcome == OUTCOME_NOT_APPLICABLE || result->outcome == OUTCOME_NOT_INSTALLED);
        if (!absent) print_result(layout, scene, result);
    }
    print_notes(layout, scene);
}

static void print_group(Layout *layout, const Group *group) {
    bool headed = false;
    for (Rival rival = 0; rival < RIVAL_COUNT; rival++) {
        for (int i = 0; i < group->count; i++) {
            const Member *member = &group->members[i];
            const Standing *standing = &member->against[rival];
            if (standing->scenes == 0) continue;
            if (!headed) {
                printf("\nGeometric means over %s", group->guest ? "the scenes drawn by " : "");
                bench_print_last_name(
                    bench_cell("%s%s", bench_group_name(group), group->guest ? "" : " scenes").text,
                    38);
                puts("speed against      blitter  threads    mean scenes  lowest in");
            }
            headed = true;
            bench_print_name(bench_rival_name(rival), RIVAL_COLUMNS);
            bench_print_name(member->blitter, BLITTER_COLUMNS);
            printf("%2d %7s %6d %7s ", member->threads,
                   bench_ratio_cell(layout, standing->mean).text, standing->scenes,
                   bench_ratio_cell(layout, (Ratio){standing->lowest, 0}).text);
            bench_print_last_name(standing->lowest_scene, SCENE_COLUMNS);
        }
    }
}

static void print_means(Layout *layout, const Report *report) {
    Means means = bench_means(report);
    for (int i = 0; i < means.count; i++) print_group(layout, &means.groups[i]);
    bench_print_footnotes(layout, &means);
    bench_means_free(&means);
}

const Table bench_detailed_table = {print_head, print_scene, print_means};
