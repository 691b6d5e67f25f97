/* A tile layer as the drawing loop sees it. */
#ifndef WEFT_TILE_LAYER_H
#define WEFT_TILE_LAYER_H

#include "src/tile/grid.h"

enum {
    PAGE_CELLS = 256
};

/* The cells are numbered by y and then x, and kept in pages, so that empty ground takes little. */
struct WeftTileLayer {
    const WeftTileset *tileset;
    Lattice lattice;
    Box cells;
    size_t page_count;
    WeftTile *pages[]; /* NULL for one that has never had a tile */
};

/* The difference between the numbers of two cells that are `step` apart. */
static inline ptrdiff_t weft_tile_layer_stride(const WeftTileLayer *layer, WeftPoint step) {
    return (ptrdiff_t)step.y * (layer->cells.right - layer->cells.left) + step.x;
}

/* The number of one of its cells. */
static inline ptrdiff_t weft_tile_layer_index(const WeftTileLayer *layer, WeftPoint cell) {
    return weft_tile_layer_stride(
        layer, (WeftPoint){cell.x - layer->cells.left, cell.y - layer->cells.top});
}

static inline WeftTile weft_tile_layer_at(const WeftTileLayer *layer, ptrdiff_t index) {
    const WeftTile *page = layer->pages[(size_t)index / PAGE_CELLS];
    return page ? page[(size_t)index % PAGE_CELLS] : 0;
}

#endif
