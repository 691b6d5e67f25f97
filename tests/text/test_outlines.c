/* Outlines and shadows under translucent letters, and after a bitmap font's atlas changes. */
#include "tests/support/allocations.h"
#include "tests/support/fonts.h"
#include "tests/support/formulas.h"
#include "tests/support/rig.h"

#define RED 0xffff0000U
#define GREEN 0xff00ff00U
#define BLUE 0xff0000ffU

enum {
    SIDE = 96
};

static Rig rig;
static WeftTextStyle style; /* in the tiny font, with a red outline and a blue shadow */

static void set_up(void) {
    const TinyFont file = tiny_font(TINY_TRUETYPE);
    rig = make_rig(SIDE, SIDE, NULL);
    style = (WeftTextStyle){weft_font_from_memory(rig.cache, file.bytes, file.size, 0),
                            .size = 16,
                            .color = WEFT_WHITE,
                            .outline_width = 2,
                            .outline_color = RED,
                            .shadow_offset = {3, 4},
                            .shadow_color = BLUE};
}

static void tear_down(void) {
    weft_font_destroy(style.font);
    free_rig(&rig);
}

static void use_font(WeftFont *font) {
    assert_made(font);
    weft_font_destroy(style.font);
    style.font = font;
}

static void draw(const char *text, WeftColor tint) {
    begin_clear(rig.canvas);
    weft_set_tint(rig.canvas, tint);
    weft_draw_text(rig.canvas, &style, text, 10, 10);
    assert_ok(weft_end(rig.canvas));
}

/* The squares are at x = 12 and 21, so each one's outline reaches a pixel into the other. */
START_TEST(translucent_letters_show_no_outline_or_shadow) {
    const WeftColor colors[] = {0x80ffffff, 0x00ffffff, WEFT_WHITE};
    const uint32_t letters[] = {0x80808080, 0, 0x80808080};
    const bool fading = _i == 2;
    style.letter_spacing = -3;
    style.color = colors[_i];
    draw("AA", fading ? 0x80ffffff : WEFT_WHITE);
    for (int x = 12; x < 29; x++) {
        if (x != 20) assert_pixel(pixel_at(&rig.pixels, x, 18), letters[_i]);
    }
    assert_pixel(pixel_at(&rig.pixels, 10, 18), fading ? 0x80800000 : RED);
    assert_pixel(pixel_at(&rig.pixels, 20, 18), fading ? 0x80800000 : RED);
    assert_pixel(pixel_at(&rig.pixels, 20, 27), fading ? 0x80000080 : BLUE);
}

static void draw_placed(WeftCanvas *canvas, Random random, WeftColor tint) {
    begin_clear(canvas);
    weft_set_viewport(canvas, (WeftRect){random_int(&random, -9, 9), 5, 80, 200});
    if (random_int(&random, 0, 1)) weft_set_filter(canvas, WEFT_FILTER_BILINEAR);
    if (random_int(&random, 0, 1)) weft_rotate(canvas, random_float(&random, -1, 1));
    weft_set_tint(canvas, tint);
    weft_draw_text(canvas, &style, "Wavy\njig", random_float(&random, -9, 30), 10.3F);
    assert_ok(weft_end(canvas));
}

/* Smooth edges too: no background shows between a letter and its outline. */
START_TEST(fading_text_is_the_opaque_picture_faded) {
    if (!have_font(DEJAVU_PATH)) return;
    use_font(_i % 2 ? weft_font_builtin(rig.cache) : weft_font_load(rig.cache, DEJAVU_PATH, 0));
    Random random = {(uint64_t)_i};
    style.size = _i % 2 ? 20 : random_float(&random, 12, 40);
    style.color = GREEN;
    const int opacity = _i < 2 ? 254 : random_int(&random, 20, 254);
    Rig opaque = make_rig(SIDE, SIDE, NULL);
    draw_placed(opaque.canvas, random, WEFT_WHITE);
    draw_placed(rig.canvas, random, (uint32_t)opacity << 24 | 0xffffff);
    ck_assert_int_gt(ink_of(&opaque.pixels).width, 10);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const uint32_t whole = pixel_at(&opaque.pixels, i % SIDE, i / SIDE);
        int channels[4];
        for (int k = 0; k < 4; k++) channels[k] = formula_mul(channel_at(whole, k), opacity);
        const uint32_t actual = pixel_at(&rig.pixels, i % SIDE, i / SIDE);
        if (pixel_distance(actual, join_channels(channels)) <= 3) continue;
        ck_abort_msg("(%d, %d) is %08x, not %08x", i % SIDE, i / SIDE, actual,
                     join_channels(channels));
    }
    free_rig(&opaque);
}

