/* How much of a scene a plug-in draws itself. Weft draws whatever it declines or is not offered. */
#ifndef WEFT_BENCH_SHARE_H
#define WEFT_BENCH_SHARE_H

#include "bench/scene.h"

typedef struct Share {
    /* Of the pixels that frame 0's draws change, the fraction that would be different without the
     * plug-in's. The clear is no draw. */
    double pixels;

    /* Of the art that it agrees to encode: the size of its own encodings, and of the raw pixels. */
    size_t encoded_bytes, rgba_bytes;
} Share;

/* `whole` is the scene's frame 0. */
WeftStatus bench_find_share(const Scene *scene, const WeftBlitter *plugin, const WeftPixels *whole,
                            Share *share);

#endif
