#include "src/raster/round_box.h"

#include "src/base/hash.h"
#include "src/raster/spans.h"
#include "src/raster/windings.h"

#include <math.h>
#include <stdlib.h>

/* Its edges are empty if there is no hole. */
static RoundBox hole_of(const RoundBoxShape *shape) {
    const FixedPoint border = shape->border;
    const FixedPoint radii = shape->outer.radii;
    const Box edges = shape->outer.edges;
    if (border.x == 0 && border.y == 0) return (RoundBox){0};
    const bool round = radii.x > border.x && radii.y > border.y;
    return (RoundBox){{edges.left + border.x, edges.top + border.y, edges.right - border.x,
                       edges.bottom - border.y},
                      {round ? radii.x - border.x : 0, round ? radii.y - border.y : 0}};
}

/* Half an ellipse's chord, as a function of its distance from the centre. */
typedef struct Chords {
    int32_t radius; /* across the chords */
    double ratio;   /* the other radius over that one */
} Chords;

static Chords chords_of(int32_t across, int32_t along) {
    return (Chords){across, across > 0 ? (double)along / across : 0};
}

/* Rounds down; `distance` is from 0 to the radius. A root and a lone product round alike on every
 * machine. */
ALWAYS_INLINE int32_t half_chord(Chords chords, int32_t distance) {
    const int64_t square = (int64_t)(chords.radius - distance) * (chords.radius + distance);
    return (int32_t)(sqrt((double)square) * chords.ratio);
}

/* For each row from `top` up to `bottom`, the pixels whose centres are inside a crisp box. */
static void find_spans(const RoundBox *box, int top, int bottom, Span *spans) {
    const Box edges = box->edges;
    const Chords chords = chords_of(box->radii.y, box->radii.x);
    for (int y = top; y < bottom; y++) {
        const int depth = weft_min(2 * y + 1 - edges.top, edges.bottom - 2 * y - 1);
        int inset = depth < 0 ? FAR_AWAY : 0;
        if (depth > 0 && depth < box->radii.y) {
            inset = (box->radii.x - half_chord(chords, box->radii.y - depth)) / 2;
        }
        spans[y - top] = (Span){edges.left / 2 + inset, edges.right / 2 - inset};
    }
}

static void scan_crisp(const Shape *base, Box clip, const Filler *filler, void *scratch) {
    (void)scratch;
    const RoundBoxShape *shape = (const RoundBoxShape *)base;
    clip = weft_box_intersect(clip, base->bounds);
    if (weft_box_is_empty(clip)) return;
    const RoundBox hole = hole_of(shape);
    Span outer[SCAN_ROWS + 2];
    if (weft_box_is_empty(hole.edges)) {
        find_spans(&shape->outer, clip.top, clip.bottom, outer);
        weft_spans_fill(filler, clip, outer);
    } else if (shape->border.x == 2 && shape->border.y == 2) {
        find_spans(&shape->outer, clip.top - 1, clip.bottom + 1, outer);
        weft_spans_fill_rim(filler, clip, outer + 1);
    } else {
        Span inner[SCAN_ROWS];
        find_spans(&shape->outer, clip.top, clip.bottom, outer);
        find_spans(&hole, clip.top, clip.bottom, inner);
        weft_spans_fill_ring(filler, clip, outer, inner);
    }
}

/* A quarter of an ellipse. */
typedef struct Corner {
    Chords widths, heights;
    float per_x, per_y; /* the reciprocals of the radii */
    double bulge;       /* the radii's product over 120, in winding */
    int32_t x;          /* of the centre, from the box's left edge */
    int32_t side;       /* -1 left of the centre, 1 right of it */
    int32_t sign;
} Corner;

/* The area between an arc and its chord, which is c long on the unit circle: c^3 / 12, and a term
 * fitted to a quarter turn. */
ALWAYS_INLINE int32_t bulge_of(const Corner *corner, int32_t width, int32_t height) {
    const float x = (float)width * corner->per_x;
    const float y = (float)height * corner->per_y;
    const double square = (double)x * x + (double)y * y;
    return (int32_t)(sqrt(square) * square * (square + 10) * corner->bulge);
}

