/* Generated art with the make-up of a game's: ragged outlines, soft edges, shadows and haze. */
#ifndef WEFT_BENCH_PAINT_H
#define WEFT_BENCH_PAINT_H

#include "bench/art.h"

/* Opaque art with soft edges and a soft shadow, at most `size` pixels each way. */
Art bench_paint_creature(Dice *dice, int size, WeftColor cloth);
Art bench_paint_tree(Dice *dice, int size);

/* Isometric art with hard edges, ISO_WIDTH wide, on a diamond that is ISO_HEIGHT high. */
enum {
    ISO_WIDTH = 64,
    ISO_HEIGHT = 32
};
Art bench_paint_ground(Dice *dice);
Art bench_paint_building(Dice *dice);

/* An opaque square of grass, water or brick. */
Art bench_paint_tile(Dice *dice, int size);

/* An opaque frame of such tiles. */
Art bench_paint_screen(Dice *dice, int width, int height);

/* A bright core in a translucent halo. */
Art bench_paint_glow(int width, int height, WeftColor color);

/* A translucent puff. */
Art bench_paint_smoke(Dice *dice, int size);

/* Layers of a landscape: opaque, opaque below a skyline, and translucent all over. */
Art bench_paint_sky(Dice *dice, int width, int height);
Art bench_paint_hills(Dice *dice, int width, int height, WeftColor color);
Art bench_paint_fog(Dice *dice, int width, int height);

#endif
