/* The coverage of small paths that a canvas draws again and again. */
#ifndef WEFT_CANVAS_PATH_CACHE_H
#define WEFT_CANVAS_PATH_CACHE_H

#include "src/raster/mask.h"

typedef struct MaskStore MaskStore;

/* Zero is an empty cache. A key is a hash of all that decides a path's coverage, but for a move by
 * whole pixels. */
typedef struct PathCache {
    uint32_t *sightings;
    MaskStore *store;
} PathCache;

/* Bounds on what is kept, in pixels. */
enum {
    CACHED_PATH_SIDE = 480,
    CACHED_PATH_AREA = 160 * 160,
};

void weft_path_cache_free(PathCache *cache);

/* A mask, or NULL. It lasts at least until a call gives another frame number. */
const Mask *weft_path_cache_find(PathCache *cache, uint64_t key, uint64_t frame);

/* A draw that found no mask. */
typedef struct PathDraw {
    uint64_t key, frame;
    WeftPoint origin; /* that a mask's box is measured from */
    const Figure *figure;
    const Shape *shape; /* of that figure */
    bool even_odd;
} PathDraw;

/* Counts the draw, and keeps a mask if it is the third and there is room. Only allocation fails. */
WeftStatus weft_path_cache_offer(PathCache *cache, const PathDraw *draw);

#endif
