/* A tileset as the drawing loop sees it. */
#ifndef WEFT_TILE_TILESET_H
#define WEFT_TILE_TILESET_H

#include "src/base/box.h"

#include <weft/tiles.h>

typedef struct TileMotion TileMotion;

/* A look, or one frame of an animated one. */
typedef struct TileEntry {
    WeftSprite *sprite;
    WeftVector offset, size;
    WeftVector place; /* of the anchor from the cell's bottom-left corner, if not stretched */
    bool stretched;
    bool interlocks;     /* as weft_tile_interlocks last judged it */
    uint64_t judged_for; /* the pixels and the lattice of that verdict; 0 if there is none */
    TileMotion *motion;  /* NULL unless it is animated */
} TileEntry;

struct WeftTileset {
    TileEntry *entries; /* by id */
    size_t count, capacity;
    Box reach;   /* around a cell's bottom-left corner: all that its looks have ever covered */
    int longest; /* side of any of them, which bounds how much further a turned one reaches */
};

/* The frame to show at a time. */
TileEntry *weft_tile_motion_frame(const TileMotion *motion, double seconds);

/* What a tile shows at a time, or NULL. Drawing changes nothing in it but the verdict. */
static inline TileEntry *weft_tileset_entry(const WeftTileset *tileset, WeftTile tile,
                                            double seconds) {
    if ((tile & WEFT_TILE_ID) >= tileset->count) return NULL;
    TileEntry *entry = &tileset->entries[tile & WEFT_TILE_ID];
    if (entry->motion) entry = weft_tile_motion_frame(entry->motion, seconds);
    return entry->sprite ? entry : NULL;
}

#endif
