/* SVG path data, against the same paths built by calls. */
#include "tests/paths/drawing.h"
#include "tests/support/allocations.h"

static WeftPixels render_data(const char *data) {
    WeftPath *path = weft_path_from_svg(data);
    assert_made(path);
    const Sheet sheet = open_sheet(SIDE, SIDE);
    weft_set_antialias(sheet.canvas, true);
    weft_set_line_width(sheet.canvas, 3);
    weft_fill_path(sheet.canvas, path, WEFT_FILL_EVEN_ODD, 0x80ff0000);
    weft_draw_path(sheet.canvas, path, 0x8000ff00);
    weft_path_destroy(path);
    return close_sheet(sheet);
}

/* Each short form, and what the specification says that it stands for. */
static const char *const synonyms[][2] = {
    {"m10 20 30 0 0 40z", "M10 20 L40 20 L40 60 Z"},
    {"M10,20H40V60h-8v-8", "M10 20 L40 20 L40 60 L32 60 L32 52"},
    {"M1e1+2E+1L.4e2.2e2 4000e-2,60.", "M10 20 L40 20 L40 60"},
    {"M60 60l-20-10-.5.5.25-30", "M60 60 L40 50 L39.5 50.5 L39.75 20.5"},
    {"M10 50c0-40 30-40 40 0s40 40 50 0", "M10 50 C10 10 40 10 50 50 C60 90 90 90 100 50"},
    {"M10 50L20 50S60 90 90 50", "M10 50 L20 50 C20 50 60 90 90 50"},
    {"M10 50q15-30 30 0t30 0 30 0", "M10 50 Q25 20 40 50 Q55 80 70 50 Q85 20 100 50"},
    {"M10 50Q25 20 40 50S70 80 90 50", "M10 50 Q25 20 40 50 C40 50 70 80 90 50"},
    {"M10 50Q40 20 70 50", "M10 50 C30 30 50 30 70 50"},
    {"M20 60a30 20 0 1050 10", "M20 60 A 30 20 0 1 0 70 70"},
    {"M20 60A1 1 0 0 1 80 60", "M20 60 A30 30 0 0 1 80 60"},
    {"M20 60A-30-40 0 0 1 70 60", "M20 60 A30 40 0 0 1 70 60"},
    {"M20 60A0 9 0 0 1 80 70A9 9 0 1 1 80 70", "M20 60 L80 70"},
    {"M10 10h30v30zl0 50 20 0zm60 0h9v9", "M10 10 H40 V40 Z M10 10 V60 H30 Z M70 10 H79 V19"},
    {"\xef\xbb\xbf\r\n\tM 10 , 20\r\n L 40 20, L 40 60 \f", "M10 20 L40 20 L40 60"},
    {"M10.000000000000000000000000001 0000000000000000000000020L4000000000000000000000e-20 20 40 "
     "60",
     "M10 20 L40 20 L40 60"},
};

START_TEST(short_forms_draw_as_their_long_forms) {
    WeftPixels brief = render_data(synonyms[_i][0]);
    WeftPixels full = render_data(synonyms[_i][1]);
    WeftPixels blank = render_data("");
    assert_same_pixels(&brief, &full, synonyms[_i][0]);
    ck_assert(memcmp(full.data, blank.data, (size_t)SIDE * SIDE * 4) != 0);
    free_pixels(&brief);
    free_pixels(&full);
    free_pixels(&blank);
}
END_TEST

static void assert_bounds(const char *data, WeftArea expected) {
    WeftPath *path = weft_path_from_svg(data);
    assert_made(path);
    const WeftArea bounds = weft_path_bounds(path);
    ck_assert_float_eq_tol(bounds.x, expected.x, 2e-3F);
    ck_assert_float_eq_tol(bounds.y, expected.y, 2e-3F);
    ck_assert_float_eq_tol(bounds.width, expected.width, 2e-3F);
    ck_assert_float_eq_tol(bounds.height, expected.height, 2e-3F);
    weft_path_destroy(path);
}

