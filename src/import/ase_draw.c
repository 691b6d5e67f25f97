/* Flattening the layers of an .aseprite file into frames, as Aseprite's export does.
 *
 * An indexed file is flattened by index, so its layers have no opacity and no blend mode. */
#include "src/import/ase.h"
#include "src/import/packed.h"

#include <stdlib.h>
#include <string.h>

/* A layer's turn in one frame. */
typedef struct Turn {
    int layer;
    int rank, z_index;
    bool background;
} Turn;

typedef struct FrameDraw {
    const WeftAseprite *file;
    int chosen; /* a layer, or ASE_ALL_LAYERS */
    const AseFrame *frame;
    uint8_t **tileset_pixels; /* by id, once they are needed */
} FrameDraw;

/* How one cel or group goes onto a frame's pixels. */
typedef struct Overlay {
    uint8_t *target;
    AseBlend blend;
    int opacity;
} Overlay;

typedef struct Room {
    uint8_t *at;
    size_t left;
} Room;

static bool fill_room(void *user, const uint8_t *bytes, size_t size) {
    Room *room = user;
    if (size > room->left) size = room->left;
    memcpy(room->at, bytes, size);
    room->at += size;
    room->left -= size;
    return room->left > 0;
}

/* For weft_free, or NULL with the error set. */
static uint8_t *unpack(const AseBitmap *bitmap, size_t pixel_size) {
    enum {
        DEFLATE_BEST_RATIO = 1032
    };
    const size_t size = (size_t)bitmap->width * (size_t)bitmap->height * pixel_size;
    if (size / DEFLATE_BEST_RATIO <= bitmap->bytes.size) {
        uint8_t *pixels = weft_allocate(size + 1, 1);
        if (!pixels) return NULL;
        Room room = {pixels, size};
        WeftStatus status = WEFT_OK;
        if (bitmap->compressed && size > 0) {
            status = weft_inflate(bitmap->bytes, (Sink){fill_room, &room});
        } else {
            fill_room(&room, bitmap->bytes.data, bitmap->bytes.size);
        }
        if (status == WEFT_OK && room.left == 0) return pixels;
        weft_free(pixels);
        if (status != WEFT_OK) return NULL;
    }
    weft_fail(WEFT_ERROR_DATA, "the data is too short for %dx%d", bitmap->width, bitmap->height);
    return NULL;
}

static size_t pixel_count(const WeftAseprite *file) {
    return (size_t)file->info.width * (size_t)file->info.height;
}

/* Transparent pixels for a frame or a group: indices, or else RGBA. */
static uint8_t *make_target(const WeftAseprite *file) {
    const bool indexed = file->depth == ASE_INDEXED;
    uint8_t *pixels = weft_allocate(pixel_count(file), indexed ? 1 : sizeof(AsePixel));
    if (pixels && indexed) memset(pixels, file->transparent_index, pixel_count(file));
    return pixels;
}

static void put_pixel(const FrameDraw *draw, const Overlay *overlay, size_t place,
                      const uint8_t *source, AseDepth depth) {
    if (depth == ASE_INDEXED) {
        if (*source != draw->file->transparent_index && *source < draw->frame->palette->count) {
            overlay->target[place] = *source;
        }
        return;
    }
    const AsePixel above = depth == ASE_GREY
                               ? (AsePixel){{source[0], source[0], source[0]}, source[1]}
                               : (AsePixel){{source[0], source[1], source[2]}, source[3]};
    if (above.alpha == 0) return;
    AsePixel *below = (AsePixel *)overlay->target + place;
    *below = weft_ase_blend(*below, above, overlay->blend, overlay->opacity);
}

/* A tile that is not square keeps its place under a diagonal flip, and loses what does not fit. */
static void put_pixels(const FrameDraw *draw, const Overlay *overlay, const uint8_t *pixels,
                       WeftRect rect, WeftFlip flip) {
    const WeftAseprite *file = draw->file;
    const WeftRect shown =
        weft_rect_intersect(rect, (WeftRect){0, 0, file->info.width, file->info.height});
    for (int y = shown.y; y < shown.y + shown.height; y++) {
        for (int x = shown.x; x < shown.x + shown.width; x++) {
            WeftPoint from = {x - rect.x, y - rect.y};
            if (flip & WEFT_FLIP_HORIZONTAL) from.x = rect.width - 1 - from.x;
            if (flip & WEFT_FLIP_VERTICAL) from.y = rect.height - 1 - from.y;
            if (flip & WEFT_FLIP_DIAGONAL) from = (WeftPoint){from.y, from.x};
            if (from.x >= rect.width || from.y >= rect.height) continue;
            const size_t source = (size_t)from.y * (size_t)rect.width + (size_t)from.x;
            put_pixel(draw, overlay, (size_t)y * (size_t)file->info.width + (size_t)x,
                      pixels + source * file->depth, file->depth);
        }
    }
}

