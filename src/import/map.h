/* A map as it is kept. Its public structs are the first members of these. */
#ifndef WEFT_IMPORT_MAP_PRIVATE_H
#define WEFT_IMPORT_MAP_PRIVATE_H

#include "src/import/pool.h"

#include <weft/import_map.h>

/* Why something cannot be drawn. It is an error only where that thing shows. */
typedef struct Fault {
    WeftStatus status;
    const char *message;
} Fault;

/* The tiles that a tileset says nothing about share one. */
typedef struct MapTile {
    WeftMapTile about;
    WeftVector offset;    /* in the pixels of its image */
    WeftVector alignment; /* of an object that shows it */
    bool keeps_aspect;    /* when it is drawn at another size */
    const Fault *fault;   /* or NULL */
} MapTile;

/* An object's turn in its layer's drawing order. */
typedef struct ObjectTurn {
    float y; /* as the file has it */
    int index;
} ObjectTurn;

typedef struct MapLayer {
    WeftMapLayer about;
    int end;                 /* the index of the first later layer that is not in this one */
    const ObjectTurn *turns; /* of an object layer */
    WeftTileGrid grid;
    WeftTileLayer *values;  /* of an IntGrid, or NULL */
    WeftVector image_scale; /* zero means its own size */
    const Fault *fault;     /* of a layer that the file hides, or NULL */
} MapLayer;

typedef struct OwnedSprite {
    WeftSprite *sprite;
    struct OwnedSprite *next;
} OwnedSprite;

struct WeftMap {
    WeftMapInfo info;
    MapLayer *layers;
    const MapTile **tiles; /* by id; NULL for an id that no tileset has */
    WeftTile tile_end;
    OwnedSprite *sprites;
    Pool pool;
    bool clipped;        /* its tiles and images end at its bounds, as in LDtk */
    WeftMap *tile_owner; /* the map whose tileset and tiles it shares, or NULL */
    int sharers;         /* the maps that share its own; it lasts until they are destroyed too */
};

static inline bool weft_areas_overlap(WeftArea a, WeftArea b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

/* Never NULL. */
const MapTile *weft_map_find_tile(const WeftMap *map, WeftTile tile);

/* Tiled measures objects on an isometric grid along its axes, with a cell's height as the length of
 * its side. This takes such a distance to one on screen. */
WeftTransform weft_map_projection(const WeftTileGrid *grid);

/* Where a tile's image lies in a box of some size, with its offset applied. */
WeftArea weft_map_fit_tile(const MapTile *tile, const WeftSprite *sprite, WeftVector box);

#endif
