/* The draw calls of points, lines and polygons. */
#include "src/canvas/shapes.h"

#include "src/canvas/canvas.h"
#include "src/raster/figure_shape.h"

/* Tips a crisp stroke whose edges run through pixel centres toward the pixel that holds its point,
 * where a thin one lies. */
#define CRISP_NUDGE (0.5 / FIXED_ONE)

/* Of round caps and joins, in pixels. */
#define ROUND_TOLERANCE (1.0 / 16)

const Geometry *weft_shape_start(WeftCanvas *canvas, const char *call) {
    const Geometry *geometry = weft_record_start(canvas, call);
    if (!geometry) return NULL;
    const double determinant = weft_determinant(&geometry->transform);
    return weft_is_finite(determinant) && determinant != 0 ? geometry : NULL;
}

bool weft_lines_are_thin(const Geometry *geometry) {
    return !geometry->antialias && geometry->line_width * weft_stretch(&geometry->transform) < 1.5;
}

static void *take_from_frame(void *canvas, size_t size) {
    return weft_record_bytes(canvas, size);
}

void weft_start_figure(WeftCanvas *canvas, Figure *figure, FigureStyle style) {
    weft_figure_start(figure, style, (Supply){take_from_frame, canvas});
}

Stroke weft_start_stroke(WeftCanvas *canvas, Figure *figure, const Geometry *geometry) {
    weft_start_figure(canvas, figure,
                      weft_lines_are_thin(geometry) ? FIGURE_THIN : weft_fill_style(geometry));
    figure->arc_tolerance = ROUND_TOLERANCE;
    return (Stroke){geometry->transform, geometry->line_width / 2, geometry->line_style,
                    geometry->antialias ? 0 : CRISP_NUDGE};
}

const Shape *weft_finish_figure(WeftCanvas *canvas, const char *call, const Figure *figure,
                                WeftFillRule rule) {
    if (figure->excess) {
        weft_canvas_accept(
            canvas, weft_fail(WEFT_ERROR_LIMIT, "%s: the shape has %s", call, figure->excess));
    }
    if (figure->failed) return NULL;
    if (figure->count == 0) {
        weft_record_culled(canvas);
        return NULL;
    }
    const Shape *shape = weft_figure_shape(figure, rule == WEFT_FILL_EVEN_ODD);
    return shape && weft_record_meets_clip(canvas, shape->bounds) ? shape : NULL;
}

void weft_record_figure(WeftCanvas *canvas, const char *call, const Figure *figure,
                        WeftFillRule rule, WeftColor color) {
    const Shape *shape = weft_finish_figure(canvas, call, figure, rule);
    if (shape) weft_record_shape(canvas, shape, color);
}

bool weft_check_fill_rule(WeftCanvas *canvas, const char *call, WeftFillRule rule) {
    if (rule == WEFT_FILL_NON_ZERO || rule == WEFT_FILL_EVEN_ODD) return true;
    return weft_canvas_accept(
        canvas, weft_fail(WEFT_ERROR_ARGUMENT, "%s: %d is not a fill rule", call, (int)rule));
}

static const Geometry *start_with_points(WeftCanvas *canvas, const char *call, Contour line) {
    if (line.points || line.count == 0) return weft_shape_start(canvas, call);
    if (weft_record_start(canvas, call)) {
        weft_fail_null(call, "points");
        weft_canvas_keep_error(canvas);
    }
    return NULL;
}

static void fill(WeftCanvas *canvas, const char *call, Contour line, WeftFillRule rule,
                 WeftColor color) {
    const Geometry *geometry = start_with_points(canvas, call, line);
    if (!geometry || !weft_check_fill_rule(canvas, call, rule)) return;
    Figure figure;
    weft_start_figure(canvas, &figure, weft_fill_style(geometry));
    weft_figure_polyline(&figure, &geometry->transform, line);
    weft_record_figure(canvas, call, &figure, rule, color);
}

static void draw(WeftCanvas *canvas, const char *call, Contour line, WeftColor color) {
    const Geometry *geometry = start_with_points(canvas, call, line);
    if (!geometry || geometry->line_width == 0) return;
    Figure figure;
    const Stroke stroke = weft_start_stroke(canvas, &figure, geometry);
    if (figure.style == FIGURE_THIN && !stroke.style.dashes) {
        weft_figure_polyline(&figure, &geometry->transform, line);
    } else {
        weft_figure_stroke_contour(&figure, &stroke, line);
    }
    weft_record_figure(canvas, call, &figure, WEFT_FILL_NON_ZERO, color);
}

void weft_draw_point(WeftCanvas *canvas, WeftVector point, WeftColor color) {
    const Geometry *geometry = weft_shape_start(canvas, __func__);
    if (!geometry || geometry->line_width == 0) return;
    const Position center = weft_map_point(&geometry->transform, point.x, point.y);
    Figure figure;
    if (weft_lines_are_thin(geometry)) {
        weft_start_figure(canvas, &figure, FIGURE_THIN);
        weft_figure_line(&figure, center, center);
    } else {
        const double nudge = geometry->antialias ? 0 : CRISP_NUDGE;
        const float half = geometry->line_width / 2;
        const Oval nib = {{center.x + nudge, center.y + nudge},
                          weft_oval_axes(&geometry->transform, (WeftVector){half, half})};
        const WeftVector corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
        weft_start_figure(canvas, &figure, weft_fill_style(geometry));
        for (int i = 0; i < 4; i++) {
            weft_figure_line(&figure, weft_oval_point(&nib, corners[i]),
                             weft_oval_point(&nib, corners[(i + 1) % 4]));
        }
    }
    weft_record_figure(canvas, __func__, &figure, WEFT_FILL_NON_ZERO, color);
}

void weft_draw_line(WeftCanvas *canvas, WeftVector from, WeftVector to, WeftColor color) {
    draw(canvas, __func__, (Contour){(WeftVector[]){from, to}, 2, .closed = false}, color);
}

void weft_draw_polyline(WeftCanvas *canvas, const WeftVector *points, size_t count,
                        WeftColor color) {
    draw(canvas, __func__, (Contour){points, count, .closed = false}, color);
}

void weft_fill_polygon(WeftCanvas *canvas, const WeftVector *points, size_t count,
                       WeftFillRule rule, WeftColor color) {
    fill(canvas, __func__, (Contour){points, count, .closed = true}, rule, color);
}

void weft_draw_polygon(WeftCanvas *canvas, const WeftVector *points, size_t count,
                       WeftColor color) {
    draw(canvas, __func__, (Contour){points, count, .closed = true}, color);
}

void weft_fill_triangle(WeftCanvas *canvas, WeftVector a, WeftVector b, WeftVector c,
                        WeftColor color) {
    fill(canvas, __func__, (Contour){(WeftVector[]){a, b, c}, 3, .closed = true},
         WEFT_FILL_NON_ZERO, color);
}

void weft_draw_triangle(WeftCanvas *canvas, WeftVector a, WeftVector b, WeftVector c,
                        WeftColor color) {
    draw(canvas, __func__, (Contour){(WeftVector[]){a, b, c}, 3, .closed = true}, color);
}
