/* The draw calls of rectangles, rounded rectangles, circles and ellipses. Each is a box with round
 * corners: scanned directly if it stays upright and within reach, and otherwise as a figure. */
#include "src/canvas/shapes.h"
#include "src/path/path.h"
#include "src/raster/round_box.h"

#include <math.h>

typedef enum ShapePart {
    PART_INSIDE,
    PART_OUTLINE,
} ShapePart;

/* In draw coordinates. The edges are measured from `origin`, so that none is rounded to a float. */
typedef struct Rounded {
    WeftVector origin;
    WeftVector low, high; /* the top-left and bottom-right corners */
    WeftVector radii;
} Rounded;

static float lesser(float a, float b) {
    return a < b ? a : b;
}

static Position place(const WeftTransform *transform, WeftVector origin, WeftVector offset) {
    const Oval oval = {weft_map_point(transform, origin.x, origin.y),
                       weft_oval_axes(transform, (WeftVector){1, 1})};
    return weft_oval_point(&oval, offset);
}

/* `turn` is 1 for clockwise, and -1 for the other way. */
static void add_contour(Figure *figure, const WeftTransform *transform, Rounded box, int turn) {
    static const WeftVector compass[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const WeftVector low = weft_vector_add(box.low, box.radii);
    const WeftVector high = weft_vector_subtract(box.high, box.radii);
    const WeftVector centers[] = {high, {low.x, high.y}, low, {high.x, low.y}};
    Oval corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] =
            (Oval){place(transform, box.origin, centers[i]), weft_oval_axes(transform, box.radii)};
    }
    for (int i = 0; i < 4; i++) {
        const WeftVector from = compass[(turn > 0 ? i : i + 1) % 4];
        const WeftVector to = compass[(turn > 0 ? i + 1 : i) % 4];
        weft_figure_arc(figure, &corners[i], from, to);
        weft_figure_line(figure, weft_oval_point(&corners[i], to),
                         weft_oval_point(&corners[(i + 4 + turn) % 4], to));
    }
}

static void trace(WeftCanvas *canvas, Figure *figure, const Geometry *geometry, Rounded box,
                  ShapePart part) {
    const bool rim = part == PART_OUTLINE && weft_lines_are_thin(geometry);
    weft_start_figure(canvas, figure, rim ? FIGURE_RIM : weft_fill_style(geometry));
    add_contour(figure, &geometry->transform, box, 1);

    const WeftVector border = {geometry->line_width, geometry->line_width};
    Rounded hole = {box.origin, weft_vector_add(box.low, border),
                    weft_vector_subtract(box.high, border),
                    weft_vector_subtract(box.radii, border)};
    if (hole.radii.x <= 0 || hole.radii.y <= 0) hole.radii = (WeftVector){0, 0};
    if (part == PART_OUTLINE && !rim && hole.low.x < hole.high.x && hole.low.y < hole.high.y) {
        add_contour(figure, &geometry->transform, hole, -1);
    }
}

static bool is_upright(const WeftTransform *t) {
    return (t->b == 0 && t->c == 0) || (t->a == 0 && t->d == 0);
}

static bool is_ellipse(const Rounded *box) {
    return box->high.x == box->radii.x && box->high.y == box->radii.y &&
           box->low.x == -box->radii.x && box->low.y == -box->radii.y;
}

/* Whether an outline is not all that lies between its edge and its hole. A right angle's mitre is
 * the square root of 2 widths long. */
static bool needs_stroke(const LineStyle *style, const Rounded *box) {
    const bool mitred = style->join == WEFT_JOIN_MITRE && weft_mitre_limit(style) > 1.4142135F;
    return style->dashes || (box->radii.x == 0 && !mitred);
}

