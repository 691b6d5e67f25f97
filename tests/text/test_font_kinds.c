/* Fonts that stb_truetype alone refuses, or draws as nothing. */
#include "src/text/charstring.h"
#include "tests/support/allocations.h"
#include "tests/support/fonts.h"
#include "tests/support/rig.h"

#define BYTES(text) ((Slice){(const uint8_t *)(text), sizeof(text) - 1})

static WeftSpriteCache *cache;
static WeftTextStyle style;

static void set_up(void) {
    cache = weft_cache_create(NULL);
    style.font = NULL;
}

static void tear_down(void) {
    weft_font_destroy(style.font);
    weft_cache_destroy(cache);
}

static void put_word(TinyFont *font, size_t at, size_t word) {
    font->bytes[at] = (uint8_t)(word >> 8);
    font->bytes[at + 1] = (uint8_t)word;
}

static void append(TinyFont *font, Slice bytes) {
    if (bytes.size > 0) memcpy(font->bytes + font->size, bytes.data, bytes.size);
    font->size += bytes.size;
}

/* Adds a table at the start of the directory, where it hides any other of that tag. */
static TinyFont with_table(TinyFont old, const char *tag, Slice table) {
    const Slice file = {old.bytes, old.size};
    TinyFont font = {.size = 28};
    memcpy(font.bytes, old.bytes, 12);
    append(&font, weft_slice_from(file, 12));
    const size_t count = weft_read16(file, 4);
    put_word(&font, 4, count + 1);
    for (size_t at = 22; at < 12 + 16 * count; at += 16) {
        put_word(&font, at + 16, weft_read16(file, at) + 16);
    }
    memcpy(font.bytes + 12, tag, 4);
    put_word(&font, 22, font.size);
    put_word(&font, 26, table.size);
    append(&font, table);
    return font;
}

static WeftFont *open_font(TinyFont file) {
    weft_font_destroy(style.font);
    style = weft_text_style(weft_font_from_memory(cache, file.bytes, file.size, 0));
    return style.font;
}

static WeftRect ink_of_text(const char *text) {
    WeftPixels pixels = render_text(&style, text, (WeftRect){0, 0, 64, 64});
    const WeftRect ink = ink_of(&pixels);
    free_pixels(&pixels);
    return ink;
}

/* One map of format 6, which gives a code the tiny font's square. */
static TinyFont with_map(uint8_t platform, uint8_t encoding, int code) {
    const uint8_t map[] = {0,
                           0,
                           0,
                           1,
                           0,
                           platform,
                           0,
                           encoding,
                           0,
                           0,
                           0,
                           12,
                           0,
                           6,
                           0,
                           12,
                           0,
                           0,
                           (uint8_t)(code >> 8),
                           (uint8_t)code,
                           0,
                           1,
                           0,
                           1};
    return with_table(tiny_font(TINY_TRUETYPE), "cmap", (Slice){map, sizeof map});
}

START_TEST(a_symbol_font_takes_its_own_codes_and_their_private_characters) {
    assert_made(open_font(with_map(3, 0, 0xf041)));
    assert_rect(ink_of_text("A"), 2, 4, 8, 8);
    assert_rect(ink_of_text("\xef\x81\x81"), 2, 4, 8, 8);
    assert_rect(ink_of_text("B"), 1, 0, 8, 12); /* the box */
}

START_TEST(a_mac_roman_map_is_translated) {
    assert_made(open_font(with_map(1, 0, 0x8e)));
    assert_rect(ink_of_text("é"), 2, 4, 8, 8);
    assert_not_made(open_font(with_map(3, 2, 'A')), WEFT_ERROR_DATA, "no Unicode, symbol or Mac");
}

/* A CFF font in which "A" is the square and "B" is given. Glyph 1 has the name of standard code 32.
 * Its one global subroutine is the square too, with hints and no `return`. */
static TinyFont with_charstring(Slice charstring) {
    TinyFont cff = {0};
    append(&cff, BYTES("\1\0\4\1"
                       "\0\1\1\1\2T"
                       "\0\1\1\1\3\xb0\x11" /* the charstrings are at 37 */
                       "\0\0"
                       "\0\1\1\1\x0e\x8b\x8c\x12\x13\xff\x8d\x8b\x15\x93\x93\x83\x06\1"
                       "\0\3\1\1\2\x0a"));
    cff.bytes[cff.size++] = (uint8_t)(10 + charstring.size);
    append(&cff, BYTES("\x0e\x8d\x8b\x15\x93\x93\x83\x06\x0e"));
    append(&cff, charstring);
    return with_table(tiny_font(TINY_CFF), "CFF ", (Slice){cff.bytes, cff.size});
}

/* A small number is the byte 0x8b + N. */
#define MOVE "\x8d\x8b\x15"
#define SQUARE "\x93\x93\x83\x06\x0e"

