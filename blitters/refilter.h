/* Warps that take each pixel's alpha from one texel, and its colour through a filter. Shapes that
 * meet without a gap or an overlap then still do, which filtered alpha would undo. */
#ifndef WEFT_BLITTERS_REFILTER_H
#define WEFT_BLITTERS_REFILTER_H

#include "blitters/op.h"

enum {
    REFILTER_PIXELS = 2048
};

/* Writes the pixels of such a warp, which fills the blit. The blit has effects that replace, and at
 * most REFILTER_PIXELS pixels in rows that lie `pitch` apart in an array of uint32_t. */
void weft_refilter_fetch(const Kernels *kernels, const Blit *blit, const Warp *warp);

/* Draws the spans of an op that has such a warp and no shader, as weft_op_shade_spans does. NULL
 * spans are all of the box, which may then have any height. */
void weft_op_refilter_spans(const Target *target, const Op *op, Box box, const Span *spans);

#endif
