/* The draw calls of paths. */
#include "src/canvas/paths.h"

#include "src/canvas/canvas.h"
#include "src/canvas/shapes.h"
#include "src/path/path.h"

static const Geometry *start(WeftCanvas *canvas, const char *call, const WeftPath *path) {
    if (!weft_record_start(canvas, call)) return NULL;
    if (!weft_canvas_accept(canvas, weft_path_check(path, call))) return NULL;
    const bool draws = path->verb_count > 0 && canvas->state.transform_kind != TRANSFORM_SINGULAR;
    return draws ? &canvas->state.geometry : NULL;
}

const Shape *weft_path_shape(WeftCanvas *canvas, const char *call, const WeftPath *path,
                             WeftFillRule rule) {
    const Geometry *geometry = start(canvas, call, path);
    if (!geometry || !weft_check_fill_rule(canvas, call, rule)) return NULL;
    Figure figure;
    weft_start_figure(canvas, &figure, weft_fill_style(geometry));
    weft_figure_fill(&figure, &geometry->transform, weft_path_contours(path));
    return weft_finish_figure(canvas, call, &figure, rule);
}

void weft_fill_path(WeftCanvas *canvas, const WeftPath *path, WeftFillRule rule, WeftColor color) {
    const Shape *shape = weft_path_shape(canvas, __func__, path, rule);
    if (shape) weft_record_shape(canvas, shape, color);
}

void weft_draw_path(WeftCanvas *canvas, const WeftPath *path, WeftColor color) {
    const Geometry *geometry = start(canvas, __func__, path);
    if (!geometry || geometry->line_width == 0) return;
    Figure figure;
    const Stroke stroke = weft_start_stroke(canvas, &figure, geometry);
    weft_figure_stroke(&figure, &stroke, weft_path_contours(path));
    weft_record_figure(canvas, __func__, &figure, WEFT_FILL_NON_ZERO, color);
}
