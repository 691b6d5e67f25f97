#include "src/raster/sweep.h"

void weft_pen_fill_rows(const Pen *pen, int top, int count, const Span *spans) {
    for (int i = 0; i < count; i++) {
        if (spans[i].left < spans[i].right) {
            weft_pen_fill(pen, top + i, spans[i].left, spans[i].right);
        }
    }
}

void weft_pen_cells(const Pen *pen, const Cells *cells) {
    const Box box = cells->box;
    uint8_t coverage[CELL_COLUMNS + 64] = {0};
    for (int row = 0; row < box.bottom - box.top; row++) {
        uint32_t *deltas = cells->deltas + (size_t)row * cells->stride;
        uint32_t winding = 0;
        for (int x = 0; x < box.right - box.left; x++) {
            winding += deltas[x];
            coverage[x] = weft_winding_coverage(winding, cells->even_odd);
        }
        memset(deltas, 0, cells->stride * sizeof *deltas);
        weft_pen_cover(pen, box.top + row, box.left, box.right, coverage);
    }
}
