#include "src/canvas/plane.h"

#include "src/base/memory.h"

enum {
    PIECE = 1024
};

WeftStatus weft_plane_interpose(IndexPlane *plane, Surface *surface, const Blitter *blitter,
                                const WeftPalette *palette) {
    const WeftPixels display = surface->pixels;
    const size_t area = (size_t)display.width * (size_t)display.height;
    uint8_t *indices = weft_reserve(plane->indices, &plane->capacity, area, 1);
    if (!indices) return WEFT_ERROR_MEMORY;
    plane->indices = indices;

    surface->display_pixels = display;
    surface->display = surface->target;
    surface->pixels = (WeftPixels){indices,       display.width,      display.height,
                                   display.width, WEFT_FORMAT_INDEX8, .palette = palette};
    surface->target = weft_target(&surface->pixels, blitter);
    surface->target.matcher = surface->display.matcher;
    surface->colors = plane->recolored ? plane->colors : surface->target.matcher->colors;
    return WEFT_OK;
}

void weft_plane_take(const Surface *surface) {
    const Box box = surface->clip;
    uint32_t piece[PIECE];
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x += PIECE) {
            const int count = weft_min(box.right - x, PIECE);
            weft_target_read(&surface->display, x, y, count, piece);
            weft_target_write(&surface->target, x, y, count, piece);
        }
    }
}

void weft_plane_show(const Surface *surface, Box box) {
    if (!surface->colors) return;
    const Target *display = &surface->display;
    const bool direct = display->kind == TARGET_DIRECT;
    uint32_t piece[PIECE];
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x += PIECE) {
            const int count = weft_min(box.right - x, PIECE);
            display->painter.kernels->expand(
                surface->colors, weft_target_at(&surface->target, x, y),
                direct ? weft_target_at(display, x, y) : (uint8_t *)piece, count);
            if (!direct) weft_target_write(display, x, y, count, piece);
        }
    }
}
