#include "src/raster/figure_shape.h"

#include "src/base/hash.h"
#include "src/raster/spans.h"
#include "src/raster/windings.h"

#include <stdlib.h>

enum {
    /* Up to this many segments, skipping those that miss a band is cheaper than sorting them. */
    UNSORTED_SEGMENTS = 32
};

typedef struct Segments {
    const Segment *items;
    size_t count;
} Segments;

typedef struct FigureShape FigureShape;
typedef void Filling(const FigureShape *shape, Segments segments, Box clip, const Filler *filler,
                     void *scratch);

/* The segments that touch one strip of SCAN_ROWS rows, counted from the top of the target. */
typedef struct Bucket {
    Segment *items;
    size_t count;
} Bucket;

struct FigureShape {
    Shape shape;
    Filling *fill;
    FigureStyle style;
    bool even_odd;
    int first_strip;
    Segments all;
    const Bucket *buckets; /* from `first_strip` on; NULL if unsorted */
    Segment own[];         /* what `all` points to, unless the supply holds it already */
};

Box weft_figure_bounds(const Figure *figure) {
    if (figure->count == 0) return (Box){0};
    Box box = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (size_t i = 0; i < figure->count; i++) {
        const FixedPoint from = figure->segments[i].from;
        const FixedPoint to = figure->segments[i].to;
        box = weft_box_unite(box, (Box){from.x, from.y, from.x, from.y});
        box = weft_box_unite(box, (Box){to.x, to.y, to.x, to.y});
    }
    if (figure->style == FIGURE_THIN) {
        return (Box){box.left, box.top, box.right + 1, box.bottom + 1};
    }
    if (figure->style == FIGURE_SMOOTH) {
        return (Box){box.left >> FINE_BITS, box.top >> FINE_BITS, -(-box.right >> FINE_BITS),
                     -(-box.bottom >> FINE_BITS)};
    }
    return (Box){weft_snap_fixed(box.left), weft_snap_fixed(box.top), weft_snap_fixed(box.right),
                 weft_snap_fixed(box.bottom)};
}

static void fill_windings(const FigureShape *shape, Segments segments, Box clip,
                          const Filler *filler, void *scratch) {
    for (int left = clip.left; left < clip.right; left += WINDINGS_MAX_WIDTH) {
        Windings windings;
        weft_windings_start(&windings, weft_windings_box(clip, left), scratch, shape->even_odd);
        weft_windings_add(&windings, shape->style, segments.items, segments.count);
        weft_filler_sweep(filler, &windings);
    }
}

static void fill_thin_line(const FigureShape *shape, Segments segments, Box clip,
                           const Filler *filler, void *scratch) {
    (void)shape, (void)scratch;
    const ThinLine line = weft_thin_line(segments.items[0]);
    Span spans[SCAN_ROWS];
    for (int y = clip.top; y < clip.bottom; y++) spans[y - clip.top] = weft_thin_line_run(&line, y);
    weft_spans_fill(filler, clip, spans);
}

/* For each row from `top` up to `bottom`, from its first crossing to its last. */
static void find_spans(Segments segments, int top, int bottom, Span *spans) {
    for (int y = top; y < bottom; y++) spans[y - top] = (Span){FAR_AWAY, -FAR_AWAY};
    for (size_t i = 0; i < segments.count; i++) {
        const Edge edge = weft_edge(segments.items[i].from, segments.items[i].to);
        const int end = weft_min(edge.bottom, bottom);
        for (int y = weft_max(edge.top, top); y < end; y++) {
            const int column = weft_edge_column(&edge, y);
            Span *span = &spans[y - top];
            *span = (Span){weft_min(span->left, column), weft_max(span->right, column)};
        }
    }
}

