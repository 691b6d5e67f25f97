#include "src/sdl/clock.h"

enum {
    DEFAULT_RATE = 60
};

Clock weft_clock_make(uint64_t frequency, int frame_rate, int step_rate) {
    const uint64_t rate = frame_rate > 0 ? (uint64_t)frame_rate : DEFAULT_RATE;
    /* Rounded up, so that with equal rates each frame on time has one step, from the first. */
    return (Clock){.frequency = frequency,
                   .period = (frequency + rate - 1) / rate,
                   .step_rate = step_rate > 0 ? (uint64_t)step_rate : DEFAULT_RATE,
                   .paced = frame_rate != WEFT_UNPACED};
}

Clock weft_clock_make_steady(int frame_rate, int step_rate) {
    const int rate = frame_rate > 0 ? frame_rate : DEFAULT_RATE;
    return weft_clock_make((uint64_t)rate, rate, step_rate);
}

/* A frame that is on time starts at its deadline, however long the sleep really takes: deltas are
 * even, and errors do not add up. A late frame starts now, and nothing hurries to make up for it.
 */
uint32_t weft_clock_advance(Clock *clock, uint64_t now) {
    if (clock->frames++ == 0) clock->frame_start = now - clock->period;
    const uint64_t deadline = clock->frame_start + (clock->paced ? clock->period : 0);
    const uint64_t start = SDL_max(now, deadline);
    const uint64_t longest = SDL_max(clock->frequency / 4, clock->period);
    clock->delta = SDL_min(start - clock->frame_start, longest);
    clock->frame_start = start;
    clock->elapsed += clock->delta;
    clock->unstepped += clock->delta * clock->step_rate;
    return (uint32_t)(((start - now) * 1000 + clock->frequency - 1) / clock->frequency);
}

bool weft_clock_take_step(Clock *clock) {
    if (clock->unstepped < clock->frequency) return false;
    clock->unstepped -= clock->frequency;
    return true;
}

WeftTime weft_clock_time(const Clock *clock) {
    const double frequency = (double)clock->frequency;
    return (WeftTime){.frame = clock->frames > 0 ? clock->frames - 1 : 0,
                      .seconds = (double)clock->elapsed / frequency,
                      .delta = (float)((double)clock->delta / frequency),
                      .between =
                          (float)((double)(clock->unstepped % clock->frequency) / frequency)};
}

void weft_meter_add(Meter *meter, double frame_seconds, double render_seconds) {
    meter->frames++;
    meter->frame_sum += frame_seconds;
    meter->render_sum += render_seconds;
    const bool full = meter->frame_sum >= 0.5;
    if (meter->frame_sum <= 0 || (meter->settled && !full)) return;
    const float rate = (float)(meter->frames / meter->frame_sum);
    const float render = (float)(meter->render_sum / meter->frames);
    if (full) *meter = (Meter){.settled = true};
    meter->frames_per_second = rate;
    meter->render_seconds = render;
}
