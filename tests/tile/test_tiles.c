#include "tests/support/allocations.h"
#include "tests/support/letters.h"

#include <weft/tiles.h>

#include <math.h>

#define H WEFT_TILE_FLIP_HORIZONTAL
#define V WEFT_TILE_FLIP_VERTICAL
#define D WEFT_TILE_FLIP_DIAGONAL

static WeftSpriteCache *cache;
static WeftTileset *tileset;

static void set_up(void) {
    cache = weft_cache_create(NULL);
    tileset = weft_tileset_create();
}

static void tear_down(void) {
    weft_tileset_destroy(tileset);
    weft_cache_destroy(cache);
}

static void give(WeftTile id, const char *letters) {
    const WeftTileLook look = {.sprite = spell_sprite(cache, letters)};
    assert_ok(weft_tileset_set(tileset, id, &look));
}

static WeftTileLayer *make_layer(WeftTileGrid grid, WeftRect cells, const WeftTile *tiles) {
    WeftTileLayer *layer = weft_tile_layer_create(
        &(WeftTileLayerOptions){.tileset = tileset, .grid = grid, .cells = cells, .tiles = tiles});
    assert_made(layer);
    return layer;
}

static WeftTileGrid squares(int side) {
    return (WeftTileGrid){.cell_width = side, .cell_height = side};
}

/* Destroys the layer. */
static void assert_draws(WeftTileLayer *layer, const WeftTileStyle *style, const char *expected) {
    Page page = begin_page(expected);
    weft_draw_tiles(page.canvas, layer, style);
    weft_tile_layer_destroy(layer);
    assert_page(&page);
}

START_TEST(the_diagonal_flip_acts_before_the_other_two) {
    give(1, "ab/cd/");
    const WeftTile tiles[] = {1,     1 | H,     1 | V,     1 | H | V,
                              1 | D, 1 | D | H, 1 | D | V, 1 | D | H | V};
    assert_draws(make_layer(squares(2), (WeftRect){0, 0, 4, 2}, tiles), NULL,
                 "abbacddc/cddcabba/accabddb/bddbacca/");
}

START_TEST(a_tile_stands_on_its_cell_whatever_its_size_flip_or_anchor) {
    WeftSprite *post = spell_sprite(cache, "a/b/c/");
    assert_ok(weft_sprite_set_anchor(post, (WeftPoint){5, -7}));
    assert_ok(weft_tileset_set(tileset, 1, &(WeftTileLook){.sprite = post}));
    assert_ok(
        weft_tileset_set(tileset, 2, &(WeftTileLook){post, .offset = {1, -1}, .size = {2, 0}}));
    const WeftTile tiles[] = {1, 1 | D, 0, 2, 99};
    assert_draws(make_layer(squares(2), (WeftRect){0, 1, 5, 1}, tiles), NULL,
                 ".......aa./a......bb./b......cc./c.abc...../");
}

START_TEST(a_tall_tile_shows_above_a_cell_that_is_below_the_view) {
    WeftColor colors[16 * 48];
    for (WeftColor i = 0; i < 16 * 48; i++) colors[i] = WEFT_BLACK | i / 16;
    const WeftTileLook look = {.sprite = make_sprite(cache, colors, 16, 48)};
    assert_ok(weft_tileset_set(tileset, 1, &look));
    WeftTileLayer *layer = make_layer(squares(16), (WeftRect){0, 4, 1, 1}, (WeftTile[]){1});
    WeftPixels pixels = make_pixels(16, 64, WEFT_FORMAT_ARGB8888);
    WeftCanvas *canvas = weft_canvas_create(&pixels, NULL);
    weft_begin(canvas);
    weft_draw_tiles(canvas, layer, NULL);
    assert_ok(weft_end(canvas));
    for (int y = 0; y < 64; y++) {
        assert_pixel(pixel_at(&pixels, 7, y), y < 32 ? 0 : WEFT_BLACK | (WeftColor)(y - 32));
    }
    weft_canvas_destroy(canvas);
    weft_tile_layer_destroy(layer);
    free_pixels(&pixels);
}

