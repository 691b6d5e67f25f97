#include "tests/support/allocations.h"
#include "tests/support/test.h"

#include <weft/sheet.h>

#include <limits.h>
#include <stdio.h>

static WeftSpriteCache *cache;

static void create_cache(void) {
    cache = weft_cache_create(NULL);
}

static void destroy_cache(void) {
    weft_cache_destroy(cache);
}

static WeftSprite *blank_sprite(int width, int height) {
    WeftPixels pixels = make_pixels(width, height, WEFT_FORMAT_ARGB8888);
    WeftSprite *sprite = weft_sprite_from_pixels(cache, &pixels);
    free_pixels(&pixels);
    return sprite;
}

static uint32_t only_pixel(WeftSprite *sprite) {
    uint32_t pixel = 1;
    assert_ok(
        weft_sprite_read(sprite, &(WeftPixels){&pixel, 1, 1, 4, .format = WEFT_FORMAT_ARGB8888}));
    return pixel;
}

/* Three pixels: green, magenta, black. */
static Path save_atlas(void) {
    const Path path = scratch_path("atlas.png");
    uint32_t colors[] = {0x00ff00, 0xff00ff, 0x000000};
    assert_ok(weft_pixels_save_png(&(WeftPixels){colors, 3, 1, .pitch = 12}, path.text));
    return path;
}

START_TEST(the_margin_counts_only_before_the_first_cell) {
    const WeftSprite *atlas = blank_sprite(432, 70);
    const WeftGrid grid = {32, 32, .margin = 2, .spacing = 4};
    const WeftRect cells[] = {weft_grid_cell(grid, atlas, 11), weft_grid_cell(grid, atlas, 12),
                              weft_grid_cell(grid, atlas, 23), weft_grid_cell(grid, atlas, 24),
                              weft_grid_cell(grid, atlas, -1)};
    const WeftRect expected[5] = {{398, 2, 32, 32}, {2, 38, 32, 32}, {398, 38, 32, 32}};
    ck_assert_mem_eq(cells, expected, sizeof expected);
}

START_TEST(cells_become_frames_that_outlive_the_atlas) {
    WeftColor colors[16];
    for (uint32_t i = 0; i < 16; i++) colors[i] = WEFT_BLACK | i;
    WeftSprite *atlas = make_sprite(cache, colors, 4, 4);
    WeftSheet *sheet = weft_sheet_from_grid(atlas, (WeftGrid){1, 1, .margin = 1, .spacing = 1});
    weft_sprite_destroy(atlas);
    ck_assert_int_eq(weft_sheet_count(sheet), 4);
    const int sources[] = {5, 7, 13, 15};
    for (int i = 0; i < 4; i++) {
        assert_pixel(only_pixel(weft_sheet_sprite(sheet, i)), colors[sources[i]]);
        ck_assert_int_eq(weft_sheet_frame(sheet, i)->index, i);
    }
    ck_assert_ptr_null(weft_sheet_sprite(sheet, 4));
    weft_sheet_destroy(sheet);
    ck_assert_uint_eq(weft_cache_stats(cache).sprites, 0);
}

START_TEST(a_key_is_transparent_and_zero_is_no_key) {
    const WeftColor keys[] = {0, 0xffff00ff, WEFT_BLACK};
    const uint32_t expected[][3] = {{0xff00ff00, 0xffff00ff, 0xff000000},
                                    {0xff00ff00, 0, 0xff000000},
                                    {0xff00ff00, 0xffff00ff, 0}};
    const WeftGrid grid = {.width = 1, .height = 1};
    WeftSheet *sheet = weft_sheet_load_grid(cache, save_atlas().text, grid, keys[_i]);
    assert_made(sheet);
    for (int i = 0; i < 3; i++) {
        assert_pixel(only_pixel(weft_sheet_sprite(sheet, i)), expected[_i][i]);
    }
    weft_sheet_destroy(sheet);
}

START_TEST(a_grid_that_does_not_fit_is_refused) {
    const WeftGrid grids[] = {{0, 1, 0, 0},  {1, 2, 0, 0},  {1, 1, 1, 0},
                              {1, 1, -1, 0}, {1, 1, 0, -1}, {INT_MAX, 1, INT_MAX, INT_MAX}};
    const Path path = save_atlas();
    for (size_t i = 0; i < sizeof grids / sizeof *grids; i++) {
        ck_assert_ptr_null(weft_sheet_load_grid(cache, path.text, grids[i], 0));
        assert_error_has("atlas.png: an atlas of 3x1 has no cell");
    }
    ck_assert_uint_eq(weft_cache_stats(cache).sprites, 0);
    ck_assert_ptr_null(weft_sheet_from_grid(NULL, grids[0]));
    ck_assert_ptr_null(weft_sheet_from_grid(blank_sprite(1025, 1024), (WeftGrid){1, 1, 0, 0}));
    ck_assert_int_eq(weft_error_status(), WEFT_ERROR_LIMIT);
}

