#include "blitters/effects.h"
#include "src/base/hash.h"
#include "src/base/number.h"
#include "src/base/pixel.h"

WeftRemap *weft_remap_create(void) {
    WeftRemap *remap = weft_allocate(1, sizeof *remap);
    if (!remap) return NULL;
    for (int i = 0; i < WEFT_PALETTE_SIZE + REMAP_PADDING; i++) remap->colors[i] = REMAP_KEEP;
    for (int i = 0; i < WEFT_PALETTE_SIZE; i++) remap->indices[i] = WEFT_NO_INDEX;
    return remap;
}

void weft_remap_destroy(WeftRemap *remap) {
    weft_free(remap);
}

static uint64_t entry_hash(const WeftRemap *remap, int entry) {
    return weft_hash(weft_hash_pair(0, entry, remap->indices[entry]), remap->colors[entry]);
}

static void set_entry(WeftRemap *remap, int entry, uint32_t color, int index) {
    if (!remap) return;
    remap->hash ^= entry_hash(remap, entry);
    remap->colors[entry] = color;
    remap->indices[entry] = (int16_t)index;
    remap->hash ^= entry_hash(remap, entry);

    int first = 0;
    int end = WEFT_PALETTE_SIZE;
    while (end > 0 && remap->colors[end - 1] == REMAP_KEEP) end--;
    while (first < end && remap->colors[first] == REMAP_KEEP) first++;
    remap->first = first;
    remap->count = end - first;
    remap->opaque = true;
    for (int i = first; i < end; i++) {
        remap->opaque &= remap->colors[i] >= ALPHA_BITS || remap->colors[i] == REMAP_KEEP;
    }
}

void weft_remap_set_color(WeftRemap *remap, uint8_t from, WeftColor color) {
    set_entry(remap, from, weft_premultiply(color), WEFT_NO_INDEX);
}

void weft_remap_set_index(WeftRemap *remap, uint8_t from, const WeftPalette *palette, uint8_t to) {
    if (palette) set_entry(remap, from, weft_premultiply(palette->colors[to]), to);
}

void weft_remap_set_palette(WeftRemap *remap, const WeftPalette *palette) {
    for (int i = 0; palette && i < weft_min(palette->count, WEFT_PALETTE_SIZE); i++) {
        weft_remap_set_color(remap, (uint8_t)i, palette->colors[i]);
    }
}

void weft_remap_reset(WeftRemap *remap, uint8_t from) {
    set_entry(remap, from, REMAP_KEEP, WEFT_NO_INDEX);
}
