/* Clips and groups, against the same pictures put together from plain draws. */
#include "tests/paints/scenery.h"
#include "tests/support/letters.h"

enum {
    SIDE = 150
};

static void scribble(const WeftDrawPixelInfo *region, void *user) {
    (void)user;
    for (int y = 0; y < region->height; y++) {
        memset((uint8_t *)region->pixels + (ptrdiff_t)y * region->pitch, 0x77,
               (size_t)region->width * 4);
    }
}

enum {
    DRAW_KINDS = 9
};

/* One draw of each kind, which covers much of the target. */
static void draw_one(const Rig *rig, int kind, Random *random) {
    WeftCanvas *canvas = rig->canvas;
    WeftSprite *sprite = scattered_sprite(rig->cache, random, 110, 90);
    WeftInstance turned = weft_instance(sprite, 60, -10);
    turned.angle = 0.5F;
    const Ramp ramp = random_ramp(random, 4, SIDE);
    if (kind < 5) weft_set_blend(canvas, (WeftBlendMode)random_int(random, 0, WEFT_BLEND_SHADOW));
    switch (kind) {
    case 0: weft_draw_sprite(canvas, sprite, 11, 23); break;
    case 1: weft_draw_instance(canvas, &turned); break;
    case 2: weft_fill_circle(canvas, (WeftVector){70, 70}, 66, 0xc0ff8020); break;
    case 3: fill_everything(canvas, 0xff204060); break;
    case 4:
        set_ramp(canvas, &ramp);
        fill_everything(canvas, WEFT_WHITE);
        break;
    case 5: weft_clear(canvas, 0x80ff00ff); break;
    case 6: weft_blur(canvas, (WeftArea){5, 5, 140, 120}, 3, WEFT_BLUR_AUTO); break;
    case 7: weft_draw_custom(canvas, scribble, NULL); break;
    default:
        weft_begin_group(canvas, 0.75F, WEFT_BLEND_ALPHA);
        weft_draw_sprite(canvas, sprite, 11, 23);
        weft_draw_instance(canvas, &turned);
        weft_end_group(canvas);
        break;
    }
}

/* Clips to a random path or sprite, or else draws that in white. */
static void use_window(const Rig *rig, Random *random, bool clips) {
    WeftCanvas *canvas = rig->canvas;
    WeftPath *path = random_window(random, SIDE);
    WeftSprite *sprite = scattered_sprite(rig->cache, random, 100, 120);
    const WeftVector at = random_point(random, -10, 40);
    weft_set_antialias(canvas, random_int(random, 0, 3) > 0);
    if (random_int(random, 0, 1)) weft_set_transform(canvas, random_transform(random));
    weft_set_filter(canvas, (WeftFilter)random_int(random, 0, 1));
    if (random_int(random, 0, 3) == 0) {
        (clips ? weft_clip_sprite : weft_draw_sprite)(canvas, sprite, at.x, at.y);
    } else if (clips) {
        weft_clip_path(canvas, path, WEFT_FILL_EVEN_ODD);
    } else {
        weft_fill_path(canvas, path, WEFT_FILL_EVEN_ODD, WEFT_WHITE);
    }
    weft_set_transform(canvas, weft_transform_identity());
    weft_set_antialias(canvas, true);
    weft_set_filter(canvas, WEFT_FILTER_POINT);
    weft_path_destroy(path);
}

/* A seed's draw over its backdrop, under that many of its windows. */
static Rig draw_clipped(int seed, int windows) {
    Rig rig = make_rig(SIDE, SIDE, NULL);
    Random random = {(uint64_t)seed};
    scatter_pixels(&rig.pixels, &random);
    assert_ok(weft_begin(rig.canvas));
    weft_set_antialias(rig.canvas, true);
    for (int i = 0; i < windows; i++) use_window(&rig, &(Random){(uint64_t)(seed * 9 + i)}, true);
    if (seed % 2) assert_ok(weft_flush(rig.canvas));
    draw_one(&rig, seed % DRAW_KINDS, &random);
    assert_ok(weft_end(rig.canvas));
    return rig;
}

static void multiply_by_window(int seed, uint8_t *coverage) {
    Rig rig = make_rig(SIDE, SIDE, NULL);
    begin_clear(rig.canvas);
    use_window(&rig, &(Random){(uint64_t)seed}, false);
    assert_ok(weft_end(rig.canvas));
    for (int i = 0; i < SIDE * SIDE; i++) {
        coverage[i] = (uint8_t)lround(coverage[i] / 255.0 *
                                      (pixel_at(&rig.pixels, i % SIDE, i / SIDE) >> 24));
    }
    free_rig(&rig);
}

