/* The default table: a line for each scene and blitter with its rival, then the means. */
#include "bench/tables/cells.h"

#include <stdio.h>
#include <string.h>

enum {
    NAME_COLUMNS = 30, /* for the scene and the blitter together */
    SHORTEST_SCENE = 8,
    LONGEST_SCENE = 21,
    RIVAL_COLUMNS = 8,
    LABEL_COLUMNS = 31,
    MEANS_ACROSS = 5,
};

/* A long blitter's name takes what room the scene's leaves. */
static void print_names(const Layout *layout, const char *scene, const char *blitter) {
    int columns = layout->longest_name < LONGEST_SCENE ? layout->longest_name : LONGEST_SCENE;
    if (columns < SHORTEST_SCENE) columns = SHORTEST_SCENE;
    const int room = NAME_COLUMNS - (int)strlen(blitter);
    if (room < columns && room >= (int)strlen(scene)) columns = room;
    bench_print_name(scene, columns);
    bench_print_name(blitter, NAME_COLUMNS - columns);
}

static bool shows_threads(const Layout *layout) {
    return layout->lineup->thread_count > 1 || layout->lineup->threads[0] > 1;
}

static void print_threads(const Layout *layout, int threads) {
    printf("%2s", shows_threads(layout) ? bench_cell("%d", threads).text : "");
}

static void print_head(const Layout *layout) {
    bench_print_setting(layout);
    print_names(layout, "scene", "blitter");
    (void)fputs(shows_threads(layout) ? "th" : "  ", stdout);
    puts("     ms against      ms  ratio error");
}

/* A plug-in's author wants to know how it does beside the built-in blitter. */
static Rival rival_for(const Layout *layout, const SceneResults *scene, const Result *result) {
    if (layout->compared) return RIVAL_OLD;
    if ((result->entry == ENTRY_PLUGIN || result->entry == ENTRY_GUEST) &&
        bench_rival(scene, result, RIVAL_BUILT_IN)) {
        return RIVAL_BUILT_IN;
    }
    const bool has_peer = layout->lineup->peer_count > 0 || layout->lineup->opengl;
    return has_peer ? RIVAL_FASTEST_PEER : RIVAL_BUILT_IN;
}

static void print_figures(Layout *layout, const SceneResults *scene, const Result *result) {
    const Rival rival = rival_for(layout, scene, result);
    const Result *other = bench_rival(scene, result, rival);
    const Ratio speedup = bench_speedup(scene, result, rival);
    printf(" %6s ", bench_time_cell(result->seconds).text);
    if (speedup.value > 0 && (result->role == ROLE_BLITTER || rival == RIVAL_OLD)) {
        bench_print_name(other ? other->name : "old", RIVAL_COLUMNS);
        printf("%6s %6s %4s", bench_time_cell(result->seconds * speedup.value).text,
               bench_ratio_cell(layout, speedup).text, bench_percent_cell(speedup.error).text);
    } else {
        printf("%-*s %6s %6s %4s", RIVAL_COLUMNS, "-", "-", "-", "-");
    }
    const Ratio cost = bench_cost(scene, result);
    if (scene->frames > 0) {
        printf(" worst %s", bench_time_cell(result->worst_seconds).text);
        if (result->entry == ENTRY_PLUGIN) (void)fputs("\n   ", stdout);
    }
    if (result->entry == ENTRY_PLUGIN) {
        printf(" drew %s", bench_percent_cell(result->share.pixels).text);
    } else if (cost.value > 0) {
        Cell cell = bench_ratio_cell(layout, cost);
        printf(" cost %.*s", (int)strlen(cell.text) - 1, cell.text);
    }
    putchar('\n');
}

/* A peer that is left out takes the scene's ratio with it, so that is said once. */
static void print_scene(Layout *layout, const SceneResults *scene) {
    if (scene->skipped) {
        print_names(layout, scene->name, "");
        printf("   not measured: %s\n", scene->skipped);
    }
    bool told_of_time = false;
    for (const Result *result = scene->results; result < scene->results + scene->count; result++) {
        const bool own_line =
            scene->frames > 0 ||
            (result->role == ROLE_BLITTER && (result->entry != ENTRY_EXTRA || layout->own_scenes));
        const bool late = result->outcome == OUTCOME_OUT_OF_TIME;
        if (!own_line && result->outcome != OUTCOME_WRONG && (!late || told_of_time)) continue;
        told_of_time |= late;
        const bool with_setup = scene->frames > 0 && result->role == ROLE_PEER;
        print_names(layout, scene->name,
                    with_setup ? bench_cell("%s %s", result->name, result->setup).text
                               : result->name);
        print_threads(layout, result->threads);
        if (result->outcome == OUTCOME_MEASURED) {
            print_figures(layout, scene, result);
        } else {
            bench_print_outcome(result);
        }
    }
    bench_print_gathered(scene);
}

