/* What it takes to get a scene's art ready to draw. */
#ifndef WEFT_BENCH_LOADING_H
#define WEFT_BENCH_LOADING_H

#include "bench/scene.h"

#define IMAGE_FILE_LIMIT ((size_t)1 << 30)

/* Both are 0 for a scene that has no files. */
typedef struct Loading {
    double decode_seconds; /* from the bytes of all its image files to pixels */
    double encode_seconds; /* from pixels to encoded sprites, in a new cache */
} Loading;

/* Gives the scene a PNG file for each piece of its art. */
WeftStatus bench_scene_make_files(Scene *scene);

/* Times the two steps by turns, and keeps the best time of each. */
WeftStatus bench_time_loading(const Scene *scene, const WeftBlitter *blitter, Loading *loading);

#endif