/* Strokes the line that runs half a width inside the box's edge, or half a pixel if it is thin. */
static void trace_stroke(WeftCanvas *canvas, Figure *figure, const Geometry *geometry,
                         Rounded box) {
    Stroke stroke = weft_start_stroke(canvas, figure, geometry);
    if (figure->style == FIGURE_THIN) {
        stroke.radius = (float)(0.5 / weft_stretch(&stroke.transform));
    }
    const WeftVector size = weft_vector_subtract(box.high, box.low);
    stroke.radius = lesser(stroke.radius, lesser(size.x, size.y) / 4);
    const WeftVector inset = {stroke.radius, stroke.radius};
    RoundedBox line = {weft_vector_add(box.origin, weft_vector_add(box.low, inset)),
                       weft_vector_add(box.origin, weft_vector_subtract(box.high, inset)),
                       weft_vector_subtract(box.radii, inset), is_ellipse(&box)};
    if (lesser(line.radii.x, line.radii.y) <= 0) {
        line.radii = (WeftVector){0, 0};
        if (box.radii.x > 0) stroke.style.join = WEFT_JOIN_ROUND;
    }
    uint8_t verbs[BOX_VERBS];
    WeftVector points[BOX_POINTS];
    WeftPath path = {.verbs = verbs, .points = points, .borrows = true};
    if (weft_path_append_box(&path, __func__, line) == WEFT_OK) {
        weft_figure_stroke(figure, &stroke, weft_path_contours(&path));
    }
}

/* Whether a transform only turns, mirrors and scales evenly. */
static bool keeps_circles(const WeftTransform *t) {
    return (t->a == t->d && t->b == -t->c) || (t->a == -t->d && t->b == t->c);
}

/* One axis of an upright box, in the target's pixels. */
typedef struct Axis {
    double center, half, radius, border;
} Axis;

typedef struct Upright {
    Axis x, y;
} Upright;

/* False if the transform does not leave the box upright. */
static bool find_upright(const Geometry *geometry, const Rounded *box, Upright *upright) {
    const WeftTransform *transform = &geometry->transform;
    WeftTransform axes = weft_oval_axes(transform, (WeftVector){1, 1});
    if (!is_upright(transform)) {
        const bool circle = is_ellipse(box) && box->radii.x == box->radii.y;
        if (!circle || !keeps_circles(transform)) return false;
        const float scale = (float)weft_stretch(transform);
        axes = weft_transform_scaling(scale, scale);
    }
    const Position origin = weft_map_point(transform, box->origin.x, box->origin.y);
    const Position low = weft_map_point(&axes, box->low.x, box->low.y);
    const Position high = weft_map_point(&axes, box->high.x, box->high.y);
    const Position radii = weft_map_point(&axes, box->radii.x, box->radii.y);
    const Position border = weft_map_point(&axes, geometry->line_width, geometry->line_width);
    upright->x = (Axis){origin.x + (low.x + high.x) / 2, fabs(high.x - low.x) / 2, fabs(radii.x),
                        fabs(border.x)};
    upright->y = (Axis){origin.y + (low.y + high.y) / 2, fabs(high.y - low.y) / 2, fabs(radii.y),
                        fabs(border.y)};
    return true;
}

static bool is_within(Axis axis, double reach) {
    return weft_is_finite(axis.center) && fabs(axis.center) + axis.half < reach;
}

/* An axis in the units of a RoundBox. */
typedef struct Measures {
    int low, high, radius, border;
} Measures;

static Measures measure_smooth(Axis axis) {
    const int low = weft_to_fine(axis.center - axis.half);
    const int high = weft_to_fine(axis.center + axis.half);
    const double border = axis.border < axis.half ? axis.border : axis.half;
    return (Measures){low, high, weft_min(weft_to_fine(axis.radius), (high - low) / 2),
                      weft_to_fine(border) + 1};
}

/* A rectangle's edges snap one by one, to meet its neighbours. An ellipse's size snaps first, so
 * that it keeps its look as it moves. */
static Measures measure_crisp(Axis axis, bool ellipse) {
    const int size = (int)(2 * axis.half + 0.5);
    const int low = weft_snap(axis.center - (ellipse ? size / 2.0 : axis.half));
    const int high = ellipse ? low + size : weft_snap(axis.center + axis.half);
    const int border = axis.border < size ? (int)(axis.border + 0.5) : size;
    return (Measures){2 * low, 2 * high, weft_min((int)(2 * axis.radius + 0.5), high - low),
                      2 * weft_max(border, 1)};
}

