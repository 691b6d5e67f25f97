/* Quads and the ground, held to rays cast in doubles. */
#include "tests/support/rig.h"

#include <math.h>
#include <stdlib.h>

enum {
    SIDE = 200
};

static const WeftArea whole = {0, 0, SIDE, SIDE};

/* Each texel has its column in red, and its row in green. */
static WeftSprite *chart(WeftSpriteCache *cache, int width, int height) {
    static WeftColor colors[256 * 256];
    for (int i = 0; i < width * height; i++) {
        colors[i] = WEFT_BLACK | (uint32_t)(i % width << 16 | i / width << 8);
    }
    return make_sprite(cache, colors, width, height);
}

typedef struct Point {
    double x, y, z;
} Point;

/* A parallelogram before an eye that is at the origin, SIDE pixels from the middle of the target.
 */
typedef struct Card {
    Point corner, across, down;
} Card;

static WeftQuad seen(const Card *card) {
    WeftQuad quad;
    for (int i = 0; i < 4; i++) {
        const double u = i == 1 || i == 2;
        const double v = i >= 2;
        const double scale = SIDE / (card->corner.z + u * card->across.z + v * card->down.z);
        const double x = card->corner.x + u * card->across.x + v * card->down.x;
        const double y = card->corner.y + u * card->across.y + v * card->down.y;
        quad.corners[i] =
            (WeftVector){(float)(SIDE * 0.5 + x * scale), (float)(SIDE * 0.5 + y * scale)};
    }
    return quad;
}

static double volume(Point a, Point b, Point c) {
    return a.x * (b.y * c.z - b.z * c.y) - a.y * (b.x * c.z - b.z * c.x) +
           a.z * (b.x * c.y - b.y * c.x);
}

/* Where the ray through a point of the target meets the card, from 0 to 1 on each side. */
static Point hit(const Card *card, double x, double y) {
    const Point ray = {x - SIDE * 0.5, y - SIDE * 0.5, SIDE};
    const double all = volume(card->across, card->down, ray);
    return (Point){volume(card->down, card->corner, ray) / all,
                   volume(card->corner, card->across, ray) / all, 0};
}

static Card random_card(Random *random) {
    Point at[3];
    for (int i = 0; i < 3; i++) {
        at[i].x = random_float(random, -90, 90);
        at[i].y = random_float(random, -90, 90);
        at[i].z = random_float(random, -45, 160);
    }
    return (Card){{at[0].x / 2, at[0].y / 2, 110}, at[1], at[2]};
}

/* Whether a texel, or a repeat of it, has a point from `a` to `b`. */
static bool is_between(uint32_t texel, double a, double b, int period) {
    const double slack = 0.02;
    const double low = floor(fmin(a, b) - slack);
    return low + fmod(fmod(texel - low, period) + period, period) <= fmax(a, b) + slack;
}

/* The card shows `source` of a chart. Returns how many pixels are well inside it. */
static int check_card(const Rig *rig, const Card *card, WeftRect source, WeftPoint period) {
    int inside = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const WeftPoint pixel = {i % SIDE, i / SIDE};
        const uint32_t color = pixel_at(&rig->pixels, pixel.x, pixel.y);
        int corners_in = 0;
        for (int c = 0; c < 4; c++) {
            const Point at =
                hit(card, pixel.x + (c & 1 ? 0.52 : 0.48), pixel.y + (c & 2 ? 0.52 : 0.48));
            corners_in += at.x > 0 && at.x < 1 && at.y > 0 && at.y < 1;
        }
        if (corners_in < 4) continue;
        const Point a = hit(card, pixel.x + 0.24, pixel.y + 0.5);
        const Point b = hit(card, pixel.x + 0.76, pixel.y + 0.5);
        const bool right = color >= WEFT_BLACK &&
                           is_between(color >> 16 & 255, source.x + a.x * source.width,
                                      source.x + b.x * source.width, period.x) &&
                           is_between(color >> 8 & 255, source.y + a.y * source.height,
                                      source.y + b.y * source.height, period.y);
        if (!right) ck_abort_msg("pixel (%d, %d) is %08x", pixel.x, pixel.y, color);
        inside++;
    }
    return inside;
}

