#include "tests/support/allocations.h"
#include "tests/support/test.h"

#include <limits.h>
#include <stdio.h>
#include <zlib.h>

typedef struct Known {
    const char *name;
    int count;
    uint32_t crc; /* of the bytes R, G, B, A of each colour, as a separate parser read them */
} Known;

static const Known known[] = {
    {"anypalette/ios.sketchpalette.out.gpl", 10, 0xa9cbfa19},
    {"anypalette/ios.sketchpalette.out.pal", 10, 0xa9cbfa19},
    {"anypalette/ios.sketchpalette.out.sc.pal", 256, 0x95fc7c20},
    {"cyotek-demo/arnev-20-16.pal", 16, 0x159fad63},
    {"cyotek-demo/atari-800xl-palette.pal", 256, 0xfdc7a2d9},
    {"cyotek-demo/background.pal", 256, 0x56d78105},
    {"cyotek-demo/db16.gpl", 16, 0x437e74f6},
    {"cyotek-demo/db32.gpl", 32, 0xd4c375bf},
    {"cyotek-tests/db16-comments.gpl", 16, 0x437e74f6},
    {"cyotek-tests/db16.pal", 256, 0x0c5ccff3},
    {"cyotek-tests/db32.pal", 256, 0x99789097},
    {"gimp-color-palettes/game-boy.gpl", 8, 0xbff16b38},
    {"gimp-color-palettes/html-colors.gpl", 141, 0xe2f6ec28},
    {"gimp-color-palettes/nes.gpl", 65, 0x7ec85d41},
    {"gimp-color-palettes/pico-8.gpl", 32, 0x26cbb897},
    {"pixi/downgraded-32.hex", 32, 0xe8541088},
    {"pixi/endesga-32.hex", 32, 0x9eca5582},
    {"pixi/pico-8.hex", 16, 0x872de0f2},
    {"pixi/resurrect-64.hex", 64, 0xb7630985},
    {"pixi/sweetie-16.hex", 16, 0xcdcffad1},
    {"pyxel/pyxel.gpl", 16, 0x5a4b77e9},
    {"vengi/issue-549-palette.png", 256, 0xc4966ccc},
    {"vengi/palette-nippon.png", 256, 0x94abcfa7},
};

START_TEST(palettes_load_as_their_tools_saved_them) {
    WeftPalette palette;
    assert_ok(weft_palette_load(data_path("inputs/palettes/%s", known[_i].name).text, &palette));
    ck_assert_int_eq(palette.count, known[_i].count);
    uLong crc = 0;
    for (int i = 0; i < palette.count; i++) {
        const WeftColor color = palette.colors[i];
        const uint8_t rgba[] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color,
                                (uint8_t)(color >> 24)};
        crc = crc32(crc, rgba, 4);
    }
    ck_assert_uint_eq(crc, known[_i].crc);
}

START_TEST(a_file_of_more_than_256_colours_says_how_many_it_has) {
    const Path path = data_path("inputs/palettes/anypalette/emoji-average-colors.gpl.out.gpl");
    ck_assert_int_eq(weft_palette_load(path.text, &(WeftPalette){0}), WEFT_ERROR_LIMIT);
    assert_error_has("out.gpl: 1816 colours are over the limit of 256");
}

static WeftStatus parse(const char *text, WeftPalette *palette) {
    return weft_palette_from_memory(text, strlen(text), palette);
}

START_TEST(text_palettes_survive_marks_line_ends_and_blanks) {
    const char *const texts[] = {
        "GIMP Palette\nName: 1 2 3\nColumns: 2\n# 4 5 6\n  1   2 255\tSky 2\n\n1 2 255",
        "\xef\xbb\xbfGIMP Palette\r\n1\t2\t255\r\n1 2 255 \r\n\r\n",
        "GIMP Palette\r1 2 255\r1 2 255\r",
        "\xef\xbb\xbfJASC-PAL\r\n0100\r\n2\r\n1 2 255 \r\n001 002 255\r\n\x1a",
        "\n0102ff\r\n #0102FF ",
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        WeftPalette palette;
        assert_ok(parse(texts[i], &palette));
        ck_assert_int_eq(palette.count, 2);
        assert_pixel(palette.colors[0], 0xff0102ff);
        assert_pixel(palette.colors[1], 0xff0102ff);
    }
}

START_TEST(aseprites_alpha_is_read) {
    WeftPalette palette;
    assert_ok(parse("GIMP Palette\nChannels: RGBA\n#\n1 2 3 4 Untitled\n", &palette));
    assert_pixel(palette.colors[0], 0x04010203);
    assert_ok(parse("JASC-PAL\n0100\n1\n5 6 7 8\n", &palette));
    assert_pixel(palette.colors[0], 0x08050607);
}

