#include "blitters/projection.h"

#include <math.h>

/* A division in words. Its quotient runs from WORD_START over at most WORD_SPAN, which leaves room
 * for the pixels just outside the outline. Rounding down takes WORD_BIAS off it, give or take as
 * much. */
enum {
    WORD_START = 8192,
    WORD_SPAN = 49152,
    WORD_BIAS = 5,
    LARGEST_IN_WORDS = 1536, /* pixels over the least divisor: the error stays under a quarter */
    SHORT_PIECE_BITS = 4,
    OUTSIDE_PIXELS = 3, /* how far past a corner a smooth outline may reach */
};

static Position between(Position from, Position to) {
    return (Position){weft_rounded(to.x - from.x), weft_rounded(to.y - from.y)};
}

static double cross(Position a, Position b) {
    return weft_product_plus(a.x, b.y, -weft_rounded(a.y * b.x));
}

/* Twice the signed area of the triangle that leaves out each corner. False unless it is convex. */
static bool opposite_areas(const Quad *quad, double areas[4]) {
    const Position *at = quad->corners;
    int signs = 0;
    for (int i = 0; i < 4; i++) {
        const Position tip = at[(i + 2) % 4];
        areas[i] = cross(between(tip, at[(i + 3) % 4]), between(tip, at[(i + 1) % 4]));
        if (!weft_is_finite(areas[i])) return false;
        signs += (areas[i] > 0) - (areas[i] < 0);
    }
    return signs == 4 || signs == -4;
}

/* The function that has these values at a quad's corners, found from corner `tip` and its two
 * neighbours. */
static Slope slope_through(const Quad *quad, int tip, const double values[4]) {
    const int next = (tip + 1) % 4;
    const int last = (tip + 3) % 4;
    const Position a = between(quad->corners[tip], quad->corners[next]);
    const Position b = between(quad->corners[tip], quad->corners[last]);
    const Position rises =
        between((Position){values[tip], values[tip]}, (Position){values[next], values[last]});
    const double area = cross(a, b);
    return (Slope){quad->corners[tip], values[tip],
                   weft_ratio(cross(rises, (Position){a.y, b.y}), area),
                   weft_ratio(cross((Position){a.x, b.x}, rises), area)};
}

static double slope_at(const Slope *slope, Position at) {
    const Position away = between(slope->from, at);
    return weft_product_plus(slope->per_x, away.x,
                             weft_product_plus(slope->per_y, away.y, slope->value));
}

/* A corner's `w` is the area opposite it in the texture over that on the target. */
bool weft_project(const Quad *texture, const Quad *quad, bool repeats, Projection *projection) {
    double texture_areas[4];
    double areas[4];
    if (!opposite_areas(texture, texture_areas) || !opposite_areas(quad, areas)) return false;
    double w[4];
    int nearest = 0;
    int largest = 0;
    for (int i = 0; i < 4; i++) {
        if (!weft_within_fixed_reach(quad->corners[i])) return false;
        w[i] = fabs(weft_ratio(texture_areas[i], areas[i]));
        if (w[i] > w[nearest]) nearest = i;
        if (fabs(areas[i]) > fabs(areas[largest])) largest = i;
    }
    /* Whole repeats are left out, to keep the numbers small. */
    const Position near = texture->corners[nearest];
    const Position origin = repeats ? (Position){floor(near.x), floor(near.y)} : (Position){0, 0};
    const double most = w[nearest];
    double u[4];
    double v[4];
    *projection = (Projection){.least_w = 1, .repeats = repeats};
    for (int i = 0; i < 4; i++) {
        const Position at = between(origin, texture->corners[i]);
        w[i] = weft_ratio(w[i], most);
        u[i] = weft_rounded(at.x * w[i]);
        v[i] = weft_rounded(at.y * w[i]);
        if (w[i] < projection->least_w) projection->least_w = w[i];
    }
    const int tip = (largest + 2) % 4;
    projection->u = slope_through(quad, tip, u);
    projection->v = slope_through(quad, tip, v);
    projection->w = slope_through(quad, tip, w);
    return weft_is_finite(projection->w.per_x + projection->w.per_y);
}

static Position gradient_of(const Slope *slope) {
    return (Position){slope->per_x, slope->per_y};
}

