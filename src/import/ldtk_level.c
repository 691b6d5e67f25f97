/* An LDtk level as a map: its background, its layers, their values and their entities. */
#include "src/import/ldtk.h"

#include <math.h>
#include <string.h>

static MapLayer *add_layer(LdtkReader *reader, const char *name, const char *type) {
    WeftMap *map = reader->maps->map;
    MapLayer *layer = &map->layers[map->info.layer_count++];
    layer->end = map->info.layer_count;
    layer->grid = map->info.grid;
    layer->about = (WeftMapLayer){.name = weft_map_copy(reader->maps, name),
                                  .type = weft_map_copy(reader->maps, type),
                                  .visible = true,
                                  .opacity = 1,
                                  .tint = WEFT_WHITE,
                                  .parallax = {1, 1},
                                  .blend = WEFT_BLEND_ALPHA};
    reader->maps->hidden_layer = NULL;
    return layer;
}

/* The crop only takes off what lies outside the level, which is clipped anyway. Levels may share
 * the image, so it belongs with the tiles. */
static void read_background(LdtkReader *reader, const Node *level, const Node *path) {
    MapLayer *layer = add_layer(reader, "background", "Background");
    const Node *place = weft_node_find(level, "__bgPos");
    float crop[2] = {0};
    weft_ldtk_numbers(weft_node_find(place, "cropRect"), crop, 2);
    const WeftVector corner = weft_ldtk_pair(weft_node_find(place, "topLeftPx"), (WeftVector){0});
    layer->image_scale = weft_ldtk_pair(weft_node_find(place, "scale"), (WeftVector){1, 1});
    const WeftVector cut = {crop[0] * layer->image_scale.x, crop[1] * layer->image_scale.y};
    layer->about.kind = WEFT_LAYER_IMAGE;
    layer->about.offset = weft_vector_subtract(corner, cut);
    layer->about.repeat_x = strcmp(weft_member_text(level, "bgPos", ""), "Repeat") == 0;
    layer->about.repeat_y = layer->about.repeat_x;

    const Fault *fault = NULL;
    WeftMap *map = reader->maps->map;
    reader->maps->map = reader->tile_owner;
    layer->about.image = weft_map_open_image(reader->maps, path, 0, &fault);
    reader->maps->map = map;
    weft_map_meet_fault(reader->maps, fault);
}

static WeftMapObject read_entity(LdtkReader *reader, const Node *node) {
    WeftMapObject entity = {.id = ++reader->entity_count, .opacity = 1, .text = ""};
    entity.name = weft_map_copy(reader->maps, weft_member_text(node, "__identifier", ""));
    entity.type = entity.name;
    entity.position = weft_ldtk_pair(weft_node_require(node, "px"), (WeftVector){0});
    entity.size = weft_map_vector(node, "width", "height", (WeftVector){0});
    entity.alignment = weft_ldtk_pair(weft_node_find(node, "__pivot"), (WeftVector){0});
    entity.tile = weft_ldtk_entity_tile(reader, weft_node_find(node, "__tile"));
    entity.kind = entity.tile != 0 ? WEFT_OBJECT_TILE : WEFT_OBJECT_RECTANGLE;
    entity.properties = weft_ldtk_read_fields(reader, node);
    return entity;
}

static void read_entities(LdtkReader *reader, const Node *node, MapLayer *layer) {
    const Node *entity = weft_node_list(node, "entityInstances", "");
    const size_t count = (size_t)weft_node_count_list(entity);
    ObjectTurn *turns = weft_map_take(reader->maps, count, sizeof *turns);
    layer->about.kind = WEFT_LAYER_OBJECTS;
    layer->about.objects = weft_map_take(reader->maps, count, sizeof *layer->about.objects);
    layer->turns = turns;
    for (int i = 0; entity && weft_ldtk_ok(reader); entity = weft_node_find_next(entity), i++) {
        turns[i].index = i;
        layer->about.objects[layer->about.object_count++] = read_entity(reader, entity);
    }
}

static void set_value(const Node *list, WeftTileLayer *values, int64_t place, double value) {
    const WeftRect cells = weft_tile_layer_cells(values);
    if (!(value >= 0 && value <= WEFT_TILE_ID) || value != floor(value)) {
        weft_node_fail(list, WEFT_ERROR_DATA, "an IntGrid has the value %g", value);
    } else if (value > 0) {
        const WeftPoint cell = {(int)(place % cells.width), (int)(place / cells.width)};
        weft_node_check(list, weft_tile_layer_set(values, cell, (WeftTile)value) == WEFT_OK);
    }
}

/* Before LDtk 0.8, only the cells with a value were listed, and values started at 0. */
static void read_values(LdtkReader *reader, const Node *node, WeftTileLayer *values) {
    const Node *list = weft_node_find(node, "intGridCsv");
    const Node *old = list ? NULL : weft_node_list(node, "intGrid", "");
    for (; old && weft_ldtk_ok(reader); old = old->next) {
        const int place = weft_member_int(old, "coordId", 0);
        set_value(old, values, place, weft_member_int(old, "v", 0) + 1);
    }
    if (!list) return;
    const WeftRect cells = weft_tile_layer_cells(values);
    if (list->kind != NODE_NUMBERS || list->count != (uint32_t)(cells.width * cells.height)) {
        weft_node_fail(list, WEFT_ERROR_DATA, "\"intGridCsv\" is not %dx%d numbers", cells.width,
                       cells.height);
        return;
    }
    const char *text = list->numbers;
    for (uint32_t i = 0; i < list->count && weft_ldtk_ok(reader); i++) {
        set_value(list, values, i, weft_ldtk_next_number(&text));
    }
}

