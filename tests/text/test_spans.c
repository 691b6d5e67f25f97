/* Paragraphs of spans, and the soft hyphen. */
#include "tests/support/allocations.h"
#include "tests/support/fonts.h"

#include <math.h>
#include <stdio.h>

enum {
    MOST_GLYPHS = 64,
    SIDE = 128,
};

#define RED 0xffff0000U
#define BLUE 0xff0000ffU
#define SHY "\xc2\xad" /* the soft hyphen */
#define COUNT(array) (sizeof(array) / sizeof *(array))

static WeftSpriteCache *cache;
static WeftTextStyle style; /* in the tiny font */
static WeftFont *blocks, *builtin;
static WeftSprite *icon; /* 4 by 2 and blue, with an anchor */
static WeftTextSpanGlyph placed[MOST_GLYPHS];
static WeftTextMetrics metrics;
static WeftPixels pixels;
static WeftCanvas *canvas; /* in a frame */

/* Every character advances by 10, but for "-", by 4. "AV" is kerned by -3. */
static WeftFont *make_blocks(void) {
    const WeftBitmapGlyph cells[] = {{.character = 'A', .advance = 10},
                                     {.character = 'V', .advance = 10},
                                     {.character = '-', .advance = 4}};
    const WeftKerning kernings[] = {{'A', 'V', -3}};
    return weft_font_from_glyphs(cache, &(WeftBitmapFont){16, 20, 14, cells, 3, kernings, 1});
}

static void set_up(void) {
    const TinyFont file = tiny_font(TINY_TRUETYPE);
    cache = weft_cache_create(NULL);
    style = weft_text_style(weft_font_from_memory(cache, file.bytes, file.size, 0));
    blocks = make_blocks();
    builtin = weft_font_builtin(cache);
    icon = make_sprite(cache, (WeftColor[]){BLUE, BLUE, BLUE, BLUE, BLUE, BLUE, BLUE, BLUE}, 4, 2);
    assert_ok(weft_sprite_set_anchor(icon, (WeftPoint){3, 1}));
    pixels = make_pixels(SIDE, SIDE, WEFT_FORMAT_ARGB8888);
    canvas = weft_canvas_create(&pixels, &(WeftCanvasOptions){.threads = 1});
    assert_ok(weft_begin(canvas));
}