START_TEST(charstrings_with_rare_operators_draw_their_shape) {
    const Slice squares[] = {
        BYTES(MOVE "\x0c\x00" SQUARE),                        /* dotsection */
        BYTES("\x91\x8e\x0c\x0c\x8b\x15" SQUARE),             /* 6 3 div */
        BYTES("\x8c\x0c\x1b\x0c\x0a\x8b\x15" SQUARE),         /* 1 dup add */
        BYTES("\x8e\x90\x0c\x1c\x0c\x0b\x8b\x15" SQUARE),     /* 3 5 exch sub */
        BYTES("\x89\x8c\x0c\x0e\x0c\x18\x8b\x15" SQUARE),     /* -2 1 neg mul */
        BYTES("\x8d\x90\x0c\x14\x90\x0c\x15\x8b\x15" SQUARE), /* 2 5 put 5 get */
        BYTES("\x94\x8d\x8c\x8b\x0c\x16\x8b\x15" SQUARE),     /* 9 2 1 0 ifelse */
        BYTES("\x20\x1d\x0e"),                                /* -107 callgsubr */
        BYTES("\xff\0\2\0\0\x1c\0\0\x15\x93\x93\x83\x06"),    /* no endchar */
    };
    for (int i = 0; i < LENGTH_OF(squares); i++) {
        assert_made(open_font(with_charstring(squares[i])));
        assert_rect(ink_of_text("B"), 2, 4, 8, 8);
    }
}

/* 20 3 32 32 endchar: the square, with itself as the accent. */
#define ACCENTED BYTES("\x9f\x8e\xab\xab\x0e")

START_TEST(an_accented_glyph_is_made_of_its_two_parts) {
    assert_made(open_font(with_charstring(ACCENTED)));
    assert_rect(ink_of_text("B"), 2, 1, 28, 11);
}

/* By Appendix B of the CFF specification, code 194 is string 125, and code 251 is string 149. */
START_TEST(each_format_of_charset_finds_an_accent) {
    ck_assert_int_eq(weft_cff_standard_glyph((Slice){0}, 200, 194), 125);
    ck_assert_int_eq(weft_cff_standard_glyph((Slice){0}, 200, 251), 149);
    ck_assert_int_eq(weft_cff_standard_glyph((Slice){0}, 200, 176), 0);
    ck_assert_int_eq(weft_cff_standard_glyph(BYTES("\0\0\5\0\x7d"), 3, 194), 2);
    ck_assert_int_eq(weft_cff_standard_glyph(BYTES("\1\0\5\2\0\x7c\4"), 9, 194), 5);
    ck_assert_int_eq(weft_cff_standard_glyph(BYTES("\2\0\5\0\2\0\x7c\0\4"), 9, 194), 5);
    ck_assert_int_eq(weft_cff_standard_glyph(BYTES("\0\0\5\0\x7d"), 2, 194), 0);
}

START_TEST(a_broken_glyph_fails_the_frame_with_the_cause) {
    const Slice broken[] = {BYTES(MOVE "\x02"), BYTES("\x8b\x1d"), BYTES("\x8b\x8b\xab\xe0\x0e"),
                            BYTES(SQUARE)};
    const char *const causes[] = {"unsupported operator", "subroutine", "accent", "move"};
    assert_made(open_font(with_charstring(broken[_i])));
    Rig rig = make_rig(16, 16, NULL);
    begin_clear(rig.canvas);
    weft_draw_text(rig.canvas, &style, "B", 0, 0);
    assert_fails(weft_end(rig.canvas), WEFT_ERROR_DATA, "glyph 2 of the font is broken");
    assert_error_has(causes[_i]);
    free_rig(&rig);
}

/* "C" is an added glyph with no outline. */
static TinyFont with_empty_glyph(void) {
    TinyFont font = with_table(tiny_font(TINY_TRUETYPE), "maxp", BYTES("\0\0\x50\0\0\4"));
    font = with_table(font, "loca", BYTES("\0\0\0\0\0\x11\0\x1b\0\x1b"));
    font = with_table(font, "hmtx", BYTES("\0\x0c\0\0\0\2\0\5\0\0"));
    return with_table(font, "cmap",
                      BYTES("\0\0\0\1\0\3\0\1\0\0\0\x0c\0\6\0\x10\0\0\0A\0\3\0\1\0\2\0\3"));
}

/* "C" is the square in red, under the small square in translucent blue. */
static TinyFont with_layers(void) {
    const TinyFont font = with_table(with_empty_glyph(), "COLR",
                                     BYTES("\0\0\0\1\0\0\0\x0e\0\0\0\x14\0\2"
                                           "\0\3\0\0\0\2"
                                           "\0\1\0\0\0\2\0\1"));
    return with_table(font, "CPAL",
                      BYTES("\0\0\0\2\0\1\0\2\0\0\0\x0e\0\0"
                            "\0\0\xff\xff\xff\0\0\x33"));
}

