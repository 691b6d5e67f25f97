/* Building paths, their bounds, and what they contain. */
#include "tests/paths/drawing.h"

#include <math.h>

static void assert_area(WeftArea actual, WeftArea expected) {
    ck_assert_float_eq_tol(actual.x, expected.x, 1e-3F);
    ck_assert_float_eq_tol(actual.y, expected.y, 1e-3F);
    ck_assert_float_eq_tol(actual.width, expected.width, 1e-3F);
    ck_assert_float_eq_tol(actual.height, expected.height, 1e-3F);
}

/* The parabola turns at a third of its time, 20 above its start. */
START_TEST(bounds_hold_the_curves_and_not_their_control_points) {
    WeftPath *path = weft_path_create();
    weft_path_move_to(path, (WeftVector){-500, -500});
    assert_area(weft_path_bounds(path), (WeftArea){0});
    weft_path_move_to(path, (WeftVector){0, 0});
    weft_path_quadratic_to(path, (WeftVector){10, -60}, (WeftVector){50, 60});
    weft_path_move_to(path, (WeftVector){500, 500});
    assert_area(weft_path_bounds(path), (WeftArea){0, -20, 50, 80});

    weft_path_add_path(path, path, (WeftTransform){.a = 2, .d = -1, .tx = 10});
    assert_area(weft_path_bounds(path), (WeftArea){0, -60, 110, 120});

    weft_path_clear(path);
    weft_path_arc(path, (WeftVector){10, 20}, 100, WEFT_PI / 6, WEFT_PI / 2);
    assert_area(weft_path_bounds(path), (WeftArea){-40, 70, 136.6025F, 50});
    weft_path_destroy(path);
}
END_TEST

START_TEST(top_and_left_edges_are_inside) {
    WeftPath *path = weft_path_from_svg("M0 0H10C10 3 10 6 10 10H0Z M2 2H8V8H2Z");
    ck_assert(weft_path_contains(path, WEFT_FILL_NON_ZERO, (WeftVector){0, 0}));
    ck_assert(!weft_path_contains(path, WEFT_FILL_NON_ZERO, (WeftVector){10, 5}));
    ck_assert(!weft_path_contains(path, WEFT_FILL_NON_ZERO, (WeftVector){5, 10}));
    ck_assert(weft_path_contains(path, WEFT_FILL_NON_ZERO, (WeftVector){5, 5}));
    ck_assert(!weft_path_contains(path, WEFT_FILL_EVEN_ODD, (WeftVector){5, 5}));
    ck_assert(!weft_path_contains(path, WEFT_FILL_NON_ZERO, (WeftVector){NAN, 5}));
    weft_path_destroy(path);
}
END_TEST

static bool is_near_a_point_that_is(const WeftPath *path, WeftFillRule rule, WeftVector point,
                                    bool inside) {
    for (int i = 0; i < 17 * 17; i++) {
        const int row = i / 17;
        const WeftVector other = {point.x + (float)(i % 17 - 8) / 64,
                                  point.y + (float)(row - 8) / 64};
        if (weft_path_contains(path, rule, other) == inside) return true;
    }
    return false;
}

START_TEST(a_crisp_fill_is_the_centres_that_the_path_contains) {
    Random random = {1};
    int painted = 0;
    int strays = 0; /* in slivers too thin for the search to find */
    for (int round = 0; round < 40; round++) {
        Drawing drawing = random_fill(&random);
        drawing.transform = weft_transform_identity();
        drawing.smooth = false;
        WeftPixels pixels = render_drawing(&drawing);
        WeftPath *path = path_of(&drawing);
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                const WeftVector center = {(float)x + 0.5F, (float)y + 0.5F};
                const bool inside = alpha_at(&pixels, x, y) > 0;
                painted += inside;
                strays += weft_path_contains(path, drawing.rule, center) != inside &&
                          !is_near_a_point_that_is(path, drawing.rule, center, inside);
            }
        }
        weft_path_destroy(path);
        free_pixels(&pixels);
    }
    ck_assert_int_gt(painted, 20000);
    ck_assert_int_le(strays, 2);
}
END_TEST

static double filled_area(const WeftPath *path) {
    const Sheet sheet = open_sheet(SIDE, SIDE);
    weft_set_antialias(sheet.canvas, true);
    weft_fill_path(sheet.canvas, path, WEFT_FILL_NON_ZERO, WEFT_WHITE);
    return covered_area(close_sheet(sheet));
}

