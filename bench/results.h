/* What a run measured, and the ratios that follow from it. */
#ifndef WEFT_BENCH_RESULTS_H
#define WEFT_BENCH_RESULTS_H

#include "bench/loading.h"
#include "bench/picture.h"
#include "bench/share.h"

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

/* Which scenes of a run a blitter draws, and so which means it is in. */
typedef enum Entry {
    ENTRY_REGULAR, /* all */
    ENTRY_EXTRA,   /* the typical ones */
    ENTRY_GUEST,   /* those that are made for it */
    ENTRY_PLUGIN,  /* all, but it may leave them to the built-in blitter */
} Entry;

/* The setup of the peer that is named after an OpenGL driver. */
#define OPENGL_SETUP "opengl"

/* Of one renderer, set up one way, on one scene. */
typedef struct Result {
    const char *name;    /* of the blitter, peer or yardstick */
    const char *setup;   /* "" if it has only one */
    const char *held_to; /* as in Job */
    Role role;
    Entry entry; /* of a blitter */
    int threads;
    Outcome outcome;
    char note[80]; /* "", or more on an outcome that is not MEASURED */
    int samples;
    Difference difference; /* from the picture that `simple` draws */

    /* These are 0 unless it was measured. */
    double seconds;     /* a frame: the median sample */
    double spread;      /* the interquartile range over the median */
    double misses;      /* of Weft's cache, in a timed frame on average */
    double old_seconds; /* in the report compared with; 0 if it has no such figure */
    double old_error;
    Share share; /* of a plug-in */

    /* The slowest frame of a recording: the median of the samples, and that of the first pass. */
    double worst_seconds, cold_seconds;
} Result;

typedef struct BaselineName {
    const char *name;
    const char *description;
} BaselineName;

typedef struct SceneResults {
    char *name;
    int width, height;
    int draws;
    int frames; /* of a recording; 0 for other scenes */
    bool typical;
    Gathered gathered;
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
    RIVAL_BLEND2D_HELD, /* to the blitter's instructions */
    RIVAL_SDL2_OR_PIXMAN,
    RIVAL_SDL2,
    RIVAL_CAIRO,
    RIVAL_LIBYUV,
    RIVAL_OPENGL,
    RIVAL_BUILT_IN,   /* the run's first built-in blitter, on as many threads */
    RIVAL_ONE_THREAD, /* the same blitter */
    RIVAL_OLD,        /* the same, in the report compared with */
    RIVAL_COUNT
} Rival;

/* A quotient of two times. */
typedef struct Ratio {
    double value; /* 0 unless both were measured */
    double error; /* the fraction of it by which noise in the samples may have moved it */
} Ratio;

/* Past this error, a figure is too noisy to trust. */
#define NOISY_ERROR 0.1

/* The error of a median, from its samples' spread and number. */
double bench_error(double spread, int samples);

/* NULL if none was measured, or if one was left out that might have been faster. */
const Result *bench_rival(const SceneResults *scene, const Result *result, Rival rival);

/* How many times as fast as the rival a result is. */
Ratio bench_speedup(const SceneResults *scene, const Result *result, Rival rival);

/* A blitter's time over that of the scene's baseline. */
Ratio bench_cost(const SceneResults *scene, const Result *result);

/* A result's setup, and after a hyphen what it is held to. */
typedef struct SetupName {
    char text[32];
} SetupName;

SetupName bench_setup_name(const Result *result);

/* Sets a result's time and spread from at least one sample. It sorts them. */
void bench_digest(Result *result, double *samples, int count);

/* "measured", "not installed" and so on. */
const char *bench_outcome_name(Outcome outcome);

#endif
