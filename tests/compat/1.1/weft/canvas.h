/* The canvas records a frame, then draws it in bands on as many threads as pay off. A draw uses its
 * inputs as they were at the call. Draw and state calls return nothing: the first failure sticks to
 * the canvas, and weft_end returns it. */
#ifndef WEFT_CANVAS_H
#define WEFT_CANVAS_H

#include <weft/region.h>

WEFT_BEGIN_DECLARATIONS

/* A target, the drawing state, and the frame that is being recorded. */
typedef struct WeftCanvas WeftCanvas;

/* The most threads that a canvas draws on. */
#define WEFT_MAX_THREADS 64

/* For the calls that create a canvas. */
typedef struct WeftCanvasOptions {
    const char *blitter;       /* as for weft_blitter_find */
    int threads;               /* the calling one included; 0 chooses for the machine */
    const WeftBlitter *plugin; /* your own blitter, instead of a named one */

    /* What fills by index and `palette-remap` use, unless the target is INDEX8 and has its own.
     * NULL means weft_palette_default(). */
    const WeftPalette *palette;

    bool dither;       /* ordered dither on targets with fewer than 8 bits a channel */
    bool track_damage; /* draw only what differs from the last frame: see <weft/damage.h> */
} WeftCanvasOptions;

/* A canvas on your pixels, which must outlive its frames. NULL options are the defaults. */
WEFT_API WeftCanvas *weft_canvas_create(const WeftPixels *target, const WeftCanvasOptions *options);

/* A target that must be locked before use, such as an SDL_Surface. */
typedef struct WeftHost {
    /* Describes the pixels, and may narrow `clip`, which comes in unbounded. Called in weft_begin
     * and whenever pixels are drawn or read; only their address may change within a frame. */
    WeftStatus (*lock)(void *user, WeftPixels *pixels, WeftRect *clip);
    void (*unlock)(void *user);  /* may be NULL */
    void (*release)(void *user); /* may be NULL; called when a canvas that took the host drops it */
    void *user;
} WeftHost;

/* A canvas on a host's pixels. The host is copied. NULL options are the defaults. */
WEFT_API WeftCanvas *weft_canvas_create_hosted(const WeftHost *host,
                                               const WeftCanvasOptions *options);

/* A canvas on ARGB8888 pixels of its own, transparent at first, to be drawn as a sprite. */
WEFT_API WeftCanvas *weft_canvas_create_offscreen(WeftSpriteCache *cache, int width, int height,
                                                  const WeftCanvasOptions *options);

/* An offscreen canvas on a sprite of yours, which has no indices and is not borrowed. It blends
 * with the channels as they are stored, whatever the sprite's WeftAlpha. The two may be destroyed
 * in either order. */
WEFT_API WeftCanvas *weft_canvas_create_on_sprite(WeftSprite *sprite,
                                                  const WeftCanvasOptions *options);

/* The sprite that shows an offscreen canvas as of its last weft_end or weft_flush, with no copy.
 * The canvas owns it if it made it. NULL for other canvases. */
WEFT_API WeftSprite *weft_canvas_sprite(const WeftCanvas *canvas);

/* Destroys the canvas; an unfinished frame is dropped. */
WEFT_API void weft_canvas_destroy(WeftCanvas *canvas);

/* Between frames, these move the canvas to other pixels, or change its blitter. */
WEFT_API WeftStatus weft_canvas_set_target(WeftCanvas *canvas, const WeftPixels *target);
WEFT_API WeftStatus weft_canvas_set_host(WeftCanvas *canvas, const WeftHost *host);
WEFT_API WeftStatus weft_canvas_set_blitter(WeftCanvas *canvas, const WeftBlitter *blitter);

/* The blitter in use, and the target's size; NULL and 0 for a NULL canvas. */
WEFT_API const WeftBlitter *weft_canvas_blitter(const WeftCanvas *canvas);
WEFT_API int weft_canvas_width(const WeftCanvas *canvas);
WEFT_API int weft_canvas_height(const WeftCanvas *canvas);

/* For `palette-remap` on a direct-colour target: shows the indices in these colours from now on,
 * for cycling and fades. Between frames it recolours the target at once, with nothing drawn again.
 * Colours are still matched to the canvas's own palette, which NULL shows again. */
WEFT_API WeftStatus weft_canvas_show_palette(WeftCanvas *canvas, const WeftPalette *palette);

/* Saves the target as of the last weft_end or weft_flush. */
WEFT_API WeftStatus weft_canvas_save_png(WeftCanvas *canvas, const char *path);

/* A sprite from a copy of the part of a rectangle that lies in that target. */
WEFT_API WeftSprite *weft_canvas_capture(WeftCanvas *canvas, WeftRect rect, WeftSpriteCache *cache);

/* Starts a frame. It resets the state and keeps the pixels. */
WEFT_API WeftStatus weft_begin(WeftCanvas *canvas);

/* Draws what is recorded so far, and keeps the state. Later draws lie over it, at any depth. */
WEFT_API WeftStatus weft_flush(WeftCanvas *canvas);

/* Draws the rest, and returns the frame's first failure. Draws that did not fail still show. */
WEFT_API WeftStatus weft_end(WeftCanvas *canvas);

/* Makes this thread's last error the frame's failure, unless it has one: for draw calls of your
 * own that return nothing. */
WEFT_API void weft_canvas_keep_error(WeftCanvas *canvas);

/* What a frame held, and how long it took. */
typedef struct WeftFrameStats {
    size_t commands; /* recorded, each a sprite, glyph, shape or the like */
    size_t culled;   /* not recorded, since they lay outside the clip */
    int passes;      /* rounds of bands: a flush, blur or custom draw starts another */
    int threads;     /* the most that any pass was shared among */
    double record_seconds, draw_seconds;
} WeftFrameStats;

/* Of the last frame that ended. */
WEFT_API WeftFrameStats weft_canvas_stats(const WeftCanvas *canvas);

/* The commands recorded so far in the open frame; 0 if there is none. */
WEFT_API size_t weft_canvas_commands(const WeftCanvas *canvas);

/* Makes a shader findable by its name. It must outlive the canvas. */
WEFT_API WeftStatus weft_canvas_add_shader(WeftCanvas *canvas, const WeftShader *shader);

/* An added or built-in shader, or NULL with the error set. */
WEFT_API const WeftShader *weft_canvas_find_shader(const WeftCanvas *canvas, const char *name);

WEFT_END_DECLARATIONS

#endif
