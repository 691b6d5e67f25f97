/* Where sprites land, and which of their pixels they show. */
#include "tests/support/formulas.h"
#include "tests/support/letters.h"
#include "tests/support/rig.h"

#include <math.h>

enum {
    SIDE = 96
};

static Rig rig;
static Random dice;

static void set_up(void) {
    rig = make_rig(SIDE, SIDE, NULL);
    dice = (Random){15};
}

static void tear_down(void) {
    free_rig(&rig);
}

/* Each pixel is opaque, with its x in red and its y in green. */
static WeftSprite *chart(int width, int height, uint32_t step) {
    WeftPixels pixels = make_pixels(width, height, WEFT_FORMAT_ARGB8888);
    for (int i = 0; i < width * height; i++) {
        set_pixel(&pixels, i % width, i / width,
                  WEFT_BLACK | (uint32_t)(i % width % 256 << 16 | i / width << 8) * step);
    }
    WeftSprite *sprite = weft_sprite_from_pixels(rig.cache, &pixels);
    free_pixels(&pixels);
    return sprite;
}

START_TEST(edges_snap_to_the_first_centre_at_or_past_them) {
    WeftSprite *sprite = spell_sprite(rig.cache, "ab/");
    const float places[] = {-0.5F, -0.49F, 0.5F, 0.51F};
    Page page = begin_page("b../f../ab./ff./ab./ff./.ab/.ff/");
    for (int i = 0; i < LENGTH_OF(places); i++) {
        weft_draw_sprite(page.canvas, sprite, places[i], (float)(2 * i));
        weft_fill_rect(page.canvas, (WeftArea){places[i], (float)(2 * i + 1), 2, 1},
                       WEFT_BLACK | 'f');
    }
    assert_page(&page);
}

START_TEST(a_stretch_over_the_edge_keeps_its_phase) {
    WeftSprite *sprite = spell_sprite(rig.cache, "AB/");
    Page page = begin_page("AABBBB./BBBAAA./..BB.../");
    weft_draw_stretched(page.canvas, sprite, (WeftRect){0, 0, 2, 1}, (WeftArea){-2, 0, 8, 1});
    weft_draw_stretched(page.canvas, sprite, (WeftRect){0, 0, 2, 1}, (WeftArea){6, 1, -6, 1});
    weft_draw_stretched(page.canvas, sprite, (WeftRect){1, 0, 2, 1}, (WeftArea){2, 2, 4, 1});
    assert_page(&page);
}

START_TEST(a_quarter_turn_shows_each_pixel_once) {
    WeftInstance instance = weft_instance(spell_sprite(rig.cache, "abc/def/ghi/jkl/mno/"), 5, 0);
    instance.angle = WEFT_PI / 2;
    Page page = begin_page("mjgda./nkheb./olifc./....../");
    weft_set_filter(page.canvas, (WeftFilter)_i);
    weft_draw_instance(page.canvas, &instance);
    assert_page(&page);
}

START_TEST(zero_means_zero_in_an_instance) {
    WeftInstance instances[4];
    for (int i = 0; i < 4; i++) {
        instances[i] = weft_instance(spell_sprite(rig.cache, "a/"), (float)i, 0);
    }
    instances[0].scale.x = 0;
    instances[1].tint = 0;
    instances[2].crop = (WeftRect){0};
    Page page = begin_page("...a/");
    weft_draw_instances(page.canvas, instances, 4);
    assert_page(&page);
}

typedef struct Spot {
    double x, y;
} Spot;

/* The point of an instance's sprite that lies at the centre of a pixel. */
static Spot texel_under(const WeftInstance *instance, int x, int y) {
    const double dx = x + 0.5 - instance->x - instance->pivot.x;
    const double dy = y + 0.5 - instance->y - instance->pivot.y;
    const double angle = instance->angle;
    const WeftPoint anchor = weft_sprite_anchor(instance->sprite);
    Spot spot = {
        (dx * cos(angle) + dy * sin(angle)) / instance->scale.x + instance->pivot.x + anchor.x,
        (dy * cos(angle) - dx * sin(angle)) / instance->scale.y + instance->pivot.y + anchor.y};
    const bool swaps = instance->flip & WEFT_FLIP_DIAGONAL;
    const int width = weft_sprite_width(instance->sprite);
    const int height = weft_sprite_height(instance->sprite);
    if (instance->flip & WEFT_FLIP_HORIZONTAL) spot.x = (swaps ? height : width) - spot.x;
    if (instance->flip & WEFT_FLIP_VERTICAL) spot.y = (swaps ? width : height) - spot.y;
    return swaps ? (Spot){spot.y, spot.x} : spot;
}

