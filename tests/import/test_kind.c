#include "tests/support/letters.h"

#include <weft/import_kind.h>

static WeftFileKind kind_of(Path path) {
    WeftFileKind kind = WEFT_FILE_IMAGE;
    assert_ok(weft_import_identify(path.text, NULL, &kind));
    return kind;
}

START_TEST(a_file_is_known_by_its_content) {
    const struct {
        const char *text;
        WeftFileKind kind;
    } cases[] = {
        {"\xef\xbb\xbf\r\n<map/>", WEFT_FILE_MAP},
        {"{'layers': []}", WEFT_FILE_MAP},
        {"{'meta': {'layers': []}, 'frames': {}}", WEFT_FILE_SHEET},
        {"{'textures': []}", WEFT_FILE_SHEET},
        {"<font/>", WEFT_FILE_BMFONT},
        {"info size=8", WEFT_FILE_BMFONT},
        {"BMF\3", WEFT_FILE_BMFONT},
        {"GIMP Palette", WEFT_FILE_PALETTE},
        {"RIFF....PAL ", WEFT_FILE_PALETTE},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ck_assert_int_eq(kind_of(write_quoted("a.png", cases[i].text)), cases[i].kind);
    }
    ck_assert_int_eq(kind_of(spell_file("a.tmx", "a/")), WEFT_FILE_IMAGE);
}

START_TEST(a_raw_palette_is_told_from_an_image_of_its_size) {
    const uint8_t raw[48] = {'<', 1, 2};
    const uint8_t tga[48] = {[2] = 3, [12] = 5, [14] = 6, [16] = 8};
    ck_assert_int_eq(kind_of(write_scratch("a", raw, sizeof raw)), WEFT_FILE_PALETTE);
    ck_assert_int_eq(kind_of(write_scratch("a", tga, sizeof tga)), WEFT_FILE_IMAGE);
}

START_TEST(other_text_is_refused_with_what_it_is) {
    const char *const cases[][2] = {{"<tileset tilewidth='8'/>", "give a map that uses it"},
                                    {"[1, 2]", "not a sprite sheet in JSON, a Tiled map or"},
                                    {"{'frames': ", "a:1:12: broken JSON"},
                                    {"\nDear diary", "a:2:1: not the start of an image"}};
    WeftFileKind kind = WEFT_FILE_IMAGE;
    ck_assert_int_eq(weft_import_identify(write_quoted("a", cases[_i][0]).text, NULL, &kind),
                     WEFT_ERROR_DATA);
    assert_error_has(cases[_i][1]);
}

START_TEST(a_map_of_a_raw_palettes_size_is_a_map) {
    static const char start[] = "{\"layers\": []}";
    char text[768];
    memset(text, ' ', sizeof text);
    memcpy(text, start, sizeof start - 1);
    for (size_t size = 48; size <= sizeof text; size *= 4) {
        WeftFileKind kind = WEFT_FILE_IMAGE;
        assert_ok(weft_import_identify(write_scratch("map", text, size).text, NULL, &kind));
        ck_assert_int_eq(kind, WEFT_FILE_MAP);
    }
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_map_of_a_raw_palettes_size_is_a_map);
    tcase_add_test(tests, a_file_is_known_by_its_content);
    tcase_add_test(tests, a_raw_palette_is_told_from_an_image_of_its_size);
    tcase_add_loop_test(tests, other_text_is_refused_with_what_it_is, 0, 4);
}
