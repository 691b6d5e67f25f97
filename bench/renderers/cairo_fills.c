#include "bench/renderers/cairo_fills.h"

#include <stdlib.h>

#ifdef BENCH_CAIRO

static cairo_surface_t *image_of(const Art *art) {
    cairo_surface_t *image = cairo_image_surface_create(
        bench_art_is_opaque(art) ? CAIRO_FORMAT_RGB24 : CAIRO_FORMAT_ARGB32, art->width,
        art->height);
    if (cairo_surface_status(image) != CAIRO_STATUS_SUCCESS) return image;
    bench_art_export(art, ART_PREMULTIPLIED, cairo_image_surface_get_data(image),
                     cairo_image_surface_get_stride(image));
    cairo_surface_mark_dirty(image);
    return image;
}

static cairo_pattern_t *gradient_of(FillKind kind, const Fill *fill) {
    const WeftVector at = fill->center;
    cairo_pattern_t *gradient =
        kind == FILL_LINEAR
            ? cairo_pattern_create_linear(fill->from.x, fill->from.y, fill->to.x, fill->to.y)
            : cairo_pattern_create_radial(at.x, at.y, 0, at.x, at.y, fill->radius);
    for (int i = 0; i < fill->stop_count; i++) {
        const WeftColor color = fill->stops[i].color;
        cairo_pattern_add_color_stop_rgba(gradient, fill->stops[i].offset,
                                          (color >> 16 & 255) / 255.0, (color >> 8 & 255) / 255.0,
                                          (color & 255) / 255.0, (color >> 24) / 255.0);
    }
    return gradient;
}

static cairo_pattern_t *pattern_of(cairo_surface_t *image, WeftTransform to) {
    cairo_pattern_t *pattern = cairo_pattern_create_for_surface(image);
    cairo_matrix_t matrix = {to.a, to.b, to.c, to.d, to.tx, to.ty};
    (void)cairo_matrix_invert(&matrix);
    cairo_pattern_set_matrix(pattern, &matrix);
    cairo_pattern_set_extend(pattern, CAIRO_EXTEND_REPEAT);
    cairo_pattern_set_filter(pattern, CAIRO_FILTER_BILINEAR);
    return pattern;
}

Sources bench_cairo_sources_create(const Scene *scene) {
    Sources sources = {bench_allocate(scene->art_count, sizeof(cairo_surface_t *)), NULL};
    for (int i = 0; i < scene->art_count; i++) sources.images[i] = image_of(&scene->art[i]);
    if (!scene->fills) return sources;
    sources.fills = bench_allocate(scene->shape_count, sizeof(cairo_pattern_t *));
    for (int i = 0; i < scene->shape_count; i++) {
        const Fill *fill = &scene->fills[i];
        sources.fills[i] = scene->look.fill == FILL_PATTERN
                               ? pattern_of(sources.images[fill->art], fill->transform)
                               : gradient_of(scene->look.fill, fill);
    }
    return sources;
}

void bench_cairo_sources_destroy(const Scene *scene, Sources sources) {
    for (int i = 0; sources.fills && i < scene->shape_count; i++) {
        cairo_pattern_destroy(sources.fills[i]);
    }
    for (int i = 0; i < scene->art_count; i++) cairo_surface_destroy(sources.images[i]);
    free(sources.fills);
    free(sources.images);
}

#endif
