#include "src/raster/figure_shape.h"

#include "src/base/hash.h"
#include "src/raster/spans.h"
#include "src/raster/windings.h"

#include <stdlib.h>

enum {
    /* Segments that follow each other lie together, so a band skips most runs by their boxes. */
    RUN_SEGMENTS = 8
};

typedef struct FigureShape FigureShape;
typedef void Filling(const FigureShape *shape, Box clip, const Filler *filler, void *scratch);

struct FigureShape {
    Shape shape;
    Filling *fill;
    FigureStyle style;
    bool even_odd;
    const Segment *segments;
    size_t count;
    Box runs[]; /* for each RUN_SEGMENTS, a box of pixels that holds all that they change */
};

static size_t run_count(size_t segments) {
    return (segments + RUN_SEGMENTS - 1) / RUN_SEGMENTS;
}

/* Closed, in the figure's own units. */
static Box box_of(const Segment *segments, size_t count) {
    Box box = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (size_t i = 0; i < count; i++) {
        const FixedPoint from = segments[i].from;
        const FixedPoint to = segments[i].to;
        box = weft_box_unite(box, (Box){weft_min(from.x, to.x), weft_min(from.y, to.y),
                                        weft_max(from.x, to.x), weft_max(from.y, to.y)});
    }
    return box;
}

static Box pixels_covered(Box box, FigureStyle style) {
    if (style == FIGURE_THIN) return (Box){box.left, box.top, box.right + 1, box.bottom + 1};
    if (style == FIGURE_SMOOTH) {
        return (Box){box.left >> FINE_BITS, box.top >> FINE_BITS, -(-box.right >> FINE_BITS),
                     -(-box.bottom >> FINE_BITS)};
    }
    return (Box){weft_snap_fixed(box.left), weft_snap_fixed(box.top), weft_snap_fixed(box.right),
                 weft_snap_fixed(box.bottom)};
}

/* Fills in the boxes of the runs, and returns the bounds. An edge's columns are rounded down, so
 * it can reach the pixel before its own box. */
static Box find_runs(const Figure *figure, Box *runs) {
    const int bits = weft_figure_bits(figure->style);
    Box all = box_of(NULL, 0);
    for (size_t i = 0; i < figure->count; i += RUN_SEGMENTS) {
        const size_t rest = figure->count - i;
        const Box box = rest >= RUN_SEGMENTS ? box_of(figure->segments + i, RUN_SEGMENTS)
                                             : box_of(figure->segments + i, rest);
        all = weft_box_unite(all, box);
        *runs++ = (Box){(box.left - 2) >> bits, box.top >> bits, (box.right >> bits) + 1,
                        (box.bottom >> bits) + 1};
    }
    return pixels_covered(all, figure->style);
}

/* Half-open. */
typedef struct Range {
    size_t first, end;
} Range;

static bool has_rows_in(Box run, int top, int bottom) {
    return (run.top < bottom) & (run.bottom > top);
}

/* The next segments, from the end of `last` on, whose runs have rows in `box` and are not all on
 * its right. There are none if the range is empty. */
static Range next_range(const FigureShape *shape, Range last, Box box) {
    const size_t count = run_count(shape->count);
    size_t first = run_count(last.end);
    const Box *runs = shape->runs;
    while (first < count &&
           !(has_rows_in(runs[first], box.top, box.bottom) & (runs[first].left < box.right))) {
        first++;
    }
    size_t end = first;
    while (end < count && has_rows_in(runs[end], box.top, box.bottom)) end++;
    return (Range){first * RUN_SEGMENTS, end < count ? end * RUN_SEGMENTS : shape->count};
}

/* The part of the clip between the first and the last edge in its rows. It starts on a whole
 * vector of the target if it can. */
static Box narrowed(const FigureShape *shape, Box clip) {
    Span span = {INT32_MAX, INT32_MIN};
    for (size_t i = 0; i < run_count(shape->count); i++) {
        const Box run = shape->runs[i];
        if (!has_rows_in(run, clip.top, clip.bottom)) continue;
        span = (Span){weft_min(span.left, run.left), weft_max(span.right, run.right)};
    }
    return weft_box_intersect(
        clip, (Box){span.left & -WINDING_PADDING, clip.top, span.right, clip.bottom});
}

static void fill_windings(const FigureShape *shape, Box clip, const Filler *filler, void *scratch) {
    if (weft_box_width(clip) > WINDINGS_MAX_WIDTH) clip = narrowed(shape, clip);
    for (int left = clip.left; left < clip.right; left += WINDINGS_MAX_WIDTH) {
        Windings windings;
        weft_windings_start(&windings, weft_windings_box(clip, left), scratch, shape->even_odd);
        Range range = {0};
        while (range = next_range(shape, range, windings.box), range.first < range.end) {
            weft_windings_add(&windings, shape->style, shape->segments + range.first,
                              range.end - range.first);
        }
        weft_filler_sweep(filler, &windings);
    }
}

