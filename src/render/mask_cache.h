/* The clip masks of a frame, kept for the next, which mostly sets the same clips in the same order.
 */
#ifndef WEFT_RENDER_MASK_CACHE_H
#define WEFT_RENDER_MASK_CACHE_H

#include "src/render/mask_maker.h"

/* Zero is empty. */
typedef struct MaskCache {
    Arena arena;
    const ClipMask **masks; /* in the order of the calls */
    size_t count, capacity;
    size_t used; /* by this frame so far */
    size_t made; /* in the arena, with those that have been replaced */

    uint8_t *scratch; /* zeros between uses */
    size_t scratch_capacity;
} MaskCache;

/* As weft_mask_make, for an op whose kind has a hash; `content` is that of its pixels, if any. The
 * mask lasts until the frame ends. */
const ClipMask *weft_masks_take(MaskCache *cache, const Op *op, uint64_t content,
                                const ClipMask *outer, const Kernels *kernels);

/* Forgets all the masks if the frame has left any unused. */
void weft_masks_end_frame(MaskCache *cache);

void weft_masks_free(MaskCache *cache);

#endif
