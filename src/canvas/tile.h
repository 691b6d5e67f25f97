/* Drawing one part of one band, on any thread. */
#ifndef WEFT_CANVAS_TILE_H
#define WEFT_CANVAS_TILE_H

#include "src/canvas/plane.h"

typedef struct Tile {
    const Op *const *ops; /* of the whole band, with BATCH_LOOKAHEAD readable past the last */
    size_t count;
    Box box;
} Tile;

/* How one worker's scratch memory is laid out, in bytes from its start. */
typedef struct TileRoom {
    size_t cull_ops;            /* how many ops culling has room for; 0 turns it off */
    size_t kept_ops, kept_list; /* after the bits that are covered */
    size_t stage;
    size_t shapes;
    size_t bytes;
} TileRoom;

/* The room for tiles of at most that many rows, which is BAND_ROWS if they are to be culled. */
TileRoom weft_tile_room(const Surface *surface, int rows, size_t cull_ops, size_t shape_bytes);

/* `scratch` is aligned to LINE_BYTES. */
void weft_tile_draw(const Surface *surface, Tile tile, const TileRoom *room, uint8_t *scratch);

#endif
