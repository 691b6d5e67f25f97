/* The path of a draw that has a shader: fetch a block of pixels, shade its rows, then blend it. */
#include "blitters/refilter.h"

enum {
    BLOCK_PIXELS = REFILTER_PIXELS
};

/* Part of a draw. Its spans count from the left of its box. */
typedef struct Block {
    _Alignas(64) uint32_t pixels[BLOCK_PIXELS];
    int32_t u[SHADED_COLUMNS + SHADED_PADDING], v[SHADED_COLUMNS + SHADED_PADDING];
    Span spans[SCAN_ROWS];
    Box box;
    int stride; /* in pixels */
    bool whole; /* every span fills its row */
} Block;

/* What the blocks of a draw share. */
typedef struct Shader {
    const Target *target;
    const Op *op;
    const Warp *warp; /* or NULL for the op's colour */
    Shade *shade;
    Effects blending; /* the op's, with nothing else */
} Shader;

static Shader shader_of(const Target *target, const Op *op, const Warp *warp) {
    const Effects *all = op->effects;
    Shader shader = {target, op, warp, weft_shade_for(target->kernels->shading, all->shade), {0}};
    weft_effects_set_blending(&shader.blending,
                              (Blending){all->blend, all->straight, all->equations});
    return shader;
}

static void fetch(const Shader *shader, Block *block) {
    const Kernels *kernels = shader->target->kernels;
    Blit blit = weft_blit_of(shader->target, shader->op, block->box);
    Effects copying = *blit.effects;
    copying.blend = BLEND_NONE;
    blit.effects = &copying;
    blit.target = (uint8_t *)block->pixels;
    blit.pitch = (ptrdiff_t)block->stride * 4;
    blit.alpha_bits = 0;
    if (!shader->warp) {
        kernels->fill(&blit);
        return;
    }
    Warp crisp = *shader->warp;
    crisp.rim = NULL;
    if (crisp.refilter) {
        weft_refilter_fetch(kernels, &blit, &crisp);
    } else if (weft_warp_stretches(kernels, &crisp, &copying)) {
        kernels->draw_stretch(&blit, &crisp);
    } else {
        kernels->draw_warp(&blit, &crisp, block->spans);
    }
}

/* `at` counts from the op's corner. */
static void find_texels(const Shader *shader, WeftPoint at, int count, Block *block) {
    const Warp *warp = shader->warp && !shader->warp->is_shape ? shader->warp : NULL;
    const ShadingKernels *kernels =
        warp && warp->perspective ? &weft_shading_simple : shader->target->kernels->shading;
    kernels->find_texels(warp, at, count, block->u, block->v);
}

static void blend(const Shader *shader, Box box, const uint32_t *pixels, int stride,
                  const uint8_t *coverage) {
    const Kernels *kernels = shader->target->kernels;
    Blit blit = weft_blit_of(shader->target, shader->op, box);
    blit.skip_left = blit.skip_top = 0;
    blit.color = WEFT_WHITE;
    blit.effects = &shader->blending;
    if (coverage) {
        kernels->draw_covered(&blit, pixels, coverage);
        return;
    }
    kernels->draw_image(&blit, &(Image){.pixels = (const uint8_t *)pixels,
                                        .pitch = stride * 4,
                                        .width = blit.width,
                                        .height = blit.height,
                                        .straight = shader->blending.straight});
}

