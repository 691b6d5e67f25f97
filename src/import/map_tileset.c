/* Tilesets, cut from one image or collected from many, into the map's one range of ids. */
#include "src/import/map_reader.h"

#include <limits.h>
#include <string.h>

typedef struct Tileset {
    MapReader *reader;
    const Node *node;
    WeftTile first, end; /* the next tileset starts at `end`, even if this one's image has grown */
    MapTile *plain;
    bool fills_cell;
    WeftSprite **sprites; /* by a tile's number in this tileset */
    const Fault **faults; /* likewise, of a collection's images; otherwise NULL */
    int count;
} Tileset;

/* Before Tiled 1.2, JSON kept tiles in hashes by their numbers. */
static bool is_hash(const Node *node) {
    return node && node->kind == NODE_OBJECT && !weft_node_is_element(node);
}

static const Node *first_tile(const Tileset *tileset) {
    const Node *tiles = weft_node_find(tileset->node, "tiles");
    return is_hash(tiles) ? tiles->first : weft_node_list(tileset->node, "tiles", "tile");
}

static const Node *next_tile(const Tileset *tileset, const Node *tile) {
    if (!weft_map_ok(tileset->reader)) return NULL;
    return weft_node_is_element(tile) ? weft_node_find_next(tile) : tile->next;
}

static int number_of(const Node *tile) {
    if (weft_node_is_element(tile) || !*tile->name) {
        return weft_member_require_int(tile, "id", 0, WEFT_MAX_TILE_ID - 1);
    }
    const Node key = {.name = "id",
                      .file = tile->file,
                      .text = tile->name,
                      .offset = tile->offset,
                      .kind = NODE_TEXT};
    return (int)weft_node_integer(&key, 0, WEFT_MAX_TILE_ID - 1, 0);
}

static WeftVector read_alignment(const MapReader *reader, const Node *node) {
    static const char *const names[] = {"unspecified", "topleft",     "top",   "topright",
                                        "left",        "center",      "right", "bottomleft",
                                        "bottom",      "bottomright", NULL};
    const int place = weft_node_choice(weft_node_find(node, "objectalignment"), names) - 1;
    if (place < 0) {
        return (WeftVector){
            reader->map->info.grid.orientation == WEFT_ORIENTATION_ISOMETRIC ? 0.5F : 0, 1};
    }
    const WeftPoint halves = {place % 3, place / 3};
    return (WeftVector){(float)halves.x / 2, (float)halves.y / 2};
}

static MapTile *read_plain_tile(MapReader *reader, const Node *node) {
    static const char *const fills[] = {"stretch", "preserve-aspect-fit", NULL};
    MapTile *tile = weft_map_take(reader, 1, sizeof *tile);
    WeftProperties *shared = weft_map_take(reader, 1, sizeof *shared);
    if (!tile || !shared) return NULL;
    *shared = weft_map_read_properties(reader, node);
    tile->about = (WeftMapTile){.type = "", .properties.inherited = shared};
    tile->offset = weft_map_vector(weft_node_find(node, "tileoffset"), "x", "y", (WeftVector){0});
    tile->alignment = read_alignment(reader, node);
    tile->keeps_aspect = weft_node_choice(weft_node_find(node, "fillmode"), fills) == 1;
    return tile;
}

static WeftTile id_end(const Tileset *tileset) {
    const WeftTile end = tileset->first + (WeftTile)tileset->count;
    return end < tileset->end ? end : tileset->end;
}

/* Makes room for `count` tiles, here and in the map. */
static void reserve_tiles(Tileset *tileset, int count) {
    MapReader *reader = tileset->reader;
    WeftMap *map = reader->map;
    if (count > WEFT_MAX_TILE_ID - reader->tile_count ||
        count > WEFT_MAX_TILE_ID + 1 - (int)tileset->first) {
        weft_node_fail(tileset->node, WEFT_ERROR_LIMIT,
                       "the tilesets are over the limit of %d tile ids", WEFT_MAX_TILE_ID);
    }
    if (!weft_map_ok(reader)) return;
    reader->tile_count += count;
    tileset->sprites = weft_load_take(&reader->load, (size_t)count, sizeof(WeftSprite *));
    if (!tileset->sprites) return;
    tileset->count = count;
    const WeftTile end = id_end(tileset);
    if (!map->tiles || end > reader->tile_capacity) {
        const MapTile **tiles = weft_reallocate(map->tiles, 2 * (size_t)end, sizeof(MapTile *));
        if (!tiles) {
            weft_node_keep_error(tileset->node);
            return;
        }
        map->tiles = tiles;
        reader->tile_capacity = 2 * (size_t)end;
    }
    while (map->tile_end < end) map->tiles[map->tile_end++] = NULL;
}

