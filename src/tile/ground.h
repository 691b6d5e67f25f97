/* Telling the tiles that interlock to cover the ground from those that stand on it. */
#ifndef WEFT_TILE_GROUND_H
#define WEFT_TILE_GROUND_H

#include "src/canvas/texel_grid.h"
#include "src/tile/grid.h"
#include "src/tile/tileset.h"

/* Judges by the tile's pixels, and keeps the verdict in the entry until they change. */
bool weft_tile_interlocks(const TexelGrid *texels, const Lattice *lattice, TileEntry *entry);

#endif