static void tear_down(void) {
    weft_canvas_destroy(canvas);
    weft_font_destroy(style.font);
    weft_font_destroy(blocks);
    weft_font_destroy(builtin);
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

static WeftTextStyle wrapping(WeftFont *font, float width) {
    WeftTextStyle wrapped = weft_text_style(font);
    wrapped.wrap = true;
    wrapped.width = width;
    return wrapped;
}

static void lay_out(const WeftTextStyle *base, const WeftTextSpan *spans, size_t count) {
    assert_ok(weft_text_spans_lay_out(base, spans, count, placed, MOST_GLYPHS, &metrics));
}

#define assert_place(index, in_span, at_x, at_y)                                                   \
    ck_assert_msg(placed[index].span == (in_span) && placed[index].glyph.x == (at_x) &&            \
                      placed[index].glyph.y == (at_y),                                             \
                  "span %zu at (%g, %g)", placed[index].span, placed[index].glyph.x,               \
                  placed[index].glyph.y)

/* What shows of a string in blocks, with "|" between its lines. */
static const char *wrapped(const char *text, float width) {
    static char marked[MOST_GLYPHS * 2];
    const WeftTextStyle base = wrapping(blocks, width);
    WeftGlyph glyphs[MOST_GLYPHS];
    assert_ok(weft_text_lay_out(&base, text, glyphs, MOST_GLYPHS, &metrics));
    char *end = marked;
    for (size_t i = 0; i < metrics.glyphs; i++) {
        if (i > 0 && glyphs[i].line != glyphs[i - 1].line) *end++ = '|';
        if (glyphs[i].character < 128) *end++ = (char)glyphs[i].character;
    }
    *end = '\0';
    return marked;
}

START_TEST(a_soft_hyphen_shows_only_where_the_line_breaks) {
    ck_assert_str_eq(wrapped("xx" SHY "yy" SHY "zz", 60), "xxyyzz");
    ck_assert_float_eq(metrics.area.width, 60);
    ck_assert_str_eq(wrapped("xx" SHY "yy" SHY "zz", 44), "xxyy-|zz");
    ck_assert_float_eq(metrics.area.width, 44);
    ck_assert_uint_eq(metrics.glyphs, 8);
    ck_assert_str_eq(wrapped("x y" SHY "zz", 40), "x y-|zz");
}

START_TEST(a_line_breaks_at_a_soft_hyphen_only_if_the_hyphen_fits) {
    ck_assert_str_eq(wrapped("xx" SHY "yy" SHY "zz", 43), "xx-|yyzz");
    ck_assert_str_eq(wrapped("x yy" SHY "zz", 43), "x |yyzz");
    ck_assert_str_eq(wrapped("xxxx" SHY "zz", 43), "xxxx|zz");
}

START_TEST(a_soft_hyphen_at_the_edge_of_a_word_never_shows) {
    ck_assert_str_eq(wrapped("xx" SHY " yy", 30), "xx |yy");
    ck_assert_str_eq(wrapped("xx " SHY "yyy", 40), "xx |yyy");
    ck_assert_str_eq(wrapped("xx-" SHY "yyy", 40), "xx-|yyy");
    ck_assert_str_eq(wrapped(SHY "xxx", 20), "xx|x");
    ck_assert_str_eq(wrapped("xx" SHY "\ny" SHY, 30), "xx\n|y");
    ck_assert_str_eq(wrapped("xx" SHY SHY "yy", 30), "xx-|yy");
}

START_TEST(a_hyphenated_line_is_drawn_as_if_the_hyphen_were_typed) {
    WeftTextStyle base = wrapping(builtin, 50);
    base.align = WEFT_ALIGN_RIGHT;
    base.letter_spacing = 1;
    const WeftRect frame = {0, 0, SIDE, SIDE};
    WeftPixels soft = render_text(&base, "light" SHY "house", frame);
    WeftPixels typed = render_text(&base, "light-\nhouse", frame);
    assert_same_pixels(&soft, &typed, "the hyphen");
    free_pixels(&soft);
    free_pixels(&typed);
}

/* Cuts random text into spans of one character or more, with empty ones between. */
static size_t cut_at_random(Random *random, char *whole, char (*pieces)[16], WeftTextSpan *spans) {
    static const char *const parts[] = {"A", "V", "A", "7", " ", "-", SHY, "\r", "\n", "\t", "中"};
    const size_t count = (size_t)random_int(random, 0, 16);
    *whole = '\0';
    for (size_t i = 0; i < count; i++) {
        int length = 0;
        pieces[i][0] = '\0';
        for (int n = random_int(random, 0, 3); n > 0; n--) {
            const char *part = parts[random_int(random, 0, (int)COUNT(parts) - 1)];
            length += snprintf(pieces[i] + length, 4, "%s", part);
        }
        whole += snprintf(whole, 16, "%s", pieces[i]);
        spans[i] = (WeftTextSpan){.text = pieces[i], .color = random_color(random)};
    }
    return count;
}

START_TEST(spans_that_differ_only_in_colour_are_set_as_their_joined_text) {
    Random random = {16};
    for (int round = 0; round < 300; round++) {
        char whole[256];
        char pieces[16][16];
        WeftTextSpan spans[16];
        const size_t count = cut_at_random(&random, whole, pieces, spans);
        WeftTextStyle base = wrapping(blocks, random_float(&random, 0, 90));
        base.align = (WeftAlign)(round % 3);
        base.wrap = round % 4 != 0;
        base.line_spacing = 3;
        WeftGlyph glyphs[MOST_GLYPHS];
        WeftTextMetrics plain;
        assert_ok(weft_text_lay_out(&base, whole, glyphs, MOST_GLYPHS, &plain));
        lay_out(&base, spans, count);
        ck_assert(metrics.glyphs == plain.glyphs && metrics.lines == plain.lines &&
                  metrics.area.width == plain.area.width &&
                  metrics.area.height == plain.area.height);
        for (size_t i = 0; i < plain.glyphs; i++) {
            const WeftGlyph *glyph = &placed[i].glyph;
            ck_assert(glyph->character == glyphs[i].character && glyph->x == glyphs[i].x &&
                      glyph->y == glyphs[i].y &&
                      pieces[placed[i].span][glyph->offset] == whole[glyphs[i].offset]);
        }
    }
}

START_TEST(spans_share_a_baseline_and_only_their_own_line_grows) {
    const WeftTextStyle base = wrapping(blocks, 50);
    const WeftTextSpan spans[] = {
        {.text = "xxxx A"}, {.text = "V", .size = 32}, {.text = "x", .size = 8}, {.text = " xx"}};
    lay_out(&base, spans, COUNT(spans));
    assert_place(5, 0, 0, 20 + 28 - 14);
    assert_place(6, 1, 10, 20); /* sizes that differ are not kerned */
    assert_place(7, 2, 30, 20 + 28 - 7);
    assert_place(9, 3, 0, 60);
    ck_assert(metrics.lines == 3 && metrics.area.height == 80 && metrics.area.width == 40);
    ck_assert(metrics.ascent == 14 && metrics.line_height == 20);

    assert_ok(weft_text_spans_measure(&base, spans + 1, 1, &metrics));
    ck_assert(metrics.ascent == 28 && metrics.line_height == 40 && metrics.area.height == 40);
}

START_TEST(a_span_that_moves_to_the_next_line_leaves_this_one_low) {
    const WeftTextStyle base = wrapping(blocks, 70);
    const WeftTextSpan spans[] = {{.text = "x "}, {.text = "xxx", .size = 32}};
    lay_out(&base, spans, COUNT(spans));
    assert_place(0, 0, 0, 0);
    assert_place(2, 1, 0, 20);
}

START_TEST(each_span_has_its_colour_size_and_font) {
    const WeftTextSpan spans[] = {{.text = "A"}, {.text = "A", .size = 32, .color = RED}};
    weft_draw_text_spans(canvas, &style, spans, COUNT(spans), 0, 0);
    assert_rect(finish(), 2, 8, 30, 16);
    assert_pixel(pixel_at(&pixels, 2, 16), WEFT_WHITE);
    assert_pixel(pixel_at(&pixels, 2, 15), 0);
    assert_pixel(pixel_at(&pixels, 16, 8), RED);

    const WeftTextStyle base = weft_text_style(builtin);
    const WeftTextSpan other = {.text = "A", .font = style.font, .size = 16, .offset = {5, 7}};
    weft_draw_text_spans(canvas, &base, &other, 1, 0, 0);
    assert_rect(finish(), 2 + 5, 4 + 7, 8, 8);
}

START_TEST(a_sprite_is_one_character_in_the_middle_of_the_line) {
    WeftTextSpan spans[] = {{.text = " "}, {.sprite = icon}, {.text = " "}};
    const WeftTextStyle base = wrapping(blocks, 100);
    lay_out(&base, spans, COUNT(spans));
    ck_assert(metrics.glyphs == 3 && placed[1].glyph.character == 0xfffc);
    assert_place(2, 2, 14, 0);
    weft_draw_text_spans(canvas, &base, spans, COUNT(spans), 1, 2);
    assert_rect(finish(), 11, 11, 4, 2);
    assert_pixel(pixel_at(&pixels, 11, 11), BLUE);

    spans[1].size = 30;
    spans[1].color = 0xff808080;
    lay_out(&base, spans, COUNT(spans));
    assert_place(2, 2, 70, 5);
    ck_assert_float_eq(metrics.area.height, 30);
    weft_draw_text_spans(canvas, &base, spans, COUNT(spans), 0, 0);
    assert_rect(finish(), 10, 0, 60, 30);
    assert_pixel(pixel_at(&pixels, 10, 0), 0xff000080);
}

START_TEST(a_sprite_wraps_with_the_word_that_it_touches) {
    const WeftTextSpan spans[] = {{.text = "x 12"}, {.sprite = icon}};
    const WeftTextStyle base = wrapping(blocks, 42);
    lay_out(&base, spans, COUNT(spans));
    assert_place(2, 0, 0, 20);
    assert_place(4, 1, 20, 29);
}

static size_t count_ink(void) {
    size_t count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) count += pixel_at(&pixels, i % SIDE, i / SIDE) != 0;
    return count;
}

