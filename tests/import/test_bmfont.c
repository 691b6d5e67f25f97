#include "tests/support/allocations.h"
#include "tests/support/fonts.h"
#include "tests/support/letters.h"

#include <weft/import.h>

#include <stdio.h>

#define HEADER                                                                                     \
    "info face=\"A b\" size=-2 charset= unicode=\ncommon lineHeight=3 base=2\n"                    \
    "page id=0 file=\"my page.png\"\nchars count=9\n"
#define CHAR_A "char id=65 x=0 y=0 width=1 height=1 xoffset=1 yoffset=2 xadvance=4 page=0 chnl=15\n"
#define CHAR_B "char id=66 x=1 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=5 page=0 chnl=15\n"
#define KERNING "kerning first=65 second=66 amount=-1\n"

static const char text_form[] = HEADER CHAR_A CHAR_B KERNING;

static const char xml_form[] =
    "<font><info size='2'/><common lineHeight='3' base='2'/>"
    "<pages><page id='0' file='.\\my page.png'/></pages><chars>"
    "<char id='65' x='0' y='0' width='1' height='1' xoffset='1' yoffset='2' xadvance='4'/>"
    "<char id='66' x='1' y='0' width='1' height='1' xoffset='0' yoffset='0' xadvance='5'/>"
    "</chars><kernings><kerning first='65' second='66' amount='-1'/></kernings></font>";

static const char binary_form[] = "BMF\3"
                                  "\1\2\0\0\0\xfe\xff"
                                  "\2\4\0\0\0\3\0\2\0"
                                  "\3\14\0\0\0my page.png\0"
                                  "\4\50\0\0\0"
                                  "A\0\0\0\0\0\0\0\1\0\1\0\1\0\2\0\4\0\0\17"
                                  "B\0\0\0\1\0\0\0\1\0\1\0\0\0\0\0\5\0\0\17"
                                  "\5\12\0\0\0A\0\0\0B\0\0\0\xff\xff";

static WeftSpriteCache *cache;

/* Of two pixels. */
static void write_named_page(const char *name, WeftColor left, WeftColor right) {
    WeftColor colors[] = {left, right};
    const WeftPixels page = {
        .data = colors, .width = 2, .height = 1, .pitch = 8, .format = WEFT_FORMAT_ARGB8888};
    assert_ok(weft_pixels_save_png(&page, scratch_path(name).text));
}

static void write_page(WeftColor left, WeftColor right) {
    write_named_page("my page.png", left, right);
}

static void set_up(void) {
    cache = weft_cache_create(NULL);
    write_page(0xff102030, 0xff405060);
}

static void tear_down(void) {
    ck_assert_uint_eq(weft_cache_stats(cache).sprites, 0);
    weft_cache_destroy(cache);
}

static WeftFont *load_bytes(const char *bytes, size_t size) {
    return weft_bmfont_load(cache, write_scratch("字 font.FNT", bytes, size).text, NULL);
}

static WeftFont *load_text(const char *text) {
    return load_bytes(text, strlen(text));
}

/* Checks where "AB" lands and in which pixels, and destroys the font. */
static void assert_draws(WeftFont *font, uint32_t a, uint32_t b) {
    assert_made(font);
    const WeftTextStyle style = weft_text_style(font);
    ck_assert_float_eq(style.size, 2);
    ck_assert_float_eq(width_of(&style, "AB"), 8);
    WeftPixels pixels = render_text(&style, "AB", (WeftRect){0, 0, 8, 3});
    assert_pixel(pixel_at(&pixels, 1, 2), a);
    assert_pixel(pixel_at(&pixels, 3, 0), b);
    free_pixels(&pixels);
    weft_font_destroy(font);
}

START_TEST(all_three_forms_give_the_same_font) {
    assert_draws(load_text(text_form), 0xff102030, 0xff405060);
    assert_draws(load_text(xml_form), 0xff102030, 0xff405060);
    assert_draws(load_bytes(binary_form, sizeof binary_form - 1), 0xff102030, 0xff405060);
}

