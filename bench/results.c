#include "bench/results.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void bench_report_free(Report *report) {
    for (int i = 0; i < report->count; i++) {
        free(report->scenes[i].name);
        free(report->scenes[i].results);
    }
    free(report->scenes);
    *report = (Report){0};
}

static bool is_named(const Result *result, const char *name) {
    return strcmp(result->name, name) == 0;
}

static bool is_rival(const Result *result, const Result *other, Rival rival) {
    const bool peer = other->role == ROLE_PEER && other->threads <= result->threads;
    switch (rival) {
    case RIVAL_FASTEST_PEER: return peer;
    case RIVAL_BLEND2D: return peer && is_named(other, "blend2d");
    case RIVAL_SDL2_OR_PIXMAN:
        return peer && (is_named(other, "sdl2") || is_named(other, "pixman"));
    case RIVAL_CAIRO: return peer && is_named(other, "cairo");
    case RIVAL_ONE_THREAD:
        return other->role == result->role && is_named(other, result->name) &&
               other->threads == 1 && result->threads > 1;
    default: return false;
    }
}

double bench_speedup(const SceneResults *scene, const Result *result, Rival rival) {
    if (result->outcome != OUTCOME_MEASURED) return 0;
    double best = rival == RIVAL_OLD ? result->old_seconds : 0;
    for (int i = 0; i < scene->count; i++) {
        const Result *other = &scene->results[i];
        if (!is_rival(result, other, rival)) continue;
        /* The rival that was left out might have been the fastest. */
        if (other->outcome == OUTCOME_OUT_OF_TIME) return 0;
        if (other->outcome != OUTCOME_MEASURED) continue;
        if (best == 0 || other->seconds < best) best = other->seconds;
    }
    return best / result->seconds;
}

double bench_cost(const SceneResults *scene, const Result *result) {
    for (int i = 0; i < scene->count && result->role == ROLE_BLITTER; i++) {
        const Result *other = &scene->results[i];
        const bool twin = other->role == ROLE_BASELINE && is_named(other, result->name) &&
                          other->threads == result->threads;
        if ((twin || other->role == ROLE_YARDSTICK) && other->outcome == OUTCOME_MEASURED) {
            return result->seconds / other->seconds;
        }
    }
    return 0;
}

static void add_to_summary(Summary *summary, const SceneResults *scene, const Result *result) {
    for (Rival rival = 0; rival < RIVAL_COUNT; rival++) {
        const double speedup = bench_speedup(scene, result, rival);
        if (speedup == 0) continue;
        Standing *standing = &summary->against[rival];
        const double weight = 1.0 / ++standing->scenes;
        standing->geometric_mean = pow(standing->geometric_mean, 1 - weight) * pow(speedup, weight);
        if (standing->scenes == 1 || speedup < standing->lowest) {
            standing->lowest = speedup;
            standing->lowest_scene = scene->name;
        }
    }
}

Summary *bench_summarize(const Report *report, int *count) {
    Summary *summaries = NULL;
    int used = 0;
    for (int i = 0; i < report->count; i++) {
        const SceneResults *scene = &report->scenes[i];
        for (int j = 0; j < scene->count; j++) {
            const Result *result = &scene->results[j];
            if (result->role != ROLE_BLITTER) continue;
            int at = 0;
            while (at < used && !(is_named(result, summaries[at].blitter) &&
                                  result->threads == summaries[at].threads)) {
                at++;
            }
            if (at == used) {
                summaries = bench_grow(summaries, used++, sizeof *summaries);
                summaries[at] = (Summary){.blitter = result->name, .threads = result->threads};
            }
            add_to_summary(&summaries[at], scene, result);
        }
    }
    *count = used;
    return summaries;
}

static int compare_samples(const void *a, const void *b) {
    const double first = *(const double *)a;
    const double second = *(const double *)b;
    return (first > second) - (first < second);
}

static double quantile(const double *sorted, int count, double fraction) {
    const double place = fraction * (count - 1);
    const double below = sorted[(int)floor(place)];
    return below + (sorted[(int)ceil(place)] - below) * (place - floor(place));
}

void bench_digest(Result *result, double *samples, int count) {
    qsort(samples, (size_t)count, sizeof *samples, compare_samples);
    result->samples = count;
    result->seconds = quantile(samples, count, 0.5);
    result->spread =
        (quantile(samples, count, 0.75) - quantile(samples, count, 0.25)) / result->seconds;
}

const char *bench_outcome_name(Outcome outcome) {
    static const char *const names[] = {
        [OUTCOME_MEASURED] = "measured",           [OUTCOME_WRONG] = "wrong picture",
        [OUTCOME_NOT_INSTALLED] = "not installed", [OUTCOME_NOT_APPLICABLE] = "not applicable",
        [OUTCOME_OUT_OF_TIME] = "out of time",
    };
    return names[outcome];
}
