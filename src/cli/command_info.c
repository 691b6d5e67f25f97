/* `weft info`: what is in a file. */
#include "src/base/printable.h"
#include "src/cli/asset.h"
#include "src/cli/files.h"
#include "src/cli/recordings.h"

#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>

static void print_quoted(const char *text) {
    putchar('"');
    while (*text) {
        if (*text == '"' || *text == '\\') putchar('\\');
        char character[PRINTABLE_CHARACTER_BYTES];
        text = weft_next_printable(text, character);
        (void)fputs(character, stdout);
    }
    putchar('"');
}

/* Starts a line about something that has a name. */
static void print_item(int level, const char *what, const char *name) {
    printf("%*s%s ", level * 2, "", what);
    print_quoted(name);
}

/* The sprites that have been encoded for the default blitter. */
typedef struct Tally {
    WeftSpriteCache *cache;
    uint32_t sprites;
    uint64_t raw_bytes, encoded_bytes;
    WeftStatus status;
} Tally;

/* Returns the bytes that the blitter draws a sprite from: its runs or, if it needs none, its
 * pixels. A sprite counts once, and is marked by its number in the tally as its id. */
static uint64_t encode(Tally *tally, WeftSprite *sprite) {
    if (!sprite || weft_sprite_id(sprite) <= tally->sprites || tally->status != WEFT_OK) return 0;
    const size_t before = weft_cache_stats(tally->cache).encoded_bytes;
    tally->status = weft_sprite_set_id(sprite, ++tally->sprites);
    if (tally->status == WEFT_OK) tally->status = weft_sprite_encode(sprite, NULL);
    const uint64_t runs = weft_cache_stats(tally->cache).encoded_bytes - before;
    const uint64_t raw = 4 * (uint64_t)(weft_sprite_width(sprite) * weft_sprite_height(sprite));
    const uint64_t encoded = runs > 0 ? runs : raw;
    tally->raw_bytes += raw;
    tally->encoded_bytes += encoded;
    return encoded;
}

static void print_tally(const Tally *tally) {
    if (tally->sprites == 0 || tally->status != WEFT_OK) return;
    printf("  encoded for %s: %" PRIu64 " bytes, from %" PRIu64 " of pixels\n",
           weft_blitter_find(NULL)->name, tally->encoded_bytes, tally->raw_bytes);
}

static void print_image(const Asset *asset, Tally *tally) {
    printf("image, %dx%d", weft_sprite_width(asset->sprite), weft_sprite_height(asset->sprite));
    if (asset->palette.count > 0) printf(", indexed with %d colours", asset->palette.count);
    putchar('\n');
    encode(tally, asset->sprite);
}

static void print_palette(const WeftPalette *palette) {
    printf("palette, %d colours", palette->count);
    for (int i = 0; i < palette->count; i++) {
        printf("%s #%08" PRIx32, i % 8 == 0 ? "\n " : "", palette->colors[i]);
    }
    putchar('\n');
}

static void print_font(const char *kind, WeftFont *font) {
    const WeftTextStyle style = weft_text_style(font);
    WeftTextMetrics metrics;
    weft_text_measure(&style, "", &metrics);
    printf("%s font, size %g, line height %g, ascent %g\n", kind, style.size, metrics.line_height,
           metrics.ascent);
}

static void print_frame(const WeftFrame *frame, Tally *tally) {
    const WeftPoint anchor = weft_sprite_anchor(frame->sprite);
    printf("  frame %d ", frame->index);
    print_quoted(frame->name);
    printf(": %dx%d, %d ms", weft_sprite_width(frame->sprite), weft_sprite_height(frame->sprite),
           frame->duration);
    if (anchor.x != 0 || anchor.y != 0) printf(", anchor (%d, %d)", anchor.x, anchor.y);
    printf(", %" PRIu64 " bytes encoded\n", encode(tally, frame->sprite));
}

