#include "tests/support/allocations.h"
#include "tests/support/letters.h"

#include <weft/import_sheet.h>

static WeftSpriteCache *cache;

static void set_up(void) {
    cache = weft_cache_create(NULL);
    spell_file("atlas.png", "123/456/");
}

static void tear_down(void) {
    weft_cache_destroy(cache);
}

static WeftSheet *load_path(Path path) {
    WeftSheet *sheet = weft_sheet_load(cache, path.text, NULL);
    assert_made(sheet);
    return sheet;
}

static WeftSheet *load_json(const char *json) {
    return load_path(write_quoted("atlas.json", json));
}

/* The sprite as it is drawn with a flip, its corner at the origin. */
static WeftPixels draw(WeftSprite *sprite, WeftFlip flip) {
    const WeftPixels pixels =
        make_pixels(weft_sprite_width(sprite), weft_sprite_height(sprite), WEFT_FORMAT_ARGB8888);
    WeftDrawPixelInfo region;
    assert_ok(weft_region_init(&region, &pixels));
    WeftStyle style = weft_style();
    style.flip = flip;
    const WeftPoint anchor = weft_sprite_anchor(sprite);
    assert_ok(weft_blit(&region, sprite, anchor.x, anchor.y, &style));
    return pixels;
}

static void assert_looks(WeftSprite *sprite, const char *expected) {
    WeftPixels pixels = draw(sprite, WEFT_FLIP_NONE);
    assert_spells(&pixels, expected);
    free_pixels(&pixels);
}

/* `expected` has the index of the frame at each tenth of a second. */
static void assert_plays(const WeftSheet *sheet, const char *name, const char *expected) {
    const WeftAnimation *animation = weft_sheet_find_animation(sheet, name);
    assert_made(animation);
    for (int i = 0; expected[i]; i++) {
        ck_assert_int_eq(weft_animation_frame(animation, i / 10.0)->index, expected[i] - '0');
    }
}

#define CELL_0 "'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}"
#define CELL_1 "'frame': {'x': 1, 'y': 0, 'w': 1, 'h': 1}"
#define CELL_2 "'frame': {'x': 2, 'y': 0, 'w': 1, 'h': 1}"
#define CELL_3 "'frame': {'x': 3, 'y': 0, 'w': 1, 'h': 1}"
#define THREE_FRAMES "'frames': {'c': {" CELL_0 "}, 'a': {" CELL_1 "}, 'b': {" CELL_2 "}}"

START_TEST(frames_keep_the_order_of_a_hash_or_an_array) {
    const char *const files[] = {"\xef\xbb\xbf{'frames': {'z': {" CELL_2 "},\r\n'10': {" CELL_0
                                 ", 'duration': 40}}}",
                                 "{'frames': [{'filename': 'z', " CELL_2
                                 "}, {'filename': '10', " CELL_0 ", 'duration': 40}]}"};
    WeftSheet *sheet = load_json(files[_i]);
    ck_assert_int_eq(weft_sheet_count(sheet), 2);
    ck_assert_str_eq(weft_sheet_frame(sheet, 0)->name, "z");
    ck_assert_int_eq(weft_sheet_frame(sheet, 0)->duration, 100);
    ck_assert_int_eq(weft_sheet_find_frame(sheet, "10")->duration, 40);
    assert_looks(weft_sheet_sprite(sheet, 0), "3/");
    assert_looks(weft_sheet_sprite(sheet, 1), "1/");
    weft_sheet_destroy(sheet);
    ck_assert_uint_eq(weft_cache_stats(cache).sprites, 0);
}

START_TEST(a_rotated_and_trimmed_frame_comes_upright_in_its_place) {
    WeftSheet *sheet = load_json("{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 2, 'h': 3},"
                                 "'rotated': true, 'sourceSize': {'w': 4, 'h': 4},"
                                 "'spriteSourceSize': {'x': 2, 'y': 1, 'w': 2, 'h': 3},"
                                 "'pivot': {'x': 0.5, 'y': 1}}]}");
    WeftSprite *sprite = weft_sheet_sprite(sheet, 0);
    assert_looks(sprite, "..../..36/..25/..14/");
    ck_assert(weft_sprite_anchor(sprite).x == 2 && weft_sprite_anchor(sprite).y == 4);
    weft_sheet_destroy(sheet);
}

