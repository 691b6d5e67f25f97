#include "blitters/refilter.h"

enum {
    BLOCK_COLUMNS = REFILTER_PIXELS / SCAN_ROWS,
    FAINTEST = 8 /* a filtered alpha this many times under the texel's has too coarse a colour */
};

/* Warps here have no outline. */
static void fetch(const Kernels *kernels, const Blit *blit, const Warp *warp) {
    if (weft_warp_stretches(kernels, warp, blit->effects)) {
        kernels->draw_stretch(blit, warp);
        return;
    }
    Span spans[SCAN_ROWS];
    for (int y = 0; y < blit->height; y++) spans[y] = (Span){0, blit->width};
    kernels->draw_warp(blit, warp, spans);
}

/* The same places, sampled through the filter. */
static Warp filtered(const Warp *warp) {
    Warp colors = *warp;
    colors.image = warp->colors;
    if (warp->refilter == REFILTER_BILINEAR) {
        colors.bilinear = true;
        colors.u.origin -= 1U << (warp->fraction_bits - 1);
        colors.v.origin -= 1U << (warp->fraction_bits - 1);
        return colors;
    }
    colors.crop = (Box){0, 0, colors.image->width, colors.image->height};
    colors.fraction_bits += (uint8_t)weft_refilter_level(warp->refilter);
    return colors;
}

/* The filtered colour at the texel's alpha. */
static uint32_t merge(uint32_t texel, uint32_t color, bool straight) {
    const uint32_t alpha = texel >> 24;
    const uint32_t faded = color >> 24;
    if (alpha == 0 || faded * FAINTEST < alpha) return texel;
    if (straight) return alpha << 24 | (color & ~ALPHA_BITS);
    const uint32_t ratio = (alpha << 16) / faded;
    uint32_t merged = alpha << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        const uint32_t channel = ((color >> shift & 255) * ratio + 0x8000) >> 16;
        merged |= (channel < alpha ? channel : alpha) << shift;
    }
    return merged;
}

/* The two alphas differ only along edges. */
static void merge_row(const uint32_t *texels, uint32_t *colors, int count, bool straight) {
    for (int x = 0; x < count; x++) {
        if ((texels[x] ^ colors[x]) >> 24) colors[x] = merge(texels[x], colors[x], straight);
    }
}

void weft_refilter_fetch(const Kernels *kernels, const Blit *blit, const Warp *warp) {
    Warp points = *warp;
    points.outlined = false;
    uint32_t texels[REFILTER_PIXELS];
    Blit aside = *blit;
    aside.target = (uint8_t *)texels;
    aside.pitch = (ptrdiff_t)blit->width * 4;
    fetch(kernels, &aside, &points);
    const Warp colors = filtered(&points);
    fetch(kernels, blit, &colors);

    for (int y = 0; y < blit->height; y++) {
        merge_row(texels + (ptrdiff_t)y * blit->width, (void *)(blit->target + y * blit->pitch),
                  blit->width, blit->effects->straight);
    }
}

static void draw_block(const Target *target, const Op *op, Box box) {
    uint32_t pixels[REFILTER_PIXELS];
    const Warp *warp = op->subject.warp;
    const Effects copying = {
        .blend = BLEND_NONE, .straight = warp->image->straight, .remap = op->effects->remap};
    Blit blit = weft_blit_of(target, op, box);
    Blit copy = blit;
    copy.target = (uint8_t *)pixels;
    copy.pitch = (ptrdiff_t)blit.width * 4;
    copy.alpha_bits = 0;
    copy.color = WEFT_WHITE;
    copy.effects = &copying;
    weft_refilter_fetch(target->kernels, &copy, warp);

    blit.skip_left = blit.skip_top = 0;
    target->kernels->draw_image(&blit, &(Image){.pixels = copy.target,
                                                .pitch = blit.width * 4,
                                                .width = blit.width,
                                                .height = blit.height,
                                                .straight = copying.straight});
}

static void draw_in_blocks(const Target *target, const Op *op, Box box) {
    for (int y = box.top; y < box.bottom; y += SCAN_ROWS) {
        for (int x = box.left; x < box.right; x += BLOCK_COLUMNS) {
            const Box block = {x, y, x + BLOCK_COLUMNS, y + SCAN_ROWS};
            draw_block(target, op, weft_box_intersect(block, box));
        }
    }
}

void weft_op_refilter_spans(const Target *target, const Op *op, Box box, const Span *spans) {
    if (!spans) draw_in_blocks(target, op, box);
    for (int y = box.top; spans && y < box.bottom; y++) {
        const Span span = spans[y - box.top];
        draw_in_blocks(target, op, (Box){box.left + span.left, y, box.left + span.right, y + 1});
    }
}
