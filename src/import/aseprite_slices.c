/* An export's slices, with each key moved to the sheet's frames that it is for. */
#include "src/import/aseprite.h"
#include "src/import/sheet_formats.h"

enum {
    EVERY_FILE = -1
};

WeftRect weft_sheet_read_rect(const Node *node) {
    if (!node) return (WeftRect){0};
    WeftRect rect = {0};
    rect.x = weft_member_require_int(node, "x", -(1 << 29), 1 << 29);
    rect.y = weft_member_require_int(node, "y", -(1 << 29), 1 << 29);
    rect.width = weft_member_require_int(node, "w", 0, 1 << 29);
    rect.height = weft_member_require_int(node, "h", 0, 1 << 29);
    return rect;
}

WeftBorders weft_sheet_read_center(const Node *node, WeftRect bounds) {
    return node ? weft_borders_around(weft_sheet_read_rect(node), bounds) : (WeftBorders){0};
}

static const char *name_of(const Node *slice) {
    return weft_member_text(slice, "name", "");
}

static int frame_of(const Node *key) {
    return weft_member_int(key, "frame", 0);
}

/* A NULL key hides the slice. */
static void add_key(const Origin *origin, const Node *node, const Node *key, int first_frame) {
    const Node *pivot = weft_node_find(key, "pivot");
    WeftSlice slice = {.name = name_of(node), .first_frame = first_frame};
    slice.text = weft_member_text(node, "data", "");
    slice.bounds = weft_sheet_read_rect(weft_node_require(key, "bounds"));
    slice.borders = weft_sheet_read_center(weft_node_find(key, "center"), slice.bounds);
    slice.pivot.x = weft_member_int(pivot, "x", 0);
    slice.pivot.y = weft_member_int(pivot, "y", 0);
    weft_node_check(node, weft_sheet_add_slice(origin->sheet, &slice) == WEFT_OK);
}

static const Node *first_key(const Node *slice) {
    return weft_node_first(weft_node_find(slice, "keys"));
}

/* A slice's file is known if every file has one of its name, or a file's title starts its name. */
static int file_of(const Origin *origin, const Node *list, const Node *slice) {
    const Words name = weft_words(name_of(slice));
    int namesakes = 0;
    int before = 0;
    for (const Node *other = list->first; other; other = other->next) {
        if (other == slice) before = namesakes;
        namesakes += weft_words_equal(name, weft_words(name_of(other)));
    }
    if (namesakes == origin->strips[origin->strip_count - 1].file + 1) return before;
    for (int i = 0; i < origin->strip_count; i++) {
        if (weft_words_start(name, origin->strips[i].title)) return origin->strips[i].file;
    }
    return EVERY_FILE;
}

static void add_moved_keys(const Origin *origin, const Node *slice, int file) {
    const Node *shown = NULL;
    for (const Strip *strip = origin->strips; strip < origin->strips + origin->strip_count;
         strip++) {
        if (file != EVERY_FILE && strip->file != file) continue;
        const Node *key = NULL;
        const Node *next = first_key(slice);
        for (int i = strip->first; i < strip->first + strip->count; i++) {
            for (; next && frame_of(next) <= origin->numbers[i]; next = next->next) key = next;
            if (key != shown) add_key(origin, slice, key, i);
            shown = key;
        }
    }
}

void weft_origin_read_slices(const Origin *origin, const Node *list) {
    if (!weft_node_first(list)) return;
    const bool plain = weft_origin_is_plain(origin);
    int64_t keys = 0;
    for (const Node *slice = list->first; slice; slice = slice->next) {
        for (const Node *key = first_key(slice); key; key = key->next) keys++;
    }
    if (!plain &&
        !(weft_origin_afford(list, list->count, (int64_t)list->count + origin->frame_count) &&
          weft_origin_afford(list, keys, origin->strip_count))) {
        return;
    }
    for (const Node *slice = list->first; slice && weft_load_ok(origin->load);
         slice = slice->next) {
        if (!plain) add_moved_keys(origin, slice, file_of(origin, list, slice));
        for (const Node *key = first_key(slice); plain && key; key = key->next) {
            add_key(origin, slice, key, frame_of(key));
        }
    }
}