START_TEST(round_shapes_have_their_areas) {
    WeftPath *path = weft_path_create();
    weft_path_add_ellipse(path, (WeftVector){64.3F, 60}, (WeftVector){60, 35});
    ck_assert_double_eq_tol(filled_area(path), WEFT_PI * 60 * 35, 12);
    weft_path_clear(path);
    weft_path_add_rounded_rect(path, (WeftArea){4.5F, 7, 100, 40}, 99);
    ck_assert_double_eq_tol(filled_area(path), 60 * 40 + WEFT_PI * 400, 8);
    weft_path_clear(path);
    weft_path_add_rect(path, (WeftArea){4.5F, 7, 100, 40});
    weft_path_add_rect(path, (WeftArea){50, 100, -20, 9});
    ck_assert_double_eq_tol(filled_area(path), 4000, 0.5);
    weft_path_clear(path);
    weft_path_move_to(path, (WeftVector){64, 64});
    weft_path_arc(path, (WeftVector){64, 64}, 50, 1, -4);
    ck_assert_double_eq_tol(filled_area(path), 50 * 50 * 4 / 2.0, 10);
    weft_path_destroy(path);
}
END_TEST

START_TEST(crisp_paths_that_share_a_curve_meet) {
    WeftPath *above = weft_path_from_svg("M0 0V31.3C90 170 20-60 128 77.7V0Z");
    WeftPath *below = weft_path_from_svg("M0 128H128V77.7C20-60 90 170 0 31.3Z");
    const Sheet sheet = open_sheet(SIDE, SIDE);
    weft_fill_path(sheet.canvas, above, WEFT_FILL_NON_ZERO, 0x80000000);
    weft_fill_path(sheet.canvas, below, WEFT_FILL_NON_ZERO, 0x80000000);
    WeftPixels pixels = close_sheet(sheet);
    for (int i = 0; i < SIDE * SIDE; i++) {
        ck_assert_int_eq(alpha_at(&pixels, i % SIDE, i / SIDE), 128);
    }
    free_pixels(&pixels);
    weft_path_destroy(above);
    weft_path_destroy(below);
}
END_TEST

/* Ten rows have four crossings and ten have none, which sums to two a row. */
START_TEST(a_crisp_path_in_pieces_keeps_its_gaps) {
    WeftPath *path = weft_path_from_svg("M0 0h10v10H0zM20 0h10v10H20zM0 20h10v10H0z");
    const Sheet sheet = open_sheet(SIDE, SIDE);
    weft_fill_path(sheet.canvas, path, WEFT_FILL_NON_ZERO, WEFT_WHITE);
    ck_assert_double_eq(covered_area(close_sheet(sheet)), 300);
    weft_path_destroy(path);
}
END_TEST

START_TEST(a_bad_number_sticks_to_the_path_and_fails_its_frame) {
    WeftPath *path = weft_path_create();
    assert_ok(weft_path_line_to(path, (WeftVector){1, 2}));
    ck_assert_int_eq(weft_path_line_to(path, (WeftVector){NAN, 2}), WEFT_ERROR_ARGUMENT);
    assert_error_has("weft_path_line_to: a number is not a finite float");
    ck_assert_int_eq(weft_path_close(path), WEFT_ERROR_ARGUMENT);

    Sheet sheet = open_sheet(8, 8);
    weft_draw_path(sheet.canvas, path, WEFT_WHITE);
    ck_assert_int_eq(weft_end(sheet.canvas), WEFT_ERROR_ARGUMENT);
    assert_error_has("weft_draw_path: the path is incomplete");
    assert_ok(weft_begin(sheet.canvas));
    weft_fill_path(sheet.canvas, NULL, WEFT_FILL_NON_ZERO, WEFT_WHITE);
    ck_assert_int_eq(weft_end(sheet.canvas), WEFT_ERROR_ARGUMENT);
    assert_error_has("weft_fill_path: path is NULL");

    weft_path_clear(path);
    assert_ok(weft_begin(sheet.canvas));
    weft_fill_path(sheet.canvas, path, (WeftFillRule)2, WEFT_WHITE);
    ck_assert_int_eq(weft_end(sheet.canvas), WEFT_ERROR_ARGUMENT);
    assert_error_has("2 is not a fill rule");
    assert_ok(weft_begin(sheet.canvas));
    weft_draw_path(sheet.canvas, path, WEFT_WHITE);
    ck_assert_double_eq(covered_area(close_sheet(sheet)), 0);
    weft_path_destroy(path);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, bounds_hold_the_curves_and_not_their_control_points);
    tcase_add_test(tests, top_and_left_edges_are_inside);
    tcase_add_test(tests, a_crisp_fill_is_the_centres_that_the_path_contains);
    tcase_add_test(tests, round_shapes_have_their_areas);
    tcase_add_test(tests, crisp_paths_that_share_a_curve_meet);
    tcase_add_test(tests, a_crisp_path_in_pieces_keeps_its_gaps);
    tcase_add_test(tests, a_bad_number_sticks_to_the_path_and_fails_its_frame);
}
