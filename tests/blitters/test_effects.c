/* Every blitter against the formulas, and against pixman. */
#include "tests/support/formulas.h"
#include "tests/support/rig.h"

#include <pixman.h>

enum {
    WIDTH = 67,
    HEIGHT = 24
};

static const WeftBlitter *blitter; /* of this round of each test */
static WeftSpriteCache *cache;
static WeftPixels art, under, target;
static WeftDrawPixelInfo region;
static WeftSprite *sprite;
static Random dice;

static void set_up(void) {
    dice = (Random){2};
    cache = weft_cache_create(NULL);
    art = make_pixels(WIDTH, HEIGHT, WEFT_FORMAT_ARGB8888);
    under = make_pixels(WIDTH, HEIGHT, WEFT_FORMAT_ARGB8888);
    target = make_pixels(WIDTH, HEIGHT, WEFT_FORMAT_ARGB8888);
    scatter_pixels(&art, &dice);
    scatter_pixels(&under, &dice);
    sprite = weft_sprite_from_pixels(cache, &art);
}

static void tear_down(void) {
    weft_cache_destroy(cache);
    free_pixels(&art);
    free_pixels(&under);
    free_pixels(&target);
}

static void reset_target(int blitter_number) {
    blitter = test_blitter(blitter_number);
    memcpy(target.data, under.data, sizeof(uint32_t[HEIGHT][WIDTH]));
    region = region_on(&target, blitter);
}

static void expect_at(int x, int y, uint32_t expected) {
    if (pixel_at(&target, x, y) == expected) return;
    ck_abort_msg("%s: (%d, %d) is %08x, not %08x", blitter->name, x, y, pixel_at(&target, x, y),
                 expected);
}

START_TEST(mul_is_exact_for_all_pairs) {
    WeftColor greys[256];
    for (uint32_t i = 0; i < 256; i++) greys[i] = WEFT_BLACK | i * 0x010101;
    WeftSprite *ramp = make_sprite(cache, greys, 256, 1);
    uint32_t rows[2][256];
    const WeftPixels pixels = {rows, 256, 2, sizeof *rows, .format = WEFT_FORMAT_ARGB8888};
    const WeftDrawPixelInfo both = region_on(&pixels, test_blitter(_i));
    WeftStyle tinted = weft_style();
    for (int b = 0; b < 256; b++) {
        /* Once as a tint, and once as what source-over leaves of the target. */
        tinted.tint = greys[b];
        memcpy(rows[1], greys, sizeof greys);
        assert_ok(weft_blit(&both, ramp, 0, 0, &tinted));
        assert_ok(
            weft_region_fill(&both, (WeftRect){0, 1, 256, 1}, (uint32_t)(255 - b) << 24, NULL));
        for (int a = 0; a < 256; a++) {
            assert_pixel(rows[0][a], greys[formula_mul(a, b)]);
            assert_pixel(rows[1][a], greys[formula_mul(a, b)]);
        }
    }
}

START_TEST(premultiplying_is_exact_for_all_pairs) {
    static WeftColor colors[256 * 256];
    for (uint32_t i = 0; i < 256 * 256; i++) colors[i] = i >> 8 << 24 | (i & 255) * 0x010101;
    WeftPixels read = make_pixels(256, 256, WEFT_FORMAT_ARGB8888);
    assert_ok(weft_sprite_read(make_sprite(cache, colors, 256, 256), &read));
    for (int i = 0; i < 256 * 256; i++) {
        assert_pixel(pixel_at(&read, i % 256, i / 256), formula_premultiply(colors[i]));
    }
    free_pixels(&read);
}

START_TEST(half_white_over_white_is_white) {
    reset_target(_i);
    assert_ok(weft_region_fill(&region, (WeftRect){0, 0, 2, 1}, WEFT_WHITE, NULL));
    assert_ok(weft_blit(&region, make_sprite(cache, &(WeftColor){0x80ffffff}, 1, 1), 0, 0, NULL));
    assert_ok(weft_region_fill(&region, (WeftRect){1, 0, 1, 1}, 0x80ffffff, NULL));
    expect_at(0, 0, WEFT_WHITE);
    expect_at(1, 0, WEFT_WHITE);
}

