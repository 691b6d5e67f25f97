/* A stroke is a quadrilateral for each leg and a wedge for each join, all wound the same way. Only
 * the edges that they do not share are added: forward along the left, and back along the right. */
#include "src/raster/stroker.h"

typedef struct Join {
    Sides before, after;
    double overlap; /* how far along each leg they were trimmed to meet on the inside */
} Join;

void weft_stroker_start(Stroker *stroker, Figure *figure, const Stroke *stroke) {
    const float limit = weft_mitre_limit(&stroke->style);
    stroker->figure = figure;
    stroker->stroke = stroke;
    stroker->nib.axes =
        weft_oval_axes(&stroke->transform, (WeftVector){stroke->radius, stroke->radius});
    stroker->least_fold = 2 / ((double)limit * limit);
    stroker->count = 0;
}

static WeftVector left_of(WeftVector direction) {
    return (WeftVector){direction.y, -direction.x};
}

static WeftVector opposite(WeftVector vector) {
    return (WeftVector){-vector.x, -vector.y};
}

static void move_nib(Stroker *stroker, WeftVector point) {
    const Stroke *stroke = stroker->stroke;
    const Position center = weft_map_point(&stroke->transform, point.x, point.y);
    stroker->nib.center = (Position){center.x + stroke->nudge, center.y + stroke->nudge};
}

ALWAYS_INLINE Sides sides_along(const Stroker *stroker, WeftVector left) {
    const Position center = stroker->nib.center;
    const Position offset = weft_map_point(&stroker->nib.axes, left.x, left.y);
    return (Sides){{center.x + offset.x, center.y + offset.y},
                   {center.x - offset.x, center.y - offset.y}};
}

static void add_sides(Figure *figure, Sides start, Sides end) {
    weft_figure_line(figure, start.left, end.left);
    weft_figure_line(figure, end.right, start.right);
}

/* Goes clockwise round the nib, by at most half a turn. `tip` points half way. */
static void add_round(const Stroker *stroker, WeftVector from, WeftVector tip, WeftVector to) {
    if (weft_vector_dot(from, to) >= 0) {
        weft_figure_arc(stroker->figure, &stroker->nib, from, to);
        return;
    }
    tip = weft_vector_normalize(tip);
    weft_figure_arc(stroker->figure, &stroker->nib, from, tip);
    weft_figure_arc(stroker->figure, &stroker->nib, tip, to);
}

/* The ends of one side's two edges at a join, in the direction in which that side runs. */
typedef struct Gap {
    Position *from, *to;
} Gap;

static void add_by_way_of_center(const Stroker *stroker, Gap gap) {
    weft_figure_line(stroker->figure, *gap.from, stroker->nib.center);
    weft_figure_line(stroker->figure, stroker->nib.center, *gap.to);
}

/* How much of a leg a join may trim. The sides of a curved one soon leave its direction. */
static double room_in(const Leg *leg) {
    return leg->curved ? leg->length / 4 : leg->length;
}

/* Trimming the legs where they overlap keeps the coverage of the inner corner exact. It is right
 * only if both have `room` for it; otherwise the inner side goes by way of the point itself. */
static Join add_corner(Stroker *stroker, const Leg *in, const Leg *out, double room) {
    const WeftVector a = in->leave;
    const WeftVector b = out->enter;
    const double sine = (double)a.x * b.y - (double)a.y * b.x;
    const double fold = 1 + ((double)a.x * b.x + (double)a.y * b.y);
    const double scale = fold > 1e-6 ? fold : 1e-6;

    Join join = {sides_along(stroker, left_of(a)), sides_along(stroker, left_of(b)), 0};
    const Sides mitres = sides_along(
        stroker, (WeftVector){(float)((a.y + b.y) / scale), (float)(-(a.x + b.x) / scale)});
    const bool outer_is_left = sine > 0;
    const Gap left = {&join.before.left, &join.after.left};
    const Gap right = {&join.after.right, &join.before.right};
    const Gap outer = outer_is_left ? left : right;
    const Gap inner = outer_is_left ? right : left;
    const WeftVector from = outer_is_left ? left_of(a) : opposite(left_of(b));
    const WeftVector to = outer_is_left ? left_of(b) : opposite(left_of(a));
    const WeftVector tip = {a.x - b.x, a.y - b.y};

    const WeftLineJoin kind = out->continues ? WEFT_JOIN_ROUND : stroker->stroke->style.join;
    if (kind == WEFT_JOIN_ROUND) {
        add_round(stroker, from, tip, to);
    } else if (kind == WEFT_JOIN_MITRE && fold >= stroker->least_fold) {
        *outer.from = *outer.to = outer_is_left ? mitres.left : mitres.right;
    } else {
        weft_figure_line(stroker->figure, *outer.from, *outer.to);
    }

    const double overlap = stroker->stroke->radius * fabs(sine) / (scale < 1 ? scale : 1);
    if (fold > 1e-4 && overlap <= room && overlap <= room_in(in) && overlap <= room_in(out)) {
        *inner.from = *inner.to = outer_is_left ? mitres.right : mitres.left;
        join.overlap = overlap;
        return join;
    }
    add_by_way_of_center(stroker, inner);
    if (out->continues) {
        /* Where a curve turns more tightly than the nib, its inner side sweeps a wedge too. */
        add_by_way_of_center(stroker, inner);
        add_round(stroker, opposite(from), opposite(tip), opposite(to));
    }
    return join;
}

