#include "src/render/bands.h"

#include "src/render/band_part.h"

enum {
    BAND_BYTES = 512 * 1024,      /* about half of a second-level cache */
    WHOLE_BYTES = 2 * BAND_BYTES, /* a target this small is not cut, unless for threads */
    LEAST_BAND_ROWS = 32,
    BANDS_A_THREAD = 4, /* at least, so that the threads finish together */

    /* Work is counted in pixels copied. Less than this does not repay waking a thread. */
    SHARED_WORK = 1 << 20,
    OP_WORK = 128,
    SLOW_PIXEL_WORK = 4,

    WIDE_OPS_A_ROW = 4,
    CULL_OVERDRAW = 4,
    CULL_SAMPLE = 31, /* one op in this many */
};

typedef struct BinnedPass {
    const Pass *pass;
    const Bands *bands;
    int shift; /* from a row to its band */
    const Op *last_wide;
    PartScratch layout;
    uint8_t *scratch; /* each worker's layout in turn */
} BinnedPass;

uint8_t *weft_bands_scratch(Bands *bands, size_t size) {
    uint8_t *scratch = weft_reserve(bands->scratch, &bands->scratch_capacity, size + LINE_BYTES, 1);
    if (!scratch) return NULL;
    bands->scratch = scratch;
    return weft_align_line(scratch);
}

void weft_bands_free(Bands *bands) {
    weft_free(bands->starts);
    weft_free(bands->entries);
    weft_free(bands->parts);
    weft_free(bands->scratch);
}

static uint64_t area_of(Box box) {
    return (uint64_t)weft_box_width(box) * (uint64_t)weft_box_height(box);
}

static bool has_work(const Pass *pass, uint64_t enough) {
    const bool direct = pass->target->kind == TARGET_DIRECT;
    uint64_t work = 0;
    for (size_t i = 0; i < pass->count && work < enough; i++) {
        const Op *op = &pass->commands[i].op;
        const bool quick = direct && !op->effects->shade;
        work += OP_WORK + area_of(weft_op_box(op)) *
                              (quick ? weft_op_traits(op)->pixel_cost : SLOW_PIXEL_WORK);
    }
    return work >= enough;
}

/* With damage tracking, only the parts' share of the work is done. */
static bool has_work_in(const Pass *pass, const Box *parts, int count) {
    uint64_t area = 1;
    for (int i = 0; i < count; i++) area += area_of(parts[i]);
    return has_work(pass, SHARED_WORK * area_of(pass->clip) / area);
}

/* Whether, going by a sample of the ops, opaque sprites cover the target several times over. */
static bool is_worth_culling(const Pass *pass) {
    if (!pass->target->kernels->cull) return false;
    uint64_t opaque = 0;
    for (size_t i = CULL_SAMPLE / 2; i < pass->count; i += CULL_SAMPLE) {
        const Silhouette *silhouette = weft_op_silhouette(&pass->commands[i].op);
        if (silhouette) opaque += silhouette->opaque_pixels;
    }
    return opaque * CULL_SAMPLE >= CULL_OVERDRAW * area_of(pass->clip);
}

/* Each part of a damaged band walks all of the band's ops, so those bands are the lowest. */
static int band_shift(const Pass *pass, bool culls, int threads) {
    if (culls) return weft_highest_bit(SILHOUETTE_ROWS);
    if (pass->damage) return weft_highest_bit(LEAST_BAND_ROWS);
    const Box clip = pass->clip;
    int rows =
        area_of(clip) * 4 <= WHOLE_BYTES ? 2 * clip.bottom : BAND_BYTES / 4 / weft_box_width(clip);
    if (threads > 1) rows = weft_min(rows, weft_box_height(clip) / BANDS_A_THREAD / threads);
    return weft_highest_bit((uint32_t)weft_max(rows, LEAST_BAND_ROWS));
}

/* Counts the ops in each band, and leaves each band's start one place late, from where filling
 * the band moves it on to the start of the next. Returns the total. */
static size_t count_entries(const Pass *pass, int shift, size_t *starts, size_t bands) {
    if (bands == 1) return pass->count;
    const Command *end = pass->commands + pass->count;
    for (const Command *command = pass->commands; command < end; command++) {
        starts[(command->op.box.top >> shift) + 1]++;
        starts[((command->op.box.bottom - 1) >> shift) + 2]--;
    }
    size_t total = 0;
    for (size_t band = 1, in_band = 0; band <= bands; band++) {
        in_band += starts[band];
        starts[band] = total;
        total += in_band;
    }
    return total;
}

static void fill_entries(const Pass *pass, int shift, size_t *starts, size_t bands,
                         const Op **entries) {
    const Command *end = pass->commands + pass->count;
    if (bands == 1) {
        for (const Command *command = pass->commands; command < end; command++) {
            *entries++ = &command->op;
        }
        starts[1] = pass->count;
        return;
    }
    for (const Command *command = pass->commands; command < end; command++) {
        const int last = (command->op.box.bottom - 1) >> shift;
        for (int band = command->op.box.top >> shift; band <= last; band++) {
            entries[starts[band + 1]++] = &command->op;
        }
    }
}

