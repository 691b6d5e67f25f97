/* The chunks of an .aseprite file: layers, cels, palettes, tags, slices and tilesets. */
#include "src/import/ase.h"
#include "src/import/sheet_formats.h"

enum {
    OLD_PALETTE_CHUNK = 0x0004,
    SIX_BIT_PALETTE_CHUNK = 0x0011,
    CEL_CHUNK = 0x2005,
    TAGS_CHUNK = 0x2018,
    PALETTE_CHUNK = 0x2019,
    USER_DATA_CHUNK = 0x2020,
    SLICE_CHUNK = 0x2022,
    TILESET_CHUNK = 0x2023,
};

typedef enum CelType {
    CEL_RAW,
    CEL_LINKED,
    CEL_COMPRESSED,
    CEL_TILES,
} CelType;

/* Puts a layer in the group that the layers before it leave open at its level. */
static WeftStatus nest_layer(AseLayer *layers, int index) {
    AseLayer *layer = &layers[index];
    layer->end = index + 1;
    if (layer->level == 0) return WEFT_OK;
    if (layer->level > WEFT_MAX_IMPORT_NESTING) {
        return weft_fail(WEFT_ERROR_LIMIT, "groups are nested over the limit of %d levels",
                         WEFT_MAX_IMPORT_NESTING);
    }
    const WeftAsepriteLayer *above = index > 0 ? &layer[-1].about : NULL;
    for (; above; above = above->group) {
        AseLayer *group = &layers[(const AseLayer *)above - layers];
        if (group->level >= layer->level) continue;
        if (!layer->about.group) layer->about.group = above;
        group->end = layer->end;
    }
    const AseLayer *parent = (const AseLayer *)layer->about.group;
    if (parent && parent->level == layer->level - 1 && parent->about.kind == WEFT_LAYER_GROUP) {
        return WEFT_OK;
    }
    return weft_fail(WEFT_ERROR_DATA, "layer \"%.100s\" is in a group that is not there",
                     layer->about.name);
}

static void read_layer(AseParser *parser, AseCursor *chunk) {
    static const WeftLayerKind kinds[] = {WEFT_LAYER_IMAGE, WEFT_LAYER_GROUP, WEFT_LAYER_TILES};
    enum {
        VISIBLE = 1,
        BACKGROUND = 8,
        REFERENCE = 64
    };
    WeftAseprite *file = parser->file;
    AseLayer *layer = &file->layers[parser->layer_count];
    const int flags = ase_u16(chunk);
    const int type = ase_u16(chunk);
    layer->level = ase_u16(chunk);
    ase_take(chunk, 4);
    const int blend = ase_u16(chunk);
    const uint8_t opacity = ase_u8(chunk);
    ase_take(chunk, 3);
    layer->about.name = weft_ase_text(parser, chunk);
    if (type > 2 || blend >= ASE_BLEND_COUNT) {
        parser->status =
            weft_fail(WEFT_ERROR_DATA, "layer \"%.100s\" has the unknown %s %d", layer->about.name,
                      type > 2 ? "type" : "blend mode", type > 2 ? type : blend);
        return;
    }
    layer->about.kind = kinds[type];
    layer->about.visible = flags & VISIBLE;
    layer->background = flags & BACKGROUND;
    layer->reference = flags & REFERENCE;
    const bool blends =
        layer->about.kind == WEFT_LAYER_GROUP ? file->groups_blend : !layer->background;
    layer->blend = blends ? (AseBlend)blend : ASE_NORMAL;
    layer->about.blend = weft_ase_blend_name(layer->blend);
    layer->about.opacity = blends && parser->layers_have_opacity ? opacity : 255;
    if (layer->about.kind == WEFT_LAYER_TILES) layer->tileset_id = ase_u32(chunk);
    weft_ase_check(parser, nest_layer(file->layers, parser->layer_count++));
    weft_ase_expect_data(parser, WEFT_USER_DATA_LAYER, layer->about.name, 0);
}

