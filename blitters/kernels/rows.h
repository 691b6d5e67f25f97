/* Kernels that work along rows: fills, plain images and long runs. */
#ifndef WEFT_BLITTERS_KERNELS_ROWS_H
#define WEFT_BLITTERS_KERNELS_ROWS_H

#include "blitters/kernels/blender.h"

/* Where a row's pixels come from. `solid` is a constant, and so is `straight` but in PIPELINE_ANY.
 */
typedef struct Row {
    bool solid, straight;
    Vec bits; /* the colour if solid, otherwise to be set in each pixel */
    const uint8_t *pixels;
    const Tag *tags;
} Row;

ALWAYS_INLINE Vec row_pixels(const Row *row, ptrdiff_t x, Lanes lanes) {
    return row->solid ? row->bits : vec_or(row->bits, load_lanes(row->pixels + x * 4, lanes));
}

ALWAYS_INLINE void put_from_row(Pipeline pipeline, const Blender *blender, uint8_t *target,
                                const Row *row, ptrdiff_t x, Lanes lanes) {
    Vec source = row_pixels(row, x, lanes);
    if (pipeline == PIPELINE_ANY && blender->remaps) {
        source = remapped(&blender->remap, source, vec_load_words(row->tags + x));
    }
    if (pipeline == PIPELINE_ANY && !row->solid) {
        source = converted(blender, source, row->straight);
    } else if (row->straight) {
        /* Render targets and uploads are mostly opaque or empty, in long stretches. */
        if (!vec_any(masked(source, ALPHA_BITS))) return;
        if (pipeline == PIPELINE_OVER && is_opaque(source)) {
            store_lanes(target + x * 4, source, lanes);
            return;
        }
        source = premultiplied(source);
    }
    put(pipeline, blender, target + x * 4, source, lanes);
}

/* From this length, aligning the stores saves more than the extra step costs. */
enum {
    ALIGNED_ROW = 8 * LANES
};

/* A CPU's own prefetching stops at the end of a page. A copy is faster without this. */
ALWAYS_INLINE void prefetch_next_page(Pipeline pipeline, const Row *row, int x) {
    if (pipeline != PIPELINE_STORE && !row->solid) weft_prefetch(row->pixels, (size_t)x * 4 + 4096);
}

ALWAYS_INLINE Vec filled(Pipeline pipeline, const Blender *blender, const uint8_t *target,
                         Vec color) {
    if (pipeline == PIPELINE_STORE) return vec_or(color, blender->alpha_bits);
    return blended(pipeline, blender, color, vec_load_once(target));
}

/* For at least a vector of pixels. The two ends are whole vectors, which may overlap the rest: they
 * are read before it is written. */
ALWAYS_INLINE void fill_row(Pipeline pipeline, const Blender *blender, uint8_t *target, Vec color,
                            int count) {
    uint8_t *last = target + (ptrdiff_t)(count - LANES) * 4;
    const Vec ends[] = {filled(pipeline, blender, target, color),
                        filled(pipeline, blender, last, color)};
    const size_t skew = count >= ALIGNED_ROW ? (uintptr_t)target % VEC_BYTES / 4 * 4 : 0;
    for (uint8_t *at = target + VEC_BYTES - skew; at < last; at += VEC_BYTES) {
        vec_store(at, filled(pipeline, blender, at, color));
    }
    vec_store(target, ends[0]);
    vec_store(last, ends[1]);
}

ALWAYS_INLINE void put_row(Pipeline pipeline, const Blender *blender, uint8_t *target,
                           const Row *row, int count) {
    if (row->solid && (pipeline == PIPELINE_STORE || pipeline == PIPELINE_FILL)) {
        if (count >= LANES) {
            fill_row(pipeline, blender, target, row->bits, count);
        } else {
            put_from_row(pipeline, blender, target, row, 0, some_lanes(count));
        }
        return;
    }
    int x = count >= ALIGNED_ROW ? (int)(-(uintptr_t)target % VEC_BYTES / 4) : 0;
    if (x > 0) put_from_row(pipeline, blender, target, row, 0, some_lanes(x));
    const bool pairs = pipeline != PIPELINE_ANY && !row->straight && puts_pairs(pipeline, blender);
    for (; pairs && x + 2 * LANES <= count; x += 2 * LANES) {
        uint8_t *first = target + (ptrdiff_t)x * 4;
        prefetch_next_page(pipeline, row, x);
        put_pair(pipeline, blender, (uint8_t *const[]){first, first + VEC_BYTES},
                 row_pixels(row, x, ALL_LANES), row_pixels(row, x + LANES, ALL_LANES));
    }
    for (; x + LANES <= count; x += LANES) {
        prefetch_next_page(pipeline, row, x);
        put_from_row(pipeline, blender, target, row, x, ALL_LANES);
    }
    if (x < count) put_from_row(pipeline, blender, target, row, x, some_lanes(count - x));
}

