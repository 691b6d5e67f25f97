#include "tests/support/fonts.h"

#include <math.h>
#include <stdlib.h>

enum {
    SIDE = 96,
    BUDGET = 1 << 20,
};

#define RED 0xffff0000U
#define BLUE 0xff0000ffU

static WeftSpriteCache *cache;
static WeftTextStyle style; /* in the tiny font */
static WeftPixels pixels;
static WeftCanvas *canvas; /* in a frame */

static void set_up(void) {
    const TinyFont file = tiny_font(TINY_TRUETYPE);
    cache = weft_cache_create(&(WeftCacheOptions){.budget = BUDGET});
    style = weft_text_style(weft_font_from_memory(cache, file.bytes, file.size, 0));
    pixels = make_pixels(SIDE, SIDE, WEFT_FORMAT_ARGB8888);
    canvas = weft_canvas_create(&pixels, &(WeftCanvasOptions){.threads = 1});
    assert_ok(weft_begin(canvas));
}

static void tear_down(void) {
    weft_canvas_destroy(canvas);
    weft_font_destroy(style.font);
    weft_cache_destroy(cache);
    free_pixels(&pixels);
}

/* Ends the frame, and starts one that will clear the pixels. */
static WeftRect finish(void) {
    assert_ok(weft_end(canvas));
    assert_ok(weft_begin(canvas));
    weft_clear(canvas, 0);
    return ink_of(&pixels);
}

static void use_font(WeftFont *font) {
    assert_made(font);
    weft_font_destroy(style.font);
    style = weft_text_style(font);
}

START_TEST(edges_are_covered_by_area_unless_crisp) {
    style.size = 20; /* the square is 10 wide, from 2.5 */
    weft_draw_text(canvas, &style, "A", 0, 0);
    assert_rect(finish(), 2, 5, 11, 10);
    assert_pixel(pixel_at(&pixels, 2, 8), 0x80808080);
    assert_pixel(pixel_at(&pixels, 3, 8), WEFT_WHITE);
    style.crisp = true;
    weft_draw_text(canvas, &style, "A", 0, 0);
    assert_rect(finish(), 2, 5, 10, 10);
    assert_pixel(pixel_at(&pixels, 2, 8), WEFT_WHITE);
}

START_TEST(small_glyphs_keep_their_fractions_but_text_starts_on_a_pixel) {
    style.letter_spacing = 0.25F;
    weft_draw_text(canvas, &style, "AA", 10.4F, 0.3F);
    assert_rect(finish(), 12, 4, 21, 8);
    assert_pixel(pixel_at(&pixels, 12, 4), WEFT_WHITE);
    assert_pixel(pixel_at(&pixels, 24, 4), 0xbfbfbfbf);
    assert_pixel(pixel_at(&pixels, 32, 4), 0x40404040);
}

START_TEST(text_obeys_tint_and_clip_and_leaves_the_state_alone) {
    style.color = 0xff80ff00;
    weft_set_tint(canvas, 0xffff8000);
    weft_translate(canvas, 10, 20);
    weft_clip(canvas, (WeftArea){0, 0, 5, 100});
    weft_draw_text(canvas, &style, "A", 0, 0);
    ck_assert(weft_get_tint(canvas) == 0xffff8000 && weft_get_transform(canvas).tx == 10);
    assert_rect(finish(), 12, 24, 3, 8);
    assert_pixel(pixel_at(&pixels, 12, 24), 0xff808000);
}

START_TEST(a_quarter_turn_turns_the_text) {
    weft_translate(canvas, 50, 10);
    weft_rotate(canvas, WEFT_PI / 2);
    weft_draw_text(canvas, &style, "AB", 0, 0);
    assert_rect(finish(), 50 - 12, 10 + 2, 8, 19);
}

START_TEST(zoomed_text_is_as_sharp_as_larger_text) {
    if (!have_font(DEJAVU_PATH)) return;
    use_font(weft_font_load(cache, DEJAVU_PATH, 0));
    style.size = 56;
    WeftPixels large = render_text(&style, "g&", (WeftRect){0, 0, SIDE, SIDE});
    style.size = 14;
    weft_scale(canvas, 4, 4);
    weft_draw_text(canvas, &style, "g&", 0, 0);
    ck_assert_int_gt(finish().width, 60);
    assert_same_pixels(&pixels, &large, "zoomed");
    free_pixels(&large);
}