static WeftStatus read_cel_bitmap(AseCel *cel, CelType type, AseCursor *chunk) {
    if (type > CEL_TILES) return weft_fail(WEFT_ERROR_DATA, "a cel has the unknown type %u", type);
    cel->bitmap.width = ase_u16(chunk);
    cel->bitmap.height = ase_u16(chunk);
    cel->bitmap.compressed = type != CEL_RAW;
    cel->tiled = type == CEL_TILES;
    if (cel->tiled) {
        const int bits = ase_u16(chunk);
        if (bits != 32) return weft_fail(WEFT_ERROR_DATA, "a tile has %d bits, not 32", bits);
        cel->masks.id = ase_u32(chunk);
        cel->masks.flip_x = ase_u32(chunk);
        cel->masks.flip_y = ase_u32(chunk);
        cel->masks.flip_diagonal = ase_u32(chunk);
        ase_take(chunk, 10);
    }
    cel->bitmap.bytes = (WeftBytes){chunk->at, chunk->left};
    if ((int64_t)cel->bitmap.width * cel->bitmap.height <= WEFT_MAX_SHEET_PIXELS) return WEFT_OK;
    return weft_fail(WEFT_ERROR_LIMIT, "a cel of %dx%d is over the limit of %d pixels",
                     cel->bitmap.width, cel->bitmap.height, WEFT_MAX_SHEET_PIXELS);
}

static WeftStatus link_cel(AseParser *parser, AseCel *cel, int layer, int frame) {
    const AseCel *original = frame < parser->frame ? parser->file->frames[frame].cels[layer] : NULL;
    if (!original) {
        return weft_fail(WEFT_ERROR_DATA, "a cel links to frame %d, which has no earlier one",
                         frame + 1);
    }
    cel->bitmap = original->bitmap;
    cel->tiled = original->tiled;
    cel->masks = original->masks;
    weft_ase_link_user_data(parser, original);
    return WEFT_OK;
}

static void read_cel(AseParser *parser, AseCursor *chunk) {
    const int layer = ase_u16(chunk);
    if (layer >= parser->layer_count) {
        parser->status = weft_fail(WEFT_ERROR_DATA, "a cel is on layer %d of %d", layer + 1,
                                   parser->layer_count);
        return;
    }
    AseCel *cel = weft_ase_take(parser, 1, sizeof *cel);
    if (!cel) return;
    cel->at.x = (int16_t)ase_u16(chunk);
    cel->at.y = (int16_t)ase_u16(chunk);
    cel->opacity = ase_u8(chunk);
    const CelType type = (CelType)ase_u16(chunk);
    cel->z_index = (int16_t)ase_u16(chunk);
    ase_take(chunk, 5);
    weft_ase_expect_data(parser, WEFT_USER_DATA_CEL, parser->file->layers[layer].about.name,
                         parser->frame);
    parser->cel = cel;
    weft_ase_check(parser, type == CEL_LINKED ? link_cel(parser, cel, layer, ase_u16(chunk))
                                              : read_cel_bitmap(cel, type, chunk));
    parser->file->frames[parser->frame].cels[layer] = cel;
}

/* The frame's own copy of the palette, or NULL with the parse failed. */
static WeftPalette *change_palette(AseParser *parser) {
    if (parser->frame == 0) weft_ase_expect_data(parser, WEFT_USER_DATA_SPRITE, "", 0);
    if (parser->palette) return parser->palette;
    AseFrame *frame = &parser->file->frames[parser->frame];
    parser->palette = weft_ase_take(parser, 1, sizeof *parser->palette);
    if (!parser->palette) return NULL;
    *parser->palette = *frame->palette;
    frame->palette = parser->palette;
    return parser->palette;
}

