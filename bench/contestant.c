#include "bench/contestant.h"

#include <limits.h>
#include <stdlib.h>

/* Frames longer than this gain nothing from the first of a turn. */
static const double slow_seconds = 0.012;

/* Weft is warm once its cache has stayed the same for QUIET_FRAMES, or at either limit. */
enum {
    QUIET_FRAMES = 8,
    TEXT_FRAMES = 48, /* at least: the merging of steady text shows in no count of the cache's */
    MOST_WARMING_FRAMES = 512
};
static const double most_warming_seconds = 0.5;

static WeftStatus blame(const Contestant *contestant, WeftStatus status) {
    if (status == WEFT_OK) return WEFT_OK;
    return weft_fail(status, "%s: %s", contestant->result.name, weft_error());
}

static WeftStatus open_contestant(Contestant *contestant) {
    contestant->state = bench_allocate(1, contestant->renderer->state_size);
    if (!contestant->renderer->open) return WEFT_OK;
    return blame(contestant, contestant->renderer->open(contestant->state, &contestant->job));
}

void bench_contestant_close(Contestant *contestant) {
    if (contestant->state && contestant->renderer->close) {
        contestant->renderer->close(contestant->state, &contestant->job);
    }
    free(contestant->state);
    free(contestant->samples);
}

static WeftStatus draw_next(Contestant *contestant) {
    contestant->frame = contestant->frame < INT_MAX ? contestant->frame + 1 : 0;
    const double start = bench_now();
    const WeftStatus status =
        contestant->renderer->draw(contestant->state, &contestant->job, contestant->frame);
    contestant->frame_seconds = bench_now() - start;
    return blame(contestant, status);
}

static void add_sample(Contestant *contestant, double seconds) {
    contestant->samples = bench_grow(contestant->samples, contestant->sample_count, sizeof seconds);
    contestant->samples[contestant->sample_count++] = seconds;
}

/* A peer needs one frame to compile its pipelines or encode its sprites, or one of each kind if the
 * draws change. Weft spreads such work over several frames. */
static WeftStatus warm_up(Contestant *contestant) {
    const Scene *scene = contestant->job.scene;
    const int least =
        scene->kind == SCENE_TEXT && contestant->job.blitter ? TEXT_FRAMES : scene->period;
    const double end = bench_now() + most_warming_seconds;
    WeftCacheStats before = {0};
    int quiet = 0;
    for (int frames = 1; frames <= MOST_WARMING_FRAMES; frames++) {
        if (draw_next(contestant) != WEFT_OK) return weft_error_status();
        if (contestant->job.blitter) {
            const WeftCacheStats after = bench_weft_cache_stats(contestant->state);
            quiet = after.misses == before.misses && after.bytes == before.bytes ? quiet + 1 : 0;
            before = after;
        }
        const bool warm = frames >= least && (!contestant->job.blitter || quiet >= QUIET_FRAMES);
        if (warm || bench_now() > end) break;
    }
    return WEFT_OK;
}

WeftStatus bench_contestant_start(Contestant *contestant) {
    const Job *job = &contestant->job;
    if (open_contestant(contestant) != WEFT_OK) return weft_error_status();
    const bool builds_on_last = job->blitter && job->scene->look.tracked;
    if (builds_on_last) bench_picture_reset(&job->target);
    if (warm_up(contestant) != WEFT_OK) return weft_error_status();
    if (!builds_on_last) bench_picture_reset(&job->target);
    contestant->frame = -1;
    return draw_next(contestant);
}

static uint64_t misses_of(const Contestant *contestant) {
    return contestant->job.blitter ? bench_weft_cache_stats(contestant->state).misses : 0;
}

WeftStatus bench_contestant_take_turn(Contestant *contestant) {
    if (contestant->frame_seconds < slow_seconds && draw_next(contestant) != WEFT_OK) {
        return weft_error_status();
    }
    const uint64_t misses = misses_of(contestant);
    double seconds = 0;
    int frames = 0;
    for (; seconds < TURN_SECONDS; frames++) {
        if (draw_next(contestant) != WEFT_OK) return weft_error_status();
        seconds += contestant->frame_seconds;
    }
    add_sample(contestant, seconds / frames);
    contestant->timed_frames += (uint64_t)frames;
    contestant->timed_misses += misses_of(contestant) - misses;
    return WEFT_OK;
}

void bench_contestant_finish(Contestant *contestant) {
    Result *result = &contestant->result;
    if (contestant->sample_count > 0) {
        result->misses = (double)contestant->timed_misses / (double)contestant->timed_frames;
    } else {
        /* With no time for a turn, the frame that was checked has to do. */
        add_sample(contestant, contestant->frame_seconds);
    }
    bench_digest(result, contestant->samples, contestant->sample_count);
}
