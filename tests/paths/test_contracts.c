/* Paths under clips, caches, damage tracking and threads, and what they cost in memory. */
#include "tests/paths/drawing.h"
#include "tests/support/allocations.h"
#include "tests/support/meter.h"

#include <float.h>

/* Small enough to be cached, unless `scale` is large. */
static Drawing random_drawing(Random *random, float scale) {
    const int kind = random_int(random, 0, 2);
    Drawing drawing = kind > 0 ? random_stroke(random, kind == 2) : random_fill(random);
    drawing.smooth = random_int(random, 0, 1);
    drawing.transform =
        weft_transform_multiply(weft_transform_scaling(scale, scale), drawing.transform);
    return drawing;
}

START_TEST(a_clipped_draw_is_the_crop) {
    Random random = {1};
    for (int round = 0; round < 60; round++) {
        const Drawing drawing = random_drawing(&random, round % 2 ? 0.4F : 9);
        const WeftRect clip = {random_int(&random, 0, 40), random_int(&random, 0, 40),
                               random_int(&random, 1, 1000), random_int(&random, 1, 100)};
        const Sheet whole = open_sheet(1100, 150);
        const Sheet part = open_sheet(1100, 150);
        weft_clip(part.canvas, weft_area_from_rect(clip));
        put_drawing(whole.canvas, &drawing, WEFT_WHITE);
        put_drawing(part.canvas, &drawing, WEFT_WHITE);
        WeftPixels expected = close_sheet(whole);
        WeftPixels actual = close_sheet(part);
        uint32_t *pixels = expected.data;
        for (int i = 0; i < 1100 * 150; i++) {
            if (!weft_rect_contains(clip, (WeftPoint){i % 1100, i / 1100})) pixels[i] = 0;
        }
        assert_same_pixels(&actual, &expected, "the crop");
        free_pixels(&expected);
        free_pixels(&actual);
    }
}
END_TEST

static void put_in_frame(WeftCanvas *canvas, const Drawing *drawing, WeftVector place, int blend) {
    assert_ok(weft_begin(canvas));
    weft_clear(canvas, 0xc0405060);
    weft_set_blend(canvas, (WeftBlendMode)blend);
    weft_translate(canvas, place.x, place.y);
    put_drawing(canvas, drawing, 0xd0f08020);
    assert_ok(weft_end(canvas));
}

/* Each change but the place must give a path a key of its own. */
static void change_one_thing(Drawing *drawing, Random *random) {
    switch (random_int(random, 0, 10)) {
    case 0: drawing->smooth = !drawing->smooth; break;
    case 1: drawing->rule = (WeftFillRule)!drawing->rule; break;
    case 2: drawing->width = drawing->width > 6 ? 0 : drawing->width + 5; break;
    case 3: drawing->cap = (WeftLineCap)((drawing->cap + 1) % 3); break;
    case 4: drawing->join = (WeftLineJoin)((drawing->join + 1) % 3); break;
    case 5: drawing->mitre_limit = drawing->mitre_limit > 1 ? 1 : 6; break;
    case 6: drawing->dash_offset += 4; break;
    case 7: drawing->dashes[0] += 4; break;
    case 8: drawing->transform.tx += 0.25F; break;
    case 9: drawing->transform.b += 0.01F; break;
    default: drawing->steps[1].to.x += 3; break;
    }
}

START_TEST(a_cached_path_has_the_pixels_of_a_new_one) {
    const WeftCanvasOptions options = {.blitter = _i ? "palette-remap" : NULL, .threads = 1};
    WeftPixels warm = make_pixels(64, 64, WEFT_FORMAT_ARGB8888);
    WeftPixels cold = make_pixels(64, 64, WEFT_FORMAT_ARGB8888);
    WeftCanvas *kept = weft_canvas_create(&warm, &options);
    Random random = {2};
    Drawing drawing = {0};
    for (int round = 0; round < (_i ? 30 : 400); round++) {
        if (round % 8 == 0) {
            drawing = random_stroke(&random, round % 16 == 0);
            drawing.transform = weft_transform_scaling(0.375F, 0.375F);
        }
        change_one_thing(&drawing, &random);
        const int blend = random_int(&random, 0, 3);
        WeftVector place = {0};
        for (int i = 0; i < 4; i++) {
            place = (WeftVector){(float)random_int(&random, -20, 30),
                                 (float)random_int(&random, -20, 30)};
            put_in_frame(kept, &drawing, place, blend);
        }
        WeftCanvas *fresh = weft_canvas_create(&cold, &options);
        put_in_frame(fresh, &drawing, place, blend);
        weft_canvas_destroy(fresh);
        assert_same_pixels(&warm, &cold, "the cached path");
    }
    weft_canvas_destroy(kept);
    free_pixels(&warm);
    free_pixels(&cold);
}
END_TEST