START_TEST(showing_more_characters_moves_none) {
    const WeftTextSpan spans[] = {
        {.text = "AA\n"}, {.text = "A", .color = RED}, {.sprite = icon}, {"AA", .size = 32}};
    static const size_t ink[] = {0, 64, 128, 128, 192, 200, 456, 712, 712};
    WeftTextStyle base = wrapping(style.font, 60);
    base.align = WEFT_ALIGN_CENTER;
    weft_draw_text_spans(canvas, &base, spans, COUNT(spans), 0, 0);
    finish();
    WeftPixels whole = make_pixels(SIDE, SIDE, WEFT_FORMAT_ARGB8888);
    memcpy(whole.data, pixels.data, (size_t)SIDE * SIDE * 4);
    for (size_t shown = 0; shown < COUNT(ink); shown++) {
        weft_draw_text_spans_up_to(canvas, &base, spans, COUNT(spans), shown, 0, 0);
        finish();
        ck_assert_uint_eq(count_ink(), ink[shown]);
        for (int i = 0; i < SIDE * SIDE; i++) {
            const uint32_t pixel = pixel_at(&pixels, i % SIDE, i / SIDE);
            if (pixel != 0) assert_pixel(pixel, pixel_at(&whole, i % SIDE, i / SIDE));
        }
    }
    free_pixels(&whole);
}

