#define _GNU_SOURCE
#include "src/screen/wayland/buffer.h"

#ifdef __linux__
#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    SHM_FORMAT_XRGB8888 = 1
};

typedef struct BufferHandlers {
    void (*release)(void *user, Proxy *proxy);
} BufferHandlers;

static void release(void *user, Proxy *proxy) {
    (void)proxy;
    ((Buffer *)user)->busy = false;
}

/* The largest window, of WEFT_MAX_SIDE squared, has 2^30. */
static int32_t bytes_of(const WeftPixels *pixels) {
    return pixels->pitch * pixels->height;
}

static WeftStatus share(Buffer *buffer, const Connection *connection, int file) {
    static const BufferHandlers handlers = {release};
    const Wayland *wl = &connection->wl;
    const WeftPixels *pixels = &buffer->pixels;
    Proxy *pool = wl->proxy_marshal_constructor(
        connection->shm, SHM_CREATE_POOL, wl->shm_pool_interface, NULL, file, bytes_of(pixels));
    if (pool) {
        buffer->proxy = wl->proxy_marshal_constructor(
            pool, POOL_CREATE_BUFFER, wl->buffer_interface, NULL, 0, pixels->width, pixels->height,
            pixels->pitch, SHM_FORMAT_XRGB8888);
        wl->proxy_marshal(pool, POOL_DESTROY);
        wl->proxy_destroy(pool);
    }
    if (!buffer->proxy) return weft_fail(WEFT_ERROR_MEMORY, "out of memory in libwayland");
    wl->proxy_add_listener(buffer->proxy, &handlers, buffer);
    return WEFT_OK;
}

static WeftStatus create(Buffer *buffer, const Connection *connection, int width, int height) {
    *buffer = (Buffer){.pixels = {.width = width, .height = height, .pitch = width * 4}};
    weft_rect_list_add(&buffer->stale, (WeftRect){0, 0, width, height});
    const int32_t bytes = bytes_of(&buffer->pixels);
    const int file = memfd_create("weft", MFD_CLOEXEC);
    void *data = file >= 0 && ftruncate(file, bytes) == 0
                     ? mmap(NULL, (size_t)bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                     : MAP_FAILED;
    WeftStatus status = WEFT_OK;
    if (data == MAP_FAILED) {
        status = weft_fail(WEFT_ERROR_SYSTEM, "cannot share %dx%d pixels with the compositor: %s",
                           width, height, strerror(errno));
    } else {
        buffer->pixels.data = data;
        status = share(buffer, connection, file);
    }
    if (file >= 0) close(file);
    if (status != WEFT_OK) weft_buffer_free(buffer, connection);
    return status;
}

static uint8_t *address_of(const WeftPixels *pixels, int x, int y) {
    return (uint8_t *)pixels->data + (ptrdiff_t)y * pixels->pitch + (ptrdiff_t)x * 4;
}

WeftStatus weft_buffer_fill(Buffer *buffer, const Connection *connection,
                            const WeftPixels *pixels) {
    if (!buffer->proxy && create(buffer, connection, pixels->width, pixels->height) != WEFT_OK) {
        return weft_error_status();
    }
    for (int i = 0; i < buffer->stale.count; i++) {
        const WeftRect rect = buffer->stale.rects[i];
        for (int y = rect.y; y < rect.y + rect.height; y++) {
            memcpy(address_of(&buffer->pixels, rect.x, y), address_of(pixels, rect.x, y),
                   (size_t)rect.width * 4);
        }
    }
    buffer->stale.count = 0;
    return WEFT_OK;
}

void weft_buffer_free(Buffer *buffer, const Connection *connection) {
    weft_connection_destroy(connection, &buffer->proxy);
    if (buffer->pixels.data) munmap(buffer->pixels.data, (size_t)bytes_of(&buffer->pixels));
    *buffer = (Buffer){0};
}
#endif
