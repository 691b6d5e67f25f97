/* Seeded random gradients, patterns and clips, against Cairo. docs/paints.md states the tolerances.
 */
#include "tests/paints/scenery.h"

#ifndef BENCH_CAIRO

void add_tests(TCase *tests) {
    (void)tests;
    skip_test("paints and clips against Cairo: it is not among the PEERS");
}

#else

#include <cairo.h>

enum {
    SIDE = 120,
    CHILD_STOPS = 64, /* for Cairo, between two of ours */
};

typedef struct Peer {
    WeftPixels pixels;
    cairo_surface_t *surface;
    cairo_t *cairo;
} Peer;

static cairo_surface_t *surface_on(const WeftPixels *pixels) {
    return cairo_image_surface_create_for_data(pixels->data, CAIRO_FORMAT_ARGB32, pixels->width,
                                               pixels->height, pixels->pitch);
}

static Peer make_peer(void) {
    Peer peer = {.pixels = make_pixels(SIDE, SIDE, WEFT_FORMAT_ARGB8888)};
    peer.surface = surface_on(&peer.pixels);
    peer.cairo = cairo_create(peer.surface);
    cairo_set_tolerance(peer.cairo, 0.01);
    return peer;
}

static void set_both_transforms(const Rig *rig, const Peer *peer, WeftTransform to) {
    weft_set_transform(rig->canvas, to);
    cairo_set_matrix(peer->cairo, &(cairo_matrix_t){to.a, to.b, to.c, to.d, to.tx, to.ty});
}

typedef struct Agreement {
    int most;
    double sum;
    long pixels;
} Agreement;

/* Ends both pictures and frees them. Pixels on a seam of the ramp, if there is one, do not count.
 */
static void compare(Rig *rig, Peer *peer, const Ramp *ramp, Agreement *agreement) {
    WeftTransform inverse;
    ck_assert(weft_transform_invert(weft_get_transform(rig->canvas), &inverse));
    assert_ok(weft_end(rig->canvas));
    ck_assert_int_eq(cairo_status(peer->cairo), CAIRO_STATUS_SUCCESS);
    cairo_destroy(peer->cairo);
    cairo_surface_destroy(peer->surface);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = i % SIDE;
        const int y = i / SIDE;
        const WeftVector at =
            weft_transform_apply(inverse, (WeftVector){(float)x + 0.5F, (float)y + 0.5F});
        if (ramp && near_seam(ramp, ramp_position(ramp, at))) continue;
        const int distance =
            pixel_distance(pixel_at(&rig->pixels, x, y), pixel_at(&peer->pixels, x, y));
        if (distance > agreement->most) agreement->most = distance;
        agreement->sum += distance;
        agreement->pixels++;
    }
    free_pixels(&peer->pixels);
    free_rig(rig);
}

static void assert_agreement(Agreement agreement, int most, double mean) {
    const double actual = agreement.sum / (double)agreement.pixels;
    ck_assert_msg(agreement.most <= most && actual <= mean,
                  "differs by up to %d, and %.3f in the mean", agreement.most, actual);
}

static const cairo_extend_t extends[] = {CAIRO_EXTEND_PAD, CAIRO_EXTEND_REPEAT,
                                         CAIRO_EXTEND_REFLECT};

/* Cairo mixes straight colours, so it is given many stops that follow the premultiplied mix. It has
 * no conic gradient. */
static cairo_pattern_t *cairo_ramp(const Ramp *ramp) {
    const WeftVector from = ramp->from;
    cairo_pattern_t *pattern =
        ramp->geometry == LINEAR
            ? cairo_pattern_create_linear(from.x, from.y, ramp->to.x, ramp->to.y)
            : cairo_pattern_create_radial(from.x, from.y, 0, from.x, from.y, ramp->radius);
    cairo_pattern_set_extend(pattern, extends[ramp->extend]);
    for (int i = 0; i <= (ramp->count - 1) * CHILD_STOPS; i++) {
        const WeftStop *stop = &ramp->stops[i / CHILD_STOPS];
        const int part = i % CHILD_STOPS;
        const double offset =
            stop->offset +
            (part ? (double)(stop[1].offset - stop->offset) * part / CHILD_STOPS : 0);
        const double alpha = fmax(ramp_channel(ramp, offset, 24), 1e-9);
        cairo_pattern_add_color_stop_rgba(pattern, offset, ramp_channel(ramp, offset, 16) / alpha,
                                          ramp_channel(ramp, offset, 8) / alpha,
                                          ramp_channel(ramp, offset, 0) / alpha, alpha / 255);
    }
    return pattern;
}

static void paint_both(const Rig *rig, const Peer *peer, cairo_pattern_t *pattern) {
    fill_everything(rig->canvas, WEFT_WHITE);
    cairo_set_source(peer->cairo, pattern);
    cairo_paint(peer->cairo);
    cairo_pattern_destroy(pattern);
}

START_TEST(gradients_agree) {
    Agreement agreement = {0};
    for (int seed = 0; seed < 150; seed++) {
        Random random = {(uint64_t)seed};
        Ramp ramp = random_ramp(&random, 6, SIDE);
        ramp.geometry = seed % 2 ? LINEAR : RADIAL;
        Rig rig = make_rig(SIDE, SIDE, NULL);
        Peer peer = make_peer();
        begin_clear(rig.canvas);
        set_both_transforms(&rig, &peer, random_transform(&random));
        set_ramp(rig.canvas, &ramp);
        paint_both(&rig, &peer, cairo_ramp(&ramp));
        compare(&rig, &peer, &ramp, &agreement);
    }
    assert_agreement(agreement, 2, 0.1);
}

