/* Tiles that cover the ground at their own size cover it at every zoom, with every filter. */
#include "tests/support/test.h"

#include <weft/import_map.h>

#include <stdlib.h>

enum {
    WIDTH = 96,
    HEIGHT = 64,
    PIXELS = WIDTH * HEIGHT,
    REACH = 80, /* of the layer, in cells either way */
    LARGEST = 32
};

static WeftSpriteCache *cache;
static WeftTileset *tileset;
static WeftTileLayer *layer;
static WeftSprite *sprites[2];

typedef struct Shape {
    WeftTileGrid grid;
    WeftPoint size;
    WeftVector offset;
} Shape;

#define HALF_TURN (WEFT_TILE_TURN_60 | WEFT_TILE_TURN_120)

static const Shape shapes[] = {
    {{WEFT_ORIENTATION_ISOMETRIC, .cell_width = 32, 16}, .size = {32, 16}},
    {{WEFT_ORIENTATION_STAGGERED, 22, 14, .stagger_columns = true}, .size = {22, 14}},
    {{WEFT_ORIENTATION_HEXAGONAL, 18, 20, .hexagon_side = 10}, .size = {18, 20}},
    {{WEFT_ORIENTATION_HEXAGONAL, 21, 16, .stagger_columns = true, .hexagon_side = 7},
     .size = {21, 16}},
    {{WEFT_ORIENTATION_ORTHOGONAL, .cell_width = 12, 12}, {18, 18}, .offset = {-3, 3}},
    {{WEFT_ORIENTATION_ISOMETRIC, .cell_width = 21, 11}, .size = {21, 11}},
};

enum {
    SHAPES = sizeof shapes / sizeof *shapes - 1 /* the last lies on half pixels, and has gaps */
};

/* A square with a knob on its right and lower sides, and a socket in the other two. */
static bool in_jigsaw(int x, int y) {
    const bool level = y >= 4 && y < 8;
    const bool plumb = x >= 4 && x < 8;
    return (x >= (level ? 3 : 0) && x < (level ? 15 : 12) && y >= 0 && y < 12 &&
            !(plumb && y < 3)) ||
           (plumb && y >= 12 && y < 15);
}

/* Each pixel of the ground is in exactly one tile. */
static bool is_inside(const Shape *shape, int x, int y) {
    if (shape->grid.orientation == WEFT_ORIENTATION_ORTHOGONAL) return in_jigsaw(x - 3, y - 3);
    const WeftArea area = weft_tile_grid_area(&shape->grid, (WeftPoint){0, 0});
    const WeftPoint cell = weft_tile_grid_cell_at(
        &shape->grid, (WeftVector){area.x + (float)x + 0.5F, area.y + (float)y + 0.5F});
    return cell.x == 0 && cell.y == 0;
}

static WeftSprite *make_tile(const Shape *shape, WeftColor color, WeftColor stripe) {
    WeftColor colors[LARGEST * LARGEST];
    for (int i = 0; i < shape->size.x * shape->size.y; i++) {
        const int x = i % shape->size.x;
        colors[i] = is_inside(shape, x, i / shape->size.x) ? color ^ (x % 2 ? stripe : 0) : 0;
    }
    return make_sprite(cache, colors, shape->size.x, shape->size.y);
}

static void lay_ground(const Shape *shape, WeftColor first, WeftColor second, WeftColor stripe) {
    cache = weft_cache_create(NULL);
    tileset = weft_tileset_create();
    for (WeftTile i = 0; i < 2; i++) {
        sprites[i] = make_tile(shape, i ? second : first, stripe);
        assert_ok(
            weft_tileset_set(tileset, i + 1, &(WeftTileLook){sprites[i], .offset = shape->offset}));
    }
    static uint8_t tiles[4 * REACH * REACH];
    Random random = {5};
    for (size_t i = 0; i < sizeof tiles; i++) tiles[i] = (uint8_t)random_int(&random, 1, 2);
    layer = weft_tile_layer_create(&(WeftTileLayerOptions){
        tileset, shape->grid, {-REACH, -REACH, 2 * REACH, 2 * REACH}, tiles, 1});
}

static void tear_down(void) {
    weft_tile_layer_destroy(layer);
    weft_tileset_destroy(tileset);
    weft_sprite_destroy(sprites[0]);
    weft_sprite_destroy(sprites[1]);
    weft_cache_destroy(cache);
}

