/* A scene's draws in perspective, for Weft. */
#ifndef WEFT_BENCH_WEFT_SLANTED_H
#define WEFT_BENCH_WEFT_SLANTED_H

#include "bench/scene.h"

/* `sprites` has one for each piece of art. */
void bench_weft_draw_slanted(WeftCanvas *canvas, WeftSprite *const *sprites, const Scene *scene,
                             Frame frame);

#endif