/* Counts no further than just past the limit. */
static int count_cells(WeftGrid grid, const WeftSprite *atlas) {
    int count = 0;
    while (count <= WEFT_MAX_TILE_ID && weft_grid_cell(grid, atlas, count).width > 0) count++;
    return count;
}

/* The image decides how many tiles there are, as it does in Tiled. */
static void cut_atlas(Tileset *tileset, WeftSprite *atlas) {
    const Node *node = tileset->node;
    WeftGrid grid;
    grid.width = weft_member_require_int(node, "tilewidth", 1, WEFT_MAX_SIDE);
    grid.height = weft_member_require_int(node, "tileheight", 1, WEFT_MAX_SIDE);
    grid.margin = (int)weft_node_integer(weft_node_find(node, "margin"), 0, WEFT_MAX_SIDE, 0);
    grid.spacing = (int)weft_node_integer(weft_node_find(node, "spacing"), 0, WEFT_MAX_SIDE, 0);
    reserve_tiles(tileset, count_cells(grid, atlas));
    for (int i = 0; i < tileset->count && weft_map_ok(tileset->reader); i++) {
        WeftSprite *sprite = weft_sprite_from_rect(atlas, weft_grid_cell(grid, atlas, i));
        tileset->sprites[i] = weft_map_own(tileset->reader, node, sprite);
    }
}

/* Without its image, a tileset has as many tiles as its file says, and none can be drawn. */
static void lack_atlas(Tileset *tileset, const Fault *fault) {
    const Node *count = weft_node_find(tileset->node, "tilecount");
    if (!count) {
        weft_fail(fault->status, "%s", fault->message);
        weft_load_keep_error(&tileset->reader->load, NULL);
    }
    reserve_tiles(tileset, (int)weft_node_integer(count, 0, INT_MAX, 0));
    if (tileset->plain) tileset->plain->fault = fault;
}

/* A tile of a collection is its image, or a rectangle of it. */
static WeftSprite *read_collected(MapReader *reader, const Node *tile, const Fault **fault) {
    WeftSprite *image = weft_map_read_image(reader, tile, fault);
    const WeftRect whole = {0, 0, weft_sprite_width(image), weft_sprite_height(image)};
    WeftRect part;
    part.x = weft_member_int(tile, "x", 0);
    part.y = weft_member_int(tile, "y", 0);
    part.width = weft_member_int(tile, "width", whole.width);
    part.height = weft_member_int(tile, "height", whole.height);
    if (!image || memcmp(&part, &whole, sizeof part) == 0) return image;
    return weft_map_own(reader, tile, weft_sprite_from_rect(image, part));
}

static void collect_images(Tileset *tileset) {
    int count = 0;
    for (const Node *tile = first_tile(tileset); tile; tile = next_tile(tileset, tile)) {
        if (number_of(tile) >= count) count = number_of(tile) + 1;
    }
    reserve_tiles(tileset, count);
    tileset->faults = weft_load_take(&tileset->reader->load, (size_t)count, sizeof(Fault *));
    if (!tileset->sprites || !tileset->faults) return;
    for (const Node *tile = first_tile(tileset); tile; tile = next_tile(tileset, tile)) {
        const int number = number_of(tile);
        tileset->sprites[number] = read_collected(tileset->reader, tile, &tileset->faults[number]);
    }
}

