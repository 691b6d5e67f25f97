/* Any one shape call as data, and a canvas that shows coverage. */
#ifndef WEFT_TESTS_SHAPES_SKETCH_H
#define WEFT_TESTS_SHAPES_SKETCH_H

#include "tests/support/test.h"

#include <weft/shapes.h>

typedef enum Kind {
    POINT,
    LINE,
    POLYLINE,
    TRIANGLE,
    POLYGON,
    RECT,
    ROUNDED_RECT,
    CIRCLE,
    ELLIPSE,
    KIND_COUNT
} Kind;

enum {
    SKETCH_POINTS = 64
};

typedef struct Sketch {
    Kind kind;
    bool filled, smooth;
    float width;
    WeftFillRule rule;
    WeftTransform transform;
    WeftVector points[SKETCH_POINTS]; /* the first is also a centre */
    size_t count;
    WeftVector half; /* the radii, or half a rectangle's sides */
    float radius;    /* of corners */
} Sketch;

static inline void fill_sketch(WeftCanvas *canvas, const Sketch *s, WeftArea area,
                               WeftColor color) {
    const WeftVector *p = s->points;
    switch (s->kind) {
    case TRIANGLE: weft_fill_triangle(canvas, p[0], p[1], p[2], color); break;
    case POLYGON: weft_fill_polygon(canvas, p, s->count, s->rule, color); break;
    case RECT: weft_fill_rect(canvas, area, color); break;
    case ROUNDED_RECT: weft_fill_rounded_rect(canvas, area, s->radius, color); break;
    case CIRCLE: weft_fill_circle(canvas, p[0], s->half.x, color); break;
    default: weft_fill_ellipse(canvas, p[0], s->half, color); break;
    }
}

static inline void trace_sketch(WeftCanvas *canvas, const Sketch *s, WeftArea area,
                                WeftColor color) {
    const WeftVector *p = s->points;
    switch (s->kind) {
    case POINT: weft_draw_point(canvas, p[0], color); break;
    case LINE: weft_draw_line(canvas, p[0], p[1], color); break;
    case POLYLINE: weft_draw_polyline(canvas, p, s->count, color); break;
    case TRIANGLE: weft_draw_triangle(canvas, p[0], p[1], p[2], color); break;
    case POLYGON: weft_draw_polygon(canvas, p, s->count, color); break;
    case RECT: weft_draw_rect(canvas, area, color); break;
    case ROUNDED_RECT: weft_draw_rounded_rect(canvas, area, s->radius, color); break;
    case CIRCLE: weft_draw_circle(canvas, p[0], s->half.x, color); break;
    default: weft_draw_ellipse(canvas, p[0], s->half, color); break;
    }
}

static inline bool is_filled(const Sketch *sketch) {
    return sketch->filled && sketch->kind >= TRIANGLE;
}

static inline void draw_sketch(WeftCanvas *canvas, const Sketch *sketch, WeftColor color) {
    const WeftVector corner = weft_vector_subtract(sketch->points[0], sketch->half);
    const WeftArea area = {corner.x, corner.y, 2 * sketch->half.x, 2 * sketch->half.y};
    weft_set_transform(canvas, sketch->transform);
    weft_set_antialias(canvas, sketch->smooth);
    weft_set_line_width(canvas, sketch->width);
    (is_filled(sketch) ? fill_sketch : trace_sketch)(canvas, sketch, area, color);
}

static inline WeftVector random_vector(Random *random, float low, float high) {
    const float x = random_float(random, low, high);
    return (WeftVector){x, random_float(random, low, high)};
}

/* One of: none, a scale that may mirror, a quarter turn, any turn, and a shear. */
static inline WeftTransform random_transform(Random *random, WeftVector pivot) {
    const WeftVector scale = random_vector(random, 0.6F, 1.3F);
    const WeftTransform kinds[] = {
        weft_transform_identity(),
        weft_transform_scaling(-scale.x, scale.y),
        {.b = scale.x, .c = -scale.y},
        weft_transform_rotation(scale.x * 9),
        {.a = scale.x, .b = 0.3F, .c = scale.y - 1, .d = 0.9F},
    };
    return weft_transform_about(kinds[random_int(random, 0, 4)], pivot);
}

/* Anything at all, mostly in a square of that side. */
static inline Sketch random_sketch(Random *random, float side) {
    Sketch sketch = {.kind = (Kind)random_int(random, 0, KIND_COUNT - 1)};
    sketch.filled = random_int(random, 0, 1);
    sketch.smooth = random_int(random, 0, 1);
    sketch.width = random_int(random, 0, 1) ? 1 : random_float(random, 0.1F, 12);
    sketch.rule = (WeftFillRule)random_int(random, 0, 1);
    sketch.transform = random_transform(random, (WeftVector){side / 2, side / 2});
    sketch.count = (size_t)random_int(random, 3, random_int(random, 0, 3) ? 7 : SKETCH_POINTS);
    for (size_t i = 0; i < sketch.count; i++) {
        sketch.points[i] = random_vector(random, -side / 8, side * 9 / 8);
    }
    sketch.half = random_vector(random, 0.1F, side / 2);
    sketch.radius = random_float(random, 0, side / 4);
    return sketch;
}

/* Transparent pixels in a frame that has begun. */
typedef struct Sheet {
    WeftPixels pixels;
    WeftCanvas *canvas;
} Sheet;

static inline Sheet open_sheet(int width, int height) {
    Sheet sheet = {.pixels = make_pixels(width, height, WEFT_FORMAT_ARGB8888)};
    sheet.canvas = weft_canvas_create(&sheet.pixels, &(WeftCanvasOptions){.threads = 1});
    assert_made(sheet.canvas);
    assert_ok(weft_begin(sheet.canvas));
    return sheet;
}

/* Ends the frame, and leaves the pixels to the caller. */
static inline WeftPixels close_sheet(Sheet sheet) {
    assert_ok(weft_end(sheet.canvas));
    weft_canvas_destroy(sheet.canvas);
    return sheet.pixels;
}

static inline WeftPixels render_sketch(const Sketch *sketch, int side, WeftColor color) {
    const Sheet sheet = open_sheet(side, side);
    draw_sketch(sheet.canvas, sketch, color);
    return close_sheet(sheet);
}

static inline int alpha_at(const WeftPixels *pixels, int x, int y) {
    return (int)(pixel_at(pixels, x, y) >> 24);
}

#endif
