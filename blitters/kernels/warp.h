/* The kernel for turned and shaded images, which samples each pixel on its own. */
#ifndef WEFT_BLITTERS_KERNELS_WARP_H
#define WEFT_BLITTERS_KERNELS_WARP_H

#include "blitters/kernels/blender.h"

/* How texels are fetched; a constant, like Pipeline. */
typedef enum Fetch {
    FETCH_GATHER,
    FETCH_ANY, /* with a remap, a shading or straight alpha, or from a crop one texel wide */
} Fetch;

/* A warp's constants, as a Blender holds a blit's. */
typedef struct Sampler {
    const uint8_t *pixels; /* the crop's first */
    int pitch;
    int last_column, last_row;
    int fraction_bits;
    Vec alpha_bits;
    const Warp *warp;
    const Blender *blender;
} Sampler;

/* The texels that a vector of pixels samples. With the bilinear filter they are the upper left of
 * four, moved in from the last column and row so that all four lie in the crop. */
typedef struct Taps {
    Vec x, y;
    Vec across, down; /* the weights of the next column and row, for lerp */
} Taps;

ALWAYS_INLINE Vec linear_lanes(const Linear *linear, int x, int y) {
    return vec_add(vec_splat(weft_linear_at(linear, x, y)),
                   vec_times(vec_splat(linear->per_column), lane_numbers()));
}

/* Splits a coordinate into a texel and, if `weight` is given, the share of the next one. */
ALWAYS_INLINE Vec tap_along(Vec coordinate, int fraction_bits, int last, Vec *weight) {
    if (!weight) {
        return clamped(vec_shift_signed(coordinate, fraction_bits), vec_splat((uint32_t)last));
    }
    const Vec fine =
        clamped(vec_shift_signed(coordinate, fraction_bits - 8), vec_splat((uint32_t)last << 8));
    const Vec texel = vec_min(vec_shift_right(fine, 8), vec_splat((uint32_t)weft_max(last - 1, 0)));
    *weight = vec_lerp_weights(both_words(vec_subtract(fine, vec_shift_left(texel, 8))));
    return texel;
}

/* Upper left, upper right, lower left, lower right. */
ALWAYS_INLINE Vec interpolate(const Vec texels[4], const Taps *taps) {
    return narrow(lerp(lerp(widen(texels[0]), widen(texels[1]), taps->across),
                       lerp(widen(texels[2]), widen(texels[3]), taps->across), taps->down));
}

ALWAYS_INLINE Vec texel_offsets(const Sampler *sampler, Vec x, Vec y) {
    return vec_add(vec_times(y, vec_splat((uint32_t)sampler->pitch)), vec_shift_left(x, 2));
}

ALWAYS_INLINE ptrdiff_t next_row(const Sampler *sampler) {
    return sampler->last_row > 0 ? sampler->pitch : 0;
}

ALWAYS_INLINE Vec sample_gathered(bool bilinear, const Sampler *sampler, const Taps *taps) {
    const Vec offsets = texel_offsets(sampler, taps->x, taps->y);
    if (!bilinear) return vec_gather(sampler->pixels, offsets);
    Vec texels[4];
    vec_gather_pairs(sampler->pixels, offsets, &texels[0], &texels[1]);
    vec_gather_pairs(sampler->pixels + next_row(sampler), offsets, &texels[2], &texels[3]);
    return interpolate(texels, taps);
}

ALWAYS_INLINE Vec remapped_texels(const Sampler *sampler, Vec x, Vec y) {
    const Vec pixels = vec_gather(sampler->pixels, texel_offsets(sampler, x, y));
    if (!sampler->blender->remaps) return pixels;
    const Image *image = sampler->warp->image;
    const Box crop = sampler->warp->crop;
    const Tag *tags = image->tags + (ptrdiff_t)crop.top * image->width + crop.left;
    const Vec places = vec_add(vec_times(y, vec_splat((uint32_t)image->width)), x);
    const Vec pairs = vec_gather((const uint8_t *)tags, vec_shift_left(places, 1));
    return remapped(&sampler->blender->remap, pixels, masked(pairs, 0xffff));
}

ALWAYS_INLINE Vec sample_any(bool bilinear, const Sampler *sampler, const Taps *taps) {
    Vec texels[4];
    for (int i = 0; i < (bilinear ? 4 : 1); i++) {
        const uint32_t right = (i & 1) && sampler->last_column > 0;
        const uint32_t lower = (i & 2) && sampler->last_row > 0;
        texels[i] = remapped_texels(sampler, vec_add(taps->x, vec_splat(right)),
                                    vec_add(taps->y, vec_splat(lower)));
    }
    return bilinear ? interpolate(texels, taps) : texels[0];
}

ALWAYS_INLINE Vec shading_at(const Shading *shading, int x, int y) {
    Vec channels[4];
    for (int c = 3; c >= 0; c--) {
        const Vec value = vec_shift_signed(linear_lanes(&shading->channels[c], x, y), 16);
        channels[c] = clamped(value, c == 3 || shading->straight ? vec_splat(255) : channels[3]);
    }
    return narrow((Wide){vec_or(channels[0], vec_shift_left(channels[2], 16)),
                         vec_or(channels[1], vec_shift_left(channels[3], 16))});
}