/* A pixel's area in the texture is the projection's determinant over the cube of `w`. */
bool weft_projection_covers(const Projection *projection, Position at, double share) {
    const Slope *rows[] = {&projection->u, &projection->v, &projection->w};
    double determinant = 0;
    for (int i = 0; i < 3; i++) {
        const double minor = cross(gradient_of(rows[(i + 1) % 3]), gradient_of(rows[(i + 2) % 3]));
        determinant = weft_product_plus(rows[i]->value, minor, determinant);
    }
    const double w = slope_at(&projection->w, at);
    return fabs(determinant) >= weft_rounded(weft_rounded(w * w) * weft_rounded(w * share));
}

static void set_outline(Warp *warp, const Quad *quad, Box bounds) {
    for (int i = 0; i < 4; i++) {
        const FixedPoint corner = weft_to_fixed(quad->corners[i]);
        warp->outline.corners[i] =
            (FixedPoint){corner.x - bounds.left * FIXED_ONE, corner.y - bounds.top * FIXED_ONE};
    }
}

Box weft_warp_outline(Warp *warp, const Quad *quad) {
    const Position *at = quad->corners;
    const Box bounds = weft_quad_bounds(quad);
    const Quad turned = {{at[2], at[3], at[0], at[1]}};
    set_outline(warp, quad, bounds);
    warp->outlined = !weft_quad_is_square_on(quad) || !weft_quad_is_square_on(&turned);
    return bounds;
}

static Position first_centre(Box bounds) {
    return (Position){bounds.left + 0.5, bounds.top + 0.5};
}

/* `scale` times one function plus `offset` times another, with NEARNESS_BITS of fraction. */
static bool fix_sum(const Slope *slope, double scale, const Slope *w, double offset, Box bounds,
                    WideLinear *linear) {
    const Position at = first_centre(bounds);
    const double own[] = {slope_at(slope, at), slope->per_x, slope->per_y};
    const double other[] = {slope_at(w, at), w->per_x, w->per_y};
    uint64_t fixed[3];
    for (int i = 0; i < 3; i++) {
        const double sum = weft_product_plus(own[i], scale, weft_rounded(other[i] * offset));
        const double value = weft_product_plus(sum, (double)(INT64_C(1) << NEARNESS_BITS), 0.5);
        if (!weft_is_finite(value) || fabs(value) >= 0x1p62) return false;
        fixed[i] = (uint64_t)weft_floor(value);
    }
    *linear = (WideLinear){fixed[0], fixed[1], fixed[2]};
    return true;
}

/* The most that a function changes from one pixel to a neighbour. */
static double steepness(const Slope *slope) {
    return weft_rounded(fabs(slope->per_x) + fabs(slope->per_y));
}

/* Changes a perspective to a division in words, if that is exact enough. */
static void try_words(const Warp *warp, const Projection *projection, Box bounds,
                      Perspective *perspective) {
    const Slope *w = &projection->w;
    const double margin = weft_rounded(steepness(w) * OUTSIDE_PIXELS);
    const double scale = weft_ratio(1, 1 + margin);
    const double least = weft_rounded(weft_rounded(projection->least_w - margin) * scale);
    const double thin = weft_product_plus(projection->least_w, 0.125, -steepness(w));
    const int size = weft_max(weft_box_width(bounds), weft_box_height(bounds));
    if (least < 0.3 || size > least * LARGEST_IN_WORDS || steepness(&projection->u) > thin ||
        steepness(&projection->v) > thin) {
        return;
    }
    /* From NEARNESS_BITS of fraction to 32. Half a word is added, so that words round. */
    const double unit = scale / (1 << (NEARNESS_BITS - 32));
    Perspective words = {.in_words = true};
    for (int i = 0; i < 2; i++) {
        WideLinear *linear = i == 0 ? &words.u : &words.v;
        const int texels = i == 0 ? weft_box_width(warp->crop) : weft_box_height(warp->crop);
        const uint32_t length = (uint32_t)texels << warp->fraction_bits;
        const uint32_t step = length / WORD_SPAN + 1;
        if (step < 16) return; /* too little of the span would be used */
        if (!fix_sum(i == 0 ? &projection->u : &projection->v,
                     weft_rounded(unit * weft_ratio(length, step * 65536.0)), w,
                     unit * (WORD_START / 65536.0), bounds, linear)) {
            return;
        }
        linear->origin += 0x8000;
        const uint32_t half = warp->bilinear ? 1U << (warp->fraction_bits - 1) : 0;
        words.of_words[i] = (Ramp){0U - step * (WORD_START - WORD_BIAS) - half, step};
    }
    if (!fix_sum(w, -unit, w, 0, bounds, &words.w)) return;
    words.w.origin += 0x8000;
    *perspective = words;
}

