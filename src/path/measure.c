/* A path's bounds, and what lies inside it. Curves are halved only where the answer is in doubt. */
#include "src/path/path.h"

enum {
    MAX_HALVINGS = 24 /* which leave less of a curve's bend than a float can tell */
};

static bool holds(Extent extent, Position point) {
    return point.x >= extent.low.x && point.x <= extent.high.x && point.y >= extent.low.y &&
           point.y <= extent.high.y;
}

/* `bounds` holds the curve's ends. */
static Extent with_curve(Extent bounds, const Cubic *cubic, int depth) {
    const bool within = holds(bounds, cubic->points[1]) && holds(bounds, cubic->points[2]);
    if (within || depth == MAX_HALVINGS) return bounds;
    Cubic halves[2];
    weft_cubic_halve(cubic, halves);
    bounds = weft_extent_with(bounds, halves[1].points[0]);
    return with_curve(with_curve(bounds, &halves[0], depth + 1), &halves[1], depth + 1);
}

static Extent with_contour(Extent bounds, const Contour *contour) {
    bounds = weft_extent_with(bounds, weft_position_of(contour->points[0]));
    for (size_t i = 0, verb = 0; i + 1 < contour->count; verb++) {
        const bool curves = weft_contour_curves_at(contour, verb);
        const WeftVector *points = contour->points + i;
        i += curves ? 3 : 1;
        bounds = weft_extent_with(bounds, weft_position_of(contour->points[i]));
        if (curves) {
            const Cubic cubic = weft_cubic_of(points);
            bounds = with_curve(bounds, &cubic, 0);
        }
    }
    return bounds;
}

WeftArea weft_path_bounds(const WeftPath *path) {
    if (weft_path_check(path, __func__) != WEFT_OK) return (WeftArea){0};
    Contours rest = weft_path_contours(path);
    Contour contour;
    if (!weft_contours_next(&rest, &contour)) return (WeftArea){0};
    const Position start = weft_position_of(contour.points[0]);
    Extent bounds = with_contour((Extent){start, start}, &contour);
    while (weft_contours_next(&rest, &contour)) bounds = with_contour(bounds, &contour);
    return (WeftArea){(float)bounds.low.x, (float)bounds.low.y,
                      (float)(bounds.high.x - bounds.low.x), (float)(bounds.high.y - bounds.low.y)};
}

/* 1 if a line runs down through the point or on its left, -1 if it runs up, and otherwise 0. */
static int line_winding(Position from, Position to, Position point) {
    if ((from.y <= point.y) == (to.y <= point.y)) return 0;
    const Position top = from.y < to.y ? from : to;
    const Position bottom = from.y < to.y ? to : from;
    if (weft_product(bottom.x - top.x, point.y - top.y) >
        weft_product(point.x - top.x, bottom.y - top.y)) {
        return 0;
    }
    return from.y < to.y ? 1 : -1;
}

static int curve_winding(const Cubic *cubic, Position point, int depth) {
    const Extent extent = weft_cubic_extent(cubic);
    if (depth == MAX_HALVINGS || !holds(extent, point) || extent.high.x == point.x ||
        extent.high.y == point.y) {
        return line_winding(cubic->points[0], cubic->points[3], point);
    }
    Cubic halves[2];
    weft_cubic_halve(cubic, halves);
    return curve_winding(&halves[0], point, depth + 1) +
           curve_winding(&halves[1], point, depth + 1);
}

static int64_t contour_winding(const Contour *contour, Position point) {
    const WeftVector *points = contour->points;
    int64_t winding = line_winding(weft_position_of(points[contour->count - 1]),
                                   weft_position_of(points[0]), point);
    for (size_t i = 0, verb = 0; i + 1 < contour->count; verb++) {
        if (weft_contour_curves_at(contour, verb)) {
            const Cubic cubic = weft_cubic_of(points + i);
            winding += curve_winding(&cubic, point, 0);
            i += 3;
        } else {
            winding +=
                line_winding(weft_position_of(points[i]), weft_position_of(points[i + 1]), point);
            i++;
        }
    }
    return winding;
}

bool weft_path_contains(const WeftPath *path, WeftFillRule rule, WeftVector point) {
    const Position position = weft_position_of(point);
    if (weft_path_check(path, __func__) != WEFT_OK || !weft_position_is_finite(position)) {
        return false;
    }
    int64_t winding = 0;
    Contours rest = weft_path_contours(path);
    for (Contour contour; weft_contours_next(&rest, &contour);) {
        winding += contour_winding(&contour, position);
    }
    return (rule == WEFT_FILL_EVEN_ODD ? winding % 2 : winding) != 0;
}