START_TEST(a_quad_shows_the_texel_that_a_ray_meets_within_a_quarter_of_a_pixel) {
    Rig rig = make_rig(SIDE, SIDE, NULL);
    WeftSprite *sprite = chart(rig.cache, 256, 256);
    Random random = {7};
    int inside = 0;
    for (int round = 0; round < 40; round++) {
        const Card card = random_card(&random);
        const WeftRect source = {round, 5, 200, 20 + 5 * round};
        begin_clear(rig.canvas);
        weft_draw_quad(rig.canvas, sprite, source, seen(&card));
        assert_ok(weft_end(rig.canvas));
        inside += check_card(&rig, &card, source, (WeftPoint){1000, 1000});
    }
    ck_assert_int_gt(inside, 40000);
    free_rig(&rig);
}

START_TEST(a_repeated_quad_does_so_far_from_the_pattern_s_origin) {
    Rig rig = make_rig(SIDE, SIDE, NULL);
    WeftSprite *sprite = chart(rig.cache, 61, 128);
    Random random = {8};
    int inside = 0;
    for (int round = 0; round < 20; round++) {
        const Card card = random_card(&random);
        const float x = (float)(round - 10) * 100003;
        const WeftQuad source = {{{x, -70}, {x + 300, -70}, {x + 300, 330}, {x, 330}}};
        begin_clear(rig.canvas);
        weft_draw_repeated_quad(rig.canvas, sprite, source, seen(&card));
        assert_ok(weft_end(rig.canvas));
        inside += check_card(&rig, &card, (WeftRect){(int)x, -70, 300, 400}, (WeftPoint){61, 128});
    }
    ck_assert_int_gt(inside, 20000);
    free_rig(&rig);
}

START_TEST(a_rectangle_on_whole_pixels_is_the_sprite_itself) {
    Rig rig = make_rig(SIDE, SIDE, NULL);
    Rig plain = make_rig(SIDE, SIDE, NULL);
    WeftSprite *sprite = scattered_sprite(rig.cache, &(Random){1}, 37, 21);
    begin_clear(rig.canvas);
    weft_draw_quad(rig.canvas, sprite, (WeftRect){0, 0, 37, 21},
                   (WeftQuad){{{5, 9}, {42, 9}, {42, 30}, {5, 30}}});
    assert_ok(weft_end(rig.canvas));
    begin_clear(plain.canvas);
    weft_draw_sprite(plain.canvas, sprite, 5, 9);
    assert_ok(weft_end(plain.canvas));
    assert_same_pixels(&rig.pixels, &plain.pixels, "the quad");
    free_rig(&plain);
    free_rig(&rig);
}

START_TEST(quads_that_share_a_side_leave_no_gap_or_overlap) {
    Rig rig = make_rig(SIDE, SIDE, NULL);
    WeftSprite *grey = make_sprite(rig.cache, &(WeftColor){0xff404040}, 1, 1);
    const WeftVector top = {61.3F, -9};
    const WeftVector bottom = {150.7F, 260};
    begin_clear(rig.canvas);
    weft_set_blend(rig.canvas, WEFT_BLEND_ADD);
    weft_draw_quad(rig.canvas, grey, (WeftRect){0, 0, 1, 1},
                   (WeftQuad){{{-5, -50}, top, bottom, {-9, 210}}});
    weft_draw_quad(rig.canvas, grey, (WeftRect){0, 0, 1, 1},
                   (WeftQuad){{top, {230, -3}, {210, 300}, bottom}});
    assert_ok(weft_end(rig.canvas));
    for (int i = 0; i < SIDE * SIDE; i++) {
        assert_pixel(pixel_at(&rig.pixels, i % SIDE, i / SIDE), 0xff404040);
    }
    free_rig(&rig);
}