bool weft_warp_project(Warp *warp, const Projection *projection, Box bounds,
                       Perspective *perspective) {
    const int sides[] = {weft_box_width(warp->crop), weft_box_height(warp->crop)};
    const uint32_t longer = (uint32_t)weft_max(sides[0], sides[1]);
    const bool repeats = projection->repeats;
    warp->fraction_bits = (uint8_t)(repeats ? 31 - weft_highest_bit((longer - 1) | 1)
                                            : 29 - weft_highest_bit(longer));
    warp->perspective = perspective;
    *perspective = (Perspective){.repeats = repeats};
    for (int i = 0; i < 2; i++) {
        /* In 2^32 of a coordinate. The bilinear filter counts from the first texel's centre. */
        const double texel =
            repeats ? weft_ratio(1, sides[i]) : (double)(1U << warp->fraction_bits) * 0x1p-32;
        if (!fix_sum(i == 0 ? &projection->u : &projection->v, repeats ? 1 : texel * sides[i],
                     &projection->w, warp->bilinear ? texel * -0.5 : 0, bounds,
                     i == 0 ? &perspective->u : &perspective->v)) {
            return false;
        }
    }
    if (!fix_sum(&projection->w, 1, &projection->w, 0, bounds, &perspective->w)) return false;
    const int64_t least = weft_floor(projection->least_w * (double)(INT64_C(1) << NEARNESS_BITS));
    perspective->least_piece_bits = weft_piece_bits_for(perspective, least, 0, MOST_PIECE_BITS);
    if (!repeats && perspective->least_piece_bits <= SHORT_PIECE_BITS) {
        try_words(warp, projection, bounds, perspective);
    }
    return true;
}

/* The distance inside each side of a convex quad, plus half a pixel. */
static void find_sides(const Quad *quad, double turn, Slope sides[4]) {
    for (int i = 0; i < 4; i++) {
        const Position side = between(quad->corners[i], quad->corners[(i + 1) % 4]);
        const double length =
            weft_rounded(sqrt(weft_product_plus(side.x, side.x, weft_rounded(side.y * side.y))));
        const double inward = turn > 0 ? length : -length;
        sides[i] =
            (Slope){quad->corners[i], 0.5, weft_ratio(-side.y, inward), weft_ratio(side.x, inward)};
    }
}

/* Where two sides that leave a corner both come to 0. */
static Position outer_corner(const Slope *before, const Slope *after) {
    const double turn = 2 * cross(gradient_of(before), gradient_of(after));
    const Position change = between(gradient_of(before), gradient_of(after));
    return (Position){weft_rounded(after->from.x - weft_ratio(change.y, turn)),
                      weft_rounded(after->from.y + weft_ratio(change.x, turn))};
}

static uint32_t fix_distance(double pixels) {
    return (uint32_t)weft_floor(weft_product_plus(pixels, 1 << RIM_BITS, 0.5));
}

Box weft_warp_smooth(Warp *warp, const Quad *quad, Box bounds, Rim *rim) {
    double areas[4];
    if (weft_max(weft_box_width(bounds), weft_box_height(bounds)) > WEFT_MAX_SIDE ||
        !opposite_areas(quad, areas)) {
        return bounds;
    }
    Slope sides[4];
    Quad outer;
    find_sides(quad, areas[0], sides);
    for (int i = 0; i < 4; i++) {
        outer.corners[i] = outer_corner(&sides[(i + 3) % 4], &sides[i]);
        if (!weft_within_fixed_reach(outer.corners[i])) return bounds;
    }
    const Box grown = weft_box_grow(bounds, 1);
    for (int i = 0; i < 4; i++) {
        rim->sides[i] = (Linear){fix_distance(slope_at(&sides[i], first_centre(grown))),
                                 fix_distance(sides[i].per_x), fix_distance(sides[i].per_y)};
    }
    set_outline(warp, &outer, grown);
    warp->rim = rim;
    warp->u.origin = weft_linear_at(&warp->u, -1, -1);
    warp->v.origin = weft_linear_at(&warp->v, -1, -1);
    return grown;
}
