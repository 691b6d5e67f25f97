/* Quads and flat triangles take shorter ways than other triangles, and must give the same pixels.
 */
#include "tests/support/rig.h"

enum {
    SIDE = 90
};

static float roll_length(Random *random, int most) {
    const float fractions[] = {0, 0, 0, 0.5F, 0.25F, 0.3F};
    return (float)random_int(random, 0, most) + fractions[random_int(random, 0, 5)];
}

static void roll_quad(Random *random, WeftVertex vertices[6]) {
    static const int orders[][6] = {{0, 1, 3, 0, 3, 2}, {0, 1, 3, 3, 2, 0}, {0, 1, 2, 1, 3, 2},
                                    {2, 0, 1, 3, 2, 1}, {0, 1, 3, 0, 1, 2}, {0, 1, 3, 0, 3, 1}};
    const float scales[] = {1, 1, 1, -1, 2, 0.5F, 1.3F, 3, 0};
    float places[2][2];
    float texels[2][2];
    for (int axis = 0; axis < 2; axis++) {
        places[axis][0] = roll_length(random, 60) - 10;
        texels[axis][0] = roll_length(random, 40) - 2;
        const float length = roll_length(random, 30) * (random_int(random, 0, 4) ? 1.0F : -1.0F);
        places[axis][1] = places[axis][0] + length;
        texels[axis][1] = texels[axis][0] + length * scales[random_int(random, 0, 8)];
    }
    if (random_int(random, 0, 5) == 0) {
        for (int axis = 0; axis < 2; axis++) texels[axis][1] = texels[axis][0];
    }
    const WeftColor color = random_int(random, 0, 1) ? WEFT_WHITE : random_color(random);
    const int *order = orders[random_int(random, 0, 5)];
    for (int i = 0; i < 6; i++) {
        const int right = order[i] % 2;
        const int low = order[i] / 2;
        vertices[i] =
            (WeftVertex){places[0][right], places[1][low], color, texels[0][right], texels[1][low]};
    }
}

static void shade_nothing(const WeftShaderSpan *span) {
    (void)span;
}

/* A shader, even one that does nothing, sends every triangle the general way. */
static void draw_quads(const Rig *rig, WeftSprite *sprite, Random random, bool general) {
    static const WeftShader idle = {"idle", shade_nothing, 0};
    assert_ok(weft_begin(rig->canvas));
    weft_clear(rig->canvas, 0xc0405060);
    if (general) weft_set_shader(rig->canvas, &idle, NULL);
    weft_set_filter(rig->canvas, (WeftFilter)random_int(&random, 0, 1));
    if (random_int(&random, 0, 2) == 0) {
        weft_set_blend(rig->canvas, (WeftBlendMode)random_int(&random, 0, 8));
    }
    if (random_int(&random, 0, 3) == 0) weft_set_tint(rig->canvas, random_color(&random));
    if (random_int(&random, 0, 5) == 0) weft_set_greyscale(rig->canvas, 0.5F);
    if (random_int(&random, 0, 3) == 0) weft_scale(rig->canvas, 1.5F, -0.75F);
    if (random_int(&random, 0, 3) == 0) weft_translate(rig->canvas, 0.4F, -40);
    WeftVertex vertices[8][6];
    for (int i = 0; i < 8; i++) roll_quad(&random, vertices[i]);
    weft_draw_triangles(rig->canvas, sprite, vertices[0], (size_t)8 * 6);
    assert_ok(weft_end(rig->canvas));
}

START_TEST(quads_have_the_pixels_of_their_triangles) {
    Rig quick = make_rig(SIDE, SIDE, NULL);
    Rig general = make_rig(SIDE, SIDE, NULL);
    WeftSprite *sprite = scattered_sprite(quick.cache, &(Random){2}, 64, 64);
    size_t commands[2] = {0, 0};
    for (uint64_t seed = 0; seed < 1500; seed++) {
        WeftSprite *texture = seed % 4 ? sprite : NULL;
        for (int again = 0; again < 2; again++) draw_quads(&quick, texture, (Random){seed}, false);
        draw_quads(&general, texture, (Random){seed}, true);
        assert_same_pixels(&quick.pixels, &general.pixels, "quads");
        commands[0] += weft_canvas_stats(quick.canvas).commands;
        commands[1] += weft_canvas_stats(general.canvas).commands;
    }
    ck_assert_uint_lt(commands[0] * 5, commands[1] * 4);
    free_rig(&general);
    free_rig(&quick);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, quads_have_the_pixels_of_their_triangles);
}
