/* Smooth outlines of sprites, and the bilinear filter from zoom levels. */
#include "tests/support/rig.h"

#include <stdlib.h>

enum {
    SIDE = 90
};

static WeftSprite *white(const Rig *rig) {
    return make_sprite(rig->cache, &(WeftColor){WEFT_WHITE}, 1, 1);
}

/* Anti-aliased shapes cover each pixel by its exact area. */
START_TEST(a_smooth_sprite_covers_what_an_anti_aliased_polygon_does) {
    Rig rig = make_rig(SIDE, SIDE, NULL);
    Rig exact = make_rig(SIDE, SIDE, NULL);
    const float height = _i % 3 ? 31.5F : 0.6F;
    const WeftQuad quad = {{{-20, 0}, {20, 0}, {_i % 3 == 2 ? 12 : 20, height}, {-20, height}}};
    for (int i = 0; i < 2; i++) {
        WeftCanvas *canvas = i ? exact.canvas : rig.canvas;
        begin_clear(canvas);
        weft_translate(canvas, 45.3F, 44.8F);
        weft_rotate(canvas, 0.1F + 0.37F * (float)_i);
        weft_scale(canvas, _i % 2 ? 1 : -1, 1);
    }
    weft_set_smooth_sprites(rig.canvas, true);
    if (_i % 3 == 2) {
        weft_draw_quad(rig.canvas, white(&rig), (WeftRect){0, 0, 1, 1}, quad);
    } else {
        weft_draw_stretched(rig.canvas, white(&rig), (WeftRect){0, 0, 1, 1},
                            (WeftArea){-20, 0, 40, height});
    }
    weft_set_antialias(exact.canvas, true);
    weft_fill_polygon(exact.canvas, quad.corners, 4, WEFT_FILL_NON_ZERO, WEFT_WHITE);
    assert_ok(weft_end(rig.canvas));
    assert_ok(weft_end(exact.canvas));
    int excess = 0;
    int worst = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int difference = (int)(pixel_at(&rig.pixels, i % SIDE, i / SIDE) >> 24) -
                               (int)(pixel_at(&exact.pixels, i % SIDE, i / SIDE) >> 24);
        excess += difference;
        if (abs(difference) > worst) worst = abs(difference);
    }
    ck_assert_int_le(worst, 40);
    ck_assert_int_le(abs(excess), 255);
    free_rig(&exact);
    free_rig(&rig);
}

/* Only upright sprites are drawn in the first round. In the second, the insides are compared. */
START_TEST(smoothing_changes_only_slanted_outlines) {
    Rig rigs[] = {make_rig(SIDE, SIDE, NULL), make_rig(SIDE, SIDE, NULL)};
    WeftSprite *sprite = scattered_sprite(rigs[0].cache, &(Random){2}, 50, 50);
    for (int i = 0; i < 2; i++) {
        WeftInstance instance = weft_instance(sprite, 20.3F, 19.6F);
        instance.pivot = (WeftVector){25, 25};
        instance.angle = _i ? 0.5F : WEFT_PI / 2;
        begin_clear(rigs[i].canvas);
        if (i) weft_set_smooth_sprites(rigs[i].canvas, true);
        if (_i) weft_clip(rigs[i].canvas, (WeftArea){30, 30, 30, 30});
        weft_set_filter(rigs[i].canvas, WEFT_FILTER_BILINEAR);
        weft_draw_instance(rigs[i].canvas, &instance);
        assert_ok(weft_end(rigs[i].canvas));
    }
    assert_same_pixels(&rigs[1].pixels, &rigs[0].pixels, "with smoothing");
    free_rig(&rigs[1]);
    free_rig(&rigs[0]);
}

/* The second sprite is the first's level at a quarter of its size, since each cell has one mean. */
START_TEST(bilinear_levels_filter_the_nearest_level) {
    Rig rigs[] = {make_rig(SIDE, SIDE, NULL), make_rig(SIDE, SIDE, NULL)};
    static WeftColor large[64 * 64];
    WeftColor small[16 * 16];
    Random random = {3};
    for (int i = 0; i < 16 * 16; i++) {
        small[i] = WEFT_BLACK | (0x202020 + (random_bits(&random) & 0x7f7f7f));
    }
    for (int i = 0; i < 64 * 64; i++) {
        large[i] = small[i / 256 * 16 + i % 64 / 4] - 0x202020 + (uint32_t)(i % 2) * 0x404040;
    }
    for (int i = 0; i < 2; i++) {
        const int side = i ? 16 : 64;
        begin_clear(rigs[i].canvas);
        weft_rotate(rigs[i].canvas, 0.2F * (float)_i);
        weft_set_filter(rigs[i].canvas, i ? WEFT_FILTER_BILINEAR : WEFT_FILTER_BILINEAR_LEVELS);
        weft_draw_stretched(rigs[i].canvas,
                            make_sprite(rigs[i].cache, i ? small : large, side, side),
                            (WeftRect){0, 0, side, side}, (WeftArea){20.3F, 4.6F, 19, 18});
        assert_ok(weft_end(rigs[i].canvas));
    }
    assert_same_pixels(&rigs[0].pixels, &rigs[1].pixels, "the shrunk sprite");
    free_rig(&rigs[1]);
    free_rig(&rigs[0]);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_smooth_sprite_covers_what_an_anti_aliased_polygon_does, 0, 18);
    tcase_add_loop_test(tests, smoothing_changes_only_slanted_outlines, 0, 2);
    tcase_add_loop_test(tests, bilinear_levels_filter_the_nearest_level, 0, 2);
}
