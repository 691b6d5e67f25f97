/* The temporary file that `weft record` shares with the drop-in in the program. It starts with a
 * Spool, which both map, and goes on with the records of the finished frames. Since the command
 * compresses and saves them, they outlive the program, and the drop-in needs no compressor. */
#ifndef WEFT_RECORDING_SPOOL_H
#define WEFT_RECORDING_SPOOL_H

#include <stdatomic.h>
#include <stdint.h>

/* Holds the file's path. */
#define SPOOL_VARIABLE "WEFT_SPOOL"

/* Changes with the struct, or with RECORDING_VERSION. */
#define SPOOL_SIGNATURE UINT64_C(0x7765667473706c31)

typedef struct Spool {
    uint64_t signature;
    int frames;  /* to record */
    int32_t key; /* the SDL_Keycode that ends the waiting */

    atomic_bool waiting; /* for the key or the signal */
    atomic_int skip;     /* the frames that are yet to pass, once it is not waiting */

    atomic_bool has_renderer, has_window;
    atomic_bool taken; /* by the renderer that first finished a recorded frame */
    atomic_uint size;  /* of the records */
    atomic_bool ended;
    char cause[128]; /* why it ended early, or ""; set before `ended` */
} Spool;

#endif
