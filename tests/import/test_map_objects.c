/* A map's objects, templates and properties. */
#include "tests/support/maps.h"

#include <stdio.h>

static void assert_near(WeftVector actual, float x, float y) {
    ck_assert_float_eq_tol(actual.x, x, 1e-4F);
    ck_assert_float_eq_tol(actual.y, y, 1e-4F);
}

static const char *const shapes[] = {
    TMX("<objectgroup><object id='7' name='wall' class='solid' x='1.5' y='2' width='3' height='4'"
        " rotation='90'/><object name='pond' type='water'><ellipse/></object>"
        "<object name='hill' x='10'><polygon points='0,0 2.5,-1e1 -3,4'/></object>"
        "<object name='sign' visible='0'><text wrap='1'>a &amp; b</text></object>"
        "<object name='start'><point/></object></objectgroup>"),
    JSON("{'type': 'objectgroup', 'objects': [{'id': 7, 'name': 'wall', 'class': 'solid', 'x': 1.5,"
         " 'y': 2, 'width': 3, 'height': 4, 'rotation': 90, 'ellipse': false},"
         "{'name': 'pond', 'type': 'water', 'ellipse': true}, {'name': 'hill', 'x': 10,"
         " 'polygon': [{'x': 0, 'y': 0}, {'x': 2.5, 'y': -10}, {'x': -3, 'y': 4}]},"
         "{'name': 'sign', 'visible': false, 'text': {'text': 'a & b'}},"
         "{'name': 'start', 'point': true}]}")};

START_TEST(shapes_are_read_and_not_drawn) {
    const WeftMap *map = load_map(shapes[_i]);
    const WeftMapObject *wall = weft_map_find_object_by_id(map, 7);
    ck_assert(wall->kind == WEFT_OBJECT_RECTANGLE && strcmp(wall->type, "solid") == 0);
    assert_near(weft_transform_apply(weft_map_object_transform(map, wall), wall->size), -2.5F, 5);
    const WeftMapObject *pond = weft_map_find_object(map, "pond");
    ck_assert(pond->kind == WEFT_OBJECT_ELLIPSE && strcmp(pond->type, "water") == 0);
    const WeftMapObject *hill = weft_map_find_object(map, "hill");
    ck_assert(hill->kind == WEFT_OBJECT_POLYGON && hill->point_count == 3);
    assert_near(hill->points[1], 2.5F, -10);
    const WeftMapObject *sign = weft_map_find_object(map, "sign");
    ck_assert(sign->kind == WEFT_OBJECT_TEXT && !sign->visible);
    ck_assert_str_eq(sign->text, "a & b");
    ck_assert_int_eq(weft_map_find_object(map, "start")->kind, WEFT_OBJECT_POINT);
    assert_map_shows(map, "../../");
    ck_assert_ptr_null(weft_map_find_object(map, "ghost"));
    assert_error_has("no object \"ghost\"");
}

START_TEST(isometric_objects_come_in_screen_coordinates) {
    const WeftMap *map =
        load_map("<map orientation='isometric' width='4' height='3' tilewidth='32' tileheight='16'>"
                 "<objectgroup><object name='cell' x='16' y='0' width='16' height='16'/>"
                 "</objectgroup></map>");
    const WeftMapObject *object = weft_map_find_object(map, "cell");
    const WeftTransform transform = weft_map_object_transform(map, object);
    assert_near(object->position, 64, 8);
    assert_near(weft_transform_apply(transform, (WeftVector){16, 0}), 80, 16);
    const WeftPoint cell = weft_tile_grid_cell_at(
        &weft_map_info(map)->grid, weft_transform_apply(transform, (WeftVector){8, 8}));
    ck_assert(cell.x == 1 && cell.y == 0);
}

