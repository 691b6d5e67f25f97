/* The cells of a tile layer, in each of Tiled's encodings, whole or in chunks. */
#include "src/import/decimal.h"
#include "src/import/map_reader.h"
#include "src/import/packed.h"

typedef enum Encoding {
    ENCODING_PLAIN, /* <tile> elements, or JSON's array */
    ENCODING_CSV,
    ENCODING_BASE64,
} Encoding;

typedef struct Packing {
    Encoding encoding;
    Compression compression;
} Packing;

/* Tiles on their way in. Those that do not fit are only counted. */
typedef struct Tiles {
    WeftTile *items;
    size_t count, capacity;
} Tiles;

static void add_tile(Tiles *tiles, const Node *node, double number) {
    if (number < 0 || number > UINT32_MAX || number != (double)(WeftTile)number) {
        weft_node_fail(node, WEFT_ERROR_DATA,
                       "tile %.0f of the data is not a whole number of 32 bits",
                       (double)tiles->count + 1);
    } else if (tiles->count < tiles->capacity) {
        tiles->items[tiles->count] = (WeftTile)number;
    }
    tiles->count++;
}

static void read_csv(Tiles *tiles, const Node *data) {
    for (const char *text = weft_skip_spaces(weft_node_text(data, "")); *text;) {
        double number = 0;
        const char *end = weft_read_decimal(text, &number);
        if (!end || (*end && *end != ',')) {
            weft_node_fail(data, WEFT_ERROR_DATA,
                           "tile %.0f of the data is not a number and a comma",
                           (double)tiles->count + 1);
            return;
        }
        add_tile(tiles, data, number);
        text = weft_skip_spaces(end + (*end == ','));
    }
}

static void read_base64(Tiles *tiles, const Node *data, Compression compression) {
    const size_t capacity = tiles->capacity * sizeof(WeftTile);
    const size_t size = weft_node_unpack(data, compression, tiles->items, capacity);
    tiles->count = size > capacity ? tiles->capacity + 1 : size / sizeof(WeftTile);
    if (size != capacity) return;
    const uint8_t *bytes = (const uint8_t *)tiles->items;
    for (size_t i = 0; i < tiles->count; i++, bytes += 4) {
        tiles->items[i] = (WeftTile)bytes[3] << 24 | (WeftTile)bytes[2] << 16 |
                          (WeftTile)bytes[1] << 8 | bytes[0];
    }
}

static void read_tiles(Tiles *tiles, const Node *data, Packing packing) {
    if (data->kind == NODE_NUMBERS) {
        for (uint32_t i = 0; i < data->count; i++) add_tile(tiles, data, data->numbers[i]);
    } else if (packing.encoding == ENCODING_BASE64) {
        read_base64(tiles, data, packing.compression);
    } else if (!weft_node_is_element(data)) {
        weft_node_fail(data, WEFT_ERROR_DATA, "\"data\" is not a list of tiles' numbers");
    } else if (packing.encoding == ENCODING_CSV) {
        read_csv(tiles, data);
    } else {
        for (const Node *tile = weft_node_find(data, "tile"); tile;
             tile = weft_node_find_next(tile)) {
            add_tile(tiles, tile, weft_node_number(weft_node_find(tile, "gid"), 0));
        }
    }
}

bool weft_map_check_tile(const MapReader *reader, const Node *node, WeftTile tile) {
    const int id = (int)(tile & WEFT_TILE_ID);
    if (id > WEFT_MAX_TILE_ID) {
        weft_node_fail(node, WEFT_ERROR_LIMIT, "tile id %d is over the limit of %d", id,
                       WEFT_MAX_TILE_ID);
    } else if (id > 0 && (reader->lowest_id == 0 || id < (int)reader->lowest_id)) {
        weft_node_fail(node, WEFT_ERROR_DATA, "tile id %d is in no tileset", id);
    }
    return weft_map_ok(reader);
}

/* One tile for each of `cells`, for weft_free, or NULL with the load failed. */
static WeftTile *decode(MapReader *reader, const Node *data, Packing packing, WeftRect cells) {
    if (!weft_map_ok(reader)) return NULL;
    Tiles tiles = {.capacity = (size_t)cells.width * (size_t)cells.height};
    tiles.items = weft_reallocate(NULL, tiles.capacity, sizeof *tiles.items);
    if (!weft_node_check(data, tiles.items != NULL)) return NULL;
    read_tiles(&tiles, data, packing);
    if (tiles.count > tiles.capacity) {
        weft_node_fail(data, WEFT_ERROR_DATA, "the data has more tiles than its %dx%d cells",
                       cells.width, cells.height);
    } else if (tiles.count < tiles.capacity) {
        weft_node_fail(data, WEFT_ERROR_DATA, "the data has only %d tiles for its %dx%d cells",
                       (int)tiles.count, cells.width, cells.height);
    }
    for (size_t i = 0; i < tiles.count && weft_map_ok(reader); i++) {
        weft_map_check_tile(reader, data, tiles.items[i]);
    }
    if (weft_map_ok(reader)) return tiles.items;
    weft_free(tiles.items);
    return NULL;
}