static WeftInstance random_instance(WeftSprite *sprite) {
    assert_ok(weft_sprite_set_anchor(
        sprite, (WeftPoint){random_int(&dice, 0, 9), random_int(&dice, 0, 9)}));
    WeftInstance instance =
        weft_instance(sprite, (float)random_int(&dice, 20, 70), (float)random_int(&dice, 20, 70));
    instance.pivot = (WeftVector){(float)random_int(&dice, -3, 3), (float)random_int(&dice, -3, 3)};
    instance.flip = (WeftFlip)random_int(&dice, 0, 7);
    instance.crop = (WeftRect){0, 0, weft_sprite_width(sprite), weft_sprite_height(sprite)};
    if (random_int(&dice, 0, 1)) {
        instance.crop = (WeftRect){2, 1, random_int(&dice, 1, 9), random_int(&dice, 1, 9)};
    }
    return instance;
}

static void draw_alone(const WeftInstance *instance, WeftFilter filter) {
    begin_clear(rig.canvas);
    weft_set_filter(rig.canvas, filter);
    weft_draw_instance(rig.canvas, instance);
    assert_ok(weft_end(rig.canvas));
}

static bool lies_in(WeftRect crop, Spot spot) {
    return weft_rect_contains(crop, (WeftPoint){(int)floor(spot.x), (int)floor(spot.y)});
}

static bool is_near_a_border(Spot spot) {
    return fabs(spot.x - round(spot.x)) < 0.02 || fabs(spot.y - round(spot.y)) < 0.02;
}

/* A chart of step 1, point-sampled. Rounding may decide a centre that is on a border. */
static void expect_points(const WeftInstance *instance) {
    for (int i = 0; i < SIDE * SIDE; i++) {
        const Spot spot = texel_under(instance, i % SIDE, i / SIDE);
        if (is_near_a_border(spot)) continue;
        const uint32_t texel = weft_color_rgb((int)spot.x, (int)spot.y, 0);
        assert_pixel(pixel_at(&rig.pixels, i % SIDE, i / SIDE),
                     lies_in(instance->crop, spot) ? texel : 0);
    }
}

START_TEST(quarter_turns_at_whole_scales_are_exact) {
    WeftSprite *sprite = chart(14, 11, 1);
    const float scales[] = {1, 1, 2, 3, 4, 7, -1, -2};
    for (int round = 0; round < 150; round++) {
        WeftInstance instance = random_instance(sprite);
        instance.angle = (float)random_int(&dice, -4, 4) * WEFT_PI / 2;
        instance.scale.x = scales[random_int(&dice, 0, 7)];
        instance.scale.y = round % 2 ? instance.scale.x : scales[random_int(&dice, 0, 7)];
        draw_alone(&instance, round % 3 ? WEFT_FILTER_POINT : WEFT_FILTER_LEVELS);
        expect_points(&instance);
    }
}

START_TEST(a_whole_scale_stays_exact_far_from_its_origin) {
    WeftSprite *sprite = chart(WEFT_MAX_SIDE, 1, 1);
    const int scales[] = {3, 7, 1000};
    for (int i = 0; i < LENGTH_OF(scales); i++) {
        const int skipped = scales[i] * 16000 - 40;
        WeftInstance instance = weft_instance(sprite, (float)-skipped, 0);
        instance.scale.x = (float)scales[i];
        draw_alone(&instance, WEFT_FILTER_POINT);
        for (int x = 0; x < SIDE; x++) {
            assert_pixel(pixel_at(&rig.pixels, x, 0),
                         weft_color_rgb((x + skipped) / scales[i] % 256, 0, 0));
        }
    }
}

static WeftInstance turned_instance(WeftSprite *sprite) {
    WeftInstance instance = random_instance(sprite);
    instance.x += random_float(&dice, 0, 1);
    instance.angle = random_float(&dice, -7, 7);
    instance.scale = (WeftVector){random_float(&dice, 0.7F, 6), -random_float(&dice, 0.7F, 6)};
    return instance;
}

START_TEST(point_sampling_takes_the_texel_under_each_centre) {
    WeftSprite *sprite = chart(14, 11, 1);
    for (int round = 0; round < 80; round++) {
        const WeftInstance instance = turned_instance(sprite);
        draw_alone(&instance, WEFT_FILTER_POINT);
        expect_points(&instance);
    }
}

static int ramp_at(double coordinate, int first, int count) {
    return (int)lround(16 * fmin(fmax(coordinate - 0.5, first), first + count - 1));
}

/* A chart is linear, so its bilinear samples are the coordinates themselves, within the crop. */
START_TEST(bilinear_sampling_interpolates_and_never_leaves_the_crop) {
    WeftSprite *sprite = chart(14, 11, 16);
    for (int round = 0; round < 80; round++) {
        WeftInstance instance = turned_instance(sprite);
        if (round % 2) instance.angle = 0;
        draw_alone(&instance, WEFT_FILTER_BILINEAR);
        const WeftRect crop = instance.crop;
        for (int i = 0; i < SIDE * SIDE; i++) {
            const Spot spot = texel_under(&instance, i % SIDE, i / SIDE);
            const uint32_t mixed = weft_color_rgb(ramp_at(spot.x, crop.x, crop.width),
                                                  ramp_at(spot.y, crop.y, crop.height), 0);
            const uint32_t expected = lies_in(crop, spot) ? mixed : 0;
            const uint32_t actual = pixel_at(&rig.pixels, i % SIDE, i / SIDE);
            if (!is_near_a_border(spot) && pixel_distance(actual, expected) > 1) {
                assert_pixel(actual, expected);
            }
        }
    }
}

