/* What Weft does around the shaper: direction, wrapping, fallbacks, spans and the cache. */
#include "tests/support/allocations.h"
#include "tests/support/fonts.h"
#include "tests/support/meter.h"

#include <weft/shaping.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_GLYPHS = 128,
    LONGEST_PARAGRAPH = 65536,
};

#define SHY "\xc2\xad"
#define ACUTE "\xcc\x81"
#define ISOLATE_RIGHT_TO_LEFT "\xe2\x81\xa7"
#define END_ISOLATE "\xe2\x81\xa9"
#define COUNT(array) (sizeof(array) / sizeof *(array))

static WeftSpriteCache *cache;
static WeftFont *blocks, *sans; /* both with shaping */
static WeftGlyph glyphs[MOST_GLYPHS];
static WeftTextSpanGlyph placed[MOST_GLYPHS];
static WeftTextMetrics metrics;

static WeftFont *shaped(WeftFont *font) {
    assert_made(font);
    assert_ok(weft_font_enable_shaping(font));
    return font;
}

/* Every character advances by 10, but for "-", by 4. "AV" is kerned by -3. */
static WeftFont *make_blocks(void) {
    const WeftBitmapGlyph cells[] = {
        {.character = 'A', .advance = 10}, {.character = 'V', .advance = 10},
        {.character = '(', .advance = 10}, {.character = ')', .advance = 10},
        {.character = ' ', .advance = 10}, {.character = '-', .advance = 4}};
    const WeftKerning kernings[] = {{'A', 'V', -3}};
    return weft_font_from_glyphs(cache,
                                 &(WeftBitmapFont){16, 20, 14, cells, COUNT(cells), kernings, 1});
}

static void set_up(void) {
    cache = weft_cache_create(NULL);
    blocks = shaped(make_blocks());
    sans = shaped(weft_font_load(cache, DEJAVU_PATH, 0));
}

static void tear_down(void) {
    weft_font_destroy(blocks);
    weft_font_destroy(sans);
    weft_cache_destroy(cache);
}

/* A width of 0 does not wrap. */
static WeftTextStyle style_of(WeftFont *font, float width) {
    WeftTextStyle style = weft_text_style(font);
    style.wrap = width > 0;
    style.width = width;
    return style;
}

static void lay_out(WeftTextStyle style, const char *text) {
    assert_ok(weft_text_lay_out(&style, text, glyphs, MOST_GLYPHS, &metrics));
}

static void lay_out_spans(WeftTextStyle style, const WeftTextSpan *spans, size_t count) {
    assert_ok(weft_text_spans_lay_out(&style, spans, count, placed, MOST_GLYPHS, &metrics));
}

static int compare_places(const void *first, const void *second) {
    const WeftGlyph *a = first;
    const WeftGlyph *b = second;
    if (a->line != b->line) return a->line < b->line ? -1 : 1;
    return (a->x > b->x) - (a->x < b->x);
}

/* What shows of a string in blocks, from left to right, with "|" between its lines. In both, the
 * capitals from "B" to "U" stand for Hebrew letters. */
static const char *seen(const char *text, float width) {
    static char buffer[MOST_GLYPHS * 2];
    char *end = buffer;
    for (; *text; text++) {
        const bool hebrew = *text >= 'B' && *text <= 'U';
        if (hebrew) *end++ = '\xd7';
        *end++ = (char)(hebrew ? *text - 'B' + 0x90 : *text);
    }
    *end = '\0';
    lay_out(style_of(blocks, width), buffer);
    qsort(glyphs, metrics.glyphs, sizeof *glyphs, compare_places);
    end = buffer;
    for (size_t i = 0; i < metrics.glyphs; i++) {
        const uint32_t code = glyphs[i].character;
        if (i > 0 && glyphs[i].line != glyphs[i - 1].line) *end++ = '|';
        if (glyphs[i].advance > 0) *end++ = (char)(code < 128 ? code : code - 0x5d0 + 'B');
    }
    *end = '\0';
    return buffer;
}

START_TEST(each_paragraph_runs_in_the_direction_of_its_first_letter) {
    ck_assert_str_eq(seen("ab BCD EF gh.", 0), "ab FE DCB gh.");
    ck_assert_str_eq(seen("BCD ab gh 12 EF.", 0), ".FE ab gh 12 DCB");
    ck_assert_str_eq(seen("BC 1.25 D!\nab BC!\r\nEF!", 0), "!D 1.25 CB|ab CB!|!FE");
    ck_assert_str_eq(seen("\xe2\x80\x8f"
                          "ab BC!",
                          0),
                     "!CB ab");
}

