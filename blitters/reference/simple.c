/* The `simple` blitter: one pixel at a time, straight from the formulas in docs/pixels.md. Every
 * other blitter is checked against it, so it shares no kernel with them. */
#include "blitters/kernels.h"
#include "blitters/reference/shading.h"

#include <stdlib.h>

enum {
    BLUE,
    GREEN,
    RED,
    ALPHA,
    CHANNELS
};

typedef struct Color {
    int of[CHANNELS];
} Color;

static Color split(uint32_t pixel) {
    return (Color){{(int)(pixel & 255), (int)(pixel >> 8 & 255), (int)(pixel >> 16 & 255),
                    (int)(pixel >> 24)}};
}

static uint32_t join(Color color) {
    uint32_t pixel = 0;
    for (int c = 0; c < CHANNELS; c++) pixel |= (uint32_t)weft_clamp(color.of[c], 0, 255) << 8 * c;
    return pixel;
}

static int mul(int a, int b) {
    return (a * b + 127) / 255;
}

static int mix(int from, int to, int amount) {
    return weft_min(mul(from, 255 - amount) + mul(to, amount), 255);
}

static uint32_t multiply(uint32_t pixel, Color factors) {
    Color color = split(pixel);
    for (int c = 0; c < CHANNELS; c++) color.of[c] = mul(color.of[c], factors.of[c]);
    return join(color);
}

static uint32_t recolor(const Effects *effects, uint32_t pixel, uint32_t tint) {
    if (effects->greyscale == 0 && effects->flash == 0 && tint == WEFT_WHITE) return pixel;
    Color color = split(pixel);
    const Color flash = split(effects->flash);
    const int grey = (77 * color.of[RED] + 150 * color.of[GREEN] + 29 * color.of[BLUE] + 128) / 256;
    for (int c = BLUE; c <= RED; c++) {
        color.of[c] = mix(color.of[c], grey, (int)effects->greyscale);
        color.of[c] = mix(color.of[c], mul(flash.of[c], effects->straight ? 255 : color.of[ALPHA]),
                          flash.of[ALPHA]);
    }
    return multiply(join(color), split(tint));
}

static int factor_of(WeftBlendFactor factor, const Color *source, const Color *target, int c) {
    switch (factor) {
    case WEFT_FACTOR_ZERO: return 0;
    case WEFT_FACTOR_ONE: return 255;
    case WEFT_FACTOR_SOURCE_COLOR: return source->of[c];
    case WEFT_FACTOR_ONE_MINUS_SOURCE_COLOR: return 255 - source->of[c];
    case WEFT_FACTOR_SOURCE_ALPHA: return source->of[ALPHA];
    case WEFT_FACTOR_ONE_MINUS_SOURCE_ALPHA: return 255 - source->of[ALPHA];
    case WEFT_FACTOR_TARGET_COLOR: return target->of[c];
    case WEFT_FACTOR_ONE_MINUS_TARGET_COLOR: return 255 - target->of[c];
    case WEFT_FACTOR_TARGET_ALPHA: return target->of[ALPHA];
    case WEFT_FACTOR_ONE_MINUS_TARGET_ALPHA: return 255 - target->of[ALPHA];
    }
    return 0;
}

static int solve(const Equations *equations, const Color *source, const Color *target, int c) {
    const WeftBlendEquation equation = c == ALPHA ? equations->alpha : equations->color;
    const int s = mul(source->of[c], factor_of(equation.source, source, target, c));
    const int d = mul(target->of[c], factor_of(equation.target, source, target, c));
    switch (equation.operation) {
    case WEFT_OPERATION_ADD: return s + d;
    case WEFT_OPERATION_SUBTRACT: return s - d;
    case WEFT_OPERATION_REVERSE_SUBTRACT: return d - s;
    case WEFT_OPERATION_MINIMUM: return weft_min(source->of[c], target->of[c]);
    case WEFT_OPERATION_MAXIMUM: return weft_max(source->of[c], target->of[c]);
    }
    return 0;
}