START_TEST(frames_are_found_by_name_and_the_first_wins) {
    WeftSheet *sheet = weft_sheet_create();
    ck_assert_ptr_null(weft_sheet_find_frame(sheet, "frame 0"));
    char name[32];
    for (int i = 0; i < 300; i++) {
        (void)snprintf(name, sizeof name, "frame %d", i % 200);
        assert_ok(weft_sheet_add_frame(sheet, &(WeftFrame){blank_sprite(1, 1), .name = name}));
    }
    for (int i = 0; i < 200; i++) {
        (void)snprintf(name, sizeof name, "frame %d", i);
        ck_assert_int_eq(weft_sheet_find_frame(sheet, name)->index, i);
        ck_assert_ptr_eq(weft_sheet_find_sprite(sheet, name), weft_sheet_sprite(sheet, i));
    }
    ck_assert_ptr_null(weft_sheet_find_sprite(sheet, "jump"));
    assert_error_has("no frame \"jump\"");
    weft_sheet_destroy(sheet);
}

START_TEST(an_animation_keeps_its_frames_while_the_sheet_grows) {
    WeftSheet *sheet = weft_sheet_from_grid(blank_sprite(3, 1), (WeftGrid){1, 1, 0, 0});
    const WeftAnimation walk = {weft_sheet_frame(sheet, 1), 2, .name = "walk"};
    assert_ok(weft_sheet_add_animation(sheet, &walk));
    for (int i = 0; i < 100; i++) {
        assert_ok(weft_sheet_add_frame(sheet, &(WeftFrame){.sprite = blank_sprite(1, 1)}));
    }
    const WeftAnimation *found = weft_sheet_find_animation(sheet, "walk");
    ck_assert_ptr_eq(found, weft_sheet_animation(sheet, 0));
    ck_assert_ptr_eq(weft_animation_sprite(found, 0.1), weft_sheet_sprite(sheet, 2));
    ck_assert_ptr_null(weft_sheet_find_animation(sheet, "run"));
    assert_error_has("no animation \"run\"");
    weft_sheet_destroy(sheet);
}

START_TEST(a_slice_holds_until_the_next_of_its_name) {
    WeftSheet *sheet = weft_sheet_create();
    assert_ok(weft_sheet_add_slice(sheet, &(WeftSlice){"hit", .first_frame = 4}));
    assert_ok(weft_sheet_add_slice(sheet, &(WeftSlice){"hit", .first_frame = 1}));
    assert_ok(weft_sheet_add_slice(sheet, &(WeftSlice){"hand", .first_frame = 2}));
    ck_assert_ptr_null(weft_sheet_find_slice(sheet, "hit", 0));
    ck_assert_ptr_eq(weft_sheet_find_slice(sheet, "hit", 3), weft_sheet_slice(sheet, 1));
    ck_assert_ptr_eq(weft_sheet_find_slice(sheet, "hit", 4), weft_sheet_slice(sheet, 0));
    ck_assert_str_eq(weft_sheet_slice(sheet, 2)->text, "");
    weft_sheet_destroy(sheet);
}

START_TEST(nulls_are_refused) {
    WeftSheet *sheet = weft_sheet_create();
    ck_assert_int_eq(weft_sheet_add_frame(sheet, &(WeftFrame){0}), WEFT_ERROR_ARGUMENT);
    ck_assert_int_eq(weft_sheet_add_animation(sheet, &(WeftAnimation){0}), WEFT_ERROR_ARGUMENT);
    ck_assert_int_eq(weft_sheet_add_slice(NULL, &(WeftSlice){0}), WEFT_ERROR_ARGUMENT);
    ck_assert(!weft_sheet_find_frame(sheet, NULL) && !weft_sheet_find_slice(NULL, "a", 0));
    ck_assert(!weft_sheet_frame(NULL, 0) && weft_sheet_count(NULL) == 0);
    weft_sheet_destroy(sheet);
}

static WeftStatus load_keyed_grid(const void *path) {
    WeftSpriteCache *own = weft_cache_create(NULL);
    if (!own) return weft_error_status();
    WeftSheet *sheet = weft_sheet_load_grid(own, path, (WeftGrid){1, 1, 0, 0}, WEFT_BLACK);
    const WeftStatus status = sheet ? WEFT_OK : weft_error_status();
    weft_sheet_destroy(sheet);
    weft_cache_destroy(own);
    return status;
}

START_TEST(each_failed_allocation_is_reported) {
    fail_each_allocation(load_keyed_grid, save_atlas().text);
}

