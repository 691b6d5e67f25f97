/* Triangles. */
#include "src/dropin/renderer.h"

#include <string.h>

/* One property of each vertex, in the program's memory at any alignment. */
typedef struct Strided {
    const void *first;
    int stride;
} Strided;

typedef struct Geometry {
    Strided positions, colors, coordinates;
    int vertex_count;
    const void *indices; /* NULL to take the vertices in order */
    int index_count, index_size;
} Geometry;

/* The vertices that the indices use. */
typedef struct Range {
    uint32_t first, last;
} Range;

static const void *element(Strided array, uint32_t index) {
    return (const uint8_t *)array.first + (ptrdiff_t)index * array.stride;
}

static SDL_FPoint pair_at(Strided array, uint32_t index) {
    SDL_FPoint pair;
    memcpy(&pair, element(array, index), sizeof pair);
    return pair;
}

static int check_arguments(const Geometry *geometry, bool textured) {
    if (!geometry->positions.first) return fail_parameter("xy");
    if (!geometry->colors.first) return fail_parameter("color");
    if (textured && !geometry->coordinates.first) return fail_parameter("uv");
    if (geometry->index_count % 3 != 0) {
        return fail_parameter(geometry->indices ? "num_indices" : "num_vertices");
    }
    const int size = geometry->index_size;
    if (geometry->indices && size != 1 && size != 2 && size != 4) {
        return fail_parameter("size_indices");
    }
    return 0;
}

static int check_coordinates(const Geometry *geometry) {
    for (int i = 0; i < geometry->vertex_count; i++) {
        const SDL_FPoint uv = pair_at(geometry->coordinates, (uint32_t)i);
        if (uv.x < 0 || uv.y < 0 || uv.x > 1 || uv.y > 1) {
            return real_sdl()->SetError("Values of 'uv' out of bounds %f %f at %d/%d", uv.x, uv.y,
                                        i, geometry->vertex_count);
        }
    }
    return 0;
}

static uint32_t index_at(const Geometry *geometry, size_t position) {
    if (!geometry->indices) return (uint32_t)position;
    if (geometry->index_size == 2) return ((const uint16_t *)geometry->indices)[position];
    if (geometry->index_size == 4) return ((const uint32_t *)geometry->indices)[position];
    return ((const uint8_t *)geometry->indices)[position];
}

/* Programs pass one large array of vertices to many calls, so the indices are made to count from
 * the first vertex that they use. */
static Range gather_indices(const Geometry *geometry, uint32_t *indices) {
    const size_t count = (size_t)geometry->index_count;
    Range range = {UINT32_MAX, 0};
    for (size_t i = 0; i < count; i++) {
        const uint32_t index = index_at(geometry, i);
        range = (Range){SDL_min(range.first, index), SDL_max(range.last, index)};
        indices[i] = index;
    }
    for (size_t i = 0; range.first > 0 && i < count; i++) indices[i] -= range.first;
    return range;
}

static void gather_vertices(const Geometry *geometry, Range range, Placement placement,
                            const SDL_Texture *texture, WeftVertex *vertices) {
    const WeftArea size = texture ? weft_area_from_rect(texture->bounds) : (WeftArea){0};
    for (uint32_t i = range.first; i <= range.last; i++) {
        const SDL_FPoint position = pair_at(geometry->positions, i);
        const SDL_FPoint uv = texture ? pair_at(geometry->coordinates, i) : (SDL_FPoint){0};
        const SDL_Color *color = element(geometry->colors, i);
        *vertices++ = (WeftVertex){placement.origin.x + position.x * placement.scale.x,
                                   placement.origin.y + position.y * placement.scale.y,
                                   color_from_sdl(*color), uv.x * size.width, uv.y * size.height};
    }
}

static int draw(SDL_Renderer *renderer, const SDL_Texture *texture, const Geometry *geometry) {
    if (texture && !renderer_owns(renderer, texture)) return -1;
    if (check_arguments(geometry, texture != NULL) != 0) return -1;
    if (geometry->vertex_count < 3 || geometry->index_count <= 0) return 0;
    if (texture && check_coordinates(geometry) != 0) return -1;

    const size_t index_count = (size_t)geometry->index_count;
    uint32_t *indices = scratch_reserve(&renderer->indices, index_count, sizeof *indices);
    if (!indices) return -1;
    const Range range = gather_indices(geometry, indices);
    if (range.last >= (uint32_t)geometry->vertex_count) {
        return real_sdl()->SetError("Values of 'indices' out of bounds");
    }
    const size_t vertex_count = (size_t)(range.last - range.first) + 1;
    WeftVertex *vertices = scratch_reserve(&renderer->vertices, vertex_count, sizeof *vertices);
    if (!vertices) return -1;
    gather_vertices(geometry, range, *renderer_prepare(renderer), texture, vertices);

    /* The vertices' colours take the place of the draw colour and of the texture's modulation. */
    Brush brush = texture ? texture->brush : renderer->brush;
    brush.color = WEFT_WHITE;
    const Mesh mesh = {vertices, vertex_count, indices, index_count};
    renderer->backend->mesh(renderer->backend, &brush, &mesh);
    return 0;
}

/* SDL 2.0.18 declares the same four bytes as an int. */
#if SDL_VERSION_ATLEAST(2, 0, 20)
typedef SDL_Color RawColor;
#else
typedef int RawColor;
#endif

int SDL_RenderGeometryRaw(SDL_Renderer *renderer, SDL_Texture *texture, const float *xy,
                          int xy_stride, const RawColor *color, int color_stride, const float *uv,
                          int uv_stride, int num_vertices, const void *indices, int num_indices,
                          int size_indices) {
    if (!is_renderer(renderer)) {
        return real_sdl()->RenderGeometryRaw(renderer, texture, xy, xy_stride, color, color_stride,
                                             uv, uv_stride, num_vertices, indices, num_indices,
                                             size_indices);
    }
    const Geometry geometry = {.positions = {xy, xy_stride},
                               .colors = {color, color_stride},
                               .coordinates = {uv, uv_stride},
                               .vertex_count = num_vertices,
                               .indices = indices,
                               .index_count = indices ? num_indices : num_vertices,
                               .index_size = size_indices};
    return draw(renderer, texture, &geometry);
}

int SDL_RenderGeometry(SDL_Renderer *renderer, SDL_Texture *texture, const SDL_Vertex *vertices,
                       int num_vertices, const int *indices, int num_indices) {
    if (!is_renderer(renderer)) {
        return real_sdl()->RenderGeometry(renderer, texture, vertices, num_vertices, indices,
                                          num_indices);
    }
    if (!vertices) return fail_parameter("vertices");
    const int stride = sizeof *vertices;
    const void *colors = &vertices->color;
    return SDL_RenderGeometryRaw(renderer, texture, &vertices->position.x, stride, colors, stride,
                                 &vertices->tex_coord.x, stride, num_vertices, indices, num_indices,
                                 sizeof *indices);
}
