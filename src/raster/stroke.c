/* Traces contours as legs, which go to the stroker, by way of the dasher if there are dashes. */
#include "src/raster/stroke.h"

#include "src/raster/dasher.h"

/* How far a stroke's edge may lie from where it should, in pixels. */
#define TOLERANCE 0.125

typedef struct Tracer {
    Stroker stroker;
    Dasher *dasher; /* or NULL */
    double stretch;
    double tolerance; /* in draw coordinates */
    size_t legs;      /* of the contour in hand */
    bool within_curve;
    WeftVector direction; /* in which the curve's last leg ended */
} Tracer;

double weft_stroke_reach(const Stroke *stroke) {
    const LineStyle *style = &stroke->style;
    const double mitre = style->join == WEFT_JOIN_MITRE ? weft_mitre_limit(style) : 1;
    return weft_product(stroke->radius * weft_greater(mitre, 1.5),
                        weft_stretch(&stroke->transform));
}

static bool has_stopped(const Tracer *tracer) {
    return tracer->stroker.figure->failed || (tracer->dasher && tracer->dasher->lap == LAP_OVER);
}

static void add_leg(Tracer *tracer, const Leg *leg) {
    tracer->legs++;
    if (tracer->dasher) {
        weft_dasher_add(tracer->dasher, leg);
    } else {
        weft_stroker_add(&tracer->stroker, leg);
    }
}

static void trace_line(Tracer *tracer, WeftVector from, WeftVector to) {
    const Leg leg = weft_leg_between(from, to);
    if (leg.length != 0) add_leg(tracer, &leg);
}

/* A piece of a curve, and its direction at each end. */
typedef struct Piece {
    Cubic cubic;
    WeftVector enter, leave;
} Piece;

/* The direction and length of a difference that is taken before rounding to floats. */
ALWAYS_INLINE Leg chord_between(Position from, Position to) {
    const Position half = {(to.x - from.x) / 2, (to.y - from.y) / 2};
    return weft_leg_between(weft_vector_of((Position){-half.x, -half.y}), weft_vector_of(half));
}

/* Where a control point lies on the end of a curve, the next one gives the direction. */
static WeftVector direction_at(const Cubic *cubic, bool end) {
    const Position *p = cubic->points;
    Leg chord = {0};
    for (int i = 1; i < 4 && chord.length == 0; i++) {
        chord = end ? chord_between(p[3 - i], p[3]) : chord_between(p[0], p[i]);
    }
    return chord.enter;
}

static double dot(WeftVector a, WeftVector b) {
    return (double)a.x * b.x + (double)a.y * b.y;
}

static double squared_distance(WeftVector a, WeftVector b) {
    const WeftVector difference = {a.x - b.x, a.y - b.y};
    return dot(difference, difference);
}

static float cross(WeftVector a, WeftVector b) {
    return (float)((double)a.x * b.y - (double)a.y * b.x);
}

/* A curve whose ends leave its chord at small angles a and b is longer than it by
 * (2 a^2 + 2 b^2 - a b) / 30. Without that, dashes would drift. */
static double curve_length(const Piece *piece, const Leg *chord) {
    const float a = cross(chord->enter, piece->enter);
    const float b = cross(chord->enter, piece->leave);
    const double excess = 2 * ((double)a * a + (double)b * b) - (double)a * b;
    return weft_product(chord->length, 1 + weft_product(excess, 1.0 / 30));
}

ALWAYS_INLINE void add_curved_leg(Tracer *tracer, Leg leg) {
    leg.curved = true;
    leg.continues = tracer->within_curve;
    tracer->within_curve = true;
    tracer->direction = leg.leave;
    add_leg(tracer, &leg);
}

/* A leg of no length, so that the join or cap at the end of a curve has the curve's direction. */
static void turn_to(Tracer *tracer, WeftVector point, WeftVector direction) {
    add_curved_leg(tracer, (Leg){point, point, direction, direction, .length = 0});
}

