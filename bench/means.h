/* Geometric means of a run's speedups, in groups within which blitters can be compared. */
#ifndef WEFT_BENCH_MEANS_H
#define WEFT_BENCH_MEANS_H

#include "bench/results.h"

/* A blitter's speedups against one rival. */
typedef struct Standing {
    int scenes;
    Ratio mean;
    double lowest;
    const char *lowest_scene;
} Standing;

/* One blitter on one number of threads. */
typedef struct Member {
    const char *blitter;
    int threads;
    Standing against[RIVAL_COUNT];
} Member;

/* Against any one rival, all the members that meet it have their means over the same scenes. */
typedef struct Group {
    /* REGULAR: all scenes. EXTRA: the typical ones. Otherwise those in which `guest` drew. */
    Entry entry;
    const char *guest;
    int scenes;
    Member *members;
    int count;
} Group;

typedef struct Means {
    Group *groups;
    int count;
} Means;

/* The result borrows names from the report. */
Means bench_means(const Report *report);
void bench_means_free(Means *means);

/* "all", "typical", or the name of the guest. */
const char *bench_group_name(const Group *group);

#endif
