/* Blend equations and coverage, against their formulas in floating point. */
#include "tests/support/formulas.h"
#include "tests/support/rig.h"

#include <math.h>

enum {
    WIDTH = 37,
    HEIGHT = 3
};

static double unit(uint32_t pixel, int channel) {
    return channel_at(pixel, channel) / 255.0;
}

static uint32_t solve(const WeftBlendEquation equations[2], WeftColor source, uint32_t target) {
    int channels[4];
    for (int c = 0; c < 4; c++) {
        const WeftBlendEquation equation = equations[c == 3];
        const double s = unit(source, c);
        const double d = unit(target, c);
        const double sa = unit(source, 3);
        const double da = unit(target, 3);
        const double factors[] = {0, 1, s, 1 - s, sa, 1 - sa, d, 1 - d, da, 1 - da};
        const double first = s * factors[equation.source];
        const double second = d * factors[equation.target];
        const double results[] = {first + second, first - second, second - first, fmin(s, d),
                                  fmax(s, d)};
        channels[c] = (int)lround(255 * results[equation.operation]);
    }
    return join_channels(channels);
}

/* The first are SDL's own modes, which have kernels of their own. */
static void choose_equations(Random *random, int number, WeftBlendEquation equations[2]) {
    static const WeftBlendFactor common[][4] = {{4, 5, 1, 5}, {4, 1, 0, 1}, {1, 0, 1, 0},
                                                {1, 5, 1, 5}, {0, 2, 0, 1}, {6, 0, 0, 1},
                                                {6, 5, 8, 5}, {6, 5, 0, 1}};
    for (size_t i = 0; i < 2; i++) {
        equations[i].source = (WeftBlendFactor)random_int(random, 0, 9);
        equations[i].target = (WeftBlendFactor)random_int(random, 0, 9);
        equations[i].operation = (WeftBlendOperation)random_int(random, 0, 4);
        if (number >= LENGTH_OF(common)) continue;
        equations[i] = (WeftBlendEquation){common[number][2 * i], common[number][2 * i + 1],
                                           WEFT_OPERATION_ADD};
    }
}

/* Row 0 is a straight sprite, row 1 a fill and row 2 a triangle. */
START_TEST(sprites_fills_and_triangles_obey_any_equations) {
    Rig rig = make_rig(WIDTH, HEIGHT, &(WeftCanvasOptions){.plugin = test_blitter(_i)});
    WeftSprite *sprite = weft_sprite_create(rig.cache, WIDTH, 1, WEFT_ALPHA_STRAIGHT);
    Random random = {8};
    for (int number = 0; number < 300; number++) {
        WeftColor source[WIDTH];
        uint32_t under[HEIGHT][WIDTH];
        for (int x = 0; x < WIDTH; x++) {
            source[x] = random_color(&random) | (random_bits(&random) >> 8);
        }
        for (int i = 0; i < WIDTH * HEIGHT; i++) under[i / WIDTH][i % WIDTH] = random_bits(&random);
        memcpy(rig.pixels.data, under, sizeof under);
        assert_ok(weft_sprite_update(
            sprite, (WeftPoint){0},
            &(WeftPixels){source, WIDTH, 1, WIDTH * 4, .format = WEFT_FORMAT_ARGB8888},
            WEFT_ALPHA_STRAIGHT));
        WeftBlendEquation equations[2];
        choose_equations(&random, number, equations);
        assert_ok(weft_begin(rig.canvas));
        weft_set_blend_equations(rig.canvas, equations[0], equations[1]);
        weft_draw_sprite(rig.canvas, sprite, 0, 0);
        weft_fill_rect(rig.canvas, (WeftArea){0, 1, WIDTH, 1}, source[0]);
        const WeftVertex corners[] = {
            {0, 2, source[0], 0, 0}, {999, 2, source[0], 0, 0}, {0, 9, source[0], 0, 0}};
        weft_draw_triangles(rig.canvas, NULL, corners, 3);
        assert_ok(weft_end(rig.canvas));
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const int x = i % WIDTH;
            const int y = i / WIDTH;
            const uint32_t expected = solve(equations, source[y == 0 ? x : 0], under[y][x]);
            if (pixel_distance(pixel_at(&rig.pixels, x, y), expected) > 1) {
                ck_abort_msg("equations %d give %08x at (%d, %d), not %08x", number,
                             pixel_at(&rig.pixels, x, y), x, y, expected);
            }
        }
    }
    free_rig(&rig);
}

static const WeftBlendEquation over[] = {
    {WEFT_FACTOR_SOURCE_ALPHA, WEFT_FACTOR_ONE_MINUS_SOURCE_ALPHA, WEFT_OPERATION_ADD},
    {WEFT_FACTOR_ONE, WEFT_FACTOR_ONE_MINUS_SOURCE_ALPHA, WEFT_OPERATION_ADD}};