START_TEST(brackets_are_paired_and_mirrored) {
    ck_assert_str_eq(seen("BC (DE) F", 0), "F (ED) CB");
    ck_assert_str_eq(seen("BC ab (gh) F", 0), "F ab (gh) CB");
}

START_TEST(an_isolate_sets_a_direction_and_draws_nothing) {
    ck_assert_str_eq(seen("a " ISOLATE_RIGHT_TO_LEFT "BC!" END_ISOLATE " 3", 0), "a !CB 3");
}

START_TEST(lines_break_in_reading_order_and_are_then_reordered) {
    ck_assert_str_eq(seen("BC DE FG HI", 50), " ED CB|IH GF");
    ck_assert_float_eq(glyphs[0].x, -10); /* the space hangs out on the left */
    ck_assert(metrics.area.x == 0 && metrics.area.width == 50);
    ck_assert_str_eq(seen("ab BC DE FG hi", 80), "ab ED CB |GF hi");
    ck_assert_str_eq(seen("BC ab cd ef DE", 80), " ab cd CB|ED ef");
}

START_TEST(a_soft_hyphen_shows_only_within_a_word_that_breaks) {
    ck_assert_str_eq(seen("xx" SHY "yy" SHY "zz", 60), "xxyyzz");
    ck_assert_str_eq(seen("xx" SHY "yy" SHY "zz", 44), "xxyy-|zz");
    ck_assert_str_eq(seen("xx" SHY "yy" SHY "zz", 43), "xx-|yyzz");
    ck_assert_str_eq(seen("xx " SHY "yyy", 40), "xx |yyy");
    ck_assert_str_eq(seen("xx-" SHY "yyy", 40), "xx-|yyy");
    ck_assert_str_eq(seen("BC" SHY "DE", 30), "-CB|ED");
}

START_TEST(simple_text_is_set_as_it_is_without_shaping) {
    static const char *const parts[] = {"A", "V", "x", "7", " ", "-", "\r", "\n", "\t", "中", "."};
    WeftFont *unshaped = make_blocks();
    Random random = {31};
    for (int round = 0; round < 500; round++) {
        char text[MOST_GLYPHS] = "";
        for (int n = random_int(&random, 0, 30), length = 0; n > 0; n--) {
            length += snprintf(text + length, 4, "%s",
                               parts[random_int(&random, 0, (int)COUNT(parts) - 1)]);
        }
        const bool may_wrap = !strpbrk(text, "V\t"); /* at a break, they are set anew */
        WeftTextStyle style = style_of(unshaped, may_wrap ? random_float(&random, 1, 90) : 0);
        style.letter_spacing = (float)(round % 2);
        WeftGlyph expected[MOST_GLYPHS];
        WeftTextMetrics plain;
        assert_ok(weft_text_lay_out(&style, text, expected, MOST_GLYPHS, &plain));
        style.font = blocks;
        lay_out(style, text);
        ck_assert_msg(metrics.glyphs == plain.glyphs && metrics.lines == plain.lines &&
                          metrics.area.width == plain.area.width,
                      "\"%s\" in %g", text, style.width);
        for (size_t i = 0; i < plain.glyphs; i++) {
            ck_assert_msg(glyphs[i].x == expected[i].x && glyphs[i].y == expected[i].y,
                          "glyph %zu of \"%s\" in %g", i, text, style.width);
        }
    }
    weft_font_destroy(unshaped);
}

static void assert_drawn_alike(WeftTextStyle a, const char *first, WeftTextStyle b,
                               const char *second) {
    const WeftRect frame = {8, 8, 96, 64};
    WeftPixels actual = render_text(&a, first, frame);
    WeftPixels expected = render_text(&b, second, frame);
    ck_assert_int_gt(ink_of(&expected).width, 0);
    assert_same_pixels(&actual, &expected, first);
    free_pixels(&actual);
    free_pixels(&expected);
}

START_TEST(letters_join_and_accents_compose) {
    WeftFont *unshaped = weft_font_load(cache, DEJAVU_PATH, 0);
    const WeftTextStyle plain = style_of(unshaped, 0);
    /* Unicode's presentation forms, from left to right. */
    assert_drawn_alike(style_of(sans, 0), "سلام", plain, "\ufee1\ufefc\ufeb3");
    assert_drawn_alike(style_of(sans, 0), "e" ACUTE, plain, "é");
    assert_drawn_alike(style_of(sans, 0), "fi", plain, "\ufb01");
    WeftTextStyle spaced = style_of(sans, 0);
    spaced.letter_spacing = 2;
    lay_out(spaced, "fi");
    ck_assert_uint_eq(metrics.glyphs, 2);
    weft_font_destroy(unshaped);
}

