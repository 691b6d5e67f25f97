#include "src/sdl/clock.h"
#include "tests/support/test.h"

static int take_steps(Clock *clock) {
    int steps = 0;
    while (weft_clock_take_step(clock)) steps++;
    return steps;
}

/* In these, a tick is a millisecond. */
START_TEST(an_early_frame_sleeps_to_its_deadline_and_oversleep_does_not_add_up) {
    Clock clock = weft_clock_make(1000, 50, 0);
    ck_assert_uint_eq(weft_clock_advance(&clock, 7000), 0);
    ck_assert_uint_eq(weft_clock_advance(&clock, 7005), 15);
    ck_assert_uint_eq(weft_clock_advance(&clock, 7028), 12);
    const WeftTime time = weft_clock_time(&clock);
    ck_assert(time.frame == 2 && time.delta == 0.02F && time.seconds == 0.06);
}

START_TEST(a_late_frame_has_its_real_length_and_the_next_is_not_hurried) {
    Clock clock = weft_clock_make(1000, 50, 0);
    weft_clock_advance(&clock, 0);
    ck_assert_uint_eq(weft_clock_advance(&clock, 70), 0);
    ck_assert(weft_clock_time(&clock).delta == 0.07F);
    ck_assert_uint_eq(weft_clock_advance(&clock, 71), 19);
}

START_TEST(a_stall_counts_as_a_quarter_of_a_second) {
    Clock clock = weft_clock_make(1000, 50, 100);
    weft_clock_advance(&clock, 0);
    ck_assert_int_eq(take_steps(&clock), 2);
    weft_clock_advance(&clock, 3600000);
    ck_assert(weft_clock_time(&clock).delta == 0.25F);
    ck_assert_int_eq(take_steps(&clock), 25);
}

START_TEST(a_slow_rate_is_no_stall) {
    Clock clock = weft_clock_make(1000, 1, 0);
    weft_clock_advance(&clock, 0);
    ck_assert_uint_eq(weft_clock_advance(&clock, 10), 990);
    ck_assert(weft_clock_time(&clock).delta == 1);
}

START_TEST(an_unpaced_clock_never_sleeps_and_tells_how_far_the_next_step_is) {
    Clock clock = weft_clock_make(1000, WEFT_UNPACED, 10);
    weft_clock_advance(&clock, 500);
    take_steps(&clock);
    const float before = weft_clock_time(&clock).between;
    ck_assert_uint_eq(weft_clock_advance(&clock, 505), 0);
    ck_assert(weft_clock_time(&clock).delta == 0.005F);
    ck_assert_float_eq_tol(weft_clock_time(&clock).between, before + 0.05F, 1e-6F);
}

START_TEST(equal_rates_give_one_step_a_frame_despite_jitter) {
    Clock clock = weft_clock_make(1000000000, 0, 0);
    Random random = {1};
    uint64_t now = 5;
    for (int frame = 0; frame < 100000; frame++) {
        now += (uint64_t)weft_clock_advance(&clock, now) * 1000000;
        if (take_steps(&clock) != 1) ck_abort_msg("frame %d has not one step", frame);
        now += (uint64_t)random_int(&random, 0, 15000000);
    }
    ck_assert_double_eq_tol((double)now / 1e9, 100000 / 60.0, 0.05);
}

START_TEST(a_steady_clock_is_exact) {
    Clock clock = weft_clock_make_steady(30, 70);
    int steps = 0;
    for (int frame = 0; frame < 300; frame++) {
        weft_clock_advance(&clock, 0);
        steps += take_steps(&clock);
    }
    ck_assert_int_eq(steps, 700);
    ck_assert(weft_clock_time(&clock).seconds == 10);
}

START_TEST(the_meter_reads_at_once_and_then_changes_twice_a_second) {
    Meter meter = {0};
    weft_meter_add(&meter, 0.25, 0.125);
    ck_assert(meter.frames_per_second == 4 && meter.render_seconds == 0.125F);
    weft_meter_add(&meter, 0.25, 0.125);
    for (int i = 0; i < 3; i++) weft_meter_add(&meter, 0.125, 0.0625);
    ck_assert(meter.frames_per_second == 4);
    weft_meter_add(&meter, 0.125, 0.0625);
    ck_assert(meter.frames_per_second == 8 && meter.render_seconds == 0.0625F);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, an_early_frame_sleeps_to_its_deadline_and_oversleep_does_not_add_up);
    tcase_add_test(tests, a_late_frame_has_its_real_length_and_the_next_is_not_hurried);
    tcase_add_test(tests, a_stall_counts_as_a_quarter_of_a_second);
    tcase_add_test(tests, a_slow_rate_is_no_stall);
    tcase_add_test(tests, an_unpaced_clock_never_sleeps_and_tells_how_far_the_next_step_is);
    tcase_add_test(tests, equal_rates_give_one_step_a_frame_despite_jitter);
    tcase_add_test(tests, a_steady_clock_is_exact);
    tcase_add_test(tests, the_meter_reads_at_once_and_then_changes_twice_a_second);
}
