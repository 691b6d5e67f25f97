/* Frames that a canvas draws with less work than they ask for, against one weft_blit at a time. */
#include "tests/support/rig.h"

enum {
    SPRITES = 6
};

/* The same draws go to a canvas, and through `simple` to other pixels. */
typedef struct Twins {
    Rig rig;
    WeftPixels expected;
    WeftDrawPixelInfo region;
} Twins;

static Random dice;

/* Odd rounds have XRGB8888 pixels; the blitter changes every second round. */
static Twins begin_twins(int round, int width, int height) {
    const WeftCanvasOptions options = {.blitter = test_blitter(round / 2)->name, .threads = 1};
    Twins twins = {make_rig(width, height, &options),
                   .expected = make_pixels(
                       width, height, round % 2 ? WEFT_FORMAT_XRGB8888 : WEFT_FORMAT_ARGB8888)};
    dice = (Random){20};
    scatter_pixels(&twins.expected, &dice);
    memcpy(twins.rig.pixels.data, twins.expected.data, (size_t)width * (size_t)height * 4);
    twins.rig.pixels.format = twins.expected.format;
    twins.region = region_on(&twins.expected, test_blitter(0));
    assert_ok(weft_canvas_set_target(twins.rig.canvas, &twins.rig.pixels));
    assert_ok(weft_begin(twins.rig.canvas));
    return twins;
}

static void end_twins(Twins *twins) {
    assert_ok(weft_end(twins->rig.canvas));
    assert_same_pixels(&twins->rig.pixels, &twins->expected,
                       weft_canvas_blitter(twins->rig.canvas)->name);
    free_pixels(&twins->expected);
    free_rig(&twins->rig);
}

static void clear_both(const Twins *twins, WeftColor color) {
    WeftStyle style = weft_style();
    style.blend = WEFT_BLEND_NONE;
    weft_clear(twins->rig.canvas, color);
    assert_ok(weft_region_fill(&twins->region, (WeftRect){0, 0, 999, 999}, color, &style));
}

static void draw_both(const Twins *twins, WeftSprite *sprite, WeftPoint at,
                      const WeftStyle *style) {
    WeftCanvas *canvas = twins->rig.canvas;
    WeftInstance instance = weft_instance(sprite, (float)at.x, (float)at.y);
    if (style) {
        weft_save(canvas);
        weft_set_blend(canvas, style->blend);
        instance.tint = style->tint;
        instance.flip = style->flip;
        weft_draw_instance(canvas, &instance);
        weft_restore(canvas);
    } else {
        weft_draw_sprite(canvas, sprite, instance.x, instance.y);
    }
    if (weft_blit(&twins->region, sprite, at.x, at.y, style) != WEFT_OK) {
        ck_abort_msg("%s", weft_error());
    }
}

/* Opaque, but for one pixel in `rarity`; wholly so if that is 0. */
static WeftSprite *solid_sprite(const Twins *twins, int width, int height, int rarity) {
    WeftColor colors[40 * 70];
    for (int i = 0; i < width * height; i++) {
        const bool flawed = rarity > 0 && random_int(&dice, 1, rarity) == 1;
        colors[i] = random_color(&dice) | (flawed ? 0 : WEFT_BLACK);
    }
    return make_sprite(twins->rig.cache, colors, width, height);
}

START_TEST(what_a_crowd_hides_changes_nothing_at_an_odd_size) {
    Twins twins = begin_twins(_i, 131, 77);
    WeftSprite *sprites[SPRITES];
    for (int i = 0; i < SPRITES; i++) {
        sprites[i] = solid_sprite(&twins, 5 + 7 * i, 70 - 11 * i, i * 9);
    }
    if (_i % 4 == 1) clear_both(&twins, 0xff102030);
    for (int i = 0; i < 400; i++) {
        WeftStyle style = weft_style();
        style.flip = (WeftFlip)random_int(&dice, 0, 7);
        if (i % 14 == 0) style.blend = (WeftBlendMode)random_int(&dice, 0, WEFT_BLEND_SHADOW);
        if (i % 21 == 0) style.tint = random_bits(&dice);
        WeftPoint at = {random_int(&dice, -30, 131), 0};
        at.y = random_int(&dice, -50, 77);
        draw_both(&twins, sprites[random_int(&dice, 0, SPRITES - 1)], at, i % 7 ? NULL : &style);
    }
    end_twins(&twins);
}

