/* The kernel for scaled, turned and shaded images. */
#ifndef WEFT_BLITTERS_KERNELS_WARP_H
#define WEFT_BLITTERS_KERNELS_WARP_H

#include "blitters/kernels/blender.h"

/* How texels are fetched; a constant, like Pipeline. */
typedef enum Fetch {
    FETCH_GATHER,
    FETCH_WINDOW, /* upright and not shrunk: a vector's texels lie side by side in one row */
    FETCH_ANY,    /* with a remap or a shading, or from a crop one texel wide */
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
    Vec across, down; /* the weights of the next column and row: 0 to 256, in both words */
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
    *weight = both_words(vec_subtract(fine, vec_shift_left(texel, 8)));
    return texel;
}

ALWAYS_INLINE Vec lerp_words(Vec from, Vec to, Vec weight) {
    const Vec rest = vec_subtract(vec_splat(0x01000100U), weight);
    const Vec sum = vec_add(vec_times_words(from, rest), vec_times_words(to, weight));
    return vec_high_bytes(vec_add(sum, vec_splat(0x00800080U)));
}

ALWAYS_INLINE Wide lerp(Wide from, Wide to, Vec weight) {
    return (Wide){lerp_words(from.blue_red, to.blue_red, weight),
                  lerp_words(from.green_alpha, to.green_alpha, weight)};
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

/* `lowest` is the coordinate of the lane that samples furthest left, and `row` is the upper one. */
ALWAYS_INLINE Vec sample_window(bool bilinear, const Sampler *sampler, const Taps *taps,
                                const uint8_t *row, uint32_t lowest) {
    const int starts = sampler->last_column + (bilinear ? 0 : 1);
    const int count = weft_min(starts, LANES);
    const int first =
        weft_min(weft_max((int32_t)lowest >> sampler->fraction_bits, 0), starts - count);
    const uint8_t *window = row + (ptrdiff_t)first * 4;
    const Vec at = vec_subtract(taps->x, vec_splat((uint32_t)first));
    if (!bilinear) return vec_permute(vec_load_part(window, count), at);
    const uint8_t *below = window + next_row(sampler);
    const Vec texels[] = {vec_permute(vec_load_part(window, count), at),
                          vec_permute(vec_load_part(window + 4, count), at),
                          vec_permute(vec_load_part(below, count), at),
                          vec_permute(vec_load_part(below + 4, count), at)};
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

ALWAYS_INLINE Wide shading_at(const Shading *shading, int x, int y) {
    Vec channels[4];
    for (int c = 3; c >= 0; c--) {
        const Vec value = vec_shift_signed(linear_lanes(&shading->channels[c], x, y), 16);
        channels[c] = clamped(value, c == 3 ? vec_splat(255) : channels[3]);
    }
    return (Wide){vec_or(channels[0], vec_shift_left(channels[2], 16)),
                  vec_or(channels[1], vec_shift_left(channels[3], 16))};
}

/* The loop's constants. */
typedef struct WarpLoop {
    Pipeline pipeline;
    Fetch fetch;
    bool bilinear;
} WarpLoop;

ALWAYS_INLINE void warp_row(WarpLoop loop, const Blender *blender, const Sampler *sampler,
                            const Linear uv[2], uint8_t *target, WeftPoint at, int count) {
    const int bits = sampler->fraction_bits;
    const uint32_t u_step = uv[0].per_column * LANES;
    Vec u = linear_lanes(&uv[0], at.x, at.y);
    Vec v = linear_lanes(&uv[1], at.x, at.y);
    Taps taps = {.across = vec_splat(0), .down = vec_splat(0)};
    taps.y = tap_along(v, bits, sampler->last_row, loop.bilinear ? &taps.down : NULL);

    const int top = (int)weft_clamp((int32_t)weft_linear_at(&uv[1], at.x, at.y) >> bits, 0,
                                    weft_max(sampler->last_row - loop.bilinear, 0));
    const uint8_t *row = sampler->pixels + (ptrdiff_t)top * sampler->pitch;
    uint32_t lowest = weft_linear_at(&uv[0], at.x + ((int32_t)u_step < 0 ? LANES - 1 : 0), at.y);

    for (;; count -= LANES, target += VEC_BYTES, at.x += LANES, lowest += u_step) {
        taps.x = tap_along(u, bits, sampler->last_column, loop.bilinear ? &taps.across : NULL);
        Vec source;
        switch (loop.fetch) {
        case FETCH_GATHER: source = sample_gathered(loop.bilinear, sampler, &taps); break;
        case FETCH_WINDOW:
            source = sample_window(loop.bilinear, sampler, &taps, row, lowest);
            break;
        default: source = sample_any(loop.bilinear, sampler, &taps); break;
        }
        source = vec_or(source, sampler->alpha_bits);
        if (loop.fetch == FETCH_ANY && sampler->warp->shading) {
            source = multiply(source, shading_at(sampler->warp->shading, at.x, at.y));
        }
        if (count <= LANES) {
            put(loop.pipeline, blender, target, source, some_lanes(count));
            return;
        }
        put(loop.pipeline, blender, target, source, ALL_LANES);
        u = vec_add(u, vec_splat(u_step));
        if (loop.fetch == FETCH_WINDOW) continue;
        v = vec_add(v, vec_splat(uv[1].per_column * LANES));
        taps.y = tap_along(v, bits, sampler->last_row, loop.bilinear ? &taps.down : NULL);
    }
}

ALWAYS_INLINE void warp_rows(WarpLoop loop, const Blit *blit, const Warp *warp, const Span *rows) {
    const Blit area = *blit;
    const Image *image = warp->image;
    const Blender blender = sprite_blender(blit, image->tags);
    const Linear uv[] = {warp->u, warp->v};
    const Sampler sampler = {.pixels = weft_image_at(image, warp->crop.left, warp->crop.top),
                             .pitch = image->pitch,
                             .last_column = warp->crop.right - warp->crop.left - 1,
                             .last_row = warp->crop.bottom - warp->crop.top - 1,
                             .fraction_bits = warp->fraction_bits,
                             .alpha_bits = vec_splat(image->alpha_bits),
                             .warp = warp,
                             .blender = &blender};
    for (int y = 0; y < area.height; y++) {
        const Span span = rows[y];
        if (span.left >= span.right) continue;
        warp_row(
            loop, &blender, &sampler, uv, area.target + y * area.pitch + (ptrdiff_t)span.left * 4,
            (WeftPoint){area.skip_left + span.left, area.skip_top + y}, span.right - span.left);
    }
}

ALWAYS_INLINE void warp_fetched(Fetch fetch, bool bilinear, const Blit *blit, const Warp *warp,
                                const Span *rows) {
    const Pipeline pipeline = fetch == FETCH_ANY ? PIPELINE_ANY : sprite_pipeline(blit);
    if (fetch == FETCH_WINDOW && pipeline == PIPELINE_OVER && warp->image->opaque) {
        warp_rows((WarpLoop){PIPELINE_STORE, fetch, bilinear}, blit, warp, rows);
    } else if (pipeline == PIPELINE_OVER) {
        warp_rows((WarpLoop){PIPELINE_OVER, fetch, bilinear}, blit, warp, rows);
    } else if (fetch == FETCH_GATHER && !bilinear && pipeline == PIPELINE_TINT) {
        warp_rows((WarpLoop){PIPELINE_TINT, fetch, bilinear}, blit, warp, rows);
    } else {
        warp_rows((WarpLoop){PIPELINE_ANY, fetch, bilinear}, blit, warp, rows);
    }
}

ALWAYS_INLINE void warp_filtered(bool bilinear, const Blit *blit, const Warp *warp,
                                 const Span *rows) {
    const int32_t step = (int32_t)warp->u.per_column;
    const int32_t one = 1 << warp->fraction_bits;
    const bool thin = bilinear && warp->crop.right - warp->crop.left == 1;
    if (thin || warp->shading || (blit->effects->remap && warp->image->tags)) {
        warp_fetched(FETCH_ANY, bilinear, blit, warp, rows);
    } else if (!warp->outlined && warp->v.per_column == 0 && step >= -one && step <= one) {
        warp_fetched(FETCH_WINDOW, bilinear, blit, warp, rows);
    } else {
        warp_fetched(FETCH_GATHER, bilinear, blit, warp, rows);
    }
}

static void draw_warp(const Blit *blit, const Warp *warp, const Span *rows) {
    if (warp->bilinear) {
        warp_filtered(true, blit, warp, rows);
    } else {
        warp_filtered(false, blit, warp, rows);
    }
}

#endif