START_TEST(inner_padding_is_left_out_and_a_source_too_small_grows) {
    WeftSheet *sheet = load_json("{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 3, 'h': 3},"
                                 "'spriteSourceSize': {'x': 1, 'y': 0, 'w': 1, 'h': 1},"
                                 "'sourceSize': {'w': 1, 'h': 1}}]}");
    assert_looks(weft_sheet_sprite(sheet, 0), ".5/");
    weft_sheet_destroy(sheet);
}

START_TEST(tags_and_lists_of_names_become_animations) {
    WeftSheet *sheet = load_json(
        "{" THREE_FRAMES ", 'animations': {'listed': ['b', 'c', 'b']}, 'meta': {'frameTags': ["
        "{'name': 'bounce', 'from': 0, 'to': 2, 'direction': 'pingpong'},"
        "{'name': 'still', 'from': 0, 'to': 0, 'direction': 'pingpong'},"
        "{'name': 'back', 'from': 1, 'to': 2, 'direction': 'reverse', 'repeat': '2'},"
        "{'name': 'dip', 'from': 0, 'to': 2, 'direction': 'pingpong_reverse'}]}}");
    assert_plays(sheet, "bounce", "012101210");
    assert_plays(sheet, "still", "0000");
    assert_plays(sheet, "back", "212111");
    assert_plays(sheet, "dip", "210121");
    assert_plays(sheet, "listed", "202202");
    weft_sheet_destroy(sheet);
}

START_TEST(a_slices_centre_and_pivot_are_relative_to_it) {
    WeftSheet *sheet =
        load_json("{" THREE_FRAMES ", 'meta': {'slices': [{'name': 'box', 'data': 'note', 'keys': ["
                  "{'frame': 0, 'bounds': {'x': 10, 'y': 20, 'w': 9, 'h': 12},"
                  " 'center': {'x': 1, 'y': 2, 'w': 5, 'h': 6}, 'pivot': {'x': 7, 'y': 8}},"
                  "{'frame': 2, 'bounds': {'x': 0, 'y': 0, 'w': 0, 'h': 0}}]}]}}");
    const WeftSlice *slice = weft_sheet_find_slice(sheet, "box", 1);
    ck_assert_mem_eq(&slice->bounds, (&(WeftRect){10, 20, 9, 12}), sizeof(WeftRect));
    ck_assert_mem_eq(&slice->borders, (&(WeftBorders){1, 2, 3, 4}), sizeof(WeftBorders));
    ck_assert(slice->pivot.x == 7 && slice->pivot.y == 8);
    ck_assert_str_eq(slice->text, "note");
    slice = weft_sheet_find_slice(sheet, "box", 2);
    ck_assert(slice->bounds.width == 0 && slice->borders.left == 0 && slice->pivot.x == 0);
    weft_sheet_destroy(sheet);
}

START_TEST(a_frames_nine_patch_is_a_slice_of_its_name) {
    WeftSheet *sheet = load_json("{'frames': {'a': {" CELL_0
                                 ", 'borders': {'left': 1, 'top': 2, 'right': 3, 'bottom': 4}},"
                                 "'b': {" CELL_0 ", 'sourceSize': {'w': 9, 'h': 12},"
                                 "'scale9Borders': {'x': 1, 'y': 2, 'w': 5, 'h': 6}}}}");
    const WeftBorders expected = {1, 2, 3, 4};
    ck_assert_mem_eq(&weft_sheet_find_slice(sheet, "a", 0)->borders, &expected, sizeof expected);
    ck_assert_mem_eq(&weft_sheet_find_slice(sheet, "b", 1)->borders, &expected, sizeof expected);
    weft_sheet_destroy(sheet);
}

