#include "blitters/warp_setup.h"

#include "src/base/hash.h"

/* The most fraction bits that leave room for twice this many texels either side of 0. */
static uint8_t fraction_bits_for(int texels) {
    return (uint8_t)(29 - weft_highest_bit((uint32_t)texels));
}

static int longer_side(Box box) {
    return weft_max(weft_box_width(box), weft_box_height(box));
}

/* Texels that are stretched over pixels along one axis. */
typedef struct Axis {
    int first_texel, texels;
    int first_pixel, pixels;
    bool mirrored;
} Axis;

/* Over a great length the error of a step would add up, so the unseen texels are left out. */
static Axis trimmed(Axis axis, int clip_start, int clip_end) {
    if (axis.pixels <= WEFT_MAX_SIDE || axis.pixels % axis.texels != 0) return axis;
    const int scale = axis.pixels / axis.texels;
    const int before = weft_max(clip_start - axis.first_pixel, 0) / scale;
    const int after = weft_max(axis.first_pixel + axis.pixels - clip_end, 0) / scale;
    axis.first_texel += axis.mirrored ? after : before;
    axis.texels -= before + after;
    axis.first_pixel += before * scale;
    axis.pixels = axis.texels * scale;
    return axis;
}

static Linear axis_linear(Axis axis, int bits, bool along_rows) {
    const uint32_t length = (uint32_t)axis.texels << bits;
    uint32_t step = (length + (uint32_t)axis.pixels / 2) / (uint32_t)axis.pixels;
    uint32_t origin = step / 2;
    if (axis.mirrored) {
        origin = length - 1 - origin;
        step = 0U - step;
    }
    return along_rows ? (Linear){origin, step, 0} : (Linear){origin, 0, step};
}

Box weft_warp_box(Warp *warp, WeftFlip flip, Box box, Box clip) {
    const bool swaps = flip & WEFT_FLIP_DIAGONAL;
    const Box crop = warp->crop;
    const Box seen = swaps ? (Box){crop.top, crop.left, crop.bottom, crop.right} : crop;
    const Axis across = trimmed((Axis){seen.left, weft_box_width(seen), box.left,
                                       weft_box_width(box), flip & WEFT_FLIP_HORIZONTAL},
                                clip.left, clip.right);
    const Axis down = trimmed((Axis){seen.top, weft_box_height(seen), box.top, weft_box_height(box),
                                     flip & WEFT_FLIP_VERTICAL},
                              clip.top, clip.bottom);
    const Axis u = swaps ? down : across;
    const Axis v = swaps ? across : down;
    warp->crop =
        (Box){u.first_texel, v.first_texel, u.first_texel + u.texels, v.first_texel + v.texels};
    warp->fraction_bits = fraction_bits_for(longer_side(warp->crop));
    warp->u = axis_linear(u, warp->fraction_bits, !swaps);
    warp->v = axis_linear(v, warp->fraction_bits, swaps);
    return (Box){across.first_pixel, down.first_pixel, across.first_pixel + across.pixels,
                 down.first_pixel + down.pixels};
}

Box weft_quad_bounds(const Quad *quad) {
    double sum = 0;
    for (int i = 0; i < 4; i++) sum += quad->corners[i].x + quad->corners[i].y;
    if (!weft_is_finite(sum)) return (Box){0};
    Position low;
    Position high;
    weft_quad_extremes(quad, &low, &high);
    return (Box){weft_snap(low.x), weft_snap(low.y), weft_snap(high.x), weft_snap(high.y)};
}

/* Three corners of an outline, as one of them and the two sides that leave it. */
typedef struct Basis {
    FixedPoint start, first, second;
    int64_t area; /* twice the triangle's, with its sign */
} Basis;

/* Sets an outline, counted from the corner of its bounds. */
static Box set_outline(Polygon *outline, const Quad *quad, Basis *basis) {
    for (int i = 0; i < 4; i++) {
        if (!weft_within_fixed_reach(quad->corners[i])) return (Box){0};
    }
    const Box bounds = weft_quad_bounds(quad);
    FixedPoint *at = outline->corners;
    for (int i = 0; i < 4; i++) {
        const FixedPoint corner = weft_to_fixed(quad->corners[i]);
        at[i] = (FixedPoint){corner.x - bounds.left * FIXED_ONE, corner.y - bounds.top * FIXED_ONE};
    }
    *basis = (Basis){
        at[0], {at[1].x - at[0].x, at[1].y - at[0].y}, {at[3].x - at[0].x, at[3].y - at[0].y}, 0};
    basis->area =
        (int64_t)basis->first.x * basis->second.y - (int64_t)basis->first.y * basis->second.x;
    return basis->area != 0 ? bounds : (Box){0};
}

/* FIXED_ONE * rise / area, to the nearest. Like a Linear, it wraps. */
static uint64_t slope(int64_t rise, int64_t area) {
    if (area < 0) {
        rise = -rise;
        area = -area;
    }
    const int64_t safe = INT64_MAX / FIXED_ONE / 2;
    if (rise > safe || rise < -safe) return (uint64_t)weft_floor_divide(rise, area / FIXED_ONE + 1);
    return (uint64_t)weft_floor_divide(rise * FIXED_ONE + area / 2, area);
}