START_TEST(a_quad_that_is_not_convex_draws_nothing) {
    static const WeftQuad quads[] = {{{{0, 0}, {90, 0}, {20, 20}, {0, 90}}},
                                     {{{0, 0}, {90, 0}, {0, 90}, {90, 90}}},
                                     {{{0, 0}, {90, 0}, {90, 0}, {0, 90}}},
                                     {{{0, 0}, {NAN, 0}, {90, 90}, {0, 90}}},
                                     {{{0, 0}, {1e30F, 0}, {90, 90}, {0, 90}}}};
    Rig rig = make_rig(SIDE, SIDE, NULL);
    assert_ok(weft_begin(rig.canvas));
    weft_draw_quad(rig.canvas, chart(rig.cache, 8, 8), (WeftRect){0, 0, 8, 8}, quads[_i]);
    assert_ok(weft_end(rig.canvas));
    ck_assert_uint_eq(weft_canvas_stats(rig.canvas).commands, 0);
    free_rig(&rig);
}

/* From a height of 10, with a focal length of 100, a row `n` below the horizon is 1000 / n ahead.
 */
START_TEST(the_ground_lies_below_the_horizon_as_the_camera_sees_it) {
    Rig rig = make_rig(SIDE, SIDE, NULL);
    const WeftGroundCamera camera = {
        {40.5F, 7.5F}, WEFT_PI / 2, .height = 10, .horizon = 50.5F, .distance = 90};
    begin_clear(rig.canvas);
    weft_draw_ground(rig.canvas, chart(rig.cache, 64, 64), &camera, whole);
    assert_ok(weft_end(rig.canvas));
    assert_pixel(pixel_at(&rig.pixels, 100, 61), 0);
    assert_pixel(pixel_at(&rig.pixels, 100, 62), WEFT_BLACK | 40 << 16 | (7 + 83 - 64) << 8);
    assert_pixel(pixel_at(&rig.pixels, 100, 100), WEFT_BLACK | 40 << 16 | 27 << 8);
    assert_pixel(pixel_at(&rig.pixels, 150, 100), WEFT_BLACK | 30 << 16 | 27 << 8);
    assert_pixel(pixel_at(&rig.pixels, 0, 150), WEFT_BLACK | 50 << 16 | 17 << 8);

    WeftVector at = {0};
    ck_assert_float_eq(weft_ground_to_area(&camera, whole, (WeftVector){30.5F, 27.5F}, &at), 5);
    ck_assert(at.x == 150 && at.y == 100.5F);
    ck_assert(weft_area_to_ground(&camera, whole, at, &at));
    ck_assert_float_eq_tol(at.x, 30.5F, 1e-4F);
    ck_assert_float_eq_tol(at.y, 27.5F, 1e-4F);
    ck_assert_float_eq(weft_ground_to_area(&camera, whole, (WeftVector){40, 0}, &at), 0);
    ck_assert_float_eq(weft_ground_to_area(&camera, whole, (WeftVector){40, 99}, &at), 0);
    ck_assert(!weft_area_to_ground(&camera, whole, (WeftVector){9, 50}, &at));
    free_rig(&rig);
}

START_TEST(zoom_levels_turn_a_distant_chequerboard_grey_and_leave_a_near_one) {
    static const WeftFilter filters[] = {WEFT_FILTER_LEVELS, WEFT_FILTER_BILINEAR_LEVELS};
    Rig rig = make_rig(SIDE, SIDE, NULL);
    WeftColor colors[16 * 16];
    for (int i = 0; i < 16 * 16; i++) colors[i] = (i + i / 16) % 2 ? WEFT_WHITE : WEFT_BLACK;
    begin_clear(rig.canvas);
    weft_set_filter(rig.canvas, filters[_i]);
    weft_draw_ground(rig.canvas, make_sprite(rig.cache, colors, 16, 16),
                     &(WeftGroundCamera){.heading = 0.3F, .height = 20}, whole);
    assert_ok(weft_end(rig.canvas));
    int dark = 0;
    for (int x = 0; x < SIDE; x++) {
        for (int y = 0; y < 25; y++) assert_pixel(pixel_at(&rig.pixels, x, y), 0xff808080);
        dark += (pixel_at(&rig.pixels, x, SIDE - 1) & 255) < 64;
    }
    ck_assert_int_gt(dark, 10);
    free_rig(&rig);
}

