/* Objects and their templates. An object starts as its template, or blank, and what its node has
 * replaces that. */
#include "src/import/decimal.h"
#include "src/import/map_reader.h"

#include <math.h>

static const WeftMapObject blank = {
    .name = "", .type = "", .visible = true, .opacity = 1, .text = ""};

/* TMX has its points as "x,y x,y". */
static void read_point_text(MapReader *reader, const Node *node, WeftMapObject *object) {
    const char *text = weft_skip_spaces(weft_node_text(node, ""));
    size_t commas = 0;
    for (const char *letter = text; *letter; letter++) commas += *letter == ',';
    WeftVector *points = weft_map_take(reader, commas, sizeof *points);
    object->points = points;
    while (*text && weft_map_ok(reader)) {
        double x = 0;
        double y = 0;
        text = weft_read_decimal(text, &x);
        text = text && *text == ',' ? weft_read_decimal(text + 1, &y) : NULL;
        if (!text || fabs(x) > WEFT_MAX_MAP_REACH || fabs(y) > WEFT_MAX_MAP_REACH) {
            weft_node_fail(node, WEFT_ERROR_DATA, "point %d is not \"x,y\", each within %d of 0",
                           object->point_count + 1, WEFT_MAX_MAP_REACH);
            return;
        }
        points[object->point_count++] = (WeftVector){(float)x, (float)y};
    }
}

static void read_points(MapReader *reader, const Node *shape, WeftMapObject *object) {
    if (weft_node_is_element(shape)) {
        read_point_text(reader, weft_node_require(shape, "points"), object);
        return;
    }
    WeftVector *points = weft_map_take(reader, shape->count, sizeof *points);
    object->points = points;
    for (const Node *node = shape->first; node && points; node = node->next) {
        points[object->point_count++] = weft_map_vector(node, "x", "y", (WeftVector){0});
    }
}

static void read_shape(MapReader *reader, const Node *node, WeftMapObject *object) {
    static const char *const names[] = {
        [WEFT_OBJECT_ELLIPSE] = "ellipse",   [WEFT_OBJECT_CAPSULE] = "capsule",
        [WEFT_OBJECT_POINT] = "point",       [WEFT_OBJECT_POLYGON] = "polygon",
        [WEFT_OBJECT_POLYLINE] = "polyline", [WEFT_OBJECT_TEXT] = "text"};
    for (WeftObjectKind kind = WEFT_OBJECT_ELLIPSE; kind <= WEFT_OBJECT_TEXT; kind++) {
        const Node *shape = weft_node_find(node, names[kind]);
        if (!shape || (shape->kind == NODE_BOOLEAN && !weft_node_bool(shape, false))) continue;
        object->kind = kind;
        object->points = NULL;
        object->point_count = 0;
        if (kind == WEFT_OBJECT_POLYGON || kind == WEFT_OBJECT_POLYLINE) {
            read_points(reader, shape, object);
        } else if (kind == WEFT_OBJECT_TEXT) {
            const Node *text = weft_node_is_element(shape) ? shape : weft_node_find(shape, "text");
            object->text = weft_map_copy(reader, weft_node_text(text, ""));
        }
    }
}

static void read_fields(MapReader *reader, const Node *node, WeftMapObject *object) {
    const char *name = weft_member_text(node, "name", "");
    const Node *rotation = weft_node_find(node, "rotation");
    if (*name) object->name = weft_map_copy(reader, name);
    object->type = weft_map_class(reader, node, object->type);
    object->visible = weft_member_bool(node, "visible", object->visible);
    object->opacity = weft_member_float(node, "opacity", object->opacity);
    object->size = weft_map_vector(node, "width", "height", object->size);
    if (rotation) object->angle = (float)(weft_node_number(rotation, 0) / 180 * WEFT_PI);
    object->properties = weft_map_read_properties(reader, node);
    read_shape(reader, node, object);
}

static WeftTile read_gid(const Node *node) {
    return (WeftTile)weft_node_integer(weft_node_find(node, "gid"), 0, UINT32_MAX, 0);
}

