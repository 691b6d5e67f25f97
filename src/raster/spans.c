#include "src/raster/spans.h"

static Span intersect(Span a, Span b) {
    return (Span){weft_max(a.left, b.left), weft_min(a.right, b.right)};
}

void weft_paint_spans(const Pen *pen, Box clip, const Span *spans) {
    Span clipped[BAND_ROWS];
    const int count = clip.bottom - clip.top;
    for (int i = 0; i < count; i++) clipped[i] = intersect(spans[i], (Span){clip.left, clip.right});
    weft_pen_fill_rows(pen, clip.top, count, clipped);
}

void weft_paint_ring(const Pen *pen, Box clip, const Span *outer, const Span *inner) {
    Span before[BAND_ROWS];
    Span after[BAND_ROWS];
    const int count = clip.bottom - clip.top;
    for (int i = 0; i < count; i++) {
        const Span whole = intersect(outer[i], (Span){clip.left, clip.right});
        const Span hole =
            inner[i].left < inner[i].right ? inner[i] : (Span){clip.right, clip.right};
        before[i] = (Span){whole.left, weft_min(whole.right, hole.left)};
        after[i] = (Span){weft_max(whole.left, hole.right), whole.right};
    }
    weft_pen_fill_rows(pen, clip.top, count, before);
    weft_pen_fill_rows(pen, clip.top, count, after);
}

void weft_paint_rim(const Pen *pen, Box clip, const Span *spans) {
    Span inner[BAND_ROWS];
    for (int i = 0; i < clip.bottom - clip.top; i++) {
        const Span narrowed = {spans[i].left + 1, spans[i].right - 1};
        inner[i] = intersect(narrowed, intersect(spans[i - 1], spans[i + 1]));
    }
    weft_paint_ring(pen, clip, spans, inner);
}
