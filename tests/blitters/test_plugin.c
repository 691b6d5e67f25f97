/* Choosing a blitter, and plugging in one's own. */
#define _POSIX_C_SOURCE 200809L
#include "tests/support/letters.h"
#include "tests/support/rig.h"

#include <stdlib.h>

START_TEST(blitters_are_found_by_name_then_by_environment_then_by_speed) {
    const WeftBlitter *last = NULL;
    for (int i = 0; test_blitter(i); i++) {
        last = test_blitter(i);
        ck_assert_ptr_eq(weft_blitter_find(last->name), last);
    }
    unsetenv("WEFT_BLITTER");
    ck_assert_ptr_eq(weft_blitter_find(NULL), last);
    setenv("WEFT_BLITTER", "simple", 1);
    Rig rig = make_rig(1, 1, NULL);
    ck_assert_str_eq(weft_canvas_blitter(rig.canvas)->name, "simple");
    ck_assert_str_eq(weft_blitter_find("optimized")->name, "optimized");
    setenv("WEFT_BLITTER", "mmx", 1);
    assert_not_made(weft_canvas_create(&rig.pixels, NULL), WEFT_ERROR_ARGUMENT, "WEFT_BLITTER: ");
    assert_not_made(weft_blitter_find("3dnow"), WEFT_ERROR_ARGUMENT,
                    "choose from simple, optimized");
    unsetenv("WEFT_BLITTER");
    ck_assert(!weft_blitter_at(-1) && !weft_blitter_at(99) && !weft_blitter_supported(NULL));
    free_rig(&rig);
}

/* A blitter that draws lower-case letters as capitals, so that its work stands out. It declines
 * sprites that start with "z", tints, and fills of any colour but "f". */
static int encodings;

static size_t encode(const WeftPixels *sprite, void *encoded) {
    if ((uint8_t)pixel_at(sprite, 0, 0) == 'z') return 0;
    const int area = sprite->width * sprite->height;
    uint8_t *bytes = encoded;
    if (bytes) {
        ck_assert_uint_eq((uintptr_t)bytes % 64, 0);
        encodings++;
        *bytes++ = (uint8_t)sprite->width;
        for (int i = 0; i < area; i++) {
            bytes[i] = (uint8_t)pixel_at(sprite, i % sprite->width, i / sprite->width) & 0x5f;
        }
    }
    return (size_t)area + 1;
}

static bool draw(const WeftBlit *blit, const void *encoded) {
    if (blit->color != WEFT_WHITE || blit->blend != WEFT_BLEND_ALPHA) return false;
    const uint8_t *bytes = encoded;
    for (int y = 0; y < blit->target.height; y++) {
        for (int x = 0; x < blit->target.width; x++) {
            const uint8_t letter = bytes[1 + (blit->skip_top + y) * bytes[0] + blit->skip_left + x];
            if (letter) set_pixel(&blit->target, x, y, WEFT_BLACK | letter);
        }
    }
    return true;
}

static bool fill(const WeftBlit *blit) {
    if (blit->color != (WEFT_BLACK | 'f')) return false;
    for (int y = 0; y < blit->target.height; y++) {
        for (int x = 0; x < blit->target.width; x++) {
            set_pixel(&blit->target, x, y, WEFT_BLACK | 'F');
        }
    }
    return true;
}

static const WeftBlitter capitals = {WEFT_BLITTER_VERSION, "capitals", encode, draw, fill};

START_TEST(a_plugin_gets_clipped_draws_and_encodes_once) {
    Rig rig = make_rig(6, 2, &(WeftCanvasOptions){.plugin = &capitals});
    ck_assert_ptr_eq(weft_canvas_blitter(rig.canvas), &capitals);
    WeftSprite *sprite = spell_sprite(rig.cache, "abc/d.e/");
    encodings = 0;
    assert_ok(weft_sprite_encode(sprite, &capitals));
    ck_assert_int_eq(encodings, 1);
    begin_clear(rig.canvas);
    weft_draw_sprite(rig.canvas, sprite, -1, 0);
    weft_draw_sprite(rig.canvas, sprite, 4, -1);
    weft_fill_rect(rig.canvas, (WeftArea){2, 1, 99, 99}, WEFT_BLACK | 'f');
    assert_ok(weft_end(rig.canvas));
    assert_spells(&rig.pixels, "BC..D./.EFFFF/");
    ck_assert_int_eq(encodings, 1);

    const WeftDrawPixelInfo region = region_on(&rig.pixels, &capitals);
    WeftStyle style = weft_style();
    style.flip = WEFT_FLIP_HORIZONTAL;
    assert_ok(weft_blit(&region, sprite, 2, 0, &style));
    assert_spells(&rig.pixels, "BCCBA./.EEFDF/");
    free_rig(&rig);
}

