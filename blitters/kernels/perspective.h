/* The kernel for warps that have perspective or smooth edges. A group of vectors goes through one
 * short loop for each stage: locate, sample, put. The common cases have a single loop instead. */
#ifndef WEFT_BLITTERS_KERNELS_PERSPECTIVE_H
#define WEFT_BLITTERS_KERNELS_PERSPECTIVE_H

#include "blitters/kernels/filters.h"
#include "blitters/kernels/rows.h"
#include "blitters/kernels/warp.h"

/* The texture coordinates of a vector of pixels. */
typedef struct Coordinates {
    Vec u, v;
} Coordinates;

enum {
    SLOTS = 48,
    SLOTS_AHEAD = 3
};

/* A vector of a span. */
typedef struct Slot {
    WeftPoint at; /* from the op's corner */
    int count;
} Slot;

typedef struct SlotGroup {
    Coordinates coordinates[SLOTS];
    Vec colors[SLOTS];
    Slot slots[SLOTS];
    int size;
} SlotGroup;

/* A place in a row, and the piece that holds it. */
typedef struct Walk {
    Coordinates next;  /* what that piece gives the next vector */
    Coordinates steps; /* from one pixel to the next */
    int end, bits;     /* of the piece */
    Knot knot;         /* at its end */
    uint64_t u, v, w;  /* the perspective's functions at column 0 */
} Walk;

ALWAYS_INLINE Knot knot_of_column(const Walk *walk, const Perspective *perspective, int x) {
    return weft_knot_from((int64_t)(walk->u + perspective->u.per_column * (uint64_t)x),
                          (int64_t)(walk->v + perspective->v.per_column * (uint64_t)x),
                          (int64_t)(walk->w + perspective->w.per_column * (uint64_t)x));
}

/* Moves on to the next piece, for the vector that starts at `at`. Returns each lane's distance from
 * the start of the piece. */
ALWAYS_INLINE Vec enter_piece(Walk *walk, const Perspective *perspective, WeftPoint at) {
    const int start = walk->end;
    if (start % (1 << SECTION_BITS) == 0) walk->bits = weft_piece_bits(perspective, start, at.y);
    walk->end += 1 << walk->bits;
    const Knot from = walk->knot;
    walk->knot = knot_of_column(walk, perspective, walk->end);
    const Ramp u = weft_ramp(from.u, walk->knot.u, walk->bits);
    const Ramp v = weft_ramp(from.v, walk->knot.v, walk->bits);
    const Vec distances = vec_add(lane_numbers(), vec_splat((uint32_t)(at.x - start)));
    walk->steps = (Coordinates){vec_splat(u.step), vec_splat(v.step)};
    walk->next = (Coordinates){vec_add(vec_splat(u.start), vec_times(walk->steps.u, distances)),
                               vec_add(vec_splat(v.start), vec_times(walk->steps.v, distances))};
    return distances;
}

ALWAYS_INLINE Walk start_walk(const Perspective *perspective, WeftPoint at) {
    Walk walk = {.bits = weft_piece_bits(perspective, at.x, at.y),
                 .u = (uint64_t)weft_wide_at(&perspective->u, 0, at.y),
                 .v = (uint64_t)weft_wide_at(&perspective->v, 0, at.y),
                 .w = (uint64_t)weft_wide_at(&perspective->w, 0, at.y)};
    walk.end = at.x & -(1 << walk.bits);
    walk.knot = knot_of_column(&walk, perspective, walk.end);
    return walk;
}

/* The coordinates of the next `count` pixels, 1 to LANES. */
ALWAYS_INLINE Coordinates walk_on(Walk *walk, const Perspective *perspective, WeftPoint at,
                                  int count) {
    Coordinates here = walk->next;
    while (walk->end < at.x + count) {
        const Vec before = masked(enter_piece(walk, perspective, at), 1U << 31);
        here = (Coordinates){vec_if_zero(before, walk->next.u, here.u),
                             vec_if_zero(before, walk->next.v, here.v)};
    }
    const int lane_bits = weft_highest_bit(LANES);
    walk->next = (Coordinates){vec_add(walk->next.u, vec_shift_left(walk->steps.u, lane_bits)),
                               vec_add(walk->next.v, vec_shift_left(walk->steps.v, lane_bits))};
    return here;
}

