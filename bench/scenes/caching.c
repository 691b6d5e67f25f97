/* Scenes that test what the sprite cache keeps: parts of an atlas, and more art than fits. */
#include "bench/scenes/builders.h"
#include "bench/scenes/paint.h"

#include <stdlib.h>

enum {
    ATLAS_WIDTH = 2048
};

/* Packs the first `count` pieces of art in rows, with no gaps. */
static void pack(Scene *scene, int count) {
    scene->sources = bench_allocate(scene->art_count, sizeof(WeftRect));
    WeftPoint at = {0};
    int bottom = 0;
    for (int i = 0; i < count; i++) {
        const Art *art = &scene->art[i];
        if (at.x + art->width > ATLAS_WIDTH) at = (WeftPoint){0, bottom};
        scene->sources[i] = (WeftRect){at.x, at.y, art->width, art->height};
        at.x += art->width;
        if (at.y + art->height > bottom) bottom = at.y + art->height;
    }
    scene->atlas = bench_art_create(ATLAS_WIDTH, bottom);
    for (int i = 0; i < count; i++) {
        const WeftRect source = scene->sources[i];
        bench_art_copy(&scene->atlas, (WeftPoint){source.x, source.y}, &scene->art[i],
                       (WeftRect){0, 0, source.width, source.height});
    }
    scene->baseline = BASELINE_DIRECT;
}

void bench_add_atlas(Scene *scene) {
    pack(scene, scene->art_count);
}

void bench_build_tiles_and_units(Scene *scene, Dice *dice) {
    bench_add_tiles(scene, dice, 32);
    bench_add_creatures(scene, dice, 80, 64, bench_scene_share(scene, 1500));
}

/* Replaces the draws by `period` copies of them, one for each frame. */
static void repeat_draws(Scene *scene, int period) {
    Draw *draws = bench_allocate(period * scene->draw_count, sizeof *draws);
    for (int i = 0; i < period * scene->draw_count; i++) {
        draws[i] = scene->draws[i % scene->draw_count];
    }
    free(scene->draws);
    scene->draws = draws;
    scene->period = period;
}

/* Each bar has art of its own, and grows by a pixel a frame, so that a source rectangle comes again
 * only after BAR_WIDTH frames. Each width of each bar is also a piece of art. */
void bench_build_bars(Scene *scene, Dice *dice) {
    enum {
        BARS = 16,
        BAR_WIDTH = 127,
        BAR_HEIGHT = 12
    };
    bench_add_creatures(scene, dice, 16, 48, bench_scene_share(scene, 900));
    const int first_draw = scene->draw_count;
    const int first_bar = scene->art_count;
    for (int i = 0; i < BARS; i++) {
        bench_scene_add_art(scene, bench_paint_glow(BAR_WIDTH, BAR_HEIGHT, bench_roll_color(dice)));
    }
    bench_scene_scatter(scene, dice, first_bar, BARS);

    const int first_part = scene->art_count;
    for (int i = 0; i < BARS * BAR_WIDTH; i++) {
        const WeftRect rect = {0, 0, 1 + i % BAR_WIDTH, BAR_HEIGHT};
        bench_scene_add_art(scene, bench_art_part(&scene->art[first_bar + i / BAR_WIDTH], rect));
    }
    pack(scene, first_part);
    repeat_draws(scene, BAR_WIDTH);
    for (int i = 0; i < BARS * BAR_WIDTH; i++) {
        const int bar = i / BAR_WIDTH;
        const int frame = (i + bar * 8) % BAR_WIDTH;
        scene->sources[first_part + i] = scene->sources[first_bar + bar];
        scene->sources[first_part + i].width = scene->art[first_part + i].width;
        scene->draws[frame * scene->draw_count + first_draw + bar].art = first_part + i;
    }
}

/* As in a walk through a large level: a frame shows few of the kinds, and the next one swaps some
 * of them for kinds that have not been seen for the longest. */
void bench_build_over_budget(Scene *scene, Dice *dice) {
    enum {
        KINDS = 512,
        SHOWN = 32,
        SWAPPED = 4
    };
    bench_add_creatures(scene, dice, KINDS, 64, bench_scene_share(scene, 1500));
    for (int i = 0; i < KINDS; i++) {
        /* One of each pixel's four bytes. */
        scene->budget += (size_t)scene->art[i].width * (size_t)scene->art[i].height;
    }
    repeat_draws(scene, KINDS / SWAPPED);
    for (int i = 0; i < scene->period * scene->draw_count; i++) {
        const int oldest = i / scene->draw_count * SWAPPED;
        const int slot = i % scene->draw_count % SHOWN;
        scene->draws[i].art = (oldest + (slot + KINDS - oldest) % SHOWN) % KINDS;
    }
    scene->baseline = BASELINE_UNLIMITED;
}