START_TEST(an_orthogonal_grid_is_drawn_in_its_order) {
    const char *const expected[] = {"cdd/cdd/", "ccd/ccd/", "abb/cdd/", "aab/ccd/"};
    const char *const looks[] = {"aa/aa/", "bb/bb/", "cc/cc/", "dd/dd/"};
    for (WeftTile id = 1; id <= 4; id++) give(id, looks[id - 1]);
    WeftTileGrid grid = squares(1);
    grid.right_to_left = _i % 2;
    grid.bottom_to_top = _i / 2;
    assert_draws(make_layer(grid, (WeftRect){0, 0, 2, 2}, (WeftTile[]){1, 2, 3, 4}), NULL,
                 expected[_i]);
}

START_TEST(an_animated_tile_follows_the_time) {
    WeftFrame frames[] = {{.sprite = spell_sprite(cache, "a/"), .duration = 100},
                          {.sprite = spell_sprite(cache, "b/"), .duration = 50}};
    const WeftAnimation animation = {.frames = frames, .count = 2};
    assert_ok(weft_tileset_set(tileset, 1, &(WeftTileLook){.animation = &animation}));
    memset(frames, 0, sizeof frames);
    WeftTileStyle style = weft_tile_style();
    style.seconds = (double[]){0.099, 0.1, 0.15}[_i];
    assert_draws(make_layer(squares(1), (WeftRect){0, 0, 1, 1}, (WeftTile[]){1}), &style,
                 _i == 1 ? "b/" : "a/");
}

static WeftTileLayer *make_alphabet(int height) {
    const WeftTile tiles[] = {1, 2, 3, 4, 1, 2, 3, 4, 1, 2, 3, 4, 1, 2, 3, 4};
    for (WeftTile id = 1; id <= 4; id++) give(id, (const char *[]){"a/", "b/", "c/", "d/"}[id - 1]);
    return make_layer(squares(1), (WeftRect){0, 0, 4, height}, tiles);
}

START_TEST(a_sheet_gives_successive_ids) {
    WeftSheet *sheet =
        weft_sheet_from_grid(spell_sprite(cache, "ab/cd/"), (WeftGrid){.width = 1, .height = 1});
    assert_ok(weft_tileset_set_sheet(tileset, 5, sheet));
    assert_draws(make_layer(squares(1), (WeftRect){0, 0, 4, 1}, (WeftTile[]){8, 4, 5, 9}), NULL,
                 "d.a./");
    weft_sheet_destroy(sheet);
}

START_TEST(scanlines_move_by_their_offsets) {
    WeftTileStyle style = weft_tile_style();
    style.scanlines = (WeftScanlineOffsets){(const int[]){1, -2, 0}, 3};
    assert_draws(make_alphabet(4), &style, ".abc/cd../abcd/.abc/");
}

START_TEST(parallax_scales_the_scrolling) {
    const char *const expected[] = {"abcd/", "bcd./", "cd../"};
    WeftTileLayer *layer = make_alphabet(1);
    WeftTileStyle style = weft_tile_style();
    style.parallax.x = (float)_i / 2;
    style.parallax_origin.x = 2;
    Page page = begin_page(expected[_i]);
    weft_translate(page.canvas, -2, 0);
    weft_draw_tiles(page.canvas, layer, &style);
    assert_page(&page);
    weft_tile_layer_destroy(layer);
}

START_TEST(an_actor_walks_behind_the_rows_below_it) {
    WeftTileLayer *layer = make_alphabet(4);
    WeftTileStyle style = weft_tile_style();
    style.depth_step = 2;
    Page page = begin_page("Xb/Xb/ab/ab/");
    weft_set_depth(page.canvas, 100 + 1 * 2 + 1);
    weft_draw_sprite(page.canvas, spell_sprite(cache, "X/X/X/X/"), 0, 0);
    weft_set_depth(page.canvas, 100);
    weft_draw_tiles(page.canvas, layer, &style);
    ck_assert_int_eq(weft_get_depth(page.canvas), 100);
    assert_page(&page);
    weft_tile_layer_destroy(layer);
}

