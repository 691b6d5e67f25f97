#include "blitters/target.h"

#include "blitters/indexed.h"
#include "src/base/error.h"

/* How many pixels a stage on the stack holds. */
enum {
    STAGE_PIXELS = 2048
};

Target weft_target(const WeftPixels *pixels, const Blitter *blitter) {
    Target target = {.pixels = pixels->data,
                     .pitch = pixels->pitch,
                     .bytes = weft_pixels_bytes(pixels),
                     .kind = TARGET_DIRECT,
                     .kernels = blitter->kernels,
                     .plugin = blitter->face};
    if (pixels->format == WEFT_FORMAT_XRGB8888) {
        target.alpha_bits = ALPHA_BITS;
    } else if (pixels->format == WEFT_FORMAT_INDEX8) {
        target.kind = TARGET_INDEXED;
    } else if (pixels->format != WEFT_FORMAT_ARGB8888) {
        target.kind = TARGET_PACKED;
        target.packing = weft_pixels_packing(pixels);
        target.alpha_bits = target.packing.alpha_bits;
        if (target.packing.one_bit) target.bit_order = weft_format_bit_order(pixels->format);
    }
    return target;
}

/* Copies 32-bit pixels, and sets the target's ignored bits in them. */
static void copy_direct(const Target *target, const void *from, void *to, int count) {
    const Blit blit = {.target = to,
                       .width = count,
                       .height = 1,
                       .color = WEFT_WHITE,
                       .alpha_bits = target->alpha_bits,
                       .effects = &weft_effects_replace};
    target->kernels->draw_image(&blit, &(Image){.pixels = from, .width = count, .height = 1});
}

static BitRow bits_at(const Target *target, int x, int y) {
    const BitRow row = {weft_target_at(target, x, y), target->bit_order};
    return weft_bits_from(row, x - target->left);
}

/* The kernels take a byte for each 1-bit pixel. */
static void unpack_row(const Target *target, int x, int y, int count, uint32_t *pixels) {
    const Packing *packing = &target->packing;
    if (!packing->one_bit) {
        target->kernels->unpack(packing, weft_target_at(target, x, y), (uint8_t *)pixels, count);
        return;
    }
    uint8_t values[STAGE_PIXELS];
    for (int done = 0; done < count; done += STAGE_PIXELS) {
        const int piece = weft_min(count - done, STAGE_PIXELS);
        weft_bits_read(bits_at(target, x + done, y), piece, values);
        target->kernels->unpack(packing, values, (uint8_t *)(pixels + done), piece);
    }
}

static void pack_row(const Target *target, int x, int y, int count, const uint32_t *pixels) {
    const Kernels *kernels = target->kernels;
    const Packing *packing = &target->packing;
    const uint32_t *thresholds = weft_thresholds(packing, target->dither, x, y);
    if (!packing->one_bit) {
        kernels->pack(packing, (const uint8_t *)pixels, weft_target_at(target, x, y), count,
                      thresholds);
        return;
    }
    uint8_t values[STAGE_PIXELS];
    for (int done = 0; done < count; done += STAGE_PIXELS) {
        const int piece = weft_min(count - done, STAGE_PIXELS);
        kernels->pack(packing, (const uint8_t *)(pixels + done), values, piece, thresholds);
        weft_bits_write(bits_at(target, x + done, y), piece, values);
    }
}

void weft_target_read(const Target *target, int x, int y, int count, uint32_t *pixels) {
    const Kernels *kernels = target->kernels;
    const uint8_t *row = weft_target_at(target, x, y);
    switch (target->kind) {
    case TARGET_DIRECT: copy_direct(target, row, pixels, count); break;
    case TARGET_PACKED: unpack_row(target, x, y, count, pixels); break;
    case TARGET_INDEXED:
        kernels->expand(target->matcher->colors, row, (uint8_t *)pixels, count);
        break;
    }
}

void weft_target_write(const Target *target, int x, int y, int count, const uint32_t *pixels) {
    uint8_t *row = weft_target_at(target, x, y);
    switch (target->kind) {
    case TARGET_DIRECT: copy_direct(target, pixels, row, count); break;
    case TARGET_PACKED: pack_row(target, x, y, count, pixels); break;
    case TARGET_INDEXED:
        for (int i = 0; i < count; i++) row[i] = weft_matcher_nearest(target->matcher, pixels[i]);
        break;
    }
}

