/* libGDX atlases, in the old layout and the new. */
#include "tests/support/maps.h"

#include <weft/import.h>

static WeftSheet *try_atlas(const char *text) {
    spell_file("page.png", "123/456/");
    return weft_sheet_load(map_cache, write_quoted("a.atlas", text).text, NULL);
}

static WeftSheet *load_atlas(const char *text) {
    WeftSheet *sheet = try_atlas(text);
    assert_made(sheet);
    return sheet;
}

static void assert_shows(WeftSprite *sprite, const char *expected) {
    Page page = begin_page(expected);
    ck_assert_int_eq(weft_sprite_width(sprite), page.pixels.width);
    ck_assert_int_eq(weft_sprite_height(sprite), page.pixels.height);
    weft_draw_sprite(page.canvas, sprite, 0, 0);
    assert_page(&page);
}

START_TEST(a_turned_and_trimmed_region_comes_upright_with_its_offset_from_the_bottom) {
    const char *const files[] = {
        "\r\npage.png\r\nformat: RGBA8888\r\nfilter: Nearest,Nearest\r\nrepeat: none\r\nmy hero\r\n"
        "  rotate: true\r\n  xy: 0, 0\r\n  size: 2, 3\r\n  orig: 4, 4\r\n  offset: 2, 1\r\n  "
        "index: -1",
        "\xef\xbb\xbfpage.png\nsize:3,2\nmy "
        "hero\nbounds:0,0,2,3\noffsets:2,1,4,4\nrotate:90\nx:y\n",
        "page.png\n\tsize: 3, 2\nmy hero\n\tbounds: 0, 0, 2, 3\n\trotate: true\n\toffsets: 2, 1, "
        "4, 4\n\n"};
    WeftSheet *sheet = load_atlas(files[_i]);
    assert_shows(weft_sheet_find_sprite(sheet, "my hero"), "..41/..52/..63/..../");
    weft_sheet_destroy(sheet);
    WeftFileKind kind = WEFT_FILE_IMAGE;
    assert_ok(weft_import_identify(scratch_path("a.atlas").text, NULL, &kind));
    ck_assert_int_eq(kind, WEFT_FILE_SHEET);
}

START_TEST(numbered_regions_of_all_pages_are_an_animation) {
    WeftSheet *sheet = load_atlas("page.png\nsize:3,2\nwalk\nindex:10\nbounds:0,0,2,1\nrotate:180\n"
                                  "idle\nindex:0\nbounds:0,0,1,2\nrotate:270\n\n"
                                  "abcd.png\nwalk\nindex:9\nbounds:1,0,1,1\n");
    const WeftAnimation *walk = weft_sheet_find_animation(sheet, "walk");
    ck_assert_int_eq(walk->count, 2);
    assert_shows(walk->frames[0].sprite, "b/");
    assert_shows(walk->frames[1].sprite, "21/");
    assert_shows(weft_sheet_find_sprite(sheet, "idle_0"), "2/1/");
    weft_sheet_destroy(sheet);
}

START_TEST(splits_and_pads_are_slices) {
    WeftSheet *sheet =
        load_atlas("page.png\nsize:3,2\nbox\nbounds:0,0,3,2\nsplit:1,2,3,4\npad:5,6,-1,-1\n");
    const WeftBorders split = weft_sheet_find_slice(sheet, "box", 0)->borders;
    ck_assert(split.left == 1 && split.right == 2 && split.top == 3 && split.bottom == 4);
    const WeftBorders pad = weft_sheet_find_slice(sheet, "box pad", 0)->borders;
    ck_assert(pad.left == 5 && pad.right == 6 && pad.top == 3 && pad.bottom == 4);
    weft_sheet_destroy(sheet);
}

START_TEST(a_premultiplied_page_is_not_multiplied_again) {
    const uint8_t tga[22] = {[2] = 2, [12] = 1, [14] = 1, [16] = 32, 8, 0x40, 0x20, 0xff, 0x80};
    write_scratch("soft.tga", tga, sizeof tga);
    WeftSheet *sheet = load_atlas("soft.tga\npma:true\na\nbounds:0,0,1,1\n");
    WeftPixels pixels = make_pixels(1, 1, WEFT_FORMAT_ARGB8888);
    assert_ok(weft_sprite_read(weft_sheet_sprite(sheet, 0), &pixels));
    assert_pixel(pixel_at(&pixels, 0, 0), 0x80802040);
    free_pixels(&pixels);
    weft_sheet_destroy(sheet);
}

START_TEST(a_broken_atlas_is_refused_with_the_line_and_the_cause) {
    const char *const cases[][2] = {
        {"page.png\nsize:3,2\na\nbounds:0,0,1\n1\n",
         "a.atlas:4:8: \"0,0,1\" is not 4 whole numbers"},
        {"page.png\nsize:3,2\na\nxy: 0.5, 1\n", "a.atlas:4:5: \"0.5, 1\" is not 2 whole numbers"},
        {"page.png\nsize:3,2\na\nbounds:2,0,2,1\n",
         "3:1: region \"a\": 2x1 at (2, 0) is not a part"},
        {"page.png\nsize:3,2\na\nbounds:0,0,1,1\nrotate:45", "turned by 45 degrees"},
        {"page.png\nsize:3,2\na\nbounds:0,0,1,1\noffsets:0,0,16385,1", "16384"},
        {"gone.png\nsize:3,2\n", "gone.png"},
    };
    ck_assert_ptr_null(try_atlas(cases[_i][0]));
    assert_error_has(cases[_i][1]);
    ck_assert_uint_eq(weft_cache_stats(map_cache).sprites, 0);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up_maps, tear_down_maps);
    tcase_add_loop_test(
        tests, a_turned_and_trimmed_region_comes_upright_with_its_offset_from_the_bottom, 0, 3);
    tcase_add_test(tests, numbered_regions_of_all_pages_are_an_animation);
    tcase_add_test(tests, splits_and_pads_are_slices);
    tcase_add_test(tests, a_premultiplied_page_is_not_multiplied_again);
    tcase_add_loop_test(tests, a_broken_atlas_is_refused_with_the_line_and_the_cause, 0, 6);
}
