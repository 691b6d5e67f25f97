/* Random gradients and outlines, and comparing pixels within a tolerance. */
#ifndef WEFT_TESTS_PAINTS_SCENERY_H
#define WEFT_TESTS_PAINTS_SCENERY_H

#include "tests/support/rig.h"

#include <math.h>
#include <stdlib.h>

/* The colour that letters.h spells so. */
#define LETTER(letter) (WEFT_BLACK | (letter))

#define TURN 6.283185307179586

enum {
    MOST_STOPS = 24
};

typedef enum Geometry {
    LINEAR,
    RADIAL,
    CONIC
} Geometry;

/* A gradient whose first stop is at 0 and whose last is at 1. */
typedef struct Ramp {
    Geometry geometry;
    WeftStop stops[MOST_STOPS];
    int count;
    WeftExtend extend;
    bool dither;
    WeftVector from, to; /* a radial or conic one has its centre at `from` */
    float radius, angle;
} Ramp;

static inline WeftVector random_point(Random *random, float low, float high) {
    const float x = random_float(random, low, high);
    return (WeftVector){x, random_float(random, low, high)};
}

/* Its stops are at least half of an even share apart. */
static inline Ramp random_ramp(Random *random, int most_stops, float side) {
    Ramp ramp = {.geometry = (Geometry)random_int(random, LINEAR, CONIC)};
    ramp.count = random_int(random, 2, most_stops);
    for (int i = 0; i < ramp.count; i++) {
        const float jitter =
            i == 0 || i == ramp.count - 1 ? 0 : random_float(random, -0.25F, 0.25F);
        ramp.stops[i] =
            (WeftStop){((float)i + jitter) / (float)(ramp.count - 1), random_color(random)};
    }
    ramp.extend = (WeftExtend)random_int(random, WEFT_EXTEND_PAD, WEFT_EXTEND_MIRROR);
    ramp.from = random_point(random, -side / 4, side);
    ramp.radius = random_float(random, side / 3, side);
    ramp.angle = random_float(random, -7, 7);
    ramp.to = (WeftVector){ramp.from.x + ramp.radius * cosf(ramp.angle),
                           ramp.from.y + ramp.radius * sinf(ramp.angle)};
    return ramp;
}

static inline void set_ramp(WeftCanvas *canvas, const Ramp *ramp) {
    const WeftGradient gradient = {ramp->stops, (size_t)ramp->count, ramp->extend,
                                   .dither = ramp->dither};
    switch (ramp->geometry) {
    case LINEAR: weft_set_linear_gradient(canvas, &gradient, ramp->from, ramp->to); break;
    case RADIAL: weft_set_radial_gradient(canvas, &gradient, ramp->from, ramp->radius); break;
    case CONIC: weft_set_conic_gradient(canvas, &gradient, ramp->from, ramp->angle); break;
    }
}

/* The offset at a point in draw coordinates, before it is extended. */
static inline double ramp_position(const Ramp *ramp, WeftVector point) {
    const double x = (double)point.x - ramp->from.x;
    const double y = (double)point.y - ramp->from.y;
    if (ramp->geometry == RADIAL) return hypot(x, y) / ramp->radius;
    if (ramp->geometry == CONIC) return fmod((atan2(y, x) - ramp->angle) / TURN + 4, 1);
    const double dx = (double)ramp->to.x - ramp->from.x;
    const double dy = (double)ramp->to.y - ramp->from.y;
    return (x * dx + y * dy) / (dx * dx + dy * dy);
}

/* A premultiplied channel at an offset from 0 to 1. */
static inline double ramp_channel(const Ramp *ramp, double offset, int shift) {
    int i = 0;
    while (i < ramp->count - 2 && ramp->stops[i + 1].offset < offset) i++;
    double ends[2];
    for (int end = 0; end < 2; end++) {
        const WeftColor color = ramp->stops[i + end].color;
        ends[end] = round((color >> shift & 255) * (shift == 24 ? 1 : (color >> 24) / 255.0));
    }
    const double start = ramp->stops[i].offset;
    return ends[0] + (ends[1] - ends[0]) * (offset - start) / (ramp->stops[i + 1].offset - start);
}

/* Whether a position is so near a jump in colour that rounding may put it on either side. */
static inline bool near_seam(const Ramp *ramp, double position) {
    const bool jumps = ramp->geometry == CONIC || ramp->extend == WEFT_EXTEND_REPEAT;
    return jumps && fabs(position - round(position)) < 0.002;
}

/* A mild turn, scale and shear. */
static inline WeftTransform random_transform(Random *random) {
    const WeftVector scale = random_point(random, 0.7F, 1.5F);
    const WeftVector shear = random_point(random, -0.4F, 0.4F);
    const WeftVector shift = random_point(random, -10, 10);
    return (WeftTransform){scale.x, shear.x, shear.y, scale.y, shift.x, shift.y};
}

/* A rounded rectangle or an ellipse around the middle of a square, and at times a hole in it. */
static inline WeftPath *random_window(Random *random, float side) {
    WeftPath *path = weft_path_create();
    assert_made(path);
    const WeftVector corner = random_point(random, -side / 8, side / 3);
    const WeftVector size = random_point(random, side / 2, side);
    const WeftVector center = {corner.x + size.x / 2, corner.y + size.y / 2};
    if (random_int(random, 0, 1)) {
        assert_ok(weft_path_add_rounded_rect(path, (WeftArea){corner.x, corner.y, size.x, size.y},
                                             random_float(random, 0, side / 4)));
    } else {
        assert_ok(weft_path_add_ellipse(path, center, (WeftVector){size.x / 2, size.y / 2}));
    }
    if (random_int(random, 0, 2) == 0) {
        assert_ok(weft_path_add_ellipse(path, center, random_point(random, 2, side / 4)));
    }
    return path;
}

/* The largest difference between the channels of two pixels. */
static inline int pixel_distance(uint32_t a, uint32_t b) {
    int most = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const int distance = abs((int)(a >> shift & 255) - (int)(b >> shift & 255));
        if (distance > most) most = distance;
    }
    return most;
}

static inline void fill_everything(WeftCanvas *canvas, WeftColor color) {
    weft_save(canvas);
    weft_set_transform(canvas, weft_transform_identity());
    weft_fill_rect(canvas, (WeftArea){0, 0, WEFT_MAX_SIDE, WEFT_MAX_SIDE}, color);
    weft_restore(canvas);
}

#endif
