#include "src/tile/tileset.h"

#include "src/base/error.h"
#include "src/base/memory.h"
#include "src/base/real.h"

struct TileMotion {
    WeftAnimation animation; /* the index of each of its frames is that of an entry */
    WeftFrame *frames;
    TileEntry *entries;
};

static void destroy_motion(TileMotion *motion) {
    if (!motion) return;
    weft_free(motion->frames);
    weft_free(motion->entries);
    weft_free(motion);
}

WeftTileset *weft_tileset_create(void) {
    return weft_allocate(1, sizeof(WeftTileset));
}

void weft_tileset_destroy(WeftTileset *tileset) {
    if (!tileset) return;
    for (size_t id = 0; id < tileset->count; id++) destroy_motion(tileset->entries[id].motion);
    weft_free(tileset->entries);
    weft_free(tileset);
}

/* The entry of an id, added if it is new, or NULL with the error set. */
static TileEntry *claim_entry(const char *call, WeftTileset *tileset, WeftTile id) {
    if (!tileset) {
        weft_fail_null(call, "tileset");
        return NULL;
    }
    if (id < 1 || id > WEFT_MAX_TILE_ID) {
        weft_fail(id ? WEFT_ERROR_LIMIT : WEFT_ERROR_ARGUMENT, "%s: id %.0f is not from 1 to %d",
                  call, (double)id, WEFT_MAX_TILE_ID);
        return NULL;
    }
    TileEntry *entries =
        weft_reserve(tileset->entries, &tileset->capacity, (size_t)id + 1, sizeof *entries);
    if (!entries) return NULL;
    tileset->entries = entries;
    while (tileset->count <= id) entries[tileset->count++] = (TileEntry){0};
    return &entries[id];
}

static bool is_within(WeftVector vector, float low, float high) {
    return weft_is_finite(vector.x) && weft_is_finite(vector.y) && vector.x >= low &&
           vector.x <= high && vector.y >= low && vector.y <= high;
}

static WeftStatus check_look(const char *call, const WeftTileLook *look) {
    if (!look) return weft_fail_null(call, "look");
    if (look->animation && !weft_animation_frame(look->animation, 0)) return weft_fail_in(call);
    if (is_within(look->offset, -WEFT_MAX_SIDE, WEFT_MAX_SIDE) &&
        is_within(look->size, 0, WEFT_MAX_SIDE)) {
        return WEFT_OK;
    }
    return weft_fail(WEFT_ERROR_ARGUMENT,
                     "%s: a tile's size is negative, or it or its offset is over %d pixels", call,
                     WEFT_MAX_SIDE);
}

static void extend_reach(WeftTileset *tileset, const TileEntry *entry) {
    /* A diagonal flip swaps the sides. */
    const int side = weft_snap(entry->size.x > entry->size.y ? entry->size.x : entry->size.y);
    const Box box = weft_box_move((Box){0, -side, side, 0}, weft_snap(entry->offset.x),
                                  weft_snap(entry->offset.y));
    tileset->reach = weft_box_is_empty(tileset->reach) ? box : weft_box_unite(tileset->reach, box);
    tileset->longest = weft_max(tileset->longest, side);
}

static TileEntry make_entry(WeftTileset *tileset, const WeftTileLook *look, WeftSprite *sprite) {
    if (!sprite) return (TileEntry){0};
    const WeftVector own = {(float)weft_sprite_width(sprite), (float)weft_sprite_height(sprite)};
    const WeftVector size = {look->size.x > 0 ? look->size.x : own.x,
                             look->size.y > 0 ? look->size.y : own.y};
    const WeftPoint anchor = weft_sprite_anchor(sprite);
    const TileEntry entry = {
        .sprite = sprite,
        .offset = look->offset,
        .size = size,
        .place = {look->offset.x + (float)anchor.x, look->offset.y + (float)anchor.y - own.y},
        .stretched = size.x != own.x || size.y != own.y,
    };
    extend_reach(tileset, &entry);
    return entry;
}

static TileMotion *make_motion(WeftTileset *tileset, const WeftTileLook *look) {
    const WeftAnimation *animation = look->animation;
    TileMotion *motion = weft_allocate(1, sizeof *motion);
    if (!motion) return NULL;
    motion->frames = weft_allocate((size_t)animation->count, sizeof *motion->frames);
    motion->entries = weft_allocate((size_t)animation->count, sizeof *motion->entries);
    if (!motion->frames || !motion->entries) {
        destroy_motion(motion);
        return NULL;
    }
    for (int i = 0; i < animation->count; i++) {
        motion->frames[i] = (WeftFrame){.duration = animation->frames[i].duration, .index = i};
        motion->entries[i] = make_entry(tileset, look, animation->frames[i].sprite);
    }
    motion->animation = *animation;
    motion->animation.frames = motion->frames;
    motion->animation.name = NULL;
    return motion;
}

static WeftStatus set_look(const char *call, WeftTileset *tileset, WeftTile id,
                           const WeftTileLook *look) {
    TileEntry *entry = check_look(call, look) == WEFT_OK ? claim_entry(call, tileset, id) : NULL;
    if (!entry) return weft_error_status();
    TileMotion *motion = look->animation ? make_motion(tileset, look) : NULL;
    if (look->animation && !motion) return WEFT_ERROR_MEMORY;
    destroy_motion(entry->motion);
    *entry = motion ? (TileEntry){.motion = motion} : make_entry(tileset, look, look->sprite);
    return WEFT_OK;
}

WeftStatus weft_tileset_set(WeftTileset *tileset, WeftTile id, const WeftTileLook *look) {
    return set_look(__func__, tileset, id, look);
}

WeftStatus weft_tileset_set_sheet(WeftTileset *tileset, WeftTile first, const WeftSheet *sheet) {
    if (!sheet) return weft_fail_null(__func__, "sheet");
    WeftStatus status = WEFT_OK;
    for (int i = 0; i < weft_sheet_count(sheet) && status == WEFT_OK; i++) {
        const WeftTileLook look = {.sprite = weft_sheet_sprite(sheet, i)};
        status = set_look(__func__, tileset, first + (WeftTile)i, &look);
    }
    return status;
}

TileEntry *weft_tile_motion_frame(const TileMotion *motion, double seconds) {
    return &motion->entries[weft_animation_frame(&motion->animation, seconds)->index];
}

WeftTileLook weft_tileset_look(const WeftTileset *tileset, WeftTile tile, double seconds) {
    const TileEntry *entry = tileset ? weft_tileset_entry(tileset, tile, seconds) : NULL;
    if (!entry) return (WeftTileLook){0};
    return (WeftTileLook){.sprite = entry->sprite, .offset = entry->offset, .size = entry->size};
}
