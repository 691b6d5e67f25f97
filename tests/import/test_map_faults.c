/* Broken maps, limits, and memory that runs out. */
#include "tests/support/allocations.h"
#include "tests/support/maps.h"

#include <stdio.h>
#include <stdlib.h>

#define CSV(tiles) TMX("\n<layer><data encoding='csv'>" tiles "</data></layer>")
#define PACKED(compression, text)                                                                  \
    TMX("<layer><data encoding='base64' compression='" compression "'>" text "</data></layer>")

static void assert_refused(const char *text, WeftStatus status, const char *cause) {
    const WeftMap *map = weft_map_load(map_cache, write_quoted("level.map", text).text, NULL);
    ck_assert_msg(!map, "it loads, though %s", cause);
    assert_error_has(cause);
    assert_error_has("level.map");
    ck_assert_int_eq(weft_error_status(), status);
}

static const char *const broken[][2] = {
    {"", "level.map:1:1: the file is empty"},
    {"<tileset/>", "not a Tiled map"},
    {"{'frames': []}", "not a Tiled map"},
    {JSON_START "'layers': 3}", "\"layers\" is not a list"},
    {"<map width='2' height='2' tilewidth='1'/>", "\"tileheight\" is missing"},
    {"<map width='-2'/>", "\"width\" is \"-2\", not a whole number from 1"},
    {TMX_START " orientation='oblique'/>", "\"orientation\" is \"oblique\", not one of"},
    {TMX_START " orientation='staggered'/>", "1:1: a cell is 1x1, not 2 to"},
    {TMX_START " backgroundcolor='red'/>", "\"red\" is not a colour"},
    {TMX("<imagelayer mode='screen'/>"), "\"mode\" is \"screen\""},
    {TMX("<group opacity='0,5'/>"), "\"opacity\" is \"0,5\", not a number"},
    {TMX("<layer/>"), "\"data\" is missing"},
    {JSON("{'type': 'sound'}"), "\"type\" is \"sound\""},
    {JSON("{'type': 'tilelayer', 'data': [1, 2, 3, '4']}"), "not a list of tiles' numbers"},
    {JSON("{'type': 'tilelayer', 'data': [1, 2, 3, 1e999]}"), "tile 4 of the data"},
    {CSV("1,2,3"), "level.map:2:8: the data has only 3 tiles for its 2x2 cells"},
    {CSV("1,2,3,4,1"), "more tiles than its 2x2 cells"},
    {CSV("1,2;3,4"), "tile 2 of the data is not a number and a comma"},
    {CSV("1,2,-3,4"), "tile 3 of the data is not a whole number of 32 bits"},
    {CSV("1,2,3,4294967296"), "tile 4 of the data"},
    {TMX_START "><layer><data encoding='csv'>0,0,0,5</data></layer></map>",
     "id 5 is in no tileset"},
    {PACKED("", "AQAA*AIA"), "broken base64 at \"*AIA\""},
    {PACKED("", "AQAAAAIA"), "only 1 tiles"},
    {PACKED("lzma", ""), "\"compression\" is \"lzma\""},
    {PACKED("zlib", "AQAAAAIA"), "broken zlib or gzip data: incorrect header check"},
    {PACKED("zlib", "eJxjZGBgYGJgaABSDMxADA=="), "broken zlib or gzip data: it ends too soon"},
    {PACKED("zlib", "eJxjZGBgYGJgaABSDMxAzIjGBwAR6AEN"), "more tiles than its 2x2 cells"},
    {PACKED("zstd", "AQAAAAIAAIAAAAAA"), "broken zstd data"},
    {PACKED("zstd", "KLUv/SBAAwIAAA=="), "more tiles than its 2x2 cells"},
    {TMX("<tileset firstgid='0'/>"), "\"firstgid\" is \"0\""},
    {TMX("<tileset firstgid='9' source='abcd.png'/>"), "abcd.png:1:1: the file is neither"},
    {TMX("<tileset firstgid='9' source='level.map'/>"), "not a Tiled tileset"},
    {TMX("<tileset firstgid='9'><tile id='0' x='3'><image source='abcd.png'/></tile></tileset>"),
     "4x1"},
    {TMX("<imagelayer><image source='level.map'/></imagelayer>"), "not a PNG"},
    {TMX("<objectgroup><object template='level.map'/></objectgroup>"), "not a Tiled template"},
    {TMX("<objectgroup><object><polygon points='1,2 3'/></object></objectgroup>"), "point 2"},
    {TMX("<properties><property name='a' type='int' value='many'/></properties>"), "not a number"},
};

