/* Loading a world of any kind: whole, in outline, or one level of it. */
#include "src/import/image_search.h"
#include "src/import/world.h"

#include <stdlib.h>
#include <string.h>

bool weft_node_is_ldtk(const Node *root) {
    return weft_node_find(root, "jsonVersion") && weft_node_find(root, "defs");
}

bool weft_node_is_tiled_world(const Node *root) {
    if (weft_node_is_element(root) || weft_node_find(root, "layers")) return false;
    return weft_node_find(root, "maps") || weft_node_find(root, "patterns");
}

bool weft_level_is_named(const WeftLevel *level, const char *name) {
    return strcmp(level->name, name) == 0 || (*level->id && strcmp(level->id, name) == 0);
}

static void *take(WorldReader *reader, size_t count, size_t size) {
    void *memory = weft_pool_take(&reader->world->pool, count, size);
    if (!memory) weft_load_keep_error(&reader->maps.load, reader->maps.load.path);
    return memory;
}

static const char *copy(WorldReader *reader, const char *text) {
    const size_t size = text ? strlen(text) + 1 : 0;
    char *kept = size > 1 ? take(reader, size, 1) : NULL;
    return kept ? memcpy(kept, text, size) : "";
}

WeftLevel *weft_world_add_level(WorldReader *reader, const Node *node, WeftLevel level) {
    if (reader->world->info.level_count == WEFT_MAX_WORLD_LEVELS) {
        weft_node_fail(node, WEFT_ERROR_LIMIT, "the world is over the limit of %d levels",
                       WEFT_MAX_WORLD_LEVELS);
    }
    if (abs(level.position.x) > WEFT_MAX_MAP_REACH || abs(level.position.y) > WEFT_MAX_MAP_REACH ||
        level.bounds.width > WEFT_MAX_MAP_REACH || level.bounds.height > WEFT_MAX_MAP_REACH) {
        weft_map_fail_reach(node);
    }
    level.name = copy(reader, level.name);
    level.id = copy(reader, level.id);
    level.world = copy(reader, level.world);
    level.bounds.x = level.position.x;
    level.bounds.y = level.position.y;
    Level *added = take(reader, 1, sizeof *added);
    if (!weft_map_ok(&reader->maps)) return NULL;
    added->about = level;
    *(reader->last ? &reader->last->next : &reader->world->first) = added;
    reader->last = added;
    added->index = reader->world->info.level_count++;
    return &added->about;
}

bool weft_world_wants(WorldReader *reader, const WeftLevel *level) {
    if (!level || reader->wanted != WANT_ONE) return level && reader->wanted == WANT_ALL;
    if (!weft_level_is_named(level, reader->wanted_name)) return false;
    reader->wanted = WANT_NONE;
    return true;
}

static void read_one_map(WorldReader *reader, const Node *root) {
    reader->world->info.kind = WEFT_WORLD_ONE_MAP;
    WeftLevel *level = weft_world_add_level(
        reader, root, (WeftLevel){.name = weft_base_name(root->file->path), .visible = true});
    if (!weft_world_wants(reader, level)) return;
    level->map = weft_map_begin(&reader->maps, NULL);
    if (level->map) weft_map_read(&reader->maps, root);
}

static int compare_depths(const void *left, const void *right) {
    const Level *a = *(const Level *const *)left;
    const Level *b = *(const Level *const *)right;
    return a->about.depth != b->about.depth ? a->about.depth - b->about.depth : a->index - b->index;
}

static WeftRect enclose(WeftRect a, WeftRect b) {
    if (a.width == 0 || b.width == 0) return a.width == 0 ? b : a;
    const WeftPoint corner = {a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y};
    const int right = a.x + a.width > b.x + b.width ? a.x + a.width : b.x + b.width;
    const int bottom = a.y + a.height > b.y + b.height ? a.y + a.height : b.y + b.height;
    return (WeftRect){corner.x, corner.y, right - corner.x, bottom - corner.y};
}

/* A level that has its map takes that map's bounds. */
static void arrange_levels(WorldReader *reader) {
    WeftWorld *world = reader->world;
    const size_t count = (size_t)world->info.level_count;
    world->levels = take(reader, count, sizeof(WeftLevel *));
    world->by_depth = take(reader, count, sizeof(WeftLevel *));
    if (!weft_map_ok(&reader->maps)) return;
    for (Level *link = world->first; link; link = link->next) {
        WeftLevel *level = &link->about;
        world->levels[link->index] = world->by_depth[link->index] = level;
        if (level->map) {
            level->bounds = level->map->info.bounds;
            level->bounds.x += level->position.x;
            level->bounds.y += level->position.y;
        }
        if (level->visible) world->info.bounds = enclose(world->info.bounds, level->bounds);
    }
    qsort(world->by_depth, count, sizeof(WeftLevel *), compare_depths);
}

static void read_world(WorldReader *reader, const Node *root) {
    if (weft_node_is_ldtk(root)) {
        weft_world_read_ldtk(reader, root);
    } else if (weft_node_is_tiled_world(root)) {
        weft_world_read_tiled(reader, root);
    } else {
        read_one_map(reader, root);
    }
    arrange_levels(reader);
}

static WeftWorld *load(WorldReader *reader, const char *path, const WeftImportOptions *options) {
    weft_load_begin(&reader->maps.load, path, options);
    reader->world = weft_allocate(1, sizeof *reader->world);
    if (!reader->world) weft_load_keep_error(&reader->maps.load, path);
    const Node *root = weft_tree_parse(weft_load_first_file(&reader->maps.load));
    if (root && reader->world) read_world(reader, root);
    if (weft_load_end(&reader->maps.load) == WEFT_OK) return reader->world;
    weft_world_destroy(reader->world);
    return NULL;
}

WeftWorld *weft_world_load(WeftSpriteCache *cache, const char *path,
                           const WeftImportOptions *options) {
    if (cache && path) return load(&(WorldReader){.maps.cache = cache}, path, options);
    weft_fail_missing(__func__, cache ? "path" : "cache");
    return NULL;
}

WeftWorld *weft_world_load_outline(const char *path, const WeftImportOptions *options) {
    if (path) return load(&(WorldReader){.wanted = WANT_NONE}, path, options);
    weft_fail_missing(__func__, "path");
    return NULL;
}

WeftMap *weft_world_load_level(WeftSpriteCache *cache, const char *path, const char *level,
                               const WeftImportOptions *options) {
    if (!cache || !path || !level) {
        const char *text = path ? "level" : "path";
        weft_fail_missing(__func__, cache ? text : "cache");
        return NULL;
    }
    WorldReader reader = {.maps.cache = cache, .wanted = WANT_ONE, .wanted_name = level};
    WeftWorld *world = load(&reader, path, options);
    if (!world) return NULL;
    WeftLevel *found = weft_world_find_level(world, level);
    WeftMap *map = found ? found->map : NULL;
    if (found) found->map = NULL;
    weft_world_destroy(world);
    if (!map) weft_fail_lookup("%s has no level \"%s\"", path, level);
    return map;
}

void weft_world_destroy(WeftWorld *world) {
    if (!world) return;
    for (Level *level = world->first; level; level = level->next) {
        weft_map_destroy(level->about.map);
    }
    weft_pool_free(&world->pool);
    weft_free(world);
}
