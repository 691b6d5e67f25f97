/* All the vector kernels, and their table under the name KERNEL_TABLE. */
#ifndef WEFT_BLITTERS_KERNEL_TABLE_H
#define WEFT_BLITTERS_KERNEL_TABLE_H

#include "blitters/kernel_batch.h"
#include "blitters/kernel_convert.h"
#include "blitters/kernel_cull.h"
#include "blitters/kernel_filters.h"
#include "blitters/kernel_outline.h"
#include "blitters/kernel_rows.h"
#include "blitters/kernel_runs.h"
#include "blitters/kernel_shapes.h"
#include "blitters/kernel_warp.h"

const Kernels KERNEL_TABLE = {
    .run_length = LANES,
    .fill = fill,
    .fill_rows = fill_rows,
    .sweep = sweep,
    .draw_image = draw_image,
    .draw_runs = draw_runs,
    .draw_spans = draw_spans,
    .find_extents = find_extents,
    .draw_warp = draw_warp,
    .draw_batch = draw_batch,
    .cull = cull,
    .unpack = unpack,
    .pack = pack,
    .expand = expand,
    .filters = &filters,
};

#endif
