/* The outline of an .aseprite file: its header, frames and limits. */
#include "src/import/ase.h"
#include "src/import/sheet_formats.h"

#include <string.h>

enum {
    HEADER_BYTES = 128,
    FRAME_MAGIC = 0xf1fa,
    LAYERS_HAVE_OPACITY = 1,
    GROUPS_BLEND = 2,
};

bool weft_ase_check(AseParser *parser, WeftStatus status) {
    if (parser->status == WEFT_OK) parser->status = status;
    return parser->status == WEFT_OK;
}

void *weft_ase_take(AseParser *parser, size_t count, size_t size) {
    if (parser->status != WEFT_OK) return NULL;
    void *memory = weft_pool_take(&parser->file->pool, count, size);
    if (!memory) parser->status = WEFT_ERROR_MEMORY;
    return memory;
}

void *weft_ase_append(AseParser *parser, AseList *list, size_t size) {
    if (list->count == list->capacity) {
        const int capacity = 2 * list->capacity + 4;
        void *items = weft_ase_take(parser, (size_t)capacity, size);
        if (!items) return NULL;
        if (list->count > 0) memcpy(items, list->items, (size_t)list->count * size);
        *list = (AseList){items, list->count, capacity};
    }
    return (char *)list->items + (size_t)list->count++ * size;
}

const char *weft_ase_text(AseParser *parser, AseCursor *cursor) {
    const AseCursor letters = ase_take(cursor, ase_u16(cursor));
    char *text = letters.left > 0 ? weft_ase_take(parser, letters.left + 1, 1) : NULL;
    return text ? memcpy(text, letters.at, letters.left) : "";
}

/* The depth is part of it, since two bytes alone could be those of a raw palette. */
bool weft_ase_has_signature(WeftBytes bytes) {
    if (bytes.size < 14 || memcmp(bytes.data + 4, "\xe0\xa5", 2) != 0) return false;
    return bytes.data[13] == 0 && bytes.data[12] % 8 == 0 && bytes.data[12] <= 64;
}

/* Returns the duration of frames that give none. */
static int read_header(AseParser *parser, AseCursor header) {
    WeftAseprite *file = parser->file;
    ase_take(&header, 6);
    file->info.frame_count = ase_u16(&header);
    file->info.width = ase_u16(&header);
    file->info.height = ase_u16(&header);
    file->depth = (AseDepth)(ase_u16(&header) / 8);
    const uint32_t flags = ase_u32(&header);
    parser->layers_have_opacity = flags & LAYERS_HAVE_OPACITY;
    file->groups_blend = flags & GROUPS_BLEND;
    const int duration = ase_u16(&header);
    ase_take(&header, 8);
    file->transparent_index = ase_u8(&header);
    return duration > 0 ? duration : WEFT_FRAME_DURATION;
}

static WeftStatus check_header(const WeftAseprite *file) {
    const WeftAsepriteInfo *info = &file->info;
    if (file->depth != ASE_INDEXED && file->depth != ASE_GREY && file->depth != ASE_RGBA) {
        return weft_fail(WEFT_ERROR_DATA, "a pixel has %d bits, not 8, 16 or 32",
                         (int)file->depth * 8);
    }
    if (info->width == 0 || info->height == 0 || info->frame_count == 0) {
        return weft_fail(WEFT_ERROR_DATA, "the sprite is empty: %d frames of %dx%d",
                         info->frame_count, info->width, info->height);
    }
    return weft_sheet_check_size(info->frame_count, info->width, info->height);
}

typedef void (*ChunkReader)(AseParser *parser, int type, AseCursor *chunk);

static void walk_chunks(AseParser *parser, AseCursor *frame, uint32_t count, ChunkReader read) {
    for (uint32_t i = 0; i < count && frame->left > 0 && parser->status == WEFT_OK; i++) {
        AseCursor chunk = ase_take(frame, ase_u32(frame) - 4U);
        const int type = ase_u16(&chunk);
        if (!chunk.cut_short) read(parser, type, &chunk);
        if (!chunk.cut_short || parser->status != WEFT_OK) continue;
        parser->status = weft_fail(WEFT_ERROR_DATA, "chunk %u, of type 0x%04x, is cut short",
                                   (unsigned)i + 1, (unsigned)type);
    }
}

static void walk_frame(AseParser *parser, AseCursor *rest, ChunkReader read) {
    AseCursor frame = ase_take(rest, ase_u32(rest) - 4U);
    const int magic = ase_u16(&frame);
    const uint32_t old_count = ase_u16(&frame);
    const int duration = ase_u16(&frame);
    ase_take(&frame, 2);
    const uint32_t count = ase_u32(&frame);
    if (frame.cut_short || magic != FRAME_MAGIC) {
        parser->status =
            weft_fail(WEFT_ERROR_DATA, "%s",
                      frame.cut_short ? "the file is cut short" : "its header is wrong");
        return;
    }
    AseFrame *kept = &parser->file->frames[parser->frame];
    if (duration > 0) kept->duration = duration;
    kept->palette = parser->frame > 0 ? kept[-1].palette : &parser->file->palette;
    parser->palette = NULL;
    walk_chunks(parser, &frame, old_count == 0xffff && count > 0 ? count : old_count, read);
}