static uint32_t mixed(uint32_t from, uint32_t to, double share) {
    uint32_t pixel = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        pixel |= (uint32_t)lround((from >> shift & 255) * (1 - share) + (to >> shift & 255) * share)
                 << shift;
    }
    return pixel;
}

START_TEST(a_clip_keeps_its_coverage_of_every_kind_of_draw) {
    for (int seed = 0; seed < 10 * DRAW_KINDS; seed++) {
        const int windows = 1 + seed / DRAW_KINDS % 3;
        uint8_t coverage[SIDE * SIDE];
        memset(coverage, 255, sizeof coverage);
        for (int i = 0; i < windows; i++) multiply_by_window(seed * 9 + i, coverage);
        Rig whole = draw_clipped(seed, 0);
        Rig clipped = draw_clipped(seed, windows);
        WeftPixels expected = make_pixels(SIDE, SIDE, WEFT_FORMAT_ARGB8888);
        scatter_pixels(&expected, &(Random){(uint64_t)seed});
        for (int i = 0; i < SIDE * SIDE; i++) {
            const int x = i % SIDE;
            const int y = i / SIDE;
            set_pixel(&expected, x, y,
                      mixed(pixel_at(&expected, x, y), pixel_at(&whole.pixels, x, y),
                            coverage[i] / 255.0));
        }
        assert_same_pixels(&clipped.pixels, &expected, "clipped");
        free_pixels(&expected);
        free_rig(&whole);
        free_rig(&clipped);
    }
}

START_TEST(a_draw_keeps_its_clip_when_depth_moves_it) {
    Rig rig = make_rig(5, 1, NULL);
    WeftCanvas *canvas = rig.canvas;
    begin_clear(canvas);
    weft_save(canvas);
    weft_set_depth(canvas, 2);
    weft_clip_sprite(canvas, spell_sprite(rig.cache, "W.W/"), 0, 0);
    fill_everything(canvas, LETTER('R'));
    weft_set_depth(canvas, -1);
    fill_everything(canvas, WEFT_WHITE);
    weft_restore(canvas);
    weft_fill_rect(canvas, (WeftArea){0, 0, 4, 1}, LETTER('B'));
    assert_ok(weft_end(canvas));
    assert_spells(&rig.pixels, "RBRB./");
    free_rig(&rig);
}

static void draw_members(WeftCanvas *canvas, WeftSpriteCache *cache, int seed) {
    Random random = {(uint64_t)seed};
    WeftSprite *sprite = scattered_sprite(cache, &random, 40, 50);
    WeftPath *path = random_window(&random, SIDE);
    for (int i = 0; i < 12; i++) {
        const WeftVector at = random_point(&random, -20, SIDE);
        weft_set_depth(canvas, random_int(&random, -2, 2));
        weft_set_blend(canvas, i % 5 == 4 ? WEFT_BLEND_ERASE : WEFT_BLEND_ALPHA);
        weft_draw_sprite(canvas, sprite, at.x, at.y);
        weft_fill_circle(canvas, at, 20, random_color(&random));
        if (i == 8) weft_clip_path(canvas, path, WEFT_FILL_NON_ZERO);
    }
    weft_path_destroy(path);
}

START_TEST(a_group_draws_as_an_offscreen_canvas_does) {
    for (int seed = 0; seed < 36; seed++) {
        const WeftBlendMode blend = (WeftBlendMode)(seed % (WEFT_BLEND_SHADOW + 1));
        const float opacity = (float)(seed % 4) / 3;
        Rig rigs[] = {make_rig(SIDE, SIDE, NULL), make_rig(SIDE, SIDE, NULL),
                      make_rig(SIDE, SIDE, NULL)};
        for (int i = 0; i < 3; i++) {
            if (i < 2) scatter_pixels(&rigs[i].pixels, &(Random){(uint64_t)seed});
            assert_ok(weft_begin(rigs[i].canvas));
        }
        weft_begin_group(rigs[0].canvas, opacity, blend);
        draw_members(rigs[0].canvas, rigs[0].cache, seed);
        weft_end_group(rigs[0].canvas);
        assert_ok(weft_end(rigs[0].canvas));

        draw_members(rigs[2].canvas, rigs[2].cache, seed);
        assert_ok(weft_end(rigs[2].canvas));
        weft_set_opacity(rigs[1].canvas, opacity);
        weft_set_blend(rigs[1].canvas, blend);
        weft_draw_sprite(rigs[1].canvas, weft_sprite_from_pixels(rigs[1].cache, &rigs[2].pixels), 0,
                         0);
        assert_ok(weft_end(rigs[1].canvas));
        assert_same_pixels(&rigs[0].pixels, &rigs[1].pixels, "grouped");
        for (int i = 0; i < 3; i++) free_rig(&rigs[i]);
    }
}