START_TEST(a_games_array_is_copied_and_then_read_and_set) {
    const void *const arrays[] = {(uint8_t[]){1, 2, 3, 200}, (uint16_t[]){1, 2, 3, 200},
                                  (WeftTile[]){1, 2, 3, 200}};
    WeftTileLayer *layer = weft_tile_layer_create(
        &(WeftTileLayerOptions){tileset, squares(8), {-1, -1, 2, 2}, arrays[_i], 1 << _i});
    ck_assert_uint_eq(weft_tile_layer_get(layer, (WeftPoint){0, -1}), 2);
    ck_assert_uint_eq(weft_tile_layer_get(layer, (WeftPoint){0, 0}), 200);
    ck_assert_uint_eq(weft_tile_layer_get(layer, (WeftPoint){1, 0}), 0);
    assert_ok(weft_tile_layer_set(layer, (WeftPoint){-1, 0}, 7 | H));
    ck_assert_uint_eq(weft_tile_layer_get(layer, (WeftPoint){-1, 0}), 7 | H);
    ck_assert_int_eq(weft_tile_layer_set(layer, (WeftPoint){0, 1}, 7), WEFT_ERROR_ARGUMENT);
    weft_tile_layer_destroy(layer);
}

/* The corners of cells (1, 0), (0, 1) and (-1, -1), by Tiled's rules. */
static const struct {
    WeftTileGrid grid;
    WeftVector corners[3];
} layouts[] = {
    {{WEFT_ORIENTATION_ORTHOGONAL, 16, 8, .origin = {3, 4}}, {{19, 4}, {3, 12}, {-13, -4}}},
    {{WEFT_ORIENTATION_ISOMETRIC, 16, .cell_height = 8}, {{8, 4}, {-8, 4}, {0, -8}}},
    {{WEFT_ORIENTATION_STAGGERED, 16, .cell_height = 8}, {{16, 0}, {8, 4}, {-8, -4}}},
    {{WEFT_ORIENTATION_STAGGERED, 17, 9, .stagger_even = true}, {{24, 0}, {0, 4}, {-16, -4}}},
    {{WEFT_ORIENTATION_STAGGERED, 16, 8, .stagger_columns = true}, {{8, 4}, {0, 8}, {-8, -4}}},
    {{WEFT_ORIENTATION_HEXAGONAL, 14, 12, .hexagon_side = 6}, {{14, 0}, {7, 9}, {-7, -9}}},
    {{WEFT_ORIENTATION_HEXAGONAL, 12, 14, .stagger_columns = true, .stagger_even = true,
      .hexagon_side = 6},
     {{9, 0}, {0, 21}, {-9, -14}}},
};

enum {
    LAYOUTS = sizeof layouts / sizeof *layouts
};

START_TEST(cells_lie_where_tiled_puts_them) {
    const WeftPoint cells[] = {{1, 0}, {0, 1}, {-1, -1}};
    for (int i = 0; i < 3; i++) {
        const WeftArea area = weft_tile_grid_area(&layouts[_i].grid, cells[i]);
        ck_assert_float_eq(area.x, layouts[_i].corners[i].x);
        ck_assert_float_eq(area.y, layouts[_i].corners[i].y);
    }
}

/* How far a point lies toward the outline of a cell: 0 in its middle and 1 on it. */
static float outwardness(const WeftTileGrid *grid, WeftPoint cell, WeftVector point) {
    const WeftArea area = weft_tile_grid_area(grid, cell);
    const float x = fabsf((point.x - area.x) / area.width * 2 - 1);
    const float y = fabsf((point.y - area.y) / area.height * 2 - 1);
    if (grid->orientation == WEFT_ORIENTATION_ORTHOGONAL) return fmaxf(x, y);
    const float side = (float)grid->hexagon_side;
    if (grid->stagger_columns) return fmaxf(y, x + y * (1 - side / area.width));
    return fmaxf(x, y + x * (1 - side / area.height));
}

