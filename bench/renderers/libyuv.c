/* libyuv, the scaler of WebRTC and Chromium's video. It stretches whole frames, and nothing else.
 */
#include "bench/renderers/renderer.h"

#ifndef BENCH_LIBYUV
const Renderer bench_libyuv = {.name = "libyuv"};
#else

#include <libyuv/scale_argb.h>
#include <libyuv/version.h>
#include <stdio.h>

static const char *version(void) {
    static char text[16];
    (void)snprintf(text, sizeof text, "%d", LIBYUV_VERSION);
    return text;
}

static bool can_draw(const Job *job) {
    return bench_is_stretch(job->scene);
}

static Difference tolerance(const Job *job) {
    (void)job;
    return STRETCH_TOLERANCE;
}

static WeftStatus draw_libyuv(void *state, const Job *job, int number) {
    (void)state;
    const Scene *scene = job->scene;
    const WeftPixels from =
        bench_art_pixels(&scene->art[number % scene->art_count], WEFT_FORMAT_XRGB8888);
    const WeftPixels *to = &job->target;
    const bool smooth = scene->look.filter == WEFT_FILTER_BILINEAR;
    const int result =
        ARGBScale(from.data, from.pitch, from.width, from.height, to->data, to->pitch, to->width,
                  to->height, smooth ? kFilterBilinear : kFilterNone);
    return result == 0 ? WEFT_OK : weft_fail(WEFT_ERROR_SYSTEM, "ARGBScale returned %d", result);
}

const Renderer bench_libyuv = {.name = "libyuv",
                               .version = version,
                               .can_draw = can_draw,
                               .tolerance = tolerance,
                               .draw = draw_libyuv};

#endif