/* A template numbers its tile by a tileset of its own. */
static WeftTile read_template_tile(MapReader *reader, const Node *root, const Node *node) {
    const WeftTile tile = read_gid(node);
    const Node *tileset = tile & WEFT_TILE_ID ? weft_node_require(root, "tileset") : NULL;
    if (!tileset) return 0;
    const int id = (int)(tile & WEFT_TILE_ID);
    const int number = id - weft_member_require_int(tileset, "firstgid", 1, id);
    const WeftTile joined = weft_map_join_tileset(reader, tileset) + (WeftTile)number;
    if (joined >= reader->map->tile_end) {
        weft_node_fail(node, WEFT_ERROR_DATA, "tile id %d is in no tileset", id);
    }
    return (tile & ~WEFT_TILE_ID) | joined;
}

static const WeftMapObject *read_template(MapReader *reader, const Node *name) {
    const Node *root = weft_tree_parse(weft_file_open(name->file, weft_node_text(name, "")));
    const Node *node = weft_node_find(root, "object");
    if (!node) weft_node_fail(root, WEFT_ERROR_DATA, "not a Tiled template: it has no object");
    if (weft_node_find(node, "template")) {
        weft_node_fail(node, WEFT_ERROR_DATA, "a template cannot include itself or another");
    }
    WeftMapObject *object = weft_load_take(&reader->load, 1, sizeof *object);
    if (!weft_map_ok(reader)) return NULL;
    *object = blank;
    read_fields(reader, node, object);
    object->tile = read_template_tile(reader, root, node);
    return object;
}

static const WeftMapObject *find_template(MapReader *reader, const Node *node) {
    const Node *name = weft_node_find(node, "template");
    Known *known = name ? weft_map_recall(reader, name, KNOWN_TEMPLATE, 0) : NULL;
    if (known && !known->object) known->object = read_template(reader, name);
    return known && known->object ? known->object : &blank;
}

static void take_from_tile(MapReader *reader, WeftMapObject *object) {
    const MapTile *tile = weft_map_find_tile(reader->map, object->tile);
    const WeftSprite *sprite = weft_tileset_look(reader->map->info.tileset, object->tile, 0).sprite;
    object->kind = WEFT_OBJECT_TILE;
    object->alignment = tile->alignment;
    object->properties.inherited = &tile->about.properties;
    if (!*object->type) object->type = tile->about.type;
    if (object->visible && !reader->in_tileset) weft_map_meet_fault(reader, tile->fault);
    if (object->size.x == 0) object->size.x = (float)weft_sprite_width(sprite);
    if (object->size.y == 0) object->size.y = (float)weft_sprite_height(sprite);
}

/* Puts a template's properties between an object's own and its tile's. */
static void inherit(MapReader *reader, WeftProperties *own, WeftProperties inherited) {
    WeftProperties *link = inherited.count > 0 ? weft_map_take(reader, 1, sizeof *link) : NULL;
    if (!link) return;
    *link = inherited;
    link->inherited = own->inherited;
    own->inherited = link;
}

static void project(const WeftTileGrid *grid, WeftMapObject *object) {
    WeftTransform projection = weft_map_projection(grid);
    const int top_corner = grid->origin.x + grid->cell_width / 2;
    projection.tx = (float)top_corner;
    object->position = weft_transform_apply(projection, object->position);
    object->projected = object->kind != WEFT_OBJECT_TILE && object->kind != WEFT_OBJECT_TEXT;
}

static WeftMapObject read_object(MapReader *reader, const Node *node) {
    const WeftMapObject *base = find_template(reader, node);
    WeftMapObject object = *base;
    read_fields(reader, node, &object);
    object.id = weft_member_int(node, "id", 0);
    object.position = weft_map_vector(node, "x", "y", (WeftVector){0});
    const WeftTile tile = read_gid(node);
    if (tile != 0 && weft_map_check_tile(reader, node, tile)) object.tile = tile;
    if (object.tile & WEFT_TILE_ID) take_from_tile(reader, &object);
    inherit(reader, &object.properties, base->properties);

    const WeftTileGrid *grid = &reader->map->info.grid;
    if (grid->orientation == WEFT_ORIENTATION_ISOMETRIC && !reader->in_tileset) {
        project(grid, &object);
    }
    return object;
}

WeftMapObject *weft_map_read_objects(MapReader *reader, const Node *group, int *count) {
    const Node *node = weft_node_list(group, "objects", "object");
    *count = 0;
    if (!node) return NULL;
    WeftMapObject *objects =
        weft_map_take(reader, (size_t)weft_node_count_list(node), sizeof *objects);
    for (; node && weft_map_ok(reader); node = weft_node_find_next(node)) {
        objects[(*count)++] = read_object(reader, node);
    }
    return objects;
}
