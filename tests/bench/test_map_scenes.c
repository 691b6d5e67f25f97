/* Tiled maps as scenes. */
#include "bench/renderers/renderer.h"
#include "bench/scenes/catalog.h"
#include "tests/support/maps.h"
#include "tests/support/test.h"

#include <stdlib.h>

static const char *const samples[] = {
    "bevy/maps/isometric/finite_diamond.tmx",
    "excalibur/test/unit/tiled/parser-spec/orthogonal-complex.tmj",
    "melonjs/perspective_walls.tmx",
    "pytiled/map_tests/hexagonal/map.json",
    "rs-tiled/tiled_base64_zlib_infinite.tmx",
    "rs-tiled/tiled_flipped.tmx",
    "sticker-knight/map/sandbox.tmx",
    "tileson/test-maps/feature_111_demo_map.json",
    "tileson/test-maps/margin-space-map.json",
};

/* A translucent layer's tint is rounded once more in the scene's art. */
START_TEST(a_map_that_fits_the_frame_gives_the_picture_that_weft_draws_of_it) {
    const Path path = data_path("inputs/maps/%s", samples[_i]);
    WeftMap *map = weft_map_load(map_cache, path.text, NULL);
    assert_made(map);
    const WeftRect bounds = weft_map_info(map)->bounds;
    Scene scene = {.width = bounds.width, .height = bounds.height};
    assert_ok(bench_scene_open(&scene, path.text));

    const WeftPixels expected = bench_picture_create(scene.width, scene.height);
    WeftCanvas *canvas = weft_canvas_create(&expected, NULL);
    assert_ok(weft_begin(canvas));
    weft_clear(canvas, scene.clear);
    weft_translate(canvas, (float)-bounds.x, (float)-bounds.y);
    weft_draw_map(canvas, map, &(WeftMapStyle){.ignore_parallax = true});
    assert_ok(weft_end(canvas));

    WeftPixels actual;
    assert_ok(bench_weft_picture(&scene, weft_blitter_find(NULL), &actual));
    const Difference difference = bench_picture_compare(&actual, &expected);
    ck_assert_msg(difference.worst <= 2, "%s is off by %d, mean %g", samples[_i], difference.worst,
                  difference.mean);
    weft_canvas_destroy(canvas);
    weft_map_destroy(map);
    free(actual.data);
    free(expected.data);
    bench_scene_free(&scene);
}
END_TEST

static WeftStatus open_text(Scene *scene, const char *name, const char *text) {
    return bench_scene_open(scene, write_scratch(name, text, strlen(text)).text);
}

#define ROW_MAP(cells)                                                                             \
    "<map width='9' height='1' tilewidth='1' tileheight='1'>" TMX_TILESET                          \
    "<layer><data encoding='csv'>" cells "</data></layer></map>"

START_TEST(a_small_frame_shows_the_part_with_the_most_tiles) {
    Scene scene = {.width = 3, .height = 1};
    assert_ok(open_text(&scene, "row.tmx", ROW_MAP("1,0,0,0,0,0,2,3,2")));
    ck_assert_int_eq(scene.art_count, 2);
    ck_assert_int_eq(scene.draw_count, 3);
    for (int i = 0; i < 3; i++) ck_assert_int_eq(scene.draws[i].x, i);
    bench_scene_free(&scene);
}
END_TEST

START_TEST(a_small_frame_finds_a_tile_object_in_an_empty_map) {
    Scene scene = {.width = 4, .height = 4};
    assert_ok(open_text(&scene, "far.tmx",
                        "<map width='500' height='500' tilewidth='1' tileheight='1'>" TMX_TILESET
                        "<objectgroup><object gid='1' x='300' y='401'/></objectgroup></map>"));
    ck_assert_int_eq(scene.draw_count, 1);
    ck_assert_int_eq(scene.draws[0].x, 2);
    ck_assert_int_eq(scene.draws[0].y, 2);
    bench_scene_free(&scene);
}
END_TEST

static const struct {
    const char *name, *text, *cause;
} broken[] = {
    {"blank.tmx", ROW_MAP("0,0,0,0,0,0,0,0,0"), "shows nothing"},
    {"cut.tmx", "<map width='9'", "XML"},
    {"lost.xml", TMX_START "><tileset firstgid='1' source='absent.tsx'/></map>", "absent.tsx"},
    {"frame.json", "{\"size\": [4]}", "\"size\" must be"},
};

START_TEST(a_broken_map_or_scene_is_refused_with_its_name_and_the_cause) {
    Scene scene = {0};
    ck_assert_int_ne(open_text(&scene, broken[_i].name, broken[_i].text), WEFT_OK);
    assert_error_has(broken[_i].name);
    assert_error_has(broken[_i].cause);
    bench_scene_free(&scene);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up_maps, tear_down_maps);
    if (have_test_data("maps as scenes")) {
        tcase_add_loop_test(tests,
                            a_map_that_fits_the_frame_gives_the_picture_that_weft_draws_of_it, 0,
                            COUNT_OF(samples));
    }
    tcase_add_test(tests, a_small_frame_finds_a_tile_object_in_an_empty_map);
    tcase_add_test(tests, a_small_frame_shows_the_part_with_the_most_tiles);
    tcase_add_loop_test(tests, a_broken_map_or_scene_is_refused_with_its_name_and_the_cause, 0,
                        COUNT_OF(broken));
}
