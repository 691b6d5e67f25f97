/* Reading an LDtk project. Its levels become maps that share the tiles of one more map, which has
 * no layers. Like a load, the parts go on harmlessly after a failure. */
#ifndef WEFT_IMPORT_LDTK_H
#define WEFT_IMPORT_LDTK_H

#include "src/import/world.h"

/* The definitions of one kind, in the order of their "uid". */
typedef struct Definition {
    int uid;
    const Node *node;
    WeftProperties value_names; /* of an IntGrid layer, read once for all its levels */
} Definition;

typedef struct Definitions {
    Definition *items;
    size_t count;
} Definitions;

typedef struct LdtkTileset {
    WeftSprite *image;
    const Fault *fault; /* if its image cannot be read */
    int side, padding, spacing;
    int columns, rows;
    WeftTile first_id;
} LdtkTileset;

/* A rectangle of a tileset that an entity shows, and the id that it was given. */
typedef struct EntityTile {
    const LdtkTileset *tileset;
    WeftRect rect;
    WeftTile id;
    struct EntityTile *next;
} EntityTile;

enum {
    ENTITY_TILE_BUCKETS = 1024
};

typedef struct LdtkReader {
    WorldReader *worlds;
    MapReader *maps;
    const Node *root;
    WeftMap *tile_owner; /* NULL until a level needs it */
    Definitions layers, tileset_nodes;
    LdtkTileset *tilesets; /* in the order of `tileset_nodes` */
    WeftTile next_id;
    EntityTile *entity_tiles[ENTITY_TILE_BUCKETS];
    int entity_count;   /* in the level */
    size_t level_bytes; /* of the levels' own files, which are all kept until the load ends */
} LdtkReader;

static inline bool weft_ldtk_ok(const LdtkReader *reader) {
    return weft_map_ok(reader->maps);
}

Definitions weft_ldtk_definitions(const LdtkReader *reader, const char *kind);

/* The definition that a node's number refers to. NULL if the node is, or there is none. */
Definition *weft_ldtk_find(Definitions definitions, const Node *uid);

/* Reads the next of a list's numbers, which starts as the list's `numbers`. */
double weft_ldtk_next_number(const char **text);

/* The first numbers of a list, each within WEFT_MAX_MAP_REACH of 0. NULL leaves them alone. */
void weft_ldtk_numbers(const Node *list, float *numbers, int count);
WeftVector weft_ldtk_pair(const Node *list, WeftVector fallback);

/* Makes `tile_owner`, with every tileset. */
void weft_ldtk_read_tilesets(LdtkReader *reader);

/* NULL if the node is, or there is no such tileset. */
const LdtkTileset *weft_ldtk_tileset(const LdtkReader *reader, const Node *uid);

/* The id for an entity's "__tile", or 0 if it has no picture. */
WeftTile weft_ldtk_entity_tile(LdtkReader *reader, const Node *tile);

/* The "fieldInstances" of a level or an entity. They inherit its "iid", and its tags. */
WeftProperties weft_ldtk_read_fields(LdtkReader *reader, const Node *owner);

/* Fills in the map that is being read. `layers` is the level's list, which may be in another file.
 */
void weft_ldtk_read_level(LdtkReader *reader, const Node *level, const Node *layers);

/* The tiles of a layer whose grid is set. `definition` may be NULL. */
void weft_ldtk_read_tiles(LdtkReader *reader, const Node *node, const Node *definition,
                          MapLayer *layer, WeftRect cells);

#endif
