#include "src/raster/spans.h"

static Span intersect(Span a, Span b) {
    return (Span){weft_max(a.left, b.left), weft_min(a.right, b.right)};
}

/* The part in the clip, counted from its left edge. */
static Span within(Box clip, int left, int right) {
    return (Span){weft_max(left, clip.left) - clip.left, weft_min(right, clip.right) - clip.left};
}

void weft_spans_fill(const Filler *filler, Box clip, const Span *spans) {
    Span rows[SCAN_ROWS];
    for (int i = 0; i < weft_box_height(clip); i++) {
        rows[i] = within(clip, spans[i].left, spans[i].right);
    }
    weft_filler_spans(filler, clip, rows);
}

void weft_spans_fill_ring(const Filler *filler, Box clip, const Span *outer, const Span *inner) {
    Span before[SCAN_ROWS];
    Span after[SCAN_ROWS];
    for (int i = 0; i < weft_box_height(clip); i++) {
        const Span hole =
            inner[i].left < inner[i].right ? inner[i] : (Span){clip.right, clip.right};
        before[i] = within(clip, outer[i].left, weft_min(outer[i].right, hole.left));
        after[i] = within(clip, weft_max(outer[i].left, hole.right), outer[i].right);
    }
    weft_filler_spans(filler, clip, before);
    weft_filler_spans(filler, clip, after);
}

void weft_spans_fill_rim(const Filler *filler, Box clip, const Span *spans) {
    Span inner[SCAN_ROWS] = {{0, 0}};
    for (int i = 0; i < weft_box_height(clip); i++) {
        const Span narrowed = {spans[i].left + 1, spans[i].right - 1};
        inner[i] = intersect(narrowed, intersect(spans[i - 1], spans[i + 1]));
    }
    weft_spans_fill_ring(filler, clip, spans, inner);
}
