/* The kernels that feed a shader, and draw what it returns. */
#ifndef WEFT_BLITTERS_KERNELS_SHADING_H
#define WEFT_BLITTERS_KERNELS_SHADING_H

#include "blitters/kernels/perspective.h"
#include "blitters/kernels/shaders.h"

/* Writes `first + clamp(coordinate >> bits, 0, last)` along a row. */
ALWAYS_INLINE void list_texels(Vec coordinates, uint32_t step, int bits, Span texels, int count,
                               int32_t *to) {
    for (int x = 0; x < count; x += LANES) {
        const Vec texel = tap_along(coordinates, bits, texels.right - texels.left - 1, NULL);
        vec_store(to + x, vec_add(texel, vec_splat((uint32_t)texels.left)));
        coordinates = vec_add(coordinates, vec_splat(step * LANES));
    }
}

static void find_texels(const Warp *warp, WeftPoint at, int count, int32_t *u, int32_t *v) {
    if (!warp) {
        for (int x = 0; x < count; x += LANES) {
            vec_store(u + x, vec_add(vec_splat((uint32_t)(at.x + x)), lane_numbers()));
            vec_store(v + x, vec_splat((uint32_t)at.y));
        }
        return;
    }
    const int bits = warp->fraction_bits;
    const Vec half = vec_splat(warp->bilinear ? 1U << (bits - 1) : 0);
    list_texels(vec_add(linear_lanes(&warp->u, at.x, at.y), half), warp->u.per_column, bits,
                (Span){warp->crop.left, warp->crop.right}, count, u);
    list_texels(vec_add(linear_lanes(&warp->v, at.x, at.y), half), warp->v.per_column, bits,
                (Span){warp->crop.top, warp->crop.bottom}, count, v);
}

/* What a shader is given of one row. */
typedef struct ShadedRow {
    _Alignas(VEC_BYTES) uint32_t pixels[IMAGE_COLUMNS + SHADED_PADDING];
    int32_t u[IMAGE_COLUMNS + SHADED_PADDING], v[IMAGE_COLUMNS + SHADED_PADDING];
} ShadedRow;

/* The step from one row to the next. It draws the shaded row and fetches the next in one loop, so
 * that reading the image overlaps with writing the target. */
typedef struct Exchange {
    uint8_t *target;
    const uint8_t *source;
    Vec source_bits, v;
    Blender blender;
} Exchange;

ALWAYS_INLINE void fetch_lanes(const Exchange *exchange, ShadedRow *row, ptrdiff_t x, Lanes lanes) {
    vec_store(row->pixels + x,
              vec_or(load_lanes(exchange->source + x * 4, lanes), exchange->source_bits));
    vec_store(row->v + x, exchange->v);
}

/* A shader seldom makes holes in an opaque image, so then it pays to test for them. */
ALWAYS_INLINE void exchange_row(const Exchange *exchange, bool was_opaque, ShadedRow *row,
                                int count) {
    ptrdiff_t x = 0;
    for (; was_opaque && x + 2 * (ptrdiff_t)LANES <= count; x += 2 * (ptrdiff_t)LANES) {
        const Vec first = vec_load_once(row->pixels + x);
        const Vec second = vec_load_once(row->pixels + x + LANES);
        if (!is_opaque(vec_and(first, second))) break;
        vec_store(exchange->target + x * 4, first);
        vec_store(exchange->target + x * 4 + VEC_BYTES, second);
        fetch_lanes(exchange, row, x, ALL_LANES);
        fetch_lanes(exchange, row, x + LANES, ALL_LANES);
    }
    for (; x + LANES <= count; x += LANES) {
        put(PIPELINE_OVER, &exchange->blender, exchange->target + x * 4, vec_load(row->pixels + x),
            ALL_LANES);
        fetch_lanes(exchange, row, x, ALL_LANES);
    }
    if (x == count) return;
    const Lanes rest = some_lanes(count - (int)x);
    put(PIPELINE_OVER, &exchange->blender, exchange->target + x * 4, vec_load(row->pixels + x),
        rest);
    fetch_lanes(exchange, row, x, rest);
}

static void shade_image(const Blit *given, const Image *given_image, Shade *shade, WeftPoint at) {
    const Blit blit = *given;
    const Image image = *given_image;
    ShadedRow row;
    Exchange exchange = {.source = weft_image_at(&image, blit.skip_left, blit.skip_top),
                         .source_bits = vec_splat(image.alpha_bits),
                         .v = vec_splat((uint32_t)blit.skip_top),
                         .blender = {.alpha_bits = vec_splat(blit.alpha_bits), .sets_alpha = true}};
    for (int x = 0; x < blit.width; x += LANES) {
        fetch_lanes(&exchange, &row, x, lanes_left(blit.width - x));
        vec_store(row.u + x, vec_add(vec_splat((uint32_t)(blit.skip_left + x)), lane_numbers()));
    }
    /* A load waits long for a partial store, so the built-in shaders get whole vectors. */
    const bool padded = shade == dissolve || shade == scanlines || shade == posterize;
    const int count = padded ? (blit.width + LANES - 1) & -LANES : blit.width;
    WeftShaderSpan span = {row.pixels, count, at.x, at.y, row.u, row.v, blit.effects->parameters};
    for (int y = 0; y < blit.height; y++, span.y++) {
        for (int x = 0; blit.color != WEFT_WHITE && x < count; x += LANES) {
            vec_store(row.pixels + x, modulated(vec_load(row.pixels + x), vec_splat(blit.color)));
        }
        shade(&span);
        exchange.target = blit.target + y * blit.pitch;
        if (y + 1 < blit.height) exchange.source += image.pitch;
        exchange.v = vec_splat((uint32_t)(blit.skip_top + y + 1));
        exchange_row(&exchange, image.opaque, &row, blit.width);
    }
}

static const ShadingKernels shading_kernels = {
    .dissolve = dissolve,
    .scanlines = scanlines,
    .posterize = posterize,
    .find_texels = find_texels,
    .find_coverage = find_coverage,
    .shade_image = shade_image,
};

#endif
