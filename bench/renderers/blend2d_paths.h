/* A scene's paths as Blend2D's, which are built once and drawn at an origin. */
#ifndef WEFT_BENCH_BLEND2D_PATHS_H
#define WEFT_BENCH_BLEND2D_PATHS_H

#ifdef BENCH_BLEND2D

#include "bench/scene.h"

#include <blend2d/blend2d.h>

/* One for each of the scene's. Blend2D 0.21 ignores its dash pattern, so dashes are cut here, and
 * that takes none of its time. This also sets the context's caps and joins if there are any. */
BLPathCore *bench_blend2d_paths_create(const Scene *scene, BLContextCore *context);
void bench_blend2d_paths_destroy(const Scene *scene, BLPathCore *paths);

void bench_blend2d_draw_path(BLContextCore *context, const Shape *shape, const BLPathCore *paths);

#endif

#endif
