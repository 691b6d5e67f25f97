/* Results as JSON, and old results read back. docs/benchmark.md describes the format. */
#include "bench/report.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const role_names[] = {[ROLE_BLITTER] = "blitter",
                                         [ROLE_BASELINE] = "baseline",
                                         [ROLE_PEER] = "peer",
                                         [ROLE_YARDSTICK] = "yardstick"};

static const char *const rival_names[RIVAL_COUNT] = {
    [RIVAL_FASTEST_PEER] = "fastest_peer",     [RIVAL_BLEND2D] = "blend2d",
    [RIVAL_SDL2_OR_PIXMAN] = "sdl2_or_pixman", [RIVAL_CAIRO] = "cairo",
    [RIVAL_ONE_THREAD] = "one_thread",         [RIVAL_OLD] = "old",
};

/* To five digits, which is more than a clock can tell. */
static void add_figure(cJSON *object, const char *name, double value) {
    char text[32];
    (void)snprintf(text, sizeof text, "%.5g", value);
    cJSON_AddNumberToObject(object, name, strtod(text, NULL));
}

static void add_if_known(cJSON *object, const char *name, double value) {
    if (value > 0) add_figure(object, name, value);
}

static cJSON *append_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

static void write_result(cJSON *object, const SceneResults *scene, const Result *result) {
    cJSON_AddStringToObject(object, "name", result->name);
    cJSON_AddStringToObject(object, "setup", result->setup);
    cJSON_AddStringToObject(object, "role", role_names[result->role]);
    cJSON_AddNumberToObject(object, "threads", result->threads);
    cJSON_AddStringToObject(object, "outcome", bench_outcome_name(result->outcome));
    if (result->outcome > OUTCOME_WRONG) return;
    if (result->role != ROLE_YARDSTICK) {
        cJSON_AddNumberToObject(object, "worst_difference", result->difference.worst);
        add_figure(object, "mean_difference", result->difference.mean);
    }
    if (result->outcome != OUTCOME_MEASURED) return;
    add_figure(object, "ms", result->seconds * 1e3);
    add_figure(object, "spread", result->spread);
    cJSON_AddNumberToObject(object, "samples", result->samples);
    add_if_known(object, "sprites_per_second", scene->draws / result->seconds);
    add_if_known(object, "old_ms", result->old_seconds * 1e3);
    add_if_known(object, "cost", bench_cost(scene, result));
    if (result->role != ROLE_BLITTER) return;
    cJSON *speedups = cJSON_AddObjectToObject(object, "speedup");
    for (Rival rival = 0; rival < RIVAL_COUNT; rival++) {
        add_if_known(speedups, rival_names[rival], bench_speedup(scene, result, rival));
    }
}

static void write_scene(cJSON *object, const SceneResults *scene) {
    cJSON_AddStringToObject(object, "name", scene->name);
    if (scene->skipped) {
        cJSON_AddStringToObject(object, "skipped", scene->skipped);
    } else {
        cJSON_AddNumberToObject(object, "width", scene->width);
        cJSON_AddNumberToObject(object, "height", scene->height);
        cJSON_AddNumberToObject(object, "draws", scene->draws);
        cJSON_AddNumberToObject(object, "rgba_bytes", (double)scene->rgba_bytes);
        cJSON_AddNumberToObject(object, "cache_bytes", (double)scene->cache.bytes);
        cJSON_AddNumberToObject(object, "encoded_bytes", (double)scene->cache.encoded_bytes);
        add_if_known(object, "decode_ms", scene->loading.decode_seconds * 1e3);
        add_if_known(object, "encode_ms", scene->loading.encode_seconds * 1e3);
        if (scene->baseline) cJSON_AddStringToObject(object, "baseline", scene->baseline->name);
    }
    cJSON *results = cJSON_AddArrayToObject(object, "results");
    for (int i = 0; i < scene->count; i++) {
        write_result(append_object(results), scene, &scene->results[i]);
    }
}

