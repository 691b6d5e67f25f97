#include "src/raster/area_shader.h"

#include "src/base/memory.h"

enum {
    ROWS_PER_JOB = 32,
    LEAST_SHARED_PIXELS = 256 * 256
};

/* What the jobs share. */
typedef struct Plan {
    const AreaShading *shading;
    const Target *target;
    Box copied; /* the box, grown by the reach */
    ptrdiff_t stride;
    uint32_t *copy;
    uint32_t *rows; /* one for each worker */
} Plan;

static Plan plan_for(const AreaShading *shading) {
    const Box copied = weft_box_grow(shading->box, shading->reach);
    const size_t row_bytes = weft_align_size((size_t)weft_box_width(copied) * 4, LINE_BYTES);
    return (Plan){shading, .copied = copied, .stride = (ptrdiff_t)(row_bytes / 4)};
}

static uint32_t *copy_at(const Plan *plan, int x, int y) {
    return plan->copy + (y - plan->copied.top) * plan->stride + (x - plan->copied.left);
}

static Span rows_of_job(Box box, int item) {
    const int top = box.top + item * ROWS_PER_JOB;
    return (Span){top, weft_min(top + ROWS_PER_JOB, box.bottom)};
}

static void copy_rows(void *context, int item, int worker) {
    (void)worker;
    const Plan *plan = context;
    const Box area = plan->shading->area;
    const int width = weft_box_width(area);
    const Span rows = rows_of_job(plan->copied, item);
    for (int y = rows.left; y < rows.right; y++) {
        uint32_t *row = copy_at(plan, area.left, y);
        weft_target_read(plan->target, area.left, (int)weft_clamp(y, area.top, area.bottom - 1),
                         width, row);
        for (int x = plan->copied.left - area.left; x < 0; x++) row[x] = row[0];
        for (int x = width; x < plan->copied.right - area.left; x++) row[x] = row[width - 1];
    }
}

static void shade_rows(void *context, int item, int worker) {
    const Plan *plan = context;
    const AreaShading *shading = plan->shading;
    const Box box = shading->box;
    const int width = weft_box_width(box);
    uint32_t *row = plan->rows + worker * plan->stride;
    const Span rows = rows_of_job(box, item);
    for (int y = rows.left; y < rows.right; y++) {
        const uint32_t *source = copy_at(plan, box.left, y);
        memcpy(row, source, (size_t)width * 4);
        shading->shade(
            &(WeftAreaSpan){row, width, box.left, y, source, plan->stride, shading->parameters});
        weft_target_write(plan->target, box.left, y, width, row);
    }
}

size_t weft_area_scratch_bytes(const AreaShading *shading, int workers) {
    const Plan plan = plan_for(shading);
    return (size_t)plan.stride * 4 * (size_t)(weft_box_height(plan.copied) + workers);
}

static int jobs_for(Box box) {
    return (weft_box_height(box) + ROWS_PER_JOB - 1) / ROWS_PER_JOB;
}

void weft_area_shade(const AreaShading *shading, const Target *target, Workers *workers,
                     void *scratch) {
    Plan plan = plan_for(shading);
    plan.target = target;
    plan.copy = scratch;
    plan.rows = plan.copy + weft_box_height(plan.copied) * plan.stride;
    const Box box = shading->box;
    const bool shared = weft_box_width(box) * weft_box_height(box) >= LEAST_SHARED_PIXELS;
    weft_workers_run(workers, shared, jobs_for(plan.copied), copy_rows, &plan);
    weft_workers_run(workers, shared, jobs_for(box), shade_rows, &plan);
}
