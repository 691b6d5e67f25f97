/* Turns a run of legs into the edges of its sides, joins and caps. */
#ifndef WEFT_RASTER_STROKER_H
#define WEFT_RASTER_STROKER_H

#include "src/raster/stroke.h"

/* A line, or a piece of a curve so short that its sides are straight. */
typedef struct Leg {
    WeftVector from, to;
    WeftVector enter, leave; /* its direction at each end, of length 1 */
    double length;           /* 0 if the leg is a point, which may have no direction */
    bool curved;             /* it is part of a curve */
    bool continues;          /* it starts within that curve, and not at a corner */
} Leg;

static inline Leg weft_leg_between(WeftVector from, WeftVector to) {
    /* Halves cannot overflow. */
    const float x = to.x / 2 - from.x / 2;
    const float y = to.y / 2 - from.y / 2;
    const double half = sqrt((double)x * x + (double)y * y);
    if (half == 0) return (Leg){.from = from, .to = to};
    const WeftVector direction = {(float)(x / half), (float)(y / half)};
    return (Leg){from, to, direction, direction, .length = 2 * half};
}

/* Where the two sides of a leg start or end. */
typedef struct Sides {
    Position left, right;
} Sides;

/* The sides of a run's first and last legs wait until it is known how the run ends. */
typedef struct Stroker {
    Figure *figure;
    const Stroke *stroke;
    Oval nib;          /* centred on the point in hand */
    double least_fold; /* of a join that is mitred */
    size_t count;      /* of legs in the run */
    Leg first, last;
    Sides first_end, last_start;
    double first_overlap; /* how much of the first leg the join after it took */
} Stroker;

void weft_stroker_start(Stroker *stroker, Figure *figure, const Stroke *stroke);

/* Adds a leg that has a direction, and starts where the last one ended. */
void weft_stroker_add(Stroker *stroker, const Leg *leg);

/* Each ends the run, if there is one: with caps, or with a join to its start. */
void weft_stroker_cap(Stroker *stroker, WeftLineCap cap);
void weft_stroker_close(Stroker *stroker);

#endif
