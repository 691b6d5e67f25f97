/* A stroke is a rectangle for each leg and a wedge for each join, all wound the same way. Only the
 * edges that they do not share are added: forward along the left, and backward along the right. */
#include "src/raster/stroke.h"

#include <math.h>

typedef struct Leg {
    WeftVector direction; /* of length 1 */
    double length;        /* 0 if the leg is a point */
} Leg;

/* Where the two sides of a leg start or end. */
typedef struct Sides {
    Position left, right;
} Sides;

typedef struct Join {
    Sides before, after;
    double overlap; /* how far along each leg they were trimmed to meet on the inside */
} Join;

typedef struct Stroker {
    Figure *figure;
    const Stroke *stroke;
    Oval nib; /* centred on the point in hand */
} Stroker;

static Leg leg_between(WeftVector from, WeftVector to) {
    /* Halves cannot overflow. */
    const float x = to.x / 2 - from.x / 2;
    const float y = to.y / 2 - from.y / 2;
    const double half = sqrt((double)x * x + (double)y * y);
    if (half == 0) return (Leg){{0, 0}, 0};
    return (Leg){{(float)(x / half), (float)(y / half)}, 2 * half};
}

/* The normal on the left for side 1, and on the right for -1. */
static WeftVector normal_of(Leg leg, float side) {
    return (WeftVector){leg.direction.y * side, leg.direction.x * -side};
}

static void move_nib(Stroker *stroker, WeftVector point) {
    const Stroke *stroke = stroker->stroke;
    const Position center = weft_map_point(&stroke->transform, point.x, point.y);
    stroker->nib.center = (Position){center.x + stroke->nudge, center.y + stroke->nudge};
}

static Sides sides_along(const Stroker *stroker, WeftVector left) {
    return (Sides){weft_oval_point(&stroker->nib, left),
                   weft_oval_point(&stroker->nib, (WeftVector){-left.x, -left.y})};
}

static Sides sides_at(Stroker *stroker, WeftVector point, Leg leg) {
    move_nib(stroker, point);
    return sides_along(stroker, normal_of(leg, 1));
}

static void add_leg(Figure *figure, Sides start, Sides end) {
    weft_figure_line(figure, start.left, end.left);
    weft_figure_line(figure, end.right, start.right);
}

/* Goes round the outside of a turn, in the direction in which that side runs. */
static void add_round(const Stroker *stroker, Leg in, Leg out, bool on_left) {
    const WeftVector from = on_left ? normal_of(in, 1) : normal_of(out, -1);
    const WeftVector to = on_left ? normal_of(out, 1) : normal_of(in, -1);
    if (weft_vector_dot(from, to) >= 0) {
        weft_figure_arc(stroker->figure, &stroker->nib, from, to);
        return;
    }
    const WeftVector tip = weft_vector_normalize(weft_vector_subtract(in.direction, out.direction));
    weft_figure_arc(stroker->figure, &stroker->nib, from, tip);
    weft_figure_arc(stroker->figure, &stroker->nib, tip, to);
}

/* The ends of one side's two edges at a join, in the direction in which that side runs. */
typedef struct Gap {
    Position *from, *to;
} Gap;

/* Trimming the legs where they overlap keeps the coverage of the inner corner exact. It is right
 * only if both have `room` for it; otherwise the inner side goes by way of the point itself. */
static Join add_join(Stroker *stroker, WeftVector point, Leg in, Leg out, double room) {
    const WeftVector a = in.direction;
    const WeftVector b = out.direction;
    const double sine = (double)a.x * b.y - (double)a.y * b.x;
    const double fold = 1 + ((double)a.x * b.x + (double)a.y * b.y);
    const double scale = fold > 1e-6 ? fold : 1e-6;

    Join join = {.before = sides_at(stroker, point, in)};
    join.after = sides_along(stroker, normal_of(out, 1));
    const Sides mitres = sides_along(
        stroker, (WeftVector){(float)((a.y + b.y) / scale), (float)(-(a.x + b.x) / scale)});
    const bool outer_is_left = sine > 0;
    const Gap left = {&join.before.left, &join.after.left};
    const Gap right = {&join.after.right, &join.before.right};
    const Gap outer = outer_is_left ? left : right;
    const Gap inner = outer_is_left ? right : left;

    if (stroker->stroke->join == STROKE_ROUND) {
        add_round(stroker, in, out, outer_is_left);
    } else if (fold >= 0.125) {
        *outer.from = *outer.to = outer_is_left ? mitres.left : mitres.right;
    } else {
        weft_figure_line(stroker->figure, *outer.from, *outer.to);
    }

    const double overlap = stroker->stroke->radius * fabs(sine) / (scale < 1 ? scale : 1);
    if (fold > 1e-4 && overlap <= room && overlap <= in.length && overlap <= out.length) {
        *inner.from = *inner.to = outer_is_left ? mitres.right : mitres.left;
        join.overlap = overlap;
    } else {
        weft_figure_line(stroker->figure, *inner.from, stroker->nib.center);
        weft_figure_line(stroker->figure, stroker->nib.center, *inner.to);
    }
    return join;
}

/* The first point after `index` that lies elsewhere, and the leg to it; `count` if there is none.
 */
static size_t next_point(Polyline line, size_t index, Leg *leg) {
    size_t next = index + 1;
    for (; next < line.count; next++) {
        *leg = leg_between(line.points[index], line.points[next]);
        if (leg->length != 0) break;
    }
    return next;
}

void weft_figure_stroke(Figure *figure, const Stroke *stroke, Polyline line) {
    const WeftVector *points = line.points;
    const WeftVector radii = {stroke->radius, stroke->radius};
    Stroker stroker = {figure, stroke, {.axes = weft_oval_axes(&stroke->transform, radii)}};
    while (line.closed && line.count > 1 &&
           leg_between(points[line.count - 1], points[0]).length == 0) {
        line.count--;
    }
    Leg leg = {0};
    size_t at = next_point(line, 0, &leg);
    if (at >= line.count) return;

    /* There and back would count the edges twice, and a bevel adds nothing to its ends. */
    const bool closed = line.closed && (line.count > 2 || stroke->join == STROKE_ROUND);
    Leg closing = {0};
    Join first = {0};
    if (closed) {
        closing = leg_between(points[line.count - 1], points[0]);
        first = add_join(&stroker, points[0], closing, leg, closing.length);
    } else {
        first.after = sides_at(&stroker, points[0], leg);
        weft_figure_line(figure, first.after.right, first.after.left);
    }

    Sides start = first.after;
    Leg out = {0};
    for (size_t next = 0; (next = next_point(line, at, &out)) < line.count; at = next) {
        const Join join = add_join(&stroker, points[at], leg, out, out.length);
        add_leg(figure, start, join.before);
        start = join.after;
        leg = out;
    }

    if (closed) {
        /* A place that every join trimmed away would be left as a hole. */
        const Join last =
            add_join(&stroker, points[at], leg, closing, closing.length - first.overlap);
        add_leg(figure, start, last.before);
        add_leg(figure, last.after, first.before);
    } else {
        const Sides end = sides_at(&stroker, points[at], leg);
        add_leg(figure, start, end);
        weft_figure_line(figure, end.left, end.right);
    }
}