/* `turn` is the square of the larger angle between the piece's ends and its chord. The sides of one
 * that turns more tightly than the nib would cross, so it is a straight leg between round joins. */
static void add_piece(Tracer *tracer, const Piece *piece, const Leg *chord, double turn) {
    const double radius = tracer->stroker.stroke->radius;
    const WeftVector from = weft_vector_of(piece->cubic.points[0]);
    const WeftVector to = weft_vector_of(piece->cubic.points[3]);
    if (turn < 0.25 && 5 * radius * radius * turn <= chord->length * chord->length) {
        const double length = tracer->dasher ? curve_length(piece, chord) : chord->length;
        add_curved_leg(tracer, (Leg){from, to, piece->enter, piece->leave, .length = length});
        return;
    }
    if (!tracer->within_curve) turn_to(tracer, from, piece->enter);
    add_curved_leg(tracer, (Leg){from, to, chord->enter, chord->enter, .length = chord->length});
}

static bool is_unseen(const Tracer *tracer, const Cubic *cubic) {
    const Stroke *stroke = tracer->stroker.stroke;
    Cubic mapped;
    for (int i = 0; i < 4; i++) {
        const WeftVector point = weft_vector_of(cubic->points[i]);
        mapped.points[i] = weft_map_point(&stroke->transform, point.x, point.y);
    }
    return weft_is_unseen(weft_cubic_extent(&mapped),
                          weft_product(1.5 * stroke->radius, tracer->stretch));
}

enum {
    LARGE_BEND = 1024, /* in tolerances: only then is it worth asking whether a piece is seen */
    MAX_HALVINGS = 32, /* which leave less than a float can tell apart */
};

/* A piece that is unseen need only be straight enough to measure. */
static void trace_piece(Tracer *tracer, const Piece *piece, int depth) {
    const double bulge = weft_product(weft_cubic_bend(&piece->cubic), 0.75);
    const bool last = depth == MAX_HALVINGS || bulge * LARGE_BEND < tracer->tolerance;
    const bool unseen = bulge > LARGE_BEND * tracer->tolerance && is_unseen(tracer, &piece->cubic);
    if (last || unseen || bulge <= tracer->tolerance) {
        const Leg chord = chord_between(piece->cubic.points[0], piece->cubic.points[3]);
        const double turn = weft_greater(squared_distance(chord.enter, piece->enter),
                                         squared_distance(chord.enter, piece->leave));
        const double error = bulge + weft_product(tracer->stroker.stroke->radius, turn) / 2;
        const bool flat = unseen ? turn < 1.0 / 256 : error <= tracer->tolerance;
        if (last || flat) {
            if (chord.length > 0) add_piece(tracer, piece, &chord, turn);
            return;
        }
    }
    Cubic halves[2];
    weft_cubic_halve(&piece->cubic, halves);
    Piece before = {halves[0], piece->enter,
                    chord_between(halves[0].points[2], halves[1].points[1]).enter};
    Piece after = {halves[1], before.leave, piece->leave};
    if (before.leave.x == 0 && before.leave.y == 0) {
        before.leave = direction_at(&halves[0], true);
        after.enter = direction_at(&halves[1], false);
    }
    trace_piece(tracer, &before, depth + 1);
    if (!has_stopped(tracer)) trace_piece(tracer, &after, depth + 1);
}

/* One coordinate of a cubic less its start, as ((a t + b) t + c) t. */
typedef struct Polynomial {
    float a, b, c;
} Polynomial;

static Polynomial polynomial_of(double p0, double p1, double p2, double p3) {
    const float first = (float)(p1 - p0);
    const float second = (float)(p2 - p1);
    const float third = (float)(p3 - p2);
    return (Polynomial){(float)((double)first + third - 2.0 * second),
                        (float)(3.0 * second - 3.0 * first), (float)(3.0 * first)};
}

/* a t + b, with an exact product. */
ALWAYS_INLINE float at(float a, float t, double b) {
    return (float)((double)a * t + b);
}