NEVER_INLINE void locate_in_pieces(Perspective perspective, SlotGroup *group) {
    Walk walk = start_walk(&perspective, group->slots[0].at);
    for (int i = 0; i < group->size; i++) {
        const Slot slot = group->slots[i];
        if (i > 0 && slot.at.y != group->slots[i - 1].at.y) {
            walk = start_walk(&perspective, slot.at);
        }
        group->coordinates[i] = walk_on(&walk, &perspective, slot.at, slot.count);
    }
}

ALWAYS_INLINE Vec wide_lanes(const WideLinear *linear, WeftPoint at) {
    const Linear low = {(uint32_t)linear->origin, (uint32_t)linear->per_column,
                        (uint32_t)linear->per_row};
    return linear_lanes(&low, at.x, at.y);
}

ALWAYS_INLINE Vec high_words(Vec low, Vec high) {
    return vec_or(vec_shift_right(low, 16), masked(high, 0xffff0000U));
}

ALWAYS_INLINE Vec ramp_at(Ramp ramp, Vec distances) {
    return vec_add(vec_splat(ramp.start), vec_times(vec_splat(ramp.step), distances));
}

/* By weft_divide_words. */
ALWAYS_INLINE Coordinates divided_at(const Perspective *perspective, WeftPoint at) {
    const Vec w = wide_lanes(&perspective->w, at);
    Vec words = high_words(wide_lanes(&perspective->u, at), wide_lanes(&perspective->v, at));
    Vec e = high_words(w, w);
    UNROLLED for (int step = 0; step < WORD_STEPS; step++) {
        words = vec_add(words, vec_times_high(words, e));
        e = vec_times_high(e, e);
    }
    return (Coordinates){ramp_at(perspective->of_words[0], masked(words, 0xffff)),
                         ramp_at(perspective->of_words[1], vec_shift_right(words, 16))};
}

NEVER_INLINE void locate_in_words(Perspective perspective, SlotGroup *group) {
    for (int i = 0; i < group->size; i++) {
        group->coordinates[i] = divided_at(&perspective, group->slots[i].at);
    }
}

NEVER_INLINE void locate_evenly(Linear u, Linear v, SlotGroup *group) {
    for (int i = 0; i < group->size; i++) {
        const WeftPoint at = group->slots[i].at;
        group->coordinates[i] =
            (Coordinates){linear_lanes(&u, at.x, at.y), linear_lanes(&v, at.x, at.y)};
    }
}

/* As tap_along, for a fraction of a crop that repeats. The texel may be the last. */
ALWAYS_INLINE Vec tap_around(Vec coordinate, int fraction_bits, int last, Vec *weight) {
    const Vec fine =
        vec_times(vec_shift_right(coordinate, 32 - fraction_bits), vec_splat((uint32_t)last + 1));
    if (weight) {
        *weight =
            vec_lerp_weights(both_words(masked(vec_shift_right(fine, fraction_bits - 8), 255)));
    }
    return vec_shift_right(fine, fraction_bits);
}

ALWAYS_INLINE Vec following(Vec texels, int last) {
    return vec_if_equal(texels, vec_splat((uint32_t)last), vec_splat(0),
                        vec_add(texels, vec_splat(1)));
}

/* The bilinear filter on a crop that repeats. */
ALWAYS_INLINE Vec sample_around(Fetch fetch, const Sampler *sampler, const Taps *taps) {
    const Vec right = following(taps->x, sampler->last_column);
    const Vec lower = following(taps->y, sampler->last_row);
    Vec texels[4];
    if (fetch == FETCH_GATHER && !vec_any(vec_shift_right(vec_subtract(right, vec_splat(1)), 31))) {
        vec_gather_pairs(sampler->pixels, texel_offsets(sampler, taps->x, taps->y), &texels[0],
                         &texels[1]);
        vec_gather_pairs(sampler->pixels, texel_offsets(sampler, taps->x, lower), &texels[2],
                         &texels[3]);
        return interpolate(texels, taps);
    }
    Vec single[4];
    for (int i = 0; i < 4; i++) {
        single[i] = remapped_texels(sampler, i & 1 ? right : taps->x, i & 2 ? lower : taps->y);
    }
    return interpolate(single, taps);
}

