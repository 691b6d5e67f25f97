/* An op is one draw, fully worked out. weft_blit runs one at once; a canvas keeps a frame's worth
 * and runs each in every band that it touches. */
#ifndef WEFT_BLITTERS_OP_H
#define WEFT_BLITTERS_OP_H

#include "blitters/target.h"

typedef enum OpKind {
    OP_RUNS,
    OP_IMAGE,
    OP_LONG_RUNS,
    OP_FILL,
    OP_WARP,
    OP_POLYGON,
    OP_SHAPE,
    OP_STENCIL, /* only on an 8-bit plane */
    OP_PLUGIN,
    OP_PAINTED, /* these three hold other ops: see nested.h */
    OP_CLIPPED,
    OP_GROUP,
    OP_BARRIER, /* work between two passes of a canvas; never given to a blitter */
    OP_KINDS
} OpKind;

/* A sprite that a user's blitter has encoded, and the image to draw if it declines. */
typedef struct PluginSprite {
    const void *encoded;
    const Image *image;
} PluginSprite;

typedef struct Stencil Stencil;
typedef struct Wrapped Wrapped;
typedef struct Group Group;
typedef struct Barrier Barrier;

/* What an op draws from; its kind says which member is set. */
typedef union Subject {
    const void *any;
    const Runs *runs;
    const Image *image;
    const LongRuns *long_runs;
    const Warp *warp;
    const Polygon *polygon;
    const Shape *shape;
    const Stencil *stencil;
    const PluginSprite *plugin;
    const Wrapped *wrapped;
    const Group *group;
    const Barrier *barrier;
} Subject;

/* A Box within a target. */
typedef struct SmallBox {
    int16_t left, top, right, bottom;
} SmallBox;

struct Op {
    SmallBox box; /* the pixels that it may touch, clipped and not empty */
    int x, y;     /* where the subject's corner lands */
    uint32_t color;
    int16_t index;   /* that a fill prefers on an 8-bit plane, or WEFT_NO_INDEX */
    uint8_t kind;    /* an OpKind */
    uint8_t padding; /* columns at the right of the box that only the padding of runs reaches */
    const Effects *effects; /* has a shader only for a fill, warp or shape, or around one */
    Subject subject;
};

static inline SmallBox weft_small_box(Box box) {
    return (SmallBox){(int16_t)box.left, (int16_t)box.top, (int16_t)box.right, (int16_t)box.bottom};
}

static inline Box weft_large_box(SmallBox box) {
    return (Box){box.left, box.top, box.right, box.bottom};
}

static inline Box weft_op_box(const Op *op) {
    return weft_large_box(op->box);
}

/* Whether the op draws its subject as it is, over the target. */
static inline bool weft_op_is_plain(const Op *op) {
    return op->effects == &weft_effects_over && op->color == WEFT_WHITE;
}

/* All that differs by an op's kind, outside the batch kernel. */
typedef struct OpTraits {
    /* As weft_op_draw. */
    void (*draw)(const Target *target, const Op *op, Box box);

    /* The part of the op's box in which it sets every pixel without reading it; NULL if none. */
    Box (*opaque_box)(const Op *op);

    /* A hash of the subject, less the pixels of its sprite; NULL if it has nothing else. */
    uint64_t (*hash)(const Op *op);

    /* The tag of the texel that is drawn so far from the op's corner; NULL if it draws none. */
    Tag (*tag_at)(const Op *op, int x, int y);

    uint16_t subject_bytes; /* worth prefetching, from the subject's address on */
    uint8_t pixel_cost;     /* roughly, where copying a pixel costs 1 */
    bool uniform;           /* it draws one colour everywhere, unless it has a shader */
    bool writes_indices;    /* it draws on indexed targets, and not on 32-bit ones */
} OpTraits;

extern const OpTraits weft_traits_of_ops[OP_KINDS];

static inline const OpTraits *weft_op_traits(const Op *op) {
    return &weft_traits_of_ops[op->kind];
}

static inline Box weft_op_opaque_box(const Op *op) {
    return weft_op_traits(op)->opaque_box ? weft_op_traits(op)->opaque_box(op) : (Box){0};
}

/* Whether the op sets every pixel of a box, which is not empty, without reading it. */
static inline bool weft_op_overwrites(const Op *op, Box box) {
    return weft_box_covers(weft_op_box(op), box) && weft_box_covers(weft_op_opaque_box(op), box);
}

/* Whether the first ops together overwrite a box, as a clear or a layer of opaque tiles does,
 * before any other op draws in it. */
bool weft_ops_overwrite(const Op *const *ops, size_t count, Box box);

static inline bool weft_op_is_uniform(const Op *op) {
    return weft_op_traits(op)->uniform && !op->effects->shade;
}

/* Where the op is visible and opaque, pixel by pixel; NULL if that is not known. */
static inline const Silhouette *weft_op_silhouette(const Op *op) {
    const bool known =
        op->kind == OP_RUNS && weft_op_is_plain(op) && op->subject.runs->silhouette.opaque;
    return known ? &op->subject.runs->silhouette : NULL;
}

/* What a kernel needs to draw the part of an op that lies in `box`, which is within the op's. */
static inline Blit weft_blit_of(const Target *target, const Op *op, Box box) {
    return (Blit){.target = target->pixels + ((box.top - target->top) * target->pitch +
                                              (ptrdiff_t)(box.left - target->left) * 4),
                  .pitch = target->pitch,
                  .skip_left = box.left - op->x,
                  .skip_top = box.top - op->y,
                  .width = box.right - box.left,
                  .height = box.bottom - box.top,
                  .alpha_bits = target->alpha_bits,
                  .color = op->color,
                  .effects = op->effects};
}

/* Whether `draw_stretch` can draw a warp, but for a shader or a refilter. */
static inline bool weft_warp_stretches(const Kernels *kernels, const Warp *warp,
                                       const Effects *effects) {
    return kernels->draw_stretch && weft_warp_is_upright(warp) && !warp->shading &&
           !(effects->remap && warp->image->tags) && weft_box_width(warp->crop) > warp->bilinear;
}

/* Draws the part of an op that lies in `box`, which is within the op's and not empty. */
static inline void weft_op_draw(const Target *target, const Op *op, Box box) {
    weft_op_traits(op)->draw(target, op, box);
}

/* Draws the parts of ops that lie in `clip`, on a direct target. The list has BATCH_LOOKAHEAD
 * readable past its end. `overwrite` may be set if weft_ops_overwrite holds, to draw faster. */
void weft_ops_draw(const Target *target, const Op *const *ops, size_t count, Box clip,
                   bool overwrite);

/* Draws the spans of an op that has a shader, one in each row of `box` and counted from its left.
 * `warp` gives the pixels, or is NULL for the op's colour. */
void weft_op_shade_spans(const Target *target, const Op *op, const Warp *warp, Box box,
                         const Span *spans);

/* The same for one row of the op's colour, through its coverage. */
void weft_op_shade_covered(const Target *target, const Op *op, Box row, const uint8_t *coverage);

/* Draws a part of a shape that is at most SCAN_ROWS high. */
void weft_op_scan_shape(const Target *target, const Op *op, Box box);

#endif
