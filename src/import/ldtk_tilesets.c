/* The tilesets of an LDtk project, as one tileset. Ids run on from one to the next in the order of
 * their "uid", and the rectangles that entities show come last. */
#include "src/import/ldtk.h"

#include <string.h>

/* LDtk counts a tile that is only partly on the image. */
static int tiles_along(const LdtkTileset *tileset, int pixels) {
    const int step = tileset->side + tileset->spacing;
    const int room = pixels - 2 * tileset->padding;
    return room > 0 ? (room + step - 1) / step : 0;
}

static bool take_ids(LdtkReader *reader, const Node *node, int64_t count) {
    if (reader->next_id + count - 1 > WEFT_MAX_TILE_ID) {
        weft_node_fail(node, WEFT_ERROR_LIMIT, "the tilesets are over the limit of %d tiles",
                       WEFT_MAX_TILE_ID);
    }
    if (!weft_ldtk_ok(reader)) return false;
    reader->next_id += (WeftTile)count;
    return true;
}

/* The icons that are built into LDtk have no path, and draw nothing. */
static void read_image(LdtkReader *reader, const Node *node, LdtkTileset *tileset) {
    const Node *path = weft_node_find(node, "relPath");
    if (!*weft_node_text(path, "")) return;
    tileset->image = weft_map_open_image(reader->maps, path, 0, &tileset->fault);
}

static void measure(LdtkReader *reader, const Node *node, LdtkTileset *tileset) {
    tileset->side = weft_member_require_int(node, "tileGridSize", 1, WEFT_MAX_SIDE);
    tileset->padding = (int)weft_node_integer(weft_node_find(node, "padding"), 0, WEFT_MAX_SIDE, 0);
    tileset->spacing = (int)weft_node_integer(weft_node_find(node, "spacing"), 0, WEFT_MAX_SIDE, 0);
    tileset->columns = tiles_along(tileset, weft_member_int(node, "pxWid", 0));
    tileset->rows = tiles_along(tileset, weft_member_int(node, "pxHei", 0));
    tileset->first_id = reader->next_id;
    take_ids(reader, node, (int64_t)tileset->columns * tileset->rows);
}

/* Gives an id a rectangle of an image. What is not on the image is transparent. */
static void cut_tile(LdtkReader *reader, const Node *node, WeftSprite *image, WeftRect rect,
                     WeftTile id) {
    const WeftRect whole = {0, 0, weft_sprite_width(image), weft_sprite_height(image)};
    const WeftRect part = weft_rect_intersect(rect, whole);
    if (part.width <= 0 || part.height <= 0) return;
    const WeftPackedFrame frame = {.rect = part,
                                   .offset = {part.x - rect.x, part.y - rect.y},
                                   .width = rect.width,
                                   .height = rect.height};
    const WeftTileLook look = {
        .sprite = weft_map_own(reader->maps, node, weft_sprite_from_packed(image, &frame))};
    if (look.sprite) {
        weft_node_check(node,
                        weft_tileset_set(reader->tile_owner->info.tileset, id, &look) == WEFT_OK);
    }
}

static void cut_tiles(LdtkReader *reader, const Node *node, const LdtkTileset *tileset) {
    const int step = tileset->side + tileset->spacing;
    for (int i = 0; i < tileset->columns * tileset->rows && weft_ldtk_ok(reader); i++) {
        const WeftRect rect = {tileset->padding + i % tileset->columns * step,
                               tileset->padding + i / tileset->columns * step, tileset->side,
                               tileset->side};
        cut_tile(reader, node, tileset->image, rect, tileset->first_id + (WeftTile)i);
    }
}

/* A tile's properties are a chain of one each, since they come from several lists. */
static void give_property(LdtkReader *reader, const LdtkTileset *tileset, double index,
                          const WeftProperty *property) {
    if (!property || !(index >= 0 && index < tileset->columns * tileset->rows)) return;
    const WeftTile id = tileset->first_id + (WeftTile)index;
    MapTile *tile = weft_map_take(reader->maps, 1, sizeof *tile);
    if (!tile) return;
    const MapTile *before = reader->tile_owner->tiles[id];
    *tile = (MapTile){.about = {.type = "", .properties = {property, 1, NULL}}};
    if (before) tile->about.properties.inherited = &before->about.properties;
    reader->tile_owner->tiles[id] = tile;
}

static const WeftProperty *keep_property(LdtkReader *reader, WeftProperty property) {
    WeftProperty *kept = weft_map_take(reader->maps, 1, sizeof *kept);
    if (!kept) return NULL;
    *kept = property;
    kept->name = weft_map_copy(reader->maps, property.name);
    kept->text = weft_map_copy(reader->maps, property.text);
    return kept;
}

