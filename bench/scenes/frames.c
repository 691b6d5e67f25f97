/* Scenes about whole frames: blurring one, drawing only what changed, and stretching one. */
#include "bench/scenes/builders.h"
#include "bench/scenes/paint.h"

static void build_blur(Scene *scene, Dice *dice, WeftBlurQuality quality) {
    bench_add_creatures(scene, dice, 1, 64, 1); /* so that no two frames are alike */
    scene->kind = SCENE_BLUR;
    scene->blur_radius = 16;
    scene->blur_quality = quality;
    scene->baseline = BASELINE_MEMCPY;
}

void bench_build_blur_full(Scene *scene, Dice *dice) {
    build_blur(scene, dice, WEFT_BLUR_FULL);
}

void bench_build_blur_downsampled(Scene *scene, Dice *dice) {
    build_blur(scene, dice, WEFT_BLUR_DOWNSAMPLED);
}

enum {
    MOVERS = 20
};

void bench_build_all_moving(Scene *scene, Dice *dice) {
    bench_build_city(scene, dice);
    const int missing = bench_scene_share(scene, 4000) - scene->draw_count;
    bench_add_creatures(scene, dice, 16, 24, missing > MOVERS ? missing : MOVERS);
    scene->baseline = BASELINE_UNTRACKED;
}

void bench_build_few_moving(Scene *scene, Dice *dice) {
    bench_build_all_moving(scene, dice);
    for (int i = 0; i < scene->draw_count - MOVERS; i++) scene->draws[i].pace = 0;
}

void bench_build_scroll(Scene *scene, Dice *dice) {
    bench_build_all_moving(scene, dice);
    for (int i = 1; i <= MOVERS; i++) scene->draws[scene->draw_count - i].pace = 2;
}

/* The source's sides are so many thirds of the target's. */
static void build_stretch(Scene *scene, Dice *dice, int thirds) {
    const int width = (scene->width * thirds + 2) / 3;
    const int height = (scene->height * thirds + 2) / 3;
    for (int i = 0; i < 2; i++) bench_scene_add_art(scene, bench_paint_screen(dice, width, height));
    scene->kind = SCENE_STRETCH;
    scene->baseline = BASELINE_MEMCPY;
}

void bench_build_stretch_up(Scene *scene, Dice *dice) {
    build_stretch(scene, dice, 2);
}

void bench_build_stretch_down(Scene *scene, Dice *dice) {
    build_stretch(scene, dice, 4);
}

void bench_build_present(Scene *scene, Dice *dice) {
    const int scale = 6;
    const int width = (scene->width + scale - 1) / scale;
    const int height = (scene->height + scale - 1) / scale;
    for (int i = 0; i < 2; i++) bench_scene_add_art(scene, bench_paint_sky(dice, width, height));
    scene->kind = SCENE_PRESENT;
    scene->width = width * scale;
    scene->height = height * scale;
    scene->baseline = BASELINE_MEMSET;
}
