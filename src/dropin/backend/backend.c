/* The back end that draws with Weft. A texture is a sprite, and each target has a canvas. A
 * canvas's frame stays open until its pixels are needed, however often the target changes, so that
 * damage tracking compares whole frames.
 *
 * For sharp pixels, programs enlarge their picture by points into a target, and stretch that
 * bilinearly. Such a target is *reduced*: its canvas has the picture's size, and its sprite is that
 * canvas's, enlarged. Any other use expands it, and it stays so until all of it is uploaded. */
#include "src/dropin/backend/enlarging.h"
#include "src/dropin/backend/sink.h"
#include "src/dropin/backend/spares.h"

#include <stdio.h>
#include <string.h>

enum {
    /* For encoded and scaled copies of textures. */
    CACHE_BUDGET = 32 << 20,
    /* Frames end early past these, which bounds the memory of a program that seldom presents. */
    MAX_FRAME_DRAWS = 1 << 17,
    MAX_RETAINED_BYTES = 32 << 20,
    /* Past this many rectangles, all of the screen counts as changed. */
    MAX_CHANGES = 512,
};

typedef struct Texture {
    BackendTexture shape;
    WeftSprite *sprite; /* NULL until it is first used */
    Sink *sink;         /* NULL until it is first the target */
    uint64_t drawn_in;  /* the last round in which it was drawn with the pixels it has */
    enum {
        TEXTURE_PLAIN,
        TEXTURE_REDUCED,
        TEXTURE_EXPANDED
    } reduction;
} Texture;

typedef struct Drawer {
    Backend calls;
    BackendOptions options;
    WeftSpriteCache *cache;
    Spares spares;

    Sink screen;
    WeftRect screen_rect;
    WeftRect changes[MAX_CHANGES];
    int change_count;

    Texture *target; /* NULL for the screen */
    Sink *sink;      /* the target's */
    WeftRect clip;

    Sink *open;            /* the list of those with an open frame */
    uint64_t round;        /* counts the times that all frames were ended */
    size_t retained_bytes; /* of replaced or destroyed textures, which open frames may still draw */

    WeftStatus failure; /* the first since the last present */
    char message[256];
} Drawer;

static Drawer *drawer_of(Backend *backend) {
    return (Drawer *)backend;
}

static Texture *texture_of(BackendTexture *texture) {
    return (Texture *)texture;
}

static void keep_failure(Drawer *drawer, WeftStatus status) {
    if (status == WEFT_OK || drawer->failure != WEFT_OK) return;
    drawer->failure = status;
    (void)snprintf(drawer->message, sizeof drawer->message, "%s", weft_error());
}

static void add_changes(Drawer *drawer, WeftDamage damage) {
    if (damage.count > MAX_CHANGES - drawer->change_count) {
        drawer->changes[0] = drawer->screen_rect;
        drawer->change_count = 1;
        return;
    }
    for (int i = 0; i < damage.count; i++) {
        drawer->changes[drawer->change_count++] = damage.rects[i];
    }
}

static void mark_closed(Drawer *drawer, Sink *sink) {
    Sink **link = &drawer->open;
    while (*link != sink) link = &(*link)->next_open;
    *link = sink->next_open;
    sink->open = false;
}

static void end_frame(Drawer *drawer, Sink *sink) {
    if (!sink || !sink->open) return;
    mark_closed(drawer, sink);
    keep_failure(drawer, weft_end(sink->canvas));
    if (sink == &drawer->screen) add_changes(drawer, weft_canvas_damage(sink->canvas));
}

static void end_all_frames(Drawer *drawer) {
    while (drawer->open) end_frame(drawer, drawer->open);
    drawer->round++;
    drawer->retained_bytes = 0;
}

static bool begin_frame(Drawer *drawer) {
    Sink *sink = drawer->sink;
    const WeftStatus status = weft_sink_begin(sink);
    keep_failure(drawer, status);
    if (status != WEFT_OK) return false;
    sink->open = true;
    sink->draws = 0;
    sink->next_open = drawer->open;
    drawer->open = sink;
    weft_sink_clip(sink, drawer->clip);
    return true;
}

static WeftAlpha alpha_of(const Texture *texture) {
    return texture->shape.opaque ? WEFT_ALPHA_NONE : WEFT_ALPHA_STRAIGHT;
}