static WeftFlip flip_of(uint32_t tile, AseTileMasks masks) {
    return (WeftFlip)((tile & masks.flip_x ? WEFT_FLIP_HORIZONTAL : 0) |
                      (tile & masks.flip_y ? WEFT_FLIP_VERTICAL : 0) |
                      (tile & masks.flip_diagonal ? WEFT_FLIP_DIAGONAL : 0));
}

static WeftStatus put_tiles(const FrameDraw *draw, const Overlay *overlay, const AseCel *cel,
                            AseCursor tiles, uint32_t tileset_id) {
    const WeftAseprite *file = draw->file;
    const AseTileset *set = weft_ase_find_tileset(file, tileset_id);
    if (!set || !set->bitmap.bytes.data) {
        return weft_fail(WEFT_ERROR_DATA, "its tileset is not in this file");
    }
    uint8_t **pixels = &draw->tileset_pixels[tileset_id];
    if (!*pixels) *pixels = unpack(&set->bitmap, file->depth);
    if (!*pixels) return weft_error_status();
    const size_t tile_size = (size_t)set->tile_width * (size_t)set->tile_height * file->depth;
    for (int i = 0; tiles.left > 0; i++) {
        const uint32_t tile = ase_u32(&tiles);
        const uint32_t id = tile & cel->masks.id;
        const int64_t x = cel->at.x + (int64_t)(i % cel->bitmap.width) * set->tile_width;
        const int64_t y = cel->at.y + (int64_t)(i / cel->bitmap.width) * set->tile_height;
        if (id >= (uint32_t)set->tile_count || (id == 0 && set->zero_is_empty)) continue;
        if (x >= file->info.width || y >= file->info.height) continue;
        put_pixels(draw, overlay, *pixels + id * tile_size,
                   (WeftRect){(int)x, (int)y, set->tile_width, set->tile_height},
                   flip_of(tile, cel->masks));
    }
    return WEFT_OK;
}

/* In a grey file, Aseprite's export has no HSL modes, and gives exclusion for addition. */
static AseBlend blend_of(const WeftAseprite *file, const AseLayer *layer) {
    if (file->depth != ASE_GREY) return layer->blend;
    if (layer->blend == ASE_ADDITION) return ASE_EXCLUSION;
    return layer->blend >= ASE_HUE && layer->blend <= ASE_LUMINOSITY ? ASE_NORMAL : layer->blend;
}

static WeftStatus draw_cel(const FrameDraw *draw, Overlay overlay, int index) {
    const AseLayer *layer = &draw->file->layers[index];
    const AseCel *cel = draw->frame->cels[index];
    const WeftRect rect = {cel->at.x, cel->at.y, cel->bitmap.width, cel->bitmap.height};
    overlay.opacity = ase_scale(cel->opacity, overlay.opacity);
    uint8_t *bytes = unpack(&cel->bitmap, cel->tiled ? sizeof(uint32_t) : draw->file->depth);
    WeftStatus status = bytes ? WEFT_OK : weft_error_status();
    if (bytes && cel->tiled) {
        const AseCursor tiles = {bytes, (size_t)rect.width * (size_t)rect.height * 4, false};
        status = put_tiles(draw, &overlay, cel, tiles, layer->tileset_id);
    } else if (bytes) {
        put_pixels(draw, &overlay, bytes, rect, WEFT_FLIP_NONE);
    }
    weft_free(bytes);
    if (status == WEFT_OK) return WEFT_OK;
    return weft_fail(status, "layer \"%.100s\": %s", layer->about.name, weft_error());
}

/* A chosen layer shows with the groups around it, and with what is visible in it. */
static bool shows(const WeftAseprite *file, int index, int chosen) {
    const AseLayer *layer = &file->layers[index];
    if (layer->reference && index != chosen) return false;
    if (index <= chosen) return chosen < layer->end;
    const WeftAsepriteLayer *top = chosen == ASE_ALL_LAYERS ? NULL : &file->layers[chosen].about;
    const WeftAsepriteLayer *link = &layer->about;
    while (link && link != top && link->visible) link = link->group;
    return link == top;
}

static int compare_turns(const void *left, const void *right) {
    const Turn *a = left;
    const Turn *b = right;
    if (a->background != b->background) return a->background ? -1 : 1;
    return a->rank != b->rank ? a->rank - b->rank : a->z_index - b->z_index;
}

