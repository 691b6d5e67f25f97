/* A view of a Tiled map as plain draws, which every renderer can make. Weft draws each different
 * tile once, with its flips, size and layer's tint, and that picture becomes a piece of art. */
#include "bench/scenes/catalog.h"
#include "bench/scenes/reading.h"

#include <math.h>
#include <stdlib.h>

enum {
    SAMPLED_TILES = 256,
    OBJECT_BLOCK = 64 /* the picture of an object layer is cut into squares of this side */
};

typedef struct Flattening {
    Scene *scene;
    const WeftMap *map;
    const WeftMapInfo *info;
    WeftRect view; /* in the map: all that any frame shows */
    double pixels;
} Flattening;

/* What a layer's groups make of it. */
typedef struct LayerLook {
    bool visible;
    WeftVector offset;
} LayerLook;

typedef struct PlacedTile {
    WeftTile tile;
    WeftPoint cell;
    WeftPoint order; /* drawn by y, then by x */
    Draw draw;       /* its art is -1 if the tile has no visible pixel */
} PlacedTile;

typedef struct PlacedTiles {
    PlacedTile *items;
    int count;
} PlacedTiles;

static LayerLook look_of(const WeftMapLayer *layer) {
    LayerLook look = {.visible = true};
    for (; layer; layer = layer->group) {
        look.visible &= layer->visible;
        look.offset = weft_vector_add(look.offset, layer->offset);
    }
    return look;
}

/* Makes transparent art, and begins a frame on it in which it shows `box`. NULL after a failure. */
static WeftCanvas *begin_art(WeftRect box, Art *art) {
    if (box.width > WEFT_MAX_SIDE || box.height > WEFT_MAX_SIDE) {
        weft_fail(WEFT_ERROR_LIMIT, "a tile or a layer needs a picture of over %d pixels a side",
                  WEFT_MAX_SIDE);
        return NULL;
    }
    *art = bench_art_create(box.width, box.height);
    const WeftPixels pixels = bench_art_pixels(art, WEFT_FORMAT_ARGB8888);
    WeftCanvas *canvas =
        weft_canvas_create(&pixels, &(WeftCanvasOptions){.blitter = "optimized", .threads = 1});
    if (!canvas) return NULL;
    weft_begin(canvas);
    weft_translate(canvas, (float)-box.x, (float)-box.y);
    return canvas;
}

static WeftStatus end_art(WeftCanvas *canvas, const Art *art) {
    const WeftStatus status = weft_end(canvas);
    weft_canvas_destroy(canvas);
    bench_art_unpremultiply(art);
    return status;
}

/* Adds the visible pixels within `rect` as art, and gives the draw that puts them back there. */
static WeftStatus add_part(Flattening *flattening, const Art *art, WeftRect rect, Draw *draw) {
    const WeftRect part = bench_art_bounds(art, rect);
    *draw = (Draw){-1, part.x, part.y, 1};
    if (part.width == 0) return WEFT_OK;
    draw->art = bench_scene_add_art(flattening->scene, bench_art_part(art, part));
    return bench_count_pixels(&flattening->pixels, part.width, part.height);
}

static WeftStatus add_picture_layer(Flattening *flattening, const WeftMapLayer *layer) {
    Art art = {0};
    WeftCanvas *canvas = begin_art(flattening->view, &art);
    if (canvas) {
        weft_draw_map_layer(canvas, flattening->map, layer,
                            &(WeftMapStyle){.ignore_parallax = true});
    }
    WeftStatus status = canvas ? end_art(canvas, &art) : weft_error_status();
    const int side = layer->image ? WEFT_MAX_SIDE : OBJECT_BLOCK;
    const WeftRect whole = {0, 0, art.width, art.height};
    for (int y = 0; y < art.height; y += side) {
        for (int x = 0; x < art.width && status == WEFT_OK; x += side) {
            Draw draw;
            status = add_part(flattening, &art,
                              weft_rect_intersect(whole, (WeftRect){x, y, side, side}), &draw);
            if (draw.art >= 0) bench_scene_add_draw(flattening->scene, draw);
        }
    }
    bench_art_free(&art);
    return status;
}

/* Holds the tile however it is flipped or turned. Empty if the tile has no look. */
static WeftRect tile_box(const WeftMapInfo *info, WeftTile tile, WeftPoint cell,
                         WeftVector offset) {
    const WeftTileLook look = weft_tileset_look(info->tileset, tile, 0);
    if (!look.sprite) return (WeftRect){0};
    const WeftArea area = weft_tile_grid_area(&info->grid, cell);
    const int side = (int)ceilf(fmaxf(look.size.x, look.size.y));
    const int margin = 2 + (info->grid.orientation == WEFT_ORIENTATION_HEXAGONAL ? side / 2 : 0);
    return (WeftRect){(int)floorf(area.x + offset.x + look.offset.x) - margin,
                      (int)floorf(area.y + area.height + offset.y + look.offset.y) - side - margin,
                      side + 2 * margin, side + 2 * margin};
}

