/* .aseprite files, written here by the format's specification. */
#include "tests/support/allocations.h"
#include "tests/support/letters.h"

#include <weft/import.h>

#include <stdlib.h>
#include <zlib.h>

static WeftSpriteCache *cache;
static uint8_t bytes[4096];
static size_t size;
static size_t frame_start, chunk_start;
static int depth;

enum {
    VISIBLE = 1,
    BACKGROUND = 8,
    REFERENCE = 64,
    GROUPS_BLEND = 2,
    GROUP = 1,
    TILES = 2,
};

static void set_up(void) {
    cache = weft_cache_create(NULL);
}

static void tear_down(void) {
    weft_cache_destroy(cache);
}

static void put_at(size_t place, int64_t value, int count) {
    for (int i = 0; i < count; i++) {
        bytes[place++] = i < 8 ? (uint8_t)((uint64_t)value >> 8 * i) : 0;
    }
}

/* Each digit of the layout is the bytes of a value. The sizes of all that is open are kept right.
 */
static void put_values(const char *layout, const int64_t *values) {
    for (; *layout; layout++) {
        put_at(size, *values++, *layout - '0');
        size += (size_t)(*layout - '0');
    }
    put_at(0, (int64_t)size, 4);
    if (frame_start) put_at(frame_start, (int64_t)(size - frame_start), 4);
    if (chunk_start) put_at(chunk_start, (int64_t)(size - chunk_start), 4);
}

#define PUT(layout, ...) put_values(layout, (const int64_t[sizeof(layout)]){__VA_ARGS__})

static void put_text(const char *text) {
    PUT("2", (int64_t)strlen(text));
    for (; *text; text++) PUT("1", *text);
}

static void begin_frame(int duration) {
    frame_start = size;
    chunk_start = 0;
    bytes[6]++;
    PUT("422224", 0, 0xf1fa, 0, duration);
}

static void begin_file(int width, int height, int pixel_bytes, int flags) {
    memset(bytes, 0, sizeof bytes);
    size = frame_start = chunk_start = 0;
    depth = pixel_bytes;
    PUT("42222242", 0, 0xa5e0, 0, width, height, 8L * depth, flags | 1, 70);
    size = 128;
    begin_frame(0);
}

static void begin_chunk(int type) {
    chunk_start = size;
    bytes[frame_start + 6]++;
    PUT("42", 0, type);
}

typedef struct Layer {
    const char *name;
    int flags, type, level, blend, fade;
} Layer;

static void put_layer(Layer layer) {
    begin_chunk(0x2004);
    PUT("2224213", layer.flags, layer.type, layer.level, 0, layer.blend, 255 - layer.fade);
    put_text(layer.name);
    if (layer.type == TILES) PUT("4", 0);
}

static void put_packed(const void *raw, size_t count, bool with_length) {
    uint8_t packed[256];
    uLongf length = sizeof packed;
    ck_assert_int_eq(compress(packed, &length, raw, count), Z_OK);
    if (with_length) PUT("4", (int64_t)length);
    for (size_t i = 0; i < length; i++) PUT("1", packed[i]);
}

/* As letters.h spells them, with no slashes. In an indexed file, the letters are digits. */
static void put_letters(const char *letters, bool with_length) {
    uint8_t raw[64] = {0};
    for (size_t i = 0; letters[i]; i++) {
        if (depth == 1) raw[i] = (uint8_t)(letters[i] - '0');
        if (depth == 1 || letters[i] == '.') continue;
        raw[4 * i + 2] = (uint8_t)letters[i];
        raw[4 * i + 3] = 255;
    }
    put_packed(raw, strlen(letters) * (size_t)depth, with_length);
}

static void put_cel(int layer, int x, int z_index, const char *row) {
    begin_chunk(0x2005);
    PUT("222122522", layer, x, 0, 255, 2, z_index, 0, (int64_t)strlen(row), 1);
    put_letters(row, false);
}

/* One pixel that is not compressed, as its bytes from the lowest. */
static void put_raw_cel(int layer, uint32_t pixel) {
    begin_chunk(0x2005);
    PUT("222122522", layer, 0, 0, 255, 0, 0, 0, 1, 1);
    PUT("4", pixel);
}

static void put_note(const char *text) {
    begin_chunk(0x2020);
    PUT("4", 1);
    put_text(text);
}

static Path save(void) {
    return write_scratch("hero.aseprite", bytes, size);
}

static WeftSheet *load(const char *layer) {
    WeftAseprite *file = weft_aseprite_load(save().text, NULL);
    assert_made(file);
    WeftSheet *sheet = weft_aseprite_sheet(cache, file, layer);
    assert_made(sheet);
    weft_aseprite_destroy(file);
    return sheet;
}

