/* Skipping the parts of paints and fills that later ops overwrite. */
#ifndef WEFT_RENDER_OCCLUSION_H
#define WEFT_RENDER_OCCLUSION_H

#include "blitters/op.h"

/* As weft_ops_draw, with the same result. It is faster where large painted ops are overlapped. */
void weft_ops_draw_unoccluded(const Target *target, const Op *const *ops, size_t count, Box clip,
                              bool overwrite);

#endif
