/* The draw colour, and what is drawn in it. Points, lines and outlines all become rectangles, which
 * cover the pixels that SDL's OpenGL renderer covers. */
#include "src/dropin/renderer.h"

#include <math.h>
#include <stdlib.h>

enum {
    BATCH_CAPACITY = 64
};

/* Rectangles on their way to the back end. */
typedef struct Batch {
    SDL_Renderer *renderer;
    const Placement *placement;
    size_t count;
    WeftArea areas[BATCH_CAPACITY];
} Batch;

static void start(Batch *batch, SDL_Renderer *renderer) {
    batch->renderer = renderer;
    batch->placement = renderer_prepare(renderer);
    batch->count = 0;
}

/* Returns 0, for the call to return. */
static int submit(Batch *batch) {
    Backend *backend = batch->renderer->backend;
    if (batch->count > 0) {
        backend->fill(backend, &batch->renderer->brush, batch->areas, batch->count);
    }
    batch->count = 0;
    return 0;
}

static void add_rect(Batch *batch, SDL_FRect rect) {
    WeftArea area = place_rect(batch->placement, rect);
    if (area.width < 0) area = (WeftArea){area.x + area.width, area.y, -area.width, area.height};
    if (area.height < 0) area = (WeftArea){area.x, area.y + area.height, area.width, -area.height};
    batch->areas[batch->count++] = area;
    if (batch->count == BATCH_CAPACITY) submit(batch);
}

/* One coordinate of a slanted line. */
typedef struct Axis {
    int64_t start, length, direction;
} Axis;

static Axis axis_between(float from, float to) {
    const int64_t start = to_int(roundf(from));
    const int64_t distance = to_int(roundf(to)) - start;
    return (Axis){.start = start, .length = llabs(distance), .direction = distance < 0 ? -1 : 1};
}

/* Bresenham's line, with each straight run as one rectangle. After `step` steps along the longer
 * axis it has moved round(step * across / along) along the shorter one. Only the steps that can
 * reach the clip are taken, so a line that ends far away costs no more. */
static void add_slanted(Batch *batch, SDL_FPoint from, SDL_FPoint to, bool with_end) {
    const Placement *placement = batch->placement;
    const Axis x = axis_between(from.x, to.x);
    const Axis y = axis_between(from.y, to.y);
    const bool steep = y.length > x.length;
    const Axis along = steep ? y : x;
    const Axis across = steep ? x : y;

    const WeftRect clip = placement->clip;
    const float origin = steep ? placement->origin.y : placement->origin.x;
    const float scale = steep ? placement->scale.y : placement->scale.x;
    const float near = (float)(steep ? clip.y : clip.x) - origin;
    const float far = near + (float)(steep ? clip.height : clip.width);
    const int64_t enters = (to_int(near / scale) - along.start) * along.direction;
    const int64_t leaves = (to_int(far / scale) - along.start) * along.direction;
    const int64_t end = SDL_min(along.length + with_end, SDL_max(enters, leaves) + 2);
    /* Edges are rounded to 1/256 of a pixel, so under a tiny scale shorter runs cannot show. */
    const int64_t least_run = to_int(1 / (256 * fabsf(scale)));

    for (int64_t step = SDL_max(SDL_min(enters, leaves) - 2, 0); step < end;) {
        int64_t moved = 0;
        int64_t next = end;
        if (across.length > 0) {
            moved = (2 * across.length * step + along.length) / (2 * along.length);
            next = ((2 * moved + 1) * along.length - 1) / (2 * across.length) + 1;
            next = SDL_min(end, SDL_max(next, step + least_run));
        }
        const float first = (float)(along.start + (along.direction > 0 ? step : 1 - next));
        const float side = (float)(across.start + moved * across.direction);
        const float run = (float)(next - step);
        add_rect(batch,
                 steep ? (SDL_FRect){side, first, 1, run} : (SDL_FRect){first, side, run, 1});
        step = next;
    }
}

static void add_segment(Batch *batch, SDL_FPoint from, SDL_FPoint to, bool with_end) {
    const float end = with_end ? 1 : 0;
    if (from.x == to.x) {
        const float top = to.y < from.y ? to.y + 1 - end : from.y;
        add_rect(batch, (SDL_FRect){from.x, top, 1, fabsf(to.y - from.y) + end});
    } else if (from.y == to.y) {
        const float left = to.x < from.x ? to.x + 1 - end : from.x;
        add_rect(batch, (SDL_FRect){left, from.y, fabsf(to.x - from.x) + end, 1});
    } else {
        add_slanted(batch, from, to, with_end);
    }
}

