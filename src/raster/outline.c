#include "src/raster/outline.h"

#include "src/base/memory.h"
#include "src/raster/mask.h"
#include "src/raster/stroke.h"

#include <math.h>

static int control_count(OutlineVerb verb) {
    if (verb == OUTLINE_CUBIC) return 2;
    return verb == OUTLINE_QUADRATIC ? 1 : 0;
}

Box weft_outline_bounds(const Outline *outline) {
    if (outline->count == 0) return (Box){0};
    Box box = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (size_t i = 0; i < outline->count; i++) {
        const OutlineStep *step = &outline->steps[i];
        for (int k = 0; k <= control_count(step->verb); k++) {
            const FixedPoint point = k == 0 ? step->to : step->controls[k - 1];
            box = weft_box_unite(box, (Box){point.x, point.y, point.x, point.y});
        }
    }
    const int64_t radius = outline->radius;
    return (Box){(int)((box.left - radius) >> FIXED_BITS), (int)((box.top - radius) >> FIXED_BITS),
                 (int)((box.right + radius + FIXED_ONE - 1) >> FIXED_BITS),
                 (int)((box.bottom + radius + FIXED_ONE - 1) >> FIXED_BITS)};
}

/* The figures of an outline, in pixels from the corner of `box`. */
typedef struct Tracing {
    Box box;
    float radius;
    Arena arena;
    Figure inside, border;
    WeftVector *points; /* of the contour in hand */
    size_t count, capacity;
} Tracing;

static void *take_from_arena(void *arena, size_t size) {
    return weft_arena_take(arena, size);
}

static WeftVector to_vector(const Tracing *tracing, FixedPoint point) {
    return (WeftVector){(float)((double)point.x / FIXED_ONE - tracing->box.left),
                        (float)((double)point.y / FIXED_ONE - tracing->box.top)};
}

typedef struct Curve {
    WeftVector points[4];
    int degree;
} Curve;

static WeftVector point_on(Curve curve, float amount) {
    for (int degree = curve.degree; degree > 0; degree--) {
        for (int i = 0; i < degree; i++) {
            curve.points[i] = weft_vector_lerp(curve.points[i], curve.points[i + 1], amount);
        }
    }
    return curve.points[0];
}

/* Enough chords to stay within 1/256 of a pixel, by the bound on the second derivative. */
static size_t chord_count(const Curve *curve) {
    double most = 0;
    for (int i = 1; i < curve->degree; i++) {
        const WeftVector middle =
            weft_vector_lerp(curve->points[i - 1], curve->points[i + 1], 0.5F);
        const double bend = weft_vector_length(weft_vector_subtract(curve->points[i], middle));
        if (bend > most) most = bend;
    }
    return 1 + (size_t)sqrt(most * (64 * curve->degree * (curve->degree - 1)));
}

static bool add_step(Tracing *tracing, const OutlineStep *step) {
    Curve curve = {.degree = control_count(step->verb) + 1};
    if (tracing->count > 0) curve.points[0] = tracing->points[tracing->count - 1];
    for (int i = 1; i < curve.degree; i++) {
        curve.points[i] = to_vector(tracing, step->controls[i - 1]);
    }
    curve.points[curve.degree] = to_vector(tracing, step->to);

    const size_t chords = chord_count(&curve);
    WeftVector *points =
        weft_reserve(tracing->points, &tracing->capacity, tracing->count + chords, sizeof *points);
    if (!points) return false;
    tracing->points = points;
    for (size_t i = 1; i <= chords; i++) {
        points[tracing->count++] = point_on(curve, weft_quotient((float)i, (float)chords));
    }
    return true;
}

static void close_contour(Tracing *tracing) {
    const Contour contour = {tracing->points, tracing->count, .closed = true};
    const Stroke stroke = {weft_transform_identity(), tracing->radius,
                           .style.join = WEFT_JOIN_ROUND};
    weft_figure_polyline(&tracing->inside, &stroke.transform, contour);
    if (tracing->radius > 0) weft_figure_stroke_contour(&tracing->border, &stroke, contour);
    tracing->count = 0;
}

static bool trace(Tracing *tracing, const Outline *outline) {
    const FigureStyle style = outline->smooth ? FIGURE_SMOOTH : FIGURE_CRISP;
    const Supply supply = {take_from_arena, &tracing->arena};
    weft_figure_start(&tracing->inside, style, supply);
    weft_figure_start(&tracing->border, style, supply);
    for (size_t i = 0; i < outline->count; i++) {
        if (outline->steps[i].verb == OUTLINE_MOVE) close_contour(tracing);
        if (!add_step(tracing, &outline->steps[i])) return false;
    }
    close_contour(tracing);
    return !tracing->inside.failed && !tracing->border.failed;
}

/* The inside and the border are filled apart, since a contour may be wound either way. */
static bool cover_all(Tracing *tracing, uint8_t *coverage, size_t pitch) {
    const int width = tracing->box.right - tracing->box.left;
    const int height = tracing->box.bottom - tracing->box.top;
    const size_t columns = (size_t)weft_min(width + 2 * WINDING_PADDING, WINDING_COLUMNS);
    uint32_t *deltas = weft_arena_take(&tracing->arena, SCAN_ROWS * columns * sizeof *deltas);
    if (!deltas) return false;
    memset(deltas, 0, SCAN_ROWS * columns * sizeof *deltas);
    for (int y = 0; y < height; y++) memset(coverage + (size_t)y * pitch, 0, (size_t)width);
    const Coverage all = {{0, 0, width, height}, coverage, pitch};
    weft_figure_cover(&tracing->inside, false, deltas, all);
    if (tracing->radius > 0) weft_figure_cover(&tracing->border, false, deltas, all);
    return true;
}

WeftStatus weft_outline_fill(const Outline *outline, Box box, uint8_t *coverage, size_t pitch) {
    if (weft_box_is_empty(box)) return WEFT_OK;
    Tracing tracing = {.box = box, .radius = (float)outline->radius / FIXED_ONE};
    const bool filled = trace(&tracing, outline) && cover_all(&tracing, coverage, pitch);
    weft_free(tracing.points);
    weft_arena_free(&tracing.arena);
    return filled ? WEFT_OK : WEFT_ERROR_MEMORY;
}
