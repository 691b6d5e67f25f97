#include "bench/results.h"

#include <math.h>
#include <stdio.h>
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

static const Result *first_built_in(const SceneResults *scene, int threads) {
    for (const Result *other = scene->results; other < scene->results + scene->count; other++) {
        if (other->role == ROLE_BLITTER && other->entry == ENTRY_REGULAR &&
            other->threads == threads) {
            return other;
        }
    }
    return NULL;
}

static bool is_rival(const SceneResults *scene, const Result *result, const Result *other,
                     Rival rival) {
    const bool matched = other->role == ROLE_PEER && other->threads <= result->threads;
    const bool peer = matched && !other->held_to;
    if (strcmp(other->setup, OPENGL_SETUP) == 0) {
        return peer && (rival == RIVAL_FASTEST_PEER || rival == RIVAL_OPENGL);
    }
    switch (rival) {
    case RIVAL_FASTEST_PEER: return peer;
    case RIVAL_BLEND2D: return peer && is_named(other, "blend2d");
    case RIVAL_BLEND2D_HELD: return matched && other->held_to && is_named(result, other->held_to);
    case RIVAL_SDL2_OR_PIXMAN:
        return peer && (is_named(other, "sdl2") || is_named(other, "pixman"));
    case RIVAL_SDL2: return peer && is_named(other, "sdl2");
    case RIVAL_CAIRO: return peer && is_named(other, "cairo");
    case RIVAL_LIBYUV: return peer && is_named(other, "libyuv");
    case RIVAL_BUILT_IN: return other != result && other == first_built_in(scene, result->threads);
    case RIVAL_ONE_THREAD:
        return other->role == result->role && is_named(other, result->name) &&
               other->threads == 1 && result->threads > 1;
    default: return false;
    }
}

const Result *bench_rival(const SceneResults *scene, const Result *result, Rival rival) {
    const Result *best = NULL;
    for (const Result *other = scene->results; other < scene->results + scene->count; other++) {
        if (!is_rival(scene, result, other, rival)) continue;
        if (other->outcome == OUTCOME_OUT_OF_TIME) return NULL;
        if (other->outcome != OUTCOME_MEASURED) continue;
        if (!best || other->seconds < best->seconds) best = other;
    }
    return best;
}

/* The formula is that of a box plot's notch, about a 95% interval. It takes samples for independent
 * draws of one time, which those of a machine that is busy with other work are not: so more samples
 * do not make up for a wide spread. */
double bench_error(double spread, int samples) {
    const double wide_spread = 0.5;
    if (samples < 3) return 1;
    return spread > wide_spread ? spread : 1.57 * spread / sqrt(samples);
}

static double error_of(const Result *result) {
    return bench_error(result->spread, result->samples);
}

static Ratio divide(const Result *above, const Result *below) {
    if (!above || above->outcome != OUTCOME_MEASURED || below->outcome != OUTCOME_MEASURED) {
        return (Ratio){0};
    }
    return (Ratio){above->seconds / below->seconds, hypot(error_of(above), error_of(below))};
}

Ratio bench_speedup(const SceneResults *scene, const Result *result, Rival rival) {
    if (rival != RIVAL_OLD) return divide(bench_rival(scene, result, rival), result);
    if (result->outcome != OUTCOME_MEASURED) return (Ratio){0};
    return (Ratio){result->old_seconds / result->seconds,
                   hypot(result->old_error, error_of(result))};
}

Ratio bench_cost(const SceneResults *scene, const Result *result) {
    for (int i = 0; i < scene->count && result->role == ROLE_BLITTER; i++) {
        const Result *other = &scene->results[i];
        const bool twin = other->role == ROLE_BASELINE && is_named(other, result->name) &&
                          other->threads == result->threads;
        if (twin || other->role == ROLE_YARDSTICK) return divide(result, other);
    }
    return (Ratio){0};
}

SetupName bench_setup_name(const Result *result) {
    SetupName name;
    (void)snprintf(name.text, sizeof name.text, "%s%s%s", result->setup, result->held_to ? "-" : "",
                   result->held_to ? result->held_to : "");
    return name;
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
