/* Adding arcs and round shapes to paths. An arc is a cubic for each eighth of a turn, which keeps
 * within 5 millionths of the radius. */
#include "src/base/error.h"
#include "src/path/path.h"

/* The image of part of the unit circle. Its points are measured from its start, since the centre
 * may be too far away for a float to place them. */
typedef struct Arc {
    WeftTransform axes;
    WeftVector from, to;
    WeftVector unit; /* that `from` is the image of */
    float sweep;
} Arc;

static WeftVector offset_by(WeftVector point, const WeftTransform *axes, float x, float y) {
    const Position offset = weft_map_point(axes, x, y);
    return weft_vector_of((Position){point.x + offset.x, point.y + offset.y});
}

static WeftVector turned(WeftVector vector, WeftVector turn) {
    return weft_vector_of((Position){(double)vector.x * turn.x - (double)vector.y * turn.y,
                                     (double)vector.x * turn.y + (double)vector.y * turn.x});
}

static float product(float a, float b) {
    return (float)weft_product(a, b);
}

/* The path's current point is the arc's start. */
static WeftStatus append_arc(WeftPath *path, const char *call, const Arc *arc) {
    const int count = 1 + (int)(fabsf(arc->sweep) * (3.999 / WEFT_PI));
    const float step = weft_quotient(arc->sweep, (float)count);
    const WeftVector quarter = weft_vector_from_angle(step / 4);
    const float handle = weft_quotient(quarter.y, product(quarter.x, 0.75F));
    WeftVector unit = arc->unit;
    WeftVector at = arc->from;
    WeftStatus status = WEFT_OK;
    for (int i = 1; i <= count && status == WEFT_OK; i++) {
        const WeftVector next = turned(arc->unit, weft_vector_from_angle(product(step, (float)i)));
        WeftVector to = arc->to;
        if (i < count) {
            to = offset_by(arc->from, &arc->axes, next.x - arc->unit.x, next.y - arc->unit.y);
        }
        const WeftVector points[] = {
            offset_by(at, &arc->axes, product(-unit.y, handle), product(unit.x, handle)),
            offset_by(to, &arc->axes, product(next.y, handle), product(-next.x, handle)), to};
        status = weft_path_append(path, call, VERB_CUBIC, points);
        unit = next;
        at = to;
    }
    return status;
}

static bool are_same(WeftVector a, WeftVector b) {
    return a.x == b.x && a.y == b.y;
}

/* Starts a contour at a point, or goes on to it if one is open. */
static WeftStatus reach(WeftPath *path, const char *call, WeftVector point) {
    if (!weft_path_is_open(path)) return weft_path_append(path, call, VERB_MOVE, &point);
    if (are_same(weft_path_current(path, point), point)) return WEFT_OK;
    return weft_path_append(path, call, VERB_LINE, &point);
}

WeftStatus weft_path_arc(WeftPath *path, WeftVector center, float radius, float start,
                         float sweep) {
    WeftStatus status =
        weft_path_accept(path, __func__, (double)center.x + center.y + radius + start + sweep);
    if (status != WEFT_OK) return status;
    radius = fabsf(radius);
    Arc arc = {.axes = weft_transform_scaling(radius, radius),
               .unit = weft_vector_from_angle(start),
               .sweep = (float)weft_greater(weft_lesser(sweep, 2 * WEFT_PI), -2 * WEFT_PI)};
    const WeftVector end = turned(arc.unit, weft_vector_from_angle(arc.sweep));
    arc.from = offset_by(center, &arc.axes, arc.unit.x, arc.unit.y);
    arc.to = offset_by(center, &arc.axes, end.x, end.y);
    status = reach(path, __func__, arc.from);
    return status == WEFT_OK ? append_arc(path, __func__, &arc) : status;
}