typedef struct Sample {
    WeftVector offset; /* from the curve's start */
    WeftVector velocity, direction;
} Sample;

ALWAYS_INLINE Sample sample_at(Polynomial x, Polynomial y, float t) {
    const WeftVector inner = {at(x.a, t, x.b), at(y.a, t, y.b)};
    const WeftVector outer = {at(inner.x, t, x.c), at(inner.y, t, y.c)};
    const WeftVector velocity = {at(at(x.a, t, inner.x), t, outer.x),
                                 at(at(y.a, t, inner.y), t, outer.y)};
    const double speed = sqrt(dot(velocity, velocity));
    const double scale = speed > 0 ? 1 / speed : 0;
    return (Sample){{at(outer.x, t, 0), at(outer.y, t, 0)},
                    velocity,
                    {(float)(velocity.x * scale), (float)(velocity.y * scale)}};
}

/* A step that turns too much for one leg, as a curve of its own. */
NEVER_INLINE void trace_hard_step(Tracer *tracer, const Leg *leg, const Sample *samples,
                                  float step) {
    const float third = (float)(step * (1.0 / 3));
    const WeftVector out = samples[0].velocity;
    const WeftVector in = samples[1].velocity;
    const Position from = weft_position_of(leg->from);
    const Position to = weft_position_of(leg->to);
    Piece piece = {{{from,
                     {from.x + (double)out.x * third, from.y + (double)out.y * third},
                     {to.x - (double)in.x * third, to.y - (double)in.y * third},
                     to}},
                   leg->enter,
                   leg->leave};
    if (dot(piece.enter, piece.enter) == 0) piece.enter = direction_at(&piece.cubic, false);
    if (dot(piece.leave, piece.leave) == 0) piece.leave = direction_at(&piece.cubic, true);
    trace_piece(tracer, &piece, 0);
}

/* An arc of length l that turns by a lies l a / 8 from its chord, and is a^2 / 24 longer. The outer
 * side of its stroke is longer by r a. */
ALWAYS_INLINE void trace_step(Tracer *tracer, Leg leg, const Sample *samples, float step) {
    const float radius = tracer->stroker.stroke->radius;
    const WeftVector chord = {samples[1].offset.x - samples[0].offset.x,
                              samples[1].offset.y - samples[0].offset.y};
    const float length = (float)sqrt(dot(chord, chord));
    const float angle = (float)sqrt(squared_distance(leg.enter, leg.leave));
    const float widening = at(radius, angle, 0);
    const bool gentle = dot(chord, leg.enter) > 0.875 * length &&
                        dot(chord, leg.leave) > 0.875 * length && widening < 0.875 * length;
    if (gentle && (double)(length + widening) * angle <= 8 * tracer->tolerance) {
        leg.length = at(length, (float)((double)angle * angle * (1.0 / 24)), length);
        add_curved_leg(tracer, leg);
    } else {
        trace_hard_step(tracer, &leg, samples, step);
    }
}

enum {
    MAX_STEPS = 48
};

/* Even steps in time are much quicker than halving, and few of them prove too long. */
static void trace_steps(Tracer *tracer, const Piece *piece, int count) {
    const Position *p = piece->cubic.points;
    const Polynomial x = polynomial_of(p[0].x, p[1].x, p[2].x, p[3].x);
    const Polynomial y = polynomial_of(p[0].y, p[1].y, p[2].y, p[3].y);
    const float step = weft_quotient(1, (float)count);
    Sample samples[MAX_STEPS + 1];
    samples[0] = (Sample){.velocity = {x.c, y.c}, .direction = piece->enter};
    for (int i = 1; i <= count; i++) samples[i] = sample_at(x, y, at(step, (float)i, 0));
    samples[count].direction = piece->leave;
    WeftVector from = weft_vector_of(p[0]);
    for (int i = 1; i <= count; i++) {
        const WeftVector offset = samples[i].offset;
        const WeftVector to =
            weft_vector_of(i < count ? (Position){p[0].x + offset.x, p[0].y + offset.y} : p[3]);
        trace_step(tracer,
                   (Leg){from, to, samples[i - 1].direction, samples[i].direction, .length = 0},
                   &samples[i - 1], step);
        from = to;
    }
}

