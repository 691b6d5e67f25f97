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

enum {
    RUN_CAPACITY = 256
};

/* Tiles on their way into a rectangle of a layer. */
typedef struct Tiles {
    MapReader *reader;
    const Node *data;
    WeftTileLayer *layer;
    WeftRect cells;
    size_t count, capacity;     /* `count` passes `capacity` by one at most */
    WeftTile run[RUN_CAPACITY]; /* the last ones, which are of one row and not yet in the layer */
    WeftPoint run_start;        /* from the corner of `cells` */
    int run_length;
} Tiles;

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

static void extend(Extent *extent, WeftRect rect) {
    const bool empty = extent->right <= extent->left;
    if (empty || rect.x < extent->left) extent->left = rect.x;
    if (empty || rect.y < extent->top) extent->top = rect.y;
    if (empty || rect.x + rect.width > extent->right) extent->right = rect.x + rect.width;
    if (empty || rect.y + rect.height > extent->bottom) extent->bottom = rect.y + rect.height;
}

/* The rare cases: wrong ids, missing images, and the extent of an infinite map. */
static void inspect_run(const Tiles *tiles, WeftPoint first) {
    MapReader *reader = tiles->reader;
    for (int i = 0; i < tiles->run_length; i++) {
        const WeftTile tile = tiles->run[i];
        if (tile == 0 || !weft_map_check_tile(reader, tiles->data, tile)) continue;
        weft_map_meet_fault(reader, weft_map_find_tile(reader->map, tile)->fault);
        extend(&reader->used, (WeftRect){first.x + i, first.y, 1, 1});
        extend(&reader->diagonals, (WeftRect){first.x + i - first.y, first.y, 1, 1});
    }
}

/* These return whether to go on. */
static bool place_run(Tiles *tiles) {
    const MapReader *reader = tiles->reader;
    WeftTile ids = 0;
    for (int i = 0; i < tiles->run_length; i++) ids |= tiles->run[i] & WEFT_TILE_ID;
    const WeftPoint first = {tiles->cells.x + tiles->run_start.x,
                             tiles->cells.y + tiles->run_start.y};
    if (ids > WEFT_MAX_TILE_ID || reader->lowest_id != 1 || reader->has_faults ||
        reader->map->info.infinite) {
        inspect_run(tiles, first);
    }
    const WeftStatus status =
        weft_tile_layer_set_run(tiles->layer, first, tiles->run, tiles->run_length);
    weft_node_check(tiles->data, status == WEFT_OK);
    tiles->run_start.x += tiles->run_length;
    tiles->run_length = 0;
    if (tiles->run_start.x == tiles->cells.width) {
        tiles->run_start = (WeftPoint){0, tiles->run_start.y + 1};
    }
    return weft_map_ok(reader);
}

static inline bool add_tile(Tiles *tiles, WeftTile tile) {
    if (++tiles->count > tiles->capacity) return false;
    tiles->run[tiles->run_length++] = tile;
    const bool ends_row = tiles->run_start.x + tiles->run_length == tiles->cells.width;
    return (tiles->run_length < RUN_CAPACITY && !ends_row) || place_run(tiles);
}

static bool add_number(Tiles *tiles, const Node *node, double number) {
    if (number >= 0 && number <= UINT32_MAX && number == (double)(WeftTile)number) {
        return add_tile(tiles, (WeftTile)number);
    }
    weft_node_fail(node, WEFT_ERROR_DATA, "tile %.0f of the data is not a whole number of 32 bits",
                   (double)tiles->count + 1);
    return false;
}

static bool add_bytes(void *user, const uint8_t *bytes, size_t size) {
    Tiles *tiles = user;
    for (; size >= 4; size -= 4, bytes += 4) {
        const WeftTile tile = (WeftTile)bytes[3] << 24 | (WeftTile)bytes[2] << 16 |
                              (WeftTile)bytes[1] << 8 | bytes[0];
        if (!add_tile(tiles, tile)) return false;
    }
    if (size > 0 && tiles->count == tiles->capacity) tiles->count++;
    return true;
}

/* Numbers with commas between them, up to the letter `last`. */
static void read_numbers(Tiles *tiles, const char *text, char last) {
    for (text = weft_skip_spaces(text); *text != last;) {
        double number = 0;
        const char *end = weft_read_decimal(text, &number);
        if (!end || (*end != last && *end != ',')) {
            weft_node_fail(tiles->data, WEFT_ERROR_DATA,
                           "tile %.0f of the data is not a number and a comma",
                           (double)tiles->count + 1);
            return;
        }
        if (!add_number(tiles, tiles->data, number)) return;
        text = weft_skip_spaces(end + (*end == ','));
    }
}

