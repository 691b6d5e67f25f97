/* The pixels that are drawn on, in any format, with the blitter that draws on them. */
#ifndef WEFT_BLITTERS_TARGET_H
#define WEFT_BLITTERS_TARGET_H

#include "blitters/blitter.h"

typedef enum TargetKind {
    TARGET_DIRECT,  /* the kernels' own formats */
    TARGET_PACKED,  /* other direct colour: unpacked to a stage, drawn on there, and packed again */
    TARGET_INDEXED, /* an 8-bit plane */
} TargetKind;

typedef struct Matcher Matcher;

struct Target {
    uint8_t *pixels; /* the one at (left, top) */
    ptrdiff_t pitch;
    int left, top;
    int bytes;           /* of a pixel; 0 if it is one bit */
    uint32_t alpha_bits; /* as in Blit */
    TargetKind kind;
    bool dither;
    const Kernels *kernels;
    const WeftBlitter *plugin; /* asked first, where it has the function; may be NULL */
    void *scratch;             /* for shapes */
    const Matcher *matcher;    /* if indexed; whoever makes the target sets it */
    Packing packing;           /* if packed */
    BitOrder bit_order;        /* if a pixel is one bit */
};

/* The target on checked pixels. */
Target weft_target(const WeftPixels *pixels, const Blitter *blitter);

/* For 1-bit pixels, this is the start of the row. */
static inline uint8_t *weft_target_at(const Target *target, int x, int y) {
    return target->pixels +
           ((y - target->top) * target->pitch + (ptrdiff_t)(x - target->left) * target->bytes);
}

/* Take part of a row to and from premultiplied ARGB. Reading gives alpha 255 if there is none. */
void weft_target_read(const Target *target, int x, int y, int count, uint32_t *pixels);
void weft_target_write(const Target *target, int x, int y, int count, const uint32_t *pixels);

/* These take two targets of one format that do not overlap, and convert nothing. */
void weft_target_copy(const Target *to, const Target *from, Box box);
bool weft_target_same_pixel(const Target *a, const Target *b, int x, int y);

/* A direct target that stands for a box of another, on `stage`, which has room for its pixels. */
Target weft_target_stage(const Target *target, Box box, uint32_t *stage);

/* Take a box of the target to and from a stage. */
void weft_target_read_box(const Target *target, Box box, uint32_t *stage);
void weft_target_write_box(const Target *target, Box box, const uint32_t *stage);

/* Draws one whole op, which is no shape. */
void weft_target_draw(const Target *target, const Op *op);

#endif