static WeftRect read_cell_rect(const Node *node, WeftRect fallback) {
    const int far = WEFT_MAX_CELL_COORDINATE;
    WeftRect rect;
    rect.x = (int)weft_node_integer(weft_node_find(node, "x"), -far, far, 0);
    rect.y = (int)weft_node_integer(weft_node_find(node, "y"), -far, far, 0);
    rect.width = (int)weft_node_integer(weft_node_find(node, "width"), 1, far, fallback.width);
    rect.height = (int)weft_node_integer(weft_node_find(node, "height"), 1, far, fallback.height);
    return rect;
}

/* Counts cells against the map's limit, before any memory is taken for them. */
static void claim_cells(MapReader *reader, const Node *node, int64_t count) {
    if (count <= WEFT_MAX_MAP_CELLS - reader->cell_count) {
        reader->cell_count += count;
    } else {
        weft_node_fail(node, WEFT_ERROR_LIMIT, "the tile layers are over the limit of %d cells",
                       WEFT_MAX_MAP_CELLS);
    }
}

static WeftTileLayer *make_layer(MapReader *reader, const Node *node, WeftRect cells,
                                 const WeftTile *tiles) {
    if (!weft_map_ok(reader)) return NULL;
    const WeftMapInfo *info = &reader->map->info;
    WeftTileLayer *layer = weft_tile_layer_create(&(WeftTileLayerOptions){
        .tileset = info->tileset, .grid = info->grid, .cells = cells, .tiles = tiles});
    weft_node_check(node, layer != NULL);
    return layer;
}

static void extend(Extent *extent, WeftRect rect) {
    const bool empty = extent->right <= extent->left;
    if (empty || rect.x < extent->left) extent->left = rect.x;
    if (empty || rect.y < extent->top) extent->top = rect.y;
    if (empty || rect.x + rect.width > extent->right) extent->right = rect.x + rect.width;
    if (empty || rect.y + rect.height > extent->bottom) extent->bottom = rect.y + rect.height;
}

static const WeftRect usual_chunk = {.width = 16, .height = 16};

static void read_chunk(MapReader *reader, const Node *chunk, Packing packing,
                       WeftTileLayer *layer) {
    const WeftRect cells = read_cell_rect(chunk, usual_chunk);
    const Node *data = weft_node_is_element(chunk) ? chunk : weft_node_require(chunk, "data");
    WeftTile *tiles = decode(reader, data, packing, cells);
    for (int i = 0; tiles && i < cells.width * cells.height; i++) {
        if (tiles[i] == 0) continue;
        const WeftPoint cell = {cells.x + i % cells.width, cells.y + i / cells.width};
        weft_tile_layer_set(layer, cell, tiles[i]);
        extend(&reader->used, (WeftRect){cell.x, cell.y, 1, 1});
        extend(&reader->diagonals, (WeftRect){cell.x - cell.y, cell.y, 1, 1});
    }
    weft_free(tiles);
}

/* One layer spans all the chunks. A layer with none has one empty chunk's cells. */
static WeftTileLayer *read_chunks(MapReader *reader, const Node *node, const Node *first,
                                  Packing packing) {
    Extent span = {0};
    const int64_t before = reader->cell_count;
    if (!first) extend(&span, usual_chunk);
    for (const Node *chunk = first; chunk; chunk = weft_node_find_next(chunk)) {
        const WeftRect cells = read_cell_rect(chunk, usual_chunk);
        extend(&span, cells);
        claim_cells(reader, chunk, (int64_t)cells.width * cells.height);
    }
    const WeftRect cells = {span.left, span.top, span.right - span.left, span.bottom - span.top};
    const int64_t gaps = (int64_t)cells.width * cells.height - (reader->cell_count - before);
    if (gaps > 0) claim_cells(reader, node, gaps);

    WeftTileLayer *layer = make_layer(reader, node, cells, NULL);
    for (const Node *chunk = first; chunk && weft_map_ok(reader);
         chunk = weft_node_find_next(chunk)) {
        read_chunk(reader, chunk, packing, layer);
    }
    return layer;
}

static Packing read_packing(const Node *node) {
    static const char *const encodings[] = {"", "csv", "base64", NULL};
    static const char *const compressions[] = {"", "zlib", "gzip", "zstd", NULL};
    Packing packing;
    packing.encoding = (Encoding)weft_node_choice(weft_node_find(node, "encoding"), encodings);
    packing.compression =
        (Compression)weft_node_choice(weft_node_find(node, "compression"), compressions);
    return packing;
}

WeftTileLayer *weft_map_read_cells(MapReader *reader, const Node *layer) {
    /* What JSON has in the layer, TMX has in its <data>. */
    const Node *holder = weft_node_is_element(layer) ? weft_node_find(layer, "data") : layer;
    const Packing packing = read_packing(holder);
    const Node *chunk = weft_node_list(holder, "chunks", "chunk");
    if (chunk || reader->map->info.infinite) return read_chunks(reader, layer, chunk, packing);

    const WeftRect cells = read_cell_rect(layer, reader->map->info.cells);
    claim_cells(reader, layer, (int64_t)cells.width * cells.height);
    WeftTile *tiles = decode(reader, weft_node_require(layer, "data"), packing, cells);
    WeftTileLayer *made = make_layer(reader, layer, cells, tiles);
    weft_free(tiles);
    return made;
}