ALWAYS_INLINE Taps taps_at(bool bilinear, const Sampler *sampler, bool repeats, Coordinates at) {
    const int bits = sampler->fraction_bits;
    Taps taps = {.across = vec_splat(0), .down = vec_splat(0)};
    if (repeats) {
        taps.x = tap_around(at.u, bits, sampler->last_column, bilinear ? &taps.across : NULL);
        taps.y = tap_around(at.v, bits, sampler->last_row, bilinear ? &taps.down : NULL);
    } else {
        taps.x = tap_along(at.u, bits, sampler->last_column, bilinear ? &taps.across : NULL);
        taps.y = tap_along(at.v, bits, sampler->last_row, bilinear ? &taps.down : NULL);
    }
    return taps;
}

ALWAYS_INLINE bool repeats_crop(const Warp *warp) {
    return warp->perspective && warp->perspective->repeats;
}

NEVER_INLINE void sample_points(const Warp *warp, SlotGroup *group) {
    const Sampler sampler = sampler_of(warp, NULL);
    const bool repeats = repeats_crop(warp);
    const int size = group->size;
    _Alignas(VEC_BYTES) int32_t offsets[SLOTS][LANES];
    for (int i = 0; i < size; i++) {
        const Taps taps = taps_at(false, &sampler, repeats, group->coordinates[i]);
        vec_store(offsets[i], texel_offsets(&sampler, taps.x, taps.y));
    }
    for (int i = 0; i < size; i++) {
        group->colors[i] = vec_or(vec_gather_at(sampler.pixels, offsets[i]), sampler.alpha_bits);
    }
}

NEVER_INLINE void sample_mixed(const Warp *warp, SlotGroup *group) {
    const Sampler sampler = sampler_of(warp, NULL);
    const int size = group->size;
    _Alignas(VEC_BYTES) int32_t offsets[SLOTS][LANES];
    Taps taps[SLOTS];
    for (int i = 0; i < size; i++) {
        taps[i] = taps_at(true, &sampler, false, group->coordinates[i]);
        vec_store(offsets[i], texel_offsets(&sampler, taps[i].x, taps[i].y));
    }
    for (int i = 0; i < size; i++) {
        Vec texels[4];
        vec_gather_pairs_at(sampler.pixels, offsets[i], &texels[0], &texels[1]);
        vec_gather_pairs_at(sampler.pixels + next_row(&sampler), offsets[i], &texels[2],
                            &texels[3]);
        group->colors[i] = vec_or(interpolate(texels, &taps[i]), sampler.alpha_bits);
    }
}

NEVER_INLINE void sample_anyhow(const Blit *blit, const Warp *warp, SlotGroup *group) {
    const Blender blender = sprite_blender(blit, warp->image->tags);
    const Sampler sampler = sampler_of(warp, &blender);
    const bool repeats = repeats_crop(warp);
    for (int i = 0; i < group->size; i++) {
        const Taps taps = taps_at(warp->bilinear, &sampler, repeats, group->coordinates[i]);
        const Vec sampled = repeats && warp->bilinear ? sample_around(FETCH_ANY, &sampler, &taps)
                                                      : sample_any(warp->bilinear, &sampler, &taps);
        group->colors[i] =
            converted(&blender, vec_or(sampled, sampler.alpha_bits), warp->image->straight);
    }
}

/* From 0 to 255. */
ALWAYS_INLINE Vec rim_coverage(const Rim *rim, WeftPoint at) {
    Vec shares[2];
    for (int i = 0; i < 2; i++) {
        const Vec one = vec_splat(1U << RIM_BITS);
        const Vec sum = vec_add(vec_min(linear_lanes(&rim->sides[i], at.x, at.y), one),
                                vec_min(linear_lanes(&rim->sides[i + 2], at.x, at.y), one));
        shares[i] = clamped(vec_shift_signed(vec_subtract(sum, one), RIM_BITS - 8), vec_splat(255));
    }
    return vec_divide_words(vec_times_words(shares[0], shares[1]));
}