/* A chord of 80 on a circle of 50 lies 30 from its centre. */
START_TEST(the_flags_choose_among_four_arcs) {
    assert_bounds("M0 0A50 50 0 0 1 80 0", (WeftArea){0, -20, 80, 20});
    assert_bounds("M0 0A50 50 0 0 0 80 0", (WeftArea){0, 0, 80, 20});
    assert_bounds("M0 0A50 50 0 1 1 80 0", (WeftArea){-10, -80, 100, 80});
    assert_bounds("M0 0A50 50 0 1 0 80 0", (WeftArea){-10, 0, 100, 80});
}
END_TEST

/* Turned by an angle with cosine 0.8, radii of 50 and 20 reach sqrt(1744) and 34 from the centre.
 */
START_TEST(an_arc_is_turned_in_degrees) {
    assert_bounds("M40 30A50 20 36.8699 0 1-40-30A50 20 396.8699 0 1 40 30",
                  (WeftArea){-41.7612F, -34, 83.5225F, 68});
    assert_bounds("M0 0A1e9 1e9 0 0 1 100 0", (WeftArea){0, 0, 100, 0});
}
END_TEST

static const char *const faults[][2] = {
    {"L1 2", "expected M or m at offset 0, not 'L'"},
    {"  10 20", "expected M or m at offset 2, not '1'"},
    {"M1 2 L3", "expected a number at offset 7, but the data ends"},
    {"M1 2 L3,,4", "expected a number at offset 8, not ','"},
    {"M1 2 X3 4", "expected a command at offset 5, not 'X'"},
    {"M1 2z 3 4", "expected a command at offset 6, not '3'"},
    {"M1 2L-.e1 4", "expected a number at offset 5, not '-'"},
    {"M1 2A5 5 0 2 1 9 9", "expected a flag, 0 or 1, at offset 11, not '2'"},
    {"M1 2L1e39 4", "expected a number that fits a float at offset 5"},
    {"M1 2L1e99999999999999999999 4", "fits a float at offset 5"},
    {"M3e38 0l3e38 0", "expected a segment whose points fit floats at offset 8"},
    {"M1 2LNaN 4", "expected a number at offset 5, not 'N'"},
    {"M1\xc2\xa0-2", "at offset 2, not the byte 0xc2"},
};

START_TEST(bad_data_fails_with_its_offset) {
    ck_assert_ptr_null(weft_path_from_svg(faults[_i][0]));
    ck_assert_int_eq(weft_error_status(), WEFT_ERROR_DATA);
    assert_error_has(faults[_i][1]);
}
END_TEST

START_TEST(no_data_is_a_bad_argument) {
    ck_assert_ptr_null(weft_path_from_svg(NULL));
    assert_error_has("weft_path_from_svg: data is NULL");
}
END_TEST

static WeftStatus parse(const void *data) {
    WeftPath *path = weft_path_from_svg(data);
    weft_path_destroy(path);
    return path ? WEFT_OK : weft_error_status();
}

START_TEST(parsing_survives_each_failed_allocation) {
    fail_each_allocation(parse, "M0 0a9 9 0 1 1 1 0 9 9 0 1 1 1 0 9 9 0 1 1 1 0zl1 2 3 4q1 2 3 4");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, short_forms_draw_as_their_long_forms, 0,
                        sizeof synonyms / sizeof *synonyms);
    tcase_add_test(tests, the_flags_choose_among_four_arcs);
    tcase_add_test(tests, an_arc_is_turned_in_degrees);
    tcase_add_loop_test(tests, bad_data_fails_with_its_offset, 0, sizeof faults / sizeof *faults);
    tcase_add_test(tests, no_data_is_a_bad_argument);
    tcase_add_test(tests, parsing_survives_each_failed_allocation);
}
