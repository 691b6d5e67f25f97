/* A world as it is kept, and reading one. */
#ifndef WEFT_IMPORT_WORLD_PRIVATE_H
#define WEFT_IMPORT_WORLD_PRIVATE_H

#include "src/import/map_reader.h"

#include <weft/import_world.h>

typedef struct Level {
    WeftLevel about;
    int index;          /* in the file */
    struct Level *next; /* likewise */
} Level;

struct WeftWorld {
    WeftWorldInfo info;
    Level *first;
    WeftLevel **levels;   /* in the file's order */
    WeftLevel **by_depth; /* and in that of drawing */
    Pool pool;
};

/* Which levels get their maps. */
typedef enum Wanted {
    WANT_ALL,
    WANT_NONE,
    WANT_ONE,
} Wanted;

typedef struct WorldReader {
    MapReader maps; /* its `map` is whichever is being read */
    WeftWorld *world;
    Wanted wanted;
    const char *wanted_name;
    Level *last;
} WorldReader;

/* Whether a file's root is that of an LDtk project, or of Tiled's .world. */
bool weft_node_is_ldtk(const Node *root);
bool weft_node_is_tiled_world(const Node *root);

bool weft_level_is_named(const WeftLevel *level, const char *name);

/* Adds a copy of a level and its text, or gives NULL with the load failed. */
WeftLevel *weft_world_add_level(WorldReader *reader, const Node *node, WeftLevel level);

/* Whether the level is to get its map. Only the first with the wanted name is. */
bool weft_world_wants(WorldReader *reader, const WeftLevel *level);

void weft_world_read_ldtk(WorldReader *reader, const Node *root);
void weft_world_read_tiled(WorldReader *reader, const Node *root);

#endif
