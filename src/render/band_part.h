/* Drawing one part of one band, on any thread. */
#ifndef WEFT_RENDER_BAND_PART_H
#define WEFT_RENDER_BAND_PART_H

#include "src/render/pass.h"

typedef struct BandPart {
    const Op *const *ops; /* of the whole band, with BATCH_LOOKAHEAD readable past the last */
    size_t count;
    Box box;
    const Op *last_wide; /* of the pass's ops that are wide enough to be a background */
} BandPart;

/* How one worker's scratch memory is laid out, in bytes from its start. */
typedef struct PartScratch {
    size_t cull_ops;            /* how many ops culling has room for; 0 turns it off */
    size_t kept_ops, kept_list; /* after the bits that are covered */
    size_t stage;
    size_t shapes;
    size_t bytes;
} PartScratch;

/* The layout for parts of at most that many rows, which is SILHOUETTE_ROWS if they are to be
 * culled. */
PartScratch weft_part_scratch(const Pass *pass, int rows, size_t cull_ops);

/* `scratch` is aligned to LINE_BYTES. */
void weft_part_draw(const Pass *pass, BandPart part, const PartScratch *layout, uint8_t *scratch);

#endif
