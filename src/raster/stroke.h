/* Widens contours into a figure, to be filled by the non-zero rule. */
#ifndef WEFT_RASTER_STROKE_H
#define WEFT_RASTER_STROKE_H

#include "src/raster/figure.h"

#include <weft/shapes.h>

/* In draw coordinates. Even lengths are dashes, and odd ones gaps. */
typedef struct Dashes {
    uint64_t hash; /* of the rest */
    double period; /* the sum of the lengths, above 0 */
    float offset;
    int count; /* even */
    float lengths[];
} Dashes;

/* Zero is the style that a frame starts with. */
typedef struct LineStyle {
    const Dashes *dashes; /* or NULL */
    float mitre_limit;    /* from 1 to MAX_MITRE_LIMIT, or 0 for the default */
    WeftLineCap cap;
    WeftLineJoin join;
} LineStyle;

enum {
    DEFAULT_MITRE_LIMIT = 4,
    MAX_MITRE_LIMIT = 1000,
};

static inline float weft_mitre_limit(const LineStyle *style) {
    return style->mitre_limit > 0 ? style->mitre_limit : DEFAULT_MITRE_LIMIT;
}

typedef struct Stroke {
    WeftTransform transform; /* finite, and not singular */
    float radius;            /* half the width, before the transform */
    LineStyle style;
    double nudge; /* moves it right and down, in pixels */
} Stroke;

/* How far a stroke can lie from its contours, in pixels. */
double weft_stroke_reach(const Stroke *stroke);

/* In a FIGURE_THIN a stroke has no width, caps or joins. */
void weft_figure_stroke(Figure *figure, const Stroke *stroke, Contours contours);
void weft_figure_stroke_contour(Figure *figure, const Stroke *stroke, Contour contour);

#endif
