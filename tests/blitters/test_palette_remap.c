/* Drawing on an 8-bit plane. */
#include "tests/support/formulas.h"
#include "tests/support/rig.h"

enum {
    WIDTH = 150,
    HEIGHT = 40,
    AREA = WIDTH * HEIGHT,
    TWIN = 200, /* entries from here on repeat the colours from 0 on */
};

static WeftPalette palette;
static uint8_t plane[AREA], before[AREA], art[AREA];
static const WeftPixels indexed = {plane, WIDTH, HEIGHT, WIDTH, WEFT_FORMAT_INDEX8, &palette, NULL};
static const WeftArea everywhere = {0, 0, WIDTH, HEIGHT};
static WeftCanvas *canvas; /* on the plane */
static Rig rig;            /* `palette-remap` on direct colour */
static WeftSprite *sprite; /* of `art`, with index 0 transparent */
static Random dice;

static void set_up(void) {
    dice = (Random){4};
    palette.count = WEFT_PALETTE_SIZE;
    for (int i = 0; i < WEFT_PALETTE_SIZE; i++) {
        palette.colors[i] = i < TWIN ? random_bits(&dice) | WEFT_BLACK : palette.colors[i - TWIN];
    }
    for (int i = 0; i < AREA; i++) {
        plane[i] = before[i] = (uint8_t)random_bits(&dice);
        art[i] = (uint8_t)(random_int(&dice, 0, 2) ? random_bits(&dice) : 0);
    }
    rig = make_rig(WIDTH, HEIGHT,
                   &(WeftCanvasOptions){.blitter = "palette-remap", .palette = &palette});
    canvas = weft_canvas_create(&indexed, &(WeftCanvasOptions){.blitter = "palette-remap"});
    sprite = indexed_sprite(rig.cache, art, (WeftPoint){WIDTH, HEIGHT}, &palette, 0);
}

static void tear_down(void) {
    weft_canvas_destroy(canvas);
    free_rig(&rig);
}

static int nearest(uint32_t color) {
    int best = 0;
    int least = INT32_MAX;
    for (int i = 0; i < palette.count; i++) {
        int distance = 0;
        for (int c = 0; c < 24; c += 8) {
            const int difference = (int)(color >> c & 255) - (int)(palette.colors[i] >> c & 255);
            distance += difference * difference;
        }
        if (distance >= least) continue;
        least = distance;
        best = i;
    }
    return best;
}

static void expect_index(int at, int expected) {
    if (plane[at] != expected) ck_abort_msg("pixel %d is %d, not %d", at, plane[at], expected);
}

/* The first round of these tests takes the short cuts, and the second is the reference. */
static void begin_with(int round) {
    assert_ok(
        weft_canvas_set_blitter(canvas, weft_blitter_find(round ? "simple" : "palette-remap")));
    assert_ok(weft_begin(canvas));
}

START_TEST(indices_are_drawn_as_they_are_at_every_width) {
    for (int width = 1; width <= 70; width++) {
        memcpy(plane, before, AREA);
        begin_with(_i);
        weft_clip(canvas, (WeftArea){3, 0, (float)width, 2});
        weft_draw_sprite(canvas, sprite, 0, 0);
        assert_ok(weft_end(canvas));
        for (int i = 0; i < 3 * WIDTH; i++) {
            const bool inside = i < 2 * WIDTH && i % WIDTH >= 3 && i % WIDTH < 3 + width;
            expect_index(i, inside && art[i] ? art[i] : before[i]);
        }
    }
}

START_TEST(indices_survive_scales_and_remaps) {
    WeftRemap *remap = weft_remap_create();
    for (uint8_t i = 1; i < 50; i++) weft_remap_set_index(remap, i, &palette, (uint8_t)(TWIN + i));
    begin_with(_i);
    weft_set_remap(canvas, remap);
    weft_scale(canvas, 3, 1);
    weft_draw_sprite(canvas, sprite, 0, 0);
    assert_ok(weft_end(canvas));
    for (int i = 0; i < AREA; i++) {
        const int index = art[i / WIDTH * WIDTH + i % WIDTH / 3];
        const int remapped = index < 50 ? TWIN + index : index;
        expect_index(i, index ? remapped : before[i]);
    }
    weft_remap_destroy(remap);
}

START_TEST(fills_take_an_index_and_colours_the_lowest_nearest_entry) {
    begin_with(_i);
    weft_clear_index(canvas, TWIN + 1);
    weft_fill_rect_index(canvas, (WeftArea){1, 0, 1, 1}, TWIN + 2);
    weft_fill_rect(canvas, (WeftArea){2, 0, 1, 1}, palette.colors[TWIN + 3]);
    weft_fill_rect(canvas, (WeftArea){3, 0, 1, 1}, 0xff123456);
    assert_ok(weft_end(canvas));
    const WeftDrawPixelInfo region = region_on(&indexed, NULL);
    assert_ok(weft_region_fill_index(&region, (WeftRect){4, 0, 1, 1}, TWIN + 4, NULL));
    const int expected[] = {TWIN + 1, TWIN + 2, 3, nearest(0xff123456), TWIN + 4, TWIN + 1};
    for (int i = 0; i < LENGTH_OF(expected); i++) expect_index(i, expected[i]);
}