START_TEST(a_line_never_breaks_within_a_cluster) {
    lay_out(style_of(sans, 1), "x" ACUTE ACUTE "y" ACUTE);
    ck_assert(metrics.lines == 2 && glyphs[2].line == 0 && glyphs[3].line == 1);
}

START_TEST(a_fallback_is_shaped_too) {
    assert_ok(weft_font_set_fallback(blocks, sans));
    lay_out(style_of(sans, 0), "سلام");
    const WeftGlyph alone = glyphs[1];
    lay_out(style_of(blocks, 0), "سلام");
    ck_assert(glyphs[1].character == (alone.character | 1U << 16) && glyphs[1].x == alone.x);
}

START_TEST(a_font_with_only_the_composed_letter_keeps_it_from_the_fallback) {
    if (!have_font(OPEN_SANS_PATH)) return;
    WeftFont *font = shaped(weft_font_load(cache, OPEN_SANS_PATH, 0));
    assert_ok(weft_font_set_fallback(font, sans));
    assert_drawn_alike(style_of(font, 0), "u\xcc\x88", style_of(font, 0), "ü");
    lay_out(style_of(font, 0), "q\xcc\x88");
    ck_assert(metrics.glyphs == 2 && (glyphs[0].character >> 16 & 1) == 1);
    weft_font_destroy(font);
}

START_TEST(kerning_in_an_extension_lookup_is_applied) {
    if (!have_test_data("a font with extension lookups")) return;
    const Path path = data_path("inputs/reports/extension_kerning.ttf");
    const WeftTextStyle style = {.font = shaped(weft_font_load(cache, path.text, 0)), .size = 1000};
    lay_out(style, "AV");
    ck_assert_float_eq(glyphs[1].x, 500);
    weft_font_destroy(style.font);
}

START_TEST(a_change_of_colour_leaves_a_word_joined) {
    lay_out(style_of(sans, 40), "بيت كبير");
    const WeftTextSpan spans[] = {{.text = "ب"}, {"يت كب", .color = WEFT_BLACK}, {.text = "ير"}};
    lay_out_spans(style_of(sans, 40), spans, COUNT(spans));
    ck_assert(metrics.glyphs == 8 && metrics.lines == 2);
    for (size_t i = 0; i < metrics.glyphs; i++) {
        const WeftGlyph *glyph = &placed[i].glyph;
        ck_assert(glyph->character == glyphs[i].character && glyph->x == glyphs[i].x &&
                  glyph->y == glyphs[i].y);
        ck_assert_uint_eq(placed[i].span, (size_t)(i > 0) + (i > 5));
    }
}

START_TEST(spans_of_each_size_and_sprites_run_from_right_to_left) {
    WeftSprite *icon = make_sprite(cache, (WeftColor[]){WEFT_WHITE, WEFT_WHITE}, 2, 1);
    const WeftTextSpan spans[] = {
        {.text = "אב"}, {.sprite = icon, .size = 3}, {"ג", .size = 32}, {.text = "12"}};
    lay_out_spans(style_of(blocks, 0), spans, COUNT(spans));
    static const float lefts[] = {56, 46, 40, 20, 0, 10};
    ck_assert_uint_eq(metrics.glyphs, COUNT(lefts));
    for (size_t i = 0; i < COUNT(lefts); i++) ck_assert_float_eq(placed[i].glyph.x, lefts[i]);
    ck_assert(placed[0].glyph.y == 14 && placed[3].glyph.y == 0 && metrics.area.height == 40);
}

START_TEST(each_span_is_shaped_if_its_own_font_is) {
    WeftFont *unshaped = weft_font_load(cache, DEJAVU_PATH, 0);
    const WeftTextSpan spans[] = {{.text = "fi"}, {"fi", .font = sans}};
    lay_out_spans(style_of(unshaped, 0), spans, COUNT(spans));
    ck_assert(metrics.glyphs == 3 && placed[0].glyph.character == 'f');
    ck_assert(placed[2].glyph.character & WEFT_GLYPH_SHAPED);
    weft_font_destroy(unshaped);
}

START_TEST(a_dialogue_shows_a_letter_together_with_its_marks) {
    const WeftTextStyle style = style_of(sans, 0);
    WeftPixels pixels = make_pixels(48, 48, WEFT_FORMAT_ARGB8888);
    WeftCanvas *canvas = weft_canvas_create(&pixels, NULL);
    assert_ok(weft_begin(canvas));
    weft_draw_text_spans_up_to(canvas, &style, &(WeftTextSpan){.text = "x" ACUTE "y"}, 1, 1, 8, 8);
    assert_ok(weft_end(canvas));
    WeftPixels expected = render_text(&style, "x" ACUTE, (WeftRect){8, 8, 48, 48});
    assert_same_pixels(&pixels, &expected, "the first cluster");
    weft_canvas_destroy(canvas);
    free_pixels(&pixels);
    free_pixels(&expected);
}

