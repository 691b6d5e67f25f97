/* Gradients and patterns, against real arithmetic and against other ways to draw the same. */
#include "tests/paints/scenery.h"
#include "tests/support/formulas.h"
#include "tests/support/letters.h"

static const WeftStop black_to_white[] = {{0, WEFT_BLACK}, {1, WEFT_WHITE}};
static const WeftGradient greys = {black_to_white, .count = 2};

static double extended(WeftExtend extend, double position) {
    if (extend == WEFT_EXTEND_PAD) return fmax(0, fmin(position, 1));
    if (extend == WEFT_EXTEND_REPEAT) return position - floor(position);
    return fabs(position - 2 * round(position / 2));
}

/* A channel may be off by its rounding, and by what it changes over the error of a position. */
static void assert_ramp_at(const Ramp *ramp, WeftVector at, uint32_t pixel, int seed) {
    const double position = ramp_position(ramp, at);
    if (near_seam(ramp, position)) return;
    const double distance = weft_vector_length(weft_vector_subtract(at, ramp->from));
    const double errors[] = {[LINEAR] = 1e-4,
                             [RADIAL] = 1e-4 + 3e-4 * position,
                             [CONIC] = 0.1 / 360 + 0.125 / distance / TURN};
    const double error = errors[ramp->geometry];
    const double tolerance = 0.52 + error * 255 * 2 * (ramp->count - 1);
    for (int shift = 0; shift < 32; shift += 8) {
        const double expected = ramp_channel(ramp, extended(ramp->extend, position), shift);
        if (fabs((pixel >> shift & 255) - expected) > tolerance ||
            (pixel >> shift & 255) > pixel >> 24) {
            ck_abort_msg("seed %d: %08x at %f has not %f at bit %d", seed, pixel, position,
                         expected, shift);
        }
    }
}

START_TEST(gradients_follow_real_arithmetic_on_every_blitter) {
    for (int seed = 0; seed < 200; seed++) {
        Random random = {(uint64_t)seed};
        const Ramp ramp = random_ramp(&random, seed % 3 ? 5 : MOST_STOPS, 70);
        const WeftTransform transform = random_transform(&random);
        const WeftBlitter *blitter = test_blitter(seed % 7);
        Rig rig = make_rig(75, 41, &(WeftCanvasOptions){.plugin = blitter, .threads = 1});
        begin_clear(rig.canvas);
        weft_set_transform(rig.canvas, transform);
        set_ramp(rig.canvas, &ramp);
        fill_everything(rig.canvas, WEFT_WHITE);
        assert_ok(weft_end(rig.canvas));
        WeftTransform inverse;
        ck_assert(weft_transform_invert(transform, &inverse));
        for (int y = 0; y < 41; y++) {
            for (int x = 0; x < 75; x++) {
                const WeftVector center = {(float)x + 0.5F, (float)y + 0.5F};
                assert_ramp_at(&ramp, weft_transform_apply(inverse, center),
                               pixel_at(&rig.pixels, x, y), seed);
            }
        }
        free_rig(&rig);
    }
}

/* A row of a linear gradient that runs between two columns. */
static Rig draw_row(int width, const WeftGradient *gradient, float from, float to) {
    Rig rig = make_rig(width, 4, NULL);
    begin_clear(rig.canvas);
    weft_set_linear_gradient(rig.canvas, gradient, (WeftVector){from, 0}, (WeftVector){to, 0});
    fill_everything(rig.canvas, WEFT_WHITE);
    assert_ok(weft_end(rig.canvas));
    return rig;
}

START_TEST(sharp_changes_land_on_their_pixel_in_a_long_gradient) {
    const WeftStop stops[] = {{0, 0xff0000ff},      {0, 0xffff0000}, {0.377F, 0xffff0000},
                              {0.377F, 0xff00ff00}, {1, 0xff00ff00}, {1, WEFT_WHITE}};
    Rig rig = draw_row(4020, &(WeftGradient){stops, .count = 6}, 10, 4010);
    for (int x = 0; x < 4020; x++) {
        const int stop = x < 10 ? 0 : 1 + 2 * (x >= 1518) + 2 * (x >= 4010);
        assert_pixel(pixel_at(&rig.pixels, x, 1), stops[stop].color);
    }
    free_rig(&rig);
}

START_TEST(the_most_stops_each_show) {
    static WeftStop stops[WEFT_MAX_STOPS];
    Random random = {1};
    for (int i = 0; i < WEFT_MAX_STOPS; i += 2) {
        const WeftColor color = random_bits(&random) | WEFT_BLACK;
        stops[i] = (WeftStop){(float)i / WEFT_MAX_STOPS, color};
        stops[i + 1] = (WeftStop){(float)(i + 2) / WEFT_MAX_STOPS, color};
    }
    Rig rig = draw_row(WEFT_MAX_STOPS, &(WeftGradient){stops, .count = WEFT_MAX_STOPS}, 0,
                       WEFT_MAX_STOPS);
    for (int x = 0; x < WEFT_MAX_STOPS; x++) {
        assert_pixel(pixel_at(&rig.pixels, x, 0), stops[x].color);
    }
    free_rig(&rig);
}

