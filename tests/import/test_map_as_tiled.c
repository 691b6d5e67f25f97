/* Maps whose meaning comes from Tiled's source, and maps with parts that cannot be drawn. */
#include "tests/support/maps.h"

#define ALL_FOUR "<data encoding='csv'>1,2,3,4</data>"
#define GROUND "<layer>" ALL_FOUR "</layer>"

static WeftSprite *sprite_at(const WeftMap *map, WeftTile tile, double seconds) {
    return weft_tileset_look(weft_map_info(map)->tileset, tile, seconds).sprite;
}

START_TEST(an_animation_stops_on_its_first_frame_of_0_ms) {
    const WeftMap *map =
        load_map(TMX_START "><tileset firstgid='1' " TMX_IMAGE "<tile id='0'><animation>"
                           "<frame tileid='1' duration='100'/><frame tileid='2' duration='0'/>"
                           "<frame tileid='3' duration='100'/></animation></tile></tileset></map>");
    ck_assert_ptr_eq(sprite_at(map, 1, 0.05), sprite_at(map, 2, 0));
    for (int step = 2; step < 40; step++) {
        ck_assert_ptr_eq(sprite_at(map, 1, step * 0.05), sprite_at(map, 3, 0));
    }
}

START_TEST(a_hexagon_has_two_equal_points_whatever_its_size) {
    static const struct {
        const char *text;
        WeftPoint cell;
        WeftArea area;
        WeftRect bounds;
    } cases[] = {
        {"<map orientation='hexagonal' width='1' height='20' tilewidth='16' tileheight='15'"
         " hexsidelength='7'/>",
         {0, 19},
         {8, 209, 16, 15},
         {0, 0, 24, 224}},
        {"<map orientation='hexagonal' width='20' height='1' tilewidth='15' tileheight='16'"
         " hexsidelength='7' staggeraxis='x'/>",
         {19, 0},
         {209, 8, 15, 16},
         {0, 0, 224, 24}},
        {"<map orientation='hexagonal' width='1' height='20' tilewidth='17' tileheight='16'"
         " hexsidelength='7'/>",
         {0, 19},
         {8, 209, 16, 15},
         {0, 0, 24, 224}},
    };
    const WeftMapInfo *info = weft_map_info(load_map(cases[_i].text));
    const WeftArea area = weft_tile_grid_area(&info->grid, cases[_i].cell);
    ck_assert_mem_eq(&area, &cases[_i].area, sizeof area);
    ck_assert_mem_eq(&info->bounds, &cases[_i].bounds, sizeof info->bounds);
}

/* The first pixel of a map drawn on an opaque ground; 0 if the frame fails. */
static uint32_t draw_first(const WeftMap *map, float shift) {
    WeftPixels pixels = make_pixels(160, 1, WEFT_FORMAT_ARGB8888);
    WeftCanvas *canvas = weft_canvas_create(&pixels, NULL);
    weft_begin(canvas);
    weft_clear(canvas, 0xff102001);
    weft_draw_map(canvas, map, NULL);
    const uint32_t pixel = weft_end(canvas) == WEFT_OK ? pixel_at(&pixels, (int)shift, 0) : 0;
    weft_canvas_destroy(canvas);
    free_pixels(&pixels);
    return pixel;
}

START_TEST(a_groups_mode_in_a_file_is_not_its_layers) {
    assert_pixel(draw_first(load_map(TMX("<group mode='screen'>" GROUND "</group>")), 0),
                 0xff000061);
    const WeftMap *map = load_map(TMX("<group mode='add'>" GROUND "</group>"));
    assert_pixel(draw_first(map, 0), 0xff000061);
    weft_map_layer(map, 0)->blend = WEFT_BLEND_ADD;
    assert_pixel(draw_first(map, 0), 0xff102062);
}

START_TEST(parallax_follows_tileds_manual) {
    const WeftMap *map = load_map(TMX_START " parallaxoriginx='40'>" TMX_TILESET
                                            "<layer parallaxx='0.5'>" ALL_FOUR "</layer></map>");
    assert_pixel(draw_first(map, 20), 0xff000061); /* (1 - 0.5) * (80 - 40) */
}

#define LOST_ATLAS                                                                                 \
    "<tileset firstgid='5' tilecount='2'><image source='gone.png'/><tile id='1'><properties>"      \
    "<property name='solid' type='int' value='7'/></properties></tile></tileset>"
