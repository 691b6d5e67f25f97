/* The draw calls that lay a sprite over an area: stretched, repeated or in nine slices. */
#include "src/canvas/areas.h"
#include "src/canvas/upright.h"

#include <weft/state.h>

#include <math.h>

enum {
    MAX_REPEATS = 1 << 22
};

/* The fast path for a crop at its own size on whole pixels, where every filter gives the same.
 * Otherwise it returns false, with nothing done. */
ALWAYS_INLINE bool record_unscaled(WeftCanvas *canvas, WeftSprite *sprite, Box crop, Edges edges) {
    const State *state = &canvas->state;
    if (state->transform_kind != TRANSFORM_TRANSLATION) return false;
    const WeftTransform *shift = &state->geometry.transform;
    const Position from = {(double)edges.left + shift->tx, (double)edges.top + shift->ty};
    const Position to = {(double)edges.right + shift->tx, (double)edges.bottom + shift->ty};
    if (!weft_within_fixed_reach(from)) return false;
    const Box box = weft_box_move(crop, (int)from.x - crop.left, (int)from.y - crop.top);
    if (from.x != box.left || from.y != box.top || !weft_position_is_finite(to) ||
        to.x != box.right || to.y != box.bottom) {
        return false;
    }
    if (weft_record_meets_clip(canvas, box)) {
        weft_record_fitted(canvas, sprite, &(Fitting){crop, .box = box}, state->tint);
    }
    return true;
}

ALWAYS_INLINE void record_piece(WeftCanvas *canvas, WeftSprite *sprite, Box crop, Edges edges) {
    if (weft_box_is_empty(crop) || record_unscaled(canvas, sprite, crop, edges)) return;
    const Quad quad = weft_map_edges(&canvas->state.geometry.transform, edges);
    weft_record_sprite(canvas, sprite, crop, &quad, canvas->state.tint);
}

/* The place that is `part` of `whole` along a length. */
static float along(float start, float length, int64_t part, int64_t whole) {
    if (part == 0) return start;
    return part == whole ? start + length : (float)(start + length * (double)part / (double)whole);
}

void weft_draw_stretched(WeftCanvas *canvas, WeftSprite *sprite, WeftRect source, WeftArea area) {
    if (!weft_record_start_sprite(canvas, sprite, __func__)) return;
    const Box crop =
        weft_box_intersect(weft_box_from_rect(source), (Box){0, 0, sprite->width, sprite->height});
    if (weft_box_is_empty(crop) || area.width == 0 || area.height == 0) return;
    record_piece(
        canvas, sprite, crop,
        (Edges){along(area.x, area.width, (int64_t)crop.left - source.x, source.width),
                along(area.y, area.height, (int64_t)crop.top - source.y, source.height),
                along(area.x, area.width, (int64_t)crop.right - source.x, source.width),
                along(area.y, area.height, (int64_t)crop.bottom - source.y, source.height)});
}

/* A range of texels, laid along one axis from `start` to `end`. */
typedef struct Strip {
    int first_texel, end_texel;
    float start, end;
    float period; /* the length of one repeat; 0 stretches the texels over it all */
    float scroll; /* how far into a repeat `start` lies */
} Strip;

/* The repeats of a strip that can be seen. */
typedef struct Repeats {
    double origin; /* where repeat 0 starts */
    int64_t first, end;
} Repeats;

static bool is_stretched(const Strip *strip) {
    return strip->period == 0 || strip->end_texel - strip->first_texel == 1;
}

static Repeats repeats_of(const Strip *strip, float seen_start, float seen_length) {
    if (is_stretched(strip)) return (Repeats){0, 0, 1};
    const double period = strip->period;
    const double origin = strip->start - fmod(strip->scroll, period);
    const double from = (fmaxf(strip->start, seen_start) - origin) / period;
    const double to = (fmin(strip->end, (double)seen_start + seen_length) - origin) / period;
    if (!weft_is_finite(from + to) || from >= to) return (Repeats){0};
    /* One more either side, since what is seen is rounded. */
    return (Repeats){origin, weft_snap(from) - 2, weft_snap(to) + 2};
}

/* One repeat, as a strip to stretch. With `cut`, it ends at the strip's ends, to the nearest
 * texel; otherwise a clip must end it. */
static Strip repeat_at(const Strip *strip, const Repeats *repeats, int64_t number, bool cut) {
    if (is_stretched(strip)) return *strip;
    Strip piece = *strip;
    piece.start = (float)(repeats->origin + (double)number * strip->period);
    piece.end = (float)(repeats->origin + (double)(number + 1) * strip->period);
    if (piece.end <= strip->start || piece.start >= strip->end) return (Strip){0};
    if (!cut) return piece;
    const int texels = strip->end_texel - strip->first_texel;
    if (piece.start < strip->start) {
        const int hidden = weft_snap((double)(strip->start - piece.start) * texels / strip->period);
        piece.first_texel += weft_min(hidden, texels - 1);
        piece.start = strip->start;
    }
    if (piece.end > strip->end) {
        const int hidden = weft_snap((double)(piece.end - strip->end) * texels / strip->period);
        piece.end_texel = weft_max(piece.end_texel - hidden, piece.first_texel + 1);
        piece.end = strip->end;
    }
    return piece;
}

