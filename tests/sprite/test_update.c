/* Changing a sprite's pixels in place, by an update or by a canvas. */
#include "tests/support/formulas.h"
#include "tests/support/letters.h"
#include "tests/support/meter.h"
#include "tests/support/rig.h"

static Meter meter;
static Rig rig;

static void set_up(void) {
    start_meter(&meter);
    rig = make_rig(256, 256, &(WeftCanvasOptions){.threads = 1, .track_damage = true});
}

static void tear_down(void) {
    free_rig(&rig);
    stop_meter(&meter);
}

static WeftStatus set_texel(WeftSprite *sprite, int x, int y, WeftColor color) {
    return weft_sprite_update(sprite, (WeftPoint){x, y},
                              &(WeftPixels){&color, 1, 1, 4, .format = WEFT_FORMAT_ARGB8888},
                              WEFT_ALPHA_STRAIGHT);
}

static uint32_t texel_at(WeftSprite *sprite, int x, int y, WeftAlpha alpha) {
    uint32_t pixel = 0;
    assert_ok(weft_sprite_read_part(sprite, (WeftPoint){x, y},
                                    &(WeftPixels){&pixel, 1, 1, 4, .format = WEFT_FORMAT_ARGB8888},
                                    alpha));
    return pixel;
}

START_TEST(an_update_converts_to_the_sprites_kind_of_alpha) {
    enum {
        WIDTH = 37
    };
    const WeftAlpha alpha = (WeftAlpha)_i;
    WeftSprite *sprite = weft_sprite_create(rig.cache, WIDTH + 3, 2, alpha);
    Random random = {3};
    WeftColor colors[WIDTH];
    uint8_t bytes[WIDTH][4];
    for (int x = 0; x < WIDTH; x++) {
        colors[x] = random_color(&random) | 0x010101;
        for (int c = 0; c < 4; c++) {
            bytes[x][c] = (uint8_t)channel_at(colors[x], c == 3 ? 3 : 2 - c);
        }
    }
    assert_ok(
        weft_sprite_update(sprite, (WeftPoint){2, 1},
                           &(WeftPixels){bytes, WIDTH, 1, WIDTH * 4, .format = WEFT_FORMAT_RGBA32},
                           WEFT_ALPHA_STRAIGHT));
    for (int x = 0; x < WIDTH; x++) {
        const uint32_t stored[] = {formula_premultiply(colors[x]), colors[x],
                                   colors[x] | WEFT_BLACK};
        assert_pixel(texel_at(sprite, x + 2, 1, alpha), stored[alpha]);
        assert_pixel(texel_at(sprite, x + 2, 1, WEFT_ALPHA_PREMULTIPLIED),
                     alpha == WEFT_ALPHA_NONE ? stored[alpha] : stored[0]);
    }
    assert_pixel(texel_at(sprite, 1, 1, alpha), alpha == WEFT_ALPHA_NONE ? WEFT_BLACK : 0);
}

START_TEST(a_file_sprite_and_its_cuts_follow_an_update) {
    WeftSprite *sprite = weft_sprite_load(rig.cache, spell_file("a.png", "abcdef/").text);
    WeftSprite *cut = weft_sprite_from_rect(sprite, (WeftRect){1, 0, 2, 1});
    assert_sprite_spells(cut, "bc/");
    begin_clear(rig.canvas);
    weft_draw_sprite(rig.canvas, sprite, 0, 0);
    assert_ok(set_texel(sprite, 2, 0, texel_at(sprite, 5, 0, WEFT_ALPHA_STRAIGHT)));
    weft_draw_sprite(rig.canvas, sprite, 0, 1);
    assert_ok(weft_end(rig.canvas));
    ck_assert_uint_ne(pixel_at(&rig.pixels, 2, 0), pixel_at(&rig.pixels, 5, 0));
    assert_pixel(pixel_at(&rig.pixels, 2, 1), pixel_at(&rig.pixels, 5, 0));
    assert_sprite_spells(cut, "bf/");
}