/* Works on the unit circle, where the chord's half is `half`: the sine of half the smaller arc. */
WeftStatus weft_path_arc_to(WeftPath *path, WeftVector radii, float rotation, WeftArcFlags flags,
                            WeftVector to) {
    const WeftStatus status =
        weft_path_accept(path, __func__, (double)radii.x + radii.y + rotation + to.x + to.y);
    if (status != WEFT_OK) return status;
    if (path->verb_count == 0) return weft_path_append(path, __func__, VERB_MOVE, &to);
    const WeftVector from = weft_path_current(path, to);
    if (are_same(from, to)) return WEFT_OK;
    if (radii.x == 0 || radii.y == 0) return weft_path_append(path, __func__, VERB_LINE, &to);

    const WeftVector axis = weft_vector_from_angle(rotation);
    const WeftVector chord = turned((WeftVector){to.x / 2 - from.x / 2, to.y / 2 - from.y / 2},
                                    (WeftVector){axis.x, -axis.y});
    const WeftVector half = {weft_quotient(chord.x, fabsf(radii.x)),
                             weft_quotient(chord.y, fabsf(radii.y))};
    const float length = weft_vector_length(half);
    if (!weft_is_finite(length) || length == 0) {
        return weft_path_append(path, __func__, VERB_LINE, &to);
    }
    /* Within rounding of half a turn, half a turn was meant. */
    const bool grows = length > 0.9999998F;
    const float sine = grows ? 1 : length;
    const float cosine = (float)sqrt(1 - (double)sine * sine) * (flags & WEFT_ARC_LARGE ? -1.F : 1);
    const float sign = flags & WEFT_ARC_CLOCKWISE ? 1 : -1;
    radii = (WeftVector){fabsf(radii.x), fabsf(radii.y)};
    if (grows) radii = (WeftVector){product(radii.x, length), product(radii.y, length)};
    const Arc arc = {.axes = {.a = product(axis.x, radii.x),
                              .b = product(axis.y, radii.x),
                              .c = product(-axis.y, radii.y),
                              .d = product(axis.x, radii.y)},
                     .from = from,
                     .to = to,
                     .unit =
                         turned(weft_vector_normalize(half), (WeftVector){-sine, -sign * cosine}),
                     .sweep = 2 * sign * weft_vector_angle((WeftVector){cosine, sine})};
    return append_arc(path, __func__, &arc);
}

WeftStatus weft_path_append_box(WeftPath *path, const char *call, RoundedBox box) {
    const WeftVector low = weft_vector_add(box.low, box.radii);
    const WeftVector high = weft_vector_subtract(box.high, box.radii);
    const Arc corners[] = {
        {.from = {high.x, box.low.y}, .to = {box.high.x, low.y}, .unit = {0, -1}},
        {.from = {box.high.x, high.y}, .to = {high.x, box.high.y}, .unit = {1, 0}},
        {.from = {low.x, box.high.y}, .to = {box.low.x, high.y}, .unit = {0, 1}},
        {.from = {box.low.x, low.y}, .to = {low.x, box.low.y}, .unit = {-1, 0}},
    };
    const bool round = box.radii.x > 0 && box.radii.y > 0;
    const int first = box.ellipse ? 1 : 0;
    WeftStatus status = weft_path_append(path, call, VERB_MOVE, &corners[(first + 3) % 4].to);
    for (int i = 0; i < (round ? 4 : 3) && status == WEFT_OK; i++) {
        Arc corner = corners[(first + i) % 4];
        corner.axes = weft_transform_scaling(box.radii.x, box.radii.y);
        corner.sweep = WEFT_PI / 2;
        /* Where a side has no length, rounding must not leave one that points backward. */
        const WeftVector at = weft_path_current(path, corner.from);
        const bool has_side = (first + i) % 2 == 0 ? low.x < high.x : low.y < high.y;
        if (round && (box.ellipse || !has_side)) corner.from = at;
        status = reach(path, call, corner.from);
        if (round && status == WEFT_OK) status = append_arc(path, call, &corner);
    }
    return status == WEFT_OK ? weft_path_append(path, call, VERB_CLOSE, &low) : status;
}

static WeftStatus add_rounded_rect(WeftPath *path, const char *call, WeftArea area, float radius) {
    const WeftStatus status =
        weft_path_accept(path, call, (double)area.x + area.y + area.width + area.height + radius);
    if (status != WEFT_OK || area.width <= 0 || area.height <= 0) return status;
    radius = (float)weft_lesser(weft_greater(radius, 0), weft_lesser(area.width, area.height) / 2);
    const WeftVector high = {area.x + area.width, area.y + area.height};
    return weft_path_append_box(path, call,
                                (RoundedBox){{area.x, area.y}, high, {radius, radius}, false});
}

WeftStatus weft_path_add_rect(WeftPath *path, WeftArea area) {
    return add_rounded_rect(path, __func__, area, 0);
}

WeftStatus weft_path_add_rounded_rect(WeftPath *path, WeftArea area, float radius) {
    return add_rounded_rect(path, __func__, area, radius);
}

WeftStatus weft_path_add_ellipse(WeftPath *path, WeftVector center, WeftVector radii) {
    const WeftStatus status =
        weft_path_accept(path, __func__, (double)center.x + center.y + radii.x + radii.y);
    if (status != WEFT_OK || radii.x <= 0 || radii.y <= 0) return status;
    const RoundedBox box = {weft_vector_subtract(center, radii), weft_vector_add(center, radii),
                            radii, .ellipse = true};
    return weft_path_append_box(path, __func__, box);
}
