/* Making the rows of a picture under a screen filter. The frame is first copied, turned and with
 * its edges repeated, so that the kernels clamp nothing. */
#ifndef WEFT_PRESENT_FILTER_H
#define WEFT_PRESENT_FILTER_H

#include "src/base/workers.h"
#include "src/present/lens.h"

/* What is worked out for each column that is shown. The tables are padded with the last. */
typedef struct ColumnTables {
    int32_t *texels; /* if flat, counted from -1; if curved, offsets */
    int32_t *bulges;
    uint32_t *sharp, *soft;
    uint32_t *gains;
} ColumnTables;

/* What the rows of one call share. Its caller sets the first five members. */
typedef struct Filtering {
    const ScreenKernels *kernels;
    const WeftPixels *frame;
    Lens lens;
    Box shown; /* the pixels to make */
    uint32_t border;

    Beam beam;
    uint32_t lit, unlit; /* the mask's gains */
    uint32_t glow_amount;
    Box texels; /* that those pixels mix */
    ColumnTables columns;
    uint32_t *picture, *glow; /* at texel (0, 0) */
    ptrdiff_t stride;
    uint32_t *rows; /* each worker's own */
    ptrdiff_t row_length;
} Filtering;

/* Fails, naming `call`, unless the filter's numbers are in range. */
WeftStatus weft_screen_filter_check(const WeftScreenFilter *filter, const char *call);

/* Takes in a checked filter, and returns how much memory weft_filtering_start needs. */
size_t weft_filtering_plan(Filtering *filtering, const WeftScreenFilter *filter, int workers);

/* Reads the frame. `scratch` is aligned to LINE_BYTES, and holds anything. */
void weft_filtering_start(Filtering *filtering, Workers *workers, void *scratch);

/* The rows that one job has mixed across, of which it keeps two from one call to the next. */
typedef struct MixedRows {
    uint32_t *rows;
    int held[2];
} MixedRows;

typedef struct FilterJob {
    MixedRows picture, glow;
} FilterJob;

FilterJob weft_filter_job(const Filtering *filtering, int worker);

/* Writes the pixels that are shown of a row. */
void weft_filter_row(const Filtering *filtering, FilterJob *job, int y, uint8_t *to);

#endif
