/* The same shapes give the same pixels, however they are drawn. */
#include "tests/shapes/sketch.h"

typedef struct Scene {
    uint64_t seed;
    int width, height;
    WeftFormat format;
} Scene;

static const WeftRect everywhere = {0, 0, WEFT_MAX_SIDE, WEFT_MAX_SIDE};

/* Every fourth is wider than one round of cells. */
static Scene scene_of(int seed) {
    return (Scene){(uint64_t)seed, seed % 4 == 0 ? 1203 : 131, seed % 4 == 0 ? 45 : 109,
                   seed % 3 == 0 ? WEFT_FORMAT_XRGB8888 : WEFT_FORMAT_ARGB8888};
}

static void draw_scene(WeftCanvas *canvas, Scene scene, WeftRect clip) {
    Random random = {scene.seed};
    weft_save(canvas);
    weft_clip(canvas,
              (WeftArea){(float)clip.x, (float)clip.y, (float)clip.width, (float)clip.height});
    for (int i = 0; i < 16; i++) {
        Sketch sketch = random_sketch(&random, 120);
        const WeftTransform widen = weft_transform_scaling((float)scene.width / 131, 1);
        sketch.transform = weft_transform_multiply(widen, sketch.transform);
        if (i % 8 == 7) sketch.points[1] = random_vector(&random, -3e9F, 3e9F);
        const int blend = random_int(&random, -12, WEFT_BLEND_SHADOW);
        weft_set_blend(canvas, blend < 0 ? WEFT_BLEND_ALPHA : (WeftBlendMode)blend);
        draw_sketch(canvas, &sketch, random_color(&random) | 0x20000000);
    }
    weft_restore(canvas);
}

/* Draws the scene once under each clip. */
static WeftPixels render(Scene scene, WeftCanvasOptions options, const WeftRect *clips, int count) {
    const WeftPixels pixels = make_pixels(scene.width, scene.height, scene.format);
    WeftCanvas *canvas = weft_canvas_create(&pixels, &options);
    assert_ok(weft_begin(canvas));
    for (int i = 0; i < count; i++) draw_scene(canvas, scene, clips[i]);
    assert_ok(weft_end(canvas));
    weft_canvas_destroy(canvas);
    return pixels;
}

START_TEST(all_blitters_and_thread_counts_agree) {
    for (int seed = 0; seed < 60; seed++) {
        const Scene scene = scene_of(seed);
        WeftPixels expected =
            render(scene, (WeftCanvasOptions){.blitter = "simple", .threads = 1}, &everywhere, 1);
        for (int i = 0; test_blitter(i); i++) {
            const WeftCanvasOptions options = {.blitter = test_blitter(i)->name,
                                               .threads = 1 + (seed + i) % 4};
            WeftPixels actual = render(scene, options, &everywhere, 1);
            assert_same_pixels(&actual, &expected, options.blitter);
            free_pixels(&actual);
        }
        free_pixels(&expected);
    }
}

START_TEST(four_clipped_draws_make_up_the_whole) {
    Random random = {7};
    for (int seed = 0; seed < 300; seed++) {
        const Scene scene = scene_of(seed);
        const int x = random_int(&random, 1, scene.width - 1);
        const int y = random_int(&random, 1, scene.height - 1);
        const WeftRect quarters[] = {
            {0, 0, x, y}, {x, 0, 2000, y}, {0, y, x, 2000}, {x, y, 2000, 2000}};
        WeftPixels whole = render(scene, (WeftCanvasOptions){.threads = 1}, &everywhere, 1);
        WeftPixels pieced = render(scene, (WeftCanvasOptions){.threads = 1}, quarters, 4);
        assert_same_pixels(&pieced, &whole, "quarters");
        free_pixels(&pieced);
        free_pixels(&whole);
    }
}

/* Changes one thing, too little to move the bounds by much. */
static void vary(Sketch *sketch, Random *random) {
    switch (random_int(random, 0, 6)) {
    case 0: sketch->filled = !sketch->filled; break;
    case 1: sketch->smooth = !sketch->smooth; break;
    case 2: sketch->width = random_float(random, 0.5F, 6); break;
    case 3: sketch->rule = (WeftFillRule)!sketch->rule; break;
    case 4: sketch->radius = random_float(random, 0, 20); break;
    case 5: sketch->half.y += 0.2F; break;
    default: sketch->points[0].x += 0.2F; break;
    }
}

START_TEST(damage_tracking_sees_every_change) {
    Random random = {8};
    WeftPixels tracked = make_pixels(80, 80, WEFT_FORMAT_ARGB8888);
    WeftCanvas *canvas = weft_canvas_create(&tracked, &(WeftCanvasOptions){.track_damage = true});
    Sketch sketch;
    for (int frame = 0; frame < 1000; frame++) {
        if (frame % 10 == 0) sketch = random_sketch(&random, 80);
        vary(&sketch, &random);
        assert_ok(weft_begin(canvas));
        weft_clear(canvas, 0);
        draw_sketch(canvas, &sketch, WEFT_WHITE);
        assert_ok(weft_end(canvas));
        WeftPixels expected = render_sketch(&sketch, 80, WEFT_WHITE);
        assert_same_pixels(&tracked, &expected, "tracked");
        free_pixels(&expected);
    }
    weft_canvas_destroy(canvas);
    free_pixels(&tracked);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, all_blitters_and_thread_counts_agree);
    tcase_add_test(tests, four_clipped_draws_make_up_the_whole);
    tcase_add_test(tests, damage_tracking_sees_every_change);
}
