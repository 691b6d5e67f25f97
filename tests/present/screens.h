/* Random pixels in every format, with odd pitches and addresses. */
#ifndef WEFT_TESTS_PRESENT_SCREENS_H
#define WEFT_TESTS_PRESENT_SCREENS_H

#include "tests/support/test.h"

#include <stdlib.h>

typedef struct Kind {
    WeftFormat format;
    WeftLayout layout;
} Kind;

static const Kind kinds[] = {
    {WEFT_FORMAT_XRGB8888, {.bytes = 4}},
    {WEFT_FORMAT_ARGB8888, {.bytes = 4}},
    {WEFT_FORMAT_RGBA32, {.bytes = 4}},
    {WEFT_FORMAT_RGB24, {.bytes = 3}},
    {WEFT_FORMAT_BGR24, {.bytes = 3}},
    {WEFT_FORMAT_RGB565, {.bytes = 2}},
    {WEFT_FORMAT_INDEX8, {.bytes = 1}},
    {WEFT_FORMAT_CUSTOM, {1, 0xe0, 0x1c, 0x03, 0}},
    {WEFT_FORMAT_CUSTOM, {2, 0x0f00, 0x00f0, 0x000f, 0xf000}},
    {WEFT_FORMAT_CUSTOM, {4, 0x3ff00000, 0x000ffc00, 0x000003ff, 0}},
};

enum {
    KIND_COUNT = sizeof kinds / sizeof *kinds
};

/* Pixels in a block that ends with their last row, so that a sanitizer sees any overrun. */
typedef struct Screen {
    WeftPixels pixels;
    int bytes; /* of a pixel */
    uint8_t *block;
    size_t size;
} Screen;

static inline Screen random_screen(Random *random, const Kind *kind, int width, int height) {
    static const WeftPalette palette = {
        .count = 6,
        .colors = {0xff000000, 0xffffffff, 0xff808080, 0xffc04040, 0xff40c040, 0xff4040c0}};
    const int offset = random_int(random, 0, 3);
    const int row_bytes = width * kind->layout.bytes;
    const int pitch = row_bytes + random_int(random, 0, 9);
    const int last_row = offset + (height - 1) * pitch;
    const bool bottom_up = random_int(random, 0, 3) == 0;
    Screen screen = {.bytes = kind->layout.bytes, .size = (size_t)last_row + (size_t)row_bytes};
    screen.block = malloc(screen.size);
    ck_assert_ptr_nonnull(screen.block);
    const uint32_t values = kind->format == WEFT_FORMAT_INDEX8 ? (uint32_t)palette.count : 256;
    for (size_t i = 0; i < screen.size; i++) {
        screen.block[i] = (uint8_t)(random_bits(random) % values);
    }
    screen.pixels = (WeftPixels){.data = screen.block + (bottom_up ? last_row : offset),
                                 .width = width,
                                 .height = height,
                                 .pitch = bottom_up ? -pitch : pitch,
                                 .format = kind->format,
                                 .palette = &palette,
                                 .layout = &kind->layout};
    return screen;
}

static inline Screen copy_screen(const Screen *screen) {
    Screen copy = *screen;
    copy.block = malloc(screen->size);
    ck_assert_ptr_nonnull(copy.block);
    memcpy(copy.block, screen->block, screen->size);
    copy.pixels.data = copy.block + ((uint8_t *)screen->pixels.data - screen->block);
    return copy;
}

static inline uint8_t *screen_at(const Screen *screen, int x, int y) {
    return (uint8_t *)screen->pixels.data + (ptrdiff_t)y * screen->pixels.pitch +
           (ptrdiff_t)x * screen->bytes;
}

/* Copies a rectangle between screens of one size and format. */
static inline void copy_rect(const Screen *to, const Screen *from, WeftRect rect) {
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        memcpy(screen_at(to, rect.x, y), screen_at(from, rect.x, y),
               (size_t)rect.width * (size_t)to->bytes);
    }
}

/* Compares the padding too. */
static inline bool same_screens(const Screen *a, const Screen *b) {
    return memcmp(a->block, b->block, a->size) == 0;
}

static inline WeftRect random_rect_in(Random *random, WeftRect outer) {
    const int x = random_int(random, 0, outer.width - 1);
    const int y = random_int(random, 0, outer.height - 1);
    return (WeftRect){outer.x + x, outer.y + y, random_int(random, 1, outer.width - x),
                      random_int(random, 1, outer.height - y)};
}

#endif
