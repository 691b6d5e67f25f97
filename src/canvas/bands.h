/* Drawing a pass of commands in bands of rows, which keep the target in the CPU's cache and give
 * threads their work. */
#ifndef WEFT_CANVAS_BANDS_H
#define WEFT_CANVAS_BANDS_H

#include "src/canvas/damage.h"
#include "src/canvas/plane.h"

/* Memory that passes reuse. Zero is empty. */
typedef struct Bands {
    size_t *starts; /* of each band's entries, and their end */
    size_t starts_capacity;
    const Op **entries;
    size_t entries_capacity;
    Box *tiles; /* the parts of bands to draw */
    size_t tiles_capacity;
    uint8_t *scratch;
    size_t scratch_capacity;
} Bands;

typedef struct Pass {
    const Command *commands; /* none is a barrier */
    size_t count;
    size_t scratch_bytes; /* the most that a shape needs */
    const Surface *surface;
    const Damage *damage; /* NULL to draw everywhere */
    Workers *workers;
} Pass;

/* Returns how many threads shared the pass, or 0 with the error set. */
int weft_bands_draw(Bands *bands, const Pass *pass);

/* Bytes aligned to LINE_BYTES that last until the next call on the bands, or NULL. */
uint8_t *weft_bands_scratch(Bands *bands, size_t size);

void weft_bands_free(Bands *bands);

#endif
