/* Drawing the visible part of a tile layer. */
#include "src/base/error.h"
#include "src/tile/ground.h"
#include "src/tile/layer.h"
#include "src/tile/tileset.h"

#include <weft/draw.h>
#include <weft/state.h>

typedef struct LayerDraw {
    WeftCanvas *canvas;
    const WeftTileLayer *layer;
    const WeftTileStyle *style;
    int32_t depth; /* of row 0 */
} LayerDraw;

WeftTileStyle weft_tile_style(void) {
    return (WeftTileStyle){.parallax = {1, 1}};
}

WeftVector weft_parallax_offset(const WeftCanvas *canvas, WeftVector factor, WeftVector origin) {
    WeftTransform inverse;
    if (!weft_transform_invert(weft_get_transform(canvas), &inverse)) return (WeftVector){0};
    const WeftRect viewport = weft_get_viewport(canvas);
    const WeftVector middle = {(float)viewport.width / 2, (float)viewport.height / 2};
    const WeftVector away = weft_vector_subtract(weft_transform_apply(inverse, middle), origin);
    return weft_transform_apply(weft_transform_scaling(1 - factor.x, 1 - factor.y), away);
}

WeftFlip weft_tile_flip(WeftTile tile) {
    return (tile & WEFT_TILE_FLIP_HORIZONTAL ? WEFT_FLIP_HORIZONTAL : 0U) |
           (tile & WEFT_TILE_FLIP_VERTICAL ? WEFT_FLIP_VERTICAL : 0U) |
           (tile & WEFT_TILE_FLIP_DIAGONAL ? WEFT_FLIP_DIAGONAL : 0U);
}

static WeftVector swapped_if(bool swap, WeftVector vector) {
    return swap ? (WeftVector){vector.y, vector.x} : vector;
}

/* A tile that is flipped, turned or stretched. `foot` is its cell's bottom-left corner. */
static void draw_altered(const LayerDraw *drawing, const TileEntry *entry, WeftTile tile,
                         WeftVector foot) {
    const bool hexagonal = drawing->layer->lattice.grid.orientation == WEFT_ORIENTATION_HEXAGONAL;
    const int sixths = (tile & WEFT_TILE_TURN_60 ? 1 : 0) + (tile & WEFT_TILE_TURN_120 ? 2 : 0);
    const WeftFlip flip = weft_tile_flip(hexagonal ? tile & ~WEFT_TILE_TURN_60 : tile);
    const bool swap = flip & WEFT_FLIP_DIAGONAL;
    const WeftVector size = swapped_if(swap, entry->size);
    const WeftVector own = swapped_if(swap, (WeftVector){(float)weft_sprite_width(entry->sprite),
                                                         (float)weft_sprite_height(entry->sprite)});
    const WeftPoint anchor = weft_sprite_anchor(entry->sprite);

    WeftInstance instance = weft_instance(entry->sprite, 0, 0);
    instance.flip = flip;
    instance.angle = hexagonal ? (float)sixths * (WEFT_PI / 3) : 0;
    instance.scale = (WeftVector){size.x / own.x, size.y / own.y};
    instance.pivot = (WeftVector){own.x / 2 - (float)anchor.x, own.y / 2 - (float)anchor.y};
    instance.x = foot.x + (entry->offset.x + size.x / 2 - instance.pivot.x);
    instance.y = foot.y + (entry->offset.y - size.y / 2 - instance.pivot.y);
    weft_draw_instance(drawing->canvas, &instance);
}