static void draw_ground(WeftCanvas *canvas, WeftCamera camera, WeftFilter filter) {
    weft_set_camera(canvas, camera);
    weft_set_filter(canvas, filter);
    weft_draw_tiles(canvas, layer, NULL);
}

static WeftPixels render(WeftCamera camera, WeftFilter filter) {
    const WeftPixels pixels = make_pixels(WIDTH, HEIGHT, WEFT_FORMAT_ARGB8888);
    WeftCanvas *canvas = weft_canvas_create(&pixels, &(WeftCanvasOptions){.threads = 1});
    weft_begin(canvas);
    draw_ground(canvas, camera, filter);
    assert_ok(weft_end(canvas));
    weft_canvas_destroy(canvas);
    return pixels;
}

static int count_alphas(const WeftPixels *pixels, uint32_t alpha) {
    const uint32_t *all = pixels->data;
    int count = 0;
    for (int i = 0; i < pixels->width * pixels->height; i++) count += all[i] >> 24 == alpha;
    return count;
}

static WeftCamera random_camera(Random *random, int round) {
    static const float zooms[] = {1, 0.125F, 0.25F, 0.5F, 0.6F, 0.9F, 1.1F, 1.3F, 1.5F, 1.7F, 2, 3};
    WeftCamera camera = weft_camera(WIDTH, HEIGHT);
    camera.zoom = round < 12 ? zooms[round] : random_float(random, 0.2F, 4);
    camera.position = (WeftVector){random_float(random, -9, 9), random_float(random, -9, 9)};
    camera.snap = round % 5 != 4;
    return camera;
}

static const WeftFilter filters[] = {WEFT_FILTER_POINT, WEFT_FILTER_BILINEAR, WEFT_FILTER_LEVELS};

/* Translucent tiles show an overlap as well as a hole. */
START_TEST(every_pixel_is_covered_exactly_once) {
    lay_ground(&shapes[_i], 0x80ff0000, 0x8000ff00, 0xff);
    Random random = {1};
    for (int round = 0; round < 30 * 3; round++) {
        const WeftCamera camera = random_camera(&random, round / 3);
        WeftPixels pixels = render(camera, filters[round % 3]);
        ck_assert_msg(count_alphas(&pixels, 0x80) == PIXELS, "%d right at %g, filter %d",
                      count_alphas(&pixels, 0x80), camera.zoom, round % 3);
        free_pixels(&pixels);
    }
}

START_TEST(a_turned_camera_shows_no_hole) {
    lay_ground(&shapes[_i], 0xffff0000, 0xff00ff00, 0xff);
    Random random = {2};
    for (int round = 6; round < 20 * 3; round++) {
        WeftCamera camera = random_camera(&random, round / 3);
        camera.angle = round % 4 ? random_float(&random, -4, 4) : WEFT_PI / 2;
        WeftPixels pixels = render(camera, filters[round % 3]);
        ck_assert_int_eq(count_alphas(&pixels, 255), PIXELS);
        free_pixels(&pixels);
    }
}

/* At 3/4, no pixel's centre lies on an edge between texels, so rounding plays no part. */
START_TEST(the_point_filter_scales_the_picture_as_a_whole) {
    lay_ground(&shapes[_i], 0xffff0000, 0xff00ff00, 0xff);
    for (int i = 0; i < 400; i++) {
        const WeftPoint cell = {i % 20 - 10, i / 20 - 10};
        const bool hexagonal = shapes[_i].grid.orientation == WEFT_ORIENTATION_HEXAGONAL;
        WeftTile flags = (WeftTile)(i % 7) << 29;
        if (hexagonal) flags = (flags & ~HALF_TURN) | (i % 3 ? 0 : HALF_TURN);
        weft_tile_layer_set(layer, cell, weft_tile_layer_get(layer, cell) | flags);
    }
    WeftCamera camera = weft_camera(0, 0);
    WeftPixels own = render(camera, WEFT_FILTER_POINT);
    camera.zoom = 0.75F;
    WeftPixels scaled = render(camera, WEFT_FILTER_POINT);
    for (int y = 0; y < HEIGHT * 3 / 4; y++) {
        for (int x = 0; x < WIDTH * 3 / 4; x++) {
            assert_pixel(pixel_at(&scaled, x, y), pixel_at(&own, (4 * x + 2) / 3, (4 * y + 2) / 3));
        }
    }
    free_pixels(&own);
    free_pixels(&scaled);
}

