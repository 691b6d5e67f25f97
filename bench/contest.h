/* One scene, drawn by every contestant: each picture is checked, then all take turns at the clock.
 */
#ifndef WEFT_BENCH_CONTEST_H
#define WEFT_BENCH_CONTEST_H

#include "bench/renderers/renderer.h"
#include "bench/results.h"

enum {
    MAX_CHOICES = 16
};

/* Who takes part, in every scene of a run. */
typedef struct Lineup {
    const WeftBlitter *blitters[MAX_CHOICES];
    int blitter_count;
    int extra_count;    /* the last so many blitters draw only typical scenes */
    bool palette_remap; /* it joins in on the scenes that are made for it */
    const Renderer *peers[MAX_CHOICES];
    int peer_count;
    bool opengl; /* SDL's OpenGL renderer joins in on recordings */
    int threads[MAX_CHOICES];
    int thread_count;
} Lineup;

/* Times are on the clock of bench_now(). */
typedef struct Rules {
    int rounds;       /* if not 0, there are this many, and the times do not count */
    double finish;    /* the last round starts before this */
    double extension; /* or before this, if there have been fewer than three */
    double deadline;  /* after this no contestant starts */
    const char *save; /* NULL, or a folder for pictures; saving stops the clock */
} Rules;

/* Fills in all the results but the name. A wrong picture is a result, not a failure. Adds the
 * time spent saving to `paused`. */
WeftStatus bench_contest(const Scene *scene, const Lineup *lineup, Rules rules,
                         SceneResults *results, double *paused);

/* Of one of its blitters. */
Entry bench_entry_of(const Lineup *lineup, int index);

/* In a very small frame a few edges would decide the mean, so it counts as one of 320x180. */
Difference bench_tolerance_at(Difference tolerance, const WeftPixels *target);

/* Unless `folder` is NULL, writes SCENE.png there for a NULL result, and SCENE.NAME.png for a
 * picture that differs from that. Adds the time it takes to `paused`. */
WeftStatus bench_save_picture(const char *folder, const Scene *scene, const WeftPixels *picture,
                              const Result *result, double *paused);

#endif