START_TEST(each_draw_shows_the_pixels_as_they_were_at_its_call) {
    WeftSprite *sprite = weft_sprite_create(rig.cache, 2, 2, WEFT_ALPHA_STRAIGHT);
    for (uint32_t frame = 0; frame < 3; frame++) {
        begin_clear(rig.canvas);
        for (uint32_t i = 0; i < 5; i++) {
            assert_ok(set_texel(sprite, 0, 0, WEFT_BLACK + frame * 8 + i));
            weft_draw_sprite(rig.canvas, sprite, (float)i * 2, 0);
        }
        assert_ok(weft_end(rig.canvas));
        for (uint32_t i = 0; i < 5; i++) {
            assert_pixel(pixel_at(&rig.pixels, (int)i * 2, 0), WEFT_BLACK + frame * 8 + i);
        }
    }
}

START_TEST(filling_an_atlas_while_drawing_from_it_copies_nothing) {
    WeftSprite *atlas = weft_sprite_create(rig.cache, 1024, 1024, WEFT_ALPHA_STRAIGHT);
    size_t settled = 0;
    for (int frame = 0; frame < 3; frame++) {
        begin_clear(rig.canvas);
        for (int x = 0; x < 100; x++) {
            assert_ok(set_texel(atlas, x, frame, WEFT_BLACK + (uint32_t)x));
            weft_draw_stretched(rig.canvas, atlas, (WeftRect){x, frame, 1, 1},
                                (WeftArea){(float)x, 0, 1, 1});
        }
        assert_ok(weft_end(rig.canvas));
        assert_pixel(pixel_at(&rig.pixels, 77, 0), WEFT_BLACK + 77);
        if (frame == 0) settled = meter.peak;
    }
    ck_assert_uint_lt(settled, 9 << 20); /* its first change after a draw copies it once */
    ck_assert_uint_lt(meter.peak, settled + 100000);
}

static WeftDamage show(WeftSprite *sprite, float scale) {
    begin_clear(rig.canvas);
    weft_scale(rig.canvas, scale, scale);
    weft_draw_sprite(rig.canvas, sprite, 0, 0);
    assert_ok(weft_end(rig.canvas));
    return weft_canvas_damage(rig.canvas);
}

START_TEST(an_update_damages_only_the_squares_that_it_changes) {
    WeftSprite *sprite = weft_sprite_create(rig.cache, 128, 128, WEFT_ALPHA_NONE);
    WeftPixels frame = make_pixels(128, 128, WEFT_FORMAT_XRGB8888);
    for (int i = 0; i < 3; i++) {
        assert_ok(weft_sprite_update(sprite, (WeftPoint){0}, &frame, WEFT_ALPHA_NONE));
        if (show(sprite, 2).count > 0) ck_assert_int_lt(i, 2);
    }
    set_pixel(&frame, 70, 40, WEFT_WHITE);
    assert_ok(weft_sprite_update(sprite, (WeftPoint){0}, &frame, WEFT_ALPHA_NONE));
    const WeftDamage damage = show(sprite, 2);
    ck_assert_int_eq(damage.count, 1);
    assert_rect_is(damage.rects[0], (WeftRect){128, 64, 64, 64});
    assert_pixel(pixel_at(&rig.pixels, 141, 81), WEFT_WHITE);
    free_pixels(&frame);
}

START_TEST(damage_passes_through_an_offscreen_canvas) {
    WeftCanvas *offscreen = weft_canvas_create_offscreen(
        rig.cache, 256, 256, &(WeftCanvasOptions){.track_damage = true});
    for (int frame = 0; frame < 24; frame++) {
        const bool moves = frame == 1 || frame == 20;
        assert_ok(weft_begin(offscreen));
        weft_clear(offscreen, 0x80402010);
        weft_fill_rect(offscreen,
                       (WeftArea){100.0F + (float)(frame >= 1) + (float)(frame >= 20), 40, 5, 5},
                       WEFT_WHITE);
        assert_ok(weft_end(offscreen));
        const WeftDamage damage = show(weft_canvas_sprite(offscreen), 1);
        if (frame > 0) ck_assert_int_eq(damage.count, moves);
        if (moves) assert_rect_is(damage.rects[0], (WeftRect){96, 32, 32, 32});
    }
    assert_pixel(pixel_at(&rig.pixels, 106, 44), WEFT_WHITE);
    weft_canvas_destroy(offscreen);
}

