#include "src/render/plane.h"

#include "src/base/memory.h"

enum {
    PIECE = 1024
};

WeftStatus weft_plane_interpose(IndexPlane *plane, const Blitter *blitter,
                                const WeftPalette *palette, WeftPixels *pixels, Target *target) {
    const size_t area = (size_t)pixels->width * (size_t)pixels->height;
    uint8_t *indices = weft_reserve(plane->indices, &plane->capacity, area, 1);
    if (!indices) return WEFT_ERROR_MEMORY;
    plane->indices = indices;
    plane->display = *target;
    *pixels = (WeftPixels){indices,       pixels->width,      pixels->height,
                           pixels->width, WEFT_FORMAT_INDEX8, .palette = palette};
    *target = weft_target(pixels, blitter);
    target->matcher = plane->display.matcher;
    plane->target = *target;
    return WEFT_OK;
}

void weft_plane_take(const IndexPlane *plane, Box box) {
    uint32_t piece[PIECE];
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x += PIECE) {
            const int count = weft_min(box.right - x, PIECE);
            weft_target_read(&plane->display, x, y, count, piece);
            weft_target_write(&plane->target, x, y, count, piece);
        }
    }
}

void weft_plane_show(const IndexPlane *plane, Box box) {
    if (!plane) return;
    const uint32_t *colors = plane->recolored ? plane->colors : plane->target.matcher->colors;
    const Target *display = &plane->display;
    const bool direct = display->kind == TARGET_DIRECT;
    uint32_t piece[PIECE];
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x += PIECE) {
            const int count = weft_min(box.right - x, PIECE);
            display->kernels->expand(colors, weft_target_at(&plane->target, x, y),
                                     direct ? weft_target_at(display, x, y) : (uint8_t *)piece,
                                     count);
            if (!direct) weft_target_write(display, x, y, count, piece);
        }
    }
}
