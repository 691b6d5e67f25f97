/* Tile layers. Drawing one visits only the tiles that show, however large it is. */
#ifndef WEFT_TILES_H
#define WEFT_TILES_H

#include <weft/sheet.h>

WEFT_BEGIN_DECLARATIONS

/* An id in a tileset, with any of the flags below. Id 0 is no tile. The bits are Tiled's. */
typedef uint32_t WeftTile;

/* The bits of a tile that hold its id, and its flips. */
#define WEFT_TILE_ID 0x0fffffffu /* the mask */
#define WEFT_TILE_FLIP_HORIZONTAL 0x80000000u
#define WEFT_TILE_FLIP_VERTICAL 0x40000000u
#define WEFT_TILE_FLIP_DIAGONAL 0x20000000u /* swaps x and y, before the other two */

/* A hexagonal grid has these instead of the diagonal flip. They act after the flips. */
#define WEFT_TILE_TURN_60 0x20000000u
#define WEFT_TILE_TURN_120 0x10000000u

/* A tile's three flips, for drawing it as a sprite. */
WEFT_API WeftFlip weft_tile_flip(WeftTile tile);

/* The largest id, the most cells in a layer, and the farthest that a cell lies from (0, 0). */
#define WEFT_MAX_TILE_ID 0xfffff
#define WEFT_MAX_LAYER_CELLS (1 << 27)
#define WEFT_MAX_CELL_COORDINATE (1 << 24)

/* What each id looks like. It borrows its sprites, which must last while it is drawn. */
typedef struct WeftTileset WeftTileset;

/* These create a tileset with no tiles, and destroy one. */
WEFT_API WeftTileset *weft_tileset_create(void);
WEFT_API void weft_tileset_destroy(WeftTileset *tileset);

/* A tile's bottom-left corner stands on that of its cell, whatever the sprite's anchor. */
typedef struct WeftTileLook {
    WeftSprite *sprite;             /* NULL draws nothing */
    const WeftAnimation *animation; /* if not NULL, its frames take the place of `sprite` */
    WeftVector offset;              /* moves the tile from its place */
    WeftVector size;                /* stretches it; 0 means the sprite's own width or height */
} WeftTileLook;

/* Gives an id a copy of a look and its animation. Call it again if a sprite's size or anchor
 * changes. */
WEFT_API WeftStatus weft_tileset_set(WeftTileset *tileset, WeftTile id, const WeftTileLook *look);

/* Gives the ids from `first` on the sprites of a sheet's frames. */
WEFT_API WeftStatus weft_tileset_set_sheet(WeftTileset *tileset, WeftTile first,
                                           const WeftSheet *sheet);

/* A tile's look at one time: no animation, and its size filled in. All zero if it has none. */
WEFT_API WeftTileLook weft_tileset_look(const WeftTileset *tileset, WeftTile tile, double seconds);

/* The shape and arrangement of cells. */
typedef enum WeftOrientation {
    WEFT_ORIENTATION_ORTHOGONAL, /* rectangles */
    WEFT_ORIENTATION_ISOMETRIC,  /* diamonds; x runs down to the right, and y down to the left */
    WEFT_ORIENTATION_STAGGERED,  /* diamonds; every other row is shifted by half a cell */
    WEFT_ORIENTATION_HEXAGONAL,  /* hexagons; likewise */
} WeftOrientation;

/* Where cells lie. As in Tiled, a staggered or hexagonal cell loses a pixel of its width or height
 * if that makes its two pointed ends equally long. */
typedef struct WeftTileGrid {
    WeftOrientation orientation;
    int cell_width, cell_height; /* of a cell's bounding box */
    WeftPoint origin;            /* the top-left corner of that of cell (0, 0), before any shift */
    bool stagger_columns;        /* columns are shifted down, instead of rows to the right */
    bool stagger_even;           /* the even ones are shifted, instead of the odd ones */
    int hexagon_side;            /* the length of the two sides that are upright or level */
    bool right_to_left, bottom_to_top; /* the order in which an orthogonal grid is drawn */
} WeftTileGrid;

/* A cell's bounding box, and the cell that has a point. These and the next give zero, with the
 * error set, for a grid that is not valid. */
WEFT_API WeftArea weft_tile_grid_area(const WeftTileGrid *grid, WeftPoint cell);
WEFT_API WeftPoint weft_tile_grid_cell_at(const WeftTileGrid *grid, WeftVector point);

/* The cells that are level on screen make a row, and rows count downwards from 0. That is y, or
 * x + y on an isometric grid, or with staggered columns 2y, and 1 more for a shifted one. */
WEFT_API int weft_tile_grid_row(const WeftTileGrid *grid, WeftPoint cell);

/* A tile for each cell of a rectangle of a grid. */
typedef struct WeftTileLayer WeftTileLayer;

/* For weft_tile_layer_create. */
typedef struct WeftTileLayerOptions {
    const WeftTileset *tileset; /* must last while the layer is drawn */
    WeftTileGrid grid;
    WeftRect cells;    /* that the layer has; they may start below zero */
    const void *tiles; /* one for each cell, by y and then x, to be copied; NULL for none */
    int tile_bytes;    /* 1 for uint8_t, 2 for uint16_t; 0 means a WeftTile's 4 */
} WeftTileLayerOptions;

/* These create and destroy a layer. */
WEFT_API WeftTileLayer *weft_tile_layer_create(const WeftTileLayerOptions *options);
WEFT_API void weft_tile_layer_destroy(WeftTileLayer *layer);

/* The cells that it has; all zero for NULL. */
WEFT_API WeftRect weft_tile_layer_cells(const WeftTileLayer *layer);

/* The tile in a cell, or 0 outside the layer. */
WEFT_API WeftTile weft_tile_layer_get(const WeftTileLayer *layer, WeftPoint cell);

/* Fails outside the layer, or without memory for the first tile in a part of it. An id that has no
 * look is kept, and draws nothing. */
WEFT_API WeftStatus weft_tile_layer_set(WeftTileLayer *layer, WeftPoint cell, WeftTile tile);

/* The same for `count` cells from `first` on, along x. */
WEFT_API WeftStatus weft_tile_layer_set_run(WeftTileLayer *layer, WeftPoint first,
                                            const WeftTile *tiles, int count);

/* Moves row y of the viewport right by offsets[y % count] of its pixels: water, heat haze. */
typedef struct WeftScanlineOffsets {
    const int *offsets;
    int count; /* 0 moves nothing */
} WeftScanlineOffsets;

/* Start from weft_tile_style(): here every value, zero too, means what it says. */
typedef struct WeftTileStyle {
    WeftVector offset;          /* moves the layer */
    WeftVector parallax;        /* as for weft_parallax_offset */
    WeftVector parallax_origin; /* likewise */
    double seconds;             /* for animated tiles */
    int32_t depth_step;         /* a row is drawn at the canvas's depth + row * depth_step */
    WeftScanlineOffsets scanlines;
} WeftTileStyle;

/* The style that changes nothing. A NULL style means this one. */
WEFT_API WeftTileStyle weft_tile_style(void);

/* Draws the tiles of a layer that show. A NULL style changes nothing. */
WEFT_API void weft_draw_tiles(WeftCanvas *canvas, const WeftTileLayer *layer,
                              const WeftTileStyle *style);

/* How far to move something so that it scrolls at `factor` times the speed of the world: at 0 it
 * stays on screen. It is not moved while the middle of the viewport shows `origin`. */
WEFT_API WeftVector weft_parallax_offset(const WeftCanvas *canvas, WeftVector factor,
                                         WeftVector origin);

WEFT_END_DECLARATIONS

#endif