START_TEST(bilinear_sampling_leaves_no_dark_fringe) {
    WeftColor colors[25];
    for (int i = 0; i < 25; i++) colors[i] = i % 2 ? WEFT_WHITE : 0;
    WeftInstance instance = weft_instance(make_sprite(rig.cache, colors, 5, 5), 40, 0);
    instance.scale = (WeftVector){12.3F, 11.1F};
    instance.angle = 0.5F;
    draw_alone(&instance, WEFT_FILTER_BILINEAR);
    int partial = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const uint32_t pixel = pixel_at(&rig.pixels, i % SIDE, i / SIDE);
        assert_pixel(pixel, (pixel >> 24) * 0x01010101U);
        partial += pixel != 0 && pixel != WEFT_WHITE;
    }
    ck_assert_int_gt(partial, 1000);
}

START_TEST(the_levels_filter_averages_what_it_shrinks) {
    WeftColor checks[64 * 64];
    for (int i = 0; i < 64 * 64; i++) checks[i] = (i + i / 64) % 2 ? WEFT_WHITE : WEFT_BLACK;
    WeftInstance instance = weft_instance(make_sprite(rig.cache, checks, 64, 64), 0, 0);
    const float scales[] = {0.75F, 0.7F, 0.5F, 0.3F, 0.05F};
    for (int i = 0; i < LENGTH_OF(scales); i++) {
        instance.scale = (WeftVector){scales[i], scales[i]};
        draw_alone(&instance, WEFT_FILTER_LEVELS);
        assert_pixel(pixel_at(&rig.pixels, 0, 0), i == 0 ? WEFT_BLACK : 0xff808080);
    }
}

static void lay_tiles(WeftSprite *tile) {
    for (int y = -144; y < 144; y += 16) {
        for (int x = -144; x < 144; x += 16) {
            const WeftArea area = {(float)x, (float)y, 16, 16};
            if ((x + 2 * y) % 48) {
                weft_draw_sprite(rig.canvas, tile, area.x, area.y);
            } else {
                weft_draw_stretched(rig.canvas, tile, (WeftRect){0, 0, 5, 9}, area);
            }
        }
    }
}

/* Added up, tiles that leave no gap and no overlap give each pixel once. */
START_TEST(tiles_meet_with_no_seam_at_any_zoom_and_angle) {
    WeftColor colors[16 * 16];
    for (int i = 0; i < 16 * 16; i++) colors[i] = 0x01ffffff;
    WeftSprite *tile = make_sprite(rig.cache, colors, 16, 16);
    for (int round = 0; round < 120; round++) {
        const float zoom =
            round % 4 ? random_float(&dice, 0.6F, 5) : (float)random_int(&dice, 20, 99) / 32;
        begin_clear(rig.canvas);
        weft_set_blend(rig.canvas, WEFT_BLEND_ADD);
        weft_set_filter(rig.canvas, (WeftFilter)(round % 3));
        weft_translate(rig.canvas, round % 4 ? random_float(&dice, 40, 50) : 48.5F, 48);
        if (round % 5 < 2) weft_rotate(rig.canvas, random_float(&dice, 0, 7));
        weft_scale(rig.canvas, zoom, zoom);
        lay_tiles(tile);
        assert_ok(weft_end(rig.canvas));
        for (int i = 0; i < SIDE * SIDE; i++) {
            const uint32_t pixel = pixel_at(&rig.pixels, i % SIDE, i / SIDE);
            if (pixel != 0x01010101) ck_abort_msg("round %d: pixel %d is %08x", round, i, pixel);
        }
    }
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, edges_snap_to_the_first_centre_at_or_past_them);
    tcase_add_test(tests, a_stretch_over_the_edge_keeps_its_phase);
    tcase_add_loop_test(tests, a_quarter_turn_shows_each_pixel_once, WEFT_FILTER_POINT,
                        WEFT_FILTER_LEVELS + 1);
    tcase_add_test(tests, zero_means_zero_in_an_instance);
    tcase_add_test(tests, quarter_turns_at_whole_scales_are_exact);
    tcase_add_test(tests, a_whole_scale_stays_exact_far_from_its_origin);
    tcase_add_test(tests, point_sampling_takes_the_texel_under_each_centre);
    tcase_add_test(tests, bilinear_sampling_interpolates_and_never_leaves_the_crop);
    tcase_add_test(tests, bilinear_sampling_leaves_no_dark_fringe);
    tcase_add_test(tests, the_levels_filter_averages_what_it_shrinks);
    tcase_add_test(tests, tiles_meet_with_no_seam_at_any_zoom_and_angle);
}
