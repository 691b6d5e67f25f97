/* Offscreen canvases and borrowed pixels as sprites. */
#include "tests/support/letters.h"
#include "tests/support/rig.h"

static WeftSpriteCache *cache;

/* With no budget, whatever nothing pins is gone at once. */
static void set_up(void) {
    cache = weft_cache_create(&(WeftCacheOptions){.budget = 1});
}

static void tear_down(void) {
    weft_cache_destroy(cache);
}

static void paint(WeftCanvas *canvas, const char *letters) {
    assert_ok(weft_begin(canvas));
    weft_draw_sprite(canvas, spell_sprite(cache, letters), 0, 0);
    assert_ok(weft_end(canvas));
}

START_TEST(an_offscreen_canvas_starts_transparent_and_keeps_alpha) {
    WeftCanvas *layer = weft_canvas_create_offscreen(cache, 2, 1, NULL);
    assert_sprite_spells(weft_canvas_sprite(layer), "../");
    assert_ok(weft_begin(layer));
    weft_fill_rect(layer, (WeftArea){0, 0, 1, 1}, 0x80ff0000);
    assert_sprite_spells(weft_canvas_sprite(layer), "../");
    assert_ok(weft_end(layer));
    Rig rig = make_rig(2, 1, NULL);
    assert_ok(weft_begin(rig.canvas));
    weft_clear(rig.canvas, 0xff0000ff);
    weft_draw_sprite(rig.canvas, weft_canvas_sprite(layer), 0, 0);
    assert_ok(weft_end(rig.canvas));
    assert_pixel(pixel_at(&rig.pixels, 0, 0), 0xff80007f);
    assert_pixel(pixel_at(&rig.pixels, 1, 0), 0xff0000ff);
    ck_assert_ptr_null(weft_canvas_sprite(rig.canvas));
    assert_fails(weft_canvas_set_target(layer, &rig.pixels), WEFT_ERROR_STATE, "its own pixels");
    assert_fails(weft_sprite_replace(weft_canvas_sprite(layer), NULL), WEFT_ERROR_STATE,
                 "offscreen");
    assert_not_made(weft_canvas_create_offscreen(cache, 0, 1, NULL), WEFT_ERROR_ARGUMENT, "0x1");
    free_rig(&rig);
    weft_canvas_destroy(layer);
}

START_TEST(a_draw_shows_the_offscreen_canvas_as_it_was_at_the_call) {
    WeftCanvas *layer =
        weft_canvas_create_offscreen(cache, 2, 1, &(WeftCanvasOptions){.threads = 1});
    WeftSprite *sprite = weft_canvas_sprite(layer);
    WeftSprite *right = weft_sprite_from_rect(sprite, (WeftRect){1, 0, 1, 1});
    Page page = begin_page("abb/acc/dcc/");
    const char *const strokes[] = {"ab/", ".c/", "d./"};
    for (int y = 0; y < 3; y++) {
        paint(layer, strokes[y]);
        weft_draw_sprite(page.canvas, sprite, 0, (float)y);
        weft_draw_sprite(page.canvas, right, 2, (float)y);
    }
    weft_canvas_destroy(layer);
    assert_page(&page);
    assert_sprite_spells(right, "c/");
}

START_TEST(an_offscreen_canvas_is_drawn_with_no_copy_and_no_encoding) {
    Rig rig = make_rig(64, 64, NULL);
    WeftCanvas *layer = weft_canvas_create_offscreen(rig.cache, 64, 64, NULL);
    const size_t bytes = weft_cache_stats(rig.cache).bytes;
    WeftInstance instance = weft_instance(weft_canvas_sprite(layer), 0, 0);
    for (uint32_t frame = 0; frame < 8; frame++) {
        assert_ok(weft_begin(layer));
        weft_clear(layer, WEFT_BLACK | frame);
        assert_ok(weft_end(layer));
        instance.flip = frame;
        begin_clear(rig.canvas);
        weft_draw_instance(rig.canvas, &instance);
        assert_ok(weft_end(rig.canvas));
        assert_pixel(pixel_at(&rig.pixels, 63, 63), WEFT_BLACK | frame);
        ck_assert_uint_eq(weft_cache_stats(rig.cache).bytes, bytes);
    }
    weft_canvas_destroy(layer);
    free_rig(&rig);
}

START_TEST(an_offscreen_canvas_drawn_on_itself_reads_its_last_picture) {
    WeftCanvas *layer = weft_canvas_create_offscreen(cache, 1, 4, NULL);
    paint(layer, "1/2/3/4/");
    assert_ok(weft_begin(layer));
    weft_draw_sprite(layer, weft_canvas_sprite(layer), 0, 1);
    assert_ok(weft_flush(layer));
    assert_sprite_spells(weft_canvas_sprite(layer), "1/1/2/3/");
    weft_draw_sprite(layer, weft_canvas_sprite(layer), 0, 1);
    assert_ok(weft_end(layer));
    assert_sprite_spells(weft_canvas_sprite(layer), "1/1/1/2/");
    weft_cache_destroy(cache);
    cache = NULL;
    begin_clear(layer);
    assert_ok(weft_end(layer));
    weft_canvas_destroy(layer);
}