static int blend_channel(const Effects *effects, const Color *source, const Color *target, int c) {
    const int s = source->of[c];
    const int d = target->of[c];
    const int uncovered = mul(d, 255 - source->of[ALPHA]);
    switch (effects->blend) {
    case BLEND_ALPHA: return s + uncovered;
    case BLEND_NONE: return s;
    case BLEND_ADD: return s + d;
    case BLEND_MULTIPLY: return mul(s, d) + mul(s, 255 - target->of[ALPHA]) + uncovered;
    case BLEND_SUBTRACT: return c == ALPHA ? d : d - s;
    case BLEND_XOR: return c == ALPHA ? d : d ^ s;
    case BLEND_ERASE: return uncovered;
    case BLEND_KEEP_INSIDE: return mul(d, source->of[ALPHA]);
    case BLEND_SHADOW: return c == ALPHA ? d : uncovered;
    case BLEND_ADD_COLOR: return c == ALPHA ? d : s + d;
    case BLEND_MODULATE: return c == ALPHA ? d : mul(s, d);
    case BLEND_MODULATE_OVER: return c == ALPHA ? d : mul(s, d) + uncovered;
    case BLEND_EQUATIONS: return solve(effects->equations, source, target, c);
    }
    return d;
}

static void put_covered(const Blit *blit, int x, int y, uint32_t pixel, int coverage) {
    const uint32_t scaled = multiply(pixel, (Color){{coverage, coverage, coverage, coverage}});
    if (coverage == 0 || (scaled == 0 && !weft_effects_are_dense(blit->effects))) return;
    uint8_t *address = blit->target + y * blit->pitch + (ptrdiff_t)x * 4;
    uint32_t under = 0;
    memcpy(&under, address, 4);
    const bool linear = weft_blend_is_linear(blit->effects->blend);
    const Color source = split(linear ? scaled : pixel);
    const Color target = split(under | blit->alpha_bits);
    Color result;
    for (int c = 0; c < CHANNELS; c++) {
        const int whole =
            (int)weft_clamp(blend_channel(blit->effects, &source, &target, c), 0, 255);
        const int change = mul(abs(whole - target.of[c]), linear ? 255 : coverage);
        result.of[c] = target.of[c] + (whole < target.of[c] ? -change : change);
    }
    const uint32_t drawn = join(result) | blit->alpha_bits;
    memcpy(address, &drawn, 4);
}

static void put(const Blit *blit, int x, int y, uint32_t pixel) {
    put_covered(blit, x, y, pixel, 255);
}

/* A pixel that is `straight` or not, as the effects want it. */
static uint32_t converted(const Effects *effects, uint32_t pixel, bool straight) {
    if (straight == effects->straight) return pixel;
    Color color = split(pixel);
    const int alpha = color.of[ALPHA];
    for (int c = BLUE; c <= RED; c++) {
        const int divided = alpha == 0 ? 0 : (color.of[c] * 255 + alpha / 2) / alpha;
        color.of[c] = straight ? mul(color.of[c], alpha) : divided;
    }
    return join(color);
}

static void fill(const Blit *blit) {
    for (int y = 0; y < blit->height; y++) {
        for (int x = 0; x < blit->width; x++) put(blit, x, y, blit->color);
    }
}

static void fill_spans(const Blit *blit, const Span *rows) {
    for (int y = 0; y < blit->height; y++) {
        for (int x = rows[y].left; x < rows[y].right; x++) put(blit, x, y, blit->color);
    }
}

static void sweep(const Blit *blit, const Windings *windings) {
    uint8_t coverage[WINDING_COLUMNS];
    for (int y = 0; y < blit->height; y++) {
        weft_windings_take_row(windings, y, coverage);
        for (int x = 0; x < blit->width; x++) put_covered(blit, x, y, blit->color, coverage[x]);
    }
}