/* What shows from `first` to `end`, back to front. A z-index counts hidden layers too. */
static size_t plan_turns(const FrameDraw *draw, int first, int end, Turn *turns) {
    const WeftAseprite *file = draw->file;
    size_t count = 0;
    for (int i = first, rank = 0; i < end; rank++) {
        const AseLayer *layer = &file->layers[i];
        const AseCel *cel = draw->frame->cels[i];
        const bool drawn = layer->about.kind == WEFT_LAYER_GROUP ? file->groups_blend : cel != NULL;
        const int z_index = cel ? cel->z_index : 0;
        if (drawn && shows(file, i, draw->chosen)) {
            turns[count++] = (Turn){i, rank + z_index, z_index, layer->background};
        }
        i = file->groups_blend ? layer->end : i + 1;
    }
    qsort(turns, count, sizeof *turns, compare_turns);
    return count;
}

static uint8_t *flatten(const FrameDraw *draw, int first, int end);

static WeftStatus draw_group(const FrameDraw *draw, Overlay overlay, int index) {
    const WeftAseprite *file = draw->file;
    const AseDepth depth = file->depth == ASE_INDEXED ? ASE_INDEXED : ASE_RGBA;
    uint8_t *pixels = flatten(draw, index + 1, file->layers[index].end);
    if (!pixels) return weft_error_status();
    for (size_t i = 0; i < pixel_count(file); i++) {
        put_pixel(draw, &overlay, i, pixels + i * depth, depth);
    }
    weft_free(pixels);
    return WEFT_OK;
}

/* The layers from `first` to `end` as pixels for weft_free, or NULL with the error set. */
static uint8_t *flatten(const FrameDraw *draw, int first, int end) {
    const WeftAseprite *file = draw->file;
    Turn *turns = weft_allocate((size_t)(end - first) + 1, sizeof *turns);
    uint8_t *pixels = turns ? make_target(file) : NULL;
    const size_t count = pixels ? plan_turns(draw, first, end, turns) : 0;
    WeftStatus status = WEFT_OK;
    for (size_t i = 0; i < count && status == WEFT_OK; i++) {
        const AseLayer *layer = &file->layers[turns[i].layer];
        const Overlay overlay = {pixels, blend_of(file, layer), layer->about.opacity};
        status = layer->about.kind == WEFT_LAYER_GROUP ? draw_group(draw, overlay, turns[i].layer)
                                                       : draw_cel(draw, overlay, turns[i].layer);
    }
    weft_free(turns);
    if (status == WEFT_OK) return pixels;
    weft_free(pixels);
    return NULL;
}

WeftPalette weft_ase_palette(const WeftAseprite *file, int frame, int layer) {
    WeftPalette palette = *file->frames[frame].palette;
    if (file->transparent_index >= palette.count) palette.count = file->transparent_index + 1;
    const bool on_background =
        file->info.layer_count > 0 && file->layers[0].background && shows(file, 0, layer);
    if (!on_background) palette.colors[file->transparent_index] &= 0x00ffffff;
    return palette;
}

static WeftStatus draw_frame(FrameDraw *draw, int index, AseFrameSink sink) {
    const WeftAseprite *file = draw->file;
    draw->frame = &file->frames[index];
    uint8_t *pixels = flatten(draw, 0, file->info.layer_count);
    if (!pixels) return weft_fail(weft_error_status(), "frame %d: %s", index + 1, weft_error());
    WeftImage image = {.width = file->info.width, .height = file->info.height};
    if (file->depth == ASE_INDEXED) {
        image.indices = pixels;
        image.palette = weft_ase_palette(file, index, draw->chosen);
    } else {
        image.rgba = pixels;
    }
    const WeftStatus status = sink.take(sink.user, index, &image);
    weft_image_free(&image);
    return status;
}

WeftStatus weft_ase_draw_frames(const WeftAseprite *file, int layer, int count, AseFrameSink sink) {
    FrameDraw draw = {.file = file, .chosen = layer};
    draw.tileset_pixels = weft_allocate((size_t)file->tilesets.count + 1, sizeof(uint8_t *));
    if (!draw.tileset_pixels) return WEFT_ERROR_MEMORY;
    WeftStatus status = WEFT_OK;
    for (int i = 0; i < count && status == WEFT_OK; i++) status = draw_frame(&draw, i, sink);
    for (int i = 0; i < file->tilesets.count; i++) weft_free(draw.tileset_pixels[i]);
    weft_free(draw.tileset_pixels);
    return status;
}