/* Gives a texture zero pixels, if it has none yet. False with the error set. */
static inline bool ensure_sprite(const Drawer *drawer, Texture *texture) {
    if (texture->sprite) return true;
    texture->sprite = weft_sprite_create(drawer->cache, texture->shape.width, texture->shape.height,
                                         alpha_of(texture));
    return texture->sprite != NULL;
}

/* Drops what the texture's old sink has not drawn. */
static void set_sink(Drawer *drawer, Texture *texture, Sink *sink) {
    if (texture->sink && texture->sink->open) mark_closed(drawer, texture->sink);
    weft_sink_destroy(texture->sink);
    texture->sink = sink;
    if (texture == drawer->target) drawer->sink = sink;
}

/* Gives a reduced texture all its pixels. It may be NULL. False with the error set. */
static bool expand(Drawer *drawer, Texture *texture) {
    if (!texture || texture->reduction != TEXTURE_REDUCED) return true;
    end_frame(drawer, texture->sink);
    Sink *sink = weft_sink_create(texture->sprite, &drawer->options.canvas);
    if (!sink) return false;
    set_sink(drawer, texture, sink);
    texture->reduction = TEXTURE_EXPANDED;
    return true;
}

static inline bool expand_for_draw(Drawer *drawer, Texture *texture) {
    if (expand(drawer, texture)) return true;
    keep_failure(drawer, weft_error_status());
    return false;
}

/* Whether the target is ready for a draw of this texture, which may be NULL. */
static inline bool start_draw(Drawer *drawer, Texture *texture) {
    if (texture) {
        if (!ensure_sprite(drawer, texture)) {
            keep_failure(drawer, weft_error_status());
            return false;
        }
        end_frame(drawer, texture->sink);
        texture->drawn_in = drawer->round;
    }
    return drawer->sink->open || begin_frame(drawer);
}

static inline void finish_draw(Drawer *drawer, size_t count) {
    Sink *sink = drawer->sink;
    sink->draws += count;
    if (sink->draws >= MAX_FRAME_DRAWS || (drawer->options.shared_screen && !drawer->target)) {
        end_frame(drawer, sink);
    }
}

/* Before a texture's pixels are replaced or destroyed. */
static void count_retained(Drawer *drawer, Texture *texture) {
    if (texture->drawn_in != drawer->round) return;
    texture->drawn_in = 0;
    drawer->retained_bytes += (size_t)texture->shape.width * (size_t)texture->shape.height * 4;
    if (drawer->retained_bytes > MAX_RETAINED_BYTES) end_all_frames(drawer);
}

static BackendTexture *create_texture(Backend *backend, const BackendTexture *shape) {
    (void)backend;
    Texture *texture = weft_allocate(1, sizeof *texture);
    if (!texture) return NULL;
    texture->shape = *shape;
    return &texture->shape;
}

static WeftStatus update_texture(Backend *backend, BackendTexture *shape, WeftPoint at,
                                 const WeftPixels *pixels) {
    Drawer *drawer = drawer_of(backend);
    Texture *texture = texture_of(shape);
    const bool whole = pixels->width == shape->width && pixels->height == shape->height;
    if (!texture->sprite && whole) texture->sprite = weft_spares_take(&drawer->spares, shape);
    if (!ensure_sprite(drawer, texture) || !expand(drawer, texture)) return weft_error_status();
    if (whole) texture->reduction = TEXTURE_PLAIN;
    end_frame(drawer, texture->sink);
    count_retained(drawer, texture);
    return weft_sprite_update(texture->sprite, at, pixels, alpha_of(texture));
}

static void destroy_texture(Backend *backend, BackendTexture *shape) {
    Drawer *drawer = drawer_of(backend);
    Texture *texture = texture_of(shape);
    set_sink(drawer, texture, NULL);
    const bool busy = texture->drawn_in == drawer->round;
    count_retained(drawer, texture);
    weft_spares_give(&drawer->spares, texture->sprite, shape, busy);
    weft_free(texture);
}

static WeftStatus set_target(Backend *backend, BackendTexture *shape) {
    Drawer *drawer = drawer_of(backend);
    Texture *texture = texture_of(shape);
    if (texture && !texture->sink && ensure_sprite(drawer, texture)) {
        texture->sink = weft_sink_create(texture->sprite, &drawer->options.canvas);
    }
    if (texture && !texture->sink) return weft_error_status();
    drawer->target = texture;
    drawer->sink = texture ? texture->sink : &drawer->screen;
    return WEFT_OK;
}

