#define _XOPEN_SOURCE 700

#include "bench/run.h"

#include "bench/recordings/replay.h"
#include "bench/report.h"
#include "src/base/printable.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Unless the user chooses, a run takes the longer of these. */
static const double usual_seconds = 25;
static const double seconds_a_scene = 1.5;
static const double seconds_a_recording = 40;

/* The last part of a path, and for a file without its ending. */
static char *name_after(const char *path, bool file) {
    size_t end = strlen(path);
    while (end > 1 && path[end - 1] == '/') end--;
    size_t start = end;
    while (start > 0 && path[start - 1] != '/') start--;
    const char *dot = strrchr(path + start, '.');
    if (file && dot && dot > path + start) end = (size_t)(dot - path);
    return bench_copy_text(path + start, end - start);
}

static bool has_source(const Plan *plan, const char *name) {
    for (int i = 0; i < plan->source_count; i++) {
        if (strcmp(plan->sources[i].name, name) == 0) return true;
    }
    return false;
}

void bench_plan_add(Plan *plan, Source source) {
    const char *path = source.file ? source.file : source.folder;
    char *resolved = source.folder ? realpath(path, NULL) : NULL; /* "." has a name too */
    if (resolved) path = resolved;
    char *stem = name_after(path ? path : source.recipe->name, source.file != NULL);
    free(resolved);

    /* Names tell apart the pictures saved, and the scenes of two reports. */
    const size_t size = strlen(stem) + sizeof "-2147483647";
    source.name = bench_allocate(1, size);
    (void)snprintf(source.name, size, "%s", stem);
    for (int i = 2; has_source(plan, source.name); i++) {
        (void)snprintf(source.name, size, "%s-%d", stem, i);
    }
    free(stem);
    plan->sources = bench_grow(plan->sources, plan->source_count, sizeof source);
    plan->sources[plan->source_count++] = source;
}

static bool holds_any(const char *name, const char *words) {
    char *copy = bench_copy_text(words, strlen(words));
    const char *word = strtok(copy, ", ");
    while (word && !strstr(name, word)) word = strtok(NULL, ", ");
    const bool found = word != NULL;
    free(copy);
    return found;
}

void bench_plan_filter(Plan *plan, const char *words) {
    int kept = 0;
    for (int i = 0; i < plan->source_count; i++) {
        if (holds_any(plan->sources[i].name, words)) {
            plan->sources[kept++] = plan->sources[i];
        } else {
            free(plan->sources[i].name);
        }
    }
    plan->source_count = kept;
}

void bench_plan_free(Plan *plan) {
    for (int i = 0; i < plan->source_count; i++) free(plan->sources[i].name);
    free(plan->sources);
}

static WeftStatus make_scene(const Plan *plan, const Source *source, Scene *scene) {
    *scene = (Scene){.name = bench_copy_text(source->name, strlen(source->name)),
                     .width = plan->width,
                     .height = plan->height};
    WeftStatus status = WEFT_OK;
    if (source->recipe) status = bench_scene_build(scene, source->recipe);
    if (source->file) status = bench_scene_open(scene, source->file);
    if (source->folder) status = bench_scene_gather(scene, source->folder);
    if (status == WEFT_OK) bench_scene_find_hidden(scene);
    return status;
}

static bool is_typical(const Source *source) {
    return !source->recipe || source->recipe->typical;
}

/* The shares of the time that the scenes from `first` on get: two if extra blitters join in. */
static int shares_from(const Plan *plan, int first) {
    int shares = 0;
    for (int i = first; i < plan->source_count; i++) {
        shares += is_typical(&plan->sources[i]) && plan->lineup.extra_count > 0 ? 2 : 1;
    }
    return shares;
}

/* Each scene gets its part of the time that is left. It may overrun that to check its pictures and
 * get a few samples, but leaves each scene after it a third of its part. */
static Rules rules_for(const Plan *plan, int index, double end) {
    const double now = bench_now();
    const double later = (end - now) * shares_from(plan, index + 1) / shares_from(plan, index);
    const double own = end - now - later;
    const double deadline = fmin(end - later / 3, now + 4 * own);
    return (Rules){.rounds = plan->rounds,
                   .finish = now + own * 0.95,
                   .extension = fmin(now + 2 * own, deadline),
                   .deadline = deadline,
                   .save = plan->save};
}

/* Builds the scene unless it has been read. `end` moves on by the time spent saving pictures. */
static WeftStatus run_scene(const Plan *plan, int index, Scene *scene, double *end,
                            SceneResults *results) {
    const Source *source = &plan->sources[index];
    results->name = bench_copy_text(source->name, strlen(source->name));
    results->typical = is_typical(source);
    if (plan->rounds == 0 && bench_now() > *end) {
        results->skipped = bench_outcome_name(OUTCOME_OUT_OF_TIME);
        return WEFT_OK;
    }
    const Rules rules = rules_for(plan, index, *end);
    WeftStatus status = source->recipe ? make_scene(plan, source, scene) : WEFT_OK;
    if (status == WEFT_OK) {
        status = (scene->recording ? bench_replay : bench_contest)(scene, &plan->lineup, rules,
                                                                   results, end);
    }
    bench_scene_free(scene);
    return status;
}