/* The blitters that have a column in one block of the means. */
typedef struct Columns {
    const char *names[MEANS_ACROSS];
    int count;
    bool headed;
} Columns;

static const Standing *find_standing(const Group *group, const char *blitter, int threads,
                                     Rival rival) {
    for (int i = 0; i < group->count; i++) {
        const Member *member = &group->members[i];
        if (member->threads == threads && strcmp(member->blitter, blitter) == 0) {
            return member->against[rival].scenes > 0 ? &member->against[rival] : NULL;
        }
    }
    return NULL;
}

static void print_means_head(Columns *columns) {
    printf("\n%-*s", LABEL_COLUMNS + 4, "geometric mean against, over");
    for (int i = 0; i < columns->count - 1; i++) bench_print_name(columns->names[i], 8);
    bench_print_last_name(columns->names[columns->count - 1], 9);
    columns->headed = true;
}

/* All the figures of a row are over the same scenes. Returns false if it has none. */
static bool print_row(Layout *layout, Columns *columns, const Group *group, Rival rival,
                      int threads) {
    const Standing *standings[MEANS_ACROSS] = {0};
    int last = -1;
    for (int i = 0; i < columns->count; i++) {
        standings[i] = find_standing(group, columns->names[i], threads, rival);
        if (standings[i]) last = i;
    }
    if (last < 0) return false;
    if (!columns->headed) print_means_head(columns);

    const int scenes = standings[last]->scenes;
    const char *link = group->guest ? "by " : "";
    const char *over = group->entry == ENTRY_REGULAR ? "in all" : bench_group_name(group);
    bench_print_name(bench_cell("%s, %d %s%s", bench_rival_name(rival), scenes, link, over).text,
                     LABEL_COLUMNS);
    print_threads(layout, threads);
    putchar(' ');
    for (int i = 0; i <= last; i++) {
        const Cell cell = bench_ratio_cell(layout, standings[i] ? standings[i]->mean : (Ratio){0});
        printf("%-*s", i < last ? 9 : 0, cell.text);
    }
    putchar('\n');
    return true;
}

static void print_group(Layout *layout, Columns *columns, const Group *group, int threads) {
    const bool has_peer = print_row(layout, columns, group, RIVAL_FASTEST_PEER, threads);
    print_row(layout, columns, group, RIVAL_BLEND2D_HELD, threads);
    if (!has_peer || group->guest) print_row(layout, columns, group, RIVAL_BUILT_IN, threads);
    print_row(layout, columns, group, RIVAL_ONE_THREAD, threads);
    print_row(layout, columns, group, RIVAL_OLD, threads);
}

static bool has_mean(const Means *means, const char *blitter) {
    for (const Group *group = means->groups; group < means->groups + means->count; group++) {
        for (int i = 0; i < group->count && group->scenes > 0; i++) {
            if (strcmp(group->members[i].blitter, blitter) == 0) return true;
        }
    }
    return false;
}

static void print_block(Layout *layout, Columns *columns, const Means *means) {
    for (const Group *group = means->groups; group < means->groups + means->count; group++) {
        for (int i = 0; i < layout->lineup->thread_count && group->entry != ENTRY_GUEST; i++) {
            print_group(layout, columns, group, layout->lineup->threads[i]);
        }
    }
    *columns = (Columns){0};
}

static void print_means(Layout *layout, const Report *report) {
    Means means = bench_means(report);
    Columns columns = {0};
    for (int i = 0; i < layout->lineup->blitter_count; i++) {
        const char *name = layout->lineup->blitters[i]->name;
        if (has_mean(&means, name)) columns.names[columns.count++] = name;
        if (columns.count == MEANS_ACROSS) print_block(layout, &columns, &means);
    }
    print_block(layout, &columns, &means);
    bench_print_footnotes(layout, &means);
    bench_means_free(&means);
}

const Table bench_brief_table = {print_head, print_scene, print_means};