static void set_clip(Backend *backend, WeftRect clip) {
    Drawer *drawer = drawer_of(backend);
    drawer->clip = clip;
    if (drawer->sink->open) weft_sink_clip(drawer->sink, clip);
}

static void clear(Backend *backend, WeftColor color) {
    Drawer *drawer = drawer_of(backend);
    if (!start_draw(drawer, NULL)) return;
    Sink *sink = drawer->sink;
    const WeftRect all = {0, 0, weft_canvas_width(sink->canvas), weft_canvas_height(sink->canvas)};
    const WeftArea area = weft_area_from_rect(all);
    weft_sink_clip(sink, all);
    weft_sink_fill(sink, &(Brush){.color = color, .blend = SDL_BLENDMODE_NONE}, &area, 1);
    weft_sink_clip(sink, drawer->clip);
    finish_draw(drawer, 1);
}

static void fill(Backend *backend, const Brush *brush, const WeftArea *areas, size_t count) {
    Drawer *drawer = drawer_of(backend);
    if (!expand_for_draw(drawer, drawer->target) || !start_draw(drawer, NULL)) return;
    weft_sink_fill(drawer->sink, brush, areas, count);
    finish_draw(drawer, count);
}

/* Reduces the target to the size of a picture that will replace it, if it may be. */
static bool reduce_target(Drawer *drawer, WeftRect picture) {
    Texture *target = drawer->target;
    if (target->reduction == TEXTURE_EXPANDED) return false;
    if (weft_canvas_width(target->sink->canvas) == picture.width &&
        weft_canvas_height(target->sink->canvas) == picture.height) {
        return true;
    }
    WeftSprite *small =
        weft_sprite_create(drawer->cache, picture.width, picture.height, alpha_of(target));
    WeftSprite *enlarged = weft_sprite_from_enlarged(small, target->shape.width / picture.width,
                                                     target->shape.height / picture.height);
    Sink *sink = enlarged ? weft_sink_create(small, &drawer->options.canvas) : NULL;
    weft_sprite_destroy(small);
    weft_sprite_destroy(sink ? target->sprite : enlarged);
    if (!sink) return false;
    target->sprite = enlarged;
    target->reduction = TEXTURE_REDUCED;
    set_sink(drawer, target, sink);
    count_retained(drawer, target);
    return true;
}

static void copy(Backend *backend, const Brush *brush, const Copy *placement) {
    Drawer *drawer = drawer_of(backend);
    Texture *texture = texture_of(brush->texture);
    Texture *target = drawer->target;
    if (!texture) return;
    const WeftRect source = placement->source;
    Copy unscaled;
    if (target && weft_copy_fills_enlarged(brush, placement, &target->shape, drawer->clip) &&
        reduce_target(drawer, source)) {
        unscaled = (Copy){source, .area = {0, 0, (float)source.width, (float)source.height}};
        placement = &unscaled;
    } else if (!expand_for_draw(drawer, target)) {
        return;
    }
    if (texture->reduction == TEXTURE_REDUCED && !weft_copy_filters_all(brush, placement) &&
        !expand_for_draw(drawer, texture)) {
        return;
    }
    if (!start_draw(drawer, texture)) return;
    weft_sink_copy(drawer->sink, brush, texture->sprite, placement);
    finish_draw(drawer, 1);
}

static void mesh(Backend *backend, const Brush *brush, const Mesh *triangles) {
    Drawer *drawer = drawer_of(backend);
    Texture *texture = texture_of(brush->texture);
    if (!expand_for_draw(drawer, drawer->target) || !expand_for_draw(drawer, texture) ||
        !start_draw(drawer, texture)) {
        return;
    }
    weft_sink_mesh(drawer->sink, brush, texture ? texture->sprite : NULL, triangles);
    finish_draw(drawer, triangles->index_count / 3);
}

static int bytes_per_pixel(const WeftPixels *pixels) {
    switch (pixels->format) {
    case WEFT_FORMAT_INDEX8: return 1;
    case WEFT_FORMAT_RGB565: return 2;
    case WEFT_FORMAT_RGB24:
    case WEFT_FORMAT_BGR24: return 3;
    case WEFT_FORMAT_CUSTOM: return pixels->layout->bytes;
    default: return 4;
    }
}

