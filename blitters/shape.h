/* Shapes that turn themselves into spans, band by band, and the pen that paints those spans. */
#ifndef WEFT_BLITTERS_SHAPE_H
#define WEFT_BLITTERS_SHAPE_H

#include "src/base/box.h"

/* A colour, with its effects and blend mode, aimed at a target. */
typedef struct Pen Pen;

/* Paints the pixels from `left` up to `right` of row `y`. */
void weft_pen_fill(const Pen *pen, int y, int left, int right);

/* The same through a coverage of 0 to 255 for each pixel; 0 leaves the pixel alone. Up to 64 bytes
 * past the last coverage must be readable. */
void weft_pen_cover(const Pen *pen, int y, int left, int right, const uint8_t *coverage);

/* The first member of whatever describes a shape. */
typedef struct Shape Shape;
struct Shape {
    /* Paints the part of the shape that lies in `clip`, each pixel at most once and none outside.
     * It runs on any thread, cannot fail, and gives a pixel the same coverage under every clip.
     * The clip is at most BAND_ROWS high. `scratch` is aligned to 64 and holds anything. */
    void (*scan)(const Shape *shape, Box clip, const Pen *pen, void *scratch);

    /* A hash of all that decides the coverage, measured from the top-left corner of `bounds`: the
     * same for the same shape moved by whole pixels. Only damage tracking calls it. */
    uint64_t (*hash)(const Shape *shape);

    Box bounds; /* of what it paints, within FAR_AWAY; shaders measure from its corner */
    size_t scratch_bytes;
};

enum {
    BAND_ROWS = 32
};

#endif
