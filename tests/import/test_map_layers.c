/* How a map's tiles and layers are read and drawn. */
#include "tests/support/maps.h"

#include <stdio.h>

#define ALL_FOUR "<data encoding='csv'>1,2,3,4</data>"

/* The tiles 1, 2 flipped, none and 3. */
#define PLAIN "AQAAAAIAAIAAAAAAAwAAAA=="
#define ZLIB "eJxjZGBgYGJgaABSDMxADAAExACH"
#define GZIP "H4sIAAAAAAACA2NkYGBgYmBoAFIMzEAMAPrrCNoQAAAA"
#define ZSTD "KLUv/SAQgQAAAQAAAAIAAIAAAAAAAwAAAA=="

static const char *const encoded[] = {
    TMX("<layer><data><tile gid='1'/><tile gid='2147483650'/><tile/><tile "
        "gid='3'/></data></layer>"),
    TMX("<layer><data encoding='csv'>\r\n1,2147483650,\r\n0, 3,\r\n</data></layer>"),
    TMX("<layer><data encoding='base64'>\n   AQAAAAIAAIAA\r\nAAAAAwAAAA==\n  </data></layer>"),
    TMX("<layer><data encoding='base64' compression='zlib'>" ZLIB "</data></layer>"),
    TMX("<layer><data encoding='base64' compression='gzip'>" GZIP "</data></layer>"),
    TMX("<layer><data encoding='base64' compression='zstd'>" ZSTD "</data></layer>"),
    "\xef\xbb\xbf" JSON("{'type': 'tilelayer', 'data': [1, 2147483650, 0, 3]}"),
    JSON("{'type': 'tilelayer', 'encoding': 'base64', 'compression': '', 'data': '" PLAIN "'}"),
    JSON("{'type': 'tilelayer', 'encoding': 'base64', 'compression': 'zstd', 'data': '" ZSTD "'}"),
};

START_TEST(every_encoding_gives_the_same_tiles) {
    const WeftMap *map = load_map(encoded[_i]);
    ck_assert_uint_eq(weft_tile_layer_get(weft_map_layer(map, 0)->tiles, (WeftPoint){1, 0}),
                      2 | WEFT_TILE_FLIP_HORIZONTAL);
    assert_map_shows(map, "ab/.c/");
}

START_TEST(a_gid_past_a_signed_int_is_a_tile_turned_clockwise) {
    spell_file("square.png", "ab/cd/");
    const WeftMap *map = load_map(
        "{'width': 1, 'height': 1, 'tilewidth': 2, 'tileheight': 2, 'tilesets': [{'firstgid': 45,"
        " 'tilewidth': 2, 'tileheight': 2, 'image': 'square.png'}],"
        " 'layers': [{'type': 'tilelayer', 'data': [2684354605]}]}");
    assert_map_shows(map, "ca/db/");
}

START_TEST(a_margin_is_needed_only_before_the_first_tile) {
    WeftPixels atlas = make_pixels(432, 72, WEFT_FORMAT_XRGB8888);
    for (uint32_t i = 0; i < 432 * 72; i++) ((uint32_t *)atlas.data)[i] = i % 432 << 8 | i / 432;
    assert_ok(weft_pixels_save_png(&atlas, scratch_path("wide.png").text));
    const WeftMap *map = load_map(TMX_START "><tileset firstgid='1' tilewidth='32' tileheight='32'"
                                            " margin='2' spacing='4'><image source='wide.png'/>"
                                            "</tileset></map>");
    WeftPixels tile = make_pixels(32, 32, WEFT_FORMAT_ARGB8888);
    assert_ok(
        weft_sprite_read(weft_tileset_look(weft_map_info(map)->tileset, 13, 0).sprite, &tile));
    assert_pixel(pixel_at(&tile, 0, 0), WEFT_BLACK | 2 << 8 | 38);
    free_pixels(&atlas);
    free_pixels(&tile);
}

static void assert_bounds(const WeftMap *map, WeftRect expected) {
    const WeftRect bounds = weft_map_info(map)->bounds;
    ck_assert_msg(memcmp(&bounds, &expected, sizeof bounds) == 0,
                  "the bounds are %dx%d at (%d, %d)", bounds.width, bounds.height, bounds.x,
                  bounds.y);
}

