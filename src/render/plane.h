/* The 8-bit plane that `palette-remap` draws on when the target has direct colour. */
#ifndef WEFT_RENDER_PLANE_H
#define WEFT_RENDER_PLANE_H

#include "blitters/indexed.h"

typedef struct IndexPlane {
    uint8_t *indices;
    size_t capacity;
    bool stale;                         /* it does not hold the target's picture */
    bool recolored;                     /* `colors` are not the palette's own */
    bool needs_showing;                 /* they have changed since all of it was shown */
    uint32_t colors[WEFT_PALETTE_SIZE]; /* that the indices are shown in */
    Target target, display; /* while it is drawn on: its own indices, and where they are shown */
} IndexPlane;

/* Puts the plane before a direct-colour target, whose matcher is set. `pixels` and `target` come in
 * as that one's, and leave as the plane's. */
WeftStatus weft_plane_interpose(IndexPlane *plane, const Blitter *blitter,
                                const WeftPalette *palette, WeftPixels *pixels, Target *target);

/* Matches a box of the display's picture into the plane. */
void weft_plane_take(const IndexPlane *plane, Box box);

/* Expands a box of the plane into the display. It does nothing if `plane` is NULL. */
void weft_plane_show(const IndexPlane *plane, Box box);

#endif
