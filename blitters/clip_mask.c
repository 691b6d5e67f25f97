#include "blitters/clip_mask.h"

const Cell weft_whole_cell = {.edge = {0}};
const Cell weft_empty_cell = {.edge = {0, 0, WEFT_MAX_SIDE, WEFT_MAX_SIDE}};

int weft_mask_edges_in(const ClipMask *mask, Box box, int most) {
    const Box cells = weft_cells_under(box);
    int count = 0;
    for (int row = cells.top; row < cells.bottom && count <= most; row++) {
        const Span inside = mask->insides[row - mask->grid.top];
        if (box.left >= inside.left && box.right <= inside.right) continue;
        for (int column = cells.left; column < cells.right; column++) {
            count += weft_boxes_meet(box, weft_mask_cell(mask, column, row)->edge);
        }
    }
    return count;
}
