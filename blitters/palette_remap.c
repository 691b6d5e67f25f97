/* Crisp sprites and solid fills move bytes. Every other op is defined by what it does to colours:
 * a tile of the plane is expanded, drawn on by the 32-bit kernels, and matched to the palette. */
#include "blitters/palette_remap.h"

enum {
    TILE_COLUMNS = 128,
    TILE_ROWS = 16,
    SOLID_ALPHA = 128
};

static uint8_t *index_at(const Painter *plane, int x, int y) {
    return plane->pixels + ((y - plane->top) * plane->pitch + (x - plane->left));
}

static int tagged_index(const Image *image, const WeftRemap *remap, int x, int y) {
    const Tag tag = weft_image_tag(image, x, y);
    if (tag == 0) return WEFT_NO_INDEX;
    const int index = tag & 255;
    return remap && remap->colors[index] != REMAP_KEEP ? remap->indices[index] : index;
}

/* The index that an op's source has at a pixel of the target. It tells equal colours apart. */
static int preferred_index(const Op *op, int x, int y) {
    x -= op->x;
    y -= op->y;
    if (op->kind == OP_IMAGE) return tagged_index(op->subject.image, op->paint->remap, x, y);
    if (op->kind != OP_WARP) return op->index;
    const Warp *warp = op->subject.warp;
    if (warp->bilinear || !warp->image->tags) return WEFT_NO_INDEX;
    const int u = weft_max((int32_t)weft_plane_at(&warp->u, x, y) >> warp->fraction_bits, 0);
    const int v = weft_max((int32_t)weft_plane_at(&warp->v, x, y) >> warp->fraction_bits, 0);
    return tagged_index(warp->image, op->paint->remap,
                        weft_min(warp->crop.left + u, warp->crop.right - 1),
                        weft_min(warp->crop.top + v, warp->crop.bottom - 1));
}

typedef struct Tile {
    Box box;
    uint32_t rows[TILE_ROWS][TILE_COLUMNS];
} Tile;

static void draw_on_tile(const Painter *plane, const Op *op, Tile *tile, uint32_t alpha_bits) {
    Painter painter = *plane;
    painter.plugin = NULL;
    painter.pixels = (uint8_t *)tile->rows;
    painter.pitch = sizeof *tile->rows;
    painter.left = tile->box.left;
    painter.top = tile->box.top;
    painter.alpha_bits = alpha_bits;
    weft_op_draw(&painter, op, tile->box);
}

/* The tile is XRGB with its top bytes clear, so that those of the pixels drawn stand out. */
static void draw_by_color(const Painter *plane, const Matcher *matcher, const Op *op, Tile *tile) {
    const Box box = tile->box;
    for (int y = box.top; y < box.bottom; y++) {
        const uint8_t *indices = index_at(plane, box.left, y);
        for (int i = 0; i < box.right - box.left; i++) {
            tile->rows[y - box.top][i] = matcher->colors[indices[i]] & ~ALPHA_BITS;
        }
    }
    draw_on_tile(plane, op, tile, ALPHA_BITS);
    for (int y = box.top; y < box.bottom; y++) {
        uint8_t *indices = index_at(plane, box.left, y);
        for (int i = 0; i < box.right - box.left; i++) {
            const uint32_t pixel = tile->rows[y - box.top][i];
            if (pixel < ALPHA_BITS) continue;
            indices[i] = weft_matcher_index(matcher, pixel, preferred_index(op, box.left + i, y));
        }
    }
}

/* The op is drawn alone, and a table is applied wherever it is solid. */
static void draw_by_table(const Painter *plane, const Matcher *matcher, const Op *op, Tile *tile) {
    const Box box = tile->box;
    Paint paint = *op->paint;
    paint.blend = WEFT_BLEND_ALPHA;
    Op alone = *op;
    alone.paint = &paint;
    memset(tile->rows, 0, (size_t)(box.bottom - box.top) * sizeof *tile->rows);
    draw_on_tile(plane, &alone, tile, 0);
    for (int y = box.top; y < box.bottom; y++) {
        uint8_t *indices = index_at(plane, box.left, y);
        for (int i = 0; i < box.right - box.left; i++) {
            const uint32_t pixel = tile->rows[y - box.top][i];
            if (pixel >> 24 < SOLID_ALPHA) continue;
            if (paint.under_table) {
                indices[i] = paint.under_table->result[indices[i]];
                continue;
            }
            const uint8_t drawn =
                weft_matcher_index(matcher, weft_unpremultiply(pixel) | ALPHA_BITS,
                                   preferred_index(op, box.left + i, y));
            indices[i] = paint.blend_table->result[drawn][indices[i]];
        }
    }
}

