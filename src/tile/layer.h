/* A tile layer as the drawing loop sees it. */
#ifndef WEFT_TILE_LAYER_H
#define WEFT_TILE_LAYER_H

#include "src/tile/grid.h"

struct WeftTileLayer {
    const WeftTileset *tileset;
    Lattice lattice;
    Box cells;
    WeftTile tiles[];
};

/* How far apart in `tiles` two cells lie that are `step` apart. */
static inline ptrdiff_t weft_tile_layer_stride(const WeftTileLayer *layer, WeftPoint step) {
    return (ptrdiff_t)step.y * (layer->cells.right - layer->cells.left) + step.x;
}

/* Where in `tiles` one of its cells is. */
static inline ptrdiff_t weft_tile_layer_index(const WeftTileLayer *layer, WeftPoint cell) {
    return weft_tile_layer_stride(
        layer, (WeftPoint){cell.x - layer->cells.left, cell.y - layer->cells.top});
}

#endif
