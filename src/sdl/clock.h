/* Frame times, fixed steps and pacing, as arithmetic on ticks that the caller reads. */
#ifndef WEFT_SDL_CLOCK_H
#define WEFT_SDL_CLOCK_H

#include <weft/app.h>

typedef struct Clock {
    uint64_t frequency; /* ticks a second */
    uint64_t period;    /* ticks a frame */
    uint64_t step_rate;
    bool paced;

    uint64_t frames;      /* begun so far */
    uint64_t frame_start; /* on the caller's count */
    uint64_t delta, elapsed;
    uint64_t unstepped; /* ticks that no fixed step has covered yet, times `step_rate` */
} Clock;

/* The rates are as in WeftAppOptions. */
Clock weft_clock_make(uint64_t frequency, int frame_rate, int step_rate);

/* A clock of one tick a frame. While `now` stays 0, every frame is exactly on time. */
Clock weft_clock_make_steady(int frame_rate, int step_rate);

/* Begins a frame, and returns how many milliseconds to sleep first. */
uint32_t weft_clock_advance(Clock *clock, uint64_t now);

/* Whether a fixed step is due, which then counts as taken. */
bool weft_clock_take_step(Clock *clock);

/* All but the measured fields. */
WeftTime weft_clock_time(const Clock *clock);

/* Averages of what frames really took, renewed twice a second so that they can be read. */
typedef struct Meter {
    float frames_per_second, render_seconds;
    bool settled; /* whether a whole half second has been averaged */
    int frames;
    double frame_sum, render_sum;
} Meter;

void weft_meter_add(Meter *meter, double frame_seconds, double render_seconds);

#endif
