#define _POSIX_C_SOURCE 200809L
#include "src/screen/wayland/connection.h"

#ifdef __linux__
#include "src/screen/library.h"

#include <poll.h>
#include <string.h>
#include <time.h>

enum {
    COMPOSITOR_VERSION = 4
};

#define SYMBOL(name)                                                                               \
    { "wl_" #name, offsetof(Wayland, name) }

static const LibrarySymbol symbols[] = {
    SYMBOL(display_connect),
    SYMBOL(display_disconnect),
    SYMBOL(display_create_queue),
    SYMBOL(display_roundtrip_queue),
    SYMBOL(display_dispatch_queue_pending),
    SYMBOL(display_prepare_read_queue),
    SYMBOL(display_read_events),
    SYMBOL(display_cancel_read),
    SYMBOL(display_flush),
    SYMBOL(display_get_fd),
    SYMBOL(display_get_error),
    SYMBOL(event_queue_destroy),
    SYMBOL(proxy_marshal),
    SYMBOL(proxy_marshal_constructor),
    SYMBOL(proxy_marshal_constructor_versioned),
    SYMBOL(proxy_add_listener),
    SYMBOL(proxy_destroy),
    SYMBOL(proxy_create_wrapper),
    SYMBOL(proxy_wrapper_destroy),
    SYMBOL(proxy_set_queue),
    SYMBOL(buffer_interface),
    SYMBOL(callback_interface),
    SYMBOL(compositor_interface),
    SYMBOL(region_interface),
    SYMBOL(registry_interface),
    SYMBOL(shm_interface),
    SYMBOL(shm_pool_interface),
    SYMBOL(subcompositor_interface),
    SYMBOL(subsurface_interface),
    SYMBOL(surface_interface),
};

typedef struct RegistryHandlers {
    void (*global)(void *user, Proxy *registry, uint32_t id, const char *name, uint32_t version);
    void (*global_remove)(void *user, Proxy *registry, uint32_t id);
} RegistryHandlers;

static void bind_global(void *user, Proxy *registry, uint32_t id, const char *name,
                        uint32_t version) {
    Connection *connection = user;
    const Wayland *wl = &connection->wl;
    connection->has_seat |= strcmp(name, "wl_seat") == 0;
    const struct {
        const char *name;
        const Interface *interface;
        uint32_t version;
        Proxy **bound;
    } wanted[] = {
        {"wl_shm", wl->shm_interface, 1, &connection->shm},
        {"wl_compositor", wl->compositor_interface, COMPOSITOR_VERSION, &connection->compositor},
        {"wl_subcompositor", wl->subcompositor_interface, 1, &connection->subcompositor}};
    for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++) {
        const uint32_t ours = wanted[i].version;
        if (strcmp(name, wanted[i].name) != 0 || version < ours || *wanted[i].bound) continue;
        *wanted[i].bound = wl->proxy_marshal_constructor_versioned(
            registry, REGISTRY_BIND, wanted[i].interface, ours, id, name, ours, NULL);
    }
}

static void ignore_removal(void *user, Proxy *registry, uint32_t id) {
    (void)user, (void)registry, (void)id;
}

static WeftStatus check(const Connection *connection) {
    const int error = connection->wl.display_get_error(connection->display);
    if (!error) return WEFT_OK;
    return weft_fail(WEFT_ERROR_SYSTEM, "the connection to the Wayland compositor is lost: %s",
                     strerror(error));
}

WeftStatus weft_connection_open(Connection *connection, Proxy *display) {
    static const RegistryHandlers handlers = {bind_global, ignore_removal};
    Wayland *wl = &connection->wl;
    const size_t count = sizeof symbols / sizeof *symbols;
    if (weft_library_load("libwayland-client.so.0", symbols, count, wl) != WEFT_OK) {
        return weft_error_status();
    }
    if (!display) {
        display = wl->display_connect(NULL);
        if (!display) return weft_fail(WEFT_ERROR_SYSTEM, "there is no Wayland compositor");
        connection->owns_display = true;
    }
    connection->display = display;
    connection->queue = wl->display_create_queue(display);
    Proxy *registry = connection->queue
                          ? weft_connection_make(connection, display, DISPLAY_GET_REGISTRY,
                                                 wl->registry_interface)
                          : NULL;
    if (!registry) return weft_fail(WEFT_ERROR_MEMORY, "out of memory in libwayland");
    wl->proxy_add_listener(registry, &handlers, connection);
    wl->display_roundtrip_queue(display, connection->queue);
    wl->proxy_destroy(registry);
    if (check(connection) != WEFT_OK) return weft_error_status();
    if (connection->shm) return WEFT_OK;
    return weft_fail(WEFT_ERROR_SYSTEM, "the Wayland compositor has no wl_shm");
}

void weft_connection_close(Connection *connection) {
    const Wayland *wl = &connection->wl;
    if (!connection->display) return;
    weft_connection_destroy(connection, &connection->subcompositor);
    if (connection->compositor) wl->proxy_destroy(connection->compositor);
    if (connection->shm) wl->proxy_destroy(connection->shm);
    wl->display_flush(connection->display);
    if (connection->queue) wl->event_queue_destroy(connection->queue);
    if (connection->owns_display) wl->display_disconnect(connection->display);
}

Proxy *weft_connection_make(const Connection *connection, Proxy *maker, uint32_t request,
                            const Interface *made) {
    const Wayland *wl = &connection->wl;
    Proxy *wrapper = wl->proxy_create_wrapper(maker);
    if (!wrapper) return NULL;
    wl->proxy_set_queue(wrapper, connection->queue);
    Proxy *object = wl->proxy_marshal_constructor(wrapper, request, made, NULL);
    wl->proxy_wrapper_destroy(wrapper);
    return object;
}

void weft_connection_destroy(const Connection *connection, Proxy **object) {
    if (!*object) return;
    connection->wl.proxy_marshal(*object, 0);
    connection->wl.proxy_destroy(*object);
    *object = NULL;
}

static int64_t milliseconds_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

/* Another thread may be reading the socket too, which this order of calls allows. */
static void receive(const Connection *connection, int milliseconds) {
    const Wayland *wl = &connection->wl;
    if (wl->display_prepare_read_queue(connection->display, connection->queue) == 0) {
        wl->display_flush(connection->display);
        struct pollfd socket = {.fd = wl->display_get_fd(connection->display), .events = POLLIN};
        if (poll(&socket, 1, milliseconds) > 0) {
            wl->display_read_events(connection->display);
        } else {
            wl->display_cancel_read(connection->display);
        }
    }
    wl->display_dispatch_queue_pending(connection->display, connection->queue);
}

WeftStatus weft_connection_wait(const Connection *connection, int milliseconds,
                                bool (*done)(void *user), void *user) {
    const int64_t deadline = milliseconds_now() + milliseconds;
    for (int64_t left = 0; left >= 0; left = deadline - milliseconds_now() - 1) {
        receive(connection, (int)left);
        if (check(connection) != WEFT_OK) return weft_error_status();
        if (done(user)) break;
    }
    return WEFT_OK;
}
#endif
