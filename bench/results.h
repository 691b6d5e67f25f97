/* What a run measured, and the ratios that follow from it. */
#ifndef WEFT_BENCH_RESULTS_H
#define WEFT_BENCH_RESULTS_H

#include "bench/loading.h"
#include "bench/picture.h"

typedef enum Role {
    ROLE_BLITTER,
    ROLE_BASELINE, /* a blitter on the scene's twin */
    ROLE_PEER,
    ROLE_YARDSTICK,
} Role;

typedef enum Outcome {
    OUTCOME_MEASURED,
    OUTCOME_WRONG, /* its picture is outside its tolerance */
    OUTCOME_NOT_INSTALLED,
    OUTCOME_NOT_APPLICABLE,
    OUTCOME_OUT_OF_TIME,
} Outcome;

/* Of one renderer, set up one way, on one scene. */
typedef struct Result {
    const char *name;  /* of the blitter, peer or yardstick */
    const char *setup; /* "" if it has only one */
    Role role;
    int threads;
    Outcome outcome;
    int samples;
    Difference difference; /* from the picture that `simple` draws */

    /* These are 0 unless it was measured. */
    double seconds;     /* a frame: the median sample */
    double spread;      /* the interquartile range over the median */
    double old_seconds; /* in the report compared with; 0 if it has no such figure */
} Result;

typedef struct BaselineName {
    const char *name;
    const char *description;
} BaselineName;

typedef struct SceneResults {
    char *name;
    int width, height;
    int draws;
    const char *skipped;          /* NULL, or why nothing was measured */
    const BaselineName *baseline; /* NULL, or what costs are set against */

    /* For the first blitter. */
    WeftCacheStats cache;
    size_t rgba_bytes;
    Loading loading;

    Result *results;
    int count;
} SceneResults;

typedef struct Report {
    SceneResults *scenes;
    int count;
} Report;

void bench_report_free(Report *report);

/* What a blitter's time is set against. Peers have at most as many threads as it has, and the
 * fastest of their setups counts. */
typedef enum Rival {
    RIVAL_FASTEST_PEER,
    RIVAL_BLEND2D,
    RIVAL_SDL2_OR_PIXMAN,
    RIVAL_CAIRO,
    RIVAL_ONE_THREAD, /* the same blitter */
    RIVAL_OLD,        /* the same, in the report compared with */
    RIVAL_COUNT
} Rival;

/* How many times as fast as the rival a result is; 0 unless both were measured. */
double bench_speedup(const SceneResults *scene, const Result *result, Rival rival);

/* A blitter's time over that of the scene's baseline; 0 unless both were measured. */
double bench_cost(const SceneResults *scene, const Result *result);

/* A blitter's speedups against one rival, over all the scenes that have one. */
typedef struct Standing {
    int scenes;
    double geometric_mean;
    double lowest;
    const char *lowest_scene;
} Standing;

typedef struct Summary {
    const char *blitter;
    int threads;
    Standing against[RIVAL_COUNT];
} Summary;

/* One summary for each blitter and thread count, for free(). */
Summary *bench_summarize(const Report *report, int *count);

/* Sets a result's time and spread from at least one sample. It sorts them. */
void bench_digest(Result *result, double *samples, int count);

/* "measured", "not installed" and so on. */
const char *bench_outcome_name(Outcome outcome);

#endif
