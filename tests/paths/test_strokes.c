/* Caps, joins and dashes, against areas and pixels that are worked out by hand. */
#include "tests/paths/drawing.h"

#include <math.h>

static Sheet open_smooth(float width) {
    const Sheet sheet = open_sheet(SIDE, SIDE);
    weft_set_antialias(sheet.canvas, true);
    weft_set_line_width(sheet.canvas, width);
    return sheet;
}

static double stroked_area(Sheet sheet, const char *data) {
    WeftPath *path = weft_path_from_svg(data);
    weft_draw_path(sheet.canvas, path, WEFT_WHITE);
    weft_path_destroy(path);
    return covered_area(close_sheet(sheet));
}

/* What both ends add to a line of width 20. */
static const double cap_areas[] = {0, WEFT_PI * 100, 400};

START_TEST(caps_add_their_areas_to_paths_and_lines) {
    static const char *const contours[] = {"M30 30l30 40", "M64 64z", "M64 64h0", "M64 64"};
    const double areas[] = {1000 + cap_areas[_i], cap_areas[_i], cap_areas[_i], 0};
    for (int i = 0; i < 4; i++) {
        const Sheet sheet = open_smooth(20);
        weft_set_line_cap(sheet.canvas, (WeftLineCap)_i);
        ck_assert_double_eq_tol(stroked_area(sheet, contours[i]), areas[i], 3);
    }
    const Sheet sheet = open_smooth(20);
    weft_set_line_cap(sheet.canvas, (WeftLineCap)_i);
    weft_draw_line(sheet.canvas, (WeftVector){30, 30}, (WeftVector){60, 70}, WEFT_WHITE);
    ck_assert_double_eq_tol(covered_area(close_sheet(sheet)), areas[0], 3);
}
END_TEST

/* What four right angles lack of being mitred, at a width of 20. */
static const double join_losses[] = {0, 400 - WEFT_PI * 100, 200};

START_TEST(joins_have_their_areas_in_paths_and_outlines) {
    const double area = 100 * 100 - 60 * 60 - join_losses[_i];
    Sheet sheet = open_smooth(20);
    weft_set_line_join(sheet.canvas, (WeftLineJoin)_i);
    ck_assert_double_eq_tol(stroked_area(sheet, "M20 20h80v80H20z"), area, 3);
    sheet = open_smooth(20);
    weft_set_line_join(sheet.canvas, (WeftLineJoin)_i);
    weft_draw_rect(sheet.canvas, (WeftArea){10, 10, 100, 100}, WEFT_WHITE);
    ck_assert_double_eq_tol(covered_area(close_sheet(sheet)), area, 3);
}
END_TEST

/* A right angle's mitre is 1.414 widths long, however the transform shows it. */
START_TEST(the_mitre_limit_holds_before_the_transform) {
    Sheet sheet = open_smooth(20);
    weft_scale(sheet.canvas, 1, 0.25F);
    weft_set_mitre_limit(sheet.canvas, _i ? 1.42F : 1.41F);
    ck_assert_double_eq_tol(stroked_area(sheet, "M20 100l40 40 40-40"),
                            (2 * sqrt(3200) * 20 - (_i ? 0 : 50)) / 4, 1);
}
END_TEST

/* Half a ring, whose ends lie exactly along y = 64. */
START_TEST(a_wide_arc_ends_square_to_its_direction) {
    WeftPath *path = weft_path_create();
    weft_path_arc(path, (WeftVector){64, 64}, 30, WEFT_PI, WEFT_PI);
    const Sheet sheet = open_smooth(50);
    weft_draw_path(sheet.canvas, path, WEFT_WHITE);
    WeftPixels pixels = close_sheet(sheet);
    for (int x = 0; x < SIDE; x++) ck_assert_int_eq(alpha_at(&pixels, x, 64), 0);
    for (int x = 10; x < 58; x++) ck_assert_int_eq(alpha_at(&pixels, x, 63), 255);
    ck_assert_double_eq_tol(covered_area(pixels), WEFT_PI * 30 * 50, 20);
    weft_path_destroy(path);
}
END_TEST

