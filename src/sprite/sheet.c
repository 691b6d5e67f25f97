/* A sheet's frames, animations and slices, by position and by name. */
#include <weft/sheet.h>

#include "src/base/error.h"
#include "src/base/hash.h"
#include "src/base/memory.h"
#include "src/sprite/form.h"

#include <string.h>

/* A growing array. */
typedef struct List {
    void *items;
    size_t count, capacity;
} List;

/* Finds a frame by name. Open addressing, never more than half full. */
typedef struct NameTable {
    uint32_t *slots; /* a frame's index plus 1, or 0 */
    size_t size;     /* a power of two, or 0 */
} NameTable;

typedef struct Omission {
    const char *name, *reason;
} Omission;

struct WeftSheet {
    List frames, animations, slices, omissions;
    NameTable names;
    int animation_frames; /* in all the animations together */
    Arena arena;          /* strings, and the animations' frames */
};

static WeftStatus append(List *list, const void *item, size_t size) {
    uint8_t *items = weft_reserve(list->items, &list->capacity, list->count + 1, size);
    if (!items) return WEFT_ERROR_MEMORY;
    list->items = items;
    memcpy(items + list->count++ * size, item, size);
    return WEFT_OK;
}

static const void *item_at(const List *list, int index, size_t size) {
    if (index < 0 || (size_t)index >= list->count) return NULL;
    return (const uint8_t *)list->items + (size_t)index * size;
}

static const void *keep(WeftSheet *sheet, const void *bytes, size_t size) {
    void *copy = weft_arena_take(&sheet->arena, size);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

static const char *keep_text(WeftSheet *sheet, const char *text) {
    return text && *text ? keep(sheet, text, strlen(text) + 1) : "";
}

/* The slot of the frame with that name, or the empty one where it belongs. */
static uint32_t *find_slot(const WeftSheet *sheet, const char *name) {
    const WeftFrame *frames = sheet->frames.items;
    for (uint64_t probe = weft_hash_bytes(0, name, strlen(name));; probe++) {
        uint32_t *slot = &sheet->names.slots[probe & (sheet->names.size - 1)];
        if (*slot == 0 || strcmp(frames[*slot - 1].name, name) == 0) return slot;
    }
}

static void enter_name(WeftSheet *sheet, const WeftFrame *frame) {
    uint32_t *slot = find_slot(sheet, frame->name);
    if (*slot == 0) *slot = (uint32_t)frame->index + 1;
}

static bool reserve_name(WeftSheet *sheet) {
    if (sheet->frames.count < sheet->names.size / 2) return true;
    const size_t size = sheet->names.size > 0 ? sheet->names.size * 2 : 32;
    uint32_t *slots = weft_allocate(size, sizeof *slots);
    if (!slots) return false;
    weft_free(sheet->names.slots);
    sheet->names = (NameTable){slots, size};
    const WeftFrame *frames = sheet->frames.items;
    for (size_t i = 0; i < sheet->frames.count; i++) enter_name(sheet, &frames[i]);
    return true;
}

WeftSheet *weft_sheet_create(void) {
    return weft_allocate(1, sizeof(WeftSheet));
}

void weft_sheet_destroy(WeftSheet *sheet) {
    if (!sheet) return;
    for (int i = 0; i < weft_sheet_count(sheet); i++) {
        weft_sprite_destroy(weft_sheet_sprite(sheet, i));
    }
    weft_free(sheet->frames.items);
    weft_free(sheet->animations.items);
    weft_free(sheet->slices.items);
    weft_free(sheet->omissions.items);
    weft_free(sheet->names.slots);
    weft_arena_free(&sheet->arena);
    weft_free(sheet);
}

WeftStatus weft_sheet_add_frame(WeftSheet *sheet, const WeftFrame *frame) {
    if (!sheet) return weft_fail_null(__func__, "sheet");
    if (!frame || !frame->sprite) return weft_fail_null(__func__, "the frame or its sprite");
    if (sheet->frames.count == WEFT_MAX_SHEET_FRAMES) {
        return weft_fail(WEFT_ERROR_LIMIT, "the sheet is over the limit of %d frames",
                         WEFT_MAX_SHEET_FRAMES);
    }
    WeftFrame copy = *frame;
    copy.index = weft_sheet_count(sheet);
    copy.name = keep_text(sheet, frame->name);
    if (!copy.name || !reserve_name(sheet)) return WEFT_ERROR_MEMORY;
    const WeftStatus status = append(&sheet->frames, &copy, sizeof copy);
    if (status == WEFT_OK) enter_name(sheet, &copy);
    return status;
}

WeftStatus weft_sheet_add_animation(WeftSheet *sheet, const WeftAnimation *animation) {
    if (!sheet) return weft_fail_null(__func__, "sheet");
    if (!animation) return weft_fail_null(__func__, "animation");
    if (!animation->frames) return weft_fail_null(__func__, "the animation's array of frames");
    if (animation->count < 1) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: the animation has no frames", __func__);
    }
    if (animation->count > WEFT_MAX_SHEET_FRAMES - sheet->animation_frames) {
        return weft_fail(WEFT_ERROR_LIMIT, "the sheet's animations are over the limit of %d frames",
                         WEFT_MAX_SHEET_FRAMES);
    }
    WeftAnimation copy = *animation;
    copy.name = keep_text(sheet, animation->name);
    copy.frames = keep(sheet, animation->frames, (size_t)animation->count * sizeof(WeftFrame));
    if (!copy.name || !copy.frames) return WEFT_ERROR_MEMORY;
    const WeftStatus status = append(&sheet->animations, &copy, sizeof copy);
    if (status == WEFT_OK) sheet->animation_frames += copy.count;
    return status;
}