/* 300 discs of 120 pixels are twice what the cache holds. One path is built again for each. */
static void draw_discs(WeftCanvas *canvas, WeftPath *path, int set) {
    assert_ok(weft_begin(canvas));
    weft_clear(canvas, WEFT_BLACK);
    weft_set_antialias(canvas, true);
    weft_set_blend(canvas, WEFT_BLEND_ADD);
    for (int i = 0; i < 300; i++) {
        const float radius = 64 - (float)(i + 300 * set) / 128;
        weft_path_clear(path);
        weft_path_add_ellipse(path, (WeftVector){64, 64}, (WeftVector){radius, radius});
        weft_fill_path(canvas, path, WEFT_FILL_NON_ZERO, WEFT_BLACK | 1U << i % 3 * 8);
    }
    assert_ok(weft_end(canvas));
}

START_TEST(a_full_cache_changes_no_pixel_and_allocates_nothing) {
    WeftPixels pixels = make_pixels(SIDE, SIDE, WEFT_FORMAT_XRGB8888);
    WeftPixels first = make_pixels(SIDE, SIDE, WEFT_FORMAT_XRGB8888);
    Meter meter = {0};
    start_meter(&meter);
    WeftCanvas *canvas = weft_canvas_create(&pixels, &(WeftCanvasOptions){.threads = 1});
    WeftPath *path = weft_path_create();
    size_t requests = 0;
    for (int frame = 0; frame < 30; frame++) {
        draw_discs(canvas, path, frame / 15);
        if (frame == 4) requests = meter.requests;
        if (frame % 15 == 0) assert_ok(weft_pixels_convert(&first, &pixels));
        assert_same_pixels(&pixels, &first, "a later frame");
    }
    ck_assert_uint_eq(meter.requests, requests);
    weft_path_destroy(path);
    weft_canvas_destroy(canvas);
    stop_meter(&meter);
    free_pixels(&pixels);
    free_pixels(&first);
}
END_TEST

START_TEST(only_a_changed_path_is_damage) {
    WeftPixels pixels = make_pixels(SIDE, SIDE, WEFT_FORMAT_XRGB8888);
    WeftCanvas *canvas = weft_canvas_create(&pixels, &(WeftCanvasOptions){.track_damage = true});
    Drawing drawing = {{{STEP_MOVE, .to = {10, 10}}, {STEP_QUADRATIC, {50, 50}, {{50, 10}}}},
                       .count = 2,
                       .transform = weft_transform_identity(),
                       .width = 4,
                       .mitre_limit = 4,
                       .dashes = {5},
                       .dash_count = 1};
    for (int frame = 0; frame < 12; frame++) {
        const bool changes = frame % 6 == 0;
        drawing.dash_offset += (float)changes;
        put_in_frame(canvas, &drawing, (WeftVector){0, 0}, WEFT_BLEND_ALPHA);
        ck_assert_int_eq(weft_canvas_damage(canvas).count > 0, changes);
    }
    weft_canvas_destroy(canvas);
    free_pixels(&pixels);
}
END_TEST

/* The most memory that a wavy line of that many curves takes to build, fill and stroke. */
static double peak_bytes(int curves) {
    Meter meter = {0};
    start_meter(&meter);
    WeftPath *path = weft_path_create();
    weft_path_move_to(path, (WeftVector){0, 0});
    for (int i = 1; i <= curves; i++) {
        const WeftVector to = {(float)(i % 2000 < 1000 ? i % 1000 : 1000 - i % 1000),
                               (float)i * 1000 / (float)curves};
        weft_path_quadratic_to(path, (WeftVector){to.x, to.y}, to);
    }
    const Sheet sheet = open_sheet(1000, 1000);
    weft_set_antialias(sheet.canvas, true);
    weft_fill_path(sheet.canvas, path, WEFT_FILL_EVEN_ODD, WEFT_WHITE);
    weft_draw_path(sheet.canvas, path, WEFT_WHITE);
    weft_path_destroy(path);
    ck_assert_double_gt(covered_area(close_sheet(sheet)), 100000);
    stop_meter(&meter);
    return (double)meter.peak;
}