START_TEST(a_circle_narrower_than_its_stroke_has_no_hole) {
    const double area = stroked_area(open_smooth(60), "M60 64a4 4 0 0 1 8 0 4 4 0 0 1-8 0z");
    ck_assert_double_eq_tol(area, WEFT_PI * 34 * 34, 20);
}
END_TEST

static void assert_row(WeftPixels pixels, const char *expected) {
    char row[SIDE + 1] = {0};
    for (int x = 0; expected[x]; x++) row[x] = alpha_at(&pixels, x, 4) ? '#' : '.';
    ck_assert_str_eq(row, expected);
    free_pixels(&pixels);
}

typedef struct Pattern {
    float lengths[3];
    size_t count;
    float offset;
    const char *row;
} Pattern;

static const Pattern patterns[] = {
    {{4, 2}, 2, 0, "####..####..####..####.."},  {{4, 2}, 2, 1, "###..####..####..####..#"},
    {{4, 2}, 2, -2, "..####..####..####..####"}, {{4, 2}, 2, 604, "..####..####..####..####"},
    {{3}, 1, 0, "###...###...###...###..."},     {{1, 2, 3}, 3, 0, "#..###.##...#..###.##..."},
    {{4, 2}, 0, 0, "########################"},
};

START_TEST(dashes_cover_their_pixels_thin_or_wide) {
    const Pattern *pattern = &patterns[_i];
    for (int width = 1; width <= 2; width++) {
        const Sheet sheet = open_sheet(SIDE, 8);
        weft_set_line_width(sheet.canvas, (float)width);
        weft_set_dashes(sheet.canvas, pattern->lengths, pattern->count, pattern->offset);
        weft_draw_line(sheet.canvas, (WeftVector){0, 4}, (WeftVector){100, 4}, WEFT_WHITE);
        assert_row(close_sheet(sheet), pattern->row);
    }
}
END_TEST

START_TEST(dashes_keep_their_place_on_a_line_that_is_mostly_unseen) {
    const Sheet sheet = open_sheet(SIDE, 8);
    weft_set_line_width(sheet.canvas, 2);
    weft_set_dashes(sheet.canvas, (float[]){4, 2}, 2, 0);
    weft_draw_line(sheet.canvas, (WeftVector){-6000001, 4}, (WeftVector){6000001, 4}, WEFT_WHITE);
    assert_row(close_sheet(sheet), "###..####..####..####..#");
}
END_TEST

/* Each dash turns a corner, and the one over the start is joined like the rest. */
START_TEST(a_dash_goes_on_over_the_start_of_a_closed_contour) {
    Sheet sheet = open_smooth(10);
    weft_set_dashes(sheet.canvas, (float[]){40, 40}, 2, 20);
    ck_assert_double_eq_tol(stroked_area(sheet, "M20 20h80v80H20z"), 4 * 400, 0.5);
    sheet = open_smooth(10);
    weft_set_dashes(sheet.canvas, (float[]){400, 40}, 2, 20);
    ck_assert_double_eq_tol(stroked_area(sheet, "M20 20h80v80H20z"), 4 * 800, 0.5);
}
END_TEST

/* A progress ring: one dash that is a share of the way round, clockwise from the right. */
START_TEST(a_dashed_circle_lies_inside_and_starts_at_its_right) {
    const Sheet sheet = open_smooth(10);
    weft_set_dashes(sheet.canvas, (float[]){1.5F * WEFT_PI * 55, 1000}, 2, 0);
    weft_draw_circle(sheet.canvas, (WeftVector){64, 64}, 60, WEFT_WHITE);
    WeftPixels pixels = close_sheet(sheet);
    ck_assert_int_eq(alpha_at(&pixels, 119, 64), 255);
    ck_assert_int_eq(alpha_at(&pixels, 119, 63), 0);
    ck_assert_int_eq(alpha_at(&pixels, 124, 64), 0);
    ck_assert_int_ge(alpha_at(&pixels, 63, 9), 245);
    ck_assert_int_le(alpha_at(&pixels, 64, 9), 10);
    free_pixels(&pixels);
}
END_TEST