START_TEST(what_a_plugin_declines_or_is_not_offered_is_still_drawn) {
    Rig rig = make_rig(12, 1, &(WeftCanvasOptions){.plugin = &capitals});
    WeftSprite *sprite = spell_sprite(rig.cache, "ab/");
    begin_clear(rig.canvas);
    weft_draw_sprite(rig.canvas, spell_sprite(rig.cache, "zy..x/"), 0, 0);
    weft_fill_rect(rig.canvas, (WeftArea){2, 0, 1, 1}, WEFT_BLACK | 'g');
    weft_draw_stretched(rig.canvas, sprite, (WeftRect){0, 0, 1, 1}, (WeftArea){5, 0, 3, 1});
    weft_set_tint(rig.canvas, 0xff0000ff);
    weft_draw_sprite(rig.canvas, sprite, 8, 0);
    weft_set_tint(rig.canvas, WEFT_WHITE);
    weft_set_flash(rig.canvas, WEFT_BLACK | 'h');
    weft_draw_sprite(rig.canvas, sprite, 10, 0);
    assert_ok(weft_end(rig.canvas));
    assert_spells(&rig.pixels, "zyg.xaaaabhh/");
    free_rig(&rig);
}

START_TEST(a_plugin_may_leave_any_function_out) {
    const WeftBlitter partial = {WEFT_BLITTER_VERSION, "partial", _i & 1 ? encode : NULL,
                                 _i & 2 ? draw : NULL, _i & 4 ? fill : NULL};
    Rig rig = make_rig(2, 1, NULL);
    assert_ok(weft_canvas_set_blitter(rig.canvas, &partial));
    begin_clear(rig.canvas);
    weft_draw_sprite(rig.canvas, spell_sprite(rig.cache, "a/"), 0, 0);
    weft_fill_rect(rig.canvas, (WeftArea){1, 0, 1, 1}, WEFT_BLACK | 'f');
    assert_ok(weft_end(rig.canvas));
    assert_spells(&rig.pixels, (char[]){(_i & 3) == 3 ? 'A' : 'a', _i & 4 ? 'F' : 'f', '/', 0});
    free_rig(&rig);
}

START_TEST(a_plugin_draws_on_other_formats_through_32_bit_pixels) {
    WeftSpriteCache *cache = weft_cache_create(NULL);
    uint8_t bytes[6] = {0};
    const WeftDrawPixelInfo region =
        region_on(&(WeftPixels){bytes, 2, 1, 6, .format = WEFT_FORMAT_RGB24}, &capitals);
    assert_ok(weft_blit(&region, spell_sprite(cache, "ab/"), 0, 0, NULL));
    ck_assert_mem_eq(bytes, ((uint8_t[]){0, 0, 'A', 0, 0, 'B'}), 6);
    weft_cache_destroy(cache);
}

START_TEST(a_plugin_of_a_later_version_or_with_no_name_is_refused) {
    const WeftBlitter bad[] = {{.version = WEFT_BLITTER_VERSION + 1, .name = "next"},
                               {.version = WEFT_BLITTER_VERSION}};
    Rig rig = make_rig(1, 1, NULL);
    const WeftBlitter *before = weft_canvas_blitter(rig.canvas);
    for (int i = 0; i < 2; i++) {
        ck_assert(!weft_blitter_supported(&bad[i]));
        assert_fails(weft_canvas_set_blitter(rig.canvas, &bad[i]), WEFT_ERROR_ARGUMENT,
                     "a version from 1 to");
        assert_not_made(weft_canvas_create(&rig.pixels, &(WeftCanvasOptions){.plugin = &bad[i]}),
                        WEFT_ERROR_ARGUMENT, "needs a name");
    }
    ck_assert_ptr_eq(weft_canvas_blitter(rig.canvas), before);
    free_rig(&rig);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, blitters_are_found_by_name_then_by_environment_then_by_speed);
    tcase_add_test(tests, a_plugin_gets_clipped_draws_and_encodes_once);
    tcase_add_test(tests, what_a_plugin_declines_or_is_not_offered_is_still_drawn);
    tcase_add_loop_test(tests, a_plugin_may_leave_any_function_out, 0, 8);
    tcase_add_test(tests, a_plugin_draws_on_other_formats_through_32_bit_pixels);
    tcase_add_test(tests, a_plugin_of_a_later_version_or_with_no_name_is_refused);
}