static WeftStatus bin(Bands *bands, const Pass *pass, int shift) {
    const size_t count = (size_t)((pass->clip.bottom - 1) >> shift) + 1;
    size_t *starts =
        weft_reserve(bands->starts, &bands->starts_capacity, count + 2, sizeof *starts);
    if (!starts) return WEFT_ERROR_MEMORY;
    bands->starts = memset(starts, 0, (count + 2) * sizeof *starts);
    const size_t total = count_entries(pass, shift, starts, count);
    const Op **entries = weft_reserve(bands->entries, &bands->entries_capacity,
                                      total + BATCH_LOOKAHEAD, sizeof(Op *));
    if (!entries) return WEFT_ERROR_MEMORY;
    bands->entries = entries;
    fill_entries(pass, shift, starts, count, entries);
    for (size_t i = 0; i < BATCH_LOOKAHEAD; i++) entries[total + i] = NULL;
    return WEFT_OK;
}

/* Where pixels are converted on the way in or out, that is kept to the bounding box of the ops. It
 * does not depend on the bands, since converting may change pixels that nothing is drawn on. */
static Box bounds_of(const Pass *pass) {
    const Box clip = pass->clip;
    if (pass->target->kind == TARGET_DIRECT) return clip;
    Box bounds = weft_op_box(&pass->commands[0].op);
    for (size_t i = 1; i < pass->count && !weft_box_covers(bounds, clip); i++) {
        bounds = weft_box_unite(bounds, weft_op_box(&pass->commands[i].op));
    }
    return bounds;
}

/* Lists the parts of the bands that are to be drawn. Returns their count, or -1. */
static int list_parts(Bands *bands, const Pass *pass, int shift) {
    const Box bounds = bounds_of(pass);
    int count = 0;
    for (int band = bounds.top >> shift; band <= (bounds.bottom - 1) >> shift; band++) {
        const Box box = weft_box_intersect(
            bounds, (Box){bounds.left, band << shift, bounds.right, (band + 1) << shift});
        const size_t most = pass->damage ? weft_damage_most_parts(pass->damage, box) : 1;
        Box *parts =
            weft_reserve(bands->parts, &bands->parts_capacity, (size_t)count + most, sizeof *parts);
        if (!parts) return -1;
        bands->parts = parts;
        parts[count] = box;
        count += pass->damage ? weft_damage_list_parts(pass->damage, box, parts + count) : 1;
    }
    return count;
}

static BandPart part_at(const BinnedPass *binned, int number) {
    const Bands *bands = binned->bands;
    const size_t *start = &bands->starts[bands->parts[number].top >> binned->shift];
    return (BandPart){bands->entries + start[0], start[1] - start[0], bands->parts[number],
                      binned->last_wide};
}

static void draw_part(void *context, int item, int worker) {
    const BinnedPass *binned = context;
    weft_part_draw(binned->pass, part_at(binned, item), &binned->layout,
                   binned->scratch + (size_t)worker * binned->layout.bytes);
}

static size_t most_ops(const BinnedPass *binned, int parts) {
    size_t most = 0;
    for (int i = 0; i < parts; i++) {
        if (part_at(binned, i).count > most) most = part_at(binned, i).count;
    }
    return most;
}

static const Op *last_wide_op(const Pass *pass) {
    const int wide = weft_box_width(pass->clip) / WIDE_OPS_A_ROW;
    const Command *command = pass->commands + pass->count - 1;
    while (command > pass->commands && command->op.box.right - command->op.box.left < wide) {
        command--;
    }
    return &command->op;
}

int weft_bands_draw(Bands *bands, const Pass *pass) {
    int workers = weft_workers_count(pass->workers);
    if (workers > 1 && !has_work(pass, SHARED_WORK)) workers = 1;
    const bool culls = is_worth_culling(pass);
    BinnedPass binned = {pass, bands, .shift = band_shift(pass, culls, workers),
                         last_wide_op(pass)};
    const int parts =
        bin(bands, pass, binned.shift) == WEFT_OK ? list_parts(bands, pass, binned.shift) : -1;
    if (parts < 0) return 0;
    if (workers > 1 && pass->damage && !has_work_in(pass, bands->parts, parts)) workers = 1;

    binned.layout =
        weft_part_scratch(pass, 1 << binned.shift, culls ? most_ops(&binned, parts) : 0);
    binned.scratch = weft_bands_scratch(bands, binned.layout.bytes * (size_t)workers);
    if (!binned.scratch) return 0;
    for (int i = 0; i < workers; i++) {
        memset(binned.scratch + (size_t)i * binned.layout.bytes + binned.layout.shapes, 0,
               pass->scratch_bytes);
    }
    return weft_workers_run(pass->workers, workers > 1, parts, draw_part, &binned);
}