START_TEST(a_tile_object_is_aligned_flipped_stretched_and_turned) {
    const char *const cases[][3] = {
        {"unspecified", "gid='1'", "..../..ab/..../..../"},
        {"topright", "gid='2147483649'", "..../..../ba../..../"},
        {"center", "gid='1' width='4' height='2'", "..../aabb/aabb/..../"},
        {"bottomleft", "gid='1' rotation='90'", "..../..../..a./..b./"},
        {"bottomleft", "gid='536870913'", "..a./..b./..../..../"},
        {"bottomleft", "gid='1' visible='0'", "..../..../..../..../"},
    };
    char text[400];
    (void)snprintf(text, sizeof text,
                   "<map width='4' height='4' tilewidth='1' tileheight='1'><tileset firstgid='1'"
                   " tilewidth='2' tileheight='1' objectalignment='%s'><image source='abcd.png'/>"
                   "</tileset><objectgroup><object x='2' y='2' %s/></objectgroup></map>",
                   cases[_i][0], cases[_i][1]);
    assert_map_shows(load_map(text), cases[_i][2]);
}

#define OVERLAPPING "<object gid='1' y='2' height='2'/><object gid='2' y='1'/></objectgroup>"

START_TEST(objects_are_drawn_from_the_top_down_or_in_the_files_order) {
    assert_map_shows(load_map(TMX("<objectgroup>" OVERLAPPING)), "a./a./");
    const WeftMap *map = load_map(TMX("<objectgroup draworder='index'>" OVERLAPPING));
    assert_map_shows(map, "b./a./");
    weft_map_layer(map, 0)->objects[1].position.x = 1;
    assert_map_shows(map, "ab/a./");
}

START_TEST(half_a_pixel_rounds_up_as_it_does_in_tiled) {
    assert_map_shows(load_map(TMX("<objectgroup><object gid='1' x='0.5' y='1.5'/></objectgroup>")),
                     "../.a/");
}

START_TEST(with_a_depth_step_an_object_is_in_the_row_that_it_stands_in) {
    const WeftMap *map =
        load_map(TMX("<objectgroup><object gid='4' y='2' height='2'/></objectgroup>"
                     "<layer><data encoding='csv'>1,1,2,2</data></layer>"));
    Page page = begin_page("da/bb/");
    weft_draw_map(page.canvas, map, &(WeftMapStyle){.depth_step = 1});
    assert_page(&page);
}

static const char *const typed[] = {
    TMX("<properties><property name='s'>a\nb</property><property name='i' type='int' value='-3'/>"
        "<property name='b' type='bool' value='true'/>"
        "<property name='c' type='color' value='#80112233'/>"
        "<property name='f' type='file' value='x/../next.tmx'/>"
        "<property name='k' type='class'><properties><property name='hp' type='float' value='1.5'/>"
        "</properties></property><property name='l' type='list'><item value='x'/>"
        "<item type='object' value='9'/></property></properties>"),
    JSON_START "'layers': [], 'properties': [{'name': 's', 'type': 'string', 'value': 'a\\nb'},"
               "{'name': 'i', 'type': 'int', 'value': -3},"
               "{'name': 'b', 'type': 'bool', 'value': true},"
               "{'name': 'c', 'type': 'color', 'value': '#80112233'},"
               "{'name': 'f', 'type': 'file', 'value': 'next.tmx'},"
               "{'name': 'k', 'type': 'class', 'value': {'hp': 1.5}}, {'name': 'l', 'type': 'list',"
               " 'value': [{'type': 'string', 'value': 'x'}, {'type': 'object', 'value': 9}]}]}",
    JSON_START "'layers': [], 'propertytypes': {'f': 'file', 'c': 'color'}, 'properties': {"
               "'s': 'a\\nb', 'i': -3, 'b': true, 'c': '#80112233', 'f': 'next.tmx',"
               "'k': {'hp': 1.5}, 'l': [{'value': 'x'}, {'type': 'object', 'value': 9}]}}"};

START_TEST(properties_keep_their_types) {
    const WeftProperties *all = &weft_map_info(load_map(typed[_i]))->properties;
    ck_assert_str_eq(weft_property_text(all, "s", ""), "a\nb");
    ck_assert_int_eq(weft_property_find(all, "i")->kind, WEFT_PROPERTY_INT);
    ck_assert(weft_property_number(all, "i", 0) == -3 && weft_property_number(all, "b", 0) == 1);
    assert_pixel(weft_property_find(all, "c")->color, 0x80112233);
    const Path next = scratch_path("next.tmx");
    ck_assert_str_eq(weft_property_text(all, "f", ""), next.text);
    ck_assert(weft_property_number(&weft_property_find(all, "k")->members, "hp", 0) == 1.5);
    const WeftProperties *list = &weft_property_find(all, "l")->members;
    ck_assert(list->count == 2 && list->items[1].kind == WEFT_PROPERTY_OBJECT);
    ck_assert(weft_property_number(all, "s", 7) == 7 && weft_property_number(all, "z", 7) == 7);
    ck_assert_ptr_null(weft_property_text(all, "i", NULL));
}

