#include "blitters/encode.h"

#include "src/base/memory.h"
#include "src/base/pixel.h"

#include <weft/palette.h>

static const uint32_t *row_of(const Image *image, int y) {
    return (const void *)weft_image_at(image, 0, y);
}

static size_t tag_bytes(const Image *image, size_t pixels) {
    return image->tags ? weft_align_size((pixels + TAG_PADDING) * sizeof(Tag), 4) : 0;
}

/* Copies pixels and their tags to place `to` of an encoding. */
static void copy_pixels(const Image *image, WeftPoint from, int count, uint32_t *pixels, Tag *tags,
                        size_t to) {
    memcpy(pixels + to, row_of(image, from.y) + from.x, (size_t)count * sizeof *pixels);
    if (!tags) return;
    memcpy(tags + to, image->tags + (ptrdiff_t)from.y * image->width + from.x,
           (size_t)count * sizeof *tags);
}

static int next_visible(const uint32_t *row, int x, int width) {
    while (x < width && row[x] == 0) x++;
    return x;
}

static bool has_translucent(const uint32_t *pixels, int count) {
    uint32_t found = 0;
    /* Taking 1 leaves zero and the opaque pixels on top. */
    for (int i = 0; i < count; i++) found |= pixels[i] - 1 < ALPHA_BITS - 1;
    return found;
}

/* A second list costs a mispredicted branch, which is as much as blending this many runs. */
enum {
    FEWEST_COPIES = 8
};

static size_t silhouette_words(const Image *image) {
    return (size_t)image->width * (size_t)((image->height + SILHOUETTE_ROWS - 1) / SILHOUETTE_ROWS);
}

/* Of the Runs, its rows and its places. */
static size_t index_bytes(const Image *image, size_t runs) {
    return weft_align_size(sizeof(Runs) + (size_t)(image->height + 1) * sizeof(RunRow) +
                               runs * sizeof(RunPlace),
                           LINE_BYTES);
}

RunPlan weft_plan_runs(const Image *image, int length) {
    RunPlan plan = {.length = length};
    const int width = image->width;
    for (int y = 0; y < image->height; y++) {
        const uint32_t *row = row_of(image, y);
        for (int x = 0; (x = next_visible(row, x, width)) < width; x += length) {
            const bool blends =
                !image->crisp && has_translucent(row + x, weft_min(length, width - x));
            plan.blends += blends;
            plan.copies += !blends;
        }
        for (int x = 0; x < width; x++) plan.opaque_pixels += row[x] >= ALPHA_BITS;
    }
    const size_t runs = plan.copies + plan.blends;
    if (plan.blends > 0 && plan.copies < FEWEST_COPIES) {
        plan.copies = 0;
        plan.blends = runs;
    }
    const size_t pixels = runs * (size_t)length;
    plan.bytes =
        index_bytes(image, runs) + pixels * 4 + tag_bytes(image, pixels) +
        (plan.opaque_pixels > 0 ? (2 * silhouette_words(image) + (size_t)length) * sizeof(uint32_t)
                                : 0);
    return plan;
}

static Silhouette write_silhouette(const Image *image, uint32_t *words) {
    uint32_t *opaque = words + silhouette_words(image);
    for (int y = 0; y < image->height; y++) {
        const uint32_t *row = row_of(image, y);
        const ptrdiff_t first = (ptrdiff_t)(y / SILHOUETTE_ROWS) * image->width;
        const uint32_t bit = 1U << y % SILHOUETTE_ROWS;
        for (int x = 0, width = image->width; x < width; x++) {
            words[first + x] |= row[x] != 0 ? bit : 0;
            opaque[first + x] |= row[x] >= ALPHA_BITS ? bit : 0;
        }
    }
    return (Silhouette){words, opaque, image->width, 0};
}

static IndexRange shaded_among(const uint32_t *pixels, const Tag *tags, size_t first, size_t end) {
    IndexRange range = {WEFT_PALETTE_SIZE, 0};
    for (size_t i = first; i < end; i++) {
        if (tags[i] == 0 || (tags[i] >> 8 == 255 && pixels[i] >= ALPHA_BITS)) continue;
        range.first = (int16_t)weft_min(range.first, tags[i] & 255);
        range.end = (int16_t)weft_max(range.end, (tags[i] & 255) + 1);
    }
    return range;
}

