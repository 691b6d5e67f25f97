/* A hash table that only grows, for items whose first member is their uint32_t key. */
#ifndef WEFT_TEXT_TABLE_H
#define WEFT_TEXT_TABLE_H

#include <weft/base.h>

#define NO_KEY UINT32_MAX

/* With `item_size` set and the rest zero, it is empty. Free `items` when done. */
typedef struct Table {
    size_t item_size;
    uint8_t *items;
    size_t capacity; /* a power of two */
    size_t count;
} Table;

/* Scatters keys over that many places. By the golden ratio, keys that are close never collide. */
static inline size_t weft_scatter(uint32_t key, size_t places) {
    return (size_t)((uint64_t)(key * 0x9e3779b9U) * places >> 32);
}

/* The item at a place below the capacity; a free one has NO_KEY. */
static inline void *weft_table_item(const Table *table, size_t place) {
    return table->items + place * table->item_size;
}

/* The item with that key, or the free one where it belongs. */
static inline uint32_t *weft_table_probe(const Table *table, uint32_t key) {
    for (size_t place = weft_scatter(key, table->capacity);; place++) {
        uint32_t *item = weft_table_item(table, place & (table->capacity - 1));
        if (*item == key || *item == NO_KEY) return item;
    }
}

/* The item with that key, or NULL. */
static inline void *weft_table_find(const Table *table, uint32_t key) {
    if (table->count == 0) return NULL;
    uint32_t *item = weft_table_probe(table, key);
    return *item == NO_KEY ? NULL : item;
}

/* Copies an item in, over any with its key, and may move the others. NULL means no memory. */
void *weft_table_put(Table *table, const void *item);

#endif
