#include "src/canvas/texel_grid.h"

#include "src/canvas/areas.h"
#include "src/canvas/upright.h"
#include "src/sprite/sprite.h"

#include <stdlib.h>

enum {
    MOST_BITS = 24,
    LEAST_STEP = 256,
    MOST_STEP = 1 << 30, /* more than any sprite's side */
    TIE_BITS = 9,        /* the grid lies 2^-9 texel early, which settles ties as snapping does */
    PHASE_BITS = 4,      /* samples move to sixteenths of a texel where that changes no texel */

    /* The mapping is exact at a pixel that moves with the world and jumps back by this much. So its
     * rounding error stays small, and while the camera scrolls, each sprite keeps its sampling. */
    ANCHOR_PERIOD = 4096,
};

static bool is_whole(float value) {
    return value == (float)weft_snap(value);
}

static bool is_square_on(const WeftTransform *transform) {
    return (transform->b == 0 && transform->c == 0) || (transform->a == 0 && transform->d == 0);
}

/* Whether each texel becomes a block of whole pixels, or with the bilinear filter one pixel. */
static bool agrees_anyway(const State *state, bool on_halves) {
    const WeftTransform *transform = &state->geometry.transform;
    const float across = transform->a + transform->b;
    const float down = transform->c + transform->d;
    if (!is_square_on(transform) || !is_whole(across) || !is_whole(down)) return false;
    if (!weft_filter_is_bilinear(state->filter)) {
        return !on_halves || state->transform_kind == TRANSFORM_TRANSLATION;
    }
    return !on_halves && across * down * across * down == 1 && is_whole(transform->tx) &&
           is_whole(transform->ty);
}

static Refilter refilter_of(const State *state) {
    const WeftTransform *transform = &state->geometry.transform;
    const double across = (double)transform->a * transform->a + (double)transform->b * transform->b;
    const double down = (double)transform->c * transform->c + (double)transform->d * transform->d;
    int level = 0;
    while (weft_filter_has_levels(state->filter) && level < WEFT_ZOOM_OUT_8X &&
           (across > down ? across : down) * (2 << 2 * level) < 1) {
        level++;
    }
    return level > 0 || weft_filter_is_bilinear(state->filter)
               ? (Refilter)(REFILTER_BILINEAR + level)
               : REFILTER_NONE;
}

/* The volatile keeps -ffast-math from using a reciprocal. */
static double quotient(double dividend, double divisor) {
    const volatile double kept = divisor;
    return dividend / kept;
}

/* From a row of the inverse transform, in fixed point. False if that is out of range. */
static bool set_axis(WorldAxis *axis, const WeftTransform *transform, Position slopes, int bits) {
    const double reach =
        (slopes.x < 0 ? -slopes.x : slopes.x) + (slopes.y < 0 ? -slopes.y : slopes.y);
    if (!(reach >= LEAST_STEP && reach <= MOST_STEP)) return false;
    const int64_t anchor_x = weft_floor(transform->tx) % ANCHOR_PERIOD;
    const int64_t anchor_y = weft_floor(transform->ty) % ANCHOR_PERIOD;
    axis->per_column = weft_floor(slopes.x + 0.5);
    axis->per_row = weft_floor(slopes.y + 0.5);
    /* Each product is rounded by itself, so that none is fused with a sum. */
    axis->origin = weft_floor(slopes.x * ((double)anchor_x + 0.5 - transform->tx)) +
                   weft_floor(slopes.y * ((double)anchor_y + 0.5 - transform->ty)) -
                   axis->per_column * anchor_x - axis->per_row * anchor_y +
                   (INT64_C(1) << (bits - TIE_BITS));
    return true;
}

