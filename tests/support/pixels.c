#include "tests/support/test.h"

#include <stdlib.h>

void check_pixel(uint32_t actual, uint32_t expected, const char *file, int line) {
    if (actual != expected) {
        ck_abort_msg("%s:%d: the pixel is %08x, not %08x", file, line, actual, expected);
    }
}

WeftPixels make_pixels(int width, int height, WeftFormat format) {
    void *data = calloc((size_t)width * (size_t)height, 4);
    ck_assert_ptr_nonnull(data);
    return (WeftPixels){
        .data = data, .width = width, .height = height, .pitch = width * 4, .format = format};
}

void free_pixels(WeftPixels *pixels) {
    free(pixels->data);
    pixels->data = NULL;
}

uint32_t pixel_at(const WeftPixels *pixels, int x, int y) {
    uint32_t pixel = 0;
    const uint8_t *row = (const uint8_t *)pixels->data + (ptrdiff_t)y * pixels->pitch;
    memcpy(&pixel, row + (ptrdiff_t)x * 4, 4);
    return pixel;
}

void assert_same_pixels(const WeftPixels *actual, const WeftPixels *expected, const char *what) {
    ck_assert(actual->width == expected->width && actual->height == expected->height);
    for (int y = 0; y < actual->height; y++) {
        for (int x = 0; x < actual->width; x++) {
            if (pixel_at(actual, x, y) == pixel_at(expected, x, y)) continue;
            ck_abort_msg("%s: (%d, %d) is %08x, not %08x", what, x, y, pixel_at(actual, x, y),
                         pixel_at(expected, x, y));
        }
    }
}
