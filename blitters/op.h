/* An op is one draw, fully worked out. weft_blit runs one at once; a canvas keeps a frame's worth
 * and runs each in every band that it touches. */
#ifndef WEFT_BLITTERS_OP_H
#define WEFT_BLITTERS_OP_H

#include "blitters/kernels.h"
#include "blitters/shape.h"

typedef enum OpKind {
    OP_RUNS,
    OP_IMAGE,
    OP_SPANS,
    OP_FILL,
    OP_WARP,
    OP_SHAPE,
    OP_STENCIL, /* only on an 8-bit plane */
    OP_PLUGIN,
    OP_BARRIER, /* work between two passes of a canvas; never given to a blitter */
} OpKind;

/* A sprite that a user's blitter has encoded, and the image to draw if it declines. */
typedef struct PluginSprite {
    const void *encoded;
    const Image *image;
} PluginSprite;

typedef struct Barrier Barrier;

typedef union Subject {
    const Runs *runs;
    const Image *image;
    const Spans *spans;
    const Warp *warp;
    const Shape *shape;
    const Stencil *stencil;
    const PluginSprite *plugin;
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
    int16_t index;      /* that a fill prefers on an 8-bit plane, or WEFT_NO_INDEX */
    uint8_t kind;       /* an OpKind */
    const Paint *paint; /* has a shader only for a fill, warp or shape */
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
    return op->paint == &weft_paint_over && op->color == WEFT_WHITE;
}

/* Whether the op sets every pixel of its box without reading it. */
static inline bool weft_op_overwrites(const Op *op) {
    const Paint *paint = op->paint;
    if (op->kind == OP_IMAGE) {
        return paint->plain && op->color >= ALPHA_BITS && op->subject.image->opaque;
    }
    if (op->kind != OP_FILL || paint->blend_table || paint->under_table) return false;
    return paint->blend == WEFT_BLEND_NONE || (paint->plain && op->color >= ALPHA_BITS);
}

/* A blitter aimed at 32-bit pixels. */
struct Painter {
    const Kernels *kernels;
    const WeftBlitter *plugin; /* asked first, where it has the function; may be NULL */
    uint8_t *pixels;           /* the one at (left, top) */
    ptrdiff_t pitch;
    int left, top;
    uint32_t alpha_bits; /* as in Blit */
    void *scratch;       /* for shapes */
};

/* What a kernel needs to draw the part of an op that lies in `box`, which is within the op's. */
static inline Blit weft_blit_of(const Painter *painter, const Op *op, Box box) {
    return (Blit){.target = painter->pixels + ((box.top - painter->top) * painter->pitch +
                                               (ptrdiff_t)(box.left - painter->left) * 4),
                  .pitch = painter->pitch,
                  .skip_left = box.left - op->x,
                  .skip_top = box.top - op->y,
                  .width = box.right - box.left,
                  .height = box.bottom - box.top,
                  .alpha_bits = painter->alpha_bits,
                  .color = op->color,
                  .paint = op->paint};
}

/* Draws the part of an op that lies in `box`, which is within the op's and not empty. */
void weft_op_draw(const Painter *painter, const Op *op, Box box);

/* Draws a row of an op that has a shader, through `coverage` unless that is NULL. */
void weft_op_shade_row(const Painter *painter, const Op *op, Box row, const uint8_t *coverage);

/* Draws a part of a shape that is at most BAND_ROWS high. */
void weft_op_draw_shape(const Painter *painter, const Op *op, Box box);

#endif