static void print_animation(const WeftAnimation *animation) {
    static const char *const directions[] = {"forward", "reverse", "ping-pong",
                                             "ping-pong reverse"};
    print_item(1, "animation", animation->name);
    printf(": %d frames from %d, %s, %g s", animation->count, animation->frames[0].index,
           directions[animation->direction], weft_animation_length(animation));
    if (animation->repeat > 0) printf(" for its %d passes", animation->repeat);
    putchar('\n');
}

static void print_slice(const WeftSlice *slice) {
    const WeftBorders borders = slice->borders;
    print_item(1, "slice", slice->name);
    printf(": %dx%d at (%d, %d) from frame %d", slice->bounds.width, slice->bounds.height,
           slice->bounds.x, slice->bounds.y, slice->first_frame);
    if (borders.left || borders.top || borders.right || borders.bottom) {
        printf(", borders %d %d %d %d", borders.left, borders.top, borders.right, borders.bottom);
    }
    if (slice->pivot.x || slice->pivot.y) {
        printf(", pivot (%d, %d)", slice->pivot.x, slice->pivot.y);
    }
    putchar('\n');
}

static void print_sheet(const WeftSheet *sheet, Tally *tally) {
    printf("sprite sheet, %d frames\n", weft_sheet_count(sheet));
    for (int i = 0; i < weft_sheet_count(sheet); i++) {
        print_frame(weft_sheet_frame(sheet, i), tally);
    }
    for (int i = 0; weft_sheet_animation(sheet, i); i++) {
        print_animation(weft_sheet_animation(sheet, i));
    }
    const char *reason = NULL;
    for (int i = 0; weft_sheet_omitted_animation(sheet, i, NULL); i++) {
        print_item(1, "animation", weft_sheet_omitted_animation(sheet, i, &reason));
        printf(" is left out: %s\n", reason);
    }
    for (int i = 0; weft_sheet_slice(sheet, i); i++) print_slice(weft_sheet_slice(sheet, i));
}

static void print_properties(int level, const WeftProperties *properties) {
    for (int i = 0; i < properties->count; i++) {
        const WeftProperty *property = &properties->items[i];
        print_item(level, "property", property->name);
        printf(": ");
        switch (property->kind) {
        case WEFT_PROPERTY_TEXT:
        case WEFT_PROPERTY_FILE: print_quoted(property->text); break;
        case WEFT_PROPERTY_BOOL: printf("%s", property->number != 0 ? "true" : "false"); break;
        case WEFT_PROPERTY_COLOR: printf("#%08" PRIx32, property->color); break;
        case WEFT_PROPERTY_CLASS:
        case WEFT_PROPERTY_LIST: printf("%d members", property->members.count); break;
        default: printf("%.15g", property->number);
        }
        putchar('\n');
        print_properties(level + 1, &property->members);
    }
}

static void print_user_data(const WeftUserData *data) {
    static const char *const owners[] = {"the sprite", "layer",   "the cel of layer", "tag",
                                         "slice",      "tileset", "a tile of"};
    printf("  user data of %s", owners[data->owner]);
    if (data->owner != WEFT_USER_DATA_SPRITE) print_item(0, "", data->name);
    if (data->owner == WEFT_USER_DATA_CEL) printf(" in frame %d", data->number);
    if (data->owner == WEFT_USER_DATA_TILE) printf(", number %d", data->number);
    print_item(0, ":", data->text);
    if (data->color != 0) printf(", #%08" PRIx32, data->color);
    putchar('\n');
    print_properties(2, &data->properties);
}

static void print_aseprite(const WeftAseprite *file) {
    static const char *const kinds[] = {[WEFT_LAYER_TILES] = "tile layer",
                                        [WEFT_LAYER_IMAGE] = "layer",
                                        [WEFT_LAYER_GROUP] = "group"};
    const WeftAsepriteInfo *info = weft_aseprite_info(file);
    if (info->palette) printf("  indexed with %d colours\n", info->palette->count);
    for (int i = 0; i < info->layer_count; i++) {
        const WeftAsepriteLayer *layer = weft_aseprite_layer(file, i);
        int level = 1;
        for (const WeftAsepriteLayer *group = layer->group; group; group = group->group) level++;
        print_item(level, kinds[layer->kind], layer->name);
        printf(": %s, opacity %d%s\n", layer->blend, layer->opacity,
               layer->visible ? "" : ", hidden");
    }
    for (int i = 0; weft_aseprite_user_data(file, i); i++) {
        print_user_data(weft_aseprite_user_data(file, i));
    }
}