START_TEST(other_draws_expand_blend_and_take_the_nearest_entry) {
    WeftPixels colors = make_pixels(WIDTH, HEIGHT, WEFT_FORMAT_ARGB8888);
    scatter_pixels(&colors, &dice);
    WeftSprite *smoke = weft_sprite_from_pixels(rig.cache, &colors);
    const WeftBlendMode modes[] = {WEFT_BLEND_ALPHA, WEFT_BLEND_ADD, WEFT_BLEND_SHADOW};
    for (int round = 0; round < 2 * LENGTH_OF(modes); round++) {
        memcpy(before, plane, AREA);
        begin_with(_i);
        weft_set_blend(canvas, modes[round / 2]);
        if (round % 2) weft_fill_rect(canvas, everywhere, 0x60ff8000);
        if (round % 2 == 0) weft_draw_sprite(canvas, smoke, 0, 0);
        assert_ok(weft_end(canvas));
        for (int i = 0; i < AREA; i += 7) {
            const uint32_t source =
                round % 2 ? 0x60603000 : pixel_at(&colors, i % WIDTH, i / WIDTH);
            const uint32_t blended =
                formula_blend(modes[round / 2], source, palette.colors[before[i]]);
            expect_index(i, source ? nearest(blended) : before[i]);
        }
    }
    free_pixels(&colors);
}

START_TEST(a_blend_table_is_looked_up_by_drawn_then_under) {
    static WeftBlendTable table;
    for (int i = 0; i < 65536; i++) table.result[i / 256][i % 256] = (uint8_t)(i / 256 * 3 + i);
    begin_with(_i);
    weft_set_blend_table(canvas, &table);
    memset(&table, 0, sizeof table);
    weft_draw_sprite(canvas, sprite, 0, 0);
    weft_fill_rect_index(canvas, everywhere, TWIN);
    assert_ok(weft_end(canvas));
    for (int i = 0; i < AREA; i++) expect_index(i, (TWIN * 3 + art[i] * 3 + before[i]) & 255);
}

START_TEST(an_under_table_recolours_what_lies_under_the_shape) {
    WeftUnderTable table;
    for (int i = 0; i < WEFT_PALETTE_SIZE; i++) table.result[i] = (uint8_t)(i + 1);
    begin_with(_i);
    weft_set_under_table(canvas, &table);
    weft_draw_sprite(canvas, sprite, 0, 0);
    weft_fill_rect(canvas, (WeftArea){0, 0, WIDTH, 10}, WEFT_BLACK);
    weft_fill_rect(canvas, everywhere, 0x7f000000);
    assert_ok(weft_end(canvas));
    const WeftDrawPixelInfo region = region_on(&indexed, NULL);
    WeftStyle style = weft_style();
    style.under_table = &table;
    assert_ok(weft_blit(&region, sprite, 0, 0, &style));
    for (int i = 0; i < AREA; i++) {
        expect_index(i, (before[i] + (art[i] ? 2 : 0) + (i < 10 * WIDTH)) & 255);
    }
}

static void draw_opaque_art(WeftCanvas *on, const WeftRemap *remap) {
    Random scene = {5};
    assert_ok(weft_begin(on));
    weft_clear_index(on, 9);
    for (int i = 0; i < 40; i++) {
        WeftInstance instance = weft_instance(sprite, random_float(&scene, -20, WIDTH),
                                              random_float(&scene, -20, HEIGHT));
        instance.crop = (WeftRect){0, 0, random_int(&scene, 1, 40), random_int(&scene, 1, 40)};
        instance.flip = (WeftFlip)(i % 2 * WEFT_FLIP_DIAGONAL);
        if (i % 3 == 0) instance.angle = random_float(&scene, 0, 6);
        if (i % 5 == 0) instance.scale = (WeftVector){2, -2};
        weft_set_remap(on, i % 4 ? NULL : remap);
        weft_draw_instance(on, &instance);
        weft_fill_rect_index(on, (WeftArea){instance.x, instance.y, 5, 3}, (uint8_t)i);
    }
    assert_ok(weft_end(on));
}

START_TEST(opaque_indexed_art_equals_the_other_blitters) {
    WeftRemap *remap = weft_remap_create();
    for (uint8_t i = 10; i < 90; i++) weft_remap_set_index(remap, i, &palette, (uint8_t)(i * 2));
    weft_remap_set_color(remap, 5, 0);
    Rig other =
        make_rig(WIDTH, HEIGHT, &(WeftCanvasOptions){.blitter = "simple", .palette = &palette});
    draw_opaque_art(other.canvas, remap);
    draw_opaque_art(rig.canvas, remap);
    assert_same_pixels(&rig.pixels, &other.pixels, "through the plane");
    draw_opaque_art(canvas, remap);
    assert_ok(weft_pixels_convert(&rig.pixels, &indexed));
    assert_same_pixels(&rig.pixels, &other.pixels, "on indices");
    free_rig(&other);
    weft_remap_destroy(remap);
}

