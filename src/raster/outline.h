/* Fills closed contours of lines and curves, such as a glyph's, into a buffer of coverage. */
#ifndef WEFT_RASTER_OUTLINE_H
#define WEFT_RASTER_OUTLINE_H

#include "src/base/box.h"
#include "src/base/edge.h"

typedef enum OutlineVerb {
    OUTLINE_MOVE, /* starts a contour; each is closed by a line back to its start */
    OUTLINE_LINE,
    OUTLINE_QUADRATIC, /* uses controls[0] */
    OUTLINE_CUBIC,
} OutlineVerb;

/* Points lie within FIXED_REACH. Y points down. */
typedef struct OutlineStep {
    OutlineVerb verb;
    FixedPoint to, controls[2];
} OutlineStep;

typedef struct Outline {
    const OutlineStep *steps; /* the first is a move */
    size_t count;
    int32_t radius; /* in 256ths of a pixel, from 0: widens it all round, with round joins */
    bool smooth;    /* by area; otherwise 255 where a pixel's centre is inside, and 0 elsewhere */
} Outline;

/* A box that holds every pixel that the outline covers; empty if it has no steps. */
Box weft_outline_bounds(const Outline *outline);

/* Writes the coverage of every pixel in `box` by the non-zero rule, with rows `pitch` bytes apart.
 * The box may lie anywhere, and its sides are at most WEFT_MAX_SIDE. Only allocation can fail. */
WeftStatus weft_outline_fill(const Outline *outline, Box box, uint8_t *coverage, size_t pitch);

#endif