/* How many even steps a curve is likely to need: only the part of its bend that lies across it
 * counts. 0 if it is too large for them. */
static int step_count(const Tracer *tracer, const Piece *piece) {
    const Position *p = piece->cubic.points;
    const double bend = weft_cubic_bend(&piece->cubic);
    const double size = weft_rough_length(p[3].x - p[0].x, p[3].y - p[0].y) + bend;
    if (size > 16384 * tracer->tolerance || size > 1e18) return 0;
    const WeftVector first = weft_vector_of((Position){p[2].x - p[1].x, p[2].y - p[1].y});
    const double across =
        weft_greater(fabsf(cross(piece->enter, first)), fabsf(cross(piece->leave, first)));
    const float squared =
        weft_quotient((float)weft_greater(across, bend / 2), (float)tracer->tolerance);
    return squared < (MAX_STEPS - 1) * (MAX_STEPS - 1) ? 1 + (int)sqrt((int)squared) : 0;
}

static void trace_curve(Tracer *tracer, const WeftVector *points) {
    Piece piece = {.cubic = weft_cubic_of(points)};
    piece.enter = direction_at(&piece.cubic, false);
    piece.leave = direction_at(&piece.cubic, true);
    if (piece.enter.x == 0 && piece.enter.y == 0) return;
    tracer->within_curve = false;
    const int steps = step_count(tracer, &piece);
    if (steps > 0) {
        trace_steps(tracer, &piece, steps);
    } else {
        trace_piece(tracer, &piece, 0);
    }
    if (!tracer->within_curve || squared_distance(tracer->direction, piece.leave) > 0) {
        turn_to(tracer, points[3], piece.leave);
    }
}

/* Adds the legs in order, but for the one that closes the contour. */
static void trace_open(Tracer *tracer, const Contour *contour) {
    for (size_t i = 0, verb = 0; i + 1 < contour->count && !has_stopped(tracer); verb++) {
        if (weft_contour_curves_at(contour, verb)) {
            trace_curve(tracer, contour->points + i);
            i += 3;
        } else {
            trace_line(tracer, contour->points[i], contour->points[i + 1]);
            i++;
        }
    }
}

static void trace_closing(Tracer *tracer, const Contour *contour) {
    if (contour->closed) {
        trace_line(tracer, contour->points[contour->count - 1], contour->points[0]);
    }
}

/* A contour of no length is drawn as its two caps. */
static void add_dot(Tracer *tracer, WeftVector point) {
    Stroker *stroker = &tracer->stroker;
    const WeftLineCap cap = stroker->stroke->style.cap;
    if (cap == WEFT_CAP_BUTT && stroker->figure->style != FIGURE_THIN) return;
    weft_stroker_add(stroker, &(Leg){point, point, .enter = {1, 0}, .leave = {1, 0}});
    weft_stroker_cap(stroker, cap);
}

static void stroke_solid(Tracer *tracer, Contour contour) {
    const LineStyle *style = &tracer->stroker.stroke->style;
    const WeftVector *points = contour.points;
    while (contour.closed && !contour.verbs && contour.count > 1 &&
           weft_leg_between(points[contour.count - 1], points[0]).length == 0) {
        contour.count--;
    }
    /* There and back would count the edges twice, and a bevel adds nothing to its ends. */
    const bool doubles_back = contour.closed && contour.count == 2;
    if (doubles_back && style->join != WEFT_JOIN_ROUND) contour.closed = false;

    tracer->legs = 0;
    trace_closing(tracer, &contour);
    trace_open(tracer, &contour);
    if (tracer->legs == 0) {
        add_dot(tracer, points[0]);
    } else if (contour.closed) {
        weft_stroker_close(&tracer->stroker);
    } else {
        weft_stroker_cap(&tracer->stroker, doubles_back ? WEFT_CAP_BUTT : style->cap);
    }
}