START_TEST(filtered_patterns_agree) {
    Agreement agreement = {0};
    for (int seed = 0; seed < 90; seed++) {
        Random random = {(uint64_t)seed};
        const int width = random_int(&random, 1, 40);
        WeftPixels texels = make_pixels(width, random_int(&random, 1, 40), WEFT_FORMAT_ARGB8888);
        scatter_pixels(&texels, &random);
        Rig rig = make_rig(SIDE, SIDE, NULL);
        Peer peer = make_peer();
        begin_clear(rig.canvas);
        set_both_transforms(&rig, &peer, random_transform(&random));
        const WeftTransform own = random_transform(&random);
        weft_set_filter(rig.canvas, WEFT_FILTER_BILINEAR);
        weft_set_pattern(rig.canvas, weft_sprite_from_pixels(rig.cache, &texels), own,
                         (WeftExtend)(seed % 3));
        cairo_surface_t *surface = surface_on(&texels);
        cairo_pattern_t *pattern = cairo_pattern_create_for_surface(surface);
        cairo_pattern_set_extend(pattern, extends[seed % 3]);
        cairo_pattern_set_filter(pattern, CAIRO_FILTER_BILINEAR);
        cairo_transform(peer.cairo, &(cairo_matrix_t){own.a, own.b, own.c, own.d, own.tx, own.ty});
        paint_both(&rig, &peer, pattern);
        compare(&rig, &peer, NULL, &agreement);
        cairo_surface_destroy(surface);
        free_pixels(&texels);
    }
    assert_agreement(agreement, 4, 0.8);
}

/* Four curves around the middle that do not cross each other. */
static void clip_both(const Rig *rig, const Peer *peer, Random *random) {
    WeftVector at[13];
    for (int i = 0; i < 12; i++) {
        const float reach = random_float(random, 25, 75);
        const float angle = (float)(i * TURN / 12);
        at[i] = (WeftVector){SIDE / 2.0F + reach * cosf(angle), SIDE / 2.0F + reach * sinf(angle)};
    }
    at[12] = at[0];
    WeftPath *path = weft_path_create();
    assert_ok(weft_path_move_to(path, at[0]));
    cairo_move_to(peer->cairo, at[0].x, at[0].y);
    for (const WeftVector *p = at + 1; p < at + 12; p += 3) {
        assert_ok(weft_path_cubic_to(path, p[0], p[1], p[2]));
        cairo_curve_to(peer->cairo, p[0].x, p[0].y, p[1].x, p[1].y, p[2].x, p[2].y);
    }
    weft_clip_path(rig->canvas, path, WEFT_FILL_NON_ZERO);
    cairo_clip(peer->cairo);
    weft_path_destroy(path);
}

static void fill_both(const Rig *rig, const Peer *peer, WeftArea area, WeftColor color) {
    weft_fill_rect(rig->canvas, area, color);
    cairo_set_source_rgba(peer->cairo, (color >> 16 & 255) / 255.0, (color >> 8 & 255) / 255.0,
                          (color & 255) / 255.0, (color >> 24) / 255.0);
    cairo_rectangle(peer->cairo, area.x, area.y, area.width, area.height);
    cairo_fill(peer->cairo);
}

/* Where two edges cross in a pixel, Weft multiplies their coverages, and Cairo intersects them. */
START_TEST(groups_under_nested_clips_agree) {
    Agreement single = {0};
    Agreement nested = {0};
    for (int seed = 0; seed < 150; seed++) {
        Random random = {(uint64_t)seed};
        Rig rig = make_rig(SIDE, SIDE, NULL);
        Peer peer = make_peer();
        begin_clear(rig.canvas);
        weft_set_antialias(rig.canvas, true);
        for (int i = 0; i <= seed % 3; i++) {
            set_both_transforms(&rig, &peer, random_transform(&random));
            clip_both(&rig, &peer, &random);
        }
        set_both_transforms(&rig, &peer, weft_transform_identity());
        weft_begin_group(rig.canvas, 0.8F, WEFT_BLEND_ALPHA);
        cairo_save(peer.cairo);
        cairo_reset_clip(peer.cairo);
        cairo_push_group(peer.cairo);
        fill_both(&rig, &peer, (WeftArea){0, 0, SIDE, 80}, random_color(&random) | WEFT_BLACK);
        fill_both(&rig, &peer, (WeftArea){40, 0, 80, SIDE}, random_color(&random));
        weft_end_group(rig.canvas);
        cairo_pattern_t *group = cairo_pop_group(peer.cairo);
        cairo_restore(peer.cairo);
        cairo_set_source(peer.cairo, group);
        cairo_paint_with_alpha(peer.cairo, 0.8);
        cairo_pattern_destroy(group);
        compare(&rig, &peer, NULL, seed % 3 == 0 ? &single : &nested);
    }
    assert_agreement(single, 24, 0.15);
    assert_agreement(nested, 64, 0.15);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, gradients_agree);
    tcase_add_test(tests, filtered_patterns_agree);
    tcase_add_test(tests, groups_under_nested_clips_agree);
}

#endif
