#include "blitters/op.h"

struct Pen {
    const Painter *painter;
    const Op *op;
};

static uint8_t coverage_of(uint32_t winding, bool even_odd) {
    if (even_odd) winding = ((winding + WINDING_ONE) & (2 * WINDING_ONE - 1)) - WINDING_ONE;
    const uint32_t amount = winding >> 31 ? ~winding : winding;
    if (amount >= WINDING_ONE) return 255;
    return (uint8_t)((amount * 255 + COVERAGE_ROUNDING) >> WINDING_BITS);
}

void weft_cells_take_row(const Cells *cells, int row, uint8_t *coverage) {
    uint32_t *deltas = cells->deltas + (size_t)row * cells->stride;
    uint32_t winding = 0;
    for (int x = 0; x < weft_box_width(cells->box); x++) {
        winding += deltas[x];
        coverage[x] = coverage_of(winding, cells->even_odd);
    }
    memset(deltas, 0, cells->stride * sizeof *deltas);
}

void weft_pen_fill_rows(const Pen *pen, Box box, const Extent *rows) {
    if (!pen->op->paint->shade) {
        const Blit blit = weft_blit_of(pen->painter, pen->op, box);
        pen->painter->kernels->fill_rows(&blit, rows);
        return;
    }
    for (int y = box.top; y < box.bottom; y++) {
        const Extent row = rows[y - box.top];
        weft_op_shade_row(pen->painter, pen->op,
                          (Box){box.left + row.left, y, box.left + row.right, y + 1}, NULL);
    }
}

void weft_pen_sweep(const Pen *pen, const Cells *cells) {
    const Box box = cells->box;
    if (!pen->op->paint->shade) {
        const Blit blit = weft_blit_of(pen->painter, pen->op, box);
        pen->painter->kernels->sweep(&blit, cells);
        return;
    }
    uint8_t coverage[CELL_COLUMNS];
    for (int y = box.top; y < box.bottom; y++) {
        weft_cells_take_row(cells, y - box.top, coverage);
        weft_op_shade_row(pen->painter, pen->op, (Box){box.left, y, box.right, y + 1}, coverage);
    }
}

void weft_op_draw_shape(const Painter *painter, const Op *op, Box box) {
    op->subject.shape->scan(op->subject.shape, box, &(Pen){painter, op}, painter->scratch);
}
