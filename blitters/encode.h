/* The run encoder. Each encoding is made in two steps: plan it to learn its size, then write it
 * into that many bytes, aligned to LINE_BYTES. Images given to it have aligned rows. */
#ifndef WEFT_BLITTERS_ENCODE_H
#define WEFT_BLITTERS_ENCODE_H

#include "blitters/runs.h"

/* Opaque and very narrow sprites draw fastest as they are: runs would only swell them. */
static inline bool weft_needs_runs(const Image *image) {
    return !image->opaque && image->width > 4;
}

/* Wide sprites draw fastest in long runs. */
static inline bool weft_prefers_long_runs(const Image *image) {
    return image->width >= 256;
}

typedef struct RunPlan {
    int length; /* of a run */
    size_t copies, blends;
    uint32_t opaque_pixels;
    size_t bytes;
} RunPlan;

RunPlan weft_plan_runs(const Image *image, int length);
const Runs *weft_write_runs(const Image *image, const RunPlan *plan, void *bytes);

typedef struct LongRunPlan {
    size_t runs, pixels;
    size_t bytes;
} LongRunPlan;

LongRunPlan weft_plan_long_runs(const Image *image);
const LongRuns *weft_write_long_runs(const Image *image, const LongRunPlan *plan, void *bytes);

/* Tags are followed by this many, so that a vector may be loaded from the last. */
enum {
    TAG_PADDING = 16
};

#endif