static pixman_image_t *pixman_on(const WeftPixels *pixels) {
    return pixman_image_create_bits(PIXMAN_a8r8g8b8, pixels->width, pixels->height, pixels->data,
                                    pixels->pitch);
}

/* A mask with an alpha for each channel multiplies the source as a tint does. */
static void composite(pixman_op_t op, uint32_t tint, const WeftPixels *result) {
    WeftPixels tinted = make_pixels(WIDTH, HEIGHT, WEFT_FORMAT_ARGB8888);
    pixman_image_t *images[] = {pixman_on(&art), pixman_on(&(WeftPixels){&tint, 1, 1, .pitch = 4}),
                                pixman_on(&tinted), pixman_on(result)};
    pixman_image_set_repeat(images[1], PIXMAN_REPEAT_NORMAL);
    pixman_image_set_component_alpha(images[1], 1);
    pixman_image_composite32(PIXMAN_OP_SRC, images[0], images[1], images[2], 0, 0, 0, 0, 0, 0,
                             WIDTH, HEIGHT);
    pixman_image_composite32(op, images[2], NULL, images[3], 0, 0, 0, 0, 0, 0, WIDTH, HEIGHT);
    for (int i = 0; i < 4; i++) pixman_image_unref(images[i]);
    free_pixels(&tinted);
}

START_TEST(blends_and_tints_equal_pixman) {
    static const struct {
        WeftBlendMode mode;
        pixman_op_t op;
    } pairs[] = {
        {WEFT_BLEND_ALPHA, PIXMAN_OP_OVER},        {WEFT_BLEND_NONE, PIXMAN_OP_SRC},
        {WEFT_BLEND_ADD, PIXMAN_OP_ADD},           {WEFT_BLEND_MULTIPLY, PIXMAN_OP_MULTIPLY},
        {WEFT_BLEND_ERASE, PIXMAN_OP_OUT_REVERSE}, {WEFT_BLEND_KEEP_INSIDE, PIXMAN_OP_IN_REVERSE}};
    for (int i = 0; i < 2 * LENGTH_OF(pairs); i++) {
        WeftStyle style = weft_style();
        style.blend = pairs[i / 2].mode;
        if (i % 2) style.tint = random_bits(&dice);
        reset_target(_i);
        assert_ok(weft_blit(&region, sprite, 0, 0, &style));
        composite(pairs[i / 2].op, formula_premultiply(style.tint), &under);
        assert_same_pixels(&target, &under, blitter->name);
        scatter_pixels(&under, &dice);
    }
}

/* `fill` is the premultiplied colour that was drawn, or NULL if the sprite was. */
static void expect_formulas(const WeftStyle *style, const uint32_t *fill) {
    const uint32_t ignored = region.format == WEFT_FORMAT_XRGB8888 ? WEFT_BLACK : 0;
    const bool dense = style->blend == WEFT_BLEND_NONE || style->blend == WEFT_BLEND_KEEP_INSIDE;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const uint32_t source = formula_recolor(fill ? *fill : pixel_at(&art, x, y), style);
            const uint32_t before = pixel_at(&under, x, y);
            const uint32_t drawn = formula_blend(style->blend, source, before | ignored) | ignored;
            expect_at(x, y, source == 0 && !dense ? before : drawn);
        }
    }
}

START_TEST(every_blend_mode_with_every_effect_follows_its_formula) {
    for (int i = 0; i < 8 * (WEFT_BLEND_SHADOW + 1); i++) {
        WeftStyle style = weft_style();
        style.blend = (WeftBlendMode)(i / 8);
        if (i & 1) style.tint = random_bits(&dice);
        if (i & 2) style.flash = random_color(&dice);
        if (i & 4) style.greyscale = i % 3 ? random_float(&dice, 0, 1) : 1;
        const WeftColor color = random_color(&dice);
        for (int round = 0; round < 4; round++) {
            reset_target(_i);
            region.format = round & 1 ? WEFT_FORMAT_XRGB8888 : WEFT_FORMAT_ARGB8888;
            assert_ok(round & 2 ? weft_region_fill(&region, (WeftRect){0, 0, 99, 99}, color, &style)
                                : weft_blit(&region, sprite, 0, 0, &style));
            expect_formulas(&style, round & 2 ? &(uint32_t){formula_premultiply(color)} : NULL);
        }
    }
}