START_TEST(a_point_maps_to_the_cell_whose_outline_holds_it) {
    Random random = {1};
    for (int i = 0; i < 2000; i++) {
        const WeftVector point = {random_float(&random, -99, 99), random_float(&random, -99, 99)};
        const WeftPoint cell = weft_tile_grid_cell_at(&layouts[_i].grid, point);
        ck_assert_float_le(outwardness(&layouts[_i].grid, cell, point), 1.01F);
    }
}

static void give_random_looks(Random *random) {
    for (WeftTile id = 1; id <= 3; id++) {
        WeftColor colors[30 * 30];
        for (int i = 0; i < 30 * 30; i++) colors[i] = random_color(random);
        const int width = random_int(random, 1, 30);
        WeftTileLook look = {.sprite =
                                 make_sprite(cache, colors, width, random_int(random, 1, 30))};
        look.offset.x = (float)random_int(random, -20, 20);
        look.offset.y = (float)random_int(random, -20, 20);
        assert_ok(weft_tileset_set(tileset, id, &look));
    }
}

static void draw_clipped(const WeftPixels *pixels, const WeftTileLayer *layer, WeftArea clip,
                         WeftTransform transform) {
    WeftCanvas *canvas = weft_canvas_create(pixels, &(WeftCanvasOptions){.threads = 1});
    weft_begin(canvas);
    weft_clip(canvas, clip);
    weft_set_transform(canvas, transform);
    weft_draw_tiles(canvas, layer, NULL);
    assert_ok(weft_end(canvas));
    weft_canvas_destroy(canvas);
}

START_TEST(a_layer_drawn_in_pieces_equals_the_whole) {
    Random random = {(uint64_t)_i};
    give_random_looks(&random);
    WeftTile tiles[20 * 20];
    for (int i = 0; i < 20 * 20; i++) tiles[i] = random_bits(&random) & (~WEFT_TILE_ID | 3);
    WeftTileLayer *layer =
        make_layer(layouts[_i % LAYOUTS].grid, (WeftRect){-9, -7, 20, 20}, tiles);
    WeftTransform transform = weft_transform_translation(40.25F, 30.5F);
    if (_i >= LAYOUTS) transform = (WeftTransform){1.25F, 0.5F, -0.5F, 0.75F, 40, 30};

    WeftPixels whole = make_pixels(96, 96, WEFT_FORMAT_ARGB8888);
    WeftPixels pieces = make_pixels(96, 96, WEFT_FORMAT_ARGB8888);
    draw_clipped(&whole, layer, (WeftArea){0, 0, 96, 96}, transform);
    for (int y = 0; y < 96; y += 12) {
        for (int x = 0; x < 96; x += 16) {
            draw_clipped(&pieces, layer, (WeftArea){(float)x, (float)y, 16, 12}, transform);
        }
    }
    assert_same_pixels(&pieces, &whole, "the pieces");
    free_pixels(&whole);
    free_pixels(&pieces);
    weft_tile_layer_destroy(layer);
}

static size_t count_visits(WeftTileGrid grid, int side) {
    const WeftRect cells = {-side / 2, -side / 2, side, side};
    WeftTileLayer *layer = make_layer(grid, cells, NULL);
    for (int i = 0; i < 128 * 128; i++) {
        weft_tile_layer_set(layer, (WeftPoint){i % 128 - 64, i / 128 - 64}, 1);
    }
    WeftCanvas *canvas = weft_canvas_create_offscreen(cache, 64, 64, NULL);
    weft_begin(canvas);
    weft_draw_tiles(canvas, layer, NULL);
    assert_ok(weft_end(canvas));
    const WeftFrameStats stats = weft_canvas_stats(canvas);
    weft_canvas_destroy(canvas);
    weft_tile_layer_destroy(layer);
    return stats.commands + stats.culled;
}