START_TEST(a_clear_shows_through_any_flaw_in_the_tiles_over_it) {
    enum {
        TILES = 4 * 3
    };
    WeftStyle faded = weft_style();
    faded.tint = 0xfeffffff;
    for (int round = 0; round <= 3 * TILES; round++) {
        Twins twins = begin_twins(_i, 29, 19);
        WeftSprite *tile = solid_sprite(&twins, 8, 8, 0);
        clear_both(&twins, 0xff102030);
        for (int i = 0; i < TILES; i++) {
            const int flaw = i == round / 3 ? round % 3 : -1;
            const WeftPoint at = {i % 4 * 8 + (flaw == 0), i / 4 * 8 + (flaw == 1)};
            draw_both(&twins, tile, at, flaw == 2 ? &faded : NULL);
        }
        draw_both(&twins, solid_sprite(&twins, 20, 9, 1), (WeftPoint){3, 3}, NULL);
        end_twins(&twins);
    }
}

static void write_without_alpha(const WeftDrawPixelInfo *region, void *user) {
    (void)user;
    for (ptrdiff_t y = 0; y < region->height; y++) {
        for (ptrdiff_t x = 0; x < region->width; x++) {
            memcpy((uint8_t *)region->pixels + y * region->pitch + x * 4, &(uint32_t){0x00405060},
                   4);
        }
    }
}

START_TEST(a_custom_draw_may_leave_any_top_byte) {
    Twins twins = begin_twins(_i, 29, 19);
    clear_both(&twins, WEFT_BLACK);
    weft_draw_custom(twins.rig.canvas, write_without_alpha, NULL);
    write_without_alpha(&twins.region, NULL);
    draw_both(&twins, solid_sprite(&twins, 20, 9, 1), (WeftPoint){3, 3}, NULL);
    end_twins(&twins);
}

START_TEST(a_sprite_drawn_again_obeys_what_has_changed_since) {
    Twins twins = begin_twins(_i, 60, 20);
    WeftCanvas *canvas = twins.rig.canvas;
    Rig other = make_rig(9, 9, &(WeftCanvasOptions){.blitter = "optimized"});
    WeftSprite *sprite = solid_sprite(&twins, 9, 7, 1);
    WeftStyle style = weft_style();
    begin_clear(other.canvas);
    for (int i = 0; i < 200; i++) {
        switch (random_int(&dice, 0, 9)) {
        case 0: weft_set_tint(canvas, style.tint = i % 2 ? WEFT_WHITE : random_bits(&dice)); break;
        case 1: weft_set_blend(canvas, style.blend = (WeftBlendMode)(i % 3)); break;
        case 2: weft_set_flash(canvas, style.flash = random_color(&dice)); break;
        case 3: assert_ok(weft_sprite_set_anchor(sprite, (WeftPoint){i % 5, 1})); break;
        case 4: weft_draw_sprite(other.canvas, sprite, 0, 0); break;
        case 5: assert_ok(weft_flush(canvas)); break;
        case 6:
            weft_translate(canvas, i % 2 ? 1 : -1, 0);
            twins.region.left -= i % 2 ? 1 : -1;
            break;
        default: break;
        }
        const WeftPoint at = {i * 7 % 55, i % 15};
        weft_draw_sprite(canvas, sprite, (float)at.x, (float)at.y);
        assert_ok(weft_blit(&twins.region, sprite, at.x, at.y, &style));
    }
    end_twins(&twins);
    free_rig(&other);
}

void add_tests(TCase *tests) {
    int rounds = 0;
    while (test_blitter(rounds / 2)) rounds++;
    tcase_add_loop_test(tests, what_a_crowd_hides_changes_nothing_at_an_odd_size, 0, rounds);
    tcase_add_loop_test(tests, a_clear_shows_through_any_flaw_in_the_tiles_over_it, 0, rounds);
    tcase_add_loop_test(tests, a_custom_draw_may_leave_any_top_byte, 0, rounds);
    tcase_add_loop_test(tests, a_sprite_drawn_again_obeys_what_has_changed_since, 0, rounds);
}
