/* Repeats, nine slices, gradients and triangles. */
#include "tests/support/formulas.h"
#include "tests/support/letters.h"
#include "tests/support/rig.h"

#include <math.h>

enum {
    SIDE = 64
};

static Rig rig;
static WeftSprite *panel;
static Random dice;

static void set_up(void) {
    rig = make_rig(SIDE, SIDE, NULL);
    panel = spell_sprite(rig.cache, "1ab2/lwxr/Lyzr/3cd4/");
    dice = (Random){16};
}

static void tear_down(void) {
    free_rig(&rig);
}

START_TEST(a_repeat_starts_at_its_scroll_and_ends_at_its_area) {
    WeftSprite *sprite = spell_sprite(rig.cache, "abc/def/");
    const WeftVector scrolls[] = {{1, 1}, {-2, -1}, {3000001, 7}};
    Page page = begin_page("......../.efdefd./.bcabca./.efdefd./......../");
    weft_draw_repeated(page.canvas, sprite, (WeftArea){1, 1, 6, 3}, scrolls[_i]);
    assert_page(&page);
}

START_TEST(a_vast_repeat_costs_only_what_is_seen) {
    WeftSprite *sprite = spell_sprite(rig.cache, "ab/cd/");
    Page page = begin_page("aabbaa/aabbaa/ccddcc/");
    weft_scale(page.canvas, 2, 2);
    weft_draw_repeated(page.canvas, sprite, (WeftArea){-4e6F, -4e6F, 8e6F, 8e6F}, (WeftVector){0});
    assert_page(&page);

    begin_clear(rig.canvas);
    weft_scale(rig.canvas, 1e-4F, 1e-4F);
    weft_draw_repeated(rig.canvas, sprite, (WeftArea){0, 0, 1e6F, 1e6F}, (WeftVector){0});
    assert_fails(weft_end(rig.canvas), WEFT_ERROR_LIMIT, "seen more than");
}

START_TEST(nine_slices_stretch_tile_scale_and_shrink) {
    const struct {
        WeftNineSlice slice;
        WeftArea area;
        const char *picture;
    } cases[] = {
        {{panel, {1, 1, 1, 1}, NULL, false}, {0, 0, 6, 4}, "1aabb2./lwwxxr./Lyyzzr./3ccdd4./"},
        {{panel, {1, 1, 1, 1}, NULL, true},
         {0, 0, 7, 5},
         "1ababa2/lwxwxwr/Lyzyzyr/lwxwxwr/3cdcdc4/"},
        {{panel, {1, 1, 1, 1}, &(WeftBorders){2, 1, 2, 1}, true},
         {0, 0, 9, 3},
         "11aabba22/llwwxxwrr/33ccddc44/"},
        {{panel, {1, 1, 1, 1}, &(WeftBorders){8, 5, 4, 5}, false}, {0, 0, 3, 2}, "112./334./..../"},
        {{panel, {0, 1, 0, 1}, NULL, false}, {0, 0, 4, 2}, "1ab2/3cd4/"},
    };
    for (int i = 0; i < LENGTH_OF(cases); i++) {
        Page page = begin_page(cases[i].picture);
        weft_draw_nine_slice(page.canvas, &cases[i].slice, cases[i].area);
        assert_page(&page);
    }
}

START_TEST(a_filtered_slice_does_not_bleed_into_the_next) {
    const WeftNineSlice slice = {
        spell_sprite(rig.cache, "1t2/lcr/3b4/"), {1, 1, 1, 1}, &(WeftBorders){2, 1, 2, 1}, _i};
    Page page = begin_page("11ttt22/llcccrr/llcccrr/33bbb44/");
    weft_set_filter(page.canvas, WEFT_FILTER_BILINEAR);
    weft_draw_nine_slice(page.canvas, &slice, (WeftArea){0, 0, 7, 4});
    assert_page(&page);
}

