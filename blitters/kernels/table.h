/* All the vector kernels, and their table under the name KERNEL_TABLE. */
#ifndef WEFT_BLITTERS_KERNELS_TABLE_H
#define WEFT_BLITTERS_KERNELS_TABLE_H

#include "blitters/kernels/batch.h"
#include "blitters/kernels/convert.h"
#include "blitters/kernels/cull.h"
#include "blitters/kernels/filters.h"
#include "blitters/kernels/outline.h"
#include "blitters/kernels/painters.h"
#include "blitters/kernels/perspective.h"
#include "blitters/kernels/rows.h"
#include "blitters/kernels/runs.h"
#include "blitters/kernels/screen.h"
#include "blitters/kernels/shading.h"
#include "blitters/kernels/shapes.h"
#include "blitters/kernels/stretch.h"

const Kernels KERNEL_TABLE = {
    .run_length = LANES,
    .recolor = recolor,
    .fill = fill,
    .fill_spans = fill_spans,
    .sweep = sweep,
    .draw_image = draw_image,
    .draw_covered = draw_covered,
    .draw_runs = draw_runs,
    .draw_long_runs = draw_long_runs,
    .find_spans = find_spans,
    .draw_warp = draw_warp,
    .draw_stretch = draw_stretch,
    .draw_batch = draw_batch,
    .cull = cull,
    .unpack = unpack,
    .pack = pack,
    .expand = expand,
    .filters = &filters,
    .screen = &screen_kernels,
    .shading = &shading_kernels,
    .painters = &painters,
};

#endif
