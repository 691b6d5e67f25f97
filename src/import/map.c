/* Looking things up in a loaded map. */
#include "src/import/map.h"

#include <string.h>

void weft_map_destroy(WeftMap *map) {
    if (!map || map->sharers-- > 0) return;
    for (int i = 0; i < map->info.layer_count; i++) {
        weft_tile_layer_destroy(map->layers[i].about.tiles);
        weft_tile_layer_destroy(map->layers[i].values);
    }
    for (const OwnedSprite *owned = map->sprites; owned; owned = owned->next) {
        weft_sprite_destroy(owned->sprite);
    }
    if (map->tile_owner) {
        weft_map_destroy(map->tile_owner);
    } else {
        weft_tileset_destroy(map->info.tileset);
        weft_free(map->tiles);
    }
    weft_pool_free(&map->pool);
    weft_free(map);
}

const WeftMapInfo *weft_map_info(const WeftMap *map) {
    return map ? &map->info : NULL;
}

static bool can_search(const char *call, const WeftMap *map, const char *name) {
    if (!map || !name) weft_fail_missing(call, map ? "name" : "map");
    return map && name;
}

WeftMapLayer *weft_map_layer(const WeftMap *map, int index) {
    if (!can_search(__func__, map, "")) return NULL;
    if (index >= 0 && index < map->info.layer_count) return &map->layers[index].about;
    weft_fail_lookup("the map has no layer %d", index);
    return NULL;
}

WeftMapLayer *weft_map_find_layer(const WeftMap *map, const char *name) {
    if (!can_search(__func__, map, name)) return NULL;
    for (int i = 0; i < map->info.layer_count; i++) {
        if (strcmp(map->layers[i].about.name, name) == 0) return &map->layers[i].about;
    }
    weft_fail_lookup("the map has no layer \"%s\"", name);
    return NULL;
}

/* By name or, if that is NULL, by id. */
static WeftMapObject *find_object(const WeftMap *map, const char *name, int id) {
    for (int i = 0; i < map->info.layer_count; i++) {
        const WeftMapLayer *layer = &map->layers[i].about;
        for (int j = 0; j < layer->object_count; j++) {
            WeftMapObject *object = &layer->objects[j];
            if (name ? strcmp(object->name, name) == 0 : object->id == id) return object;
        }
    }
    return NULL;
}

WeftMapObject *weft_map_find_object(const WeftMap *map, const char *name) {
    if (!can_search(__func__, map, name)) return NULL;
    WeftMapObject *object = find_object(map, name, 0);
    if (!object) weft_fail_lookup("the map has no object \"%s\"", name);
    return object;
}

WeftMapObject *weft_map_find_object_by_id(const WeftMap *map, int id) {
    if (!can_search(__func__, map, "")) return NULL;
    WeftMapObject *object = find_object(map, NULL, id);
    if (!object) weft_fail_lookup("the map has no object %d", id);
    return object;
}

const MapTile *weft_map_find_tile(const WeftMap *map, WeftTile tile) {
    static const MapTile unknown = {.about.type = "", .alignment = {0, 1}};
    const WeftTile id = tile & WEFT_TILE_ID;
    return map && id < map->tile_end && map->tiles[id] ? map->tiles[id] : &unknown;
}

const WeftMapTile *weft_map_tile(const WeftMap *map, WeftTile tile) {
    return &weft_map_find_tile(map, tile)->about;
}

WeftTransform weft_map_projection(const WeftTileGrid *grid) {
    const float across = (float)grid->cell_width / (float)(2 * grid->cell_height);
    return (WeftTransform){.a = across, .b = 0.5F, .c = -across, .d = 0.5F};
}

/* Each part of one vector times that of the other, never fused with a later sum. */
static WeftVector stretch(WeftVector vector, WeftVector factors) {
    return weft_transform_apply(weft_transform_scaling(factors.x, factors.y), vector);
}

WeftTransform weft_map_object_transform(const WeftMap *map, const WeftMapObject *object) {
    if (!map || !object) return weft_transform_identity();
    WeftTransform transform =
        weft_transform_multiply(weft_transform_translation(object->position.x, object->position.y),
                                weft_transform_rotation(object->angle));
    if (object->projected) {
        transform = weft_transform_multiply(transform, weft_map_projection(&map->info.grid));
    }
    const WeftVector before = stretch(object->size, object->alignment);
    return weft_transform_multiply(transform, weft_transform_translation(-before.x, -before.y));
}

WeftArea weft_map_fit_tile(const MapTile *tile, const WeftSprite *sprite, WeftVector box) {
    const WeftVector own = {(float)weft_sprite_width(sprite), (float)weft_sprite_height(sprite)};
    WeftVector scale = {box.x / own.x, box.y / own.y};
    WeftVector size = box;
    if (tile->keeps_aspect) {
        scale.x = scale.y = scale.x < scale.y ? scale.x : scale.y;
        size = stretch(own, scale);
    }
    const WeftVector offset = stretch(tile->offset, scale);
    return (WeftArea){offset.x + (box.x - size.x) / 2, offset.y + (box.y - size.y) / 2, size.x,
                      size.y};
}

const WeftProperty *weft_property_find(const WeftProperties *properties, const char *name) {
    for (; properties && name; properties = properties->inherited) {
        for (int i = 0; i < properties->count; i++) {
            if (strcmp(properties->items[i].name, name) == 0) return &properties->items[i];
        }
    }
    return NULL;
}

double weft_property_number(const WeftProperties *properties, const char *name, double fallback) {
    const WeftProperty *property = weft_property_find(properties, name);
    if (!property) return fallback;
    const WeftPropertyKind kind = property->kind;
    const bool numeric = kind == WEFT_PROPERTY_INT || kind == WEFT_PROPERTY_FLOAT ||
                         kind == WEFT_PROPERTY_BOOL || kind == WEFT_PROPERTY_OBJECT;
    return numeric ? property->number : fallback;
}

const char *weft_property_text(const WeftProperties *properties, const char *name,
                               const char *fallback) {
    const WeftProperty *property = weft_property_find(properties, name);
    const bool textual =
        property && (property->kind == WEFT_PROPERTY_TEXT || property->kind == WEFT_PROPERTY_FILE);
    return textual ? property->text : fallback;
}