/* No pixel can use an entry past 255. */
static void read_palette(AseParser *parser, AseCursor *chunk) {
    WeftPalette *palette = change_palette(parser);
    if (!palette) return;
    parser->has_new_palette = true;
    const uint32_t count = ase_u32(chunk);
    const uint32_t first = ase_u32(chunk);
    const uint32_t last = ase_u32(chunk);
    ase_take(chunk, 8);
    if (count > 0) palette->count = count < WEFT_PALETTE_SIZE ? (int)count : WEFT_PALETTE_SIZE;
    for (uint32_t i = first; i <= last && i < WEFT_PALETTE_SIZE; i++) {
        const bool named = ase_u16(chunk) & 1;
        palette->colors[i] = ase_color(chunk);
        if (named) ase_take(chunk, ase_u16(chunk));
    }
}

static void read_old_palette(AseParser *parser, AseCursor *chunk, bool six_bits) {
    WeftPalette *palette = parser->has_new_palette ? NULL : change_palette(parser);
    int index = 0;
    for (int packets = ase_u16(chunk); palette && packets > 0 && !chunk->cut_short; packets--) {
        index += ase_u8(chunk);
        const int count = ase_u8(chunk);
        for (const int end = index + (count > 0 ? count : 256); index < end; index++) {
            WeftColor color = 0xff;
            for (int i = 0; i < 3; i++) {
                const uint32_t value = ase_u8(chunk);
                color = color << 8 | (six_bits ? (value & 63) << 2 | (value & 63) >> 4 : value);
            }
            if (index >= WEFT_PALETTE_SIZE) continue;
            palette->colors[index] = color;
            if (index >= palette->count) palette->count = index + 1;
        }
    }
}

static void read_tags(AseParser *parser, AseCursor *chunk) {
    WeftAseprite *file = parser->file;
    const int count = ase_u16(chunk);
    const int first = file->tags.count;
    ase_take(chunk, 8);
    for (int i = 0; i < count && !chunk->cut_short; i++) {
        AseTag *tag = weft_ase_append(parser, &file->tags, sizeof *tag);
        if (!tag) return;
        tag->first = ase_u16(chunk);
        const int last = ase_u16(chunk);
        const int end = last < file->info.frame_count ? last + 1 : file->info.frame_count;
        const int direction = ase_u8(chunk);
        tag->animation.count = end - tag->first;
        if (direction <= WEFT_DIRECTION_PING_PONG_REVERSE) {
            tag->animation.direction = (WeftDirection)direction;
        }
        tag->animation.repeat = ase_u16(chunk);
        ase_take(chunk, 10);
        tag->animation.name = weft_ase_text(parser, chunk);
    }
    weft_ase_expect_data(parser, WEFT_USER_DATA_TAG, "", 0);
    parser->first_owned = first;
}

/* Within 2^29 of zero, so that sums of a few fit. */
static int read_coordinate(AseParser *parser, AseCursor *chunk) {
    const int32_t value = (int32_t)ase_u32(chunk);
    if (value >= -(1 << 29) && value <= 1 << 29) return value;
    parser->status = weft_fail(WEFT_ERROR_DATA, "a slice has the coordinate %d", (int)value);
    return 0;
}

static WeftRect read_rect(AseParser *parser, AseCursor *chunk) {
    WeftRect rect;
    rect.x = read_coordinate(parser, chunk);
    rect.y = read_coordinate(parser, chunk);
    rect.width = read_coordinate(parser, chunk);
    rect.height = read_coordinate(parser, chunk);
    return rect;
}