static void fill_spans(const FigureShape *shape, Segments segments, Box clip, const Filler *filler,
                       void *scratch) {
    (void)scratch;
    Span spans[SCAN_ROWS + 2];
    if (shape->style == FIGURE_RIM) {
        find_spans(segments, clip.top - 1, clip.bottom + 1, spans);
        weft_spans_fill_rim(filler, clip, spans + 1);
    } else {
        find_spans(segments, clip.top, clip.bottom, spans);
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
    if (weft_box_is_empty(clip)) return;
    if (!shape->buckets) {
        shape->fill(shape, shape->all, clip, filler, scratch);
        return;
    }
    for (int strip = clip.top / SCAN_ROWS; strip * SCAN_ROWS < clip.bottom; strip++) {
        const Bucket bucket = shape->buckets[strip - shape->first_strip];
        const Box rows = {clip.left, strip * SCAN_ROWS, clip.right, (strip + 1) * SCAN_ROWS};
        shape->fill(shape, (Segments){bucket.items, bucket.count}, weft_box_intersect(clip, rows),
                    filler, scratch);
    }
}

static uint64_t hash(const Shape *base) {
    const FigureShape *shape = (const FigureShape *)base;
    const int32_t x = base->bounds.left * (1 << weft_figure_bits(shape->style));
    const int32_t y = base->bounds.top * (1 << weft_figure_bits(shape->style));
    uint64_t sum = weft_hash_pair(0, (int32_t)shape->style, shape->even_odd);
    for (size_t i = 0; i < shape->all.count; i++) {
        const Segment segment = shape->all.items[i];
        sum = weft_hash_pair(sum, segment.from.x - x, segment.from.y - y);
        sum = weft_hash_pair(sum, segment.to.x - x, segment.to.y - y);
    }
    return sum;
}

/* Half-open. */
typedef struct Strips {
    int first, end;
} Strips;

/* The strips of `clip` that a segment is in or, since a rim looks there, a row away from. */
static Strips strips_of(Segment segment, int bits, Box clip) {
    const int top = weft_max((weft_min(segment.from.y, segment.to.y) >> bits) - 1, clip.top);
    const int last =
        weft_min((weft_max(segment.from.y, segment.to.y) >> bits) + 1, clip.bottom - 1);
    return top <= last ? (Strips){top / SCAN_ROWS, last / SCAN_ROWS + 1} : (Strips){0};
}

static bool sort_into_buckets(FigureShape *shape, Box clip, Supply supply) {
    const int bits = weft_figure_bits(shape->style);
    const int first = clip.top / SCAN_ROWS;
    const size_t count = (size_t)((clip.bottom - 1) / SCAN_ROWS - first) + 1;
    Bucket *buckets = supply.take(supply.user, count * sizeof *buckets);
    if (!buckets) return false;
    memset(buckets, 0, count * sizeof *buckets);
    for (size_t i = 0; i < shape->all.count; i++) {
        const Strips strips = strips_of(shape->all.items[i], bits, clip);
        for (int strip = strips.first; strip < strips.end; strip++) buckets[strip - first].count++;
    }
    for (size_t i = 0; i < count; i++) {
        buckets[i].items = supply.take(supply.user, (buckets[i].count + 1) * sizeof(Segment));
        buckets[i].count = 0;
        if (!buckets[i].items) return false;
    }
    for (size_t i = 0; i < shape->all.count; i++) {
        const Strips strips = strips_of(shape->all.items[i], bits, clip);
        for (int strip = strips.first; strip < strips.end; strip++) {
            Bucket *bucket = &buckets[strip - first];
            bucket->items[bucket->count++] = shape->all.items[i];
        }
    }
    shape->first_strip = first;
    shape->buckets = buckets;
    return true;
}

const Shape *weft_figure_shape(const Figure *figure, Box bounds, Box clip, bool even_odd) {
    const bool copied = figure->segments == figure->own;
    const size_t bytes = copied ? figure->count * sizeof(Segment) : 0;
    FigureShape *shape = figure->supply.take(figure->supply.user, sizeof *shape + bytes);
    if (!shape) return NULL;
    *shape = (FigureShape){.shape = {.scan = scan, .hash = hash, .bounds = bounds},
                           .fill = choose_filling(figure, bounds),
                           .style = figure->style,
                           .even_odd = even_odd,
                           .all = {copied ? shape->own : figure->segments, figure->count}};
    shape->shape.scratch_bytes = WINDINGS_BYTES;
    memcpy(shape->own, figure->segments, bytes);
    const bool sorted = figure->count > UNSORTED_SEGMENTS && bounds.bottom - bounds.top > SCAN_ROWS;
    if (sorted && !sort_into_buckets(shape, weft_box_intersect(bounds, clip), figure->supply)) {
        return NULL;
    }
    return &shape->shape;
}
