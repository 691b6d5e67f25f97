/* Drawing sprites so that they all agree on which texel of the world each pixel shows.
 *
 * A sprite that is scaled by itself is fitted to its own snapped box, so two that interlock, such
 * as diamonds, can both miss a pixel. Here one integer mapping takes every pixel to the world, and
 * the result is the picture at its own size, scaled as a whole. */
#ifndef WEFT_CANVAS_TEXEL_GRID_H
#define WEFT_CANVAS_TEXEL_GRID_H

#include "blitters/warp.h"

#include <weft/draw.h>

/* One coordinate of the world, in fixed point, at the centre of each pixel of the target. */
typedef struct WorldAxis {
    int64_t origin, per_column, per_row;
} WorldAxis;

/* It holds while the canvas keeps its transform and filter. */
typedef struct TexelGrid {
    WeftCanvas *canvas;
    WorldAxis x, y;
    uint8_t fraction_bits;
    Refilter refilter;
    bool turned; /* other than by quarter turns */
} TexelGrid;

/* Sets up a grid for sprites with sides up to `longest`. False if there is no frame, or if sprites
 * that are drawn by themselves agree anyway; `on_halves` says that some lie on half units. */
bool weft_texel_grid_begin(TexelGrid *grid, WeftCanvas *canvas, int longest, bool on_halves);

/* A flipped sprite at its own size. */
typedef struct Placement {
    WeftSprite *sprite;
    WeftFlip flip;
    WeftPoint corner;  /* top left, in the world */
    bool meets_others; /* its box must also meet those of sprites that are drawn by themselves */
} Placement;

void weft_texel_grid_draw(const TexelGrid *grid, const Placement *placement);

/* The pixels of a sprite until the frame ends. NULL if the frame fails, or if they are the target's
 * own, which a grid cannot draw. */
const Image *weft_texel_grid_image(const TexelGrid *grid, WeftSprite *sprite);

/* A number that changes whenever the sprite's pixels may have. */
uint64_t weft_texel_grid_version(const TexelGrid *grid, const WeftSprite *sprite);

#endif