START_TEST(the_cache_notices_a_change_of_style_or_font) {
    WeftTextStyle style = style_of(blocks, 0);
    ck_assert_float_eq(width_of(&style, "ii"), 20);
    style.size = 32;
    ck_assert_float_eq(width_of(&style, "ii"), 40);
    assert_ok(weft_font_set_fallback(blocks, sans));
    ck_assert_float_eq(width_of(&style, "ii"), 2 * 569 * 32 / 2048.0F);
    for (int advance = 1; advance <= 3; advance++) {
        const WeftBitmapGlyph cell = {.character = 'i', .advance = advance};
        const WeftBitmapFont description = {16, 20, 14, &cell, .glyph_count = 1};
        const WeftTextSpan span = {"i", .font = shaped(weft_font_from_glyphs(cache, &description))};
        lay_out_spans(style, &span, 1);
        ck_assert_float_eq(metrics.area.width, (float)advance * 2);
        weft_font_destroy(span.font); /* the next may have its address */
    }
}

START_TEST(a_steady_string_changes_when_shaping_is_enabled) {
    const WeftTextStyle style = style_of(weft_font_load(cache, DEJAVU_PATH, 0), 0);
    WeftPixels pixels = make_pixels(256, 128, WEFT_FORMAT_ARGB8888);
    WeftCanvas *canvas = weft_canvas_create(&pixels, NULL);
    for (int frame = 0; frame < 40; frame++) {
        if (frame == 20) shaped(style.font);
        assert_ok(weft_begin(canvas));
        weft_clear(canvas, 0);
        weft_draw_text(canvas, &style, "سلام عليكم", 8, 8);
        assert_ok(weft_end(canvas));
    }
    ck_assert_uint_le(weft_canvas_stats(canvas).commands, 4);
    WeftPixels expected = render_text(&style, "سلام عليكم", (WeftRect){8, 8, 256, 128});
    assert_same_pixels(&pixels, &expected, "the merged string");
    weft_canvas_destroy(canvas);
    weft_font_destroy(style.font);
    free_pixels(&pixels);
    free_pixels(&expected);
}

static void draw_frame(WeftCanvas *canvas, WeftFont *unshaped) {
    const WeftTextSpan spans[] = {{.text = "ab "}, {"سلام", .size = 20}};
    WeftTextStyle style = style_of(sans, 50);
    assert_ok(weft_begin(canvas));
    weft_draw_text(canvas, &style, "שלום world", 0, 0);
    weft_draw_text_spans(canvas, &style, spans, COUNT(spans), 0, 0);
    style.font = unshaped;
    weft_draw_text_spans(canvas, &style, spans, COUNT(spans), 0, 0);
    assert_ok(weft_end(canvas));
}

START_TEST(a_steady_frame_allocates_nothing) {
    tear_down();
    Meter meter = {0};
    start_meter(&meter);
    set_up();
    WeftFont *unshaped = weft_font_builtin(cache);
    WeftCanvas *canvas =
        weft_canvas_create_offscreen(cache, 64, 64, &(WeftCanvasOptions){.threads = 1});
    for (int i = 0; i < 4; i++) draw_frame(canvas, unshaped);
    const size_t requests = meter.requests;
    for (int i = 0; i < 4; i++) draw_frame(canvas, unshaped);
    ck_assert_uint_eq(meter.requests, requests);
    weft_canvas_destroy(canvas);
    weft_font_destroy(unshaped);
    tear_down();
    stop_meter(&meter);
    set_up();
}

START_TEST(strings_that_never_return_take_bounded_memory) {
    tear_down();
    Meter meter = {0};
    start_meter(&meter);
    set_up();
    const WeftTextStyle style = style_of(blocks, 0);
    for (int i = 0; i < 600; i++) { /* 19 MB of glyphs */
        char text[1001];
        (void)snprintf(text, sizeof text, "%01000d", i);
        ck_assert_float_eq(width_of(&style, text), 10000);
    }
    ck_assert_uint_lt(meter.peak, 10 << 20);
    tear_down();
    stop_meter(&meter);
    set_up();
}

