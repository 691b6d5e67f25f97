#include "src/raster/figure.h"

#include <math.h>

void weft_figure_start(Figure *figure, FigureStyle style, Supply supply) {
    figure->style = style;
    figure->supply = supply;
    figure->arc_tolerance = style == FIGURE_SMOOTH ? 1.0 / 256 : 1.0 / 64;
    figure->failed = false;
    figure->excess = NULL;
    figure->in_pieces = false;
    figure->segments = figure->own;
    figure->count = 0;
    figure->capacity = FIGURE_OWN_SEGMENTS;
}

static void grow(Figure *figure) {
    const size_t bytes = figure->capacity * sizeof(Segment);
    if (figure->capacity >= FIGURE_MAX_SEGMENTS) figure->excess = "more than 33554432 edges";
    Segment *segments = figure->excess ? NULL : figure->supply.take(figure->supply.user, 2 * bytes);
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

static bool is_unseen(Position a, Position b, double margin) {
    return both_miss(a.x, b.x, margin + 2) || both_miss(a.y, b.y, margin + 2);
}

bool weft_is_unseen(Extent extent, double margin) {
    return is_unseen(extent.low, extent.high, margin);
}

static double reach_of(const Figure *figure) {
    return figure->style == FIGURE_SMOOTH ? FINE_REACH : FIXED_REACH;
}

/* Halves a line until each part is within reach or unseen. Halving rounds alike on every machine
 * and from either end, so shapes that share a far edge still meet. */
static void append_far(Figure *figure, Position from, Position to, double reach) {
    if ((is_within(from, reach) && is_within(to, reach)) || is_unseen(from, to, 0)) {
        append(figure, (Position){limit(from.x, reach), limit(from.y, reach)},
               (Position){limit(to.x, reach), limit(to.y, reach)});
        return;
    }
    const Position middle = weft_midpoint(from, to);
    append_far(figure, from, middle, reach);
    append_far(figure, middle, to, reach);
}

void weft_figure_line(Figure *figure, Position from, Position to) {
    const double reach = reach_of(figure);
    const double sum = fabs(from.x) + fabs(from.y) + fabs(to.x) + fabs(to.y);
    if (!weft_is_finite(sum)) {
        figure->failed = true;
    } else if (sum < reach) {
        append(figure, from, to);
    } else {
        append_far(figure, from, to, reach);
    }
}

void weft_figure_polyline(Figure *figure, const WeftTransform *transform, Contour line) {
    if (line.count == 0) return;
    const WeftVector start = line.points[line.closed ? line.count - 1 : 0];
    Position from = weft_map_point(transform, start.x, start.y);
    for (size_t i = line.closed || line.count == 1 ? 0 : 1; i < line.count; i++) {
        const Position to = weft_map_point(transform, line.points[i].x, line.points[i].y);
        weft_figure_line(figure, from, to);
        from = to;
    }
}

enum {
    MAX_CHORDS = 64,             /* of a curve that is not halved first */
    CHORDS_SQUARED_PER_BEND = 6, /* keeps a curve within 1/8 pixel of its chords */
    TIME_BITS = 16,
};

/* One coordinate of a cubic, as ((a t + b) t + c) t + d. */
typedef struct Polynomial {
    int64_t a, b, c, d;
} Polynomial;

/* Chords between points of a curve all cut inside it. These points lie outside by step^2 / 12 of
 * the second derivative, so that the chords cut off as much as they add. */
ALWAYS_INLINE Polynomial polynomial_of(int64_t p0, int64_t p1, int64_t p2, int64_t p3,
                                       int32_t step) {
    const int64_t a = p3 - p0 + 3 * (p1 - p2);
    const int64_t b = 3 * (p0 + p2 - 2 * p1);
    const int64_t square = (int64_t)step * step >> TIME_BITS;
    return (Polynomial){a, b, 3 * (p1 - p0) - (a * square >> (TIME_BITS + 1)),
                        p0 - (b * (square / 6) >> TIME_BITS)};
}

ALWAYS_INLINE int32_t value_at(const Polynomial *p, int64_t t) {
    const int64_t slope = (((p->a * t >> TIME_BITS) + p->b) * t >> TIME_BITS) + p->c;
    return (int32_t)((slope * t >> TIME_BITS) + p->d);
}

static void append_chords(Figure *figure, const FixedPoint p[4], int count) {
    if (figure->count + (size_t)count > figure->capacity && !figure->failed) grow(figure);
    if (figure->failed) return;
    const int32_t step = (1 << TIME_BITS) / count;
    const Polynomial x = polynomial_of(p[0].x, p[1].x, p[2].x, p[3].x, step);
    const Polynomial y = polynomial_of(p[0].y, p[1].y, p[2].y, p[3].y, step);
    Segment *chords = figure->segments + figure->count;
    chords[0].from = p[0];
    for (int i = 1; i < count; i++) {
        const int64_t t = (int64_t)i * step;
        chords[i - 1].to = chords[i].from = (FixedPoint){value_at(&x, t), value_at(&y, t)};
    }
    chords[count - 1].to = p[3];
    figure->count += (size_t)count;
}

/* A crisp curve has the same chords from either end, so that shapes that share it meet. */
static void append_cubic(Figure *figure, const Cubic *cubic, int chords) {
    FixedPoint p[4];
    for (int i = 0; i < 4; i++) p[i] = to_grid(figure->style, cubic->points[i]);
    if (figure->style == FIGURE_SMOOTH || (p[0].y != p[3].y ? p[0].y < p[3].y : p[0].x <= p[3].x)) {
        append_chords(figure, p, chords);
        return;
    }
    const size_t first = figure->count;
    append_chords(figure, (FixedPoint[]){p[3], p[2], p[1], p[0]}, chords);
    for (size_t i = first; i < figure->count; i++) {
        figure->segments[i] = (Segment){figure->segments[i].to, figure->segments[i].from};
    }
}

static void add_cubic(Figure *figure, const Cubic *cubic) {
    const Extent extent = weft_cubic_extent(cubic);
    const double squared = weft_cubic_bend(cubic) * CHORDS_SQUARED_PER_BEND;
    const double reach = reach_of(figure);
    if (squared < 1 || weft_is_unseen(extent, 0)) {
        weft_figure_line(figure, cubic->points[0], cubic->points[3]);
    } else if (squared < MAX_CHORDS * MAX_CHORDS && is_within(extent.low, reach) &&
               is_within(extent.high, reach)) {
        append_cubic(figure, cubic, 1 + (int)sqrt((int)squared));
    } else {
        Cubic halves[2];
        weft_cubic_halve(cubic, halves);
        add_cubic(figure, &halves[0]);
        add_cubic(figure, &halves[1]);
    }
}

static void fill_contour(Figure *figure, const WeftTransform *transform, const Contour *contour) {
    const WeftVector *points = contour->points;
    const Position start = weft_map_point(transform, points[0].x, points[0].y);
    Position at = start;
    for (size_t i = 1, verb = 0; i < contour->count && !figure->failed; verb++) {
        Cubic cubic = {{at}};
        const size_t count = weft_contour_curves_at(contour, verb) ? 3 : 1;
        for (size_t k = 1; k <= count; k++, i++) {
            at = cubic.points[k] = weft_map_point(transform, points[i].x, points[i].y);
        }
        if (count == 1) {
            weft_figure_line(figure, cubic.points[0], at);
        } else {
            add_cubic(figure, &cubic);
        }
    }
    if (at.x != start.x || at.y != start.y) weft_figure_line(figure, at, start);
}

void weft_figure_fill(Figure *figure, const WeftTransform *transform, Contours contours) {
    for (Contour contour; weft_contours_next(&contours, &contour);) {
        figure->in_pieces |= figure->count > 0;
        fill_contour(figure, transform, &contour);
    }
}

void weft_figure_move(Figure *figure, WeftPoint by) {
    const int32_t one = 1 << weft_figure_bits(figure->style);
    const FixedPoint shift = {by.x * one, by.y * one};
    for (size_t i = 0; i < figure->count; i++) {
        const Segment segment = figure->segments[i];
        figure->segments[i] = (Segment){{segment.from.x + shift.x, segment.from.y + shift.y},
                                        {segment.to.x + shift.x, segment.to.y + shift.y}};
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
    const Position start = weft_oval_point(oval, from);
    const Position end = weft_oval_point(oval, to);
    const bool floats_run_out = fabsf(from.x - to.x) + fabsf(from.y - to.y) < 1e-6F;
    if (bulge <= figure->arc_tolerance || floats_run_out || is_unseen(start, end, bulge)) {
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