static bool same_point(SDL_FPoint a, SDL_FPoint b) {
    return a.x == b.x && a.y == b.y;
}

int SDL_SetRenderDrawColor(SDL_Renderer *renderer, Uint8 r, Uint8 g, Uint8 b, Uint8 a) {
    if (!is_renderer(renderer)) return real_sdl()->SetRenderDrawColor(renderer, r, g, b, a);
    renderer->brush.color = color_from_sdl((SDL_Color){r, g, b, a});
    return 0;
}

int SDL_GetRenderDrawColor(SDL_Renderer *renderer, Uint8 *r, Uint8 *g, Uint8 *b, Uint8 *a) {
    if (!is_renderer(renderer)) return real_sdl()->GetRenderDrawColor(renderer, r, g, b, a);
    store_channel(a, renderer->brush.color, 24);
    store_channel(r, renderer->brush.color, 16);
    store_channel(g, renderer->brush.color, 8);
    store_channel(b, renderer->brush.color, 0);
    return 0;
}

int SDL_SetRenderDrawBlendMode(SDL_Renderer *renderer, SDL_BlendMode blendMode) {
    if (!is_renderer(renderer)) return real_sdl()->SetRenderDrawBlendMode(renderer, blendMode);
    return brush_set_blend(&renderer->brush, blendMode);
}

int SDL_GetRenderDrawBlendMode(SDL_Renderer *renderer, SDL_BlendMode *blendMode) {
    if (!is_renderer(renderer)) return real_sdl()->GetRenderDrawBlendMode(renderer, blendMode);
    if (blendMode) *blendMode = renderer->brush.blend;
    return 0;
}

int SDL_RenderClear(SDL_Renderer *renderer) {
    if (!is_renderer(renderer)) return real_sdl()->RenderClear(renderer);
    renderer_prepare(renderer);
    renderer->backend->clear(renderer->backend, renderer->brush.color);
    return 0;
}

/* An array in either of SDL's two types: at most one is not NULL. */
typedef struct Points {
    const SDL_Point *whole;
    const SDL_FPoint *fractional;
    int count;
} Points;

typedef struct Rects {
    const SDL_Rect *whole;
    const SDL_FRect *fractional;
    int count;
} Rects;

static SDL_FPoint point_at(Points points, int index) {
    if (points.fractional) return points.fractional[index];
    return (SDL_FPoint){(float)points.whole[index].x, (float)points.whole[index].y};
}

static int draw_points(SDL_Renderer *renderer, Points points) {
    if (!points.whole && !points.fractional) return fail_parameter("points");
    Batch batch;
    start(&batch, renderer);
    for (int i = 0; i < points.count; i++) {
        const SDL_FPoint point = point_at(points, i);
        add_rect(&batch, (SDL_FRect){point.x, point.y, 1, 1});
    }
    return submit(&batch);
}

static int draw_lines(SDL_Renderer *renderer, Points points) {
    if (!points.whole && !points.fractional) return fail_parameter("points");
    if (points.count < 2) return 0;
    Batch batch;
    start(&batch, renderer);
    /* Each segment leaves its end to the next, so no joint is blended twice. */
    bool moved = false;
    const int last = points.count - 1;
    for (int i = 1; i < last; i++) {
        if (same_point(point_at(points, i - 1), point_at(points, i))) continue;
        add_segment(&batch, point_at(points, i - 1), point_at(points, i), false);
        moved = true;
    }
    const bool closed = moved && same_point(point_at(points, 0), point_at(points, last));
    add_segment(&batch, point_at(points, last - 1), point_at(points, last), !closed);
    return submit(&batch);
}

static SDL_FRect rect_at(Rects rects, int index) {
    return rects.fractional ? rects.fractional[index] : frect_from_rect(&rects.whole[index]);
}

static int draw_outlines(SDL_Renderer *renderer, Rects rects) {
    if (!rects.whole && !rects.fractional) return fail_parameter("rects");
    for (int i = 0; i < rects.count; i++) {
        const SDL_FRect rect = rect_at(rects, i);
        const float right = rect.x + rect.w - 1;
        const float bottom = rect.y + rect.h - 1;
        const SDL_FPoint corners[] = {
            {rect.x, rect.y}, {right, rect.y}, {right, bottom}, {rect.x, bottom}, {rect.x, rect.y}};
        draw_lines(renderer, (Points){NULL, corners, 5});
    }
    return 0;
}

static int fill_rects(SDL_Renderer *renderer, Rects rects) {
    if (!rects.whole && !rects.fractional) return fail_parameter("rects");
    Batch batch;
    start(&batch, renderer);
    for (int i = 0; i < rects.count; i++) add_rect(&batch, rect_at(rects, i));
    return submit(&batch);
}

