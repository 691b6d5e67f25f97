#include "tests/support/fonts.h"

#include <math.h>

enum {
    MOST_GLYPHS = 128
};

static WeftSpriteCache *cache;
static WeftTextStyle style;
static WeftGlyph glyphs[MOST_GLYPHS];
static WeftTextMetrics metrics;

/* Every character advances by 10, as a box or not, but for "i", by 4. "AV" is kerned by -3. */
static void set_up(void) {
    const WeftBitmapGlyph cells[] = {{.character = 'A', .advance = 10},
                                     {.character = 'V', .advance = 10},
                                     {.character = 'i', .advance = 4}};
    cache = weft_cache_create(NULL);
    style =
        weft_text_style(weft_font_from_glyphs(cache, &(WeftBitmapFont){
                                                         .size = 16,
                                                         .line_height = 20,
                                                         .ascent = 14,
                                                         .glyphs = cells,
                                                         .glyph_count = 3,
                                                         .kernings = &(WeftKerning){'A', 'V', -3},
                                                         .kerning_count = 1,
                                                     }));
    assert_made(style.font);
}

static void tear_down(void) {
    weft_font_destroy(style.font);
    weft_cache_destroy(cache);
}

static void lay_out(const char *text) {
    assert_ok(weft_text_lay_out(&style, text, glyphs, MOST_GLYPHS, &metrics));
}

/* The text with "|" where it wraps at that width. */
static const char *wrapped(const char *text, float width) {
    static char marked[MOST_GLYPHS * 2];
    style.wrap = true;
    style.width = width;
    lay_out(text);
    char *end = marked;
    for (size_t i = 0; i < metrics.glyphs; i++) {
        const size_t next = i + 1 < metrics.glyphs ? glyphs[i + 1].offset : strlen(text);
        if (i > 0 && glyphs[i].line != glyphs[i - 1].line) *end++ = '|';
        for (size_t at = glyphs[i].offset; at < next; at++) *end++ = text[at];
    }
    *end = '\0';
    return marked;
}

START_TEST(glyphs_have_offsets_positions_and_kerned_advances) {
    lay_out("AVé中i");
    ck_assert_uint_eq(metrics.glyphs, 5);
    const WeftGlyph expected[] = {{'A', 0, 0, 0, 0, 7},
                                  {'V', 1, 0, 7, 0, 10},
                                  {0xe9, 2, 0, 17, 0, 10},
                                  {0x4e2d, 4, 0, 27, 0, 10},
                                  {'i', 7, 0, 37, 0, 4}};
    for (size_t i = 0; i < 5; i++) {
        ck_assert_uint_eq(glyphs[i].character, expected[i].character);
        ck_assert_uint_eq(glyphs[i].offset, expected[i].offset);
        ck_assert_float_eq(glyphs[i].x, expected[i].x);
        ck_assert_float_eq(glyphs[i].advance, expected[i].advance);
    }
    ck_assert(metrics.area.width == 41 && metrics.area.height == 20 && metrics.ascent == 14);
}

START_TEST(a_short_array_gets_the_first_glyphs_and_the_whole_count) {
    glyphs[2].character = 0;
    assert_ok(weft_text_lay_out(&style, "AViA", glyphs, 2, &metrics));
    ck_assert(metrics.glyphs == 4 && glyphs[1].character == 'V' && glyphs[2].character == 0);
}