static void find_coverage(const Rim *rim, WeftPoint at, int count, uint8_t *coverage) {
    for (int x = 0; x < count; x += LANES) {
        uint32_t lanes[LANES];
        vec_store(lanes, rim_coverage(rim, (WeftPoint){at.x + x, at.y}));
        for (int i = 0; i < LANES; i++) coverage[x + i] = (uint8_t)lanes[i];
    }
}

ALWAYS_INLINE void put_within(Pipeline pipeline, const Blender *blender, const Rim *rim,
                              uint8_t *target, Vec source, WeftPoint at, Lanes lanes) {
    if (!rim) {
        put(pipeline, blender, target, source, lanes);
        return;
    }
    const Vec pixels = recolored(pipeline, blender, source);
    store_lanes(
        target,
        covered(pipeline, blender, pixels, rim_coverage(rim, at), load_lanes(target, lanes)),
        lanes);
}

/* A branch on a slot's count is hard to predict, so it is left out where lanes can be masked. */
ALWAYS_INLINE void put_slot(Pipeline pipeline, const Blender *blender, const Rim *rim,
                            const Blit *blit, Slot slot, Vec source) {
#ifdef VEC_MASKS_LANES
    const bool branches = false;
#else
    const bool branches = pipeline != PIPELINE_ANY;
#endif
    uint8_t *target = blit->target + (slot.at.y - blit->skip_top) * blit->pitch +
                      (ptrdiff_t)(slot.at.x - blit->skip_left) * 4;
    if (branches && slot.count == LANES) {
        put_within(pipeline, blender, rim, target, source, slot.at, ALL_LANES);
    } else {
        put_within(pipeline, blender, rim, target, source, slot.at, some_lanes(slot.count));
    }
}

ALWAYS_INLINE void put_slots(Pipeline pipeline, const Blit *blit, const Rim *rim,
                             const SlotGroup *group) {
    const Blit area = *blit;
    const Blender blender = sprite_blender(blit, NULL);
    for (int i = 0, size = group->size; i < size; i++) {
        put_slot(pipeline, &blender, rim, &area, group->slots[i], group->colors[i]);
    }
}

NEVER_INLINE void put_group(const Blit *blit, const Warp *warp, const SlotGroup *group) {
    if (sprite_pipeline(blit) != PIPELINE_OVER) {
        put_slots(PIPELINE_ANY, blit, warp->rim, group);
    } else if (warp->rim) {
        const Rim rim = *warp->rim;
        put_slots(PIPELINE_OVER, blit, &rim, group);
    } else {
        put_slots(PIPELINE_OVER, blit, NULL, group);
    }
}

/* Whether a warp in perspective is drawn with source-over, and nothing else. */
ALWAYS_INLINE bool is_plain_perspective(const Blit *blit, const Warp *warp) {
    return warp->perspective && !warp->rim && sprite_pipeline(blit) == PIPELINE_OVER &&
           fetch_for(warp->bilinear, blit, warp) == FETCH_GATHER;
}

/* Locating runs some slots ahead, so that its long chain of instructions hides behind the loads. */
NEVER_INLINE void draw_points_in_words(const Blit *blit, const Warp *warp, const SlotGroup *group) {
    const Blit area = *blit;
    const Perspective perspective = *warp->perspective;
    const Blender blender = sprite_blender(blit, NULL);
    const Sampler sampler = sampler_of(warp, NULL);
    _Alignas(VEC_BYTES) int32_t offsets[SLOTS][LANES];
    for (int i = 0, size = group->size; i < size + SLOTS_AHEAD; i++) {
        if (i < size) {
            const Taps taps =
                taps_at(false, &sampler, false, divided_at(&perspective, group->slots[i].at));
            vec_store(offsets[i], texel_offsets(&sampler, taps.x, taps.y));
        }
        if (i < SLOTS_AHEAD) continue;
        const Vec texels = vec_gather_at(sampler.pixels, offsets[i - SLOTS_AHEAD]);
        put_slot(PIPELINE_OVER, &blender, NULL, &area, group->slots[i - SLOTS_AHEAD],
                 vec_or(texels, sampler.alpha_bits));
    }
}

