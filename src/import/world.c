/* Looking things up in a loaded world, and drawing it. */
#include "src/import/world.h"

#include <weft/state.h>

#include <string.h>

const WeftWorldInfo *weft_world_info(const WeftWorld *world) {
    return world ? &world->info : NULL;
}

static bool can_search(const char *call, const WeftWorld *world, const char *name) {
    if (!world || !name) weft_fail_missing(call, world ? "name" : "world");
    return world && name;
}

WeftLevel *weft_world_level(const WeftWorld *world, int index) {
    if (!can_search(__func__, world, "")) return NULL;
    if (index >= 0 && index < world->info.level_count) return world->levels[index];
    weft_fail_lookup("the world has no level %d", index);
    return NULL;
}

WeftLevel *weft_world_find_level(const WeftWorld *world, const char *name) {
    if (!can_search(__func__, world, name)) return NULL;
    for (int i = 0; i < world->info.level_count; i++) {
        if (weft_level_is_named(world->levels[i], name)) return world->levels[i];
    }
    weft_fail_lookup("the world has no level \"%s\"", name);
    return NULL;
}

WeftLevel *weft_world_level_at(const WeftWorld *world, WeftVector point) {
    for (int i = world ? world->info.level_count : 0; i > 0; i--) {
        WeftLevel *level = world->by_depth[i - 1];
        const WeftArea area = weft_area_from_rect(level->bounds);
        if (level->visible && point.x >= area.x && point.x < area.x + area.width &&
            point.y >= area.y && point.y < area.y + area.height) {
            return level;
        }
    }
    return NULL;
}

static WeftMapObject *find_entity(const WeftMap *map, const char *id) {
    for (int i = 0; map && i < map->info.layer_count; i++) {
        const WeftMapLayer *layer = &map->layers[i].about;
        for (int j = 0; j < layer->object_count; j++) {
            const char *own = weft_property_text(layer->objects[j].properties.inherited, "iid", "");
            if (*own && strcmp(own, id) == 0) return &layer->objects[j];
        }
    }
    return NULL;
}

WeftMapObject *weft_world_find_entity(const WeftWorld *world, const char *id, WeftLevel **level) {
    if (!can_search(__func__, world, id)) return NULL;
    for (int i = 0; i < world->info.level_count; i++) {
        WeftMapObject *entity = find_entity(world->levels[i]->map, id);
        if (!entity) continue;
        if (level) *level = world->levels[i];
        return entity;
    }
    weft_fail_lookup("the world has no entity \"%s\"", id);
    return NULL;
}

/* A Tiled map may draw outside its bounds, and its layers skip what does not show. */
static void draw_level(WeftCanvas *canvas, const WeftLevel *level, const WeftMapStyle *style) {
    const WeftArea area = weft_area_from_rect(level->bounds);
    if (level->map->clipped && !weft_areas_overlap(area, weft_visible_area(canvas))) return;
    weft_save(canvas);
    if (level->map->clipped) {
        weft_clip(canvas, area);
        weft_fill_rect(canvas, area, level->map->info.background);
    }
    weft_translate(canvas, (float)level->position.x, (float)level->position.y);
    weft_draw_map(canvas, level->map, style);
    weft_restore(canvas);
}

void weft_draw_world(WeftCanvas *canvas, const WeftWorld *world, const WeftMapStyle *style) {
    if (!can_search(__func__, world, "")) {
        weft_canvas_keep_error(canvas);
        return;
    }
    for (int i = 0; i < world->info.level_count; i++) {
        const WeftLevel *level = world->by_depth[i];
        if (level->visible && level->map) draw_level(canvas, level, style);
    }
}

const WeftTileGrid *weft_map_layer_grid(const WeftMapLayer *layer) {
    return layer ? &((const MapLayer *)layer)->grid : NULL;
}

WeftTileLayer *weft_map_layer_values(const WeftMapLayer *layer) {
    return layer ? ((const MapLayer *)layer)->values : NULL;
}