START_TEST(an_object_inherits_from_its_template_tile_and_tileset) {
    write_quoted("set.tsx",
                 "<tileset " TMX_IMAGE
                 "<properties><property name='c' value='tileset'/></properties>"
                 "<tile id='1' type='coin'>"
                 "<properties><property name='b' value='tile'/></properties>"

                 "<objectgroup><object x='0.5' width='2'/></objectgroup></tile></tileset>");
    write_quoted("coin.tx", "<template><tileset firstgid='11' source='set.tsx'/>"
                            "<object name='gold' gid='12' width='2'>"
                            "<properties><property name='a' value='template'/></properties>"
                            "</object></template>");
    /* In the first, only the template has the tileset. */
    const WeftMap *map = load_map(
        _i ? TMX("<tileset firstgid='50' source='./set.tsx'/><objectgroup>"
                 "<object template='coin.tx' y='1'/><object template='coin.tx' name='odd' gid='3'"
                 " y='2' width='1'/></objectgroup>")
           : JSON("{'type': 'objectgroup', 'objects': [{'template': 'coin.tx', 'y': 1},"
                  "{'template': 'coin.tx', 'name': 'odd', 'gid': 3, 'y': 2, 'width': 1}]}"));
    assert_map_shows(map, "bb/c./");
    const WeftMapObject *gold = weft_map_find_object(map, "gold");
    ck_assert_uint_eq(gold->tile, _i ? 51 : 6);
    ck_assert_str_eq(gold->type, "coin");
    ck_assert_str_eq(weft_property_text(&gold->properties, "a", ""), "template");
    ck_assert_str_eq(weft_property_text(&gold->properties, "b", ""), "tile");
    ck_assert_str_eq(weft_property_text(&gold->properties, "c", ""), "tileset");
    const WeftProperties *odd = &weft_map_find_object(map, "odd")->properties;
    ck_assert(weft_property_find(odd, "a") && !weft_property_find(odd, "b"));

    const WeftMapTile *tile = weft_map_tile(map, gold->tile | WEFT_TILE_FLIP_VERTICAL);
    ck_assert(tile->shape_count == 1 && tile->shapes[0].position.x == 0.5F);
    ck_assert_str_eq(weft_map_tile(map, 9999)->type, "");
}

START_TEST(tile_properties_of_old_json_are_read) {
    const WeftMap *map =
        load_map(JSON_START "'layers': [], 'tilesets': [{'firstgid': 1, " JSON_IMAGE
                            ", 'tiles': {'2': {'type': 'lava'}},"
                            "'tileproperties': {'2': {'heat': 9}, '77': {}}}]}");
    ck_assert_str_eq(weft_map_tile(map, 3)->type, "lava");
    ck_assert(weft_property_number(&weft_map_tile(map, 3)->properties, "heat", 0) == 9);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up_maps, tear_down_maps);
    tcase_add_loop_test(tests, shapes_are_read_and_not_drawn, 0, 2);
    tcase_add_test(tests, isometric_objects_come_in_screen_coordinates);
    tcase_add_loop_test(tests, a_tile_object_is_aligned_flipped_stretched_and_turned, 0, 6);
    tcase_add_test(tests, objects_are_drawn_from_the_top_down_or_in_the_files_order);
    tcase_add_test(tests, half_a_pixel_rounds_up_as_it_does_in_tiled);
    tcase_add_test(tests, with_a_depth_step_an_object_is_in_the_row_that_it_stands_in);
    tcase_add_loop_test(tests, properties_keep_their_types, 0, 3);
    tcase_add_loop_test(tests, an_object_inherits_from_its_template_tile_and_tileset, 0, 2);
    tcase_add_test(tests, tile_properties_of_old_json_are_read);
}
