/* The draw calls of sprites seen at a slant, and the camera of Mode 7. */
#include "blitters/projection.h"
#include "src/canvas/areas.h"
#include "src/canvas/upright.h"
#include "src/sprite/sprite.h"

#include <weft/perspective.h>

#include <math.h>

/* In draw coordinates: how far below the horizon the ground ends. */
#define HORIZON_GAP 0.25

/* A draw, but for its zoom level. */
typedef struct Slanted {
    WeftSprite *sprite;
    Box crop;
    Projection projection;
    Warp warp; /* its outline, rim and filter */
    Box bounds;
} Slanted;

static void record_level(WeftCanvas *canvas, const Slanted *draw, WeftZoom level) {
    Warp warp = draw->warp;
    warp.crop = weft_crop_at_level(draw->crop, level);
    Perspective *perspective = weft_record_bytes(canvas, sizeof *perspective);
    if (!perspective || !weft_warp_project(&warp, &draw->projection, draw->bounds, perspective)) {
        return;
    }
    Form *form = weft_record_texture(canvas, draw->sprite, level, warp.crop);
    if (!form) return;
    warp.image = &form->as.image;
    weft_record_warp(canvas, &warp, draw->bounds, canvas->state.tint,
                     weft_record_form_hash(canvas, form));
}

/* The level for the middle of a row of the bounds, or of a column. */
static WeftZoom level_at(const Slanted *draw, bool by_rows, int line) {
    const Box bounds = draw->bounds;
    const Position at = {by_rows ? (bounds.left + bounds.right) * 0.5 : line + 0.5,
                         by_rows ? line + 0.5 : (bounds.top + bounds.bottom) * 0.5};
    const double texels = weft_box_width(draw->crop) * weft_box_height(draw->crop);
    int level = 0;
    while (level < WEFT_ZOOM_OUT_8X &&
           weft_projection_covers(&draw->projection, at, weft_ratio(2 << 2 * level, texels))) {
        level++;
    }
    return (WeftZoom)level;
}

/* The end of the lines that have the level of the first. Levels only rise or only fall. */
static int end_of_level(const Slanted *draw, bool by_rows, Span lines) {
    const WeftZoom level = level_at(draw, by_rows, lines.left);
    while (lines.left + 1 < lines.right) {
        const int middle = (lines.left + lines.right) / 2;
        *(level_at(draw, by_rows, middle) == level ? &lines.left : &lines.right) = middle;
    }
    return lines.right;
}

/* Records a strip for each zoom level, across the direction in which the distance changes most. */
static void record_levels(WeftCanvas *canvas, const Slanted *draw) {
    const Slope *w = &draw->projection.w;
    const bool by_rows = weft_rounded(fabs(w->per_y) * weft_box_height(draw->bounds)) >=
                         weft_rounded(fabs(w->per_x) * weft_box_width(draw->bounds));
    Box *clip = &canvas->state.geometry.clip;
    const Box whole_clip = *clip;
    const Box seen = weft_box_intersect(draw->bounds, whole_clip);
    Span lines = by_rows ? (Span){seen.top, seen.bottom} : (Span){seen.left, seen.right};
    while (lines.left < lines.right) {
        const int end = end_of_level(draw, by_rows, lines);
        *clip = by_rows ? (Box){seen.left, lines.left, seen.right, end}
                        : (Box){lines.left, seen.top, end, seen.bottom};
        record_level(canvas, draw, level_at(draw, by_rows, lines.left));
        lines.left = end;
    }
    *clip = whole_clip;
}

/* `texture` counts the sides of the crop as 1. */
static void record_slanted(WeftCanvas *canvas, WeftSprite *sprite, Box crop, const Quad *texture,
                           bool repeats, const WeftQuad *given) {
    const State *state = &canvas->state;
    Quad quad;
    for (int i = 0; i < 4; i++) {
        quad.corners[i] =
            weft_map_point(&state->geometry.transform, given->corners[i].x, given->corners[i].y);
    }
    Slanted draw = {sprite, crop, .warp.bilinear = weft_filter_is_bilinear(state->filter)};
    if (!weft_project(texture, &quad, repeats, &draw.projection)) return;
    draw.bounds = weft_warp_outline(&draw.warp, &quad);
    draw.bounds = weft_record_rim(canvas, &draw.warp, &quad, draw.bounds);
    if (!weft_record_meets_clip(canvas, draw.bounds)) return;
    if (weft_filter_has_levels(state->filter) &&
        !weft_sprite_reads_target(sprite, &canvas->target)) {
        record_levels(canvas, &draw);
    } else {
        record_level(canvas, &draw, WEFT_ZOOM_NORMAL);
    }
}