START_TEST(vertex_colours_are_interpolated_straight) {
    Rig rig = make_rig(1, 1, NULL);
    const WeftVertex corners[] = {{-99.5F, -50, 0xffff0000, 0, 0},
                                  {-99.5F, 50, 0xffff0000, 0, 0},
                                  {100.5F, 0, 0x0000ff00, 0, 0}};
    begin_clear(rig.canvas);
    weft_set_blend_equations(rig.canvas, over[0], over[1]);
    weft_draw_mesh(rig.canvas, NULL, corners, 3, (uint32_t[]){2, 0, 1}, 3);
    assert_ok(weft_end(rig.canvas));
    ck_assert_int_le(pixel_distance(pixel_at(&rig.pixels, 0, 0), 0x80404000), 1);
    free_rig(&rig);
}

START_TEST(a_premultiplied_sprite_enters_an_equation_straight) {
    const WeftBlendEquation replace = {WEFT_FACTOR_ONE, WEFT_FACTOR_ZERO, WEFT_OPERATION_ADD};
    Rig rig = make_rig(1, 1, NULL);
    begin_clear(rig.canvas);
    weft_set_blend_equations(rig.canvas, replace, replace);
    weft_draw_sprite(rig.canvas, make_sprite(rig.cache, &(WeftColor){0x33ff0000}, 1, 1), 0, 0);
    assert_ok(weft_end(rig.canvas));
    assert_pixel(pixel_at(&rig.pixels, 0, 0), 0x33ff0000);
    free_rig(&rig);
}

START_TEST(bad_equations_and_indices_fail_the_frame) {
    Rig rig = make_rig(1, 1, NULL);
    begin_clear(rig.canvas);
    weft_set_blend_equations(rig.canvas, over[0],
                             (WeftBlendEquation){.target = (WeftBlendFactor)10});
    assert_fails(weft_end(rig.canvas), WEFT_ERROR_ARGUMENT, "10 is not a blend factor");
    begin_clear(rig.canvas);
    weft_set_blend_equations(rig.canvas, (WeftBlendEquation){.operation = (WeftBlendOperation)5},
                             over[1]);
    assert_fails(weft_end(rig.canvas), WEFT_ERROR_ARGUMENT, "5 is not a blend operation");
    begin_clear(rig.canvas);
    weft_draw_mesh(rig.canvas, NULL, (WeftVertex[3]){{.x = 0}}, 3, (uint32_t[]){0, 3, 1}, 3);
    assert_fails(weft_end(rig.canvas), WEFT_ERROR_ARGUMENT,
                 "index 1 is 3, but there are 3 vertices");
    free_rig(&rig);
}

static void shade_nothing(const WeftShaderSpan *span) {
    (void)span;
}

/* The rectangle covers a quarter of its first column. */
START_TEST(coverage_mixes_the_result_with_the_target_in_every_mode) {
    static const WeftShader idle = {"idle", shade_nothing, 0};
    Rig rig = make_rig(2, 1, &(WeftCanvasOptions){.plugin = test_blitter(_i)});
    Random random = {9};
    for (int i = 0; i < 900; i++) {
        const WeftBlendMode mode = (WeftBlendMode)(i % 9);
        const WeftColor color = i < 9 ? WEFT_WHITE : random_color(&random);
        const WeftColor ground = i < 9 ? WEFT_WHITE : random_color(&random);
        assert_ok(weft_begin(rig.canvas));
        weft_clear(rig.canvas, ground);
        weft_set_antialias(rig.canvas, true);
        weft_set_blend(rig.canvas, mode);
        if (i % 2) weft_set_shader(rig.canvas, &idle, NULL);
        weft_fill_rect(rig.canvas, (WeftArea){0.75F, 0, 5, 1}, color);
        assert_ok(weft_end(rig.canvas));
        const uint32_t under = formula_premultiply(ground);
        const uint32_t whole = formula_blend(mode, formula_premultiply(color), under);
        int mixed[4];
        for (int c = 0; c < 4; c++) {
            mixed[c] = (3 * channel_at(under, c) + channel_at(whole, c) + 2) / 4;
        }
        ck_assert_msg(pixel_distance(pixel_at(&rig.pixels, 0, 0), join_channels(mixed)) <= 2,
                      "mode %d gives %08x, not %08x", mode, pixel_at(&rig.pixels, 0, 0),
                      join_channels(mixed));
    }
    free_rig(&rig);
}

void add_tests(TCase *tests) {
    int blitters = 0;
    while (test_blitter(blitters)) blitters++;
    tcase_add_loop_test(tests, sprites_fills_and_triangles_obey_any_equations, 0, blitters);
    tcase_add_test(tests, vertex_colours_are_interpolated_straight);
    tcase_add_test(tests, a_premultiplied_sprite_enters_an_equation_straight);
    tcase_add_test(tests, bad_equations_and_indices_fail_the_frame);
    tcase_add_loop_test(tests, coverage_mixes_the_result_with_the_target_in_every_mode, 0,
                        blitters);
}