START_TEST(borrowed_pixels_of_any_format_are_read_afresh_in_each_frame) {
    const WeftPalette palette = {3, {WEFT_BLACK | 'B', WEFT_BLACK | 'J', WEFT_BLACK | 'R'}};
    uint32_t data[2][2];
    const WeftPixels lent = {data[1], 2, 2, -8, (WeftFormat)_i, &palette, NULL};
    WeftSprite *sprite = weft_sprite_borrow(cache, &lent);
    WeftSprite *corner = weft_sprite_from_rect(sprite, (WeftRect){1, 1, 1, 1});
    WeftSprite *mirrored = weft_sprite_from_packed(
        sprite, &(WeftPackedFrame){{0, 0, 2, 2}, .flip = WEFT_FLIP_HORIZONTAL});
    /* RGB565 holds these three letters exactly. */
    const char *const frames[][2] = {{"BJ/JR/", "BJRJB/JR.RJ/"}, {"RR/BJ/", "RRJRR/BJ.JB/"}};
    for (int i = 0; i < 2; i++) {
        WeftPixels picture = spell_pixels(frames[i][0]);
        assert_ok(weft_pixels_convert(&lent, &picture));
        free_pixels(&picture);
        Page page = begin_page(frames[i][1]);
        weft_draw_sprite(page.canvas, sprite, 0, 0);
        weft_draw_sprite(page.canvas, corner, 2, 0);
        weft_draw_sprite(page.canvas, mirrored, 3, 0);
        assert_page(&page);
    }
}

START_TEST(borrowed_xrgb_is_opaque_whatever_its_top_byte) {
    uint32_t data[] = {'a', 0x80000000 | 'b'};
    WeftSprite *sprite = weft_sprite_borrow(cache, &(WeftPixels){data, 2, 1, .pitch = 8});
    Page page = begin_page("abaaabbb/");
    weft_draw_sprite(page.canvas, sprite, 0, 0);
    weft_draw_stretched(page.canvas, sprite, (WeftRect){0, 0, 2, 1}, (WeftArea){2, 0, 6, 1});
    assert_page(&page);
    assert_fails(weft_sprite_set_mask(sprite, NULL), WEFT_ERROR_STATE, "borrowed");
}

START_TEST(a_column_blitted_onto_itself_moves_without_smearing) {
    WeftPixels column = spell_pixels("1/2/3/4/");
    WeftSprite *itself = weft_sprite_borrow(cache, &column);
    const WeftDrawPixelInfo region = region_on(&column, NULL);
    assert_ok(weft_blit(&region, itself, 0, 1, NULL));
    assert_spells(&column, "1/1/2/3/");
    assert_ok(weft_blit(&region, itself, 0, 1, NULL));
    assert_spells(&column, "1/1/1/2/");
    free_pixels(&column);
}

START_TEST(a_target_drawn_on_itself_reads_what_lies_under_that_draw) {
    Page page = begin_page("1/1/1/2/");
    WeftSprite *itself = weft_sprite_borrow(cache, &page.pixels);
    for (int i = 0; i < 2; i++) weft_draw_sprite(page.canvas, itself, 0, 1);
    weft_set_depth(page.canvas, -1);
    weft_draw_sprite(page.canvas, spell_sprite(cache, "1/2/3/4/"), 0, 0);
    assert_page(&page);
}

START_TEST(a_capture_keeps_what_the_canvas_showed) {
    WeftCanvas *layer = weft_canvas_create_offscreen(cache, 3, 2, NULL);
    paint(layer, "abc/d.e/");
    WeftSprite *kept = weft_canvas_capture(layer, (WeftRect){1, 0, 9, 9}, cache);
    paint(layer, "fff/fff/");
    assert_not_made(weft_canvas_capture(layer, (WeftRect){3, 0, 1, 1}, cache), WEFT_ERROR_ARGUMENT,
                    "no part");
    weft_canvas_destroy(layer);
    assert_sprite_spells(kept, "bc/.e/");
    assert_not_made(weft_canvas_capture(NULL, (WeftRect){0}, cache), WEFT_ERROR_ARGUMENT, "canvas");
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, an_offscreen_canvas_starts_transparent_and_keeps_alpha);
    tcase_add_test(tests, a_draw_shows_the_offscreen_canvas_as_it_was_at_the_call);
    tcase_add_test(tests, an_offscreen_canvas_is_drawn_with_no_copy_and_no_encoding);
    tcase_add_test(tests, an_offscreen_canvas_drawn_on_itself_reads_its_last_picture);
    tcase_add_loop_test(tests, borrowed_pixels_of_any_format_are_read_afresh_in_each_frame, 0,
                        WEFT_FORMAT_CUSTOM);
    tcase_add_test(tests, borrowed_xrgb_is_opaque_whatever_its_top_byte);
    tcase_add_test(tests, a_column_blitted_onto_itself_moves_without_smearing);
    tcase_add_test(tests, a_target_drawn_on_itself_reads_what_lies_under_that_draw);
    tcase_add_test(tests, a_capture_keeps_what_the_canvas_showed);
}