START_TEST(bad_input_is_refused_with_its_cause) {
    ck_assert_int_eq(weft_font_enable_shaping(NULL), WEFT_ERROR_ARGUMENT);
    assert_error_has("weft_font_enable_shaping: font is NULL");
    static char text[LONGEST_PARAGRAPH + 2];
    memset(text, 'x', LONGEST_PARAGRAPH + 1);
    const WeftTextStyle style = style_of(blocks, 0);
    ck_assert_int_eq(weft_text_measure(&style, text, &metrics), WEFT_ERROR_LIMIT);
    assert_error_has("65536 characters");
    text[9] = '\n';
    assert_ok(weft_text_measure(&style, text, &metrics));
}

START_TEST(any_mixture_wraps_within_its_width_and_in_reading_order) {
    static const char *const parts[] = {"a",
                                        "fi",
                                        " ",
                                        "س",
                                        "لا",
                                        "ש",
                                        "12",
                                        "(",
                                        ")",
                                        SHY,
                                        ACUTE,
                                        "\n",
                                        "\xff",
                                        "क्षि",
                                        "\xe2\x80\x8d",
                                        END_ISOLATE,
                                        ISOLATE_RIGHT_TO_LEFT};
    Random random = {16};
    for (int round = 0; round < 500; round++) {
        char text[256] = "";
        for (int n = random_int(&random, 0, 16), length = 0; n > 0; n--) {
            length += snprintf(text + length, 16, "%s",
                               parts[random_int(&random, 0, (int)COUNT(parts) - 1)]);
        }
        const float width = random_float(&random, 64, 100);
        lay_out(style_of(sans, width), text);
        ck_assert_msg(metrics.area.width <= width + 0.02F, "\"%s\" in %g", text, width);
        for (size_t i = 1; i < metrics.glyphs; i++) {
            ck_assert_msg(glyphs[i].offset >= glyphs[i - 1].offset, "\"%s\"", text);
        }
    }
}

static WeftStatus measure_spans(const void *user) {
    WeftSpriteCache *own = weft_cache_create(NULL);
    const TinyFont file = tiny_font(TINY_TRUETYPE);
    WeftFont *font = own ? weft_font_from_memory(own, file.bytes, file.size, 0) : NULL;
    const WeftTextStyle style = style_of(font, 30);
    const WeftTextSpan spans[] = {{.text = user}, {"AB", .size = 8}};
    WeftStatus status = font ? weft_font_enable_shaping(font) : weft_error_status();
    if (status == WEFT_OK) status = weft_text_spans_measure(&style, spans, COUNT(spans), &metrics);
    weft_font_destroy(font);
    weft_cache_destroy(own);
    return status;
}

START_TEST(running_out_of_memory_leaks_nothing) {
    fail_each_allocation(measure_spans, "A" ACUTE "B" SHY "AB אב\n");
}

void add_tests(TCase *tests) {
    if (!have_font(DEJAVU_PATH)) return;
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, each_paragraph_runs_in_the_direction_of_its_first_letter);
    tcase_add_test(tests, brackets_are_paired_and_mirrored);
    tcase_add_test(tests, an_isolate_sets_a_direction_and_draws_nothing);
    tcase_add_test(tests, lines_break_in_reading_order_and_are_then_reordered);
    tcase_add_test(tests, a_soft_hyphen_shows_only_within_a_word_that_breaks);
    tcase_add_test(tests, simple_text_is_set_as_it_is_without_shaping);
    tcase_add_test(tests, letters_join_and_accents_compose);
    tcase_add_test(tests, a_line_never_breaks_within_a_cluster);
    tcase_add_test(tests, a_fallback_is_shaped_too);
    tcase_add_test(tests, a_font_with_only_the_composed_letter_keeps_it_from_the_fallback);
    tcase_add_test(tests, kerning_in_an_extension_lookup_is_applied);
    tcase_add_test(tests, a_change_of_colour_leaves_a_word_joined);
    tcase_add_test(tests, spans_of_each_size_and_sprites_run_from_right_to_left);
    tcase_add_test(tests, each_span_is_shaped_if_its_own_font_is);
    tcase_add_test(tests, a_dialogue_shows_a_letter_together_with_its_marks);
    tcase_add_test(tests, the_cache_notices_a_change_of_style_or_font);
    tcase_add_test(tests, a_steady_string_changes_when_shaping_is_enabled);
    tcase_add_test(tests, a_steady_frame_allocates_nothing);
    tcase_add_test(tests, strings_that_never_return_take_bounded_memory);
    tcase_add_test(tests, bad_input_is_refused_with_its_cause);
    tcase_add_test(tests, any_mixture_wraps_within_its_width_and_in_reading_order);
    tcase_add_test(tests, running_out_of_memory_leaks_nothing);
}
