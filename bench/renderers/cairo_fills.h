/* A scene's art, gradients and patterns as Cairo's. They are made once. */
#ifndef WEFT_BENCH_CAIRO_FILLS_H
#define WEFT_BENCH_CAIRO_FILLS_H

#include "bench/scene.h"

#ifdef BENCH_CAIRO
#include <cairo.h>

typedef struct Sources {
    cairo_surface_t **images; /* one for each piece of art */
    cairo_pattern_t **fills;  /* one for each shape; NULL if the scene has no fills */
} Sources;

/* The scene has no conic gradient. */
Sources bench_cairo_sources_create(const Scene *scene);
void bench_cairo_sources_destroy(const Scene *scene, Sources sources);
#endif

#endif
