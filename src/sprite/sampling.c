#include "src/sprite/sampling.h"

#include "blitters/warp_setup.h"

enum {
    WIDEST_IN_CLIPS = 4, /* a copy that is wider than this many clips would be mostly unseen */
    ALWAYS_WHOLE = 1024
};

static Axis advanced(Axis axis, int pixels) {
    return (Axis){axis.origin + axis.step * (uint32_t)pixels, axis.step};
}

Sampling weft_sampling_of_warp(const Warp *warp, WeftZoom level, Box *bounds, Box clip) {
    const Box seen = weft_box_intersect(*bounds, clip);
    Box box = *bounds;
    const int64_t widest = (int64_t)WIDEST_IN_CLIPS * weft_box_width(clip);
    if (weft_box_width(box) > weft_clamp(widest, ALWAYS_WHOLE, WEFT_MAX_SIDE)) {
        box = (Box){seen.left, box.top, seen.right, box.bottom};
    }
    if (weft_box_height(box) > WEFT_MAX_SIDE) {
        box = (Box){box.left, seen.top, box.right, seen.bottom};
    }
    const bool swaps = warp->u.per_row != 0 || warp->v.per_column != 0;
    const Linear *across = swaps ? &warp->v : &warp->u;
    const Linear *down = swaps ? &warp->u : &warp->v;
    const Sampling sampling = {
        weft_small_box(warp->crop),
        advanced((Axis){across->origin, across->per_column}, box.left - bounds->left),
        advanced((Axis){down->origin, down->per_row}, box.top - bounds->top),
        (int16_t)weft_box_width(box),
        (int16_t)weft_box_height(box),
        warp->fraction_bits,
        (uint8_t)level,
        swaps ? WEFT_FLIP_DIAGONAL : WEFT_FLIP_NONE,
        warp->bilinear || warp->refilter ? (uint8_t)(SAMPLING_BILINEAR + warp->refilter)
                                         : SAMPLING_POINT};
    *bounds = box;
    return sampling;
}

Sampling weft_sampling_fitted(Box crop, WeftFlip flip, WeftZoom level, Box *box, Box clip) {
    const Sampling unscaled = weft_sampling_unscaled(crop, flip, level);
    const Box whole = *box;
    if (weft_box_width(whole) == unscaled.width && weft_box_height(whole) == unscaled.height) {
        return unscaled;
    }
    Warp warp = {.crop = crop};
    *box = weft_warp_box(&warp, flip, whole, clip);
    Sampling sampling = weft_sampling_of_warp(&warp, level, box, clip);
    if (weft_box_covers(*box, whole)) {
        sampling.kind = SAMPLING_FITTED;
        sampling.flip = (uint8_t)flip;
    }
    return sampling;
}

Sampling weft_sampling_rows(const Sampling *sampling, int top, int rows) {
    Sampling part = *sampling;
    part.down = advanced(part.down, top);
    part.height = (int16_t)rows;
    if (part.kind != SAMPLING_UNSCALED) {
        if (part.kind == SAMPLING_FITTED) part.kind = SAMPLING_POINT;
        part.flip &= WEFT_FLIP_DIAGONAL;
        return part;
    }
    const Box crop = weft_sampling_reads(&(Sampling){part.crop, part.across, part.down, part.width,
                                                     part.height, FIXED_BITS, .flip = part.flip});
    return weft_sampling_unscaled(crop, part.flip, (WeftZoom)part.level);
}

Warp weft_sampling_warp(const Sampling *sampling, const Image *image) {
    const Linear across = {sampling->across.origin, sampling->across.step, 0};
    const Linear down = {sampling->down.origin, 0, sampling->down.step};
    const bool swaps = sampling->flip & WEFT_FLIP_DIAGONAL;
    return (Warp){.image = image,
                  .crop = weft_large_box(sampling->crop),
                  .u = swaps ? down : across,
                  .v = swaps ? across : down,
                  .fraction_bits = sampling->fraction_bits,
                  .bilinear = sampling->kind == SAMPLING_BILINEAR,
                  .refilter = (uint8_t)weft_sampling_refilter(sampling)};
}

/* Of a crop that is `texels` long, those that the first `pixels` read. */
static Span texels_along(const Sampling *sampling, Axis axis, int pixels, int texels) {
    const int first = (int32_t)axis.origin >> sampling->fraction_bits;
    const int last = (int32_t)advanced(axis, pixels - 1).origin >> sampling->fraction_bits;
    const int high = weft_max(first, last) + (sampling->kind == SAMPLING_BILINEAR);
    return (Span){(int)weft_clamp(weft_min(first, last), 0, texels - 1),
                  (int)weft_clamp(high, 0, texels - 1) + 1};
}

Box weft_sampling_reads(const Sampling *sampling) {
    const Box crop = weft_large_box(sampling->crop);
    if (weft_sampling_refilter(sampling)) return crop;
    const bool swaps = sampling->flip & WEFT_FLIP_DIAGONAL;
    const Span across = texels_along(sampling, sampling->across, sampling->width,
                                     swaps ? weft_box_height(crop) : weft_box_width(crop));
    const Span down = texels_along(sampling, sampling->down, sampling->height,
                                   swaps ? weft_box_width(crop) : weft_box_height(crop));
    const Span u = swaps ? down : across;
    const Span v = swaps ? across : down;
    const int level = sampling->level;
    return (Box){(crop.left + u.left) << level, (crop.top + v.left) << level,
                 (crop.left + u.right) << level, (crop.top + v.right) << level};
}

/* Of the first `pixels`, those that read some texels of a crop that is `length` long. */
static Span pixels_along(const Sampling *sampling, Axis axis, int pixels, Span texels, int length) {
    /* Coordinates past the crop read its edge. */
    const int64_t far = INT64_C(1) << 40;
    const int64_t one = INT64_C(1) << sampling->fraction_bits;
    const int first = texels.left - (sampling->kind == SAMPLING_BILINEAR);
    const int64_t low = (texels.left <= 0 ? -far : first * one) - (int32_t)axis.origin;
    const int64_t high = (texels.right >= length ? far : texels.right * one) - (int32_t)axis.origin;
    const int64_t step = (int32_t)axis.step;
    if (step == 0) return (Span){0, pixels};
    const int64_t start =
        step > 0 ? -weft_floor_divide(-low, step) : weft_floor_divide(-high, -step) + 1;
    const int64_t end =
        step > 0 ? -weft_floor_divide(-high, step) : weft_floor_divide(-low, -step) + 1;
    return (Span){(int)weft_clamp(start, 0, pixels), (int)weft_clamp(end, 0, pixels)};
}

Box weft_sampling_readers(const Sampling *sampling, Box texels) {
    const Box crop = weft_large_box(sampling->crop);
    texels = weft_box_move(texels, -crop.left, -crop.top);
    const Span across = pixels_along(sampling, sampling->across, sampling->width,
                                     (Span){texels.left, texels.right}, weft_box_width(crop));
    const Span down = pixels_along(sampling, sampling->down, sampling->height,
                                   (Span){texels.top, texels.bottom}, weft_box_height(crop));
    return (Box){across.left, down.left, across.right, down.right};
}