START_TEST(a_broken_palette_is_refused_with_the_place_and_cause) {
    const char *const cases[][2] = {
        {"", "empty"},
        {"hello", "not a palette"},
        {"forty-eight bytes of text are not sixteen colors", "not a palette"},
        {"GIMP Palette\n#\n", "no colours"},
        {"GIMP Palette\r\n\r\n1 2 256\r\n", "line 3: expected a number from 0 to 255"},
        {"GIMP Palette\n1 2\n", "line 2"},
        {"GIMP Palette\n1 2 3.5\n", "line 2"},
        {"JASC-PAL\n0100\n1 2 3\n", "line 3: expected the number of colours"},
        {"JASC-PAL\n0100\n3\n1 2 3\n", "promises 3 colours, but 1 follow"},
        {"010203\n01020304\n", "line 2: expected six"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        WeftPalette palette = {.count = 7};
        ck_assert_int_eq(parse(cases[i][0], &palette), WEFT_ERROR_DATA);
        assert_error_has(cases[i][1]);
        ck_assert_int_eq(palette.count, 7);
    }
}

START_TEST(a_riff_palette_is_found_among_other_chunks_unless_it_is_cut) {
    const char file[] = "RIFF\42\0\0\0PAL note\1\0\0\0x\0data\14\0\0\0\0\3\2\0\1\2\3\0\4\5\6\1";
    WeftPalette palette;
    assert_ok(weft_palette_from_memory(file, sizeof file - 1, &palette));
    ck_assert_int_eq(palette.count, 2);
    assert_pixel(palette.colors[1], 0xff040506);
    for (size_t size = 0; size < sizeof file - 1; size++) {
        ck_assert_int_eq(weft_palette_from_memory(file, size, &palette), WEFT_ERROR_DATA);
    }
}

START_TEST(a_hex_list_of_a_raw_palettes_size_is_still_a_list) {
    char text[769];
    for (size_t i = 0; i < 96; i++) (void)snprintf(text + i * 8, 9, "%06zx\r\n", i);
    WeftPalette palette;
    assert_ok(parse(text, &palette));
    ck_assert_int_eq(palette.count, 96);
    text[0] = '\0';
    assert_ok(weft_palette_from_memory(text, 768, &palette));
    ck_assert_int_eq(palette.count, 256);
    assert_pixel(palette.colors[0], 0xff003030);
}

static WeftStatus load_palette(const void *path) {
    return weft_palette_load(path, &(WeftPalette){0});
}

START_TEST(each_failed_allocation_is_reported) {
    fail_each_allocation(load_palette, write_scratch("one.hex", "010203", 6).text);
}

START_TEST(the_default_palette_is_a_cube_and_greys_with_no_repeats) {
    const WeftPalette palette = weft_palette_default();
    ck_assert_int_eq(palette.count, 256);
    assert_pixel(palette.colors[1 * 36 + 2 * 6 + 5], 0xff3366ff);
    assert_pixel(palette.colors[216], 0xff060606);
    for (int i = 0; i < 256; i++) {
        ck_assert_int_eq(weft_palette_nearest(&palette, palette.colors[i]), i);
    }
}

START_TEST(the_nearest_entry_ignores_alpha_and_the_lowest_wins_a_tie) {
    const WeftPalette palette = {3, {0xff000000, 0x00000014, 0xff000014, 0xff0000ff}};
    ck_assert_int_eq(weft_palette_nearest(&palette, 0xff00000a), 0);
    ck_assert_int_eq(weft_palette_nearest(&palette, 0xff00000b), 1);
    ck_assert_int_eq(weft_palette_nearest(&palette, 0xff0000ff), 1);
    ck_assert_int_eq(weft_palette_nearest(&(WeftPalette){.count = 257}, 0), -1);
    ck_assert_int_eq(weft_palette_nearest(NULL, 0), -1);
}

START_TEST(cycling_rotates_only_its_range) {
    WeftPalette palette = {5, {0, 1, 2, 3, 4}};
    assert_ok(weft_palette_cycle(&palette, 1, 3, 1));
    ck_assert_int_eq(memcmp(palette.colors, (WeftColor[]){0, 3, 1, 2, 4}, 20), 0);
    assert_ok(weft_palette_cycle(&palette, 1, 3, INT_MIN));
    ck_assert_int_eq(memcmp(palette.colors, (WeftColor[]){0, 2, 3, 1, 4}, 20), 0);
    assert_ok(weft_palette_cycle(&palette, 5, 0, 1));
    ck_assert_int_eq(weft_palette_cycle(&palette, 3, 3, 1), WEFT_ERROR_ARGUMENT);
    ck_assert_int_eq(weft_palette_cycle(&palette, 1, INT_MAX, 1), WEFT_ERROR_ARGUMENT);
}

START_TEST(fading_moves_the_colour_and_keeps_the_alpha) {
    WeftPalette palette = {1, {0x40204060}};
    assert_ok(weft_palette_fade(&palette, WEFT_BLACK, 0.5F));
    assert_pixel(palette.colors[0], 0x40102030);
    assert_ok(weft_palette_fade(&palette, WEFT_WHITE, 1));
    assert_pixel(palette.colors[0], 0x40ffffff);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, text_palettes_survive_marks_line_ends_and_blanks);
    tcase_add_test(tests, aseprites_alpha_is_read);
    tcase_add_test(tests, a_broken_palette_is_refused_with_the_place_and_cause);
    tcase_add_test(tests, a_riff_palette_is_found_among_other_chunks_unless_it_is_cut);
    tcase_add_test(tests, a_hex_list_of_a_raw_palettes_size_is_still_a_list);
    tcase_add_test(tests, each_failed_allocation_is_reported);
    tcase_add_test(tests, the_default_palette_is_a_cube_and_greys_with_no_repeats);
    tcase_add_test(tests, the_nearest_entry_ignores_alpha_and_the_lowest_wins_a_tie);
    tcase_add_test(tests, cycling_rotates_only_its_range);
    tcase_add_test(tests, fading_moves_the_colour_and_keeps_the_alpha);
    if (!have_test_data("palettes as tools save them")) return;
    tcase_add_loop_test(tests, palettes_load_as_their_tools_saved_them, 0,
                        sizeof known / sizeof *known);
    tcase_add_test(tests, a_file_of_more_than_256_colours_says_how_many_it_has);
}