/* The function that has a value at the start, and rises by so much along each side. */
static Linear linear_through(const Basis *basis, int64_t start, int64_t first, int64_t second) {
    const uint64_t across = slope(first * basis->second.y - second * basis->first.y, basis->area);
    const uint64_t down = slope(second * basis->first.x - first * basis->second.x, basis->area);
    const uint64_t rise = across * (uint64_t)(int64_t)(FIXED_ONE / 2 - basis->start.x) +
                          down * (uint64_t)(int64_t)(FIXED_ONE / 2 - basis->start.y);
    return (Linear){(uint32_t)start + (uint32_t)(rise >> FIXED_BITS), (uint32_t)across,
                    (uint32_t)down};
}

/* Where a texture coordinate of 0 lies: the bilinear filter counts from the first texel's centre.
 */
static int64_t texture_start(const Warp *warp) {
    return warp->bilinear && !warp->is_shape ? -(INT64_C(1) << warp->fraction_bits) / 2 : 0;
}

Box weft_warp_quad(Warp *warp, const Quad *quad) {
    Basis basis;
    const Box bounds = set_outline(&warp->outline, quad, &basis);
    if (weft_box_is_empty(bounds)) return bounds;
    warp->outlined = !weft_quad_is_square_on(quad);
    warp->fraction_bits = fraction_bits_for(longer_side(warp->crop));
    const int64_t width = weft_box_width(warp->crop) - warp->is_shape;
    const int64_t height = weft_box_height(warp->crop) - warp->is_shape;
    warp->u = linear_through(&basis, texture_start(warp), width << warp->fraction_bits, 0);
    warp->v = linear_through(&basis, texture_start(warp), 0, height << warp->fraction_bits);
    return bounds;
}

int64_t weft_fine_texel(float coordinate) {
    const int64_t reach = (int64_t)FIXED_REACH * FIXED_ONE - 1;
    return weft_clamp(weft_snap((double)coordinate * FIXED_ONE), -reach, reach);
}

static void map_texture(Warp *warp, const Basis *basis, const Corner corners[3]) {
    int64_t fine[2][3];
    int furthest = longer_side(warp->crop);
    for (int i = 0; i < 6; i++) {
        const int64_t value = weft_fine_texel(i < 3 ? corners[i].u : corners[i - 3].v);
        fine[i / 3][i % 3] = value;
        furthest = weft_max(furthest, (int)((value < 0 ? -value : value) / FIXED_ONE));
    }
    warp->fraction_bits = fraction_bits_for(furthest);
    const int64_t unit = INT64_C(1) << (warp->fraction_bits - FIXED_BITS);
    for (int axis = 0; axis < 2; axis++) {
        const int64_t *at = fine[axis];
        *(axis == 0 ? &warp->u : &warp->v) =
            linear_through(basis, at[0] * unit + texture_start(warp), (at[1] - at[0]) * unit,
                           (at[2] - at[0]) * unit);
    }
}

static Quad quad_of(const Corner corners[3]) {
    return (Quad){
        {corners[0].position, corners[1].position, corners[2].position, corners[2].position}};
}

Box weft_polygon_triangle(Polygon *polygon, const Corner corners[3]) {
    const Quad quad = quad_of(corners);
    Basis basis;
    return set_outline(polygon, &quad, &basis);
}

Box weft_warp_triangle(Warp *warp, const Corner corners[3], Shading *shading) {
    const Quad outline = quad_of(corners);
    Basis basis;
    const Box bounds = set_outline(&warp->outline, &outline, &basis);
    if (weft_box_is_empty(bounds)) return bounds;
    warp->outlined = true;
    map_texture(warp, &basis, corners);
    const bool white = (corners[0].color & corners[1].color & corners[2].color) == UINT32_MAX;
    warp->shading = white ? NULL : shading;
    for (int c = 0; warp->shading && c < 4; c++) {
        int64_t at[3];
        for (int i = 0; i < 3; i++) at[i] = (int64_t)(corners[i].color >> 8 * c & 255) << 16;
        shading->channels[c] = linear_through(&basis, at[0] + 0x8000, at[1] - at[0], at[2] - at[0]);
    }
    return bounds;
}

uint64_t weft_warp_hash(const Warp *warp) {
    const Box crop = warp->crop;
    uint64_t hash = weft_hash_pair(weft_hash_pair(0, crop.left, crop.top), crop.right, crop.bottom);
    hash = weft_hash_pair(hash,
                          warp->repeats.across << 24 | warp->repeats.down << 16 |
                              warp->fraction_bits << 8 | warp->outlined,
                          warp->refilter * 4 + warp->bilinear * 2 + warp->is_shape);
    hash = weft_hash_bytes(hash, (Linear[]){warp->u, warp->v}, 2 * sizeof(Linear));
    for (int i = 0; warp->outlined && i < 4; i++) {
        hash = weft_hash_pair(hash, warp->outline.corners[i].x, warp->outline.corners[i].y);
    }
    const Perspective *perspective = warp->perspective;
    if (perspective) {
        hash = weft_hash_bytes(
            weft_hash_pair(hash, perspective->least_piece_bits, perspective->repeats),
            (WideLinear[]){perspective->u, perspective->v, perspective->w}, 3 * sizeof(WideLinear));
        hash = weft_hash_bytes(hash, perspective->of_words, sizeof perspective->of_words);
    }
    if (warp->rim) hash = weft_hash_bytes(hash, warp->rim, sizeof *warp->rim);
    return warp->shading ? weft_hash_bytes(hash + warp->shading->straight, warp->shading->channels,
                                           sizeof warp->shading->channels)
                         : hash;
}
