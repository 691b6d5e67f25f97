/* The calls that set a paint, and painting the commands of a draw. */
#include "blitters/nested.h"
#include "src/canvas/areas.h"
#include "src/canvas/upright.h"

#include <math.h>

enum {
    COORDINATE_BITS = 29,
    CONIC_UNIT = 64, /* any length would do; this one keeps the coordinates precise */
    LARGE_AREA =
        128 * 128, /* a frame with no painted op this large is not searched for occlusion */
};

/* What the rotations of the radial kernel multiply a length by, on average. */
#define RADIAL_GAIN 1.16397F

/* A paint's coordinates in real numbers. They are measured from a pixel near the paint's own
 * origin, which is where rounding their steps does no harm. */
typedef struct Mapping {
    WeftTransform inverse;
    WeftPoint anchor;
    Position at_anchor;
} Mapping;

/* `placement` takes the paint's coordinates to draw coordinates. False if it has no inverse. */
static bool map_paint(const State *state, WeftTransform placement, Mapping *mapping) {
    WeftTransform whole = weft_transform_multiply(state->geometry.transform, placement);
    if (!weft_is_finite((double)whole.tx + whole.ty)) return false;
    mapping->anchor = (WeftPoint){(int)weft_clamp(weft_snap(whole.tx), 0, WEFT_MAX_SIDE),
                                  (int)weft_clamp(weft_snap(whole.ty), 0, WEFT_MAX_SIDE)};
    whole.tx -= (float)mapping->anchor.x;
    whole.ty -= (float)mapping->anchor.y;
    if (!weft_transform_invert(whole, &mapping->inverse)) return false;
    mapping->at_anchor = weft_map_point(&mapping->inverse, 0.5F, 0.5F);
    return true;
}

/* The most fraction bits with which a magnitude fits COORDINATE_BITS. It may be negative. */
static int bits_to_spare(double magnitude) {
    int exponent = 0;
    (void)frexp(magnitude, &exponent);
    return COORDINATE_BITS - weft_max(exponent, 0);
}

static int64_t to_fixed(double value, int bits) {
    return weft_floor(value * (double)(INT64_C(1) << bits) + 0.5);
}

static PaintAxis axis_through(double value, WeftPoint anchor, WeftVector steps, int bits) {
    PaintAxis axis = {0, to_fixed(steps.x, bits), to_fixed(steps.y, bits)};
    axis.origin = to_fixed(value, bits) - weft_axis_at(&axis, anchor.x, anchor.y);
    return axis;
}

static void set_axes(Paint *paint, const Mapping *mapping, int bits) {
    const WeftTransform *to = &mapping->inverse;
    paint->u =
        axis_through(mapping->at_anchor.x, mapping->anchor, (WeftVector){to->a, to->c}, bits);
    paint->v =
        axis_through(mapping->at_anchor.y, mapping->anchor, (WeftVector){to->b, to->d}, bits);
    paint->fraction_bits = bits;
}

/* How far a coordinate changes over that many pixels each way. */
static double change_over(float per_column, float per_row, int pixels) {
    return ((double)fabsf(per_column) + fabsf(per_row)) * pixels;
}

/* A small coordinate that shows the same as `value` does, on a paint of that size, for as long as
 * it changes by no more than `change`. */
static double brought_near(WeftExtend extend, double value, double size, double change) {
    if (extend != WEFT_EXTEND_PAD) return fmod(value, 2 * size);
    const double far = 2 * size + change;
    return fmax(-far, fmin(value, far));
}

/* Returns false, with nothing set, if the gradient has no length on the target. */
static bool place_gradient(Paint *paint, const State *state, WeftTransform placement) {
    Mapping mapping;
    if (!map_paint(state, placement, &mapping)) return false;
    WeftTransform *to = &mapping.inverse;
    Position *at = &mapping.at_anchor;
    const double across = change_over(to->a, to->c, WEFT_MAX_SIDE);
    if (paint->kind == PAINT_LINEAR) {
        *at = (Position){brought_near(paint->extend, at->x, 1, across), 0};
        to->b = to->d = 0;
    }
    const int bits = bits_to_spare(
        fmax(fabs(at->x) + across, fabs(at->y) + change_over(to->b, to->d, WEFT_MAX_SIDE)));
    if (bits < 1) return false;
    set_axes(paint, &mapping, bits);
    if (paint->kind == PAINT_CONIC) paint->fraction_bits = OFFSET_BITS;
    return true;
}

