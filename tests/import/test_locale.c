/* Files read in a host whose locale has a decimal comma. */
#define _POSIX_C_SOURCE 200809L
#include "tests/support/maps.h"

#include <weft/import.h>

#include <locale.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

/* Few machines have such a locale installed, so this compiles one. */
static bool make_locale(void) {
    Path letters = scratch_path("letters");
    Path source = scratch_path("numbers");
    Path locale = scratch_path("comma");
    FILE *file = fopen(letters.text, "w");
    if (!file) return false;
    (void)fputs("<escape_char> /\nCHARMAP\n<U0000>..<U007F> /x00\nEND CHARMAP\n", file);
    file = freopen(source.text, "w", file);
    if (!file) return false;
    (void)fputs("LC_NUMERIC\ndecimal_point \"<U002C>\"\nthousands_sep \"\"\ngrouping -1\n"
                "END LC_NUMERIC\n",
                file);
    (void)fclose(file);

    char *arguments[] = {"localedef", "--quiet",   "-c",        "-f", letters.text,
                         "-i",        source.text, locale.text, NULL};
    pid_t child = 0;
    return posix_spawnp(&child, arguments[0], NULL, NULL, arguments, (char *[]){NULL}) == 0 &&
           waitpid(child, NULL, 0) == child && setenv("LOCPATH", scratch_path("").text, 1) == 0;
}

static void use_locale(void) {
    ck_assert_ptr_nonnull(setlocale(LC_NUMERIC, "comma"));
    ck_assert_str_eq(localeconv()->decimal_point, ",");
}

START_TEST(a_maps_numbers_are_the_same) {
    const WeftMap *map = load_map(
        _i ? TMX("<objectgroup opacity='0.25'><object><polygon points='1.5,2.5e-1'/></object>"
                 "</objectgroup>")
           : JSON("{'type': 'objectgroup', 'opacity': 0.25,"
                  " 'objects': [{'polygon': [{'x': 1.5, 'y': 2.5e-1}]}]}"));
    const WeftMapLayer *layer = weft_map_layer(map, 0);
    ck_assert_float_eq(layer->opacity, 0.25F);
    ck_assert_float_eq(layer->objects[0].points[0].x, 1.5F);
    ck_assert_float_eq(layer->objects[0].points[0].y, 0.25F);
}

START_TEST(a_sheets_pivot_is_the_same) {
    const Path path = write_quoted("abcd.json", "{'frames': [{'pivot': {'x': 0.75, 'y': 0},"
                                                " 'frame': {'x': 0, 'y': 0, 'w': 4, 'h': 1}}]}");
    WeftSheet *sheet = weft_sheet_load(map_cache, path.text, NULL);
    assert_made(sheet);
    ck_assert_int_eq(weft_sprite_anchor(weft_sheet_sprite(sheet, 0)).x, 3);
    weft_sheet_destroy(sheet);
}

START_TEST(a_fonts_size_is_the_same) {
    const Path path = write_quoted(
        "a.fnt", "info size=7.75\ncommon lineHeight=9\npage id=0 file=abcd.png\n"
                 "char id=65 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1\n");
    WeftFont *font = weft_bmfont_load(map_cache, path.text, NULL);
    assert_made(font);
    ck_assert_float_eq(weft_text_style(font).size, 8);
    weft_font_destroy(font);
}

void add_tests(TCase *tests) {
    if (!make_locale()) {
        puts("skipped, since there is no localedef: a decimal comma");
        return;
    }
    tcase_add_checked_fixture(tests, set_up_maps, tear_down_maps);
    tcase_add_checked_fixture(tests, use_locale, NULL);
    tcase_add_loop_test(tests, a_maps_numbers_are_the_same, 0, 2);
    tcase_add_test(tests, a_sheets_pivot_is_the_same);
    tcase_add_test(tests, a_fonts_size_is_the_same);
}
