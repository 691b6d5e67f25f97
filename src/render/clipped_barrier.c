#include "src/render/clipped_barrier.h"

/* A saved cell has the target's own format, in rows that have room for the widest. */
enum {
    SAVED_PITCH = CELL_COLUMNS * 4,
    SAVED_BYTES = CELL_ROWS * SAVED_PITCH
};

/* `saved` stands for the target as it was, in the `part` of one cell. */
typedef void VisitCell(const Target *target, const Target *saved, Box part, const Cell *cell);

size_t weft_barrier_saved_bytes(const ClipMask *mask, Box box) {
    const Box cells = weft_cells_under(box);
    size_t bytes = 0;
    for (int row = cells.top; row < cells.bottom; row++) {
        for (int column = cells.left; column < cells.right; column++) {
            if (weft_mask_cell(mask, column, row) != &weft_whole_cell) bytes += SAVED_BYTES;
        }
    }
    return bytes;
}

static void visit_cells(const BarrierClip *clip, const Target *target, VisitCell *visit) {
    const Box cells = weft_cells_under(clip->box);
    Target saved = *target;
    saved.pixels = clip->saved;
    saved.pitch = SAVED_PITCH;
    for (int row = cells.top; row < cells.bottom; row++) {
        for (int column = cells.left; column < cells.right; column++) {
            const Cell *cell = weft_mask_cell(clip->mask, column, row);
            if (cell == &weft_whole_cell) continue;
            const Box part = weft_cell_part(clip->box, column, row);
            saved.left = part.left;
            saved.top = part.top;
            visit(target, &saved, part, cell);
            saved.pixels += SAVED_BYTES;
        }
    }
}

static void save_cell(const Target *target, const Target *saved, Box part, const Cell *cell) {
    (void)cell;
    weft_target_copy(saved, target, part);
}

/* Only the pixels that change in part are converted, so the rest keep their very bytes. */
static void mix_row(const Target *target, const Target *saved, Box row, const uint8_t *coverage) {
    const int width = weft_box_width(row);
    uint32_t before[CELL_COLUMNS] = {0};
    uint32_t mixed[CELL_COLUMNS];
    weft_target_read(saved, row.left, row.top, width, before);
    weft_target_read(target, row.left, row.top, width, mixed);
    const Blit blit = {.target = (uint8_t *)mixed, .width = width, .height = 1};
    target->kernels->painters->clip_cell(&blit, before, coverage);
    for (int i = 0; i < width; i++) {
        const int x = row.left + i;
        if (coverage[i] == 0) {
            weft_target_copy(target, saved, (Box){x, row.top, x + 1, row.bottom});
        } else if (coverage[i] < 255 && !weft_target_same_pixel(target, saved, x, row.top)) {
            weft_target_write(target, x, row.top, 1, &mixed[i]);
        }
    }
}

static void mix_cell(const Target *target, const Target *saved, Box part, const Cell *cell) {
    if (cell == &weft_empty_cell) {
        weft_target_copy(target, saved, part);
        return;
    }
    for (int y = part.top; y < part.bottom; y++) {
        mix_row(target, saved, (Box){part.left, y, part.right, y + 1},
                cell->coverage + weft_place_in_cell(part.left, y));
    }
}

void weft_barrier_save(const BarrierClip *clip, const Target *target) {
    visit_cells(clip, target, save_cell);
}

void weft_barrier_mix(const BarrierClip *clip, const Target *target) {
    visit_cells(clip, target, mix_cell);
}
