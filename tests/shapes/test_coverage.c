/* Every shape against its definition, sampled point by point. */
#include "tests/shapes/sampling.h"
#include "tests/shapes/sketch.h"

#include <math.h>

enum {
    SIDE = 18
};

typedef struct Point {
    double x, y;
} Point;

static Point from(WeftVector origin, Point point) {
    return (Point){point.x - origin.x, point.y - origin.y};
}

static bool in_round_box(Point point, Point half, Point radii) {
    if (fabs(point.x) >= half.x || fabs(point.y) >= half.y) return false;
    const Point past = {fabs(point.x) - half.x + radii.x, fabs(point.y) - half.y + radii.y};
    if (past.x <= 0 || past.y <= 0) return true;
    return pow(past.x / radii.x, 2) + pow(past.y / radii.y, 2) < 1;
}

static bool in_round_sketch(const Sketch *s, Point point) {
    const Point half = {s->half.x, s->kind == CIRCLE ? s->half.x : s->half.y};
    const double corner = s->kind == RECT ? 0 : fmin(s->radius, fmin(half.x, half.y));
    const Point radii = s->kind >= CIRCLE ? half : (Point){corner, corner};
    const WeftVector border = {s->width, s->width};
    const Point local = from(s->points[0], point);
    return in_round_box(local, half, radii) &&
           (s->filled || !in_round_box(local, from(border, half), from(border, radii)));
}

static bool in_polygon(const Sketch *s, Point point) {
    int winding = 0;
    for (size_t i = 0, before = s->count - 1; i < s->count; before = i++) {
        const Point a = from(s->points[before], point);
        const Point b = from(s->points[i], point);
        if ((a.y < 0) == (b.y < 0)) continue;
        if (a.x + (b.x - a.x) * a.y / (a.y - b.y) > 0) winding += a.y < 0 ? 1 : -1;
    }
    return s->kind == POLYGON && s->rule == WEFT_FILL_EVEN_ODD ? winding % 2 != 0 : winding != 0;
}

static double dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

static Point direction(WeftVector start, WeftVector end) {
    const Point step = from(start, (Point){end.x, end.y});
    const double length = sqrt(dot(step, step));
    return (Point){step.x / length, step.y / length};
}

static bool is_beside(Point point, Point along, double reach) {
    return fabs(point.x * along.y - point.y * along.x) < reach;
}

/* Past the end of one leg and before the start of the next, within the width of both. */
static bool in_join(Point point, Point in, Point out, double reach) {
    if (dot(point, in) < 0 || dot(point, out) > 0) return false;
    if (!is_beside(point, in, reach) || !is_beside(point, out, reach)) return false;
    const double half_turn_cosine = sqrt((1 + dot(in, out)) / 2);
    const Point tip = {in.x - out.x, in.y - out.y};
    return half_turn_cosine >= 0.25 ||
           dot(point, tip) < reach * half_turn_cosine * sqrt(dot(tip, tip));
}

static bool in_stroke(const Sketch *s, Point point) {
    const bool closed = s->kind >= TRIANGLE;
    for (size_t i = 0; i < s->count - !closed; i++) {
        const WeftVector end = s->points[(i + 1) % s->count];
        const Point along = direction(s->points[i], end);
        const Point past = from(end, point);
        if (!is_beside(past, along, s->width / 2)) continue;
        if (dot(past, along) < 0) {
            if (dot(from(s->points[i], point), along) > 0) return true;
        } else if (closed || i + 2 < s->count) {
            const Point out = direction(end, s->points[(i + 2) % s->count]);
            if (in_join(past, along, out, s->width / 2)) return true;
        }
    }
    return false;
}

static bool in_sketch(const void *sketch, double x, double y) {
    const Sketch *s = sketch;
    const WeftTransform t = s->transform;
    const double scale = 1 / ((double)t.a * t.d - (double)t.b * t.c);
    const Point point = {(t.d * (x - t.tx) - t.c * (y - t.ty)) * scale,
                         (t.a * (y - t.ty) - t.b * (x - t.tx)) * scale};
    if (s->kind >= RECT) return in_round_sketch(s, point);
    if (s->kind == POINT) {
        return in_round_box(from(s->points[0], point), (Point){s->width / 2, s->width / 2},
                            (Point){0, 0});
    }
    return is_filled(s) ? in_polygon(s, point) : in_stroke(s, point);
}

static void assert_sampled(const Sketch *sketch, int seed) {
    WeftPixels pixels = render_sketch(sketch, SIDE, WEFT_WHITE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = i % SIDE;
        const int y = i / SIDE;
        double expected = sketch->smooth ? sampled_coverage(in_sketch, sketch, x, y, quick_lattice)
                                         : centre_coverage(in_sketch, sketch, x, y, 0.03);
        if (sketch->smooth && fabs(alpha_at(&pixels, x, y) - expected) > 1) {
            expected = sampled_coverage(in_sketch, sketch, x, y, fine_lattice);
        }
        if (expected >= 0 && fabs(alpha_at(&pixels, x, y) - expected) > 2) {
            ck_abort_msg("seed %d, kind %d: (%d, %d) is %d, not %.2f", seed, (int)sketch->kind, x,
                         y, alpha_at(&pixels, x, y), expected);
        }
    }
    free_pixels(&pixels);
}

