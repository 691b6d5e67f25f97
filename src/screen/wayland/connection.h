/* Our share of SDL's connection to the compositor: an event queue and a few globals of our own.
 * libwayland is loaded at run time, and the little of the core protocol that we speak is declared
 * here, so building needs no Wayland header. */
#ifndef WEFT_SCREEN_WAYLAND_CONNECTION_H
#define WEFT_SCREEN_WAYLAND_CONNECTION_H

#include <weft/base.h>

typedef struct Proxy Proxy; /* any protocol object, the display too */
typedef struct Interface Interface;
typedef struct Queue Queue;

/* The numbers of requests, from wayland.xml. */
enum {
    DISPLAY_GET_REGISTRY = 1,
    REGISTRY_BIND = 0,
    COMPOSITOR_CREATE_SURFACE = 0,
    COMPOSITOR_CREATE_REGION = 1,
    SUBCOMPOSITOR_GET_SUBSURFACE = 1,
    SUBSURFACE_SET_DESYNC = 5,
    SHM_CREATE_POOL = 0,
    POOL_CREATE_BUFFER = 0,
    POOL_DESTROY = 1,
    SURFACE_ATTACH = 1,
    SURFACE_DAMAGE = 2,
    SURFACE_FRAME = 3,
    SURFACE_SET_INPUT_REGION = 5,
    SURFACE_COMMIT = 6,
    SURFACE_SET_BUFFER_SCALE = 8,
    SURFACE_DAMAGE_BUFFER = 9
};

/* Each field is libwayland's symbol of that name after "wl_". */
typedef struct Wayland {
    Proxy *(*display_connect)(const char *name);
    void (*display_disconnect)(Proxy *display);
    Queue *(*display_create_queue)(Proxy *display);
    int (*display_roundtrip_queue)(Proxy *display, Queue *queue);
    int (*display_dispatch_queue_pending)(Proxy *display, Queue *queue);
    int (*display_prepare_read_queue)(Proxy *display, Queue *queue);
    int (*display_read_events)(Proxy *display);
    void (*display_cancel_read)(Proxy *display);
    int (*display_flush)(Proxy *display);
    int (*display_get_fd)(Proxy *display);
    int (*display_get_error)(Proxy *display);
    void (*event_queue_destroy)(Queue *queue);
    void (*proxy_marshal)(Proxy *proxy, uint32_t request, ...);
    Proxy *(*proxy_marshal_constructor)(Proxy *proxy, uint32_t request, const Interface *made, ...);
    Proxy *(*proxy_marshal_constructor_versioned)(Proxy *proxy, uint32_t request,
                                                  const Interface *made, uint32_t version, ...);
    int (*proxy_add_listener)(Proxy *proxy, const void *handlers, void *user);
    void (*proxy_destroy)(Proxy *proxy);
    Proxy *(*proxy_create_wrapper)(Proxy *proxy);
    void (*proxy_wrapper_destroy)(Proxy *wrapper);
    void (*proxy_set_queue)(Proxy *proxy, Queue *queue);
    const Interface *buffer_interface, *callback_interface, *compositor_interface,
        *region_interface, *registry_interface, *shm_interface, *shm_pool_interface,
        *subcompositor_interface, *subsurface_interface, *surface_interface;
} Wayland;

typedef struct Connection {
    Wayland wl;
    Proxy *display;
    bool owns_display;
    bool has_seat;
    Queue *queue;
    Proxy *shm;
    Proxy *compositor, *subcompositor; /* NULL if missing, or too old for SURFACE_DAMAGE_BUFFER */
} Connection;

/* The connection must be zeroed. With no display, it connects anew. Close it even if this fails. */
WeftStatus weft_connection_open(Connection *connection, Proxy *display);
void weft_connection_close(Connection *connection);

/* Makes an object by a request with no other argument. Its events come to our queue, even if
 * `maker` is SDL's. NULL if memory runs out. */
Proxy *weft_connection_make(const Connection *connection, Proxy *maker, uint32_t request,
                            const Interface *made);

/* Destroys an object whose request 0 does that, and sets it to NULL. It may be NULL already. */
void weft_connection_destroy(const Connection *connection, Proxy **object);

/* Handles our events until `done` holds or the time is up. SDL's events stay queued for SDL. It
 * fails only if the connection is broken. */
WeftStatus weft_connection_wait(const Connection *connection, int milliseconds,
                                bool (*done)(void *user), void *user);

#endif
