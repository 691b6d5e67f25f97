/* The drop-in's renderers and textures. Each of SDL's render calls that is given any other pointer
 * goes on to SDL, which either owns that object or reports it as invalid. */
#ifndef WEFT_DROPIN_RENDERER_H
#define WEFT_DROPIN_RENDERER_H

#include "src/dropin/backend/backend.h"
#include "src/dropin/formats.h"
#include "src/dropin/handles.h"
#include "src/dropin/real_sdl.h"
#include "src/dropin/screen.h"
#include "src/dropin/view.h"

#include <stdatomic.h>

/* Memory that a call may use until it returns. */
typedef struct Scratch {
    void *data;
    size_t size;
} Scratch;

struct SDL_Renderer {
    Handle handle;
    Backend *backend;
    Screen *screen;
    SDL_Window *window; /* NULL on a surface */
    Uint32 window_id;
    Uint32 flags;

    SDL_Texture *textures; /* a list of all */
    SDL_Texture *target;
    Brush brush; /* the draw colour and blend mode */

    View window_view, target_view;
    bool integer_scale;
    Placement placement;
    atomic_bool placement_is_stale, was_resized; /* an event watch may set them, on any thread */

    WeftVector units_per_pixel; /* of the window, on a dense display */
    bool scales_motion;
    WeftVector motion_remainder; /* the fractions of relative motion that are not yet reported */

    int64_t next_refresh; /* in nanoseconds of the monotonic clock */
    Scratch vertices, indices, pixels;
};

struct SDL_Texture {
    Handle handle;
    SDL_Renderer *renderer;
    SDL_Texture *previous, *next;

    Brush brush; /* the back end's texture, with the modulation, blend mode and filter */
    WeftRect bounds;
    Uint32 sdl_format;
    PixelFormat format; /* of what the back end is given: XRGB8888 for YUV */
    int access;
    SDL_ScaleMode scale_mode;
    void *user_data;

    uint8_t *staging; /* the pixels in `sdl_format`, once it has been locked or given YUV */
    WeftRect locked;  /* under the last lock */
    SDL_Surface *locked_surface;
};

extern HandlePool renderer_pool, texture_pool;

static inline bool is_renderer(const SDL_Renderer *renderer) {
    return renderer && renderer->handle.pool == &renderer_pool;
}

static inline bool is_texture(const SDL_Texture *texture) {
    return texture && texture->handle.pool == &texture_pool;
}

/* Whether the renderer can draw that texture. If not, SDL's error says why. */
static inline bool renderer_owns(const SDL_Renderer *renderer, const SDL_Texture *texture) {
    if (is_texture(texture) && texture->renderer == renderer) return true;
    real_sdl()->SetError("%s", is_texture(texture) ? "Texture was not created with this renderer"
                                                   : "Parameter 'texture' is invalid");
    return false;
}

/* The drop-in's renderer on a window, or NULL. */
SDL_Renderer *renderer_of_window(SDL_Window *window);

static inline View *renderer_view(SDL_Renderer *renderer) {
    return renderer->target ? &renderer->target_view : &renderer->window_view;
}

/* The size of the current target. */
WeftRect renderer_bounds(const SDL_Renderer *renderer);

/* Tells the back end if the screen has new pixels. */
void renderer_follow_screen(SDL_Renderer *renderer);

void renderer_update_placement(SDL_Renderer *renderer);

/* Brings the back end up to date for a draw, and returns where draws land. */
static inline const Placement *renderer_prepare(SDL_Renderer *renderer) {
    if (renderer->placement_is_stale) renderer_update_placement(renderer);
    return &renderer->placement;
}

/* Returns 0, or -1 with SDL's error set if there is no such mode. */
int brush_set_blend(Brush *brush, SDL_BlendMode mode);

/* Room for an array, or NULL with SDL's error set. */
void *scratch_reserve(Scratch *scratch, size_t count, size_t size);

/* Start and stop following the window's size and mapping its events. */
void events_attach(SDL_Renderer *renderer);
void events_detach(SDL_Renderer *renderer);

#endif
