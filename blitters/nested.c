#include "blitters/nested.h"

#include "blitters/coverage.h"

typedef struct PaintedDraw {
    const Target *target;
    const Op *op;
} PaintedDraw;

/* Applies greyscale, flash and tint, and unpremultiplies for a straight blend. */
static void recolor_list(const Kernels *kernels, const Op *op, SpanList *list) {
    Effects copying = *op->effects;
    copying.blend = BLEND_NONE;
    copying.plain = false;
    uint8_t *pixels = (uint8_t *)list->pixels;
    const Blit blit = {.target = pixels,
                       .width = list->used,
                       .height = 1,
                       .color = op->color,
                       .effects = &copying};
    kernels->draw_image(&blit, &(Image){.pixels = pixels, .width = list->used, .height = 1});
}

static void shade_list(Shade *shade, const Op *op, SpanList *list) {
    enum {
        PIECE = 256
    };
    const Effects *effects = op->effects;
    int32_t u[PIECE];
    int32_t v[PIECE];
    for (const ListedSpan *span = list->spans; span < list->spans + list->count; span++) {
        for (int done = 0; done < span->count; done += PIECE) {
            const int count = weft_min(span->count - done, PIECE);
            for (int i = 0; i < count; i++) {
                u[i] = span->x + done + i - op->x;
                v[i] = span->y - op->y;
            }
            shade(&(WeftShaderSpan){list->pixels + span->start + done, count,
                                    effects->origin.x + span->x + done, effects->origin.y + span->y,
                                    u, v, effects->parameters});
        }
    }
}

static void paint_list(void *context, SpanList *list) {
    const PaintedDraw *draw = context;
    const Kernels *kernels = draw->target->kernels;
    const Op *op = draw->op;
    const Effects *effects = op->effects;
    const Paint *paint = op->subject.wrapped->by.paint;
    if (weft_op_is_plain(op)) {
        kernels->painters->paint(paint, list, draw->target);
        return;
    }
    kernels->painters->paint(paint, list, NULL);
    if (op->color != WEFT_WHITE || effects->greyscale || effects->flash || effects->straight) {
        recolor_list(kernels, op, list);
    }
    if (effects->shade) shade_list(weft_shade_for(kernels->shading, effects->shade), op, list);
    kernels->painters->blend(draw->target, effects, list);
}

void weft_draw_painted(const Target *target, const Op *op, Box box) {
    const Op inside = weft_op_inside(op);
    weft_op_cover(target, &inside, box, paint_list, &(PaintedDraw){target, op});
}

/* The target with the start of its scratch set aside. */
static Target after_scratch(Target target, size_t bytes) {
    target.scratch = (uint8_t *)target.scratch + bytes;
    return target;
}

/* Draws a box that meets at most SAVED_CELLS edges. The op is drawn as if it had no clip, and then
 * taken back where the mask says. */
static void draw_and_mix(const Target *target, const Op *op, Box box) {
    const ClipMask *mask = op->subject.wrapped->by.mask;
    const Painters *painters = target->kernels->painters;
    const Box cells = weft_cells_under(box);
    uint32_t(*saved)[CELL_PIXELS] = target->scratch;
    struct {
        Blit blit;
        const uint8_t *coverage;
    } edges[SAVED_CELLS];
    int count = 0;
    for (int row = cells.top; row < cells.bottom; row++) {
        for (int column = cells.left; column < cells.right; column++) {
            const Cell *cell = weft_mask_cell(mask, column, row);
            if (cell == &weft_whole_cell) continue;
            const Box part = weft_edge_part(mask, box, column, row);
            if (weft_box_is_empty(part)) continue;
            edges[count].blit = weft_blit_of(target, op, part);
            edges[count].coverage = cell->coverage + weft_place_in_cell(part.left, part.top);
            painters->save_cell(&edges[count].blit, saved[count]);
            count++;
        }
    }
    const Target inner = after_scratch(*target, CLIP_SCRATCH_BYTES);
    const Op inside = weft_op_inside(op);
    weft_op_draw(&inner, &inside, box);
    for (int i = 0; i < count; i++) {
        painters->clip_cell(&edges[i].blit, saved[i], edges[i].coverage);
    }
}

/* Draws a part of one row of cells in runs, which leave out the empty ones. */
static void draw_cell_row(const Target *target, const Op *op, Box strip) {
    const ClipMask *mask = op->subject.wrapped->by.mask;
    const Box cells = weft_cells_under(strip);
    for (int column = cells.left; column < cells.right;) {
        const int first = column;
        for (int edges = 0; column < cells.right && edges < SAVED_CELLS; column++) {
            const Cell *cell = weft_mask_cell(mask, column, cells.top);
            if (cell == &weft_empty_cell) break;
            edges += cell != &weft_whole_cell;
        }
        if (column == first) {
            column++;
            continue;
        }
        const Box run = {first * CELL_COLUMNS, strip.top, column * CELL_COLUMNS, strip.bottom};
        draw_and_mix(target, op, weft_box_intersect(strip, run));
    }
}

void weft_draw_clipped(const Target *target, const Op *op, Box box) {
    const ClipMask *mask = op->subject.wrapped->by.mask;
    const Box cells = weft_cells_under(box);
    /* If its middle shows, a small draw is quicker in one piece. */
    const Cell *middle =
        weft_mask_cell(mask, (cells.left + cells.right) / 2, (cells.top + cells.bottom) / 2);
    if (middle != &weft_empty_cell && weft_mask_edges_in(mask, box, SAVED_CELLS) <= SAVED_CELLS) {
        draw_and_mix(target, op, box);
        return;
    }
    for (int row = cells.top; row < cells.bottom; row++) {
        draw_cell_row(target, op, weft_cell_strip(box, row));
    }
}

/* The scratch is zeros, which is the transparent picture that a group starts with. */
void weft_draw_grouped(const Target *target, const Op *op, Box box) {
    const Group *group = op->subject.group;
    for (int row = box.top / SCAN_ROWS; row * SCAN_ROWS < box.bottom; row++) {
        const GroupStrip *strip = &group->strips[row - group->first_strip];
        const Box part = weft_box_intersect(box, strip->bounds);
        if (weft_box_is_empty(part)) continue;
        Target stage =
            after_scratch(weft_target_stage(target, part, target->scratch), group->stage_bytes);
        stage.pitch = (ptrdiff_t)weft_stage_pitch(part);
        stage.alpha_bits = 0;
        weft_ops_draw(&stage, strip->ops, strip->count, part, false);

        Blit blit = weft_blit_of(target, op, part);
        blit.skip_left = blit.skip_top = 0;
        target->kernels->draw_image(&blit, &(Image){.pixels = stage.pixels,
                                                    .pitch = (int)stage.pitch,
                                                    .width = blit.width,
                                                    .height = blit.height});
        memset(stage.pixels, 0, (size_t)(stage.pitch * blit.height));
    }
}
