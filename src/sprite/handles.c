#include "src/sprite/handles.h"

enum {
    HANDLES_IN_BLOCK = 16
};

struct HandleBlock {
    int taken, live; /* a place is taken only once */
    WeftSprite sprites[HANDLES_IN_BLOCK];
};

WeftSprite *weft_handle_create(WeftSpriteCache *cache) {
    HandleBlock *block = cache->handles;
    if (!block || block->taken == HANDLES_IN_BLOCK) {
        block = weft_allocate(1, sizeof *block);
        if (!block) return NULL;
        cache->handles = block;
        cache->stats.bytes += sizeof *block;
    }
    WeftSprite *sprite = &block->sprites[block->taken++];
    sprite->block = block;
    sprite->cache = cache;
    block->live++;
    cache->holders++;
    return sprite;
}

void weft_handle_destroy(WeftSprite *sprite) {
    WeftSpriteCache *cache = sprite->cache;
    HandleBlock *block = sprite->block;
    const bool last = --block->live == 0;
    *sprite = (WeftSprite){0};
    if (last && cache->handles == block) cache->handles = NULL;
    if (last) weft_free(block);
    weft_cache_release(cache, last ? sizeof *block : 0);
}
