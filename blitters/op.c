/* Hands each op to its kernel, or to a user's blitter. */
#include "blitters/op.h"

static void draw_warp(const Painter *painter, const Op *op, Box box) {
    Extent rows[BAND_ROWS];
    if (op->subject.warp->outlined) {
        painter->kernels->find_extents(op->subject.warp, weft_box_move(box, -op->x, -op->y), rows);
    } else {
        for (int y = 0; y < BAND_ROWS; y++) rows[y] = (Extent){0, weft_box_width(box)};
    }
    if (!op->paint->shade) {
        const Blit blit = weft_blit_of(painter, op, box);
        painter->kernels->draw_warp(&blit, op->subject.warp, rows);
        return;
    }
    for (int y = box.top; y < box.bottom; y++) {
        const Extent row = rows[y - box.top];
        weft_op_shade_row(painter, op, (Box){box.left + row.left, y, box.left + row.right, y + 1},
                          NULL);
    }
}

static WeftBlit public_blit(const Blit *blit) {
    return (WeftBlit){
        .target = {.data = blit->target,
                   .width = blit->width,
                   .height = blit->height,
                   .pitch = (int)blit->pitch,
                   .format = blit->alpha_bits ? WEFT_FORMAT_XRGB8888 : WEFT_FORMAT_ARGB8888},
        .skip_left = blit->skip_left,
        .skip_top = blit->skip_top,
        .color = blit->color,
        .blend = blit->paint->blend};
}

static void draw_fill(const Painter *painter, const Op *op, Box box) {
    if (op->paint->shade) {
        for (int y = box.top; y < box.bottom; y++) {
            weft_op_shade_row(painter, op, (Box){box.left, y, box.right, y + 1}, NULL);
        }
        return;
    }
    const Blit blit = weft_blit_of(painter, op, box);
    if (painter->plugin && painter->plugin->fill) {
        const WeftBlit offered = public_blit(&blit);
        if (painter->plugin->fill(&offered)) return;
    }
    painter->kernels->fill(&blit);
}

static void draw_plugin_sprite(const Painter *painter, const Blit *blit,
                               const PluginSprite *sprite) {
    const WeftBlit offered = public_blit(blit);
    if (painter->plugin && painter->plugin->draw(&offered, sprite->encoded)) return;
    painter->kernels->draw_image(blit, sprite->image);
}

/* The ops that are not simply one call of a kernel. */
static void draw_other(const Painter *painter, const Op *op, Box box) {
    if (op->kind == OP_FILL) {
        draw_fill(painter, op, box);
        return;
    }
    for (int top = box.top; top < box.bottom; top += BAND_ROWS) {
        const Box band = {box.left, top, box.right, weft_min(top + BAND_ROWS, box.bottom)};
        if (op->kind == OP_WARP) draw_warp(painter, op, band);
        if (op->kind == OP_SHAPE) weft_op_draw_shape(painter, op, band);
    }
}

void weft_op_draw(const Painter *painter, const Op *op, Box box) {
    const Blit blit = weft_blit_of(painter, op, box);
    switch ((OpKind)op->kind) {
    case OP_RUNS: painter->kernels->draw_runs(&blit, op->subject.runs); break;
    case OP_IMAGE: painter->kernels->draw_image(&blit, op->subject.image); break;
    case OP_SPANS: painter->kernels->draw_spans(&blit, op->subject.spans); break;
    case OP_PLUGIN: draw_plugin_sprite(painter, &blit, op->subject.plugin); break;
    default: draw_other(painter, op, box); break;
    }
}