static void write_means(cJSON *array, const Report *report) {
    int count = 0;
    Summary *summaries = bench_summarize(report, &count);
    for (int i = 0; i < count; i++) {
        for (Rival rival = 0; rival < RIVAL_COUNT; rival++) {
            const Standing *standing = &summaries[i].against[rival];
            if (standing->scenes == 0) continue;
            cJSON *object = append_object(array);
            cJSON_AddStringToObject(object, "blitter", summaries[i].blitter);
            cJSON_AddNumberToObject(object, "threads", summaries[i].threads);
            cJSON_AddStringToObject(object, "against", rival_names[rival]);
            add_figure(object, "speedup", standing->geometric_mean);
            cJSON_AddNumberToObject(object, "scenes", standing->scenes);
            add_figure(object, "lowest", standing->lowest);
            cJSON_AddStringToObject(object, "lowest_scene", standing->lowest_scene);
        }
    }
    free(summaries);
}

static void write_setting(cJSON *root, const Lineup *lineup) {
    const Machine machine = bench_machine();
    cJSON_AddNumberToObject(root, "version", FORMAT_VERSION);
    cJSON_AddStringToObject(root, "weft", weft_version());
    cJSON_AddStringToObject(root, "cpu", machine.cpu);
    cJSON_AddNumberToObject(root, "cores", machine.cores);
    cJSON_AddStringToObject(root, "compiler", machine.compiler);
    cJSON *peers = cJSON_AddObjectToObject(root, "peers");
    for (int i = 0; i < lineup->peer_count; i++) {
        const Renderer *peer = lineup->peers[i];
        cJSON_AddItemToObject(peers, peer->name,
                              peer->draw ? cJSON_CreateString(peer->version())
                                         : cJSON_CreateNull());
    }
}

WeftStatus bench_print_json(const Report *report, const Lineup *lineup) {
    cJSON *root = cJSON_CreateObject();
    write_setting(root, lineup);
    cJSON *scenes = cJSON_AddArrayToObject(root, "scenes");
    for (int i = 0; i < report->count; i++) write_scene(append_object(scenes), &report->scenes[i]);
    write_means(cJSON_AddArrayToObject(root, "means"), report);

    char *text = cJSON_Print(root);
    cJSON_Delete(root);
    if (!text) return weft_fail(WEFT_ERROR_MEMORY, "no memory for the report");
    puts(text);
    cJSON_free(text);
    return WEFT_OK;
}

cJSON *bench_read_report(const char *path) {
    cJSON *root = bench_json_read(path);
    if (!root || cJSON_IsArray(bench_json_member(root, "scenes"))) return root;
    cJSON_Delete(root);
    weft_fail(WEFT_ERROR_DATA, "%s: not from `weft bench --json`: it has no \"scenes\"", path);
    return NULL;
}

static bool has_text(const cJSON *object, const char *name, const char *text) {
    const char *value = cJSON_GetStringValue(bench_json_member(object, name));
    return value && strcmp(value, text) == 0;
}

static bool has_number(const cJSON *object, const char *name, int number) {
    return cJSON_GetNumberValue(bench_json_member(object, name)) == number;
}

static void recall_result(Result *result, const cJSON *old_results) {
    for (const cJSON *old = old_results ? old_results->child : NULL; old; old = old->next) {
        const double ms = cJSON_GetNumberValue(bench_json_member(old, "ms"));
        if (has_text(old, "name", result->name) && has_text(old, "setup", result->setup) &&
            has_text(old, "role", role_names[result->role]) &&
            has_number(old, "threads", result->threads) && ms > 0 && isfinite(ms)) {
            result->old_seconds = ms / 1e3;
        }
    }
}

void bench_recall(SceneResults *scene, const cJSON *old) {
    for (const cJSON *entry = bench_json_member(old, "scenes")->child; entry; entry = entry->next) {
        if (!has_text(entry, "name", scene->name) || !has_number(entry, "width", scene->width) ||
            !has_number(entry, "height", scene->height)) {
            continue;
        }
        for (int i = 0; i < scene->count; i++) {
            recall_result(&scene->results[i], bench_json_member(entry, "results"));
        }
    }
}