START_TEST(the_shadow_lies_under_the_outline_and_that_under_every_letter) {
    style.letter_spacing = -3; /* one pixel between the squares */
    style.outline_width = 2;
    style.outline_color = RED;
    style.shadow_offset = (WeftVector){3, 4};
    style.shadow_color = BLUE;
    weft_draw_text(canvas, &style, "AA", 10, 10);
    assert_rect(finish(), 10, 12, 21 + 3, 12 + 4);
    assert_pixel(pixel_at(&pixels, 10, 18), RED);
    assert_pixel(pixel_at(&pixels, 19, 18), WEFT_WHITE);
    assert_pixel(pixel_at(&pixels, 20, 18), RED);
    assert_pixel(pixel_at(&pixels, 20, 27), BLUE);
}

START_TEST(a_bitmap_font_scales_in_blocks_and_takes_an_outline) {
    use_font(weft_font_builtin(cache));
    style.size = 30;
    style.color = BLUE;
    style.outline_width = 3;
    style.outline_color = RED;
    weft_draw_text(canvas, &style, ".", 10, 0);
    assert_rect(finish(), 7, 18, 9, 9);
    for (int i = 0; i < 81; i++) {
        const bool inner = i % 9 / 3 == 1 && i / 27 == 1;
        assert_pixel(pixel_at(&pixels, 7 + i % 9, 18 + i / 9), inner ? BLUE : RED);
    }
}

START_TEST(a_missing_glyph_is_a_hollow_box_and_a_missing_space_is_blank) {
    weft_draw_text(canvas, &style, " ?", 0, 0);
    assert_rect(finish(), 11, 0, 8, 12);
    assert_pixel(pixel_at(&pixels, 11, 6), WEFT_WHITE);
    assert_pixel(pixel_at(&pixels, 14, 6), 0);
}

START_TEST(ranges_of_glyphs_add_up_to_the_text) {
    use_font(weft_font_builtin(cache));
    const char *text = "The quick brown fox \xff jumps over the lazy dog, and then it jumps again.";
    style.wrap = true;
    style.width = 80;
    style.align = WEFT_ALIGN_CENTER;
    WeftGlyph glyphs[80];
    WeftTextMetrics metrics;
    assert_ok(weft_text_lay_out(&style, text, glyphs, 80, &metrics));
    weft_draw_glyphs(canvas, &style, glyphs, 13, 3, 5);
    weft_draw_glyphs(canvas, &style, glyphs + 13, metrics.glyphs - 13, 3, 5);
    ck_assert_int_gt(finish().height, 30);
    WeftPixels whole = render_text(&style, text, (WeftRect){3, 5, SIDE, SIDE});
    assert_same_pixels(&pixels, &whole, "ranges");
    free_pixels(&whole);
}

START_TEST(a_label_is_formatted_text_in_the_builtin_font) {
    use_font(weft_font_builtin(cache));
    style.color = RED;
    weft_draw_label(canvas, 2, 3, RED, "%d%% %s", 42, "done");
    ck_assert_int_eq(finish().height, 7);
    WeftPixels expected = render_text(&style, "42% done", (WeftRect){2, 3, SIDE, SIDE});
    assert_same_pixels(&pixels, &expected, "label");
    free_pixels(&expected);
}

START_TEST(a_label_has_lines_and_tabs_and_obeys_the_state) {
    use_font(weft_font_builtin(cache));
    style.size = 20;
    style.color = 0x80008000;
    weft_scale(canvas, 2, 2);
    weft_set_tint(canvas, 0xff00ff00);
    weft_draw_label(canvas, 2.1F, 3, 0x80808080, "a\tb\r\n%s\rg~%5000s", "é\xff", "far");
    ck_assert_int_eq(finish().height, 58);
    const char *same = "a\tb\n\xff\xff\ng~";
    WeftPixels expected = render_text(&style, same, (WeftRect){4, 6, SIDE, SIDE});
    assert_same_pixels(&pixels, &expected, "label");
    free_pixels(&expected);
}

START_TEST(a_font_may_be_destroyed_before_its_frame_ends) {
    weft_draw_text(canvas, &style, "A", 0, 0);
    weft_font_destroy(style.font);
    style.font = NULL;
    assert_rect(finish(), 2, 4, 8, 8);
}

START_TEST(animating_the_size_does_not_pile_up_sprites) {
    size_t halfway = 0;
    for (int frame = 0; frame < 400; frame++) {
        style.size = 8 + (float)frame / 8;
        weft_draw_text(canvas, &style, "AB", 0, 0);
        assert_ok(weft_flush(canvas));
        if (frame == 200) halfway = weft_cache_stats(cache).sprites;
    }
    ck_assert_uint_eq(weft_cache_stats(cache).sprites, halfway);
}

