#include "src/raster/figure.h"

#include <math.h>

void weft_figure_start(Figure *figure, FigureStyle style, Supply supply) {
    figure->style = style;
    figure->supply = supply;
    figure->failed = false;
    figure->segments = figure->own;
    figure->count = 0;
    figure->capacity = FIGURE_OWN_SEGMENTS;
}

static void grow(Figure *figure) {
    const size_t bytes = figure->capacity * sizeof(Segment);
    Segment *segments =
        figure->supply.take(figure->supply.user, bytes <= SIZE_MAX / 2 ? 2 * bytes : SIZE_MAX);
    if (!segments) {
        figure->failed = true;
        return;
    }
    memcpy(segments, figure->segments, bytes);
    figure->segments = segments;
    figure->capacity *= 2;
}

ALWAYS_INLINE FixedPoint to_grid(FigureStyle style, Position position) {
    if (style == FIGURE_SMOOTH) {
        return (FixedPoint){weft_to_fine(position.x), weft_to_fine(position.y)};
    }
    if (style == FIGURE_THIN) {
        return (FixedPoint){(int32_t)weft_floor(position.x), (int32_t)weft_floor(position.y)};
    }
    return weft_to_fixed(position);
}

ALWAYS_INLINE void append(Figure *figure, Position from, Position to) {
    if (figure->count == figure->capacity && !figure->failed) grow(figure);
    if (figure->failed) return;
    figure->segments[figure->count++] =
        (Segment){to_grid(figure->style, from), to_grid(figure->style, to)};
}

static bool is_within(Position position, double reach) {
    return fabs(position.x) < reach && fabs(position.y) < reach;
}

static double limit(double value, double reach) {
    if (value < -reach) return -reach;
    return value > reach ? reach : value;
}

static bool both_miss(double a, double b, double margin) {
    return (a < -margin && b < -margin) ||
           (a > WEFT_MAX_SIDE + margin && b > WEFT_MAX_SIDE + margin);
}

/* Whether all that is within `margin` of a line lies beyond one side of the largest target. */
static bool is_unseen(Position a, Position b, double margin) {
    return both_miss(a.x, b.x, margin + 2) || both_miss(a.y, b.y, margin + 2);
}

/* Halves a line until each part is within reach or unseen. Halving rounds alike on every machine
 * and from either end, so shapes that share a far edge still meet. */
static void append_far(Figure *figure, Position from, Position to, double reach) {
    if ((is_within(from, reach) && is_within(to, reach)) || is_unseen(from, to, 0)) {
        append(figure, (Position){limit(from.x, reach), limit(from.y, reach)},
               (Position){limit(to.x, reach), limit(to.y, reach)});
        return;
    }
    const Position middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};
    append_far(figure, from, middle, reach);
    append_far(figure, middle, to, reach);
}

void weft_figure_line(Figure *figure, Position from, Position to) {
    const double reach = figure->style == FIGURE_SMOOTH ? FINE_REACH : FIXED_REACH;
    if (!weft_is_finite(from.x + from.y + to.x + to.y)) {
        figure->failed = true;
    } else if (is_within(from, reach) && is_within(to, reach)) {
        append(figure, from, to);
    } else {
        append_far(figure, from, to, reach);
    }
}

void weft_figure_polyline(Figure *figure, const WeftTransform *transform, Polyline line) {
    if (line.count == 0) return;
    const WeftVector start = line.points[line.closed ? line.count - 1 : 0];
    Position from = weft_map_point(transform, start.x, start.y);
    for (size_t i = line.closed || line.count == 1 ? 0 : 1; i < line.count; i++) {
        const Position to = weft_map_point(transform, line.points[i].x, line.points[i].y);
        weft_figure_line(figure, from, to);
        from = to;
    }
}

double weft_stretch(const WeftTransform *transform) {
    const WeftTransform *t = transform;
    const double across = (double)t->a * t->a + (double)t->b * t->b;
    const double down = (double)t->c * t->c + (double)t->d * t->d;
    const double shear = (double)t->a * t->c + (double)t->b * t->d;
    return sqrt((across > down ? across : down) + fabs(shear));
}

/* `bulge` is how far the arc may lie from its chord, in pixels; halving the arc quarters it. */
static void append_arc(Figure *figure, const Oval *oval, WeftVector from, WeftVector to,
                       double bulge) {
    const double tolerance = figure->style == FIGURE_SMOOTH ? 1.0 / 256 : 1.0 / 64;
    const Position start = weft_oval_point(oval, from);
    const Position end = weft_oval_point(oval, to);
    const bool floats_run_out = fabsf(from.x - to.x) + fabsf(from.y - to.y) < 1e-6F;
    if (bulge <= tolerance || floats_run_out || is_unseen(start, end, bulge)) {
        weft_figure_line(figure, start, end);
        return;
    }
    const WeftVector middle = weft_vector_normalize(weft_vector_add(from, to));
    append_arc(figure, oval, from, middle, bulge / 4);
    append_arc(figure, oval, middle, to, bulge / 4);
}

void weft_figure_arc(Figure *figure, const Oval *oval, WeftVector from, WeftVector to) {
    const WeftVector chord = weft_vector_subtract(to, from);
    /* An eighth of the chord's square for a short arc, and up to 0.155 for a quarter turn. */
    const double bulge = weft_stretch(&oval->axes) * (0.155 * weft_vector_dot(chord, chord));
    if (weft_is_finite(bulge) && weft_position_is_finite(oval->center)) {
        append_arc(figure, oval, from, to, bulge);
    } else {
        figure->failed = true;
    }
}
