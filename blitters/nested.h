/* Ops that hold other ops: a painted one, a clipped one, and a group. */
#ifndef WEFT_BLITTERS_NESTED_H
#define WEFT_BLITTERS_NESTED_H

#include "blitters/clip_mask.h"
#include "blitters/op.h"

/* The subject of OP_PAINTED and OP_CLIPPED. The op inside differs from the outer one only in its
 * kind and subject. A painted op's colour is a tint. */
struct Wrapped {
    Subject subject;
    uint8_t kind;
    union {
        const Paint *paint;
        const ClipMask *mask;
    } by;
};

static inline Op weft_op_inside(const Op *op) {
    Op inside = *op;
    inside.kind = op->subject.wrapped->kind;
    inside.subject = op->subject.wrapped->subject;
    return inside;
}

/* A clipped op keeps this many cells of the target at the start of the scratch. */
enum {
    SAVED_CELLS = 16,
    CLIP_SCRATCH_BYTES = SAVED_CELLS * CELL_PIXELS * 4
};

/* The ops of a group that touch a strip of SCAN_ROWS rows, counted from the top of the target. */
typedef struct GroupStrip {
    const Op **ops; /* with BATCH_LOOKAHEAD readable past the last */
    size_t count;
    Box bounds; /* outside which the group changes nothing here */
} GroupStrip;

/* The subject of OP_GROUP, whose colour and effects apply to the picture of these ops. */
struct Group {
    const GroupStrip *strips;
    int first_strip;
    size_t stage_bytes; /* of the scratch, for one strip of the picture; the ops get the rest */
};

/* The pitch of a group's stage for a box. */
static inline size_t weft_stage_pitch(Box box) {
    return ((size_t)weft_box_width(box) + WIDEST_LANES - 1) / WIDEST_LANES * WIDEST_LANES * 4;
}

/* The `draw` traits of the three. */
void weft_draw_painted(const Target *target, const Op *op, Box box);
void weft_draw_clipped(const Target *target, const Op *op, Box box);
void weft_draw_grouped(const Target *target, const Op *op, Box box);

#endif
