/* Three box filters across and three down come close to a Gaussian. They run on samples: squares of
 * pixels, counted from the area's corner, that are averaged first and interpolated afterwards. At
 * full resolution a sample is a pixel. There are three rounds of jobs:
 *
 *   1. sixteen rows of samples are read, turned into a strip, smoothed, and filed in the grid;
 *   2. each strip of the grid, which is sixteen columns, is smoothed;
 *   3. rows are collected from the grid and written.
 */
#include "src/raster/blur.h"

enum {
    BOX_PASSES = 3,
    MOST_FULL_RADIUS = 128 * 256, /* a wider box would overflow the filter's 16-bit sums */
    ROWS_PER_JOB = 32,
    LEAST_SHARED_PIXELS = 128 * 128
};

/* The samples along one axis that the written pixels are made from. */
typedef struct Axis {
    int first, count;
} Axis;

typedef struct Plan {
    Box area, box;
    int bits; /* a sample is 1 << bits pixels a side */
    BoxFilter filter;
    int reach; /* of all the passes together, in samples */
    Axis across, down;
    Axis read;        /* the rows of samples within reach, less those that only repeat an edge */
    int strips;       /* in the grid */
    int strip_length; /* of those */
    int row_slices;   /* hold a row of pixels for all the samples within reach */
    const Target *target;
    const Filters *filters;
    Slice *grid;
    Slice *benches; /* two blocks of sixteen rows for each worker */
} Plan;

/* Samples stay smaller than the deviation, or their corners would show. */
static int sample_bits(const Blur *blur) {
    static const int least_radius[MOST_SAMPLE_BITS] = {6 * 256, 12 * 256, 32 * 256, 128 * 256};
    if (!blur->downsampled && blur->radius <= MOST_FULL_RADIUS) return 0;
    int bits = 0;
    while (bits < MOST_SAMPLE_BITS && blur->radius >= least_radius[bits]) bits++;
    return bits;
}

/* The variance of a box of 2 * radius + 1 samples, in 65536ths like the others here. */
static int64_t box_variance(int64_t radius) {
    return radius * (radius + 1) * 65536 / 3;
}

static BoxFilter filter_with_variance(int64_t variance) {
    int radius = 0;
    while (box_variance(radius + 1) <= variance) radius++;
    const int64_t width = 2 * radius + 1;
    const int64_t of_ends = (int64_t)(radius + 1) * (radius + 1) * 65536;
    /* The box and its two ends share the weight in the ratio that gives the variance. */
    const int64_t box_share = of_ends - variance;
    const int64_t ends_share = variance - box_variance(radius);
    const int64_t inner = 254 * box_share / (width * (box_share + ends_share));
    const int64_t outer = (inner * width * ends_share + box_share) / (2 * box_share);
    const uint32_t total = (uint32_t)(inner * width + 2 * outer);
    return (BoxFilter){.radius = radius,
                       .inner = (uint32_t)inner,
                       .outer = (uint32_t)outer,
                       .total = total,
                       .reciprocal = ((1U << RECIPROCAL_BITS) + total - 1) / total};
}

/* Averaging and interpolating already spread a pixel by a quarter of a sample squared. */
static BoxFilter filter_for(int radius, int bits) {
    const int64_t variance = (int64_t)radius * radius / 4 >> 2 * bits;
    return filter_with_variance((variance - (bits > 0 ? 65536 / 4 : 0)) / BOX_PASSES);
}

/* The last sample whose centre is not past that of a pixel. */
static int sample_before(int pixel, int bits) {
    return (int)weft_floor_divide(pixel - (1 << bits) / 2, 1 << bits);
}

static Axis axis_for(int from, int to, int bits) {
    const int first = sample_before(from, bits);
    return (Axis){first, sample_before(to - 1, bits) + (bits > 0) + 1 - first};
}

static int slices_for(int pixels) {
    return (pixels + SLICE_PIXELS - 1) / SLICE_PIXELS;
}

static Plan plan_for(const Blur *blur) {
    const Box area = blur->area;
    const Box box = weft_box_move(blur->box, -area.left, -area.top);
    Plan plan = {.area = area, .box = blur->box, .bits = sample_bits(blur)};
    plan.filter = filter_for(blur->radius, plan.bits);
    plan.reach = BOX_PASSES * (plan.filter.radius + 1);
    plan.across = axis_for(box.left, box.right, plan.bits);
    plan.down = axis_for(box.top, box.bottom, plan.bits);

    const int first_below = ((area.bottom - area.top - 1) >> plan.bits) + 1;
    const int end = weft_min(plan.down.first + plan.down.count + plan.reach, first_below + 1);
    plan.read.first = weft_max(plan.down.first - plan.reach, -1);
    plan.read.count = end - plan.read.first;

    plan.strips = slices_for(plan.across.count);
    /* Odd numbers, so that neighbouring strips and rows do not compete for one set of the cache. */
    plan.strip_length = (plan.down.count + 2 * plan.reach + SLICE_PIXELS) | 1;
    plan.row_slices = slices_for((plan.strips * SLICE_PIXELS + 2 * plan.reach) << plan.bits) | 1;
    return plan;
}