START_TEST(a_broken_map_is_refused_with_the_place_and_cause) {
    assert_refused(broken[_i][0], WEFT_ERROR_DATA, broken[_i][1]);
}

static const char *const too_large[][2] = {
    {TMX("<layer width='16384' height='16384'><data/></layer>"), "134217728 cells"},
    {TMX("<layer><data><chunk x='-9999999' y='-9999999'/><chunk/></data></layer>"),
     "134217728 cells"},
    {CSV("1,2,3,1048576"), "tile id 1048576 is over the limit"},
    {TMX("<tileset firstgid='1048574' " TMX_IMAGE "</tileset>"), "1048575 tile ids"},
    {TMX("<group offsetx='1e30'/>"), "\"offsetx\" is over the limit"},
    {"<map width='16777216' height='1' tilewidth='999' tileheight='1'/>", "16777216 pixels"},
    {"<map orientation='isometric' width='1' height='16777216' tilewidth='999' tileheight='1'/>",
     "16777216 pixels"},
};

START_TEST(a_map_past_a_limit_is_refused) {
    assert_refused(too_large[_i][0], WEFT_ERROR_LIMIT, too_large[_i][1]);
}

START_TEST(too_many_tilesets_are_refused) {
    static char text[sizeof "<tileset/>" * (WEFT_MAX_MAP_TILESETS + 20)] = TMX_START ">";
    char *end = text + strlen(TMX_START ">");
    for (int i = 0; i <= WEFT_MAX_MAP_TILESETS; i++) end += sprintf(end, "<tileset/>");
    memcpy(end, "</map>", sizeof "</map>");
    assert_refused(text, WEFT_ERROR_LIMIT, "4096 tilesets");
}

START_TEST(a_missing_file_is_named_with_the_one_that_asked) {
    assert_refused(TMX("<tileset firstgid='9' source='gone.tsx'/>"), WEFT_ERROR_FILE, "gone.tsx");
    write_quoted("set.tsx", "<tileset><image source='art/gone.png'/></tileset>");
    const Path path = write_quoted("level.map", TMX("<tileset firstgid='9' source='set.tsx'/>"));
    ck_assert_ptr_null(weft_map_load(map_cache, path.text, NULL));
    assert_error_has("art/gone.png");
    assert_error_has("set.tsx");
}

START_TEST(a_file_that_includes_itself_is_an_error) {
    const char *const files[] = {
        "<tileset source='loop'/>", "<template><object template='loop'/></template>",
        "<tileset " TMX_IMAGE "<tile id='0'><objectgroup><object template='back.tx'/>"
        "</objectgroup></tile></tileset>"};
    write_quoted("loop", files[_i]);
    write_quoted("back.tx", "<template><tileset firstgid='1' source='loop'/><object gid='1'/>"
                            "</template>");
    const Path path = write_quoted(
        "level.map", _i == 1 ? TMX("<objectgroup><object template='loop'/></objectgroup>")
                             : TMX("<tileset firstgid='9' source='loop'/>"));
    ck_assert_ptr_null(weft_map_load(map_cache, path.text, NULL));
    assert_error_has("cannot include itself");
    assert_error_has("loop");
}

static const char *const full[] = {
    TMX("<properties><property name='a' type='file' value='b'/></properties>"
        "<group name='g'><layer><data encoding='base64' compression='zlib'>"
        "<chunk width='2' height='2'>eJxjZGBgYGJgaABSDMxADAAExACH</chunk></data></layer></group>"
        "<imagelayer><image source='abcd.png' trans='000061'/></imagelayer><objectgroup>"
        "<object template='t.tx'/><object template='t.tx'><polygon points='0,0 1,1'/></object>"
        "</objectgroup>"),
    JSON("{'type': 'tilelayer', 'data': [1, 2, 3, 4]},"
         "{'type': 'objectgroup', 'objects': [{'template': 't.tx'}, {'template': 't.tx'}]}")};

