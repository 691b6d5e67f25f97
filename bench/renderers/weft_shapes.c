#include "bench/renderers/weft_shapes.h"

#include <stdlib.h>

WeftPath **bench_weft_paths_create(const Scene *scene) {
    WeftPath **paths = bench_allocate(scene->path_count, sizeof(WeftPath *));
    for (int i = 0; i < scene->path_count; i++) {
        const Curves *curves = &scene->paths[i];
        paths[i] = weft_path_create();
        for (int k = 0; k < curves->count; k++) {
            const WeftVector *points = curves->items[k].points;
            if (bench_curve_starts_contour(curves, k)) weft_path_move_to(paths[i], points[0]);
            weft_path_cubic_to(paths[i], points[1], points[2], points[3]);
        }
    }
    return paths;
}

void bench_weft_paths_destroy(const Scene *scene, WeftPath **paths) {
    for (int i = 0; paths && i < scene->path_count; i++) weft_path_destroy(paths[i]);
    free(paths);
}

static void draw_path(WeftCanvas *canvas, const Shape *shape, const WeftPath *path) {
    const WeftTransform view = weft_get_transform(canvas);
    weft_translate(canvas, shape->box.x, shape->box.y);
    if (shape->line_width > 0) {
        weft_draw_path(canvas, path, shape->color);
    } else {
        weft_fill_path(canvas, path, WEFT_FILL_NON_ZERO, shape->color);
    }
    weft_set_transform(canvas, view);
}

static void set_path_style(WeftCanvas *canvas, bool dashed) {
    weft_set_line_join(canvas, WEFT_JOIN_ROUND);
    weft_set_line_cap(canvas, dashed ? WEFT_CAP_BUTT : WEFT_CAP_ROUND);
    weft_set_dashes(canvas, (float[]){DASH_LENGTH, GAP_LENGTH}, dashed ? 2 : 0, 0);
}

static void fill_shape(WeftCanvas *canvas, const Shape *shape, WeftPath *const *paths) {
    const WeftColor color = shape->color;
    switch (shape->kind) {
    case SHAPE_RECT: weft_fill_rect(canvas, shape->box, color); break;
    case SHAPE_ROUNDED_RECT:
        weft_fill_rounded_rect(canvas, shape->box, shape->radius, color);
        break;
    case SHAPE_CIRCLE:
        weft_fill_circle(canvas, bench_shape_center(shape), shape->radius, color);
        break;
    case SHAPE_PATH: draw_path(canvas, shape, paths[shape->path]); break;
    case SHAPE_POINTS:
        weft_fill_polygon(canvas, shape->points, (size_t)shape->point_count, WEFT_FILL_NON_ZERO,
                          color);
        break;
    }
}

static void outline_shape(WeftCanvas *canvas, const Shape *shape, WeftPath *const *paths) {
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
    case SHAPE_PATH: draw_path(canvas, shape, paths[shape->path]); break;
    case SHAPE_POINTS:
        weft_draw_polyline(canvas, shape->points, (size_t)shape->point_count, color);
        break;
    }
}

static void set_fill(WeftCanvas *canvas, FillKind kind, const Fill *fill,
                     WeftSprite *const *sprites) {
    const WeftGradient gradient = {fill->stops, .count = (size_t)fill->stop_count};
    switch (kind) {
    case FILL_COLOR: break;
    case FILL_LINEAR: weft_set_linear_gradient(canvas, &gradient, fill->from, fill->to); break;
    case FILL_RADIAL:
        weft_set_radial_gradient(canvas, &gradient, fill->center, fill->radius);
        break;
    case FILL_CONIC: weft_set_conic_gradient(canvas, &gradient, fill->center, fill->angle); break;
    case FILL_PATTERN:
        weft_set_pattern(canvas, sprites[fill->art], fill->transform, WEFT_EXTEND_REPEAT);
        break;
    }
}

void bench_weft_draw_shapes(WeftCanvas *canvas, const Scene *scene, WeftPath *const *paths,
                            WeftSprite *const *sprites) {
    weft_set_filter(canvas, scene->look.filter);
    if (scene->path_count > 0) set_path_style(canvas, scene->look.dashed);
    weft_set_antialias(canvas, scene->look.smooth);
    for (int i = 0; i < scene->shape_count; i++) {
        const Shape *shape = &scene->shapes[i];
        if (scene->fills) set_fill(canvas, scene->look.fill, &scene->fills[i], sprites);
        (shape->line_width > 0 ? outline_shape : fill_shape)(canvas, shape, paths);
    }
}