static size_t grid_slices(const Plan *plan) {
    return (size_t)plan->strips * (size_t)plan->strip_length;
}

static size_t block_slices(const Plan *plan) {
    return (size_t)plan->row_slices * SLICE_PIXELS;
}

size_t weft_blur_scratch_bytes(const Blur *blur, int workers) {
    const Plan plan = plan_for(blur);
    return (grid_slices(&plan) + (size_t)workers * 2 * block_slices(&plan)) * sizeof(Slice);
}

static Slice *block_of(const Plan *plan, int worker, int which) {
    return plan->benches + (size_t)(2 * worker + which) * block_slices(plan);
}

static uint32_t *block_row(const Plan *plan, Slice *block, int row) {
    return (void *)(block + (ptrdiff_t)row * plan->row_slices);
}

/* Where a row of samples lies in a strip of the grid, until the strip is smoothed. */
static Slice *grid_at(const Plan *plan, int strip, int row) {
    return plan->grid + (ptrdiff_t)strip * plan->strip_length +
           (row - plan->down.first + plan->reach);
}

/* Rows of the target in 32 bits, with the area's first and last repeated outward. They are read
 * into `block` unless they can be used where they lie. */
static Rows fetch_rows(const Plan *plan, Box box, Slice *block) {
    const Target *target = plan->target;
    Rows rows = {(const uint8_t *)block, (ptrdiff_t)plan->row_slices * SLICE_BYTES,
                 box.right - box.left, box.bottom - box.top};
    if (target->kind == TARGET_DIRECT && weft_box_covers(plan->area, box)) {
        rows.first = weft_target_at(target, box.left, box.top);
        rows.pitch = target->pitch;
        return rows;
    }
    for (int i = 0; i < rows.height; i++) {
        const int y = (int)weft_clamp(box.top + i, plan->area.top, plan->area.bottom - 1);
        weft_target_read(target, box.left, y, rows.width, block_row(plan, block, i));
    }
    return rows;
}

/* Sixteen rows of samples between two columns of pixels, so far averaged downward only. */
static Rows fetch_sample_rows(const Plan *plan, int first, int left, int right, int worker) {
    const int side = 1 << plan->bits;
    const int top = plan->area.top + first * side;
    Slice *block = block_of(plan, worker, 0);
    if (side == 1) return fetch_rows(plan, (Box){left, top, right, top + SLICE_PIXELS}, block);
    for (int i = 0; i < SLICE_PIXELS; i++) {
        const Box box = {left, top + i * side, right, top + (i + 1) * side};
        const Rows rows = fetch_rows(plan, box, block_of(plan, worker, 1));
        plan->filters->average(&rows, plan->bits, (uint8_t *)block_row(plan, block, i));
    }
    return (Rows){block->bytes, (ptrdiff_t)plan->row_slices * SLICE_BYTES, right - left,
                  SLICE_PIXELS};
}

/* Fills a strip outward from the part of it that is there. */
static void extend(Slice *strip, int length, Axis part) {
    const int end = part.first + part.count;
    for (int i = 0; i < part.first; i++) strip[i] = strip[part.first];
    for (int i = end; i < length; i++) strip[i] = strip[end - 1];
}

/* Leaves `count` slices at the start of a strip that has `reach` more on each side. */
static void smooth_strip(const Plan *plan, Slice *strip, int count) {
    for (int left = BOX_PASSES - 1; left >= 0; left--) {
        plan->filters->smooth(&plan->filter, strip, count + left * 2 * (plan->filter.radius + 1));
    }
}

static void blur_across(void *context, int item, int worker) {
    const Plan *plan = context;
    const Filters *filters = plan->filters;
    const int top = plan->read.first + item * SLICE_PIXELS;
    const int side = 1 << plan->bits;
    const int samples = plan->across.count + 2 * plan->reach;
    const int start = plan->area.left + (plan->across.first - plan->reach) * side;
    const int left = weft_max(plan->area.left, start);
    const int right = weft_min(plan->area.right, start + samples * side);
    Slice *strip = block_of(plan, worker, 1);

    const Rows rows = fetch_sample_rows(plan, top, left, right, worker);
    filters->transpose(&rows, strip[left - start].bytes, SLICE_BYTES);
    extend(strip, samples * side, (Axis){left - start, right - left});
    for (ptrdiff_t i = 0; side > 1 && i < samples; i++) {
        const Rows sample = {strip[i * side].bytes, SLICE_BYTES, SLICE_PIXELS, side};
        filters->average(&sample, plan->bits, strip[i].bytes);
    }
    smooth_strip(plan, strip, plan->across.count);
    for (int i = 0; i < plan->strips; i++, strip += SLICE_PIXELS) {
        const Rows square = {strip->bytes, SLICE_BYTES, SLICE_PIXELS, SLICE_PIXELS};
        filters->transpose(&square, grid_at(plan, i, top)->bytes, SLICE_BYTES);
    }
}

