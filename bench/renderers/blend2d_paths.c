#include "bench/renderers/blend2d_paths.h"

#include <stdlib.h>

#ifdef BENCH_BLEND2D

static void build(BLPathCore *path, const Curves *curves) {
    for (int i = 0; i < curves->count; i++) {
        const WeftVector *p = curves->items[i].points;
        if (bench_curve_starts_contour(curves, i)) bl_path_move_to(path, p[0].x, p[0].y);
        bl_path_cubic_to(path, p[1].x, p[1].y, p[2].x, p[2].y, p[3].x, p[3].y);
    }
}

BLPathCore *bench_blend2d_paths_create(const Scene *scene, BLContextCore *context) {
    if (scene->path_count > 0) {
        bl_context_set_stroke_join(context, BL_STROKE_JOIN_ROUND);
        if (!scene->look.dashed) bl_context_set_stroke_caps(context, BL_STROKE_CAP_ROUND);
    }
    BLPathCore *paths = bench_allocate(scene->path_count, sizeof *paths);
    for (int i = 0; i < scene->path_count; i++) {
        const Curves dashes =
            scene->look.dashed ? bench_curves_dashed(&scene->paths[i]) : (Curves){0};
        bl_path_init(&paths[i]);
        build(&paths[i], scene->look.dashed ? &dashes : &scene->paths[i]);
        free(dashes.items);
    }
    return paths;
}

void bench_blend2d_paths_destroy(const Scene *scene, BLPathCore *paths) {
    for (int i = 0; paths && i < scene->path_count; i++) bl_path_destroy(&paths[i]);
    free(paths);
}

void bench_blend2d_draw_path(BLContextCore *context, const Shape *shape, const BLPathCore *paths) {
    const BLPoint origin = {shape->box.x, shape->box.y};
    if (shape->line_width > 0) {
        bl_context_set_stroke_width(context, shape->line_width);
        bl_context_stroke_path_d_rgba32(context, &origin, &paths[shape->path], shape->color);
    } else {
        bl_context_fill_path_d_rgba32(context, &origin, &paths[shape->path], shape->color);
    }
}

#endif