static WeftPoint order_of(const WeftTileGrid *grid, WeftPoint cell) {
    const bool orthogonal = grid->orientation == WEFT_ORIENTATION_ORTHOGONAL;
    const int row = weft_tile_grid_row(grid, cell);
    return (WeftPoint){orthogonal && grid->right_to_left ? -cell.x : cell.x,
                       orthogonal && grid->bottom_to_top ? -row : row};
}

/* Each tile's draw is at the corner of its box. */
static PlacedTiles tiles_in_view(const Flattening *flattening, const WeftMapLayer *layer) {
    const WeftRect cells = weft_tile_layer_cells(layer->tiles);
    const WeftRect view = flattening->view;
    const WeftVector offset = look_of(layer).offset;
    PlacedTiles tiles = {.items = bench_grow(NULL, 0, sizeof(PlacedTile))};
    for (WeftPoint cell = {.y = cells.y}; cell.y < cells.y + cells.height; cell.y++) {
        for (cell.x = cells.x; cell.x < cells.x + cells.width; cell.x++) {
            const WeftTile tile = weft_tile_layer_get(layer->tiles, cell);
            if (tile == 0) continue;
            const WeftRect box = tile_box(flattening->info, tile, cell, offset);
            const WeftRect shown = weft_rect_intersect(box, view);
            if (shown.width <= 0 || shown.height <= 0) continue;
            tiles.items = bench_grow(tiles.items, tiles.count, sizeof(PlacedTile));
            tiles.items[tiles.count++] = (PlacedTile){tile,
                                                      cell,
                                                      order_of(&flattening->info->grid, cell),
                                                      {-1, box.x - view.x, box.y - view.y, 1}};
        }
    }
    return tiles;
}

/* Draws a layer of that one tile. The draw is from the corner of the tile's box. */
static WeftStatus add_tile_art(Flattening *flattening, const WeftMapLayer *layer,
                               const PlacedTile *placed, Draw *draw) {
    const WeftMapInfo *info = flattening->info;
    WeftTileStyle style = weft_tile_style();
    style.offset = look_of(layer).offset;
    WeftTileLayer *alone = weft_tile_layer_create(&(WeftTileLayerOptions){
        info->tileset, info->grid, {placed->cell.x, placed->cell.y, 1, 1}, .tiles = &placed->tile});
    if (!alone) return weft_error_status();
    Art art = {0};
    WeftCanvas *canvas = begin_art(tile_box(info, placed->tile, placed->cell, style.offset), &art);
    for (; canvas && layer; layer = layer->group) {
        weft_multiply_tint(canvas, weft_color_fade(layer->tint, layer->opacity));
    }
    if (canvas) weft_draw_tiles(canvas, alone, &style);
    WeftStatus status = canvas ? end_art(canvas, &art) : weft_error_status();
    if (status == WEFT_OK) {
        status = add_part(flattening, &art, (WeftRect){0, 0, art.width, art.height}, draw);
    }
    bench_art_free(&art);
    weft_tile_layer_destroy(alone);
    return status;
}

static int compare_tiles(const void *a, const void *b) {
    const PlacedTile *first = a;
    const PlacedTile *second = b;
    return (first->tile > second->tile) - (first->tile < second->tile);
}

static int compare_orders(const void *a, const void *b) {
    const WeftPoint first = ((const PlacedTile *)a)->order;
    const WeftPoint second = ((const PlacedTile *)b)->order;
    return first.y != second.y ? first.y - second.y : first.x - second.x;
}

static WeftStatus add_tile_layer(Flattening *flattening, const WeftMapLayer *layer) {
    const PlacedTiles tiles = tiles_in_view(flattening, layer);
    qsort(tiles.items, (size_t)tiles.count, sizeof(PlacedTile), compare_tiles);
    WeftStatus status = WEFT_OK;
    Draw own = {0};
    for (int i = 0; i < tiles.count && status == WEFT_OK; i++) {
        PlacedTile *placed = &tiles.items[i];
        if (i == 0 || placed->tile != placed[-1].tile) {
            status = add_tile_art(flattening, layer, placed, &own);
        }
        placed->draw = (Draw){own.art, placed->draw.x + own.x, placed->draw.y + own.y, 1};
    }
    qsort(tiles.items, (size_t)tiles.count, sizeof(PlacedTile), compare_orders);
    for (int i = 0; i < tiles.count && status == WEFT_OK; i++) {
        const Draw draw = tiles.items[i].draw;
        if (draw.art >= 0) bench_scene_add_draw(flattening->scene, draw);
    }
    free(tiles.items);
    return status;
}

static int clamp_side(int side, int most) {
    if (side < 1) return 1;
    return side < most ? side : most;
}

/* The places of up to SAMPLED_TILES of a map's tiles and tile objects, chosen evenly at random. */
typedef struct TileSample {
    WeftPoint places[SAMPLED_TILES];
    int seen;
    Dice dice;
} TileSample;

