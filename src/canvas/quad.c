#include "src/canvas/quad.h"

/* Sets of a rectangle's corners. A corner's number has bit 0 if it is at the far x, and bit 1 if it
 * is at the far y. */
enum {
    ALL_CORNERS = 15,
    MAIN_DIAGONAL = 9,
    OTHER_DIAGONAL = 6,
};

/* The bits of two floats. Comparing those is quicker, and at worst leaves a quad as triangles. */
static uint64_t pair_of(float low, float high) {
    uint32_t bits[2];
    memcpy(&bits[0], &low, sizeof low);
    memcpy(&bits[1], &high, sizeof high);
    return bits[0] | (uint64_t)bits[1] << 32;
}

static uint64_t place_from(const WeftVertex *at, const WeftVertex *near) {
    return pair_of(at->x, at->y) ^ pair_of(near->x, near->y);
}

static uint64_t texel_from(const WeftVertex *at, const WeftVertex *near) {
    return pair_of(at->u, at->v) ^ pair_of(near->u, near->v);
}

static unsigned corner_of(uint64_t place) {
    return ((uint32_t)place != 0) + 2U * (place >> 32 != 0);
}

bool weft_quad_from_triangles(const WeftVertex *const vertices[6], bool textured,
                              const WeftTransform *transform, UprightQuad *quad) {
    static const uint64_t far_bits[] = {0, UINT32_MAX, (uint64_t)UINT32_MAX << 32, UINT64_MAX};
    const WeftVertex *near = vertices[0];
    int opposite = 1;
    while (opposite < 5 && corner_of(place_from(vertices[opposite], near)) != 3) opposite++;
    const WeftVertex *far = vertices[opposite];
    const uint64_t size = place_from(far, near);
    const uint64_t texels = texel_from(far, near);
    unsigned halves[2] = {1, 0};
#pragma GCC unroll 5
    for (int i = 1; i < 6; i++) {
        const uint64_t place = place_from(vertices[i], near);
        const unsigned corner = corner_of(place);
        if (place != (size & far_bits[corner])) return false;
        if (textured && texel_from(vertices[i], near) != (texels & far_bits[corner])) return false;
        halves[i / 3] |= 1U << corner;
    }
    const unsigned shared = halves[0] & halves[1];
    if ((halves[0] | halves[1]) != ALL_CORNERS ||
        (shared != MAIN_DIAGONAL && shared != OTHER_DIAGONAL) || transform->b != 0 ||
        transform->c != 0) {
        return false;
    }
    const Position from = weft_map_point(transform, near->x, near->y);
    const Position to = weft_map_point(transform, far->x, far->y);
    if (!weft_within_fixed_reach(from) || !weft_within_fixed_reach(to)) return false;
    const FixedPoint a = weft_to_fixed(from);
    const FixedPoint b = weft_to_fixed(to);
    *quad =
        (UprightQuad){{weft_snap_fixed(weft_min(a.x, b.x)), weft_snap_fixed(weft_min(a.y, b.y)),
                       weft_snap_fixed(weft_max(a.x, b.x)), weft_snap_fixed(weft_max(a.y, b.y))},
                      {a, b},
                      {near, far}};
    return true;
}

/* A quad along one axis: its two edges, their texture coordinates, and the pixels between. */
typedef struct Side {
    int32_t edges[2];
    float texels[2];
    Span pixels;
} Side;

static bool crop_side(Side side, bool bilinear, Span *texels, bool *mirrored) {
    if (!weft_is_finite((double)side.texels[0] + side.texels[1])) return false;
    const int64_t start = weft_fine_texel(side.texels[0]);
    const int64_t rise = weft_fine_texel(side.texels[1]) - start;
    const int64_t length = (int64_t)side.edges[1] - side.edges[0];
    if (rise != length && rise != -length) return false;
    *mirrored = rise != length;
    const int64_t to_centre = (int64_t)side.pixels.left * FIXED_ONE + FIXED_ONE / 2 - side.edges[0];
    const int64_t sample = *mirrored ? start - to_centre : start + to_centre;
    const int first = (int)(sample >> FIXED_BITS);
    const int count = side.pixels.right - side.pixels.left;
    *texels = *mirrored ? (Span){first + 1 - count, first + 1} : (Span){first, first + count};
    return !bilinear || (sample & (FIXED_ONE - 1)) == FIXED_ONE / 2;
}

bool weft_quad_crop(const UprightQuad *quad, bool bilinear, Box *crop, WeftFlip *flip) {
    const FixedPoint *at = quad->corners;
    const WeftVertex *const *vertices = quad->vertices;
    const Side across = {
        {at[0].x, at[1].x}, {vertices[0]->u, vertices[1]->u}, {quad->box.left, quad->box.right}};
    const Side down = {
        {at[0].y, at[1].y}, {vertices[0]->v, vertices[1]->v}, {quad->box.top, quad->box.bottom}};
    Span u;
    Span v;
    bool mirrored[2];
    if (!crop_side(across, bilinear, &u, &mirrored[0]) ||
        !crop_side(down, bilinear, &v, &mirrored[1])) {
        return false;
    }
    *crop = (Box){u.left, v.left, u.right, v.right};
    *flip = (mirrored[0] ? WEFT_FLIP_HORIZONTAL : 0U) | (mirrored[1] ? WEFT_FLIP_VERTICAL : 0U);
    return true;
}

bool weft_warps_sample_alike(const Warp *a, const Warp *b, Box box) {
    if (a->fraction_bits != b->fraction_bits) return false;
    if (memcmp(&a->u, &b->u, sizeof a->u) == 0 && memcmp(&a->v, &b->v, sizeof a->v) == 0) {
        return true;
    }
    const int ignored = a->fraction_bits - (a->bilinear ? FIXED_BITS : 0);
    uint32_t differences = 0;
    for (int x = box.left; x < box.right; x++) {
        differences |= weft_linear_at(&a->u, x, 0) ^ weft_linear_at(&b->u, x, 0);
    }
    for (int y = box.top; y < box.bottom; y++) {
        differences |= weft_linear_at(&a->v, 0, y) ^ weft_linear_at(&b->v, 0, y);
    }
    return differences >> ignored == 0;
}
