#include "bench/curves.h"

void bench_curves_add(Curves *curves, Curve curve) {
    curves->items = bench_grow(curves->items, curves->count, sizeof curve);
    curves->items[curves->count++] = curve;
}

/* The curve's blossom, which with three equal times is the point at that time. */
static WeftVector blossom(Curve curve, float first, float second, float third) {
    const float times[] = {first, second, third};
    for (int level = 0; level < 3; level++) {
        for (int i = 0; i < 3 - level; i++) {
            curve.points[i] = weft_vector_lerp(curve.points[i], curve.points[i + 1], times[level]);
        }
    }
    return curve.points[0];
}

static Curve part_of(Curve curve, float from, float to) {
    return (Curve){{blossom(curve, from, from, from), blossom(curve, from, from, to),
                    blossom(curve, from, to, to), blossom(curve, to, to, to)}};
}

Curves bench_curves_dashed(const Curves *curves) {
    const int steps = 512;
    Curves dashes = {0};
    bool in_dash = true;
    float rest = DASH_LENGTH;
    for (const Curve *curve = curves->items; curve < curves->items + curves->count; curve++) {
        float start = 0;
        WeftVector last = curve->points[0];
        for (int i = 1; i <= steps; i++) {
            const float time = (float)i / (float)steps;
            const WeftVector point = blossom(*curve, time, time, time);
            const float length = weft_vector_length(weft_vector_subtract(point, last));
            last = point;
            rest -= length;
            if (rest >= 0) continue;
            const float end = time + rest / length / (float)steps;
            if (in_dash) bench_curves_add(&dashes, part_of(*curve, start, end));
            start = end;
            in_dash = !in_dash;
            rest += in_dash ? DASH_LENGTH : GAP_LENGTH;
        }
        if (in_dash) bench_curves_add(&dashes, part_of(*curve, start, 1));
    }
    return dashes;
}
