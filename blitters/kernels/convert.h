/* Kernels that take rows to and from other pixel formats. */
#ifndef WEFT_BLITTERS_KERNELS_CONVERT_H
#define WEFT_BLITTERS_KERNELS_CONVERT_H

#include "blitters/kernels/blender.h"

/* Odd sizes and the ends of rows go through memory, a lane at a time. */
ALWAYS_INLINE Vec load_packed(const uint8_t *packed, int bytes, int count) {
    if (bytes == 4) return vec_load_part(packed, count);
    if (bytes == 2 && count == LANES) return vec_load_words(packed);
    if (bytes == 1 && count == LANES) return vec_load_bytes(packed);
    uint32_t lanes[LANES] = {0};
    for (int i = 0; i < count; i++, packed += bytes) memcpy(&lanes[i], packed, (size_t)bytes);
    return vec_load(lanes);
}

ALWAYS_INLINE void store_packed(uint8_t *packed, Vec bits, int bytes, int count) {
    if (bytes == 4) {
        vec_store_part(packed, bits, count);
    } else if (bytes == 2 && count == LANES) {
        vec_store_words(packed, bits);
    } else {
        uint32_t lanes[LANES];
        vec_store(lanes, bits);
        for (int i = 0; i < count; i++, packed += bytes) memcpy(packed, &lanes[i], (size_t)bytes);
    }
}

ALWAYS_INLINE Vec rescaled(Vec value, uint32_t factor, Vec threshold) {
    return vec_shift_right(vec_add(vec_times(value, vec_splat(factor)), threshold), 16);
}

ALWAYS_INLINE Vec unpacked_channel(const Packing *packing, Vec bits, int c) {
    const Channel *channel = &packing->channels[c];
    Vec value = masked(vec_shift_right(bits, channel->shift), channel->max);
    if (!packing->whole_bytes) {
        value = rescaled(value, channel->widen, vec_splat(THRESHOLD_NEAREST));
    }
    return vec_shift_left(value, 8 * c);
}

ALWAYS_INLINE Vec packed_channel(const Packing *packing, Vec pixels, Vec thresholds, int c) {
    const Channel *channel = &packing->channels[c];
    const Vec value = vec_shift_right(pixels, 8 * c);
    return vec_shift_left(packing->whole_bytes
                              ? masked(value, channel->max)
                              : rescaled(masked(value, 255), channel->narrow, thresholds),
                          channel->shift);
}

/* Puts the two bytes of a pixel in the order of the packing's masks, or back. */
ALWAYS_INLINE Vec in_byte_order(int bytes, const Packing *packing, Vec bits) {
    if (bytes != 2 || !packing->swapped) return bits;
    return vec_or(masked(vec_shift_right(bits, 8), 0xff), vec_shift_left(masked(bits, 0xff), 8));
}

/* The one channel that a format keeps, in all four. */
ALWAYS_INLINE Vec kept_channel(Keeps keeps, Vec pixels) {
    const Vec value = keeps == KEEPS_GREY ? grey_of(pixels) : vec_shift_right(pixels, 24);
    const Vec twice = vec_or(value, vec_shift_left(value, 8));
    return vec_or(twice, vec_shift_left(twice, 16));
}

ALWAYS_INLINE void unpack_sized(int bytes, Packing packing, const uint8_t *packed, uint8_t *pixels,
                                int count) {
    for (ptrdiff_t x = 0; x < count; x += LANES) {
        const int lanes = weft_min(count - (int)x, LANES);
        const Vec bits =
            in_byte_order(bytes, &packing, load_packed(packed + x * bytes, bytes, lanes));
        const Vec low =
            vec_or(unpacked_channel(&packing, bits, 0), unpacked_channel(&packing, bits, 1));
        const Vec high =
            vec_or(unpacked_channel(&packing, bits, 2), unpacked_channel(&packing, bits, 3));
        vec_store_part(pixels + x * 4, vec_or(vec_or(low, high), vec_splat(packing.alpha_bits)),
                       lanes);
    }
}

static void unpack(const Packing *packing, const uint8_t *packed, uint8_t *pixels, int count) {
    switch (packing->bytes) {
    case 1: unpack_sized(1, *packing, packed, pixels, count); break;
    case 2: unpack_sized(2, *packing, packed, pixels, count); break;
    case 3: unpack_sized(3, *packing, packed, pixels, count); break;
    default: unpack_sized(4, *packing, packed, pixels, count); break;
    }
}

ALWAYS_INLINE void pack_sized(int bytes, Packing packing, const uint8_t *pixels, uint8_t *packed,
                              int count, const uint32_t *four) {
    const Vec order = masked(lane_numbers(), 3);
    for (ptrdiff_t x = 0; x < count; x += LANES) {
        const int lanes = weft_min(count - (int)x, LANES);
        Vec source = vec_load_part(pixels + x * 4, lanes);
        if (bytes == 1 && packing.keeps != KEEPS_COLOR) {
            source = kept_channel(packing.keeps, source);
        }
        const Vec thresholds = vec_permute(vec_load_part(four + x % 4, weft_min(LANES, 4)), order);
        const Vec low = vec_or(packed_channel(&packing, source, thresholds, 0),
                               packed_channel(&packing, source, thresholds, 1));
        const Vec high = vec_or(packed_channel(&packing, source, thresholds, 2),
                                packed_channel(&packing, source, thresholds, 3));
        const Vec bits = vec_or(vec_or(low, high), vec_splat(packing.spare_bits));
        store_packed(packed + x * bytes, in_byte_order(bytes, &packing, bits), bytes, lanes);
    }
}

static void pack(const Packing *packing, const uint8_t *pixels, uint8_t *packed, int count,
                 const uint32_t *thresholds) {
    switch (packing->bytes) {
    case 1: pack_sized(1, *packing, pixels, packed, count, thresholds); break;
    case 2: pack_sized(2, *packing, pixels, packed, count, thresholds); break;
    case 3: pack_sized(3, *packing, pixels, packed, count, thresholds); break;
    default: pack_sized(4, *packing, pixels, packed, count, thresholds); break;
    }
}

static void expand(const uint32_t *colors, const uint8_t *indices, uint8_t *pixels, int count) {
    /* A copy that the stores cannot alias, so that it may stay in registers. */
    _Alignas(VEC_BYTES) uint32_t table[WEFT_PALETTE_SIZE];
    memcpy(table, colors, sizeof table);
    ptrdiff_t x = 0;
    for (; x + LANES <= count; x += LANES) {
        vec_store(pixels + x * 4, vec_look_up(table, vec_load_bytes(indices + x)));
    }
    for (; x < count; x++) memcpy(pixels + x * 4, &table[indices[x]], 4);
}

#endif
