/* The 8-bit plane that `palette-remap` draws on when the target has direct colour. */
#ifndef WEFT_CANVAS_PLANE_H
#define WEFT_CANVAS_PLANE_H

#include "blitters/target.h"

typedef struct IndexPlane {
    uint8_t *indices;
    size_t capacity;
    bool stale;                         /* it does not hold the target's picture */
    bool recolored;                     /* `colors` are not the palette's own */
    bool needs_showing;                 /* they have changed since all of it was shown */
    uint32_t colors[WEFT_PALETTE_SIZE]; /* that the indices are shown in */
} IndexPlane;

/* Where a frame's ops land. */
typedef struct Surface {
    WeftPixels pixels; /* the target's, or the plane's */
    Target target;     /* on those */
    Box clip;
    bool settled; /* as for draw_batch, within the clip */

    /* If they are the plane's, its colours and the real target. Otherwise `colors` is NULL. */
    const uint32_t *colors;
    WeftPixels display_pixels;
    Target display;
} Surface;

/* Puts the plane before a surface on a direct-colour target, whose matcher is set. */
WeftStatus weft_plane_interpose(IndexPlane *plane, Surface *surface, const Blitter *blitter,
                                const WeftPalette *palette);

/* Matches the real target's picture into the plane. */
void weft_plane_take(const Surface *surface);

/* Expands a box of the plane into the real target, if there is a plane. */
void weft_plane_show(const Surface *surface, Box box);

#endif
