#include "src/canvas/bands.h"

#include "src/canvas/tile.h"

enum {
    BAND_BYTES = 512 * 1024,      /* about half of a second-level cache */
    WHOLE_BYTES = 2 * BAND_BYTES, /* a target this small is not cut, unless for threads */
    BANDS_A_THREAD = 4,           /* at least, so that the threads finish together */

    /* Work is counted in pixels copied. Less than this does not repay waking a thread. */
    SHARED_WORK = 1 << 20,
    OP_WORK = 128,
    SLOW_PIXEL_WORK = 4,

    CULL_OVERDRAW = 4,
    CULL_SAMPLE = 31, /* one op in this many */
};

/* A pass, binned. */
typedef struct Round {
    const Surface *surface;
    const Bands *bands;
    int shift; /* from a row to its band */
    TileRoom room;
    uint8_t *scratch; /* each worker's room in turn */
} Round;

uint8_t *weft_bands_scratch(Bands *bands, size_t size) {
    uint8_t *scratch = weft_reserve(bands->scratch, &bands->scratch_capacity, size + LINE_BYTES, 1);
    if (!scratch) return NULL;
    bands->scratch = scratch;
    return weft_align_line(scratch);
}

void weft_bands_free(Bands *bands) {
    weft_free(bands->starts);
    weft_free(bands->entries);
    weft_free(bands->tiles);
    weft_free(bands->scratch);
}

static uint64_t area_of(Box box) {
    return (uint64_t)weft_box_width(box) * (uint64_t)weft_box_height(box);
}

static bool has_work(const Pass *pass, uint64_t enough) {
    const bool direct = pass->surface->target.kind == TARGET_DIRECT;
    uint64_t work = 0;
    for (size_t i = 0; i < pass->count && work < enough; i++) {
        const Op *op = &pass->commands[i].op;
        const bool quick = direct && op->kind != OP_WARP && !op->paint->shade;
        work += OP_WORK + area_of(weft_op_box(op)) * (quick ? 1 : SLOW_PIXEL_WORK);
    }
    return work >= enough;
}

/* With damage tracking, only the tiles' share of the work is done. */
static bool has_work_in(const Pass *pass, const Box *tiles, int count) {
    uint64_t area = 1;
    for (int i = 0; i < count; i++) area += area_of(tiles[i]);
    return has_work(pass, SHARED_WORK * area_of(pass->surface->clip) / area);
}

/* Whether, going by a sample of the ops, opaque sprites cover the target several times over. */
static bool is_worth_culling(const Pass *pass) {
    if (!pass->surface->target.painter.kernels->cull) return false;
    uint64_t opaque = 0;
    for (size_t i = CULL_SAMPLE / 2; i < pass->count; i += CULL_SAMPLE) {
        const Op *op = &pass->commands[i].op;
        if (op->kind != OP_RUNS || !weft_op_is_plain(op)) continue;
        opaque += op->subject.runs->silhouette.opaque_pixels;
    }
    return opaque * CULL_SAMPLE >= CULL_OVERDRAW * area_of(pass->surface->clip);
}

static int band_shift(Box clip, int threads) {
    int rows =
        area_of(clip) * 4 <= WHOLE_BYTES ? 2 * clip.bottom : BAND_BYTES / 4 / weft_box_width(clip);
    if (threads > 1) rows = weft_min(rows, weft_box_height(clip) / BANDS_A_THREAD / threads);
    return weft_highest_bit((uint32_t)weft_max(rows, BAND_ROWS));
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
    const size_t count = (size_t)((pass->surface->clip.bottom - 1) >> shift) + 1;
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
    const Box clip = pass->surface->clip;
    if (pass->surface->target.kind == TARGET_DIRECT) return clip;
    Box bounds = weft_op_box(&pass->commands[0].op);
    for (size_t i = 1; i < pass->count && !weft_box_covers(bounds, clip); i++) {
        bounds = weft_box_unite(bounds, weft_op_box(&pass->commands[i].op));
    }
    return bounds;
}

/* Lists the parts of the bands that are to be drawn. Returns their count, or -1. */
static int list_tiles(Bands *bands, const Pass *pass, int shift) {
    const Box bounds = bounds_of(pass);
    const Damage *damage = pass->damage;
    const int last = (bounds.bottom - 1) >> shift;
    const size_t most = (size_t)(last + 1) * (size_t)(damage ? (damage->columns + 1) / 2 : 1);
    Box *tiles = weft_reserve(bands->tiles, &bands->tiles_capacity, most, sizeof *tiles);
    if (!tiles) return -1;
    bands->tiles = tiles;
    int count = 0;
    for (int band = bounds.top >> shift; band <= last; band++) {
        Box run = {bounds.left, band << shift, bounds.right, (band + 1) << shift};
        if (!damage) tiles[count++] = weft_box_intersect(run, bounds);
        for (int column = 0;
             damage && weft_damage_next_run(damage, band, &column, MARK_REDRAW, &run);) {
            tiles[count] = weft_box_intersect(run, bounds);
            count += !weft_box_is_empty(tiles[count]);
        }
    }
    return count;
}

static Tile tile_at(const Round *round, int number) {
    const Bands *bands = round->bands;
    const size_t *start = &bands->starts[bands->tiles[number].top >> round->shift];
    return (Tile){bands->entries + start[0], start[1] - start[0], bands->tiles[number]};
}

static void draw_tile(void *context, int item, int worker) {
    const Round *round = context;
    weft_tile_draw(round->surface, tile_at(round, item), &round->room,
                   round->scratch + (size_t)worker * round->room.bytes);
}

static size_t most_ops(const Round *round, int tiles) {
    size_t most = 0;
    for (int i = 0; i < tiles; i++) {
        if (tile_at(round, i).count > most) most = tile_at(round, i).count;
    }
    return most;
}

int weft_bands_draw(Bands *bands, const Pass *pass) {
    const Surface *surface = pass->surface;
    int workers = weft_workers_count(pass->workers);
    if (workers > 1 && !has_work(pass, SHARED_WORK)) workers = 1;
    const bool culls = is_worth_culling(pass);
    Round round = {surface, bands,
                   .shift = culls || pass->damage ? CELL_BITS : band_shift(surface->clip, workers)};
    const int tiles =
        bin(bands, pass, round.shift) == WEFT_OK ? list_tiles(bands, pass, round.shift) : -1;
    if (tiles < 0) return 0;
    if (workers > 1 && pass->damage && !has_work_in(pass, bands->tiles, tiles)) workers = 1;

    round.room = weft_tile_room(surface, 1 << round.shift, culls ? most_ops(&round, tiles) : 0,
                                pass->scratch_bytes);
    round.scratch = weft_bands_scratch(bands, round.room.bytes * (size_t)workers);
    if (!round.scratch) return 0;
    for (int i = 0; i < workers; i++) {
        memset(round.scratch + (size_t)i * round.room.bytes + round.room.shapes, 0,
               pass->scratch_bytes);
    }
    return weft_workers_run(pass->workers, workers > 1, tiles, draw_tile, &round);
}