bool weft_texel_grid_begin(TexelGrid *grid, WeftCanvas *canvas, int longest, bool on_halves) {
    if (!canvas || canvas->phase != PHASE_RECORDING) return false;
    const State *state = &canvas->state;
    const WeftTransform *transform = &state->geometry.transform;
    if (state->transform_kind == TRANSFORM_SINGULAR || agrees_anyway(state, on_halves) ||
        abs(weft_snap(transform->tx)) == FAR_AWAY || abs(weft_snap(transform->ty)) == FAR_AWAY) {
        return false;
    }
    const int bits = weft_min(29 - weft_highest_bit((uint32_t)weft_max(longest, 1)), MOST_BITS);
    const double unit = weft_determinant(transform) / (1 << bits);
    *grid = (TexelGrid){canvas, .fraction_bits = (uint8_t)bits, .refilter = refilter_of(state),
                        .turned = !is_square_on(transform)};
    const Position x = {quotient(transform->d, unit), quotient(-transform->c, unit)};
    const Position y = {quotient(-transform->b, unit), quotient(transform->a, unit)};
    return set_axis(&grid->x, transform, x, bits) && set_axis(&grid->y, transform, y, bits);
}

/* One coordinate of the world from a sprite's side, which has `length` in fixed point. */
typedef struct Side {
    WorldAxis axis;
    int64_t length;
} Side;

static Side side_of(WorldAxis axis, int start, int texels, bool mirrored, int bits) {
    const int64_t length = (int64_t)texels << bits;
    axis.origin -= start * (INT64_C(1) << bits);
    if (mirrored) axis = (WorldAxis){length - 1 - axis.origin, -axis.per_column, -axis.per_row};
    return (Side){axis, length};
}

/* Narrows a box to the pixels that show a side which runs along the columns or the rows. */
static void bound(Box *box, Side side) {
    const bool across = side.axis.per_column != 0;
    int64_t step = across ? side.axis.per_column : side.axis.per_row;
    int64_t origin = side.axis.origin;
    if (step < 0) {
        step = -step;
        origin = side.length - 1 - origin;
    }
    *(across ? &box->left : &box->top) = weft_within_reach(-weft_floor_divide(origin, step));
    *(across ? &box->right : &box->bottom) =
        weft_within_reach(-weft_floor_divide(origin - side.length, step));
}

static Linear linear_of(WorldAxis axis, Box bounds) {
    const int64_t origin = axis.origin + axis.per_column * bounds.left + axis.per_row * bounds.top;
    return (Linear){(uint32_t)origin, (uint32_t)axis.per_column, (uint32_t)axis.per_row};
}

/* Moves the samples of an upright side as near to a round phase as changes no texel. Sprites that
 * show the same texels then mostly have the same sampling, and share a part in the cache. */
static void round_phase(Linear *linear, Box bounds, int bits) {
    const int pixels = linear->per_column ? weft_box_width(bounds) : weft_box_height(bounds);
    if (pixels > WEFT_MAX_SIDE) return;
    const uint32_t step = linear->per_column + linear->per_row;
    const uint32_t mask = (1U << bits) - 1;
    int lowest = (int)mask;
    int highest = 0;
    for (uint32_t at = linear->origin, left = (uint32_t)pixels; left > 0; left--, at += step) {
        lowest = weft_min(lowest, (int)(at & mask));
        highest = weft_max(highest, (int)(at & mask));
    }
    const int phase = 1 << (bits - PHASE_BITS);
    const int to_round = phase / 2 - (int)(linear->origin & (uint32_t)(phase - 1));
    linear->origin += (uint32_t)weft_clamp(to_round, -lowest, (int64_t)mask - highest);
}

/* The placement's box on the target, with a margin in texels. */
static Quad quad_of(const TexelGrid *grid, const Placement *placement, Box size, float margin) {
    const WeftTransform *transform = &grid->canvas->state.geometry.transform;
    const Position corner =
        weft_map_point(transform, (float)placement->corner.x, (float)placement->corner.y);
    const WeftTransform linear = {transform->a, transform->b, transform->c, transform->d, 0, 0};
    Quad quad = weft_map_edges(&linear, (Edges){-margin, -margin, (float)size.right + margin,
                                                (float)size.bottom + margin});
    for (int i = 0; i < 4; i++) {
        quad.corners[i] = (Position){quad.corners[i].x + corner.x, quad.corners[i].y + corner.y};
    }
    return quad;
}

