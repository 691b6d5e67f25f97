#include "tests/support/test.h"

#include <limits.h>
#include <math.h>

START_TEST(angles_agree_with_libm) {
    for (int i = -7000; i <= 7000; i++) {
        const float angle = (float)i / 500;
        const WeftVector turn = weft_vector_from_angle(angle);
        if (fabs(turn.x - cos((double)angle)) > 2e-6 || fabs(turn.y - sin((double)angle)) > 2e-6) {
            ck_abort_msg("%g gives (%g, %g)", angle, turn.x, turn.y);
        }
    }
}

START_TEST(quarter_turns_are_exact) {
    const WeftVector axes[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int turns = -16; turns <= 16; turns++) {
        const WeftVector turn = weft_vector_from_angle((float)turns * WEFT_PI / 2);
        ck_assert(turn.x == axes[turns & 3].x && turn.y == axes[turns & 3].y);
    }
}

START_TEST(a_product_applies_the_inner_transform_first) {
    const WeftTransform both =
        weft_transform_multiply(weft_transform_translation(10, 20), weft_transform_scaling(2, 3));
    const WeftVector point = weft_transform_apply(both, (WeftVector){1, 1});
    ck_assert(point.x == 12 && point.y == 23);
    WeftTransform inverse;
    ck_assert(weft_transform_invert(both, &inverse));
    const WeftVector back = weft_transform_apply(inverse, point);
    ck_assert(fabsf(back.x - 1) < 1e-5F && fabsf(back.y - 1) < 1e-5F);
}

START_TEST(a_turn_about_a_pivot_is_clockwise_and_keeps_the_pivot) {
    const WeftTransform turn =
        weft_transform_about(weft_transform_rotation(WEFT_PI / 2), (WeftVector){5, 5});
    const WeftVector point = weft_transform_apply(turn, (WeftVector){6, 5});
    ck_assert(point.x == 5 && point.y == 6);
}

START_TEST(singular_and_non_finite_transforms_have_no_inverse) {
    WeftTransform inverse;
    ck_assert(!weft_transform_invert(weft_transform_scaling(0, 1), &inverse));
    ck_assert(!weft_transform_invert(weft_transform_translation(NAN, 1), &inverse));
    ck_assert(!weft_transform_invert(weft_transform_rotation(INFINITY), &inverse));
}

START_TEST(rectangles_intersect_without_overflow) {
    const WeftRect shared =
        weft_rect_intersect((WeftRect){5, 5, INT_MAX, INT_MAX}, (WeftRect){-3, 7, 10, 2});
    ck_assert(shared.x == 5 && shared.y == 7 && shared.width == 2 && shared.height == 2);
    ck_assert_int_eq(weft_rect_intersect((WeftRect){0, 0, 5, 5}, (WeftRect){5, 0, 5, 5}).height, 0);
    ck_assert(weft_rect_contains((WeftRect){0, 0, 5, 5}, (WeftPoint){4, 0}));
    ck_assert(!weft_rect_contains((WeftRect){0, 0, 5, 5}, (WeftPoint){5, 0}));
}

START_TEST(vectors_have_their_textbook_values) {
    const WeftVector vector = {3, 4};
    ck_assert(weft_vector_length(vector) == 5 && weft_vector_dot(vector, vector) == 25);
    ck_assert(weft_vector_normalize(vector).x == 0.6F);
    ck_assert(weft_vector_normalize((WeftVector){0, 0}).x == 0);
    ck_assert(weft_vector_lerp(vector, (WeftVector){5, 0}, 0.25F).y == 3);
    ck_assert(
        weft_vector_subtract(weft_vector_add(vector, vector), weft_vector_scale(vector, 3)).y ==
        -4);
}

START_TEST(colours_have_their_textbook_values) {
    assert_pixel(weft_color_multiply(0x80ff4000, 0xff808080), 0x80802000);
    assert_pixel(weft_color_hsv(0, 1, 1), 0xffff0000);
    assert_pixel(weft_color_hsv(WEFT_PI / 3, 1, 1), 0xffffff00);
    assert_pixel(weft_color_hsv(-2 * WEFT_PI / 3, 1, 1), 0xff0000ff);
    assert_pixel(weft_color_hsv(WEFT_PI, 0.5F, 0.8F), 0xff66cccc);
    assert_pixel(weft_color_lerp(0x00000000, 0xff804020, 0.5F), 0x80402010);
    assert_pixel(weft_color_fade(0x80123456, 0.5F), 0x40123456);
    assert_pixel(weft_color_rgb(300, -4, 9), 0xffff0009);
}

START_TEST(colours_parse_in_three_lengths) {
    WeftColor color = 0;
    assert_ok(weft_color_parse("#1aF", &color));
    assert_pixel(color, 0xff11aaff);
    assert_ok(weft_color_parse("203040", &color));
    assert_pixel(color, 0xff203040);
    assert_ok(weft_color_parse("#80203040", &color));
    assert_pixel(color, 0x80203040);
    ck_assert_int_eq(weft_color_parse("#12345", &color), WEFT_ERROR_DATA);
    assert_error_has("#12345");
}

START_TEST(the_angle_of_a_vector_agrees_with_libm) {
    Random dice = {5};
    for (int i = 0; i < 5000; i++) {
        const WeftVector vector = {random_float(&dice, -9, 9), random_float(&dice, -9, 9)};
        const double expected = atan2((double)vector.y, (double)vector.x);
        if (fabs(weft_vector_angle(vector) - expected) > 3e-7) {
            ck_abort_msg("(%g, %g) gives %g", vector.x, vector.y, weft_vector_angle(vector));
        }
    }
    ck_assert(weft_vector_angle((WeftVector){0, 3}) == WEFT_PI / 2);
    ck_assert(weft_vector_angle((WeftVector){-1e30F, 0}) == WEFT_PI);
    ck_assert(weft_vector_angle((WeftVector){0, 0}) == 0);
    ck_assert(weft_vector_angle((WeftVector){NAN, 1}) == 0);
}

START_TEST(positions_convert_between_floats_and_pixels) {
    const WeftPoint halves = weft_point_from_vector((WeftVector){2.5F, -2.5F});
    ck_assert(halves.x == 2 && halves.y == -3);
    const WeftPoint wild = weft_point_from_vector((WeftVector){1e30F, NAN});
    ck_assert(wild.x == 1 << 29 && wild.y == 0);
    const WeftVector vector = weft_vector_from_point((WeftPoint){3, -4});
    ck_assert(vector.x == 3 && vector.y == -4);
    const WeftArea area = weft_area_from_rect((WeftRect){1, 2, 3, 4});
    ck_assert(area.x == 1 && area.y == 2 && area.width == 3 && area.height == 4);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, angles_agree_with_libm);
    tcase_add_test(tests, quarter_turns_are_exact);
    tcase_add_test(tests, a_product_applies_the_inner_transform_first);
    tcase_add_test(tests, a_turn_about_a_pivot_is_clockwise_and_keeps_the_pivot);
    tcase_add_test(tests, singular_and_non_finite_transforms_have_no_inverse);
    tcase_add_test(tests, rectangles_intersect_without_overflow);
    tcase_add_test(tests, vectors_have_their_textbook_values);
    tcase_add_test(tests, colours_have_their_textbook_values);
    tcase_add_test(tests, colours_parse_in_three_lengths);
    tcase_add_test(tests, the_angle_of_a_vector_agrees_with_libm);
    tcase_add_test(tests, positions_convert_between_floats_and_pixels);
}