static void print_object(int level, const WeftMapObject *object) {
    static const char *const kinds[] = {"rectangle", "ellipse",  "capsule", "point",
                                        "polygon",   "polyline", "text",    "tile object"};
    print_item(level, kinds[object->kind], object->name);
    printf(": id %d, at (%g, %g)", object->id, object->position.x, object->position.y);
    if (object->size.x != 0) printf(", %gx%g", object->size.x, object->size.y);
    if (object->point_count > 0) printf(", %d points", object->point_count);
    if (object->tile != 0) printf(", tile %" PRIu32, object->tile & WEFT_TILE_ID);
    if (*object->type) print_item(0, ", class", object->type);
    putchar('\n');
    print_properties(level + 1, &object->properties);
}

static void print_tiles(const WeftTileLayer *layer, const WeftTileset *tileset, Tally *tally) {
    const WeftRect cells = weft_tile_layer_cells(layer);
    int placed = 0;
    int unknown = 0;
    for (int y = cells.y; y < cells.y + cells.height; y++) {
        for (int x = cells.x; x < cells.x + cells.width; x++) {
            const WeftTile id = weft_tile_layer_get(layer, (WeftPoint){x, y}) & WEFT_TILE_ID;
            WeftSprite *sprite = weft_tileset_look(tileset, id, 0).sprite;
            placed += id != 0;
            unknown += id != 0 && !sprite;
            encode(tally, sprite);
        }
    }
    printf(": %dx%d cells at (%d, %d), %d with tiles", cells.width, cells.height, cells.x, cells.y,
           placed);
    if (unknown > 0) printf(", of which %d are in no tileset and draw nothing", unknown);
}

static void print_values(const WeftTileLayer *values) {
    const WeftRect cells = weft_tile_layer_cells(values);
    int count = 0;
    for (int i = 0; i < cells.width * cells.height; i++) {
        count += weft_tile_layer_get(values, (WeftPoint){i % cells.width, i / cells.width}) != 0;
    }
    printf(", %d with IntGrid values", count);
}

static void print_layer(int level, const WeftMapLayer *layer, const WeftTileset *tileset,
                        Tally *tally) {
    static const char *const kinds[] = {"tile layer", "object layer", "image layer", "group"};
    for (const WeftMapLayer *group = layer->group; group; group = group->group) level++;
    print_item(level, kinds[layer->kind], layer->name);
    if (layer->tiles) print_tiles(layer->tiles, tileset, tally);
    if (layer->tiles && layer->objects) printf(", and %d loose tiles", layer->object_count);
    if (weft_map_layer_values(layer)) print_values(weft_map_layer_values(layer));
    if (layer->kind == WEFT_LAYER_OBJECTS) printf(": %d objects", layer->object_count);
    if (layer->image) {
        printf(": %dx%d", weft_sprite_width(layer->image), weft_sprite_height(layer->image));
    }
    if (!layer->visible) printf(", hidden");
    if (layer->opacity != 1) printf(", opacity %g", layer->opacity);
    if (layer->tint != WEFT_WHITE) printf(", tint #%08" PRIx32, layer->tint);
    if (layer->offset.x != 0 || layer->offset.y != 0) {
        printf(", offset (%g, %g)", layer->offset.x, layer->offset.y);
    }
    if (layer->parallax.x != 1 || layer->parallax.y != 1) {
        printf(", parallax (%g, %g)", layer->parallax.x, layer->parallax.y);
    }
    putchar('\n');
    print_properties(level + 1, &layer->properties);
    encode(tally, layer->image);
    for (int i = 0; i < layer->object_count; i++) {
        if (!layer->tiles) print_object(level + 1, &layer->objects[i]);
        encode(tally, weft_tileset_look(tileset, layer->objects[i].tile, 0).sprite);
    }
}

