#include "src/tile/layer.h"

#include "src/base/error.h"

static WeftStatus check_cells(const char *call, WeftRect cells) {
    const Box allowed = {-WEFT_MAX_CELL_COORDINATE, -WEFT_MAX_CELL_COORDINATE,
                         WEFT_MAX_CELL_COORDINATE, WEFT_MAX_CELL_COORDINATE};
    if (cells.width < 1 || cells.height < 1) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: a layer of %dx%d has no cells", call,
                         cells.width, cells.height);
    }
    if ((int64_t)cells.width * cells.height > WEFT_MAX_LAYER_CELLS) {
        return weft_fail(WEFT_ERROR_LIMIT, "%s: a layer of %dx%d is over the limit of %d cells",
                         call, cells.width, cells.height, WEFT_MAX_LAYER_CELLS);
    }
    if (!weft_box_covers(allowed, weft_box_from_rect(cells))) {
        return weft_fail(WEFT_ERROR_LIMIT, "%s: cells lie over the limit of %d from (0, 0)", call,
                         WEFT_MAX_CELL_COORDINATE);
    }
    return WEFT_OK;
}

static WeftStatus check_options(const char *call, const WeftTileLayerOptions *options) {
    if (!options) return weft_fail_null(call, "options");
    if (!options->tileset) return weft_fail_null(call, "tileset");
    const int bytes = options->tile_bytes;
    if (bytes != 0 && bytes != 1 && bytes != 2 && bytes != 4) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: tile_bytes is %d, not 1, 2 or 4", call, bytes);
    }
    const WeftStatus status = weft_tile_grid_check(call, &options->grid);
    return status == WEFT_OK ? check_cells(call, options->cells) : status;
}

static void copy_tiles(WeftTile *tiles, const WeftTileLayerOptions *options, size_t count) {
    const uint8_t *bytes = options->tiles;
    const uint16_t *shorts = options->tiles;
    if (options->tile_bytes == 1) {
        for (size_t i = 0; i < count; i++) tiles[i] = bytes[i];
    } else if (options->tile_bytes == 2) {
        for (size_t i = 0; i < count; i++) tiles[i] = shorts[i];
    } else {
        memcpy(tiles, options->tiles, count * sizeof *tiles);
    }
}

WeftTileLayer *weft_tile_layer_create(const WeftTileLayerOptions *options) {
    if (check_options(__func__, options) != WEFT_OK) return NULL;
    const size_t count = (size_t)options->cells.width * (size_t)options->cells.height;
    WeftTileLayer *layer = weft_allocate(1, sizeof *layer + count * sizeof(WeftTile));
    if (!layer) return NULL;
    layer->tileset = options->tileset;
    layer->lattice = weft_lattice(&options->grid);
    layer->cells = weft_box_from_rect(options->cells);
    if (options->tiles) copy_tiles(layer->tiles, options, count);
    return layer;
}

void weft_tile_layer_destroy(WeftTileLayer *layer) {
    weft_free(layer);
}

WeftRect weft_tile_layer_cells(const WeftTileLayer *layer) {
    return layer ? weft_box_to_rect(layer->cells) : (WeftRect){0};
}

static bool has_cell(const WeftTileLayer *layer, WeftPoint cell) {
    return cell.x >= layer->cells.left && cell.x < layer->cells.right &&
           cell.y >= layer->cells.top && cell.y < layer->cells.bottom;
}

WeftTile weft_tile_layer_get(const WeftTileLayer *layer, WeftPoint cell) {
    return layer && has_cell(layer, cell) ? layer->tiles[weft_tile_layer_index(layer, cell)] : 0;
}

WeftStatus weft_tile_layer_set(WeftTileLayer *layer, WeftPoint cell, WeftTile tile) {
    if (!layer) return weft_fail_null(__func__, "layer");
    if (!has_cell(layer, cell)) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: cell (%d, %d) is outside the layer", __func__,
                         cell.x, cell.y);
    }
    layer->tiles[weft_tile_layer_index(layer, cell)] = tile;
    return WEFT_OK;
}