ALWAYS_INLINE Join add_join(Stroker *stroker, const Leg *in, const Leg *out, double room) {
    move_nib(stroker, out->from);
    if (!out->curved || in->leave.x != out->enter.x || in->leave.y != out->enter.y) {
        return add_corner(stroker, in, out, room);
    }
    const Sides sides = sides_along(stroker, left_of(out->enter));
    return (Join){sides, sides, 0};
}

/* Adds the end of a stroke that points `outward`, from its left side to its right. */
static Sides add_cap(Stroker *stroker, WeftLineCap cap, WeftVector point, WeftVector outward) {
    const WeftVector left = left_of(outward);
    move_nib(stroker, point);
    const Sides sides = sides_along(stroker, left);
    if (cap == WEFT_CAP_ROUND) {
        weft_figure_arc(stroker->figure, &stroker->nib, left, outward);
        weft_figure_arc(stroker->figure, &stroker->nib, outward, opposite(left));
    } else if (cap == WEFT_CAP_SQUARE) {
        stroker->nib.center = weft_oval_point(&stroker->nib, outward);
        const Sides beyond = sides_along(stroker, left);
        add_sides(stroker->figure, sides, beyond);
        weft_figure_line(stroker->figure, beyond.left, beyond.right);
    } else {
        weft_figure_line(stroker->figure, sides.left, sides.right);
    }
    return sides;
}

void weft_stroker_add(Stroker *stroker, const Leg *leg) {
    if (stroker->figure->style == FIGURE_THIN) {
        const Contour line = {(WeftVector[]){leg->from, leg->to}, .count = 2};
        weft_figure_polyline(stroker->figure, &stroker->stroke->transform, line);
    } else if (stroker->count == 0) {
        stroker->first = *leg;
    } else {
        const Join join = add_join(stroker, &stroker->last, leg, leg->length);
        if (stroker->count == 1) {
            stroker->first_end = join.before;
            stroker->first_overlap = join.overlap;
        } else {
            add_sides(stroker->figure, stroker->last_start, join.before);
        }
        stroker->last_start = join.after;
    }
    stroker->last = *leg;
    stroker->count++;
}

/* Adds the sides that waited. */
static void finish(Stroker *stroker, Sides start, Sides end) {
    if (stroker->count == 1) {
        add_sides(stroker->figure, start, end);
    } else {
        add_sides(stroker->figure, start, stroker->first_end);
        add_sides(stroker->figure, stroker->last_start, end);
    }
}

void weft_stroker_cap(Stroker *stroker, WeftLineCap cap) {
    if (stroker->count > 0 && stroker->figure->style != FIGURE_THIN) {
        const Sides back =
            add_cap(stroker, cap, stroker->first.from, opposite(stroker->first.enter));
        const Sides end = add_cap(stroker, cap, stroker->last.to, stroker->last.leave);
        finish(stroker, (Sides){back.right, back.left}, end);
    }
    stroker->count = 0;
}

void weft_stroker_close(Stroker *stroker) {
    if (stroker->count < 2 || stroker->figure->style == FIGURE_THIN) {
        weft_stroker_cap(stroker, stroker->stroke->style.cap);
        return;
    }
    /* A place that every join trimmed away would be left as a hole. */
    const double room = stroker->first.length - stroker->first_overlap;
    const Join join = add_join(stroker, &stroker->last, &stroker->first, room);
    finish(stroker, join.after, join.before);
    stroker->count = 0;
}
