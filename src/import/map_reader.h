/* Reading a map. The parts share this state, and like the load they go on harmlessly after a
 * failure. One reader serves TMX and JSON, and says where the two differ. */
#ifndef WEFT_IMPORT_MAP_READER_H
#define WEFT_IMPORT_MAP_READER_H

#include "src/import/map.h"
#include "src/import/tree.h"

/* What has been made of a file, so that it is read once however often it is named. */
typedef enum KnownKind {
    KNOWN_IMAGE,
    KNOWN_TILESET,
    KNOWN_TEMPLATE,
} KnownKind;

typedef struct Known {
    const char *path;
    KnownKind kind;
    WeftColor key; /* an image's transparent colour */
    union {        /* zero until it is read */
        WeftSprite *sprite;
        WeftTile first_id;
        const WeftMapObject *object;
    };
    const Fault *fault; /* of an image that cannot be read */
    struct Known *next;
} Known;

/* Half-open, and empty if `right` is not past `left`. */
typedef struct Extent {
    int left, top, right, bottom;
} Extent;

enum {
    KNOWN_BUCKETS = 512
};

typedef struct MapReader {
    Load load;
    WeftSpriteCache *cache;
    WeftMap *map;
    Known *known[KNOWN_BUCKETS];
    WeftTile lowest_id;   /* that starts a tileset; 0 if there is none */
    size_t tile_capacity; /* of map->tiles */
    int tileset_count, tile_count;
    bool in_tileset;
    bool has_faults;        /* some image cannot be read */
    MapLayer *hidden_layer; /* the layer that is being read, if it or a group of it is hidden */
    int64_t cell_count;
    Extent used;      /* the cells of an infinite map that have tiles */
    Extent diagonals; /* the same, with x - y in place of x */
} MapReader;

static inline bool weft_map_ok(const MapReader *reader) {
    return weft_load_ok(&reader->load);
}

/* Makes an empty map the one that is being read, and gives it to the caller. It shares the tiles of
 * `tile_owner`, unless that is NULL. NULL if the load fails. */
WeftMap *weft_map_begin(MapReader *reader, WeftMap *tile_owner);

/* Reads a Tiled map into it. */
void weft_map_read(MapReader *reader, const Node *root);

/* A zeroed array, or NULL with the load failed, and a copy of text, or "". The map keeps them. */
void *weft_map_take(MapReader *reader, size_t count, size_t size);
const char *weft_map_copy(MapReader *reader, const char *text);

/* Hands the map a sprite that was made for a node. NULL if it is, or if the load fails. */
WeftSprite *weft_map_own(MapReader *reader, const Node *node, WeftSprite *sprite);

/* The entry for the file that a node's text names, new if need be. NULL if the load fails or has.
 */
Known *weft_map_recall(MapReader *reader, const Node *name, KnownKind kind, WeftColor key);

/* A node's colour, or `fallback` if it is NULL or empty. */
WeftColor weft_map_color(const Node *node, WeftColor fallback);

/* Two children of a node that are lengths in pixels, or factors of them. */
WeftVector weft_map_vector(const Node *node, const char *x, const char *y, WeftVector fallback);

/* A copy of what Tiled calls a node's class, and has saved under two names. */
const char *weft_map_class(MapReader *reader, const Node *node, const char *fallback);

/* The image of a tileset, a tile or a layer, or NULL if it has none. An image file that is missing
 * or broken sets `fault`, and does not fail the load. */
WeftSprite *weft_map_read_image(MapReader *reader, const Node *owner, const Fault **fault);

/* The same for the file that a node's text names. Unless `key` is 0, it becomes transparent. */
WeftSprite *weft_map_open_image(MapReader *reader, const Node *name, WeftColor key,
                                const Fault **fault);

/* A fault that the map keeps, or NULL with the load failed. */
const Fault *weft_map_keep_fault(MapReader *reader, WeftStatus status, const char *message);

/* For something that is needed to draw the layer being read: a fault fails the load, unless the
 * layer is hidden. NULL does nothing. */
void weft_map_meet_fault(MapReader *reader, const Fault *fault);

/* The properties of a node. The second reads the pair of hashes that JSON had before Tiled 1.2. */
WeftProperties weft_map_read_properties(MapReader *reader, const Node *owner);
WeftProperties weft_map_read_property_hash(MapReader *reader, const Node *values,
                                           const Node *types);

/* Reads the tilesets of a map. */
void weft_map_read_tilesets(MapReader *reader, const Node *root);

/* The first id of the tileset that a template refers to, which is added if the map lacks it. */
WeftTile weft_map_join_tileset(MapReader *reader, const Node *reference);

/* The objects of a layer or a tile. */
WeftMapObject *weft_map_read_objects(MapReader *reader, const Node *group, int *count);

/* Counts cells against the limit of a map, or of all a world's levels. */
void weft_map_add_cells(MapReader *reader, const Node *node, int64_t count);

/* Counts a tile layer's cells against the map's limit, without decoding them. */
void weft_map_count_cells(MapReader *reader, const Node *layer);

/* The cells of a tile layer that has been counted. The caller destroys it, even after a failure. */
WeftTileLayer *weft_map_read_cells(MapReader *reader, const Node *node);

/* Fails the load, and returns false, if no tileset could have that tile. */
bool weft_map_check_tile(const MapReader *reader, const Node *node, WeftTile tile);

/* Makes room for the layers, and refuses too many cells, before any other file is read. */
void weft_map_plan_layers(MapReader *reader, const Node *root);
void weft_map_read_layers(MapReader *reader, const Node *root);

/* Sets the map's `bounds`, and an infinite one's `cells`, once its layers are read. */
void weft_map_measure(MapReader *reader, const Node *root);

/* Fails the load for a map that passes WEFT_MAX_MAP_REACH. */
void weft_map_fail_reach(const Node *root);

#endif