#define LOST_PICTURE                                                                               \
    "<tileset firstgid='5'><tile id='0'><image source='gone.png'/></tile>"                         \
    "<tile id='1'><image source='abcd.png'/><animation><frame tileid='1' duration='9'/>"           \
    "<frame tileid='0' duration='9'/></animation></tile></tileset>"
#define ONE_OF(id) "<data encoding='csv'>0,0,0," #id "</data>"

/* Each has a layer named "x" that cannot be drawn. */
#define UNDRAWABLE(visible)                                                                        \
    {                                                                                              \
        TMX(GROUND "<layer name='x' mode='screen' " visible ">" ALL_FOUR "</layer>"),              \
            TMX(GROUND "<imagelayer name='x' " visible                                             \
                       "><image source='gone.png'/></imagelayer>"),                                \
            TMX(GROUND "<group name='x' " visible "><imagelayer><image source='level.map'/>"       \
                       "</imagelayer></group>"),                                                   \
            TMX(LOST_ATLAS GROUND "<layer name='x' " visible ">" ONE_OF(6) "</layer>"),            \
            TMX(LOST_PICTURE GROUND "<layer name='x' " visible ">" ONE_OF(6) "</layer>"),          \
            TMX(LOST_PICTURE GROUND "<objectgroup name='x' " visible                               \
                                    "><object gid='5'/></objectgroup>")                            \
    }

static const char *const hidden[] = UNDRAWABLE("visible='0'");
static const char *const shown[] = UNDRAWABLE("");
static const char *const causes[] = {
    "\"screen\" on layer \"x\"", "gone.png", "level.map", "gone.png", "gone.png", "gone.png"};

START_TEST(a_layer_that_cannot_be_drawn_is_an_error_only_when_it_shows) {
    const WeftMap *map = load_map(hidden[_i]);
    assert_pixel(draw_first(map, 0), 0xff000061);
    weft_map_find_layer(map, "x")->visible = true;
    weft_fail(WEFT_OK, "%s", "");
    assert_pixel(draw_first(map, 0), 0);
    assert_error_has(causes[_i]);

    ck_assert_ptr_null(weft_map_load(map_cache, write_quoted("level.map", shown[_i]).text, NULL));
    assert_error_has(causes[_i]);
}

START_TEST(tiles_without_their_image_keep_their_properties) {
    const WeftMap *map = load_map(TMX(LOST_ATLAS GROUND));
    ck_assert(weft_property_number(&weft_map_tile(map, 6)->properties, "solid", 0) == 7);
}

static WeftMap *load_report(const char *name) {
    WeftMap *map = weft_map_load(map_cache, data_path("inputs/reports/%s.tmx", name).text, NULL);
    assert_made(map);
    return map;
}

START_TEST(the_reported_maps_are_right) {
    if (!have_test_data("the reported maps")) return;
    WeftMap *map = load_report("hold");
    ck_assert_ptr_eq(sprite_at(map, 1, 7.05), sprite_at(map, 3, 0));
    weft_map_destroy(map);
    map = load_report("hex_odd");
    ck_assert_float_eq(weft_tile_grid_area(&weft_map_info(map)->grid, (WeftPoint){0, 19}).y, 209);
    weft_map_destroy(map);
    const struct {
        const char *name;
        float x;
        uint32_t pixel;
    } cases[] = {{"group_mode", 0, 0xff00ff00},
                 {"screen_hidden", 0, 0xffff0000},
                 {"unused_missing", 0, 0xffff0000},
                 {"parallax", 20, 0xffff0000},
                 {"parallax", 19, 0xff102001}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        map = load_report(cases[i].name);
        assert_pixel(draw_first(map, cases[i].x), cases[i].pixel);
        weft_map_destroy(map);
    }
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up_maps, tear_down_maps);
    tcase_add_test(tests, an_animation_stops_on_its_first_frame_of_0_ms);
    tcase_add_loop_test(tests, a_hexagon_has_two_equal_points_whatever_its_size, 0, 3);
    tcase_add_test(tests, a_groups_mode_in_a_file_is_not_its_layers);
    tcase_add_test(tests, parallax_follows_tileds_manual);
    tcase_add_loop_test(tests, a_layer_that_cannot_be_drawn_is_an_error_only_when_it_shows, 0,
                        sizeof hidden / sizeof *hidden);
    tcase_add_test(tests, tiles_without_their_image_keep_their_properties);
    tcase_add_test(tests, the_reported_maps_are_right);
}
