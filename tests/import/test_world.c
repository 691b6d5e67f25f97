/* LDtk projects and Tiled worlds. */
#include "tests/support/allocations.h"
#include "tests/support/maps.h"

#include <weft/import.h>

/* Its tileset is "abef/cdgh/": two tiles of 2x2. */
#define PROJECT(rest)                                                                              \
    "{'jsonVersion': '1.5.3', 'defs': {'layers': [{'uid': 7, 'parallaxFactorX': 0.25,"             \
    "'intGridValues': [{'value': 3, 'identifier': 'lava'}]}], 'tilesets': [{'uid': 9,"             \
    "'relPath': 'tiles.png', 'pxWid': 4, 'pxHei': 2, 'tileGridSize': 2,"                           \
    "'customData': [{'tileId': 1, 'data': 'hot'}], 'enumTags': [{'enumValueId': 'Solid', "         \
    "'tileIds': [1]}]}]}," rest "}"
#define LEVEL(rest)                                                                                \
    "'worldLayout': 'Free', 'levels': [{'identifier': 'A', 'pxWid': 4, 'pxHei': 2, " rest "}]"
#define LAYERS(list) PROJECT(LEVEL("'layerInstances': [" list "]"))
#define LAYER(type, rest)                                                                          \
    "{'__identifier': 'L', '__type': '" type "', '__cWid': 2, '__cHei': 1, '__gridSize': 2,"       \
    "'__tilesetDefUid': 9, 'layerDefUid': 7, " rest "}"
#define FIRST_TILE LAYER("Tiles", "'gridTiles': [{'px': [0, 0], 'src': [0, 0]}]")

static Path save(const char *text) {
    spell_file("tiles.png", "abef/cdgh/");
    return write_quoted("a.world", text);
}

static WeftWorld *load_world(const char *text) {
    WeftWorld *world = weft_world_load(map_cache, save(text).text, NULL);
    assert_made(world);
    return world;
}

static void assert_world_shows(const WeftWorld *world, const char *expected) {
    Page page = begin_page(expected);
    const WeftRect bounds = weft_world_info(world)->bounds;
    ck_assert(bounds.width == page.pixels.width && bounds.height == page.pixels.height);
    weft_translate(page.canvas, (float)-bounds.x, (float)-bounds.y);
    weft_draw_world(page.canvas, world, &(WeftMapStyle){.ignore_parallax = true});
    assert_page(&page);
}

START_TEST(tiles_are_drawn_in_the_files_order_on_or_off_the_grid) {
    const char *const cases[][2] = {
        {LAYERS(LAYER("Tiles", "'gridTiles': [{'px': [0, 0], 'src': [2, 0], 'f': 1}, {'px': [2, "
                               "0], 'src': [0, 0], 'f': 2}]")),
         "fecd/hgab/"},
        {LAYERS(LAYER("AutoLayer", "'gridTiles': [], 'autoLayerTiles': [{'px': [1, 0], 'src': [0, "
                                   "0]}, {'px': [2, 0], 'src': [2, 0], 'f': 3}]")),
         ".ahg/.cfe/"},
        {LAYERS(LAYER("Tiles", "'gridTiles': [{'px': [0, 0], 'src': [0, 0]}, {'px': [0, 0], 'src': "
                               "[2, 0]}, {'px': [2, 0], 'src': [0, 0], 'a': 0}]")),
         "ef../gh../"},
        {LAYERS(LAYER("Tiles", "'__pxTotalOffsetX': 1, '__pxTotalOffsetY': 1, 'gridTiles': [{'px': "
                               "[0, 0], 'src': [2, 0]}]") "," FIRST_TILE),
         "ab../cef./"},
        {LAYERS(LAYER("Tiles", "'visible': false, 'gridTiles': [{'px': [0, 0], 'src': [2, 0]}]")),
         "..../..../"},
        {PROJECT(LEVEL("'__bgColor': '#00007a', 'bgRelPath': 'abcd.png', '__bgPos': {'topLeftPx': "
                       "[0, 1], 'scale': [2, 1], 'cropRect': [1, 0, 2, 1]}")),
         "zzzz/bbcc/"},
    };
    WeftWorld *world = load_world(cases[_i][0]);
    assert_world_shows(world, cases[_i][1]);
    weft_world_destroy(world);
}

START_TEST(a_level_ends_at_its_bounds) {
    WeftWorld *world =
        load_world(LAYERS(LAYER("Tiles", "'gridTiles': [{'px': [3, 0], 'src': [0, 0]}]")));
    Page page = begin_page("...a./...c./");
    weft_draw_map(page.canvas, weft_world_level(world, 0)->map,
                  &(WeftMapStyle){.ignore_parallax = true});
    assert_page(&page);
    weft_world_destroy(world);
}