START_TEST(text_as_other_tools_save_it_gives_the_same_font) {
    assert_draws(load_text("\xef\xbb\xbfinfo size=2\r\n\r\ncommon\tlineHeight=3 base=2 \r\n"
                           "page id=0 file=\"my page.png\"\r"
                           "char id=-1 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=9\n"
                           "char letter=\"\"\" id=65 x=0 y=0 width=1 height=1 xoffset=0.75 "
                           "yoffset=2 xadvance=4.2\n" CHAR_B "kerning first=1 second=2 amount=3\n"
                           "kerning first=65 second=66 amount=-1"),
                 0xff102030, 0xff405060);
}

/* Ids have two bytes, and a block's size counts itself. */
static const char old_binary_form[] = "BMF\2"
                                      "\1\10\0\0\0\2\0\x40\0"
                                      "\2\17\0\0\0\3\0\2\0\2\0\1\0\1\0\0"
                                      "\3\20\0\0\0my page.png\0"
                                      "\4\50\0\0\0"
                                      "A\0\0\0\0\0\1\0\1\0\1\0\2\0\4\0\0\17"
                                      "B\0\1\0\0\0\1\0\1\0\0\0\0\0\5\0\0\17"
                                      "\5\12\0\0\0A\0B\0\xff\xff";

static const char json_form[] =
    "{'pages': ['my page.png'], 'info': {'size': 2, 'charset': ['A', 'B'], 'padding': [0, 0]},"
    "'common': {'lineHeight': 3, 'base': 2}, 'chars': ["
    "{'id': 65, 'x': 0, 'y': 0, 'width': 1, 'height': 1, 'xoffset': 1, 'yoffset': 2, 'xadvance': "
    "4},"
    "{'id': 66, 'x': 1, 'y': 0, 'width': 1, 'height': 1, 'xoffset': 0, 'yoffset': 0, 'xadvance': "
    "5}],"
    "'kernings': [{'first': 65, 'second': 66, 'amount': -1}]}";

static const char unescaped_xml_form[] =
    "<?xml version='1.0'?>\r\n<font>\r\n <info face='\xe9 & co' size='2'/>\r\n"
    " <common lineHeight='3' base='2'/>\r\n <pages>\r\n  <page id='0' file='my page.png' />\r\n"
    " </pages>\r\n <chars count='2'>\r\n"
    "  <char id='65' x='0' y='0' width='1' height='1' letter='<' xoffset='1' yoffset='2'"
    " xadvance='4'/>\r\n"
    "  <char id='66' x='1' y='0' width='1' height='1' xoffset='0' yoffset='0' xadvance='5'"
    " letter=\"\"\"/>\r\n"
    " </chars>\r\n <kernings>\r\n  <kerning first='65' second='66' amount='-1' />\r\n"
    " </kernings>\r\n</font>\r\n";

START_TEST(old_binary_json_and_unescaped_xml_give_the_same_font) {
    const Path paths[] = {write_scratch("old", old_binary_form, sizeof old_binary_form - 1),
                          write_quoted("json", json_form), write_quoted("xml", unescaped_xml_form)};
    WeftFileKind kind = WEFT_FILE_IMAGE;
    assert_ok(weft_import_identify(paths[_i].text, NULL, &kind));
    ck_assert_int_eq(kind, WEFT_FILE_BMFONT);
    assert_draws(weft_bmfont_load(cache, paths[_i].text, NULL), 0xff102030, 0xff405060);
}

#define NO_PAGES "info size=2\ncommon lineHeight=3 base=2\n"
#define CHAR_B_ON_1 "char id=66 x=1 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=5 page=1\n"

START_TEST(a_page_is_found_by_its_base_name_or_the_fonts_own) {
    const char *const cases[][3] = {
        {"a.fnt", "base.png", NO_PAGES "page id=0 file=\"C:\\art\\base.png\"\n" CHAR_B},
        {"b.fnt", "b.png", NO_PAGES "page id=0 file=\"was_0.png\"\n" CHAR_B},
        {"c.fnt", "c_0.bmp", NO_PAGES "page id=0 file=\"was_0.bmp\"\n" CHAR_B},
        {"d.fnt", "d_00.tga", NO_PAGES CHAR_B},
        {"e.fnt", "e_0.png", NO_PAGES "page id=0 file=x.png\npage id=1 file=y.png\n" CHAR_B_ON_1},
    };
    write_named_page(cases[_i][1], 0xff102030, 0xff405060);
    write_named_page("e.png", 0xff0000ff, 0xff0000ff);
    write_named_page("e_1.png", 0, 0xff405060);
    char text[512];
    (void)snprintf(text, sizeof text, "%s" CHAR_A KERNING, cases[_i][2]);
    const Path path = write_scratch(cases[_i][0], text, strlen(text));
    assert_draws(weft_bmfont_load(cache, path.text, NULL), 0xff102030, 0xff405060);
}