START_TEST(the_image_is_found_by_path_base_name_or_the_files_own_name) {
    spell_file("英雄 1.PNG", "123/456/");
    const char *const cases[][2] = {
        {"other.json", "{" THREE_FRAMES ", 'meta': {'image': '.\\\\atlas.png'}}"},
        {"other.json", "{" THREE_FRAMES ", 'meta': {'image': 'G:\\\\art\\\\atlas.png'}}"},
        {"atlas.json", "{" THREE_FRAMES ", 'meta': {'image': 'renamed.png'}}"},
        {"英雄 1.JSON", "{" THREE_FRAMES "}"}};
    WeftSheet *sheet = load_path(write_quoted(cases[_i][0], cases[_i][1]));
    assert_looks(weft_sheet_find_sprite(sheet, "a"), "2/");
    weft_sheet_destroy(sheet);
}

START_TEST(a_missing_or_broken_image_is_named_with_the_file_that_asked) {
    Path path = write_quoted("lost.json", "{" THREE_FRAMES ", 'meta': {'image': 'art/gone.png'}}");
    ck_assert_ptr_null(weft_sheet_load(cache, path.text, NULL));
    ck_assert_int_eq(weft_error_status(), WEFT_ERROR_FILE);
    assert_error_has("art/gone.png");
    assert_error_has("lost.json");

    write_scratch("bad.png", "text", 4);
    path = write_quoted("atlas.json", "{" THREE_FRAMES ", 'meta': {'image': 'bad.png'}}");
    ck_assert_ptr_null(weft_sheet_load(cache, path.text, NULL));
    assert_error_has("bad.png");
    assert_error_has("not a PNG");
}

static Path save_multipack(void) {
    write_quoted("pack-1.json",
                 "{'textures': [{'image': 'atlas.png', 'frames': {'d': {" CELL_1 "}}},"
                 "{'image': 'atlas.png', 'frames': {'e': {" CELL_2 "}}}],"
                 "'meta': {'related_multi_packs': ['pack-0.json']}}");
    return write_quoted("pack-0.json",
                        "{" THREE_FRAMES ", 'animations': {'across': ['e', 'c']}, 'meta': {"
                        "'image': 'atlas.png', 'frameTags': [{'name': 'tag', 'from': 0, 'to': 1}],"
                        "'related_multi_packs': ['pack-0.json', 'pack-1.json']}}");
}

START_TEST(a_multipack_loads_as_one_sheet) {
    WeftSheet *sheet = load_path(save_multipack());
    ck_assert_int_eq(weft_sheet_count(sheet), 5);
    assert_plays(sheet, "across", "4040");
    weft_sheet_destroy(sheet);
}

static WeftStatus read_from_archive(void *user, const char *path, size_t limit, WeftBytes *bytes) {
    ++*(int *)user;
    ck_assert_mem_eq(path, "archive/", 8);
    return weft_read_file(scratch_path(path + 8).text, limit, bytes);
}

START_TEST(every_file_is_read_through_the_hook) {
    save_multipack();
    int reads = 0;
    WeftSheet *sheet = weft_sheet_load(cache, "archive/pack-0.json",
                                       &(WeftImportOptions){read_from_archive, &reads});
    assert_made(sheet);
    assert_looks(weft_sheet_find_sprite(sheet, "e"), "3/");
    ck_assert_int_eq(reads, 5);
    weft_sheet_destroy(sheet);
}

