#include "blitters/warp.h"

#include "src/base/hash.h"

/* The most fraction bits that leave room for twice this many texels either side of 0. */
static uint8_t fraction_bits_for(int texels) {
    return (uint8_t)(29 - weft_highest_bit((uint32_t)texels));
}

static int longer_side(Box box) {
    return weft_max(weft_box_width(box), weft_box_height(box));
}

/* Texels that are stretched over pixels along one axis. */
typedef struct Stretch {
    int first_texel, texels;
    int first_pixel, pixels;
    bool mirrored;
} Stretch;

/* Over a great length the error of a step would add up, so the unseen texels are left out. */
static Stretch trimmed(Stretch stretch, int clip_start, int clip_end) {
    if (stretch.pixels <= WEFT_MAX_SIDE || stretch.pixels % stretch.texels != 0) return stretch;
    const int scale = stretch.pixels / stretch.texels;
    const int before = weft_max(clip_start - stretch.first_pixel, 0) / scale;
    const int after = weft_max(stretch.first_pixel + stretch.pixels - clip_end, 0) / scale;
    stretch.first_texel += stretch.mirrored ? after : before;
    stretch.texels -= before + after;
    stretch.first_pixel += before * scale;
    stretch.pixels = stretch.texels * scale;
    return stretch;
}

static Plane stretch_plane(Stretch stretch, int bits, bool along_rows) {
    const uint32_t length = (uint32_t)stretch.texels << bits;
    uint32_t step = (length + (uint32_t)stretch.pixels / 2) / (uint32_t)stretch.pixels;
    uint32_t origin = step / 2;
    if (stretch.mirrored) {
        origin = length - 1 - origin;
        step = 0U - step;
    }
    return along_rows ? (Plane){origin, step, 0} : (Plane){origin, 0, step};
}