static void read_slice(AseParser *parser, AseCursor *chunk) {
    enum {
        HAS_CENTER = 1,
        HAS_PIVOT = 2
    };
    const uint32_t keys = ase_u32(chunk);
    const uint32_t flags = ase_u32(chunk);
    ase_take(chunk, 4);
    const char *name = weft_ase_text(parser, chunk);
    weft_ase_expect_data(parser, WEFT_USER_DATA_SLICE, name, 0);
    parser->first_owned = parser->file->slices.count;
    for (uint32_t i = 0; i < keys && !chunk->cut_short; i++) {
        WeftSlice *slice = weft_ase_append(parser, &parser->file->slices, sizeof *slice);
        if (!slice) return;
        *slice = (WeftSlice){.name = name, .first_frame = read_coordinate(parser, chunk)};
        slice->bounds = read_rect(parser, chunk);
        const WeftRect center = flags & HAS_CENTER ? read_rect(parser, chunk) : (WeftRect){0};
        if (center.width > 0 && center.height > 0) {
            slice->borders = weft_borders_around(center, slice->bounds);
        }
        if (!(flags & HAS_PIVOT)) continue;
        slice->pivot.x = read_coordinate(parser, chunk);
        slice->pivot.y = read_coordinate(parser, chunk);
    }
}

static WeftStatus check_tileset(uint32_t id, uint32_t count, const AseTileset *tileset) {
    const int64_t tile = (int64_t)tileset->tile_width * tileset->tile_height;
    if (tile == 0) return weft_fail(WEFT_ERROR_DATA, "a tileset's tiles have no size");
    if (id >= WEFT_MAX_MAP_TILESETS) {
        return weft_fail(WEFT_ERROR_LIMIT, "the file is over the limit of %d tilesets",
                         WEFT_MAX_MAP_TILESETS);
    }
    if (count <= WEFT_MAX_SHEET_PIXELS / tile) return WEFT_OK;
    return weft_fail(WEFT_ERROR_LIMIT, "a tileset is over the limit of %d pixels",
                     WEFT_MAX_SHEET_PIXELS);
}

static void read_tileset(AseParser *parser, AseCursor *chunk) {
    enum {
        NAMES_FILE = 1,
        HAS_TILES = 2,
        ZERO_IS_EMPTY = 4
    };
    const uint32_t id = ase_u32(chunk);
    const uint32_t flags = ase_u32(chunk);
    const uint32_t count = ase_u32(chunk);
    AseTileset tileset = {.zero_is_empty = flags & ZERO_IS_EMPTY};
    tileset.tile_width = ase_u16(chunk);
    tileset.tile_height = ase_u16(chunk);
    ase_take(chunk, 16);
    weft_ase_expect_data(parser, WEFT_USER_DATA_TILESET, weft_ase_text(parser, chunk), 0);
    if (chunk->cut_short || !weft_ase_check(parser, check_tileset(id, count, &tileset))) return;
    tileset.tile_count = (int)count;
    if (flags & NAMES_FILE) ase_take(chunk, 8);
    if (flags & HAS_TILES) {
        const AseCursor bytes = ase_take(chunk, ase_u32(chunk));
        tileset.bitmap = (AseBitmap){tileset.tile_width,
                                     tileset.tile_height * tileset.tile_count,
                                     {bytes.at, bytes.left},
                                     .compressed = true};
    }
    AseList *list = &parser->file->tilesets;
    while (list->count <= (int)id) {
        if (!weft_ase_append(parser, list, sizeof tileset)) return;
    }
    AseTileset *tilesets = list->items;
    tilesets[id] = tileset;
}

void weft_ase_read_chunk(AseParser *parser, int type, AseCursor *chunk) {
    switch (type) {
    case OLD_PALETTE_CHUNK: read_old_palette(parser, chunk, false); break;
    case SIX_BIT_PALETTE_CHUNK: read_old_palette(parser, chunk, true); break;
    case ASE_LAYER_CHUNK: read_layer(parser, chunk); break;
    case CEL_CHUNK: read_cel(parser, chunk); break;
    case TAGS_CHUNK: read_tags(parser, chunk); break;
    case PALETTE_CHUNK: read_palette(parser, chunk); break;
    case USER_DATA_CHUNK: weft_ase_read_user_data(parser, chunk); break;
    case SLICE_CHUNK: read_slice(parser, chunk); break;
    case TILESET_CHUNK: read_tileset(parser, chunk); break;
    default: break;
    }
}
