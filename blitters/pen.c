#include "blitters/op.h"

struct Pen {
    const Painter *painter;
    const Op *op;
};

void weft_pen_fill(const Pen *pen, int y, int left, int right) {
    if (left >= right) return;
    const Box row = {left, y, right, y + 1};
    if (pen->op->paint->shade) {
        weft_op_shade_row(pen->painter, pen->op, row, NULL);
    } else {
        const Blit blit = weft_blit_of(pen->painter, pen->op, row);
        pen->painter->kernels->fill(&blit);
    }
}

void weft_pen_cover(const Pen *pen, int y, int left, int right, const uint8_t *coverage) {
    if (left >= right) return;
    const Box row = {left, y, right, y + 1};
    if (pen->op->paint->shade) {
        weft_op_shade_row(pen->painter, pen->op, row, coverage);
    } else {
        const Blit blit = weft_blit_of(pen->painter, pen->op, row);
        pen->painter->kernels->cover(&blit, coverage);
    }
}

void weft_op_draw_shape(const Painter *painter, const Op *op, Box box) {
    op->subject.shape->scan(op->subject.shape, box, &(Pen){painter, op}, painter->scratch);
}
