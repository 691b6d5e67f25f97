/* A quick 64-bit hash for telling contents apart. It is no defence against an adversary. */
#ifndef WEFT_BASE_HASH_H
#define WEFT_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* Adds a value to a hash; the order matters. */
static inline uint64_t weft_hash(uint64_t hash, uint64_t value) {
    hash = ((hash ^ value) + 0x632be59bd9b4e019U) * 0x9e3779b97f4a7c15U;
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93U;
    return hash ^ hash >> 29;
}

/* `hash` may be a small number too: it is spread first, so that it cannot cancel out `a` or `b`. */
static inline uint64_t weft_hash_pair(uint64_t hash, int32_t a, int32_t b) {
    return weft_hash(hash * 0xd6e8feb86659fd93U, (uint64_t)(uint32_t)a << 32 | (uint32_t)b);
}

/* Never give it a struct that has padding or pointers. */
uint64_t weft_hash_bytes(uint64_t hash, const void *bytes, size_t size);

#endif
