/* Strings are packed into one block, and the end of it is where the next is merged. When the block
 * is full and mostly idle, it is emptied between frames, so draws need not pin what they use. */
#include "src/canvas/text_cache.h"

#include "blitters/encode.h"
#include "src/base/memory.h"
#include "src/base/pixel.h"
#include "src/sprite/admission.h"

enum {
    SLOTS = 2048,
    MOST_ENTRIES = SLOTS / 2,
    FRAMES_NEEDED = 16,     /* in a row: merging costs about what that many frames save */
    LARGEST_AREA = 1 << 18, /* of a string's box */
    ROOM_FACTOR =
        4, /* of the demand, so that there is room to merge in and for strings to change */
    SPARE_DEMAND = 16 << 10,
    SCRATCH_PIXEL_BYTES = sizeof(uint32_t) + TEXT_LAYERS,
};

typedef struct Entry {
    uint64_t key;
    uint64_t frame; /* in which it was last used */
    size_t size;
    MergedText text; /* its runs follow */
} Entry;

struct TextStore {
    Entry *slots[SLOTS];
    Sighting sightings[SIGHTINGS];
    Admission admission;
    uint8_t *bytes; /* they follow, from the start of a cache line */
    size_t capacity, filled, entries;
    size_t used_bytes, used_entries; /* in this frame */
    bool refused;                    /* an entry did not fit */
};

static WeftStatus replace_store(TextCache *cache, size_t capacity) {
    weft_free(cache->store);
    TextStore *store = cache->store =
        weft_reallocate(NULL, 1, sizeof *store + LINE_BYTES + capacity);
    if (!store) return WEFT_ERROR_MEMORY;
    memset(store, 0, sizeof *store);
    store->admission.sightings = store->sightings;
    store->bytes = weft_align_line(store + 1);
    store->capacity = capacity & ~(size_t)(LINE_BYTES - 1);
    return WEFT_OK;
}

WeftStatus weft_text_cache_start(TextCache *cache, uint64_t frame, size_t limit) {
    if (cache->frame == frame) return WEFT_OK;
    const size_t demand = cache->demand > 0 ? cache->demand + SPARE_DEMAND : 0;
    const size_t wanted = demand < limit / ROOM_FACTOR ? demand * ROOM_FACTOR : limit;
    cache->frame = frame;
    cache->demand = 0;
    if (wanted / 2 > (cache->store ? cache->store->capacity : 0)) {
        const WeftStatus status = replace_store(cache, wanted);
        if (status != WEFT_OK) return status;
    }
    TextStore *store = cache->store;
    if (!store) return WEFT_OK;
    if (store->refused &&
        (store->used_bytes < store->filled / 2 || store->used_entries < store->entries / 2)) {
        memset((void *)store->slots, 0, sizeof store->slots);
        store->filled = store->entries = 0;
        store->refused = false;
    }
    store->used_bytes = store->used_entries = 0;
    weft_admission_begin(&store->admission, 0);
    return WEFT_OK;
}

static Entry **slot_for(TextStore *store, uint64_t key) {
    size_t at = (size_t)(key % SLOTS);
    while (store->slots[at] && store->slots[at]->key != key) at = (at + 1) % SLOTS;
    return &store->slots[at];
}

const MergedText *weft_text_cache_find(TextCache *cache, uint64_t key) {
    TextStore *store = cache->store;
    Entry *entry = store ? *slot_for(store, key) : NULL;
    if (!entry) return NULL;
    if (entry->frame != cache->frame) {
        store->used_bytes += entry->size;
        store->used_entries++;
    }
    entry->frame = cache->frame;
    return &entry->text;
}

bool weft_text_cache_note(TextCache *cache, uint64_t key) {
    TextStore *store = cache->store;
    return store && !store->refused && weft_admission_note(&store->admission, key, FRAMES_NEEDED);
}

static size_t area_of(Box box) {
    return (size_t)weft_box_width(box) * (size_t)weft_box_height(box);
}

static size_t scratch_bytes(const TextLayers *layers) {
    return layers->coverage
               ? weft_align_size(area_of(layers->box) * SCRATCH_PIXEL_BYTES, LINE_BYTES)
               : 0;
}

/* A refusal holds until the block is emptied or replaced. */
static bool has_room(TextStore *store, size_t bytes) {
    store->refused |= bytes > store->capacity - store->filled || store->entries == MOST_ENTRIES;
    return !store->refused;
}

bool weft_text_cache_reserve(TextCache *cache, TextLayers *layers) {
    TextStore *store = cache->store;
    if (weft_max(weft_box_width(layers->box), weft_box_height(layers->box)) > WEFT_MAX_SIDE) {
        return false;
    }
    const size_t area = area_of(layers->box);
    if (area > LARGEST_AREA || area * SCRATCH_PIXEL_BYTES > store->capacity / 2) return false;
    weft_admission_spend(&store->admission, (int64_t)area);
    if (!has_room(store, weft_align_size(area * SCRATCH_PIXEL_BYTES, LINE_BYTES))) return false;
    layers->coverage =
        memset(store->bytes + store->capacity - area * TEXT_LAYERS, 0, area * TEXT_LAYERS);
    return true;
}

/* One layer as tinted pixels, at the start of the scratch. */
static Image image_of(TextStore *store, const TextLayers *layers, int layer) {
    const size_t area = area_of(layers->box);
    const uint8_t *coverage = layers->coverage + area * (size_t)layer;
    uint32_t *pixels = (void *)(store->bytes + store->capacity - scratch_bytes(layers));
    uint32_t shades[256];
    for (uint32_t i = 0; i < 256; i++) shades[i] = weft_scale_pixel(layers->tint, i);
    for (size_t i = 0; i < area; i++) pixels[i] = shades[coverage[i]];
    const int width = weft_box_width(layers->box);
    return (Image){(const uint8_t *)pixels, .pitch = width * 4, width,
                   weft_box_height(layers->box)};
}

void weft_text_cache_add(TextCache *cache, uint64_t key, const TextLayers *layers, int run_length) {
    TextStore *store = cache->store;
    uint8_t *start = store->bytes + store->filled;
    Entry entry = {key, cache->frame, weft_align_size(sizeof entry, LINE_BYTES),
                   .text = {layers->box, .layers = layers->count}};
    if (!has_room(store, entry.size + scratch_bytes(layers))) return;
    for (int i = 0; i < layers->count; i++) {
        const Image image = image_of(store, layers, i);
        const RunPlan plan = weft_plan_runs(&image, run_length);
        const size_t bytes = weft_align_size(plan.bytes, LINE_BYTES);
        if (!has_room(store, entry.size + bytes + scratch_bytes(layers))) return;
        entry.text.runs[i] = weft_write_runs(&image, &plan, start + entry.size);
        entry.size += bytes;
    }
    *slot_for(store, key) = memcpy(start, &entry, sizeof entry);
    store->filled += entry.size;
    store->used_bytes += entry.size;
    store->entries++;
    store->used_entries++;
}