/* Both filters average the stripes of blue 0 and 255 at half size. */
START_TEST(colours_are_still_filtered) {
    lay_ground(&shapes[0], 0xffff0000, 0xffff0000, 0xff);
    WeftCamera camera = weft_camera(WIDTH, HEIGHT);
    camera.zoom = 0.5F;
    WeftPixels pixels = render(camera, filters[_i]);
    int mixed = 0;
    for (int i = 0; i < PIXELS; i++) {
        const uint32_t pixel = pixel_at(&pixels, i % WIDTH, i / WIDTH);
        assert_pixel(pixel >> 8, 0xffff00);
        mixed += abs((int)(pixel & 255) - 128) < 16;
    }
    ck_assert_int_gt(mixed, PIXELS / 2);
    free_pixels(&pixels);
}

/* Frames of a scrolling camera, in which the cache comes to keep the scaled tiles. */
START_TEST(clips_blitters_damage_and_the_cache_change_no_pixel) {
    lay_ground(&shapes[_i % SHAPES], 0xffff0000, 0xc000ff00, 0xff);
    WeftCamera camera = weft_camera(WIDTH, HEIGHT);
    camera.zoom = _i % 2 ? 0.3F : 1.3F;
    for (int i = 0; test_blitter(i); i++) {
        WeftPixels pixels = make_pixels(WIDTH, HEIGHT, WEFT_FORMAT_ARGB8888);
        WeftCanvas *canvas = weft_canvas_create(
            &pixels, &(WeftCanvasOptions){.blitter = test_blitter(i)->name, .track_damage = true});
        for (int frame = 0; frame < 6; frame++) {
            camera.position.x += frame % 2 ? 0 : 7;
            WeftPixels expected = render(camera, filters[_i % 3]);
            weft_begin(canvas);
            weft_clear(canvas, 0);
            for (int half = 0; half < 2; half++) {
                weft_save(canvas);
                weft_clip(canvas, (WeftArea){(float)half * 37, 0, half ? WIDTH : 37, HEIGHT});
                draw_ground(canvas, camera, filters[_i % 3]);
                weft_restore(canvas);
            }
            assert_ok(weft_end(canvas));
            assert_same_pixels(&pixels, &expected, test_blitter(i)->name);
            free_pixels(&expected);
        }
        weft_canvas_destroy(canvas);
        free_pixels(&pixels);
    }
}

static void keep_pixels(const WeftShaderSpan *span) {
    (void)span;
}

START_TEST(a_shader_gets_the_same_pixels) {
    lay_ground(&shapes[2], 0xffff0000, 0xc000ff00, 0xff);
    WeftCamera camera = weft_camera(WIDTH, HEIGHT);
    camera.zoom = 0.45F;
    camera.angle = _i < 3 ? 0 : 0.3F;
    WeftPixels expected = render(camera, filters[_i % 3]);
    WeftPixels pixels = make_pixels(WIDTH, HEIGHT, WEFT_FORMAT_ARGB8888);
    WeftCanvas *canvas = weft_canvas_create(&pixels, NULL);
    weft_begin(canvas);
    weft_set_shader(canvas, &(WeftShader){.name = "keep", .shade = keep_pixels}, NULL);
    draw_ground(canvas, camera, filters[_i % 3]);
    assert_ok(weft_end(canvas));
    assert_same_pixels(&pixels, &expected, "the shaded ground");
    weft_canvas_destroy(canvas);
    free_pixels(&pixels);
    free_pixels(&expected);
}

/* The sprites start blank and straight, so they are first judged not to interlock. */
START_TEST(a_tile_is_judged_again_when_its_pixels_change) {
    lay_ground(&shapes[0], 0xffff0000, 0xff00ff00, 0xff);
    WeftCamera camera = weft_camera(WIDTH, HEIGHT);
    camera.zoom = 0.6F;
    WeftPixels art = make_pixels(32, 16, WEFT_FORMAT_ARGB8888);
    assert_ok(weft_sprite_read(sprites[0], &art));
    WeftSprite *live = weft_sprite_create(cache, 32, 16, WEFT_ALPHA_STRAIGHT);
    for (WeftTile id = 1; id <= 2; id++) {
        weft_tileset_set(tileset, id, &(WeftTileLook){.sprite = live});
    }
    for (int filled = 0; filled < 2; filled++) {
        WeftPixels pixels = render(camera, filters[_i]);
        ck_assert_int_eq(count_alphas(&pixels, filled ? 255 : 0), PIXELS);
        free_pixels(&pixels);
        assert_ok(weft_sprite_update(live, (WeftPoint){0, 0}, &art, WEFT_ALPHA_PREMULTIPLIED));
    }
    weft_sprite_destroy(live);
    free_pixels(&art);
}