/* Each value that has a name. Levels share the list, so it belongs with the tiles. */
static WeftProperties name_values(LdtkReader *reader, Definition *definition) {
    WeftProperties *names = &definition->value_names;
    if (names->items) return *names;
    WeftMap *map = reader->maps->map;
    reader->maps->map = reader->tile_owner;
    const Node *node = weft_node_list(definition->node, "intGridValues", "");
    WeftProperty *items =
        weft_map_take(reader->maps, (size_t)weft_node_count_list(node), sizeof *items);
    names->items = items;
    for (int i = 1; node && items; node = weft_node_find_next(node), i++) {
        const char *name = weft_map_copy(reader->maps, weft_member_text(node, "identifier", ""));
        if (!*name) continue;
        items[names->count++] = (WeftProperty){.name = name,
                                               .kind = WEFT_PROPERTY_INT,
                                               .text = "",
                                               .number = weft_member_int(node, "value", i)};
    }
    reader->maps->map = map;
    return *names;
}

static void read_cells(LdtkReader *reader, const Node *node, const Node *definition,
                       MapLayer *layer) {
    WeftTileLayerOptions options = {.tileset = reader->tile_owner->info.tileset,
                                    .grid = layer->grid};
    options.cells.width = weft_member_require_int(node, "__cWid", 1, WEFT_MAX_CELL_COORDINATE);
    options.cells.height = weft_member_require_int(node, "__cHei", 1, WEFT_MAX_CELL_COORDINATE);
    weft_map_add_cells(reader->maps, node, (int64_t)options.cells.width * options.cells.height);
    if (!weft_ldtk_ok(reader)) return;
    layer->about.kind = WEFT_LAYER_TILES;
    layer->about.tiles = weft_tile_layer_create(&options);
    if (!weft_node_check(node, layer->about.tiles != NULL)) return;
    weft_ldtk_read_tiles(reader, node, definition, layer, options.cells);
    if (strcmp(layer->about.type, "IntGrid") != 0 || !weft_ldtk_ok(reader)) return;
    layer->values = weft_tile_layer_create(&options);
    if (weft_node_check(node, layer->values != NULL)) read_values(reader, node, layer->values);
}

/* LDtk's parallax factor is the part of the camera's movement that a layer follows. */
static void read_layer(LdtkReader *reader, const Node *node) {
    MapLayer *layer = add_layer(reader, weft_member_text(node, "__identifier", ""),
                                weft_member_text(node, "__type", ""));
    WeftMapLayer *about = &layer->about;
    Definition *found = weft_ldtk_find(reader->layers, weft_node_find(node, "layerDefUid"));
    const Node *definition = found ? found->node : NULL;
    about->id = found ? found->uid : 0;
    about->visible = weft_member_bool(node, "visible", true);
    about->opacity = weft_member_float(node, "__opacity", 1);
    about->offset =
        weft_map_vector(node, "__pxTotalOffsetX", "__pxTotalOffsetY",
                        weft_map_vector(node, "pxOffsetX", "pxOffsetY", (WeftVector){0}));
    about->parallax =
        weft_vector_subtract(about->parallax, weft_map_vector(definition, "parallaxFactorX",
                                                              "parallaxFactorY", (WeftVector){0}));
    layer->grid.cell_width = weft_member_require_int(node, "__gridSize", 1, WEFT_MAX_SIDE);
    layer->grid.cell_height = layer->grid.cell_width;
    if (!about->visible) reader->maps->hidden_layer = layer;
    if (strcmp(about->type, "Entities") == 0) {
        read_entities(reader, node, layer);
    } else {
        read_cells(reader, node, definition, layer);
    }
    if (found && layer->values) about->properties = name_values(reader, found);
}

static void read_attributes(LdtkReader *reader, const Node *level) {
    WeftMapInfo *info = &reader->maps->map->info;
    const int side = (int)weft_node_integer(weft_node_find(reader->root, "defaultGridSize"), 1,
                                            WEFT_MAX_SIDE, 16);
    info->type = "";
    info->grid = (WeftTileGrid){.cell_width = side, .cell_height = side};
    info->cells.width = (info->bounds.width + side - 1) / side;
    info->cells.height = (info->bounds.height + side - 1) / side;
    info->background =
        weft_map_color(weft_node_find(level, "__bgColor"), reader->worlds->world->info.background);
    info->parallax_origin =
        (WeftVector){(float)info->bounds.width / 2, (float)info->bounds.height / 2};
    info->properties = weft_ldtk_read_fields(reader, level);
}

/* The file lists the layers from the front. */
void weft_ldtk_read_level(LdtkReader *reader, const Node *level, const Node *layers) {
    WeftMap *map = reader->maps->map;
    map->clipped = true;
    reader->entity_count = 0;
    read_attributes(reader, level);
    const Node *node = weft_node_first(layers);
    const size_t room = node ? layers->count : 0;
    const Node **nodes = weft_load_take(&reader->maps->load, room, sizeof(const Node *));
    map->layers = weft_map_take(reader->maps, room + 1, sizeof *map->layers);
    if (!weft_ldtk_ok(reader)) return;
    const Node *background = weft_node_find(level, "bgRelPath");
    if (*weft_node_text(background, "")) read_background(reader, level, background);
    size_t count = 0;
    for (; node; node = node->next) nodes[count++] = node;
    while (count > 0 && weft_ldtk_ok(reader)) read_layer(reader, nodes[--count]);
}
