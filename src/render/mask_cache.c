#include "src/render/mask_cache.h"

#include "src/base/hash.h"

static uint64_t mask_hash(const Op *op, uint64_t content, const ClipMask *outer) {
    const Box box = weft_op_box(op);
    uint64_t hash = weft_hash(content, weft_op_traits(op)->hash(op));
    hash = weft_hash_pair(hash, op->x - box.left, op->y - box.top);
    if (!outer) return hash;
    return weft_hash_pair(weft_hash(hash, outer->hash), outer->bounds.left - box.left,
                          outer->bounds.top - box.top);
}

static uint8_t *zeroed_scratch(MaskCache *cache, size_t size) {
    const size_t had = cache->scratch_capacity;
    uint8_t *scratch = weft_reserve(cache->scratch, &cache->scratch_capacity, size + LINE_BYTES, 1);
    if (!scratch) return NULL;
    if (cache->scratch_capacity != had) memset(scratch, 0, cache->scratch_capacity);
    cache->scratch = scratch;
    return weft_align_line(scratch);
}

const ClipMask *weft_masks_take(MaskCache *cache, const Op *op, uint64_t content,
                                const ClipMask *outer, const Kernels *kernels) {
    const uint64_t hash = mask_hash(op, content, outer);
    const Box bounds = weft_op_box(op);
    const ClipMask *kept = cache->used < cache->count ? cache->masks[cache->used] : NULL;
    if (kept && kept->hash == hash && memcmp(&kept->bounds, &bounds, sizeof bounds) == 0) {
        cache->used++;
        return kept;
    }
    const ClipMask **masks =
        weft_reserve(cache->masks, &cache->capacity, cache->used + 1, sizeof(ClipMask *));
    if (!masks) return NULL;
    cache->masks = masks;
    cache->made++;
    uint8_t *scratch = zeroed_scratch(cache, weft_mask_scratch_bytes(op));
    ClipMask *mask = scratch ? weft_mask_make(op, outer, kernels, &cache->arena, scratch) : NULL;
    if (!mask) return NULL;
    mask->hash = hash;
    masks[cache->used++] = mask;
    cache->count += kept == NULL;
    return mask;
}

void weft_masks_end_frame(MaskCache *cache) {
    if (cache->made > cache->used) {
        weft_arena_reset(&cache->arena);
        cache->count = cache->made = 0;
    }
    cache->used = 0;
}

void weft_masks_free(MaskCache *cache) {
    weft_arena_free(&cache->arena);
    weft_free(cache->masks);
    weft_free(cache->scratch);
}