/* The loop's constants. */
typedef struct WarpLoop {
    Pipeline pipeline;
    Fetch fetch;
    bool bilinear;
} WarpLoop;

ALWAYS_INLINE Vec source_at(WarpLoop loop, const Sampler *sampler, const Taps *taps, WeftPoint at) {
    if (loop.fetch == FETCH_GATHER) {
        return vec_or(sample_gathered(loop.bilinear, sampler, taps), sampler->alpha_bits);
    }
    const Warp *warp = sampler->warp;
    const Vec sampled = vec_or(sample_any(loop.bilinear, sampler, taps), sampler->alpha_bits);
    const Vec source = converted(sampler->blender, sampled, warp->image->straight);
    if (!warp->shading) return source;
    const Vec shade = shading_at(warp->shading, at.x, at.y);
    return modulated(source, converted(sampler->blender, shade, warp->shading->straight));
}

ALWAYS_INLINE void warp_row(WarpLoop loop, const Sampler *sampler, const Linear uv[2],
                            uint8_t *target, WeftPoint at, int count) {
    const int bits = sampler->fraction_bits;
    Vec u = linear_lanes(&uv[0], at.x, at.y);
    Vec v = linear_lanes(&uv[1], at.x, at.y);
    Taps taps = {.across = vec_splat(0), .down = vec_splat(0)};
    for (;; count -= LANES, target += VEC_BYTES, at.x += LANES) {
        taps.x = tap_along(u, bits, sampler->last_column, loop.bilinear ? &taps.across : NULL);
        taps.y = tap_along(v, bits, sampler->last_row, loop.bilinear ? &taps.down : NULL);
        const Vec source = source_at(loop, sampler, &taps, at);
        if (count <= LANES) {
            put(loop.pipeline, sampler->blender, target, source, some_lanes(count));
            return;
        }
        put(loop.pipeline, sampler->blender, target, source, ALL_LANES);
        u = vec_add(u, vec_splat(uv[0].per_column * LANES));
        v = vec_add(v, vec_splat(uv[1].per_column * LANES));
    }
}

ALWAYS_INLINE Sampler sampler_of(const Warp *warp, const Blender *blender) {
    const Image *image = warp->image;
    return (Sampler){.pixels = weft_image_at(image, warp->crop.left, warp->crop.top),
                     .pitch = image->pitch,
                     .last_column = warp->crop.right - warp->crop.left - 1,
                     .last_row = warp->crop.bottom - warp->crop.top - 1,
                     .fraction_bits = warp->fraction_bits,
                     .alpha_bits = vec_splat(image->alpha_bits),
                     .warp = warp,
                     .blender = blender};
}

ALWAYS_INLINE void warp_rows(WarpLoop loop, const Blit *blit, const Warp *warp, const Span *rows) {
    const Blit area = *blit;
    const Blender blender = sprite_blender(blit, warp->image->tags);
    const Linear uv[] = {warp->u, warp->v};
    const Sampler sampler = sampler_of(warp, &blender);
    for (int y = 0; y < area.height; y++) {
        const Span span = rows[y];
        if (span.left >= span.right) continue;
        warp_row(loop, &sampler, uv, area.target + y * area.pitch + (ptrdiff_t)span.left * 4,
                 (WeftPoint){area.skip_left + span.left, area.skip_top + y},
                 span.right - span.left);
    }
}

ALWAYS_INLINE void warp_fetched(Fetch fetch, bool bilinear, const Blit *blit, const Warp *warp,
                                const Span *rows) {
    const Pipeline pipeline = fetch == FETCH_ANY ? PIPELINE_ANY : sprite_pipeline(blit);
    if (pipeline == PIPELINE_OVER) {
        warp_rows((WarpLoop){PIPELINE_OVER, fetch, bilinear}, blit, warp, rows);
    } else if (fetch == FETCH_GATHER && !bilinear && pipeline == PIPELINE_TINT) {
        warp_rows((WarpLoop){PIPELINE_TINT, fetch, bilinear}, blit, warp, rows);
    } else {
        warp_rows((WarpLoop){PIPELINE_ANY, fetch, bilinear}, blit, warp, rows);
    }
}

ALWAYS_INLINE Fetch fetch_for(bool bilinear, const Blit *blit, const Warp *warp) {
    const bool thin = bilinear && warp->crop.right - warp->crop.left == 1;
    const bool converts = warp->image->straight != blit->effects->straight;
    const bool remaps = blit->effects->remap && warp->image->tags;
    return thin || converts || remaps || warp->shading ? FETCH_ANY : FETCH_GATHER;
}

ALWAYS_INLINE void warp_filtered(bool bilinear, const Blit *blit, const Warp *warp,
                                 const Span *rows) {
    if (fetch_for(bilinear, blit, warp) == FETCH_ANY) {
        warp_fetched(FETCH_ANY, bilinear, blit, warp, rows);
    } else {
        warp_fetched(FETCH_GATHER, bilinear, blit, warp, rows);
    }
}

NEVER_INLINE void draw_affine(const Blit *blit, const Warp *warp, const Span *rows) {
    if (warp->bilinear) {
        warp_filtered(true, blit, warp, rows);
    } else {
        warp_filtered(false, blit, warp, rows);
    }
}

#endif