START_TEST(only_cells_near_the_view_are_visited) {
    give(1, "ab/cd/");
    const size_t visits = count_visits(layouts[_i].grid, 128);
    ck_assert(visits >= 20 && visits <= 128);
    ck_assert_uint_eq(count_visits(layouts[_i].grid, 1024), visits);
}

START_TEST(wrong_arguments_are_named) {
    const struct {
        WeftTileLayerOptions options;
        const char *cause;
    } cases[] = {
        {{NULL, squares(1), .cells = {0, 0, 1, 1}}, "tileset"},
        {{tileset, squares(0), .cells = {0, 0, 1, 1}}, "a cell is 0x0"},
        {{tileset, squares(1), .cells = {0, 0, 0, 1}}, "no cells"},
        {{tileset, squares(1), .cells = {0, 0, 1 << 14, 1 << 14}}, "limit of 134217728 cells"},
        {{tileset, squares(1), .cells = {INT32_MAX, 0, 2, 1}}, "limit of 16777216"},
        {{tileset, squares(1), {0, 0, 1, 1}, .tile_bytes = 3}, "tile_bytes is 3"},
        {{tileset, {WEFT_ORIENTATION_HEXAGONAL, 4, 4, .hexagon_side = 5}, .cells = {0, 0, 1, 1}},
         "side is 5"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ck_assert_ptr_null(weft_tile_layer_create(&cases[i].options));
        assert_error_has(cases[i].cause);
    }
    const WeftTileLook none = {0};
    ck_assert_int_eq(weft_tileset_set(tileset, 0, &none), WEFT_ERROR_ARGUMENT);
    ck_assert_int_eq(weft_tileset_set(tileset, WEFT_MAX_TILE_ID + 1, &none), WEFT_ERROR_LIMIT);
    ck_assert_int_eq(weft_tileset_set(tileset, 1, &(WeftTileLook){.size = {NAN, 1}}),
                     WEFT_ERROR_ARGUMENT);

    WeftCanvas *canvas = weft_canvas_create_offscreen(cache, 1, 1, NULL);
    weft_begin(canvas);
    weft_draw_tiles(canvas, NULL, NULL);
    ck_assert_int_eq(weft_end(canvas), WEFT_ERROR_ARGUMENT);
    assert_error_has("layer");
    weft_canvas_destroy(canvas);
}

START_TEST(a_layer_that_is_nowhere_draws_nothing) {
    WeftTileStyle style = weft_tile_style();
    style.offset.x = (float[]){NAN, INFINITY, 3e38F, -1e12F}[_i];
    assert_draws(make_alphabet(1), &style, "..../");
}

static WeftStatus build_everything(const void *user) {
    (void)user;
    WeftTileset *own = weft_tileset_create();
    if (!own) return weft_error_status();
    const WeftAnimation animation = {.frames = &(WeftFrame){.duration = 1}, .count = 1};
    WeftTileLayer *layer = NULL;
    if (weft_tileset_set(own, 300, &(WeftTileLook){.animation = &animation}) == WEFT_OK) {
        layer =
            weft_tile_layer_create(&(WeftTileLayerOptions){own, squares(1), .cells = {0, 0, 2, 2}});
    }
    const WeftStatus status = layer ? WEFT_OK : weft_error_status();
    weft_tile_layer_destroy(layer);
    weft_tileset_destroy(own);
    return status;
}

START_TEST(each_failed_allocation_is_reported) {
    fail_each_allocation(build_everything, NULL);
}

START_TEST(a_game_can_work_out_rows_flips_and_parallax) {
    WeftTileGrid grid = squares(8);
    const WeftPoint cell = {3, 5};
    ck_assert_int_eq(weft_tile_grid_row(&grid, cell), 5);
    grid.orientation = WEFT_ORIENTATION_ISOMETRIC;
    ck_assert_int_eq(weft_tile_grid_row(&grid, cell), 8);
    grid.orientation = WEFT_ORIENTATION_STAGGERED;
    grid.stagger_columns = true;
    ck_assert_int_eq(weft_tile_grid_row(&grid, cell), 11);

    ck_assert_uint_eq(weft_tile_flip(7 | H | D), WEFT_FLIP_HORIZONTAL | WEFT_FLIP_DIAGONAL);
    ck_assert_uint_eq(weft_tile_flip(7 | V), WEFT_FLIP_VERTICAL);

    WeftTileLayer *layer = make_layer(grid, (WeftRect){-2, 1, 3, 4}, NULL);
    const WeftRect cells = weft_tile_layer_cells(layer);
    ck_assert(cells.x == -2 && cells.y == 1 && cells.width == 3 && cells.height == 4);
    weft_tile_layer_destroy(layer);

    /* The middle of the view shows (41, 21), which is (40, 20) past the origin. */
    Page page = begin_page("../../");
    weft_translate(page.canvas, -40, -20);
    const WeftVector offset =
        weft_parallax_offset(page.canvas, (WeftVector){0.25F, 1}, (WeftVector){1, 1});
    ck_assert(offset.x == 30 && offset.y == 0);
    assert_page(&page);
}

START_TEST(a_run_of_cells_is_set_at_once) {
    WeftTileLayer *wide = weft_tile_layer_create(
        &(WeftTileLayerOptions){tileset, squares(1), .cells = {-5, 0, 300, 2}});
    WeftTile tiles[299];
    for (WeftTile i = 0; i < 299; i++) tiles[i] = i + 1;
    assert_ok(weft_tile_layer_set_run(wide, (WeftPoint){-4, 1}, tiles, 299));
    for (int x = -5; x < 295; x++) {
        ck_assert_uint_eq(weft_tile_layer_get(wide, (WeftPoint){x, 0}), 0);
        ck_assert_uint_eq(weft_tile_layer_get(wide, (WeftPoint){x, 1}), (WeftTile)(x + 5));
    }
    ck_assert_int_eq(weft_tile_layer_set_run(wide, (WeftPoint){-3, 1}, tiles, 299),
                     WEFT_ERROR_ARGUMENT);
    ck_assert_int_eq(weft_tile_layer_set_run(wide, (WeftPoint){0}, NULL, 1), WEFT_ERROR_ARGUMENT);
    weft_tile_layer_destroy(wide);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, the_diagonal_flip_acts_before_the_other_two);
    tcase_add_test(tests, a_tile_stands_on_its_cell_whatever_its_size_flip_or_anchor);
    tcase_add_test(tests, a_tall_tile_shows_above_a_cell_that_is_below_the_view);
    tcase_add_loop_test(tests, an_orthogonal_grid_is_drawn_in_its_order, 0, 4);
    tcase_add_loop_test(tests, an_animated_tile_follows_the_time, 0, 3);
    tcase_add_test(tests, a_sheet_gives_successive_ids);
    tcase_add_test(tests, scanlines_move_by_their_offsets);
    tcase_add_loop_test(tests, parallax_scales_the_scrolling, 0, 3);
    tcase_add_test(tests, an_actor_walks_behind_the_rows_below_it);
    tcase_add_loop_test(tests, a_games_array_is_copied_and_then_read_and_set, 0, 3);
    tcase_add_loop_test(tests, cells_lie_where_tiled_puts_them, 0, LAYOUTS);
    tcase_add_loop_test(tests, a_point_maps_to_the_cell_whose_outline_holds_it, 0, LAYOUTS);
    tcase_add_loop_test(tests, a_layer_drawn_in_pieces_equals_the_whole, 0, 2 * LAYOUTS);
    tcase_add_loop_test(tests, only_cells_near_the_view_are_visited, 0, LAYOUTS);
    tcase_add_test(tests, wrong_arguments_are_named);
    tcase_add_loop_test(tests, a_layer_that_is_nowhere_draws_nothing, 0, 4);
    tcase_add_test(tests, each_failed_allocation_is_reported);
    tcase_add_test(tests, a_game_can_work_out_rows_flips_and_parallax);
    tcase_add_test(tests, a_run_of_cells_is_set_at_once);
}