void weft_target_copy(const Target *to, const Target *from, Box box) {
    const int width = weft_box_width(box);
    for (int y = box.top; y < box.bottom; y++) {
        if (to->bytes == 0) {
            weft_bits_move(bits_at(to, box.left, y), bits_at(from, box.left, y), width);
        } else {
            memcpy(weft_target_at(to, box.left, y), weft_target_at(from, box.left, y),
                   (size_t)width * (size_t)to->bytes);
        }
    }
}

bool weft_target_same_pixel(const Target *a, const Target *b, int x, int y) {
    if (a->bytes > 0) {
        return memcmp(weft_target_at(a, x, y), weft_target_at(b, x, y), (size_t)a->bytes) == 0;
    }
    uint8_t values[2] = {0};
    weft_bits_read(bits_at(a, x, y), 1, &values[0]);
    weft_bits_read(bits_at(b, x, y), 1, &values[1]);
    return values[0] == values[1];
}

Target weft_target_stage(const Target *target, Box box, uint32_t *stage) {
    Target staged = *target;
    staged.kind = TARGET_DIRECT;
    staged.pixels = (void *)stage;
    staged.pitch = (ptrdiff_t)weft_box_width(box) * 4;
    staged.bytes = 4;
    staged.left = box.left;
    staged.top = box.top;
    return staged;
}

void weft_target_read_box(const Target *target, Box box, uint32_t *stage) {
    const int width = box.right - box.left;
    for (int y = box.top; y < box.bottom; y++, stage += width) {
        weft_target_read(target, box.left, y, width, stage);
    }
}

void weft_target_write_box(const Target *target, Box box, const uint32_t *stage) {
    const int width = box.right - box.left;
    for (int y = box.top; y < box.bottom; y++, stage += width) {
        weft_target_write(target, box.left, y, width, stage);
    }
}

static void draw_staged(const Target *target, const Op *op, Box box) {
    uint32_t stage[STAGE_PIXELS];
    const int columns = weft_min(box.right - box.left, STAGE_PIXELS);
    const int rows = STAGE_PIXELS / columns;
    for (int y = box.top; y < box.bottom; y += rows) {
        for (int x = box.left; x < box.right; x += columns) {
            const Box part = weft_box_intersect(box, (Box){x, y, x + columns, y + rows});
            const Target staged = weft_target_stage(target, part, stage);
            weft_target_read_box(target, part, stage);
            weft_op_draw(&staged, op, part);
            weft_target_write_box(target, part, stage);
        }
    }
}

void weft_target_draw(const Target *target, const Op *op) {
    const Box box = weft_op_box(op);
    switch (target->kind) {
    case TARGET_DIRECT: weft_op_draw(target, op, box); break;
    case TARGET_PACKED: draw_staged(target, op, box); break;
    case TARGET_INDEXED: weft_op_draw_indexed(target, op, box); break;
    }
}

WeftStatus weft_pixels_convert(const WeftPixels *target, const WeftPixels *source) {
    WeftStatus status = weft_pixels_check(target, __func__);
    if (status == WEFT_OK) status = weft_pixels_check(source, __func__);
    if (status != WEFT_OK) return status;
    if (target->width != source->width || target->height != source->height) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: the source is %dx%d, but the target %dx%d",
                         __func__, source->width, source->height, target->width, target->height);
    }
    const Blitter blitter = {.kernels = weft_fastest_kernels()};
    const WeftPixels *pixels[] = {source, target};
    Target ends[2];
    Matcher matchers[2];
    for (int i = 0; i < 2; i++) {
        ends[i] = weft_target(pixels[i], &blitter);
        ends[i].matcher = &matchers[i];
        if (ends[i].kind != TARGET_INDEXED) continue;
        weft_matcher_init(&matchers[i], pixels[i]->palette, NULL);
    }
    if (ends[0].kind == TARGET_INDEXED && ends[1].kind == TARGET_INDEXED &&
        weft_matcher_is_for(&matchers[0], target->palette)) {
        weft_pixels_move(target, (Box){0, 0, target->width, target->height}, source,
                         (WeftPoint){0});
        return WEFT_OK;
    }
    uint32_t stage[STAGE_PIXELS];
    for (int y = 0; y < source->height; y++) {
        for (int x = 0; x < source->width; x += STAGE_PIXELS) {
            const int count = weft_min(source->width - x, STAGE_PIXELS);
            weft_target_read(&ends[0], x, y, count, stage);
            weft_target_write(&ends[1], x, y, count, stage);
        }
    }
    return WEFT_OK;
}