/* A rectangle whose source rows are `pitch` bytes and `tag_pitch` tags apart. */
ALWAYS_INLINE void put_rows(Pipeline pipeline, const Blender *blender, const Blit *blit, Row row,
                            ptrdiff_t pitch, ptrdiff_t tag_pitch) {
    const Blit area = *blit;
    for (ptrdiff_t y = 0; y < area.height; y++) {
        uint8_t *target = area.target + y * area.pitch;
        Row at = row;
        if (!row.solid) at.pixels += y * pitch;
        if (pipeline == PIPELINE_ANY && blender->remaps) at.tags += y * tag_pitch;
        if (area.width <= LANES) {
            put_from_row(pipeline, blender, target, &at, 0, some_lanes(area.width));
        } else {
            put_row(pipeline, blender, target, &at, area.width);
        }
    }
}

/* Sets many pixels in a row, if this CPU has a quicker way than vectors; otherwise returns false.
 * x86's string store does not first read the lines that it fills. */
static inline bool fill_block(void *pixels, size_t count, uint32_t pixel) {
#ifdef WEFT_HAS_X86
    if (count < 4096 || (uintptr_t)pixels % 4 != 0) return false;
    __asm__ volatile("rep stosl" : "+D"(pixels), "+c"(count) : "a"(pixel) : "memory");
    return true;
#else
    (void)pixels;
    (void)count;
    (void)pixel;
    return false;
#endif
}

ALWAYS_INLINE void fill_fused(Blend mode, const Blit *blit, Row row) {
    const Blender blender = fused(fill_blender(blit), mode);
    put_rows(PIPELINE_ANY, &blender, blit, row, 0, 0);
}

static void fill(const Blit *blit) {
    const Blender blender = fill_blender(blit);
    const Row row = {.solid = true, .bits = vec_splat(blit->color)};
    const bool source_over = blender.blend == BLEND_ALPHA && !blender.dense;
    if (blender.blend == BLEND_NONE || (source_over && blit->color >= ALPHA_BITS)) {
        const size_t count = (size_t)blit->width * (size_t)blit->height;
        if (blit->pitch == (ptrdiff_t)blit->width * 4 &&
            fill_block(blit->target, count, blit->color | blit->alpha_bits)) {
            return;
        }
        put_rows(PIPELINE_STORE, &blender, blit, row, 0, 0);
    } else if (source_over) {
        if (blit->color != 0) put_rows(PIPELINE_FILL, &blender, blit, row, 0, 0);
    } else if (blender.blend == BLEND_ADD_COLOR) {
        fill_fused(BLEND_ADD_COLOR, blit, row);
    } else if (blender.blend == BLEND_MODULATE) {
        fill_fused(BLEND_MODULATE, blit, row);
    } else if (blender.blend == BLEND_MODULATE_OVER) {
        fill_fused(BLEND_MODULATE_OVER, blit, row);
    } else {
        put_rows(PIPELINE_ANY, &blender, blit, row, 0, 0);
    }
}

ALWAYS_INLINE void put_image(Pipeline pipeline, bool straight, Blender blender, const Blit *blit,
                             const Image *image) {
    Row row = {.straight = straight,
               .bits = vec_splat(image->alpha_bits),
               .pixels = weft_image_at(image, blit->skip_left, blit->skip_top)};
    if (pipeline == PIPELINE_ANY && blender.remaps) {
        row.tags = image->tags + (ptrdiff_t)blit->skip_top * image->width + blit->skip_left;
    }
    put_rows(pipeline, &blender, blit, row, image->pitch, image->width);
}

