/* The Wayland screen. SDL owns the window's surface, and this attaches shared memory to it.
 *
 * SDL marks all of its surface as damaged after every frame. So while frames change little, they go
 * to a subsurface that covers it, where the compositor sees only our damage. */
#include "src/screen/wayland/buffer.h"
#include "src/screen/wayland/scale.h"
#include "src/screen/wayland/window.h"

#ifdef __linux__
#include <stdatomic.h>

enum {
    BUFFER_COUNT = 3,
    LONGEST_WAIT = 100,  /* milliseconds; a compositor sends nothing for a window out of sight */
    SETTLING_FRAMES = 4, /* that change little, before the subsurface is made */
};

/* As SDL_syswm.h lays it out for Wayland. */
struct SDL_SysWMinfo {
    SDL_version version;
    int subsystem;
    Proxy *display, *surface;
    uint8_t rest[64];
};

typedef struct WaylandScreen {
    WeftScreen base;
    Connection connection;
    Buffer buffers[BUFFER_COUNT];
    RectList unsent;
    bool resized; /* the buffers have an old size */

    /* SDL may have detached our buffer, or set state that takes effect with the next commit. */
    atomic_bool window_changed;

    int small_frames;          /* in a row */
    Proxy *cover, *subsurface; /* one surface and its role, or NULL */
    Proxy *callback;           /* until the compositor is ready for another frame */
    bool overdue;              /* a wait for the compositor ran out, and it has been silent since */
} WaylandScreen;

static struct SDL_SysWMinfo describe_window(const WeftScreen *screen) {
    struct SDL_SysWMinfo info = {.version = {2, 0, 18}};
    if (!screen->sdl->GetWindowWMInfo(screen->window, &info)) info.display = info.surface = NULL;
    return info;
}

static int watch_event(void *user, SDL_Event *event) {
    WaylandScreen *screen = user;
    if (event->type == SDL_WINDOWEVENT && event->window.event != SDL_WINDOWEVENT_ENTER &&
        event->window.event != SDL_WINDOWEVENT_LEAVE &&
        event->window.windowID == screen->base.sdl->GetWindowID(screen->base.window)) {
        screen->window_changed = true;
    }
    return 0;
}

static WeftStatus open_screen(WeftScreen *base) {
    WaylandScreen *screen = (WaylandScreen *)base;
    base->sdl_format = SDL_PIXELFORMAT_RGB888;
    base->sdl->AddEventWatch(watch_event, screen);
    Proxy *display = describe_window(base).display;
    if (display) return weft_connection_open(&screen->connection, display);
    return weft_fail(WEFT_ERROR_SYSTEM, "cannot get the window's Wayland surface: %s",
                     base->sdl->GetError());
}

/* This is the size that SDL has set the surface's scale or viewport for. */
static WeftRect measure(const WeftScreen *screen) {
    WeftRect bounds = {0};
    screen->sdl->Vulkan_GetDrawableSize(screen->window, &bounds.width, &bounds.height);
    return bounds;
}

static bool has_size(const WeftPixels *pixels, WeftRect size) {
    return pixels->width == size.width && pixels->height == size.height;
}

static WeftStatus fetch(WeftScreen *base) {
    const WeftRect size = measure(base);
    if (base->pixels.data && has_size(&base->pixels, size)) return WEFT_OK;
    if (size.width > WEFT_MAX_SIDE || size.height > WEFT_MAX_SIDE) {
        return weft_fail(WEFT_ERROR_LIMIT,
                         "a window of %dx%d is over the limit of %d pixels a side", size.width,
                         size.height, WEFT_MAX_SIDE);
    }
    void *data = weft_allocate((size_t)size.height, (size_t)size.width * 4);
    if (!data) return weft_error_status();
    weft_free(base->pixels.data);
    base->pixels =
        (WeftPixels){data, size.width, size.height, size.width * 4, .format = WEFT_FORMAT_XRGB8888};
    base->replaced = ((WaylandScreen *)base)->resized = true;
    return WEFT_OK;
}