static void record_pattern(WeftCanvas *canvas, WeftSprite *sprite, const Strip *across,
                           const Strip *down, const char *call) {
    if (across->start >= across->end || down->start >= down->end) return;
    Geometry *geometry = &canvas->state.geometry;
    const Quad quad = weft_map_edges(&geometry->transform,
                                     (Edges){across->start, down->start, across->end, down->end});
    const Box bounds = weft_quad_bounds(&quad);
    if (!weft_record_meets_clip(canvas, bounds)) return;
    const WeftArea seen = weft_visible_area(canvas);
    const Repeats columns = repeats_of(across, seen.x, seen.width);
    const Repeats rows = repeats_of(down, seen.y, seen.height);
    const int64_t count = (columns.end - columns.first) * (rows.end - rows.first);
    if (count == 0) return;
    if (count > MAX_REPEATS) {
        weft_canvas_accept(canvas, weft_fail(WEFT_ERROR_LIMIT,
                                             "%s: the sprite would be seen more than %d times",
                                             call, MAX_REPEATS));
        return;
    }
    const bool cut = !weft_quad_is_square_on(&quad);
    const Box clip = geometry->clip;
    geometry->clip = weft_box_intersect(clip, bounds);
    for (int64_t row = rows.first; row < rows.end; row++) {
        const Strip y = repeat_at(down, &rows, row, cut);
        for (int64_t column = columns.first; column < columns.end; column++) {
            const Strip x = repeat_at(across, &columns, column, cut);
            record_piece(canvas, sprite,
                         (Box){x.first_texel, y.first_texel, x.end_texel, y.end_texel},
                         (Edges){x.start, y.start, x.end, y.end});
        }
    }
    geometry->clip = clip;
}

void weft_draw_repeated(WeftCanvas *canvas, WeftSprite *sprite, WeftArea area, WeftVector scroll) {
    if (!weft_record_start_sprite(canvas, sprite, __func__) ||
        !weft_area_shows(&canvas->state, area) || !weft_is_finite((double)scroll.x + scroll.y)) {
        return;
    }
    const Edges edges = weft_edges_of(area);
    record_pattern(
        canvas, sprite,
        &(Strip){0, sprite->width, edges.left, edges.right, (float)sprite->width, scroll.x},
        &(Strip){0, sprite->height, edges.top, edges.bottom, (float)sprite->height, scroll.y},
        __func__);
}

/* The two borders along one axis. */
typedef struct Margins {
    int before, after;
} Margins;

typedef struct Slicing {
    int texels;
    Margins source, target;
    float start, length;
} Slicing;

/* Tiles are scaled as the borders are, so that the art keeps one size. */
static void cut_strips(const Slicing *slicing, bool tiled, Strip strips[3]) {
    const Margins source = slicing->source;
    const int64_t borders = (int64_t)slicing->target.before + slicing->target.after;
    const float end = slicing->start + slicing->length;
    float inner_start = slicing->start + (float)slicing->target.before;
    float inner_end = end - (float)slicing->target.after;
    if (inner_start > inner_end) {
        inner_start = inner_end =
            along(slicing->start, slicing->length, slicing->target.before, borders);
    }
    const int middle = slicing->texels - source.before - source.after;
    const bool scaled = borders > 0 && source.before + source.after > 0;
    const float period =
        scaled ? along(0, (float)middle, borders, source.before + source.after) : (float)middle;
    strips[0] = (Strip){0, source.before, slicing->start, inner_start, 0, 0};
    strips[1] = (Strip){source.before, source.before + middle, inner_start,
                        inner_end,     tiled ? period : 0,     0};
    strips[2] = (Strip){source.before + middle, slicing->texels, inner_end, end, 0, 0};
}

static bool is_negative(WeftBorders borders) {
    return borders.left < 0 || borders.top < 0 || borders.right < 0 || borders.bottom < 0;
}

void weft_draw_nine_slice(WeftCanvas *canvas, const WeftNineSlice *slice, WeftArea area) {
    if (!slice) {
        if (weft_canvas_records(canvas, __func__)) {
            weft_canvas_accept(canvas, weft_fail_null(__func__, "slice"));
        }
        return;
    }
    WeftSprite *sprite = slice->sprite;
    if (!weft_record_start_sprite(canvas, sprite, __func__)) return;
    const WeftBorders from = slice->source;
    const WeftBorders to = slice->target ? *slice->target : from;
    if (is_negative(from) || is_negative(to) || from.left > sprite->width - from.right ||
        from.top > sprite->height - from.bottom) {
        weft_canvas_accept(
            canvas, weft_fail(WEFT_ERROR_ARGUMENT,
                              "%s: the borders are negative, or do not fit a sprite of %dx%d",
                              __func__, sprite->width, sprite->height));
        return;
    }
    if (!weft_area_shows(&canvas->state, area)) return;
    Strip columns[3];
    Strip rows[3];
    cut_strips(
        &(Slicing){sprite->width, {from.left, from.right}, {to.left, to.right}, area.x, area.width},
        slice->tiled, columns);
    cut_strips(
        &(Slicing){
            sprite->height, {from.top, from.bottom}, {to.top, to.bottom}, area.y, area.height},
        slice->tiled, rows);
    for (int i = 0; i < 9; i++) {
        record_pattern(canvas, sprite, &columns[i % 3], &rows[i / 3], __func__);
    }
}
