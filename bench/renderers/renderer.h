/* What draws a scene's frames: Weft, a peer, or a yardstick. */
#ifndef WEFT_BENCH_RENDERER_H
#define WEFT_BENCH_RENDERER_H

#include "bench/picture.h"
#include "bench/scene.h"

/* One way of drawing one scene. */
typedef struct Job {
    const Scene *scene;
    WeftPixels target;
    int setup; /* an index into the renderer's setups */
    int threads;
    const WeftBlitter *blitter; /* for Weft */
    const char *held_to; /* NULL, or the blitter whose instructions are all that a peer may use */
} Job;

enum {
    MAX_SETUPS = 6
};

typedef struct Renderer {
    const char *name;

    /* Names for the ways to use it, of which the fastest counts. None means that there is one. */
    const char *setups[MAX_SETUPS];
    bool threaded;

    const char *(*version)(void); /* of a peer */
    bool (*can_draw)(const Job *job);
    bool (*can_be_held_to)(const char *blitter); /* NULL if it never can */
    Difference (*tolerance)(const Job *job);     /* NULL if it draws no picture */

    /* Prepares the job in a zeroed state, which goes to `close` also after a failure. The job
     * outlives it. Both are NULL if there is no state. */
    size_t state_size;
    WeftStatus (*open)(void *state, const Job *job);

    /* Draws a whole frame; the target holds it on return. NULL if the peer was not installed when
     * the program was built. */
    WeftStatus (*draw)(void *state, const Job *job, int number);
    void (*close)(void *state, const Job *job);
} Renderer;

extern const Renderer bench_weft;
extern const Renderer bench_sdl2, bench_pixman, bench_blend2d, bench_cairo, bench_libyuv;
extern const Renderer bench_memcpy, bench_memset;

/* What a peer's stretch may differ by: each has its own sample positions and weights. */
#define STRETCH_TOLERANCE ((Difference){255, 6})

/* Draws frame 0 into a new picture, with no damage tracking. Its data is for free(), also after a
 * failure. */
WeftStatus bench_weft_picture(const Scene *scene, const WeftBlitter *blitter, WeftPixels *picture);

/* What the cache holds in a state of bench_weft. */
WeftCacheStats bench_weft_cache_stats(const void *state);

bool bench_is_built_in(const WeftBlitter *blitter);

static inline bool bench_is_palette_remap(const WeftBlitter *blitter) {
    return blitter == weft_blitter_find("palette-remap");
}

#endif
