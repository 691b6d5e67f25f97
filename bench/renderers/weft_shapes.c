#include "bench/renderers/weft_shapes.h"

static void fill_shape(WeftCanvas *canvas, const Shape *shape) {
    const WeftColor color = shape->color;
    switch (shape->kind) {
    case SHAPE_RECT: weft_fill_rect(canvas, shape->box, color); break;
    case SHAPE_ROUNDED_RECT:
        weft_fill_rounded_rect(canvas, shape->box, shape->radius, color);
        break;
    case SHAPE_CIRCLE:
        weft_fill_circle(canvas, bench_shape_center(shape), shape->radius, color);
        break;
    case SHAPE_POINTS:
        weft_fill_polygon(canvas, shape->points, (size_t)shape->point_count, WEFT_FILL_NON_ZERO,
                          color);
        break;
    }
}

static void outline_shape(WeftCanvas *canvas, const Shape *shape) {
    const WeftColor color = shape->color;
    weft_set_line_width(canvas, shape->line_width);
    switch (shape->kind) {
    case SHAPE_RECT: weft_draw_rect(canvas, shape->box, color); break;
    case SHAPE_ROUNDED_RECT:
        weft_draw_rounded_rect(canvas, shape->box, shape->radius, color);
        break;
    case SHAPE_CIRCLE:
        weft_draw_circle(canvas, bench_shape_center(shape), shape->radius, color);
        break;
    case SHAPE_POINTS:
        weft_draw_polyline(canvas, shape->points, (size_t)shape->point_count, color);
        break;
    }
}

void bench_weft_draw_shapes(WeftCanvas *canvas, const Scene *scene) {
    weft_set_antialias(canvas, scene->look.smooth);
    for (int i = 0; i < scene->shape_count; i++) {
        const Shape *shape = &scene->shapes[i];
        (shape->line_width > 0 ? outline_shape : fill_shape)(canvas, shape);
    }
}