static void assert_advance(WeftFont *font, const char *text, float advance) {
    assert_made(font);
    const WeftTextStyle style = weft_text_style(font);
    ck_assert_float_eq(width_of(&style, text), advance);
    weft_font_destroy(font);
}

#define WIDE_CHAR "char id=%d x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=33\n"

START_TEST(ids_are_in_the_code_page_that_the_font_names) {
    const struct {
        const char *info;
        int id, other_id;
        const char *twice;
    } cases[] = {{"charset=\"RUSSIAN\" unicode=0", 192, 65, "\u0410\u0410"},
                 {"charset=\"ANSI\"", 128, 65, "€€"},
                 {"charset=\"HEBREW\" unicode=0", 224, 65, "\u05d0\u05d0"},
                 {"charset=\"SHIFTJIS\" unicode=0", 177, 65, "\uff71\uff71"},
                 {"charset=\"RUSSIAN\" unicode=1", 192, 65, "ÀÀ"},
                 {"charset=\"RUSSIAN\" unicode=0", 192, 0x410, "ÀÀ"},
                 {"charset=\"\" unicode=0", 192, 65, "ÀÀ"}};
    char text[512];
    const int id = cases[_i].id;
    (void)snprintf(
        text, sizeof text,
        "info %s\ncommon lineHeight=3\npage id=0 file=\"my page.png\"\n" WIDE_CHAR WIDE_CHAR
        "kerning first=%d second=%d amount=-6",
        cases[_i].info, id, cases[_i].other_id, id, id);
    assert_advance(load_text(text), cases[_i].twice, 60);
}

START_TEST(a_binary_font_has_its_code_page_by_number) {
    char bytes[] = "BMF\3\1\4\0\0\0\3\0?\xcc\2\4\0\0\0\3\0\2\0\3\14\0\0\0my page.png\0"
                   "\4\24\0\0\0\xc0\0\0\0\0\0\0\0\1\0\1\0\0\0\0\0\41\0\0\17";
    bytes[11] = "\x80\xc0\x03"[_i];
    assert_advance(load_bytes(bytes, sizeof bytes - 1), _i == 0 ? "\u0410" : "À", 33);
}

START_TEST(glyphs_are_taken_from_the_channel_that_the_font_names) {
    /* A TGA of two pixels in BGRA. */
    const uint8_t alpha = _i ? 255 : 0;
    const uint8_t tga[] = {[2] = 2, [12] = 2, [14] = 1, [16] = 32, 8, 0,    0x40,
                           0,       alpha,    0,        0xff,      0, alpha};
    write_scratch("my page.png", tga, sizeof tga);
    char text[512];
    (void)snprintf(text, sizeof text,
                   "common lineHeight=3 base=2 alphaChnl=%d redChnl=3 greenChnl=0 blueChnl=3\n%s",
                   3 + _i, text_form);
    assert_draws(load_text(text), 0x40404040, 0xffffffff);
}

START_TEST(a_distance_field_becomes_coverage) {
    write_page(0xff00ff60, 0xffc0ff00);
    /* 255 * (0.5 + 2 * (0x60 / 255 - 0.5)) is 64.5. */
    assert_draws(load_text(HEADER "distanceField distanceRange=2\n" CHAR_A CHAR_B KERNING),
                 0x41414141, 0xffffffff);
}

START_TEST(a_font_with_no_ink_under_its_glyphs_is_refused) {
    write_page(_i ? WEFT_BLACK : 0, WEFT_WHITE);
    ck_assert_ptr_null(load_text(HEADER CHAR_A));
    assert_error_has("would draw nothing: its pages are blank where its glyphs lie");
}

START_TEST(the_reported_fonts_are_right) {
    if (!have_test_data("the reported fonts")) return;
    const char *const names[] = {"renamed", "cp1251", "ansi"};
    const char *const letters[] = {"A", "\u0410", "€"};
    const Path path = data_path("inputs/reports/%s.fnt", names[_i]);
    assert_advance(weft_bmfont_load(cache, path.text, NULL), letters[_i], _i ? 33 : 6);
}

