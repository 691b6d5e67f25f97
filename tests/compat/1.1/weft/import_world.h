/* Worlds: LDtk projects and Tiled's .world files. Each level is a map with a place. Everything here
 * belongs to the world, and text is never NULL. */
#ifndef WEFT_IMPORT_WORLD_H
#define WEFT_IMPORT_WORLD_H

#include <weft/import_map.h>

WEFT_BEGIN_DECLARATIONS

/* The most levels in a world. */
#define WEFT_MAX_WORLD_LEVELS 16384

/* Levels, each a map with a place. */
typedef struct WeftWorld WeftWorld;

/* The kind of file that a world came from. */
typedef enum WeftWorldKind {
    WEFT_WORLD_LDTK,
    WEFT_WORLD_TILED,
    WEFT_WORLD_ONE_MAP, /* a Tiled map, as a world of one level */
} WeftWorldKind;

/* Only Weft makes one, so it may gain fields. */
typedef struct WeftWorldInfo {
    WeftWorldKind kind;
    int level_count;
    WeftRect bounds;      /* around the levels that were visible when it was loaded */
    WeftColor background; /* between the levels; 0 if there is none. It is not drawn */
} WeftWorldInfo;

/* Only Weft makes one. You may change `visible`. */
typedef struct WeftLevel {
    const char *name;   /* LDtk's identifier, or a Tiled map's file as the world names it */
    const char *id;     /* LDtk's iid */
    const char *world;  /* the world that it is in, if an LDtk project has several */
    WeftPoint position; /* of its map's (0, 0) in the world */
    WeftRect bounds;    /* in the world */
    int depth;          /* larger is in front */
    bool visible;       /* at first, if it is in the first world */
    WeftMap *map;       /* NULL in an outline */
} WeftLevel;

/* Loads a world with all its levels. NULL options are the defaults. Destroy it before its cache. */
WEFT_API WeftWorld *weft_world_load(WeftSpriteCache *cache, const char *path,
                                    const WeftImportOptions *options);

/* For a world that is too large for that. An outline has the levels' names and places, and reads no
 * other file. The second call loads one level, by its name or id, for weft_map_destroy. */
WEFT_API WeftWorld *weft_world_load_outline(const char *path, const WeftImportOptions *options);
WEFT_API WeftMap *weft_world_load_level(WeftSpriteCache *cache, const char *path, const char *level,
                                        const WeftImportOptions *options);

/* Destroys the world with its levels' maps. */
WEFT_API void weft_world_destroy(WeftWorld *world);

/* NULL for a NULL world. */
WEFT_API const WeftWorldInfo *weft_world_info(const WeftWorld *world);

/* By position in the file, or the first with that name or id. NULL, with the error set, if there is
 * none. */
WEFT_API WeftLevel *weft_world_level(const WeftWorld *world, int index);
WEFT_API WeftLevel *weft_world_find_level(const WeftWorld *world, const char *name);

/* The visible level that is in front at a point of the world, or NULL. */
WEFT_API WeftLevel *weft_world_level_at(const WeftWorld *world, WeftVector point);

/* The LDtk entity with that iid, or NULL with the error set. `level` may be NULL. */
WEFT_API WeftMapObject *weft_world_find_entity(const WeftWorld *world, const char *id,
                                               WeftLevel **level);

/* Draws the visible levels in their places, by depth. An LDtk level is drawn on its background
 * colour, and within its bounds. A NULL style is the default. */
WEFT_API void weft_draw_world(WeftCanvas *canvas, const WeftWorld *world,
                              const WeftMapStyle *style);

/* A layer's grid, without its offset. In LDtk each layer has its own. NULL if `layer` is. */
WEFT_API const WeftTileGrid *weft_map_layer_grid(const WeftMapLayer *layer);

/* The values of an LDtk IntGrid layer, for weft_tile_layer_get and _set; NULL for any other. */
WEFT_API WeftTileLayer *weft_map_layer_values(const WeftMapLayer *layer);

WEFT_END_DECLARATIONS

#endif
