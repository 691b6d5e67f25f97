/* A whole run: the scenes one after another, within a budget of time. */
#ifndef WEFT_BENCH_RUN_H
#define WEFT_BENCH_RUN_H

#include "bench/contest.h"
#include "bench/scenes/catalog.h"

/* A scene that is yet to be made: exactly one of the last three is set. */
typedef struct Source {
    char *name;
    const Recipe *recipe;
    const char *file;
    const char *folder;
} Source;

typedef struct Plan {
    Source *sources;
    int source_count;
    int width, height; /* 0 leaves each scene its own size */
    Lineup lineup;
    int seconds; /* 0 chooses by the number of scenes */
    int rounds;  /* if not 0, each scene gets this many, however long that takes */
    bool json, detail;
    const char *save;    /* NULL, or a folder */
    const char *compare; /* NULL, or an old report */
} Plan;

/* Adds a source, and names it. */
void bench_plan_add(Plan *plan, Source source);

/* Keeps the sources whose names hold one of the words, which commas separate. */
void bench_plan_filter(Plan *plan, const char *words);

void bench_plan_free(Plan *plan);

/* Prints the results. A wrong picture is a failure, once all else has been measured. */
WeftStatus bench_run(const Plan *plan);

#endif