START_TEST(a_layered_glyph_has_its_colours_and_a_plain_shadow) {
    assert_made(open_font(with_layers()));
    style.shadow_color = 0xff00ff00;
    style.shadow_offset = (WeftVector){20, 0};
    WeftPixels pixels = render_text(&style, "C", (WeftRect){0, 0, 32, 16});
    assert_rect(ink_of(&pixels), 2, 4, 28, 8);
    assert_pixel(pixel_at(&pixels, 3, 5), 0xffff0000);
    assert_pixel(pixel_at(&pixels, 6, 9), 0xffcc0033);
    assert_pixel(pixel_at(&pixels, 26, 9), 0xff00ff00);
    free_pixels(&pixels);
}

START_TEST(a_glyph_that_is_only_an_unread_picture_counts_as_missing) {
    assert_made(open_font(with_empty_glyph()));
    ck_assert_int_le(ink_of_text("C").width, 0);
    assert_made(open_font(with_table(with_empty_glyph(), "SVG ", BYTES("\0\0"))));
    assert_rect(ink_of_text("C"), 1, 0, 8, 12);
    assert_rect(ink_of_text("A"), 2, 4, 8, 8);
}

START_TEST(a_font_that_would_draw_nothing_is_refused_with_the_cause) {
    const TinyFont blank = with_table(tiny_font(TINY_TRUETYPE), "loca", BYTES("\0\0\0\0\0\0\0\0"));
    const char *const pictures[][2] = {{"EBDT", "only embedded bitmaps"},
                                       {"sbix", "only colour emoji"},
                                       {"SVG ", "in SVG"},
                                       {"COLR", "COLR version 1"},
                                       {"name", "no outline for any character"}};
    for (int i = 0; i < LENGTH_OF(pictures); i++) {
        assert_not_made(open_font(with_table(blank, pictures[i][0], BYTES("\0\1"))),
                        WEFT_ERROR_DATA, pictures[i][1]);
    }
    const TinyFont bitmaps = with_table(tiny_font(TINY_TRUETYPE), "EBDT", BYTES("\0\2"));
    assert_not_made(open_font(with_table(bitmaps, "glyf", BYTES(""))), WEFT_ERROR_DATA,
                    "only embedded bitmaps");
    assert_not_made(open_font(with_map(3, 1, ' ')), WEFT_ERROR_DATA, "no visible character");
}

static WeftStatus open_and_draw(const void *user) {
    const TinyFont *file = user;
    uint32_t memory[32 * 16];
    const WeftPixels target = {memory, 32, 16, 32 * 4, .format = WEFT_FORMAT_ARGB8888};
    WeftSpriteCache *own = weft_cache_create(NULL);
    const WeftTextStyle plain =
        weft_text_style(own ? weft_font_from_memory(own, file->bytes, file->size, 0) : NULL);
    WeftCanvas *canvas =
        plain.font ? weft_canvas_create(&target, &(WeftCanvasOptions){.threads = 1}) : NULL;
    WeftStatus status = canvas ? weft_begin(canvas) : weft_error_status();
    if (status == WEFT_OK) {
        weft_clear(canvas, 0);
        weft_draw_text(canvas, &plain, "CB", 0, 0);
        status = weft_end(canvas);
    }
    weft_canvas_destroy(canvas);
    weft_font_destroy(plain.font);
    weft_cache_destroy(own);
    return status;
}

START_TEST(every_failed_allocation_is_reported) {
    const TinyFont file = _i ? with_layers() : with_charstring(ACCENTED);
    fail_each_allocation(open_and_draw, &file);
}

static void open_reported(const char *name) {
    weft_font_destroy(style.font);
    style = weft_text_style(weft_font_load(cache, data_path("inputs/reports/%s", name).text, 0));
    assert_made(style.font);
    style.size = 40;
}

/* At this size a pixel is 25 of these fonts' units. */
START_TEST(reported_fonts_draw) {
    if (!have_test_data("fonts that drew nothing")) return;
    open_reported("symbol.ttf");
    ck_assert(ink_of_text("A").width == 20 && ink_of_text("A").height == 28);
    open_reported("colr.ttf");
    ck_assert(ink_of_text("😀").width == 20 && ink_of_text("😀").height == 28);
    open_reported("seac_dotsection.otf");
    ck_assert_int_eq(ink_of_text("é").height, 700 / 25);
    ck_assert_int_eq(ink_of_text("i").height, 700 / 25);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_symbol_font_takes_its_own_codes_and_their_private_characters);
    tcase_add_test(tests, a_mac_roman_map_is_translated);
    tcase_add_test(tests, charstrings_with_rare_operators_draw_their_shape);
    tcase_add_test(tests, an_accented_glyph_is_made_of_its_two_parts);
    tcase_add_test(tests, each_format_of_charset_finds_an_accent);
    tcase_add_loop_test(tests, a_broken_glyph_fails_the_frame_with_the_cause, 0, 4);
    tcase_add_test(tests, a_layered_glyph_has_its_colours_and_a_plain_shadow);
    tcase_add_test(tests, a_glyph_that_is_only_an_unread_picture_counts_as_missing);
    tcase_add_test(tests, a_font_that_would_draw_nothing_is_refused_with_the_cause);
    tcase_add_loop_test(tests, every_failed_allocation_is_reported, 0, 2);
    tcase_add_test(tests, reported_fonts_draw);
}