static void fill_thin_line(const FigureShape *shape, Box clip, const Filler *filler,
                           void *scratch) {
    (void)scratch;
    const ThinLine line = weft_thin_line(shape->segments[0]);
    Span spans[SCAN_ROWS];
    for (int y = clip.top; y < clip.bottom; y++) spans[y - clip.top] = weft_thin_line_run(&line, y);
    weft_spans_fill(filler, clip, spans);
}

static void widen_spans(Segment segment, int top, int bottom, Span *spans) {
    const Edge edge = weft_edge(segment.from, segment.to);
    const int end = weft_min(edge.bottom, bottom);
    for (int y = weft_max(edge.top, top); y < end; y++) {
        const int column = weft_edge_column(&edge, y);
        Span *span = &spans[y - top];
        *span = (Span){weft_min(span->left, column), weft_max(span->right, column)};
    }
}

/* For each row from `top` up to `bottom`, from its first crossing to its last. */
static void find_spans(const FigureShape *shape, int top, int bottom, Span *spans) {
    for (int y = top; y < bottom; y++) spans[y - top] = (Span){FAR_AWAY, -FAR_AWAY};
    const Box rows = {-FAR_AWAY, top, FAR_AWAY, bottom};
    Range range = {0};
    while (range = next_range(shape, range, rows), range.first < range.end) {
        for (size_t i = range.first; i < range.end; i++) {
            widen_spans(shape->segments[i], top, bottom, spans);
        }
    }
}

static void fill_spans(const FigureShape *shape, Box clip, const Filler *filler, void *scratch) {
    (void)scratch;
    Span spans[SCAN_ROWS + 2];
    if (shape->style == FIGURE_RIM) {
        find_spans(shape, clip.top - 1, clip.bottom + 1, spans);
        weft_spans_fill_rim(filler, clip, spans + 1);
    } else {
        find_spans(shape, clip.top, clip.bottom, spans);
        weft_spans_fill(filler, clip, spans);
    }
}

/* Whether a crisp figure crosses each row just twice: one in one piece does if its segments, end
 * to end, are no taller than it is down and up again. */
static bool has_one_span_a_row(const Figure *figure, Box bounds) {
    if (figure->in_pieces) return false;
    int64_t rows = 0;
    for (size_t i = 0; i < figure->count; i++) {
        const Segment segment = figure->segments[i];
        rows += abs(weft_snap_fixed(segment.to.y) - weft_snap_fixed(segment.from.y));
    }
    return rows == 2 * (int64_t)(bounds.bottom - bounds.top);
}

static Filling *choose_filling(const Figure *figure, Box bounds) {
    switch (figure->style) {
    case FIGURE_CRISP: return has_one_span_a_row(figure, bounds) ? fill_spans : fill_windings;
    case FIGURE_RIM: return fill_spans;
    case FIGURE_THIN: return figure->count == 1 ? fill_thin_line : fill_windings;
    default: return fill_windings;
    }
}

static void scan(const Shape *base, Box clip, const Filler *filler, void *scratch) {
    const FigureShape *shape = (const FigureShape *)base;
    clip = weft_box_intersect(clip, base->bounds);
    if (!weft_box_is_empty(clip)) shape->fill(shape, clip, filler, scratch);
}

static uint64_t hash(const Shape *base) {
    const FigureShape *shape = (const FigureShape *)base;
    const int32_t x = base->bounds.left * (1 << weft_figure_bits(shape->style));
    const int32_t y = base->bounds.top * (1 << weft_figure_bits(shape->style));
    uint64_t sum = weft_hash_pair(0, (int32_t)shape->style, shape->even_odd);
    for (size_t i = 0; i < shape->count; i++) {
        const Segment segment = shape->segments[i];
        sum = weft_hash_pair(sum, segment.from.x - x, segment.from.y - y);
        sum = weft_hash_pair(sum, segment.to.x - x, segment.to.y - y);
    }
    return sum;
}

const Shape *weft_figure_shape(const Figure *figure, bool even_odd) {
    const size_t runs = run_count(figure->count);
    const size_t copied = figure->segments == figure->own ? figure->count * sizeof(Segment) : 0;
    FigureShape *shape =
        figure->supply.take(figure->supply.user, sizeof *shape + runs * sizeof(Box) + copied);
    if (!shape) return NULL;
    const Box bounds = find_runs(figure, shape->runs);
    shape->shape = (Shape){scan, hash, bounds, .scratch_bytes = WINDINGS_BYTES};
    shape->fill = choose_filling(figure, bounds);
    shape->style = figure->style;
    shape->even_odd = even_odd;
    shape->segments = copied ? memcpy(shape->runs + runs, figure->own, copied) : figure->segments;
    shape->count = figure->count;
    return &shape->shape;
}