/* A block that comes with `coverage` has one row. */
static void draw_block(const Shader *shader, Block *block, const uint8_t *coverage) {
    const Op *op = shader->op;
    const Rim *rim = shader->warp ? shader->warp->rim : NULL;
    const bool at_once = block->whole && !rim && !coverage;
    const Box box = block->box;
    uint8_t within_rim[SHADED_COLUMNS + SHADED_PADDING];
    fetch(shader, block);
    for (int y = box.top; y < box.bottom; y++) {
        const Span span = block->spans[y - box.top];
        if (span.left >= span.right) continue;
        const Box row = {box.left + span.left, y, box.left + span.right, y + 1};
        const WeftPoint at = {row.left - op->x, y - op->y};
        const int count = weft_box_width(row);
        uint32_t *pixels = block->pixels + (ptrdiff_t)(y - box.top) * block->stride + span.left;
        find_texels(shader, at, count, block);
        shader->shade(&(WeftShaderSpan){pixels, count, op->effects->origin.x + row.left,
                                        op->effects->origin.y + y, block->u, block->v,
                                        op->effects->parameters});
        if (rim) shader->target->kernels->shading->find_coverage(rim, at, count, within_rim);
        if (!at_once) blend(shader, row, pixels, 0, rim ? within_rim : coverage);
    }
    if (at_once) blend(shader, box, block->pixels, block->stride, NULL);
}

/* Draws at most SHADED_COLUMNS of spans that count from column `left`. */
static void draw_columns(const Shader *shader, Box box, int left, const Span *spans) {
    const int width = weft_box_width(box);
    Block block;
    block.stride = (width + SHADED_PADDING - 1) & -SHADED_PADDING;
    const int rows = BLOCK_PIXELS / block.stride;
    for (int top = box.top; top < box.bottom; top += rows) {
        block.box = (Box){box.left, top, box.right, weft_min(top + rows, box.bottom)};
        block.whole = true;
        for (int y = 0; y < weft_box_height(block.box); y++, spans++) {
            const Span span = {weft_max(spans->left + left - box.left, 0),
                               weft_min(spans->right + left - box.left, width)};
            block.spans[y] = span;
            block.whole = block.whole && span.right - span.left == width;
        }
        draw_block(shader, &block, NULL);
    }
}

/* Whether the draw only tints and shades an image at its own size, and lays it over the target. */
static bool shades_image(const Shader *shader, Box box) {
    const Warp *warp = shader->warp;
    const Effects *effects = shader->op->effects;
    return warp && shader->target->kernels->shading->shade_image && shader->blending.plain &&
           !effects->remap && !effects->greyscale && effects->flash >> 24 == 0 && !warp->shading &&
           !warp->is_shape && !warp->refilter && !warp->image->straight &&
           weft_warp_is_unscaled(warp, weft_box_move(box, -shader->op->x, -shader->op->y));
}

static void shade_image(const Shader *shader, Box box) {
    const WeftPoint origin = shader->op->effects->origin;
    Blit blit = weft_blit_of(shader->target, shader->op, box);
    const WeftPoint first = weft_warp_texel(shader->warp, blit.skip_left, blit.skip_top);
    blit.skip_left = first.x;
    blit.skip_top = first.y;
    shader->target->kernels->shading->shade_image(
        &blit, shader->warp->image, shader->shade,
        (WeftPoint){origin.x + box.left, origin.y + box.top});
}

void weft_op_shade_spans(const Target *target, const Op *op, const Warp *warp, Box box,
                         const Span *spans) {
    const Shader shader = shader_of(target, op, warp);
    const bool is_image = shades_image(&shader, box);
    const int columns = is_image ? IMAGE_COLUMNS : SHADED_COLUMNS;
    for (int x = box.left; x < box.right; x += columns) {
        const Box part = {x, box.top, weft_min(x + columns, box.right), box.bottom};
        if (is_image) {
            shade_image(&shader, part);
        } else {
            draw_columns(&shader, part, box.left, spans);
        }
    }
}

void weft_op_shade_covered(const Target *target, const Op *op, Box row, const uint8_t *coverage) {
    _Static_assert((int)WINDING_COLUMNS <= (int)SHADED_COLUMNS, "a swept row fits in a block");
    const Shader shader = shader_of(target, op, NULL);
    Block block;
    block.box = (Box){row.left, row.top, row.right, row.top + 1};
    block.spans[0] = (Span){0, weft_box_width(row)};
    block.stride = SHADED_COLUMNS;
    block.whole = true;
    draw_block(&shader, &block, coverage);
}
