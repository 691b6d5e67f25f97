/* What later draws overwrite is skipped. A flush after each draw prevents that. */
#include "tests/paints/scenery.h"

enum {
    WIDTH = 300,
    HEIGHT = 210,
    DRAWS = 14
};

static void draw_one(WeftCanvas *canvas, Random *random) {
    Ramp ramp = random_ramp(random, 3, WIDTH);
    const WeftColor alpha = random_int(random, 0, 3) > 0 ? WEFT_BLACK : 0;
    for (int i = 0; i < ramp.count; i++) ramp.stops[i].color |= alpha;
    weft_reset_paint(canvas);
    if (random_int(random, 0, 2) > 0) set_ramp(canvas, &ramp);
    weft_set_antialias(canvas, random_int(random, 0, 2) > 0);
    weft_set_blend(canvas, random_int(random, 0, 7) > 0 ? WEFT_BLEND_ALPHA : WEFT_BLEND_NONE);

    const WeftColor color = random_color(random) | alpha;
    const WeftVector at = random_point(random, -40, HEIGHT);
    const WeftVector size = random_point(random, 16, HEIGHT);
    const WeftArea area = {floorf(at.x), at.y, floorf(size.x), size.y};
    switch (random_int(random, 0, 3)) {
    case 0: weft_fill_rect(canvas, area, color); break;
    case 1: weft_fill_rounded_rect(canvas, area, random_float(random, 0, 40), color); break;
    case 2: weft_draw_rounded_rect(canvas, area, 9, color); break;
    default: weft_fill_ellipse(canvas, at, size, color); break;
    }
}

static WeftPixels render(int seed, WeftFormat format, bool flushes) {
    Random random = {(uint64_t)seed};
    WeftPixels pixels = make_pixels(WIDTH, HEIGHT, format);
    WeftCanvas *canvas = weft_canvas_create(&pixels, &(WeftCanvasOptions){.threads = 1});
    assert_made(canvas);
    assert_ok(weft_begin(canvas));
    if (seed % 2) weft_clear(canvas, 0xff203040);
    const Ramp ramp = random_ramp(&random, 3, WIDTH);
    set_ramp(canvas, &ramp);
    fill_everything(canvas, WEFT_WHITE);
    for (int i = 0; i < DRAWS; i++) {
        if (flushes) assert_ok(weft_flush(canvas));
        draw_one(canvas, &random);
    }
    assert_ok(weft_end(canvas));
    weft_canvas_destroy(canvas);
    return pixels;
}

START_TEST(skipping_what_is_hidden_changes_no_pixel) {
    for (int seed = 0; seed < 120; seed++) {
        const WeftFormat format = seed % 4 < 2 ? WEFT_FORMAT_ARGB8888 : WEFT_FORMAT_XRGB8888;
        WeftPixels expected = render(seed, format, true);
        WeftPixels actual = render(seed, format, false);
        assert_same_pixels(&actual, &expected, "drawn in one pass");
        free_pixels(&expected);
        free_pixels(&actual);
    }
}
END_TEST

/* The middle of a round shape is taken to be covered, and is not scanned. */
START_TEST(a_round_shape_under_a_small_clip_is_its_crop) {
    Rig whole = make_rig(WIDTH, HEIGHT, NULL);
    Rig cut = make_rig(WIDTH, HEIGHT, NULL);
    Random random = {7};
    for (int round = 0; round < 200; round++) {
        const WeftVector center = random_point(&random, 100, 101);
        const WeftVector radii = random_point(&random, 3, round % 4 < 2 ? 20 : 99);
        begin_clear(whole.canvas);
        begin_clear(cut.canvas);
        weft_set_antialias(whole.canvas, round % 2);
        weft_set_antialias(cut.canvas, round % 2);
        weft_fill_ellipse(whole.canvas, center, radii, WEFT_WHITE);
        assert_ok(weft_end(whole.canvas));
        /* The pixels about the four places where the middle comes nearest to the edge. */
        for (int i = 0; i < 4 * 36; i++) {
            const int x = (int)(center.x + radii.x * (i & 1 ? 0.69F : -0.69F)) + i / 4 % 6 - 3;
            const int y = (int)(center.y + radii.y * (i & 2 ? 0.69F : -0.69F)) + i / 24 - 3;
            weft_save(cut.canvas);
            weft_clip(cut.canvas, (WeftArea){(float)x, (float)y, 1, 1});
            weft_clear(cut.canvas, 0);
            weft_fill_ellipse(cut.canvas, center, radii, WEFT_WHITE);
            weft_restore(cut.canvas);
            assert_ok(weft_flush(cut.canvas));
            assert_pixel(pixel_at(&cut.pixels, x, y), pixel_at(&whole.pixels, x, y));
        }
        assert_ok(weft_end(cut.canvas));
    }
    free_rig(&whole);
    free_rig(&cut);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, skipping_what_is_hidden_changes_no_pixel);
    tcase_add_test(tests, a_round_shape_under_a_small_clip_is_its_crop);
}