START_TEST(partial_frames_pile_up_as_without_tracking) {
    assert_ok(weft_canvas_set_partial_frames(rig.canvas, true));
    for (int frame = 0; frame < 4; frame++) {
        assert_ok(weft_begin(rig.canvas));
        weft_fill_rect(rig.canvas, (WeftArea){128, 128, 64, 64}, WEFT_WHITE);
        weft_set_blend(rig.canvas, WEFT_BLEND_ADD);
        weft_fill_rect(rig.canvas, (WeftArea){0, 0, 5, 5}, 0xff000010);
        assert_ok(weft_end(rig.canvas));
    }
    assert_pixel(pixel_at(&rig.pixels, 0, 0), 0xff000040);
    ck_assert_int_eq(weft_canvas_damage(rig.canvas).count, 1);
    assert_rect_is(weft_canvas_damage(rig.canvas).rects[0], (WeftRect){0, 0, 32, 32});
}

START_TEST(a_sprite_and_its_canvas_go_in_either_order) {
    WeftSprite *sprite = weft_sprite_create(rig.cache, 4, 4, WEFT_ALPHA_NONE);
    WeftCanvas *canvas = weft_canvas_create_on_sprite(sprite, NULL);
    if (_i) weft_sprite_destroy(sprite);
    assert_ok(weft_begin(canvas));
    weft_clear(canvas, 0xff123456);
    assert_ok(weft_end(canvas));
    weft_canvas_destroy(canvas);
    if (!_i) assert_pixel(texel_at(sprite, 3, 3, WEFT_ALPHA_NONE), 0xff123456);
    ck_assert_uint_eq(weft_cache_stats(rig.cache).sprites, !_i);
}

START_TEST(bad_arguments_are_refused_with_their_cause) {
    WeftSprite *sprite = weft_sprite_create(rig.cache, 4, 4, WEFT_ALPHA_STRAIGHT);
    WeftSprite *borrowed = weft_sprite_borrow(rig.cache, &rig.pixels);
    assert_not_made(weft_sprite_create(rig.cache, 0, 4, WEFT_ALPHA_NONE), WEFT_ERROR_ARGUMENT,
                    "0x4");
    assert_not_made(weft_sprite_create(rig.cache, 4, 4, (WeftAlpha)9), WEFT_ERROR_ARGUMENT,
                    "9 is not");
    assert_fails(set_texel(NULL, 0, 0, 0), WEFT_ERROR_ARGUMENT, "sprite is NULL");
    assert_fails(set_texel(sprite, 4, 0, 0), WEFT_ERROR_ARGUMENT, "do not lie in a sprite of 4x4");
    assert_fails(set_texel(sprite, INT32_MAX, INT32_MIN, 0), WEFT_ERROR_ARGUMENT, "do not lie");
    assert_fails(set_texel(borrowed, 0, 0, 0), WEFT_ERROR_STATE, "borrowed");
    assert_not_made(weft_canvas_create_on_sprite(borrowed, NULL), WEFT_ERROR_STATE, "borrowed");
    assert_not_made(weft_canvas_create_on_sprite(NULL, NULL), WEFT_ERROR_ARGUMENT,
                    "sprite is NULL");
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, an_update_converts_to_the_sprites_kind_of_alpha, 0, 3);
    tcase_add_test(tests, a_file_sprite_and_its_cuts_follow_an_update);
    tcase_add_test(tests, each_draw_shows_the_pixels_as_they_were_at_its_call);
    tcase_add_test(tests, filling_an_atlas_while_drawing_from_it_copies_nothing);
    tcase_add_test(tests, an_update_damages_only_the_squares_that_it_changes);
    tcase_add_test(tests, damage_passes_through_an_offscreen_canvas);
    tcase_add_test(tests, partial_frames_pile_up_as_without_tracking);
    tcase_add_loop_test(tests, a_sprite_and_its_canvas_go_in_either_order, 0, 2);
    tcase_add_test(tests, bad_arguments_are_refused_with_their_cause);
}