START_TEST(an_int_grid_has_values_and_its_tiles_have_properties) {
    const char *const files[] = {
        LAYERS(LAYER("IntGrid",
                     "'intGridCsv': [0, 3], 'autoLayerTiles': [{'px': [0, 0], 'src': [2, 0]}]")),
        LAYERS(LAYER("IntGrid", "'intGrid': [{'coordId': 1, 'v': 2}], 'autoLayerTiles': [{'px': "
                                "[0, 0], 'src': [2, 0]}]"))};
    WeftWorld *world = load_world(files[_i]);
    const WeftMap *map = weft_world_find_level(world, "A")->map;
    const WeftMapLayer *layer = weft_map_find_layer(map, "L");
    const WeftPoint cell = weft_tile_grid_cell_at(weft_map_layer_grid(layer), (WeftVector){2, 1});
    ck_assert_uint_eq(weft_tile_layer_get(weft_map_layer_values(layer), cell), 3);
    ck_assert_uint_eq(weft_tile_layer_get(weft_map_layer_values(layer), (WeftPoint){0}), 0);
    ck_assert(weft_property_number(&layer->properties, "lava", 0) == 3);
    ck_assert(layer->parallax.x == 0.75F && layer->parallax.y == 1);
    const WeftMapTile *tile = weft_map_tile(map, weft_tile_layer_get(layer->tiles, (WeftPoint){0}));
    ck_assert_str_eq(weft_property_text(&tile->properties, "data", ""), "hot");
    ck_assert(weft_property_number(&tile->properties, "Solid", 0) == 1);
    weft_world_destroy(world);
}

START_TEST(an_entity_has_its_fields_and_is_drawn_once_it_is_made_visible) {
    WeftWorld *world = load_world(LAYERS(
        LAYER("Entities",
              "'entityInstances': [{'__identifier': 'Door', 'iid': 'd1', 'px': [2, 2], 'width': 2,"
              "'height': 1, '__pivot': [0.5, 1], '__tags': ['wood'],"
              "'__tile': {'tilesetUid': 9, 'x': 1, 'y': 0, 'w': 2, 'h': 1}, 'fieldInstances': ["
              "{'__identifier': 'speed', '__type': 'Float', '__value': 2},"
              "{'__identifier': 'none', '__type': 'Int', '__value': null},"
              "{'__identifier': 'tints', '__type': 'Array<Color>', '__value': [null, '#102030']},"
              "{'__identifier': 'loot', '__type': 'Array<Int>', '__value': [4, 5]},"
              "{'__identifier': 'song', '__type': 'FilePath', '__value': 'x/../a.ogg'},"
              "{'__identifier': 'to', '__type': 'EntityRef', '__value': {'entityIid': 'd1'}}]}]")));
    WeftLevel *level = NULL;
    WeftMapObject *door = weft_world_find_entity(world, "d1", &level);
    ck_assert_ptr_eq(door, weft_map_find_object(level->map, "Door"));
    const WeftProperties *fields = &door->properties;
    ck_assert_int_eq(weft_property_find(fields, "speed")->kind, WEFT_PROPERTY_FLOAT);
    ck_assert(weft_property_number(fields, "none", 8) == 8 &&
              weft_property_number(fields, "wood", 0) == 1);
    assert_pixel(weft_property_find(fields, "tints")->members.items[1].color, 0xff102030);
    ck_assert(weft_property_find(fields, "loot")->members.items[1].number == 5);
    const Path song = scratch_path("a.ogg");
    ck_assert_str_eq(weft_property_text(fields, "song", ""), song.text);
    ck_assert_str_eq(
        weft_property_text(&weft_property_find(fields, "to")->members, "entityIid", ""), "d1");
    assert_world_shows(world, "..../..../");
    door->visible = true;
    assert_world_shows(world, "..../.be./");
    weft_world_destroy(world);
}

START_TEST(levels_lie_by_their_layout_and_depth_and_only_the_first_world_shows) {
    WeftWorld *world =
        load_world(PROJECT("'levels': [], 'worlds': [{'worldLayout': 'GridVania', 'levels': ["
                           "{'iid': 'top', 'worldX': -1, 'worldDepth': 1, 'pxWid': 2, 'pxHei': 1, "
                           "'__bgColor': '#000078'},"
                           "{'pxWid': 2, 'pxHei': 2, 'layerInstances': [" FIRST_TILE "]}]},"
                           "{'identifier': 'Second', 'worldLayout': 'LinearVertical', 'levels': ["
                           "{'worldY': -1, 'pxWid': 9, 'pxHei': 9, '__bgColor': '#ff0000'}, "
                           "{'pxWid': 1, 'pxHei': 1}]}]"));
    assert_world_shows(world, "xxb/.cd/");
    ck_assert_str_eq(weft_world_level_at(world, (WeftVector){0.5F, 0})->id, "top");
    ck_assert_ptr_null(weft_world_level_at(world, (WeftVector){5, 5}));
    ck_assert_str_eq(weft_world_level(world, 3)->world, "Second");
    ck_assert_int_eq(weft_world_level(world, 3)->position.y, 9 + 32);
    weft_world_destroy(world);
}

