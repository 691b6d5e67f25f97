/* Which texels of a sprite an upright draw shows: all that decides its pixels but its effects. */
#ifndef WEFT_SPRITE_SAMPLING_H
#define WEFT_SPRITE_SAMPLING_H

#include "blitters/op.h"
#include "src/base/hash.h"

/* The texture coordinate at the first pixel of a row or column, and from pixel to pixel. */
typedef struct Axis {
    uint32_t origin, step;
} Axis;

typedef enum SamplingKind {
    SAMPLING_UNSCALED,
    SAMPLING_FITTED, /* by points, with the whole crop laid over exactly the whole size */
    SAMPLING_POINT,
    SAMPLING_BILINEAR, /* plus a Refilter other than none: by points, with that refilter */
} SamplingKind;

/* A cache key, so it has no padding. */
typedef struct Sampling {
    SmallBox crop;     /* in the pixels of the zoom level */
    Axis across, down; /* they give u and v, or with a diagonal flip v and u */
    int16_t width, height;
    uint8_t fraction_bits;
    uint8_t level; /* a WeftZoom: normal, or zoomed out */
    uint8_t flip;  /* a WeftFlip; only its diagonal bit, unless it is unscaled or fitted */
    uint8_t kind;  /* a SamplingKind */
} Sampling;

/* Whether its pixels mix several texels of the sprite's own level. */
static inline bool weft_sampling_mixes(const Sampling *sampling) {
    return sampling->kind >= SAMPLING_BILINEAR;
}

static inline Refilter weft_sampling_refilter(const Sampling *sampling) {
    return (Refilter)weft_max(sampling->kind - SAMPLING_BILINEAR, REFILTER_NONE);
}

/* A crop at its own size. */
ALWAYS_INLINE Sampling weft_sampling_unscaled(Box crop, WeftFlip flip, WeftZoom level) {
    const bool swaps = flip & WEFT_FLIP_DIAGONAL;
    const int width = swaps ? weft_box_height(crop) : weft_box_width(crop);
    const int height = swaps ? weft_box_width(crop) : weft_box_height(crop);
    const Axis forward = {FIXED_ONE / 2, FIXED_ONE};
    const Axis left = {(uint32_t)width * FIXED_ONE - FIXED_ONE / 2, 0U - FIXED_ONE};
    const Axis up = {(uint32_t)height * FIXED_ONE - FIXED_ONE / 2, 0U - FIXED_ONE};
    return (Sampling){weft_small_box(crop),
                      flip & WEFT_FLIP_HORIZONTAL ? left : forward,
                      flip & WEFT_FLIP_VERTICAL ? up : forward,
                      (int16_t)width,
                      (int16_t)height,
                      FIXED_BITS,
                      (uint8_t)level,
                      (uint8_t)flip,
                      SAMPLING_UNSCALED};
}

/* That of a warp with no outline, over `bounds`. Those are cut to `clip`, which meets them, along
 * an axis on which they are far longer. */
Sampling weft_sampling_of_warp(const Warp *warp, WeftZoom level, Box *bounds, Box clip);

/* A flipped crop, point-sampled over `box`, which is cut likewise. */
Sampling weft_sampling_fitted(Box crop, WeftFlip flip, WeftZoom level, Box *box, Box clip);

/* Some rows of a sampling, from `top` on. */
Sampling weft_sampling_rows(const Sampling *sampling, int top, int rows);

/* With a refilter, it still needs its `colors`. */
Warp weft_sampling_warp(const Sampling *sampling, const Image *image);

/* The texels that it reads, in the sprite's own pixels; they may reach past its far edges. */
Box weft_sampling_reads(const Sampling *sampling);

/* The pixels that read a box of texels. The sampling is of the normal level, with no diagonal or
 * refilter. */
Box weft_sampling_readers(const Sampling *sampling, Box texels);

/* The bytes of a sampling. Made from its members, they stay in registers. */
typedef struct SamplingKey {
    uint64_t words[4];
} SamplingKey;

ALWAYS_INLINE SamplingKey weft_sampling_key(const Sampling *sampling) {
    _Static_assert(sizeof(Sampling) == sizeof(SamplingKey), "a sampling has no padding");
    const SmallBox crop = sampling->crop;
    return (SamplingKey){{(uint64_t)crop.left | (uint64_t)crop.top << 16 |
                              (uint64_t)crop.right << 32 | (uint64_t)crop.bottom << 48,
                          sampling->across.origin | (uint64_t)sampling->across.step << 32,
                          sampling->down.origin | (uint64_t)sampling->down.step << 32,
                          (uint64_t)sampling->width | (uint64_t)sampling->height << 16 |
                              (uint64_t)sampling->fraction_bits << 32 |
                              (uint64_t)sampling->level << 40 | (uint64_t)sampling->flip << 48 |
                              (uint64_t)sampling->kind << 56}};
}

ALWAYS_INLINE bool weft_sampling_has_key(const Sampling *sampling, SamplingKey key) {
    SamplingKey own;
    memcpy(&own, sampling, sizeof own);
    return ((own.words[0] ^ key.words[0]) | (own.words[1] ^ key.words[1]) |
            (own.words[2] ^ key.words[2]) | (own.words[3] ^ key.words[3])) == 0;
}

/* Shifting each word first lets its top bits reach all of the sum. */
ALWAYS_INLINE uint64_t weft_sampling_hash(const Sampling *sampling) {
    const SamplingKey key = weft_sampling_key(sampling);
    const uint64_t *at = key.words;
    return weft_hash(
        (at[0] ^ at[0] >> 31) * 0x9e3779b97f4a7c15U + (at[1] ^ at[1] >> 31) * 0xd6e8feb86659fd93U,
        (at[2] ^ at[2] >> 31) * 0xff51afd7ed558ccdU + (at[3] ^ at[3] >> 31) * 0xc2b2ae3d27d4eb4fU);
}

#endif
