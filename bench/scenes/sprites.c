/* Scenes of plain draws: typical frames, then those where run-length data tends to lose. */
#include "bench/scenes/builders.h"
#include "bench/scenes/paint.h"

#include <stdlib.h>

void bench_add_tiles(Scene *scene, Dice *dice, int size) {
    const int first = scene->art_count;
    for (int i = 0; i < 48; i++) bench_scene_add_art(scene, bench_paint_tile(dice, size));
    for (int y = 0; y < scene->height + DRIFT; y += size) {
        for (int x = 0; x < scene->width + DRIFT; x += size) {
            bench_scene_add_draw(scene,
                                 (Draw){bench_roll(dice, first, scene->art_count - 1), x, y, 1});
        }
    }
}

void bench_add_creatures(Scene *scene, Dice *dice, int kinds, int size, int count) {
    const int first = scene->art_count;
    for (int i = 0; i < kinds; i++) {
        const int own_size = 2 * bench_roll(dice, size * 3 / 8, size * 5 / 8);
        bench_scene_add_art(scene, bench_paint_creature(dice, own_size, bench_roll_color(dice)));
    }
    bench_scene_scatter(scene, dice, first, count);
}

/* Draws, on each diamond of an isometric grid, one of `kinds` pieces of art or nothing. */
static void cover_grid(Scene *scene, Dice *dice, int first, int kinds, int percent) {
    for (int row = -1; row * ISO_HEIGHT / 2 < scene->height + DRIFT; row++) {
        for (int x = row % 2 ? -ISO_WIDTH / 2 : 0; x < scene->width + DRIFT; x += ISO_WIDTH) {
            if (bench_roll(dice, 1, 100) > percent) continue;
            const int art = first + bench_roll(dice, 0, kinds - 1);
            bench_scene_add_draw(
                scene, (Draw){art, x + (ISO_WIDTH - scene->art[art].width) / 2,
                              row * ISO_HEIGHT / 2 + ISO_HEIGHT - scene->art[art].height, 1});
        }
    }
}

void bench_build_city(Scene *scene, Dice *dice) {
    const int grounds = 16;
    const int things = 60;
    for (int i = 0; i < grounds; i++) bench_scene_add_art(scene, bench_paint_ground(dice));
    for (int i = 0; i < things; i++) {
        bench_scene_add_art(scene, i % 2 ? bench_paint_building(dice)
                                         : bench_paint_tree(dice, bench_roll(dice, 36, 60)));
    }
    cover_grid(scene, dice, 0, grounds, 100);
    cover_grid(scene, dice, grounds, things, 55);
}

static int compare_rows(const void *a, const void *b) {
    const Draw *first = a;
    const Draw *second = b;
    return first->y != second->y ? first->y - second->y : first->x - second->x;
}

void bench_build_army(Scene *scene, Dice *dice) {
    bench_add_tiles(scene, dice, 64);
    const int tiles = scene->draw_count;
    bench_add_creatures(scene, dice, 80, 72, bench_scene_share(scene, 900));
    qsort(scene->draws + tiles, (size_t)(scene->draw_count - tiles), sizeof(Draw), compare_rows);
}

void bench_build_horde(Scene *scene, Dice *dice) {
    bench_add_creatures(scene, dice, 64, 56, bench_scene_share(scene, 10000));
}

void bench_build_sparks(Scene *scene, Dice *dice) {
    for (int size = 5; size <= 24; size++) {
        bench_scene_add_art(scene, bench_paint_glow(size, size, bench_roll_color(dice)));
    }
    bench_scene_scatter(scene, dice, 0, bench_scene_share(scene, 20000));
}

void bench_build_clouds(Scene *scene, Dice *dice) {
    for (int size = 48; size < 112; size += 2) {
        bench_scene_add_art(scene, bench_paint_smoke(dice, size));
    }
    bench_scene_scatter(scene, dice, 0, bench_scene_share(scene, 1500));
}

/* Lays art along the bottom of the target. */
static void add_layer(Scene *scene, Art art, int pace) {
    const int top = scene->height + DRIFT * pace - art.height;
    bench_scene_add_draw(scene, (Draw){bench_scene_add_art(scene, art), 0, top, pace});
}

void bench_build_background(Scene *scene, Dice *dice) {
    add_layer(scene, bench_paint_sky(dice, scene->width + DRIFT, scene->height + DRIFT), 1);
}

void bench_build_parallax(Scene *scene, Dice *dice) {
    bench_build_background(scene, dice);
    for (int pace = 2; pace <= 4; pace++) {
        const WeftColor color = weft_color_lerp(0xff8890c0, 0xff285838, (float)(pace - 2) / 2);
        const int height = scene->height * (6 - pace) / 6 + DRIFT * pace;
        add_layer(scene, bench_paint_hills(dice, scene->width + DRIFT * pace, height, color), pace);
    }
}

void bench_build_fog(Scene *scene, Dice *dice) {
    add_layer(scene, bench_paint_fog(dice, scene->width + DRIFT, scene->height + DRIFT), 1);
}

void bench_build_small_tiles(Scene *scene, Dice *dice) {
    bench_add_tiles(scene, dice, 8);
}

void bench_build_particles(Scene *scene, Dice *dice) {
    for (int i = 0; i < 16; i++) {
        bench_scene_add_art(scene, bench_paint_glow(3, 3, bench_roll_color(dice)));
    }
    bench_scene_scatter(scene, dice, 0, bench_scene_share(scene, 50000));
}

void bench_build_variety(Scene *scene, Dice *dice) {
    const int count = bench_scene_share(scene, 5000);
    bench_add_creatures(scene, dice, count, 32, count);
}

void bench_build_edges(Scene *scene, Dice *dice) {
    bench_add_tiles(scene, dice, 16);
    const int tiles = scene->draw_count;
    bench_add_creatures(scene, dice, 24, 48, 1 + (scene->width + scene->height) / 4);
    for (int i = tiles; i < scene->draw_count; i++) {
        Draw *draw = &scene->draws[i];
        const Art *art = &scene->art[draw->art];
        const int far = i / 3 % 2;
        if (i % 3 == 0) draw->x = far * scene->width + (DRIFT - art->width) / 2;
        if (i % 3 == 1) draw->y = far * scene->height + (DRIFT - art->height) / 2;
    }
}

void bench_build_tile_layer(Scene *scene, Dice *dice) {
    bench_add_tiles(scene, dice, MAP_TILE);
}

void bench_build_large_map(Scene *scene, Dice *dice) {
    bench_build_tile_layer(scene, dice);
    scene->baseline = BASELINE_SMALL_MAP;
    scene->solo = true;
}
