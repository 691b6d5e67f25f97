/* Drawing at once through regions, zoom levels, and collision. */
#include "tests/support/formulas.h"
#include "tests/support/letters.h"
#include "tests/support/rig.h"

static WeftSpriteCache *cache;
static WeftPixels pixels;
static WeftDrawPixelInfo region;

static void set_up(void) {
    cache = weft_cache_create(NULL);
}

static void tear_down(void) {
    weft_cache_destroy(cache);
    free_pixels(&pixels);
}

static void start_with(const char *letters) {
    free_pixels(&pixels);
    pixels = spell_pixels(letters);
    assert_ok(weft_region_init(&region, &pixels));
}

static void start_blank(int width, int height) {
    free_pixels(&pixels);
    pixels = make_pixels(width, height, WEFT_FORMAT_ARGB8888);
    assert_ok(weft_region_init(&region, &pixels));
}

START_TEST(a_child_is_clipped_and_translated) {
    start_blank(5, 3);
    WeftDrawPixelInfo child;
    ck_assert(weft_region_narrow(&region, (WeftRect){-2, 1, 6, 9}, &child));
    assert_rect_is((WeftRect){child.left, child.top, child.width, child.height},
                   (WeftRect){2, 0, 4, 2});
    assert_ok(weft_region_fill(&child, (WeftRect){-9, -9, 99, 99}, WEFT_BLACK | '-', NULL));
    assert_ok(weft_blit(&child, spell_sprite(cache, "abc/def/"), 1, -1, NULL));
    ck_assert(weft_region_narrow(&child, (WeftRect){5, 1, 3, 3}, &child));
    assert_ok(weft_blit(&child, spell_sprite(cache, "xy/zw/"), 0, 0, NULL));
    assert_spells(&pixels, "...../ef--./---x./");
}

START_TEST(an_empty_child_draws_nothing) {
    start_blank(2, 1);
    const WeftRect rects[] = {
        {2, 0, 1, 1}, {0, 0, 0, 1}, {1, 1, -1, -1}, {INT32_MAX, INT32_MIN, INT32_MAX, 9}};
    for (int i = 0; i < LENGTH_OF(rects); i++) {
        WeftDrawPixelInfo child;
        ck_assert(!weft_region_narrow(&region, rects[i], &child));
        assert_ok(weft_blit(&child, spell_sprite(cache, "a/"), 0, 0, NULL));
        assert_ok(weft_region_fill(&child, (WeftRect){0, 0, 9, 9}, WEFT_WHITE, NULL));
        assert_ok(weft_region_copy(&region, 0, 0, &child, (WeftRect){0, 0, 9, 9}));
        assert_not_made(weft_region_capture(&child, rects[i], cache), WEFT_ERROR_ARGUMENT,
                        "no part");
    }
    assert_spells(&pixels, "../");
}

START_TEST(the_ends_of_the_integers_are_coordinates_too) {
    start_blank(3, 1);
    WeftSprite *sprite = spell_sprite(cache, "ab/");
    assert_ok(weft_blit(&region, sprite, INT32_MAX, INT32_MIN, NULL));
    assert_ok(weft_region_copy(&region, INT32_MIN, 0, &region, (WeftRect){INT32_MAX, 0, 5, 5}));
    assert_ok(
        weft_region_fill(&region, (WeftRect){2, -5, INT32_MAX, INT32_MAX}, WEFT_BLACK | 'f', NULL));
    region.left = INT32_MIN + 1;
    region.top = INT32_MAX;
    assert_ok(weft_blit(&region, sprite, INT32_MIN, INT32_MAX, NULL));
    assert_spells(&pixels, "b.f/");
}