static void set_look(const Tileset *tileset, const Node *node, int number,
                     const WeftAnimation *animation) {
    const WeftMapInfo *info = &tileset->reader->map->info;
    WeftTileLook look = {tileset->sprites[number], animation, .offset = tileset->plain->offset};
    if (tileset->fills_cell && look.sprite) {
        const WeftVector cell = {(float)info->grid.cell_width, (float)info->grid.cell_height};
        const WeftArea area = weft_map_fit_tile(tileset->plain, look.sprite, cell);
        look.offset = (WeftVector){area.x, area.y + area.height - cell.y};
        look.size = (WeftVector){area.width, area.height};
    }
    const WeftTile id = tileset->first + (WeftTile)number;
    weft_node_check(node, weft_tileset_set(info->tileset, id, &look) == WEFT_OK);
}

/* The sprite of a tile's number, for `tile` to show. It takes on the image's fault. */
static WeftSprite *borrow_sprite(const Tileset *tileset, int number, MapTile *tile) {
    if (!tileset->sprites || number >= tileset->count) return NULL;
    if (tileset->faults && tileset->faults[number]) tile->fault = tileset->faults[number];
    return tileset->sprites[number];
}

/* Tiled stays for good on the first frame that lasts 0 ms. */
static void read_animation(const Tileset *tileset, const Node *tile, MapTile *record) {
    const Node *holder = weft_node_is_element(tile) ? weft_node_find(tile, "animation") : tile;
    const Node *first = weft_node_list(holder, "animation", "frame");
    if (!first || !tileset->sprites) return;
    Load *load = &tileset->reader->load;
    WeftFrame *frames = weft_load_take(load, (size_t)weft_node_count_list(first), sizeof *frames);
    WeftAnimation animation = {.frames = frames};
    for (const Node *node = first; node && weft_load_ok(load); node = weft_node_find_next(node)) {
        const int shown = weft_member_require_int(node, "tileid", 0, INT_MAX);
        WeftFrame *frame = &frames[animation.count++];
        frame->sprite = borrow_sprite(tileset, shown, record);
        frame->duration = weft_member_require_int(node, "duration", 0, INT_MAX);
        if (frame->duration > 0) continue;
        frame->duration = 1;
        animation.repeat = 1;
        break;
    }
    if (weft_load_ok(load)) set_look(tileset, tile, number_of(tile), &animation);
}

/* A record of its own for a tile, or NULL if it is out of the tileset or the load fails. Tiled
 * keeps what was said about a tile after the image has shrunk past it. */
static MapTile *describe(const Tileset *tileset, int number) {
    const WeftTile id = tileset->first + (WeftTile)number;
    if (id >= id_end(tileset) || !weft_map_ok(tileset->reader)) return NULL;
    MapTile *tile = weft_map_take(tileset->reader, 1, sizeof *tile);
    if (!tile) return NULL;
    *tile = *tileset->reader->map->tiles[id];
    tileset->reader->map->tiles[id] = tile;
    return tile;
}

static void set_properties(MapTile *tile, WeftProperties properties) {
    properties.inherited = tile->about.properties.inherited;
    tile->about.properties = properties;
}

static void read_tile(const Tileset *tileset, const Node *node) {
    MapReader *reader = tileset->reader;
    MapTile *tile = describe(tileset, number_of(node));
    if (!tile) return;
    tile->about.type = weft_map_class(reader, node, "");
    set_properties(tile, weft_map_read_properties(reader, node));
    tile->about.shapes = weft_map_read_objects(reader, weft_node_find(node, "objectgroup"),
                                               &tile->about.shape_count);
    borrow_sprite(tileset, number_of(node), tile);
    read_animation(tileset, node, tile);
}

static void read_old_properties(const Tileset *tileset) {
    const Node *hash = weft_node_find(tileset->node, "tileproperties");
    if (!is_hash(hash)) return;
    const NodeIndex types = weft_node_index(weft_node_find(tileset->node, "tilepropertytypes"));
    for (const Node *values = hash->first; values; values = next_tile(tileset, values)) {
        MapTile *tile = describe(tileset, number_of(values));
        if (!tile) continue;
        set_properties(tile, weft_map_read_property_hash(tileset->reader, values,
                                                         weft_index_find(types, values->name)));
    }
}

