#include "tests/shapes/sketch.h"
#include "tests/support/allocations.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static const WeftVector corners[] = {{2, 2}, {30, 4}, {10, 30}};

static void assert_blank(const Sketch *sketch) {
    WeftPixels pixels = render_sketch(sketch, 40, WEFT_WHITE);
    WeftPixels blank = make_pixels(40, 40, WEFT_FORMAT_ARGB8888);
    assert_same_pixels(&pixels, &blank, "what should be blank");
    free_pixels(&blank);
    free_pixels(&pixels);
}

static void assert_fails(Sheet sheet, const char *message) {
    ck_assert_int_eq(weft_end(sheet.canvas), WEFT_ERROR_ARGUMENT);
    assert_error_has(message);
    weft_canvas_destroy(sheet.canvas);
    free_pixels(&sheet.pixels);
}

START_TEST(wrong_arguments_are_named) {
    Sheet sheet = open_sheet(8, 8);
    weft_draw_polygon(sheet.canvas, NULL, 0, WEFT_WHITE);
    weft_draw_polyline(sheet.canvas, NULL, 3, WEFT_WHITE);
    assert_fails(sheet, "weft_draw_polyline: points is NULL");

    sheet = open_sheet(8, 8);
    weft_fill_polygon(sheet.canvas, corners, 3, (WeftFillRule)2, WEFT_WHITE);
    assert_fails(sheet, "weft_fill_polygon: 2 is not a fill rule");

    weft_fill_circle(NULL, corners[0], 4, WEFT_WHITE);
    assert_error_has("weft_fill_circle");
}

START_TEST(what_is_not_finite_or_has_no_size_draws_nothing) {
    const float wild[] = {NAN, INFINITY, -INFINITY};
    Random random = {9};
    for (int i = 0; i < 600; i++) {
        const Sketch sound = random_sketch(&random, 40);
        Sketch sketch = sound;
        *(i % 2 ? &sketch.points[0].x : &sketch.points[0].y) = wild[i % 3];
        assert_blank(&sketch);

        sketch = sound;
        sketch.transform.a = sketch.transform.b = 0;
        assert_blank(&sketch);

        sketch = sound;
        sketch.width = 0;
        if (!is_filled(&sketch)) assert_blank(&sketch);

        sketch = sound;
        sketch.half.x = i % 2 ? wild[i % 3] : (float)-(i % 3);
        if (sketch.kind >= RECT) assert_blank(&sketch);
    }
}

START_TEST(repeated_points_change_nothing) {
    Random random = {10};
    for (int i = 0; i < 100; i++) {
        Sketch sketch = random_sketch(&random, 40);
        sketch.kind = i % 2 ? POLYGON : POLYLINE;
        sketch.count = 3;
        WeftPixels expected = render_sketch(&sketch, 40, WEFT_WHITE);
        sketch.points[6] = sketch.points[0];
        for (int k = 5; k > 0; k--) sketch.points[k] = sketch.points[k / 2];
        sketch.count = sketch.kind == POLYGON ? 7 : 6;
        WeftPixels actual = render_sketch(&sketch, 40, WEFT_WHITE);
        assert_same_pixels(&actual, &expected, "repeated points");
        free_pixels(&actual);
        free_pixels(&expected);
    }
}

START_TEST(a_line_two_billion_pixels_long_shows_as_a_short_one) {
    const WeftVector ways[] = {{1, 0}, {0, 1}, {1, 1}, {-1, 0.5F}};
    for (int i = 0; i < 16; i++) {
        Sketch sketch = {.kind = LINE, .smooth = i & 4, .width = i & 8 ? 5 : 1};
        sketch.transform = weft_transform_translation(20, 20);
        WeftPixels pixels[2];
        for (int far = 0; far < 2; far++) {
            sketch.points[0] = weft_vector_scale(ways[i % 4], far ? -0x1p30F : -64);
            sketch.points[1] = weft_vector_scale(ways[i % 4], far ? 0x1p30F : 64);
            pixels[far] = render_sketch(&sketch, 40, WEFT_WHITE);
        }
        ck_assert_int_gt(alpha_at(&pixels[1], 20, 20), 0);
        for (int k = 0; k < 40 * 40; k++) {
            const int gap =
                alpha_at(&pixels[0], k % 40, k / 40) - alpha_at(&pixels[1], k % 40, k / 40);
            if (abs(gap) > 1) ck_abort_msg("line %d differs at (%d, %d)", i, k % 40, k / 40);
        }
        free_pixels(&pixels[0]);
        free_pixels(&pixels[1]);
    }
}