START_TEST(a_whole_sheet_takes_an_anchor_and_a_palette_swap) {
    const WeftPalette art = {3, {0xff0000ff, 0xff00ff00, 0xffff0000}};
    WeftSheet *sheet =
        weft_sheet_from_grid(make_sprite(cache, art.colors, 3, 1), (WeftGrid){1, 1, 0, 0});
    assert_ok(weft_sheet_set_anchor(sheet, (WeftPoint){4, 5}));
    assert_ok(weft_sheet_match_palette(sheet, &art, WEFT_MATCH_EXACT));
    WeftRemap *swap = weft_remap_create();
    weft_remap_set_palette(swap, &(WeftPalette){2, {0xff111111, 0xff222222}});

    WeftPixels pixels = make_pixels(3, 1, WEFT_FORMAT_ARGB8888);
    WeftDrawPixelInfo region;
    assert_ok(weft_region_init(&region, &pixels));
    WeftStyle style = weft_style();
    style.remap = swap;
    for (int i = 0; i < 3; i++) {
        assert_ok(weft_blit(&region, weft_sheet_sprite(sheet, i), 4 + i, 5, &style));
    }
    assert_pixel(pixel_at(&pixels, 0, 0), 0xff111111);
    assert_pixel(pixel_at(&pixels, 1, 0), 0xff222222);
    assert_pixel(pixel_at(&pixels, 2, 0), 0xffff0000);
    ck_assert_int_eq(weft_sheet_set_anchor(NULL, (WeftPoint){0}), WEFT_ERROR_ARGUMENT);
    ck_assert_int_eq(weft_sheet_match_palette(sheet, NULL, WEFT_MATCH_EXACT), WEFT_ERROR_ARGUMENT);
    free_pixels(&pixels);
    weft_remap_destroy(swap);
    weft_sheet_destroy(sheet);
}

static void assert_draw_fails(WeftSprite *sprite, const char *cause) {
    WeftCanvas *canvas = weft_canvas_create_offscreen(cache, 1, 1, NULL);
    weft_begin(canvas);
    weft_draw_sprite(canvas, sprite, 0, 0);
    ck_assert_int_eq(weft_end(canvas), WEFT_ERROR_ARGUMENT);
    assert_error_has(cause);
    weft_canvas_destroy(canvas);
}

START_TEST(a_mistyped_name_is_in_the_message_of_the_call_that_gets_the_null) {
    WeftSheet *sheet = weft_sheet_create();
    assert_draw_fails(weft_sheet_find_sprite(sheet, "haed"), "no frame \"haed\"");
    assert_draw_fails(weft_animation_sprite(weft_sheet_find_animation(sheet, "wlak"), 0),
                      "weft_draw_sprite: sprite is NULL, after a failed lookup: "
                      "the sheet has no animation \"wlak\"");
    ck_assert_ptr_null(weft_sprite_from_rect(weft_sheet_find_sprite(sheet, "x"), (WeftRect){0}));
    assert_error_has("no frame \"x\"");
    weft_sheet_add_slice(sheet, weft_sheet_find_slice(sheet, "bxo", 0));
    assert_error_has("no slice \"bxo\"");

    assert_draw_fails(weft_sprite_load(cache, scratch_path("gone.png").text), "sprite is NULL");
    ck_assert_ptr_null(strstr(weft_error(), "bxo"));
    weft_sheet_destroy(sheet);
}

static WeftStatus decode_counted(void *user, uint32_t key, WeftImage *image) {
    (void)key;
    ++*(int *)user;
    return weft_image_load(save_atlas().text, image);
}

START_TEST(matching_a_palette_decodes_an_evicted_atlas_once) {
    WeftSpriteCache *tiny = weft_cache_create(&(WeftCacheOptions){.budget = 1});
    int decodes = 0;
    WeftSprite *atlas = weft_sprite_from_decoder(
        tiny, &(WeftDecoder){.decode = decode_counted, .user = &decodes, .width = 3, .height = 1});
    WeftSheet *sheet = weft_sheet_from_grid(atlas, (WeftGrid){.width = 1, .height = 1});
    weft_sprite_destroy(atlas);
    const WeftPalette palette = {.count = 1, .colors = {0xff102030}};
    assert_ok(weft_sheet_match_palette(sheet, &palette, WEFT_MATCH_NEAREST));
    ck_assert_int_eq(decodes, 1);
    assert_pixel(only_pixel(weft_sheet_sprite(sheet, 2)), 0xff102030);
    weft_sheet_destroy(sheet);
    weft_cache_destroy(tiny);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, create_cache, destroy_cache);
    tcase_add_test(tests, the_margin_counts_only_before_the_first_cell);
    tcase_add_test(tests, cells_become_frames_that_outlive_the_atlas);
    tcase_add_loop_test(tests, a_key_is_transparent_and_zero_is_no_key, 0, 3);
    tcase_add_test(tests, a_grid_that_does_not_fit_is_refused);
    tcase_add_test(tests, frames_are_found_by_name_and_the_first_wins);
    tcase_add_test(tests, an_animation_keeps_its_frames_while_the_sheet_grows);
    tcase_add_test(tests, a_slice_holds_until_the_next_of_its_name);
    tcase_add_test(tests, nulls_are_refused);
    tcase_add_test(tests, a_mistyped_name_is_in_the_message_of_the_call_that_gets_the_null);
    tcase_add_test(tests, matching_a_palette_decodes_an_evicted_atlas_once);
    tcase_add_test(tests, each_failed_allocation_is_reported);
    tcase_add_test(tests, a_whole_sheet_takes_an_anchor_and_a_palette_swap);
}
