/* Crisp sprites on an 8-bit plane, which need no colour matching as they are drawn. */
#include "blitters/indexed.h"

/* With a constant count, compilers make this a few vector instructions. */
ALWAYS_INLINE void apply_stencil(uint8_t *restrict target, const uint8_t *restrict indices,
                                 const uint8_t *restrict keeps, int count) {
    for (int i = 0; i < count; i++) target[i] = (uint8_t)((target[i] & keeps[i]) | indices[i]);
}

/* Drawing a pixel twice does no harm, so the last step of a row overlaps the one before. */
ALWAYS_INLINE void stencil_rows(const Target *plane, const Op *op, Box box, int step) {
    const Stencil stencil = *op->subject.stencil;
    const ptrdiff_t pitch = plane->pitch;
    const int last = box.right - box.left - step;
    uint8_t *target = weft_target_at(plane, box.left, box.top);
    ptrdiff_t from = (ptrdiff_t)(box.top - op->y) * stencil.width + (box.left - op->x);
    for (ptrdiff_t y = 0; y < box.bottom - box.top; y++, from += stencil.width) {
        for (int x = 0; x < last + step; x += step) {
            const int at = weft_min(x, last);
            apply_stencil(target + y * pitch + at, stencil.indices + from + at,
                          stencil.keeps + from + at, step);
        }
    }
}

void weft_draw_stencil(const Target *plane, const Op *op, Box box) {
    if (box.right - box.left >= 16) {
        stencil_rows(plane, op, box, 16);
    } else if (box.right - box.left >= 8) {
        stencil_rows(plane, op, box, 8);
    } else {
        stencil_rows(plane, op, box, 1);
    }
}

Stencil weft_write_stencil(const Image *image, const Matcher *matcher, uint8_t *bytes) {
    uint8_t *keeps = bytes + (ptrdiff_t)image->width * image->height;
    size_t at = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++, at++) {
            const uint32_t pixel = weft_image_pixel(image, x, y);
            bytes[at] = pixel
                            ? weft_matcher_index(matcher, pixel,
                                                 weft_tag_index(weft_image_tag(image, x, y), NULL))
                            : 0;
            keeps[at] = pixel ? 0 : 255;
        }
    }
    return (Stencil){.indices = bytes, .keeps = keeps, .width = image->width};
}
