/* Results as a table of 80 columns. */
#include "bench/report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SCENE_COLUMNS = 16,
    RENDERER_COLUMNS = 14
};

typedef struct Cell {
    char text[40];
} Cell;

/* Prints at most that many characters of UTF-8 text, and returns how many more would fit. */
static int print_cut(const char *text, int columns) {
    for (; *text; text++) {
        const bool starts_character = ((unsigned char)*text & 0xc0) != 0x80;
        if (starts_character && columns == 0) break;
        columns -= starts_character;
        putchar(*text);
    }
    return columns;
}

static void print_name(const char *text, int columns) {
    printf("%*s", print_cut(text, columns) + 1, "");
}

static Cell format_ratio(double ratio) {
    Cell cell = {"-"};
    const int decimals = (ratio < 0.1) + (ratio < 99 ? 2 : 0);
    if (ratio > 0) (void)snprintf(cell.text, sizeof cell.text, "%.*fx", decimals, ratio);
    return cell;
}

static Cell format_rate(double rate) {
    Cell cell = {"-"};
    if (rate >= 1e6) {
        (void)snprintf(cell.text, sizeof cell.text, "%.2fM", rate / 1e6);
    } else if (rate >= 1e3) {
        (void)snprintf(cell.text, sizeof cell.text, "%.1fk", rate / 1e3);
    } else if (rate > 0) {
        (void)snprintf(cell.text, sizeof cell.text, "%.0f", rate);
    }
    return cell;
}

static Cell format_spread(const Result *result) {
    Cell cell = {"-"};
    if (result->samples > 2) {
        (void)snprintf(cell.text, sizeof cell.text, "%.0f%%", result->spread * 100);
    }
    return cell;
}

void bench_print_head(const Lineup *lineup, bool compared) {
    const Machine machine = bench_machine();
    printf("Weft %s, %.36s, %d cores, %.20s\nPeers:", weft_version(), machine.cpu, machine.cores,
           machine.compiler);
    for (int i = 0; i < lineup->peer_count; i++) {
        const Renderer *peer = lineup->peers[i];
        printf(" %s %s", peer->name, peer->draw ? peer->version() : "absent");
    }
    printf("\n\nscene            renderer  threads ms/frame sprites/s spread vs peer %s\n",
           compared ? " vs old" : "   cost");
}

static void print_figures(const SceneResults *scene, const Result *result, bool compared) {
    const double cost = bench_cost(scene, result);
    const double speedup =
        result->role == ROLE_YARDSTICK ? 0 : bench_speedup(scene, result, RIVAL_FASTEST_PEER);
    printf("%2d %8.3f %9s %6s %7s", result->threads, result->seconds * 1e3,
           format_rate(scene->draws / result->seconds).text, format_spread(result).text,
           format_ratio(speedup).text);
    if (compared) {
        printf(" %7s", format_ratio(bench_speedup(scene, result, RIVAL_OLD)).text);
    } else if (cost > 0) {
        printf(" %7s", format_ratio(cost).text);
    }
    putchar('\n');
}

static void print_result(const SceneResults *scene, const Result *result, bool compared) {
    Cell name;
    const char *setup = result->role == ROLE_BASELINE ? scene->baseline->name : result->setup;
    (void)snprintf(name.text, sizeof name.text, "%s %s", result->name, setup);
    print_name(scene->name, SCENE_COLUMNS);
    print_name(name.text, RENDERER_COLUMNS);
    if (result->outcome == OUTCOME_MEASURED) {
        print_figures(scene, result, compared);
    } else if (result->outcome == OUTCOME_WRONG) {
        printf("%2d  WRONG PICTURE: off by up to %d, mean %.2f\n", result->threads,
               result->difference.worst, result->difference.mean);
    } else {
        printf("    not measured: %s\n", bench_outcome_name(result->outcome));
    }
}

static void print_notes(const SceneResults *scene, bool compared) {
    const Loading *loading = &scene->loading;
    if (scene->baseline && !compared) {
        printf("  cost: the time over that of %s\n", scene->baseline->description);
    }
    if (loading->decode_seconds > 0) {
        printf("  loading: decode %.2f ms, encode %.2f ms (%s); encoded size %s RGBA\n",
               loading->decode_seconds * 1e3, loading->encode_seconds * 1e3,
               format_ratio(loading->encode_seconds / loading->decode_seconds).text,
               format_ratio((double)scene->cache.encoded_bytes / (double)scene->rgba_bytes).text);
    }
}

void bench_print_scene(const SceneResults *scene, bool compared) {
    putchar('\n');
    if (scene->skipped) {
        print_name(scene->name, SCENE_COLUMNS + 1 + RENDERER_COLUMNS);
        printf("    not measured: %s\n", scene->skipped);
    }
    for (int i = 0; i < scene->count; i++) {
        const Result *result = &scene->results[i];
        const bool implied = result->role == ROLE_BASELINE && result->outcome != OUTCOME_WRONG;
        const bool beside_the_point =
            result->role == ROLE_PEER && result->outcome == OUTCOME_NOT_APPLICABLE;
        if (!implied && !beside_the_point) print_result(scene, result, compared);
    }
    print_notes(scene, compared);
}

static void print_mean(const Summary *summary, Rival rival) {
    static const char *const names[RIVAL_COUNT] = {
        [RIVAL_FASTEST_PEER] = "the fastest peer", [RIVAL_BLEND2D] = "blend2d",
        [RIVAL_SDL2_OR_PIXMAN] = "sdl2 or pixman", [RIVAL_CAIRO] = "cairo",
        [RIVAL_ONE_THREAD] = "one thread",         [RIVAL_OLD] = "the old report",
    };
    const Standing *standing = &summary->against[rival];
    print_name(names[rival], SCENE_COLUMNS);
    print_name(summary->blitter, RENDERER_COLUMNS);
    printf("%2d %8s %7d %7s  ", summary->threads, format_ratio(standing->geometric_mean).text,
           standing->scenes, format_ratio(standing->lowest).text);
    print_cut(standing->lowest_scene, SCENE_COLUMNS);
    putchar('\n');
}

void bench_print_means(const Report *report) {
    int count = 0;
    Summary *summaries = bench_summarize(report, &count);
    bool headed = false;
    for (Rival rival = 0; rival < RIVAL_COUNT; rival++) {
        for (int i = 0; i < count; i++) {
            if (summaries[i].against[rival].scenes == 0) continue;
            if (!headed) puts("\nspeed against    blitter   threads  geomean  scenes  lowest  in");
            headed = true;
            print_mean(&summaries[i], rival);
        }
    }
    free(summaries);
}
