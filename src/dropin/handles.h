/* Memory for the renderers and textures that programs hold. It is never freed, only zeroed and used
 * again, since programs often pass on a texture that went with its renderer, or destroy one twice.
 */
#ifndef WEFT_DROPIN_HANDLES_H
#define WEFT_DROPIN_HANDLES_H

#include <stddef.h>

typedef struct HandlePool HandlePool;

/* Every such object starts with this. */
typedef struct Handle {
    const HandlePool *pool; /* NULL once it is released */
    struct Handle *next_free;
} Handle;

struct HandlePool {
    size_t size; /* of an object */
    Handle *first_free, *last_free;
    size_t free_count;
};

/* A zeroed object, or NULL with Weft's error set. Both are safe on any thread. */
void *handle_acquire(HandlePool *pool);
void handle_release(HandlePool *pool, Handle *handle);

#endif
