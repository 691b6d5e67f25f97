/* Making a clip mask from what an op covers. */
#ifndef WEFT_RENDER_MASK_MAKER_H
#define WEFT_RENDER_MASK_MAKER_H

#include "blitters/nested.h"
#include "src/base/memory.h"

/* The scratch that weft_mask_make needs for an op. */
size_t weft_mask_scratch_bytes(const Op *op);

/* The op's coverage times that of `outer`, which is NULL or has bounds that cover the op's box.
 * The mask lives in the arena, and has no hash yet; NULL means that memory ran out. `scratch` is
 * aligned to LINE_BYTES, and is zeros before and after. */
ClipMask *weft_mask_make(const Op *op, const ClipMask *outer, const Kernels *kernels, Arena *arena,
                         void *scratch);

#endif
