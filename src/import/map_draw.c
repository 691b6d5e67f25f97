/* Drawing a map's layers. */
#include "src/import/map.h"

#include <weft/state.h>

#include <math.h>

typedef struct MapDraw {
    WeftCanvas *canvas;
    const WeftMap *map;
    WeftMapStyle style;
} MapDraw;

static void report(const MapDraw *draw, const Fault *fault) {
    if (!fault) return;
    weft_fail(fault->status, "%s", fault->message);
    weft_canvas_keep_error(draw->canvas);
}

static void draw_tile_layer(const MapDraw *draw, const WeftMapLayer *layer) {
    WeftTileStyle style = weft_tile_style();
    style.seconds = draw->style.seconds;
    style.depth_step = draw->style.depth_step;
    style.scanlines = draw->style.scanlines;
    weft_draw_tiles(draw->canvas, layer->tiles, &style);
}

/* An object that stands on a cell's lower edge is in that cell's row. */
static void step_depth(const MapDraw *draw, const WeftTileGrid *grid, WeftVector position) {
    const WeftPoint cell =
        weft_tile_grid_cell_at(grid, (WeftVector){position.x, position.y - 0.5F});
    int64_t depth = weft_get_depth(draw->canvas) +
                    (int64_t)weft_tile_grid_row(grid, cell) * draw->style.depth_step;
    if (depth < INT32_MIN) depth = INT32_MIN;
    weft_set_depth(draw->canvas, depth > INT32_MAX ? INT32_MAX : (int32_t)depth);
}

/* The sprite over an area. A diagonal flip swaps its sides about the bottom-left corner. */
static WeftInstance place_tile(WeftSprite *sprite, WeftTile tile, WeftArea area) {
    const WeftPoint anchor = weft_sprite_anchor(sprite);
    WeftInstance instance =
        weft_instance(sprite, area.x + (float)anchor.x, area.y + (float)anchor.y);
    instance.pivot = (WeftVector){(float)-anchor.x, (float)-anchor.y};
    instance.flip = weft_tile_flip(tile);
    instance.scale = (WeftVector){area.width / (float)weft_sprite_width(sprite),
                                  area.height / (float)weft_sprite_height(sprite)};
    if (instance.flip & WEFT_FLIP_DIAGONAL) {
        instance.scale = (WeftVector){instance.scale.y, instance.scale.x};
        instance.y += area.height - area.width;
    }
    return instance;
}

/* Tiled rounds exactly half a pixel up, where Weft rounds it down. After an isometric projection
 * its halves are no longer exact, and fall either way. */
static float break_tie(float coordinate) {
    return coordinate - floorf(coordinate) == 0.5F ? coordinate + 1.0F / 256 : coordinate;
}

static void draw_object(const MapDraw *draw, const WeftMapObject *object) {
    const WeftMap *map = draw->map;
    WeftSprite *sprite =
        weft_tileset_look(map->info.tileset, object->tile, draw->style.seconds).sprite;
    if (!object->visible) return;
    const MapTile *tile = weft_map_find_tile(map, object->tile);
    report(draw, tile->fault);
    if (!sprite) return;
    WeftInstance instance =
        place_tile(sprite, object->tile, weft_map_fit_tile(tile, sprite, object->size));
    instance.tint = weft_color_fade(WEFT_WHITE, object->opacity);
    WeftTransform transform = weft_map_object_transform(map, object);
    if (map->info.grid.orientation != WEFT_ORIENTATION_ISOMETRIC) {
        transform.tx = break_tie(transform.tx);
        transform.ty = break_tie(transform.ty);
    }

    weft_save(draw->canvas);
    if (draw->style.depth_step != 0) step_depth(draw, &map->info.grid, object->position);
    weft_concatenate(draw->canvas, transform);
    weft_draw_instance(draw->canvas, &instance);
    weft_restore(draw->canvas);
}

/* The tiles of an LDtk layer that are not in its cells. There can be thousands. */
static void draw_loose_tiles(const MapDraw *draw, const MapLayer *layer) {
    const WeftArea visible = weft_visible_area(draw->canvas);
    const bool one_depth = draw->style.depth_step == 0;
    for (int i = 0; i < layer->about.object_count; i++) {
        const WeftMapObject *object = &layer->about.objects[i];
        const WeftArea area = {object->position.x, object->position.y, object->size.x,
                               object->size.y};
        if (!object->visible || !weft_areas_overlap(area, visible)) continue;
        WeftSprite *sprite =
            weft_tileset_look(draw->map->info.tileset, object->tile, draw->style.seconds).sprite;
        if (!sprite) continue;
        WeftInstance instance = place_tile(sprite, object->tile, area);
        instance.tint = weft_color_fade(WEFT_WHITE, object->opacity);
        const int32_t depth = weft_get_depth(draw->canvas);
        if (!one_depth) step_depth(draw, &layer->grid, (WeftVector){area.x, area.y + area.height});
        weft_draw_instance(draw->canvas, &instance);
        if (!one_depth) weft_set_depth(draw->canvas, depth);
    }
}

