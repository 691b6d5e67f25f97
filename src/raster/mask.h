/* Coverage as bytes: made from a figure, and drawn as a shape. */
#ifndef WEFT_RASTER_MASK_H
#define WEFT_RASTER_MASK_H

#include "blitters/shape.h"
#include "src/raster/figure.h"

typedef struct Coverage {
    Box box;
    uint8_t *bytes; /* of the box's first pixel */
    size_t pitch;
} Coverage;

/* Raises each byte to the figure's coverage. `deltas` is zeros before and after, and has SCAN_ROWS
 * rows of the box's width plus twice WINDING_PADDING, or of WINDING_COLUMNS if that is less. */
void weft_figure_cover(const Figure *figure, bool even_odd, uint32_t *deltas, Coverage coverage);

/* At most WINDINGS_MAX_WIDTH wide. */
typedef struct Mask {
    Box box;
    const uint8_t *coverage; /* weft_mask_bytes, with no gap between rows */
    uint64_t hash;           /* of the shape that it stands for */
} Mask;

/* Kernels read a vector past the last byte. */
static inline size_t weft_mask_bytes(Box box) {
    return (size_t)weft_box_width(box) * (size_t)weft_box_height(box) + WINDING_PADDING;
}

typedef struct MaskShape {
    Shape shape;
    const Mask *mask;
} MaskShape;

/* The mask, with its box at `bounds`. */
MaskShape weft_mask_shape(const Mask *mask, Box bounds);

#endif
