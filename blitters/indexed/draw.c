/* Stencils and solid fills move bytes. Every other op is defined by what it does to colours:
 * a block of the plane is expanded, drawn on by the 32-bit kernels, and matched to the palette. */
#include "blitters/indexed.h"

enum {
    BLOCK_COLUMNS = 128,
    BLOCK_ROWS = 16,
    SOLID_ALPHA = 128
};

/* The index that an op's source has at a pixel of the target. It tells equal colours apart. */
static int preferred_index(const Op *op, int x, int y) {
    const OpTraits *traits = weft_op_traits(op);
    const Tag tag = traits->tag_at ? traits->tag_at(op, x - op->x, y - op->y) : 0;
    return tag ? weft_tag_index(tag, op->effects->remap) : op->index;
}

typedef struct Block {
    Box box;
    uint32_t rows[BLOCK_ROWS][BLOCK_COLUMNS];
} Block;

static void draw_on_block(const Target *plane, const Op *op, Block *block, uint32_t alpha_bits) {
    Target target = weft_target_stage(plane, block->box, block->rows[0]);
    target.pitch = sizeof *block->rows;
    target.plugin = NULL;
    target.alpha_bits = alpha_bits;
    weft_op_draw(&target, op, block->box);
}

/* The block is XRGB with its top bytes clear, so that those of the pixels drawn stand out. */
static void draw_by_color(const Target *plane, const Op *op, Block *block) {
    const Matcher *matcher = plane->matcher;
    const Box box = block->box;
    for (int y = box.top; y < box.bottom; y++) {
        const uint8_t *indices = weft_target_at(plane, box.left, y);
        for (int i = 0; i < box.right - box.left; i++) {
            block->rows[y - box.top][i] = matcher->colors[indices[i]] & ~ALPHA_BITS;
        }
    }
    draw_on_block(plane, op, block, ALPHA_BITS);
    for (int y = box.top; y < box.bottom; y++) {
        uint8_t *indices = weft_target_at(plane, box.left, y);
        for (int i = 0; i < box.right - box.left; i++) {
            const uint32_t pixel = block->rows[y - box.top][i];
            if (pixel < ALPHA_BITS) continue;
            indices[i] = weft_matcher_index(matcher, pixel, preferred_index(op, box.left + i, y));
        }
    }
}

/* The op is drawn alone, and a table is applied wherever it is solid. */
static void draw_by_table(const Target *plane, const Op *op, Block *block) {
    const Matcher *matcher = plane->matcher;
    const Box box = block->box;
    Effects effects = *op->effects;
    effects.blend = BLEND_ALPHA;
    Op alone = *op;
    alone.effects = &effects;
    memset(block->rows, 0, (size_t)(box.bottom - box.top) * sizeof *block->rows);
    draw_on_block(plane, &alone, block, 0);
    for (int y = box.top; y < box.bottom; y++) {
        uint8_t *indices = weft_target_at(plane, box.left, y);
        for (int i = 0; i < box.right - box.left; i++) {
            const uint32_t pixel = block->rows[y - box.top][i];
            if (pixel >> 24 < SOLID_ALPHA) continue;
            if (effects.under_table) {
                indices[i] = effects.under_table->result[indices[i]];
                continue;
            }
            const uint8_t drawn = weft_matcher_index(
                matcher, (effects.straight ? pixel : weft_unpremultiply(pixel)) | ALPHA_BITS,
                preferred_index(op, box.left + i, y));
            indices[i] = effects.blend_table->result[drawn][indices[i]];
        }
    }
}

static void draw_in_blocks(const Target *plane, const Op *op, Box box) {
    Block block;
    for (int y = box.top; y < box.bottom; y += BLOCK_ROWS) {
        for (int x = box.left; x < box.right; x += BLOCK_COLUMNS) {
            block.box = weft_box_intersect(box, (Box){x, y, x + BLOCK_COLUMNS, y + BLOCK_ROWS});
            if (op->effects->blend_table || op->effects->under_table) {
                draw_by_table(plane, op, &block);
            } else {
                draw_by_color(plane, op, &block);
            }
        }
    }
}

/* A fill changes each index in the same way everywhere, so a large one is drawn on the 256 indices
 * alone, which gives its table. */
static void fill_by_table(const Target *plane, const Op *op, Box box) {
    uint8_t table[WEFT_PALETTE_SIZE];
    for (int i = 0; i < WEFT_PALETTE_SIZE; i++) table[i] = (uint8_t)i;
    const Target on_table = {
        .kernels = plane->kernels, .pixels = table, .bytes = 1, .matcher = plane->matcher};
    draw_in_blocks(&on_table, op, (Box){0, 0, WEFT_PALETTE_SIZE, 1});
    for (int y = box.top; y < box.bottom; y++) {
        uint8_t *indices = weft_target_at(plane, box.left, y);
        for (int i = 0; i < box.right - box.left; i++) indices[i] = table[indices[i]];
    }
}

void weft_op_draw_indexed(const Target *plane, const Op *op, Box box) {
    const int width = box.right - box.left;
    const bool even = weft_op_is_uniform(op) && plane->kernels != &weft_kernels_simple;
    if (weft_op_traits(op)->writes_indices) {
        weft_op_draw(plane, op, box);
    } else if (even && weft_op_overwrites(op, box)) {
        const uint8_t index = weft_matcher_index(plane->matcher, op->color | ALPHA_BITS, op->index);
        for (int y = box.top; y < box.bottom; y++) {
            memset(weft_target_at(plane, box.left, y), index, (size_t)width);
        }
    } else if (even && width * (box.bottom - box.top) > WEFT_PALETTE_SIZE) {
        fill_by_table(plane, op, box);
    } else {
        draw_in_blocks(plane, op, box);
    }
}
