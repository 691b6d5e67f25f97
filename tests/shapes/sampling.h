/* Coverage found by asking of many points whether they are inside: slow, and shares nothing with
 * the rasteriser. */
#ifndef WEFT_TESTS_SHAPES_SAMPLING_H
#define WEFT_TESTS_SHAPES_SAMPLING_H

#include <stdbool.h>

typedef bool Inside(const void *shape, double x, double y);

/* Two Fibonacci numbers in a row, which spread points evenly over a pixel. */
typedef struct Lattice {
    long long step, samples;
} Lattice;

/* An edge that runs along a lattice's own rows is its worst case: 4 levels off, and 0.4. */
static const Lattice quick_lattice = {987, 1597};
static const Lattice fine_lattice = {121393, 196418};

/* From 0 to 255. */
static inline double sampled_coverage(Inside *inside, const void *shape, int x, int y,
                                      Lattice lattice) {
    const double samples = (double)lattice.samples;
    int count = 0;
    for (int i = 0; i < lattice.samples; i++) {
        const double down = (double)(i * lattice.step % lattice.samples);
        count += inside(shape, x + (i + 0.5) / samples, y + (down + 0.5) / samples);
    }
    return count * 255.0 / samples;
}

/* 255 or 0 if a pixel's centre is clearly inside or outside, and -1 within `doubt` of an edge. */
static inline int centre_coverage(Inside *inside, const void *shape, int x, int y, double doubt) {
    int count = 0;
    for (int row = -1; row <= 1; row++) {
        for (int column = -1; column <= 1; column++) {
            count += inside(shape, x + 0.5 + column * doubt, y + 0.5 + row * doubt);
        }
    }
    return count % 9 == 0 ? count / 9 * 255 : -1;
}

#endif