/* The outline has its own rounding, so it is made a hair too large. */
static Box set_outline(const TexelGrid *grid, const Placement *placement, Box size, Warp *warp) {
    const int64_t spread = llabs(grid->x.per_column) + llabs(grid->x.per_row) +
                           llabs(grid->y.per_column) + llabs(grid->y.per_row);
    const int64_t error =
        spread / FIXED_ONE + WEFT_MAX_SIDE + (1 << (grid->fraction_bits - TIE_BITS));
    const Quad quad =
        quad_of(grid, placement, size, (float)error / (float)(1 << grid->fraction_bits));
    return weft_warp_quad(warp, &quad);
}

static void record_turned(WeftCanvas *canvas, WeftSprite *sprite, Warp *warp, Box bounds) {
    Form *texels = weft_record_texture(canvas, sprite, WEFT_ZOOM_NORMAL, warp->crop);
    Form *colors =
        weft_record_texture(canvas, sprite, weft_refilter_level(warp->refilter), warp->crop);
    if (!texels || !colors) return;
    warp->image = &texels->as.image;
    warp->colors = &colors->as.image;
    weft_record_warp(canvas, warp, bounds, canvas->state.tint,
                     weft_record_form_hash(canvas, texels));
}

void weft_texel_grid_draw(const TexelGrid *grid, const Placement *placement) {
    WeftCanvas *canvas = grid->canvas;
    WeftSprite *sprite = placement->sprite;
    if (!weft_state_effects(canvas)) return;
    const int bits = grid->fraction_bits;
    const bool swaps = placement->flip & WEFT_FLIP_DIAGONAL;
    const Box size = weft_box_flip(weft_sprite_box(sprite), 0, 0, swaps ? WEFT_FLIP_DIAGONAL : 0);
    const Side across = side_of(grid->x, placement->corner.x, size.right,
                                placement->flip & WEFT_FLIP_HORIZONTAL, bits);
    const Side down = side_of(grid->y, placement->corner.y, size.bottom,
                              placement->flip & WEFT_FLIP_VERTICAL, bits);
    Warp warp = {.crop = weft_sprite_box(sprite), .refilter = (uint8_t)grid->refilter};
    Box bounds = {0};
    if (grid->turned) {
        bounds = set_outline(grid, placement, size, &warp);
    } else {
        bound(&bounds, across);
        bound(&bounds, down);
    }
    if (placement->meets_others && !grid->turned && !weft_box_is_empty(bounds)) {
        const Quad quad = quad_of(grid, placement, size, 0);
        const Box snapped = weft_quad_bounds(&quad);
        if (!weft_box_is_empty(snapped)) bounds = weft_box_unite(bounds, snapped);
    }
    if (!weft_record_meets_clip(canvas, bounds)) return;
    warp.fraction_bits = (uint8_t)bits;
    warp.u = linear_of(swaps ? down.axis : across.axis, bounds);
    warp.v = linear_of(swaps ? across.axis : down.axis, bounds);
    if (grid->turned) {
        record_turned(canvas, sprite, &warp, bounds);
        return;
    }
    round_phase(&warp.u, bounds, bits);
    round_phase(&warp.v, bounds, bits);
    weft_record_upright_warp(canvas, sprite, &warp, WEFT_ZOOM_NORMAL, bounds, canvas->state.tint);
}

const Image *weft_texel_grid_image(const TexelGrid *grid, WeftSprite *sprite) {
    if (weft_sprite_reads_target(sprite, &grid->canvas->target)) return NULL;
    const Form *form =
        weft_record_texture(grid->canvas, sprite, WEFT_ZOOM_NORMAL, weft_sprite_box(sprite));
    return form ? &form->as.image : NULL;
}

uint64_t weft_texel_grid_version(const TexelGrid *grid, const WeftSprite *sprite) {
    const uint64_t frame = weft_hash((uintptr_t)grid->canvas, grid->canvas->frames);
    return sprite->borrowed ? frame : sprite->version;
}