WeftStatus weft_sheet_add_slice(WeftSheet *sheet, const WeftSlice *slice) {
    if (!sheet || !slice) return weft_fail_null(__func__, sheet ? "slice" : "sheet");
    WeftSlice copy = *slice;
    copy.name = keep_text(sheet, slice->name);
    copy.text = keep_text(sheet, slice->text);
    if (!copy.name || !copy.text) return WEFT_ERROR_MEMORY;
    return append(&sheet->slices, &copy, sizeof copy);
}

WeftStatus weft_sheet_omit_animation(WeftSheet *sheet, const char *name, const char *reason) {
    if (!sheet) return weft_fail_null(__func__, "sheet");
    const Omission omission = {keep_text(sheet, name), keep_text(sheet, reason)};
    if (!omission.name || !omission.reason) return WEFT_ERROR_MEMORY;
    return append(&sheet->omissions, &omission, sizeof omission);
}

WeftStatus weft_sheet_set_anchor(WeftSheet *sheet, WeftPoint anchor) {
    WeftStatus status = sheet ? WEFT_OK : weft_fail_null(__func__, "sheet");
    for (int i = 0; status == WEFT_OK && i < weft_sheet_count(sheet); i++) {
        status = weft_sprite_set_anchor(weft_sheet_sprite(sheet, i), anchor);
    }
    return status;
}

/* Pins the decoded atlas of a frame that is cut from one, since matching one frame can evict it. */
static WeftStatus hold_atlas(const WeftSprite *sprite, Pins *pins) {
    if (sprite->kind != SOURCE_CUT) return WEFT_OK;
    const Form *form =
        weft_sprite_form(sprite->source.cut.atlas, &weft_encoder_dense, (Pose){0}, pins);
    return form ? WEFT_OK : weft_error_status();
}

