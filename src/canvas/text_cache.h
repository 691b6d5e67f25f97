/* The merged glyphs of strings that a canvas draws frame after frame. A string then costs an op or
 * two, and no layout. */
#ifndef WEFT_CANVAS_TEXT_CACHE_H
#define WEFT_CANVAS_TEXT_CACHE_H

#include "blitters/runs.h"
#include "src/base/box.h"

enum {
    TEXT_LAYERS = 3
};

/* Where glyphs overlap, each blends on its own. So a layer holds the first glyph to cover each
 * pixel, the next layer the second, and so on; drawn in turn, they give the same pixels. */
typedef struct MergedText {
    Box box;    /* from the point drawn at */
    int layers; /* 0 if the string cannot be merged */
    const Runs *runs[TEXT_LAYERS];
} MergedText;

typedef struct TextStore TextStore;

/* Zero is an empty cache. Free `store` when done. */
typedef struct TextCache {
    TextStore *store;
    uint64_t frame;
    size_t demand; /* an estimate of the bytes that this frame's strings would take */
} TextCache;

/* Comes before the other calls of a frame. It allocates only if the last frame had more text than
 * any before, and never more than `limit` bytes. */
WeftStatus weft_text_cache_start(TextCache *cache, uint64_t frame, size_t limit);

/* NULL if there is none. It lasts at least until another frame starts. */
const MergedText *weft_text_cache_find(TextCache *cache, uint64_t key);

/* Notes a draw that found nothing. Returns whether to merge it now. */
bool weft_text_cache_note(TextCache *cache, uint64_t key);

/* The coverage of each layer of a box, one after another. */
typedef struct TextLayers {
    Box box;
    uint32_t tint; /* as in Blit */
    uint8_t *coverage;
    int count; /* that are in use; 0 if the string cannot be merged */
} TextLayers;

/* Gives layers with their box and tint set a zeroed coverage, unless they are too large or there is
 * no room.
 */
bool weft_text_cache_reserve(TextCache *cache, TextLayers *layers);

/* Keeps the layers as runs of that length, if there is room. */
void weft_text_cache_add(TextCache *cache, uint64_t key, const TextLayers *layers, int run_length);

#endif
