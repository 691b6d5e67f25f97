/* The `palette-remap` blitter: ops on an 8-bit plane of indices. */
#ifndef WEFT_BLITTERS_PALETTE_REMAP_H
#define WEFT_BLITTERS_PALETTE_REMAP_H

#include "blitters/matcher.h"
#include "blitters/op.h"

/* A painter whose `pixels` are indices into the matcher's palette. With the kernels of `simple` it
 * takes no short cut, and is the reference. */
void weft_op_draw_indexed(const Painter *plane, const Matcher *matcher, const Op *op, Box box);

/* Matches a crisp image to a palette, into two bytes for each pixel. */
Stencil weft_write_stencil(const Image *image, const Matcher *matcher, uint8_t *bytes);

#endif