const Runs *weft_write_runs(const Image *image, const RunPlan *plan, void *bytes) {
    const int width = image->width;
    const int length = plan->length;
    const size_t count = plan->copies + plan->blends;
    Runs *written = memset(bytes, 0, plan->bytes);
    RunRow *rows = (void *)(written + 1);
    RunPlace *places = (void *)(rows + image->height + 1);
    uint32_t *pixels = (void *)((uint8_t *)bytes + index_bytes(image, count));
    uint8_t *rest = (void *)(pixels + count * (size_t)length);
    Tag *tags = image->tags ? (void *)rest : NULL;
    Runs runs = {.rows = rows, .places = places, .pixels = pixels, .tags = tags};

    RunRow next = {0, (uint32_t)plan->copies};
    for (int y = 0; y < image->height; y++) {
        const uint32_t *row = row_of(image, y);
        rows[y] = next;
        for (int x = 0; (x = next_visible(row, x, width)) < width; x += length) {
            const int taken = weft_min(length, width - x);
            const bool blends =
                plan->copies == 0 || (!image->crisp && has_translucent(row + x, taken));
            const size_t run = blends ? next.blend++ : next.copy++;
            places[run] = (RunPlace){(uint16_t)x, (uint16_t)y};
            copy_pixels(image, (WeftPoint){x, y}, taken, pixels, tags, run * (size_t)length);
            runs.reach = weft_max(runs.reach, x + length);
        }
    }
    rows[image->height] = next;
    if (tags) {
        const size_t copied = plan->copies * (size_t)length;
        runs.shaded_copies = shaded_among(pixels, tags, 0, copied);
        runs.shaded_blends = shaded_among(pixels, tags, copied, count * (size_t)length);
    }
    if (plan->opaque_pixels > 0) {
        runs.silhouette =
            write_silhouette(image, (void *)(rest + tag_bytes(image, count * (size_t)length)));
        runs.silhouette.opaque_pixels = plan->opaque_pixels;
    }
    *written = runs;
    return written;
}

/* A run ends only where what follows is long enough to repay starting another. */
enum {
    LEAST_GAP = 32,
    LEAST_COPY = 64
};

static int opaque_length(const uint32_t *row, int x, int width) {
    int end = x;
    while (end < width && row[end] >= ALPHA_BITS) end++;
    return end - x;
}

/* Where blending ends: at the last visible pixel before a long gap or a long opaque stretch. */
static int blend_end(const uint32_t *row, int x, int width) {
    int gap = 0;
    int solid = 0;
    for (; x < width && gap < LEAST_GAP && solid < LEAST_COPY; x++) {
        gap = (gap + 1) & -(row[x] == 0);
        solid = (solid + 1) & -(row[x] >= ALPHA_BITS);
    }
    if (solid < LEAST_COPY) return x - gap;
    for (x -= solid; row[x - 1] == 0;) x--;
    return x;
}

/* The run that starts at a visible pixel. */
static LongRun long_run_from(const uint32_t *row, int x, int width) {
    const int solid = opaque_length(row, x, width);
    const bool opaque = solid >= LEAST_COPY || x + solid == width;
    const int length = opaque ? solid : blend_end(row, x + solid, width) - x;
    return (LongRun){.x = (uint16_t)x, .length = (uint16_t)length, .opaque = opaque};
}

LongRunPlan weft_plan_long_runs(const Image *image) {
    LongRunPlan plan = {0};
    for (int y = 0; y < image->height; y++) {
        const uint32_t *row = row_of(image, y);
        for (int x = 0; (x = next_visible(row, x, image->width)) < image->width;) {
            const LongRun run = long_run_from(row, x, image->width);
            plan.runs++;
            plan.pixels += run.length;
            x += run.length;
        }
    }
    plan.bytes = LINE_BYTES + plan.pixels * 4 + tag_bytes(image, plan.pixels) +
                 plan.runs * sizeof(LongRun) + (size_t)(image->height + 1) * sizeof(uint32_t);
    return plan;
}

const LongRuns *weft_write_long_runs(const Image *image, const LongRunPlan *plan, void *bytes) {
    _Static_assert(sizeof(LongRuns) <= LINE_BYTES, "the pixels start on the next line");
    LongRuns *written = memset(bytes, 0, plan->bytes);
    uint32_t *pixels = (void *)((uint8_t *)bytes + LINE_BYTES);
    LongRun *runs = (void *)(pixels + plan->pixels);
    uint32_t *rows = (void *)(runs + plan->runs);
    Tag *tags = image->tags ? (void *)(rows + image->height + 1) : NULL;

    uint32_t count = 0;
    uint32_t start = 0;
    for (int y = 0; y < image->height; y++) {
        const uint32_t *row = row_of(image, y);
        rows[y] = count;
        for (int x = 0; (x = next_visible(row, x, image->width)) < image->width;) {
            const LongRun found = long_run_from(row, x, image->width);
            /* Member by member, so that the padding stays zero for hashing. */
            LongRun *run = &runs[count++];
            run->start = start;
            run->x = found.x;
            run->y = (uint16_t)y;
            run->length = found.length;
            run->opaque = found.opaque;
            copy_pixels(image, (WeftPoint){x, y}, found.length, pixels, tags, start);
            start += found.length;
            x += found.length;
        }
    }
    rows[image->height] = count;
    *written = (LongRuns){.rows = rows, .runs = runs, .pixels = pixels, .tags = tags};
    return written;
}