START_TEST(a_broken_sheet_is_refused_with_the_place_and_cause) {
    const char *const cases[][2] = {
        {"", "atlas.json:1:1: the file is empty"},
        {"{'frames': [\n{", "atlas.json:2:"},
        {"{'layers': []}", "not a sprite sheet"},
        {"{'frames': [1, 2]}", "not a sprite sheet"},
        {"{'frames': [{}]}", "\"frame\" is missing"},
        {"{'frames': {'a': {" CELL_0 "},\n'b': {" CELL_3 "}}}",
         "frame \"b\": 1x1 at (3, 0) is not a part of the 3x2 image"},
        {"{'frames': [{" CELL_0 ", 'duration': -1}]}", "\"duration\" is not"},
        {"{'frames': [{" CELL_0 ", 'pivot': {'x': 1e30, 'y': 0}}]}", "the pivot is over"},
        {"{'frames': [{" CELL_0 ", 'sourceSize': {'w': 16385, 'h': 1}}]}", "16384"},
        {"{" THREE_FRAMES ", 'meta': {'frameTags': [{'from': 1, 'to': 3}]}}",
         "\"to\" is not a whole number from 1 to 2"},
        {"{" THREE_FRAMES ", 'meta': {'frameTags': [{'from': 0, 'to': 0, 'direction': 'up'}]}}",
         "\"direction\" is \"up\""},
        {"{" THREE_FRAMES ", 'animations': {'run': ['a', 'x']}}", "no frame \"x\""},
        {"{" THREE_FRAMES ", 'animations': {'run': [0]}}", "\"run\" is not a list"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ck_assert_ptr_null(
            weft_sheet_load(cache, write_quoted("atlas.json", cases[i][0]).text, NULL));
        assert_error_has("atlas.json:");
        assert_error_has(cases[i][1]);
        ck_assert_uint_eq(weft_cache_stats(cache).sprites, 0);
    }
    ck_assert(!weft_sheet_load(NULL, "a.json", NULL) && !weft_sheet_load(cache, NULL, NULL));
}

static WeftStatus load_in_own_cache(const void *path) {
    WeftSpriteCache *own = weft_cache_create(NULL);
    if (!own) return weft_error_status();
    WeftSheet *sheet = weft_sheet_load(own, path, NULL);
    const WeftStatus status = sheet ? WEFT_OK : weft_error_status();
    weft_sheet_destroy(sheet);
    weft_cache_destroy(own);
    return status;
}

START_TEST(each_failed_allocation_is_reported) {
    fail_each_allocation(load_in_own_cache, save_multipack().text);
    const Path split = write_quoted(
        "atlas.json", "{'frames': {'h (x) 0.ase': {" CELL_0 "}, 'h (x) 2.ase': {" CELL_0
                      "}, 's.ase': {" CELL_0 "}},"
                      "'meta': {'frameTags': [{'name': 'a', 'from': 0, 'to': 2}, {'name': 'b', "
                      "'from': 1, 'to': 1}],"
                      "'slices': [{'keys': [{'bounds': {'x': 0, 'y': 0, 'w': 1, 'h': 1}}]}]}}");
    fail_each_allocation(load_in_own_cache, split.text);
}

typedef struct Known {
    const char *name;
    int frames, animations, slices;
} Known;

static const Known known[] = {
    {"aseprite-test-data/array/complex.aseprite", 9, 6, 3},
    {"aseprite-test-data/hash/complex.aseprite", 9, 6, 3},
    {"aseprite-test-data/hash/basic-grey-1x1-white.aseprite", 1, 0, 0},
    {"aseprite-test-data/hash/basic-indexed-1x1-transparent.aseprite", 1, 0, 0},
    {"excalibur/beetle", 3, 2, 0},
    {"flixel-aseprite/player", 24, 18, 0},
    {"flixel-texturepacker/test-trim", 4, 0, 0},
    {"flixel-texturepacker/test-trim-rotation", 4, 0, 0},
    {"ggez/boonga", 2, 0, 0},
    {"goaseprite/16x16Deliveryman", 6, 2, 0},
    {"kayahr/kayahr.aseprite", 1, 2, 0},
    {"melonjs-ui/UI_Assets-1", 22, 0, 0},
    {"peachy/countAndColours", 19, 4, 0},
    {"peachy/faces", 1, 0, 5},
    {"peachy/man", 12, 8, 0},
    {"peachy/sound", 16, 1, 0},
    {"phaser-emoji/emoji", 24, 0, 0},
    {"pixijs/building1", 5, 1, 0},
    {"pixijs/building1@2x", 5, 1, 0},
    {"pixijs/multi-pack-0", 5, 1, 0},
    {"pixijs/multi-pack-1", 5, 1, 0},
    {"pixijs/spritesheet", 2, 0, 0},
};

static WeftSheet *load_known(const char *name) {
    return load_path(data_path("inputs/sheets/%s.json", name));
}

START_TEST(sheets_load_as_their_tools_saved_them) {
    WeftSheet *sheet = load_known(known[_i].name);
    Known found = {.frames = weft_sheet_count(sheet)};
    while (weft_sheet_animation(sheet, found.animations)) found.animations++;
    while (weft_sheet_slice(sheet, found.slices)) found.slices++;
    ck_assert_int_eq(found.frames, known[_i].frames);
    ck_assert_int_eq(found.animations, known[_i].animations);
    ck_assert_int_eq(found.slices, known[_i].slices);
    for (int i = 0; i < found.frames; i++) {
        assert_ok(weft_sprite_encode(weft_sheet_sprite(sheet, i), NULL));
    }
    weft_sheet_destroy(sheet);
}

START_TEST(a_packers_rotated_frame_equals_its_upright_one) {
    WeftSheet *upright = load_known("flixel-texturepacker/test-trim");
    WeftSheet *rotated = load_known("flixel-texturepacker/test-trim-rotation");
    WeftPixels expected = draw(weft_sheet_sprite(upright, 0), WEFT_FLIP_NONE);
    WeftPixels actual = draw(weft_sheet_sprite(rotated, 0), WEFT_FLIP_NONE);
    assert_same_pixels(&actual, &expected, "the scythe");
    free_pixels(&expected);
    free_pixels(&actual);
    weft_sheet_destroy(upright);
    weft_sheet_destroy(rotated);
}

START_TEST(a_trimmed_frame_flips_within_its_untrimmed_size) {
    WeftPixels opaque = make_pixels(56, 1, WEFT_FORMAT_XRGB8888);
    assert_ok(weft_pixels_save_png(&opaque, scratch_path("bar.png").text));
    WeftSheet *sheet = load_path(
        write_quoted("bar.json", "{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 56, 'h': 1},"
                                 "'spriteSourceSize': {'x': 102, 'y': 0, 'w': 56, 'h': 1},"
                                 "'sourceSize': {'w': 200, 'h': 1}}]}"));
    WeftPixels flipped = draw(weft_sheet_sprite(sheet, 0), WEFT_FLIP_HORIZONTAL);
    ck_assert_int_eq(flipped.width, 200);
    for (int x = 0; x < 200; x++) {
        assert_pixel(pixel_at(&flipped, x, 0), x >= 42 && x < 42 + 56 ? WEFT_BLACK : 0);
    }
    free_pixels(&opaque);
    free_pixels(&flipped);
    weft_sheet_destroy(sheet);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, frames_keep_the_order_of_a_hash_or_an_array, 0, 2);
    tcase_add_test(tests, a_rotated_and_trimmed_frame_comes_upright_in_its_place);
    tcase_add_test(tests, a_trimmed_frame_flips_within_its_untrimmed_size);
    tcase_add_test(tests, inner_padding_is_left_out_and_a_source_too_small_grows);
    tcase_add_test(tests, tags_and_lists_of_names_become_animations);
    tcase_add_test(tests, a_slices_centre_and_pivot_are_relative_to_it);
    tcase_add_test(tests, a_frames_nine_patch_is_a_slice_of_its_name);
    tcase_add_loop_test(tests, the_image_is_found_by_path_base_name_or_the_files_own_name, 0, 4);
    tcase_add_test(tests, a_missing_or_broken_image_is_named_with_the_file_that_asked);
    tcase_add_test(tests, a_multipack_loads_as_one_sheet);
    tcase_add_test(tests, every_file_is_read_through_the_hook);
    tcase_add_test(tests, a_broken_sheet_is_refused_with_the_place_and_cause);
    tcase_add_test(tests, each_failed_allocation_is_reported);
    if (!have_test_data("sheets as tools save them")) return;
    tcase_add_loop_test(tests, sheets_load_as_their_tools_saved_them, 0,
                        sizeof known / sizeof *known);
    tcase_add_test(tests, a_packers_rotated_frame_equals_its_upright_one);
}