static void draw_covered(const Blit *blit, const uint32_t *pixels, const uint8_t *coverage) {
    for (int x = 0; x < blit->width; x++) put_covered(blit, x, 0, pixels[x], coverage[x]);
}

static uint32_t remapped(const Image *image, const WeftRemap *remap, int x, int y) {
    const uint32_t pixel = weft_image_pixel(image, x, y);
    const Tag tag = weft_image_tag(image, x, y);
    if (!remap || tag == 0 || remap->colors[tag & 255] == REMAP_KEEP) return pixel;
    const int shade = tag >> 8;
    return multiply(remap->colors[tag & 255], (Color){{shade, shade, shade, (int)(pixel >> 24)}});
}

static void draw_image(const Blit *blit, const Image *image) {
    for (int y = 0; y < blit->height; y++) {
        for (int x = 0; x < blit->width; x++) {
            const uint32_t pixel =
                remapped(image, blit->effects->remap, blit->skip_left + x, blit->skip_top + y);
            put(blit, x, y,
                recolor(blit->effects, converted(blit->effects, pixel, image->straight),
                        blit->color));
        }
    }
}

static uint32_t texel(const Warp *warp, const WeftRemap *remap, int64_t x, int64_t y) {
    const Box crop = warp->crop;
    if (warp->perspective && warp->perspective->repeats) {
        x %= weft_box_width(crop);
        y %= weft_box_height(crop);
    }
    return remapped(warp->image, remap, (int)weft_clamp(crop.left + x, crop.left, crop.right - 1),
                    (int)weft_clamp(crop.top + y, crop.top, crop.bottom - 1));
}

static uint32_t lerp(uint32_t from, uint32_t to, int weight) {
    const Color a = split(from);
    Color color = split(to);
    for (int c = 0; c < CHANNELS; c++) {
        color.of[c] = (a.of[c] * (256 - weight) + color.of[c] * weight + 128) / 256;
    }
    return join(color);
}

/* In 256ths of a texel. */
static int32_t fine_texel(const Warp *warp, uint32_t coordinate, int texels) {
    const int bits = warp->fraction_bits;
    if (!warp->perspective || !warp->perspective->repeats) return (int32_t)coordinate >> (bits - 8);
    return (int32_t)((int64_t)(coordinate >> (32 - bits)) * texels >> (bits - 8));
}

static uint32_t sample(const Warp *warp, const WeftRemap *remap, int x, int y) {
    uint32_t uv[] = {weft_linear_at(&warp->u, x, y), weft_linear_at(&warp->v, x, y)};
    if (warp->perspective) weft_perspective_at(warp->perspective, x, y, uv);
    const int32_t u = fine_texel(warp, uv[0], weft_box_width(warp->crop));
    const int32_t v = fine_texel(warp, uv[1], weft_box_height(warp->crop));
    const int left = u >> 8;
    const int top = v >> 8;
    if (!warp->bilinear) return texel(warp, remap, left, top);
    const uint32_t upper =
        lerp(texel(warp, remap, left, top), texel(warp, remap, left + 1, top), u & 255);
    const uint32_t lower =
        lerp(texel(warp, remap, left, top + 1), texel(warp, remap, left + 1, top + 1), u & 255);
    return lerp(upper, lower, v & 255);
}

static uint32_t shading_at(const Shading *shading, int x, int y) {
    Color color = {{0, 0, 0, 255}};
    for (int c = ALPHA; c >= BLUE; c--) {
        const int32_t value = (int32_t)weft_linear_at(&shading->channels[c], x, y) >> 16;
        color.of[c] = (int)weft_clamp(value, 0, shading->straight ? 255 : color.of[ALPHA]);
    }
    return join(color);
}

