/* What a map takes while it loads follows what is in it. */
#include "tests/support/maps.h"
#include "tests/support/meter.h"

#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>
#include <zstd.h>

enum {
    SIDE = 256,
    CELLS = SIDE * SIDE
};

static void set_up(void) {
    spell_file("abcd.png", "abcd/");
}

static WeftTile tile_at(const WeftMap *map, WeftPoint cell) {
    return weft_tile_layer_get(weft_map_layer(map, 0)->tiles, cell);
}

/* Loads a map, has `check` look at it or at NULL, and returns the most bytes that Weft held. */
static size_t peak_of(const char *text, void (*check)(const WeftMap *map)) {
    const Path path = write_quoted("level.map", text);
    Meter meter;
    start_meter(&meter);
    WeftSpriteCache *cache = weft_cache_create(NULL);
    WeftMap *map = weft_map_load(cache, path.text, NULL);
    check(map);
    weft_map_destroy(map);
    weft_cache_destroy(cache);
    stop_meter(&meter);
    return meter.peak;
}

static WeftTile pattern(int index) {
    return (WeftTile)(index % 7 % 5);
}

static void has_the_pattern(const WeftMap *map) {
    assert_made(map);
    int same = 0;
    for (int i = 0; i < CELLS; i++) {
        same += tile_at(map, (WeftPoint){i % SIDE, i / SIDE}) == pattern(i);
    }
    ck_assert_int_eq(same, CELLS);
}

static const char large_start[] =
    "{'width': 256, 'height': 256, 'tilewidth': 1, 'tileheight': 1, " JSON_TILESETS
    "'layers': [{'type': 'tilelayer', ";

START_TEST(a_json_array_takes_its_text_and_its_tiles) {
    char *text = malloc(CELLS * 2 + 1000);
    char *end = text + sprintf(text, "%s'data': [", large_start);
    for (int i = 0; i < CELLS; i++) end += sprintf(end, "%u,", pattern(i));
    (void)sprintf(end - 1, "]}]}");
    ck_assert_uint_lt(peak_of(text, has_the_pattern), CELLS * (2 + 4) + 100000);
    free(text);
}

static char *put_base64(char *text, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t bit = 0; bit < size * 8; bit += 6) {
        *text++ = digits[(bytes[bit / 8] << 8 | bytes[bit / 8 + 1]) >> (10 - bit % 8) & 63];
    }
    return text;
}

START_TEST(compressed_tiles_go_straight_into_their_layer) {
    static uint8_t plain[CELLS * 4];
    static uint8_t packed[8000];
    static char text[sizeof packed * 2];
    for (size_t i = 0; i < CELLS; i++) plain[i * 4] = (uint8_t)pattern((int)i);
    uLongf size = sizeof packed - 1;
    if (_i) {
        size = ZSTD_compress(packed, size, plain, sizeof plain, 3);
    } else {
        ck_assert_int_eq(compress(packed, &size, plain, sizeof plain), Z_OK);
    }
    char *end = text + sprintf(text, "%s'encoding': 'base64', 'compression': '%s', 'data': '",
                               large_start, _i ? "zstd" : "zlib");
    (void)sprintf(put_base64(end, packed, size), "'}]}");
    ck_assert_uint_lt(peak_of(text, has_the_pattern), CELLS * 4 + 150000);
}

static void has_both_islands(const WeftMap *map) {
    assert_made(map);
    ck_assert_uint_eq(tile_at(map, (WeftPoint){-5000, -5000}), 1);
    ck_assert_uint_eq(tile_at(map, (WeftPoint){0, 0}), 0);
    ck_assert_uint_eq(tile_at(map, (WeftPoint){6000, 6000}), 2);
}

START_TEST(the_ground_between_two_chunks_takes_next_to_nothing) {
    const size_t peak =
        peak_of(TMX_START " infinite='1'>" TMX_TILESET "<layer><data encoding='csv'>"
                          "<chunk x='-5000' y='-5000' width='1' height='1'>1</chunk>"
                          "<chunk x='6000' y='6000' width='1' height='1'>2</chunk>"
                          "</data></layer></map>",
                has_both_islands);
    ck_assert_uint_lt(peak, 5000000);
}

static void is_past_the_limit(const WeftMap *map) {
    ck_assert(!map && weft_error_status() == WEFT_ERROR_LIMIT);
}

START_TEST(too_many_cells_are_refused_before_any_tileset_or_tile_is_read) {
    const size_t peak = peak_of(TMX("<tileset firstgid='9' source='gone.tsx'/>"
                                    "<layer width='8192' height='8192'><data/></layer><group>"
                                    "<layer width='8192' height='8193'><data/></layer></group>"),
                                is_past_the_limit);
    ck_assert_uint_lt(peak, 100000);
}

static void has_typed_properties(const WeftMap *map) {
    assert_made(map);
    const WeftProperties *first = &weft_map_tile(map, 1)->properties;
    const WeftProperties *last = &weft_map_tile(map, 4)->properties;
    ck_assert_int_eq(weft_property_find(first, "a")->kind, WEFT_PROPERTY_FLOAT);
    ck_assert_int_eq(weft_property_find(first, "b")->kind, WEFT_PROPERTY_INT);
    ck_assert_int_eq(weft_property_find(first, "c")->kind, WEFT_PROPERTY_COLOR);
    ck_assert_int_eq(weft_property_find(last, "a")->kind, WEFT_PROPERTY_OBJECT);
}

START_TEST(old_property_types_are_found_in_any_order) {
    peak_of(JSON_START "'layers': [], 'tilesets': [{'firstgid': 1, " JSON_IMAGE ","
                       "'tileproperties': {'0': {'a': 1, 'b': 2, 'c': '#ffffff'}, '3': {'a': 1}},"
                       "'tilepropertytypes': {'3': {'a': 'object'},"
                       " '0': {'c': 'color', 'a': 'float'}}}]}",
            has_typed_properties);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, a_json_array_takes_its_text_and_its_tiles);
    tcase_add_loop_test(tests, compressed_tiles_go_straight_into_their_layer, 0, 2);
    tcase_add_test(tests, the_ground_between_two_chunks_takes_next_to_nothing);
    tcase_add_test(tests, too_many_cells_are_refused_before_any_tileset_or_tile_is_read);
    tcase_add_test(tests, old_property_types_are_found_in_any_order);
}