/* Whether drawing the image's pixels comes to copying them. */
ALWAYS_INLINE bool only_copies(const Blit *blit, const Image *image) {
    const Effects *effects = blit->effects;
    if (blit->color != WEFT_WHITE || !weft_effects_only_blend(effects)) return false;
    if (image->opaque) return effects->blend == BLEND_ALPHA || effects->blend == BLEND_NONE;
    return effects->blend == BLEND_NONE && image->straight == effects->straight;
}

NEVER_INLINE void draw_plain_image(const Blit *blit, const Image *image) {
    const Blender blender = sprite_blender(blit, NULL);
    if (image->straight && blender.tinted) {
        put_image(PIPELINE_TINT, true, blender, blit, image);
    } else if (image->straight) {
        put_image(PIPELINE_OVER, true, blender, blit, image);
    } else if (image->opaque && blit->color >= ALPHA_BITS) {
        put_image(PIPELINE_TINT_STORE, false, blender, blit, image);
    } else if (blender.tinted) {
        put_image(PIPELINE_TINT, false, blender, blit, image);
    } else {
        put_image(PIPELINE_OVER, false, blender, blit, image);
    }
}

/* Returns false for effects that have no loop of their own. */
NEVER_INLINE bool draw_fused_image(const Blit *blit, const Image *image) {
    const Blender any = sprite_blender(blit, NULL);
    const bool straight = image->straight || image->opaque;
    if (!weft_effects_only_blend(blit->effects)) return false;
    if (any.blend == BLEND_ADD_COLOR) {
        put_image(PIPELINE_ANY, image->straight, fused(any, BLEND_ADD_COLOR), blit, image);
    } else if (any.blend == BLEND_MODULATE && straight) {
        put_image(PIPELINE_ANY, true, fused(any, BLEND_MODULATE), blit, image);
    } else if (any.blend == BLEND_MODULATE_OVER && straight) {
        put_image(PIPELINE_ANY, true, fused(any, BLEND_MODULATE_OVER), blit, image);
    } else {
        return false;
    }
    return true;
}

static void draw_image(const Blit *blit, const Image *image) {
    if (only_copies(blit, image)) {
        put_image(PIPELINE_STORE, false, fill_blender(blit), blit, image);
    } else if (blit->effects->plain) {
        draw_plain_image(blit, image);
    } else if (!draw_fused_image(blit, image)) {
        put_image(PIPELINE_ANY, image->straight, sprite_blender(blit, image->tags), blit, image);
    }
}

ALWAYS_INLINE void put_long_runs(Pipeline pipeline, const Blender *blender, const Blit *blit,
                                 const LongRuns *runs) {
    const LongRun *end = runs->runs + runs->rows[blit->skip_top + blit->height];
    for (const LongRun *run = runs->runs + runs->rows[blit->skip_top]; run < end; run++) {
        const int left = weft_max(run->x, blit->skip_left);
        const int count = weft_min(run->x + run->length, blit->skip_left + blit->width) - left;
        if (count <= 0) continue;
        const size_t start = run->start + (size_t)(left - run->x);
        const Row row = {.bits = vec_splat(0),
                         .pixels = (const uint8_t *)(runs->pixels + start),
                         .tags = blender->remaps ? runs->tags + start : NULL};
        uint8_t *target = blit->target + (run->y - blit->skip_top) * blit->pitch +
                          (ptrdiff_t)(left - blit->skip_left) * 4;
        if (pipeline == PIPELINE_OVER && run->opaque) {
            put_row(PIPELINE_STORE, blender, target, &row, count);
        } else {
            put_row(pipeline, blender, target, &row, count);
        }
    }
}

static void draw_long_runs(const Blit *blit, const LongRuns *runs) {
    const Blender blender = sprite_blender(blit, runs->tags);
    switch (sprite_pipeline(blit)) {
    case PIPELINE_OVER: put_long_runs(PIPELINE_OVER, &blender, blit, runs); break;
    case PIPELINE_TINT: put_long_runs(PIPELINE_TINT, &blender, blit, runs); break;
    default: put_long_runs(PIPELINE_ANY, &blender, blit, runs); break;
    }
}

#endif
