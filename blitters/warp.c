/* What a warp does at one pixel, for the paths that have no kernel. */
#include "blitters/warp.h"

static Knot knot_at(const Perspective *perspective, int x, int y) {
    return weft_knot_from(weft_wide_at(&perspective->u, x, y), weft_wide_at(&perspective->v, x, y),
                          weft_wide_at(&perspective->w, x, y));
}

static uint32_t word_at(const WideLinear *linear, int x, int y) {
    return (uint32_t)weft_wide_at(linear, x, y) >> 16;
}

void weft_perspective_at(const Perspective *perspective, int x, int y, uint32_t uv[2]) {
    if (perspective->in_words) {
        const uint32_t words =
            weft_divide_words(word_at(&perspective->u, x, y) | word_at(&perspective->v, x, y) << 16,
                              word_at(&perspective->w, x, y));
        for (int i = 0; i < 2; i++) {
            const Ramp *ramp = &perspective->of_words[i];
            uv[i] = ramp->start + ramp->step * (words >> 16 * i & 0xffff);
        }
        return;
    }
    const int bits = weft_piece_bits(perspective, x, y);
    const int start = x & -(1 << bits);
    const Knot from = knot_at(perspective, start, y);
    const Knot to = knot_at(perspective, start + (1 << bits), y);
    const Ramp ramps[] = {weft_ramp(from.u, to.u, bits), weft_ramp(from.v, to.v, bits)};
    for (int i = 0; i < 2; i++) uv[i] = ramps[i].start + ramps[i].step * (uint32_t)(x - start);
}

/* The bilinear filter's coordinates are half a texel early. */
static int texel_along(const Warp *warp, uint32_t coordinate, int texels) {
    const int bits = warp->fraction_bits;
    const uint32_t half = warp->bilinear ? 1U << (bits - 1) : 0;
    if (warp->perspective && warp->perspective->repeats) {
        const uint64_t fine = (uint64_t)(coordinate >> (32 - bits)) * (uint32_t)texels + half;
        return (int)(fine >> bits) % texels;
    }
    return (int)weft_clamp((int32_t)(coordinate + half) >> bits, 0, texels - 1);
}

WeftPoint weft_warp_texel(const Warp *warp, int x, int y) {
    uint32_t uv[] = {weft_linear_at(&warp->u, x, y), weft_linear_at(&warp->v, x, y)};
    if (warp->perspective) weft_perspective_at(warp->perspective, x, y, uv);
    return (WeftPoint){warp->crop.left + texel_along(warp, uv[0], weft_box_width(warp->crop)),
                       warp->crop.top + texel_along(warp, uv[1], weft_box_height(warp->crop))};
}

bool weft_warp_is_unscaled(const Warp *warp, Box part) {
    const int bits = warp->fraction_bits;
    if (!weft_warp_is_upright(warp) || warp->bilinear || warp->u.per_column != 1U << bits ||
        warp->v.per_row != 1U << bits) {
        return false;
    }
    const Box texels =
        weft_box_move(part, (int32_t)warp->u.origin >> bits, (int32_t)warp->v.origin >> bits);
    return weft_box_covers(warp->crop, weft_box_move(texels, warp->crop.left, warp->crop.top));
}
