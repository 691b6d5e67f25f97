#include "src/present/lens.h"

#include "src/base/real.h"

enum {
    MOST_BULGE = PLACE_ONE / 4
};

Lens weft_lens(const WeftMapping *mapping, const WeftScreenFilter *filter) {
    return (Lens){weft_ruler_across(mapping), weft_ruler_down(mapping),
                  weft_mapping_is_sideways(mapping), (int)weft_unit(filter->curvature, MOST_BULGE),
                  weft_unit(filter->glow, 255) > 0 ? GLOW_REACH : 0};
}

int32_t weft_lens_offset(const Ruler *ruler, int pixel) {
    return (2 * (pixel - ruler->start) + 1 - ruler->length) * (PLACE_ONE / 2) / ruler->length;
}

int32_t weft_lens_bulge(const Lens *lens, int32_t offset) {
    return (int32_t)((int64_t)offset * offset * lens->curvature >> (2 * PLACE_BITS - 2));
}

/* When enlarging, `sharp` is the share of the pixel that lies over the second texel. */
FlatTap weft_flat_tap(const Ruler *ruler, int pixel) {
    const int pixels = ruler->length;
    const int texels = ruler->source_length;
    const int centre = (2 * (pixel - ruler->start) + 1) * texels + pixels;
    const int rest = centre % (2 * pixels);
    const int ramp = weft_min(pixels, texels);
    const int along = (int)weft_clamp(rest - pixels + ramp, 0, 2 * (int64_t)ramp);
    return (FlatTap){centre / (2 * pixels) - 1, (uint32_t)((along * 256 + ramp) / (2 * ramp)),
                     (uint32_t)(rest * 128 / pixels)};
}

static int first_texel(const Lens *lens, const Ruler *ruler, int pixel, int32_t bulge) {
    if (!lens->curvature) return weft_flat_tap(ruler, pixel).texel;
    const int64_t place =
        weft_clamp(weft_curved_place(weft_lens_offset(ruler, pixel), bulge), 0, PLACE_ONE);
    return (int)((place * ruler->source_length - PLACE_ONE / 2) >> PLACE_BITS);
}

typedef struct Bulges {
    int32_t least, most;
} Bulges;

static Bulges bulges_over(const Lens *lens, const Ruler *ruler, Span pixels) {
    const int32_t first = weft_lens_offset(ruler, pixels.left);
    const int32_t last = weft_lens_offset(ruler, pixels.right - 1);
    return (Bulges){weft_lens_bulge(lens, weft_max(first, weft_min(last, 0))),
                    weft_lens_bulge(lens, weft_max(-first, last))};
}

/* The texels that a pixel may mix. Both ends rise with the pixel. */
static Span texels_of(const Lens *lens, const Ruler *ruler, int pixel, Bulges bulges) {
    const int a = first_texel(lens, ruler, pixel, bulges.least);
    const int b = first_texel(lens, ruler, pixel, bulges.most);
    return (Span){weft_min(a, b), weft_max(a, b) + 2};
}

Box weft_lens_texels(const Lens *lens, Box pixels) {
    const Bulges of_rows = bulges_over(lens, &lens->down, (Span){pixels.top, pixels.bottom});
    const Bulges of_columns = bulges_over(lens, &lens->across, (Span){pixels.left, pixels.right});
    return (Box){texels_of(lens, &lens->across, pixels.left, of_rows).left,
                 texels_of(lens, &lens->down, pixels.top, of_columns).left,
                 texels_of(lens, &lens->across, pixels.right - 1, of_rows).right,
                 texels_of(lens, &lens->down, pixels.bottom - 1, of_columns).right};
}

/* The first pixel that mixes a texel from `edge` on; with `wholly`, only such texels. */
static int first_pixel_past(const Lens *lens, const Ruler *ruler, Bulges bulges, int edge,
                            bool wholly) {
    Span pixels = {ruler->start, ruler->start + ruler->length};
    while (pixels.left < pixels.right) {
        const int middle = (pixels.left + pixels.right) / 2;
        const Span texels = texels_of(lens, ruler, middle, bulges);
        if (wholly ? texels.left >= edge : texels.right > edge) {
            pixels.right = middle;
        } else {
            pixels.left = middle + 1;
        }
    }
    return pixels.left;
}

/* `sources` are along the frame's own axis. */
static Span pixels_of(const Lens *lens, const Ruler *ruler, Span sources, Bulges bulges) {
    const int length = ruler->source_length;
    if (ruler->reversed) sources = (Span){length - sources.right, length - sources.left};
    return (Span){first_pixel_past(lens, ruler, bulges, sources.left - lens->reach, false),
                  first_pixel_past(lens, ruler, bulges, sources.right + lens->reach, true)};
}

/* Each axis narrows the bulges that the other has to allow for. */
Box weft_lens_pixels(const Lens *lens, Box frame) {
    const Ruler *rulers[] = {&lens->across, &lens->down};
    const Span sources[] = {{frame.left, frame.right}, {frame.top, frame.bottom}};
    Span pixels[2];
    Bulges bulges = {0, lens->curvature};
    for (int step = 0; step < (lens->curvature ? 3 : 2); step++) {
        const int axis = step % 2;
        pixels[axis] = pixels_of(lens, rulers[axis], sources[axis ^ lens->sideways], bulges);
        if (pixels[axis].left >= pixels[axis].right) return (Box){0};
        bulges = bulges_over(lens, rulers[axis], pixels[axis]);
    }
    return (Box){pixels[0].left, pixels[1].left, pixels[0].right, pixels[1].right};
}

WeftPoint weft_lens_to_frame(const Lens *lens, WeftPoint pixel) {
    const Ruler *rulers[] = {&lens->across, &lens->down};
    const int32_t offsets[] = {weft_lens_offset(rulers[0], pixel.x),
                               weft_lens_offset(rulers[1], pixel.y)};
    int sources[2];
    for (int axis = 0; axis < 2; axis++) {
        const int length = rulers[axis]->source_length;
        const int place = weft_curved_place(offsets[axis], weft_lens_bulge(lens, offsets[!axis]));
        const int texel = place * length >> PLACE_BITS;
        sources[axis ^ lens->sideways] = rulers[axis]->reversed ? length - 1 - texel : texel;
    }
    return (WeftPoint){sources[0], sources[1]};
}