START_TEST(chunks_may_be_negative_and_bounds_are_whole_blocks) {
    const char *const maps[] = {
        TMX_START " infinite='1'>" TMX_TILESET "<layer><data encoding='csv'>"
                  "<chunk x='-2' y='-1' width='2' height='1'>1,2</chunk>"
                  "<chunk x='0' y='15' width='1' height='2'>3,0</chunk></data></layer>"
                  "<layer><data encoding='csv'/></layer></map>",
        JSON_START JSON_TILESETS "'infinite': true, 'layers': [{'type': 'tilelayer', 'chunks': ["
                                 "{'x': -2, 'y': -1, 'width': 2, 'height': 1, 'data': [1, 2]},"
                                 "{'x': 0, 'y': 15, 'width': 1, 'height': 2, 'data': [3, 0]}]},"
                                 "{'type': 'tilelayer', 'chunks': [], 'width': 0}]}"};
    const WeftMap *map = load_map(maps[_i]);
    const WeftTileLayer *layer = weft_map_layer(map, 0)->tiles;
    ck_assert_uint_eq(weft_tile_layer_get(layer, (WeftPoint){-1, -1}), 2);
    ck_assert_uint_eq(weft_tile_layer_get(layer, (WeftPoint){0, 15}), 3);
    assert_bounds(map, (WeftRect){-16, -16, 32, 32});
}

START_TEST(bounds_are_those_of_tileds_export) {
    const struct {
        const char *attributes;
        int width, height;
    } cases[] = {
        {"orientation='isometric'", 64, 32},
        {"orientation='staggered' staggeraxis='y' staggerindex='odd'", 88, 16},
        {"orientation='staggered' staggeraxis='x' staggerindex='even'", 48, 28},
        {"orientation='hexagonal' staggeraxis='y' hexsidelength='3'", 88, 17},
        {"orientation='hexagonal' staggeraxis='x' hexsidelength='6'", 60, 28},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[200];
        (void)snprintf(text, sizeof text,
                       "<map width='5' height='3' tilewidth='16' tileheight='8' %s/>",
                       cases[i].attributes);
        const WeftRect expected = {0, 0, cases[i].width, cases[i].height};
        assert_bounds(load_map(text), expected);
    }
}

START_TEST(the_bounds_of_an_infinite_isometric_map_hold_its_tiles) {
    const WeftMap *map =
        load_map("<map orientation='isometric' width='90' height='90' tilewidth='4' tileheight='2'"
                 " infinite='1'>" TMX_TILESET "<layer><data encoding='csv'>"
                 "<chunk x='0' y='0' width='1' height='1'>1</chunk></data></layer></map>");
    assert_bounds(map, (WeftRect){148, 0, 64, 32});
}

START_TEST(tilesets_are_found_from_the_file_that_names_them) {
    spell_file("砖 块.PNG", "wxyz/");
    write_quoted("a set.TSX", "<tileset tilewidth='1' tileheight='1'>"
                              "<image source='nowhere\\..\\砖 块.PNG' trans='000078'/></tileset>");
    write_quoted("set.json", "{" JSON_IMAGE ", 'transparentcolor': '#000064'}");
    assert_map_shows(load_map(JSON_START "'tilesets': [{'firstgid': 3, 'source': './a set.TSX'},"
                                         "{'firstgid': 1, 'source': 'set.json'}], 'layers': ["
                                         "{'type': 'tilelayer', 'data': [2, 3, 4, 99]}]}"),
                     "bw/../");
}

START_TEST(a_collection_has_whole_cut_and_embedded_images) {
    assert_map_shows(
        load_map("<map width='4' height='3' tilewidth='1' tileheight='1'><tileset firstgid='1'>"
                 "<tile id='7'><image source='abcd.png'/></tile>"
                 "<tile id='2' x='1' width='2'><image source='abcd.png'/></tile>"
                 "<tile id='3'><image format='png'><data encoding='base64'>iVBORw0KGgoAAAANSUhEUg"
                 "AAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGNgYEgFAABpAGbJUXKVAAAAAElFTkSuQmCC</data>"
                 "</image></tile></tileset>"
                 "<layer><data encoding='csv'>8,0,0,0,3,0,0,0,4,1,0,0</data></layer></map>"),
        "abcd/bc../e.../");
}

START_TEST(a_tile_can_be_offset_or_fitted_to_its_cell) {
    const char *const cases[][2] = {
        {"><tileoffset x='1' y='-2'/", "..../.ab./..../..../"},
        {"tilerendersize='grid'", "aabb/aabb/aabb/aabb/"},
        {"tilerendersize='grid' fillmode='preserve-aspect-fit'", "..../aabb/aabb/..../"}};
    char text[400];
    (void)snprintf(text, sizeof text,
                   "<map width='1' height='1' tilewidth='4' tileheight='4'><tileset firstgid='1'"
                   " tilewidth='2' tileheight='1' %s><image source='abcd.png'/></tileset>"
                   "<layer><data encoding='csv'>1</data></layer></map>",
                   cases[_i][0]);
    assert_map_shows(load_map(text), cases[_i][1]);
}

