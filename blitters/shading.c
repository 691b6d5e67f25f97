/* The path of a draw that has a shader: fetch a piece of a row, shade it, then blend it. */
#include "blitters/op.h"

enum {
    PIECE = 256
};

typedef struct Piece {
    uint32_t pixels[PIECE];
    int32_t u[PIECE], v[PIECE];
} Piece;

static void fetch_colors(const Kernels *kernels, Blit blit, const Op *op, Piece *piece) {
    if (op->kind != OP_WARP) {
        for (int i = 0; i < blit.width; i++) piece->pixels[i] = blit.color;
        return;
    }
    Paint copying = *blit.paint;
    copying.blend = WEFT_BLEND_NONE;
    blit.paint = &copying;
    blit.target = (uint8_t *)piece->pixels;
    blit.alpha_bits = 0;
    kernels->draw_warp(&blit, op->subject.warp, &(Extent){0, blit.width});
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
        const uint32_t u = weft_plane_at(&warp->u, blit->skip_left + i, blit->skip_top) + half;
        const uint32_t v = weft_plane_at(&warp->v, blit->skip_left + i, blit->skip_top) + half;
        piece->u[i] = weft_min(crop.left + weft_max((int32_t)u >> bits, 0), crop.right - 1);
        piece->v[i] = weft_min(crop.top + weft_max((int32_t)v >> bits, 0), crop.bottom - 1);
    }
}

/* Blends pixels from `first` up to `end` of the piece that lies at the start of `blit`. */
static void blend(const Kernels *kernels, Blit blit, const Piece *piece, int first, int end) {
    const WeftBlendMode mode = blit.paint->blend;
    const Paint blending = {.blend = mode, .plain = mode == WEFT_BLEND_ALPHA};
    const Image row = {.pixels = (const uint8_t *)piece->pixels, .width = PIECE, .height = 1};
    blit.target += (ptrdiff_t)first * 4;
    blit.skip_left = first;
    blit.skip_top = 0;
    blit.width = end - first;
    blit.color = WEFT_WHITE;
    blit.paint = &blending;
    kernels->draw_image(&blit, &row);
}

/* Pixels of coverage 0 are stepped over, since some blend modes would change them. */
static void blend_covered(const Kernels *kernels, const Blit *blit, Piece *piece,
                          const uint8_t *coverage) {
    for (int first = 0; first < blit->width; first++) {
        int end = first;
        for (; end < blit->width && coverage[end] != 0; end++) {
            piece->pixels[end] = weft_scale_pixel(piece->pixels[end], coverage[end]);
        }
        if (end > first) blend(kernels, *blit, piece, first, end);
        first = end;
    }
}

void weft_op_shade_row(const Painter *painter, const Op *op, Box row, const uint8_t *coverage) {
    Piece piece;
    for (int x = row.left; x < row.right; x += PIECE) {
        const Box box = {x, row.top, weft_min(x + PIECE, row.right), row.bottom};
        const Blit blit = weft_blit_of(painter, op, box);
        fetch_colors(painter->kernels, blit, op, &piece);
        if (op->kind == OP_WARP && !op->subject.warp->is_shape) {
            fetch_texel_places(&blit, op->subject.warp, &piece);
        } else {
            fetch_shape_places(&blit, &piece);
        }
        op->paint->shade(&(WeftShaderSpan){.pixels = piece.pixels,
                                           .count = blit.width,
                                           .x = op->paint->origin.x + x,
                                           .y = op->paint->origin.y + row.top,
                                           .u = piece.u,
                                           .v = piece.v,
                                           .parameters = op->paint->parameters});
        if (coverage) {
            blend_covered(painter->kernels, &blit, &piece, coverage + (x - row.left));
        } else {
            blend(painter->kernels, blit, &piece, 0, blit.width);
        }
    }
}
