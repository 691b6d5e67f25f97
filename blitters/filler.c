/* Colouring what a shape covers, or passing it to a sink. */
#include "blitters/coverage.h"

struct Filler {
    const Target *target;
    const Op *op;
    SpanSink *sink; /* if this is set, the other two are not */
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
    if (filler->sink) {
        weft_sink_spans(filler->sink, box, rows);
    } else if (filler->op->effects->shade) {
        weft_op_shade_spans(filler->target, filler->op, NULL, box, rows);
    } else {
        const Blit blit = weft_blit_of(filler->target, filler->op, box);
        filler->target->kernels->fill_spans(&blit, rows);
    }
}

static void shade_row(const Filler *filler, Box box, int y, const uint8_t *coverage) {
    weft_op_shade_covered(filler->target, filler->op, (Box){box.left, y, box.right, y + 1},
                          coverage);
}

void weft_filler_sweep(const Filler *filler, const Windings *windings) {
    const Box box = windings->box;
    if (filler->sink) {
        weft_sink_sweep(filler->sink, windings);
    } else if (filler->op->effects->shade) {
        uint8_t coverage[WINDING_COLUMNS];
        for (int y = box.top; y < box.bottom; y++) {
            weft_windings_take_row(windings, y - box.top, coverage);
            shade_row(filler, box, y, coverage);
        }
    } else {
        const Blit blit = weft_blit_of(filler->target, filler->op, box);
        filler->target->kernels->sweep(&blit, windings);
    }
}

void weft_filler_mask(const Filler *filler, Box box, const uint8_t *coverage, size_t pitch) {
    if (filler->sink) {
        weft_sink_mask(filler->sink, box, coverage, pitch);
    } else if (filler->op->effects->shade) {
        for (int y = box.top; y < box.bottom; y++, coverage += pitch) {
            shade_row(filler, box, y, coverage);
        }
    } else {
        const Blit blit = weft_blit_of(filler->target, filler->op, box);
        filler->target->kernels->painters->fill_covered(&blit, coverage, pitch);
    }
}

void weft_op_scan_shape(const Target *target, const Op *op, Box box) {
    op->subject.shape->scan(op->subject.shape, box, &(Filler){target, op, NULL}, target->scratch);
}

void weft_sink_shape(SpanSink *sink, const Shape *shape, Box box, void *scratch) {
    shape->scan(shape, box, &(Filler){.sink = sink}, scratch);
}