START_TEST(a_grey_page_with_no_alpha_is_coverage) {
    write_page(0xff404040, WEFT_BLACK);
    assert_draws(load_text(text_form), 0x40404040, 0);
}

START_TEST(a_packed_glyph_is_the_coverage_in_its_channel) {
    assert_draws(
        load_text(HEADER KERNING
                  "char id=65 x=0 y=0 width=1 height=1 xoffset=1 yoffset=2 xadvance=4 chnl=4\n"
                  "char id=66 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=5 chnl=1\n"),
        0x10101010, 0x30303030);
}

START_TEST(a_broken_file_is_named_with_its_place_and_cause) {
    const char *const cases[][2] = {
        {"", "font.FNT: the file is empty"},
        {"hello", "font.FNT: not a BMFont"},
        {"<map/>", "font.FNT:1:1: not a BMFont"},
        {"BMF\4", "at byte 3: only versions 1 to 3"},
        {"<font><chars><char id=1></font>", "font.FNT:1:23: broken XML"},
        {HEADER "char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=5",
         "font.FNT: the font would draw nothing: every glyph has a width or height of 0"},
        {"{\"common\": {\"lineHeight\": 1}, \"chars\": []}", "draw nothing: it has no characters"},
        {"info size=2\n" CHAR_A, "\"common\" is missing"},
        {HEADER, "\"char\" is missing"},
        {HEADER CHAR_A "char id=66 x=0 y=", "font.FNT:6:16: \"y\" is \"\", not a number"},
        {HEADER CHAR_A "char id=66 x=0", "font.FNT:6:1: \"y\" is missing"},
        {HEADER "char id=66 x=99999", "font.FNT:5:12: \"x\" is over the limit"},
        {HEADER "char id=66 x=1 y=0 width=2 height=1 xoffset=0 yoffset=0 xadvance=5",
         "font.FNT:5:1: the glyph of 2x1 at (1, 0) leaves its 2x1 page"},
        {HEADER "char id=66 x=1 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=5 page=1",
         "font.FNT:5:1: the font has no page 1"},
        {HEADER "page id=0 file=gone.png\n" CHAR_A, "gone.png"},
        {HEADER "page id=0 file=gone.png\n" CHAR_A, "font.FNT"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ck_assert_ptr_null(load_text(cases[i][0]));
        assert_error_has(cases[i][1]);
    }
}

START_TEST(a_binary_file_cut_anywhere_but_before_its_kerning_is_refused) {
    const size_t whole = sizeof binary_form - 1;
    for (size_t size = 0; size < whole; size++) {
        WeftFont *font = load_bytes(binary_form, size);
        ck_assert_int_eq(font != NULL, size == whole - 15);
        weft_font_destroy(font);
    }
    assert_error_has("cut short");
}

static WeftStatus load_with_own_memory(const void *path) {
    WeftSpriteCache *own = weft_cache_create(NULL);
    WeftFont *font = own ? weft_bmfont_load(own, path, NULL) : NULL;
    const WeftStatus status = font ? WEFT_OK : weft_error_status();
    weft_font_destroy(font);
    weft_cache_destroy(own);
    return status;
}

START_TEST(every_failed_allocation_is_reported) {
    const Path text = write_scratch("text.fnt", text_form, sizeof text_form - 1);
    const Path binary = write_scratch("binary.fnt", binary_form, sizeof binary_form - 1);
    fail_each_allocation(load_with_own_memory, text.text);
    fail_each_allocation(load_with_own_memory, binary.text);
}

static WeftStatus read_archive(void *user, const char *path, size_t limit, WeftBytes *bytes) {
    const bool is_page = strcmp(path, "archive/my page.png") == 0;
    return weft_read_file(is_page ? scratch_path("my page.png").text : user, limit, bytes);
}

START_TEST(every_file_comes_through_the_hook) {
    Path font = write_scratch("hooked.fnt", text_form, sizeof text_form - 1);
    const WeftImportOptions options = {read_archive, font.text};
    assert_draws(weft_bmfont_load(cache, "archive/a.fnt", &options), 0xff102030, 0xff405060);
}

static WeftTextStyle load_real(const char *name) {
    WeftFont *font = weft_bmfont_load(cache, data_path("inputs/bmfont/%s.fnt", name).text, NULL);
    assert_made(font);
    return weft_text_style(font);
}

START_TEST(real_fonts_load_and_draw) {
    if (!have_test_data("real BMFont files")) return;
    const struct {
        const char *name, *text;
        float width; /* the sum of the file's advances and kerning */
    } cases[] = {
        {"anton/anton_latin", " !", 16},
        {"monogame-extended/test-font-text", "FJ", 34},
        {"monogame-extended/test-font-xml", "FJ", 34},
        {"monogame-extended/test-font-binary", "FJ", 34},
        {"pixijs/split_font", "AC", 33},
        {"pixijs/split_font2", "AC", 33},
        {"pressstart2p/PressStart2P", "A A", 66},
        {"raylib/dejavu", "!\"", 13},
        {"raylib/noto_cjk", "，？", 32},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const WeftTextStyle style = load_real(cases[i].name);
        ck_assert_float_eq(width_of(&style, cases[i].text), cases[i].width);
        WeftPixels pixels = render_text(&style, cases[i].text, (WeftRect){8, 8, 80, 80});
        ck_assert_int_gt(ink_of(&pixels).height, 8);
        free_pixels(&pixels);
        weft_font_destroy(style.font);
    }
}

START_TEST(a_glyph_comes_from_its_own_page) {
    if (!have_test_data("a font with two pages")) return;
    WeftImage page;
    assert_ok(weft_image_load(data_path("inputs/bmfont/pixijs/split_font_cd.png").text, &page));
    for (int i = 0; i < 2; i++) {
        const WeftTextStyle style = load_real(i ? "pixijs/split_font" : "pixijs/split_font2");
        WeftPixels pixels = render_text(&style, "AC", (WeftRect){0, 0, 40, 20});
        for (int y = 0; y < 20; y++) {
            for (int x = 2; x < 18; x++) { /* right of the A */
                const uint8_t alpha = page.rgba[((y + 2) * page.width + x + 2) * 4 + 3];
                assert_pixel(pixel_at(&pixels, 17 + x, y) >> 24, alpha);
            }
        }
        free_pixels(&pixels);
        weft_font_destroy(style.font);
    }
    weft_image_free(&page);
}

START_TEST(an_empty_space_draws_nothing_and_advances) {
    if (!have_test_data("a font with an empty space")) return;
    const WeftTextStyle style = load_real("pressstart2p/PressStart2P");
    WeftPixels pixels = render_text(&style, " ", (WeftRect){0, 0, 32, 32});
    assert_rect(ink_of(&pixels), 0, 0, 0, 0);
    ck_assert_float_eq(width_of(&style, " "), 22);
    free_pixels(&pixels);
    weft_font_destroy(style.font);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, all_three_forms_give_the_same_font);
    tcase_add_test(tests, text_as_other_tools_save_it_gives_the_same_font);
    tcase_add_loop_test(tests, old_binary_json_and_unescaped_xml_give_the_same_font, 0, 3);
    tcase_add_loop_test(tests, a_page_is_found_by_its_base_name_or_the_fonts_own, 0, 5);
    tcase_add_loop_test(tests, ids_are_in_the_code_page_that_the_font_names, 0, 7);
    tcase_add_loop_test(tests, a_binary_font_has_its_code_page_by_number, 0, 3);
    tcase_add_loop_test(tests, glyphs_are_taken_from_the_channel_that_the_font_names, 0, 2);
    tcase_add_test(tests, a_distance_field_becomes_coverage);
    tcase_add_loop_test(tests, a_font_with_no_ink_under_its_glyphs_is_refused, 0, 2);
    tcase_add_loop_test(tests, the_reported_fonts_are_right, 0, 3);
    tcase_add_test(tests, a_grey_page_with_no_alpha_is_coverage);
    tcase_add_test(tests, a_packed_glyph_is_the_coverage_in_its_channel);
    tcase_add_test(tests, a_broken_file_is_named_with_its_place_and_cause);
    tcase_add_test(tests, a_binary_file_cut_anywhere_but_before_its_kerning_is_refused);
    tcase_add_test(tests, every_failed_allocation_is_reported);
    tcase_add_test(tests, every_file_comes_through_the_hook);
    tcase_add_test(tests, real_fonts_load_and_draw);
    tcase_add_test(tests, a_glyph_comes_from_its_own_page);
    tcase_add_test(tests, an_empty_space_draws_nothing_and_advances);
}
