/* Back ends on SDL's own renderers, for a recording to be played on. They return NULL with the
 * error set if the renderer cannot start. A call that the renderer refuses fails the frame. */
#ifndef WEFT_BENCH_SDL_BACKEND_H
#define WEFT_BENCH_SDL_BACKEND_H

#include "src/dropin/backend/backend.h"

/* The software renderer, on XRGB8888 pixels that outlive it. It needs no display. */
Backend *bench_software_backend(const WeftPixels *screen);

typedef struct Driver {
    const char *name; /* valid until the program ends */
    int threads;      /* of the CPU, that it draws on */
} Driver;

/* The OpenGL renderer, on a texture in a hidden window. A driver that draws on the CPU gets that
 * many threads. */
Backend *bench_opengl_backend(int width, int height, int threads, Driver *driver);

#endif