START_TEST(one_level_can_be_loaded_without_the_files_of_the_others) {
    write_quoted("b.ldtkl", "{'layerInstances': [" FIRST_TILE "]}");
    const Path path = save(PROJECT(LEVEL(
        "'layerInstances': null, 'externalRelPath': 'gone.ldtkl'},"
        "{'identifier': 'B', 'worldX': 5, 'pxWid': 2, 'pxHei': 2, 'externalRelPath': 'b.ldtkl'")));
    WeftWorld *outline = weft_world_load_outline(path.text, NULL);
    const WeftLevel *level = weft_world_level_at(outline, (WeftVector){6, 1});
    ck_assert(level && !level->map);
    WeftMap *map = weft_world_load_level(map_cache, path.text, level->name, NULL);
    weft_world_destroy(outline);
    assert_map_shows(map, "ab/cd/");
    weft_map_destroy(map);
    ck_assert_uint_eq(weft_cache_stats(map_cache).sprites, 0);
    ck_assert_ptr_null(weft_world_load_level(map_cache, path.text, "C", NULL));
    assert_error_has("a.world has no level \"C\"");
    ck_assert_ptr_null(weft_world_load(map_cache, path.text, NULL));
    assert_error_has("gone.ldtkl");
    ck_assert_ptr_null(weft_map_load(map_cache, path.text, NULL));
    assert_error_has("see weft_world_load");
}

START_TEST(a_tiled_world_places_listed_maps_and_those_that_fit_a_pattern) {
    write_quoted("home.tmx", TMX("<layer><data encoding='csv'>1,2,3,4</data></layer>"));
    write_quoted("x01-y0.tmx", TMX("<layer><data encoding='csv'>4,0,0,4</data></layer>"));
    WeftWorld *world = load_world(
        "{'maps': [{'fileName': 'home.tmx', 'x': -1, 'y': 1}], 'patterns':"
        "[{'regexp': 'x0*(\\\\d+)-y(\\\\d+)\\\\.tmx', 'multiplierX': 3, 'offsetX': -1}]}");
    assert_world_shows(world, "...d./ab..d/cd.../");
    ck_assert_int_eq(weft_world_find_level(world, "x01-y0.tmx")->position.x, 2);
    weft_world_destroy(world);
}

START_TEST(a_broken_or_oversized_world_is_refused_with_its_cause) {
    const char *const cases[][2] = {
        {LAYERS(LAYER("IntGrid", "'intGridCsv': [1]")), "\"intGridCsv\" is not 2x1 numbers"},
        {LAYERS(LAYER("IntGrid", "'intGridCsv': [1, -1]")), "an IntGrid has the value -1"},
        {LAYERS(LAYER("Tiles", "'gridTiles': [{'px': [0], 'src': [0, 0]}]")),
         "\"px\" is not a list of 2"},
        {LAYERS("{'__cWid': 20000, '__cHei': 20000, '__gridSize': 1}"), "limit of 134217728 cells"},
        {PROJECT(LEVEL("'worldX': 20000000")), "limit of 16777216 pixels"},
        {PROJECT(LEVEL("'bgRelPath': 'sky.png'")), "sky.png"},
        {"{'maps': [{'fileName': 'a.world'}]}", "not a map, but a world"},
        {"{'patterns': [{'regexp': '(a'}]}", "\"regexp\" is broken"},
        {"{'patterns': [{'regexp': '(a)'}]}", "needs 2 captures"},
    };
    ck_assert_ptr_null(weft_world_load(map_cache, save(cases[_i][0]).text, NULL));
    assert_error_has(cases[_i][1]);
    ck_assert_uint_eq(weft_cache_stats(map_cache).sprites, 0);
}

static WeftStatus load_and_destroy(const void *path) {
    WeftSpriteCache *cache = weft_cache_create(NULL);
    WeftWorld *world = cache ? weft_world_load(cache, path, NULL) : NULL;
    const WeftStatus status = world ? WEFT_OK : weft_error_status();
    weft_world_destroy(world);
    weft_cache_destroy(cache);
    return status;
}

START_TEST(a_load_survives_each_failed_allocation) {
    fail_each_allocation(load_and_destroy, "examples/gallery/files/island.ldtk");
    fail_each_allocation(load_and_destroy, "examples/gallery/files/coast.world");
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up_maps, tear_down_maps);
    tcase_add_loop_test(tests, tiles_are_drawn_in_the_files_order_on_or_off_the_grid, 0, 6);
    tcase_add_test(tests, a_level_ends_at_its_bounds);
    tcase_add_loop_test(tests, an_int_grid_has_values_and_its_tiles_have_properties, 0, 2);
    tcase_add_test(tests, an_entity_has_its_fields_and_is_drawn_once_it_is_made_visible);
    tcase_add_test(tests, levels_lie_by_their_layout_and_depth_and_only_the_first_world_shows);
    tcase_add_test(tests, one_level_can_be_loaded_without_the_files_of_the_others);
    tcase_add_test(tests, a_tiled_world_places_listed_maps_and_those_that_fit_a_pattern);
    tcase_add_loop_test(tests, a_broken_or_oversized_world_is_refused_with_its_cause, 0, 9);
    tcase_add_test(tests, a_load_survives_each_failed_allocation);
}
