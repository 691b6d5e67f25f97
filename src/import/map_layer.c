/* The tree of layers, into one array in drawing order. */
#include "src/import/map_reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const element_names[] = {"layer", "objectgroup", "imagelayer", "group"};

/* The WeftLayerKind of a node, or -1 for a child of a TMX map or group that is no layer. */
static int kind_of(const Node *node) {
    static const char *const types[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};
    if (!*node->name) return weft_node_choice(weft_node_require(node, "type"), types);
    for (int kind = WEFT_LAYER_TILES; kind <= WEFT_LAYER_GROUP; kind++) {
        if (weft_node_is_element(node) && weft_node_is(node, element_names[kind])) return kind;
    }
    return -1;
}

static const Node *first_child(const Node *parent) {
    return weft_node_is_element(parent) ? parent->first : weft_node_list(parent, "layers", "");
}

static size_t count_layers(MapReader *reader, const Node *parent) {
    size_t count = 0;
    for (const Node *node = first_child(parent); node && weft_map_ok(reader); node = node->next) {
        const int kind = kind_of(node);
        if (kind == WEFT_LAYER_TILES) weft_map_count_cells(reader, node);
        if (kind >= 0) count += 1 + (kind == WEFT_LAYER_GROUP ? count_layers(reader, node) : 0);
    }
    return count;
}

void weft_map_plan_layers(MapReader *reader, const Node *root) {
    reader->map->layers = weft_map_take(reader, count_layers(reader, root), sizeof(MapLayer));
}

static WeftBlendMode read_blend(MapReader *reader, const Node *node, const char *layer_name) {
    const Node *mode = weft_node_find(node, "mode");
    const char *name = weft_node_text(mode, "normal");
    if (strcmp(name, "normal") == 0) return WEFT_BLEND_ALPHA;
    if (strcmp(name, "add") == 0) return WEFT_BLEND_ADD;
    if (strcmp(name, "multiply") == 0) return WEFT_BLEND_MULTIPLY;
    char cause[256];
    (void)snprintf(cause, sizeof cause,
                   "\"mode\" is \"%.60s\" on layer \"%.100s\": only normal, add and multiply are "
                   "drawn",
                   name, layer_name);
    if (reader->hidden_layer) {
        weft_map_meet_fault(reader, weft_map_keep_fault(reader, WEFT_ERROR_DATA, cause));
    } else {
        weft_node_fail(mode, WEFT_ERROR_DATA, "%s", cause);
    }
    return WEFT_BLEND_ALPHA;
}

static void read_common(MapReader *reader, const Node *node, WeftMapLayer *layer) {
    /* Before Tiled 0.15, an image layer had its offset as a position. */
    const WeftVector position =
        weft_map_vector(layer->kind == WEFT_LAYER_IMAGE ? node : NULL, "x", "y", (WeftVector){0});
    layer->id = weft_member_int(node, "id", 0);
    layer->name = weft_map_copy(reader, weft_member_text(node, "name", ""));
    layer->type = weft_map_copy(reader, weft_member_text(node, "class", ""));
    layer->visible = weft_member_bool(node, "visible", true);
    layer->opacity = weft_member_float(node, "opacity", 1);
    layer->tint = weft_map_color(weft_node_find(node, "tintcolor"), WEFT_WHITE);
    layer->offset = weft_map_vector(node, "offsetx", "offsety", position);
    layer->parallax = weft_map_vector(node, "parallaxx", "parallaxy", (WeftVector){1, 1});
    layer->properties = weft_map_read_properties(reader, node);
}

static int compare_turns(const void *left, const void *right) {
    const ObjectTurn *a = left;
    const ObjectTurn *b = right;
    if (a->y != b->y) return a->y < b->y ? -1 : 1;
    return a->index - b->index;
}

static void read_objects(MapReader *reader, const Node *node, MapLayer *layer) {
    static const char *const orders[] = {"topdown", "index", NULL};
    layer->about.objects = weft_map_read_objects(reader, node, &layer->about.object_count);
    const int count = layer->about.object_count;
    const bool top_down = weft_node_choice(weft_node_find(node, "draworder"), orders) == 0;
    ObjectTurn *turns = weft_map_take(reader, (size_t)count, sizeof *turns);
    if (!turns) return;
    const Node *object = weft_node_list(node, "objects", "object");
    for (int i = 0; i < count; i++, object = weft_node_find_next(object)) {
        turns[i] = (ObjectTurn){weft_member_float(object, "y", 0), i};
    }
    if (top_down) qsort(turns, (size_t)count, sizeof *turns, compare_turns);
    layer->turns = turns;
}

static void read_image(MapReader *reader, const Node *node, WeftMapLayer *layer) {
    const Fault *fault = NULL;
    layer->image = weft_map_read_image(reader, node, &fault);
    weft_map_meet_fault(reader, fault);
    layer->repeat_x = weft_member_bool(node, "repeatx", false);
    layer->repeat_y = weft_member_bool(node, "repeaty", false);
}

static bool is_hidden(const WeftMapLayer *layer) {
    while (layer && layer->visible) layer = layer->group;
    return layer != NULL;
}

static void read_children(MapReader *reader, const Node *parent, const WeftMapLayer *group) {
    WeftMap *map = reader->map;
    for (const Node *node = first_child(parent); node && weft_map_ok(reader); node = node->next) {
        const int kind = kind_of(node);
        if (kind < 0) continue;
        MapLayer *layer = &map->layers[map->info.layer_count++];
        WeftMapLayer *about = &layer->about;
        about->kind = (WeftLayerKind)kind;
        about->group = group;
        layer->grid = map->info.grid;
        read_common(reader, node, about);
        reader->hidden_layer = is_hidden(about) ? layer : NULL;
        /* Tiled saves a group's mode, but draws each layer in its own. */
        if (about->kind != WEFT_LAYER_GROUP) about->blend = read_blend(reader, node, about->name);
        switch (about->kind) {
        case WEFT_LAYER_TILES: about->tiles = weft_map_read_cells(reader, node); break;
        case WEFT_LAYER_OBJECTS: read_objects(reader, node, layer); break;
        case WEFT_LAYER_GROUP: read_children(reader, node, about); break;
        case WEFT_LAYER_IMAGE: read_image(reader, node, about); break;
        }
        layer->end = map->info.layer_count;
    }
}

void weft_map_read_layers(MapReader *reader, const Node *root) {
    read_children(reader, root, NULL);
}