START_TEST(the_canvas_has_the_same_effects) {
    reset_target(_i);
    WeftCanvas *canvas =
        weft_canvas_create(&target, &(WeftCanvasOptions){.blitter = blitter->name});
    for (int i = 0; i < 2 * (WEFT_BLEND_SHADOW + 1); i++) {
        const WeftStyle style = {(WeftBlendMode)(i / 2), random_bits(&dice), random_bits(&dice),
                                 .greyscale = random_float(&dice, 0, 1)};
        reset_target(_i);
        assert_ok(weft_begin(canvas));
        weft_set_blend(canvas, style.blend);
        weft_set_tint(canvas, style.tint);
        weft_set_flash(canvas, style.flash);
        weft_set_greyscale(canvas, style.greyscale);
        if (i % 2) weft_fill_rect(canvas, (WeftArea){0, 0, 99, 99}, 0xc0ff8040);
        if (i % 2 == 0) weft_draw_sprite(canvas, sprite, 0, 0);
        assert_ok(weft_end(canvas));
        expect_formulas(&style, i % 2 ? &(uint32_t){formula_premultiply(0xc0ff8040)} : NULL);
    }
    weft_canvas_destroy(canvas);
}

START_TEST(a_second_xor_undoes_the_first) {
    reset_target(_i);
    WeftStyle style = weft_style();
    style.blend = WEFT_BLEND_XOR;
    for (int i = 0; i < 2; i++) assert_ok(weft_blit(&region, sprite, 0, 0, &style));
    assert_same_pixels(&target, &under, blitter->name);
}

/* Draws on transparent pixels with a remap, and checks the first row. */
static void expect_remapped(WeftSprite *drawn, const WeftRemap *remap, const uint32_t *expected) {
    memset(target.data, 0, sizeof(uint32_t[WIDTH]));
    WeftStyle style = weft_style();
    style.remap = remap;
    assert_ok(weft_blit(&region, drawn, 0, 0, &style));
    for (int x = 0; x < weft_sprite_width(drawn); x++) expect_at(x, 0, expected[x]);
}

START_TEST(a_remap_recolours_hides_and_tells_equal_colours_apart) {
    reset_target(_i);
    const WeftPalette palette = {5, {0xff111111, 0xffff0000, 0xffff0000, 0x80ffffff, 0xff00ff00}};
    WeftSprite *team = indexed_sprite(cache, (const uint8_t[]){0, 1, 2, 3, 4, 200},
                                      (WeftPoint){6, 1}, &palette, 4);
    WeftRemap *remap = weft_remap_create();
    const uint32_t plain[] = {0xff111111, 0xffff0000, 0xffff0000, 0x80808080, 0, WEFT_BLACK};
    expect_remapped(team, remap, plain);
    weft_remap_set_color(remap, 0, 0);
    weft_remap_set_color(remap, 2, 0x800000ff);
    weft_remap_set_index(remap, 3, &palette, 1);
    weft_remap_set_color(remap, 4, WEFT_WHITE);
    expect_remapped(team, remap,
                    (const uint32_t[]){0, 0xffff0000, 0x80000080, 0x80800000, 0, WEFT_BLACK});
    expect_remapped(sprite, remap, art.data);
    for (uint8_t i = 0; i < 5; i++) weft_remap_reset(remap, i);
    expect_remapped(team, remap, plain);
    weft_remap_destroy(remap);
}

START_TEST(a_masked_pixel_keeps_its_shading) {
    reset_target(_i);
    const WeftColor colors[] = {0xffffffff, 0xff408020, 0x80ffffff, 0xff123456, 0xff654321, 0};
    uint8_t indices[] = {7, 7, 7, 0, 8, 7};
    uint8_t rgba[] = {7, 0, 0, 255, 7, 1, 2, 255, 7, 0, 0, 9,
                      7, 0, 0, 0,   8, 0, 0, 255, 7, 0, 0, 255};
    WeftImage masks[] = {{6, 1, .rgba = rgba},
                         {6, 1, .indices = indices, .palette = weft_palette_default()}};
    WeftRemap *remap = weft_remap_create();
    weft_remap_set_color(remap, 0, WEFT_WHITE);
    weft_remap_set_color(remap, 7, 0xffff8000);
    for (int i = 0; i < 2; i++) {
        WeftSprite *masked = make_sprite(cache, colors, 6, 1);
        assert_ok(weft_sprite_set_mask(masked, &masks[i]));
        expect_remapped(
            masked, remap,
            (const uint32_t[]){0xffff8000, 0xff804000, 0x80804000, colors[3], colors[4], 0});
    }
    assert_fails(weft_sprite_set_mask(sprite, masks), WEFT_ERROR_ARGUMENT, "the mask 6x1");
    weft_remap_destroy(remap);
}