static void find_spans(const Polygon *polygon, Box part, Span *rows) {
    const int width = weft_box_width(part);
    for (int y = part.top; y < part.bottom; y++, rows++) {
        *rows = (Span){width, 0};
        for (int i = 0; i < 4; i++) {
            const Edge edge = weft_edge(polygon->corners[i], polygon->corners[(i + 1) % 4]);
            if (y < edge.top || y >= edge.bottom) continue;
            const int x = (int)weft_clamp(weft_edge_column(&edge, y) - part.left, 0, width);
            *rows = (Span){weft_min(rows->left, x), weft_max(rows->right, x)};
        }
    }
}

static void draw_warp(const Blit *blit, const Warp *warp, const Span *rows) {
    for (int y = 0; y < blit->height; y++) {
        for (int x = rows[y].left; x < rows[y].right; x++) {
            const int column = blit->skip_left + x;
            const int row = blit->skip_top + y;
            uint32_t pixel = sample(warp, blit->effects->remap, column, row);
            pixel = converted(blit->effects, pixel, warp->image->straight);
            if (warp->shading) {
                const uint32_t shade = shading_at(warp->shading, column, row);
                pixel = multiply(pixel,
                                 split(converted(blit->effects, shade, warp->shading->straight)));
            }
            put_covered(blit, x, y, recolor(blit->effects, pixel, blit->color),
                        warp->rim ? weft_simple_coverage(warp->rim, column, row) : 255);
        }
    }
}

static uint32_t in_byte_order(const Packing *packing, uint32_t bits) {
    return packing->swapped ? (bits >> 8 & 255) | (bits & 255) << 8 : bits;
}

static uint32_t kept_channel(Keeps keeps, const uint8_t *pixel, int c) {
    if (keeps == KEEPS_GREY) return (77U * pixel[2] + 150U * pixel[1] + 29U * pixel[0] + 128) / 256;
    return pixel[keeps == KEEPS_ALPHA ? 3 : c];
}

static void unpack(const Packing *packing, const uint8_t *packed, uint8_t *pixels, int count) {
    for (int x = 0; x < count; x++, packed += packing->bytes, pixels += 4) {
        uint32_t bits = 0;
        memcpy(&bits, packed, (size_t)packing->bytes);
        bits = in_byte_order(packing, bits);
        for (int c = 0; c < CHANNELS; c++) {
            const uint32_t max = packing->channels[c].max;
            const uint32_t value = bits >> packing->channels[c].shift & max;
            pixels[c] = (uint8_t)(max ? (value * packing->channels[c].widen + 0x8000) >> 16 : 255);
        }
    }
}

static void pack(const Packing *packing, const uint8_t *pixels, uint8_t *packed, int count,
                 const uint32_t *thresholds) {
    for (int x = 0; x < count; x++, packed += packing->bytes, pixels += 4) {
        uint32_t bits = packing->spare_bits;
        for (int c = 0; c < CHANNELS; c++) {
            const Channel *channel = &packing->channels[c];
            const uint32_t value = kept_channel(packing->keeps, pixels, c);
            bits |= (value * channel->narrow + thresholds[x % 4]) >> 16 << channel->shift;
        }
        bits = in_byte_order(packing, bits);
        memcpy(packed, &bits, (size_t)packing->bytes);
    }
}

static void expand(const uint32_t *colors, const uint8_t *indices, uint8_t *pixels, int count) {
    for (int x = 0; x < count; x++, pixels += 4) memcpy(pixels, &colors[indices[x]], 4);
}

const Kernels weft_kernels_simple = {
    .recolor = recolor,
    .fill = fill,
    .fill_spans = fill_spans,
    .sweep = sweep,
    .draw_image = draw_image,
    .draw_covered = draw_covered,
    .find_spans = find_spans,
    .draw_warp = draw_warp,
    .unpack = unpack,
    .pack = pack,
    .expand = expand,
    .filters = &weft_filters_simple,
    .screen = &weft_screen_simple,
    .shading = &weft_shading_simple,
    .painters = &weft_painters_simple,
};
