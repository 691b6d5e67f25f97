/* Steady strings are merged into a few ops, with the pixels of `simple`, which merges nothing. */
#include "tests/support/fonts.h"
#include "tests/support/meter.h"

#include <stdio.h>

enum {
    WIDTH = 200,
    HEIGHT = 128,
    WARM_FRAMES = 18,
};

/* The same frames on a canvas under test and on the reference. */
typedef struct Pair {
    WeftPixels pixels[2];
    WeftCanvas *canvases[2];
} Pair;

typedef struct Scene {
    WeftTextStyle style;
    const char *text;
    float zoom, opacity;
    WeftBlendMode blend;
    const WeftPath *clip; /* or NULL */
} Scene;

static Meter meter;
static WeftSpriteCache *cache;
static WeftFont *font;

static void set_up(void) {
    meter = (Meter){0};
    start_meter(&meter);
    cache = weft_cache_create(NULL);
    font = weft_font_load(cache, DEJAVU_PATH, 0);
}

static void tear_down(void) {
    weft_font_destroy(font);
    weft_cache_destroy(cache);
    stop_meter(&meter);
}

static Pair make_pair(const char *blitter, WeftFormat format) {
    Pair pair;
    for (int i = 0; i < 2; i++) {
        pair.pixels[i] = make_pixels(WIDTH, HEIGHT, format);
        pair.canvases[i] = weft_canvas_create(
            &pair.pixels[i], &(WeftCanvasOptions){.blitter = i ? "simple" : blitter, .threads = 1});
    }
    return pair;
}

static void free_pair(Pair *pair) {
    for (int i = 0; i < 2; i++) {
        weft_canvas_destroy(pair->canvases[i]);
        free_pixels(&pair->pixels[i]);
    }
}

static Scene plain_scene(const char *text) {
    return (Scene){weft_text_style(font), text, 1, 1, WEFT_BLEND_ALPHA, NULL};
}

static void draw_scene(WeftCanvas *canvas, const Scene *scene, WeftVector at) {
    assert_ok(weft_begin(canvas));
    weft_clear(canvas, 0xc0304050);
    weft_set_viewport(canvas, (WeftRect){7, 3, WIDTH - 20, HEIGHT});
    weft_set_antialias(canvas, true);
    if (scene->clip) weft_clip_path(canvas, scene->clip, WEFT_FILL_NON_ZERO);
    weft_scale(canvas, scene->zoom, scene->zoom);
    weft_set_opacity(canvas, scene->opacity);
    weft_set_blend(canvas, scene->blend);
    weft_draw_text(canvas, &scene->style, scene->text, at.x, at.y);
    assert_ok(weft_end(canvas));
}

/* Draws a scene as it moves across an edge, and returns whether it came to be merged. */
static bool compare_frames(const Pair *pair, const Scene *scene) {
    for (int frame = 0; frame < WARM_FRAMES; frame++) {
        draw_scene(pair->canvases[0], scene, (WeftVector){9, 4});
    }
    for (int frame = 0; frame < 2; frame++) {
        const WeftVector at = {5.7F - 13.3F * (float)frame, 2.3F - 6.7F * (float)frame};
        for (int i = 0; i < 2; i++) draw_scene(pair->canvases[i], scene, at);
        assert_same_pixels(&pair->pixels[0], &pair->pixels[1], scene->text);
    }
    return weft_canvas_stats(pair->canvases[0]).commands <
           weft_canvas_stats(pair->canvases[1]).commands;
}

