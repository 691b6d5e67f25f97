/* How a program's coordinates map to a target's pixels: SDL's logical size, viewport, scale and
 * clip. The precision of each step is SDL's, since programs can read the results. */
#ifndef WEFT_DROPIN_VIEW_H
#define WEFT_DROPIN_VIEW_H

#include <weft/geometry.h>

#include <SDL.h>
#include <math.h>

/* In the target's pixels, with the fractions that a scale leaves. */
typedef struct ViewRect {
    double x, y, width, height;
} ViewRect;

typedef struct View {
    ViewRect viewport;
    ViewRect clip; /* from the viewport's corner; zero while it is off */
    bool clips;
    WeftVector scale;
    int logical_width, logical_height; /* 0 if there is none */
} View;

/* What draws need of a view. */
typedef struct Placement {
    WeftVector origin, scale; /* a point lands at origin + scale * point */
    SDL_FRect whole;          /* the viewport, in the program's coordinates */
    WeftRect clip;            /* in pixels */
} Placement;

/* The view that shows all of a target, one to one. */
View view_of_whole(WeftRect bounds);

/* Follows a new size of the target: fits the logical size into it, or else resets the viewport. */
void view_resize(View *view, WeftRect bounds, bool integer_scale);

WeftRect view_viewport_pixels(const View *view);
Placement view_placement(const View *view);

/* Edges are rounded to 1/256 of a pixel, as on a GPU. Their differences are then exact. */
static inline float place_edge(float origin, float scale, float edge) {
    return rintf((origin + edge * scale) * 256) / 256;
}

/* The far edges are mapped like the near ones, so rectangles that meet still meet. */
static inline WeftArea place_rect(const Placement *placement, SDL_FRect rect) {
    const WeftVector origin = placement->origin;
    const WeftVector scale = placement->scale;
    const float left = place_edge(origin.x, scale.x, rect.x);
    const float top = place_edge(origin.y, scale.y, rect.y);
    return (WeftArea){left, top, place_edge(origin.x, scale.x, rect.x + rect.w) - left,
                      place_edge(origin.y, scale.y, rect.y + rect.h) - top};
}

#endif