static void print_map(int level, const WeftMap *map, Tally *tally) {
    static const char *const grids[] = {"orthogonal", "isometric", "staggered", "hexagonal"};
    const WeftMapInfo *info = weft_map_info(map);
    printf("%s%s map, %dx%d cells of %dx%d, %dx%d pixels\n", info->infinite ? "infinite " : "",
           grids[info->grid.orientation], info->cells.width, info->cells.height,
           info->grid.cell_width, info->grid.cell_height, info->bounds.width, info->bounds.height);
    print_properties(level, &info->properties);
    for (int i = 0; i < info->layer_count; i++) {
        print_layer(level, weft_map_layer(map, i), info->tileset, tally);
    }
}

static void print_world(const WeftWorld *world, Tally *tally) {
    const WeftWorldInfo *info = weft_world_info(world);
    printf("%s, %d levels, %dx%d pixels\n",
           info->kind == WEFT_WORLD_LDTK ? "LDtk project" : "Tiled world", info->level_count,
           info->bounds.width, info->bounds.height);
    for (int i = 0; i < info->level_count; i++) {
        const WeftLevel *level = weft_world_level(world, i);
        print_item(1, "level", level->name);
        if (*level->world) print_item(0, " of world", level->world);
        printf(" at (%d, %d)", level->position.x, level->position.y);
        if (level->depth != 0) printf(", depth %d", level->depth);
        printf(": ");
        print_map(2, level->map, tally);
    }
}

static ExitCode print_asset(const Asset *asset) {
    Tally tally = {.cache = asset->cache};
    switch (asset->kind) {
    case ASSET_IMAGE: print_image(asset, &tally); break;
    case ASSET_PALETTE: print_palette(&asset->palette); break;
    case ASSET_SHEET: print_sheet(asset->sheet, &tally); break;
    case ASSET_MAP: print_map(1, asset->map, &tally); break;
    case ASSET_WORLD: print_world(asset->world, &tally); break;
    case ASSET_BITMAP_FONT: print_font("bitmap", asset->font); break;
    case ASSET_OUTLINE_FONT: print_font("outline", asset->font); break;
    case ASSET_RECORDING: print_recording(asset->recording); break;
    }
    if (asset->aseprite) print_aseprite(asset->aseprite);
    print_tally(&tally);
    return tally.status == WEFT_OK ? EXIT_DONE : complain(EXIT_FAILED, "%s", weft_error());
}

static ExitCode run(int argc, char **argv) {
    static const struct option none[] = {{0}};
    const int option = getopt_long(argc, argv, ":", none, NULL);
    if (option != -1) return refuse_option(option, argv);
    if (optind == argc) return complain(EXIT_USAGE, "give a file; see `weft info --help`");
    ExitCode worst = EXIT_DONE;
    for (int i = optind; i < argc; i++) {
        Asset asset;
        ExitCode code = asset_open(argv[i], (AssetChoice){0}, &asset);
        if (code == EXIT_DONE && argc - optind > 1) {
            print_text(stdout, input_name(argv[i]));
            printf(": ");
        }
        if (code == EXIT_DONE) code = print_asset(&asset);
        if (code != EXIT_DONE) worst = code;
        asset_close(&asset);
    }
    return worst;
}

const Command command_info = {
    .name = "info",
    .summary = "list what is in an image, sheet, map, font, palette or recording",
    .help = "Usage: weft info FILE...\n\n"
            "Lists what is in an image, a sheet (.aseprite, Aseprite or TexturePacker JSON,\n"
            "an animated GIF, a libGDX .atlas), a Tiled map or .world, an LDtk project, a\n"
            "font (TTF, OTF, TTC or BMFont) or a palette. Sprites are encoded for the default\n"
            "blitter, or the one that WEFT_BLITTER names, and their size is given. Of a map's\n"
            "tiles, those in use count. Of a recording from `weft record`, it says what\n"
            "the frames draw. A FILE of - is standard input.\n",
    .run = run,
};