void weft_draw_quad(WeftCanvas *canvas, WeftSprite *sprite, WeftRect source, WeftQuad quad) {
    static const Quad whole = {{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    if (!weft_record_start_sprite(canvas, sprite, __func__)) return;
    const Box crop = weft_box_intersect(weft_box_from_rect(source), weft_sprite_box(sprite));
    if (!weft_box_is_empty(crop)) record_slanted(canvas, sprite, crop, &whole, false, &quad);
}

/* `texels` is in the sprite's pixels. */
static void record_repeated(WeftCanvas *canvas, WeftSprite *sprite, Quad texels,
                            const WeftQuad *quad) {
    for (int i = 0; i < 4; i++) {
        Position *at = &texels.corners[i];
        *at = (Position){weft_ratio(at->x, sprite->width), weft_ratio(at->y, sprite->height)};
    }
    record_slanted(canvas, sprite, weft_sprite_box(sprite), &texels, true, quad);
}

void weft_draw_repeated_quad(WeftCanvas *canvas, WeftSprite *sprite, WeftQuad source,
                             WeftQuad quad) {
    if (!weft_record_start_sprite(canvas, sprite, __func__)) return;
    Quad texels;
    for (int i = 0; i < 4; i++) {
        texels.corners[i] = (Position){source.corners[i].x, source.corners[i].y};
    }
    record_repeated(canvas, sprite, texels, &quad);
}

/* A camera in an area. */
typedef struct View {
    Position eye, ahead; /* on the ground */
    Position vanishing;  /* in draw coordinates: the middle of the horizon */
    double height, focal_length;
} View;

/* False if it sees no ground. */
static bool find_view(const WeftGroundCamera *camera, WeftArea area, View *view) {
    if (!camera) return false;
    const WeftVector ahead = weft_vector_from_angle(camera->heading);
    *view = (View){{camera->position.x, camera->position.y},
                   {ahead.x, ahead.y},
                   {weft_product_plus(area.width, 0.5, area.x),
                    weft_rounded((double)area.y + camera->horizon)},
                   camera->height,
                   camera->focal_length != 0 ? camera->focal_length : area.width * 0.5};
    return weft_position_is_finite(view->eye) && weft_position_is_finite(view->ahead) &&
           weft_position_is_finite(view->vanishing) &&
           weft_is_finite(view->height + view->focal_length + camera->distance) &&
           view->height > 0 && view->focal_length > 0;
}

/* For a place below the horizon. */
static Position ground_under(const View *view, WeftVector place) {
    const double texels = weft_ratio(view->height, place.y - view->vanishing.y);
    const double ahead = weft_rounded(texels * view->focal_length);
    const double right = weft_rounded(texels * weft_rounded(place.x - view->vanishing.x));
    return (Position){weft_product_plus(ahead, view->ahead.x,
                                        weft_product_plus(right, -view->ahead.y, view->eye.x)),
                      weft_product_plus(ahead, view->ahead.y,
                                        weft_product_plus(right, view->ahead.x, view->eye.y))};
}

void weft_draw_ground(WeftCanvas *canvas, WeftSprite *sprite, const WeftGroundCamera *camera,
                      WeftArea area) {
    if (!weft_record_start_sprite(canvas, sprite, __func__)) return;
    if (!camera) {
        weft_canvas_accept(canvas, weft_fail_null(__func__, "camera"));
        return;
    }
    View view;
    if (!find_view(camera, area, &view) || !weft_area_shows(&canvas->state, area)) return;
    const double drop =
        camera->distance > 0
            ? weft_ratio(weft_rounded(view.height * view.focal_length), camera->distance)
            : 0;
    const double furthest = view.vanishing.y + (drop > HORIZON_GAP ? drop : HORIZON_GAP);
    Edges edges = weft_edges_of(area);
    if (furthest >= edges.bottom) return;
    if (furthest > edges.top) edges.top = (float)furthest;
    const WeftQuad quad = {{{edges.left, edges.top},
                            {edges.right, edges.top},
                            {edges.right, edges.bottom},
                            {edges.left, edges.bottom}}};
    Quad texels;
    for (int i = 0; i < 4; i++) texels.corners[i] = ground_under(&view, quad.corners[i]);
    record_repeated(canvas, sprite, texels, &quad);
}

float weft_ground_to_area(const WeftGroundCamera *camera, WeftArea area, WeftVector point,
                          WeftVector *place) {
    View view;
    if (!find_view(camera, area, &view)) return 0;
    const Position away = {weft_rounded(point.x - view.eye.x), weft_rounded(point.y - view.eye.y)};
    const double ahead =
        weft_product_plus(away.x, view.ahead.x, weft_rounded(away.y * view.ahead.y));
    const double right =
        weft_product_plus(away.y, view.ahead.x, -weft_rounded(away.x * view.ahead.y));
    if (!weft_is_finite(ahead) || ahead <= 0 ||
        (camera->distance > 0 && ahead > camera->distance)) {
        return 0;
    }
    const double scale = weft_ratio(view.focal_length, ahead);
    if (place) {
        *place = (WeftVector){(float)weft_product_plus(right, scale, view.vanishing.x),
                              (float)weft_product_plus(view.height, scale, view.vanishing.y)};
    }
    return (float)scale;
}

bool weft_area_to_ground(const WeftGroundCamera *camera, WeftArea area, WeftVector place,
                         WeftVector *point) {
    View view;
    if (!find_view(camera, area, &view) || !weft_is_finite((double)place.x + place.y) ||
        place.y <= view.vanishing.y) {
        return false;
    }
    const Position under = ground_under(&view, place);
    if (point) *point = (WeftVector){(float)under.x, (float)under.y};
    return true;
}
