/* The geometry of a screen filter: which texels a pixel reads, and which pixels read a texel.
 * Texels are the frame's pixels, turned as they lie on the screen, and its edge repeats past them.
 */
#ifndef WEFT_PRESENT_LENS_H
#define WEFT_PRESENT_LENS_H

#include "blitters/screen.h"
#include "blitters/shape.h"
#include "src/present/mapping.h"

typedef struct Lens {
    Ruler across, down;
    bool sideways;
    int curvature; /* the bulge at the picture's edge, in 65536ths; 0 if it is flat */
    int reach;     /* of the glow, in texels; 0 if there is none */
} Lens;

/* For a checked filter. */
Lens weft_lens(const WeftMapping *mapping, const WeftScreenFilter *filter);

/* How far a pixel of the picture lies from its middle, as a place. */
int32_t weft_lens_offset(const Ruler *ruler, int pixel);

/* How much that stretches places on the other axis, in 65536ths. */
int32_t weft_lens_bulge(const Lens *lens, int32_t offset);

/* The two texels that a pixel of a flat picture mixes. */
typedef struct FlatTap {
    int texel;            /* the first; it may be -1 */
    uint32_t sharp, soft; /* the weight of the second, for the picture and for the glow */
} FlatTap;

FlatTap weft_flat_tap(const Ruler *ruler, int pixel);

/* The texels that some pixels of the picture mix, leaving the glow's reach aside. */
Box weft_lens_texels(const Lens *lens, Box pixels);

/* The pixels that a box within the frame, which is not empty, has an effect on. */
Box weft_lens_pixels(const Lens *lens, Box frame);

/* The frame's pixel under a pixel of a curved picture; in a corner, one outside the frame. */
WeftPoint weft_lens_to_frame(const Lens *lens, WeftPoint pixel);

#endif