START_TEST(an_outline_lies_under_every_span_and_not_under_translucent_letters) {
    style.outline_width = 6;
    style.outline_color = BLUE;
    WeftTextSpan spans[] = {{.text = "A", .color = RED}, {.text = "A"}};
    weft_draw_text_spans(canvas, &style, spans, COUNT(spans), 10, 10);
    finish();
    assert_pixel(pixel_at(&pixels, 19, 18), RED);
    assert_pixel(pixel_at(&pixels, 21, 18), BLUE);
    spans[0].color = 0x80ff0000;
    weft_draw_text_spans(canvas, &style, spans, COUNT(spans), 10, 10);
    finish();
    assert_pixel(pixel_at(&pixels, 19, 18), 0x80800000);
    assert_pixel(pixel_at(&pixels, 26, 18), WEFT_WHITE);
}

START_TEST(a_span_shows_in_a_style_that_is_transparent_or_of_no_size) {
    style.color = 0;
    style.size = 0;
    const WeftTextSpan spans[] = {{.text = "A"}, {.text = "A", .size = 16, .color = RED}};
    weft_draw_text_spans(canvas, &style, spans, COUNT(spans), 0, 0);
    assert_rect(finish(), 2, 4, 8, 8);
}

START_TEST(a_bad_span_is_refused_by_its_index) {
    const WeftTextSpan bad[] = {{.size = 8},
                                {.text = "A", .sprite = icon},
                                {.text = "A", .size = -1},
                                {.text = "A", .size = NAN},
                                {.sprite = icon, .size = WEFT_MAX_TEXT_SIZE + 1},
                                {.text = "A", .offset = {INFINITY, 0}}};
    for (size_t i = 0; i < COUNT(bad); i++) {
        const WeftTextSpan spans[] = {{.text = "A"}, bad[i]};
        metrics.lines = 1;
        ck_assert_int_eq(weft_text_spans_measure(&style, spans, 2, &metrics), WEFT_ERROR_ARGUMENT);
        ck_assert_uint_eq(metrics.lines, 0);
        weft_draw_text_spans(canvas, &style, spans, 2, 0, 0);
        ck_assert_int_eq(weft_end(canvas), WEFT_ERROR_ARGUMENT);
        assert_error_has("span 1");
        assert_ok(weft_begin(canvas));
    }
    ck_assert_int_eq(weft_text_spans_measure(&style, NULL, 1, &metrics), WEFT_ERROR_ARGUMENT);
    ck_assert_int_eq(weft_text_spans_measure(NULL, NULL, 0, &metrics), WEFT_ERROR_ARGUMENT);
    ck_assert_int_eq(weft_text_spans_measure(&style, NULL, 0, NULL), WEFT_ERROR_ARGUMENT);
    ck_assert_int_eq(weft_text_spans_lay_out(&style, NULL, 0, NULL, 1, &metrics),
                     WEFT_ERROR_ARGUMENT);
    assert_ok(weft_text_spans_measure(&style, NULL, 0, &metrics));
    ck_assert(metrics.lines == 1 && metrics.glyphs == 0);
}

