/* Random paths and strokes, against Cairo at its finest. docs/paths.md states these tolerances. */
#include "tests/paths/drawing.h"

#ifndef BENCH_CAIRO

void add_tests(TCase *tests) {
    (void)tests;
    skip_test("paths against Cairo: it is not among the PEERS");
}

#else

#include <cairo.h>
#include <stdlib.h>

static void trace_step(cairo_t *context, const PathStep *step) {
    const WeftVector *c = step->controls;
    const WeftVector to = step->to;
    double x = 0;
    double y = 0;
    cairo_get_current_point(context, &x, &y);
    switch (step->kind) {
    case STEP_MOVE: cairo_move_to(context, to.x, to.y); break;
    case STEP_LINE: cairo_line_to(context, to.x, to.y); break;
    case STEP_QUADRATIC:
        cairo_curve_to(context, (x + 2 * c[0].x) / 3, (y + 2 * c[0].y) / 3,
                       (to.x + 2.0 * c[0].x) / 3, (to.y + 2.0 * c[0].y) / 3, to.x, to.y);
        break;
    case STEP_CUBIC: cairo_curve_to(context, c[0].x, c[0].y, c[1].x, c[1].y, to.x, to.y); break;
    case STEP_ARC:
        (c[0].y > 0 ? cairo_arc : cairo_arc_negative)(context, to.x, to.y, c[1].x, c[0].x,
                                                      c[0].x + c[0].y);
        break;
    case STEP_CLOSE: cairo_close_path(context); break;
    }
}

static void stroke_with_cairo(cairo_t *context, const Drawing *drawing) {
    static const cairo_line_cap_t caps[] = {CAIRO_LINE_CAP_BUTT, CAIRO_LINE_CAP_ROUND,
                                            CAIRO_LINE_CAP_SQUARE};
    static const cairo_line_join_t joins[] = {CAIRO_LINE_JOIN_MITER, CAIRO_LINE_JOIN_ROUND,
                                              CAIRO_LINE_JOIN_BEVEL};
    const double dashes[] = {drawing->dashes[0], drawing->dashes[1], drawing->dashes[2]};
    cairo_set_line_width(context, drawing->width);
    cairo_set_line_cap(context, caps[drawing->cap]);
    cairo_set_line_join(context, joins[drawing->join]);
    cairo_set_miter_limit(context, drawing->mitre_limit);
    cairo_set_dash(context, dashes, drawing->dash_count, drawing->dash_offset);
    cairo_stroke(context);
}

static WeftPixels render_with_cairo(const Drawing *drawing) {
    const WeftPixels pixels = make_pixels(SIDE, SIDE, WEFT_FORMAT_ARGB8888);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(pixels.data, CAIRO_FORMAT_ARGB32,
                                                                   SIDE, SIDE, pixels.pitch);
    cairo_t *context = cairo_create(surface);
    const WeftTransform *t = &drawing->transform;
    cairo_set_matrix(context, &(cairo_matrix_t){t->a, t->b, t->c, t->d, t->tx, t->ty});
    cairo_set_tolerance(context, 0.01);
    for (int i = 0; i < drawing->count; i++) trace_step(context, &drawing->steps[i]);
    if (drawing->width > 0) {
        stroke_with_cairo(context, drawing);
    } else {
        const bool even_odd = drawing->rule == WEFT_FILL_EVEN_ODD;
        cairo_set_fill_rule(context, even_odd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
        cairo_fill(context);
    }
    ck_assert_int_eq(cairo_status(context), CAIRO_STATUS_SUCCESS);
    cairo_destroy(context);
    cairo_surface_destroy(surface);
    return pixels;
}

typedef struct Tally {
    double edge_pixels; /* that Cairo covers in part */
    double difference;  /* of smooth pictures, summed over all pixels, in 255ths */
    double far_off;     /* smooth pixels that differ by more than a quarter */
    double misplaced;   /* crisp pixels that differ, where Cairo covers all or nothing */
} Tally;

static bool may_have_dot(const Drawing *drawing) {
    for (int i = 1; i < drawing->count; i++) {
        const PathStep *step = &drawing->steps[i];
        const bool stays = step->to.x == step[-1].to.x && step->to.y == step[-1].to.y;
        if (step[-1].kind == STEP_MOVE && (stays || step->kind == STEP_CLOSE)) return true;
    }
    return false;
}

/* Weft follows SVG where Cairo does not: Cairo draws no square cap on a contour of no length, and
 * holds a mitre to its limit after the transform. test_strokes.c has both. */
static void avoid_disagreement(Drawing *drawing) {
    if (drawing->cap == WEFT_CAP_SQUARE && may_have_dot(drawing)) drawing->cap = WEFT_CAP_ROUND;
    const WeftTransform *t = &drawing->transform;
    const bool keeps_angles = t->a == t->d && t->b == -t->c;
    if (drawing->width > 0 && drawing->join == WEFT_JOIN_MITRE && !keeps_angles) {
        drawing->transform = weft_transform_identity();
    }
}

static void compare(Drawing drawing, Tally *tally) {
    avoid_disagreement(&drawing);
    WeftPixels expected = render_with_cairo(&drawing);
    WeftPixels smooth = render_drawing(&drawing);
    drawing.smooth = false;
    WeftPixels crisp = render_drawing(&drawing);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const int coverage = alpha_at(&expected, x, y);
            const int difference = abs(alpha_at(&smooth, x, y) - coverage);
            const bool on_edge = coverage > 0 && coverage < 255;
            tally->edge_pixels += on_edge;
            tally->difference += difference;
            tally->far_off += difference > 64;
            tally->misplaced += !on_edge && alpha_at(&crisp, x, y) != coverage;
        }
    }
    free_pixels(&expected);
    free_pixels(&smooth);
    free_pixels(&crisp);
}

