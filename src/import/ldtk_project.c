/* An LDtk project: its definitions, its worlds and where their levels lie. */
#include "src/import/decimal.h"
#include "src/import/ldtk.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LINEAR_GAP = 32 /* between levels that LDtk lays out in a line, and saves no place for */
};

static int compare_uids(const void *left, const void *right) {
    const Definition *a = left;
    const Definition *b = right;
    return a->uid - b->uid;
}

Definitions weft_ldtk_definitions(const LdtkReader *reader, const char *kind) {
    const Node *list = weft_node_find(weft_node_find(reader->root, "defs"), kind);
    Definitions all = {0};
    if (weft_node_first(list)) {
        all.items = weft_load_take(&reader->maps->load, list->count, sizeof *all.items);
    }
    if (!all.items) return all;
    for (const Node *node = weft_node_first(list); node; node = node->next) {
        all.items[all.count++] = (Definition){.uid = weft_member_int(node, "uid", 0), .node = node};
    }
    qsort(all.items, all.count, sizeof *all.items, compare_uids);
    return all;
}

Definition *weft_ldtk_find(Definitions definitions, const Node *uid) {
    if (!uid || definitions.count == 0) return NULL;
    const Definition key = {.uid = (int)weft_node_integer(uid, -(1 << 29), 1 << 29, -1)};
    return bsearch(&key, definitions.items, definitions.count, sizeof key, compare_uids);
}

double weft_ldtk_next_number(const char **text) {
    double number = 0;
    const char *end = weft_read_decimal(*text, &number);
    if (!end) return INFINITY;
    *text = end + (*end == ',');
    return number;
}

void weft_ldtk_numbers(const Node *list, float *numbers, int count) {
    if (!list) return;
    if (list->kind != NODE_NUMBERS || list->count < (uint32_t)count) {
        weft_node_fail(list, WEFT_ERROR_DATA, "\"%s\" is not a list of %d numbers", list->name,
                       count);
        return;
    }
    const char *text = list->numbers;
    for (int i = 0; i < count; i++) {
        const double number = weft_ldtk_next_number(&text);
        if (fabs(number) <= WEFT_MAX_MAP_REACH) {
            numbers[i] = (float)number;
        } else {
            weft_map_fail_reach(list);
        }
    }
}

WeftVector weft_ldtk_pair(const Node *list, WeftVector fallback) {
    float pair[2] = {fallback.x, fallback.y};
    weft_ldtk_numbers(list, pair, 2);
    return (WeftVector){pair[0], pair[1]};
}

static const Node *read_level_file(LdtkReader *reader, const Node *path) {
    const File *file = weft_file_open(path->file, weft_node_text(path, ""));
    if (file) reader->level_bytes += file->bytes.size;
    if (reader->level_bytes <= WEFT_MAX_IMPORT_BYTES) return weft_tree_parse(file);
    weft_node_fail(path, WEFT_ERROR_LIMIT,
                   "the levels' files are over the limit of %d bytes in all: load them one by one",
                   WEFT_MAX_IMPORT_BYTES);
    return NULL;
}

/* Of a level in a file of its own, the project has everything but the layers. */
static void read_map(LdtkReader *reader, const Node *node, WeftLevel *level) {
    if (!reader->tile_owner) weft_ldtk_read_tilesets(reader);
    const Node *layers = weft_node_find(node, "layerInstances");
    const Node *path = weft_node_find(node, "externalRelPath");
    if (!layers && path) {
        layers = weft_node_require(read_level_file(reader, path), "layerInstances");
    }
    if (!weft_ldtk_ok(reader)) return;
    level->map = weft_map_begin(reader->maps, reader->tile_owner);
    if (!level->map) return;
    level->map->info.bounds = (WeftRect){0, 0, level->bounds.width, level->bounds.height};
    weft_ldtk_read_level(reader, node, layers);
}

/* A project without "worlds" is itself the only one. */
static void read_levels(LdtkReader *reader, const Node *world, bool visible) {
    const char *layout = weft_member_text(world, "worldLayout", "LinearHorizontal");
    const bool across = strcmp(layout, "LinearHorizontal") == 0;
    const bool down = strcmp(layout, "LinearVertical") == 0;
    const char *name = weft_member_text(world, "identifier", "");
    WeftPoint next = {0};
    const Node *node = weft_node_first(weft_node_find(world, "levels"));
    for (; node && weft_ldtk_ok(reader); node = node->next) {
        WeftLevel about = {.world = name, .position = next, .visible = visible};
        about.name = weft_member_text(node, "identifier", "");
        about.id = weft_member_text(node, "iid", "");
        about.depth = weft_member_int(node, "worldDepth", 0);
        about.bounds.width = weft_member_require_int(node, "pxWid", 1, 1 << 29);
        about.bounds.height = weft_member_require_int(node, "pxHei", 1, 1 << 29);
        if (across) next.x += about.bounds.width + LINEAR_GAP;
        if (down) next.y += about.bounds.height + LINEAR_GAP;
        if (!across && !down) {
            about.position.x = weft_member_int(node, "worldX", 0);
            about.position.y = weft_member_int(node, "worldY", 0);
        }
        WeftLevel *level = weft_world_add_level(reader->worlds, node, about);
        if (weft_world_wants(reader->worlds, level)) read_map(reader, node, level);
    }
}

void weft_world_read_ldtk(WorldReader *reader, const Node *root) {
    LdtkReader ldtk = {.worlds = reader, .maps = &reader->maps, .root = root, .next_id = 1};
    reader->world->info.kind = WEFT_WORLD_LDTK;
    reader->world->info.background = weft_map_color(weft_node_find(root, "bgColor"), 0);
    ldtk.layers = weft_ldtk_definitions(&ldtk, "layers");
    const Node *first = weft_node_first(weft_node_find(root, "worlds"));
    if (!first) read_levels(&ldtk, root, true);
    for (const Node *world = first; world; world = world->next) {
        read_levels(&ldtk, world, world == first);
    }
    weft_map_destroy(ldtk.tile_owner);
}
