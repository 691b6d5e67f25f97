/* Colouring what a shape covers. */
#include "blitters/op.h"

struct Filler {
    const Target *target;
    const Op *op;
};

static uint8_t coverage_of(uint32_t winding, bool even_odd) {
    if (even_odd) winding = ((winding + WINDING_ONE) & (2 * WINDING_ONE - 1)) - WINDING_ONE;
    const uint32_t amount = winding >> 31 ? ~winding : winding;
    if (amount >= WINDING_ONE) return 255;
    return (uint8_t)((amount * 255 + COVERAGE_ROUNDING) >> WINDING_BITS);
}

void weft_windings_take_row(const Windings *windings, int row, uint8_t *coverage) {
    uint32_t *deltas = windings->deltas + (size_t)row * windings->stride;
    uint32_t winding = 0;
    for (int x = 0; x < weft_box_width(windings->box); x++) {
        winding += deltas[x];
        coverage[x] = coverage_of(winding, windings->even_odd);
    }
    memset(deltas, 0, windings->stride * sizeof *deltas);
}

void weft_filler_spans(const Filler *filler, Box box, const Span *rows) {
    if (!filler->op->effects->shade) {
        const Blit blit = weft_blit_of(filler->target, filler->op, box);
        filler->target->kernels->fill_spans(&blit, rows);
        return;
    }
    weft_op_shade_spans(filler->target, filler->op, NULL, box, rows);
}

void weft_filler_sweep(const Filler *filler, const Windings *windings) {
    const Box box = windings->box;
    if (!filler->op->effects->shade) {
        const Blit blit = weft_blit_of(filler->target, filler->op, box);
        filler->target->kernels->sweep(&blit, windings);
        return;
    }
    uint8_t coverage[WINDING_COLUMNS];
    for (int y = box.top; y < box.bottom; y++) {
        weft_windings_take_row(windings, y - box.top, coverage);
        weft_op_shade_covered(filler->target, filler->op, (Box){box.left, y, box.right, y + 1},
                              coverage);
    }
}

void weft_op_scan_shape(const Target *target, const Op *op, Box box) {
    op->subject.shape->scan(op->subject.shape, box, &(Filler){target, op}, target->scratch);
}