START_TEST(borders_that_do_not_fit_are_refused) {
    const WeftNineSlice slices[] = {{panel, .source = {3, 0, 2, 0}},
                                    {panel, .source = {0, INT32_MAX, 0, INT32_MAX}},
                                    {panel, .target = &(WeftBorders){.left = -1}}};
    for (int i = 0; i < LENGTH_OF(slices); i++) {
        begin_clear(rig.canvas);
        weft_draw_nine_slice(rig.canvas, &slices[i], (WeftArea){0, 0, 9, 9});
        assert_fails(weft_end(rig.canvas), WEFT_ERROR_ARGUMENT, "borders");
    }
}

static void begin_adding(WeftCanvas *canvas, WeftTransform transform) {
    begin_clear(canvas);
    weft_set_blend(canvas, WEFT_BLEND_ADD);
    weft_set_transform(canvas, transform);
}

START_TEST(patterns_cover_their_area_once) {
    WeftColor colors[9 * 9];
    for (int i = 0; i < 9 * 9; i++) colors[i] = 0x01ffffff;
    WeftSprite *faint = make_sprite(rig.cache, colors, 9, 9);
    Rig plain = make_rig(SIDE, SIDE, NULL);
    for (int round = 0; round < 200; round++) {
        const float zoom = random_float(&dice, 0.5F, 3);
        const WeftTransform transform = {
            zoom, 0, 0, round % 2 ? zoom : 1, random_float(&dice, -9, 9), 3};
        const WeftArea area = {random_float(&dice, 0, 9), 1, random_float(&dice, 1, 50),
                               random_float(&dice, 1, 50)};
        begin_adding(plain.canvas, transform);
        weft_fill_rect(plain.canvas, area, colors[0]);
        assert_ok(weft_end(plain.canvas));
        begin_adding(rig.canvas, transform);
        weft_set_filter(rig.canvas, (WeftFilter)random_int(&dice, 0, 2));
        const WeftNineSlice slice = {
            faint, {2, 3, 1, 2}, &(WeftBorders){5, 3, 2, 7}, round % 3 == 1};
        if (round % 3) weft_draw_nine_slice(rig.canvas, &slice, area);
        if (round % 3 == 0) {
            weft_draw_repeated(rig.canvas, faint, area,
                               (WeftVector){random_float(&dice, -50, 50), 2});
        }
        assert_ok(weft_end(rig.canvas));
        assert_same_pixels(&rig.pixels, &plain.pixels, "the pattern");
    }
    free_rig(&plain);
}

static uint32_t weighted(const WeftColor *colors, const double *weights, int count) {
    int channels[4];
    for (int c = 0; c < 4; c++) {
        double sum = 0;
        for (int i = 0; i < count; i++) {
            sum += weights[i] * channel_at(formula_premultiply(colors[i]), c);
        }
        channels[c] = (int)lround(sum);
    }
    return join_channels(channels);
}

static void expect_near(int x, int y, uint32_t expected, int tolerance) {
    const uint32_t actual = pixel_at(&rig.pixels, x, y);
    if (pixel_distance(actual, expected) > tolerance) assert_pixel(actual, expected);
}

START_TEST(a_gradient_mixes_its_premultiplied_corners) {
    for (int round = 0; round < 10; round++) {
        WeftColor at[4];
        for (int i = 0; i < 4; i++) at[i] = random_color(&dice);
        begin_clear(rig.canvas);
        weft_fill_gradient(rig.canvas, (WeftArea){-10, 0, 70, 64},
                           (WeftCorners){at[0], at[1], at[2], at[3]});
        assert_ok(weft_end(rig.canvas));
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                const double s = (x + 10.5) / 70;
                const double t = (y + 0.5) / 64;
                const double weights[] = {(1 - s) * (1 - t), s * (1 - t), (1 - s) * t, s * t};
                expect_near(x, y, x < 60 ? weighted(at, weights, 4) : 0, x < 60 ? 2 : 0);
            }
        }
    }
}

