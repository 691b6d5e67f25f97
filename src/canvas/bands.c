#include "src/canvas/bands.h"

enum {
    BAND_BYTES = 512 * 1024, /* about half of a second-level cache */
    BANDS_A_THREAD = 4,      /* at least, so that the threads finish together */

    /* Work is counted in pixels copied. Less than this does not repay waking a thread. */
    SHARED_WORK = 1 << 19,
    OP_WORK = 128,
    SLOW_PIXEL_WORK = 4,
};

/* A pass, binned. */
typedef struct Round {
    const Pass *pass;
    const Bands *bands;
    int shift; /* from a row to its band */
    uint8_t *scratch;
    size_t stage_bytes, worker_bytes; /* each worker has a stage, then scratch for shapes */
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

/* Stops counting at `enough`. */
static uint64_t work_of(const Pass *pass, uint64_t enough) {
    const bool direct = pass->surface->target.kind == TARGET_DIRECT;
    uint64_t work = 0;
    for (size_t i = 0; i < pass->count && work < enough; i++) {
        const Op *op = &pass->commands[i].op;
        const bool quick = direct && op->kind != OP_WARP && !op->paint->shade;
        work += OP_WORK + area_of(weft_op_box(op)) * (quick ? 1 : SLOW_PIXEL_WORK);
    }
    return work;
}

static int band_shift(const Pass *pass, int threads) {
    const Box clip = pass->surface->clip;
    const int rows =
        weft_min(BAND_BYTES / 4 / weft_box_width(clip),
                 threads > 1 ? weft_box_height(clip) / BANDS_A_THREAD / threads : WEFT_MAX_SIDE);
    int shift = CELL_BITS;
    while (!pass->damage && 2 << shift <= rows) shift++;
    return shift;
}

static WeftStatus bin(Bands *bands, const Pass *pass, int shift) {
    const size_t count = (size_t)((pass->surface->clip.bottom - 1) >> shift) + 1;
    size_t *starts =
        weft_reserve(bands->starts, &bands->starts_capacity, count + 2, sizeof *starts);
    if (!starts) return WEFT_ERROR_MEMORY;
    bands->starts = memset(starts, 0, (count + 2) * sizeof *starts);

    /* First the change in the count from band to band; then each band's start, one place late, from
     * where filling the band moves it on to the start of the next. */
    for (size_t i = 0; i < pass->count; i++) {
        const SmallBox box = pass->commands[i].op.box;
        starts[(box.top >> shift) + 1]++;
        starts[((box.bottom - 1) >> shift) + 2]--;
    }
    size_t total = 0;
    for (size_t band = 1, in_band = 0; band <= count; band++) {
        in_band += starts[band];
        starts[band] = total;
        total += in_band;
    }
    const Op **entries =
        weft_reserve(bands->entries, &bands->entries_capacity, total, sizeof(Op *));
    if (!entries) return WEFT_ERROR_MEMORY;
    bands->entries = entries;
    for (size_t i = 0; i < pass->count; i++) {
        const Op *op = &pass->commands[i].op;
        const int last = (op->box.bottom - 1) >> shift;
        for (int band = op->box.top >> shift; band <= last; band++)
            entries[starts[band + 1]++] = op;
    }
    return WEFT_OK;
}

/* Lists the parts of the bands that are to be drawn. Returns their count, or -1. */
static int list_tiles(Bands *bands, const Pass *pass, int shift) {
    const Box clip = pass->surface->clip;
    const Damage *damage = pass->damage;
    const int last = (clip.bottom - 1) >> shift;
    const size_t most = (size_t)(last + 1) * (size_t)(damage ? (damage->columns + 1) / 2 : 1);
    Box *tiles = weft_reserve(bands->tiles, &bands->tiles_capacity, most, sizeof *tiles);
    if (!tiles) return -1;
    bands->tiles = tiles;
    int count = 0;
    for (int band = clip.top >> shift; band <= last; band++) {
        if (bands->starts[band] == bands->starts[band + 1]) continue;
        Box run = {clip.left, band << shift, clip.right, (band + 1) << shift};
        if (!damage) tiles[count++] = weft_box_intersect(run, clip);
        for (int column = 0;
             damage && weft_damage_next_run(damage, band, &column, MARK_REDRAW, &run);) {
            tiles[count] = weft_box_intersect(run, clip);
            count += !weft_box_is_empty(tiles[count]);
        }
    }
    return count;
}

/* The ops of one band, and the part of it to draw. */
typedef struct Tile {
    const Op *const *ops;
    size_t count;
    Box box;
} Tile;

static void draw_ops(const Painter *painter, const Tile *tile) {
    for (size_t i = 0; i < tile->count; i++) {
        const Box box = weft_box_intersect(weft_op_box(tile->ops[i]), tile->box);
        if (!weft_box_is_empty(box)) weft_op_draw(painter, tile->ops[i], box);
    }
}

/* What is converted on the way in or out is kept to the part of a tile that its ops touch. */
static Box touched(const Tile *tile) {
    Box bounds = {FAR_AWAY, FAR_AWAY, 0, 0};
    for (size_t i = 0; i < tile->count && !weft_box_covers(bounds, tile->box); i++) {
        const Box box = weft_box_intersect(weft_op_box(tile->ops[i]), tile->box);
        if (!weft_box_is_empty(box)) bounds = weft_box_unite(bounds, box);
    }
    return bounds;
}

static void draw_staged(const Target *target, const Tile *tile, uint32_t *stage) {
    const Op *first = tile->ops[0];
    const Painter painter = weft_target_stage(target, tile->box, stage);
    if (!weft_op_overwrites(first) || !weft_box_covers(weft_op_box(first), tile->box)) {
        weft_target_read_box(target, tile->box, stage);
    }
    draw_ops(&painter, tile);
    weft_target_write_box(target, tile->box, stage);
}

static void draw_indexed(const Target *target, const Tile *tile) {
    for (size_t i = 0; i < tile->count; i++) {
        const Box box = weft_box_intersect(weft_op_box(tile->ops[i]), tile->box);
        if (!weft_box_is_empty(box))
            weft_op_draw_indexed(&target->painter, target->matcher, tile->ops[i], box);
    }
}

static void draw_tile(void *context, int item, int worker) {
    const Round *round = context;
    const Bands *bands = round->bands;
    const size_t *start = &bands->starts[bands->tiles[item].top >> round->shift];
    Tile tile = {bands->entries + start[0], start[1] - start[0], bands->tiles[item]};
    uint8_t *stage = round->scratch + (size_t)worker * round->worker_bytes;
    Target target = round->pass->surface->target;
    target.painter.scratch = stage + round->stage_bytes;
    if (target.kind == TARGET_DIRECT) {
        draw_ops(&target.painter, &tile);
        return;
    }
    tile.box = touched(&tile);
    if (weft_box_is_empty(tile.box)) return;
    if (target.kind == TARGET_PACKED) {
        draw_staged(&target, &tile, (void *)stage);
    } else {
        draw_indexed(&target, &tile);
        weft_plane_show(round->pass->surface, tile.box);
    }
}

/* With damage tracking, only the tiles' share of the work is done. */
static bool is_worth_sharing(const Pass *pass, const Box *tiles, int count) {
    uint64_t area = 1;
    for (int i = 0; i < count; i++) area += area_of(tiles[i]);
    const uint64_t enough = SHARED_WORK * area_of(pass->surface->clip) / area;
    return work_of(pass, enough) >= enough;
}

int weft_bands_draw(Bands *bands, const Pass *pass) {
    const int workers = weft_workers_count(pass->workers);
    bool shared = workers > 1 && work_of(pass, SHARED_WORK) >= SHARED_WORK;
    Round round = {.pass = pass, .bands = bands, .shift = band_shift(pass, shared ? workers : 1)};
    const int tiles =
        bin(bands, pass, round.shift) == WEFT_OK ? list_tiles(bands, pass, round.shift) : -1;
    if (tiles < 0) return 0;
    if (shared && pass->damage) shared = is_worth_sharing(pass, bands->tiles, tiles);

    if (pass->surface->target.kind == TARGET_PACKED) {
        round.stage_bytes = (size_t)weft_box_width(pass->surface->clip) * 4 << round.shift;
    }
    round.worker_bytes = weft_align_size(round.stage_bytes + pass->scratch_bytes, LINE_BYTES);
    round.scratch = weft_bands_scratch(bands, round.worker_bytes * (size_t)(shared ? workers : 1));
    return round.scratch ? weft_workers_run(pass->workers, shared, tiles, draw_tile, &round) : 0;
}