START_TEST(a_tile_is_animated) {
    const char *const maps[] = {
        TMX_START "><tileset firstgid='1' " TMX_IMAGE "<tile id='0'><animation>"
                  "<frame tileid='2' duration='100'/><frame tileid='3' duration='100'/>"
                  "</animation></tile></tileset><layer>" ALL_FOUR "</layer></map>",
        JSON_START "'tilesets': [{'firstgid': 1, " JSON_IMAGE ", 'tiles': {'0': {'animation': ["
                   "{'tileid': 2, 'duration': 100}, {'tileid': 3, 'duration': 100}]}}}],"
                   "'layers': [{'type': 'tilelayer', 'data': [1, 2, 3, 4]}]}"};
    const WeftMap *map = load_map(maps[_i]);
    assert_map_shows(map, "cb/cd/");
    Page page = begin_page("db/cd/");
    weft_draw_map(page.canvas, map, &(WeftMapStyle){.seconds = 0.15});
    assert_page(&page);
}

START_TEST(a_group_moves_and_hides_what_is_in_it) {
    const WeftMap *map = load_map(
        TMX("<group name='outer' offsetx='2'><group offsetx='-1' offsety='-1'><layer name='in'>"
            "<data encoding='csv'>1,2,3,4</data></layer></group></group>"
            "<layer name='out'><data encoding='csv'>0,0,4,0</data></layer>"));
    ck_assert_int_eq(weft_map_info(map)->layer_count, 4);
    WeftMapLayer *outer = weft_map_find_layer(map, "outer");
    ck_assert_ptr_eq(weft_map_find_layer(map, "in")->group->group, outer);
    assert_map_shows(map, ".ab/.cd/d../");

    Page page = begin_page(".cd/.../");
    weft_draw_map_layer(page.canvas, map, outer, NULL);
    assert_page(&page);
    outer->visible = false;
    assert_map_shows(map, ".../.../d../");
}

static uint32_t first_pixel(const WeftMap *map, WeftColor ground) {
    WeftPixels pixels = make_pixels(1, 1, WEFT_FORMAT_ARGB8888);
    WeftCanvas *canvas = weft_canvas_create(&pixels, NULL);
    weft_begin(canvas);
    weft_clear(canvas, ground);
    weft_draw_map(canvas, map, NULL);
    assert_ok(weft_end(canvas));
    const uint32_t pixel = pixel_at(&pixels, 0, 0);
    weft_canvas_destroy(canvas);
    free_pixels(&pixels);
    return pixel;
}

START_TEST(tints_and_opacities_multiply_and_a_mode_blends) {
    const WeftMap *map = load_map(
        TMX("<group opacity='0.6'><layer tintcolor='#55ffff80'>" ALL_FOUR "</layer></group>"));
    assert_pixel(first_pixel(map, 0), 0x3300000a); /* 97 * 128/255 * 85/255 * 0.6 */
    map = load_map(TMX("<group><layer mode='add'>" ALL_FOUR "</layer></group>"));
    assert_pixel(first_pixel(map, 0xff102001), 0xff102062);
}

START_TEST(an_image_layer_repeats_and_has_parallax) {
    const WeftMap *map =
        load_map(TMX_START " parallaxoriginx='3'><imagelayer/><group parallaxx='0.5'>"
                           "<imagelayer offsetx='1' offsety='1' repeatx='1'"
                           " parallaxx='0.5'><image source='abcd.png'/>"
                           "</imagelayer></group></map>");
    Page page = begin_page(_i ? "....../dabcda/" : "....../abcdab/");
    weft_translate(page.canvas, -4, 0);
    weft_draw_map(page.canvas, map, &(WeftMapStyle){.ignore_parallax = _i});
    assert_page(&page);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up_maps, tear_down_maps);
    tcase_add_loop_test(tests, every_encoding_gives_the_same_tiles, 0,
                        sizeof encoded / sizeof *encoded);
    tcase_add_test(tests, a_gid_past_a_signed_int_is_a_tile_turned_clockwise);
    tcase_add_test(tests, a_margin_is_needed_only_before_the_first_tile);
    tcase_add_loop_test(tests, chunks_may_be_negative_and_bounds_are_whole_blocks, 0, 2);
    tcase_add_test(tests, bounds_are_those_of_tileds_export);
    tcase_add_test(tests, the_bounds_of_an_infinite_isometric_map_hold_its_tiles);
    tcase_add_test(tests, tilesets_are_found_from_the_file_that_names_them);
    tcase_add_test(tests, a_collection_has_whole_cut_and_embedded_images);
    tcase_add_loop_test(tests, a_tile_can_be_offset_or_fitted_to_its_cell, 0, 3);
    tcase_add_loop_test(tests, a_tile_is_animated, 0, 2);
    tcase_add_test(tests, a_group_moves_and_hides_what_is_in_it);
    tcase_add_test(tests, tints_and_opacities_multiply_and_a_mode_blends);
    tcase_add_loop_test(tests, an_image_layer_repeats_and_has_parallax, 0, 2);
}