START_TEST(a_tile_that_covers_little_is_drawn_as_a_sprite) {
    lay_ground(&shapes[0], WEFT_WHITE, WEFT_WHITE, 0);
    WeftColor colors[32 * 16] = {0};
    for (int y = 0; y < 16; y++) colors[y * 32 + 15] = colors[y * 32 + 16] = WEFT_WHITE;
    WeftSprite *post = make_sprite(cache, colors, 32, 16);
    weft_tileset_set(tileset, 1, &(WeftTileLook){.sprite = post});
    weft_tile_layer_destroy(layer);
    layer = weft_tile_layer_create(
        &(WeftTileLayerOptions){tileset, shapes[0].grid, {0, 0, 1, 1}, (uint8_t[]){1}, 1});
    WeftCamera camera = weft_camera(0, 0);
    camera.zoom = 1.3F;
    WeftPixels as_tile = render(camera, filters[_i]);
    WeftPixels as_sprite = make_pixels(WIDTH, HEIGHT, WEFT_FORMAT_ARGB8888);
    WeftCanvas *canvas = weft_canvas_create(&as_sprite, NULL);
    weft_begin(canvas);
    weft_scale(canvas, 1.3F, 1.3F);
    weft_set_filter(canvas, filters[_i]);
    weft_draw_sprite(canvas, post, 0, 0);
    assert_ok(weft_end(canvas));
    assert_same_pixels(&as_tile, &as_sprite, "the post");
    weft_canvas_destroy(canvas);
    weft_sprite_destroy(post);
    free_pixels(&as_tile);
    free_pixels(&as_sprite);
}

START_TEST(the_reported_map_shows_no_ground) {
    lay_ground(&shapes[0], WEFT_WHITE, WEFT_WHITE, 0);
    if (!have_test_data("a map of diamonds")) return;
    WeftMap *map = weft_map_load(cache, data_path("inputs/reports/diamonds.tmx").text, NULL);
    assert_made(map);
    WeftPixels pixels = make_pixels(WIDTH, HEIGHT, WEFT_FORMAT_ARGB8888);
    WeftCanvas *canvas = weft_canvas_create(&pixels, NULL);
    Random random = {3};
    for (int round = 0; round < 12 * 3; round++) {
        WeftCamera camera = random_camera(&random, round / 3);
        camera.position = weft_vector_add(camera.position, (WeftVector){1280, 640});
        weft_begin(canvas);
        weft_clear(canvas, 0);
        weft_set_camera(canvas, camera);
        weft_set_filter(canvas, filters[round % 3]);
        weft_draw_map(canvas, map, NULL);
        assert_ok(weft_end(canvas));
        ck_assert_int_eq(count_alphas(&pixels, 255), PIXELS);
    }
    weft_canvas_destroy(canvas);
    free_pixels(&pixels);
    weft_map_destroy(map);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_loop_test(tests, every_pixel_is_covered_exactly_once, 0, SHAPES);
    tcase_add_loop_test(tests, a_turned_camera_shows_no_hole, 0, SHAPES);
    tcase_add_loop_test(tests, the_point_filter_scales_the_picture_as_a_whole, 0, SHAPES + 1);
    tcase_add_loop_test(tests, colours_are_still_filtered, 1, 3);
    tcase_add_loop_test(tests, clips_blitters_damage_and_the_cache_change_no_pixel, 0, 6);
    tcase_add_loop_test(tests, a_tile_that_covers_little_is_drawn_as_a_sprite, 0, 3);
    tcase_add_loop_test(tests, a_shader_gets_the_same_pixels, 0, 6);
    tcase_add_loop_test(tests, a_tile_is_judged_again_when_its_pixels_change, 0, 3);
    tcase_add_test(tests, the_reported_map_shows_no_ground);
}
