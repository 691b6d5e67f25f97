/* A near-Gaussian blur of part of a target, at a cost that does not grow with the radius. */
#ifndef WEFT_RASTER_BLUR_H
#define WEFT_RASTER_BLUR_H

#include "blitters/target.h"
#include "src/base/workers.h"

typedef struct Blur {
    Box area;   /* all that it may read, within the target; its edge pixels extend outward */
    Box box;    /* what it writes: within `area`, not empty, and no pixel's result depends on it */
    int radius; /* in 256ths of a pixel: twice the standard deviation */
    bool downsampled;
} Blur;

/* How much scratch memory the blur needs with that many workers. */
size_t weft_blur_scratch_bytes(const Blur *blur, int workers);

/* Blurs a target of any kind. `scratch` is aligned to LINE_BYTES, and holds anything. */
void weft_blur_target(const Blur *blur, const Target *target, Workers *workers, void *scratch);

#endif