static void run_lap(Tracer *tracer, const Contour *contour, DashLap lap) {
    weft_dasher_begin(tracer->dasher, lap);
    tracer->legs = 0;
    trace_open(tracer, contour);
    trace_closing(tracer, contour);
}

static void stroke_dashed(Tracer *tracer, const Contour *contour) {
    Dasher *dasher = tracer->dasher;
    const bool starts_in_dash = weft_is_in_dash(dasher->start);
    const bool wraps = contour->closed && starts_in_dash;
    run_lap(tracer, contour, wraps ? LAP_BEFORE_FIRST : LAP_DRAW);
    if (dasher->lap == LAP_BEFORE_FIRST || (tracer->legs == 0 && starts_in_dash)) {
        tracer->dasher = NULL;
        stroke_solid(tracer, *contour);
        tracer->dasher = dasher;
    } else if (wraps) {
        run_lap(tracer, contour, LAP_FIRST);
    }
    weft_stroker_cap(&tracer->stroker, tracer->stroker.stroke->style.cap);
}

/* Fails the figure if the dashes so far are too many. Most contours are too short to need a lap. */
static void count_dashes(Tracer *tracer, const Contour *contour) {
    Figure *figure = tracer->stroker.figure;
    Dasher *dasher = tracer->dasher;
    const WeftVector *points = contour->points;
    double length = 0;
    for (size_t i = contour->closed ? 0 : 1; i < contour->count; i++) {
        const WeftVector from = points[(i > 0 ? i : contour->count) - 1];
        length += weft_rough_length((double)points[i].x - from.x, (double)points[i].y - from.y);
    }
    const double most = weft_product(length, dasher->dashes_per_length);
    if (!weft_is_finite(most)) {
        figure->failed = true;
    } else if (dasher->count + most <= WEFT_MAX_DASHES / 64.0) {
        dasher->count += most;
    } else {
        run_lap(tracer, contour, LAP_COUNT);
        if (dasher->lap != LAP_OVER) return;
        figure->failed = true;
        figure->excess = "more than 1000000 dashes";
    }
}

/* A stroke far wider than any target is traced only as finely as its width warrants. */
static void start(Tracer *tracer, Figure *figure, const Stroke *stroke, Dasher *dasher) {
    weft_stroker_start(&tracer->stroker, figure, stroke);
    tracer->stretch = weft_stretch(&stroke->transform);
    tracer->tolerance = weft_greater(TOLERANCE / tracer->stretch, stroke->radius / 65536.0);
    tracer->dasher = stroke->style.dashes ? dasher : NULL;
    if (tracer->dasher) weft_dasher_start(dasher, &tracer->stroker);
}

static void stroke_one(Tracer *tracer, const Contour *contour) {
    Figure *figure = tracer->stroker.figure;
    if (figure->failed) return;
    figure->in_pieces |= figure->count > 0 || tracer->dasher;
    if (tracer->dasher) {
        stroke_dashed(tracer, contour);
    } else {
        stroke_solid(tracer, *contour);
    }
}

void weft_figure_stroke(Figure *figure, const Stroke *stroke, Contours contours) {
    Tracer tracer;
    Dasher dasher;
    start(&tracer, figure, stroke, &dasher);
    Contour contour;
    for (Contours rest = contours;
         tracer.dasher && !figure->failed && weft_contours_next(&rest, &contour);) {
        count_dashes(&tracer, &contour);
    }
    while (weft_contours_next(&contours, &contour)) stroke_one(&tracer, &contour);
}

void weft_figure_stroke_contour(Figure *figure, const Stroke *stroke, Contour contour) {
    if (contour.count == 0) return;
    Tracer tracer;
    Dasher dasher;
    start(&tracer, figure, stroke, &dasher);
    if (tracer.dasher) count_dashes(&tracer, &contour);
    stroke_one(&tracer, &contour);
}