START_TEST(dither_shows_the_shades_between_two_levels) {
    const WeftStop stops[] = {{0.25F, 0xff101010}, {0.75F, 0xff111111}};
    Rig rig = draw_row(1024, &(WeftGradient){stops, 2, .dither = true}, 0, 1024);
    for (int left = 0; left < 1024; left += 4) {
        int lighter = 0;
        for (int i = 0; i < 16; i++) {
            lighter += (int)(pixel_at(&rig.pixels, left + i % 4, i / 4) & 255) - 16;
        }
        const double share = fmax(0, fmin((left + 2 - 256) / 512.0, 1));
        ck_assert_double_le(fabs(lighter - 16 * share), share == 0 || share == 1 ? 0 : 0.75);
    }
    free_rig(&rig);
}

START_TEST(gradients_far_away_or_of_no_length_have_the_right_colour) {
    static const struct {
        float from, to;
        WeftColor color;
    } cases[] = {{3, 3, WEFT_WHITE},           {NAN, 3, WEFT_WHITE},
                 {0, INFINITY, WEFT_WHITE},    {0, 1e-20F, WEFT_WHITE},
                 {1e7F, 1e7F + 1, WEFT_BLACK}, {-1e7F, 1 - 1e7F, WEFT_WHITE},
                 {-1e9F, 3e9F, 0xff404040},    {-3e30F, 1e30F, 0xffbfbfbf}};
    for (int i = 0; i < LENGTH_OF(cases); i++) {
        Rig rig = draw_row(20, &greys, cases[i].from, cases[i].to);
        assert_pixel(pixel_at(&rig.pixels, 1, 1), cases[i].color);
        free_rig(&rig);
    }
}

START_TEST(bad_gradients_and_patterns_fail_with_their_cause) {
    const WeftStop backwards[] = {{0.5F, 0}, {0.25F, 0}};
    const WeftStop outside[] = {{0, 0}, {1.5F, 0}};
    const WeftStop unknown[] = {{NAN, 0}};
    const struct {
        const WeftGradient *gradient;
        WeftStatus status;
        const char *text;
    } cases[] = {
        {NULL, WEFT_ERROR_ARGUMENT, "gradient"},
        {&(WeftGradient){.count = 1}, WEFT_ERROR_ARGUMENT, "no stops"},
        {&(WeftGradient){.stops = outside}, WEFT_ERROR_ARGUMENT, "no stops"},
        {&(WeftGradient){backwards, .count = 2}, WEFT_ERROR_ARGUMENT, "stop 1 lies before stop 0"},
        {&(WeftGradient){outside, .count = 2}, WEFT_ERROR_ARGUMENT, "offset of stop 1"},
        {&(WeftGradient){unknown, .count = 1}, WEFT_ERROR_ARGUMENT, "offset of stop 0"},
        {&(WeftGradient){outside, 1, .extend = (WeftExtend)3}, WEFT_ERROR_ARGUMENT, "extend"},
        {&(WeftGradient){outside, .count = WEFT_MAX_STOPS + 1}, WEFT_ERROR_LIMIT, "4096 stops"}};
    Rig rig = make_rig(4, 4, NULL);
    for (int i = 0; i < LENGTH_OF(cases); i++) {
        begin_clear(rig.canvas);
        weft_set_radial_gradient(rig.canvas, cases[i].gradient, (WeftVector){0}, 3);
        assert_fails(weft_end(rig.canvas), cases[i].status, cases[i].text);
    }
    begin_clear(rig.canvas);
    weft_set_pattern(rig.canvas, NULL, weft_transform_identity(), WEFT_EXTEND_PAD);
    assert_fails(weft_end(rig.canvas), WEFT_ERROR_ARGUMENT, "weft_set_pattern");
    free_rig(&rig);
}

START_TEST(patterns_pad_repeat_and_mirror) {
    static const char *const pictures[] = {"RRRGBBBB/RRRGBBBB/WWWKYYYY/WWWKYYYY/WWWKYYYY/",
                                           "KYWKYWKY/GBRGBRGB/KYWKYWKY/GBRGBRGB/KYWKYWKY/",
                                           "GRRGBBGR/GRRGBBGR/KWWKYYKW/KWWKYYKW/GRRGBBGR/"};
    for (int extend = 0; extend < 3; extend++) {
        Rig rig = make_rig(8, 5, NULL);
        WeftSprite *sprite = spell_sprite(rig.cache, "RGB/WKY/");
        begin_clear(rig.canvas);
        weft_set_pattern(rig.canvas, sprite, weft_transform_translation(2, 1), (WeftExtend)extend);
        /* The paint keeps the sprite's pixels, also past a flush. */
        weft_sprite_destroy(sprite);
        assert_ok(weft_flush(rig.canvas));
        fill_everything(rig.canvas, WEFT_WHITE);
        assert_ok(weft_end(rig.canvas));
        assert_spells(&rig.pixels, pictures[extend]);
        free_rig(&rig);
    }
}