/* Each size takes two strikes. With a flush after each, no frame shows that the first are in use.
 */
START_TEST(a_steady_frame_of_many_outlined_sizes_has_no_misses) {
    const bool flushing = _i % 2;
    const int sizes = _i < 2 ? 33 : 150;
    style.outline_width = 1;
    style.outline_color = RED;
    uint64_t misses = 0;
    for (int frame = 0; frame < 4; frame++) {
        if (frame == (flushing ? 2 : 1)) misses = weft_cache_stats(cache).misses;
        for (int i = 0; i < sizes; i++) {
            style.size = 8 + (float)i / 16;
            weft_draw_text(canvas, &style, "AB", 0, 0);
            if (flushing) assert_ok(weft_flush(canvas));
        }
        finish();
    }
    ck_assert_uint_ge(misses, 4 * (uint64_t)sizes);
    ck_assert_uint_eq(weft_cache_stats(cache).misses, misses);
}

START_TEST(sizes_that_recur_at_random_stay_within_the_budget) {
    Random random = {5};
    for (int i = 0; i < 12000; i++) {
        style.size = 2 + (float)random_int(&random, 0, 5000) / 64;
        weft_draw_text(canvas, &style, "AB", 0, 0);
        if (i % 8 != 7) continue;
        assert_ok(weft_flush(canvas));
        ck_assert_uint_le(weft_cache_stats(cache).bytes, BUDGET);
    }
}

START_TEST(twenty_thousand_characters_stay_within_the_budget) {
    if (!have_font(MICRO_HEI_PATH)) return;
    use_font(weft_font_load(cache, MICRO_HEI_PATH, 0));
    WeftPixels before = render_text(&style, "丁", (WeftRect){0, 0, SIDE, SIDE});
    for (uint32_t i = 0; i < 20000; i++) {
        weft_draw_glyphs(canvas, &style, &(WeftGlyph){.character = 0x4e00 + i}, 1, 0, 0);
        if (i % 100 != 99) continue;
        ck_assert_int_gt(finish().width, 12);
        ck_assert_uint_le(weft_cache_stats(cache).bytes, BUDGET);
    }
    const WeftCacheStats stats = weft_cache_stats(cache);
    ck_assert_uint_ge(stats.misses, 20000);
    weft_draw_text(canvas, &style, "丁", 0, 0);
    finish();
    ck_assert_uint_gt(weft_cache_stats(cache).misses, stats.misses);
    assert_same_pixels(&pixels, &before, "made again");
    free_pixels(&before);
}

START_TEST(extreme_values_draw_or_vanish_without_failing) {
    const float values[] = {0, 1e-30F, 1e-4F, WEFT_MAX_TEXT_SIZE, 3e38F, NAN};
    for (int i = 0; i < 2 * 4 * 6; i++) {
        if (i == 4 * 6) use_font(weft_font_builtin(cache));
        const float other = values[i % 6];
        style.size = style.outline_width = values[i / 6 % 4];
        style.outline_color = RED;
        weft_draw_text(canvas, &style, "A\nB", other, -other);
        weft_draw_glyphs(canvas, &style, &(WeftGlyph){.character = 'A', .x = other}, 1, 0, 0);
        weft_draw_label(canvas, other - 20, other - 20, RED, "A");
        weft_scale(canvas, other, other);
        weft_draw_text(canvas, &style, "A", 0, 0);
        const WeftRect ink = finish();
        if (style.size == 0) assert_rect(ink, 0, 0, 0, 0);
    }
}

START_TEST(a_bad_call_fails_the_frame_and_draws_the_rest) {
    weft_draw_text(canvas, &style, NULL, 0, 0);
    weft_draw_text(canvas, NULL, "A", 0, 0);
    weft_draw_text(canvas, &style, "A", 0, 0);
    ck_assert_int_eq(weft_end(canvas), WEFT_ERROR_ARGUMENT);
    assert_error_has("weft_draw_text: text is NULL");
    assert_rect(ink_of(&pixels), 2, 4, 8, 8);
}

static void draw_random_text(WeftCanvas *target, Random random, WeftFont *const fonts[2]) {
    for (int i = 0; i < 6; i++) {
        WeftTextStyle look = weft_text_style(fonts[i % 2]);
        look.size = (float)random_int(&random, 6, 40);
        look.color = random_color(&random);
        look.crisp = random_int(&random, 0, 3) == 0;
        look.outline_width = (float)random_int(&random, 0, 2);
        look.outline_color = random_color(&random);
        look.shadow_offset = (WeftVector){2, 1};
        look.shadow_color = random_color(&random);
        const float x = random_float(&random, -20, SIDE);
        const float y = random_float(&random, -20, SIDE);
        weft_save(target);
        if (i >= 4) weft_rotate(target, random_float(&random, -1, 1));
        weft_draw_text(target, &look, "Wavy é\xff\njig 中", x, y);
        weft_restore(target);
    }
}