START_TEST(invalid_utf8_gives_a_replacement_for_each_broken_sequence) {
    const struct {
        const char *text;
        uint32_t characters[6];
    } cases[] = {
        {"\x80z", {0xfffd, 'z'}},
        {"\xc0\xaf", {0xfffd, 0xfffd}},                         /* overlong */
        {"\xe0\x9f\xbf", {0xfffd, 0xfffd, 0xfffd}},             /* overlong */
        {"\xed\xa0\x80", {0xfffd, 0xfffd, 0xfffd}},             /* a surrogate */
        {"\xf4\x90\x80\x80", {0xfffd, 0xfffd, 0xfffd, 0xfffd}}, /* past U+10FFFF */
        {"\xe4\xb8z", {0xfffd, 'z'}},
        {"z\xf0\x9f\x98", {'z', 0xfffd}},
        {"\xf0\x9f\x98\x80\xf4\x8f\xbf\xbf\xff", {0x1f600, 0x10ffff, 0xfffd}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        lay_out(cases[i].text);
        for (size_t k = 0; k < metrics.glyphs; k++) {
            ck_assert_uint_eq(glyphs[k].character, cases[i].characters[k]);
        }
        ck_assert_uint_eq(cases[i].characters[metrics.glyphs], 0);
    }
}

START_TEST(every_kind_of_line_end_makes_one_line) {
    style.line_spacing = 2;
    lay_out("A\nAA\r\nA\rA\n");
    ck_assert_uint_eq(metrics.lines, 5);
    ck_assert(metrics.area.width == 20 && metrics.area.height == 4 * 22 + 20);
    ck_assert(glyphs[6].x == 0 && glyphs[6].y == 44 && glyphs[8].line == 3);
    lay_out("");
    ck_assert(metrics.lines == 1 && metrics.glyphs == 0 && metrics.area.width == 0);
}

START_TEST(tabs_reach_the_next_stop_and_format_marks_take_no_room) {
    ck_assert_float_eq(width_of(&style, "A\ti"), 44);
    ck_assert_float_eq(width_of(&style, "AAAA\t"), 80);
    ck_assert_float_eq(width_of(&style, "\xef\xbb\xbfi\x01\xe2\x80\x8di"), 8);
}

START_TEST(size_and_letter_spacing_act_between_letters) {
    style.size = 32;
    style.letter_spacing = 1.5F;
    ck_assert_float_eq(width_of(&style, "AVi"), 20 - 6 + 1.5F + 20 + 1.5F + 8);
}

START_TEST(lines_wrap_after_spaces_and_hyphens) {
    ck_assert_str_eq(wrapped("aa bb cc", 50), "aa bb |cc");
    ck_assert_float_eq(metrics.area.width, 50);
    ck_assert_str_eq(wrapped("aa bb cc", 49), "aa |bb |cc");
    ck_assert_str_eq(wrapped("aa     bb", 30), "aa     |bb");
    ck_assert_str_eq(wrapped("aa-bb", 40), "aa-|bb");
    ck_assert_str_eq(wrapped("aa -12", 50), "aa |-12");
    ck_assert_str_eq(wrapped("a b\u00a0c", 40), "a |b\u00a0c");
    ck_assert_str_eq(wrapped("aa\u200bbb", 30), "aa\u200b|bb");
    ck_assert_str_eq(wrapped("aaa \nb", 30), "aaa \n|b");
}

START_TEST(a_word_that_is_too_long_breaks_between_letters) {
    ck_assert_str_eq(wrapped("a bcdefgh", 30), "a |bcd|efg|h");
    ck_assert_str_eq(wrapped("abc", 0), "a|b|c");
}

START_TEST(chinese_wraps_anywhere_but_beside_its_punctuation) {
    ck_assert_str_eq(wrapped("一二三四五", 20), "一二|三四|五");
    ck_assert_str_eq(wrapped("一二三。四", 30), "一二|三。四");
    ck_assert_str_eq(wrapped("一二「三」", 30), "一二|「三」");
    ck_assert_str_eq(wrapped("一二abc三", 40), "一二|abc三");
}

START_TEST(lines_align_within_the_width_or_about_the_point) {
    style.align = WEFT_ALIGN_RIGHT;
    lay_out("aaaa\naa");
    ck_assert(glyphs[0].x == -40 && glyphs[5].x == -20 && metrics.area.x == -40);
    style.align = WEFT_ALIGN_CENTER;
    wrapped("aaaa aa", 60);
    ck_assert(glyphs[0].x == 10 && glyphs[5].x == 20);
    ck_assert(metrics.area.x == 10 && metrics.area.width == 40);
}

START_TEST(wrapped_text_fits_and_fits_its_own_measure) {
    if (!have_font(DEJAVU_PATH)) return;
    weft_font_destroy(style.font);
    style.font = weft_font_load(cache, DEJAVU_PATH, 0);
    Random random = {7};
    for (int round = 0; round < 200; round++) {
        char text[MOST_GLYPHS] = "";
        for (int i = 0; i < 100; i++) text[i] = "AVTo. wi-"[random_int(&random, 0, 8)];
        style.size = random_float(&random, 6, 200);
        const float width = style.size * random_float(&random, 1, 70);
        wrapped(text, width);
        ck_assert_float_le(metrics.area.width, width + 0.02F);
        const size_t lines = metrics.lines;
        wrapped(text, metrics.area.width);
        ck_assert_uint_eq(metrics.lines, lines);
    }
}

START_TEST(a_bad_style_is_refused_with_zeroed_metrics) {
    WeftTextStyle bad[] = {style, style, style, style, style, style};
    bad[0].font = NULL;
    bad[1].size = -1;
    bad[2].size = NAN;
    bad[3].outline_width = 1e9F;
    bad[4].width = INFINITY;
    bad[5].align = (WeftAlign)3;
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        metrics.lines = 1;
        ck_assert_int_eq(weft_text_measure(&bad[i], "A", &metrics), WEFT_ERROR_ARGUMENT);
        assert_error_has("weft_text_measure");
        ck_assert_uint_eq(metrics.lines, 0);
    }
    ck_assert_int_eq(weft_text_measure(&style, NULL, &metrics), WEFT_ERROR_ARGUMENT);
    ck_assert_int_eq(weft_text_lay_out(&style, "A", NULL, 1, &metrics), WEFT_ERROR_ARGUMENT);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, glyphs_have_offsets_positions_and_kerned_advances);
    tcase_add_test(tests, a_short_array_gets_the_first_glyphs_and_the_whole_count);
    tcase_add_test(tests, invalid_utf8_gives_a_replacement_for_each_broken_sequence);
    tcase_add_test(tests, every_kind_of_line_end_makes_one_line);
    tcase_add_test(tests, tabs_reach_the_next_stop_and_format_marks_take_no_room);
    tcase_add_test(tests, size_and_letter_spacing_act_between_letters);
    tcase_add_test(tests, lines_wrap_after_spaces_and_hyphens);
    tcase_add_test(tests, a_word_that_is_too_long_breaks_between_letters);
    tcase_add_test(tests, chinese_wraps_anywhere_but_beside_its_punctuation);
    tcase_add_test(tests, lines_align_within_the_width_or_about_the_point);
    tcase_add_test(tests, wrapped_text_fits_and_fits_its_own_measure);
    tcase_add_test(tests, a_bad_style_is_refused_with_zeroed_metrics);
}