static void assert_frame(const char *layer, int frame, const char *expected) {
    WeftSheet *sheet = load(layer);
    Page page = begin_page(expected);
    weft_draw_sprite(page.canvas, weft_sheet_sprite(sheet, frame), 0, 0);
    assert_page(&page);
    weft_sheet_destroy(sheet);
}

static uint32_t first_pixel(void) {
    WeftSheet *sheet = load(NULL);
    uint32_t pixel = 0;
    assert_ok(weft_sprite_read(weft_sheet_sprite(sheet, 0),
                               &(WeftPixels){&pixel, 1, 1, 4, .format = WEFT_FORMAT_ARGB8888}));
    weft_sheet_destroy(sheet);
    return pixel;
}

static void write_hero(void) {
    begin_file(4, 1, 4, 0);
    put_layer((Layer){"Body", .flags = VISIBLE});
    put_layer((Layer){"Gear", .flags = 0, .type = GROUP});
    put_layer((Layer){"Hat", .flags = VISIBLE, .level = 1});
    put_layer((Layer){"Cape", .flags = 0, .level = 1});
    put_layer((Layer){"Hat", .flags = VISIBLE});
    put_layer((Layer){"Sketch", .flags = VISIBLE | REFERENCE});
    put_cel(0, -1, 0, "xaa.");
    put_note("linked");
    put_cel(2, 0, 0, "b");
    put_cel(3, 2, 0, "c");
    put_cel(4, 1, 0, "d.dx");
    put_cel(5, 0, 0, "xxxx");
    begin_chunk(0x2018);
    PUT("28221291", 2, 0, 0, 1, 2, 3);
    put_text("walk");
    PUT("221291", 5, 6);
    put_text("gone");
    put_note("slow");
    begin_chunk(0x2022);
    PUT("444", 1, 3);
    put_text("hit");
    PUT("44444444444", 1, 2, 3, 10, 20, 1, 2, 3, 4, -5, 6);
    put_note("ouch");
    begin_frame(40);
    begin_chunk(0x2005);
    PUT("22212252", 0, -1, 0, 255, 1);
    put_cel(4, 1, -4, "ee");
}

START_TEST(visible_layers_are_flattened_with_links_and_z_indices) {
    write_hero();
    assert_frame(NULL, 0, "ad.d/");
    assert_frame(NULL, 1, "aae./");
}

START_TEST(one_layer_or_group_can_be_chosen_even_if_it_is_hidden) {
    write_hero();
    assert_frame("Body", 0, "aa../");
    assert_frame("Gear", 0, "b.../");
    assert_frame("Gear/Cape", 0, "..c./");
    WeftAseprite *file = weft_aseprite_load(save().text, NULL);
    ck_assert_ptr_null(weft_aseprite_sheet(cache, file, "Body/Hat"));
    assert_error_has("hero.aseprite has no layer \"Body/Hat\"");
    weft_aseprite_destroy(file);
}

START_TEST(the_sheet_has_the_names_tags_and_slices_of_an_export) {
    write_hero();
    WeftSheet *sheet = weft_sheet_load(cache, save().text, NULL);
    assert_made(sheet);
    ck_assert_int_eq(weft_sheet_find_frame(sheet, "hero 0.aseprite")->duration, 70);
    ck_assert_int_eq(weft_sheet_find_frame(sheet, "hero 1.aseprite")->duration, 40);
    const WeftAnimation *walk = weft_sheet_find_animation(sheet, "walk");
    ck_assert(walk->count == 2 && walk->direction == WEFT_DIRECTION_PING_PONG && walk->repeat == 3);
    ck_assert_str_eq(weft_sheet_omitted_animation(sheet, 0, NULL), "gone");
    const WeftSlice *hit = weft_sheet_find_slice(sheet, "hit", 1);
    ck_assert(hit->bounds.x == 2 && hit->bounds.y == 3 && hit->bounds.width == 10);
    ck_assert(hit->borders.left == 1 && hit->borders.right == 6 && hit->borders.bottom == 14);
    ck_assert(hit->first_frame == 1 && hit->pivot.x == -5 && hit->pivot.y == 6);
    ck_assert_str_eq(hit->text, "ouch");
    weft_sheet_destroy(sheet);
}

