/* The draw calls of paths. A small path is always traced near the origin, and then moved by whole
 * pixels. So its coverage is the same wherever it is moved to in that way, and may be kept. */
#include "src/canvas/paths.h"

#include "src/canvas/canvas.h"
#include "src/canvas/shapes.h"
#include "src/path/path.h"

typedef struct Request {
    const char *call;
    const WeftPath *path;
    WeftFillRule rule;
    bool stroked;
} Request;

/* The whole pixels that a path can touch, under the transform less its translation. */
static Extent extent_of(const Geometry *geometry, const Request *request) {
    const WeftTransform axes = weft_oval_axes(&geometry->transform, (WeftVector){1, 1});
    const WeftVector low = weft_vector_of(request->path->extent.low);
    const WeftVector high = weft_vector_of(request->path->extent.high);
    const Cubic corners = {
        {weft_map_point(&axes, low.x, low.y), weft_map_point(&axes, high.x, low.y),
         weft_map_point(&axes, low.x, high.y), weft_map_point(&axes, high.x, high.y)}};
    const Extent extent = weft_cubic_extent(&corners);
    const Stroke stroke = {axes, geometry->line_width / 2, geometry->line_style, 0};
    const double margin = 2 + (request->stroked ? weft_stroke_reach(&stroke) : 0);
    return (Extent){{extent.low.x - margin, extent.low.y - margin},
                    {extent.high.x + margin, extent.high.y + margin}};
}

static bool meets_clip(const Geometry *geometry, Extent extent) {
    const WeftTransform *t = &geometry->transform;
    const Box clip = geometry->clip;
    return extent.high.x + t->tx > clip.left && extent.low.x + t->tx < clip.right &&
           extent.high.y + t->ty > clip.top && extent.low.y + t->ty < clip.bottom;
}

/* Splits a translation into whole pixels and a rest that puts `low` just past 0. False if a float
 * cannot hold the rest. */
static bool split_translation(float *translation, double low, int *whole) {
    if (fabs(low) > FIXED_REACH) return false;
    const int64_t pixels = weft_floor(*translation) + weft_floor(low);
    const double rest = (double)*translation - (double)pixels;
    *whole = (int)pixels;
    *translation = (float)rest;
    return fabs(*translation - rest) < 1.0 / 4096;
}

/* For a path that meets the clip. False if it is not small. */
static bool move_near_origin(Geometry *geometry, Extent extent, WeftPoint *origin) {
    const double width = extent.high.x - extent.low.x;
    const double height = extent.high.y - extent.low.y;
    return width <= CACHED_PATH_SIDE && height <= CACHED_PATH_SIDE &&
           width * height <= CACHED_PATH_AREA &&
           split_translation(&geometry->transform.tx, extent.low.x, &origin->x) &&
           split_translation(&geometry->transform.ty, extent.low.y, &origin->y);
}

static uint64_t hash_floats(uint64_t hash, float a, float b) {
    uint64_t bits = 0;
    memcpy(&bits, (float[]){a, b}, sizeof bits);
    return weft_hash(hash, bits);
}

static uint64_t key_of(const Geometry *geometry, const Request *request) {
    const WeftTransform *t = &geometry->transform;
    const LineStyle *style = &geometry->line_style;
    uint64_t key = weft_hash_pair(request->path->hash, (int32_t)request->rule, geometry->antialias);
    key = hash_floats(hash_floats(hash_floats(key, t->a, t->b), t->c, t->d), t->tx, t->ty);
    if (!request->stroked) return key;
    key = hash_floats(key, geometry->line_width, style->mitre_limit);
    key = weft_hash_pair(key, (int32_t)style->cap, (int32_t)style->join);
    return style->dashes ? weft_hash(key, style->dashes->hash) : key;
}

static void trace(WeftCanvas *canvas, Figure *figure, const Geometry *geometry,
                  const Request *request) {
    const Contours contours = weft_path_contours(request->path);
    if (request->stroked) {
        const Stroke stroke = weft_start_stroke(canvas, figure, geometry);
        weft_figure_stroke(figure, &stroke, contours);
    } else {
        weft_start_figure(canvas, figure, weft_fill_style(geometry));
        weft_figure_fill(figure, &geometry->transform, contours);
    }
}

static const Shape *shape_of_mask(WeftCanvas *canvas, const Mask *mask, WeftPoint origin) {
    const Box bounds = weft_box_move(mask->box, origin.x, origin.y);
    if (!weft_record_meets_clip(canvas, bounds)) return NULL;
    MaskShape *shape = weft_record_bytes(canvas, sizeof *shape);
    if (!shape) return NULL;
    *shape = weft_mask_shape(mask, bounds);
    return &shape->shape;
}

static const Shape *small_shape(WeftCanvas *canvas, const Geometry *local, WeftPoint origin,
                                const Request *request) {
    const uint64_t key = key_of(local, request);
    const Mask *mask = weft_path_cache_find(&canvas->paths, key, canvas->frames);
    if (mask) return shape_of_mask(canvas, mask, origin);

    Figure figure;
    trace(canvas, &figure, local, request);
    weft_figure_move(&figure, origin);
    const Shape *shape = weft_finish_figure(canvas, request->call, &figure, request->rule);
    const PathDraw draw = {key,     canvas->frames, origin,
                           &figure, shape,          request->rule == WEFT_FILL_EVEN_ODD};
    if (shape) weft_canvas_accept(canvas, weft_path_cache_offer(&canvas->paths, &draw));
    return shape;
}

static const Shape *shape_of(WeftCanvas *canvas, const Request *request) {
    const Geometry *geometry = weft_record_start(canvas, request->call);
    if (!geometry || !weft_canvas_accept(canvas, weft_path_check(request->path, request->call)) ||
        !weft_check_fill_rule(canvas, request->call, request->rule)) {
        return NULL;
    }
    if (request->path->verb_count == 0 || canvas->state.transform_kind == TRANSFORM_SINGULAR ||
        (request->stroked && geometry->line_width == 0)) {
        return NULL;
    }
    const Extent extent = extent_of(geometry, request);
    if (!meets_clip(geometry, extent)) {
        weft_record_culled(canvas);
        return NULL;
    }
    Geometry local = *geometry;
    WeftPoint origin;
    if (move_near_origin(&local, extent, &origin)) {
        return small_shape(canvas, &local, origin, request);
    }
    Figure figure;
    trace(canvas, &figure, geometry, request);
    return weft_finish_figure(canvas, request->call, &figure, request->rule);
}

const Shape *weft_path_shape(WeftCanvas *canvas, const char *call, const WeftPath *path,
                             WeftFillRule rule) {
    return shape_of(canvas, &(Request){call, path, rule, .stroked = false});
}

void weft_fill_path(WeftCanvas *canvas, const WeftPath *path, WeftFillRule rule, WeftColor color) {
    const Shape *shape = weft_path_shape(canvas, __func__, path, rule);
    if (shape) weft_record_shape(canvas, shape, color);
}

void weft_draw_path(WeftCanvas *canvas, const WeftPath *path, WeftColor color) {
    const Shape *shape =
        shape_of(canvas, &(Request){__func__, path, WEFT_FILL_NON_ZERO, .stroked = true});
    if (shape) weft_record_shape(canvas, shape, color);
}