/* Adds the arc in one row, pixel by pixel. Its ends are given as distances from the centre. */
ALWAYS_INLINE void add_arc(WindingRow row, const Corner *corner, FixedPoint from, FixedPoint to) {
    const int32_t left = corner->x + corner->side * from.x;
    const int32_t right = corner->x + corner->side * to.x;
    const int32_t low = weft_min(from.y, to.y);
    const int32_t high = weft_max(from.y, to.y);
    if (right < 0) {
        weft_winding_row_step(row, 0, weft_fine_winding(high - low) * corner->sign);
        return;
    }
    const int first = weft_max(left, 0) >> FINE_BITS;
    if (first >= row.width) return;
    int32_t y = from.y;
    if (left < 0) {
        y = weft_min(weft_max(half_chord(corner->heights, abs(corner->x)), low), high);
        row.deltas[0] += (uint32_t)(weft_fine_winding(abs(y - from.y)) * corner->sign);
    }
    const int last = weft_min(right >> FINE_BITS, row.width);
    int32_t enter = weft_max(left, 0) & (FINE_ONE - 1);
    for (int column = first; column < last; column++) {
        const int32_t reached =
            half_chord(corner->heights, abs((column + 1) * FINE_ONE - corner->x));
        const int32_t next_y = weft_min(weft_max(reached, low), high);
        const int32_t height = abs(next_y - y);
        const int32_t area = weft_area_left(height, enter, FINE_ONE) +
                             corner->side * bulge_of(corner, FINE_ONE - enter, height);
        weft_winding_row_piece(row, column, height, area, corner->sign);
        y = next_y;
        enter = 0;
    }
    const int32_t height = abs(to.y - y);
    const int32_t leave = right & (FINE_ONE - 1);
    const int32_t area = weft_area_left(height, enter, leave) +
                         corner->side * bulge_of(corner, leave - enter, height);
    weft_winding_row_piece(row, last, height, area, corner->sign);
    weft_winding_row_mark(row, first, last + 1);
}

/* Adds both corners of the top (`up` is -1) or of the bottom (1). */
static void add_corners(Windings *windings, const RoundBox *box, int32_t up, int32_t sign) {
    const FixedPoint radii = box->radii;
    const int32_t center = up < 0 ? box->edges.top + radii.y : box->edges.bottom - radii.y;
    const int32_t rim = center + up * radii.y;
    int32_t y = weft_max(weft_min(center, rim), windings->box.top * FINE_ONE);
    const int32_t bottom = weft_min(weft_max(center, rim), windings->box.bottom * FINE_ONE);
    if (y >= bottom) return;

    const int32_t origin = windings->box.left * FINE_ONE;
    const Corner left = {.widths = chords_of(radii.y, radii.x),
                         .heights = chords_of(radii.x, radii.y),
                         .per_x = 1 / (float)radii.x,
                         .per_y = 1 / (float)radii.y,
                         .bulge = (double)((int64_t)radii.x * radii.y) /
                                  (120.0 * FINE_ONE * FINE_ONE / WINDING_ONE),
                         .x = box->edges.left + radii.x - origin,
                         .side = -1,
                         .sign = sign};
    Corner right = left;
    right.x = box->edges.right - radii.x - origin;
    right.side = 1;
    right.sign = -sign;

    /* The roots are taken first, so that the branches on them do not wait. */
    FixedPoint ends[SCAN_ROWS + 1];
    WindingRow row = weft_winding_row(windings, y >> FINE_BITS);
    const int count = ((bottom - 1) >> FINE_BITS) - (y >> FINE_BITS) + 1;
    for (int i = 0; i <= count; i++, y = weft_min((y | (FINE_ONE - 1)) + 1, bottom)) {
        const int32_t distance = abs(y - center);
        ends[i] = (FixedPoint){weft_min(half_chord(left.widths, distance), radii.x), distance};
    }
    const size_t stride = windings->stride;
    for (int i = 0; i < count; i++, weft_winding_row_next(&row, stride)) {
        const FixedPoint outer = ends[i + (up < 0)];
        const FixedPoint inner = ends[i + (up > 0)];
        add_arc(row, &left, outer, inner);
        add_arc(row, &right, inner, outer);
    }
}

static void add_box(Windings *windings, const RoundBox *box, int32_t sign) {
    const Box edges = box->edges;
    const int32_t top = edges.top + box->radii.y;
    const int32_t bottom = edges.bottom - box->radii.y;
    const int32_t from = sign > 0 ? top : bottom;
    const int32_t to = sign > 0 ? bottom : top;
    const Segment sides[] = {{{edges.left, from}, {edges.left, to}},
                             {{edges.right, to}, {edges.right, from}}};
    weft_windings_add(windings, FIGURE_SMOOTH, sides, 2);
    add_corners(windings, box, -1, sign);
    add_corners(windings, box, 1, sign);
}

