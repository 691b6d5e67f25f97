/* The vector shaders, the places that a shader is told, and shaders that read their neighbours. */
#include "blitters/blitter.h"
#include "tests/support/rig.h"

enum {
    COUNT = 253
};

static const ShadingKernels *shading_of(const WeftBlitter *face) {
    Blitter blitter;
    assert_ok(weft_blitter_resolve(face, __func__, &blitter));
    return blitter.kernels->shading;
}

static void check_all_blitters(const WeftShader *shader, WeftShaderSpan span) {
    uint32_t given[COUNT];
    uint32_t expected[COUNT];
    uint32_t actual[COUNT];
    memcpy(given, span.pixels, sizeof given);
    span.pixels = memcpy(expected, given, sizeof given);
    weft_shade_for(&weft_shading_simple, shader->shade)(&span);
    for (int i = 0; test_blitter(i); i++) {
        span.pixels = memcpy(actual, given, sizeof given);
        (i ? weft_shade_for(shading_of(test_blitter(i)), shader->shade) : shader->shade)(&span);
        if (memcmp(actual, expected, sizeof actual) != 0) {
            ck_abort_msg("%s differs on %s in row %d", shader->name, test_blitter(i)->name, span.y);
        }
    }
}

START_TEST(posterize_is_the_same_on_vectors_for_every_level_and_alpha) {
    uint32_t pixels[COUNT];
    for (int round = 0; round < 4 * 256; round++) {
        const uint32_t alpha = round < 512 ? 255 : (uint32_t)round % 256;
        for (uint32_t i = 0; i < COUNT; i++) {
            pixels[i] = alpha << 24 | i << 16 | (255 - i) << 8 | i / 3;
        }
        const WeftPosterize posterize = {round < 768 ? round / 2 % 256 + 1 : 256};
        check_all_blitters(
            weft_shader_posterize(),
            (WeftShaderSpan){pixels, COUNT, round / 3, round, .parameters = &posterize});
    }
}

START_TEST(dissolve_and_scanlines_are_the_same_on_vectors) {
    static const int grains[] = {0, 1, 2, 3, 7, 255, 100000, INT32_MAX};
    Random random = {1};
    uint32_t pixels[COUNT];
    int32_t places[2][COUNT];
    for (int round = 0; round < 400; round++) {
        for (int i = 0; i < COUNT; i++) {
            pixels[i] = random_color(&random);
            places[0][i] = (int32_t)random_bits(&random) >> round % 32;
            places[1][i] = (int32_t)random_bits(&random) >> round % 29;
        }
        const WeftDissolve dissolve = {(float)(round % 11) / 10, grains[round / 5 % 8],
                                       random_color(&random)};
        WeftShaderSpan span = {pixels,    COUNT - round % 20, 0,        round,
                               places[0], places[1],          &dissolve};
        check_all_blitters(weft_shader_dissolve(), span);
        span.parameters = &(WeftScanlines){dissolve.amount, round % 3};
        check_all_blitters(weft_shader_scanlines(), span);
    }
}

/* Paints a pixel as the chart has the texel that it is told of. */
static void paint_places(const WeftShaderSpan *span) {
    for (int i = 0; i < span->count; i++) {
        span->pixels[i] = WEFT_BLACK | (uint32_t)(span->u[i] << 8 | span->v[i]);
    }
}

START_TEST(a_shader_is_told_the_texel_that_each_pixel_shows) {
    enum {
        WIDTH = 1100,
        HEIGHT = 40
    };
    static WeftColor chart[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        chart[i] = WEFT_BLACK | (uint32_t)(i % WIDTH << 8 | i / WIDTH);
    }
    Rig rigs[] = {make_rig(WIDTH, HEIGHT, NULL), make_rig(WIDTH, HEIGHT, NULL)};
    WeftSprite *sprite = make_sprite(rigs[0].cache, chart, WIDTH, HEIGHT);
    const WeftRect part = {7, 3, 1050, 30};
    const WeftQuad quad = {{{3, 2}, {1090, 12}, {1080, 30}, {9, 39}}};
    for (int i = 0; i < 2; i++) {
        WeftCanvas *canvas = rigs[i].canvas;
        begin_clear(canvas);
        if (i) weft_set_shader(canvas, &(WeftShader){"places", paint_places, 0}, NULL);
        weft_set_smooth_sprites(canvas, _i % 2);
        if (_i == 3) weft_rotate(canvas, 0.01F);
        if (_i < 4) {
            weft_draw_stretched(canvas, sprite, part,
                                (WeftArea){-5, 2, _i == 2 ? 700 : 1050, _i == 1 ? 37 : 30});
        }
        if (_i == 4 || _i == 5) weft_draw_quad(canvas, sprite, part, quad);
        if (_i == 6) {
            weft_draw_repeated_quad(canvas, sprite,
                                    (WeftQuad){{{-900, 0}, {900, 9}, {800, 99}, {-800, 90}}}, quad);
        }
        assert_ok(weft_end(canvas));
    }
    ck_assert_uint_ne(pixel_at(&rigs[0].pixels, 600, 20), 0);
    assert_same_pixels(&rigs[1].pixels, &rigs[0].pixels, "shaded");
    free_rig(&rigs[1]);
    free_rig(&rigs[0]);
}

static void shift(const WeftAreaSpan *span) {
    const WeftPoint *by = span->parameters;
    for (int i = 0; i < span->count; i++) {
        if ((span->x + i + span->y) % 5) {
            span->pixels[i] = span->source[i + by->x + by->y * span->stride];
        }
    }
}

static const WeftAreaShader shifter = {shift, 9, sizeof(WeftPoint), {0}};