static void read_tiles(Tiles *tiles, Packing packing) {
    const Node *data = tiles->data;
    if (data->kind == NODE_NUMBERS) {
        read_numbers(tiles, data->numbers, ']');
    } else if (packing.encoding == ENCODING_BASE64) {
        weft_node_unpack(data, packing.compression, (Sink){add_bytes, tiles});
    } else if (!weft_node_is_element(data)) {
        weft_node_fail(data, WEFT_ERROR_DATA, "\"data\" is not a list of tiles' numbers");
    } else if (packing.encoding == ENCODING_CSV) {
        read_numbers(tiles, weft_node_text(data, ""), '\0');
    } else {
        const Node *tile = weft_node_find(data, "tile");
        while (tile && add_number(tiles, tile, weft_node_number(weft_node_find(tile, "gid"), 0))) {
            tile = weft_node_find_next(tile);
        }
    }
}

static void fill(MapReader *reader, WeftTileLayer *layer, WeftRect cells, const Node *data,
                 Packing packing) {
    if (!weft_map_ok(reader)) return;
    Tiles tiles = {reader, data, layer, cells,
                   .capacity = (size_t)cells.width * (size_t)cells.height};
    read_tiles(&tiles, packing);
    if (tiles.count > tiles.capacity) {
        weft_node_fail(data, WEFT_ERROR_DATA, "the data has more tiles than its %dx%d cells",
                       cells.width, cells.height);
    } else if (tiles.count < tiles.capacity) {
        weft_node_fail(data, WEFT_ERROR_DATA, "the data has only %d tiles for its %dx%d cells",
                       (int)tiles.count, cells.width, cells.height);
    }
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

static const WeftRect usual_chunk = {.width = 16, .height = 16};

/* What JSON has in the layer, TMX has in its <data>. */
static const Node *holder_of(const Node *layer) {
    return weft_node_is_element(layer) ? weft_node_find(layer, "data") : layer;
}

static const Node *first_chunk(const Node *layer) {
    return weft_node_list(holder_of(layer), "chunks", "chunk");
}

/* One layer spans all its chunks. An infinite one with none has one empty chunk's cells. */
static WeftRect cells_of(const MapReader *reader, const Node *layer) {
    const WeftMapInfo *info = &reader->map->info;
    const Node *chunk = first_chunk(layer);
    if (!chunk) return info->infinite ? usual_chunk : read_cell_rect(layer, info->cells);
    Extent span = {0};
    for (; chunk; chunk = weft_node_find_next(chunk)) {
        extend(&span, read_cell_rect(chunk, usual_chunk));
    }
    return (WeftRect){span.left, span.top, span.right - span.left, span.bottom - span.top};
}

static int64_t area_of(WeftRect cells) {
    return (int64_t)cells.width * cells.height;
}

void weft_map_add_cells(MapReader *reader, const Node *node, int64_t count) {
    if (count <= WEFT_MAX_MAP_CELLS - reader->cell_count) {
        reader->cell_count += count;
    } else {
        weft_node_fail(node, WEFT_ERROR_LIMIT, "the tile layers are over the limit of %d cells",
                       WEFT_MAX_MAP_CELLS);
    }
}

void weft_map_count_cells(MapReader *reader, const Node *layer) {
    int64_t chunks = 0; /* they may overlap */
    for (const Node *chunk = first_chunk(layer); chunk && chunks <= WEFT_MAX_MAP_CELLS;
         chunk = weft_node_find_next(chunk)) {
        chunks += area_of(read_cell_rect(chunk, usual_chunk));
    }
    const int64_t span = area_of(cells_of(reader, layer));
    weft_map_add_cells(reader, layer, span > chunks ? span : chunks);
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

WeftTileLayer *weft_map_read_cells(MapReader *reader, const Node *node) {
    const WeftMapInfo *info = &reader->map->info;
    const Packing packing = read_packing(holder_of(node));
    const WeftRect cells = cells_of(reader, node);
    WeftTileLayer *layer = weft_tile_layer_create(
        &(WeftTileLayerOptions){.tileset = info->tileset, .grid = info->grid, .cells = cells});
    if (!weft_node_check(node, layer != NULL)) return NULL;
    const Node *chunk = first_chunk(node);
    if (!chunk && !info->infinite) {
        fill(reader, layer, cells, weft_node_require(node, "data"), packing);
    }
    for (; chunk && weft_map_ok(reader); chunk = weft_node_find_next(chunk)) {
        const Node *data = weft_node_is_element(chunk) ? chunk : weft_node_require(chunk, "data");
        fill(reader, layer, read_cell_rect(chunk, usual_chunk), data, packing);
    }
    return layer;
}