START_TEST(a_vast_circle_covers_the_target_and_its_outline_misses_it) {
    const float radii[] = {3e4F, 1e6F, 2e9F, FLT_MAX};
    for (int i = 0; i < 16; i++) {
        const Sketch sketch = {.kind = CIRCLE,
                               .filled = i & 4,
                               .smooth = i & 8,
                               .width = 1,
                               .transform = weft_transform_identity(),
                               .half = {radii[i % 4], 0}};
        WeftPixels pixels = render_sketch(&sketch, 40, WEFT_WHITE);
        assert_pixel(pixel_at(&pixels, 17, 33), sketch.filled ? WEFT_WHITE : 0);
        free_pixels(&pixels);
    }
}

static float extreme(Random *random, float usual) {
    const float values[] = {0,         FLT_TRUE_MIN, 1e-20F, 1e-4F,  16384,
                            32767.99F, 2097151.9F,   2e9F,   FLT_MAX};
    const int choice = random_int(random, -12, 8);
    if (choice < 0) return usual;
    return random_int(random, 0, 1) ? values[choice] : -values[choice];
}

START_TEST(extreme_values_stay_inside_the_clip) {
    Random random = {11};
    const Sheet sheet = open_sheet(40, 40);
    weft_clip(sheet.canvas, (WeftArea){1, 1, 38, 38});
    for (int i = 0; i < 6000; i++) {
        Sketch s = random_sketch(&random, 40);
        float *numbers[] = {&s.points[0].x, &s.points[0].y, &s.points[1].x,
                            &s.points[2].y, &s.half.x,      &s.half.y,
                            &s.radius,      &s.width,       &s.transform.a};
        for (int k = 0; k < 9; k++) *numbers[k] = extreme(&random, *numbers[k]);
        s.width = fabsf(s.width);
        draw_sketch(sheet.canvas, &s, WEFT_WHITE);
        assert_ok(weft_flush(sheet.canvas));
    }
    WeftPixels pixels = close_sheet(sheet);
    for (int i = 0; i < 40; i++) {
        assert_pixel(pixel_at(&pixels, i, 0) | pixel_at(&pixels, i, 39), 0);
        assert_pixel(pixel_at(&pixels, 0, i) | pixel_at(&pixels, 39, i), 0);
    }
    assert_pixel(pixel_at(&pixels, 1, 38), WEFT_WHITE);
    free_pixels(&pixels);
}

/* Enough points to outgrow a figure's own room, and then a block of the frame's memory. */
static WeftStatus draw_long_polygons(const void *pixels) {
    WeftCanvas *canvas = weft_canvas_create(pixels, &(WeftCanvasOptions){.threads = 1});
    if (!canvas) return weft_error_status();
    static WeftVector points[3000];
    Random random = {12};
    for (size_t i = 0; i < 3000; i++) points[i] = random_vector(&random, 0, 100);
    WeftStatus status = weft_begin(canvas);
    if (status == WEFT_OK) {
        weft_fill_circle(canvas, points[0], 20, WEFT_WHITE);
        weft_fill_polygon(canvas, points, 3000, WEFT_FILL_EVEN_ODD, WEFT_WHITE);
        weft_set_line_width(canvas, 2);
        weft_draw_polyline(canvas, points, 1000, WEFT_WHITE);
        weft_draw_label(canvas, 0, 0, WEFT_WHITE, "%-300000s", "label");
        status = weft_end(canvas);
    }
    weft_canvas_destroy(canvas);
    return status;
}

START_TEST(each_failed_allocation_fails_the_frame) {
    WeftPixels pixels = make_pixels(100, 100, WEFT_FORMAT_ARGB8888);
    fail_each_allocation(draw_long_polygons, &pixels);
    free_pixels(&pixels);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_failed_allocation_fails_the_frame);
    tcase_add_test(tests, wrong_arguments_are_named);
    tcase_add_test(tests, what_is_not_finite_or_has_no_size_draws_nothing);
    tcase_add_test(tests, repeated_points_change_nothing);
    tcase_add_test(tests, a_line_two_billion_pixels_long_shows_as_a_short_one);
    tcase_add_test(tests, a_vast_circle_covers_the_target_and_its_outline_misses_it);
    tcase_add_test(tests, extreme_values_stay_inside_the_clip);
}
