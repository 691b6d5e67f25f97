/* Scenes of curved paths. */
#include "bench/scenes/builders.h"

#include <math.h>

enum {
    MAX_KNOTS = 12
};

/* A smooth contour through the knots, each joined to the next. */
static void add_spline(Curves *curves, const WeftVector *knots, int count, bool closed) {
    WeftVector handles[MAX_KNOTS] = {0};
    for (int i = 0; i < count; i++) {
        const int before = i > 0 || closed ? (i + count - 1) % count : i;
        const int after = i + 1 < count || closed ? (i + 1) % count : i;
        handles[i] = weft_vector_scale(weft_vector_subtract(knots[after], knots[before]), 0.22F);
    }
    for (int i = 0; i < (closed ? count : count - 1); i++) {
        const int next = (i + 1) % count;
        bench_curves_add(curves,
                         (Curve){{knots[i], weft_vector_add(knots[i], handles[i]),
                                  weft_vector_subtract(knots[next], handles[next]), knots[next]}});
    }
}

/* A lumpy ring about the middle of a square. A negative `reach` winds it the other way. */
static void add_blob(Curves *curves, Dice *dice, float side, float reach, int count) {
    WeftVector knots[MAX_KNOTS] = {0};
    const float start = bench_roll_float(dice, 0, 2 * WEFT_PI);
    for (int i = 0; i < count; i++) {
        const float angle = start + copysignf(2 * WEFT_PI, reach) * (float)i / (float)count;
        const float radius = side / 2 * fabsf(reach) * bench_roll_float(dice, 0.55F, 1);
        knots[i] = weft_vector_add((WeftVector){side / 2, side / 2},
                                   weft_vector_scale(weft_vector_from_angle(angle), radius));
    }
    add_spline(curves, knots, count, true);
}

/* A line like a chart's, a third as high as it is wide. */
static void add_wave(Curves *curves, Dice *dice, float width) {
    WeftVector knots[MAX_KNOTS] = {0};
    const int count = bench_roll(dice, 4, 7);
    for (int i = 0; i < count; i++) {
        knots[i] = (WeftVector){width * (float)i / (float)(count - 1),
                                bench_roll_float(dice, 0, width / 3)};
    }
    add_spline(curves, knots, count, false);
}

/* Shapes on whole pixels, opaque or translucent, of `low` to `high` pixels. Their paths are empty,
 * and there is one for each shape unless `kinds` is above 0. */
static void scatter(Scene *scene, Dice *dice, int count, int kinds, WeftPoint sizes) {
    scene->kind = SCENE_SHAPES;
    scene->shape_count = bench_scene_share(scene, count);
    scene->shapes = bench_allocate(scene->shape_count, sizeof(Shape));
    scene->path_count = kinds > 0 && kinds < scene->shape_count ? kinds : scene->shape_count;
    scene->paths = bench_allocate(scene->path_count, sizeof(Curves));
    for (int i = 0; i < scene->shape_count; i++) {
        Shape *shape = &scene->shapes[i];
        *shape = (Shape){SHAPE_PATH, bench_roll_color(dice), .path = i % scene->path_count};
        if (bench_roll(dice, 0, 1)) shape->color = weft_color_fade(shape->color, 0.6F);
        const int side = shape->path < i ? (int)scene->shapes[shape->path].box.width
                                         : bench_roll(dice, sizes.x, sizes.y);
        shape->box.x = (float)(bench_roll(dice, 0, scene->width) - (side >> 1));
        shape->box.y = (float)(bench_roll(dice, 0, scene->height) - (side >> 1));
        shape->box.width = shape->box.height = (float)side;
    }
}

static void add_blobs(Scene *scene, Dice *dice, int most_knots) {
    for (int i = 0; i < scene->path_count; i++) {
        add_blob(&scene->paths[i], dice, scene->shapes[i].box.width, 1,
                 bench_roll(dice, most_knots / 2 + 1, most_knots));
    }
}

void bench_build_small_paths(Scene *scene, Dice *dice) {
    scatter(scene, dice, 4000, 0, (WeftPoint){12, 48});
    add_blobs(scene, dice, 6);
}

void bench_build_large_paths(Scene *scene, Dice *dice) {
    scatter(scene, dice, 150, 0, (WeftPoint){200, 700});
    add_blobs(scene, dice, MAX_KNOTS);
}

void bench_build_strokes(Scene *scene, Dice *dice) {
    scatter(scene, dice, 500, 0, (WeftPoint){100, 400});
    for (int i = 0; i < scene->path_count; i++) {
        scene->shapes[i].line_width = (float)bench_roll(dice, 2, 6);
        add_wave(&scene->paths[i], dice, scene->shapes[i].box.width);
    }
}

void bench_build_icons(Scene *scene, Dice *dice) {
    scatter(scene, dice, 4000, 40, (WeftPoint){16, 48});
    add_blobs(scene, dice, 10);
    for (int i = 0; i < scene->path_count; i++) {
        add_blob(&scene->paths[i], dice, scene->shapes[i].box.width, -0.45F, 4);
    }
}