START_TEST(a_group_lies_at_one_depth_and_restores_the_state) {
    Rig rig = make_rig(4, 1, NULL);
    WeftCanvas *canvas = rig.canvas;
    begin_clear(canvas);
    weft_begin_group(canvas, 1, WEFT_BLEND_ALPHA);
    weft_set_depth(canvas, 9);
    weft_fill_rect(canvas, (WeftArea){0, 0, 2, 1}, LETTER('R'));
    weft_save(canvas);
    weft_set_depth(canvas, -9);
    weft_translate(canvas, 1, 0);
    weft_fill_rect(canvas, (WeftArea){0, 0, 3, 1}, LETTER('G'));
    weft_end_group(canvas);
    weft_fill_rect(canvas, (WeftArea){0, 0, 1, 1}, LETTER('B'));
    weft_set_depth(canvas, -1);
    fill_everything(canvas, WEFT_WHITE);
    assert_ok(weft_end(canvas));
    assert_spells(&rig.pixels, "BRGG/");
    free_rig(&rig);
}

static WeftStatus nest(const Rig *rig, int clips, int groups) {
    WeftSprite *sprite = spell_sprite(rig->cache, "W.W/");
    begin_clear(rig->canvas);
    for (int i = 0; i < clips || i < groups; i++) {
        if (i < clips) weft_clip_sprite(rig->canvas, sprite, 0, 0);
        if (i < groups) weft_begin_group(rig->canvas, 1, WEFT_BLEND_ALPHA);
    }
    fill_everything(rig->canvas, LETTER('R'));
    for (int i = 0; i < groups; i++) weft_end_group(rig->canvas);
    return weft_end(rig->canvas);
}

START_TEST(nesting_works_up_to_the_limit_and_is_refused_past_it) {
    Rig rig = make_rig(4, 1, NULL);
    assert_fails(nest(&rig, WEFT_MAX_NESTING + 1, 0), WEFT_ERROR_LIMIT, "32 clips");
    assert_fails(nest(&rig, 0, WEFT_MAX_NESTING + 1), WEFT_ERROR_LIMIT, "32 groups");
    assert_fails(nest(&rig, 100000, 100000), WEFT_ERROR_LIMIT, "32 clips");
    assert_ok(nest(&rig, WEFT_MAX_NESTING, WEFT_MAX_NESTING));
    assert_spells(&rig.pixels, "R.R./");
    free_rig(&rig);
}

START_TEST(misuse_fails_the_frame_with_its_cause) {
    static const char *const causes[] = {"weft_end: a group is still open",
                                         "no group is open",
                                         "weft_flush: a group is still open",
                                         "cannot hold a blur",
                                         "no weft_save",
                                         "not a blend mode",
                                         "weft_clip_path",
                                         "weft_clip_sprite"};
    Rig rig = make_rig(4, 4, NULL);
    WeftCanvas *canvas = rig.canvas;
    for (int i = 0; i < LENGTH_OF(causes); i++) {
        begin_clear(canvas);
        weft_save(canvas);
        weft_begin_group(canvas, 1, i == 5 ? (WeftBlendMode)99 : WEFT_BLEND_ALPHA);
        if (i == 1) weft_end_group(canvas);
        if (i == 2) ck_assert_int_eq(weft_flush(canvas), WEFT_ERROR_STATE);
        if (i == 3) weft_blur(canvas, (WeftArea){0, 0, 4, 4}, 1, WEFT_BLUR_AUTO);
        if (i == 4) weft_restore(canvas);
        if (i == 6) weft_clip_path(canvas, NULL, WEFT_FILL_NON_ZERO);
        if (i == 7) weft_clip_sprite(canvas, NULL, 0, 0);
        if (i > 0) weft_end_group(canvas);
        assert_fails(weft_end(canvas), i < 5 ? WEFT_ERROR_STATE : WEFT_ERROR_ARGUMENT, causes[i]);
    }
    /* The canvas may be destroyed in the middle of it all. */
    begin_clear(canvas);
    weft_set_pattern(canvas, spell_sprite(rig.cache, "R/"), weft_transform_identity(),
                     WEFT_EXTEND_PAD);
    weft_begin_group(canvas, 1, WEFT_BLEND_ALPHA);
    fill_everything(canvas, WEFT_WHITE);
    free_rig(&rig);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_clip_keeps_its_coverage_of_every_kind_of_draw);
    tcase_add_test(tests, a_draw_keeps_its_clip_when_depth_moves_it);
    tcase_add_test(tests, a_group_draws_as_an_offscreen_canvas_does);
    tcase_add_test(tests, a_group_lies_at_one_depth_and_restores_the_state);
    tcase_add_test(tests, nesting_works_up_to_the_limit_and_is_refused_past_it);
    tcase_add_test(tests, misuse_fails_the_frame_with_its_cause);
}
