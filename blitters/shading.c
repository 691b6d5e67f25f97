/* The path of a draw that has a shader: fetch a piece of a row, shade it, then blend it. */
#include "blitters/op.h"
#include "blitters/refilter.h"

enum {
    PIECE = 256
};

typedef struct Piece {
    uint32_t pixels[PIECE];
    int32_t u[PIECE], v[PIECE];
} Piece;

static void fetch_colors(const Kernels *kernels, Blit blit, const Warp *warp, Piece *piece) {
    if (!warp) {
        for (int i = 0; i < blit.width; i++) piece->pixels[i] = blit.color;
        return;
    }
    Effects copying = *blit.effects;
    copying.blend = BLEND_NONE;
    blit.effects = &copying;
    blit.target = (uint8_t *)piece->pixels;
    blit.alpha_bits = 0;
    if (warp->refilter) {
        weft_refilter_fetch(kernels, &blit, warp);
    } else {
        kernels->draw_warp(&blit, warp, &(Span){0, blit.width});
    }
}

static void fetch_shape_places(const Blit *blit, Piece *piece) {
    for (int i = 0; i < blit->width; i++) {
        piece->u[i] = blit->skip_left + i;
        piece->v[i] = blit->skip_top;
    }
}

static void fetch_texel_places(const Blit *blit, const Warp *warp, Piece *piece) {
    /* The bilinear filter's coordinates are half a texel early. */
    const int bits = warp->fraction_bits;
    const uint32_t half = warp->bilinear ? 1U << (bits - 1) : 0;
    const Box crop = warp->crop;
    for (int i = 0; i < blit->width; i++) {
        const uint32_t u = weft_linear_at(&warp->u, blit->skip_left + i, blit->skip_top) + half;
        const uint32_t v = weft_linear_at(&warp->v, blit->skip_left + i, blit->skip_top) + half;
        piece->u[i] = weft_min(crop.left + weft_max((int32_t)u >> bits, 0), crop.right - 1);
        piece->v[i] = weft_min(crop.top + weft_max((int32_t)v >> bits, 0), crop.bottom - 1);
    }
}

static void blend(const Kernels *kernels, Blit blit, const Piece *piece, const uint8_t *coverage) {
    const Effects *all = blit.effects;
    Effects blending = {0};
    weft_effects_set_blending(&blending, (Blending){all->blend, all->straight, all->equations});
    blit.skip_left = blit.skip_top = 0;
    blit.color = WEFT_WHITE;
    blit.effects = &blending;
    if (coverage) {
        kernels->draw_covered(&blit, piece->pixels, coverage);
        return;
    }
    kernels->draw_image(&blit, &(Image){.pixels = (const uint8_t *)piece->pixels,
                                        .width = PIECE,
                                        .height = 1,
                                        .straight = all->straight});
}

static void shade_row(const Target *target, const Op *op, const Warp *warp, Box row,
                      const uint8_t *coverage) {
    Piece piece;
    for (int x = row.left; x < row.right; x += PIECE) {
        const Box box = {x, row.top, weft_min(x + PIECE, row.right), row.bottom};
        const Blit blit = weft_blit_of(target, op, box);
        fetch_colors(target->kernels, blit, warp, &piece);
        if (warp && !warp->is_shape) {
            fetch_texel_places(&blit, warp, &piece);
        } else {
            fetch_shape_places(&blit, &piece);
        }
        op->effects->shade(&(WeftShaderSpan){.pixels = piece.pixels,
                                             .count = blit.width,
                                             .x = op->effects->origin.x + x,
                                             .y = op->effects->origin.y + row.top,
                                             .u = piece.u,
                                             .v = piece.v,
                                             .parameters = op->effects->parameters});
        blend(target->kernels, blit, &piece, coverage ? coverage + (x - row.left) : NULL);
    }
}

void weft_op_shade_spans(const Target *target, const Op *op, const Warp *warp, Box box,
                         const Span *spans) {
    for (int y = box.top; y < box.bottom; y++) {
        const Span span = spans[y - box.top];
        shade_row(target, op, warp, (Box){box.left + span.left, y, box.left + span.right, y + 1},
                  NULL);
    }
}

void weft_op_shade_covered(const Target *target, const Op *op, Box row, const uint8_t *coverage) {
    shade_row(target, op, NULL, row, coverage);
}
