/* The kernel for runs of one vector each: how most sprites are drawn. */
#ifndef WEFT_BLITTERS_KERNELS_RUNS_H
#define WEFT_BLITTERS_KERNELS_RUNS_H

#include "blitters/kernels/blender.h"

/* The runs in some rows of a sprite, and where they go. */
typedef struct RunSlice {
    const Runs *runs;
    ptrdiff_t origin; /* bytes from the pixels drawn on to the sprite's corner */
    RunRow first, end;
    int left, right; /* the columns of the sprite that may be touched */

    /* The pixels of the slice to be drawn next, to prefetch: the CPU does not predict so short a
     * stream. */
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

/* The two members of a Target that a loop needs, to pass in registers. */
typedef struct TargetRows {
    uint8_t *pixels;
    ptrdiff_t pitch;
} TargetRows;

ALWAYS_INLINE Vec load_run(Pipeline pipeline, const Blender *blender, const Runs *runs,
                           size_t pixel, Lanes lanes) {
    const Vec source = load_lanes(runs->pixels + pixel, lanes);
    if ((pipeline == PIPELINE_ANY || blender->specialized) && blender->remaps) {
        return remapped(&blender->remap, source, vec_load_words(runs->tags + pixel));
    }
    return source;
}

/* One run, and the columns of the sprite that it may touch. */
typedef struct PlacedRun {
    size_t pixel;
    ptrdiff_t row; /* bytes from the pixels drawn on to column 0 of its row */
    int x, left, right;
} PlacedRun;

ALWAYS_INLINE uint8_t *run_target(TargetRows rows, PlacedRun run) {
    return rows.pixels + (run.row + (ptrdiff_t)run.x * 4);
}

ALWAYS_INLINE void put_run(Pipeline pipeline, const Blender *blender, TargetRows rows,
                           const Runs *runs, PlacedRun run, Lanes lanes) {
    put(pipeline, blender, run_target(rows, run),
        load_run(pipeline, blender, runs, run.pixel, lanes), lanes);
}

#ifdef VEC_MASKS_LANES
ALWAYS_INLINE void put_cut_run(Pipeline pipeline, const Blender *blender, TargetRows rows,
                               const Runs *runs, PlacedRun run) {
    uint8_t *target = run_target(rows, run);
    const Vec source = load_run(pipeline, blender, runs, run.pixel, ALL_LANES);
    const Vec columns = vec_add(vec_subtract(lane_numbers(), vec_splat((uint32_t)run.left)),
                                vec_splat((uint32_t)run.x));
    const Vec width = vec_splat((uint32_t)(run.right - run.left));
    if (pipeline == PIPELINE_KEYED) {
        vec_store_below(target, source, vec_if_zero(source, width, columns), width);
    } else {
        const Vec pixels = recolored(pipeline, blender, source);
        const Vec under = vec_load_below(target, columns, width);
        vec_store_below(target, blended(pipeline, blender, pixels, under), columns, width);
    }
}
#else
ALWAYS_INLINE void put_cut_run(Pipeline pipeline, const Blender *blender, TargetRows rows,
                               const Runs *runs, PlacedRun run) {
    const int end = run.x + LANES;
    if (run.x >= run.left && end <= run.right) {
        put_run(pipeline, blender, rows, runs, run, ALL_LANES);
    } else if (end > run.left && run.x < run.right) {
        const int start = weft_max(run.x, run.left);
        run.pixel += (size_t)(start - run.x);
        run.x = start;
        put_run(pipeline, blender, rows, runs, run, some_lanes(weft_min(end, run.right) - start));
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
ALWAYS_INLINE void put_list(Pipeline pipeline, bool cut, const Blender *blender, TargetRows rows,
                            const RunSlice *slice, RunList list) {
    const Runs runs = *slice->runs;
    const ptrdiff_t origin = slice->origin;
    const int left = slice->left;
    const int right = slice->right;
    size_t run = list.first;
    for (; !cut && puts_pairs(pipeline, blender) && run + 1 < list.end; run += 2) {
        const RunPlace *at = runs.places + run;
        uint8_t *const targets[] = {
            rows.pixels + (origin + at[0].y * rows.pitch + (ptrdiff_t)at[0].x * 4),
            rows.pixels + (origin + at[1].y * rows.pitch + (ptrdiff_t)at[1].x * 4)};
        weft_prefetch(list.ahead, (run - list.first) * VEC_BYTES);
        put_pair(pipeline, blender, targets,
                 load_run(pipeline, blender, &runs, run * LANES, ALL_LANES),
                 load_run(pipeline, blender, &runs, (run + 1) * LANES, ALL_LANES));
    }
    for (; run < list.end; run++) {
        if (!cut && blender->specialized) weft_prefetch(list.ahead, (run - list.first) * VEC_BYTES);
        const PlacedRun placed = {run * LANES, origin + runs.places[run].y * rows.pitch,
                                  runs.places[run].x, left, right};
        if (cut) {
            put_cut_run(pipeline, blender, rows, &runs, placed);
        } else {
            put_run(pipeline, blender, rows, &runs, placed, ALL_LANES);
        }
    }
}

ALWAYS_INLINE void put_slice(Pipeline pipeline, bool cut, const Blender *blender, TargetRows rows,
                             const RunSlice *slice) {
    put_list(pipeline == PIPELINE_OVER ? PIPELINE_KEYED : pipeline, cut, blender, rows, slice,
             copies_of(slice));
    put_list(pipeline, cut, blender, rows, slice, blends_of(slice));
}

static void draw_runs(const Blit *blit, const Runs *runs) {
    const Blender blender = sprite_blender(blit, runs->tags);
    const TargetRows rows = {blit->target, blit->pitch};
    const Box part =
        weft_box_move((Box){0, 0, blit->width, blit->height}, blit->skip_left, blit->skip_top);
    const RunSlice slice = slice_of(runs, part, 0, blit->pitch);
    if (sprite_pipeline(blit) != PIPELINE_OVER) {
        put_slice(PIPELINE_ANY, true, &blender, rows, &slice);
    } else if (is_cut(&slice)) {
        put_slice(PIPELINE_OVER, true, &blender, rows, &slice);
    } else {
        put_slice(PIPELINE_OVER, false, &blender, rows, &slice);
    }
}

#endif