int SDL_RenderDrawPoint(SDL_Renderer *renderer, int x, int y) {
    return SDL_RenderDrawPoints(renderer, &(SDL_Point){x, y}, 1);
}

int SDL_RenderDrawPointF(SDL_Renderer *renderer, float x, float y) {
    return SDL_RenderDrawPointsF(renderer, &(SDL_FPoint){x, y}, 1);
}

int SDL_RenderDrawPoints(SDL_Renderer *renderer, const SDL_Point *points, int count) {
    if (!is_renderer(renderer)) return real_sdl()->RenderDrawPoints(renderer, points, count);
    return draw_points(renderer, (Points){points, NULL, count});
}

int SDL_RenderDrawPointsF(SDL_Renderer *renderer, const SDL_FPoint *points, int count) {
    if (!is_renderer(renderer)) return real_sdl()->RenderDrawPointsF(renderer, points, count);
    return draw_points(renderer, (Points){NULL, points, count});
}

int SDL_RenderDrawLine(SDL_Renderer *renderer, int x1, int y1, int x2, int y2) {
    return SDL_RenderDrawLines(renderer, (SDL_Point[]){{x1, y1}, {x2, y2}}, 2);
}

int SDL_RenderDrawLineF(SDL_Renderer *renderer, float x1, float y1, float x2, float y2) {
    return SDL_RenderDrawLinesF(renderer, (SDL_FPoint[]){{x1, y1}, {x2, y2}}, 2);
}

int SDL_RenderDrawLines(SDL_Renderer *renderer, const SDL_Point *points, int count) {
    if (!is_renderer(renderer)) return real_sdl()->RenderDrawLines(renderer, points, count);
    return draw_lines(renderer, (Points){points, NULL, count});
}

int SDL_RenderDrawLinesF(SDL_Renderer *renderer, const SDL_FPoint *points, int count) {
    if (!is_renderer(renderer)) return real_sdl()->RenderDrawLinesF(renderer, points, count);
    return draw_lines(renderer, (Points){NULL, points, count});
}

int SDL_RenderDrawRect(SDL_Renderer *renderer, const SDL_Rect *rect) {
    if (!is_renderer(renderer)) return real_sdl()->RenderDrawRect(renderer, rect);
    return rect ? SDL_RenderDrawRects(renderer, rect, 1) : SDL_RenderDrawRectF(renderer, NULL);
}

int SDL_RenderDrawRectF(SDL_Renderer *renderer, const SDL_FRect *rect) {
    if (!is_renderer(renderer)) return real_sdl()->RenderDrawRectF(renderer, rect);
    const SDL_FRect chosen = rect ? *rect : renderer_prepare(renderer)->whole;
    return draw_outlines(renderer, (Rects){NULL, &chosen, 1});
}

int SDL_RenderDrawRects(SDL_Renderer *renderer, const SDL_Rect *rects, int count) {
    if (!is_renderer(renderer)) return real_sdl()->RenderDrawRects(renderer, rects, count);
    return draw_outlines(renderer, (Rects){rects, NULL, count});
}

int SDL_RenderDrawRectsF(SDL_Renderer *renderer, const SDL_FRect *rects, int count) {
    if (!is_renderer(renderer)) return real_sdl()->RenderDrawRectsF(renderer, rects, count);
    return draw_outlines(renderer, (Rects){NULL, rects, count});
}

int SDL_RenderFillRect(SDL_Renderer *renderer, const SDL_Rect *rect) {
    if (!is_renderer(renderer)) return real_sdl()->RenderFillRect(renderer, rect);
    return rect ? fill_rects(renderer, (Rects){rect, NULL, 1})
                : SDL_RenderFillRectF(renderer, NULL);
}

int SDL_RenderFillRectF(SDL_Renderer *renderer, const SDL_FRect *rect) {
    if (!is_renderer(renderer)) return real_sdl()->RenderFillRectF(renderer, rect);
    return fill_rects(renderer, (Rects){NULL, rect ? rect : &renderer_prepare(renderer)->whole, 1});
}

int SDL_RenderFillRects(SDL_Renderer *renderer, const SDL_Rect *rects, int count) {
    if (!is_renderer(renderer)) return real_sdl()->RenderFillRects(renderer, rects, count);
    return fill_rects(renderer, (Rects){rects, NULL, count});
}

int SDL_RenderFillRectsF(SDL_Renderer *renderer, const SDL_FRect *rects, int count) {
    if (!is_renderer(renderer)) return real_sdl()->RenderFillRectsF(renderer, rects, count);
    return fill_rects(renderer, (Rects){NULL, rects, count});
}
