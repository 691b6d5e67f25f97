/* A pass: commands that can be drawn in any order of bands, since none reads its neighbours. */
#ifndef WEFT_RENDER_PASS_H
#define WEFT_RENDER_PASS_H

#include "src/render/damage.h"
#include "src/render/plane.h"

typedef struct Pass {
    const Command *commands; /* none is a barrier */
    size_t count;
    size_t scratch_bytes; /* the most that a shape needs */
    bool painted;         /* it may have large painted ops */
    const Target *target;
    Box clip;
    const IndexPlane *plane; /* NULL unless the target is that plane's */
    const Damage *damage;    /* NULL to draw everywhere */
    Workers *workers;
} Pass;

#endif
