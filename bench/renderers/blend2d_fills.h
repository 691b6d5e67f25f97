/* A scene's gradients and patterns as Blend2D's. They are made once, so their tables are too. */
#ifndef WEFT_BENCH_BLEND2D_FILLS_H
#define WEFT_BENCH_BLEND2D_FILLS_H

#include "bench/scene.h"

#ifdef BENCH_BLEND2D
#include <blend2d/blend2d.h>

typedef union FillStyle {
    BLGradientCore gradient;
    BLPatternCore pattern;
} FillStyle;

/* One for each shape; NULL if the scene has no fills. `images` are the scene's art. */
FillStyle *bench_blend2d_fills_create(const Scene *scene, const BLImageCore *images);
void bench_blend2d_fills_destroy(const Scene *scene, FillStyle *styles);

void bench_blend2d_fill(BLContextCore *context, const Shape *shape, const FillStyle *style);

/* Blend2D clips only to rectangles. On a plain ground, the quickest way to the picture of a clipped
 * scene is to draw it all, and then this: the ground again, outside the window. */
void bench_blend2d_frame_window(BLContextCore *context, const Scene *scene);
#endif

#endif