static void blur_down(void *context, int item, int worker) {
    (void)worker;
    const Plan *plan = context;
    const int start = plan->down.first - plan->reach;
    Slice *strip = grid_at(plan, item, start);
    extend(strip, plan->down.count + 2 * plan->reach,
           (Axis){plan->read.first - start, plan->read.count});
    smooth_strip(plan, strip, plan->down.count);
}

/* A row of finished samples. */
static void collect(const Plan *plan, int row, uint8_t *to) {
    plan->filters->join(grid_at(plan, 0, row - plan->reach), plan->strip_length,
                        plan->target->alpha_bits, to, plan->across.count);
}

/* A row of the box is made where this says, and then given to close_row. */
static uint8_t *open_row(const Plan *plan, int y, Slice *spare) {
    const Target *target = plan->target;
    return target->kind == TARGET_DIRECT ? weft_target_at(target, plan->box.left, y) : spare->bytes;
}

static void close_row(const Plan *plan, int y, Slice *spare) {
    if (plan->target->kind == TARGET_DIRECT) return;
    weft_target_write(plan->target, plan->box.left, y, plan->box.right - plan->box.left,
                      block_row(plan, spare, 0));
}

static void write_full(void *context, int item, int worker) {
    const Plan *plan = context;
    const int top = plan->box.top + item * ROWS_PER_JOB;
    Slice *spare = block_of(plan, worker, 0);
    for (int y = top; y < weft_min(top + ROWS_PER_JOB, plan->box.bottom); y++) {
        collect(plan, y - plan->area.top, open_row(plan, y, spare));
        close_row(plan, y, spare);
    }
}

/* Makes a row of samples as wide as the box. */
static void enlarge_row(const Plan *plan, int sample_row, Slice *spare, uint32_t *to) {
    const int side = 1 << plan->bits;
    const int start = plan->box.left - plan->area.left - side / 2 - plan->across.first * side;
    collect(plan, sample_row, spare->bytes);
    plan->filters->enlarge(spare->bytes, plan->bits, start, (uint8_t *)to,
                           plan->box.right - plan->box.left);
}

static void write_enlarged(void *context, int item, int worker) {
    const Plan *plan = context;
    const Box box = plan->box;
    const int top = box.top + item * ROWS_PER_JOB;
    const int side = 1 << plan->bits;
    Slice *spare = block_of(plan, worker, 1);
    uint32_t *upper = block_row(plan, block_of(plan, worker, 0), 0);
    uint32_t *lower = block_row(plan, block_of(plan, worker, 0), 1);

    enlarge_row(plan, sample_before(top - plan->area.top, plan->bits), spare, lower);
    for (int y = top; y < weft_min(top + ROWS_PER_JOB, box.bottom); y++) {
        const int sample = sample_before(y - plan->area.top, plan->bits);
        const int phase = y - plan->area.top - side / 2 - sample * side;
        if (y == top || phase == 0) {
            uint32_t *used = upper;
            upper = lower;
            lower = used;
            enlarge_row(plan, sample + 1, spare, lower);
        }
        const Rows pair = {(const uint8_t *)upper, (lower - upper) * 4, box.right - box.left, 2};
        const int weight = (2 * phase + 1) * 128 / side;
        plan->filters->mix_rows(&pair, (uint32_t)weight, plan->target->alpha_bits,
                                open_row(plan, y, spare));
        close_row(plan, y, spare);
    }
}

void weft_blur_target(const Blur *blur, const Target *target, Workers *workers, void *scratch) {
    Plan plan = plan_for(blur);
    plan.target = target;
    plan.filters = target->kernels->filters;
    plan.grid = scratch;
    plan.benches = plan.grid + grid_slices(&plan);

    const int height = plan.box.bottom - plan.box.top;
    const bool shared = (plan.box.right - plan.box.left) * height >= LEAST_SHARED_PIXELS;
    weft_workers_run(workers, shared, slices_for(plan.read.count), blur_across, &plan);
    weft_workers_run(workers, shared, plan.strips, blur_down, &plan);
    weft_workers_run(workers, shared, (height + ROWS_PER_JOB - 1) / ROWS_PER_JOB,
                     plan.bits > 0 ? write_enlarged : write_full, &plan);
}