START_TEST(a_copy_may_overlap_in_any_direction_and_row_order) {
    const int x = _i % 3 - 1;
    const int y = _i / 3 % 3 - 1;
    start_blank(6, 5);
    WeftPixels view = pixels;
    if (_i >= 9) {
        view.data = (uint32_t *)pixels.data + 24;
        view.pitch = -view.pitch;
    }
    for (int i = 0; i < 30; i++) set_pixel(&view, i % 6, i / 6, (uint32_t)i);
    region = region_on(&view, NULL);
    assert_ok(weft_region_copy(&region, x - 1, y, &region, (WeftRect){-1, 0, 99, 4}));
    for (int i = 0; i < 30; i++) {
        const WeftPoint from = {i % 6 - x, i / 6 - y};
        const bool moved = from.x >= 0 && from.x < 6 && from.y >= 0 && from.y < 4;
        assert_pixel(pixel_at(&view, i % 6, i / 6), (uint32_t)(moved ? from.y * 6 + from.x : i));
    }
}

START_TEST(a_capture_is_a_copy_in_the_regions_coordinates) {
    start_with("abc/def/");
    region.left = 10;
    WeftSprite *captured = weft_region_capture(&region, (WeftRect){11, 1, 9, 9}, cache);
    assert_ok(weft_region_fill(&region, (WeftRect){0, 0, 99, 99}, WEFT_WHITE, NULL));
    assert_sprite_spells(captured, "ef/");
}

START_TEST(flips_act_in_place_and_the_diagonal_one_first) {
    static const char *const pictures[] = {"abc/de./.../", "cba/.ed/.../", "de./abc/.../",
                                           ".ed/cba/.../", "ad./be./c../", "da./eb./.c./",
                                           "c../be./ad./", ".c./eb./da./"};
    WeftPixels art = spell_pixels("abc/de./");
    WeftSprite *sprites[] = {weft_sprite_from_pixels(cache, &art), weft_sprite_borrow(cache, &art)};
    WeftStyle style = weft_style();
    style.flip = (WeftFlip)_i;
    for (int i = 0; i < 2; i++) {
        assert_ok(weft_sprite_set_anchor(sprites[i], (WeftPoint){5, -7}));
        start_blank(3, 3);
        assert_ok(weft_blit(&region, sprites[i], 5, -7, &style));
        assert_spells(&pixels, pictures[_i]);
    }
    free_pixels(&art);
}

START_TEST(a_crop_does_not_move_the_image) {
    WeftSprite *sprite = spell_sprite(cache, "ab.def/ghijkl/");
    WeftStyle style = weft_style();
    style.crop = (WeftRect){1, -3, 3, 4};
    start_blank(6, 2);
    assert_ok(weft_blit(&region, sprite, 0, 0, &style));
    style.flip = WEFT_FLIP_HORIZONTAL | WEFT_FLIP_VERTICAL;
    assert_ok(weft_blit(&region, sprite, 0, 0, &style));
    style.crop = (WeftRect){0};
    assert_ok(weft_blit(&region, sprite, 0, 0, &style));
    assert_spells(&pixels, ".b.d../..d.b./");
}

/* The pixel that a zoom level has at (x, y). */
static uint32_t zoomed(const WeftPixels *art, int zoom, int x, int y) {
    const int side = zoom > 0 ? 1 << zoom : 1;
    const WeftPoint corner =
        zoom > 0 ? (WeftPoint){x * side, y * side} : (WeftPoint){x >> -zoom, y >> -zoom};
    int sums[4] = {0};
    int count = 0;
    for (int row = corner.y; row < corner.y + side && row < art->height; row++) {
        for (int column = corner.x; column < corner.x + side && column < art->width; column++) {
            for (int c = 0; c < 4; c++) sums[c] += channel_at(pixel_at(art, column, row), c);
            count++;
        }
    }
    for (int c = 0; c < 4 && count > 0; c++) sums[c] = (2 * sums[c] + count) / (2 * count);
    return join_channels(sums);
}

