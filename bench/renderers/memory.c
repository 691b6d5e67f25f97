/* Yardsticks: one pass over the target's memory, which no renderer can beat by much. */
#include "bench/renderers/renderer.h"

#include <stdlib.h>
#include <string.h>

static size_t bytes_of(const WeftPixels *pixels) {
    return (size_t)pixels->pitch * (size_t)pixels->height;
}

static WeftStatus open_source(void *state, const Job *job) {
    WeftPixels *source = state;
    *source = bench_picture_create(job->target.width, job->target.height);
    bench_picture_reset(source);
    return WEFT_OK;
}

static WeftStatus copy_frame(void *state, const Job *job, int frame) {
    (void)frame;
    const WeftPixels *source = state;
    memcpy(job->target.data, source->data, bytes_of(source));
    return WEFT_OK;
}

static WeftStatus set_frame(void *state, const Job *job, int frame) {
    (void)state;
    memset(job->target.data, frame + 1, bytes_of(&job->target));
    return WEFT_OK;
}

static void close_source(void *state, const Job *job) {
    (void)job;
    const WeftPixels *source = state;
    free(source->data);
}

const Renderer bench_memcpy = {.name = "memcpy",
                               .state_size = sizeof(WeftPixels),
                               .open = open_source,
                               .draw = copy_frame,
                               .close = close_source};

const Renderer bench_memset = {.name = "memset",
                               .state_size = sizeof(WeftPixels),
                               .open = open_source,
                               .draw = set_frame,
                               .close = close_source};
