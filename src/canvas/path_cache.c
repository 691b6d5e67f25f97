/* Masks are packed into one block. When that is full and mostly idle, it is emptied between frames:
 * so draws need not pin what they use, and more paths than fit do not evict each other in turn. */
#include "src/canvas/path_cache.h"

#include "src/base/memory.h"
#include "src/raster/windings.h"

enum {
    SIGHTING_SLOTS = 4096,
    SIGHTINGS_NEEDED = 3,
    SIGHTING_COUNT_MASK = 3, /* of a slot; its other bits are from the key */
    STORE_BYTES = 2 << 20,
    FRAME_BYTES = STORE_BYTES / 8, /* the most that one frame adds, which spreads the work */
    ENTRY_SLOTS = 8192,
    LEAST_ENTRY_BYTES = 2 * STORE_BYTES / ENTRY_SLOTS, /* so that half the slots stay empty */
};

typedef struct Entry {
    uint64_t key;
    uint64_t frame; /* in which it was last used */
    size_t size;
    Mask mask; /* its coverage follows */
} Entry;

struct MaskStore {
    Entry *slots[ENTRY_SLOTS];
    uint32_t deltas[WINDINGS_BYTES / sizeof(uint32_t)];
    uint64_t frame;
    size_t filled;
    size_t added, used; /* bytes, in this frame */
    bool refused;       /* an entry did not fit */
    max_align_t bytes[];
};

void weft_path_cache_free(PathCache *cache) {
    weft_free(cache->sightings);
    weft_free(cache->store);
}

static void start_frame(MaskStore *store, uint64_t frame) {
    if (store->refused && store->used < STORE_BYTES / 2) {
        memset((void *)store->slots, 0, sizeof store->slots);
        store->filled = 0;
    }
    store->frame = frame;
    store->added = store->used = 0;
    store->refused = false;
}

static Entry **slot_for(MaskStore *store, uint64_t key) {
    size_t at = (size_t)(key % ENTRY_SLOTS);
    while (store->slots[at] && store->slots[at]->key != key) at = (at + 1) % ENTRY_SLOTS;
    return &store->slots[at];
}

const Mask *weft_path_cache_find(PathCache *cache, uint64_t key, uint64_t frame) {
    MaskStore *store = cache->store;
    if (!store) return NULL;
    if (store->frame != frame) start_frame(store, frame);
    Entry *entry = *slot_for(store, key);
    if (!entry) return NULL;
    if (entry->frame != frame) store->used += entry->size;
    entry->frame = frame;
    return &entry->mask;
}

/* Two keys with one slot would wipe out each other's count in every frame, so each has two. */
static bool is_frequent(uint32_t *sightings, uint64_t key) {
    const uint32_t tag = (uint32_t)(key >> 32) & ~(uint32_t)SIGHTING_COUNT_MASK;
    uint32_t *slots[] = {&sightings[key % SIGHTING_SLOTS],
                         &sightings[(key >> 16) % SIGHTING_SLOTS]};
    for (int i = 0; i < 2; i++) {
        if ((*slots[i] & ~(uint32_t)SIGHTING_COUNT_MASK) != tag) continue;
        if ((*slots[i] & SIGHTING_COUNT_MASK) < SIGHTINGS_NEEDED) ++*slots[i];
        return (*slots[i] & SIGHTING_COUNT_MASK) == SIGHTINGS_NEEDED;
    }
    *slots[0] = *slots[1] = tag + 1;
    return false;
}

static void add(MaskStore *store, const PathDraw *draw) {
    const Box box = draw->shape->bounds;
    const size_t bytes = weft_align_size(sizeof(Entry) + weft_mask_bytes(box), sizeof(max_align_t));
    const size_t size = bytes > LEAST_ENTRY_BYTES ? bytes : LEAST_ENTRY_BYTES;
    store->refused |= store->filled + size > STORE_BYTES;
    if (store->refused || store->added >= FRAME_BYTES) return;

    void *room = (uint8_t *)store->bytes + store->filled;
    Entry *entry = room;
    uint8_t *coverage = memset(entry + 1, 0, weft_mask_bytes(box));
    weft_figure_cover(draw->figure, draw->even_odd, store->deltas,
                      (Coverage){box, coverage, (size_t)weft_box_width(box)});
    *entry = (Entry){draw->key, draw->frame, size,
                     .mask = {weft_box_move(box, -draw->origin.x, -draw->origin.y), coverage,
                              draw->shape->hash(draw->shape)}};
    *slot_for(store, draw->key) = entry;
    store->filled += size;
    store->added += size;
    store->used += size;
}

WeftStatus weft_path_cache_offer(PathCache *cache, const PathDraw *draw) {
    if (!cache->sightings) cache->sightings = weft_allocate(SIGHTING_SLOTS, sizeof(uint32_t));
    if (!cache->sightings) return WEFT_ERROR_MEMORY;
    if (!is_frequent(cache->sightings, draw->key)) return WEFT_OK;
    if (!cache->store) {
        cache->store = weft_reallocate(NULL, 1, sizeof(MaskStore) + STORE_BYTES);
        if (!cache->store) return WEFT_ERROR_MEMORY;
        memset(cache->store, 0, sizeof(MaskStore));
        cache->store->frame = draw->frame;
    }
    add(cache->store, draw);
    return WEFT_OK;
}
