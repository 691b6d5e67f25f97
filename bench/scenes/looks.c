/* Scenes of perspective, smooth edges, shaders over a whole frame, and screen filters. */
#include "bench/scenes/builders.h"
#include "bench/scenes/paint.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    GROUND_SIDE = 512,
    RIPPLE_REACH = 8
};

static void do_nothing(const WeftShaderSpan *span) {
    (void)span;
}

const WeftShader *bench_empty_shader(void) {
    static const WeftShader shader = {"empty", do_nothing, 0};
    return &shader;
}

static void ripple(const WeftAreaSpan *span) {
    const uint32_t *from =
        span->source + abs(span->y % (4 * RIPPLE_REACH) - 2 * RIPPLE_REACH) - RIPPLE_REACH;
    memcpy(span->pixels, from, (size_t)span->count * sizeof *from);
}

const WeftAreaShader bench_ripple = {ripple, .reach = RIPPLE_REACH};

void bench_build_against_turned(Scene *scene, Dice *dice) {
    bench_build_transformed(scene, dice);
    scene->baseline = BASELINE_TURNED;
}

void bench_build_cards(Scene *scene, Dice *dice) {
    for (int i = 0; i < 8; i++) bench_scene_add_art(scene, bench_paint_screen(dice, 256, 256));
    bench_scene_scatter(scene, dice, 0, bench_scene_share(scene, 40));
    bench_add_poses(scene, dice);
    scene->baseline = BASELINE_TURNED;
}

void bench_build_shrunk(Scene *scene, Dice *dice) {
    bench_add_creatures(scene, dice, 32, 192, bench_scene_share(scene, 500));
    bench_add_poses(scene, dice);
    for (int i = 0; i < scene->draw_count; i++) scene->poses[i].scale /= 4;
    scene->baseline = BASELINE_TURNED;
}

/* The draw is the twin's: one turned sprite that covers the frame. */
void bench_build_ground(Scene *scene, Dice *dice) {
    const int art = bench_scene_add_art(scene, bench_paint_screen(dice, GROUND_SIDE, GROUND_SIDE));
    bench_scene_add_draw(
        scene, (Draw){art, (scene->width - GROUND_SIDE) / 2, (scene->height - GROUND_SIDE) / 2, 1});
    bench_add_poses(scene, dice);
    scene->poses->angle = 0.5F;
    scene->poses->scale =
        hypotf((float)scene->width + 2 * DRIFT, (float)scene->height + 2 * DRIFT) / GROUND_SIDE;
    scene->baseline = BASELINE_TURNED;
}

void bench_build_shaded_frame(Scene *scene, Dice *dice) {
    bench_build_background(scene, dice);
    scene->baseline = BASELINE_PLAIN;
}

void bench_build_filtered(Scene *scene, Dice *dice) {
    bench_build_present(scene, dice);
    scene->baseline = BASELINE_MEMCPY;
}

/* The scale is about four and a half. */
void bench_build_fractional(Scene *scene, Dice *dice) {
    const int width = scene->width * 2 / 9 + 1;
    const int height = scene->height * 2 / 9 + 1;
    for (int i = 0; i < 2; i++) bench_scene_add_art(scene, bench_paint_sky(dice, width, height));
    scene->kind = SCENE_PRESENT;
    scene->baseline = BASELINE_MEMCPY;
}
