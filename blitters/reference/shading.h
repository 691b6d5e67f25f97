/* What the `simple` blitter's drawing shares with its shading. */
#ifndef WEFT_BLITTERS_REFERENCE_SHADING_H
#define WEFT_BLITTERS_REFERENCE_SHADING_H

#include "blitters/warp.h"

/* How much of a pixel lies within a rim, from 0 to 255. */
int weft_simple_coverage(const Rim *rim, int x, int y);

#endif
