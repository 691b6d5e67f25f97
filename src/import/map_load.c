/* Loading a map: its own attributes, and the order of the parts. */
#include "src/import/world.h"

static WeftTileGrid read_grid(const Node *root) {
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal",
                                               NULL};
    static const char *const axes[] = {"y", "x", NULL};
    static const char *const parities[] = {"odd", "even", NULL};
    static const char *const orders[] = {"right-down", "left-down", "right-up", "left-up", NULL};
    WeftTileGrid grid = {0};
    grid.orientation =
        (WeftOrientation)weft_node_choice(weft_node_find(root, "orientation"), orientations);
    grid.cell_width = weft_member_require_int(root, "tilewidth", 1, WEFT_MAX_SIDE);
    grid.cell_height = weft_member_require_int(root, "tileheight", 1, WEFT_MAX_SIDE);
    grid.stagger_columns = weft_node_choice(weft_node_find(root, "staggeraxis"), axes) == 1;
    grid.stagger_even = weft_node_choice(weft_node_find(root, "staggerindex"), parities) == 1;
    grid.hexagon_side = weft_member_int(root, "hexsidelength", 0);
    const int order = weft_node_choice(weft_node_find(root, "renderorder"), orders);
    grid.right_to_left = order % 2 == 1;
    grid.bottom_to_top = order >= 2;
    weft_node_check(root, weft_tile_grid_area(&grid, (WeftPoint){0}).width > 0);
    return grid;
}

/* Tiled puts the left corner of an isometric map, not its first cell, at x = 0. */
static void place_isometric_grid(const Node *root, WeftMapInfo *info) {
    const int64_t top_corner = (int64_t)info->cells.height * info->grid.cell_width / 2;
    if (top_corner <= WEFT_MAX_MAP_REACH) {
        info->grid.origin.x = (int)top_corner - info->grid.cell_width / 2;
    } else {
        weft_map_fail_reach(root);
    }
}

static void read_attributes(MapReader *reader, const Node *root) {
    WeftMapInfo *info = &reader->map->info;
    info->type = weft_map_copy(reader, weft_member_text(root, "class", ""));
    info->infinite = weft_member_bool(root, "infinite", false);
    const int least = info->infinite ? 0 : 1;
    info->cells.width = weft_member_require_int(root, "width", least, WEFT_MAX_CELL_COORDINATE);
    info->cells.height = weft_member_require_int(root, "height", least, WEFT_MAX_CELL_COORDINATE);
    info->grid = read_grid(root);
    if (info->grid.orientation == WEFT_ORIENTATION_ISOMETRIC) place_isometric_grid(root, info);
    info->background = weft_map_color(weft_node_find(root, "backgroundcolor"), 0);
    info->parallax_origin =
        weft_map_vector(root, "parallaxoriginx", "parallaxoriginy", (WeftVector){0});
    info->properties = weft_map_read_properties(reader, root);
}

WeftMap *weft_map_begin(MapReader *reader, WeftMap *tile_owner) {
    WeftMap *map = weft_allocate(1, sizeof *map);
    if (map && tile_owner) {
        *map = (WeftMap){.info.tileset = tile_owner->info.tileset,
                         .tiles = tile_owner->tiles,
                         .tile_end = tile_owner->tile_end,
                         .tile_owner = tile_owner};
        tile_owner->sharers++;
    } else if (map) {
        map->info.tileset = weft_tileset_create();
    }
    if (!map || !map->info.tileset) {
        weft_load_keep_error(&reader->load, reader->load.path);
        weft_free(map);
        map = NULL;
    }
    reader->map = map;
    return map;
}

void weft_map_read(MapReader *reader, const Node *root) {
    if (weft_node_is_ldtk(root) || weft_node_is_tiled_world(root)) {
        weft_node_fail(root, WEFT_ERROR_DATA,
                       "not a map, but a world of them: see weft_world_load");
    }
    if (weft_node_is_element(root) ? !weft_node_is(root, "map") : !weft_node_find(root, "layers")) {
        weft_node_fail(root, WEFT_ERROR_DATA, "not a Tiled map: it has no %s",
                       weft_node_is_element(root) ? "<map>" : "\"layers\"");
    }
    read_attributes(reader, root);
    if (weft_map_ok(reader)) weft_map_plan_layers(reader, root);
    if (weft_map_ok(reader)) weft_map_read_tilesets(reader, root);
    if (weft_map_ok(reader)) weft_map_read_layers(reader, root);
    if (weft_map_ok(reader)) weft_map_measure(reader, root);
}

WeftMap *weft_map_load(WeftSpriteCache *cache, const char *path, const WeftImportOptions *options) {
    if (!cache || !path) {
        weft_fail_missing(__func__, cache ? "path" : "cache");
        return NULL;
    }
    MapReader reader = {.cache = cache};
    weft_load_begin(&reader.load, path, options);
    if (weft_map_begin(&reader, NULL)) {
        const Node *root = weft_tree_parse(weft_load_first_file(&reader.load));
        if (root) weft_map_read(&reader, root);
    }
    if (weft_load_end(&reader.load) == WEFT_OK) return reader.map;
    weft_map_destroy(reader.map);
    return NULL;
}