static bool place_pattern(Paint *paint, const State *state, WeftTransform placement) {
    Mapping mapping;
    if (!map_paint(state, placement, &mapping)) return false;
    const WeftTransform *to = &mapping.inverse;
    const Image *image = paint->image;
    const double step = fmax(change_over(to->a, to->c, 1), change_over(to->b, to->d, 1));
    const int bits =
        bits_to_spare(fmax(weft_max(image->width, image->height), step * WIDEST_LANES));
    if (bits < 8) return false;
    Position *at = &mapping.at_anchor;
    const double early = weft_filter_is_bilinear(state->filter) ? 0.5 : 0;
    *at =
        (Position){brought_near(paint->extend, at->x, image->width, step * WEFT_MAX_SIDE) - early,
                   brought_near(paint->extend, at->y, image->height, step * WEFT_MAX_SIDE) - early};
    set_axes(paint, &mapping, bits);
    /* Where every pixel lies on a texel's centre, there is nothing to filter. */
    const int64_t fractions = paint->u.origin | paint->u.per_column | paint->u.per_row |
                              paint->v.origin | paint->v.per_column | paint->v.per_row;
    paint->bilinear = early > 0 && fractions % (INT64_C(1) << bits) != 0;
    return true;
}

/* A single stop is kept twice. Returns false with the failure stuck to the canvas. */
static bool keep_stops(WeftCanvas *canvas, Paint *paint, const WeftStop *stops, size_t given) {
    const size_t count = given < 2 ? 2 : given;
    const size_t size = (3 * count + WIDEST_LANES) * sizeof(uint32_t);
    uint32_t *offsets = weft_frame_bytes(canvas, size);
    if (!offsets) return false;
    memset(offsets, 0, size);
    uint32_t *scales = offsets + count;
    uint32_t *colors = scales + count;
    paint->opaque = true;
    for (size_t i = 0; i < count; i++) {
        const WeftStop stop = stops[i < given ? i : 0];
        offsets[i] = weft_unit(stop.offset, 1 << OFFSET_BITS);
        colors[i] = weft_premultiply(stop.color);
        paint->opaque = paint->opaque && stop.color >= ALPHA_BITS;
        if (i == 0) continue;
        if (offsets[i] <= offsets[i - 1]) offsets[i] = offsets[i - 1] + 1;
        scales[i - 1] = INT32_MAX / (offsets[i] - offsets[i - 1]);
    }
    paint->stops = (Stops){(int)count, offsets, scales, colors};
    if (canvas->renderer.tracks_damage) paint->hash = weft_hash_bytes(0, offsets, size);
    return true;
}

static void set_paint(WeftCanvas *canvas, const Paint *paint) {
    Paint *kept = weft_frame_bytes(canvas, sizeof *kept);
    if (!kept) return;
    *kept = *paint;
    if (canvas->renderer.tracks_damage) {
        const int64_t facts[] = {paint->kind,         paint->extend,    paint->fraction_bits,
                                 paint->dither,       paint->bilinear,  paint->u.per_column,
                                 paint->v.per_column, paint->u.per_row, paint->v.per_row};
        kept->hash = weft_hash_bytes(paint->hash, facts, sizeof facts);
    }
    canvas->state.paint = kept;
    weft_state_rechoose_encoder(canvas);
}

static void set_one_color(WeftCanvas *canvas, WeftColor color) {
    Paint paint = {.fraction_bits = OFFSET_BITS};
    if (keep_stops(canvas, &paint, &(WeftStop){0, color}, 1)) set_paint(canvas, &paint);
}

static WeftStatus check_extend(WeftExtend extend, const char *call) {
    if ((unsigned)extend <= WEFT_EXTEND_MIRROR) return WEFT_OK;
    return weft_fail(WEFT_ERROR_ARGUMENT, "%s: %d is not a way to extend", call, (int)extend);
}

static WeftStatus check_gradient(const WeftGradient *gradient, const char *call) {
    if (!gradient) return weft_fail_null(call, "gradient");
    if (!gradient->stops || gradient->count == 0) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: the gradient has no stops", call);
    }
    if (gradient->count > WEFT_MAX_STOPS) {
        return weft_fail(WEFT_ERROR_LIMIT, "%s: the gradient has more than %d stops", call,
                         WEFT_MAX_STOPS);
    }
    for (size_t i = 0; i < gradient->count; i++) {
        const float offset = gradient->stops[i].offset;
        if (!weft_is_finite(offset) || offset < 0 || offset > 1) {
            return weft_fail(WEFT_ERROR_ARGUMENT, "%s: the offset of stop %d is not from 0 to 1",
                             call, (int)i);
        }
        if (i > 0 && offset < gradient->stops[i - 1].offset) {
            return weft_fail(WEFT_ERROR_ARGUMENT, "%s: stop %d lies before stop %d", call, (int)i,
                             (int)i - 1);
        }
    }
    return check_extend(gradient->extend, call);
}