typedef struct CallbackHandlers {
    void (*done)(void *user, Proxy *callback, uint32_t time);
} CallbackHandlers;

static void drop_callback(WaylandScreen *screen) {
    if (screen->callback) screen->connection.wl.proxy_destroy(screen->callback);
    screen->callback = NULL;
}

static void finish_frame(void *user, Proxy *callback, uint32_t time) {
    (void)callback, (void)time;
    WaylandScreen *screen = user;
    drop_callback(screen);
    screen->overdue = false;
}

static void commit(WaylandScreen *screen, Proxy *surface, Buffer *buffer) {
    static const CallbackHandlers handlers = {finish_frame};
    const Wayland *wl = &screen->connection.wl;
    if (!screen->callback) {
        screen->callback = weft_connection_make(&screen->connection, surface, SURFACE_FRAME,
                                                wl->callback_interface);
        if (screen->callback) wl->proxy_add_listener(screen->callback, &handlers, screen);
    }
    wl->proxy_marshal(surface, SURFACE_ATTACH, buffer->proxy, 0, 0);
    wl->proxy_marshal(surface, SURFACE_COMMIT);
    buffer->busy = true;
}

static void commit_whole(WaylandScreen *screen, Proxy *surface, Buffer *buffer) {
    screen->connection.wl.proxy_marshal(surface, SURFACE_DAMAGE, 0, 0, INT32_MAX, INT32_MAX);
    commit(screen, surface, buffer);
}

static void remove_cover(WaylandScreen *screen) {
    weft_connection_destroy(&screen->connection, &screen->subsurface);
    weft_connection_destroy(&screen->connection, &screen->cover);
}

/* The cover takes no input, which therefore reaches SDL's surface. */
static bool add_cover(WaylandScreen *screen, Proxy *parent) {
    const Connection *connection = &screen->connection;
    const Wayland *wl = &connection->wl;
    const int scale = weft_wayland_scale(&screen->base);
    if (!scale || !connection->compositor || !connection->subcompositor) return false;
    Proxy *nowhere = weft_connection_make(connection, connection->compositor,
                                          COMPOSITOR_CREATE_REGION, wl->region_interface);
    screen->cover = weft_connection_make(connection, connection->compositor,
                                         COMPOSITOR_CREATE_SURFACE, wl->surface_interface);
    if (nowhere && screen->cover) {
        wl->proxy_marshal(screen->cover, SURFACE_SET_INPUT_REGION, nowhere);
        wl->proxy_marshal(screen->cover, SURFACE_SET_BUFFER_SCALE, scale);
        screen->subsurface =
            wl->proxy_marshal_constructor(connection->subcompositor, SUBCOMPOSITOR_GET_SUBSURFACE,
                                          wl->subsurface_interface, NULL, screen->cover, parent);
    }
    weft_connection_destroy(connection, &nowhere);
    if (!screen->subsurface) remove_cover(screen);
    return screen->subsurface != NULL;
}

static bool is_small(const RectList *damage, const WeftPixels *pixels) {
    int64_t area = 0;
    for (int i = 0; i < damage->count; i++) {
        area += (int64_t)damage->rects[i].width * damage->rects[i].height;
    }
    return area * 2 < (int64_t)pixels->width * pixels->height;
}

/* A callback belongs to one surface, and may never come once that is covered or destroyed. */
static void send_frame(WaylandScreen *screen, Proxy *surface, Buffer *buffer) {
    const Wayland *wl = &screen->connection.wl;
    const bool small = is_small(&screen->unsent, &screen->base.pixels);
    screen->small_frames = small ? SDL_min(screen->small_frames + 1, SETTLING_FRAMES) : 0;
    if (small && screen->cover) {
        for (int i = 0; i < screen->unsent.count; i++) {
            const WeftRect rect = screen->unsent.rects[i];
            wl->proxy_marshal(screen->cover, SURFACE_DAMAGE_BUFFER, rect.x, rect.y, rect.width,
                              rect.height);
        }
        commit(screen, screen->cover, buffer);
    } else if (screen->small_frames == SETTLING_FRAMES && add_cover(screen, surface)) {
        drop_callback(screen);
        commit_whole(screen, screen->cover, buffer);
        wl->proxy_marshal(surface, SURFACE_COMMIT);
        wl->proxy_marshal(screen->subsurface, SUBSURFACE_SET_DESYNC);
    } else {
        if (screen->cover) drop_callback(screen);
        commit_whole(screen, surface, buffer);
        remove_cover(screen);
    }
    screen->unsent.count = 0;
    wl->display_flush(screen->connection.display);
}