/* Points at even angles about the middle, so that not even the outline crosses itself. */
static Sketch simple_sketch(Random *random, Kind kind) {
    Sketch sketch = random_sketch(random, SIDE);
    sketch.kind = kind;
    sketch.smooth = true;
    sketch.width = random_float(random, 0.2F, 2);
    sketch.count = kind == LINE ? 2 : (size_t)random_int(random, 3, kind == TRIANGLE ? 3 : 6);
    const float turn = random_float(random, 0, 7);
    for (size_t i = 0; i < sketch.count; i++) {
        const float angle = turn + (float)i * 2 * WEFT_PI / (float)sketch.count;
        const float reach = kind >= RECT ? 2 : random_float(random, 3, 10);
        sketch.points[i] = (WeftVector){9 + reach * cosf(angle), 9 + reach * sinf(angle)};
    }
    return sketch;
}

START_TEST(smooth_shapes_are_within_two_levels_of_their_area) {
    for (int seed = 0; seed < 90; seed++) {
        Random random = {(uint64_t)seed};
        const Sketch sketch = simple_sketch(&random, (Kind)(seed % KIND_COUNT));
        assert_sampled(&sketch, seed);
    }
}

START_TEST(so_are_ellipses_of_any_size_and_proportion) {
    const float radii[] = {0.2F, 0.7F, 1.4F, 3, 40, 2500, 30000};
    Random random = {1};
    for (int i = 0; i < 49; i++) {
        Sketch sketch = simple_sketch(&random, ELLIPSE);
        sketch.transform = weft_transform_identity();
        sketch.half = (WeftVector){radii[i % 7], radii[i / 7]};
        const WeftVector turn =
            weft_vector_from_angle((float)random_int(&random, 0, 15) * WEFT_PI / 8);
        sketch.points[0].x += turn.x * sketch.half.x;
        sketch.points[0].y += turn.y * sketch.half.y;
        assert_sampled(&sketch, i);
    }
}

START_TEST(crisp_polygons_and_wide_lines_hold_the_centres_inside_them) {
    for (int seed = 0; seed < 1500; seed++) {
        Random random = {(uint64_t)seed};
        Sketch sketch = random_sketch(&random, SIDE);
        sketch.kind = (Kind)(seed % RECT);
        sketch.smooth = false;
        sketch.width = random_float(&random, 2.6F, 14);
        if (sketch.kind == LINE) sketch.count = 2;
        if (sketch.kind == TRIANGLE) sketch.count = 3;
        if (sketch.count <= 7) assert_sampled(&sketch, seed);
    }
}

START_TEST(so_do_crisp_round_shapes_when_turned_or_on_whole_pixels) {
    for (int seed = 0; seed < 400; seed++) {
        Random random = {(uint64_t)seed};
        Sketch sketch = simple_sketch(&random, (Kind)(RECT + seed % 4));
        sketch.smooth = false;
        sketch.width = (float)random_int(&random, 2, 5);
        sketch.transform = weft_transform_identity();
        if (seed % 8 < 4) {
            sketch.transform = (WeftTransform){.a = 1, .b = 0.3F, .c = -0.2F, .d = 0.9F};
        } else {
            sketch.half = (WeftVector){ceilf(sketch.half.x), ceilf(sketch.half.y)};
            sketch.points[0] = (WeftVector){9, 8};
            sketch.radius = floorf(sketch.radius);
        }
        assert_sampled(&sketch, seed);
    }
}

START_TEST(smooth_fill_rules_differ_where_a_polygon_winds_twice) {
    Sketch sketch = {.kind = POLYGON,
                     .filled = true,
                     .smooth = true,
                     .transform = weft_transform_identity(),
                     .points = {{1.3F, 1.6F},
                                {16, 2},
                                {15, 16.2F},
                                {2, 15},
                                {1.3F, 1.6F},
                                {5.5F, 5.2F},
                                {12, 6},
                                {11, 12.7F},
                                {6, 11},
                                {5.5F, 5.2F}},
                     .count = 10};
    assert_sampled(&sketch, 0);
    sketch.rule = WEFT_FILL_EVEN_ODD;
    assert_sampled(&sketch, 1);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, smooth_shapes_are_within_two_levels_of_their_area);
    tcase_add_test(tests, so_are_ellipses_of_any_size_and_proportion);
    tcase_add_test(tests, crisp_polygons_and_wide_lines_hold_the_centres_inside_them);
    tcase_add_test(tests, so_do_crisp_round_shapes_when_turned_or_on_whole_pixels);
    tcase_add_test(tests, smooth_fill_rules_differ_where_a_polygon_winds_twice);
}