START_TEST(zoom_levels_repeat_or_average_about_the_anchor) {
    WeftPixels art = make_pixels(43, 21, WEFT_FORMAT_ARGB8888);
    scatter_pixels(&art, &(Random){8});
    WeftSprite *sprites[] = {weft_sprite_from_pixels(cache, &art), weft_sprite_borrow(cache, &art)};
    for (int i = 0; i < 2; i++) {
        assert_ok(weft_sprite_set_anchor(sprites[i], (WeftPoint){8, -16}));
        start_blank(180, 90);
        region.zoom = (WeftZoom)_i;
        assert_ok(weft_blit(&region, sprites[i], 32 >> (_i + 2), -(64 >> (_i + 2)), NULL));
        for (int at = 0; at < 180 * 90; at++) {
            assert_pixel(pixel_at(&pixels, at % 180, at / 180),
                         zoomed(&art, _i, at % 180, at / 180));
        }
    }
    free_pixels(&art);
}

START_TEST(zooming_out_picks_an_index) {
    const WeftPalette palette = {3, {0, WEFT_BLACK | 'a', WEFT_BLACK | 'z'}};
    const uint8_t indices[] = {1, 1, 2, 2, 0, 1, 2, 2, 1, 1};
    start_blank(4, 1);
    region.zoom = WEFT_ZOOM_OUT_2X;
    assert_ok(weft_blit(&region, indexed_sprite(cache, indices, (WeftPoint){5, 2}, &palette, 0), 0,
                        0, NULL));
    assert_spells(&pixels, "zaa./");
}

START_TEST(zoomed_lengths_round_down) {
    ck_assert_int_eq(weft_zoom_apply(WEFT_ZOOM_OUT_4X, 7), 1);
    ck_assert_int_eq(weft_zoom_apply(WEFT_ZOOM_OUT_4X, -1), -1);
    ck_assert_int_eq(weft_zoom_apply(WEFT_ZOOM_IN_4X, -3), -12);
    ck_assert_int_eq(weft_zoom_apply(WEFT_ZOOM_IN_2X, INT32_MAX), INT32_MAX);
}

START_TEST(a_shader_sees_the_regions_coordinates_under_any_clip) {
    WeftStyle style = weft_style();
    style.shader = weft_shader_scanlines();
    style.shader_parameters = &(WeftScanlines){.strength = 0.5F, .period = 3};
    WeftSprite *bar = spell_sprite(cache, "z/z/z/z/z/z/z/z/z/");
    start_blank(2, 7);
    region.top = -4;
    assert_ok(weft_region_fill(&region, (WeftRect){0, -9, 1, 99}, WEFT_BLACK | 'z', &style));
    assert_ok(weft_blit(&region, bar, 1, -5, &style));
    assert_spells(&pixels, "==/zz/zz/==/zz/zz/==/");
}

START_TEST(bad_regions_and_styles_are_refused) {
    const WeftStatus bad = WEFT_ERROR_ARGUMENT;
    const WeftRect all = {0, 0, 1, 1};
    start_blank(1, 1);
    WeftSprite *sprite = spell_sprite(cache, "a/");
    assert_fails(weft_blit(NULL, sprite, 0, 0, NULL), bad, "region is NULL");
    assert_fails(weft_blit(&region, NULL, 0, 0, NULL), bad, "sprite is NULL");
    assert_fails(weft_blit(&region, sprite, 0, 0, &(WeftStyle){.blend = (WeftBlendMode)9}), bad,
                 "blend mode");
    assert_fails(weft_region_fill(&region, all, 0, &(WeftStyle){.shader = weft_shader_dissolve()}),
                 bad, "parameters");
    assert_fails(weft_region_fill_index(&region, all, 0, NULL), bad, "palette is NULL");
    WeftDrawPixelInfo other = region;
    other.format = WEFT_FORMAT_RGB565;
    assert_fails(weft_region_copy(&region, 0, 0, &other, all), bad, "differ in format");
    other.zoom = (WeftZoom)4;
    assert_fails(weft_blit(&other, sprite, 0, 0, NULL), bad, "zoom level");
    ck_assert(!weft_region_narrow(NULL, all, &other) && !weft_region_narrow(&region, all, NULL));
    assert_spells(&pixels, "./");
}

enum {
    FIELD = 24
};