START_TEST(user_data_is_found_by_its_owner) {
    write_hero();
    begin_chunk(0x2020);
    PUT("444444", 6, 0x80030201, 0, 1, 0, 3);
    put_text("speed");
    PUT("22", 4, -7);
    put_text("half");
    PUT("24", 10, 0x8000);
    put_text("path");
    PUT("24244", 17, 1, 14, 8, -9);
    WeftAseprite *file = weft_aseprite_load(save().text, NULL);
    assert_made(file);
    ck_assert_str_eq(weft_aseprite_find_user_data(file, WEFT_USER_DATA_TAG, "walk", 0)->text,
                     "slow");
    ck_assert_str_eq(weft_aseprite_find_user_data(file, WEFT_USER_DATA_TAG, "gone", 0)->text, "");
    ck_assert_str_eq(weft_aseprite_find_user_data(file, WEFT_USER_DATA_CEL, "Body", 1)->text,
                     "linked");
    const WeftUserData *hat = weft_aseprite_find_user_data(file, WEFT_USER_DATA_CEL, "Hat", 1);
    assert_pixel(hat->color, 0x80010203);
    ck_assert(weft_property_number(&hat->properties, "speed", 0) == -7);
    ck_assert(weft_property_number(&hat->properties, "half", 0) == 0.5);
    const WeftProperty *path = weft_property_find(&hat->properties, "path");
    ck_assert(weft_property_number(&path->members.items[0].members, "y", 0) == -9);
    weft_aseprite_destroy(file);
}

/* (200, 100, 50) under (60, 120, 240), by the W3C's formulas. Aseprite's rounding can be 1 off. */
START_TEST(each_blend_mode_gives_its_colour) {
    static const uint32_t expected[] = {0x3c78f0, 0x2f2f2f, 0xd5adf3, 0xab5e5e, 0x3c6432,
                                        0xc878f0, 0xffbdff, 0x150025, 0x5e5ee7, 0xb1606a,
                                        0x8c14be, 0xa67ec4, 0x4e81e4, 0xd75f23, 0x4581f9,
                                        0xbf5b29, 0xffdcff, 0x8c0000, 0xffd535};
    begin_file(1, 1, 4, 0);
    put_layer((Layer){"a", .flags = VISIBLE});
    put_layer((Layer){"b", .flags = VISIBLE, .blend = _i});
    put_raw_cel(0, 0xff3264c8);
    put_raw_cel(1, 0xfff0783c);
    const uint32_t pixel = first_pixel();
    for (int shift = 0; shift < 24; shift += 8) {
        ck_assert_int_le(abs((uint8_t)(pixel >> shift) - (uint8_t)(expected[_i] >> shift)), 1);
    }
}

START_TEST(a_group_has_opacity_only_if_the_file_blends_groups) {
    begin_file(1, 1, 2, _i == 1 ? GROUPS_BLEND : 0);
    put_layer((Layer){"black", .flags = VISIBLE});
    put_layer((Layer){"group", .flags = VISIBLE, .type = GROUP, .fade = 204});
    put_layer((Layer){"a", .flags = VISIBLE, .level = 1});
    put_layer((Layer){"b", .flags = VISIBLE, .level = 1, .fade = 170});
    put_raw_cel(0, 0xff00);
    put_raw_cel(2, 0xff00 | 100);
    put_raw_cel(3, 0xff00 | 250);
    assert_pixel(first_pixel(), 0xff000000 | 0x010101U * (_i == 1 ? 30 : 150));
}

START_TEST(an_indexed_file_keeps_its_indices) {
    begin_file(3, 1, 1, 0);
    begin_chunk(0x0004);
    PUT("211333", 1, 0, 3, 'z' << 16, 'a' << 16, 'a' << 16);
    put_layer((Layer){"a", .flags = _i == 1 ? VISIBLE | BACKGROUND : VISIBLE});
    put_cel(0, 0, 0, "012");
    assert_frame(NULL, 0, _i == 1 ? "zaa/" : ".aa/");

    WeftSheet *sheet = load(NULL);
    WeftPalette palette = {3, {0xff00007a, 0xff000061, 0xff000061}};
    uint8_t indices[3] = {0};
    const WeftPixels pixels = {indices, 3, 1, 3, WEFT_FORMAT_INDEX8, .palette = &palette};
    WeftCanvas *canvas = weft_canvas_create(&pixels, NULL);
    assert_ok(weft_begin(canvas));
    weft_draw_sprite(canvas, weft_sheet_sprite(sheet, 0), 0, 0);
    assert_ok(weft_end(canvas));
    ck_assert_mem_eq(indices, "\0\1\2", 3);
    weft_canvas_destroy(canvas);
    weft_sheet_destroy(sheet);
}

