/* Results as JSON, and old results read back. docs/benchmark.md describes the format. */
#include "bench/means.h"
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
    [RIVAL_FASTEST_PEER] = "fastest_peer",
    [RIVAL_BLEND2D] = "blend2d",
    [RIVAL_BLEND2D_HELD] = "blend2d_held",
    [RIVAL_SDL2_OR_PIXMAN] = "sdl2_or_pixman",
    [RIVAL_SDL2] = "sdl2",
    [RIVAL_CAIRO] = "cairo",
    [RIVAL_LIBYUV] = "libyuv",
    [RIVAL_OPENGL] = "opengl",
    [RIVAL_BUILT_IN] = "built_in",
    [RIVAL_ONE_THREAD] = "one_thread",
    [RIVAL_OLD] = "old",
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

static void add_error(cJSON *object, double error) {
    add_figure(object, "error", error);
    cJSON_AddBoolToObject(object, "noisy", error > NOISY_ERROR);
}

static cJSON *append_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

static void write_result(cJSON *object, const SceneResults *scene, const Result *result) {
    cJSON_AddStringToObject(object, "name", result->name);
    cJSON_AddStringToObject(object, "setup", bench_setup_name(result).text);
    if (result->held_to) cJSON_AddStringToObject(object, "held_to", result->held_to);
    cJSON_AddStringToObject(object, "role", role_names[result->role]);
    cJSON_AddNumberToObject(object, "threads", result->threads);
    cJSON_AddStringToObject(object, "outcome", bench_outcome_name(result->outcome));
    if (*result->note) cJSON_AddStringToObject(object, "note", result->note);
    if (result->outcome > OUTCOME_WRONG) return;
    if (result->role != ROLE_YARDSTICK) {
        cJSON_AddNumberToObject(object, "worst_difference", result->difference.worst);
        add_figure(object, "mean_difference", result->difference.mean);
    }
    if (result->outcome != OUTCOME_MEASURED) return;
    add_figure(object, "ms", result->seconds * 1e3);
    add_if_known(object, "worst_ms", result->worst_seconds * 1e3);
    add_if_known(object, "cold_ms", result->cold_seconds * 1e3);
    add_figure(object, "spread", result->spread);
    cJSON_AddNumberToObject(object, "samples", result->samples);
    add_error(object, bench_error(result->spread, result->samples));
    add_if_known(object, "sprites_per_second", scene->draws / result->seconds);
    add_if_known(object, "old_ms", result->old_seconds * 1e3);
    add_if_known(object, "cost", bench_cost(scene, result).value);
    if (result->role != ROLE_BLITTER) return;
    if (scene->frames == 0) add_figure(object, "misses", result->misses);
    if (result->entry == ENTRY_PLUGIN) {
        add_figure(object, "share", result->share.pixels);
        cJSON_AddNumberToObject(object, "encoded_bytes", (double)result->share.encoded_bytes);
        cJSON_AddNumberToObject(object, "rgba_bytes", (double)result->share.rgba_bytes);
    }
    cJSON *speedups = cJSON_AddObjectToObject(object, "speedup");
    for (Rival rival = 0; rival < RIVAL_COUNT; rival++) {
        add_if_known(speedups, rival_names[rival], bench_speedup(scene, result, rival).value);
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
    }
    if (scene->frames > 0) {
        cJSON_AddNumberToObject(object, "frames", scene->frames);
    } else if (!scene->skipped) {
        cJSON_AddNumberToObject(object, "cache_bytes", (double)scene->cache.bytes);
        cJSON_AddNumberToObject(object, "encoded_bytes", (double)scene->cache.encoded_bytes);
        add_if_known(object, "decode_ms", scene->loading.decode_seconds * 1e3);
        add_if_known(object, "encode_ms", scene->loading.encode_seconds * 1e3);
        if (scene->baseline) cJSON_AddStringToObject(object, "baseline", scene->baseline->name);
    }
    if (scene->gathered.files > 0) {
        cJSON_AddNumberToObject(object, "files_read", scene->gathered.files);
        cJSON_AddNumberToObject(object, "files_skipped", scene->gathered.skipped);
        cJSON_AddNumberToObject(object, "sheets", scene->gathered.sheets);
        cJSON_AddNumberToObject(object, "sprites", scene->gathered.sprites);
    }
    cJSON *results = cJSON_AddArrayToObject(object, "results");
    for (int i = 0; i < scene->count; i++) {
        write_result(append_object(results), scene, &scene->results[i]);
    }
}

static void write_member(cJSON *array, const Group *group, const Member *member) {
    for (Rival rival = 0; rival < RIVAL_COUNT; rival++) {
        const Standing *standing = &member->against[rival];
        if (standing->scenes == 0) continue;
        cJSON *object = append_object(array);
        cJSON_AddStringToObject(object, "blitter", member->blitter);
        cJSON_AddNumberToObject(object, "threads", member->threads);
        cJSON_AddStringToObject(object, "against", rival_names[rival]);
        cJSON_AddStringToObject(object, "over", bench_group_name(group));
        add_figure(object, "speedup", standing->mean.value);
        add_error(object, standing->mean.error);
        cJSON_AddNumberToObject(object, "scenes", standing->scenes);
        add_figure(object, "lowest", standing->lowest);
        cJSON_AddStringToObject(object, "lowest_scene", standing->lowest_scene);
    }
}

static bool has_blitter(const Group *group, const char *blitter) {
    for (int i = 0; i < group->count; i++) {
        if (strcmp(group->members[i].blitter, blitter) == 0) return true;
    }
    return false;
}

/* "means" has each blitter once. The first group's members are in the later groups too. */
static void write_means(cJSON *root, const Report *report) {
    cJSON *own = cJSON_AddArrayToObject(root, "means");
    cJSON *beside = cJSON_AddArrayToObject(root, "means_beside");
    Means means = bench_means(report);
    for (const Group *group = means.groups; group < means.groups + means.count; group++) {
        for (int i = 0; i < group->count; i++) {
            const Member *member = &group->members[i];
            const bool again = group > means.groups && has_blitter(means.groups, member->blitter);
            write_member(again ? beside : own, group, member);
        }
    }
    bench_means_free(&means);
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
    write_means(root, report);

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

static double recall_error(const cJSON *old) {
    const double spread = cJSON_GetNumberValue(bench_json_member(old, "spread"));
    const cJSON *samples = bench_json_member(old, "samples");
    const bool known = spread >= 0 && isfinite(spread) && cJSON_IsNumber(samples);
    return bench_error(spread, known ? samples->valueint : 0);
}

static void recall_result(Result *result, const cJSON *old_results) {
    for (const cJSON *old = old_results ? old_results->child : NULL; old; old = old->next) {
        const double ms = cJSON_GetNumberValue(bench_json_member(old, "ms"));
        if (has_text(old, "name", result->name) &&
            has_text(old, "setup", bench_setup_name(result).text) &&
            has_text(old, "role", role_names[result->role]) &&
            has_number(old, "threads", result->threads) && ms > 0 && isfinite(ms)) {
            result->old_seconds = ms / 1e3;
            result->old_error = recall_error(old);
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