START_TEST(damage_tracking_sees_a_change_in_the_outline_alone) {
    weft_canvas_destroy(rig.canvas);
    rig.canvas = weft_canvas_create(&rig.pixels, &(WeftCanvasOptions){.track_damage = true});
    style.color = 0x80ffffff;
    draw("A", WEFT_WHITE);
    style.outline_color = GREEN;
    draw("A", WEFT_WHITE);
    assert_pixel(pixel_at(&rig.pixels, 10, 18), GREEN);
}

typedef enum AtlasKind {
    ATLAS_REPLACED,
    ATLAS_UPDATED,
    ATLAS_DRAWN,
    ATLAS_BORROWED,
    ATLAS_KINDS
} AtlasKind;

/* Leaves the atlas, of 8x1 pixels, with one white pixel. */
static void put_dot(AtlasKind kind, WeftSprite *atlas, const WeftPixels *pixels, int x) {
    memset(pixels->data, 0, (size_t)pixels->pitch);
    set_pixel(pixels, x, 0, WEFT_WHITE);
    if (kind == ATLAS_REPLACED) {
        assert_ok(weft_sprite_replace(atlas, &(WeftImage){8, 1, .rgba = pixels->data}));
    } else if (kind == ATLAS_UPDATED) {
        assert_ok(weft_sprite_update(atlas, (WeftPoint){0}, pixels, WEFT_ALPHA_PREMULTIPLIED));
    } else if (kind == ATLAS_DRAWN) {
        WeftCanvas *canvas = weft_canvas_create_on_sprite(atlas, NULL);
        begin_clear(canvas);
        weft_fill_rect(canvas, (WeftArea){(float)x, 0, 1, 1}, WEFT_WHITE);
        assert_ok(weft_end(canvas));
        weft_canvas_destroy(canvas);
    }
}

START_TEST(a_bitmap_fonts_outline_and_shadow_follow_its_atlas) {
    const AtlasKind kind = (AtlasKind)_i;
    WeftPixels pixels = make_pixels(8, 1, WEFT_FORMAT_ARGB8888);
    WeftSprite *atlas = NULL;
    if (kind == ATLAS_REPLACED) atlas = weft_sprite_from_pixels(rig.cache, &pixels);
    if (kind == ATLAS_BORROWED) atlas = weft_sprite_borrow(rig.cache, &pixels);
    if (!atlas) atlas = weft_sprite_create(rig.cache, 8, 1, WEFT_ALPHA_PREMULTIPLIED);
    put_dot(kind, atlas, &pixels, 0);
    use_font(weft_font_from_grid(atlas, (WeftGrid){.width = 8, .height = 1}, "A"));
    style.size = style.outline_width = 1;
    size_t sprites = 0;
    for (int x = 0; x < 8; x++) {
        put_dot(kind, atlas, &pixels, x);
        draw("A", WEFT_WHITE);
        assert_rect(ink_of(&rig.pixels), 9 + x, 9, 6, 7);
        assert_pixel(pixel_at(&rig.pixels, 9 + x, 9), RED);
        assert_pixel(pixel_at(&rig.pixels, 14 + x, 15), BLUE);
        if (x == 0) sprites = weft_cache_stats(rig.cache).sprites;
    }
    ck_assert_uint_eq(weft_cache_stats(rig.cache).sprites, sprites);
    free_pixels(&pixels);
}

static WeftStatus draw_with_own_memory(const void *user) {
    (void)user;
    uint32_t memory[32 * 16];
    const WeftPixels target = {memory, 32, 16, 32 * 4, .format = WEFT_FORMAT_ARGB8888};
    WeftSpriteCache *own = weft_cache_create(NULL);
    WeftTextStyle faint = style;
    faint.font = own ? weft_font_builtin(own) : NULL;
    faint.color = 0x80ffffff;
    WeftCanvas *canvas =
        faint.font ? weft_canvas_create(&target, &(WeftCanvasOptions){.threads = 1}) : NULL;
    WeftStatus status = canvas ? weft_begin(canvas) : weft_error_status();
    if (status == WEFT_OK) {
        weft_clear(canvas, 0);
        weft_draw_text(canvas, &faint, "ab", 0, 0);
        status = weft_end(canvas);
    }
    weft_canvas_destroy(canvas);
    weft_font_destroy(faint.font);
    weft_cache_destroy(own);
    return status;
}

START_TEST(every_failed_allocation_is_reported) {
    fail_each_allocation(draw_with_own_memory, NULL);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, translucent_letters_show_no_outline_or_shadow, 0, 3);
    tcase_add_loop_test(tests, fading_text_is_the_opaque_picture_faded, 0, 16);
    tcase_add_test(tests, damage_tracking_sees_a_change_in_the_outline_alone);
    tcase_add_loop_test(tests, a_bitmap_fonts_outline_and_shadow_follow_its_atlas, 0, ATLAS_KINDS);
    tcase_add_test(tests, every_failed_allocation_is_reported);
}
