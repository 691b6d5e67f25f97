/* What draws a canvas's lists, and remembers what it needs from frame to frame. */
#ifndef WEFT_RENDER_RENDERER_H
#define WEFT_RENDER_RENDERER_H

#include "src/render/bands.h"

#include <weft/damage.h>

/* It starts as zeros, with a blitter, workers and the two options set. */
typedef struct Renderer {
    Blitter blitter;
    Workers *workers;
    bool tracks_damage, dither;

    Box clip;
    WeftPalette palette;    /* of indices, on the target or the plane */
    const Matcher *matcher; /* NULL unless the frame is drawn on indices */
    Matching *matching;
    IndexPlane plane;
    Bands bands;

    Damage damage;
    WeftDamage changes;  /* of the last frame */
    WeftRect everything; /* the one change, without tracking */
} Renderer;

/* Between frames, sets the clip and the palette. */
void weft_renderer_aim(Renderer *renderer, Box clip, const WeftPalette *palette);

/* Has the next frame drawn whole. */
void weft_renderer_forget_picture(Renderer *renderer);

/* Starts a frame on pixels of this size and format; their address may change until it ends. */
WeftStatus weft_renderer_begin(Renderer *renderer, const WeftPixels *pixels);

/* Sorts and draws a list, the `last` of its frame or not, and adds to the passes and threads in
 * `stats`. It fails only for want of memory, and then draws what it can. With no list, it only
 * brings the plane and the target into step. */
WeftStatus weft_render(Renderer *renderer, DrawList *list, const WeftPixels *pixels, bool last,
                       WeftFrameStats *stats);

/* Ends a frame, and sets `changes`. After one that `failed`, the next is drawn whole. */
void weft_renderer_end(Renderer *renderer, bool failed);

/* Has the plane shown in the colours of a checked palette, or in its own if that is NULL. */
void weft_renderer_recolor(Renderer *renderer, const WeftPalette *palette);

/* Between frames, shows all of the plane again. */
WeftStatus weft_renderer_show(Renderer *renderer, const WeftPixels *pixels);

void weft_renderer_free(Renderer *renderer);

#endif