static void set_gradient(WeftCanvas *canvas, const WeftGradient *gradient, PaintKind kind,
                         WeftTransform placement, const char *call) {
    if (!weft_canvas_records(canvas, call) ||
        !weft_canvas_accept(canvas, check_gradient(gradient, call))) {
        return;
    }
    Paint paint = {kind, gradient->extend, .dither = gradient->dither};
    if (!place_gradient(&paint, &canvas->state, placement)) {
        set_one_color(canvas, gradient->stops[gradient->count - 1].color);
    } else if (keep_stops(canvas, &paint, gradient->stops, gradient->count)) {
        set_paint(canvas, &paint);
    }
}

/* The transform that takes (0, 0) to `origin`, and (1, 0) to `origin + axis`, without shear. */
static WeftTransform along(WeftVector origin, WeftVector axis) {
    return (WeftTransform){axis.x, axis.y, -axis.y, axis.x, origin.x, origin.y};
}

void weft_set_linear_gradient(WeftCanvas *canvas, const WeftGradient *gradient, WeftVector from,
                              WeftVector to) {
    set_gradient(canvas, gradient, PAINT_LINEAR,
                 along(from, (WeftVector){to.x - from.x, to.y - from.y}), __func__);
}

void weft_set_radial_gradient(WeftCanvas *canvas, const WeftGradient *gradient, WeftVector center,
                              float radius) {
    const float unit = radius > 0 ? (float)((double)radius * RADIAL_GAIN) : 0;
    set_gradient(canvas, gradient, PAINT_RADIAL, along(center, (WeftVector){unit, 0}), __func__);
}

void weft_set_conic_gradient(WeftCanvas *canvas, const WeftGradient *gradient, WeftVector center,
                             float angle) {
    const WeftVector axis = weft_vector_from_angle(angle);
    set_gradient(canvas, gradient, PAINT_CONIC,
                 along(center, (WeftVector){axis.x * CONIC_UNIT, axis.y * CONIC_UNIT}), __func__);
}

/* The sprite's pixels, pinned until the frame ends; or NULL with the failure stuck. */
static Form *pin_pattern(WeftCanvas *canvas, WeftSprite *sprite) {
    Nesting *nesting = &canvas->nesting;
    Form **forms = weft_reserve(nesting->patterns, &nesting->pattern_capacity,
                                nesting->pattern_count + 1, sizeof(Form *));
    if (!forms) {
        weft_canvas_keep_error(canvas);
        return NULL;
    }
    nesting->patterns = forms;
    Form *form = weft_record_texture(canvas, sprite, WEFT_ZOOM_NORMAL,
                                     (Box){0, 0, sprite->width, sprite->height});
    if (!form) return NULL;
    weft_form_pin(form);
    forms[nesting->pattern_count++] = form;
    return form;
}

void weft_set_pattern(WeftCanvas *canvas, WeftSprite *sprite, WeftTransform transform,
                      WeftExtend extend) {
    if (!weft_canvas_records(canvas, __func__) ||
        !weft_canvas_accept(canvas, sprite ? check_extend(extend, __func__)
                                           : weft_fail_null(__func__, "sprite")) ||
        !weft_state_effects(canvas)) {
        return;
    }
    Form *form = pin_pattern(canvas, sprite);
    if (!form) return;
    const Image *image = &form->as.image;
    Paint paint = {PAINT_PATTERN, extend, .opaque = image->opaque, .image = image,
                   .hash = weft_record_form_hash(canvas, form)};
    if (place_pattern(&paint, &canvas->state, transform)) {
        set_paint(canvas, &paint);
    } else {
        set_one_color(canvas, 0);
    }
}

void weft_reset_paint(WeftCanvas *canvas) {
    if (!weft_canvas_records(canvas, __func__)) return;
    canvas->state.paint = NULL;
    weft_state_rechoose_encoder(canvas);
}

/* The same for a draw that has moved by whole pixels along with its paint. */
static uint64_t hash_under(const Paint *paint, const Op *op) {
    uint64_t hash = weft_hash(paint->hash, (uint64_t)weft_axis_at(&paint->u, op->x, op->y));
    hash = weft_hash(hash, (uint64_t)weft_axis_at(&paint->v, op->x, op->y));
    return paint->dither ? weft_hash_pair(hash, op->x & 3, op->y & 3) : hash;
}

void weft_paint_commands(WeftCanvas *canvas, size_t first) {
    const Paint *paint = canvas->state.paint;
    for (size_t i = first; paint && i < canvas->list.count; i++) {
        Command *command = &canvas->list.commands[i];
        if (weft_command_barrier(command)) continue;
        Wrapped *wrapped = weft_command_wrap(canvas, command, OP_PAINTED);
        if (!wrapped) return;
        wrapped->by.paint = paint;
        const Box box = weft_op_box(&command->op);
        canvas->list.painted |= weft_box_width(box) * weft_box_height(box) >= LARGE_AREA;
        if (canvas->renderer.tracks_damage) {
            command->hash = weft_hash(command->hash, hash_under(paint, &command->op));
        }
    }
}
