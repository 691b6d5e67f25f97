/* Cuts the legs of a contour into dashes, and hands those to a stroker. */
#ifndef WEFT_RASTER_DASHER_H
#define WEFT_RASTER_DASHER_H

#include "src/raster/stroker.h"

/* A place in the pattern: which length, and how much of it is still to come. */
typedef struct DashPlace {
    int index;
    double rest;
} DashPlace;

/* The first dash of a closed contour may go on from its last, so it is left for a second lap. */
typedef enum DashLap {
    LAP_COUNT,        /* draws nothing, and counts the dashes */
    LAP_DRAW,         /* draws them */
    LAP_BEFORE_FIRST, /* draws nothing until the first has ended, and then is LAP_DRAW */
    LAP_FIRST,        /* draws the first, and then is LAP_OVER */
    LAP_OVER,
} DashLap;

typedef struct Dasher {
    Stroker *stroker;
    DashLap lap;
    DashPlace start, place;
    double count; /* so far */
    double period, dashes_per_length;
    double stretch, reach;
    int length_count;
    double lengths[2 * WEFT_MAX_DASH_LENGTHS];
} Dasher;

/* The stroker's style has dashes. */
void weft_dasher_start(Dasher *dasher, Stroker *stroker);

/* Starts a lap of a contour. */
static inline void weft_dasher_begin(Dasher *dasher, DashLap lap) {
    dasher->lap = lap;
    dasher->place = dasher->start;
}

static inline bool weft_is_in_dash(DashPlace place) {
    return place.index % 2 == 0;
}

/* Counting stops, with LAP_OVER, past WEFT_MAX_DASHES. The last dash is left without its caps. */
void weft_dasher_add(Dasher *dasher, const Leg *leg);

#endif
