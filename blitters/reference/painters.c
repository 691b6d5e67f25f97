/* Paints and clip masks for `simple`: one pixel at a time, from the formulas in docs/pixels.md. */
#include "blitters/target.h"

#include <stdlib.h>

enum {
    ONE = 1 << OFFSET_BITS
};

static int64_t modulo(int64_t value, int64_t period) {
    return (value % period + period) % period;
}

/* One of `size` places, for any whole number. */
static int64_t extended(WeftExtend extend, int64_t place, int64_t size) {
    if (extend == WEFT_EXTEND_PAD) return weft_clamp(place, 0, size - 1);
    if (extend == WEFT_EXTEND_REPEAT) return modulo(place, size);
    place = modulo(place, 2 * size);
    return place < size ? place : 2 * size - 1 - place;
}

static int64_t channel(uint32_t pixel, int shift) {
    return pixel >> shift & 255;
}

static int64_t length_of(int64_t u, int64_t v) {
    int64_t x = llabs(u) > llabs(v) ? llabs(u) : llabs(v);
    int64_t y = llabs(u) + llabs(v) - x;
    for (int i = 1; i <= RADIAL_ROTATIONS; i++) {
        const int64_t turned = x + (y >> i);
        y = llabs(y - (x >> i));
        x = turned;
    }
    return x;
}

static int64_t angle_of(int64_t u, int64_t v) {
    if (v < 0) return ONE - 1 - angle_of(u, -v);
    if (u < 0) return ONE / 2 - 1 - angle_of(-u, v);
    if (u < v) return ONE / 4 - 1 - angle_of(v, u);
    const int64_t slope = 128 * (512 * (v / 512) / (u / 512 + 1)) + 64;
    const int64_t square = slope * slope / ONE;
    return slope * (10382 - square * (3011 - square * 827 / ONE) / ONE) / ONE;
}

static uint32_t gradient_at(const Paint *paint, int x, int y) {
    static const int ranks[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    const Stops *stops = &paint->stops;
    int64_t position = weft_axis_at(&paint->u, x, y);
    if (paint->kind == PAINT_RADIAL) position = length_of(position, weft_axis_at(&paint->v, x, y));
    if (paint->kind == PAINT_CONIC) position = angle_of(position, weft_axis_at(&paint->v, x, y));
    int64_t offset = weft_floor_divide(position * ONE, INT64_C(1) << paint->fraction_bits);
    if (paint->extend != WEFT_EXTEND_PAD) offset = extended(paint->extend, offset, ONE);
    offset = weft_clamp(offset, stops->offsets[0], stops->offsets[stops->count - 1]);

    int stop = 0;
    while (stop < stops->count - 2 && stops->offsets[stop + 1] <= offset) stop++;
    const int64_t scale = INT32_MAX / (stops->offsets[stop + 1] - stops->offsets[stop]);
    const int64_t share = (offset - stops->offsets[stop]) * scale / ONE;
    const int64_t steps = paint->dither ? 64 : 1; /* in a level */
    const int64_t threshold = paint->dither ? ranks[y % 4][x % 4] * 4 + 2 : 0;
    uint32_t pixel = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const int64_t from = channel(stops->colors[stop], shift) * steps;
        const int64_t to = channel(stops->colors[stop + 1], shift) * steps;
        const int64_t mixed = (from * (32768 - share) + to * share + 16384) / 32768;
        pixel |= (uint32_t)((mixed + threshold) / steps) << shift;
    }
    return pixel;
}

static uint32_t texel_at(const Paint *paint, int64_t u, int64_t v) {
    const Image *image = paint->image;
    return weft_image_pixel(image, (int)extended(paint->extend, u, image->width),
                            (int)extended(paint->extend, v, image->height));
}

static int64_t between(int64_t from, int64_t to, int64_t weight) {
    return (from * (256 - weight) + to * weight + 128) / 256;
}

