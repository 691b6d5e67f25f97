/* Sampling an animation by time. Time is counted in whole milliseconds, so that nothing drifts. */
#include <weft/sheet.h>

#include "src/base/real.h"

/* An animation is a sequence of steps, each showing a frame, that repeats with a period. */
typedef struct Timeline {
    const WeftAnimation *animation;
    bool reversed, bounces;
    int64_t period; /* in steps */
} Timeline;

static bool has_frames(const WeftAnimation *animation) {
    return animation && animation->frames && animation->count > 0;
}

static Timeline timeline_of(const WeftAnimation *animation) {
    const WeftDirection direction = animation->direction;
    const int64_t count = animation->count;
    const bool bounces = count > 1 && (direction == WEFT_DIRECTION_PING_PONG ||
                                       direction == WEFT_DIRECTION_PING_PONG_REVERSE);
    return (Timeline){.animation = animation,
                      .reversed = direction == WEFT_DIRECTION_REVERSE ||
                                  direction == WEFT_DIRECTION_PING_PONG_REVERSE,
                      .bounces = bounces,
                      .period = bounces ? 2 * count - 2 : count};
}

/* For a step within the first period. */
static const WeftFrame *frame_of(const Timeline *timeline, int64_t step) {
    const int64_t count = timeline->animation->count;
    const int64_t position = step < count ? step : timeline->period - step;
    return &timeline->animation->frames[timeline->reversed ? count - 1 - position : position];
}

static int duration_of(const Timeline *timeline, int64_t step) {
    return weft_max(frame_of(timeline, step)->duration, 0);
}

/* The milliseconds of the first `steps`, which are at most a period. */
static int64_t time_of(const Timeline *timeline, int64_t steps) {
    int64_t time = 0;
    for (int64_t step = 0; step < steps; step++) time += duration_of(timeline, step);
    return time;
}

/* Of an animation that ends. A pass that turns back does not show the frame at the turn again. */
static int64_t count_steps(const Timeline *timeline) {
    const int64_t count = timeline->animation->count;
    const int64_t passes = timeline->animation->repeat;
    return timeline->bounces ? passes * (count - 1) + 1 : passes * count;
}

/* Some thousands of years: an end that is later than this never comes. */
static const int64_t LATEST = INT64_C(1) << 48;

/* The milliseconds until the end; one period's if there is none. */
static int64_t total_time(const Timeline *timeline, int64_t period_time) {
    if (timeline->animation->repeat <= 0) return period_time;
    const int64_t steps = count_steps(timeline);
    const int64_t periods = steps / timeline->period;
    if (periods > 0 && period_time > LATEST / periods) return LATEST;
    return periods * period_time + time_of(timeline, steps % timeline->period);
}

/* Rounded to a microsecond first, since a sum such as 0.1 + 0.7 falls a hair short. */
static int64_t to_milliseconds(double seconds) {
    if (!weft_is_finite(seconds) || seconds <= 0) return 0;
    if (seconds >= (double)LATEST / 1000) return LATEST;
    return ((int64_t)(seconds * 2e6) + 1) / 2000;
}

const WeftFrame *weft_animation_frame(const WeftAnimation *animation, double seconds) {
    if (!animation || !animation->frames) {
        weft_fail_missing(__func__, animation ? "the animation's array of frames" : "animation");
        return NULL;
    }
    if (animation->count < 1) {
        weft_fail(WEFT_ERROR_ARGUMENT, "%s: the animation has no frames", __func__);
        return NULL;
    }
    const Timeline timeline = timeline_of(animation);
    const int64_t period_time = time_of(&timeline, timeline.period);
    int64_t time = to_milliseconds(seconds);
    if (animation->repeat > 0) {
        time = weft_clamp(time, -1, total_time(&timeline, period_time) - 1);
    }
    if (period_time == 0 || time < 0) return frame_of(&timeline, 0);

    time %= period_time;
    int64_t step = 0;
    while (time >= duration_of(&timeline, step)) time -= duration_of(&timeline, step++);
    return frame_of(&timeline, step);
}

WeftSprite *weft_animation_sprite(const WeftAnimation *animation, double seconds) {
    const WeftFrame *frame = weft_animation_frame(animation, seconds);
    return frame ? frame->sprite : NULL;
}

double weft_animation_length(const WeftAnimation *animation) {
    if (!has_frames(animation)) return 0;
    const Timeline timeline = timeline_of(animation);
    return (double)total_time(&timeline, time_of(&timeline, timeline.period)) / 1000;
}