START_TEST(a_triangle_mixes_its_corners_in_either_winding) {
    const WeftColor at[] = {0xffff0000, 0x8000ff00, 0xff0000ff};
    const WeftVertex corners[] = {
        {0, 0, .color = at[0]}, {60, 0, .color = at[1]}, {0, 30, .color = at[2]}};
    begin_clear(rig.canvas);
    weft_draw_triangles(rig.canvas, NULL,
                        (const WeftVertex[]){corners[0], corners[1 + _i], corners[2 - _i]}, 3);
    assert_ok(weft_end(rig.canvas));
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const double s = (x + 0.5) / 60;
            const double t = (y + 0.5) / 30;
            expect_near(x, y, s + t < 1 ? weighted(at, (const double[]){1 - s - t, s, t}, 3) : 0,
                        1);
        }
    }
}

START_TEST(two_triangles_show_a_sprite_with_clamped_coordinates) {
    const WeftVertex a = {0, 0, WEFT_WHITE, -1, 0};
    const WeftVertex b = {6, 0, WEFT_WHITE, 5, 0};
    const WeftVertex c = {6, 4, WEFT_WHITE, 5, 4};
    const WeftVertex d = {0, 4, WEFT_WHITE, -1, 4};
    Page page = begin_page("11ab22/llwxrr/LLyzrr/33cd44/");
    weft_set_blend(page.canvas, WEFT_BLEND_ADD);
    weft_set_filter(page.canvas, (WeftFilter)_i);
    weft_draw_triangles(page.canvas, panel, (const WeftVertex[]){a, b, c, a, c, d, a, b}, 8);
    assert_page(&page);
}

START_TEST(a_fan_of_triangles_covers_each_pixel_once) {
    for (int round = 0; round < 50; round++) {
        /* On quarter pixels, edges often pass through centres. */
        const WeftVertex hub = {(float)random_int(&dice, 0, 255) / 4,
                                (float)random_int(&dice, 0, 255) / 4, .color = 0x01ffffff};
        WeftVertex rim[12];
        for (int i = 0; i < 12; i++) {
            const float angle =
                ((float)i + (round % 2 ? random_float(&dice, 0, 0.9F) : 0)) * WEFT_PI / 6;
            rim[i] = (WeftVertex){hub.x + roundf(200 * cosf(angle)),
                                  hub.y + roundf(200 * sinf(angle)), .color = hub.color};
        }
        begin_adding(rig.canvas, weft_transform_identity());
        for (int i = 0; i < 12; i++) {
            weft_draw_triangles(rig.canvas, NULL,
                                (const WeftVertex[]){hub, rim[i], rim[(i + 1) % 12]}, 3);
        }
        assert_ok(weft_end(rig.canvas));
        for (int i = 0; i < SIDE * SIDE; i++) expect_near(i % SIDE, i / SIDE, 0x01010101, 0);
    }
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_repeat_starts_at_its_scroll_and_ends_at_its_area, 0, 3);
    tcase_add_test(tests, a_vast_repeat_costs_only_what_is_seen);
    tcase_add_test(tests, nine_slices_stretch_tile_scale_and_shrink);
    tcase_add_loop_test(tests, a_filtered_slice_does_not_bleed_into_the_next, 0, 2);
    tcase_add_test(tests, borders_that_do_not_fit_are_refused);
    tcase_add_test(tests, patterns_cover_their_area_once);
    tcase_add_test(tests, a_gradient_mixes_its_premultiplied_corners);
    tcase_add_loop_test(tests, a_triangle_mixes_its_corners_in_either_winding, 0, 2);
    tcase_add_loop_test(tests, two_triangles_show_a_sprite_with_clamped_coordinates,
                        WEFT_FILTER_POINT, WEFT_FILTER_BILINEAR + 1);
    tcase_add_test(tests, a_fan_of_triangles_covers_each_pixel_once);
}
