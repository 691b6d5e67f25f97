#include "blitters/nested.h"

#include "blitters/coverage.h"

const uint8_t weft_whole_cell[1] = {255};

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

static void shade_list(const Op *op, SpanList *list) {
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
            effects->shade(&(WeftShaderSpan){
                list->pixels + span->start + done, count, effects->origin.x + span->x + done,
                effects->origin.y + span->y, u, v, effects->parameters});
        }
    }
}

static void paint_list(void *context, SpanList *list) {
    const PaintedDraw *draw = context;
    const Kernels *kernels = draw->target->kernels;
    const Op *op = draw->op;
    const Effects *effects = op->effects;
    const Paint *paint = op->subject.wrapped->by.paint;
    kernels->painters->paint(paint, list);
    if (op->color != WEFT_WHITE || effects->greyscale || effects->flash || effects->straight) {
        recolor_list(kernels, op, list);
    }
    if (effects->shade) shade_list(op, list);
    kernels->painters->blend(draw->target, effects, list,
                             paint->opaque && op->color >= ALPHA_BITS && !effects->shade);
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

/* Draws from `column` on, up to an empty cell or as far as the saved cells last, and returns the
 * next column. The op is drawn as if it had no clip, and then taken back where the mask says. */
static int draw_cells(const Target *target, const Op *op, Box strip, int column) {
    const ClipMask *mask = op->subject.wrapped->by.mask;
    const Painters *painters = target->kernels->painters;
    const Box cells = weft_cells_under(strip);
    uint32_t(*saved)[CELL_PIXELS] = target->scratch;
    struct {
        Blit blit;
        const uint8_t *coverage;
    } edges[SAVED_CELLS];
    int count = 0;
    Box box = weft_cell_part(strip, column, cells.top);
    for (; column < cells.right && count < SAVED_CELLS; column++) {
        const Cell cell = weft_mask_cell(mask, column, cells.top);
        if (!cell) break;
        const Box part = weft_cell_part(strip, column, cells.top);
        box.right = part.right;
        if (cell == weft_whole_cell) continue;
        edges[count].blit = weft_blit_of(target, op, part);
        edges[count].coverage = cell + weft_place_in_cell(part.left, part.top);
        painters->save_cell(&edges[count].blit, saved[count]);
        count++;
    }
    const Target inner = after_scratch(*target, CLIP_SCRATCH_BYTES);
    const Op inside = weft_op_inside(op);
    weft_op_draw(&inner, &inside, box);
    for (int i = 0; i < count; i++)
        painters->clip_cell(&edges[i].blit, saved[i], edges[i].coverage);
    return column;
}

void weft_draw_clipped(const Target *target, const Op *op, Box box) {
    const ClipMask *mask = op->subject.wrapped->by.mask;
    const Box cells = weft_cells_under(box);
    for (int row = cells.top; row < cells.bottom; row++) {
        const Box strip = weft_cell_strip(box, row);
        for (int column = cells.left; column < cells.right;) {
            column = weft_mask_cell(mask, column, row) ? draw_cells(target, op, strip, column)
                                                       : column + 1;
        }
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
        weft_ops_draw(&stage, strip->ops, strip->count, part);

        Blit blit = weft_blit_of(target, op, part);
        blit.skip_left = blit.skip_top = 0;
        target->kernels->draw_image(&blit, &(Image){.pixels = stage.pixels,
                                                    .pitch = (int)stage.pitch,
                                                    .width = blit.width,
                                                    .height = blit.height});
        memset(stage.pixels, 0, (size_t)(stage.pitch * blit.height));
    }
}
