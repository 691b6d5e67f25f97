/* A canvas that takes a back end's draws: the screen's, or a texture's. */
#ifndef WEFT_DROPIN_SINK_H
#define WEFT_DROPIN_SINK_H

#include "src/dropin/backend/backend.h"

typedef struct Sink {
    WeftCanvas *canvas;
    bool open;    /* its frame has begun */
    size_t draws; /* in that frame */
    struct Sink *next_open;

    /* The canvas's state, so that a draw sets only what differs. */
    WeftRect clip;
    SDL_BlendMode blend;
    WeftColor tint;
    WeftFilter filter;
} Sink;

/* Gives a sink its canvas. False if that is NULL, or on failure; the sink owns it either way. */
bool weft_sink_equip(Sink *sink, WeftCanvas *canvas);

/* A sink that draws on a sprite, or NULL with the error set. */
Sink *weft_sink_create(WeftSprite *sprite, const WeftCanvasOptions *options);
void weft_sink_destroy(Sink *sink);

/* Begins the canvas's frame. */
WeftStatus weft_sink_begin(Sink *sink);

/* The rest is for a sink whose frame has begun. `sprite` is that of the brush's texture. */
void weft_sink_clip(Sink *sink, WeftRect clip);
void weft_sink_fill(Sink *sink, const Brush *brush, const WeftArea *areas, size_t count);
void weft_sink_copy(Sink *sink, const Brush *brush, WeftSprite *sprite, const Copy *copy);
void weft_sink_mesh(Sink *sink, const Brush *brush, WeftSprite *sprite, const Mesh *mesh);

#endif
