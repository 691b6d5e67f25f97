/* A scene's labels for Blend2D, which has no glyph cache of its own. */
#ifndef WEFT_BENCH_BLEND2D_TEXT_H
#define WEFT_BENCH_BLEND2D_TEXT_H

#include "bench/scene.h"

#ifdef BENCH_BLEND2D
#include <blend2d/blend2d.h>

typedef struct Lettering Lettering;

/* Shapes the labels. With `masks`, each glyph is also drawn into an 8-bit mask, once for each size
 * and quarter of a pixel as in Weft's cache; without, outlines are filled in every frame. The
 * result is for bench_lettering_destroy also after a failure, and the scene outlives it. */
BLResult bench_lettering_create(const Scene *scene, bool masks, Lettering **lettering);
void bench_lettering_destroy(Lettering *lettering);

void bench_lettering_draw(const Lettering *lettering, BLContextCore *context, WeftPoint drift);
#endif

#endif
