/* One renderer on one job, from its first frame to its samples. Errors name it. */
#ifndef WEFT_BENCH_CONTESTANT_H
#define WEFT_BENCH_CONTESTANT_H

#include "bench/renderers/renderer.h"
#include "bench/results.h"

/* A turn is one frame that refills the CPU's caches, then timed frames for at least this long. */
#define TURN_SECONDS 0.001

/* Fill in the first three, and zero the rest. */
typedef struct Contestant {
    const Renderer *renderer;
    Job job;
    Result result;
    void *state;
    int frame;            /* the last one drawn */
    double frame_seconds; /* as last seen */
    double *samples;
    int sample_count;
    uint64_t timed_frames, timed_misses;
} Contestant;

/* Opens the renderer, warms it up, and draws frame 0: so the picture comes from what is timed. */
WeftStatus bench_contestant_start(Contestant *contestant);

/* Takes one sample. */
WeftStatus bench_contestant_take_turn(Contestant *contestant);

/* Puts the samples' figures into its result. */
void bench_contestant_finish(Contestant *contestant);

void bench_contestant_close(Contestant *contestant);

#endif
