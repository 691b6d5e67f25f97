/* Recognising two triangles that make an upright quad. */
#ifndef WEFT_CANVAS_QUAD_H
#define WEFT_CANVAS_QUAD_H

#include "blitters/shape.h"
#include "blitters/warp_setup.h"

#include <weft/draw.h>

typedef struct UprightQuad {
    Box box;                       /* the pixels that the two cover; may be empty */
    FixedPoint corners[2];         /* opposite ones, on the target */
    const WeftVertex *vertices[2]; /* of those */
} UprightQuad;

/* Whether the triangles are the two halves of a rectangle that is upright before and after the
 * transform. If they are `textured`, u must follow x alone, and v follow y alone. */
bool weft_quad_from_triangles(const WeftVertex *const vertices[6], bool textured,
                              const WeftTransform *transform, UprightQuad *quad);

/* Whether each pixel of a quad whose box is not empty shows exactly one texel, the next to that of
 * its neighbour; and if so, which. */
bool weft_quad_crop(const UprightQuad *quad, bool bilinear, Box *crop, WeftFlip *flip);

/* Whether two upright warps of one crop and filter take the same samples in a box. */
bool weft_warps_sample_alike(const Warp *a, const Warp *b, Box box);

#endif
