/* The kernel for runs of one vector each: how most sprites are drawn. */
#ifndef WEFT_BLITTERS_KERNEL_RUNS_H
#define WEFT_BLITTERS_KERNEL_RUNS_H

#include "blitters/kernel_brush.h"

ALWAYS_INLINE void put_run(Path path, const Brush *brush, uint8_t *target, const Runs *runs,
                           size_t pixel, Lanes lanes) {
    Vec source = load_lanes(runs->pixels + pixel, lanes);
    if (path == PATH_ANY && brush->remap) {
        source = remapped(brush->remap, source, vec_load_words(runs->tags + pixel));
    }
    put(path, brush, target, source, lanes);
}

/* The runs from `first` up to `end`. Unless `cut`, each is known to lie wholly in the blit. */
ALWAYS_INLINE void put_list(Path path, bool cut, const Blit *blit, const Runs *source, size_t first,
                            size_t end) {
    const Blit area = *blit;
    const Runs runs = *source;
    const Brush brush = sprite_brush(blit, runs.tags);
    const ptrdiff_t origin = -area.skip_top * area.pitch;
    for (size_t run = first; run < end; run++) {
        const RunPlace place = runs.places[run];
        const ptrdiff_t row = origin + place.y * area.pitch;
        const int x = cut ? place.x - area.skip_left : place.x;
        if (!cut || (x >= 0 && x + LANES <= area.width)) {
            uint8_t *target = area.target + (row + (ptrdiff_t)x * 4);
            put_run(path, &brush, target, &runs, run * LANES, ALL_LANES);
        } else if (x > -LANES && x < area.width) {
            const int left = weft_max(x, 0);
            const Lanes lanes = some_lanes(weft_min(x + LANES, area.width) - left);
            uint8_t *target = area.target + (row + (ptrdiff_t)left * 4);
            put_run(path, &brush, target, &runs, run * LANES + (size_t)(left - x), lanes);
        }
    }
}

ALWAYS_INLINE void put_lists(Path path, bool cut, const Blit *blit, const Runs *runs) {
    const RunRow first = runs->rows[blit->skip_top];
    const RunRow end = runs->rows[blit->skip_top + blit->height];
    put_list(path == PATH_OVER ? PATH_KEYED : path, cut, blit, runs, first.copy, end.copy);
    put_list(path, cut, blit, runs, first.blend, end.blend);
}

static bool runs_are_cut(const Blit *blit, const Runs *runs) {
    return blit->skip_left > 0 || blit->width < runs->reach;
}

static void draw_runs_with_effects(const Blit *blit, const Runs *runs) {
    if (runs_are_cut(blit, runs)) {
        put_lists(PATH_ANY, true, blit, runs);
    } else if (sprite_path(blit) == PATH_TINT) {
        put_lists(PATH_TINT, false, blit, runs);
    } else {
        put_lists(PATH_ANY, false, blit, runs);
    }
}

static void draw_runs(const Blit *blit, const Runs *runs) {
    if (sprite_path(blit) != PATH_OVER) {
        draw_runs_with_effects(blit, runs);
    } else if (runs_are_cut(blit, runs)) {
        put_lists(PATH_OVER, true, blit, runs);
    } else {
        put_lists(PATH_OVER, false, blit, runs);
    }
}

#endif