/* Draws a tile on the grid of texels if it belongs there, and returns whether it does. */
static bool draw_interlocked(const LayerDraw *drawing, const TexelGrid *texels, TileEntry *entry,
                             WeftTile tile, WeftVector foot) {
    const Lattice *lattice = &drawing->layer->lattice;
    WeftFlip flip = weft_tile_flip(tile);
    if (lattice->grid.orientation == WEFT_ORIENTATION_HEXAGONAL) {
        const WeftTile half_turn = WEFT_TILE_TURN_60 | WEFT_TILE_TURN_120;
        if ((tile & half_turn) == half_turn) {
            flip ^= WEFT_FLIP_HORIZONTAL | WEFT_FLIP_VERTICAL | WEFT_FLIP_DIAGONAL;
        } else if (tile & half_turn) {
            return false;
        }
    }
    if (!weft_tile_interlocks(texels, lattice, entry)) return false;
    const float height = flip & WEFT_FLIP_DIAGONAL ? entry->size.x : entry->size.y;
    const WeftPoint corner = {weft_snap((double)foot.x + entry->offset.x),
                              weft_snap((double)foot.y + entry->offset.y - height)};
    /* On an orthogonal grid, such a tile has straight sides where square tiles may meet it. */
    const bool flush = lattice->grid.orientation == WEFT_ORIENTATION_ORTHOGONAL &&
                       entry->offset.x == 0 && entry->offset.y == 0;
    weft_texel_grid_draw(texels, &(Placement){entry->sprite, flip, corner, flush});
    return true;
}

/* `texels` is NULL if tiles that interlock need no grid. */
static void draw_run(const LayerDraw *drawing, const TexelGrid *texels, CellRun run) {
    const WeftTileLayer *layer = drawing->layer;
    const WeftTileGrid *grid = &layer->lattice.grid;
    const ptrdiff_t first = weft_tile_layer_index(layer, run.first);
    const ptrdiff_t stride = weft_tile_layer_stride(layer, run.step);
    const double spacing = layer->lattice.cell_step / 2.0;
    const float bottom = (float)(run.corner.y + grid->cell_height);
    const bool backwards = grid->orientation == WEFT_ORIENTATION_ORTHOGONAL && grid->right_to_left;

    for (int n = 0; n < run.count; n++) {
        const int i = backwards ? run.count - 1 - n : n;
        const WeftTile tile = weft_tile_layer_at(layer, first + i * stride);
        TileEntry *entry = weft_tileset_entry(layer->tileset, tile, drawing->style->seconds);
        if (!entry) continue;
        const WeftVector foot = {(float)(run.corner.x + i * spacing), bottom};
        if (texels && draw_interlocked(drawing, texels, entry, tile, foot)) continue;
        if (tile > WEFT_TILE_ID || entry->stretched) {
            draw_altered(drawing, entry, tile, foot);
        } else {
            weft_draw_sprite(drawing->canvas, entry->sprite, foot.x + entry->place.x,
                             foot.y + entry->place.y);
        }
    }
}

/* Where the top-left corner of a cell must lie for any tile on it to reach into the clip. */
static Box visible_corners(const LayerDraw *drawing) {
    const WeftArea area = weft_visible_area(drawing->canvas);
    const Position end = {(double)area.x + area.width, (double)area.y + area.height};
    if (!weft_position_is_finite(end) || area.width <= 0 || area.height <= 0) return (Box){0};

    const WeftTileGrid *grid = &drawing->layer->lattice.grid;
    const WeftTileset *tileset = drawing->layer->tileset;
    const Box reach = weft_box_move(tileset->reach, 0, grid->cell_height);
    /* Two pixels cover the rounding of the area and of the reach. */
    const int slack =
        2 + (grid->orientation == WEFT_ORIENTATION_HEXAGONAL ? tileset->longest / 2 : 0);
    return (Box){weft_snap(area.x) - reach.right - slack, weft_snap(area.y) - reach.bottom - slack,
                 weft_snap(end.x) - reach.left + slack, weft_snap(end.y) - reach.top + slack};
}

