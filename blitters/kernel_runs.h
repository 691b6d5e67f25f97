/* The kernel for runs of one vector each: how most sprites are drawn. */
#ifndef WEFT_BLITTERS_KERNEL_RUNS_H
#define WEFT_BLITTERS_KERNEL_RUNS_H

#include "blitters/kernel_brush.h"

/* The runs in some rows of a sprite, and where they go. */
typedef struct RunSlice {
    const Runs *runs;
    ptrdiff_t origin; /* bytes from the pixels drawn on to the sprite's corner */
    RunRow first, end;
    int left, right; /* the columns of the sprite that may be touched */

    /* The pixels of the slice to be drawn next, which are too few for the CPU to see coming. */
    const uint32_t *next_copies, *next_blends;
} RunSlice;

/* `part` is in the sprite's pixels, and its corner lands `offset` bytes into the target. */
ALWAYS_INLINE RunSlice slice_of(const Runs *runs, Box part, ptrdiff_t offset, ptrdiff_t pitch) {
    return (RunSlice){.runs = runs,
                      .origin = offset - part.top * pitch - (ptrdiff_t)part.left * 4,
                      .first = runs->rows[part.top],
                      .end = runs->rows[part.bottom],
                      .left = part.left,
                      .right = part.right,
                      .next_copies = runs->pixels,
                      .next_blends = runs->pixels};
}

ALWAYS_INLINE bool is_cut(const RunSlice *slice) {
    return (slice->left > 0) | (slice->right < slice->runs->reach);
}

/* The pixels that are drawn on. */
typedef struct Ground {
    uint8_t *pixels;
    ptrdiff_t pitch;
} Ground;

ALWAYS_INLINE Vec load_run(Path path, const Brush *brush, const Runs *runs, size_t pixel,
                           Lanes lanes) {
    const Vec source = load_lanes(runs->pixels + pixel, lanes);
    if ((path == PATH_ANY || brush->settled) && brush->remaps) {
        return remapped(&brush->remap, source, vec_load_words(runs->tags + pixel));
    }
    return source;
}

/* One run, and the columns of the sprite that it may touch. */
typedef struct PlacedRun {
    size_t pixel;
    ptrdiff_t row; /* bytes from the pixels drawn on to column 0 of its row */
    int x, left, right;
} PlacedRun;

ALWAYS_INLINE uint8_t *run_target(Ground ground, PlacedRun run) {
    return ground.pixels + (run.row + (ptrdiff_t)run.x * 4);
}

ALWAYS_INLINE void put_run(Path path, const Brush *brush, Ground ground, const Runs *runs,
                           PlacedRun run, Lanes lanes) {
    put(path, brush, run_target(ground, run), load_run(path, brush, runs, run.pixel, lanes), lanes);
}

#ifdef VEC_MASKS_LANES
ALWAYS_INLINE void put_cut_run(Path path, const Brush *brush, Ground ground, const Runs *runs,
                               PlacedRun run) {
    uint8_t *target = run_target(ground, run);
    const Vec source = load_run(path, brush, runs, run.pixel, ALL_LANES);
    const Vec columns = vec_add(vec_subtract(lane_numbers(), vec_splat((uint32_t)run.left)),
                                vec_splat((uint32_t)run.x));
    const Vec width = vec_splat((uint32_t)(run.right - run.left));
    if (path == PATH_KEYED) {
        vec_store_below(target, source, vec_if_zero(source, width, columns), width);
    } else {
        const Vec pixels = recolored(path, brush, source);
        const Vec under = vec_load_below(target, columns, width);
        vec_store_below(target, blended(path, brush, pixels, under), columns, width);
    }
}
#else
ALWAYS_INLINE void put_cut_run(Path path, const Brush *brush, Ground ground, const Runs *runs,
                               PlacedRun run) {
    const int end = run.x + LANES;
    if (run.x >= run.left && end <= run.right) {
        put_run(path, brush, ground, runs, run, ALL_LANES);
    } else if (end > run.left && run.x < run.right) {
        const int start = weft_max(run.x, run.left);
        run.pixel += (size_t)(start - run.x);
        run.x = start;
        put_run(path, brush, ground, runs, run, some_lanes(weft_min(end, run.right) - start));
    }
}
#endif

/* One of a slice's two lists. */
typedef struct RunList {
    size_t first, end;
    const uint32_t *ahead; /* pixels to prefetch, a run's worth for each run */
} RunList;

ALWAYS_INLINE RunList copies_of(const RunSlice *slice) {
    return (RunList){slice->first.copy, slice->end.copy, slice->next_copies};
}

ALWAYS_INLINE RunList blends_of(const RunSlice *slice) {
    return (RunList){slice->first.blend, slice->end.blend, slice->next_blends};
}

/* Unless `cut`, each run is known to lie wholly in the slice. */
ALWAYS_INLINE void put_list(Path path, bool cut, const Brush *brush, Ground ground,
                            const RunSlice *slice, RunList list) {
    const Runs runs = *slice->runs;
    const ptrdiff_t origin = slice->origin;
    const int left = slice->left;
    const int right = slice->right;
    for (size_t run = list.first; run < list.end; run++) {
        if (!cut && brush->settled) weft_prefetch(list.ahead, (run - list.first) * VEC_BYTES);
        const PlacedRun placed = {run * LANES, origin + runs.places[run].y * ground.pitch,
                                  runs.places[run].x, left, right};
        if (cut) {
            put_cut_run(path, brush, ground, &runs, placed);
        } else {
            put_run(path, brush, ground, &runs, placed, ALL_LANES);
        }
    }
}

ALWAYS_INLINE void put_slice(Path path, bool cut, const Brush *brush, Ground ground,
                             const RunSlice *slice) {
    put_list(path == PATH_OVER ? PATH_KEYED : path, cut, brush, ground, slice, copies_of(slice));
    put_list(path, cut, brush, ground, slice, blends_of(slice));
}

static void draw_runs(const Blit *blit, const Runs *runs) {
    const Brush brush = sprite_brush(blit, runs->tags);
    const Ground ground = {blit->target, blit->pitch};
    const Box part =
        weft_box_move((Box){0, 0, blit->width, blit->height}, blit->skip_left, blit->skip_top);
    const RunSlice slice = slice_of(runs, part, 0, blit->pitch);
    if (sprite_path(blit) != PATH_OVER) {
        put_slice(PATH_ANY, true, &brush, ground, &slice);
    } else if (is_cut(&slice)) {
        put_slice(PATH_OVER, true, &brush, ground, &slice);
    } else {
        put_slice(PATH_OVER, false, &brush, ground, &slice);
    }
}

#endif
