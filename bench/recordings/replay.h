/* The contest on a recording: each renderer plays all its frames once to have its pictures checked,
 * and then all take turns at whole passes. */
#ifndef WEFT_BENCH_REPLAY_H
#define WEFT_BENCH_REPLAY_H

#include "bench/contest.h"

/* Makes the scene of a recording's file. */
WeftStatus bench_scene_read_recording(Scene *scene, const char *path);

/* As bench_contest. The time that it takes to draw the expected pictures is `paused` too. */
WeftStatus bench_replay(const Scene *scene, const Lineup *lineup, Rules rules,
                        SceneResults *results, double *paused);

/* Draws the last frame on one thread, into a new picture. Its data is for free(), also after a
 * failure. */
WeftStatus bench_replay_picture(const Scene *scene, const WeftBlitter *blitter,
                                WeftPixels *picture);

#endif