static void read_content(Tileset *tileset) {
    static const char *const sizes[] = {"tile", "grid", NULL};
    MapReader *reader = tileset->reader;
    const Node *node = tileset->node;
    tileset->plain = read_plain_tile(reader, node);
    tileset->fills_cell = weft_node_choice(weft_node_find(node, "tilerendersize"), sizes) == 1;
    const Fault *fault = NULL;
    WeftSprite *atlas = weft_map_read_image(reader, node, &fault);
    if (atlas) {
        cut_atlas(tileset, atlas);
    } else if (fault) {
        lack_atlas(tileset, fault);
    } else {
        collect_images(tileset);
    }
    for (WeftTile id = tileset->first; id < id_end(tileset) && weft_map_ok(reader); id++) {
        reader->map->tiles[id] = tileset->plain;
        set_look(tileset, node, (int)(id - tileset->first), NULL);
    }
    for (const Node *tile = first_tile(tileset); tile; tile = next_tile(tileset, tile)) {
        read_tile(tileset, tile);
    }
    read_old_properties(tileset);
}

static const Node *open_tileset(const Node *source) {
    const Node *root = weft_tree_parse(weft_file_open(source->file, weft_node_text(source, "")));
    if (weft_node_find(root, "source")) {
        weft_node_fail(root, WEFT_ERROR_DATA, "a tileset's file cannot include itself or another");
    }
    const bool fits = weft_node_is_element(root)
                          ? weft_node_is(root, "tileset")
                          : weft_node_find(root, "tilewidth") && !weft_node_find(root, "layers");
    if (!fits) weft_node_fail(root, WEFT_ERROR_DATA, "not a Tiled tileset");
    return root;
}

static void count_tilesets(MapReader *reader, const Node *node, int count) {
    reader->tileset_count += count;
    if (reader->tileset_count <= WEFT_MAX_MAP_TILESETS) return;
    weft_node_fail(node, WEFT_ERROR_LIMIT, "the map is over the limit of %d tilesets",
                   WEFT_MAX_MAP_TILESETS);
}

/* `reference` is the tileset itself, or names its file. */
static void read_tileset(MapReader *reader, const Node *reference, WeftTile first, WeftTile end) {
    const Node *source = weft_node_find(reference, "source");
    Known *known = source ? weft_map_recall(reader, source, KNOWN_TILESET, 0) : NULL;
    if (known) known->first_id = first;
    Tileset tileset = {reader, source ? open_tileset(source) : reference, first, .end = end};
    if (!weft_map_ok(reader)) return;
    reader->in_tileset = true;
    read_content(&tileset);
    reader->in_tileset = false;
}

void weft_map_read_tilesets(MapReader *reader, const Node *root) {
    const Node *node = weft_node_list(root, "tilesets", "tileset");
    const int count = weft_node_count_list(node);
    count_tilesets(reader, root, count);
    WeftTile *firsts = weft_load_take(&reader->load, (size_t)count, sizeof *firsts);
    const Node *listed = node;
    for (int i = 0; i < count && weft_map_ok(reader); i++, listed = weft_node_find_next(listed)) {
        firsts[i] = (WeftTile)weft_member_require_int(listed, "firstgid", 1, WEFT_MAX_TILE_ID);
        if (i == 0 || firsts[i] < reader->lowest_id) reader->lowest_id = firsts[i];
    }
    for (int i = 0; i < count && weft_map_ok(reader); i++, node = weft_node_find_next(node)) {
        WeftTile end = WEFT_MAX_TILE_ID + 1;
        for (int j = 0; j < count; j++) {
            if (firsts[j] > firsts[i] && firsts[j] < end) end = firsts[j];
        }
        read_tileset(reader, node, firsts[i], end);
    }
}

WeftTile weft_map_join_tileset(MapReader *reader, const Node *reference) {
    if (reader->in_tileset) {
        weft_node_fail(reference, WEFT_ERROR_DATA,
                       "a tileset cannot include itself or another through a template");
    }
    const Node *source = weft_node_find(reference, "source");
    const Known *known = source ? weft_map_recall(reader, source, KNOWN_TILESET, 0) : NULL;
    if (known && known->first_id > 0) return known->first_id;
    const WeftTile first = reader->map->tile_end > 0 ? reader->map->tile_end : 1;
    count_tilesets(reader, reference, 1);
    read_tileset(reader, reference, first, WEFT_MAX_TILE_ID + 1);
    return first;
}
