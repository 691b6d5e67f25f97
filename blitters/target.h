/* Pixels of any format, as something to draw on. */
#ifndef WEFT_BLITTERS_TARGET_H
#define WEFT_BLITTERS_TARGET_H

#include "blitters/blitter.h"
#include "blitters/palette_remap.h"

typedef enum TargetKind {
    TARGET_DIRECT,  /* the kernels' own formats */
    TARGET_PACKED,  /* other direct colour: unpacked to a stage, drawn on there, and packed again */
    TARGET_INDEXED, /* an 8-bit plane */
} TargetKind;

typedef struct Target {
    TargetKind kind;
    Painter painter; /* on the pixels themselves, whatever their format */
    int bytes;       /* of a pixel */
    Packing packing; /* if packed */
    bool dither;
    const Matcher *matcher; /* if indexed; whoever makes the target sets it */
} Target;

/* The target on checked pixels. */
Target weft_target(const WeftPixels *pixels, const Blitter *blitter);

static inline uint8_t *weft_target_at(const Target *target, int x, int y) {
    return target->painter.pixels + (y * target->painter.pitch + (ptrdiff_t)x * target->bytes);
}

/* Whether the target is settled, as draw_batch means it, whatever its pixels are. */
static inline bool weft_target_is_settled(const Target *target) {
    return target->kind == TARGET_PACKED || target->painter.alpha_bits == 0;
}

/* Take part of a row to and from premultiplied ARGB. Reading gives alpha 255 if there is none. */
void weft_target_read(const Target *target, int x, int y, int count, uint32_t *pixels);
void weft_target_write(const Target *target, int x, int y, int count, const uint32_t *pixels);

/* A painter that stands for a box of a packed target, on `stage`, which has room for its pixels. */
Painter weft_target_stage(const Target *target, Box box, uint32_t *stage);

/* Take a box of the target to and from a stage. */
void weft_target_read_box(const Target *target, Box box, uint32_t *stage);
void weft_target_write_box(const Target *target, Box box, const uint32_t *stage);

/* Draws one whole op, which is no shape. */
void weft_target_draw(const Target *target, const Op *op);

/* Fills a box of `to` with the pixels of `from`, moved by `shift`. The two have one format, and if
 * they overlap, one pitch. */
void weft_pixels_move(const WeftPixels *to, Box box, const WeftPixels *from, WeftPoint shift);

#endif
