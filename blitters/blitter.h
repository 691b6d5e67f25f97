/* Which kernels stand behind a public blitter. */
#ifndef WEFT_BLITTERS_BLITTER_H
#define WEFT_BLITTERS_BLITTER_H

#include "blitters/kernels.h"

typedef struct Blitter {
    const WeftBlitter *face; /* as users know it */
    const Kernels *kernels;  /* for a plug-in or `palette-remap`, the fastest */
    bool indexed;            /* draws through an 8-bit plane, whatever the target */
} Blitter;

/* The kernels that are fastest on this CPU. */
const Kernels *weft_fastest_kernels(void);

/* Looks up a built-in blitter or checks a user's; NULL means the fastest. Errors name `call`. */
WeftStatus weft_blitter_resolve(const WeftBlitter *face, const char *call, Blitter *blitter);

#endif