static void record_upright(WeftCanvas *canvas, const Geometry *geometry, Measures x, Measures y,
                           ShapePart part, WeftColor color) {
    RoundBoxShape box = {.outer = {{x.low, y.low, x.high, y.high}, {x.radius, y.radius}},
                         .smooth = geometry->antialias};
    if (part == PART_OUTLINE) box.border = (FixedPoint){x.border, y.border};
    weft_round_box_finish(&box);
    if (weft_box_is_empty(weft_box_intersect(box.shape.bounds, geometry->clip))) {
        weft_record_culled(canvas);
        return;
    }
    RoundBoxShape *kept = weft_record_bytes(canvas, sizeof *kept);
    if (!kept) return;
    *kept = box;
    weft_record_shape(canvas, &kept->shape, color);
}

static void record(WeftCanvas *canvas, const char *call, Rounded box, ShapePart part,
                   WeftColor color) {
    const Geometry *geometry = weft_shape_start(canvas, call);
    if (!geometry || (part == PART_OUTLINE && geometry->line_width == 0)) return;
    if (!weft_is_finite((double)box.high.x + box.high.y + box.radii.x)) return;
    if (box.high.x <= 0 || box.high.y <= 0) return;

    const double reach = geometry->antialias ? FINE_REACH : FIXED_REACH;
    Upright upright;
    Figure figure;
    if (part == PART_OUTLINE && needs_stroke(&geometry->line_style, &box)) {
        trace_stroke(canvas, &figure, geometry, box);
        weft_record_figure(canvas, call, &figure, WEFT_FILL_NON_ZERO, color);
    } else if (!find_upright(geometry, &box, &upright) || !is_within(upright.x, reach) ||
               !is_within(upright.y, reach)) {
        trace(canvas, &figure, geometry, box, part);
        weft_record_figure(canvas, call, &figure, WEFT_FILL_NON_ZERO, color);
    } else if (geometry->antialias) {
        record_upright(canvas, geometry, measure_smooth(upright.x), measure_smooth(upright.y), part,
                       color);
    } else {
        record_upright(canvas, geometry, measure_crisp(upright.x, is_ellipse(&box)),
                       measure_crisp(upright.y, is_ellipse(&box)), part, color);
    }
}

static Rounded rounded_rect(WeftArea area, float radius) {
    if (weft_is_finite(radius)) {
        radius = radius > 0 ? lesser(radius, lesser(area.width, area.height) / 2) : 0;
    }
    return (Rounded){{area.x, area.y}, {0, 0}, {area.width, area.height}, {radius, radius}};
}

static Rounded ellipse(WeftVector center, WeftVector radii) {
    return (Rounded){center, {-radii.x, -radii.y}, radii, radii};
}

void weft_draw_rect(WeftCanvas *canvas, WeftArea area, WeftColor color) {
    record(canvas, __func__, rounded_rect(area, 0), PART_OUTLINE, color);
}

void weft_fill_rounded_rect(WeftCanvas *canvas, WeftArea area, float radius, WeftColor color) {
    record(canvas, __func__, rounded_rect(area, radius), PART_INSIDE, color);
}

void weft_draw_rounded_rect(WeftCanvas *canvas, WeftArea area, float radius, WeftColor color) {
    record(canvas, __func__, rounded_rect(area, radius), PART_OUTLINE, color);
}

void weft_fill_circle(WeftCanvas *canvas, WeftVector center, float radius, WeftColor color) {
    record(canvas, __func__, ellipse(center, (WeftVector){radius, radius}), PART_INSIDE, color);
}

void weft_draw_circle(WeftCanvas *canvas, WeftVector center, float radius, WeftColor color) {
    record(canvas, __func__, ellipse(center, (WeftVector){radius, radius}), PART_OUTLINE, color);
}

void weft_fill_ellipse(WeftCanvas *canvas, WeftVector center, WeftVector radii, WeftColor color) {
    record(canvas, __func__, ellipse(center, radii), PART_INSIDE, color);
}

void weft_draw_ellipse(WeftCanvas *canvas, WeftVector center, WeftVector radii, WeftColor color) {
    record(canvas, __func__, ellipse(center, radii), PART_OUTLINE, color);
}
