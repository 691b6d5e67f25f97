/* Growing arrays, aligned addresses and arenas, all on the user's allocator. */
#ifndef WEFT_BASE_MEMORY_H
#define WEFT_BASE_MEMORY_H

#include <weft/base.h>

/* The size of a cache line and of the widest vector. */
enum {
    LINE_BYTES = 64
};

static inline size_t weft_align_size(size_t size, size_t alignment) {
    return (size + alignment - 1) & ~(alignment - 1);
}

/* The first address from `address` on that starts a cache line. */
static inline void *weft_align_line(void *address) {
    return (uint8_t *)address + (-(uintptr_t)address & (LINE_BYTES - 1));
}

/* Returns an array with room for at least `needed` items, which is `items` unless that had to grow.
 * A failure returns NULL with the error set, and leaves the array and its capacity as they were. */
void *weft_reserve(void *items, size_t *capacity, size_t needed, size_t item_size);

typedef struct ArenaBlock ArenaBlock;

/* Memory that is given back all at once, and kept for the next round. Zero is an empty arena. */
typedef struct Arena {
    ArenaBlock *first, *current;
    size_t used; /* of the current block */
} Arena;

/* Uninitialised bytes aligned for any type, or NULL with the error set. They never move. */
void *weft_arena_take(Arena *arena, size_t size);
void weft_arena_reset(Arena *arena);
void weft_arena_free(Arena *arena);

#endif
