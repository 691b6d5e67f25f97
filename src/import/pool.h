/* Memory that is taken piece by piece and freed all at once. */
#ifndef WEFT_IMPORT_POOL_H
#define WEFT_IMPORT_POOL_H

#include <weft/base.h>

typedef struct PoolBlock PoolBlock;

/* Zero is an empty pool. */
typedef struct Pool {
    PoolBlock *blocks;
} Pool;

/* A zeroed array that never moves, or NULL with the error set. */
void *weft_pool_take(Pool *pool, size_t count, size_t size);

/* A copy of `length` bytes with a zero after them, or NULL with the error set. */
char *weft_pool_copy(Pool *pool, const char *text, size_t length);

void weft_pool_free(Pool *pool);

#endif
