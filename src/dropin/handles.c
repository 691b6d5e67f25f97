#include "src/dropin/handles.h"

#include <weft/base.h>

#include <pthread.h>
#include <string.h>

/* So many objects stay released, so that a stale pointer seldom meets a new object. */
enum {
    QUARANTINE = 64
};

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

void *handle_acquire(HandlePool *pool) {
    Handle *handle = NULL;
    pthread_mutex_lock(&mutex);
    if (pool->free_count > QUARANTINE) {
        handle = pool->first_free;
        pool->first_free = handle->next_free;
        pool->free_count--;
    }
    pthread_mutex_unlock(&mutex);
    if (!handle) handle = weft_allocate(1, pool->size);
    if (handle) *handle = (Handle){.pool = pool};
    return handle;
}

void handle_release(HandlePool *pool, Handle *handle) {
    memset(handle, 0, pool->size);
    pthread_mutex_lock(&mutex);
    *(pool->last_free ? &pool->last_free->next_free : &pool->first_free) = handle;
    pool->last_free = handle;
    pool->free_count++;
    pthread_mutex_unlock(&mutex);
}