static void fill_windings(const RoundBoxShape *shape, Box clip, const Filler *filler,
                          void *scratch) {
    if (weft_box_is_empty(clip)) return;
    const RoundBox hole = hole_of(shape);
    for (int left = clip.left; left < clip.right; left += WINDINGS_MAX_WIDTH) {
        Windings windings;
        weft_windings_start(&windings, weft_windings_box(clip, left), scratch, false);
        add_box(&windings, &shape->outer, 1);
        if (!weft_box_is_empty(hole.edges)) add_box(&windings, &hole, -1);
        weft_filler_sweep(filler, &windings);
    }
}

/* The rows of the clip that the shape covers wholly from side to side. */
static Box whole_rows(const RoundBoxShape *shape, Box clip) {
    const Box edges = shape->outer.edges;
    const bool whole = shape->border.x == 0 && shape->border.y == 0 &&
                       clip.left * FINE_ONE >= edges.left && clip.right * FINE_ONE <= edges.right;
    if (!whole) return (Box){0};
    return weft_box_intersect(
        clip, (Box){clip.left, -(-(edges.top + shape->outer.radii.y) >> FINE_BITS), clip.right,
                    (edges.bottom - shape->outer.radii.y) >> FINE_BITS});
}

static void scan_smooth(const Shape *base, Box clip, const Filler *filler, void *scratch) {
    const RoundBoxShape *shape = (const RoundBoxShape *)base;
    clip = weft_box_intersect(clip, base->bounds);
    if (weft_box_is_empty(clip)) return;
    const Box middle = weft_box_covers(base->solid, clip) ? clip : whole_rows(shape, clip);
    if (weft_box_is_empty(middle)) {
        fill_windings(shape, clip, filler, scratch);
        return;
    }
    Span spans[SCAN_ROWS];
    for (int y = 0; y < SCAN_ROWS; y++) spans[y] = (Span){0, weft_box_width(middle)};
    fill_windings(shape, (Box){clip.left, clip.top, clip.right, middle.top}, filler, scratch);
    weft_filler_spans(filler, middle, spans);
    fill_windings(shape, (Box){clip.left, middle.bottom, clip.right, clip.bottom}, filler, scratch);
}

static uint64_t hash(const Shape *base) {
    const RoundBoxShape *shape = (const RoundBoxShape *)base;
    const int unit = shape->smooth ? FINE_ONE : 2;
    const Box edges =
        weft_box_move(shape->outer.edges, -base->bounds.left * unit, -base->bounds.top * unit);
    uint64_t sum = weft_hash_pair((uint64_t)unit, edges.left, edges.top);
    sum = weft_hash_pair(sum, edges.right, edges.bottom);
    sum = weft_hash_pair(sum, shape->outer.radii.x, shape->outer.radii.y);
    return weft_hash_pair(sum, shape->border.x, shape->border.y);
}

/* An ellipse's corner leaves less than 5/16 of each radius uncovered on its diagonal. */
static Box solid_box(const RoundBoxShape *shape, int bits) {
    if (shape->border.x != 0 || shape->border.y != 0) return (Box){0};
    const Box edges = shape->outer.edges;
    const int32_t x = shape->outer.radii.x / 16 * 5;
    const int32_t y = shape->outer.radii.y / 16 * 5;
    const int margin = shape->smooth ? 1 : 3; /* for the rounding here and in the scan */
    return weft_box_grow((Box){-(-(edges.left + x) >> bits), -(-(edges.top + y) >> bits),
                               (edges.right - x) >> bits, (edges.bottom - y) >> bits},
                         -margin);
}

void weft_round_box_finish(RoundBoxShape *box) {
    const Box edges = box->outer.edges;
    const int bits = box->smooth ? FINE_BITS : 1;
    if (box->outer.radii.x == 0 || box->outer.radii.y == 0) box->outer.radii = (FixedPoint){0};
    box->shape = (Shape){.scan = box->smooth ? scan_smooth : scan_crisp,
                         .hash = hash,
                         .bounds = {edges.left >> bits, edges.top >> bits, -(-edges.right >> bits),
                                    -(-edges.bottom >> bits)},
                         .scratch_bytes = WINDINGS_BYTES,
                         .solid = solid_box(box, bits)};
}