static int within(int value, int first, int count) {
    if (value < first) return first;
    return value < first + count ? value : first + count - 1;
}

START_TEST(an_area_shader_reads_the_picture_as_it_was_with_its_edges_repeated) {
    Rig rig = make_rig(400, 300, &(WeftCanvasOptions){.threads = 1 + _i % 2 * 2});
    WeftPixels before = make_pixels(400, 300, WEFT_FORMAT_ARGB8888);
    scatter_pixels(&before, &(Random){1});
    assert_ok(weft_pixels_convert(&rig.pixels, &before));
    const WeftRect area = {4, 7, 390, 280};
    const WeftRect clip = _i < 4 ? area : (WeftRect){30, 10, 100, 200};
    const WeftPoint by = _i & 2 ? (WeftPoint){-9, 9} : (WeftPoint){9, -8};
    WeftPoint passed = by;
    assert_ok(weft_begin(rig.canvas));
    weft_clip(rig.canvas, weft_area_from_rect(clip));
    weft_shade_area(rig.canvas, weft_area_from_rect(area), &shifter, &passed);
    passed = (WeftPoint){0};
    assert_ok(weft_end(rig.canvas));
    for (int i = 0; i < 400 * 300; i++) {
        const WeftPoint at = {i % 400, i / 400};
        WeftPoint from = at;
        if (weft_rect_contains(clip, at) && (at.x + at.y) % 5) {
            from = (WeftPoint){within(at.x + by.x, area.x, area.width),
                               within(at.y + by.y, area.y, area.height)};
        }
        assert_pixel(pixel_at(&rig.pixels, at.x, at.y), pixel_at(&before, from.x, from.y));
    }
    free_pixels(&before);
    free_rig(&rig);
}

START_TEST(an_area_shader_obeys_a_clip_of_any_shape) {
    Rig rig = make_rig(60, 60, NULL);
    begin_clear(rig.canvas);
    weft_fill_rect(rig.canvas, (WeftArea){0, 0, 60, 9}, WEFT_WHITE);
    static WeftColor mask[60 * 60];
    for (int i = 0; i < 60 * 60; i++) mask[i] = i % 60 + i / 60 > 35 ? WEFT_WHITE : 0;
    weft_clip_sprite(rig.canvas, make_sprite(rig.cache, mask, 60, 60), 0, 0);
    weft_shade_area(rig.canvas, (WeftArea){0, 0, 60, 60}, &shifter, &(WeftPoint){0, -9});
    assert_ok(weft_end(rig.canvas));
    assert_pixel(pixel_at(&rig.pixels, 30, 13), WEFT_WHITE);
    assert_pixel(pixel_at(&rig.pixels, 13, 13), 0);
    free_rig(&rig);
}

START_TEST(an_area_shader_runs_again_only_when_what_it_reads_changes) {
    Rig rigs[] = {make_rig(160, 160, &(WeftCanvasOptions){.track_damage = true}),
                  make_rig(160, 160, NULL)};
    const int shifts[] = {3, 3, 4, 4};
    for (int frame = 0; frame < 4; frame++) {
        for (int i = 0; i < 2; i++) {
            begin_clear(rigs[i].canvas);
            weft_set_depth(rigs[i].canvas, 1);
            weft_shade_area(rigs[i].canvas, (WeftArea){0, 0, 90, 90}, &shifter,
                            &(WeftPoint){shifts[frame], 2});
            weft_set_depth(rigs[i].canvas, 0);
            weft_fill_rect(rigs[i].canvas, (WeftArea){frame == 3 ? 33 : 35, 33, 9, 9}, WEFT_WHITE);
            assert_ok(weft_end(rigs[i].canvas));
        }
        ck_assert_int_eq(weft_canvas_damage(rigs[0].canvas).count, frame != 1);
        assert_same_pixels(&rigs[0].pixels, &rigs[1].pixels, "with tracking");
    }
    assert_pixel(pixel_at(&rigs[0].pixels, 30, 31), WEFT_WHITE);
    free_rig(&rigs[1]);
    free_rig(&rigs[0]);
}

START_TEST(a_bad_area_shader_fails_the_frame) {
    static const struct {
        WeftAreaShader shader;
        WeftStatus status;
        const char *text;
    } cases[] = {{{.reach = 1}, WEFT_ERROR_ARGUMENT, "function"},
                 {{shift, .parameters_size = 4}, WEFT_ERROR_ARGUMENT, "parameters"},
                 {{shift, .reach = -1}, WEFT_ERROR_ARGUMENT, "reach of -1"},
                 {{shift, .reach = WEFT_MAX_SHADER_REACH + 1}, WEFT_ERROR_LIMIT, "reach of 257"}};
    Rig rig = make_rig(8, 8, NULL);
    begin_clear(rig.canvas);
    weft_shade_area(rig.canvas, (WeftArea){0, 0, 8, 8}, &cases[_i].shader, NULL);
    assert_fails(weft_end(rig.canvas), cases[_i].status, cases[_i].text);
    free_rig(&rig);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, posterize_is_the_same_on_vectors_for_every_level_and_alpha);
    tcase_add_test(tests, dissolve_and_scanlines_are_the_same_on_vectors);
    tcase_add_loop_test(tests, a_shader_is_told_the_texel_that_each_pixel_shows, 0, 7);
    tcase_add_loop_test(tests, an_area_shader_reads_the_picture_as_it_was_with_its_edges_repeated,
                        0, 7);
    tcase_add_test(tests, an_area_shader_obeys_a_clip_of_any_shape);
    tcase_add_test(tests, an_area_shader_runs_again_only_when_what_it_reads_changes);
    tcase_add_loop_test(tests, a_bad_area_shader_fails_the_frame, 0, 4);
}