/* Draws a placement alone, and notes which pixels come out solid. */
static void find_solid(WeftPlacement placement, bool solid[FIELD * FIELD]) {
    WeftStyle style = weft_style();
    style.flip = placement.flip;
    memset(pixels.data, 0, sizeof(uint32_t[FIELD][FIELD]));
    assert_ok(weft_blit(&region, placement.sprite, placement.x, placement.y, &style));
    for (int i = 0; i < FIELD * FIELD; i++) {
        solid[i] = pixel_at(&pixels, i % FIELD, i / FIELD) >> 24 >= 128;
        if (solid[i] == weft_sprite_contains(placement, (WeftPoint){i % FIELD, i / FIELD})) {
            continue;
        }
        ck_abort_msg("flip %u: (%d, %d) is wrong", placement.flip, i % FIELD, i / FIELD);
    }
}

START_TEST(collision_agrees_with_what_is_drawn) {
    Random dice = {9};
    start_blank(FIELD, FIELD);
    int hits = 0;
    for (int round = 0; round < 400; round++) {
        WeftPlacement pair[2];
        bool solid[2][FIELD * FIELD];
        for (int i = 0; i < 2; i++) {
            WeftSprite *sprite =
                scattered_sprite(cache, &dice, random_int(&dice, 1, 9), random_int(&dice, 1, 5));
            assert_ok(weft_sprite_set_anchor(sprite, (WeftPoint){random_int(&dice, -2, 2), i}));
            pair[i] = (WeftPlacement){sprite, random_int(&dice, 4, 8), random_int(&dice, 4, 8),
                                      (WeftFlip)random_int(&dice, 0, 7)};
            find_solid(pair[i], solid[i]);
        }
        bool shared = false;
        for (int i = 0; i < FIELD * FIELD; i++) shared = shared || (solid[0][i] && solid[1][i]);
        ck_assert(weft_sprite_overlaps(pair[0], pair[1]) == shared);
        hits += shared;
    }
    ck_assert(hits > 40 && hits < 360);
}

START_TEST(solid_starts_at_alpha_128_anywhere_in_the_integers) {
    WeftSprite *sprite = make_sprite(cache, (const WeftColor[]){0x7fffffff, 0x80000000}, 2, 1);
    const WeftPlacement far = {sprite, INT32_MAX - 1, INT32_MIN, WEFT_FLIP_NONE};
    ck_assert(!weft_sprite_contains(far, (WeftPoint){INT32_MAX - 1, INT32_MIN}));
    ck_assert(weft_sprite_contains(far, (WeftPoint){INT32_MAX, INT32_MIN}));
    ck_assert(weft_sprite_overlaps(far, far));
    ck_assert(
        !weft_sprite_overlaps(far, (WeftPlacement){sprite, INT32_MIN, INT32_MAX, WEFT_FLIP_NONE}));
    ck_assert(!weft_sprite_overlaps(far, (WeftPlacement){0}));
    assert_error_has("is NULL");
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_child_is_clipped_and_translated);
    tcase_add_test(tests, an_empty_child_draws_nothing);
    tcase_add_test(tests, the_ends_of_the_integers_are_coordinates_too);
    tcase_add_loop_test(tests, a_copy_may_overlap_in_any_direction_and_row_order, 0, 18);
    tcase_add_test(tests, a_capture_is_a_copy_in_the_regions_coordinates);
    tcase_add_loop_test(tests, flips_act_in_place_and_the_diagonal_one_first, 0, 8);
    tcase_add_test(tests, a_crop_does_not_move_the_image);
    tcase_add_loop_test(tests, zoom_levels_repeat_or_average_about_the_anchor, WEFT_ZOOM_IN_4X,
                        WEFT_ZOOM_OUT_8X + 1);
    tcase_add_test(tests, zooming_out_picks_an_index);
    tcase_add_test(tests, zoomed_lengths_round_down);
    tcase_add_test(tests, a_shader_sees_the_regions_coordinates_under_any_clip);
    tcase_add_test(tests, bad_regions_and_styles_are_refused);
    tcase_add_test(tests, collision_agrees_with_what_is_drawn);
    tcase_add_test(tests, solid_starts_at_alpha_128_anywhere_in_the_integers);
}
