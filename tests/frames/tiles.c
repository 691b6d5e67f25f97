/* Frames of tile layers and of a map. */
#include "tests/frames/frames.h"

#include <weft/import.h>

#include <string.h>

enum {
    SIDE = 14
};

/* Draws a layer whose cells take the ids from 1 to `ids` in turn, with each flip in `flips`. */
static void draw_layer(Context *context, const WeftTileset *tileset, WeftTileGrid grid,
                       WeftTile ids, WeftTile flips, const WeftTileStyle *style) {
    WeftTile tiles[SIDE * SIDE];
    for (int i = 0; i < LENGTH_OF(tiles); i++) {
        tiles[i] = (1 + (WeftTile)i % ids) | ((WeftTile)(i / 3) << 28 & flips);
    }
    WeftTileLayer *layer = weft_tile_layer_create(
        &(WeftTileLayerOptions){tileset, grid, {-1, -1, SIDE, SIDE}, tiles, 0});
    weft_draw_tiles(context->canvas, layer, style);
    weft_tile_layer_destroy(layer);
}

/* The atlas's first 6 cells are opaque, and the other 18 have transparent parts. */
static void draw_orthogonal(Context *context, WeftTile ids, const WeftTileStyle *style) {
    WeftSheet *sheet = weft_sheet_from_grid(context->art.atlas, (WeftGrid){16, 16, 0, 0});
    WeftTileset *tileset = weft_tileset_create();
    require(context, weft_tileset_set_sheet(tileset, 1, sheet) == WEFT_OK);
    if (style) {
        const WeftAnimation animation = {weft_sheet_frame(sheet, 0), .count = 4};
        const WeftTileLook tall = {context->art.ball, .offset = {2, -3}, .size = {20, 30}};
        require(context, !weft_tileset_set(tileset, 2, &(WeftTileLook){.animation = &animation}) &&
                             !weft_tileset_set(tileset, 5, &tall));
    }
    const WeftTileGrid grid = {.cell_width = 16, .cell_height = 16, .right_to_left = style != NULL};
    draw_layer(context, tileset, grid, ids, 0xe0000000, style);
    weft_tileset_destroy(tileset);
    weft_sheet_destroy(sheet);
}

static void draw_square_tiles(Context *context) {
    weft_scale(context->canvas, context->number, context->number);
    draw_orthogonal(context, 6, NULL);
}

static void draw_cut_out_tiles(Context *context) {
    weft_scale(context->canvas, context->number, context->number);
    draw_orthogonal(context, 24, NULL);
}

static void draw_styled_tiles(Context *context) {
    const int offsets[] = {0, 1, 3, 1, 0, -2};
    WeftTileStyle style = weft_tile_style();
    style.offset = (WeftVector){5, -3};
    style.parallax = (WeftVector){0.5F, 0.25F};
    style.seconds = context->step / 16.0;
    style.depth_step = 2;
    if (context->number > 0) style.scanlines = (WeftScanlineOffsets){offsets, 6};
    draw_orthogonal(context, 23, &style);
    weft_set_depth(context->canvas, 5);
    weft_draw_sprite(context->canvas, context->art.picture, 90, 10);
}

static void draw_shaped(Context *context, WeftSprite *sprite, WeftTileGrid grid, WeftTile flips) {
    WeftTileset *tileset = weft_tileset_create();
    require(context, weft_tileset_set(tileset, 1, &(WeftTileLook){.sprite = sprite}) == WEFT_OK);
    grid.cell_width = weft_sprite_width(sprite);
    grid.cell_height = weft_sprite_height(sprite);
    weft_scale(context->canvas, context->number, context->number);
    draw_layer(context, tileset, grid, 1, flips, NULL);
    weft_tileset_destroy(tileset);
}

static void draw_isometric(Context *context) {
    const WeftTileGrid grid = {WEFT_ORIENTATION_ISOMETRIC, .origin = {100, 0}};
    draw_shaped(context, context->art.diamond, grid, WEFT_TILE_FLIP_HORIZONTAL);
}

