/* Running a shader that reads its neighbours over part of a target. */
#ifndef WEFT_RASTER_AREA_SHADER_H
#define WEFT_RASTER_AREA_SHADER_H

#include "blitters/target.h"
#include "src/base/workers.h"

#include <weft/area_shader.h>

typedef struct AreaShading {
    Box area; /* all that it reads, within the target and within reach of `box` */
    Box box;  /* what it writes: within `area`, and not empty */
    int reach;
    void (*shade)(const WeftAreaSpan *span);
    const void *parameters;
} AreaShading;

/* How much scratch memory it needs with that many workers. */
size_t weft_area_scratch_bytes(const AreaShading *shading, int workers);

/* Shades a target of any kind. `scratch` is aligned to LINE_BYTES, and holds anything. */
void weft_area_shade(const AreaShading *shading, const Target *target, Workers *workers,
                     void *scratch);

#endif