NEVER_INLINE void draw_slots(const Blit *blit, const Warp *warp, SlotGroup *group) {
    if (is_plain_perspective(blit, warp) && warp->perspective->in_words && !warp->bilinear) {
        draw_points_in_words(blit, warp, group);
        return;
    }
    if (!warp->perspective) {
        locate_evenly(warp->u, warp->v, group);
    } else if (warp->perspective->in_words) {
        locate_in_words(*warp->perspective, group);
    } else {
        locate_in_pieces(*warp->perspective, group);
    }
    if (fetch_for(warp->bilinear, blit, warp) == FETCH_ANY ||
        (warp->bilinear && repeats_crop(warp))) {
        sample_anyhow(blit, warp, group);
    } else if (!warp->bilinear) {
        sample_points(warp, group);
    } else {
        sample_mixed(warp, group);
    }
    put_group(blit, warp, group);
}

NEVER_INLINE void draw_slanted(const Blit *blit, const Warp *warp, const Span *rows) {
    SlotGroup group;
    int size = 0;
    for (int y = 0; y < blit->height; y++) {
        const Span span = rows[y];
        for (int x = span.left; x < span.right; x += LANES) {
            group.slots[size++] =
                (Slot){{blit->skip_left + x, blit->skip_top + y}, weft_min(span.right - x, LANES)};
            if (size < SLOTS) continue;
            group.size = size;
            draw_slots(blit, warp, &group);
            size = 0;
        }
    }
    group.size = size;
    if (size > 0) draw_slots(blit, warp, &group);
}

ALWAYS_INLINE void walk_row(WarpLoop loop, const Sampler *sampler, const Perspective *perspective,
                            uint8_t *target, WeftPoint at, int count) {
    Walk walk = start_walk(perspective, at);
    for (; count > 0; count -= LANES, target += VEC_BYTES, at.x += LANES) {
        const Taps taps = taps_at(loop.bilinear, sampler, perspective->repeats,
                                  walk_on(&walk, perspective, at, weft_min(count, LANES)));
        const Vec texels = loop.bilinear && perspective->repeats
                               ? sample_around(FETCH_GATHER, sampler, &taps)
                               : sample_gathered(loop.bilinear, sampler, &taps);
        put(loop.pipeline, sampler->blender, target, vec_or(texels, sampler->alpha_bits),
            count >= LANES ? ALL_LANES : some_lanes(count));
    }
}

ALWAYS_INLINE void walk_rows(WarpLoop loop, const Blit *blit, const Warp *warp, const Span *rows) {
    const Blit area = *blit;
    const Perspective perspective = *warp->perspective;
    const Blender blender = sprite_blender(blit, NULL);
    const Sampler sampler = sampler_of(warp, &blender);
    for (int y = 0; y < area.height; y++) {
        const Span span = rows[y];
        if (span.left >= span.right) continue;
        walk_row(
            loop, &sampler, &perspective, area.target + y * area.pitch + (ptrdiff_t)span.left * 4,
            (WeftPoint){area.skip_left + span.left, area.skip_top + y}, span.right - span.left);
    }
}

NEVER_INLINE void draw_plain_pieces(const Blit *blit, const Warp *warp, const Span *rows) {
    const bool opaque = warp->image->opaque;
    if (warp->bilinear && opaque) {
        walk_rows((WarpLoop){PIPELINE_STORE, FETCH_GATHER, true}, blit, warp, rows);
    } else if (warp->bilinear) {
        walk_rows((WarpLoop){PIPELINE_OVER, FETCH_GATHER, true}, blit, warp, rows);
    } else if (opaque) {
        walk_rows((WarpLoop){PIPELINE_STORE, FETCH_GATHER, false}, blit, warp, rows);
    } else {
        walk_rows((WarpLoop){PIPELINE_OVER, FETCH_GATHER, false}, blit, warp, rows);
    }
}

static void draw_warp(const Blit *blit, const Warp *warp, const Span *rows) {
    if (is_plain_perspective(blit, warp) && !warp->perspective->in_words) {
        draw_plain_pieces(blit, warp, rows);
    } else if (warp->perspective || warp->rim) {
        draw_slanted(blit, warp, rows);
    } else {
        draw_affine(blit, warp, rows);
    }
}

#endif