START_TEST(dashes_of_no_length_are_their_caps) {
    const Sheet sheet = open_smooth(4);
    weft_set_line_cap(sheet.canvas, (WeftLineCap)_i);
    weft_set_dashes(sheet.canvas, (float[]){0, 10}, 2, 0);
    ck_assert_double_eq_tol(stroked_area(sheet, "M10 10l57 76"), 10 * cap_areas[_i] / 25, 4);
}
END_TEST

START_TEST(the_style_is_copied_and_saved) {
    const Sheet sheet = open_smooth(10);
    float lengths[] = {10, 10};
    weft_set_dashes(sheet.canvas, lengths, 2, 0);
    lengths[0] = 1;
    weft_save(sheet.canvas);
    weft_set_dashes(sheet.canvas, NULL, 0, 0);
    weft_set_line_cap(sheet.canvas, WEFT_CAP_SQUARE);
    weft_restore(sheet.canvas);
    assert_ok(weft_flush(sheet.canvas));
    ck_assert_double_eq(stroked_area(sheet, "M10 20h100"), 500);
}
END_TEST

static void assert_refused(WeftCanvas *canvas, WeftStatus status, const char *text) {
    ck_assert_int_eq(weft_end(canvas), status);
    assert_error_has(text);
    assert_ok(weft_begin(canvas));
}

START_TEST(a_bad_style_fails_the_frame) {
    static const float many[WEFT_MAX_DASH_LENGTHS + 1] = {1};
    const Sheet sheet = open_sheet(8, 8);
    WeftCanvas *canvas = sheet.canvas;
    weft_set_dashes(canvas, (float[]){0, 0}, 2, 0);
    assert_refused(canvas, WEFT_ERROR_ARGUMENT, "would never end");
    weft_set_dashes(canvas, (float[]){3, -1}, 2, 0);
    assert_refused(canvas, WEFT_ERROR_ARGUMENT, "lengths[1] is negative");
    weft_set_dashes(canvas, many, 2, INFINITY);
    assert_refused(canvas, WEFT_ERROR_ARGUMENT, "the offset is not finite");
    weft_set_dashes(canvas, NULL, 2, 0);
    assert_refused(canvas, WEFT_ERROR_ARGUMENT, "lengths is NULL");
    weft_set_dashes(canvas, many, WEFT_MAX_DASH_LENGTHS + 1, 0);
    assert_refused(canvas, WEFT_ERROR_LIMIT, "at most 64 lengths");
    weft_set_mitre_limit(canvas, 0.5F);
    assert_refused(canvas, WEFT_ERROR_ARGUMENT, "at least 1");
    weft_set_line_cap(canvas, (WeftLineCap)3);
    assert_refused(canvas, WEFT_ERROR_ARGUMENT, "3 is not a cap");
    weft_set_line_join(canvas, (WeftLineJoin)3);
    assert_refused(canvas, WEFT_ERROR_ARGUMENT, "3 is not a join");
    ck_assert_double_eq(covered_area(close_sheet(sheet)), 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, caps_add_their_areas_to_paths_and_lines, 0, 3);
    tcase_add_loop_test(tests, joins_have_their_areas_in_paths_and_outlines, 0, 3);
    tcase_add_loop_test(tests, the_mitre_limit_holds_before_the_transform, 0, 2);
    tcase_add_test(tests, a_wide_arc_ends_square_to_its_direction);
    tcase_add_test(tests, a_circle_narrower_than_its_stroke_has_no_hole);
    tcase_add_loop_test(tests, dashes_cover_their_pixels_thin_or_wide, 0,
                        sizeof patterns / sizeof *patterns);
    tcase_add_test(tests, dashes_keep_their_place_on_a_line_that_is_mostly_unseen);
    tcase_add_test(tests, a_dash_goes_on_over_the_start_of_a_closed_contour);
    tcase_add_test(tests, a_dashed_circle_lies_inside_and_starts_at_its_right);
    tcase_add_loop_test(tests, dashes_of_no_length_are_their_caps, 0, 3);
    tcase_add_test(tests, the_style_is_copied_and_saved);
    tcase_add_test(tests, a_bad_style_fails_the_frame);
}