START_TEST(memory_is_linear_up_to_a_million_segments) {
    ck_assert_double_lt(peak_bytes(125000), 125000 * 400.0);
    ck_assert_double_lt(peak_bytes(1000000), 1000000 * 400.0);
}
END_TEST

/* Refusal comes before any dash is made, so it takes no memory. */
START_TEST(too_many_dashes_are_refused_before_any_is_made) {
    static const float lengths[] = {4e-5F, 1e-20F, FLT_MIN};
    Meter meter = {0};
    start_meter(&meter);
    WeftPath *path = weft_path_from_svg("M0 0C200 0 0 100 100 100");
    Sheet sheet = open_sheet(SIDE, SIDE);
    weft_set_line_width(sheet.canvas, 3);
    weft_set_dashes(sheet.canvas, &lengths[_i], 1, 0);
    weft_draw_path(sheet.canvas, path, WEFT_WHITE);
    ck_assert_int_eq(weft_end(sheet.canvas), WEFT_ERROR_LIMIT);
    assert_error_has("weft_draw_path: the shape has more than 1000000 dashes");
    ck_assert_uint_lt(meter.peak, 1 << 20);
    assert_ok(weft_begin(sheet.canvas));
    ck_assert_double_eq(covered_area(close_sheet(sheet)), 0);
    weft_path_destroy(path);
    stop_meter(&meter);
}
END_TEST

START_TEST(a_curve_as_large_as_a_float_costs_little) {
    Meter meter = {0};
    start_meter(&meter);
    WeftPath *path = weft_path_from_svg("M-3e38 3e38C-1e38-1e38 1e38-1e38 3e38 3e38");
    const Sheet sheet = open_sheet(SIDE, SIDE);
    weft_set_line_width(sheet.canvas, _i ? 3e38F : 3);
    weft_set_line_cap(sheet.canvas, WEFT_CAP_ROUND);
    weft_draw_path(sheet.canvas, path, WEFT_WHITE);
    weft_fill_path(sheet.canvas, path, WEFT_FILL_NON_ZERO, WEFT_WHITE);
    covered_area(close_sheet(sheet));
    ck_assert_uint_lt(meter.peak, 4 << 20);
    weft_path_destroy(path);
    stop_meter(&meter);
}
END_TEST

static WeftStatus draw_again_and_again(const void *target) {
    WeftCanvas *canvas = weft_canvas_create(target, &(WeftCanvasOptions){.threads = 1});
    WeftPath *path = canvas ? weft_path_create() : NULL;
    WeftStatus status =
        path ? weft_path_add_rounded_rect(path, (WeftArea){9, 9, 99, 99}, 30) : weft_error_status();
    if (status == WEFT_OK) status = weft_begin(canvas);
    if (status == WEFT_OK) {
        weft_set_line_width(canvas, 2);
        weft_set_dashes(canvas, (float[]){0.25F}, 1, 0);
        for (int i = 0; i < 4; i++) weft_draw_path(canvas, path, WEFT_WHITE);
        status = weft_end(canvas);
    }
    weft_path_destroy(path);
    weft_canvas_destroy(canvas);
    return status;
}

START_TEST(drawing_survives_each_failed_allocation) {
    WeftPixels pixels = make_pixels(SIDE, SIDE, WEFT_FORMAT_XRGB8888);
    fail_each_allocation(draw_again_and_again, &pixels);
    free_pixels(&pixels);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_clipped_draw_is_the_crop);
    tcase_add_loop_test(tests, a_cached_path_has_the_pixels_of_a_new_one, 0, 2);
    tcase_add_test(tests, a_full_cache_changes_no_pixel_and_allocates_nothing);
    tcase_add_test(tests, only_a_changed_path_is_damage);
    tcase_add_test(tests, memory_is_linear_up_to_a_million_segments);
    tcase_add_loop_test(tests, too_many_dashes_are_refused_before_any_is_made, 0, 3);
    tcase_add_loop_test(tests, a_curve_as_large_as_a_float_costs_little, 0, 2);
    tcase_add_test(tests, drawing_survives_each_failed_allocation);
}
