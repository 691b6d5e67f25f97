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

static bool any_tile(const WeftTile *tiles, size_t count) {
    WeftTile all = 0;
    for (size_t i = 0; i < count; i++) all |= tiles[i];
    return all != 0;
}

static WeftStatus store(WeftTileLayer *layer, size_t index, const WeftTile *tiles, size_t count) {
    for (size_t part = 0; count > 0; index += part, tiles += part, count -= part) {
        const size_t room = PAGE_CELLS - index % PAGE_CELLS;
        part = count < room ? count : room;
        WeftTile **page = &layer->pages[index / PAGE_CELLS];
        if (!*page && !any_tile(tiles, part)) continue;
        if (!*page) *page = weft_allocate(PAGE_CELLS, sizeof *tiles);
        if (!*page) return WEFT_ERROR_MEMORY;
        memcpy(*page + index % PAGE_CELLS, tiles, part * sizeof *tiles);
    }
    return WEFT_OK;
}

/* Copies the given tiles from `first` on, up to `end` or for one page. */
static WeftStatus copy_page(WeftTileLayer *layer, const WeftTileLayerOptions *options, size_t first,
                            size_t end) {
    const uint8_t *bytes = options->tiles;
    const uint16_t *shorts = options->tiles;
    const size_t count = end - first < PAGE_CELLS ? end - first : PAGE_CELLS;
    WeftTile tiles[PAGE_CELLS];
    if (options->tile_bytes == 1) {
        for (size_t i = 0; i < count; i++) tiles[i] = bytes[first + i];
    } else if (options->tile_bytes == 2) {
        for (size_t i = 0; i < count; i++) tiles[i] = shorts[first + i];
    } else {
        memcpy(tiles, bytes + first * sizeof *tiles, count * sizeof *tiles);
    }
    return store(layer, first, tiles, count);
}

WeftTileLayer *weft_tile_layer_create(const WeftTileLayerOptions *options) {
    if (check_options(__func__, options) != WEFT_OK) return NULL;
    const size_t count = (size_t)options->cells.width * (size_t)options->cells.height;
    const size_t page_count = (count + PAGE_CELLS - 1) / PAGE_CELLS;
    WeftTileLayer *layer = weft_allocate(1, sizeof *layer + page_count * sizeof(WeftTile *));
    if (!layer) return NULL;
    layer->tileset = options->tileset;
    layer->lattice = weft_lattice(&options->grid);
    layer->cells = weft_box_from_rect(options->cells);
    layer->page_count = page_count;
    for (size_t i = 0; options->tiles && i < count; i += PAGE_CELLS) {
        if (copy_page(layer, options, i, count) == WEFT_OK) continue;
        weft_tile_layer_destroy(layer);
        return NULL;
    }
    return layer;
}

void weft_tile_layer_destroy(WeftTileLayer *layer) {
    for (size_t i = 0; layer && i < layer->page_count; i++) weft_free(layer->pages[i]);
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
    if (!layer || !has_cell(layer, cell)) return 0;
    return weft_tile_layer_at(layer, weft_tile_layer_index(layer, cell));
}

static WeftStatus set_run(const char *call, WeftTileLayer *layer, WeftPoint first,
                          const WeftTile *tiles, int count) {
    if (!layer || !tiles) return weft_fail_null(call, layer ? "tiles" : "layer");
    if (!has_cell(layer, first)) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: cell (%d, %d) is outside the layer", call,
                         first.x, first.y);
    }
    if (count < 0 || count > layer->cells.right - first.x) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: the layer has no %d cells from (%d, %d)", call,
                         count, first.x, first.y);
    }
    return store(layer, (size_t)weft_tile_layer_index(layer, first), tiles, (size_t)count);
}

WeftStatus weft_tile_layer_set(WeftTileLayer *layer, WeftPoint cell, WeftTile tile) {
    return set_run(__func__, layer, cell, &tile, 1);
}

WeftStatus weft_tile_layer_set_run(WeftTileLayer *layer, WeftPoint first, const WeftTile *tiles,
                                   int count) {
    return set_run(__func__, layer, first, tiles, count);
}
