/* Holding a blur or a custom draw to a clip mask: the pixels that the mask does not wholly cover
 * are saved before it runs, and mixed back in after. */
#ifndef WEFT_RENDER_CLIPPED_BARRIER_H
#define WEFT_RENDER_CLIPPED_BARRIER_H

#include "blitters/clip_mask.h"
#include "blitters/target.h"

typedef struct BarrierClip {
    const ClipMask *mask;
    Box box;        /* all that the barrier may write, within the mask's bounds */
    uint8_t *saved; /* weft_barrier_saved_bytes of them */
} BarrierClip;

size_t weft_barrier_saved_bytes(const ClipMask *mask, Box box);

/* On a target of any format. */
void weft_barrier_save(const BarrierClip *clip, const Target *target);
void weft_barrier_mix(const BarrierClip *clip, const Target *target);

#endif