static void draw_visible(const LayerDraw *drawing) {
    const Lattice *lattice = &drawing->layer->lattice;
    const Box corners = visible_corners(drawing);
    const Range rows = weft_lattice_rows(lattice, drawing->layer->cells, corners);
    const bool upwards =
        lattice->grid.orientation == WEFT_ORIENTATION_ORTHOGONAL && lattice->grid.bottom_to_top;
    const bool on_halves = lattice->grid.orientation == WEFT_ORIENTATION_ISOMETRIC &&
                           (lattice->grid.cell_width | lattice->grid.cell_height) % 2 != 0;
    TexelGrid texels;
    const bool gridded = weft_texel_grid_begin(&texels, drawing->canvas,
                                               drawing->layer->tileset->longest, on_halves);

    for (int64_t n = 0; n < rows.end - rows.first; n++) {
        const int64_t row = upwards ? rows.end - 1 - n : rows.first + n;
        const CellRun run = weft_lattice_run(lattice, (int)row, drawing->layer->cells, corners);
        if (run.count == 0) continue;
        if (drawing->style->depth_step != 0) {
            const int64_t depth = drawing->depth + row * drawing->style->depth_step;
            weft_set_depth(drawing->canvas, (int32_t)weft_clamp(depth, INT32_MIN, INT32_MAX));
        }
        draw_run(drawing, gridded ? &texels : NULL, run);
    }
}

static int offset_at(WeftScanlineOffsets scanlines, int y) {
    return scanlines.offsets[y - weft_floor_divide(y, scanlines.count) * scanlines.count];
}

/* Draws each strip of scanlines that have the same offset under a clip of its own. */
static void draw_strips(const LayerDraw *drawing, WeftScanlineOffsets scanlines) {
    WeftCanvas *canvas = drawing->canvas;
    const WeftTransform transform = weft_get_transform(canvas);
    weft_set_transform(canvas, weft_transform_identity());
    const WeftArea clip = weft_visible_area(canvas);
    const int end = weft_snap((double)clip.y + clip.height);

    for (int y = weft_snap(clip.y); y < end;) {
        const int top = y;
        const int offset = offset_at(scanlines, top);
        while (y < end && offset_at(scanlines, y) == offset) y++;
        weft_save(canvas);
        weft_clip(canvas, (WeftArea){clip.x, (float)top, clip.width, (float)(y - top)});
        weft_translate(canvas, (float)offset, 0);
        weft_concatenate(canvas, transform);
        draw_visible(drawing);
        weft_restore(canvas);
    }
}

static WeftStatus check_draw(const char *call, const WeftTileLayer *layer,
                             WeftScanlineOffsets scanlines) {
    if (!layer) return weft_fail_null(call, "layer");
    if (scanlines.count > 0 && !scanlines.offsets) return weft_fail_null(call, "scanlines.offsets");
    if (scanlines.count >= 0) return WEFT_OK;
    return weft_fail(WEFT_ERROR_ARGUMENT, "%s: scanlines.count is %d", call, scanlines.count);
}

void weft_draw_tiles(WeftCanvas *canvas, const WeftTileLayer *layer, const WeftTileStyle *style) {
    const WeftTileStyle plain = weft_tile_style();
    if (!style) style = &plain;
    if (check_draw(__func__, layer, style->scanlines) != WEFT_OK) {
        weft_canvas_keep_error(canvas);
        return;
    }
    const LayerDraw drawing = {canvas, layer, style, weft_get_depth(canvas)};
    const WeftVector offset = weft_vector_add(
        style->offset, weft_parallax_offset(canvas, style->parallax, style->parallax_origin));

    /* The offset goes into the transform, where it cannot round differently from tile to tile.
     * Replacing the transform keeps a camera from taking a tile for the sprite that it follows. */
    weft_save(canvas);
    weft_set_transform(canvas,
                       weft_transform_multiply(weft_get_transform(canvas),
                                               weft_transform_translation(offset.x, offset.y)));
    if (style->scanlines.count > 0) {
        draw_strips(&drawing, style->scanlines);
    } else {
        draw_visible(&drawing);
    }
    weft_restore(canvas);
}