static void sample_place(TileSample *sample, WeftVector place) {
    const int seen = sample->seen++;
    const int slot = seen < SAMPLED_TILES ? seen : bench_roll(&sample->dice, 0, seen);
    if (slot < SAMPLED_TILES) sample->places[slot] = (WeftPoint){(int)place.x, (int)place.y};
}

static void sample_layer(TileSample *sample, const WeftMap *map, const WeftMapLayer *layer) {
    const LayerLook look = look_of(layer);
    if (!look.visible) return;
    const WeftRect cells = weft_tile_layer_cells(layer->tiles);
    for (WeftPoint cell = {.y = cells.y}; cell.y < cells.y + cells.height; cell.y++) {
        for (cell.x = cells.x; cell.x < cells.x + cells.width; cell.x++) {
            if (weft_tile_layer_get(layer->tiles, cell) == 0) continue;
            const WeftArea area = weft_tile_grid_area(&weft_map_info(map)->grid, cell);
            sample_place(sample, weft_vector_add(look.offset, (WeftVector){area.x, area.y}));
        }
    }
    for (int i = 0; i < layer->object_count; i++) {
        const WeftMapObject *object = &layer->objects[i];
        if (object->kind != WEFT_OBJECT_TILE || !object->visible) continue;
        const WeftTransform to = weft_map_object_transform(map, object);
        sample_place(sample, weft_vector_add(look.offset, (WeftVector){to.tx, to.ty}));
    }
}

/* Where a length starts that is about `middle`, within the bounds as far as it fits. */
static int start_about(int middle, int length, int bounds_start, int bounds_length) {
    const int last = bounds_start + bounds_length - length;
    const int start = middle - length / 2 < last ? middle - length / 2 : last;
    return start > bounds_start ? start : bounds_start;
}

/* The corner of the frame that shows the most tiles: much of a large map is often empty. */
static WeftPoint busiest_corner(const WeftMap *map, WeftPoint size) {
    const WeftMapInfo *info = weft_map_info(map);
    const WeftRect bounds = info->bounds;
    TileSample sample = {0};
    for (int i = 0; i < info->layer_count; i++) sample_layer(&sample, map, weft_map_layer(map, i));
    const int count = sample.seen < SAMPLED_TILES ? sample.seen : SAMPLED_TILES;
    WeftPoint best = {bounds.x, bounds.y};
    for (int i = 0, most = 0; i < count; i++) {
        const WeftRect frame = {start_about(sample.places[i].x, size.x, bounds.x, bounds.width),
                                start_about(sample.places[i].y, size.y, bounds.y, bounds.height),
                                size.x, size.y};
        int shown = 0;
        for (int j = 0; j < count; j++) shown += weft_rect_contains(frame, sample.places[j]);
        if (shown <= most) continue;
        most = shown;
        best = (WeftPoint){frame.x, frame.y};
    }
    return best;
}

static WeftStatus flatten(Scene *scene, const WeftMap *map) {
    const WeftMapInfo *info = weft_map_info(map);
    const WeftRect bounds = info->bounds;
    bench_scene_default_size(scene, clamp_side(bounds.width, DEFAULT_WIDTH),
                             clamp_side(bounds.height, DEFAULT_HEIGHT));
    scene->clear = info->background ? info->background | WEFT_BLACK : DEFAULT_CLEAR;
    const WeftPoint corner = busiest_corner(map, (WeftPoint){scene->width, scene->height});
    Flattening flattening = {scene, map, info,
                             .view = {corner.x, corner.y,
                                      clamp_side(scene->width + DRIFT, WEFT_MAX_SIDE),
                                      clamp_side(scene->height + DRIFT, WEFT_MAX_SIDE)}};
    WeftStatus status = WEFT_OK;
    for (int i = 0; i < info->layer_count && status == WEFT_OK; i++) {
        const WeftMapLayer *layer = weft_map_layer(map, i);
        if (!look_of(layer).visible) continue;
        if (layer->tiles) {
            status = add_tile_layer(&flattening, layer);
        } else if (layer->image || layer->object_count > 0) {
            status = add_picture_layer(&flattening, layer);
        }
    }
    if (status != WEFT_OK || scene->draw_count > 0) return status;
    return weft_fail(WEFT_ERROR_DATA, "the map shows nothing in a frame of %dx%d", scene->width,
                     scene->height);
}

WeftStatus bench_scene_read_map(Scene *scene, const char *path) {
    scene->typical = true;
    WeftSpriteCache *cache = weft_cache_create(NULL);
    WeftMap *map = weft_map_load(cache, path, &(WeftImportOptions){.read = bench_read_input});
    WeftStatus status = map ? flatten(scene, map) : weft_error_status();
    if (map && status != WEFT_OK) weft_fail(status, "%s: %s", path, weft_error());
    weft_map_destroy(map);
    weft_cache_destroy(cache);
    return status;
}
