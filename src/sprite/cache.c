/* The cache itself: its life, and finding sprites by id. */
#include "src/sprite/cache.h"

#include "src/base/error.h"

#define DEFAULT_BUDGET ((size_t)256 << 20)
#define FIRST_OWN_ID 0x80000000U

enum {
    FIRST_BUCKETS = 16
};

WeftSpriteCache *weft_cache_create(const WeftCacheOptions *options) {
    WeftSpriteCache *cache = weft_allocate(1, sizeof *cache);
    if (!cache) return NULL;
    cache->budget = options && options->budget ? options->budget : DEFAULT_BUDGET;
    cache->holders = 1;
    cache->clock = cache->period = 1;
    cache->next_id = FIRST_OWN_ID;
    cache->stats.bytes = sizeof *cache;
    return cache;
}

void weft_cache_release(WeftSpriteCache *cache, size_t bytes) {
    cache->stats.bytes -= bytes;
    if (--cache->holders > 0) return;
    weft_free(cache->buckets);
    weft_free(cache->part_buckets);
    weft_free(cache->admission.sightings);
    weft_free(cache->matching);
    weft_free(cache);
}

void weft_cache_destroy(WeftSpriteCache *cache) {
    if (!cache) return;
    for (size_t i = 0; i < cache->bucket_count; i++) {
        while (cache->buckets[i]) weft_sprite_destroy(cache->buckets[i]);
    }
    weft_cache_release(cache, 0);
}

WeftCacheStats weft_cache_stats(const WeftSpriteCache *cache) {
    return cache ? cache->stats : (WeftCacheStats){0};
}

uint64_t weft_cache_offscreen_commands(const WeftSpriteCache *cache) {
    return cache ? cache->offscreen_commands : 0;
}

static WeftSprite **bucket_of(const WeftSpriteCache *cache, uint32_t id) {
    return &cache->buckets[(id * UINT64_C(0x9e3779b97f4a7c15) >> 32) & (cache->bucket_count - 1)];
}

WeftSprite *weft_cache_find(const WeftSpriteCache *cache, uint32_t id) {
    if (!cache || !cache->buckets) return NULL;
    WeftSprite *sprite = *bucket_of(cache, id);
    while (sprite && sprite->id != id) sprite = sprite->next_listed;
    return sprite;
}

static void put_in_bucket(const WeftSpriteCache *cache, WeftSprite *sprite) {
    WeftSprite **bucket = bucket_of(cache, sprite->id);
    sprite->next_listed = *bucket;
    *bucket = sprite;
}

static void take_from_bucket(const WeftSpriteCache *cache, const WeftSprite *sprite) {
    WeftSprite **link = bucket_of(cache, sprite->id);
    while (*link != sprite) link = &(*link)->next_listed;
    *link = sprite->next_listed;
}

static WeftStatus add_buckets(WeftSpriteCache *cache) {
    WeftSprite **old = cache->buckets;
    const size_t old_count = cache->bucket_count;
    const size_t count = old ? old_count * 2 : FIRST_BUCKETS;
    WeftSprite **buckets = weft_allocate(count, sizeof(WeftSprite *));
    if (!buckets) return WEFT_ERROR_MEMORY;
    cache->buckets = buckets;
    cache->bucket_count = count;
    cache->stats.bytes += (count - old_count) * sizeof(WeftSprite *);
    for (size_t i = 0; old && i < old_count; i++) {
        while (old[i]) {
            WeftSprite *sprite = old[i];
            old[i] = sprite->next_listed;
            put_in_bucket(cache, sprite);
        }
    }
    weft_free(old);
    return WEFT_OK;
}

WeftStatus weft_cache_list(WeftSpriteCache *cache, WeftSprite *sprite) {
    if (cache->stats.sprites == cache->bucket_count && add_buckets(cache) != WEFT_OK) {
        return WEFT_ERROR_MEMORY;
    }
    do {
        sprite->id = cache->next_id++ | FIRST_OWN_ID;
    } while (weft_cache_find(cache, sprite->id));
    put_in_bucket(cache, sprite);
    sprite->listed = true;
    cache->stats.sprites++;
    return WEFT_OK;
}

void weft_cache_unlist(WeftSpriteCache *cache, WeftSprite *sprite) {
    take_from_bucket(cache, sprite);
    sprite->listed = false;
    cache->stats.sprites--;
}

uint32_t weft_sprite_id(const WeftSprite *sprite) {
    return sprite ? sprite->id : 0;
}

WeftStatus weft_sprite_set_id(WeftSprite *sprite, uint32_t id) {
    if (!sprite) return weft_fail_null(__func__, "sprite");
    if (id == sprite->id) return WEFT_OK;
    if (id >= FIRST_OWN_ID || !sprite->listed || weft_cache_find(sprite->cache, id)) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: the id %lu is %s", __func__, (unsigned long)id,
                         id >= FIRST_OWN_ID ? "not below 0x80000000" : "in use");
    }
    take_from_bucket(sprite->cache, sprite);
    sprite->id = id;
    put_in_bucket(sprite->cache, sprite);
    return WEFT_OK;
}