static void draw_image(WeftCanvas *canvas, const WeftMapLayer *layer) {
    if (!layer->repeat_x && !layer->repeat_y) {
        weft_draw_sprite(canvas, layer->image, 0, 0);
        return;
    }
    const WeftArea visible = weft_visible_area(canvas);
    WeftArea area = {0, 0, (float)weft_sprite_width(layer->image),
                     (float)weft_sprite_height(layer->image)};
    if (layer->repeat_x) {
        area.x = floorf(visible.x);
        area.width = ceilf(visible.width) + 1;
    }
    if (layer->repeat_y) {
        area.y = floorf(visible.y);
        area.height = ceilf(visible.height) + 1;
    }
    weft_draw_repeated(canvas, layer->image, area, (WeftVector){area.x, area.y});
}

/* Gives the canvas the look and the place that a layer has with its groups. False if it is hidden.
 */
static bool enter(const MapDraw *draw, const WeftMapLayer *layer) {
    WeftVector offset = {0};
    WeftVector parallax = {1, 1};
    WeftBlendMode blend = WEFT_BLEND_ALPHA;
    for (; layer; layer = layer->group) {
        if (!layer->visible) return false;
        offset = weft_vector_add(offset, layer->offset);
        parallax = (WeftVector){parallax.x * layer->parallax.x, parallax.y * layer->parallax.y};
        if (blend == WEFT_BLEND_ALPHA) blend = layer->blend;
        weft_multiply_tint(draw->canvas, weft_color_fade(layer->tint, layer->opacity));
    }
    if (!draw->style.ignore_parallax) {
        const WeftVector origin = draw->map->info.parallax_origin;
        offset = weft_vector_add(offset, weft_parallax_offset(draw->canvas, parallax, origin));
    }
    if (blend != WEFT_BLEND_ALPHA) weft_set_blend(draw->canvas, blend);
    weft_translate(draw->canvas, offset.x, offset.y);
    return true;
}

static void draw_layer(const MapDraw *draw, const MapLayer *layer) {
    const WeftMapLayer *about = &layer->about;
    const WeftVector scale = layer->image_scale;
    weft_save(draw->canvas);
    if (enter(draw, about)) {
        report(draw, layer->fault);
        if (draw->map->clipped && about->kind != WEFT_LAYER_OBJECTS) {
            const WeftArea level = weft_area_from_rect(draw->map->info.bounds);
            weft_clip(draw->canvas,
                      (WeftArea){-about->offset.x, -about->offset.y, level.width, level.height});
        }
        if (about->tiles) draw_tile_layer(draw, about);
        if (about->tiles && about->objects) draw_loose_tiles(draw, layer);
        if (scale.x > 0) weft_scale(draw->canvas, scale.x, scale.y);
        if (about->image) draw_image(draw->canvas, about);
        for (int i = 0; layer->turns && i < about->object_count; i++) {
            draw_object(draw, &about->objects[layer->turns[i].index]);
        }
    }
    weft_restore(draw->canvas);
}

static void draw_layers(WeftCanvas *canvas, const WeftMap *map, int first, int end,
                        const WeftMapStyle *style) {
    const MapDraw draw = {canvas, map, style ? *style : (WeftMapStyle){0}};
    for (int i = first; i < end; i++) draw_layer(&draw, &map->layers[i]);
}

void weft_draw_map(WeftCanvas *canvas, const WeftMap *map, const WeftMapStyle *style) {
    if (map) {
        draw_layers(canvas, map, 0, map->info.layer_count, style);
    } else {
        weft_fail_missing(__func__, "map");
        weft_canvas_keep_error(canvas);
    }
}

void weft_draw_map_layer(WeftCanvas *canvas, const WeftMap *map, const WeftMapLayer *layer,
                         const WeftMapStyle *style) {
    for (int i = 0; map && i < map->info.layer_count; i++) {
        if (&map->layers[i].about != layer) continue;
        draw_layers(canvas, map, i, map->layers[i].end, style);
        return;
    }
    if (map && layer) {
        weft_fail(WEFT_ERROR_ARGUMENT, "%s: the layer is of another map", __func__);
    } else {
        weft_fail_missing(__func__, map ? "layer" : "map");
    }
    weft_canvas_keep_error(canvas);
}