static void assert_within_tolerance(Tally tally) {
    ck_assert_double_gt(tally.edge_pixels, 10000);
    ck_assert_double_le(tally.difference / tally.edge_pixels, 6);
    ck_assert_double_le(tally.far_off / tally.edge_pixels, 0.01);
    ck_assert_double_le(tally.misplaced / tally.edge_pixels, 0.0005);
}

enum {
    ROUNDS = 300
};

START_TEST(fills_agree) {
    Random random = {1};
    Tally tally = {0};
    for (int i = 0; i < ROUNDS; i++) compare(random_fill(&random), &tally);
    assert_within_tolerance(tally);
}
END_TEST

START_TEST(strokes_agree) {
    Random random = {2};
    Tally tally = {0};
    for (int i = 0; i < ROUNDS; i++) compare(random_stroke(&random, false), &tally);
    assert_within_tolerance(tally);
}
END_TEST

START_TEST(dashes_agree) {
    Random random = {3};
    Tally tally = {0};
    for (int i = 0; i < ROUNDS; i++) compare(random_stroke(&random, true), &tally);
    assert_within_tolerance(tally);
}
END_TEST

/* A cubic up to 200,000 pixels across whose middle, (p0 + 3 p1 + 3 p2 + p3) / 8, is in view. */
static void make_huge(Random *random, Drawing *drawing) {
    const int reach = 100 << random_int(random, 2, 10);
    const WeftVector start = random_point(random, -reach, reach);
    const WeftVector first = random_point(random, -reach / 3, reach / 3);
    const WeftVector second = random_point(random, -reach / 3, reach / 3);
    const WeftVector end = {4 * SIDE - start.x - 3 * (first.x + second.x),
                            4 * SIDE - start.y - 3 * (first.y + second.y)};
    drawing->steps[0].to = start;
    drawing->steps[1] = (PathStep){STEP_CUBIC, end, {first, second}};
    drawing->count = 2;
}

START_TEST(curves_far_larger_than_the_target_agree) {
    Random random = {4};
    Tally tally = {0};
    for (int i = 0; i < ROUNDS / 2; i++) {
        Drawing drawing = i % 3 ? random_stroke(&random, i % 3 == 2) : random_fill(&random);
        make_huge(&random, &drawing);
        compare(drawing, &tally);
    }
    assert_within_tolerance(tally);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, fills_agree);
    tcase_add_test(tests, strokes_agree);
    tcase_add_test(tests, dashes_agree);
    tcase_add_test(tests, curves_far_larger_than_the_target_agree);
}

#endif