START_TEST(blitters_and_threads_agree_and_clipped_equals_cropped) {
    if (!have_font(DEJAVU_PATH)) return;
    WeftFont *const fonts[2] = {weft_font_load(cache, DEJAVU_PATH, 0), weft_font_builtin(cache)};
    for (Random seed = {1}; seed.state <= 8; seed.state++) {
        draw_random_text(canvas, seed, fonts);
        finish();
        for (int i = 0; test_blitter(i); i++) {
            WeftPixels other = make_pixels(SIDE, SIDE, WEFT_FORMAT_ARGB8888);
            WeftCanvas *target =
                weft_canvas_create(&other, &(WeftCanvasOptions){.threads = 1 + i % 2});
            assert_ok(weft_canvas_set_blitter(target, test_blitter(i)));
            assert_ok(weft_begin(target));
            for (int quarter = 0; quarter < 4; quarter++) {
                weft_save(target);
                weft_clip(target, (WeftArea){quarter & 1 ? 37 : 37 - SIDE,
                                             quarter & 2 ? 45 : 45 - SIDE, SIDE, SIDE});
                draw_random_text(target, seed, fonts);
                weft_restore(target);
            }
            assert_ok(weft_end(target));
            assert_same_pixels(&other, &pixels, "random text");
            weft_canvas_destroy(target);
            free_pixels(&other);
        }
    }
    weft_font_destroy(fonts[0]);
    weft_font_destroy(fonts[1]);
}

static void *count_allocation(void *count, void *block, size_t size) {
    ++*(int *)count;
    return realloc(block, size);
}

static void release_block(void *count, void *block) {
    (void)count;
    free(block);
}

START_TEST(a_steady_frame_allocates_nothing) {
    WeftFont *const fonts[2] = {style.font, weft_font_builtin(cache)};
    int allocations = 0;
    for (int frame = 0; frame < 4; frame++) {
        /* These hooks and the default ones can free each other's blocks. */
        if (frame == 2) {
            weft_set_allocator(&(WeftAllocator){count_allocation, release_block, &allocations});
        }
        draw_random_text(canvas, (Random){3}, fonts);
        weft_draw_label(canvas, 0, 0, RED, "frame %d", 10 + frame % 2);
        finish();
    }
    weft_set_allocator(NULL);
    ck_assert_int_eq(allocations, 0);
    weft_font_destroy(fonts[1]);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, edges_are_covered_by_area_unless_crisp);
    tcase_add_test(tests, small_glyphs_keep_their_fractions_but_text_starts_on_a_pixel);
    tcase_add_test(tests, text_obeys_tint_and_clip_and_leaves_the_state_alone);
    tcase_add_test(tests, a_quarter_turn_turns_the_text);
    tcase_add_test(tests, zoomed_text_is_as_sharp_as_larger_text);
    tcase_add_test(tests, the_shadow_lies_under_the_outline_and_that_under_every_letter);
    tcase_add_test(tests, a_bitmap_font_scales_in_blocks_and_takes_an_outline);
    tcase_add_test(tests, a_missing_glyph_is_a_hollow_box_and_a_missing_space_is_blank);
    tcase_add_test(tests, ranges_of_glyphs_add_up_to_the_text);
    tcase_add_test(tests, a_label_is_formatted_text_in_the_builtin_font);
    tcase_add_test(tests, a_label_has_lines_and_tabs_and_obeys_the_state);
    tcase_add_test(tests, a_font_may_be_destroyed_before_its_frame_ends);
    tcase_add_test(tests, animating_the_size_does_not_pile_up_sprites);
    tcase_add_loop_test(tests, a_steady_frame_of_many_outlined_sizes_has_no_misses, 0, 4);
    tcase_add_test(tests, sizes_that_recur_at_random_stay_within_the_budget);
    tcase_add_test(tests, twenty_thousand_characters_stay_within_the_budget);
    tcase_add_test(tests, extreme_values_draw_or_vanish_without_failing);
    tcase_add_test(tests, a_bad_call_fails_the_frame_and_draws_the_rest);
    tcase_add_test(tests, blitters_and_threads_agree_and_clipped_equals_cropped);
    tcase_add_test(tests, a_steady_frame_allocates_nothing);
}