START_TEST(merged_text_has_the_same_pixels) {
    static const WeftBlendMode blends[] = {WEFT_BLEND_ALPHA, WEFT_BLEND_ADD,   WEFT_BLEND_MULTIPLY,
                                           WEFT_BLEND_XOR,   WEFT_BLEND_ERASE, WEFT_BLEND_NONE};
    WeftPath *oval = weft_path_create();
    weft_path_add_rounded_rect(oval, (WeftArea){2.5F, 1.5F, 70, 30}, 14);
    Random random = {18};
    int merged = 0;
    int rounds = 0;
    for (int i = 1; test_blitter(i); i++) {
        for (int round = 0; round < 12; round++, rounds++) {
            Pair pair = make_pair(test_blitter(i)->name,
                                  round % 2 ? WEFT_FORMAT_XRGB8888 : WEFT_FORMAT_ARGB8888);
            Scene scene = plain_scene("AVf_j Tiffy\nwe\xcc\x81t");
            scene.style.size = random_float(&random, 7, 14);
            scene.style.color = random_bits(&random) | (round % 3 ? WEFT_BLACK : 0x40000000);
            scene.style.letter_spacing = random_float(&random, -5, 2);
            scene.style.outline_width = (float)random_int(&random, 0, 1);
            scene.style.outline_color = scene.style.shadow_color = random_color(&random);
            scene.style.shadow_offset = (WeftVector){1.5F, 1};
            scene.style.crisp = round % 5 == 4;
            scene.zoom = round % 4 == 3 ? 1.5F : 1;
            scene.opacity = round % 7 == 6 ? 0.5F : 1;
            scene.blend = blends[round < 6 ? 0 : round - 6];
            scene.clip = random_int(&random, 0, 2) == 0 ? oval : NULL;
            merged += compare_frames(&pair, &scene);
            free_pair(&pair);
        }
    }
    ck_assert_int_gt(merged, rounds / 2);
    weft_path_destroy(oval);
}

START_TEST(a_string_is_merged_anew_when_anything_changes) {
    Pair pair = make_pair(NULL, WEFT_FORMAT_XRGB8888);
    Scene scene = plain_scene("To be 中 or not");
    scene.style.size = 9;
    WeftFont *other = weft_font_load(cache, MICRO_HEI_PATH, 0);
    for (int change = 0; change < 14; change++) {
        switch (change) {
        case 1: scene.text = "To be 中 or out"; break;
        case 2: scene.style.size = 10; break;
        case 3: scene.style.letter_spacing = 1; break;
        case 4: scene.style.width = 50; break;
        case 5: scene.style.wrap = true; break;
        case 6: scene.style.align = WEFT_ALIGN_RIGHT; break;
        case 7: scene.style.line_spacing = 2; break;
        case 8: assert_ok(weft_font_set_fallback(font, other)); break;
        case 9: scene.zoom = 1.25F; break;
        case 10: scene.style.font = other; break;
        case 11: assert_ok(weft_canvas_set_blitter(pair.canvases[0], test_blitter(1))); break;
        case 12: scene.style.color = 0xff40c0ff; break;
        case 13: scene.opacity = 0.5F; break;
        default: break;
        }
        const bool merged = compare_frames(&pair, &scene);
        ck_assert_msg(merged || compare_frames(&pair, &scene), "change %d", change);
    }
    weft_font_destroy(other);
    free_pair(&pair);
}

START_TEST(a_canvas_outlives_a_font_and_its_cache) {
    Pair pair = make_pair(NULL, WEFT_FORMAT_XRGB8888);
    Scene scene = plain_scene("Game over");
    ck_assert(compare_frames(&pair, &scene));
    weft_font_destroy(font);
    weft_cache_destroy(cache);
    cache = weft_cache_create(NULL);
    scene.style.font = font = weft_font_load(cache, MICRO_HEI_PATH, 0);
    compare_frames(&pair, &scene);
    free_pair(&pair);
}

START_TEST(a_counter_allocates_nothing_and_goes_on_being_merged) {
    Pair pair = make_pair(NULL, WEFT_FORMAT_XRGB8888);
    size_t requests = 0;
    int merged = 0;
    for (int score = 0; score < 50; score++) {
        char text[32];
        (void)snprintf(text, sizeof text, "Score %02d", score < 10 ? score * 11 : score);
        const Scene scene = plain_scene(text);
        if (score == 10) requests = meter.requests;
        merged += compare_frames(&pair, &scene);
    }
    ck_assert_uint_eq(meter.requests, requests);
    ck_assert_int_gt(merged, 40);
    free_pair(&pair);
}

void add_tests(TCase *tests) {
    if (!have_font(DEJAVU_PATH) || !have_font(MICRO_HEI_PATH)) return;
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, merged_text_has_the_same_pixels);
    tcase_add_test(tests, a_string_is_merged_anew_when_anything_changes);
    tcase_add_test(tests, a_canvas_outlives_a_font_and_its_cache);
    tcase_add_test(tests, a_counter_allocates_nothing_and_goes_on_being_merged);
}