static WeftStatus read_screen(const WeftHost *host, WeftPoint at, const WeftPixels *pixels) {
    WeftPixels part = {0};
    WeftRect clip = {0, 0, WEFT_MAX_SIDE, WEFT_MAX_SIDE};
    WeftStatus status = host->lock(host->user, &part, &clip);
    if (status != WEFT_OK) return status;
    part.data = (uint8_t *)part.data + (ptrdiff_t)at.y * part.pitch +
                (ptrdiff_t)at.x * bytes_per_pixel(&part);
    part.width = SDL_min(pixels->width, part.width - at.x);
    part.height = SDL_min(pixels->height, part.height - at.y);
    status = weft_pixels_convert(pixels, &part);
    if (host->unlock) host->unlock(host->user);
    return status;
}

WeftStatus weft_backend_read(Backend *backend, BackendTexture *shape, WeftPoint at,
                             const WeftPixels *pixels) {
    Drawer *drawer = drawer_of(backend);
    Texture *texture = texture_of(shape);
    end_frame(drawer, texture ? texture->sink : &drawer->screen);
    if (!texture) return read_screen(&drawer->options.screen, at, pixels);
    return weft_sprite_read_part(texture->sprite, at, pixels, WEFT_ALPHA_STRAIGHT);
}

static WeftStatus read_target(Backend *backend, WeftPoint at, const WeftPixels *pixels) {
    Texture *target = drawer_of(backend)->target;
    return weft_backend_read(backend, target ? &target->shape : NULL, at, pixels);
}

static void reset_screen(Backend *backend, int width, int height) {
    Drawer *drawer = drawer_of(backend);
    const WeftRect rect = {0, 0, width, height};
    if (drawer->screen.open && memcmp(&rect, &drawer->screen_rect, sizeof rect) != 0) {
        /* A frame that was begun for another size fails, and is dropped. */
        mark_closed(drawer, &drawer->screen);
        (void)weft_end(drawer->screen.canvas);
    }
    weft_canvas_invalidate(drawer->screen.canvas, rect);
    drawer->screen_rect = drawer->changes[0] = rect;
    drawer->change_count = 1;
}

static WeftStatus present(Backend *backend, WeftDamage *changes) {
    Drawer *drawer = drawer_of(backend);
    end_all_frames(drawer);
    weft_spares_age(&drawer->spares);
    *changes = (WeftDamage){drawer->changes, drawer->change_count};
    drawer->change_count = 0;
    const WeftStatus failure = drawer->failure;
    drawer->failure = WEFT_OK;
    return failure == WEFT_OK ? WEFT_OK : weft_fail(failure, "%s", drawer->message);
}

static void destroy(Backend *backend) {
    Drawer *drawer = drawer_of(backend);
    weft_canvas_destroy(drawer->screen.canvas);
    weft_cache_destroy(drawer->cache);
    weft_free(drawer);
}

Backend *weft_backend_create(const BackendOptions *options) {
    Drawer *drawer = weft_allocate(1, sizeof *drawer);
    if (!drawer) return NULL;
    drawer->calls = (Backend){.create_texture = create_texture,
                              .update_texture = update_texture,
                              .destroy_texture = destroy_texture,
                              .set_target = set_target,
                              .set_clip = set_clip,
                              .clear = clear,
                              .fill = fill,
                              .copy = copy,
                              .mesh = mesh,
                              .read = read_target,
                              .reset_screen = reset_screen,
                              .present = present,
                              .destroy = destroy};
    drawer->options = *options;
    drawer->options.screen.release = NULL;
    drawer->sink = &drawer->screen;
    drawer->round = 1;
    drawer->cache = weft_cache_create(&(WeftCacheOptions){.budget = CACHE_BUDGET});

    WeftCanvasOptions for_screen = options->canvas;
    for_screen.track_damage &= !options->shared_screen;
    if (drawer->cache &&
        weft_sink_equip(&drawer->screen,
                        weft_canvas_create_hosted(&drawer->options.screen, &for_screen))) {
        return &drawer->calls;
    }
    destroy(&drawer->calls);
    return NULL;
}