WeftStatus weft_sheet_match_palette(WeftSheet *sheet, const WeftPalette *palette, WeftMatch match) {
    WeftStatus status = sheet ? WEFT_OK : weft_fail_null(__func__, "sheet");
    Pins atlases = {0};
    for (int i = 0; status == WEFT_OK && i < weft_sheet_count(sheet); i++) {
        WeftSprite *sprite = weft_sheet_sprite(sheet, i);
        status = hold_atlas(sprite, &atlases);
        if (status == WEFT_OK) status = weft_sprite_match_palette(sprite, palette, match);
    }
    weft_pins_clear(&atlases);
    weft_free(atlases.forms);
    return status;
}

int weft_sheet_count(const WeftSheet *sheet) {
    return sheet ? (int)sheet->frames.count : 0;
}

const WeftFrame *weft_sheet_frame(const WeftSheet *sheet, int index) {
    return sheet ? item_at(&sheet->frames, index, sizeof(WeftFrame)) : NULL;
}

WeftSprite *weft_sheet_sprite(const WeftSheet *sheet, int index) {
    const WeftFrame *frame = weft_sheet_frame(sheet, index);
    return frame ? frame->sprite : NULL;
}

const WeftAnimation *weft_sheet_animation(const WeftSheet *sheet, int index) {
    return sheet ? item_at(&sheet->animations, index, sizeof(WeftAnimation)) : NULL;
}

const WeftSlice *weft_sheet_slice(const WeftSheet *sheet, int index) {
    return sheet ? item_at(&sheet->slices, index, sizeof(WeftSlice)) : NULL;
}

const char *weft_sheet_omitted_animation(const WeftSheet *sheet, int index, const char **reason) {
    const Omission *omission = sheet ? item_at(&sheet->omissions, index, sizeof *omission) : NULL;
    if (reason) *reason = omission ? omission->reason : NULL;
    return omission ? omission->name : NULL;
}

static bool can_search(const char *call, const WeftSheet *sheet, const char *name) {
    if (!sheet || !name) weft_fail_null(call, sheet ? "name" : "sheet");
    return sheet && name;
}

const WeftFrame *weft_sheet_find_frame(const WeftSheet *sheet, const char *name) {
    if (!can_search(__func__, sheet, name)) return NULL;
    const uint32_t slot = sheet->names.size > 0 ? *find_slot(sheet, name) : 0;
    if (slot == 0) weft_fail_lookup("the sheet has no frame \"%s\"", name);
    return weft_sheet_frame(sheet, (int)slot - 1);
}

WeftSprite *weft_sheet_find_sprite(const WeftSheet *sheet, const char *name) {
    const WeftFrame *frame = weft_sheet_find_frame(sheet, name);
    return frame ? frame->sprite : NULL;
}

const WeftAnimation *weft_sheet_find_animation(const WeftSheet *sheet, const char *name) {
    if (!can_search(__func__, sheet, name)) return NULL;
    const WeftAnimation *animations = sheet->animations.items;
    for (size_t i = 0; i < sheet->animations.count; i++) {
        if (strcmp(animations[i].name, name) == 0) return &animations[i];
    }
    const Omission *omissions = sheet->omissions.items;
    for (size_t i = 0; i < sheet->omissions.count; i++) {
        if (strcmp(omissions[i].name, name) != 0) continue;
        weft_fail_lookup("the sheet leaves out animation \"%s\": %s", name, omissions[i].reason);
        return NULL;
    }
    weft_fail_lookup("the sheet has no animation \"%s\"", name);
    return NULL;
}

const WeftSlice *weft_sheet_find_slice(const WeftSheet *sheet, const char *name, int frame) {
    if (!can_search(__func__, sheet, name)) return NULL;
    const WeftSlice *slices = sheet->slices.items;
    const WeftSlice *latest = NULL;
    for (size_t i = 0; i < sheet->slices.count; i++) {
        if (slices[i].first_frame > frame || strcmp(slices[i].name, name) != 0) continue;
        if (!latest || slices[i].first_frame > latest->first_frame) latest = &slices[i];
    }
    if (!latest) {
        weft_fail_lookup("the sheet has no slice \"%s\" on frame %d", name, frame);
    }
    return latest;
}
