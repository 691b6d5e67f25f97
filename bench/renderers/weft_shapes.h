/* A scene's shapes, through Weft's calls. */
#ifndef WEFT_BENCH_WEFT_SHAPES_H
#define WEFT_BENCH_WEFT_SHAPES_H

#include "bench/scene.h"

/* Each shape with the call that is made for it. */
void bench_weft_draw_shapes(WeftCanvas *canvas, const Scene *scene, WeftPath *const *paths,
                            WeftSprite *const *sprites);

/* One for each of the scene's. A failure shows when the path is drawn. */
WeftPath **bench_weft_paths_create(const Scene *scene);
void bench_weft_paths_destroy(const Scene *scene, WeftPath **paths);

#endif