static void draw_figures(WeftCanvas *canvas, WeftFont *font, WeftColor color) {
    WeftTextStyle style = weft_text_style(font);
    style.color = color;
    weft_fill_rect(canvas, (WeftArea){3, 3, 40, 20}, color);
    weft_fill_circle(canvas, (WeftVector){50, 30}, 25, color);
    weft_set_antialias(canvas, true);
    weft_fill_rounded_rect(canvas, (WeftArea){20.3F, 20.6F, 90, 30}, 9, color);
    weft_draw_line(canvas, (WeftVector){0, 60}, (WeftVector){120, 0}, color);
    if (!font) return;
    weft_draw_text(canvas, &style, "Paint", 70, 2);
    weft_draw_label(canvas, 4, 48, color, "label");
}

static void set_effects(WeftCanvas *canvas, Random *random) {
    static const WeftScanlines lines = {.period = 2, .strength = 0.5F};
    weft_set_blend(canvas, (WeftBlendMode)random_int(random, 0, WEFT_BLEND_SHADOW));
    weft_set_tint(canvas, random_color(random) | 0x80000000);
    if (random_int(random, 0, 1)) weft_set_flash(canvas, random_color(random));
    if (random_int(random, 0, 1)) weft_set_greyscale(canvas, 0.5F);
    if (random_int(random, 0, 2) == 0) weft_set_shader(canvas, weft_shader_scanlines(), &lines);
    if (random_int(random, 0, 3) > 0) return;
    const WeftBlendEquation equation = {WEFT_FACTOR_TARGET_COLOR, WEFT_FACTOR_SOURCE_ALPHA,
                                        WEFT_OPERATION_ADD};
    weft_set_blend_equations(canvas, equation, equation);
}

START_TEST(a_paint_of_one_colour_draws_as_that_colour_under_all_effects) {
    for (int seed = 0; seed < 60; seed++) {
        Rig rigs[2];
        for (int painted = 0; painted < 2; painted++) {
            Random random = {(uint64_t)seed};
            Rig *rig = &rigs[painted];
            *rig = make_rig(120, 60, NULL);
            WeftFont *font = seed == 0 ? weft_font_builtin(rig->cache) : NULL;
            const WeftStop stop = {0.5F, random_color(&random) | WEFT_BLACK};
            scatter_pixels(&rig->pixels, &random);
            assert_ok(weft_begin(rig->canvas));
            if (seed > 0) set_effects(rig->canvas, &random);
            if (painted) {
                weft_set_conic_gradient(rig->canvas, &(WeftGradient){&stop, .count = 1},
                                        (WeftVector){9, 9}, 1);
            }
            draw_figures(rig->canvas, font, painted ? WEFT_WHITE : stop.color);
            assert_ok(weft_end(rig->canvas));
            weft_font_destroy(font);
        }
        assert_same_pixels(&rigs[1].pixels, &rigs[0].pixels, "painted");
        free_rig(&rigs[0]);
        free_rig(&rigs[1]);
    }
}

START_TEST(a_paint_is_saved_state_and_leaves_sprites_and_clears_alone) {
    Rig rig = make_rig(5, 1, NULL);
    WeftCanvas *canvas = rig.canvas;
    const WeftStop stop = {0, LETTER('p')};
    assert_ok(weft_begin(canvas));
    weft_set_linear_gradient(canvas, &(WeftGradient){&stop, .count = 1}, (WeftVector){0},
                             (WeftVector){1, 0});
    weft_clear(canvas, LETTER('c'));
    weft_draw_sprite(canvas, spell_sprite(rig.cache, "s/"), 0, 0);
    weft_save(canvas);
    weft_reset_paint(canvas);
    weft_fill_rect(canvas, (WeftArea){1, 0, 1, 1}, LETTER('f'));
    weft_restore(canvas);
    weft_fill_rect(canvas, (WeftArea){2, 0, 1, 1}, WEFT_WHITE);
    weft_fill_rect(canvas, (WeftArea){3, 0, 1, 1}, 0xff000080);
    assert_ok(weft_end(canvas));
    assert_spells(&rig.pixels, "sfp8c/"); /* the code of '8' is half that of 'p' */
    free_rig(&rig);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, gradients_follow_real_arithmetic_on_every_blitter);
    tcase_add_test(tests, sharp_changes_land_on_their_pixel_in_a_long_gradient);
    tcase_add_test(tests, the_most_stops_each_show);
    tcase_add_test(tests, dither_shows_the_shades_between_two_levels);
    tcase_add_test(tests, gradients_far_away_or_of_no_length_have_the_right_colour);
    tcase_add_test(tests, bad_gradients_and_patterns_fail_with_their_cause);
    tcase_add_test(tests, patterns_pad_repeat_and_mirror);
    tcase_add_test(tests, a_paint_of_one_colour_draws_as_that_colour_under_all_effects);
    tcase_add_test(tests, a_paint_is_saved_state_and_leaves_sprites_and_clears_alone);
}