START_TEST(a_font_of_another_cache_is_refused) {
    WeftSpriteCache *other = weft_cache_create(NULL);
    const WeftTextSpan span = {"A", .font = weft_font_builtin(other)};
    ck_assert_int_eq(weft_text_spans_measure(&style, &span, 1, &metrics), WEFT_ERROR_ARGUMENT);
    assert_error_has("different caches");
    weft_font_destroy(span.font);
    weft_cache_destroy(other);
}

static WeftStatus measure_two_spans(const void *user) {
    WeftSpriteCache *own = weft_cache_create(NULL);
    const WeftTextStyle base = weft_text_style(own ? weft_font_builtin(own) : NULL);
    const WeftTextSpan spans[] = {{.text = user}, {.sprite = icon}};
    const WeftStatus status = base.font
                                  ? weft_text_spans_measure(&base, spans, COUNT(spans), &metrics)
                                  : weft_error_status();
    weft_font_destroy(base.font);
    weft_cache_destroy(own);
    return status;
}

START_TEST(running_out_of_memory_leaks_nothing) {
    fail_each_allocation(measure_two_spans, "AB");
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_soft_hyphen_shows_only_where_the_line_breaks);
    tcase_add_test(tests, a_line_breaks_at_a_soft_hyphen_only_if_the_hyphen_fits);
    tcase_add_test(tests, a_soft_hyphen_at_the_edge_of_a_word_never_shows);
    tcase_add_test(tests, a_hyphenated_line_is_drawn_as_if_the_hyphen_were_typed);
    tcase_add_test(tests, spans_that_differ_only_in_colour_are_set_as_their_joined_text);
    tcase_add_test(tests, spans_share_a_baseline_and_only_their_own_line_grows);
    tcase_add_test(tests, a_span_that_moves_to_the_next_line_leaves_this_one_low);
    tcase_add_test(tests, each_span_has_its_colour_size_and_font);
    tcase_add_test(tests, a_sprite_is_one_character_in_the_middle_of_the_line);
    tcase_add_test(tests, a_sprite_wraps_with_the_word_that_it_touches);
    tcase_add_test(tests, showing_more_characters_moves_none);
    tcase_add_test(tests, an_outline_lies_under_every_span_and_not_under_translucent_letters);
    tcase_add_test(tests, a_span_shows_in_a_style_that_is_transparent_or_of_no_size);
    tcase_add_test(tests, a_bad_span_is_refused_by_its_index);
    tcase_add_test(tests, a_font_of_another_cache_is_refused);
    tcase_add_test(tests, running_out_of_memory_leaks_nothing);
}
