/* The rectangle that Tiled 1.8 exports of a map: its cells, and room for its layers' offsets. */
#include "src/import/map_reader.h"

#include <math.h>

typedef struct Edges {
    double left, top, right, bottom;
} Edges;

static int start_of_block(int cell) {
    return cell - (cell % 16 + 16) % 16;
}

static WeftRect used_blocks(Extent used) {
    if (used.right <= used.left) return (WeftRect){0, 0, 1, 1};
    const WeftPoint start = {start_of_block(used.left), start_of_block(used.top)};
    return (WeftRect){start.x, start.y, start_of_block(used.right + 15) - start.x,
                      start_of_block(used.bottom + 15) - start.y};
}

/* The outermost cells are among the two by two at each corner, on every kind of grid. */
static Edges edges_of_cells(const WeftTileGrid *grid, WeftRect cells) {
    const int xs[] = {0, cells.width > 1, cells.width - 1 - (cells.width > 1), cells.width - 1};
    const int ys[] = {0, cells.height > 1, cells.height - 1 - (cells.height > 1), cells.height - 1};
    Edges edges = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < 16; i++) {
        const WeftPoint cell = {cells.x + xs[i % 4], cells.y + ys[i / 4]};
        const WeftArea area = weft_tile_grid_area(grid, cell);
        edges.left = fmin(edges.left, floor((double)area.x));
        edges.top = fmin(edges.top, floor((double)area.y));
        edges.right = fmax(edges.right, floor((double)area.x + area.width));
        edges.bottom = fmax(edges.bottom, floor((double)area.y + area.height));
    }
    return edges;
}

static Edges widen_by_offsets(const WeftMap *map, Edges cells) {
    Edges edges = cells;
    for (int i = 0; i < map->info.layer_count; i++) {
        const WeftMapLayer *layer = &map->layers[i].about;
        if (layer->kind == WEFT_LAYER_GROUP) continue;
        double x = 0;
        double y = 0;
        for (; layer; layer = layer->group) {
            x += layer->offset.x;
            y += layer->offset.y;
        }
        edges.left = fmin(edges.left, cells.left + floor(x));
        edges.top = fmin(edges.top, cells.top + floor(y));
        edges.right = fmax(edges.right, cells.right + ceil(x));
        edges.bottom = fmax(edges.bottom, cells.bottom + ceil(y));
    }
    return edges;
}

/* Tiled 1.8 puts the left edge of an infinite isometric map at x + y, not x - y, half cells. That
 * is followed unless it would cut tiles off. */
static Edges place_as_tiled(const MapReader *reader, Edges edges, double cells_left) {
    const WeftMapInfo *info = &reader->map->info;
    const int64_t width = info->grid.cell_width;
    const int64_t tiled_left = (info->cells.x + info->cells.y) * width / 2;
    const int64_t first = info->grid.origin.x + reader->diagonals.left * width / 2;
    const int64_t last = info->grid.origin.x + (reader->diagonals.right + 1) * width / 2;
    Edges moved = edges;
    moved.left += (double)tiled_left - cells_left;
    moved.right += (double)tiled_left - cells_left;
    return moved.left <= (double)first && (double)last <= moved.right ? moved : edges;
}

void weft_map_fail_reach(const Node *root) {
    weft_node_fail(root, WEFT_ERROR_LIMIT, "the map is over the limit of %d pixels from (0, 0)",
                   WEFT_MAX_MAP_REACH);
}

void weft_map_measure(MapReader *reader, const Node *root) {
    WeftMapInfo *info = &reader->map->info;
    if (info->infinite) info->cells = used_blocks(reader->used);
    const Edges cells = edges_of_cells(&info->grid, info->cells);
    Edges edges = widen_by_offsets(reader->map, cells);
    if (info->infinite && info->grid.orientation == WEFT_ORIENTATION_ISOMETRIC) {
        edges = place_as_tiled(reader, edges, cells.left);
    }
    if (fmax(fmax(-edges.left, -edges.top), fmax(edges.right, edges.bottom)) > WEFT_MAX_MAP_REACH) {
        weft_map_fail_reach(root);
        return;
    }
    info->bounds = (WeftRect){(int)edges.left, (int)edges.top, (int)(edges.right - edges.left),
                              (int)(edges.bottom - edges.top)};
}
