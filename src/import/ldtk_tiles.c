/* The tiles of an LDtk layer. They may be stacked, translucent, off the grid or of another size.
 *
 * A tile goes into the layer's cells if it fills one that no earlier tile touches. Any other
 * becomes an object, and those are drawn afterwards, so the order of tiles that overlap is kept. */
#include "src/import/ldtk.h"

#include <math.h>

typedef struct TileReader {
    LdtkReader *ldtk;
    const LdtkTileset *tileset;
    MapLayer *layer;
    WeftRect cells;
    WeftVector pivot; /* the point of a tile that lies on the same point of its cell */
    uint8_t *touched; /* for each cell */
    bool all_touched; /* a tile was too large to mark cell by cell */
} TileReader;

/* "src" is in every version of the format, while the tile's number is not. */
static WeftTile read_tile(const LdtkTileset *tileset, const Node *node) {
    const WeftVector source = weft_ldtk_pair(weft_node_require(node, "src"), (WeftVector){0});
    const WeftPoint corner = {(int)source.x - tileset->padding, (int)source.y - tileset->padding};
    const int step = tileset->side + tileset->spacing;
    const WeftPoint cell = {corner.x / step, corner.y / step};
    if (corner.x < 0 || corner.y < 0 || cell.x >= tileset->columns || cell.y >= tileset->rows) {
        return 0;
    }
    const int flips = weft_member_int(node, "f", 0);
    return (tileset->first_id + (WeftTile)(cell.y * tileset->columns + cell.x)) |
           (flips & 1 ? WEFT_TILE_FLIP_HORIZONTAL : 0) | (flips & 2 ? WEFT_TILE_FLIP_VERTICAL : 0);
}

/* A flip mirrors the tile about the middle of its cell. */
static WeftPoint place_tile(const TileReader *reader, const Node *node, WeftTile tile) {
    const WeftVector at = weft_ldtk_pair(weft_node_require(node, "px"), (WeftVector){0});
    const float slack = (float)(reader->layer->grid.cell_width - reader->tileset->side);
    const float x = tile & WEFT_TILE_FLIP_HORIZONTAL ? 1 - reader->pivot.x : reader->pivot.x;
    const float y = tile & WEFT_TILE_FLIP_VERTICAL ? 1 - reader->pivot.y : reader->pivot.y;
    return (WeftPoint){(int)at.x + (int)floorf(x * slack), (int)at.y + (int)floorf(y * slack)};
}

static int cell_of(int pixel, int side) {
    return (pixel - (pixel < 0 ? side - 1 : 0)) / side;
}

/* Marks the cells under a tile. Returns whether it fills just one, which was free. */
static bool touch_cells(TileReader *reader, WeftPoint at) {
    enum {
        MOST_CELLS_ACROSS = 8
    };
    const int side = reader->layer->grid.cell_width;
    const int size = reader->tileset->side;
    reader->all_touched |= size > MOST_CELLS_ACROSS * side;
    if (reader->all_touched) return false;
    const WeftPoint first = {cell_of(at.x, side), cell_of(at.y, side)};
    const WeftRect under = weft_rect_intersect(
        reader->cells, (WeftRect){first.x, first.y, cell_of(at.x + size - 1, side) - first.x + 1,
                                  cell_of(at.y + size - 1, side) - first.y + 1});
    bool vacant = under.width > 0 && under.height > 0;
    for (int y = under.y; y < under.y + under.height; y++) {
        for (int x = under.x; x < under.x + under.width; x++) {
            uint8_t *touched = &reader->touched[y * reader->cells.width + x];
            vacant &= !*touched;
            *touched = 1;
        }
    }
    return vacant && size == side && at.x % side == 0 && at.y % side == 0;
}

/* The room for objects is taken at the first one, for all the tiles that are left. */
static void add_loose_tile(TileReader *reader, const Node *node, WeftMapObject object) {
    WeftMapLayer *layer = &reader->layer->about;
    if (!layer->objects) {
        layer->objects = weft_map_take(reader->ldtk->maps, (size_t)weft_node_count_list(node),
                                       sizeof *layer->objects);
    }
    if (!layer->objects) return;
    const float side = (float)reader->tileset->side;
    object.name = object.type = object.text = "";
    object.kind = WEFT_OBJECT_TILE;
    object.visible = true;
    object.size = (WeftVector){side, side};
    layer->objects[layer->object_count++] = object;
}

static void add_tile(TileReader *reader, const Node *node) {
    const WeftTile tile = read_tile(reader->tileset, node);
    const WeftPoint at = place_tile(reader, node, tile);
    const float opacity = weft_member_float(node, "a", 1);
    if (tile == 0 || !weft_ldtk_ok(reader->ldtk)) return;
    if (touch_cells(reader, at) && opacity == 1) {
        const int side = reader->layer->grid.cell_width;
        const WeftPoint cell = {at.x / side, at.y / side};
        weft_node_check(node,
                        weft_tile_layer_set(reader->layer->about.tiles, cell, tile) == WEFT_OK);
    } else {
        add_loose_tile(reader, node,
                       (WeftMapObject){.opacity = opacity,
                                       .position = weft_vector_from_point(at),
                                       .tile = tile});
    }
}

static float read_pivot(const Node *definition, const char *name) {
    return fminf(fmaxf(weft_member_float(definition, name, 0), 0), 1);
}

/* LDtk shows nothing of a layer whose tileset was deleted. */
void weft_ldtk_read_tiles(LdtkReader *reader, const Node *node, const Node *definition,
                          MapLayer *layer, WeftRect cells) {
    const Node *first = weft_node_list(node, "gridTiles", "");
    if (!first) first = weft_node_list(node, "autoLayerTiles", "");
    const Node *uid = weft_node_find(node, "__tilesetDefUid");
    if (!uid) uid = weft_node_find(definition, "tilesetDefUid");
    if (!uid) uid = weft_node_find(definition, "autoTilesetDefUid");
    TileReader tiles = {reader, weft_ldtk_tileset(reader, uid), layer, .cells = cells};
    if (!first || !tiles.tileset) return;
    weft_map_meet_fault(reader->maps, tiles.tileset->fault);
    tiles.pivot.x = read_pivot(definition, "tilePivotX");
    tiles.pivot.y = read_pivot(definition, "tilePivotY");
    tiles.touched = weft_allocate((size_t)cells.width, (size_t)cells.height);
    if (!weft_node_check(node, tiles.touched != NULL)) return;
    for (const Node *tile = first; tile && weft_ldtk_ok(reader); tile = weft_node_find_next(tile)) {
        add_tile(&tiles, tile);
    }
    weft_free(tiles.touched);
}
