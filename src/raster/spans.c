#include "src/raster/spans.h"

static Extent intersect(Extent a, Extent b) {
    return (Extent){weft_max(a.left, b.left), weft_min(a.right, b.right)};
}

/* The part in the clip, counted from its left edge. */
static Extent within(Box clip, int left, int right) {
    return (Extent){weft_max(left, clip.left) - clip.left, weft_min(right, clip.right) - clip.left};
}

void weft_paint_spans(const Pen *pen, Box clip, const Extent *spans) {
    Extent rows[BAND_ROWS];
    for (int i = 0; i < weft_box_height(clip); i++) {
        rows[i] = within(clip, spans[i].left, spans[i].right);
    }
    weft_pen_fill_rows(pen, clip, rows);
}

void weft_paint_ring(const Pen *pen, Box clip, const Extent *outer, const Extent *inner) {
    Extent before[BAND_ROWS];
    Extent after[BAND_ROWS];
    for (int i = 0; i < weft_box_height(clip); i++) {
        const Extent hole =
            inner[i].left < inner[i].right ? inner[i] : (Extent){clip.right, clip.right};
        before[i] = within(clip, outer[i].left, weft_min(outer[i].right, hole.left));
        after[i] = within(clip, weft_max(outer[i].left, hole.right), outer[i].right);
    }
    weft_pen_fill_rows(pen, clip, before);
    weft_pen_fill_rows(pen, clip, after);
}

void weft_paint_rim(const Pen *pen, Box clip, const Extent *spans) {
    Extent inner[BAND_ROWS] = {{0, 0}};
    for (int i = 0; i < weft_box_height(clip); i++) {
        const Extent narrowed = {spans[i].left + 1, spans[i].right - 1};
        inner[i] = intersect(narrowed, intersect(spans[i - 1], spans[i + 1]));
    }
    weft_paint_ring(pen, clip, spans, inner);
}
