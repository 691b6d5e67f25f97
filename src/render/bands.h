/* Drawing a pass of commands in bands of rows, which keep the target in the CPU's cache and give
 * threads their work. */
#ifndef WEFT_RENDER_BANDS_H
#define WEFT_RENDER_BANDS_H

#include "src/render/pass.h"

/* Memory that passes reuse. Zero is empty. */
typedef struct Bands {
    size_t *starts; /* of each band's entries, and their end */
    size_t starts_capacity;
    const Op **entries;
    size_t entries_capacity;
    Box *parts; /* the parts of bands to draw */
    size_t parts_capacity;
    uint8_t *scratch;
    size_t scratch_capacity;
} Bands;

/* Returns how many threads shared the pass, or 0 with the error set. */
int weft_bands_draw(Bands *bands, const Pass *pass);

/* Bytes aligned to LINE_BYTES that last until the next call on the bands, or NULL. */
uint8_t *weft_bands_scratch(Bands *bands, size_t size);

void weft_bands_free(Bands *bands);

#endif