/* The first that is free, so that no more are made than the compositor needs. */
static Buffer *find_free_buffer(WaylandScreen *screen) {
    for (int i = 0; i < BUFFER_COUNT; i++) {
        if (!screen->buffers[i].busy) return &screen->buffers[i];
    }
    return NULL;
}

static bool is_ready(void *user) {
    WaylandScreen *screen = user;
    const bool early = screen->callback && !screen->base.unpaced && !screen->overdue;
    return !early && (screen->resized || find_free_buffer(screen));
}

static WeftStatus wait_for_compositor(WeftScreen *base) {
    WaylandScreen *screen = (WaylandScreen *)base;
    const int longest = screen->overdue ? 0 : LONGEST_WAIT;
    const WeftStatus status = weft_connection_wait(&screen->connection, longest, is_ready, screen);
    if (!is_ready(screen)) screen->overdue = true;
    return status;
}

static void note_damage(WaylandScreen *screen, WeftDamage damage) {
    const WeftPixels *pixels = &screen->base.pixels;
    for (int i = 0; i < damage.count; i++) {
        weft_rect_list_add(&screen->unsent, damage.rects[i]);
        for (int j = 0; j < BUFFER_COUNT; j++) {
            weft_rect_list_add(&screen->buffers[j].stale, damage.rects[i]);
        }
    }
    if (atomic_exchange(&screen->window_changed, false) || screen->resized) {
        weft_rect_list_add(&screen->unsent, (WeftRect){0, 0, pixels->width, pixels->height});
    }
}

static void free_buffers(WaylandScreen *screen) {
    for (int i = 0; i < BUFFER_COUNT; i++) {
        weft_buffer_free(&screen->buffers[i], &screen->connection);
    }
    screen->resized = false;
}

/* What cannot be sent now goes with a later frame. A buffer on a hidden window, or one of the wrong
 * size, would be a protocol error. */
static WeftStatus show(WeftScreen *base, WeftDamage damage) {
    WaylandScreen *screen = (WaylandScreen *)base;
    const bool hidden = base->sdl->GetWindowFlags(base->window) & SDL_WINDOW_HIDDEN;
    if (hidden) screen->window_changed = true;
    note_damage(screen, damage);
    if (hidden || screen->unsent.count == 0 || !has_size(&base->pixels, measure(base))) {
        return WEFT_OK;
    }
    if (wait_for_compositor(base) != WEFT_OK) return weft_error_status();
    if (screen->resized) free_buffers(screen);
    Buffer *buffer = find_free_buffer(screen);
    Proxy *surface = describe_window(base).surface;
    if (!buffer || !surface) return WEFT_OK;
    const WeftStatus status = weft_buffer_fill(buffer, &screen->connection, &base->pixels);
    if (status == WEFT_OK) send_frame(screen, surface, buffer);
    return status;
}

static void close_screen(WeftScreen *base) {
    WaylandScreen *screen = (WaylandScreen *)base;
    base->sdl->DelEventWatch(watch_event, screen);
    drop_callback(screen);
    remove_cover(screen);
    free_buffers(screen);
    weft_connection_close(&screen->connection);
    weft_free(base->pixels.data);
}

const ScreenKind weft_wayland_screen = {.name = "wayland",
                                        .driver = "wayland",
                                        .size = sizeof(WaylandScreen),
                                        .create_window = weft_wayland_create_window,
                                        .open = open_screen,
                                        .fetch = fetch,
                                        .measure = measure,
                                        .wait = wait_for_compositor,
                                        .show = show,
                                        .close = close_screen};
#endif
