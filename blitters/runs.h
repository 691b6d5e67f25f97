/* Run-length-encoded sprites, which leave out their transparent pixels. */
#ifndef WEFT_BLITTERS_RUNS_H
#define WEFT_BLITTERS_RUNS_H

#include "blitters/image.h"

/* A run is exactly one vector of pixels, padded with zeros, which blend to no change. A loop over
 * runs therefore has no branch on rows or lengths. */
typedef struct RunPlace {
    uint16_t x, y;
} RunPlace;

/* The first run of a row in each list. Runs are numbered through both lists. */
typedef struct RunRow {
    uint32_t copy;  /* of the runs with no translucent pixel */
    uint32_t blend; /* of the others */
} RunRow;

enum {
    SILHOUETTE_ROWS = 32 /* the bits of a word */
};

/* A bit for each pixel of a sprite: for each SILHOUETTE_ROWS, a word for each column, with the top
 * row in its lowest bit. A vector's worth is readable past the last. Culling works on these. */
typedef struct Silhouette {
    const uint32_t *visible, *opaque; /* NULL if no pixel is opaque */
    int width;
    uint32_t opaque_pixels;
} Silhouette;

typedef struct IndexRange {
    int16_t first, end;
} IndexRange;

/* The start of an encoding. Its rows and then its places follow it in memory, so that a kernel can
 * prefetch all three from one address. */
typedef struct Runs {
    const RunRow *rows; /* one for each row, and one for the end */
    const RunPlace *places;
    const uint32_t *pixels;
    const Tag *tags; /* beside the pixels, or NULL */
    int reach;       /* the width, with the padding that hangs over the right edge */

    /* In each list, the indices of the pixels that are translucent, or not at full brightness. */
    IndexRange shaded_copies, shaded_blends;
    Silhouette silhouette;
} Runs;

/* A run of any length, for wide sprites: it is drawn in vectors aligned to the target. */
typedef struct LongRun {
    uint32_t start; /* in `pixels` */
    uint16_t x, y, length;
    bool opaque;
} LongRun;

typedef struct LongRuns {
    const uint32_t *rows; /* the first run of each row, and the end */
    const LongRun *runs;
    const uint32_t *pixels;
    const Tag *tags; /* as in Image */
} LongRuns;

#endif
