#include "src/import/pool.h"

#include <string.h>

/* The strictest alignment that an importer's data needs. */
typedef union Unit {
    double number;
    void *pointer;
} Unit;

struct PoolBlock {
    PoolBlock *next;
    size_t used, capacity;
    Unit units[];
};

enum {
    BLOCK_UNITS = 2048
};

/* A large piece gets a block of its own behind the first, which stays open for small ones. */
static PoolBlock *add_block(Pool *pool, size_t units) {
    const bool large = units > BLOCK_UNITS / 4;
    const size_t capacity = large ? units : BLOCK_UNITS;
    PoolBlock *block = weft_allocate(1, sizeof *block + capacity * sizeof(Unit));
    if (!block) return NULL;
    PoolBlock **link = large && pool->blocks ? &pool->blocks->next : &pool->blocks;
    block->capacity = capacity;
    block->next = *link;
    *link = block;
    return block;
}

void *weft_pool_take(Pool *pool, size_t count, size_t size) {
    if (size > 0 && count > PTRDIFF_MAX / size) {
        weft_fail(WEFT_ERROR_MEMORY, "out of memory for %.0f bytes", (double)count * (double)size);
        return NULL;
    }
    const size_t units = (count * size + sizeof(Unit) - 1) / sizeof(Unit);
    PoolBlock *block = pool->blocks;
    if (!block || units > block->capacity - block->used) block = add_block(pool, units);
    if (!block) return NULL;
    block->used += units;
    return block->units + block->used - units;
}

char *weft_pool_copy(Pool *pool, const char *text, size_t length) {
    char *copy = weft_pool_take(pool, length + 1, 1);
    if (copy && length > 0) memcpy(copy, text, length);
    return copy;
}

void weft_pool_free(Pool *pool) {
    while (pool->blocks) {
        PoolBlock *next = pool->blocks->next;
        weft_free(pool->blocks);
        pool->blocks = next;
    }
}
