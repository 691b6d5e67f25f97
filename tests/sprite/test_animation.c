#include "tests/support/test.h"

#include <weft/sheet.h>

#include <limits.h>
#include <math.h>

static const WeftFrame even[] = {
    {.duration = 100, .index = 0}, {.duration = 100, .index = 1}, {.duration = 100, .index = 2}};

/* `expected` has the frame's digit for each tenth of a second, added up as a game would. */
static void assert_plays(WeftAnimation animation, const char *expected) {
    char actual[32] = "";
    double seconds = 0;
    for (size_t i = 0; i < strlen(expected); i++) {
        actual[i] = (char)('0' + weft_animation_frame(&animation, seconds)->index);
        seconds += 0.1;
    }
    ck_assert_str_eq(actual, expected);
}

static WeftAnimation play(int count, WeftDirection direction, int repeat) {
    return (WeftAnimation){even, count, direction, repeat, NULL};
}

START_TEST(each_direction_loops_in_its_order) {
    assert_plays(play(3, WEFT_DIRECTION_FORWARD, 0), "012012012012");
    assert_plays(play(3, WEFT_DIRECTION_REVERSE, 0), "210210210210");
    assert_plays(play(3, WEFT_DIRECTION_PING_PONG, 0), "012101210121");
    assert_plays(play(3, WEFT_DIRECTION_PING_PONG_REVERSE, 0), "210121012101");
    assert_plays(play(2, WEFT_DIRECTION_PING_PONG, 0), "010101");
}

START_TEST(one_frame_is_steady_in_every_direction) {
    assert_plays(play(1, (WeftDirection)_i, 0), "00000");
    assert_plays(play(1, (WeftDirection)_i, 2), "00000");
}

START_TEST(the_last_frame_holds_after_the_last_pass) {
    assert_plays(play(3, WEFT_DIRECTION_FORWARD, 2), "012012222");
    assert_plays(play(3, WEFT_DIRECTION_REVERSE, 1), "210000000");
    assert_plays(play(3, WEFT_DIRECTION_PING_PONG, 1), "012222222");
    assert_plays(play(3, WEFT_DIRECTION_PING_PONG, 2), "012100000");
    assert_plays(play(3, WEFT_DIRECTION_PING_PONG_REVERSE, 3), "210121000");
}

START_TEST(each_frame_lasts_its_own_duration) {
    const WeftFrame frames[] = {{.duration = 300, .index = 0},
                                {.duration = 0, .index = 1},
                                {.duration = 100, .index = 2},
                                {.duration = 200, .index = 3}};
    WeftAnimation animation = {.frames = frames, .count = 4};
    assert_plays(animation, "000233000233");
    ck_assert_int_eq(weft_animation_frame(&animation, 0.2999)->index, 0);
    ck_assert_int_eq(weft_animation_frame(&animation, 6e8 + 0.35)->index, 2);
    animation.direction = WEFT_DIRECTION_PING_PONG;
    assert_plays(animation, "00023320002332");
}

START_TEST(the_length_is_of_all_passes_or_of_one_loop) {
    const WeftAnimation animations[] = {
        play(3, WEFT_DIRECTION_FORWARD, 0), play(3, WEFT_DIRECTION_FORWARD, 2),
        play(3, WEFT_DIRECTION_PING_PONG, 0), play(3, WEFT_DIRECTION_PING_PONG, 3)};
    const double lengths[] = {0.3, 0.6, 0.4, 0.7};
    for (int i = 0; i < 4; i++) ck_assert(weft_animation_length(&animations[i]) == lengths[i]);
}

START_TEST(odd_times_and_durations_still_give_a_frame) {
    const WeftAnimation once = play(3, WEFT_DIRECTION_FORWARD, 1);
    ck_assert_ptr_eq(weft_animation_frame(&once, -0.15), &even[0]);
    ck_assert_ptr_eq(weft_animation_frame(&once, NAN), &even[0]);
    ck_assert_ptr_eq(weft_animation_frame(&once, 1e300), &even[2]);

    const WeftFrame instant[] = {{.duration = 0}, {.duration = -5}};
    ck_assert_ptr_eq(weft_animation_frame(&(WeftAnimation){.frames = instant, .count = 2}, 1),
                     &instant[0]);
    const WeftFrame slow[] = {{.duration = INT_MAX}, {.duration = INT_MAX}, {.duration = INT_MAX}};
    const WeftAnimation endless = {.frames = slow, .count = 3, .repeat = INT_MAX};
    ck_assert_ptr_eq(weft_animation_frame(&endless, 3e6), &slow[1]);
}

START_TEST(an_animation_with_no_frames_gives_nothing) {
    ck_assert_ptr_null(weft_animation_sprite(NULL, 0));
    ck_assert_ptr_null(weft_animation_frame(&(WeftAnimation){.frames = even}, 0));
    assert_error_has("no frames");
    ck_assert(weft_animation_length(NULL) == 0);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_direction_loops_in_its_order);
    tcase_add_loop_test(tests, one_frame_is_steady_in_every_direction, 0, 4);
    tcase_add_test(tests, the_last_frame_holds_after_the_last_pass);
    tcase_add_test(tests, each_frame_lasts_its_own_duration);
    tcase_add_test(tests, the_length_is_of_all_passes_or_of_one_loop);
    tcase_add_test(tests, odd_times_and_durations_still_give_a_frame);
    tcase_add_test(tests, an_animation_with_no_frames_gives_nothing);
}