static void draw_in_tiles(const Painter *plane, const Matcher *matcher, const Op *op, Box box) {
    Tile tile;
    for (int y = box.top; y < box.bottom; y += TILE_ROWS) {
        for (int x = box.left; x < box.right; x += TILE_COLUMNS) {
            tile.box = weft_box_intersect(box, (Box){x, y, x + TILE_COLUMNS, y + TILE_ROWS});
            if (op->paint->blend_table || op->paint->under_table) {
                draw_by_table(plane, matcher, op, &tile);
            } else {
                draw_by_color(plane, matcher, op, &tile);
            }
        }
    }
}

/* With a constant count, compilers make this a few vector instructions. */
ALWAYS_INLINE void stamp(uint8_t *restrict target, const uint8_t *restrict indices,
                         const uint8_t *restrict keeps, int count) {
    for (int i = 0; i < count; i++) target[i] = (uint8_t)((target[i] & keeps[i]) | indices[i]);
}

/* Stamping twice does no harm, so the last step of a row overlaps the one before. */
ALWAYS_INLINE void stamp_rows(const Painter *plane, const Op *op, Box box, int step) {
    const Stencil stencil = *op->subject.stencil;
    const ptrdiff_t pitch = plane->pitch;
    const int last = box.right - box.left - step;
    uint8_t *target = index_at(plane, box.left, box.top);
    ptrdiff_t from = (ptrdiff_t)(box.top - op->y) * stencil.width + (box.left - op->x);
    for (ptrdiff_t y = 0; y < box.bottom - box.top; y++, from += stencil.width) {
        for (int x = 0; x < last + step; x += step) {
            const int at = weft_min(x, last);
            stamp(target + y * pitch + at, stencil.indices + from + at, stencil.keeps + from + at,
                  step);
        }
    }
}

static void draw_stencil(const Painter *plane, const Op *op, Box box) {
    if (box.right - box.left >= 16) {
        stamp_rows(plane, op, box, 16);
    } else if (box.right - box.left >= 8) {
        stamp_rows(plane, op, box, 8);
    } else {
        stamp_rows(plane, op, box, 1);
    }
}

/* A fill changes each index in the same way everywhere, so a large one is drawn on the 256 indices
 * alone, which gives its table. */
static void fill_by_table(const Painter *plane, const Matcher *matcher, const Op *op, Box box) {
    uint8_t table[WEFT_PALETTE_SIZE];
    for (int i = 0; i < WEFT_PALETTE_SIZE; i++) table[i] = (uint8_t)i;
    const Painter on_table = {.kernels = plane->kernels, .pixels = table};
    draw_in_tiles(&on_table, matcher, op, (Box){0, 0, WEFT_PALETTE_SIZE, 1});
    for (int y = box.top; y < box.bottom; y++) {
        uint8_t *indices = index_at(plane, box.left, y);
        for (int i = 0; i < box.right - box.left; i++) indices[i] = table[indices[i]];
    }
}

void weft_op_draw_indexed(const Painter *plane, const Matcher *matcher, const Op *op, Box box) {
    const int width = box.right - box.left;
    const bool even =
        op->kind == OP_FILL && !op->paint->shade && plane->kernels != &weft_kernels_simple;
    if (op->kind == OP_STENCIL) {
        draw_stencil(plane, op, box);
    } else if (even && weft_op_overwrites(op)) {
        const uint8_t index = weft_matcher_index(matcher, op->color | ALPHA_BITS, op->index);
        for (int y = box.top; y < box.bottom; y++) {
            memset(index_at(plane, box.left, y), index, (size_t)width);
        }
    } else if (even && width * (box.bottom - box.top) > WEFT_PALETTE_SIZE) {
        fill_by_table(plane, matcher, op, box);
    } else {
        draw_in_tiles(plane, matcher, op, box);
    }
}

Stencil weft_write_stencil(const Image *image, const Matcher *matcher, uint8_t *bytes) {
    uint8_t *keeps = bytes + (ptrdiff_t)image->width * image->height;
    size_t at = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++, at++) {
            const uint32_t pixel = weft_image_pixel(image, x, y);
            bytes[at] =
                pixel ? weft_matcher_index(matcher, pixel, tagged_index(image, NULL, x, y)) : 0;
            keeps[at] = pixel ? 0 : 255;
        }
    }
    return (Stencil){.indices = bytes, .keeps = keeps, .width = image->width};
}