static void read_tile_data(LdtkReader *reader, const Node *node, const LdtkTileset *tileset) {
    const Node *item = weft_node_first(weft_node_find(node, "customData"));
    for (; item && weft_ldtk_ok(reader); item = item->next) {
        const WeftProperty data = {.name = "data", .text = weft_member_text(item, "data", "")};
        give_property(reader, tileset, weft_member_int(item, "tileId", -1),
                      keep_property(reader, data));
    }
    item = weft_node_first(weft_node_find(node, "enumTags"));
    for (; item && weft_ldtk_ok(reader); item = item->next) {
        const Node *ids = weft_node_find(item, "tileIds");
        if (!ids || ids->kind != NODE_NUMBERS) continue;
        const WeftProperty *tag =
            keep_property(reader, (WeftProperty){.name = weft_member_text(item, "enumValueId", ""),
                                                 .kind = WEFT_PROPERTY_BOOL,
                                                 .text = "",
                                                 .number = 1});
        const char *text = ids->numbers;
        for (uint32_t i = 0; i < ids->count; i++) {
            give_property(reader, tileset, weft_ldtk_next_number(&text), tag);
        }
    }
}

void weft_ldtk_read_tilesets(LdtkReader *reader) {
    const Definitions nodes = weft_ldtk_definitions(reader, "tilesets");
    if (nodes.count > WEFT_MAX_MAP_TILESETS) {
        weft_node_fail(reader->root, WEFT_ERROR_LIMIT,
                       "the project is over the limit of %d tilesets", WEFT_MAX_MAP_TILESETS);
    }
    WeftMap *owner = reader->tile_owner = weft_map_begin(reader->maps, NULL);
    reader->tilesets = weft_load_take(&reader->maps->load, nodes.count, sizeof *reader->tilesets);
    for (size_t i = 0; i < nodes.count && weft_ldtk_ok(reader); i++) {
        measure(reader, nodes.items[i].node, &reader->tilesets[i]);
    }
    if (!weft_ldtk_ok(reader)) return;
    reader->tileset_nodes = nodes;
    owner->tiles = weft_allocate(reader->next_id, sizeof(const MapTile *));
    if (!weft_node_check(reader->root, owner->tiles != NULL)) return;
    owner->tile_end = reader->next_id;
    for (size_t i = 0; i < nodes.count && weft_ldtk_ok(reader); i++) {
        read_image(reader, nodes.items[i].node, &reader->tilesets[i]);
        cut_tiles(reader, nodes.items[i].node, &reader->tilesets[i]);
        read_tile_data(reader, nodes.items[i].node, &reader->tilesets[i]);
    }
}

const LdtkTileset *weft_ldtk_tileset(const LdtkReader *reader, const Node *uid) {
    const Definition *found = weft_ldtk_find(reader->tileset_nodes, uid);
    return found ? &reader->tilesets[found - reader->tileset_nodes.items] : NULL;
}

/* Before LDtk 1.0 it was a list. */
static WeftRect read_tile_rect(const Node *tile) {
    float old[4] = {0};
    weft_ldtk_numbers(weft_node_find(tile, "srcRect"), old, 4);
    WeftRect rect;
    rect.x = weft_member_int(tile, "x", (int)old[0]);
    rect.y = weft_member_int(tile, "y", (int)old[1]);
    rect.width = weft_member_int(tile, "w", (int)old[2]);
    rect.height = weft_member_int(tile, "h", (int)old[3]);
    return rect;
}

WeftTile weft_ldtk_entity_tile(LdtkReader *reader, const Node *tile) {
    const LdtkTileset *tileset = weft_ldtk_tileset(reader, weft_node_find(tile, "tilesetUid"));
    if (!tileset || !tileset->image) return 0;
    const WeftRect rect = read_tile_rect(tile);
    const uint32_t hash = ((uint32_t)rect.x * 31 + (uint32_t)rect.y * 8191 +
                           (uint32_t)rect.width * 127 + (uint32_t)rect.height) *
                          0x9e3779b1U;
    EntityTile **bucket = &reader->entity_tiles[(hash >> 16) % ENTITY_TILE_BUCKETS];
    for (const EntityTile *known = *bucket; known; known = known->next) {
        if (known->tileset == tileset && memcmp(&known->rect, &rect, sizeof rect) == 0) {
            return known->id;
        }
    }
    EntityTile *added = weft_load_take(&reader->maps->load, 1, sizeof *added);
    if (!added || !take_ids(reader, tile, 1)) return 0;
    *added = (EntityTile){tileset, rect, reader->next_id - 1, *bucket};
    *bucket = added;

    /* Every level can use the tile, so it must not belong to the one that is being read. */
    WeftMap *level = reader->maps->map;
    reader->maps->map = reader->tile_owner;
    cut_tile(reader, tile, tileset->image, rect, added->id);
    reader->maps->map = level;
    return added->id;
}