static uint32_t pattern_at(const Paint *paint, int x, int y) {
    /* In 256ths of a texel. */
    const int64_t u = weft_axis_at(&paint->u, x, y) >> (paint->fraction_bits - 8);
    const int64_t v = weft_axis_at(&paint->v, x, y) >> (paint->fraction_bits - 8);
    uint32_t texels[4];
    for (int i = 0; i < 4; i++) texels[i] = texel_at(paint, (u >> 8) + i % 2, (v >> 8) + i / 2);
    uint32_t pixel = paint->bilinear ? 0 : texels[0];
    for (int shift = 0; paint->bilinear && shift < 32; shift += 8) {
        const int64_t upper =
            between(channel(texels[0], shift), channel(texels[1], shift), u & 255);
        const int64_t lower =
            between(channel(texels[2], shift), channel(texels[3], shift), u & 255);
        pixel |= (uint32_t)between(upper, lower, v & 255) << shift;
    }
    return paint->image->straight ? weft_premultiply(pixel) : pixel;
}

static void list_row(const Windings *windings, int row, uint64_t marks, SpanList *list) {
    (void)marks;
    uint8_t coverage[WINDING_COLUMNS];
    const Box box = windings->box;
    weft_windings_take_row(windings, row, coverage);
    for (int x = 0; x < weft_box_width(box); x++) {
        list->coverage[list->used + x] = (uint32_t)coverage[x] << 24;
    }
    weft_list_span(list, box.left, box.top + row, weft_box_width(box), false);
}

static void blend_list(const Target *target, const Effects *effects, SpanList *list) {
    for (const ListedSpan *span = list->spans; span < list->spans + list->count; span++) {
        for (int i = 0; i < span->count; i++) {
            const int at = span->start + i;
            const uint8_t coverage = span->whole ? 255 : (uint8_t)(list->coverage[at] >> 24);
            const Blit blit = {.target = weft_target_at(target, span->x + i, span->y),
                               .width = 1,
                               .height = 1,
                               .alpha_bits = target->alpha_bits,
                               .effects = effects};
            weft_kernels_simple.draw_covered(&blit, &list->pixels[at], &coverage);
        }
    }
}

static void paint_spans(const Paint *paint, SpanList *list, const Target *target) {
    for (const ListedSpan *span = list->spans; span < list->spans + list->count; span++) {
        for (int i = 0; i < span->count; i++) {
            list->pixels[span->start + i] = paint->kind == PAINT_PATTERN
                                                ? pattern_at(paint, span->x + i, span->y)
                                                : gradient_at(paint, span->x + i, span->y);
        }
    }
    if (target) blend_list(target, &weft_effects_over, list);
}

static void fill_covered(const Blit *blit, const uint8_t *coverage, size_t pitch) {
    Blit one = *blit;
    one.width = one.height = 1;
    for (ptrdiff_t y = 0; y < blit->height; y++, coverage += pitch) {
        for (ptrdiff_t x = 0; x < blit->width; x++) {
            one.target = blit->target + y * blit->pitch + x * 4;
            weft_kernels_simple.draw_covered(&one, &blit->color, coverage + x);
        }
    }
}

static void save_cell(const Blit *blit, uint32_t *saved) {
    for (ptrdiff_t y = 0; y < blit->height; y++) {
        memcpy(saved + y * CELL_COLUMNS, blit->target + y * blit->pitch, (size_t)blit->width * 4);
    }
}

static uint32_t moved(uint32_t from, uint32_t to, int64_t coverage) {
    uint32_t pixel = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const int64_t sum = channel(from, shift) * (255 - coverage) + channel(to, shift) * coverage;
        pixel |= (uint32_t)((sum + 127) / 255) << shift;
    }
    return pixel;
}

static void clip_cell(const Blit *blit, uint32_t *saved, const uint8_t *coverage) {
    for (ptrdiff_t y = 0; y < blit->height; y++) {
        for (ptrdiff_t x = 0; x < blit->width; x++) {
            const ptrdiff_t at = y * CELL_COLUMNS + x;
            uint8_t *address = blit->target + y * blit->pitch + x * 4;
            uint32_t after = 0;
            memcpy(&after, address, 4);
            if (coverage[at] > 0 && after != saved[at]) {
                saved[at] = moved(saved[at], after, coverage[at]) | blit->alpha_bits;
            }
            memcpy(address, &saved[at], 4);
            saved[at] = 0;
        }
    }
}

const Painters weft_painters_simple = {list_row,     paint_spans, blend_list,
                                       fill_covered, save_cell,   clip_cell};