static void write_tiles(void) {
    begin_file(10, 2, 4, 0);
    begin_chunk(0x2023);
    PUT("4442288", 0, 6, 2, 2, 2);
    put_text("set");
    put_letters("xxxxabcd", true);
    put_layer((Layer){"map", .flags = VISIBLE, .type = TILES});
    begin_chunk(0x2005);
    PUT("2221225222444482", 0, 0, 0, 255, 3, 0, 0, 5, 1, 32, 0x1fffffff, 0x80000000, 0x40000000,
        0x20000000);
    const uint8_t tiles[20] = {1, [8] = 1, 0, 0, 0x80, 1, 0, 0, 0x40, 1, 0, 0, 0xa0};
    put_packed(tiles, sizeof tiles, false);
}

START_TEST(a_tile_map_is_drawn_with_its_flips) {
    write_tiles();
    assert_frame(NULL, 0, "ab..bacdca/cd..dcabdb/");
}

START_TEST(a_broken_or_oversized_file_is_refused_with_its_cause) {
    const struct {
        size_t place;
        int64_t value;
        WeftStatus status;
        const char *cause;
    } cases[] = {
        {12, 24, WEFT_ERROR_DATA, "hero.aseprite: a pixel has 24 bits"},
        {12, 8, WEFT_ERROR_DATA, "indexed, and has no palette"},
        {8, 16385, WEFT_ERROR_LIMIT, "16385x16384 is over the limit of 16384 pixels a side"},
        {8, 16384, WEFT_ERROR_LIMIT, "2 frames of 16384x16384 are over the limit"},
        {6, 3, WEFT_ERROR_DATA, "frame 3: the file is cut short"},
        {132, 0, WEFT_ERROR_DATA, "frame 1: its header is wrong"},
        {154, 1, WEFT_ERROR_DATA, "layer \"Body\" is in a group that is not there"},
        {160, 19, WEFT_ERROR_DATA, "layer \"Body\" has the unknown blend mode 19"},
        {166, 99, WEFT_ERROR_DATA, "chunk 1, of type 0x2004, is cut short"},
    };
    write_hero();
    if (cases[_i].status == WEFT_ERROR_LIMIT) put_at(10, 16384, 2);
    put_at(cases[_i].place, cases[_i].value, 2);
    ck_assert_ptr_null(weft_sheet_load(cache, save().text, NULL));
    ck_assert_int_eq(weft_error_status(), cases[_i].status);
    assert_error_has(cases[_i].cause);
}

START_TEST(a_cel_with_too_few_pixels_is_refused) {
    begin_file(2, 2, 4, 0);
    put_layer((Layer){"Body", .flags = VISIBLE});
    put_cel(0, 0, 0, "ab");
    put_at(chunk_start + 24, 2, 2);
    ck_assert_ptr_null(weft_sheet_load(cache, save().text, NULL));
    assert_error_has("frame 1: layer \"Body\": the data is too short for 2x2");
}

static WeftStatus load_and_destroy(const void *path) {
    WeftSpriteCache *own = weft_cache_create(NULL);
    WeftSheet *sheet = own ? weft_sheet_load(own, path, NULL) : NULL;
    const WeftStatus status = sheet ? WEFT_OK : weft_error_status();
    weft_sheet_destroy(sheet);
    weft_cache_destroy(own);
    return status;
}

START_TEST(a_load_survives_each_failed_allocation) {
    write_tiles();
    const Path paths[] = {save(),
                          {"examples/gallery/files/slime.aseprite"},
                          {"examples/gallery/files/torch.gif"},
                          {"examples/gallery/files/panel.atlas"}};
    fail_each_allocation(load_and_destroy, paths[_i].text);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, visible_layers_are_flattened_with_links_and_z_indices);
    tcase_add_test(tests, one_layer_or_group_can_be_chosen_even_if_it_is_hidden);
    tcase_add_test(tests, the_sheet_has_the_names_tags_and_slices_of_an_export);
    tcase_add_test(tests, user_data_is_found_by_its_owner);
    tcase_add_loop_test(tests, each_blend_mode_gives_its_colour, 0, 19);
    tcase_add_loop_test(tests, a_group_has_opacity_only_if_the_file_blends_groups, 0, 2);
    tcase_add_loop_test(tests, an_indexed_file_keeps_its_indices, 0, 2);
    tcase_add_test(tests, a_tile_map_is_drawn_with_its_flips);
    tcase_add_loop_test(tests, a_broken_or_oversized_file_is_refused_with_its_cause, 0, 9);
    tcase_add_test(tests, a_cel_with_too_few_pixels_is_refused);
    tcase_add_loop_test(tests, a_load_survives_each_failed_allocation, 0, 4);
}