static void draw_art(void) {
    assert_ok(weft_begin(rig.canvas));
    weft_clear_index(rig.canvas, 0);
    weft_draw_sprite(rig.canvas, sprite, 0, 0);
    assert_ok(weft_end(rig.canvas));
}

static void expect_art_in(const WeftPalette *shown) {
    for (int i = 0; i < AREA; i++) {
        assert_pixel(pixel_at(&rig.pixels, i % WIDTH, i / WIDTH), shown->colors[art[i]]);
    }
}

START_TEST(cycles_and_fades_recolour_a_finished_frame) {
    draw_art();
    WeftPalette shown = palette;
    assert_ok(weft_palette_cycle(&shown, TWIN, 16, 3));
    assert_ok(weft_canvas_show_palette(rig.canvas, &shown));
    expect_art_in(&shown);
    assert_rect_is(weft_canvas_damage(rig.canvas).rects[0], (WeftRect){0, 0, WIDTH, HEIGHT});
    draw_art();
    expect_art_in(&shown);

    assert_ok(weft_palette_fade(&shown, WEFT_BLACK, 1));
    assert_ok(weft_begin(rig.canvas));
    assert_ok(weft_canvas_show_palette(rig.canvas, &shown));
    assert_ok(weft_end(rig.canvas));
    expect_art_in(&shown);
    assert_ok(weft_canvas_show_palette(rig.canvas, NULL));
    expect_art_in(&palette);
    assert_fails(weft_canvas_show_palette(canvas, &shown), WEFT_ERROR_STATE, "direct-colour");
}

START_TEST(the_plane_starts_from_the_targets_picture_and_is_shown_whole) {
    for (int i = 0; i < AREA; i++) set_pixel(&rig.pixels, i % WIDTH, i / WIDTH, 0xff123456);
    assert_ok(weft_begin(rig.canvas));
    weft_draw_sprite(rig.canvas, sprite, 0, HEIGHT - 1);
    assert_ok(weft_end(rig.canvas));
    const int under = nearest(0xff123456);
    for (int i = 0; i < AREA; i++) {
        const bool drawn = i / WIDTH == HEIGHT - 1 && art[i % WIDTH];
        assert_pixel(pixel_at(&rig.pixels, i % WIDTH, i / WIDTH),
                     palette.colors[drawn ? art[i % WIDTH] : under]);
    }
}

START_TEST(a_sprite_is_matched_again_when_the_palette_changes) {
    size_t settled = 0;
    WeftSprite *dot = make_sprite(rig.cache, &palette.colors[7], 1, 1);
    for (int step = 0; step < 4; step++) {
        assert_ok(weft_begin(canvas));
        weft_draw_sprite(canvas, dot, 0, 0);
        assert_ok(weft_end(canvas));
        expect_index(0, 7 + step);
        if (step == 0) settled = weft_cache_stats(rig.cache).bytes;
        ck_assert_uint_eq(weft_cache_stats(rig.cache).bytes, settled);
        assert_ok(weft_palette_cycle(&palette, 0, 16, 1));
        assert_ok(weft_canvas_set_target(canvas, &indexed));
    }
}

START_TEST(an_index_past_the_palette_is_refused) {
    palette.count = 4;
    assert_ok(weft_canvas_set_target(canvas, &indexed));
    assert_ok(weft_begin(canvas));
    weft_fill_rect_index(canvas, everywhere, 4);
    assert_fails(weft_end(canvas), WEFT_ERROR_ARGUMENT, "the palette has 4 colours");
    ck_assert_mem_eq(plane, before, AREA);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, indices_are_drawn_as_they_are_at_every_width, 0, 2);
    tcase_add_loop_test(tests, indices_survive_scales_and_remaps, 0, 2);
    tcase_add_loop_test(tests, fills_take_an_index_and_colours_the_lowest_nearest_entry, 0, 2);
    tcase_add_loop_test(tests, other_draws_expand_blend_and_take_the_nearest_entry, 0, 2);
    tcase_add_loop_test(tests, a_blend_table_is_looked_up_by_drawn_then_under, 0, 2);
    tcase_add_loop_test(tests, an_under_table_recolours_what_lies_under_the_shape, 0, 2);
    tcase_add_test(tests, opaque_indexed_art_equals_the_other_blitters);
    tcase_add_test(tests, cycles_and_fades_recolour_a_finished_frame);
    tcase_add_test(tests, the_plane_starts_from_the_targets_picture_and_is_shown_whole);
    tcase_add_test(tests, a_sprite_is_matched_again_when_the_palette_changes);
    tcase_add_test(tests, an_index_past_the_palette_is_refused);
}