/* Messages count frames from 1, as Aseprite does. */
static void walk_frames(AseParser *parser, AseCursor rest, ChunkReader read) {
    for (int i = 0; i < parser->file->info.frame_count && parser->status == WEFT_OK; i++) {
        parser->frame = i;
        walk_frame(parser, &rest, read);
        if (parser->status == WEFT_OK) continue;
        weft_fail(parser->status, "frame %d: %s", i + 1, weft_error());
    }
}

static void count_layer(AseParser *parser, int type, AseCursor *chunk) {
    (void)chunk;
    WeftAsepriteInfo *info = &parser->file->info;
    info->layer_count += type == ASE_LAYER_CHUNK;
    if (info->layer_count <= WEFT_MAX_ASEPRITE_CELS / info->frame_count) return;
    parser->status = weft_fail(WEFT_ERROR_LIMIT, "layers times frames are over the limit of %d",
                               WEFT_MAX_ASEPRITE_CELS);
}

static void make_room_for_cels(AseParser *parser) {
    WeftAseprite *file = parser->file;
    const size_t layers = (size_t)file->info.layer_count;
    file->layers = weft_ase_take(parser, layers, sizeof *file->layers);
    for (int i = 0; i < file->info.frame_count; i++) {
        file->frames[i].cels = weft_ase_take(parser, layers, sizeof(const AseCel *));
    }
}

const AseTileset *weft_ase_find_tileset(const WeftAseprite *file, uint32_t id) {
    const AseTileset *tilesets = file->tilesets.items;
    const bool found = id < (uint32_t)file->tilesets.count && tilesets[id].tile_width > 0;
    return found ? &tilesets[id] : NULL;
}

/* A cel of tiles can cover the whole frame with few of them. */
static WeftStatus check_pixel_count(const WeftAseprite *file) {
    const int64_t whole = (int64_t)file->info.width * file->info.height;
    const AseTileset *tilesets = file->tilesets.items;
    int64_t pixels = 0;
    for (int i = 0; i < file->tilesets.count; i++) {
        pixels += (int64_t)tilesets[i].bitmap.width * tilesets[i].bitmap.height;
    }
    for (int frame = 0; frame < file->info.frame_count; frame++) {
        for (int i = 0; i < file->info.layer_count; i++) {
            const AseCel *cel = file->frames[frame].cels[i];
            const bool group = file->groups_blend && file->layers[i].about.kind == WEFT_LAYER_GROUP;
            if (cel) pixels += (int64_t)cel->bitmap.width * cel->bitmap.height;
            if (group || (cel && cel->tiled)) pixels += whole;
        }
    }
    if (pixels <= WEFT_MAX_ASEPRITE_PIXELS) return WEFT_OK;
    return weft_fail(WEFT_ERROR_LIMIT, "the cels are over the limit of %d pixels in all",
                     WEFT_MAX_ASEPRITE_PIXELS);
}

static WeftStatus parse(WeftAseprite *file, const char *path) {
    AseParser parser = {.file = file};
    AseCursor rest = {file->bytes.data, file->bytes.size, false};
    if (!weft_ase_has_signature(file->bytes)) {
        return weft_fail(WEFT_ERROR_DATA, "not an Aseprite file");
    }
    const int duration = read_header(&parser, ase_take(&rest, HEADER_BYTES));
    if (rest.cut_short) return weft_fail(WEFT_ERROR_DATA, "the header is cut short");
    weft_ase_check(&parser, check_header(file));
    char *name = weft_ase_take(&parser, strlen(path) + 1, 1);
    file->frames = weft_ase_take(&parser, (size_t)file->info.frame_count, sizeof *file->frames);
    if (!name || !file->frames) return parser.status;
    file->path = memcpy(name, path, strlen(path) + 1);
    for (int i = 0; i < file->info.frame_count; i++) file->frames[i].duration = duration;

    walk_frames(&parser, rest, count_layer);
    make_room_for_cels(&parser);
    walk_frames(&parser, rest, weft_ase_read_chunk);
    if (parser.status != WEFT_OK) return parser.status;
    if (file->depth != ASE_INDEXED) return check_pixel_count(file);
    if (file->frames[0].palette->count == 0) {
        return weft_fail(WEFT_ERROR_DATA, "the sprite is indexed, and has no palette");
    }
    file->palette = weft_ase_palette(file, 0, ASE_ALL_LAYERS);
    file->info.palette = &file->palette;
    return check_pixel_count(file);
}

WeftAseprite *weft_ase_parse(WeftBytes bytes, const char *path) {
    WeftAseprite *file = weft_allocate(1, sizeof *file);
    if (!file) return NULL;
    file->bytes = bytes;
    if (parse(file, path) == WEFT_OK) return file;
    weft_aseprite_destroy(file);
    return NULL;
}

void weft_aseprite_destroy(WeftAseprite *file) {
    if (!file) return;
    if (file->owns_bytes) weft_free(file->bytes.data);
    weft_pool_free(&file->pool);
    weft_free(file);
}
