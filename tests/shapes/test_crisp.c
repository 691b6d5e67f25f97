/* What pixel art needs of crisp shapes. */
#include "tests/shapes/sketch.h"

#include <math.h>
#include <stdlib.h>

/* The picture has a # for each pixel drawn, and a space after each row. */
static void assert_picture(Sheet sheet, const char *expected) {
    WeftPixels pixels = close_sheet(sheet);
    char picture[256] = {0};
    char *next = picture;
    for (int y = 0; y < pixels.height; y++) {
        for (int x = 0; x < pixels.width; x++) *next++ = pixel_at(&pixels, x, y) ? '#' : '.';
        *next++ = ' ';
    }
    ck_assert_str_eq(picture, expected);
    free_pixels(&pixels);
}

START_TEST(thin_lines_join_the_pixels_that_hold_their_ends) {
    const Sheet sheet = open_sheet(8, 4);
    weft_draw_line(sheet.canvas, (WeftVector){0, 0}, (WeftVector){7.9F, 3.5F}, WEFT_WHITE);
    weft_draw_line(sheet.canvas, (WeftVector){2, 3}, (WeftVector){0, 3}, WEFT_WHITE);
    weft_draw_point(sheet.canvas, (WeftVector){6, 0.9F}, WEFT_WHITE);
    assert_picture(sheet, "##....#. "
                          "..##.... "
                          "....##.. "
                          "###...## ");
}

START_TEST(a_wide_line_is_centred_on_the_thin_one) {
    const Sheet sheet = open_sheet(9, 5);
    weft_set_line_width(sheet.canvas, 3);
    weft_draw_line(sheet.canvas, (WeftVector){1, 2}, (WeftVector){4, 2}, WEFT_WHITE);
    weft_draw_point(sheet.canvas, (WeftVector){7, 1}, WEFT_WHITE);
    assert_picture(sheet, "......### "
                          ".###..### "
                          ".###..### "
                          ".###..... "
                          "......... ");
}

START_TEST(outlines_lie_inside_their_shapes) {
    const Sheet sheet = open_sheet(14, 7);
    weft_draw_circle(sheet.canvas, (WeftVector){3.5F, 3.5F}, 3.5F, WEFT_WHITE);
    weft_draw_rect(sheet.canvas, (WeftArea){8, 1, 5, 4}, WEFT_WHITE);
    assert_picture(sheet, "..###......... "
                          ".#...#..#####. "
                          "#.....#.#...#. "
                          "#.....#.#...#. "
                          "#.....#.#####. "
                          ".#...#........ "
                          "..###......... ");
}

static void assert_clean_line(WeftPoint a, WeftPoint b) {
    Sketch sketch = {.kind = LINE, .width = 1, .transform = weft_transform_identity()};
    sketch.points[0] = sketch.points[2] = (WeftVector){(float)a.x, (float)a.y};
    sketch.points[1] = (WeftVector){(float)b.x, (float)b.y};
    WeftPixels pixels = render_sketch(&sketch, 41, 0x80ffffff);
    const int steps = abs(b.x - a.x) > abs(b.y - a.y) ? abs(b.x - a.x) : abs(b.y - a.y);
    int count = 0;
    for (int i = 0; i < 41 * 41; i++) {
        if (alpha_at(&pixels, i % 41, i / 41) == 0) continue;
        const int off = (i % 41 - a.x) * (b.y - a.y) - (i / 41 - a.y) * (b.x - a.x);
        ck_assert_int_le(abs(off), steps / 2);
        count++;
    }
    ck_assert_int_eq(count, steps + 1);
    ck_assert(alpha_at(&pixels, a.x, a.y) && alpha_at(&pixels, b.x, b.y));

    sketch.kind = POLYLINE;
    sketch.count = 3;
    WeftPixels there_and_back = render_sketch(&sketch, 41, 0x80ffffff);
    assert_same_pixels(&there_and_back, &pixels, "there and back");
    free_pixels(&there_and_back);
    free_pixels(&pixels);
}

START_TEST(a_thin_line_has_one_nearest_pixel_for_each_step_either_way) {
    for (int i = 0; i < 41 * 41; i++) {
        assert_clean_line((WeftPoint){20, 20}, (WeftPoint){i % 41, i / 41});
    }
}

static WeftRect drawn_rect(const WeftPixels *pixels) {
    WeftPoint low = {pixels->width, pixels->height};
    WeftPoint high = {0, 0};
    for (int y = 0; y < pixels->height; y++) {
        for (int x = 0; x < pixels->width; x++) {
            if (!pixel_at(pixels, x, y)) continue;
            low = (WeftPoint){x < low.x ? x : low.x, y < low.y ? y : low.y};
            high = (WeftPoint){x > high.x ? x : high.x, y};
        }
    }
    return (WeftRect){low.x, low.y, high.x + 1 - low.x, high.y + 1 - low.y};
}

START_TEST(circles_have_eightfold_symmetry_wherever_they_lie) {
    Random random = {3};
    for (int i = 0; i < 300; i++) {
        Sketch sketch = random_sketch(&random, 64);
        sketch.kind = CIRCLE;
        sketch.smooth = false;
        sketch.half.x = random_float(&random, 0.5F, 30);
        sketch.points[0] = random_vector(&random, 39, 41);
        sketch.transform =
            weft_transform_about(weft_transform_rotation((float)(i % 4)), (WeftVector){40, 40});
        WeftPixels pixels = render_sketch(&sketch, 80, WEFT_WHITE);
        const WeftRect at = drawn_rect(&pixels);
        ck_assert_int_eq(at.width, lroundf(2 * sketch.half.x));
        ck_assert_int_eq(at.height, at.width);
        for (int k = 0; k < at.width * at.width; k++) {
            const int x = k % at.width;
            const int y = k / at.width;
            const int alpha = alpha_at(&pixels, at.x + x, at.y + y);
            if (alpha != alpha_at(&pixels, at.x + at.width - 1 - x, at.y + y) ||
                alpha != alpha_at(&pixels, at.x + y, at.y + x)) {
                ck_abort_msg("circle %d is lopsided at (%d, %d)", i, x, y);
            }
        }
        free_pixels(&pixels);
    }
}

