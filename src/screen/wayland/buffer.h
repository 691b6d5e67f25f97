/* A copy of the screen's pixels in memory that the compositor shares. */
#ifndef WEFT_SCREEN_WAYLAND_BUFFER_H
#define WEFT_SCREEN_WAYLAND_BUFFER_H

#include "src/screen/rects.h"
#include "src/screen/wayland/connection.h"

/* It starts zeroed, and must not move. */
typedef struct Buffer {
    Proxy *proxy; /* NULL until it is first filled */
    WeftPixels pixels;
    bool busy;      /* from when it is attached until the compositor releases it */
    RectList stale; /* where it differs from the screen's pixels */
} Buffer;

/* Makes a buffer that is not busy equal to XRGB8888 pixels, of the same size as the last time. */
WeftStatus weft_buffer_fill(Buffer *buffer, const Connection *connection, const WeftPixels *pixels);

/* Leaves it zeroed. It may be busy: the compositor has its own mapping. */
void weft_buffer_free(Buffer *buffer, const Connection *connection);

#endif
