/* Scenes of shapes that are filled with gradients and patterns. */
#include "bench/scenes/builders.h"
#include "bench/scenes/paint.h"

enum {
    PATTERNS = 8
};

/* Half are on whole pixels, as a panel's would be; the others are smooth and round. */
static Shape roll_shape(const Scene *scene, Dice *dice, int number) {
    static const ShapeKind kinds[] = {SHAPE_RECT, SHAPE_ROUNDED_RECT, SHAPE_RECT, SHAPE_CIRCLE};
    Shape shape = {kinds[number % COUNT_OF(kinds)], .color = WEFT_WHITE};
    const int most = bench_roll(dice, 0, 3) > 0 ? 96 : 400;
    const int width = bench_roll(dice, most / 4, most);
    const int height = shape.kind == SHAPE_CIRCLE ? width : bench_roll(dice, most / 4, most);
    shape.box.x = (float)(bench_roll(dice, 0, scene->width) - (width >> 1));
    shape.box.y = (float)(bench_roll(dice, 0, scene->height) - (height >> 1));
    shape.box.width = (float)width;
    shape.box.height = (float)height;
    shape.radius = shape.kind == SHAPE_CIRCLE ? (float)width / 2 : (float)most / 10;
    return shape;
}

/* A gradient has one alpha throughout, since the peers mix straight colours. */
static Fill roll_fill(const Scene *scene, Dice *dice, const Shape *shape) {
    Fill fill = {.stop_count = bench_roll(dice, 2, MAX_FILL_STOPS)};
    const float alpha = bench_roll(dice, 0, 1) ? 1 : 0.6F;
    for (int i = 0; i < fill.stop_count; i++) {
        fill.stops[i] = (WeftStop){(float)i / (float)(fill.stop_count - 1),
                                   weft_color_fade(bench_roll_color(dice), alpha)};
    }
    fill.art = bench_roll(dice, 0, PATTERNS - 1);
    fill.angle = bench_roll_float(dice, 0, 2 * WEFT_PI);
    fill.radius = (shape->box.width + shape->box.height) / 4;
    fill.center = bench_shape_center(shape);
    const WeftVector way = weft_vector_from_angle(fill.angle);
    fill.from = weft_vector_subtract(fill.center, weft_vector_scale(way, fill.radius));
    fill.to = weft_vector_add(fill.center, weft_vector_scale(way, fill.radius));
    fill.transform = weft_transform_translation(shape->box.x, shape->box.y);
    if (scene->look.filter == WEFT_FILTER_BILINEAR) {
        fill.transform =
            weft_transform_multiply(fill.transform, weft_transform_rotation(fill.angle));
    }
    return fill;
}

void bench_build_painted(Scene *scene, Dice *dice) {
    scene->kind = SCENE_SHAPES;
    scene->shape_count = bench_scene_share(scene, 400);
    scene->shapes = bench_allocate(scene->shape_count, sizeof(Shape));
    scene->fills = bench_allocate(scene->shape_count, sizeof(Fill));
    for (int i = 0; i < scene->shape_count; i++) {
        scene->shapes[i] = roll_shape(scene, dice, i);
        scene->fills[i] = roll_fill(scene, dice, &scene->shapes[i]);
    }
    for (int i = 0; scene->look.fill == FILL_PATTERN && i < PATTERNS; i++) {
        const int size = 32 + 8 * i;
        bench_scene_add_art(scene,
                            i % 2 ? bench_paint_smoke(dice, size) : bench_paint_tile(dice, size));
    }
}
