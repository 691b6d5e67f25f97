#include "src/raster/mask.h"

#include "src/raster/windings.h"

static size_t offset_of(Box box, size_t pitch, int x, int y) {
    return (size_t)(y - box.top) * pitch + (size_t)(x - box.left);
}

static void take_windings(const Windings *windings, Coverage coverage) {
    const Box box = windings->box;
    for (int y = box.top; y < box.bottom; y++) {
        uint8_t row[WINDING_COLUMNS];
        weft_windings_take_row(windings, y - box.top, row);
        uint8_t *bytes = coverage.bytes + offset_of(coverage.box, coverage.pitch, box.left, y);
        for (int x = 0; x < weft_box_width(box); x++) {
            bytes[x] = (uint8_t)weft_max(bytes[x], row[x]);
        }
    }
}

void weft_figure_cover(const Figure *figure, bool even_odd, uint32_t *deltas, Coverage coverage) {
    const Box box = coverage.box;
    for (int top = box.top; top < box.bottom; top += SCAN_ROWS) {
        const Box band = {box.left, top, box.right, weft_min(top + SCAN_ROWS, box.bottom)};
        for (int left = box.left; left < box.right; left += WINDINGS_MAX_WIDTH) {
            Windings windings;
            weft_windings_start(&windings, weft_windings_box(band, left), deltas, even_odd);
            weft_windings_add(&windings, figure->style, figure->segments, figure->count);
            take_windings(&windings, coverage);
        }
    }
}

static void scan(const Shape *base, Box clip, const Filler *filler, void *scratch) {
    (void)scratch;
    const Mask *mask = ((const MaskShape *)base)->mask;
    const size_t pitch = (size_t)weft_box_width(base->bounds);
    clip = weft_box_intersect(clip, base->bounds);
    if (weft_box_is_empty(clip)) return;
    weft_filler_mask(filler, clip,
                     mask->coverage + offset_of(base->bounds, pitch, clip.left, clip.top), pitch);
}

static uint64_t hash(const Shape *base) {
    return ((const MaskShape *)base)->mask->hash;
}

MaskShape weft_mask_shape(const Mask *mask, Box bounds) {
    return (MaskShape){{.scan = scan, .hash = hash, .bounds = bounds}, mask};
}