Box weft_warp_box(Warp *warp, WeftFlip flip, Box box, Box clip) {
    const bool swaps = flip & WEFT_FLIP_DIAGONAL;
    const Box crop = warp->crop;
    const Box seen = swaps ? (Box){crop.top, crop.left, crop.bottom, crop.right} : crop;
    const Stretch across = trimmed((Stretch){seen.left, weft_box_width(seen), box.left,
                                             weft_box_width(box), flip & WEFT_FLIP_HORIZONTAL},
                                   clip.left, clip.right);
    const Stretch down = trimmed((Stretch){seen.top, weft_box_height(seen), box.top,
                                           weft_box_height(box), flip & WEFT_FLIP_VERTICAL},
                                 clip.top, clip.bottom);
    const Stretch u = swaps ? down : across;
    const Stretch v = swaps ? across : down;
    warp->crop =
        (Box){u.first_texel, v.first_texel, u.first_texel + u.texels, v.first_texel + v.texels};
    warp->fraction_bits = fraction_bits_for(longer_side(warp->crop));
    warp->u = stretch_plane(u, warp->fraction_bits, !swaps);
    warp->v = stretch_plane(v, warp->fraction_bits, swaps);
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

/* Sets the warp's outline, counted from the corner of its bounds. */
static Box set_outline(Warp *warp, const Quad *quad, Basis *basis) {
    for (int i = 0; i < 4; i++) {
        if (!weft_within_fixed_reach(quad->corners[i])) return (Box){0};
    }
    const Box bounds = weft_quad_bounds(quad);
    FixedPoint *at = warp->corners;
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

/* FIXED_ONE * rise / area, to the nearest. Like a plane, it wraps. */
static uint64_t slope(int64_t rise, int64_t area) {
    if (area < 0) {
        rise = -rise;
        area = -area;
    }
    const int64_t safe = INT64_MAX / FIXED_ONE / 2;
    if (rise > safe || rise < -safe) return (uint64_t)weft_floor_divide(rise, area / FIXED_ONE + 1);
    return (uint64_t)weft_floor_divide(rise * FIXED_ONE + area / 2, area);
}

/* The plane that has a value at the start, and rises by so much along each side. */
static Plane plane_through(const Basis *basis, int64_t start, int64_t first, int64_t second) {
    const uint64_t across = slope(first * basis->second.y - second * basis->first.y, basis->area);
    const uint64_t down = slope(second * basis->first.x - first * basis->second.x, basis->area);
    const uint64_t rise = across * (uint64_t)(int64_t)(FIXED_ONE / 2 - basis->start.x) +
                          down * (uint64_t)(int64_t)(FIXED_ONE / 2 - basis->start.y);
    return (Plane){(uint32_t)start + (uint32_t)(rise >> FIXED_BITS), (uint32_t)across,
                   (uint32_t)down};
}

/* Where a texture coordinate of 0 lies: the bilinear filter counts from the first texel's centre.
 */
static int64_t texture_start(const Warp *warp) {
    return warp->bilinear && !warp->is_shape ? -(INT64_C(1) << warp->fraction_bits) / 2 : 0;
}

Box weft_warp_quad(Warp *warp, const Quad *quad) {
    Basis basis;
    const Box bounds = set_outline(warp, quad, &basis);
    if (weft_box_is_empty(bounds)) return bounds;
    warp->outlined = !weft_quad_is_square_on(quad);
    warp->fraction_bits = fraction_bits_for(longer_side(warp->crop));
    const int64_t width = weft_box_width(warp->crop) - warp->is_shape;
    const int64_t height = weft_box_height(warp->crop) - warp->is_shape;
    warp->u = plane_through(&basis, texture_start(warp), width << warp->fraction_bits, 0);
    warp->v = plane_through(&basis, texture_start(warp), 0, height << warp->fraction_bits);
    return bounds;
}

/* In 256ths of a texel, and within FIXED_REACH. */
static int64_t fine_texel(float coordinate) {
    const int64_t reach = (int64_t)FIXED_REACH * FIXED_ONE - 1;
    return weft_clamp(weft_snap((double)coordinate * FIXED_ONE), -reach, reach);
}

static void map_texture(Warp *warp, const Basis *basis, const Corner corners[3]) {
    int64_t fine[2][3];
    int furthest = longer_side(warp->crop);
    for (int i = 0; i < 6; i++) {
        const int64_t value = fine_texel(i < 3 ? corners[i].u : corners[i - 3].v);
        fine[i / 3][i % 3] = value;
        furthest = weft_max(furthest, (int)((value < 0 ? -value : value) / FIXED_ONE));
    }
    warp->fraction_bits = fraction_bits_for(furthest);
    const int64_t unit = INT64_C(1) << (warp->fraction_bits - FIXED_BITS);
    for (int axis = 0; axis < 2; axis++) {
        const int64_t *at = fine[axis];
        *(axis == 0 ? &warp->u : &warp->v) =
            plane_through(basis, at[0] * unit + texture_start(warp), (at[1] - at[0]) * unit,
                          (at[2] - at[0]) * unit);
    }
}

Box weft_warp_triangle(Warp *warp, const Corner corners[3], Shading *shading) {
    const Quad outline = {
        {corners[0].position, corners[1].position, corners[2].position, corners[2].position}};
    Basis basis;
    const Box bounds = set_outline(warp, &outline, &basis);
    if (weft_box_is_empty(bounds)) return bounds;
    warp->outlined = true;
    map_texture(warp, &basis, corners);
    for (int c = 0; c < 4; c++) {
        int64_t at[3];
        for (int i = 0; i < 3; i++) at[i] = (int64_t)(corners[i].color >> 8 * c & 255) << 16;
        shading->channels[c] = plane_through(&basis, at[0] + 0x8000, at[1] - at[0], at[2] - at[0]);
    }
    const bool white = (corners[0].color & corners[1].color & corners[2].color) == UINT32_MAX;
    warp->shading = white ? NULL : shading;
    return bounds;
}

uint64_t weft_warp_hash(const Warp *warp) {
    const Box crop = warp->crop;
    uint64_t hash = weft_hash_pair(weft_hash_pair(0, crop.left, crop.top), crop.right, crop.bottom);
    hash = weft_hash_pair(hash, warp->fraction_bits << 8 | warp->outlined,
                          warp->bilinear * 2 + warp->is_shape);
    hash = weft_hash_bytes(hash, (Plane[]){warp->u, warp->v}, 2 * sizeof(Plane));
    for (int i = 0; warp->outlined && i < 4; i++) {
        hash = weft_hash_pair(hash, warp->corners[i].x, warp->corners[i].y);
    }
    return warp->shading ? weft_hash_bytes(hash, warp->shading, sizeof *warp->shading) : hash;
}