START_TEST(matching_a_palette_gives_indices) {
    reset_target(_i);
    const WeftPalette palette = {3, {WEFT_BLACK, 0xffff0000, 0xff0000ff}};
    const WeftColor colors[] = {0xffff0000, 0xfff00505, 0x80ff0000, 0xff0505f0, 0x00ff0000};
    WeftRemap *remap = weft_remap_create();
    weft_remap_set_color(remap, 1, 0xff00ff00);
    WeftSprite *matched = make_sprite(cache, colors, 5, 1);
    assert_ok(weft_sprite_match_palette(matched, &palette, WEFT_MATCH_EXACT));
    expect_remapped(matched, remap,
                    (const uint32_t[]){0xff00ff00, colors[1], 0x80008000, colors[3], 0});
    assert_ok(weft_sprite_match_palette(matched, &palette, WEFT_MATCH_NEAREST));
    expect_remapped(matched, remap,
                    (const uint32_t[]){0xff00ff00, 0xff00ff00, 0x80008000, 0xff0000ff, 0});
    assert_fails(weft_sprite_match_palette(matched, &palette, (WeftMatch)2), WEFT_ERROR_ARGUMENT,
                 "not a way to match");
    weft_remap_destroy(remap);
}

START_TEST(a_remap_acts_before_the_filter_and_the_tint) {
    Rig rig = make_rig(4, 1, &(WeftCanvasOptions){.blitter = test_blitter(_i)->name});
    const WeftPalette palette = {2, {WEFT_WHITE, WEFT_WHITE}};
    WeftSprite *pair =
        indexed_sprite(cache, (const uint8_t[]){0, 1}, (WeftPoint){2, 1}, &palette, WEFT_NO_INDEX);
    WeftRemap *remap = weft_remap_create();
    weft_remap_set_color(remap, 0, WEFT_BLACK);
    weft_remap_set_color(remap, 1, 0xff808080);
    begin_clear(rig.canvas);
    weft_set_remap(rig.canvas, remap);
    weft_remap_destroy(remap);
    weft_set_filter(rig.canvas, WEFT_FILTER_BILINEAR);
    weft_set_tint(rig.canvas, 0xff0000ff);
    weft_draw_stretched(rig.canvas, pair, (WeftRect){0, 0, 2, 1}, (WeftArea){0, 0, 4, 1});
    assert_ok(weft_end(rig.canvas));
    const uint32_t blues[] = {0, 0x20, 0x60, 0x80};
    for (int x = 0; x < 4; x++) assert_pixel(pixel_at(&rig.pixels, x, 0), WEFT_BLACK | blues[x]);
    free_rig(&rig);
}

void add_tests(TCase *tests) {
    int count = 0;
    while (test_blitter(count)) count++;
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, premultiplying_is_exact_for_all_pairs);
    tcase_add_loop_test(tests, mul_is_exact_for_all_pairs, 0, count);
    tcase_add_loop_test(tests, half_white_over_white_is_white, 0, count);
    tcase_add_loop_test(tests, blends_and_tints_equal_pixman, 0, count);
    tcase_add_loop_test(tests, every_blend_mode_with_every_effect_follows_its_formula, 0, count);
    tcase_add_loop_test(tests, the_canvas_has_the_same_effects, 0, count);
    tcase_add_loop_test(tests, a_second_xor_undoes_the_first, 0, count);
    tcase_add_loop_test(tests, a_remap_recolours_hides_and_tells_equal_colours_apart, 0, count);
    tcase_add_loop_test(tests, a_masked_pixel_keeps_its_shading, 0, count);
    tcase_add_loop_test(tests, matching_a_palette_gives_indices, 0, count);
    tcase_add_loop_test(tests, a_remap_acts_before_the_filter_and_the_tint, 0, count);
}