START_TEST(the_bilinear_filter_mixes_across_the_seam_of_a_repeat) {
    Rig rig = make_rig(SIDE, SIDE, NULL);
    WeftSprite *sprite =
        make_sprite(rig.cache, (WeftColor[]){WEFT_WHITE, WEFT_BLACK, WEFT_BLACK}, 3, 1);
    begin_clear(rig.canvas);
    weft_set_filter(rig.canvas, WEFT_FILTER_BILINEAR);
    weft_draw_repeated_quad(rig.canvas, sprite, (WeftQuad){{{0, 0}, {20, 0}, {20, 1}, {0, 1}}},
                            (WeftQuad){{{0.5F, 0}, {80.5F, 0}, {80.5F, 4}, {0.5F, 4}}});
    assert_ok(weft_end(rig.canvas));
    ck_assert_int_le(abs((int)(pixel_at(&rig.pixels, 12, 1) & 255) - 128), 1);
    ck_assert_int_le(abs((int)(pixel_at(&rig.pixels, 11, 1) & 255) - 64), 1);
    free_rig(&rig);
}

START_TEST(damage_tracking_follows_the_camera) {
    Rig rig = make_rig(SIDE, SIDE, &(WeftCanvasOptions){.track_damage = true});
    WeftSprite *sprite = chart(rig.cache, 64, 64);
    const float places[] = {1, 1, 1.5F};
    for (int i = 0; i < 3; i++) {
        begin_clear(rig.canvas);
        weft_draw_ground(rig.canvas, sprite,
                         &(WeftGroundCamera){{places[i], 0}, .height = 9, .horizon = 70}, whole);
        assert_ok(weft_end(rig.canvas));
        const WeftDamage damage = weft_canvas_damage(rig.canvas);
        ck_assert_int_eq(damage.count, i != 1);
        if (i == 2) assert_rect_is(damage.rects[0], (WeftRect){0, 64, SIDE, SIDE - 64});
    }
    free_rig(&rig);
}

START_TEST(a_missing_camera_or_sprite_fails_the_frame) {
    Rig rig = make_rig(SIDE, SIDE, NULL);
    begin_clear(rig.canvas);
    weft_draw_ground(rig.canvas, chart(rig.cache, 4, 4), NULL, whole);
    assert_fails(weft_end(rig.canvas), WEFT_ERROR_ARGUMENT, "camera");
    begin_clear(rig.canvas);
    weft_draw_quad(rig.canvas, NULL, (WeftRect){0}, (WeftQuad){0});
    assert_fails(weft_end(rig.canvas), WEFT_ERROR_ARGUMENT, "sprite");
    free_rig(&rig);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_quad_shows_the_texel_that_a_ray_meets_within_a_quarter_of_a_pixel);
    tcase_add_test(tests, a_repeated_quad_does_so_far_from_the_pattern_s_origin);
    tcase_add_test(tests, a_rectangle_on_whole_pixels_is_the_sprite_itself);
    tcase_add_test(tests, quads_that_share_a_side_leave_no_gap_or_overlap);
    tcase_add_loop_test(tests, a_quad_that_is_not_convex_draws_nothing, 0, 5);
    tcase_add_test(tests, the_ground_lies_below_the_horizon_as_the_camera_sees_it);
    tcase_add_loop_test(tests, zoom_levels_turn_a_distant_chequerboard_grey_and_leave_a_near_one, 0,
                        2);
    tcase_add_test(tests, the_bilinear_filter_mixes_across_the_seam_of_a_repeat);
    tcase_add_test(tests, damage_tracking_follows_the_camera);
    tcase_add_test(tests, a_missing_camera_or_sprite_fails_the_frame);
}