/* With no such source, it only wipes the line. */
static void show_progress(const Plan *plan, int index) {
    if (!isatty(STDERR_FILENO)) return;
    (void)fflush(stdout);
    (void)fputs("\r\033[K", stderr);
    if (index >= plan->source_count) return;
    char name[60];
    weft_copy_printable(name, sizeof name, plan->sources[index].name);
    (void)fprintf(stderr, "[%d/%d] %s", index + 1, plan->source_count, name);
}

static Layout layout_for(const Plan *plan) {
    Layout layout = {.lineup = &plan->lineup,
                     .compared = plan->compare != NULL,
                     .own_scenes = !plan->sources[0].recipe};
    for (int i = 0; i < plan->source_count; i++) {
        const int length = (int)strlen(plan->sources[i].name);
        if (length > layout.longest_name) layout.longest_name = length;
    }
    return layout;
}

static WeftStatus run_scenes(const Plan *plan, Scene *scenes, const cJSON *old, Report *report) {
    const Table *table = plan->detail ? &bench_detailed_table : &bench_brief_table;
    Layout layout = layout_for(plan);
    double needed = 0;
    for (int i = 0; i < plan->source_count; i++) {
        needed += scenes[i].recording ? seconds_a_recording : seconds_a_scene;
    }
    const double usual = fmax(usual_seconds, needed);
    double end = bench_now() + (plan->seconds > 0 ? plan->seconds : usual);
    for (int i = 0; i < plan->source_count; i++) {
        SceneResults *results = &report->scenes[report->count++];
        show_progress(plan, i);
        const WeftStatus status = run_scene(plan, i, &scenes[i], &end, results);
        show_progress(plan, plan->source_count);
        if (status != WEFT_OK) return status;
        if (old) bench_recall(results, old);
        if (plan->json) continue;
        if (i == 0) table->print_head(&layout);
        table->print_scene(&layout, results);
    }
    if (plan->json) return bench_print_json(report, &plan->lineup);
    table->print_means(&layout, report);
    return WEFT_OK;
}

/* The user's files are all read first: a broken one then fails at once, and no saved picture can
 * replace one that a later scene needs. */
static WeftStatus read_and_run(const Plan *plan, const cJSON *old, Report *report) {
    Scene *scenes = bench_allocate(plan->source_count, sizeof *scenes);
    WeftStatus status = WEFT_OK;
    for (int i = 0; i < plan->source_count && status == WEFT_OK; i++) {
        if (!plan->sources[i].recipe) status = make_scene(plan, &plan->sources[i], &scenes[i]);
    }
    if (status == WEFT_OK) status = run_scenes(plan, scenes, old, report);
    for (int i = 0; i < plan->source_count; i++) bench_scene_free(&scenes[i]);
    free(scenes);
    return status;
}

static WeftStatus find_wrong_picture(const Report *report) {
    for (int i = 0; i < report->count; i++) {
        const SceneResults *scene = &report->scenes[i];
        for (int j = 0; j < scene->count; j++) {
            if (scene->results[j].outcome != OUTCOME_WRONG) continue;
            return weft_fail(WEFT_ERROR_DATA, "%s drew a wrong picture of %s; --save DIR keeps it",
                             scene->results[j].name, scene->name);
        }
    }
    return WEFT_OK;
}

static WeftStatus check_comparison(const Report *report, const char *path) {
    for (int i = 0; i < report->count; i++) {
        for (int j = 0; j < report->scenes[i].count; j++) {
            if (report->scenes[i].results[j].old_seconds > 0) return WEFT_OK;
        }
    }
    return weft_fail(WEFT_ERROR_DATA,
                     "%s: no result has the scene, size and renderer of one in this run", path);
}

WeftStatus bench_run(const Plan *plan) {
    if (plan->save && mkdir(plan->save, 0777) != 0 && errno != EEXIST) {
        return weft_fail(WEFT_ERROR_FILE, "%s: %s", plan->save, strerror(errno));
    }
    cJSON *old = plan->compare ? bench_read_report(plan->compare) : NULL;
    if (plan->compare && !old) return weft_error_status();

    Report report = {.scenes = bench_allocate(plan->source_count, sizeof(SceneResults))};
    WeftStatus status = read_and_run(plan, old, &report);
    if (status == WEFT_OK) status = find_wrong_picture(&report);
    if (status == WEFT_OK && old) status = check_comparison(&report, plan->compare);
    bench_report_free(&report);
    cJSON_Delete(old);
    return status;
}