static void draw_staggered(Context *context) {
    const WeftTileGrid grid = {WEFT_ORIENTATION_STAGGERED, .stagger_columns = true};
    draw_shaped(context, context->art.diamond, grid, WEFT_TILE_FLIP_VERTICAL);
}

static void draw_hexagonal(Context *context) {
    const WeftTileGrid grid = {WEFT_ORIENTATION_HEXAGONAL, .stagger_even = true,
                               .hexagon_side = 12};
    draw_shaped(context, context->art.hexagon, grid, 0xf0000000);
}

static const char map_text[] =
    "<map orientation='orthogonal' width='4' height='3' tilewidth='16' tileheight='16'>"
    "<tileset firstgid='1' tilewidth='16' tileheight='16' tilecount='24' columns='6'>"
    "<image source='atlas.tga' width='96' height='64'/></tileset>"
    "<imagelayer name='sky' offsety='70' repeatx='1' opacity='0.5'>"
    "<image source='atlas.tga'/></imagelayer>"
    "<group name='group' offsetx='7' tintcolor='#ffc080'>"
    "<layer name='ground' width='4' height='3'>"
    "<data encoding='csv'>1,2,3,4,7,0,2147483656,9,13,14,536870927,19</data></layer></group>"
    "<objectgroup name='things'><object id='1' gid='8' x='90' y='40' width='32' height='24'/>"
    "<object id='2' gid='3' x='140' y='30' width='16' height='16' rotation='30'/></objectgroup>"
    "</map>";

/* Serves the map, and the atlas as a TGA, which takes its red for blue. */
static WeftStatus read_map_file(void *user, const char *path, size_t limit, WeftBytes *bytes) {
    static const uint8_t header[18] = {[2] = 2, [12] = 96, [14] = 64, [16] = 32, [17] = 0x28};
    (void)user, (void)limit;
    const bool image = strstr(path, ".tga") != NULL;
    bytes->size = image ? sizeof header + (size_t)96 * 64 * 4 : sizeof map_text - 1;
    bytes->data = weft_allocate(bytes->size + 1, 1);
    if (!bytes->data) return WEFT_ERROR_MEMORY;
    if (image) {
        memcpy(bytes->data, header, sizeof header);
        paint_atlas(bytes->data + sizeof header, 96, 64);
    } else {
        memcpy(bytes->data, map_text, sizeof map_text);
    }
    return WEFT_OK;
}

static void draw_map(Context *context) {
    WeftMap *map =
        weft_map_load(context->cache, "map.tmx", &(WeftImportOptions){read_map_file, NULL});
    require(context, map != NULL);
    weft_draw_map(context->canvas, map, NULL);
    weft_translate(context->canvas, 100, 50);
    weft_draw_map_layer(context->canvas, map, weft_map_find_layer(map, "ground"), NULL);
    weft_map_destroy(map);
}

#if WEFT_VERSION_MINOR >= 1
static void draw_world(Context *context) {
    WeftWorld *world =
        weft_world_load(context->cache, "map.tmx", &(WeftImportOptions){read_map_file, NULL});
    require(context, world != NULL);
    if (world) weft_world_level(world, 0)->position = (WeftPoint){9, -5};
    weft_draw_world(context->canvas, world, NULL);
    weft_world_destroy(world);
}
#endif

static const Setting zooms[] = {{"0.25", 0.25F, NULL}, {"0.7", 0.7F, NULL}, {"1", 1, NULL},
                                {"1.3", 1.3F, NULL},   {"2", 2, NULL},      {0}};
static const Setting rows[] = {{"straight", 0, NULL}, {"wavy", 1, NULL}, {0}};

const Family tile_families[] = {
    {"square-tiles", draw_square_tiles, .first = filters, .second = zooms},
    {"cut-out-tiles", draw_cut_out_tiles, .first = filters, .second = zooms},
    {"isometric-tiles", draw_isometric, .first = filters, .second = zooms},
    {"staggered-tiles", draw_staggered, .first = zooms},
    {"hexagonal-tiles", draw_hexagonal, .first = zooms},
    {"styled-tiles", draw_styled_tiles, .first = rows},
    {"map", draw_map, .large = false},
#if WEFT_VERSION_MINOR >= 1
    {"world", draw_world, .large = false},
#endif
    {0}};
