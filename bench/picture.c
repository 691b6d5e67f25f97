#include "bench/picture.h"

#include <stdlib.h>
#include <string.h>

enum {
    SQUARE = 24
};

WeftPixels bench_picture_create(int width, int height) {
    const int pitch = (width * 4 + 63) / 64 * 64;
    return (WeftPixels){.data = bench_allocate(height, (size_t)pitch),
                        .width = width,
                        .height = height,
                        .pitch = pitch,
                        .format = WEFT_FORMAT_XRGB8888};
}

void bench_picture_reset(const WeftPixels *picture) {
    for (int y = 0; y < picture->height; y++) {
        uint32_t *row = bench_picture_row(picture, y);
        if (y % SQUARE > 0) {
            memcpy(row, bench_picture_row(picture, y - 1), (size_t)picture->width * sizeof *row);
            continue;
        }
        for (int x = 0; x < picture->width; x++) {
            row[x] = WEFT_BLACK | bench_hash((uint32_t)(y * WEFT_MAX_SIDE + x / SQUARE));
        }
    }
}

Difference bench_picture_compare(const WeftPixels *a, const WeftPixels *b) {
    int worst = 0;
    uint64_t sum = 0;
    for (int y = 0; y < a->height; y++) {
        const uint32_t *first = bench_picture_row(a, y);
        const uint32_t *second = bench_picture_row(b, y);
        if (memcmp(first, second, (size_t)a->width * sizeof *first) == 0) continue;
        for (int x = 0; x < a->width; x++) {
            const int red = abs((int)(first[x] >> 16 & 255) - (int)(second[x] >> 16 & 255));
            const int green = abs((int)(first[x] >> 8 & 255) - (int)(second[x] >> 8 & 255));
            const int blue = abs((int)(first[x] & 255) - (int)(second[x] & 255));
            worst = red > worst ? red : worst;
            worst = green > worst ? green : worst;
            worst = blue > worst ? blue : worst;
            sum += (uint64_t)(red + green + blue);
        }
    }
    return (Difference){worst, (double)sum / (3.0 * a->width * a->height)};
}