static Path save_full(int index) {
    write_quoted("set.tsx", "<tileset " TMX_IMAGE "<tile id='0'><animation>"
                            "<frame tileid='1' duration='5'/></animation></tile></tileset>");
    write_quoted("t.tx", "<template><tileset firstgid='1' source='set.tsx'/><object gid='1'/>"
                         "</template>");
    return write_quoted("level.map", full[index]);
}

static WeftStatus load_in_own_cache(const void *path) {
    WeftSpriteCache *own = weft_cache_create(NULL);
    if (!own) return weft_error_status();
    WeftMap *map = weft_map_load(own, path, NULL);
    const WeftStatus status = map ? WEFT_OK : weft_error_status();
    weft_map_destroy(map);
    weft_cache_destroy(own);
    return status;
}

START_TEST(each_failed_allocation_is_reported) {
    fail_each_allocation(load_in_own_cache, save_full(_i).text);
}

START_TEST(a_map_cut_at_any_byte_is_refused) {
    save_full(_i);
    char *text = calloc(strlen(full[_i]) + 1, 1);
    for (size_t size = 0; full[_i][size]; size++) {
        assert_refused(text, WEFT_ERROR_DATA, "level.map:1:");
        text[size] = full[_i][size];
    }
    free(text);
}

static WeftStatus read_from_archive(void *user, const char *path, size_t limit, WeftBytes *bytes) {
    ++*(int *)user;
    ck_assert_mem_eq(path, "archive/", 8);
    return weft_read_file(scratch_path(path + 8).text, limit, bytes);
}

START_TEST(each_file_is_read_once_through_the_hook) {
    save_full(1);
    int reads = 0;
    WeftMap *map = weft_map_load(map_cache, "archive/level.map",
                                 &(WeftImportOptions){read_from_archive, &reads});
    assert_made(map);
    ck_assert_int_eq(reads, 4);
    weft_map_destroy(map);
}

START_TEST(nulls_are_refused) {
    ck_assert(!weft_map_load(NULL, "a", NULL) && !weft_map_load(map_cache, NULL, NULL));
    ck_assert(!weft_map_info(NULL) && !weft_map_layer(NULL, 0) && !weft_map_find_layer(NULL, "a"));
    const WeftMap *map = load_map(TMX(""));
    ck_assert(!weft_map_layer(map, 0) && !weft_map_find_object(map, NULL));
    WeftCanvas *canvas = weft_canvas_create_offscreen(map_cache, 1, 1, NULL);
    weft_begin(canvas);
    weft_draw_map(canvas, NULL, NULL);
    ck_assert_int_eq(weft_end(canvas), WEFT_ERROR_ARGUMENT);
    weft_begin(canvas);
    weft_draw_map_layer(canvas, map, &(WeftMapLayer){0}, NULL);
    ck_assert_int_eq(weft_end(canvas), WEFT_ERROR_ARGUMENT);
    weft_begin(canvas);
    weft_draw_map_layer(canvas, map, weft_map_find_layer(map, "wals"), NULL);
    ck_assert_int_eq(weft_end(canvas), WEFT_ERROR_ARGUMENT);
    assert_error_has("layer is NULL, after a failed lookup: the map has no layer \"wals\"");
    weft_canvas_destroy(canvas);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up_maps, tear_down_maps);
    tcase_add_loop_test(tests, a_broken_map_is_refused_with_the_place_and_cause, 0,
                        sizeof broken / sizeof *broken);
    tcase_add_loop_test(tests, a_map_past_a_limit_is_refused, 0,
                        sizeof too_large / sizeof *too_large);
    tcase_add_test(tests, too_many_tilesets_are_refused);
    tcase_add_test(tests, a_missing_file_is_named_with_the_one_that_asked);
    tcase_add_loop_test(tests, a_file_that_includes_itself_is_an_error, 0, 3);
    tcase_add_loop_test(tests, each_failed_allocation_is_reported, 0, 2);
    tcase_add_loop_test(tests, a_map_cut_at_any_byte_is_refused, 0, 2);
    tcase_add_test(tests, each_file_is_read_once_through_the_hook);
    tcase_add_test(tests, nulls_are_refused);
}
