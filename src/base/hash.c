#include "src/base/hash.h"

#include <string.h>

uint64_t weft_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    /* Four chains, so that the multiplications overlap. */
    enum {
        CHAINS = 4
    };
    uint64_t chains[CHAINS] = {0};
    uint64_t words[CHAINS];
    const uint8_t *next = bytes;
    hash = weft_hash(hash, size);
    for (; size >= sizeof words; size -= sizeof words, next += sizeof words) {
        memcpy(words, next, sizeof words);
        for (int i = 0; i < CHAINS; i++) chains[i] = weft_hash(chains[i], words[i]);
    }
    memset(words, 0, sizeof words);
    if (size > 0) memcpy(words, next, size);
    for (int i = 0; i < CHAINS; i++) hash = weft_hash(hash, weft_hash(chains[i], words[i]));
    return hash;
}
