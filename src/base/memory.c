#include "src/base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Zero stands for the C library's. */
static WeftAllocator hooks;

void weft_set_allocator(const WeftAllocator *allocator) {
    const bool complete = allocator && allocator->reallocate && allocator->release;
    hooks = complete ? *allocator : (WeftAllocator){0};
}

void *weft_reallocate(void *block, size_t count, size_t size) {
    void *result = NULL;
    if (size == 0 || count <= PTRDIFF_MAX / size) {
        const size_t bytes = count * size > 0 ? count * size : 1;
        result =
            hooks.reallocate ? hooks.reallocate(hooks.user, block, bytes) : realloc(block, bytes);
    }
    if (!result) {
        weft_fail(WEFT_ERROR_MEMORY, "out of memory for %.0f bytes", (double)count * (double)size);
    }
    return result;
}

void *weft_allocate(size_t count, size_t size) {
    void *block = weft_reallocate(NULL, count, size);
    if (block) memset(block, 0, count * size);
    return block;
}

void weft_free(void *block) {
    if (!block) return;
    if (hooks.release) {
        hooks.release(hooks.user, block);
    } else {
        free(block);
    }
}

void *weft_reserve(void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (items && needed <= *capacity) return items;
    /* The slack spares a frame that is a little larger than the last from allocating. */
    const size_t grown = needed < SIZE_MAX / 2 ? needed + needed / 2 + 16 : needed;
    void *result = weft_reallocate(items, grown, item_size);
    if (result) *capacity = grown;
    return result;
}

enum {
    ARENA_BLOCK_BYTES = 64 * 1024
};

struct ArenaBlock {
    ArenaBlock *next;
    size_t size;
    max_align_t bytes[];
};

/* Moves on to a block that has `size` bytes. One that is too small is replaced, not kept, so that
 * requests that grow from round to round do not pile up. */
static bool advance(Arena *arena, size_t size) {
    ArenaBlock **link = arena->current ? &arena->current->next : &arena->first;
    if (!*link || (*link)->size < size) {
        const size_t bytes = size > ARENA_BLOCK_BYTES ? size + size / 4 : ARENA_BLOCK_BYTES;
        ArenaBlock *block = weft_reallocate(NULL, 1, sizeof *block + bytes);
        if (!block) return false;
        block->next = *link ? (*link)->next : NULL;
        block->size = bytes;
        weft_free(*link);
        *link = block;
    }
    arena->current = *link;
    arena->used = 0;
    return true;
}

void *weft_arena_take(Arena *arena, size_t size) {
    if (size > PTRDIFF_MAX) {
        weft_fail(WEFT_ERROR_MEMORY, "out of memory for %.0f bytes", (double)size);
        return NULL;
    }
    size = weft_align_size(size, _Alignof(max_align_t));
    const bool fits = arena->current && size <= arena->current->size - arena->used;
    if (!fits && !advance(arena, size)) return NULL;
    void *bytes = (uint8_t *)arena->current->bytes + arena->used;
    arena->used += size;
    return bytes;
}

void weft_arena_reset(Arena *arena) {
    arena->current = NULL;
    arena->used = 0;
}

void weft_arena_free(Arena *arena) {
    while (arena->first) {
        ArenaBlock *next = arena->first->next;
        weft_free(arena->first);
        arena->first = next;
    }
    weft_arena_reset(arena);
}