START_TEST(a_thin_outline_is_the_rim_of_the_filled_shape) {
    Random random = {4};
    for (int i = 0; i < 200; i++) {
        Sketch sketch = random_sketch(&random, 100);
        sketch.kind = (Kind)(ROUNDED_RECT + i % 3);
        sketch.smooth = sketch.filled = false;
        sketch.width = 0.7F;
        WeftPixels outline = render_sketch(&sketch, 100, WEFT_WHITE);
        sketch.filled = true;
        WeftPixels fill = render_sketch(&sketch, 100, WEFT_WHITE);
        for (int k = 0; k < 98 * 98; k++) {
            const int x = 1 + k % 98;
            const int y = 1 + k / 98;
            const int within = alpha_at(&fill, x - 1, y) & alpha_at(&fill, x + 1, y) &
                               alpha_at(&fill, x, y - 1) & alpha_at(&fill, x, y + 1);
            if (alpha_at(&outline, x, y) != (alpha_at(&fill, x, y) & ~within)) {
                ck_abort_msg("shape %d differs at (%d, %d)", i, x, y);
            }
        }
        free_pixels(&outline);
        free_pixels(&fill);
    }
}

START_TEST(a_translucent_shape_touches_each_pixel_once) {
    Random random = {5};
    int drawn = 0;
    for (int i = 0; i < 400; i++) {
        const Sketch sketch = random_sketch(&random, 70);
        WeftPixels pixels = render_sketch(&sketch, 70, 0x40ffffff);
        for (int k = 0; k < 70 * 70; k++) {
            const int alpha = alpha_at(&pixels, k % 70, k / 70);
            if (sketch.smooth ? alpha > 0x40 : alpha != 0 && alpha != 0x40) {
                ck_abort_msg("shape %d has an alpha of %d", i, alpha);
            }
            drawn += alpha == 0x40;
        }
        free_pixels(&pixels);
    }
    ck_assert_int_gt(drawn, 100000);
}

/* Wedges about a point in the target, each a triangle or a polygon with a dent far outside. */
static WeftPixels render_fan(Random *random, float reach, bool smooth) {
    const Sheet sheet = open_sheet(50, 50);
    weft_set_antialias(sheet.canvas, smooth);
    weft_set_blend(sheet.canvas, WEFT_BLEND_ADD);
    weft_set_transform(sheet.canvas, random_transform(random, (WeftVector){25, 25}));
    const WeftVector hub = {(float)random_int(random, 20, 80) / 2, 20.5F};
    WeftVector tips[8];
    for (int i = 0; i < 8; i++) {
        const float angle = ((float)i + (float)random_int(random, 0, 3) / 4) * WEFT_PI / 4;
        tips[i] = weft_vector_add(hub, weft_vector_scale(weft_vector_from_angle(angle), reach));
    }
    for (int i = 0; i < 8; i++) {
        const WeftVector next = tips[(i + 1) % 8];
        const WeftVector dent = weft_vector_lerp(hub, weft_vector_lerp(tips[i], next, 0.5F), 0.6F);
        if (random_int(random, 0, 1)) {
            weft_fill_triangle(sheet.canvas, next, tips[i], hub, WEFT_WHITE >> (smooth ? 1 : 2));
        } else {
            weft_fill_polygon(sheet.canvas, (WeftVector[]){hub, tips[i], dent, next}, 4,
                              WEFT_FILL_EVEN_ODD, WEFT_WHITE >> (smooth ? 1 : 2));
        }
    }
    return close_sheet(sheet);
}

START_TEST(shapes_that_share_an_edge_leave_no_gap_or_overlap) {
    const float reaches[] = {300, 1e5F, 2e9F, 1e30F};
    Random random = {6};
    for (int i = 0; i < 160; i++) {
        const bool smooth = i % 8 >= 4;
        WeftPixels pixels = render_fan(&random, reaches[i % 4], smooth);
        for (int k = 0; k < 50 * 50; k++) {
            const int alpha = alpha_at(&pixels, k % 50, k / 50);
            /* Each smooth wedge rounds its own share of a pixel. */
            if (smooth ? abs(alpha - 0x7f) > 3 : alpha != 0x3f) {
                ck_abort_msg("fan %d has %d at (%d, %d)", i, alpha, k % 50, k / 50);
            }
        }
        free_pixels(&pixels);
    }
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, thin_lines_join_the_pixels_that_hold_their_ends);
    tcase_add_test(tests, a_wide_line_is_centred_on_the_thin_one);
    tcase_add_test(tests, outlines_lie_inside_their_shapes);
    tcase_add_test(tests, a_thin_line_has_one_nearest_pixel_for_each_step_either_way);
    tcase_add_test(tests, circles_have_eightfold_symmetry_wherever_they_lie);
    tcase_add_test(tests, a_thin_outline_is_the_rim_of_the_filled_shape);
    tcase_add_test(tests, a_translucent_shape_touches_each_pixel_once);
    tcase_add_test(tests, shapes_that_share_an_edge_leave_no_gap_or_overlap);
}
