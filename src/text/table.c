#include "src/text/table.h"

#include <string.h>

static void *insert(Table *table, const uint32_t *item) {
    uint32_t *place = weft_table_probe(table, *item);
    table->count += *place == NO_KEY;
    return memcpy(place, item, table->item_size);
}

static bool grow(Table *table) {
    Table grown = {.item_size = table->item_size,
                   .capacity = table->capacity ? table->capacity * 2 : 16};
    grown.items = weft_reallocate(NULL, grown.capacity, grown.item_size);
    if (!grown.items) return false;
    memset(grown.items, 0xff, grown.capacity * grown.item_size); /* NO_KEY in every item */
    for (size_t i = 0; i < table->capacity; i++) {
        const uint32_t *item = weft_table_item(table, i);
        if (*item != NO_KEY) insert(&grown, item);
    }
    weft_free(table->items);
    *table = grown;
    return true;
}

void *weft_table_put(Table *table, const void *item) {
    if (table->count * 2 >= table->capacity && !grow(table)) return NULL;
    return insert(table, item);
}
