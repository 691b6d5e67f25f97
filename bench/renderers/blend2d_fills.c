#include "bench/renderers/blend2d_fills.h"

#include <stdlib.h>

#ifdef BENCH_BLEND2D

static void make_gradient(BLGradientCore *gradient, FillKind kind, const Fill *fill) {
    const WeftVector at = fill->center;
    const BLLinearGradientValues linear = {fill->from.x, fill->from.y, fill->to.x, fill->to.y};
    const BLRadialGradientValues radial = {at.x, at.y, at.x, at.y, fill->radius, 0};
    const BLConicGradientValues conic = {at.x, at.y, fill->angle, 1};
    const struct {
        BLGradientType type;
        const void *values;
    } kinds[] = {[FILL_LINEAR] = {BL_GRADIENT_TYPE_LINEAR, &linear},
                 [FILL_RADIAL] = {BL_GRADIENT_TYPE_RADIAL, &radial},
                 [FILL_CONIC] = {BL_GRADIENT_TYPE_CONIC, &conic}};
    bl_gradient_init_as(gradient, kinds[kind].type, kinds[kind].values, BL_EXTEND_MODE_PAD, NULL, 0,
                        NULL);
    for (int i = 0; i < fill->stop_count; i++) {
        bl_gradient_add_stop_rgba32(gradient, fill->stops[i].offset, fill->stops[i].color);
    }
}

FillStyle *bench_blend2d_fills_create(const Scene *scene, const BLImageCore *images) {
    if (!scene->fills) return NULL;
    FillStyle *styles = bench_allocate(scene->shape_count, sizeof *styles);
    for (int i = 0; i < scene->shape_count; i++) {
        const Fill *fill = &scene->fills[i];
        if (scene->look.fill != FILL_PATTERN) {
            make_gradient(&styles[i].gradient, scene->look.fill, fill);
            continue;
        }
        const WeftTransform to = fill->transform;
        const BLMatrix2D matrix = {.m = {to.a, to.b, to.c, to.d, to.tx, to.ty}};
        bl_pattern_init_as(&styles[i].pattern, &images[fill->art], NULL, BL_EXTEND_MODE_REPEAT,
                           &matrix);
    }
    return styles;
}

void bench_blend2d_fills_destroy(const Scene *scene, FillStyle *styles) {
    for (int i = 0; styles && i < scene->shape_count; i++) bl_var_destroy(&styles[i]);
    free(styles);
}

void bench_blend2d_fill(BLContextCore *context, const Shape *shape, const FillStyle *style) {
    const WeftArea box = shape->box;
    const WeftVector center = bench_shape_center(shape);
    if (shape->kind == SHAPE_RECT) {
        bl_context_fill_rect_i_ext(
            context, &(BLRectI){(int)box.x, (int)box.y, (int)box.width, (int)box.height}, style);
    } else if (shape->kind == SHAPE_CIRCLE) {
        bl_context_fill_geometry_ext(context, BL_GEOMETRY_TYPE_CIRCLE,
                                     &(BLCircle){center.x, center.y, shape->radius}, style);
    } else {
        const BLRoundRect rounded = {box.x,      box.y,         box.width,
                                     box.height, shape->radius, shape->radius};
        bl_context_fill_geometry_ext(context, BL_GEOMETRY_TYPE_ROUND_RECT, &rounded, style);
    }
}

void bench_blend2d_frame_window(BLContextCore *context, const Scene *scene) {
    const Shape window = bench_scene_window(scene);
    const WeftArea box = window.box;
    const BLRoundRect rounded = {box.x, box.y, box.width, box.height, window.radius, window.radius};
    BLPathCore path;
    bl_path_init(&path);
    bl_path_add_geometry(&path, BL_GEOMETRY_TYPE_RECTI,
                         &(BLRectI){0, 0, scene->width, scene->height}, NULL,
                         BL_GEOMETRY_DIRECTION_CW);
    bl_path_add_geometry(&path, BL_GEOMETRY_TYPE_ROUND_RECT, &rounded, NULL,
                         BL_GEOMETRY_DIRECTION_CCW);
    bl_context_fill_geometry_rgba32(context, BL_GEOMETRY_TYPE_PATH, &path, scene->clear);
    bl_path_destroy(&path);
}

#endif
