/* Kernels that work along rows: fills, plain images and long spans. */
#ifndef WEFT_BLITTERS_KERNEL_ROWS_H
#define WEFT_BLITTERS_KERNEL_ROWS_H

#include "blitters/kernel_brush.h"

/* Where a row's pixels come from. `solid` is a constant. */
typedef struct Row {
    bool solid;
    Vec bits; /* the colour if solid, otherwise to be set in each pixel */
    const uint8_t *pixels;
    const Tag *tags;
} Row;

ALWAYS_INLINE void put_from_row(Path path, const Brush *brush, uint8_t *target, const Row *row,
                                ptrdiff_t x, Lanes lanes) {
    Vec source = row->bits;
    if (!row->solid) source = vec_or(source, load_lanes(row->pixels + x * 4, lanes));
    if (path == PATH_ANY && brush->remaps) {
        source = remapped(&brush->remap, source, vec_load_words(row->tags + x));
    }
    put(path, brush, target + x * 4, source, lanes);
}

/* From this length, aligning the stores saves more than the extra step costs. */
enum {
    ALIGNED_ROW = 8 * LANES
};

ALWAYS_INLINE void put_row(Path path, const Brush *brush, uint8_t *target, const Row *row,
                           int count) {
    int x = count >= ALIGNED_ROW ? (int)(-(uintptr_t)target % VEC_BYTES / 4) : 0;
    if (x > 0) put_from_row(path, brush, target, row, 0, some_lanes(x));
    for (; x + LANES <= count; x += LANES) put_from_row(path, brush, target, row, x, ALL_LANES);
    if (x < count) put_from_row(path, brush, target, row, x, some_lanes(count - x));
}

/* A rectangle whose source rows are `pitch` bytes and `tag_pitch` tags apart. */
ALWAYS_INLINE void put_rows(Path path, const Brush *brush, const Blit *blit, Row row,
                            ptrdiff_t pitch, ptrdiff_t tag_pitch) {
    const Blit area = *blit;
    for (ptrdiff_t y = 0; y < area.height; y++) {
        uint8_t *target = area.target + y * area.pitch;
        Row at = row;
        if (!row.solid) at.pixels += y * pitch;
        if (path == PATH_ANY && brush->remaps) at.tags += y * tag_pitch;
        if (area.width <= LANES) {
            put_from_row(path, brush, target, &at, 0, some_lanes(area.width));
        } else {
            put_row(path, brush, target, &at, area.width);
        }
    }
}

static void fill(const Blit *blit) {
    const Brush brush = fill_brush(blit);
    const Row row = {.solid = true, .bits = vec_splat(blit->color)};
    const bool source_over = brush.blend == WEFT_BLEND_ALPHA;
    if (brush.blend == WEFT_BLEND_NONE || (source_over && blit->color >= ALPHA_BITS)) {
        const size_t count = (size_t)blit->width * (size_t)blit->height;
        if (blit->pitch == (ptrdiff_t)blit->width * 4 &&
            weft_fill_block(blit->target, count, blit->color | blit->alpha_bits)) {
            return;
        }
        put_rows(PATH_STORE, &brush, blit, row, 0, 0);
    } else if (source_over) {
        put_rows(PATH_OVER, &brush, blit, row, 0, 0);
    } else {
        put_rows(PATH_ANY, &brush, blit, row, 0, 0);
    }
}

ALWAYS_INLINE void put_image(Path path, const Blit *blit, const Image *image) {
    const Brush brush = sprite_brush(blit, image->tags);
    Row row = {.bits = vec_splat(image->alpha_bits),
               .pixels = weft_image_at(image, blit->skip_left, blit->skip_top)};
    if (path == PATH_ANY && brush.remaps) {
        row.tags = image->tags + (ptrdiff_t)blit->skip_top * image->width + blit->skip_left;
    }
    put_rows(path, &brush, blit, row, image->pitch, image->width);
}

static void draw_image(const Blit *blit, const Image *image) {
    const Path path = sprite_path(blit);
    if (path == PATH_OVER && image->opaque) {
        put_image(PATH_STORE, blit, image);
    } else if (path == PATH_OVER) {
        put_image(PATH_OVER, blit, image);
    } else if (path == PATH_TINT) {
        put_image(PATH_TINT, blit, image);
    } else {
        put_image(PATH_ANY, blit, image);
    }
}

ALWAYS_INLINE void put_spans(Path path, const Brush *brush, const Blit *blit, const Spans *spans) {
    const Span *end = spans->spans + spans->rows[blit->skip_top + blit->height];
    for (const Span *span = spans->spans + spans->rows[blit->skip_top]; span < end; span++) {
        const int left = weft_max(span->x, blit->skip_left);
        const int count = weft_min(span->x + span->length, blit->skip_left + blit->width) - left;
        if (count <= 0) continue;
        const size_t start = span->start + (size_t)(left - span->x);
        const Row row = {.bits = vec_splat(0),
                         .pixels = (const uint8_t *)(spans->pixels + start),
                         .tags = brush->remaps ? spans->tags + start : NULL};
        uint8_t *target = blit->target + (span->y - blit->skip_top) * blit->pitch +
                          (ptrdiff_t)(left - blit->skip_left) * 4;
        if (path == PATH_OVER && span->opaque) {
            put_row(PATH_STORE, brush, target, &row, count);
        } else {
            put_row(path, brush, target, &row, count);
        }
    }
}

static void draw_spans(const Blit *blit, const Spans *spans) {
    const Brush brush = sprite_brush(blit, spans->tags);
    switch (sprite_path(blit)) {
    case PATH_OVER: put_spans(PATH_OVER, &brush, blit, spans); break;
    case PATH_TINT: put_spans(PATH_TINT, &brush, blit, spans); break;
    default: put_spans(PATH_ANY, &brush, blit, spans); break;
    }
}

#endif
